//! The fix that moves the party, in each dungeon whose level is in the way.

use super::trial::with_slack;
use super::{Fix, FixKind, SettingChange, WORST_KEPT};
use crate::analysis::framing::{DungeonSweep, FlawSweep, PhotoReport, SpotMap, SweepInputs};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::scene::{Flaw, Scene};

/// How many parties have no ground, or have the level in their way. One with both troubles counts twice.
fn level_trouble(sweep: &FlawSweep) -> u64 {
    sweep.blocked + sweep.total.with(Flaw::Ungrounded).parties
}

fn needs_another_spot(DungeonSweep { inputs, sweep }: &DungeonSweep) -> bool {
    sweep.flawed() > 0 && level_trouble(sweep) > 0 && inputs.site.ground.bounds().is_some()
}

/// The most that [`find`] advances its progress.
pub fn work(present: &PhotoReport) -> u64 {
    let work_in = |DungeonSweep { inputs, .. }: &DungeonSweep| {
        SpotMap::work(inputs) + inputs.flaw_sweep_work()
    };
    present.dungeons.iter().filter(|dungeon| needs_another_spot(dungeon)).map(work_in).sum()
}

/// There is none if no level is in the way.
pub fn find(scene: &Scene, present: &PhotoReport, progress: &Progress) -> Result<Option<Fix>> {
    if !present.dungeons.iter().any(needs_another_spot) {
        return Ok(None);
    }
    let mut moved = scene.clone();
    let mut report = present.clone();
    for swept in report.dungeons.iter_mut().filter(|swept| needs_another_spot(swept)) {
        let Some(inputs) = at_best_spot(&swept.inputs, progress)? else { continue };
        let sweep = inputs.flaw_sweep(WORST_KEPT, progress)?;
        if (sweep.flawed(), level_trouble(&sweep))
            < (swept.sweep.flawed(), level_trouble(&swept.sweep))
        {
            moved.dungeons_mut()[inputs.dungeon_index].move_to(inputs.site.origin, inputs.site.yaw);
            *swept = DungeonSweep { inputs, sweep };
        }
    }
    Ok(Some(Fix::new(FixKind::Spot, SettingChange::between(scene, &moved), report)))
}

fn at_best_spot(inputs: &SweepInputs, progress: &Progress) -> Result<Option<SweepInputs>> {
    let map = SpotMap::as_part_of(&with_slack(inputs.clone()), progress)?;
    Ok(map.spots.first().map(|spot| inputs.at_spot(spot.base, spot.yaw)))
}
