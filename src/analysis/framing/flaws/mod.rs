//! Finds the flaws in one party's photo. The inspection of the party in the window and the sweep over
//! every party both come from [`PhotoJudge`], so they cannot disagree.
//!
//! To add a flaw, list it in [`crate::scene::Flaw`] and find it in `judge.rs`.

mod flaw_set;
mod judge;
mod judgement;
mod sight;
mod silhouette;

pub use flaw_set::FlawSet;
pub use judge::PhotoJudge;
pub use judgement::{FlawRules, Judgement, Sighting};
pub(super) use sight::{Cover, PartySight};
use silhouette::Silhouette;
