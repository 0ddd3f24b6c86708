//! The layouts that a log's rows have had. Most rows have one that an earlier row had.

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use crate::base::problem::{Problem, Result};
use crate::formats::hit_log::layout::{ColumnNames, RowLayout};
use crate::formats::hit_log::row::{CellNames, LogKind, LogRow};
use crate::formats::hit_log::{LogColumn, LogMapping};

/// With this many names remembered, all are forgotten, so that memory stays small in any log.
const MAX_NAMES_KEPT: usize = 100_000;
const MAX_NAMES_LISTED: usize = 100;

pub struct KnownLayout {
    pub layout: RowLayout,
    /// Each other cell that is kept, with its column's index. It is `None` until such a row is a hit.
    pub kept_cells: Option<Vec<(usize, usize)>>,
}

pub struct KnownLayouts<'a> {
    is_table: bool,
    mapping: &'a LogMapping,
    layouts: IndexMap<CellNames, KnownLayout, RandomState>,
    names_kept: usize,
    latest: usize,
    seen_names: Vec<String>,
    seen_columns: [bool; LogColumn::COUNT],
}

impl<'a> KnownLayouts<'a> {
    /// It fails if a table's header does not suit the mapping.
    pub fn new(kind: LogKind, header: &CellNames, mapping: &'a LogMapping) -> Result<Self> {
        let mut known = Self {
            is_table: kind.is_table(),
            mapping,
            layouts: IndexMap::default(),
            names_kept: 0,
            latest: 0,
            seen_names: Vec::new(),
            seen_columns: Default::default(),
        };
        known.add(header);
        match known.layouts[0].layout.fault_as_header(mapping).filter(|_| kind.is_table()) {
            Some(fault) => Err(fault.at_line(kind.header_line())),
            None => Ok(known),
        }
    }

    pub fn of(&mut self, row: &LogRow) -> &mut KnownLayout {
        if !self.is_table && self.layouts.keys()[self.latest] != row.names {
            self.latest =
                self.layouts.get_index_of(&row.names).unwrap_or_else(|| self.add(&row.names));
        }
        &mut self.layouts[self.latest]
    }

    /// Returns its index.
    fn add(&mut self, names: &CellNames) -> usize {
        if self.names_kept > MAX_NAMES_KEPT {
            self.layouts.clear();
            self.names_kept = 0;
        }
        let layout = RowLayout::new(names.to_strings(), self.is_table, self.mapping);
        self.names_kept += layout.names.written.len();
        for name in &layout.names.written {
            if self.seen_names.len() < MAX_NAMES_LISTED && !self.seen_names.contains(name) {
                self.seen_names.push(name.clone());
            }
        }
        for (is_seen, &column) in self.seen_columns.iter_mut().zip(LogColumn::ALL) {
            *is_seen |= layout.cell_of(column).is_some();
        }
        self.layouts.insert_full(names.clone(), KnownLayout { layout, kept_cells: None }).0
    }

    /// The first names that any row had.
    pub fn seen_names(&self) -> ColumnNames {
        ColumnNames::new(self.seen_names.clone())
    }

    /// A warning for each column that the mapping names and no row had.
    pub fn mapped_but_unseen(&self) -> Vec<Problem> {
        let columns = LogColumn::ALL.iter().zip(self.seen_columns);
        let is_mapped = |column| self.mapping.column(column).is_some_and(|name| !name.is_empty());
        let unseen = columns.filter(|&(&column, is_seen)| is_mapped(column) && !is_seen);
        unseen.map(|(&column, _)| self.seen_names().lacks(column, self.mapping)).collect()
    }
}
