//! What has been worked out about one cast in one level, for a search that sweeps it again and again.

use std::sync::{Arc, Mutex, PoisonError};

use super::ClashMemory;
use crate::base::memo::Memo;
use crate::base::rotation::Axes;
use crate::world::{OutlinedBody, Repertoire};

/// Each type of player in each of its poses.
pub(super) type OutlinedCast = Arc<[Repertoire<OutlinedBody>]>;

/// A search of the pitch goes back and forth between fewer values than this, and a map has as many facings.
const VIEWS_KEPT: usize = 8;

#[derive(Default)]
pub struct CastMemory {
    pub clashes: ClashMemory,
    /// By the party's facing and the camera's axes.
    outlined: Mutex<Memo<[Axes; 2], OutlinedCast, VIEWS_KEPT>>,
}

impl CastMemory {
    pub(super) fn outlined(
        &self,
        view: [Axes; 2],
        outline: impl FnOnce() -> OutlinedCast,
    ) -> OutlinedCast {
        self.outlined
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .get(&view, |_| outline())
            .clone()
    }
}
