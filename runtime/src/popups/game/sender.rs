//! The way in for hits, from any thread.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::hit::QueuedHit;
use super::{GameHit, PopupError, Tag};
use crate::popups::{PackedPopup, plain_name};

/// Past this many hits between two ticks, a game has surely stopped ticking.
const MOST_WAITING: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Tags {
    /// Each one's plain column and its value, from the tag numbered 1.
    cells: Vec<(String, String)>,
    numbers: HashMap<(String, String), Tag>,
}

impl Tags {
    pub fn cells_of(&self, tags: &[Tag]) -> impl Iterator<Item = (&str, &str)> {
        let given =
            tags.iter().filter_map(|tag| self.cells.get(usize::from(tag.0.checked_sub(1)?)));
        given.map(|(column, value)| (&**column, &**value))
    }
}

#[derive(Default)]
struct Inbox {
    hits: Mutex<Vec<QueuedHit>>,
    tags: Mutex<Tags>,
    tag_count: AtomicUsize,
}

/// Every copy of it sends to the same [`super::Popups`].
#[derive(Clone, Default)]
pub struct HitSender(Arc<Inbox>);

impl HitSender {
    /// Names a value of a column once, so that a hit need carry no text. A tag outlasts every reload.
    pub fn tag(&self, column: &str, value: &str) -> Result<Tag, PopupError> {
        let (cell, mut tags) = ((plain_name(column), value.trim().to_owned()), self.tags());
        if let Some(&known) = tags.numbers.get(&cell) {
            return Ok(known);
        }
        let too_many = |_| {
            PopupError::BadArgument(format!(
                "there are {} tags already, which is the limit",
                u16::MAX
            ))
        };
        let tag = Tag(u16::try_from(tags.cells.len() + 1).map_err(too_many)?);
        tags.cells.push(cell.clone());
        tags.numbers.insert(cell, tag);
        self.0.tag_count.store(tag.0.into(), Ordering::Release);
        Ok(tag)
    }

    pub fn push(&self, hit: &GameHit) -> Result<(), PopupError> {
        let tag_count = self.0.tag_count.load(Ordering::Acquire);
        if hit.tags.iter().any(|tag| usize::from(tag.0) > tag_count) {
            return Err(PopupError::BadArgument(
                "a hit has a tag that these popups never gave out".into(),
            ));
        }
        self.queue(QueuedHit { hit: *hit, packed: None })
    }

    /// Takes one entry of the game's own buffer. `target` may be 0.
    pub fn push_packed(
        &self,
        place: [f64; 3],
        packed: PackedPopup,
        target: u64,
    ) -> Result<(), PopupError> {
        let refusal = || {
            PopupError::BadArgument(format!(
                "{packed:?} is not a value, a style from 0 to 4, a scale and a lift"
            ))
        };
        self.queue(QueuedHit::of_packed(place, packed, target).ok_or_else(refusal)?)
    }

    fn queue(&self, queued: QueuedHit) -> Result<(), PopupError> {
        if let Some(field) = queued.hit.bad_field() {
            return Err(PopupError::BadArgument(format!(
                "a hit's {field} is not a number that can be used"
            )));
        }
        let mut hits = self.waiting();
        if hits.len() == MOST_WAITING {
            return Err(PopupError::BadArgument(format!(
                "{MOST_WAITING} hits are waiting; tick once a frame"
            )));
        }
        hits.push(queued);
        Ok(())
    }

    pub(super) fn waiting(&self) -> MutexGuard<'_, Vec<QueuedHit>> {
        self.0.hits.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn tags(&self) -> MutexGuard<'_, Tags> {
        self.0.tags.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
