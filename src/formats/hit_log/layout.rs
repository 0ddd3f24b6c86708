//! Which of a row's cells holds what.

use super::cameras::{CameraCells, find_camera_cells};
use super::row::LogRow;
use super::spelling::plain_name;
use super::{LogColumn, LogMapping};
use crate::base::choice::Choice;
use crate::base::language::{Text, text};
use crate::base::problem::Problem;
use crate::base::user_text::{excerpt, excerpts};

/// The Jaro-Winkler similarity above which an unknown name may be a slip for a known one.
const SIMILAR_NAMES: f64 = 0.88;
const DAMAGE_NAMES: [&str; 4] = ["damage", "dmg", "伤害", "傷害"];
const HEALING_NAMES: [&str; 4] = ["healing", "治疗", "治疗量", "治療"];

/// The names of a row's cells, to look columns up by.
#[derive(Clone, Debug, Default)]
pub struct ColumnNames {
    pub written: Vec<String>,
    plain: Vec<String>,
}

impl ColumnNames {
    pub fn new(written: Vec<String>) -> Self {
        Self { plain: written.iter().map(|name| plain_name(name)).collect(), written }
    }

    /// The cell with just this name, or else with it in another spelling.
    pub fn find(&self, name: &str) -> Option<usize> {
        let exact = self.written.iter().position(|written| written.trim() == name);
        exact.or_else(|| self.with_plain_name(&plain_name(name)).next())
    }

    /// The cell that the mapping names, or else the one with the column's own name or a usual one.
    pub fn find_mapped(&self, column: LogColumn, mapping: &LogMapping) -> Option<usize> {
        match mapping.column(column) {
            Some(name) => self.find(name),
            None => self.with_own_name(column).chain(self.with_usual_name(column)).next(),
        }
    }

    fn with_plain_name(&self, plain: &str) -> impl Iterator<Item = usize> + use<'_> {
        let plain = plain.to_owned();
        (0..self.plain.len()).filter(move |&index| !plain.is_empty() && self.plain[index] == plain)
    }

    fn with_own_name(&self, column: LogColumn) -> impl Iterator<Item = usize> {
        self.with_plain_name(&plain_name(column.key()))
    }

    fn with_usual_name(&self, column: LogColumn) -> impl Iterator<Item = usize> {
        column.usual_names().iter().flat_map(|name| self.with_plain_name(name))
    }

    /// For a message.
    pub fn list(&self) -> String {
        const MOST_LISTED: usize = 30;
        excerpts(&self.written, MOST_LISTED)
    }

    /// For when the mapping's `key` names a column that is not among these.
    pub fn no_such_column(&self, name: &str, key: &str) -> Problem {
        let message = text!(
            "the log has no column \"{name}\"; its columns are {columns}",
            name = excerpt(name),
            columns = self.list()
        );
        Problem::new(message).in_field(key)
    }

    /// For when a column that is required or mapped is not among these.
    pub fn lacks(&self, column: LogColumn, mapping: &LogMapping) -> Problem {
        let name = mapping.column(column).unwrap_or(column.key());
        self.no_such_column(name, &format!("hits.columns.{}", column.key()))
    }
}

#[derive(Clone, Debug)]
pub struct RowLayout {
    pub names: ColumnNames,
    /// For each [`LogColumn`], which cell holds it.
    cells: [Option<usize>; LogColumn::COUNT],
    /// Whether that cell was found only by a usual name.
    is_guessed: [bool; LogColumn::COUNT],
    /// For each of the mapping's filters, which cell it looks at.
    pub filtered_cells: Vec<Option<usize>>,
    /// A cell named `type`, in a log with no kind. It may hold anything, so it stays among the others.
    pub type_cell: Option<usize>,
    /// The cell for healing, where the amount's is for damage alone.
    pub healing_cell: Option<usize>,
    pub camera_cells: Option<CameraCells>,
}

impl RowLayout {
    pub fn new(names: Vec<String>, is_table: bool, mapping: &LogMapping) -> Self {
        let names = ColumnNames::new(names);
        let find = |name: &str| match name.trim() {
            "" => None,
            // In a table, a number from 1 names a column too.
            name if is_table => {
                names.find(name).or_else(|| name.parse::<usize>().ok()?.checked_sub(1))
            }
            name => names.find(name),
        };
        let mut cells = mapping.columns.each_ref().map(|name| find(name.as_deref()?));
        let mut is_guessed = [false; LogColumn::COUNT];
        for &column in LogColumn::ALL.iter().filter(|&&it| mapping.column(it).is_none()) {
            let is_free = |index: &usize| !cells.contains(&Some(*index));
            let by_own_name = names.with_own_name(column).find(is_free);
            let by_usual_name = names.with_usual_name(column).find(is_free);
            cells[column.index()] = by_own_name.or(by_usual_name);
            is_guessed[column.index()] = by_own_name.is_none();
        }
        let filtered_cells = mapping.filters.iter().map(|filter| find(&filter.column)).collect();
        let free_cell = |name: &str| names.find(name).filter(|&it| !cells.contains(&Some(it)));
        let has_kind =
            cells[LogColumn::Kind.index()].is_some() || mapping.column(LogColumn::Kind).is_some();
        let type_cell = free_cell("type").filter(|_| !has_kind);
        let amount = cells[LogColumn::Amount.index()].and_then(|cell| names.plain.get(cell));
        let is_damage =
            amount.is_some_and(|name| DAMAGE_NAMES.iter().any(|it| name.starts_with(it)));
        let healing_cell = HEALING_NAMES.into_iter().find_map(free_cell).filter(|_| is_damage);
        let camera_cells =
            Some(find_camera_cells(&names)).filter(|it| it.iter().any(Option::is_some));
        Self { names, cells, is_guessed, filtered_cells, type_cell, healing_cell, camera_cells }
    }

    pub fn cell_of(&self, column: LogColumn) -> Option<usize> {
        self.cells[column.index()]
    }

    /// Whether the row is known for the runtime's, by its having all of the camera's columns.
    pub fn is_the_runtimes(&self) -> bool {
        self.camera_cells.is_some_and(|cells| !cells.contains(&None))
    }

    pub fn is_guessed(&self, column: LogColumn) -> bool {
        self.is_guessed[column.index()]
    }

    pub fn name_of(&self, column: LogColumn) -> Option<&str> {
        self.names.written.get(self.cell_of(column)?).map(String::as_str)
    }

    /// The cells that hold none of the [`LogColumn`]s, with their names.
    pub fn other_cells(&self) -> impl Iterator<Item = (usize, &str)> {
        let named = self.names.written.iter().map(String::as_str).enumerate();
        let is_read = |cell| {
            self.cells.contains(&cell)
                || self.healing_cell == cell
                || self.camera_cells.is_some_and(|cells| cells.contains(&cell))
        };
        named.filter(move |(index, name)| !name.is_empty() && !is_read(Some(*index)))
    }

    pub fn keeps(&self, row: &LogRow, mapping: &LogMapping) -> bool {
        let mut filters = mapping.filters.iter().zip(&self.filtered_cells);
        filters.all(|(filter, &cell)| filter.keeps(row.cell(cell)))
    }

    /// Where a cell is, for a message.
    pub fn place_of(&self, column: LogColumn, is_table: bool) -> Text {
        match self.cell_of(column).filter(|_| is_table) {
            Some(index) => {
                text!("column {place} ({column})", place = index + 1, column = column.key())
            }
            None => excerpt(self.name_of(column).unwrap_or(column.key())).into(),
        }
    }

    /// What makes a table with this header unreadable, if anything does.
    pub fn fault_as_header(&self, mapping: &LogMapping) -> Option<Problem> {
        let is_in_table =
            |cell: Option<usize>| cell.is_some_and(|it| it < self.names.written.len());
        for &column in LogColumn::ALL {
            let is_mapped = mapping.column(column).is_some_and(|name| !name.is_empty());
            if (is_mapped || column.is_required()) && !is_in_table(self.cell_of(column)) {
                return Some(self.names.lacks(column, mapping));
            }
            let namesakes = self.name_of(column).filter(|_| !is_mapped).map(plain_name);
            if namesakes.is_some_and(|name| self.names.with_plain_name(&name).count() > 1) {
                let problem = Problem::new(text!("two columns have this name; rename one"));
                return Some(problem.in_field(column.key()));
            }
        }
        let unfound = self.filtered_cells.iter().position(|&cell| !is_in_table(cell))?;
        let key = format!("hits.keep.{unfound}.column");
        Some(self.names.no_such_column(&mapping.filters[unfound].column, &key))
    }

    /// What may be read otherwise than was meant.
    pub fn warnings(&self, mapping: &LogMapping) -> Vec<Problem> {
        let mut warnings = Vec::new();
        for (index, name) in self.other_cells() {
            let plain = &self.names.plain[index];
            let mut unmapped = LogColumn::ALL.iter().filter(|&&it| mapping.column(it).is_none());
            let meant = unmapped.find(|&&column| match self.cell_of(column) {
                Some(_) => self.is_guessed(column) && column.usual_names().contains(&&**plain),
                None => resembles(plain, column.key()),
            });
            if let Some(meant) = meant.map(|column| column.key()) {
                let message = text!(
                    "this column is not read as `{meant}`; if it is that, set hits.columns.{meant} to it",
                    meant
                );
                warnings.push(Problem::new(message).in_field(excerpt(name)));
            }
        }
        warnings
    }
}

/// Nothing resembles `x`, `y` or `z`, or every name that holds such a letter would.
fn resembles(name: &str, known: &str) -> bool {
    let known = plain_name(known);
    known.len() > 1 && (name.contains(&known) || strsim::jaro_winkler(name, &known) > SIMILAR_NAMES)
}
