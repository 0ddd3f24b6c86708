//! Curve tables, each of whose rows is a curve.

use std::path::Path;

use super::{Curve, CurveAsset, json};
use crate::base::files;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::user_text::{excerpt, excerpts};
use crate::formats::unreal::{DataRow, Format, MAX_SIZE_MB, Table, number_in};

const MOST_NAMES_LISTED: usize = 12;

impl CurveAsset {
    /// One row of a curve table. Only FModel's form says how its keys are joined, so the others' are linear.
    pub fn open_row(path: &Path, name: &str) -> Result<Self> {
        let bytes = files::read_limited(path, MAX_SIZE_MB, text!("a curve"))?;
        let curve = read_row(&bytes, name).map_err(|problem| problem.in_file(path))?;
        Ok(Self::of_channels(vec![curve]))
    }
}

fn read_row(bytes: &[u8], name: &str) -> Result<Curve> {
    let table = Table::parse(bytes)?;
    let has_name = |row: &&DataRow| {
        [&*row.name(), row.written_name()].iter().any(|it| it.eq_ignore_ascii_case(name))
    };
    let Some(row) = table.rows.iter().find(has_name) else {
        return Err(Problem::new(text!(
            "has no row \"{name}\"; choose one of {names}",
            name = excerpt(name),
            names = excerpts(table.rows.iter().map(DataRow::name), MOST_NAMES_LISTED)
        )));
    };
    if table.format == Format::FModel {
        json::read_table_row(&files::decode(bytes), row.written_name())
    } else {
        linear_curve(&table, row)
    }
}

fn linear_curve(table: &Table, row: &DataRow) -> Result<Curve> {
    let mut points = Vec::new();
    for (index, column) in table.columns.iter().enumerate() {
        let Some(cell) = row.get(index).filter(|&cell| cell != "") else { continue };
        let time = column.parse::<f64>().ok().filter(|time| time.is_finite());
        points.push(time.zip(number_in(cell)).ok_or_else(|| {
            let advice =
                text!("a curve table has times for its columns' names, and numbers in its cells");
            Problem::new(advice).in_field(excerpt(column)).at_line(row.line)
        })?);
    }
    Ok(Curve::through(&points))
}
