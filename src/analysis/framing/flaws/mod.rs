//! Finds the flaws in one party's photo. The inspection of the party in the window and the sweep over
//! every party both come from [`PhotoJudge`], so they cannot disagree.
//!
//! To add a flaw, list it in [`crate::scene::Flaw`] and find it in `judge.rs` if it is one of the
//! picture, or in `stance.rs` if it is one of how someone stands.

mod badges;
mod clash_memory;
mod clipping;
mod cover;
mod flaw_set;
mod judge;
mod judgement;
mod moment;
mod sight;
mod silhouette;
mod stance;
mod way;

pub use clash_memory::ClashMemory;
pub(super) use clipping::{ClippingJudge, When};
pub use cover::UiCover;
pub use flaw_set::FlawSet;
pub use judge::{PhotoJudge, Sought};
pub use judgement::{Culprit, FlawRules, Judgement, MemberFlaw, Sighting};
pub(super) use sight::PartySight;
use silhouette::Silhouette;
use stance::StanceJudge;
