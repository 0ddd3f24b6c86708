//! The soak: many seeded runs of random commands over a bad link, each checked at every step.

mod checks;
mod event_checks;
mod script;

use rayon::prelude::*;

use super::RunSetup;
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::scene::Scene;

#[derive(Clone, Debug)]
pub struct SoakFailure {
    pub seed: u32,
    /// What broke, and when.
    pub what: String,
    /// A scene that replays the broken run.
    pub scene: Scene,
}

#[derive(Clone, Debug, Default)]
pub struct SoakReport {
    pub failures: u32,
    /// The failure with the lowest seed.
    pub first: Option<SoakFailure>,
}

/// `scene` is the one that `setup` was made from. Its cues give way to each seed's own.
pub fn soak(
    scene: &Scene,
    setup: &RunSetup,
    seeds: u32,
    progress: &Progress,
) -> Result<SoakReport> {
    progress.begin(seeds.into());
    let play_seed = |seed| {
        progress.advance(1)?;
        let scene = script::random_scene(scene, seed);
        Ok(match checks::play_and_check(&setup.with_rules_of(&scene)) {
            Ok(()) => SoakReport::default(),
            Err(what) => SoakReport { failures: 1, first: Some(SoakFailure { seed, what, scene }) },
        })
    };
    (0..seeds).into_par_iter().map(play_seed).try_reduce(SoakReport::default, |a, b| {
        Ok(SoakReport { failures: a.failures + b.failures, first: a.first.or(b.first) })
    })
}
