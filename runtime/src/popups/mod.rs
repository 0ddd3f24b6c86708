//! Damage numbers, from a hit to what a shader reads.
//!
//! A game needs only [`Popups`]. Curtain Call calls the same steps one by one, so that it can seek:
//!
//! 1. [`Looks`] works out, once for each kind of hit, what the rules make of it and how it is spelt.
//! 2. [`Crowd`] decides whether a hit opens a popup, joins one or pushes one out.
//! 3. [`Arranger`] does that to the [`LivePopups`], and finds each a place on the screen.
//! 4. [`gpu`] packs those that are new or changed. `shaders/popups.wgsl` moves them from then on.

mod appearance;
mod arranger;
mod atlas;
mod body;
mod changeable;
mod crowd;
mod data;
mod entity;
mod followers;
mod game;
mod glyph_motion;
pub mod gpu;
mod lane;
mod layout;
mod live;
mod look;
mod looks;
mod motion;
mod number;
mod parts;
mod phrase;
mod popup;
mod rules;
mod screen_box;
mod spelling;
mod spread;
mod template;
mod values;

pub use appearance::{Appearance, AppearanceChanges, Font, GradientStop};
pub use arranger::Arranger;
pub use atlas::{AtlasData, FontGlyphs};
pub use body::StandingBody;
pub use crowd::{ClassRules, Crowd, CrowdHit, CrowdOutcome, MAX_PER_TARGET, StackRules};
pub use data::{CrowdData, Hud, PopupData, SizedIn, Sizing};
pub use entity::{Basis, EntitySettings, HitKind, Style};
pub use followers::TargetFinder;
pub use game::{
    Camera, Draw, GameHit, HitSender, MOST_TAGS, PopupError, PopupFiles, Popups, Tag, Target,
};
pub use glyph_motion::{GlyphAnimation, GlyphMotion, GlyphMotionChanges, GlyphPhase};
pub use lane::{Alignment, Lane, LaneProgress, MAX_LANES};
pub use layout::Extent;
pub use live::{LivePopups, MAX_LIVE};
pub use look::{Animation, Look};
pub use looks::{Looks, MAX_CLASSES, MAX_NUMBER_LENGTH};
pub use motion::{
    HEIGHT_PER_SCALE, LEAST_OPACITY, MAX_GROWTH, Projector, REFERENCE_HEIGHT_PX, ShownPopup,
    StackSpacing, reference_size_px,
};
pub use number::{ALPHABET, Format, MAX_DECIMALS, Notation};
pub use parts::{PartChanges, Parts, PlatePlace};
pub use phrase::{Phrase, Phrases, SLOTS_PER_ROW, Slot, SlotRole};
pub use popup::{PackedPopup, Popup};
pub use rules::{
    ANY, Handling, HitTraits, KIND, MAX_RULES, PLAIN_KINDS, Rule, RuleSet, SIDE, Side, half_width,
    is_met_by, is_same_cell, plain_name,
};
pub use screen_box::ScreenBox;
pub use spelling::{GlyphId, HitClass, Lettering, NO_GLYPH, Spelling};
pub use spread::{Surroundings, start_of_round};
pub use template::{counts_hits, quoted_columns};
pub use values::{CURVE_SEGMENTS, CurveSamples, Rgb};
