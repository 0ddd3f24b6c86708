//! Hit logs, as spreadsheets, telemetry and Unreal write them.
//!
//! A log may have ten million rows, so the file is streamed and never held whole. `rows` splits any
//! kind of file into named cells, `layout` finds which cells matter, `cells` reads them, and
//! `builder` gathers the hits. For a log that does not load as it is, `sample` keeps some rows to
//! show, `guess` proposes how to read them, and `trial` tries that on the whole file.
//! `growing` reads a log that a game is still writing.

mod builder;
mod cameras;
mod cells;
mod decimal_marks;
mod growing;
mod guess;
mod interned;
mod layout;
mod likeness;
mod logged_hits;
mod mapping;
mod other_columns;
mod row;
mod rows;
mod sample;
mod sides;
mod spelling;
mod time_formats;
mod time_units;
mod times;
mod trial;
mod whole_lines;

use std::io::Read;
use std::path::Path;

use builder::HitLogBuilder;
pub use cameras::{LONGEST_CAMERA_SECS, LoggedCamera};
pub use growing::LogExtent;
pub use logged_hits::{HitKind, HitLog, LoggedName, MAX_HITS, loses_digits};
pub use mapping::{AmountForm, LogColumn, LogMapping, RowFilter, TimeUnit};
use row::LogRow;
pub use sample::{LogSample, SampledRow};
pub use spelling::{is_word, plain_name};

use crate::base::problem::Result;
use crate::base::progress::Progress;
pub use crate::formats::spreadsheet::DecimalMark;
use crate::formats::spreadsheet::open_as_text;

impl HitLog {
    pub fn open(path: &Path, mapping: &LogMapping, progress: &Progress) -> Result<Self> {
        let (file, length) = open_as_text(path, mapping.sheet.as_deref(), progress)?;
        progress.begin(length);
        Self::read(progress.track(file), mapping)
    }

    pub fn read(input: impl Read, mapping: &LogMapping) -> Result<Self> {
        let mut row = LogRow::default();
        let (kind, mut rows) = rows::open(input, mapping, &mut row)?;
        let mut log = HitLogBuilder::new(kind, &row.names, mapping)?;
        while rows.read(&mut row)? {
            log.push(&row)?;
        }
        log.finish()
    }
}
