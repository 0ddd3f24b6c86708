//! Tries a guess on the whole file before it is offered.

use std::path::Path;

use super::guess::is_named_as;
use super::likeness::{could_be_amounts, runs_like_a_fight};
use super::{HitLog, LogColumn, LogMapping, LogSample};
use crate::base::choice::Choice;
use crate::base::progress::Progress;

/// This many hits are enough to show how they behave.
const MOST_HITS_JUDGED: usize = 10_000;
/// With fewer hits for each bad row, it is the guess that is bad.
const HITS_PER_BAD_ROW: u64 = 100;

/// A mapping that reads the whole file as something like a fight.
pub struct TriedGuess {
    pub mapping: LogMapping,
    pub hit_count: usize,
    pub secs: f64,
}

impl LogSample {
    /// For a log that `own` does not read. A question that only the user can answer, such as a
    /// unit, is left to them unless the columns are in doubt too.
    pub fn tried_guess(
        &self,
        path: &Path,
        own: &LogMapping,
        progress: &Progress,
    ) -> Option<TriedGuess> {
        let guess = self.guess(own);
        let required =
            |mapping| LogColumn::REQUIRED.map(|it| self.columns_read(mapping)[it.index()]);
        let is_like_own = required(&guess) == required(own)
            && (&guess.filters, &guess.time_format) == (&own.filters, &own.time_format);
        if required(&guess).contains(&None) || (is_like_own && guess.columns == own.columns) {
            return None;
        }
        let guess =
            if is_like_own { LogMapping { columns: guess.columns, ..own.clone() } } else { guess };
        // An optional column may hold something else further down than the sample reaches.
        let mut bare = guess.clone();
        for &column in LogColumn::ALL.iter().filter(|column| !column.is_required()) {
            bare.set_column(column, None);
        }
        let bare = (bare != guess).then_some(bare);
        [guess].into_iter().chain(bare).find_map(|mut mapping| {
            // A log that was cut short has a bad row or two, whatever the mapping.
            let lenient = LogMapping { skips_bad_rows: true, ..mapping.clone() };
            let log = HitLog::open(path, &lenient, progress).ok().filter(is_like_a_fight)?;
            let may_skip =
                !is_like_own && log.skipped_rows * HITS_PER_BAD_ROW <= log.rows.len() as u64;
            mapping.skips_bad_rows |= log.skipped_rows > 0;
            let guess = TriedGuess { mapping, hit_count: log.rows.len(), secs: log.duration() };
            (log.skipped_rows == 0 || may_skip || own.skips_bad_rows).then_some(guess)
        })
    }
}

fn is_like_a_fight(log: &HitLog) -> bool {
    let hits = log.rows.iter().take(MOST_HITS_JUDGED);
    let (secs, amounts): (Vec<_>, Vec<_>) = hits.map(|hit| (hit.time, hit.amount)).unzip();
    let named_amount = log
        .headers
        .iter()
        .any(|(column, name)| *column == LogColumn::Amount && is_named_as(*column, name));
    runs_like_a_fight(&secs) && (named_amount || could_be_amounts(&amounts))
}
