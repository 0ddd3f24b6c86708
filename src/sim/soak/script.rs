//! Makes up one run's scene from a seed.

use crate::popup::random;
use crate::scene::{Cue, CueClock, CueCommand, Fault, LinkSettings, Occupied, Respawn, Scene};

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
    scene.cues.push(Cue::new(HEALED_SECS, &CueCommand::Link(LinkSettings::default())));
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
            0..4 => CueCommand::Settle,
            4..7 => CueCommand::Skip(dice.chance(0.5).then(|| dice.up_to(3.0))),
            7..13 => CueCommand::Like { from: uid, to: other },
            13..18 => CueCommand::Summon(uid),
            18..21 => CueCommand::Dismiss(uid),
            21..23 => CueCommand::Quit(uid),
            23 => CueCommand::SwitchRole { uid, role_id: other },
            24..27 => CueCommand::Disconnect(dice.up_to(4.0)),
            27 => CueCommand::Teleport(dice.up_to(2.0)),
            28 => CueCommand::Link(dice.link()),
            _ => CueCommand::Leave,
        };
        scene.cues.push(Cue { after: CueClock::MatchEnd, ..Cue::new(at, &command) });
        at = ((at + dice.up_to(2.0)) * 100.0).round() / 100.0;
    }
}

fn in_the_fight(dice: &mut Dice, uids: &[i64], secs_left: f64) -> CueCommand {
    let secs = dice.up_to(secs_left.min(12.0));
    if uids.is_empty() {
        return CueCommand::Disconnect(secs);
    }
    let (uid, other) = (dice.pick(uids), dice.pick(uids));
    match dice.up_to(40.0) as u32 {
        0..7 => CueCommand::Down(uid),
        7..11 => CueCommand::Kill(uid),
        11..17 => CueCommand::Rescue { rescuer: other, downed: uid },
        17..24 => CueCommand::Revive { uid, far: dice.chance(0.5) },
        24 => CueCommand::Summon(uid),
        25 => CueCommand::Hit { uid, amount: dice.up_to(600.0).round() },
        26..29 => {
            dice.pick(&[CueCommand::Walk(uid), CueCommand::Fall(uid), CueCommand::Stray(uid)])
        }
        29..32 => CueCommand::Disconnect(secs),
        32..34 => CueCommand::Teleport(secs / 2.0),
        34..36 => CueCommand::Link(dice.link()),
        36..39 => CueCommand::Fault(dice.pick(Fault::ALL)),
        _ if dice.chance(0.2) => CueCommand::FinishMatch,
        _ => CueCommand::ForceMatchStart,
    }
}
