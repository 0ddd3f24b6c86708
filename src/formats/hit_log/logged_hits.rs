//! A hit log once it is read.

use curtaincall_runtime::popups::Side;

use super::cameras::{LoggedCamera, LoggedCameras};
use super::decimal_marks::DoubtfulCells;
use super::mapping::LogColumn;
use super::other_columns::OtherColumn;
use super::sides::LoggedSides;
use super::spelling::MAX_WORDS;
use crate::base::problem::Problem;
use crate::base::time::Ticks;
pub use curtaincall_runtime::popups::HitKind;

pub const MAX_HITS: usize = 10_000_000;
/// An `f32` holds every whole number up to this one exactly.
const F32_EXACT_LIMIT: f64 = 16_777_216.0;

/// What a row says was done. The numbers below [`MAX_WORDS`] are indices into [`HitLog::words`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Effect(pub u8);

impl Effect {
    pub(super) const DAMAGE: Self = Self(u8::MAX);
    pub(super) const HEAL: Self = Self(u8::MAX - 1);
}

/// One row of a log.
#[derive(Clone, Copy, Debug)]
pub struct LoggedHit {
    /// In seconds.
    pub time: f64,
    pub amount: f64,
    /// NaN for an empty cell, because an `Option` would take another 8 bytes.
    pub(super) max_health: f64,
    /// An index into [`HitLog::names`].
    pub target: u32,
    /// An index into [`HitLog::names`].
    pub source: u32,
    /// How many hits stand above this one in the file.
    pub(super) file_index: u32,
    pub(super) doubtful_cells: DoubtfulCells,
    pub(super) is_critical: bool,
    pub(super) effect: Effect,
}

// Each byte more would cost the largest log another 10 MB.
const _: () = assert!(size_of::<LoggedHit>() == 40);

impl LoggedHit {
    pub fn kind(&self) -> HitKind {
        match self.effect {
            Effect::HEAL => HitKind::Heal,
            Effect::DAMAGE if self.is_critical => HitKind::Critical,
            _ => HitKind::Damage,
        }
    }

    /// An index into [`HitLog::words`], if its popup says a word in place of its amount.
    pub fn word(&self) -> Option<u8> {
        (usize::from(self.effect.0) < MAX_WORDS).then_some(self.effect.0)
    }
}

/// Someone who hits or is hit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoggedName {
    pub name: String,
    /// What tells them from others of that name. It is empty if the log does not say.
    pub id: String,
    /// Whether any hit lands on them. If not, they only deal hits.
    pub is_target: bool,
}

#[derive(Debug, Default)]
pub struct HitLog {
    /// In time order.
    pub rows: Vec<LoggedHit>,
    /// In file order, with NaN for an empty cell. It ends at the last row that has a place.
    pub(super) locations: Vec<[f64; 3]>,
    /// Each source and target once. The first is empty, and stands for an empty cell.
    pub names: Vec<LoggedName>,
    /// The words such as "Miss", as they are written.
    pub words: Vec<String>,
    pub other_columns: Vec<OtherColumn>,
    pub(super) sides: Option<LoggedSides>,
    pub(super) cameras: LoggedCameras,
    /// What the file calls each [`LogColumn`] that it has.
    pub headers: Vec<(LogColumn, String)>,
    /// How many bad rows were left out.
    pub(super) skipped_rows: u64,
    pub warnings: Vec<Problem>,
    /// Whether it is one of many readings of a log that the window follows.
    pub is_live: bool,
    /// Whether that reading has left out the hits before its first.
    pub lacks_earlier_hits: bool,
}

impl HitLog {
    /// The target's health, if the row at this index gives it.
    pub fn max_health(&self, index: usize) -> Option<f64> {
        unless_empty(self.rows[index].max_health)
    }

    /// Each of X, Y and Z that the row at this index gives.
    pub fn location(&self, index: usize) -> [Option<f64>; 3] {
        let location = self.locations.get(self.rows[index].file_index as usize);
        location.map_or([None; 3], |location| location.map(unless_empty))
    }

    /// The name and the text of each of that row's other cells that is not empty.
    pub fn other_cells(&self, index: usize) -> impl Iterator<Item = (&str, &str)> {
        let cells = self
            .other_columns
            .iter()
            .map(move |it| (&*it.name, &*it.values[self.code_in(it, index)]));
        cells.filter(|(_, cell)| !cell.is_empty())
    }

    /// Which of that column's values the row at this index has.
    pub fn code_in(&self, column: &OtherColumn, index: usize) -> usize {
        column.codes.get(self.rows[index].file_index as usize).map_or(0, |&code| code.into())
    }

    /// Whose the hit at this index is, if its row says.
    pub fn side(&self, index: usize) -> Option<Side> {
        let sides = self.sides.as_ref()?;
        sides.meanings[self.code_in(&sides.column, index)]
    }

    pub fn has_sides(&self) -> bool {
        self.sides.is_some()
    }

    pub fn has_camera(&self) -> bool {
        self.cameras.count() > 0
    }

    pub fn has_moving_camera(&self) -> bool {
        self.cameras.count() > 1
    }

    /// The game's camera at the latest hit by this time, or before any at the first.
    pub fn camera_at(&self, time: Ticks) -> Option<&LoggedCamera> {
        if !self.has_camera() {
            return None;
        }
        let landed = self.rows.partition_point(|row| Ticks::from_secs(row.time) <= time);
        self.cameras.of_hit(self.rows.get(landed.saturating_sub(1))?.file_index)
    }

    /// The seconds from the first hit to the last.
    pub fn duration(&self) -> f64 {
        let ends = self.rows.first().zip(self.rows.last());
        ends.map_or(0.0, |(first, last)| last.time - first.time)
    }
}

fn unless_empty(cell: f64) -> Option<f64> {
    (!cell.is_nan()).then_some(cell)
}

/// Whether the game, which packs amounts as `f32`, shows other digits than were dealt.
pub fn loses_digits(amount: f64) -> bool {
    amount.abs() > F32_EXACT_LIMIT && f64::from(amount as f32) != amount.round()
}
