//! The one owner of the project and the panels, and what the window asks of it.

mod menu;
mod pass;
mod routing;
mod scene_file;

use std::path::PathBuf;

use glam::UVec2;
use image::RgbImage;

use super::background::Derived;
use super::files::game_updater::GameUpdater;
use super::files::loader::FileLoader;
use super::files::log_follower::LogFollower;
use super::files::saving;
use super::panels::Panels;
use super::pictures::Pictures;
use super::selection::Selection;
use super::shell::deadline::Deadline;
use super::shell::notices::Notices;
use super::shell::replies::Replies;
use super::tool::ComparedSide;
use super::user_state::UserState;
use super::workspace::{Subject, TabId};
use crate::base::color::Color;
use crate::base::language::Translator;
use crate::base::problem::Result;
use crate::frame::Frame;
use crate::project::Project;
use crate::ui::files::watch::ProjectWatch;

/// What only the window can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowRequest {
    CopyPicture,
    /// Asks for the colour of a pixel, in one of this pass's pictures.
    PickColor {
        picture: usize,
        pixel: UVec2,
    },
    LoseDevice,
}

pub struct App {
    pub project: Project,
    pub user_state: UserState,
    /// For the window to carry out after this pass.
    pub request: Option<WindowRequest>,
    pub has_quit: bool,
    selection: Selection,
    derived: Derived,
    loader: FileLoader,
    follower: Option<LogFollower>,
    game_updater: Option<GameUpdater>,
    /// Where this scene was last exported to.
    handoff_folder: Option<PathBuf>,
    watch: ProjectWatch,
    write_deadline: Deadline,
    panels: Panels,
    pictures: Pictures,
    replies: Replies,
}

impl App {
    pub fn new(project: Project, mut user_state: UserState) -> Self {
        let derived = Derived::new(project.preview());
        let mut panels = Panels::new(project.preview(), &derived);
        saving::announce_opened(&project, &mut user_state, &mut panels.notices);
        Self {
            loader: FileLoader::default(),
            follower: None,
            game_updater: None,
            handoff_folder: None,
            watch: ProjectWatch::default(),
            write_deadline: Deadline::default(),
            selection: Selection::default(),
            pictures: Pictures::default(),
            replies: Replies::default(),
            request: None,
            has_quit: false,
            derived,
            panels,
            user_state,
            project,
        }
    }

    pub fn title(&self) -> String {
        let name = self.user_state.language().translate(self.project.document().name());
        let mark = if self.project.has_unsaved_changes() { "*" } else { "" };
        format!("{name}{mark} - Curtain Call")
    }

    /// For the window to tell of what happens outside the interface.
    pub fn notices(&mut self) -> &mut Notices {
        &mut self.panels.notices
    }

    /// The clock of the timeline that shows with this subject.
    #[cfg(feature = "internals")]
    pub fn clock(&mut self, subject: Subject) -> &mut super::widgets::Clock {
        self.panels.timelines.clock(subject)
    }

    /// The verdict, once no part of it is still being judged.
    #[cfg(feature = "internals")]
    pub fn verdict(&self) -> Option<&crate::checks::Verdict> {
        let checks = &self.derived.checks;
        let is_judging = crate::scene::CheckPart::ALL.iter().any(|&part| checks.is_judging(part));
        checks.verdict().filter(|_| !is_judging && self.project.wanted_file().is_none())
    }

    #[cfg(feature = "internals")]
    pub fn derived(&self) -> &Derived {
        &self.derived
    }

    /// The frames for the pictures of the last pass, in the order of their texture ids.
    pub fn frames(&self) -> Vec<Frame<'_>> {
        let pinned = self.panels.viewport.state.compare.pinned.as_ref();
        self.pictures.frames(&self.derived, pinned.and_then(|it| it.popups.as_ref()))
    }

    /// The largest picture of the last pass, as the viewport shows it. `read` gives one by its index.
    pub fn main_picture(
        &self,
        read: impl Fn(usize) -> Result<RgbImage>,
    ) -> Result<Option<RgbImage>> {
        let shows_both = self.panels.viewport.state.compare.shows_both();
        self.pictures.main_picture(
            shows_both.then(|| ComparedSide::names(&self.user_state.language())),
            read,
        )
    }

    /// Answers [`WindowRequest::PickColor`].
    pub fn give_picked_color(&mut self, color: Color) {
        self.replies.give_color(color);
    }

    /// Stores the preferences and the copy of unsaved work. The window also calls it as it closes.
    pub fn write_user_state(&mut self) {
        if let Err(problem) = self.user_state.write(&self.project, self.has_quit) {
            self.panels.notices.warn(&problem);
        }
    }

    fn open_tab(&self) -> TabId {
        self.panels.open_tab(self.user_state.preferences.workspace)
    }

    fn subject(&self) -> Subject {
        self.open_tab().subject()
    }
}
