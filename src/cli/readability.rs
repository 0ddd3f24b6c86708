//! `curtaincall readability`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use glam::uvec2;
use image::RgbImage;
use serde_json::{Value, json};

use super::input::SceneArgs;
use super::output::{exit_status, output_file, print, print_json, warn, with_progress};
use crate::analysis::hit_statistics::HitStatistics;
use crate::analysis::readability::{Background, ReadabilityReport, StyleReport};
use crate::base::color::Vision;
use crate::base::files;
use crate::base::language::ToText;
use crate::base::problem::Result;
use crate::frame::{Ink, Swatches};
use crate::popup::Style;
use crate::render::{Gpu, Renderer, check_readability};
use crate::scene::Platform;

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

impl ReadabilityArgs {
    pub fn run(&self, leading: SceneArgs) -> Result<ExitCode> {
        if let Some(path) = &self.output {
            files::check_png_name(path)?;
        }
        let project = self.scene.after(leading).load_pictures(self.hits.as_deref())?;
        let board_file = output_file(self.output.as_deref(), &project.files_read())?;
        let preview = project.preview();
        let swatches = Swatches::new(preview);
        let hits = preview.hit_statistics();
        let mut renderer = Renderer::new(Gpu::headless()?);
        let report = with_progress("Measuring", |progress| {
            check_readability(&swatches, &mut renderer, progress)
        })?;

        if let Some(file) = board_file {
            file.write_png(board(&swatches, &mut renderer)?)?;
        }
        renderer.take_font_warnings().iter().for_each(warn);

        let passed =
            report.failures.is_empty() && (!self.strict || warnings(&report, hits).is_empty());
        if self.json {
            print_json(&to_json(&report, hits, passed))?;
        } else {
            print(|out| describe(out, &report, hits, passed))?;
        }
        Ok(exit_status(passed))
    }
}

/// A strip of every style on each background, one below the other.
fn board(swatches: &Swatches, renderer: &mut Renderer) -> Result<RgbImage> {
    let size = uvec2(800, 220);
    let live = swatches.strip(size);
    let mut board = RgbImage::new(size.x, size.y * Background::ALL.len() as u32);
    for (background, row) in Background::ALL.into_iter().zip(0..) {
        let frame = swatches.frame(&live, size, background, Ink::Whole, Vision::Normal);
        let strip = renderer.picture(&frame)?;
        image::imageops::replace(&mut board, &strip, 0, row * i64::from(size.y));
    }
    Ok(board)
}

fn to_json(report: &ReadabilityReport, hits: &HitStatistics, passed: bool) -> Value {
    let rounded = |number: f64| (number * 1e3).round() / 1e3;
    let styles = report.styles.iter().map(|checked| {
        let contrast = Background::ALL.map(|background| {
            (background.key(), rounded(checked.contrast[background as usize].into()))
        });
        json!({
            "style": checked.style as u8,
            "name": checked.style.key(),
            "share": rounded(hits.share(checked.style)),
            "height_px": rounded(checked.height_px),
            "pc": checked.is_tall_enough(Platform::Pc),
            "console": checked.is_tall_enough(Platform::Console),
            "contrast": contrast.into_iter().collect::<Value>(),
            "needed_contrast": checked.needed_contrast,
        })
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
        "confusions": confusions.collect::<Value>(),
        "failures": in_english(&report.failures),
        "warnings": warnings(report, hits),
    })
}

fn describe(
    out: &mut dyn Write,
    report: &ReadabilityReport,
    hits: &HitStatistics,
    passed: bool,
) -> io::Result<()> {
    writeln!(
        out,
        "Style     Share    Height  PC   Console  Contrast on dark  bright   scene  Needs"
    )?;
    for checked @ StyleReport { style, height_px, needed_contrast, .. } in &report.styles {
        let [dark, bright, scene] =
            Background::ALL.map(|background| checked.shown_contrast(background));
        let [pc, console] = [Platform::Pc, Platform::Console]
            .map(|platform| if checked.is_tall_enough(platform) { "yes" } else { "no" });
        write!(
            out,
            "{:<8} {:>5.0}% {height_px:>6.1} px  {pc:<4} {console:<8}",
            style.key(),
            hits.share(*style) * 100.0
        )?;
        writeln!(out, " {dark:>16.1} {bright:>7.1} {scene:>7.1} {needed_contrast:>6.1}")?;
    }
    writeln!(out)?;
    for (level, lines) in
        [("Failure", in_english(&report.failures)), ("Warning", warnings(report, hits))]
    {
        for line in lines {
            writeln!(out, "{level}: {line}")?;
        }
    }
    writeln!(out, "{}", if passed { "Passed." } else { "Failed." })
}

fn in_english(findings: &[impl ToText]) -> Vec<String> {
    findings.iter().map(|finding| finding.to_text().english()).collect()
}

fn warnings(report: &ReadabilityReport, hits: &HitStatistics) -> Vec<String> {
    [in_english(&report.warnings), in_english(&hits.warnings())].concat()
}
