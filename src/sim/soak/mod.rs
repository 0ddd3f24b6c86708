//! Seeded runs of random commands over a bad link. Each then heals the link, and all must be well.

mod checks;
mod script;

use rayon::prelude::*;

use super::RunSetup;
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::scene::Scene;

#[derive(Clone, Debug)]
pub struct SoakFailure {
    pub seed: u32,
    pub what: String,
    /// Plays the broken run.
    pub scene: Scene,
}

#[derive(Clone, Debug, Default)]
pub struct SoakReport {
    pub failures: u32,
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
    let one = |seed| {
        progress.advance(1)?;
        let scene = script::scene(scene, seed);
        let failure = checks::play(&setup.replayed_as(&scene)).err();
        let first = failure.map(|what| SoakFailure { seed, what, scene });
        Ok(SoakReport { failures: first.is_some().into(), first })
    };
    (0..seeds).into_par_iter().map(one).try_reduce(SoakReport::default, |a, b| {
        Ok(SoakReport { failures: a.failures + b.failures, first: a.first.or(b.first) })
    })
}
