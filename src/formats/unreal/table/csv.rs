//! A DataTable as CSV. The `csv` crate forgets how cells were quoted, and this must not.

use serde_json::Value;

use super::{Cell, Row, Table, typing};
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpt;

const LINE_ENDS: [char; 2] = ['\r', '\n'];
/// How far down a title may push the header.
const SEARCH_LINES: usize = 20;

pub fn read(text: &str) -> Result<Table> {
    let is_header = |line: &str| line.trim_start_matches('"').starts_with("---");
    let mut lines = text.split_inclusive('\n').take(SEARCH_LINES);
    let above = lines
        .clone()
        .position(is_header)
        .or_else(|| lines.position(|line| !line.trim().is_empty()));
    let above = above.ok_or_else(|| {
        Problem::new(text!("is empty; a table starts with a row of column names"))
    })?;
    let body = &text[text.split_inclusive('\n').take(above).map(str::len).sum()..];
    let first_line = body.split(LINE_ENDS).next().unwrap_or("");
    let delimiter = ['\t', ';', ',']
        .into_iter()
        .max_by_key(|&delimiter| first_line.matches(delimiter).count())
        .unwrap_or(',');

    let mut table = Table::new(&[]);
    let mut scanner = Scanner { rest: body, line: above as u64 + 1, delimiter };
    table.header = scanner.row()?;
    table.columns = table.header.cells.iter().map(|cell| text_of(cell).trim().into()).collect();
    while !scanner.rest.is_empty() {
        let (start, row) = (scanner.rest, scanner.row()?);
        if [&row.name].into_iter().chain(&row.cells).all(|cell| text_of(cell).trim().is_empty()) {
            let blank =
                if delimiter == ',' { &start[..start.len() - scanner.rest.len()] } else { "" };
            table.rows.last_mut().unwrap_or(&mut table.header).ending.push_str(blank);
        } else if row
            .cells
            .iter()
            .skip(table.columns.len())
            .any(|cell| !text_of(cell).trim().is_empty())
        {
            let message = text!(
                "has more cells than the header, so Unreal would drop it; put quotes around a vector or any text with a comma"
            );
            return Err(Problem::new(message)
                .in_field(text!("row {row}", row = excerpt(&row.name())))
                .at_line(row.line));
        } else {
            table.rows.push(row);
        }
    }
    if delimiter != ',' {
        undo_spreadsheet(&mut table, delimiter);
    }
    if above > 0 {
        table.warnings.push(Problem::new(text!(
            "Unreal cannot import what is above the header; it is written without that"
        )));
    }
    typing::assign(&mut table)?;
    Ok(table)
}

fn text_of(cell: &Cell) -> &str {
    cell.written.as_str().unwrap_or("")
}

/// Unreal reads only commas between cells, and points in numbers.
fn undo_spreadsheet(table: &mut Table, delimiter: char) {
    let mut decimal_commas = false;
    for cell in table
        .rows
        .iter_mut()
        .chain([&mut table.header])
        .flat_map(|row| row.cells.iter_mut().chain([&mut row.name]))
    {
        cell.source = None;
        let is_digits =
            |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let parts = text_of(cell).trim().trim_start_matches('-').split_once(',');
        if delimiter == ';'
            && parts.is_some_and(|(whole, fraction)| is_digits(whole) && is_digits(fraction))
        {
            (cell.written, decimal_commas) = (text_of(cell).replace(',', ".").into(), true);
        }
    }
    let found = if delimiter == ';' { text!("semicolons") } else { text!("tabs") };
    let also = if decimal_commas { text!(" and decimal commas") } else { "".into() };
    table.warnings.push(Problem::new(text!(
        "has {found}{also}, which Unreal cannot import; it is written the way Unreal reads",
        found,
        also
    )));
}

struct Scanner<'a> {
    rest: &'a str,
    line: u64,
    delimiter: char,
}

impl<'a> Scanner<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.line += (taken.matches(LINE_ENDS).count() - taken.matches("\r\n").count()) as u64;
        self.rest = rest;
        taken
    }

    fn row(&mut self) -> Result<Row> {
        let mut row = Row { line: Some(self.line), name: self.cell()?, ..Row::default() };
        while self.rest.starts_with(self.delimiter) {
            self.take(1);
            row.cells.push(self.cell()?);
        }
        row.ending =
            self.take(self.rest.len() - self.rest.trim_start_matches(LINE_ENDS).len()).into();
        Ok(row)
    }

    fn cell(&mut self) -> Result<Cell> {
        let (mut text, mut length) = (String::new(), 0);
        if let Some(mut inside) = self.rest.trim_start_matches(' ').strip_prefix('"') {
            loop {
                let unclosed = || {
                    Problem::new(text!("a quote is never closed; add the missing \""))
                        .at_line(self.line)
                };
                let (part, after) = inside.split_once('"').ok_or_else(unclosed)?;
                text.push_str(part);
                length = self.rest.len() - after.len();
                let Some(more) = after.strip_prefix('"') else { break };
                text.push('"');
                inside = more;
            }
        }
        let tail = self.rest[length..].split([self.delimiter, '\r', '\n']).next().unwrap_or("");
        text.push_str(if length > 0 { tail.trim_end() } else { tail.trim_start() });
        let source = Some(self.take(length + tail.len()).into());
        Ok(Cell { value: Value::Null, written: text.into(), source })
    }
}

/// What has no source is written as the editor would: names bare and other cells quoted.
pub fn write(table: &Table) -> String {
    let quoted = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
    let bare =
        |text: &str| if text.contains([',', '"', '\r', '\n']) { quoted(text) } else { text.into() };
    let line_end = if table.header.ending.starts_with("\r\n") { "\r\n" } else { "\n" };
    let widened = table.columns.len() > table.header.cells.len();

    let first = table.header.name.source.clone().unwrap_or_else(|| "---".into());
    let source_of = |index: usize| table.header.cells.get(index)?.source.clone();
    let headers = table
        .columns
        .iter()
        .enumerate()
        .map(|(index, column)| source_of(index).unwrap_or_else(|| bare(column)));
    let mut lines = vec![([first].into_iter().chain(headers).collect::<Vec<_>>(), &table.header)];
    for row in &table.rows {
        let text = |cell: &Cell| {
            cell.source.clone().unwrap_or_else(|| quoted(&Table::cell_text(&cell.written)))
        };
        let mut cells = vec![row.name.source.clone().unwrap_or_else(|| bare(text_of(&row.name)))];
        cells.extend(row.cells.iter().map(text));
        if widened || row.name.source.is_none() {
            cells.resize(table.columns.len() + 1, quoted(""));
        }
        lines.push((cells, row));
    }
    let last = lines.len() - 1;
    let line = |(index, (cells, row)): (usize, (Vec<String>, &Row))| {
        let needs_end = row.ending.is_empty() && (index < last || row.name.source.is_none());
        cells.join(",") + if needs_end { line_end } else { &row.ending }
    };
    lines.into_iter().enumerate().map(line).collect()
}
