//! Keeps a verdict that matches the scene, by judging its parts in the background.

use std::sync::{Arc, Mutex, PoisonError};

use egui::Context;

use super::keyed_task::{KeyedTask, wait_for_next_edit};
use super::sweep_runner::SweepRunner;
use crate::base::memo::Memo;
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::checks::{CameraReport, PopupReport, Reports, Scope, Verdict};
use crate::project::Project;
use crate::render::Renderer;
use crate::scene::CheckPart;
use crate::ui::workspace::{Subject, TabId};

#[derive(Default)]
pub struct Checks {
    pub sweep: SweepRunner,
    in_play: KeyedTask<Scope, Shared<PopupReport>>,
    contrast: KeyedTask<Shared<PopupReport>, Shared<PopupReport>>,
    cameras: KeyedTask<Scope, Shared<CameraReport>>,
    others: KeyedTask<Scope, Shared<Vec<Verdict>>>,
    /// The last verdicts on the other variants, of which much may still hold.
    latest_others: Option<Shared<Vec<Verdict>>>,
    /// The last report on the popups, of whichever scene. It stays on show while the next is made.
    pub latest_popups: Option<Shared<PopupReport>>,
    /// It has its own, so that measuring never holds up the window's.
    renderer: Arc<Mutex<Option<Renderer>>>,
    verdict: Memo<(Scope, Reports), Verdict>,
}

impl Checks {
    pub fn follow(&mut self, ctx: &Context, project: &Project, open_tab: TabId) -> Result<()> {
        let swept = self.sweep.follow(ctx, project);
        let scope = Scope::of_shown(project.preview());
        let loaded = Some(&scope).filter(|_| project.wanted_file().is_none());

        // An artist sees their report even in a scene whose verdict skips it.
        let shows_popups = open_tab.subject() == Subject::Popups;
        let of_popups = loaded.filter(|it| it.includes(CheckPart::Popups) || shows_popups);
        let (earlier, renderer) = (self.latest_popups.clone(), self.renderer.clone());
        let in_play = self.in_play.keep_up(ctx, of_popups, move |scope, progress| {
            wait_for_quiet(&scope, progress)?;
            let mut renderer = renderer.lock().unwrap_or_else(PoisonError::into_inner);
            PopupReport::in_play(&scope, earlier.as_deref(), &mut renderer, progress)
                .map(Shared::new)
        });
        let of_cameras = loaded.filter(|it| it.includes(CheckPart::Cameras));
        let cameras = self.cameras.keep_up(ctx, of_cameras, |scope, progress| {
            wait_for_quiet(&scope, progress)?;
            CameraReport::new(&scope, progress).map(Shared::new)
        });
        let contrast = self.follow_contrast(ctx, open_tab == TabId::Readability);
        self.latest_popups = self.popups().cloned().or(self.latest_popups.take());
        let reports = Reports {
            photo: self.sweep.current().cloned(),
            popups: self.popups().cloned(),
            cameras: self.cameras.current().cloned(),
            others: None,
        };
        let others = self.follow_others(ctx, loaded, &reports);
        let reports = Reports { others: self.others.current().cloned(), ..reports };
        self.verdict.get(&(scope, reports), |(scope, reports)| {
            ctx.request_repaint();
            Verdict::new(scope.clone(), reports.clone())
        });
        swept.and(in_play).and(cameras).and(contrast).and(others)
    }

    /// They wait for the variant on show, whose reports they may share.
    fn follow_others(&mut self, ctx: &Context, scope: Option<&Scope>, own: &Reports) -> Result<()> {
        let is_ready = |scope: &&Scope| {
            let are_made = [own.photo.is_some(), own.popups.is_some(), own.cameras.is_some()];
            !scope.others.is_empty() && scope.parts.iter().all(|&part| are_made[part as usize])
        };
        self.latest_others = self.others.current().cloned().or(self.latest_others.take());
        let (own, earlier, renderer) =
            (own.clone(), self.latest_others.clone(), self.renderer.clone());
        self.others.keep_up(ctx, scope.filter(is_ready), move |scope, progress| {
            wait_for_quiet(&scope, progress)?;
            let own = Verdict::new(scope.only(&scope.preview), own);
            let known =
                [own].into_iter().chain(earlier.iter().flat_map(|it| it.iter().cloned())).collect();
            Verdict::of_others(
                &scope,
                known,
                &mut renderer.lock().unwrap_or_else(PoisonError::into_inner),
                progress,
            )
        })
    }

    /// Contrast takes many pictures, so until it is asked for, it waits for the rest to pass.
    fn follow_contrast(&mut self, ctx: &Context, is_asked_for: bool) -> Result<()> {
        let is_wanted = |report: &&Shared<PopupReport>| {
            is_asked_for
                || self.contrast.inputs() == Some(report)
                || report.dungeons.iter().all(|it| it.legibility.has_passed())
        };
        let wanted = self.in_play.current().filter(is_wanted);
        let renderer = self.renderer.clone();
        self.contrast.keep_up(ctx, wanted, move |report, progress| {
            let mut renderer = renderer.lock().unwrap_or_else(PoisonError::into_inner);
            PopupReport::clone(&report).with_contrast(&mut renderer, progress).map(Shared::new)
        })
    }

    /// The report on the popups of the scene as it is.
    pub fn popups(&self) -> Option<&Shared<PopupReport>> {
        self.contrast.current().or(self.in_play.current())
    }

    /// It has none before the first pass has ended.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.last()
    }

    pub fn is_judging(&self, part: CheckPart) -> bool {
        self.others.running().is_some()
            || match part {
                CheckPart::Photo => self.sweep.running().is_some(),
                CheckPart::Popups => {
                    self.in_play.running().is_some() || self.contrast.running().is_some()
                }
                CheckPart::Cameras => self.cameras.running().is_some(),
            }
    }
}

/// While a game writes hits, each would cancel the work, which would only slow the picture.
fn wait_for_quiet(scope: &Scope, progress: &Progress) -> Result<()> {
    const WAITS_WHILE_FOLLOWING: usize = 5;
    let is_following = scope.preview.hit_log.as_ref().is_some_and(|log| log.is_live);
    let waits = if is_following { WAITS_WHILE_FOLLOWING } else { 1 };
    (0..waits).try_for_each(|_| wait_for_next_edit(progress))
}
