//! Makes up one run's settings and cues from a seed.
//!
//! The odds and ranges here are chosen to reach rare states often, and say nothing about the game.
//! A seed names its run only as long as the dice are rolled in the same order.

use crate::base::rounding::to_decimals;
use crate::popup::random;
use crate::scene::{
    Cue, CueClock, CueCommand, Fault, LinkSettings, Occupied, Respawn, Scene, SettlementSettings,
};

/// The fight's random commands end at this time, and the link becomes good.
pub const HEALED_SECS: f64 = 40.0;
/// The round lasts this much longer than the last black screen can.
const CALM_SECS: f64 = 20.0;
const LONGEST_CUE_GAP_SECS: f64 = 2.0;
const LONGEST_OUTAGE_SECS: f64 = 12.0;

pub fn random_scene(base: &Scene, seed: u32) -> Scene {
    let seed = (base.game.seed << u32::BITS).wrapping_add(seed.into());
    let dice = &mut Dice { seed, rolls: 0 };
    let mut scene = base.clone();
    randomise_match(&mut scene, dice);

    let mut uids: Vec<_> = base.members.iter().map(|member| member.uid).collect();
    scene.game.local_player = (!uids.is_empty()).then(|| dice.pick(&uids));
    // Most can go wrong for the local player, so over half of all commands are about them.
    if let Some(local) = scene.game.local_player {
        uids.resize(2 * uids.len(), local);
    }

    scene.cues = fight_cues(dice, &uids);
    randomise_settlement(&mut scene.settlement, dice);
    scene.cues.extend(settlement_cues(dice, &uids));
    scene
}

fn randomise_match(scene: &mut Scene, dice: &mut Dice) {
    let game = &mut scene.game;
    game.seed = dice.seed;
    game.warmup = dice.up_to(5.0);
    game.round = HEALED_SECS + scene.life.black_limit + CALM_SECS;
    game.respawn = dice.pick(&[Respawn::Rescue, Respawn::Rescue, Respawn::Instant]);
    game.occupied = dice.pick(Occupied::ALL);
    // Half the runs have no enemies, because clearing them ends a round early.
    if !dice.chance(0.5) {
        game.enemies = 0;
    }
    scene.life.revive_far = dice.chance(0.3);
    scene.link = dice.bad_link();
}

fn randomise_settlement(settings: &mut SettlementSettings, dice: &mut Dice) {
    settings.tween = dice.chance(0.3);
    settings.debug = dice.chance(0.2);
    settings.staging = dice.chance(0.95);
    // Squaring makes most loads quick, and a few slower than the preparation's limit.
    settings.load_time = dice.up_to(3.5).powi(2).round();
    settings.dress_time = dice.up_to(6.0);
    settings.computed_camera = dice.chance(0.8);
    settings.leave_after = 2.0 + dice.up_to(80.0);
}

fn fight_cues(dice: &mut Dice, uids: &[i64]) -> Vec<Cue> {
    let mut cues = Vec::new();
    let mut at = dice.up_to(LONGEST_CUE_GAP_SECS);
    while at < HEALED_SECS {
        cues.push(Cue::new(at, &fight_command(dice, uids, HEALED_SECS - at)));
        at = dice.time_after(at);
    }
    cues.push(Cue::new(HEALED_SECS, &CueCommand::Link(LinkSettings::default())));
    cues
}

fn settlement_cues(dice: &mut Dice, uids: &[i64]) -> Vec<Cue> {
    let mut cues = Vec::new();
    let mut at = dice.up_to(1.0);
    let end = dice.up_to(30.0);
    while at < end && !uids.is_empty() {
        let command = settlement_command(dice, uids);
        cues.push(Cue { after: CueClock::MatchEnd, ..Cue::new(at, &command) });
        at = dice.time_after(at);
    }
    cues
}

/// An outage never lasts beyond `secs_left`.
fn fight_command(dice: &mut Dice, uids: &[i64], secs_left: f64) -> CueCommand {
    let outage_secs = dice.up_to(secs_left.min(LONGEST_OUTAGE_SECS));
    if uids.is_empty() {
        return CueCommand::Disconnect(outage_secs);
    }
    let (uid, other) = (dice.pick(uids), dice.pick(uids));
    match dice.below(40) {
        0..7 => CueCommand::Down(uid),
        7..11 => CueCommand::Kill(uid),
        11..17 => CueCommand::Rescue { rescuer: other, downed: uid },
        17..24 => CueCommand::Revive { uid, far: dice.chance(0.5) },
        24 => CueCommand::Summon(uid),
        25 => CueCommand::Hit { uid, amount: dice.up_to(600.0).round() },
        26..29 => {
            dice.pick(&[CueCommand::Walk(uid), CueCommand::Fall(uid), CueCommand::Stray(uid)])
        }
        29..32 => CueCommand::Disconnect(outage_secs),
        32..34 => CueCommand::Teleport(outage_secs / 2.0),
        34..36 => CueCommand::Link(dice.bad_link()),
        36..39 => CueCommand::Fault(dice.pick(Fault::ALL)),
        _ if dice.chance(0.2) => CueCommand::FinishMatch,
        _ => CueCommand::ForceMatchStart,
    }
}

fn settlement_command(dice: &mut Dice, uids: &[i64]) -> CueCommand {
    let (uid, other) = (dice.pick(uids), dice.pick(uids));
    match dice.below(30) {
        0..4 => CueCommand::Settle,
        4..7 => CueCommand::Skip(dice.chance(0.5).then(|| dice.up_to(3.0))),
        7..13 => CueCommand::Like { from: uid, to: other },
        13..18 => CueCommand::Summon(uid),
        18..21 => CueCommand::Dismiss(uid),
        21..23 => CueCommand::Quit(uid),
        23 => CueCommand::SwitchRole { uid, role_id: other },
        24..27 => CueCommand::Disconnect(dice.up_to(4.0)),
        27 => CueCommand::Teleport(dice.up_to(2.0)),
        28 => CueCommand::Link(dice.bad_link()),
        _ => CueCommand::Leave,
    }
}

/// Its numbers are whole hundredths, which keeps the replay scene readable.
struct Dice {
    seed: i64,
    rolls: usize,
}

impl Dice {
    fn up_to(&mut self, most: f64) -> f64 {
        self.rolls += 1;
        (random(self.seed, self.rolls, 0) * most * 100.0).floor() / 100.0
    }

    fn below(&mut self, count: usize) -> usize {
        self.up_to(count as f64) as usize
    }

    fn chance(&mut self, share: f64) -> bool {
        self.up_to(1.0) < share
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    /// The time of the cue that follows one at `secs`.
    fn time_after(&mut self, secs: f64) -> f64 {
        to_decimals(secs + self.up_to(LONGEST_CUE_GAP_SECS), 2)
    }

    fn bad_link(&mut self) -> LinkSettings {
        LinkSettings { delay: self.up_to(0.4), jitter: self.up_to(0.3), loss: self.up_to(0.5) }
    }
}
