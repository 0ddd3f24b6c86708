//! Finds a table's separator, and its header among titles and blank rows, if it has one.

use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::formats::hit_log::cells::is_number_or_time;
use crate::formats::hit_log::layout::ColumnNames;
use crate::formats::hit_log::{LogColumn, LogMapping};
use crate::formats::spreadsheet::Separator;

/// How far down titles and notes may push the header.
const HEADER_WITHIN_LINES: usize = 100;

pub struct TableStart {
    pub separator: Separator,
    pub header_line: Option<u64>,
    /// Up to the last cell that has one. With no header they are the numbers from 1.
    pub names: Vec<String>,
}

impl TableStart {
    pub fn find(head: &str, mapping: &LogMapping) -> Result<Self> {
        if head.trim().is_empty() {
            return Err(Problem::new(text!("is empty, with no header and no hits")));
        }
        let lines: Vec<_> = head.lines().take(HEADER_WITHIN_LINES).collect();
        Ok(Self::by_names(&lines, mapping).unwrap_or_else(|| Self::by_shape(&lines)))
    }

    /// The first line that names both required columns.
    fn by_names(lines: &[&str], mapping: &LogMapping) -> Option<Self> {
        // A number would match any row that happens to hold it.
        let is_numbered =
            |column| mapping.column(column).is_some_and(|it| it.parse::<u32>().is_ok());
        if LogColumn::REQUIRED.into_iter().any(is_numbered) {
            return None;
        }
        for (index, line) in lines.iter().enumerate() {
            for separator in Separator::OF_LOGS {
                let names = ColumnNames::new(separator.split(line));
                if LogColumn::REQUIRED.iter().all(|&it| names.find_mapped(it, mapping).is_some()) {
                    return Some(Self::with_header(separator, index, names.written));
                }
            }
        }
        None
    }

    /// A header is all words, and is the widest such line above the first that has numbers.
    fn by_shape(lines: &[&str]) -> Self {
        let separator = Separator::guess_among(&Separator::OF_LOGS, lines, count_clean_cells);
        let rows: Vec<_> = lines.iter().map(|line| separator.split(line)).collect();
        let count_numbers = |row: &[String]| row.iter().filter(|it| is_number_or_time(it)).count();
        let count_filled = |row: &[String]| row.iter().filter(|it| !it.trim().is_empty()).count();
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);

        let above_numbers = rows.iter().take_while(|row| count_numbers(row) < 2).enumerate();
        let wordy = above_numbers.filter(|(_, row)| count_numbers(row) == 0);
        let widest = wordy.min_by_key(|(_, row)| std::cmp::Reverse(count_filled(row)));
        match widest.filter(|(_, row)| count_filled(row) >= width.div_ceil(2).max(2)) {
            Some((index, header)) => Self::with_header(separator, index, header.clone()),
            None => {
                let names = (1..=width).map(|number| number.to_string()).collect();
                Self { separator, header_line: None, names }
            }
        }
    }

    fn with_header(separator: Separator, index: usize, mut names: Vec<String>) -> Self {
        while names.pop_if(|name| name.trim().is_empty()).is_some() {}
        Self { separator, header_line: Some(index as u64 + 1), names }
    }
}

/// The wrong separator leaves cells that hold the right one, and those count against it.
fn count_clean_cells(cells: &[String]) -> usize {
    let holds_separator = |cell: &&String| {
        cell.contains(Separator::OF_LOGS.map(Separator::char)) && !is_number_or_time(cell)
    };
    cells.len().saturating_sub(2 * cells.iter().filter(holds_separator).count())
}
