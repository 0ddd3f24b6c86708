//! `curtaincall check`.

mod cameras;
mod json;
mod table;

use std::path::PathBuf;
use std::process::ExitCode;

use super::input::{SceneArgs, judge_legibility};
use super::locks::LockArgs;
use super::output::{
    exit_status, output_file, print, print_json, report, save_contact_sheet, warn, with_progress,
};
use crate::analysis::framing::{Fix, FixRequest, PhotoReport, SweepInputs};
use crate::analysis::legibility::{LegibilityFix, LegibilityReport};
use crate::base::files;
use crate::base::problem::{Problem, Result};
use crate::export::sweep_report::flaw_spreadsheet;
use crate::project::{FileNeeds, Preview, Project};
use crate::wording::describe_own_flaws;

const WORST_PARTIES_KEPT: usize = 500;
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
    #[command(flatten)]
    locks: LockArgs,
    /// Write the worst parties and their flaws to a CSV file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Draw the twelve worst parties to a PNG file
    #[arg(long, value_name = "FILE")]
    sheet: Option<PathBuf>,
    /// Print JSON for scripts
    #[arg(long)]
    json: bool,
}

/// What the parts that were asked for found.
#[derive(Default)]
struct CheckOutcome {
    photo: Option<PhotoReport>,
    popups: Option<LegibilityReport>,
    popup_fix: Option<LegibilityFix>,
    problems: Vec<Problem>,
    /// It is `None` unless fixes were asked for.
    fixes: Option<Vec<Fix>>,
}

impl CheckOutcome {
    fn has_passed(&self) -> bool {
        self.problems.is_empty()
            && self.popups.as_ref().is_none_or(LegibilityReport::has_passed)
            && self.photo.as_ref().is_none_or(|photo| photo.flawed() == 0)
    }
}

impl CheckArgs {
    pub fn run(&self, leading: SceneArgs) -> Result<ExitCode> {
        self.check_file_options()?;
        let scene = self.scene.after(leading);
        let project = match self.only {
            Some(CheckPart::Photo) => scene.open(FileNeeds::Geometry)?,
            _ => scene.open_playable()?,
        };
        let (project, dungeons) = scene.load_dungeons(project, self.hits.as_deref())?;
        let usable: Vec<_> = dungeons.iter().flatten().cloned().collect();
        let mut unusable: Vec<_> = dungeons.into_iter().filter_map(Result::err).collect();
        if usable.is_empty() {
            return Err(unusable.swap_remove(0));
        }

        let mut outcome = CheckOutcome { problems: unusable.clone(), ..CheckOutcome::default() };
        outcome.fixes = self.suggest.then(Vec::new);
        if self.includes(CheckPart::Photo) {
            self.check_photo(&project, &usable, &mut outcome)?;
        }
        if self.includes(CheckPart::Popups) {
            self.check_popups(project.preview(), &mut outcome)?;
        }
        if self.includes(CheckPart::Cameras) {
            outcome.problems.extend(cameras::problems(project.preview(), &usable)?);
        }
        if self.json {
            print_json(&json::outcome(&outcome))?;
        } else {
            print(|out| table::describe(out, &outcome))?;
        }

        // A dungeon that cannot be read is bad input, even though the others have been judged.
        let Some(last) = unusable.pop() else { return Ok(exit_status(outcome.has_passed())) };
        unusable.iter().for_each(|problem| report("error", problem));
        Err(last)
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
        outcome.popups = Some(report);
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
        let csv = output_file(self.csv.as_deref(), &protected)?;
        let sheet = output_file(self.sheet.as_deref(), &protected)?;
        let photo = with_progress("Judging the parties", |progress| {
            PhotoReport::new(dungeons, WORST_PARTIES_KEPT, progress)
        })?;
        for (inputs, flaws) in photo.flaws_missed(&preview.scene) {
            let problem = Problem::new(describe_own_flaws(flaws));
            outcome.problems.push(Problem { file: inputs.dungeon_title().cloned(), ..problem });
        }
        if let Some(file) = csv {
            file.write(&flaw_spreadsheet(&photo))?;
        }
        if let Some(file) = sheet {
            save_contact_sheet(&photo, &file)?;
        }
        if let Some(fixes) = &mut outcome.fixes {
            let request = FixRequest::new(&preview.scene, dungeons.to_vec(), self.locks.locks());
            *fixes = with_progress("Searching", |progress| request.find_fixes(&photo, progress))?;
        }
        outcome.photo = Some(photo);
        Ok(())
    }
}
