//! `curtaincall curve`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::output::{print, print_json, report, warn};
use crate::base::output::ProtectedFiles;
use crate::base::problem::{Problem, Result};
use crate::export;
use crate::formats::unreal::{CurveAsset, DEFAULT_TOLERANCE};

#[derive(clap::Args)]
pub struct CurveArgs {
    /// CSV, editor JSON or FModel JSON
    file: PathBuf,
    /// The row to read, if the file is a curve table
    #[arg(long, value_name = "NAME")]
    row: Option<String>,
    /// Times to sample it at (may be repeated)
    #[arg(long, value_name = "T", num_args = 1.., allow_negative_numbers = true, required_unless_present = "output", value_parser = parse_finite)]
    at: Vec<f64>,
    /// Write it as CSV, baked into linear keys
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The most that the baked curve may stray
    #[arg(long, default_value_t = DEFAULT_TOLERANCE, value_parser = parse_tolerance)]
    tolerance: f64,
    /// Print JSON for scripts
    #[arg(long)]
    json: bool,
}

/// Unreal's curves hold f32, so the number must be finite as one.
fn parse_finite(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number: &f64| (*number as f32).is_finite());
    number.ok_or("write a number, like 0.5")
}

pub fn parse_tolerance(text: &str) -> Result<f64, &'static str> {
    let tolerance = parse_finite(text).ok().filter(|tolerance| *tolerance >= 1e-7);
    tolerance.ok_or("write a number of at least 0.0000001")
}

impl CurveArgs {
    pub fn run(&self) -> Result<()> {
        let curve = match &self.row {
            Some(row) => CurveAsset::open_row(&self.file, row)?,
            None => CurveAsset::open(&self.file)?,
        };
        for message in curve.warnings() {
            warn(&Problem::new(message).in_file(&self.file));
        }
        if let Some(path) = &self.output {
            self.bake(&curve, path)?;
        }
        if self.json {
            let values: Vec<_> = self.at.iter().map(|&time| sample(&curve, time)).collect();
            return print_json(&json!({ "values": values }));
        }
        print(|out| self.describe(out, &curve))
    }

    fn bake(&self, curve: &CurveAsset, path: &Path) -> Result<()> {
        let keys =
            export::curve::write(curve, self.tolerance, path, &ProtectedFiles::of(&self.file))?;
        let note = format!("{keys} linear keys, within {} of the curve", self.tolerance);
        report("note", &Problem::new(note).in_file(path));
        Ok(())
    }

    fn describe(&self, out: &mut dyn Write, curve: &CurveAsset) -> io::Result<()> {
        for &time in &self.at {
            write!(out, "{time:>10}")?;
            for value in sample(curve, time) {
                write!(out, " {value:>12.6}")?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

/// Each channel's value. Adding zero turns a negative zero into a plain one.
fn sample(curve: &CurveAsset, time: f64) -> Vec<f64> {
    curve.channels.iter().map(|channel| channel.value_at(time) + 0.0).collect()
}
