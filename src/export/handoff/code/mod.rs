//! The hand-off's `code/`: the sources in `assets/handoff/code`, the values that drive them, and the
//! answers that their self-tests check against.

mod dice;
mod literals;
mod photo;
mod popup_answers;
mod popup_values;
mod shader_values;

use super::values::CopiedFiles;
use super::{Handoff, atlas};
use crate::base::problem::Result;
use crate::popup::Looks;
use crate::project::Preview;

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
    let tried = &trial.combat.looks;
    handoff.add("code/popup_values.h", popup_values::header(scene, &looks, tried, copied));
    handoff.add("code/popup_values.ush", shader_values::source(&looks, tried, &atlas));
    handoff.add("code/popup_answers.txt", trial.answers(scene, &looks));
    Ok(())
}
