//! What `check` finds about one scene, to be put out for people or for scripts.

use crate::analysis::framing::Fix;
use crate::analysis::legibility::LegibilityFix;
use crate::checks::Verdict;

pub const WORST_PARTIES_PRINTED: usize = 10;

pub struct CheckOutcome {
    pub verdict: Verdict,
    /// It is `None` unless fixes were asked for.
    pub fixes: Option<Vec<Fix>>,
    pub popup_fixes: Vec<LegibilityFix>,
}
