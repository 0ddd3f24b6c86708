//! Makes up one run's scene from a seed.

use crate::popup::random;
use crate::scene::{Command, Cue, CueClock, Fault, LinkSettings, Occupied, Respawn, Scene};

/// Random commands come until then, and the link is healed.
pub const HEALED_SECS: f64 = 40.0;

struct Dice {
    seed: i64,
    rolls: usize,
}

impl Dice {
    /// In hundredths, which keeps the replay scene readable.
    fn up_to(&mut self, most: f64) -> f64 {
        self.rolls += 1;
        (random(self.seed, self.rolls, 0) * most * 100.0).floor() / 100.0
    }

    fn chance(&mut self, share: f64) -> bool {
        self.up_to(1.0) < share
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.up_to(options.len() as f64) as usize].clone()
    }

    fn link(&mut self) -> LinkSettings {
        LinkSettings { delay: self.up_to(0.4), jitter: self.up_to(0.3), loss: self.up_to(0.5) }
    }
}

pub fn scene(base: &Scene, seed: u32) -> Scene {
    let dice = &mut Dice {
        seed: base.game.seed.wrapping_mul(1 << 32).wrapping_add(seed.into()),
        rolls: 0,
    };
    let mut scene = base.clone();
    let game = &mut scene.game;
    (game.seed, game.warmup) = (dice.seed, dice.up_to(5.0));
    game.round = HEALED_SECS + base.life.black_limit + 20.0;
    game.respawn = dice.pick(&[Respawn::Rescue, Respawn::Rescue, Respawn::Instant]);
    game.occupied = dice.pick(Occupied::ALL);
    // Half the runs have no fight, which would otherwise end most of them early.
    game.enemies *= i64::from(dice.chance(0.5));
    scene.life.revive_far = dice.chance(0.3);
    scene.link = dice.link();

    let mut uids: Vec<_> = base.members.iter().map(|member| member.uid).collect();
    scene.game.local_player = (!uids.is_empty()).then(|| dice.pick(&uids));
    // Most can go wrong for the local player, so half of all commands are about them.
    uids.extend(scene.game.local_player.map(|uid| vec![uid; uids.len()]).unwrap_or_default());

    scene.cues = Vec::new();
    let mut at = dice.up_to(2.0);
    while at < HEALED_SECS {
        scene.cues.push(Cue::new(at, &in_the_fight(dice, &uids, HEALED_SECS - at)));
        at = ((at + dice.up_to(2.0)) * 100.0).round() / 100.0;
    }
    scene.cues.push(Cue::new(HEALED_SECS, &Command::Link(LinkSettings::default())));
    add_settlement(&mut scene, dice, &uids);
    scene
}

fn add_settlement(scene: &mut Scene, dice: &mut Dice, uids: &[i64]) {
    let settings = &mut scene.settlement;
    (settings.tween, settings.debug, settings.staging) =
        (dice.chance(0.3), dice.chance(0.2), dice.chance(0.95));
    (settings.load_time, settings.dress_time) = (dice.up_to(3.5).powi(2).round(), dice.up_to(6.0));
    (settings.computed_camera, settings.leave_after) = (dice.chance(0.8), 2.0 + dice.up_to(80.0));
    let (mut at, last) = (dice.up_to(1.0), dice.up_to(30.0));
    while at < last && !uids.is_empty() {
        let (uid, other) = (dice.pick(uids), dice.pick(uids));
        let command = match dice.up_to(30.0) as u32 {
            0..4 => Command::Settle,
            4..7 => Command::Skip(dice.chance(0.5).then(|| dice.up_to(3.0))),
            7..13 => Command::Like { from: uid, to: other },
            13..18 => Command::Summon(uid),
            18..21 => Command::Dismiss(uid),
            21..23 => Command::Quit(uid),
            23 => Command::SwitchRole { uid, role_id: other },
            24..27 => Command::Disconnect(dice.up_to(4.0)),
            27 => Command::Teleport(dice.up_to(2.0)),
            28 => Command::Link(dice.link()),
            _ => Command::Leave,
        };
        scene.cues.push(Cue { after: CueClock::MatchEnd, ..Cue::new(at, &command) });
        at = ((at + dice.up_to(2.0)) * 100.0).round() / 100.0;
    }
}

fn in_the_fight(dice: &mut Dice, uids: &[i64], secs_left: f64) -> Command {
    let secs = dice.up_to(secs_left.min(12.0));
    if uids.is_empty() {
        return Command::Disconnect(secs);
    }
    let (uid, other) = (dice.pick(uids), dice.pick(uids));
    match dice.up_to(40.0) as u32 {
        0..7 => Command::Down(uid),
        7..11 => Command::Kill(uid),
        11..17 => Command::Rescue { rescuer: other, downed: uid },
        17..24 => Command::Revive { uid, far: dice.chance(0.5) },
        24 => Command::Summon(uid),
        25 => Command::Hit { uid, amount: dice.up_to(600.0).round() },
        26..29 => dice.pick(&[Command::Walk(uid), Command::Fall(uid), Command::Stray(uid)]),
        29..32 => Command::Disconnect(secs),
        32..34 => Command::Teleport(secs / 2.0),
        34..36 => Command::Link(dice.link()),
        36..39 => Command::Fault(dice.pick(Fault::ALL)),
        _ if dice.chance(0.2) => Command::FinishMatch,
        _ => Command::ForceMatchStart,
    }
}
