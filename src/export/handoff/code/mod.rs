//! The hand-off's `code/`: the sources in `assets/handoff/code`, the values that drive them, and the
//! answers that their self-tests check against.

mod literals;
mod photo;
mod popup_answers;
mod popup_values;
mod shader_values;

use super::values::CopiedFiles;
use super::{Handoff, atlas};
use crate::base::problem::Result;
use crate::popup::{Looks, random};
use crate::project::Preview;

/// How many parties, and how many hits, the self-tests try.
const CASE_COUNT: usize = 1000;

macro_rules! sources {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../../assets/handoff/code/", $name)))),*]
    };
}

pub fn add_to(handoff: &mut Handoff, preview: &Preview, copied: &CopiedFiles) -> Result<()> {
    let sources = sources!(
        "README.txt",
        "geometry.h",
        "photo.h",
        "photo.ts",
        "popup_settings.h",
        "popup_text.h",
        "popup_motion.h",
        "popup_spread.h",
        "popups.h",
        "popups.ush",
        "self_test.cpp",
        "self_test.ts"
    );
    for (name, source) in sources {
        handoff.add(format!("code/{name}"), source);
    }
    let scene = &preview.scene;
    photo::add_to(handoff, scene);

    let played = preview.combat();
    let trial = popup_answers::TrialHits::new(preview)?;
    let variants = [played.variants(), trial.combat.variants()].concat();
    let looks = Looks::of_samples_and(&scene.popup, &preview.art.lettering, &variants);
    let atlas = atlas::add_to(handoff, &looks)?;
    handoff.add(
        "code/popup_values.h",
        popup_values::header(scene, &looks, &trial.combat.looks, copied),
    );
    handoff
        .add("code/popup_values.ush", shader_values::source(&looks, &trial.combat.looks, &atlas));
    handoff.add("code/popup_answers.txt", trial.answers(scene, &looks));
    Ok(())
}

/// The random choices of one case. They are the same in every export.
struct CaseDice {
    case: usize,
    rolls: u8,
}

impl CaseDice {
    fn for_case(case: usize) -> Self {
        Self { case, rolls: 0 }
    }

    /// It has two decimals, which keeps the answers short.
    fn between(&mut self, low: f64, high: f64) -> f64 {
        ((low + (high - low) * self.roll()) * 100.0).round() / 100.0
    }

    fn below(&mut self, count: usize) -> usize {
        (self.roll() * count as f64) as usize
    }

    fn chance(&mut self, share: f64) -> bool {
        self.roll() < share
    }

    fn roll(&mut self) -> f64 {
        const SEED: i64 = 7;
        self.rolls = self.rolls.wrapping_add(1);
        random(SEED, self.case, self.rolls)
    }
}
