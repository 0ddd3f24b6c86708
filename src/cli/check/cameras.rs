//! The part of `check` that gathers what `lint` and `cameras` find, in every dungeon.

use crate::analysis::framing::{SweepInputs, check_every_move};
use crate::base::language::ToText;
use crate::base::problem::{Problem, Result};
use crate::cli::input::play_match;
use crate::project::Preview;
use crate::sim::RunSetup;
use crate::wording::name_of_move;

pub fn problems(preview: &Preview, dungeons: &[SweepInputs]) -> Result<Vec<Problem>> {
    let mut problems = preview.role_problems().to_vec();
    for inputs in dungeons {
        let scene = preview.scene_in_dungeon(inputs.dungeon_index())?;
        let setup = RunSetup::new(&scene, preview.hit_log.as_deref());
        // Only the tween depends on how the fight went.
        let order = if scene.settlement.tween { play_match(&setup)?.order() } else { Vec::new() };
        for checked in check_every_move(&setup, &order) {
            for flaw in &checked.flaws {
                let problem = Problem::new(flaw.to_text()).in_field(name_of_move(&checked));
                problems.push(Problem { file: inputs.dungeon_title().cloned(), ..problem });
            }
        }
    }
    Ok(problems)
}
