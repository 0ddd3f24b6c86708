//! `curtaincall readability`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::{Value, json};

use super::input::{SceneArgs, judge_legibility};
use super::output::{exit_status, output_file, print, print_json, warn, with_progress};
use crate::analysis::hit_statistics::HitStatistics;
use crate::analysis::readability::{Background, DrawnStyle, ReadabilityReport};
use crate::base::files;
use crate::base::language::ToText;
use crate::base::output::FileKind;
use crate::base::problem::Result;
use crate::export::swatch_board::swatch_board;
use crate::frame::Swatches;
use crate::popup::Style;
use crate::render::{Gpu, Renderer, check_readability};
use crate::scene::Platform;
use crate::wording::describe_legibility;

#[derive(clap::Args)]
pub struct ReadabilityArgs {
    #[command(flatten)]
    scene: SceneArgs,
    /// A hit log [default: the scene's own hits]
    #[arg(long, value_name = "FILE")]
    hits: Option<PathBuf>,
    /// Also draw the swatch board to a PNG file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Exit 1 on warnings too
    #[arg(long)]
    strict: bool,
    /// Print JSON for scripts
    #[arg(long)]
    json: bool,
}

struct ReadabilityOutcome<'a> {
    report: ReadabilityReport,
    hits: &'a HitStatistics,
    warnings: Vec<String>,
    /// What becomes of the popups in play. `check` fails on that, and this command never does.
    notes: Vec<String>,
    passed: bool,
}

impl ReadabilityArgs {
    pub fn run(&self, leading: SceneArgs) -> Result<ExitCode> {
        if let Some(path) = &self.output {
            files::check_png_name(path)?;
        }
        let project = self.scene.after(leading).load_pictures(self.hits.as_deref())?;
        let board_file = output_file(self.output.as_deref(), FileKind::PNG, &project.files_read())?;
        let preview = project.preview();
        let swatches = Swatches::new(preview);
        let hits = preview.hit_statistics();
        let (_, in_play) = judge_legibility(preview)?;
        let mut renderer = Renderer::new(Gpu::headless()?);
        let report = with_progress("Measuring", |progress| {
            check_readability(&swatches, &mut renderer, progress)
        })?;

        if let Some(file) = board_file {
            file.write_png(swatch_board(&swatches, &mut renderer)?)?;
        }
        renderer.take_font_warnings().iter().for_each(warn);

        let warnings =
            [in_english(&report.warnings), in_english(&hits.warnings(&preview.scene.popup))]
                .concat();
        let passed = report.failures.is_empty() && (!self.strict || warnings.is_empty());
        let outcome = ReadabilityOutcome {
            report,
            hits,
            warnings,
            notes: in_english(&describe_legibility(&in_play)),
            passed,
        };
        if self.json {
            print_json(&to_json(&outcome))?;
        } else {
            print(|out| describe(out, &outcome))?;
        }
        Ok(exit_status(passed))
    }
}

fn to_json(
    ReadabilityOutcome { report, hits, warnings, notes, passed }: &ReadabilityOutcome,
) -> Value {
    let rounded = |number: f64| (number * 1e3).round() / 1e3;
    let measured = |drawn: &DrawnStyle, name: &str| {
        let contrast = Background::ALL.map(|background| {
            (background.key(), rounded(drawn.contrast[background as usize].into()))
        });
        json!({
            "style": drawn.popup.style as u8,
            "name": name,
            "height_px": rounded(drawn.height_px),
            "pc": drawn.is_tall_enough(Platform::Pc),
            "console": drawn.is_tall_enough(Platform::Console),
            "phone": drawn.is_tall_enough(Platform::Phone),
            "contrast": contrast.into_iter().collect::<Value>(),
            "needed_contrast": drawn.needed_contrast(),
        })
    };
    let styles = report.styles.iter().map(|drawn| {
        let mut style = measured(drawn, drawn.popup.style.key());
        style["share"] = rounded(hits.share(drawn.popup.style)).into();
        style
    });
    let confusions = report.confusions.iter().map(|confusion| {
        json!({
            "styles": confusion.styles.map(Style::key),
            "vision": confusion.vision.key(),
            "difference": rounded(confusion.difference.into()),
        })
    });
    json!({
        "passed": passed,
        "styles": styles.collect::<Value>(),
        "rules": report.rules.iter().map(|drawn| measured(drawn, &drawn.name.english())).collect::<Value>(),
    "confusions": confusions.collect::<Value>(),
        "failures": in_english(&report.failures),
        "warnings": warnings,
    "notes": notes,
    })
}

fn describe(out: &mut dyn Write, outcome: &ReadabilityOutcome) -> io::Result<()> {
    let ReadabilityOutcome { report, hits, warnings, notes, passed } = outcome;
    writeln!(
        out,
        "Style        Share    Height  PC   Console  Phone  Contrast on dark  bright   scene  Needs"
    )?;
    let shares =
        report.styles.iter().map(|drawn| format!("{:.0}%", hits.share(drawn.popup.style) * 100.0));
    for (drawn, share) in report
        .styles
        .iter()
        .chain(&report.rules)
        .zip(shares.chain(std::iter::repeat(String::new())))
    {
        let [dark, bright, scene] =
            Background::ALL.map(|background| drawn.shown_contrast(background));
        let [pc, console, phone] = [Platform::Pc, Platform::Console, Platform::Phone]
            .map(|platform| if drawn.is_tall_enough(platform) { "yes" } else { "no" });
        write!(
            out,
            "{:<11} {share:>6} {:>6.1} px  {pc:<4} {console:<8} {phone:<6}",
            drawn.name.english(),
            drawn.height_px
        )?;
        writeln!(out, " {dark:>16.1} {bright:>7.1} {scene:>7.1} {:>6.1}", drawn.needed_contrast())?;
    }
    writeln!(out)?;
    for (level, lines) in
        [("Failure", &in_english(&report.failures)), ("Warning", warnings), ("Note", notes)]
    {
        for line in lines {
            writeln!(out, "{level}: {line}")?;
        }
    }
    writeln!(out, "{}", if *passed { "Passed." } else { "Failed." })
}

fn in_english(findings: &[impl ToText]) -> Vec<String> {
    findings.iter().map(|finding| finding.to_text().english()).collect()
}
