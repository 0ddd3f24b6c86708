//! The runtime's looks for a scene, with the glyphs that they are spelt with.

mod classes;
mod columns;
mod compile;
mod samples;
mod spelling;

use std::ops::Deref;
use std::sync::OnceLock;

pub use classes::{ClassInputs, HitClasses};
pub use columns::HitColumns;
pub use compile::{NamedFiles, compile};
use curtaincall_runtime::popups::{self, Extent, Font, HitClass, PopupData};
pub use samples::{SettledStyle, hold_still};
use spelling::{Speller, SpeltGlyphs};

use super::Popup;
use crate::base::language::text;
use crate::base::problem::Problem;
use crate::base::shared::Shared;
use crate::lettering::{GlyphSet, LetteringFiles};
use crate::scene::PopupSettings;

/// Every look that some hits can have.
#[derive(Debug)]
pub struct Looks {
    pub settings: PopupSettings,
    compiled: popups::Looks,
    pub spelt: SpeltGlyphs,
    /// Listing popups needs no font, so none is touched until the glyphs are asked for.
    glyphs: OnceLock<Shared<GlyphSet>>,
    pub refusal: Option<Problem>,
}

impl Deref for Looks {
    type Target = popups::Looks;

    fn deref(&self) -> &Self::Target {
        &self.compiled
    }
}

impl Looks {
    pub fn of_hits(settings: &PopupSettings, files: &LetteringFiles, classes: &HitClasses) -> Self {
        let compiled = compile(settings, Some(classes.inputs.columns().hits));
        let looks = Self::new(settings, compiled, files, &classes.all);
        Self { refusal: classes.refusal.clone().or(looks.refusal), ..looks }
    }

    /// The looks of the tiers alone, and of each rule alone. [`super::NamedStyle::sample`] has their popups.
    pub fn of_samples(
        settings: &PopupSettings,
        files: &LetteringFiles,
        adjust: fn(&mut PopupData),
    ) -> Self {
        let mut compiled = compile(settings, None);
        adjust(&mut compiled.0);
        Self::new(settings, compiled, files, &samples::classes(settings))
    }

    pub fn new(
        settings: &PopupSettings,
        (data, names): (PopupData, NamedFiles),
        files: &LetteringFiles,
        classes: &[HitClass],
    ) -> Self {
        let mut speller = Speller::new(files, names, data.notation);
        let mut compiled = popups::Looks::new(data);
        for class in classes {
            compiled.add_class(class, &mut speller);
        }
        let too_many = || {
            let advice = text!(
                "the rules make too many different looks; remove some, or let them share their amounts"
            );
            Problem::new(advice).in_field("popup.rule")
        };
        Self {
            settings: settings.clone(),
            refusal: speller.refusal().or_else(|| compiled.is_full.then(too_many)),
            compiled,
            spelt: speller.spelt,
            glyphs: OnceLock::new(),
        }
    }

    pub fn glyphs(&self) -> &Shared<GlyphSet> {
        self.glyphs.get_or_init(|| self.spelt.sources.rasterise())
    }

    /// Whether this font's digits are drawn as they were painted, whatever the fill.
    pub fn keeps_colors(&self, font: &Font) -> bool {
        let spelt = self.spelt.fonts.iter().find(|it| it.font == *font);
        spelt.is_some_and(|it| self.glyphs().inks[usize::from(it.alphabet)].keeps_colors)
    }

    /// Whether its digits come from a sheet.
    pub fn has_painted_digits(&self, popup: &Popup) -> bool {
        let alphabet = self.look(popup).alphabet;
        self.spelling(popup).has_number
            && (0..10).any(|digit| self.glyphs().is_painted(alphabet + digit))
    }

    pub fn extent(&self, popup: &Popup) -> Extent {
        self.extent_by(popup, &self.glyphs().advances)
    }
}
