//! The sweeps of all of a scene's dungeons, and their totals.

use super::{FlawSweep, FlawTally, JudgedParty};
use crate::analysis::framing::{FlawSet, Inspection, SweepInputs};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::world::LoadedScene;

#[derive(Clone, Debug, PartialEq)]
pub struct DungeonSweep {
    pub inputs: SweepInputs,
    pub sweep: FlawSweep,
}

/// A party counts once for each dungeon.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PhotoReport {
    pub dungeons: Vec<DungeonSweep>,
}

impl PhotoReport {
    /// Sweeps each dungeon in turn, under one progress bar. Each keeps its `keep` worst parties.
    pub fn new(dungeons: &[SweepInputs], keep: usize, progress: &Progress) -> Result<Self> {
        progress.begin(Self::work(dungeons));
        Self::as_part_of(dungeons, keep, progress)
    }

    /// How far sweeping these advances a progress.
    pub fn work(dungeons: &[SweepInputs]) -> u64 {
        dungeons.iter().map(SweepInputs::flaw_sweep_work).sum()
    }

    /// Like [`Self::new`], for a progress that the caller has begun.
    pub fn as_part_of(dungeons: &[SweepInputs], keep: usize, progress: &Progress) -> Result<Self> {
        let sweep = |inputs: &SweepInputs| {
            Ok(DungeonSweep { sweep: inputs.flaw_sweep(keep, progress)?, inputs: inputs.clone() })
        };
        Ok(Self { dungeons: dungeons.iter().map(sweep).collect::<Result<_>>()? })
    }

    /// Those of `dungeons` that this has no sweep of.
    pub fn missing(&self, dungeons: &[SweepInputs]) -> Vec<SweepInputs> {
        dungeons.iter().filter(|inputs| self.sweep_of(inputs).is_none()).cloned().collect()
    }

    /// The report on `dungeons`, which sweeps only those that this one is [`Self::missing`].
    pub fn updated(
        &self,
        dungeons: &[SweepInputs],
        keep: usize,
        progress: &Progress,
    ) -> Result<Self> {
        let swept = Self::new(&self.missing(dungeons), keep, progress)?;
        let sweep_of = |inputs| swept.sweep_of(inputs).or_else(|| self.sweep_of(inputs)).cloned();
        Ok(Self { dungeons: dungeons.iter().filter_map(sweep_of).collect() })
    }

    pub fn sweep_of(&self, inputs: &SweepInputs) -> Option<&DungeonSweep> {
        self.dungeons.iter().find(|dungeon| dungeon.inputs == *inputs)
    }

    pub fn parties(&self) -> u64 {
        self.sweeps().map(|sweep| sweep.parties).sum()
    }

    /// The dungeons' counts, added up.
    pub fn total(&self) -> FlawTally {
        let mut total = FlawTally::default();
        self.sweeps().for_each(|sweep| total.add(&sweep.total));
        total
    }

    pub fn flawed(&self) -> u64 {
        self.sweeps().map(FlawSweep::flawed).sum()
    }

    /// The flaws that make parties flawed in any dungeon.
    pub fn counted_flaws(&self) -> FlawSet {
        self.sweeps().flat_map(|sweep| sweep.counted_flaws().iter()).collect()
    }

    /// The characters' mean height, as a share of the picture's shorter side.
    pub fn height(&self) -> f64 {
        // Every dungeon has the same parties, so each weighs the same.
        self.sweeps().map(FlawSweep::height).sum::<f64>() / self.dungeons.len().max(1) as f64
    }

    /// The kept parties of all dungeons that are flawed, worst first, each with where it was found.
    pub fn worst_flawed(&self) -> impl Iterator<Item = (&SweepInputs, JudgedParty)> {
        let mut worst = Vec::new();
        for DungeonSweep { inputs, sweep } in &self.dungeons {
            let flawed = sweep.worst.iter().filter(|judged| !judged.counted_flaws.is_empty());
            worst.extend(flawed.map(|&judged| (inputs, judged)));
        }
        worst.sort_by(|(_, a), (_, b)| a.order(b));
        worst.into_iter()
    }

    /// The flaws of the scene's own party, in each dungeon where the sweep found none.
    ///
    /// That party may be none of those that were judged: a sample may skip it, and a member of no
    /// listed type has the default body.
    pub fn flaws_missed(&self, scene: &LoadedScene) -> Vec<(&SweepInputs, FlawSet)> {
        if !scene.check.party_sizes().contains(&scene.members.len()) {
            return Vec::new();
        }
        let mut missed = Vec::new();
        for DungeonSweep { inputs, .. } in self.dungeons.iter().filter(|it| it.sweep.flawed() == 0)
        {
            let flaws =
                Inspection::new(&inputs.stage_party_of(scene), &inputs.rules).counted_flaws();
            missed.extend((!flaws.is_empty()).then_some((inputs, flaws)));
        }
        missed
    }

    fn sweeps(&self) -> impl Iterator<Item = &FlawSweep> {
        self.dungeons.iter().map(|dungeon| &dungeon.sweep)
    }
}
