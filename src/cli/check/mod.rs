//! `curtaincall check`.

mod json;
mod table;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::input::{SceneArgs, judge_legibility, parse_choice};
use super::output::{
    exit_status, output_file, print, print_json, report, save_contact_sheet, warn, with_progress,
};
use crate::analysis::framing::{Fix, FixRequest, Lock, SweepInputs};
use crate::analysis::legibility::LegibilityFix;
use crate::base::files;
use crate::base::language::Language;
use crate::base::output::{FileKind, OutputFile};
use crate::base::problem::{Problem, Result};
use crate::export::review::Review;
use crate::export::scene_check::SceneCheck;
use crate::export::sweep_report::{SPREADSHEET_FILE, flaw_spreadsheet};
use crate::project::{FileNeeds, Preview, Project};

const WORST_PARTIES_PRINTED: usize = 10;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum CheckPart {
    /// Every flaw of the group photo, over every party and dungeon
    Photo,
    /// Whether the damage numbers can be read in play
    Popups,
    /// The camera table, its curves, the close-ups and the tween
    Cameras,
}

#[derive(clap::Args)]
pub struct CheckArgs {
    #[command(flatten)]
    scene: SceneArgs,
    /// Check one part, and leave out the rest
    #[arg(long, value_enum, value_name = "PART")]
    only: Option<CheckPart>,
    /// A hit log to use in place of the scene's own
    #[arg(long, value_name = "FILE")]
    hits: Option<PathBuf>,
    /// Search for the best fix at each cost
    #[arg(long)]
    suggest: bool,
    /// Constants that --suggest must leave alone: distance, fov, spacing or margin
    #[arg(long, value_delimiter = ',', requires = "suggest", value_parser = parse_choice::<Lock>)]
    lock: Vec<Lock>,
    /// Write the worst parties and their flaws to a CSV file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Draw the twelve worst parties to a PNG file
    #[arg(long, value_name = "FILE")]
    sheet: Option<PathBuf>,
    /// Write a page for a lead to approve, as one HTML file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// The scene that the page compares with [default: the game's own settings]
    #[arg(long, value_name = "SCENE", requires = "html")]
    before: Option<PathBuf>,
    /// The page's language
    #[arg(long, value_enum, default_value = "en", requires = "html")]
    language: Language,
    /// Print JSON for scripts
    #[arg(long)]
    json: bool,
}

/// What the parts that were asked for found.
#[derive(Default)]
struct CheckOutcome {
    found: SceneCheck,
    popup_fix: Option<LegibilityFix>,
    /// It is `None` unless fixes were asked for.
    fixes: Option<Vec<Fix>>,
}

impl CheckArgs {
    pub fn run(&self, leading: SceneArgs) -> Result<ExitCode> {
        self.check_file_options()?;
        let scene = self.scene.after(leading);
        let project = match self.only {
            Some(CheckPart::Photo) if self.html.is_none() => scene.open(FileNeeds::Geometry)?,
            _ => scene.open_playable()?,
        };
        let (project, dungeons) = scene.load_dungeons(project, self.hits.as_deref())?;
        let usable: Vec<_> = dungeons.iter().flatten().cloned().collect();
        let mut unusable: Vec<_> = dungeons.into_iter().filter_map(Result::err).collect();
        if usable.is_empty() {
            return Err(unusable.swap_remove(0));
        }

        let review =
            self.html.as_deref().map(|path| self.plan_review(path, &project)).transpose()?;
        let mut outcome = CheckOutcome::default();
        outcome.found.problems = unusable.clone();
        outcome.fixes = self.suggest.then(Vec::new);
        if self.includes(CheckPart::Photo) {
            self.check_photo(&project, &usable, &mut outcome)?;
        }
        if self.includes(CheckPart::Popups) {
            self.check_popups(project.preview(), &mut outcome)?;
        }
        if self.includes(CheckPart::Cameras) {
            with_progress("Playing the cameras", |progress| {
                outcome.found.add_cameras(project.preview(), &usable, progress)
            })?;
        }
        if let Some((review, file)) = review {
            let warnings = with_progress("Making the page", |progress| {
                review.write(&outcome.found, &file, progress)
            })?;
            warnings.iter().for_each(warn);
        }
        if self.json {
            print_json(&json::outcome(&outcome))?;
        } else {
            print(|out| table::describe(out, &outcome))?;
        }

        // A dungeon that cannot be read is bad input, even though the others have been judged.
        let Some(last) = unusable.pop() else { return Ok(exit_status(outcome.found.has_passed())) };
        unusable.iter().for_each(|problem| report("error", problem));
        Err(last)
    }

    /// It comes before any long work, so that a bad name or scene is refused at once.
    fn plan_review(&self, path: &Path, project: &Project) -> Result<(Review, OutputFile)> {
        let mut protected = project.files_read();
        let mut before = None;
        if let Some(scene) = &self.before {
            let mut earlier = Project::open(Some(scene), &[], FileNeeds::Everything)?;
            earlier.load_files(|request| request.load(&Default::default()))?;
            protected.add_all(earlier.files_read());
            before = Some(earlier.preview().clone());
        }
        Ok((Review::new(project, before, self.language)?, Review::file(path, &protected)?))
    }

    fn includes(&self, part: CheckPart) -> bool {
        self.only.is_none_or(|only| only == part)
    }

    fn check_file_options(&self) -> Result<()> {
        if !self.includes(CheckPart::Photo) && (self.csv.is_some() || self.sheet.is_some()) {
            return Err(Problem::new("leaves out the photo, which --csv and --sheet are of")
                .in_field("--only"));
        }
        self.sheet.as_deref().map_or(Ok(()), files::check_png_name)
    }

    fn check_popups(&self, preview: &Preview, outcome: &mut CheckOutcome) -> Result<()> {
        let (request, report) = judge_legibility(preview)?;
        if report.has_seen_nothing() {
            warn(&Problem::new(
                "no number is in the player's view, so none was judged; check hits.camera and the filters",
            ));
        }
        if self.suggest {
            let search = |progress: &_| request.find_fix(&report, &preview.art.lettering, progress);
            outcome.popup_fix =
                Some(with_progress("Searching", search)?).filter(|_| !report.has_passed());
        }
        outcome.found.popups = Some(report);
        Ok(())
    }

    fn check_photo(
        &self,
        project: &Project,
        dungeons: &[SweepInputs],
        outcome: &mut CheckOutcome,
    ) -> Result<()> {
        let preview = project.preview();
        let protected = project.files_read();
        let csv = output_file(self.csv.as_deref(), SPREADSHEET_FILE, &protected)?;
        let sheet = output_file(self.sheet.as_deref(), FileKind::PNG, &protected)?;
        with_progress("Judging the parties", |progress| {
            outcome.found.add_photo(preview, dungeons, progress)
        })?;
        let Some(photo) = &outcome.found.photo else { return Ok(()) };
        if let Some(file) = csv {
            file.write(&flaw_spreadsheet(photo))?;
        }
        if let Some(file) = sheet {
            save_contact_sheet(photo, &file)?;
        }
        if let Some(fixes) = &mut outcome.fixes {
            let request = FixRequest::new(&preview.scene, dungeons.to_vec(), self.lock.clone());
            *fixes = with_progress("Searching", |progress| request.find_fixes(photo, progress))?;
        }

        Ok(())
    }
}
