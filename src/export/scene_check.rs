//! All that is checked of a scene, which `check`, the review page and the hand-off each report.

use crate::analysis::framing::{PhotoReport, SweepInputs, check_every_move};
use crate::analysis::legibility::LegibilityReport;
use crate::base::language::{Text, ToText, grouped, text};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::frame::Gameplay;
use crate::project::Preview;
use crate::sim::{Results, RunSetup};
use crate::wording::{
    describe_flawed, describe_losses, describe_own_flaws, describe_read, name_of_move,
};

const WORST_PARTIES_KEPT: usize = 500;

/// A part that was not asked for is `None`.
#[derive(Default)]
pub struct SceneCheck {
    pub photo: Option<PhotoReport>,
    pub popups: Option<LegibilityReport>,
    pub problems: Vec<Problem>,
}

impl SceneCheck {
    /// Checks every part. One that cannot be judged is a problem, so that it never passes.
    pub fn of(preview: &Preview, progress: &Progress) -> Result<Self> {
        let problems =
            preview.dungeons().iter().filter_map(|it| it.as_ref().err()).cloned().collect();
        let mut check = Self { problems, ..Self::default() };
        let dungeons = preview.usable_dungeons();
        let outcomes = [
            check.add_photo(preview, &dungeons, progress),
            check.add_popups(preview, progress),
            check.add_cameras(preview, &dungeons, progress),
        ];
        progress.advance(0)?;
        check.problems.extend(outcomes.into_iter().filter_map(Result::err));
        Ok(check)
    }

    pub fn add_photo(
        &mut self,
        preview: &Preview,
        dungeons: &[SweepInputs],
        progress: &Progress,
    ) -> Result<()> {
        let photo = PhotoReport::new(dungeons, WORST_PARTIES_KEPT, progress)?;
        for (inputs, flaws) in photo.flaws_missed(&preview.scene) {
            self.add_problem(inputs, Problem::new(describe_own_flaws(flaws)));
        }
        self.photo = Some(photo);
        Ok(())
    }

    fn add_popups(&mut self, preview: &Preview, progress: &Progress) -> Result<()> {
        let request = Gameplay::new(preview, progress)?.into_request(preview);
        self.problems.extend(request.combat.looks.refusal.clone());
        self.popups = Some(request.judge(progress)?);
        Ok(())
    }

    /// Gathers what `lint` and `cameras` find, in every dungeon.
    pub fn add_cameras(
        &mut self,
        preview: &Preview,
        dungeons: &[SweepInputs],
        progress: &Progress,
    ) -> Result<()> {
        self.problems.extend_from_slice(preview.role_problems());
        for inputs in dungeons {
            let scene = preview.scene_in_dungeon(inputs.dungeon_index)?;
            let setup = RunSetup::new(&scene, preview.hit_log.as_deref());
            // Only the tween depends on how the fight went.
            let order = if scene.settlement.tween {
                Results::of_run(&setup, progress)?.order()
            } else {
                Vec::new()
            };
            for checked in check_every_move(&setup, &order) {
                for flaw in &checked.flaws {
                    self.add_problem(
                        inputs,
                        Problem::new(flaw.to_text()).in_field(name_of_move(&checked)),
                    );
                }
            }
        }
        Ok(())
    }

    fn add_problem(&mut self, dungeon: &SweepInputs, problem: Problem) {
        self.problems.push(Problem { file: dungeon.dungeon_title.clone(), ..problem });
    }

    pub fn has_passed(&self) -> bool {
        self.faults().is_empty()
    }

    /// All that keeps it from passing, a line each.
    pub fn faults(&self) -> Vec<Text> {
        let mut faults = Vec::new();
        for dungeon in
            self.photo.iter().flat_map(|photo| &photo.dungeons).filter(|it| it.sweep.flawed() > 0)
        {
            let total = &dungeon.sweep.total;
            let flaws =
                total.flaws().iter().filter(|&flaw| dungeon.sweep.counted_flaws().contains(flaw));
            let counts = flaws.map(|flaw| {
                text!(
                    "{loss}: {count}",
                    loss = flaw.label(),
                    count = grouped(total.with(flaw).parties)
                )
            });
            let fault = Problem::new(with_details(
                describe_flawed(total, dungeon.sweep.parties),
                Text::join(counts, ", "),
            ));
            faults.push(Problem { file: dungeon.inputs.dungeon_title.clone(), ..fault }.to_text());
        }
        if let Some(report) = self.popups.as_ref().filter(|report| !report.has_passed()) {
            let total = &report.worst().total;
            let read = describe_read(report);
            faults.push(if total.popups == 0 {
                read
            } else {
                with_details(read, describe_losses(total))
            });
        }
        faults.extend(self.problems.iter().map(Problem::to_text));
        faults
    }
}

fn with_details(summary: Text, details: Text) -> Text {
    text!("{summary} ({details})", summary, details)
}
