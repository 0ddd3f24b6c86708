//! Reads a log that a game is still appending to.
//!
//! The window reads it again whenever it changes, and then only its head and its recent lines. So no
//! reading costs more as the log grows, and none has a state that a new file could make wrong.

use std::io::Read;
use std::path::Path;

use super::builder::HitLogBuilder;
use super::row::{LogKind, LogRow};
use super::whole_lines::WholeLines;
use super::{HitLog, LogMapping, rows};
use crate::base::files;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::formats::spreadsheet::Workbook;

/// The recent part has from about this many lines to twice as many.
const RECENT_LINES: u64 = 10_000;
const MOST_RECENT_BYTES: u64 = 8 << 20;
/// Threads may write their hits out of order, but not by this much.
const RESTART_SECS: f64 = 1.0;

/// How much of a growing log is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogExtent {
    /// Every finished line.
    Whole,
    /// The recent lines since the clock last started. Bad rows are skipped, or one would end the following.
    Recent,
}

/// Where lines were left out.
#[derive(Clone, Copy, Default)]
struct LineGap {
    after_line: u64,
    lines: u64,
}

impl HitLog {
    /// A file that is missing or empty has no hits yet.
    pub fn open_growing(
        path: &Path,
        mapping: &LogMapping,
        extent: LogExtent,
        progress: &Progress,
    ) -> Result<Self> {
        let failed = |error| files::cannot_read(path, &error);
        // A pipe has no end to look back from.
        if path.exists() && !path.is_file() {
            return Self::open(path, mapping, progress);
        }
        let mut log = match files::open(path) {
            Ok(file) if Workbook::starts(file.buffer()) => {
                return Self::open(path, mapping, progress);
            }
            Ok(file) => {
                let lines = WholeLines::new(file.into_inner()).map_err(failed)?;
                match extent {
                    _ if lines.end == 0 => Self::default(),
                    LogExtent::Recent => read_recent(&lines, path, mapping)?,
                    LogExtent::Whole => {
                        progress.begin(lines.end);
                        let input = progress.track(lines.stream(0..lines.end).map_err(failed)?);
                        read_so_far(input, mapping, LineGap::default())?.0
                    }
                }
            }
            Err(_) if !path.exists() => Self::default(),
            Err(problem) => return Err(problem),
        };
        log.is_live = extent == LogExtent::Recent;
        if log.rows.is_empty() && !log.is_live {
            log.warnings.push(Problem::new(text!("has no hits yet")));
        }
        Ok(log)
    }

    /// Keeps the hits from this place in the file on, or from where the clock last started after it.
    fn keep_latest_run(&mut self, mut first: usize) {
        let mut times = vec![0.0; self.rows.len()];
        self.rows.iter().for_each(|row| times[row.file_index as usize] = row.time);
        let mut latest = f64::NEG_INFINITY;
        for (index, &time) in times.iter().enumerate().skip(first) {
            if time < latest - RESTART_SECS {
                (first, latest) = (index, time);
            }
            latest = latest.max(time);
        }
        self.rows.retain(|row| row.file_index as usize >= first);
        self.lacks_earlier_hits = first > 0;
    }
}

fn read_recent(lines: &WholeLines, path: &Path, mapping: &LogMapping) -> Result<HitLog> {
    let failed = |error| files::cannot_read(path, &error);
    let mapping = LogMapping { skips_bad_rows: true, ..mapping.clone() };
    let (head_bytes, head_lines) = (lines.head.len() as u64, lines.count_in(&lines.head));
    // The start moves in rare steps, because a popup's scatter follows from its hit's number.
    let step =
        (RECENT_LINES * head_bytes / head_lines.max(1)).clamp(RECENT_LINES, MOST_RECENT_BYTES);
    let start =
        lines.start_of_line_at((lines.end / step).saturating_sub(1) * step).map_err(failed)?;
    let start = start.max(head_bytes);
    let recent = lines.lines(start..lines.end).map_err(failed)?;
    let has_gap = start > head_bytes;
    let after_line = if has_gap { head_lines } else { 0 };
    // The head has the header, and the first hit, from which a clock's stamps count.
    let read = |gap| read_so_far(lines.head.chain(&recent[..]), &mapping, gap);
    let mut outcome = read(LineGap { after_line, lines: 0 });
    // Counting the gap's lines takes long, so it is done only when a message names a line.
    if has_gap && !outcome.as_ref().is_ok_and(|(log, _)| log.skipped_rows == 0) {
        outcome = read(LineGap {
            after_line,
            lines: lines.count_between(head_bytes..start).map_err(failed)?,
        });
    }
    let (mut log, hits_above_gap) = outcome?;
    log.keep_latest_run(hits_above_gap);
    Ok(log)
}

/// Lines with no hit among them are no fault, as the first may be still to come. It also returns how
/// many hits stand above the gap.
fn read_so_far(input: impl Read, mapping: &LogMapping, gap: LineGap) -> Result<(HitLog, usize)> {
    let mut row = LogRow::default();
    let (kind, mut rows) = rows::open(input, mapping, &mut row)?;
    let mut log = HitLogBuilder::new(kind, &row.names, mapping)?;
    let mut hits_above_gap = 0;
    loop {
        match rows.read(&mut row) {
            Ok(true) => {}
            Ok(false) => break,
            Err(_) if kind == LogKind::Pattern && log.is_waiting() => break,
            Err(problem) => return Err(problem),
        }
        let is_above_gap = row.line <= gap.after_line;
        row.line += if is_above_gap { 0 } else { gap.lines };
        log.push(&row)?;
        if is_above_gap {
            hits_above_gap = log.hit_count();
        }
    }
    Ok((if log.is_waiting() { HitLog::default() } else { log.finish()? }, hits_above_gap))
}
