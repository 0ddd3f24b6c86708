//! Turns rows into hits. A bad row leaves no trace, so that it can be skipped.

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::layouts::KnownLayout;
use crate::base::choice::Choice;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpt;
use crate::formats::hit_log::cameras::{LONGEST_CAMERA_SECS, LoggedCameras};
use crate::formats::hit_log::cells::{
    WrittenKind, not_a_time, read_amount, read_critical, read_kind, read_number,
};
use crate::formats::hit_log::decimal_marks::{DoubtfulCells, MarkEvidence};
use crate::formats::hit_log::interned::InternedTexts;
use crate::formats::hit_log::layout::RowLayout;
use crate::formats::hit_log::logged_hits::{Effect, HitLog, LoggedHit, LoggedName, loses_digits};
use crate::formats::hit_log::other_columns::OtherColumnsBuilder;
use crate::formats::hit_log::row::{LogKind, LogRow};
use crate::formats::hit_log::sides::LoggedSides;
use crate::formats::hit_log::spelling::{MAX_WORDS, decode_cell, is_word};
use crate::formats::hit_log::time_units::PlainTimes;
use crate::formats::hit_log::times::{LogClock, Stamp};
use crate::formats::hit_log::{AmountForm, LogColumn, LogMapping, TimeUnit};
use crate::formats::spreadsheet::{MarkClue, undo_decimal};

/// More warnings about columns than this would hide the ones that matter.
const MAX_COLUMN_WARNINGS: usize = 20;
/// What an empty cell reads as.
const NO_NUMBER: (f64, MarkClue) = (f64::NAN, MarkClue::Neutral);

/// One row, whose cells are found by their columns.
#[derive(Clone, Copy)]
struct HitCells<'a> {
    row: &'a LogRow,
    layout: &'a RowLayout,
    /// Whether the amount is the one in the row's cell for healing.
    is_healing: bool,
}

impl<'a> HitCells<'a> {
    fn get(&self, column: LogColumn) -> &'a [u8] {
        let is_healing = self.is_healing && column == LogColumn::Amount;
        self.row.cell(if is_healing {
            self.layout.healing_cell
        } else {
            self.layout.cell_of(column)
        })
    }

    /// What a `type` cell says, where that is a heal or stands in for the amount.
    fn kind_by_type(&self) -> Option<WrittenKind> {
        let kind = read_kind(&decode_cell(self.row.cell(Some(self.layout.type_cell?)))).ok()?;
        (kind == WrittenKind::Heal || self.get(LogColumn::Amount).is_empty()).then_some(kind)
    }
}

pub struct GatheredHits<'a> {
    kind: LogKind,
    mapping: &'a LogMapping,
    /// The unit that a time must be in range in. Until it is known, that is the smallest.
    time_unit: TimeUnit,
    rows: Vec<LoggedHit>,
    locations: Vec<[f64; 3]>,
    /// It is there if times are dates or clock times.
    clock: Option<LogClock>,
    /// Whether a time in JSON has a decimal point, which no count of milliseconds has.
    has_secs: bool,
    cameras: LoggedCameras,
    evidence: MarkEvidence,
    /// The names and the ids, and each pair of the two in the order of [`HitLog::names`].
    texts: InternedTexts,
    names: IndexSet<[u32; 2], RandomState>,
    words: IndexSet<String>,
    other_columns: OtherColumnsBuilder,
    headers: Vec<(LogColumn, String)>,
    /// The columns that were only guessed, and have proved to hold something else.
    is_given_up: [bool; LogColumn::COUNT],
    /// The hits whose effect a guessed column of kinds has decided, each with its effect without that.
    effects_without_kind: Vec<(u32, Effect)>,
    warnings: Vec<Problem>,
}

impl<'a> GatheredHits<'a> {
    pub fn new(kind: LogKind, mapping: &'a LogMapping) -> Self {
        Self {
            kind,
            mapping,
            time_unit: mapping.time_unit.unwrap_or(TimeUnit::Milliseconds),
            rows: Vec::new(),
            locations: Vec::new(),
            clock: None,
            has_secs: false,
            cameras: LoggedCameras::default(),
            evidence: MarkEvidence::default(),
            texts: InternedTexts::default(),
            names: [[0, 0]].into_iter().collect(),
            words: IndexSet::new(),
            other_columns: OtherColumnsBuilder::default(),
            headers: Vec::new(),
            is_given_up: Default::default(),
            effects_without_kind: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub fn count(&self) -> usize {
        self.rows.len()
    }

    /// A row with both damage and healing gives two hits.
    pub fn push(&mut self, row: &LogRow, known: &mut KnownLayout) -> Result<()> {
        let is_nothing = |cell| row.cell(cell).iter().all(|byte| b"0.,-".contains(byte));
        let healing_cell = known.layout.healing_cell;
        if healing_cell.is_none() || is_nothing(healing_cell) {
            return self.push_hit(row, known, false);
        }
        if !is_nothing(known.layout.cell_of(LogColumn::Amount)) {
            // Bad healing must not leave the row's damage behind.
            self.read_amount(HitCells { row, layout: &known.layout, is_healing: true }, None)?;
            self.push_hit(row, known, false)?;
        }
        self.push_hit(row, known, true)
    }

    fn push_hit(&mut self, row: &LogRow, known: &mut KnownLayout, is_healing: bool) -> Result<()> {
        let mapping = self.mapping;
        let cells = HitCells { row, layout: &known.layout, is_healing };
        let mut numbers = [NO_NUMBER; LogColumn::NUMERIC.len()];
        let (time, clock) = self.read_time(cells)?;
        numbers[LogColumn::Time.index()] = time;
        let kind = self.read_optional(cells, LogColumn::Kind, |cell| match read_kind(cell) {
            // A game may have words of its own, and the runtime writes no other kind.
            Err(_) if cells.layout.is_the_runtimes() => Ok(WrittenKind::Word),
            kind => kind,
        })?;
        let rests_on_guess = kind.is_some() && cells.layout.is_guessed(LogColumn::Kind);
        let kind = kind.or_else(|| cells.kind_by_type());
        let ((amount, clue), word_column) = self.read_amount(cells, kind)?;
        numbers[LogColumn::Amount.index()] = (amount.abs(), clue);
        let is_heal = is_healing || (mapping.amount_form == AmountForm::Signed && amount > 0.0);
        let unit = self.time_unit;
        for column in [LogColumn::MaxHealth].into_iter().chain(LogColumn::AXES) {
            let number =
                self.read_optional(cells, column, |cell| read_number(cell, column, unit))?;
            numbers[column.index()] = number.unwrap_or(NO_NUMBER);
        }
        let is_critical = self.read_optional(cells, LogColumn::Critical, read_critical)?;
        let effect_of_amount = if is_heal { Effect::HEAL } else { Effect::DAMAGE };
        let effect = match word_column {
            Some(column) => self.word_in(cells, column)?,
            None if kind == Some(WrittenKind::Heal) => Effect::HEAL,
            None => effect_of_amount,
        };

        // The row is good, so from here on it may leave traces.
        self.clock = clock;
        let file_index = self.rows.len();
        // A hit with no amount has nothing but its word.
        if rests_on_guess && effect != effect_of_amount && !amount.is_nan() {
            self.effects_without_kind.push((file_index as u32, effect_of_amount));
        }
        let [time, amount, max_health, location @ ..] = numbers.map(|(number, _)| number);
        if location.iter().any(|coordinate| !coordinate.is_nan()) {
            self.locations.resize(file_index, [f64::NAN; 3]);
            self.locations.push(location);
        }
        let text_of = |column| decode_cell(cells.get(column)).into_owned();
        let hit = LoggedHit {
            time,
            amount: if amount.is_nan() { 0.0 } else { amount },
            max_health,
            source: self.name_index(cells.get(LogColumn::Source), b""),
            target: self.name_index(cells.get(LogColumn::Target), cells.get(LogColumn::TargetId)),
            file_index: file_index as u32,
            doubtful_cells: self.evidence.note_row(numbers.map(|(_, it)| it), text_of, row.line),
            is_critical: is_critical.unwrap_or(false),
            effect,
        };
        self.rows.push(hit);
        self.has_secs |= self.kind == LogKind::Json && cells.get(LogColumn::Time).contains(&b'.');
        if let Some(camera_cells) = &known.layout.camera_cells {
            self.cameras.push(hit.file_index, row, camera_cells);
        }
        let kept = known.kept_cells.get_or_insert_with(|| self.meet_layout(&known.layout, mapping));
        for &(cell, column) in &*kept {
            self.other_columns.push(column, file_index, row.cell(Some(cell)));
        }
        Ok(())
    }

    /// The first hit's time decides whether all are plain numbers or all are stamps.
    fn read_time(&self, cells: HitCells) -> Result<((f64, MarkClue), Option<LogClock>)> {
        let cell = decode_cell(cells.get(LogColumn::Time));
        let stamped = match (&self.clock, &self.mapping.time_format) {
            (clock, Some(format)) => match Stamp::parse_as(format, &cell) {
                Ok(stamp) => clock
                    .map_or(Some(LogClock::starting_at(stamp)), |it| it.at(stamp))
                    .ok_or_else(not_a_time),
                Err(error) => Err(text!(
                    "does not fit hits.time_format: {error}",
                    error = Text::foreign(error)
                )),
            },
            (Some(clock), None) => {
                Stamp::parse(&cell).and_then(|stamp| clock.at(stamp)).ok_or_else(not_a_time)
            }
            (None, None) => match read_number(&cell, LogColumn::Time, self.time_unit) {
                Ok(number) => return Ok((number, None)),
                Err(why) => {
                    let first_stamp = Stamp::parse(&cell).filter(|_| self.rows.is_empty());
                    first_stamp.map(LogClock::starting_at).ok_or(why)
                }
            },
        };
        let clock = stamped.map_err(|why| self.bad_cell(cells, LogColumn::Time, why))?;
        Ok(((clock.secs(), MarkClue::Neutral), Some(clock)))
    }

    /// It also says which column has the word that the popup shows, if one has.
    fn read_amount(
        &self,
        cells: HitCells,
        kind: Option<WrittenKind>,
    ) -> Result<((f64, MarkClue), Option<LogColumn>)> {
        let cell = decode_cell(cells.get(LogColumn::Amount));
        let word_of_kind = (kind == Some(WrittenKind::Word)).then_some(LogColumn::Kind);
        match read_amount(&cell, self.mapping.amount_form) {
            Ok(amount) => Ok((amount, word_of_kind)),
            Err(_) if is_word(&cell) => Ok((NO_NUMBER, Some(LogColumn::Amount))),
            Err(_) if cell.is_empty() && word_of_kind.is_some() => Ok((NO_NUMBER, word_of_kind)),
            Err(why) => Err(self.bad_cell(cells, LogColumn::Amount, why)),
        }
    }

    /// It is `None` for an empty cell, and for a column that has been given up.
    fn read_optional<T>(
        &mut self,
        cells: HitCells,
        column: LogColumn,
        read: impl FnOnce(&str) -> Result<T, Text>,
    ) -> Result<Option<T>> {
        let cell = cells.get(column);
        if cell.is_empty() || self.is_given_up[column.index()] {
            return Ok(None);
        }
        match read(&decode_cell(cell)) {
            Ok(value) => Ok(Some(value)),
            Err(why) if !cells.layout.is_guessed(column) => Err(self.bad_cell(cells, column, why)),
            Err(why) => {
                self.is_given_up[column.index()] = true;
                let mut warning = self.bad_cell(cells, column, why).at_line(cells.row.line);
                let name = excerpt(cells.layout.name_of(column).unwrap_or_default());
                let why = warning.message;
                warning.message = text!("the column {name} is ignored, because {why}", name, why);
                self.warnings.push(warning);
                Ok(None)
            }
        }
    }

    fn word_in(&mut self, cells: HitCells, column: LogColumn) -> Result<Effect> {
        let word = decode_cell(match cells.get(column) {
            [] => cells.row.cell(cells.layout.type_cell),
            cell => cell,
        });
        if self.words.len() == MAX_WORDS && !self.words.contains(&*word) {
            let why = text!(
                "passes the limit of {limit} different words; spell each in one way",
                limit = MAX_WORDS
            );
            return Err(self.bad_cell(cells, column, why));
        }
        Ok(Effect(self.words.insert_full(word.into_owned()).0 as u8))
    }

    fn bad_cell(&self, cells: HitCells, column: LogColumn, why: Text) -> Problem {
        let message = match cells.get(column) {
            [] => text!("is empty; fill it in or delete the row"),
            cell => text!("`{cell}` {why}", cell = excerpt(&decode_cell(cell)), why),
        };
        if cells.is_healing && column == LogColumn::Amount {
            return Problem::new(message).in_field("healing");
        }
        Problem::new(message).in_field(cells.layout.place_of(column, self.kind.is_table()))
    }

    fn name_index(&mut self, name: &[u8], id: &[u8]) -> u32 {
        self.names.insert_full([name, id].map(|text| self.texts.index_of(text))).0 as u32
    }

    /// For the first hit that has this layout. Returns its [`KnownLayout::kept_cells`].
    fn meet_layout(&mut self, layout: &RowLayout, mapping: &LogMapping) -> Vec<(usize, usize)> {
        for warning in layout.warnings(mapping) {
            let warning = warning.at_line(self.kind.header_line());
            if self.warnings.len() < MAX_COLUMN_WARNINGS && !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
        for &column in LogColumn::ALL {
            if let Some(name) = layout.name_of(column)
                && self.headers.iter().all(|(it, _)| *it != column)
            {
                self.headers.push((column, name.into()));
            }
        }
        let cells = layout.other_cells();
        cells.filter_map(|(cell, name)| Some((cell, self.other_columns.index_of(name)?))).collect()
    }

    /// `later_warnings` follow its own.
    pub fn finish(mut self, later_warnings: Vec<Problem>) -> Result<HitLog> {
        let mut warnings = std::mem::take(&mut self.warnings);
        let thousands =
            self.evidence.settle(self.kind, self.mapping.decimal_mark, &mut warnings)?;
        self.correct_thousands(thousands);
        self.forget_columns_given_up();
        // A stable sort would need half as much memory again, so ties are broken by hand.
        self.rows.sort_unstable_by(|a, b| {
            a.time.total_cmp(&b.time).then(a.file_index.cmp(&b.file_index))
        });
        self.count_times_in_seconds()?;
        if self.clock.is_some_and(|clock| clock.has_left_summer_time) {
            warnings.push(Problem::new(text!(
                "the clock goes back by an hour, which is taken as the end of summer time, so the hits keep their order"
            )));
        }
        warnings.extend(lost_digits_warning(&self.rows));
        warnings.extend(self.camera_warnings());
        let mut other_columns = self.other_columns.finish(&mut warnings);
        warnings.extend(later_warnings);

        let texts = self.texts.into_strings();
        let names = self.names.iter().map(|pair| {
            let [name, id] = pair.map(|text| texts[text as usize].clone());
            LoggedName { name, id, is_target: false }
        });
        let mut names: Vec<_> = names.collect();
        self.rows.iter().for_each(|row| names[row.target as usize].is_target = true);
        Ok(HitLog {
            rows: self.rows,
            locations: self.locations,
            names,
            sides: LoggedSides::take_from(&mut other_columns),
            cameras: self.cameras,
            words: Vec::from_iter(self.words),
            other_columns,
            headers: self.headers,
            warnings,
            ..HitLog::default()
        })
    }

    fn camera_warnings(&mut self) -> impl Iterator<Item = Problem> {
        let ends = self.rows.first().zip(self.rows.last());
        let is_long =
            ends.is_some_and(|(first, last)| last.time - first.time > LONGEST_CAMERA_SECS);
        let too_long = (is_long && self.cameras.count() > 1).then(|| {
            Problem::new(text!(
                "the checks and spreading follow the camera only in the last {hours} hours; split the log",
                hours = LONGEST_CAMERA_SECS / 3600.0
            ))
        });
        self.cameras.warning.take().into_iter().chain(too_long)
    }

    /// Corrects the cells that were read as decimals, but whose mark separates thousands.
    fn correct_thousands(&mut self, thousands: DoubtfulCells) {
        for row in &mut self.rows {
            let misread = row.doubtful_cells.intersection(thousands);
            if misread.is_empty() {
                continue;
            }
            let location = self.locations.get_mut(row.file_index as usize).into_iter().flatten();
            let numbers = [&mut row.time, &mut row.amount, &mut row.max_health].into_iter();
            for (number, column) in numbers.chain(location).zip(LogColumn::NUMERIC) {
                if misread.has_column(column) {
                    *number = undo_decimal(*number);
                }
            }
        }
    }

    /// Takes back what such a column said before it proved to hold something else.
    fn forget_columns_given_up(&mut self) {
        let is_given_up = |column: LogColumn| self.is_given_up[column.index()];
        for row in &mut self.rows {
            row.is_critical &= !is_given_up(LogColumn::Critical);
            if is_given_up(LogColumn::MaxHealth) {
                row.max_health = f64::NAN;
            }
        }
        if is_given_up(LogColumn::Kind) {
            for &(file_index, effect) in &self.effects_without_kind {
                self.rows[file_index as usize].effect = effect;
            }
        }
    }

    /// Stamps count from the first hit, and plain numbers stay where they are.
    fn count_times_in_seconds(&mut self) -> Result<()> {
        let (Some(first), Some(last)) = (self.rows.first(), self.rows.last()) else {
            return Ok(());
        };
        let (first, last) = (first.time, last.time);
        if self.clock.is_some() {
            self.rows.iter_mut().for_each(|row| row.time -= first);
            return Ok(());
        }
        let header = self.headers.iter().find(|(column, _)| *column == LogColumn::Time);
        let header = header.map_or("", |(_, name)| name);
        let told = || match PlainTimes::of(header, self.rows.iter().map(|row| row.time)) {
            // After ten hours of play, a game's seconds look like a spreadsheet's dates.
            PlainTimes::DateSerials | PlainTimes::Doubtful if self.has_secs => {
                PlainTimes::In(TimeUnit::Seconds)
            }
            told => told,
        };
        let times = self.mapping.time_unit.map_or_else(told, PlainTimes::In);
        times.check(first, last)?;
        self.rows.iter_mut().for_each(|row| row.time = times.in_secs(row.time, first));
        Ok(())
    }
}

fn lost_digits_warning(rows: &[LoggedHit]) -> Option<Problem> {
    let mut lossy = rows.iter().map(|row| row.amount).filter(|&amount| loses_digits(amount));
    let first = lossy.next()?;
    let message = text!(
        "the game's f32 holds whole numbers exactly only to 16,777,216, so {count} of these hits lose \
         digits: {first} shows as {shown:.0}",
        count = 1 + lossy.count(),
        first,
        shown = f64::from(first as f32)
    );
    Some(Problem::new(message).in_field("amount"))
}
