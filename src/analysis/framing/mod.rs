//! Judging the photo: one party in detail, every party at once, and the fixes that mend it.

mod cast_memory;
mod chosen_view;
mod compositions;
mod exact_cameras;
mod finding;
mod fixes;
mod flaw_sweep;
mod flaws;
mod game_check;
mod inputs;
mod inspection;
mod line_ups;
mod marks;
mod moving;
mod parties;
mod spots;
mod typical_parties;

use cast_memory::CastMemory;
pub use compositions::{Composed, Composition};
pub use finding::Finding;
pub use fixes::{Fix, FixKind, FixRequest, Lock, NeededRadius, SettingChange};
pub use flaw_sweep::{DungeonSweep, FlawSweep, FlawTally, JudgedParty, PartyJudge, PhotoReport};
pub use flaws::{
    ClashMemory, Culprit, FlawRules, FlawSet, Judgement, MemberFlaw, PhotoJudge, Sighting, Sought,
    UiCover,
};
pub use game_check::GameCheck;
pub use inputs::{PlayerType, SweepInputs};
pub use inspection::{Edge, Inspection, MemberInspection, MemberOnScreen, ScreenInspection};
pub use line_ups::{LineUp, LineUps};
pub use marks::{MarkedFlaw, PhotoMarks};
pub use moving::{FlawedStretch, MoveFlaw, MoveJudge};
pub use parties::Party;
pub use spots::{Spot, SpotGrade, SpotMap};
pub use typical_parties::TypicalParties;

use crate::world::EDGE_TOLERANCE;

/// Reach is how far a silhouette gets from the picture's centre, where 1 is the edge. A body that
/// crosses the near plane has none, which is written as infinity so that it compares as the worst.
pub fn is_cropped(reach: f64) -> bool {
    reach > 1.0 + EDGE_TOLERANCE
}
