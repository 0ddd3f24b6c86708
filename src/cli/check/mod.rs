//! `curtaincall check`.

mod json;
mod outcome;
mod table;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use outcome::CheckOutcome;

use super::input::{SceneArgs, parse_choice};
use super::output::{exit_status, output_file, print, print_json, report, warn, with_progress};
use crate::analysis::framing::{FixRequest, Lock};
use crate::analysis::legibility::PopupAspect;
use crate::base::language::Language;
use crate::base::output::{FileKind, OutputFile};
use crate::base::problem::{Problem, Result};
use crate::checks::{Scope, Verdict};
use crate::export::review::Review;
use crate::export::sweep_report::{SPREADSHEET_FILE, flaw_spreadsheet, write_contact_sheet};
use crate::project::{FileNeeds, Project};
use crate::scene::CheckPart;

#[derive(clap::Args)]
pub struct CheckArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// More scenes to judge
    #[arg(value_name = "SCENE", conflicts_with_all = ["csv", "sheet", "html"])]
    more_scenes: Vec<PathBuf>,
    /// Judge only these parts, and skip the rest: photo, popups or cameras
    #[arg(long, value_name = "PARTS", value_delimiter = ',', value_parser = parse_choice::<CheckPart>)]
    only: Vec<CheckPart>,
    /// A hit log to use in place of the scene's own
    #[arg(long, value_name = "FILE")]
    hits: Option<PathBuf>,
    /// Search for the best fix at each cost
    #[arg(long)]
    suggest: bool,
    /// Constants that --suggest must leave alone: distance, fov, spacing or margin
    #[arg(long, value_delimiter = ',', requires = "suggest", value_parser = parse_choice::<Lock>)]
    lock: Vec<Lock>,
    /// What --suggest must keep of the popups: placing, merging, size, timing or colours
    #[arg(long, value_delimiter = ',', requires = "suggest", value_parser = parse_choice::<PopupAspect>)]
    keep: Vec<PopupAspect>,
    /// Write the worst flawed parties and their flaws to a CSV file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Draw up to twelve flawed parties to a PNG file, or typical ones if none is flawed
    #[arg(long, value_name = "FILE")]
    sheet: Option<PathBuf>,
    /// Write a page for a lead to approve, as one HTML file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// The scene that the page compares with [default: the game's own settings]
    #[arg(long, value_name = "SCENE", requires = "html")]
    before: Option<PathBuf>,
    /// A note from its author, for the top of the page
    #[arg(long, value_name = "TEXT", requires = "html")]
    note: Option<String>,
    /// The page's language
    #[arg(long, value_enum, default_value = "en", requires = "html")]
    language: Language,
    /// Print JSON for scripts
    #[arg(long)]
    json: bool,
}

impl CheckArgs {
    pub fn run(&self) -> Result<ExitCode> {
        if !self.more_scenes.is_empty() {
            return self.run_on_several();
        }
        let outcome = self.check(&self.scene)?;
        if self.json {
            print_json(&json::outcome(&outcome))?;
        } else {
            print(|out| table::describe(out, &outcome))?;
        }
        finish(outcome.verdict.has_passed(), outcome.verdict.scope.unusable_levels().collect())
    }

    /// A scene that cannot be read does not keep the others from being judged.
    fn run_on_several(&self) -> Result<ExitCode> {
        let (mut has_passed, mut unreadable, mut scenes) = (true, Vec::new(), Vec::new());
        for path in self.scene.scene.iter().chain(&self.more_scenes) {
            let outcome =
                self.check(&SceneArgs { scene: Some(path.clone()), ..self.scene.clone() });
            has_passed &= outcome.as_ref().is_ok_and(|it| it.verdict.has_passed());
            match &outcome {
                Ok(outcome) => unreadable.extend(outcome.verdict.scope.unusable_levels()),
                Err(problem) => unreadable.push(problem.clone()),
            }
            if self.json {
                scenes.push(json::one_of_several(path, &outcome));
            } else {
                print(|out| table::describe_one_of_several(out, path, &outcome))?;
            }
        }
        if self.json {
            print_json(&serde_json::json!({ "passed": has_passed, "scenes": scenes }))?;
        } else {
            print(|out| {
                writeln!(out, "{}", if has_passed { "All passed" } else { "Not all passed" })
            })?;
        }
        finish(has_passed, unreadable)
    }

    fn check(&self, scene: &SceneArgs) -> Result<CheckOutcome> {
        let plays_no_run = self.only == [CheckPart::Photo];
        let open = if plays_no_run { SceneArgs::open } else { SceneArgs::open_playable };
        let mut project = open(scene, FileNeeds::Geometry)?;
        let parts = self.parts_of(&project)?;
        parts.iter().for_each(|&part| project.need(part.into()));
        let (project, scope) = scene.load_scope(project, self.hits.as_deref())?;

        // A bad name is refused before any long work.
        let protected = project.files_read();
        let csv = output_file(self.csv.as_deref(), SPREADSHEET_FILE, &protected)?;
        let sheet = output_file(self.sheet.as_deref(), FileKind::PNG, &protected)?;
        let review =
            self.html.as_deref().map(|path| self.plan_review(path, &project)).transpose()?;

        let mut renderer = None;
        let verdict = with_progress("Judging", |progress| {
            Verdict::judge_after(&[], Scope { parts, ..scope }, &mut renderer, progress)
        })?;
        let (photo, popups) = (verdict.reports.photo.as_deref(), verdict.reports.popups.as_deref());
        if let Some(worst) = popups.and_then(|report| report.worst()) {
            worst.request.combat.rule_warnings().iter().for_each(warn);
        }
        if let Some((photo, file)) = photo.zip(csv) {
            file.write(&flaw_spreadsheet(photo))?;
        }
        if let Some((photo, file)) = photo.zip(sheet) {
            write_contact_sheet(photo, Language::English, &file)?.iter().for_each(warn);
        }
        if let Some((review, file)) = review {
            with_progress("Making the page", |progress| {
                review.write(&verdict, &file, &mut renderer, progress)
            })?
            .iter()
            .for_each(warn);
        }

        let (mut fixes, mut popup_fixes) = (self.suggest.then(Vec::new), Vec::new());
        if let Some(photo) = photo.filter(|_| self.suggest) {
            let request =
                FixRequest::new(project.scene(), verdict.scope.sweep_inputs(), self.lock.clone());
            fixes =
                Some(with_progress("Searching", |progress| request.find_fixes(photo, progress))?);
        }
        if let Some(popups) = popups.filter(|_| self.suggest) {
            popup_fixes =
                with_progress("Searching", |progress| popups.find_fixes(&self.keep, progress))?;
        }
        Ok(CheckOutcome { verdict, fixes, popup_fixes })
    }

    fn plan_review(&self, path: &Path, project: &Project) -> Result<(Review, OutputFile)> {
        let mut protected = project.files_read();
        let mut before = None;
        if let Some(scene) = &self.before {
            let mut earlier = Project::open(Some(scene), &[], FileNeeds::Everything)?;
            earlier.load_files(|request| request.load(&Default::default()))?;
            protected.add_all(earlier.files_read());
            before = Some(earlier.preview().clone());
        }
        let mut review = Review::new(project, before, self.language)?;
        review.note = self.note.clone().unwrap_or_default();
        Ok((review, OutputFile::new(path, Review::FILE, &protected)?))
    }

    fn parts_of(&self, project: &Project) -> Result<Vec<CheckPart>> {
        let mut parts = project.scene().check.parts.clone();
        parts.retain(|part| self.only.is_empty() || self.only.contains(part));
        if parts.is_empty() {
            let advice =
                "names no part that the scene's check.parts has, so nothing would be judged";
            return Err(Problem::new(advice).in_field("--only"));
        }
        if !parts.contains(&CheckPart::Photo) && (self.csv.is_some() || self.sheet.is_some()) {
            let culprit = if self.only.is_empty() { "check.parts" } else { "--only" };
            return Err(Problem::new("leaves out the photo, which --csv and --sheet are of")
                .in_field(culprit));
        }
        Ok(parts)
    }
}

/// What cannot be read is bad input, even though the rest has been judged.
fn finish(has_passed: bool, mut unreadable: Vec<Problem>) -> Result<ExitCode> {
    let Some(last) = unreadable.pop() else { return Ok(exit_status(has_passed)) };
    unreadable.iter().for_each(|problem| report("error", problem));
    Err(last)
}
