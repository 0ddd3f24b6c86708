//! The values of FOV, spacing and margin that are tried. `None` stands for the scene's own.

use std::ops::RangeInclusive;

use super::{Constants, Locks};
use crate::analysis::framing::SweepInputs;

const USABLE_FOVS: RangeInclusive<f64> = 10.0..=150.0;
const UNCHANGED: &[Option<f64>] = &[None];

/// Candidates that share a spacing, and so can share each party's line-up.
type Group = Vec<Constants>;

/// Three rounds, the most welcome first: small changes, any FOV and spacing, and last the margin,
/// which needs a change to the game's code.
pub fn rounds(scene: &SweepInputs, locks: Locks) -> [Vec<Group>; 3] {
    let fov = scene.camera.fov;
    let near_fovs = (-5..=5).map(|step| fov.round() + 2.0 * f64::from(step));
    let near_fovs = choices(fov, locks.fov, near_fovs.filter(|fov| USABLE_FOVS.contains(fov)));
    let all_fovs = choices(fov, locks.fov, (10..=150).step_by(5).map(f64::from));

    let space = scene.formation.space;
    let tighter = [space * 0.75, space * 0.5];
    let tighter_spaces = choices(space, locks.spacing, tighter.map(f64::round));
    let other = [0.0, space + 20.0, space + 50.0, space + 100.0];
    let other_spaces = choices(space, locks.spacing, other.map(f64::round));

    let margin = scene.camera.margin;
    let tenths_wider = (1..=60).chain((65..=400).step_by(15));
    let wider = tenths_wider.map(|tenths| ((margin * 10.0).round() + f64::from(tenths)) / 10.0);
    let margins = choices(margin, locks.margin, wider);

    [
        combinations(&near_fovs, &tighter_spaces, UNCHANGED),
        combinations(&all_fovs, &other_spaces, UNCHANGED),
        combinations(UNCHANGED, UNCHANGED, &margins),
    ]
}

/// The scene's own value, and then the others unless the constant is locked.
fn choices(own: f64, is_locked: bool, others: impl IntoIterator<Item = f64>) -> Vec<Option<f64>> {
    let mut choices = vec![None];
    if !is_locked {
        choices.extend(others.into_iter().filter(|&value| value != own).map(Some));
    }
    choices
}

fn combinations(
    fovs: &[Option<f64>],
    spaces: &[Option<f64>],
    margins: &[Option<f64>],
) -> Vec<Group> {
    let mut groups = Vec::new();
    for &space in spaces {
        let mut group = Group::new();
        for &fov in fovs {
            for &margin in margins {
                group.push(Constants { fov, space, margin, ..Constants::default() });
            }
        }
        groups.push(group);
    }
    groups
}
