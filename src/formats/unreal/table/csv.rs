//! A DataTable as CSV.
//!
//! The `csv` crate forgets how a cell was quoted and spaced. A table that is written back must
//! differ only where it was edited, so this has a scanner of its own.

use super::{DataCell, DataRow, Table};
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::formats::spreadsheet::Separator;

const LINE_ENDS: [char; 2] = ['\r', '\n'];
/// What the editor writes above the row names.
const HEADER_START: &str = "---";
/// How far down a title may push the header.
const HEADER_WITHIN_LINES: usize = 20;

/// The cells are left as text, with no values yet.
pub fn read(text: &str) -> Result<Table> {
    let (lines_above, rest) = skip_to_header(text)?;
    let header_text = rest.split(LINE_ENDS).next().unwrap_or("");
    // The columns may have any names, so the separator is the one that gives the most of them.
    // Whatever is in quotes is part of a name.
    let outside_quotes: String = header_text.split('"').step_by(2).collect();
    let separator = Separator::guess(&[&outside_quotes], <[String]>::len);
    let mut scanner = CsvScanner { rest, line: lines_above as u64 + 1, separator };

    let mut table = Table::new(&[]);
    table.header = scanner.row()?;
    table.columns = table.header.cells.iter().map(|cell| cell.text().trim().into()).collect();
    let first_header = table.header.name_cell.text().trim();
    table.key_field = (!["", HEADER_START].contains(&first_header)).then(|| first_header.into());
    while !scanner.rest.is_empty() {
        let start = scanner.rest;
        let mut row = scanner.row()?;
        if !row.name_cell.is_blank() || !row.cells.iter().all(DataCell::is_blank) {
            check_width(&row, table.columns.len())?;
            if separator == Separator::Comma {
                table.warnings.extend(mend(&mut row, table.columns.len()));
            }
            table.rows.push(row);
        } else if separator == Separator::Comma {
            // A blank row is kept as part of the row above, so that it is written back.
            let row_above = table.rows.last_mut().unwrap_or(&mut table.header);
            row_above.ending += &start[..start.len() - scanner.rest.len()];
        }
    }
    if separator != Separator::Comma {
        convert_to_commas(&mut table, separator);
    }
    if lines_above > 0 {
        table.warnings.push(Problem::new(text!(
            "Unreal cannot import what is above the header; it is written without that"
        )));
    }
    Ok(table)
}

/// How many lines stand above the header, and the text from the header on. The header is the line
/// that starts as the editor's does, or else the first that is not blank.
fn skip_to_header(text: &str) -> Result<(usize, &str)> {
    let lines: Vec<_> = text.split_inclusive('\n').take(HEADER_WITHIN_LINES).collect();
    let lines_above = lines
        .iter()
        .position(|line| line.trim_start_matches('"').starts_with(HEADER_START))
        .or_else(|| lines.iter().position(|line| !line.trim().is_empty()))
        .ok_or_else(|| {
            Problem::new(text!("is empty; a table starts with a row of column names"))
        })?;
    let bytes_above: usize = lines[..lines_above].iter().map(|line| line.len()).sum();
    Ok((lines_above, &text[bytes_above..]))
}

fn check_width(row: &DataRow, column_count: usize) -> Result<()> {
    if row.cells.iter().skip(column_count).all(DataCell::is_blank) {
        return Ok(());
    }
    Err(row.problem(text!(
        "has more cells than the header, so Unreal would drop it; put quotes around a vector or any text with a comma"
    )))
}

/// Mends what would make Unreal drop a row that is otherwise plain to read, and says so.
fn mend(row: &mut DataRow, column_count: usize) -> Vec<Problem> {
    let mut faults = Vec::new();
    if row.cells.len() > column_count {
        row.cells.truncate(column_count);
        faults.push(text!("ends in one comma too many"));
    }
    // To Unreal such a quote is a letter, and so the commas behind it end the cell.
    let raw_cells = row.cells.iter_mut().filter_map(|cell| cell.raw_csv.as_mut());
    for raw in raw_cells.filter(|raw| raw.starts_with(' ') && raw.contains(',')) {
        *raw = raw.trim_start().into();
        faults.push(text!("has a space before a cell's opening quote"));
    }
    faults.dedup();
    let warning =
        |fault: Text| text!("{fault}, so Unreal drops it; it is written without that", fault);
    faults.into_iter().map(|fault| row.problem(warning(fault))).collect()
}

/// Unreal reads only commas between cells and points in numbers, so no cell can stay as it was.
fn convert_to_commas(table: &mut Table, separator: Separator) {
    let has_semicolons = separator == Separator::Semicolon;
    let mut has_decimal_commas = false;
    for row in table.rows.iter_mut().chain([&mut table.header]) {
        for cell in row.cells.iter_mut().chain([&mut row.name_cell]) {
            cell.raw_csv = None;
            if has_semicolons && has_decimal_comma(cell.text()) {
                cell.written = cell.text().replace(',', ".").into();
                has_decimal_commas = true;
            }
        }
    }
    table.warnings.push(Problem::new(text!(
        "has {found}{also}, which Unreal cannot import; it is written the way Unreal reads",
        found = if has_semicolons { text!("semicolons") } else { text!("tabs") },
        also = if has_decimal_commas { text!(" and decimal commas") } else { Text::default() }
    )));
}

fn has_decimal_comma(cell: &str) -> bool {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let parts = cell.trim().trim_start_matches('-').split_once(',');
    parts.is_some_and(|(whole, fraction)| is_digits(whole) && is_digits(fraction))
}

struct CsvScanner<'a> {
    rest: &'a str,
    /// The line that `rest` starts on.
    line: u64,
    separator: Separator,
}

impl<'a> CsvScanner<'a> {
    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.line += (taken.matches(LINE_ENDS).count() - taken.matches("\r\n").count()) as u64;
        self.rest = rest;
        taken
    }

    fn row(&mut self) -> Result<DataRow> {
        let line = Some(self.line);
        let name_cell = self.cell()?;
        let mut cells = Vec::new();
        while self.rest.starts_with(self.separator.char()) {
            self.take(1);
            cells.push(self.cell()?);
        }
        let ending_bytes = self.rest.len() - self.rest.trim_start_matches(LINE_ENDS).len();
        let ending = self.take(ending_bytes).into();
        Ok(DataRow { name_cell, cells, line, is_lost: false, ending })
    }

    fn cell(&mut self) -> Result<DataCell> {
        let cell_ends = [self.separator.char(), '\r', '\n'];
        let split_at_end =
            |text: &'a str| text.split_at(text.find(cell_ends).unwrap_or(text.len()));
        let (text, after_cell) = match self.rest.trim_start_matches(' ').strip_prefix('"') {
            Some(inside) => {
                let (quoted, after_quote) = unquote(inside).ok_or_else(|| {
                    Problem::new(text!("a quote is never closed; add the missing \""))
                        .at_line(self.line)
                })?;
                // Whatever follows the closing quote is still part of the cell.
                let (stray, after_cell) = split_at_end(after_quote);
                (quoted + stray.trim_end(), after_cell)
            }
            None => {
                let (bare, after_cell) = split_at_end(self.rest);
                (bare.trim_start().to_owned(), after_cell)
            }
        };
        let raw_csv = Some(self.take(self.rest.len() - after_cell.len()).into());
        Ok(DataCell { raw_csv, written: text.into(), ..DataCell::default() })
    }
}

/// The text up to the closing quote, in which `""` stands for one quote, and what follows it.
fn unquote(mut inside: &str) -> Option<(String, &str)> {
    let mut text = String::new();
    loop {
        let (part, after) = inside.split_once('"')?;
        text.push_str(part);
        let Some(more) = after.strip_prefix('"') else { return Some((text, after)) };
        text.push('"');
        inside = more;
    }
}

/// A cell with no raw text is written as the editor would: a name bare, and any other in quotes.
pub fn write(table: &Table) -> String {
    let line_end = if table.header.ending.starts_with("\r\n") { "\r\n" } else { "\n" };
    let mut text = String::new();
    let rows = table.rows.iter().map(|row| (row, row_cells(row, table)));
    for (index, (row, cells)) in
        [(&table.header, header_cells(table))].into_iter().chain(rows).enumerate()
    {
        text += &cells.join(",");
        // A file whose last line had no line break keeps that, unless rows are added.
        let is_last = index == table.rows.len();
        let needs_line_end = row.ending.is_empty() && (!is_last || row.name_cell.raw_csv.is_none());
        text += if needs_line_end { line_end } else { &row.ending };
    }
    text
}

fn header_cells(table: &Table) -> Vec<String> {
    let header = &table.header;
    let first = || table.key_field.as_deref().map_or(HEADER_START.into(), quoted_if_needed);
    let mut cells = vec![header.name_cell.raw_csv.clone().unwrap_or_else(first)];
    for (index, column) in table.columns.iter().enumerate() {
        let raw_csv = header.cells.get(index).and_then(|cell| cell.raw_csv.clone());
        cells.push(raw_csv.unwrap_or_else(|| quoted_if_needed(column)));
    }
    cells
}

fn row_cells(row: &DataRow, table: &Table) -> Vec<String> {
    let name = &row.name_cell;
    let mut cells = vec![name.raw_csv.clone().unwrap_or_else(|| quoted_if_needed(name.text()))];
    for cell in &row.cells {
        cells
            .push(cell.raw_csv.clone().unwrap_or_else(|| quoted(&Table::cell_text(&cell.written))));
    }
    // A row from the file stays as short as it was, unless the table has gained a column.
    let has_new_columns = table.columns.len() > table.header.cells.len();
    if has_new_columns || name.raw_csv.is_none() {
        cells.resize(table.columns.len() + 1, quoted(""));
    }
    cells
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

fn quoted_if_needed(text: &str) -> String {
    if text.contains([',', '"', '\r', '\n']) { quoted(text) } else { text.into() }
}
