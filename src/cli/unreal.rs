//! The commands for Unreal's files: `table`, `curve`, `lint` and `export`.

use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::{Map, Value, json};

use super::input::SceneArgs;
use super::output::{print, print_json, warn, with_progress};
use crate::base::files;
use crate::base::problem::{Problem, Result};
use crate::base::user_text::printable;
use crate::export::handoff::Handoff;
use crate::formats::unreal::{CurveAsset, DEFAULT_TOLERANCE, Table};

#[derive(clap::Args)]
pub struct ShowTable {
    /// Editor CSV, editor JSON or FModel JSON
    file: PathBuf,
    /// Write it as editor CSV or JSON, by the extension
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print JSON for scripts
    #[arg(long)]
    json: bool,
}

impl ShowTable {
    pub fn run(&self) -> Result<ExitCode> {
        let table = Table::open(&self.file)?;
        table.warnings.iter().for_each(|warning| warn(&warning.clone().in_file(&self.file)));
        self.output.iter().try_for_each(|path| table.save(path))?;
        let rows = table.rows.iter().map(|row| {
            [("Name".to_owned(), row.name().into())]
                .into_iter()
                .chain(table.plain_fields(row))
                .collect::<Map<_, _>>()
        });
        if self.json {
            print_json(&json!({"rows": rows.collect::<Vec<_>>()}))?;
        } else if self.output.is_none() {
            print(|out| {
                rows.flatten().try_for_each(|(column, value)| {
                    match printable(&Table::cell_text(&value)) {
                        name if column == "Name" => writeln!(out, "{name}"),
                        text => writeln!(out, "  {:<22} {text}", printable(&column)),
                    }
                })
            })?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(clap::Args)]
pub struct SampleCurve {
    /// CSV, editor JSON or FModel JSON
    file: PathBuf,
    /// Times to sample it at (may be repeated)
    #[arg(long, value_name = "T", num_args = 1.., allow_negative_numbers = true, required_unless_present = "output", value_parser = finite)]
    at: Vec<f64>,
    /// Write it as CSV, baked into linear keys
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The most that the baked curve may stray
    #[arg(long, default_value_t = DEFAULT_TOLERANCE, value_parser = tolerance)]
    tolerance: f64,
    /// Print JSON for scripts
    #[arg(long)]
    json: bool,
}

fn finite(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|number: &f64| (*number as f32).is_finite())
        .ok_or("write a number, like 0.5")
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    finite(text)
        .ok()
        .filter(|tolerance| *tolerance >= 1e-7)
        .ok_or("write a number of at least 0.0000001")
}

impl SampleCurve {
    pub fn run(&self) -> Result<ExitCode> {
        let curve = CurveAsset::open(&self.file)?;
        curve
            .warnings()
            .into_iter()
            .for_each(|message| warn(&Problem::new(message).in_file(&self.file)));
        if let Some(path) = &self.output {
            if !files::has_extension(path, &["csv"]) {
                return Err(
                    Problem::new("curves are written as CSV; end the name in .csv").in_file(path)
                );
            }
            let baked = curve.bake(self.tolerance)?;
            files::write_atomically(path, baked.as_bytes())?;
            super::output::report(
                "note",
                &Problem::new(format!(
                    "{} linear keys, within {} of the curve",
                    baked.lines().count(),
                    self.tolerance
                ))
                .in_file(path),
            );
        }
        let values =
            |time: f64| curve.channels.iter().map(move |channel| channel.value_at(time) + 0.0);
        if self.json {
            print_json(
                &json!({"values": self.at.iter().map(|&time| values(time).collect()).collect::<Vec<Value>>()}),
            )?;
        } else {
            let line = |time: f64| {
                values(time)
                    .fold(format!("{time:>10}"), |line, value| format!("{line} {value:>12.6}"))
            };
            print(|out| self.at.iter().try_for_each(|&time| writeln!(out, "{}", line(time))))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(clap::Args)]
pub struct Lint {
    #[command(flatten)]
    scene: SceneArgs,
    /// Print JSON for scripts
    #[arg(long)]
    json: bool,
}

impl Lint {
    pub fn run(&self, early: SceneArgs) -> Result<ExitCode> {
        let preview = self.scene.after(early).preview(None)?;
        let problems = preview.roles().lint(&preview.scene);
        if self.json {
            print_json(
                &json!({"problems": problems.iter().map(Problem::to_string).collect::<Vec<_>>()}),
            )?;
        } else {
            print(|out| {
                problems.iter().try_for_each(|problem| writeln!(out, "{problem}"))?;
                writeln!(out, "Problems found: {}", problems.len())
            })?;
        }
        Ok(ExitCode::from(u8::from(!problems.is_empty())))
    }
}

#[derive(clap::Args)]
pub struct Export {
    #[command(flatten)]
    scene: SceneArgs,
    /// The folder to write
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// The most that a baked curve may stray
    #[arg(long, default_value_t = DEFAULT_TOLERANCE, value_parser = tolerance)]
    tolerance: f64,
}

impl Export {
    pub fn run(&self, early: SceneArgs) -> Result<ExitCode> {
        let preview = self.scene.after(early).preview(None)?;
        let handoff = with_progress("Exporting", |progress| {
            Handoff::new(&preview, self.tolerance, progress)
        })?;
        handoff.warnings.iter().for_each(warn);
        handoff.write(&self.output, &preview)?;
        print(|out| {
            handoff
                .files
                .iter()
                .try_for_each(|(name, _)| writeln!(out, "{}", self.output.join(name).display()))
        })?;
        Ok(ExitCode::SUCCESS)
    }
}
