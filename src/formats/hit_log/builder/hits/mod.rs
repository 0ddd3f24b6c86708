//! Turns rows into hits. A bad row leaves no trace, so that it can be skipped.

mod reading;
mod settling;

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use reading::{HitCells, NO_NUMBER};

use super::layouts::KnownLayout;
use crate::base::choice::Choice;
use crate::base::problem::{Problem, Result};
use crate::formats::hit_log::cameras::LoggedCameras;
use crate::formats::hit_log::cells::{WrittenKind, read_critical, read_kind, read_number};
use crate::formats::hit_log::decimal_marks::MarkEvidence;
use crate::formats::hit_log::interned::InternedTexts;
use crate::formats::hit_log::layout::RowLayout;
use crate::formats::hit_log::logged_hits::{Effect, LoggedHit};
use crate::formats::hit_log::other_columns::OtherColumnsBuilder;
use crate::formats::hit_log::row::{LogKind, LogRow};
use crate::formats::hit_log::spelling::decode_cell;
use crate::formats::hit_log::times::LogClock;
use crate::formats::hit_log::{AmountForm, LogColumn, LogMapping, TimeUnit};

/// More warnings about columns than this would hide the ones that matter.
const MAX_COLUMN_WARNINGS: usize = 20;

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
    /// The names and the ids, and each pair of the two in the order of
    /// [`HitLog::names`](crate::formats::hit_log::HitLog::names).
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
        let is_heal =
            is_healing || (self.mapping.amount_form == AmountForm::Signed && amount > 0.0);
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
        let kept = known.kept_cells.get_or_insert_with(|| self.meet_layout(&known.layout));
        for &(cell, column) in &*kept {
            self.other_columns.push(column, file_index, row.cell(Some(cell)));
        }
        Ok(())
    }

    fn name_index(&mut self, name: &[u8], id: &[u8]) -> u32 {
        self.names.insert_full([name, id].map(|text| self.texts.index_of(text))).0 as u32
    }

    /// For the first hit that has this layout. Returns its [`KnownLayout::kept_cells`].
    fn meet_layout(&mut self, layout: &RowLayout) -> Vec<(usize, usize)> {
        for warning in layout.warnings(self.mapping) {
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
}
