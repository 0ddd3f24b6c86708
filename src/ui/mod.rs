//! The interface: [`App`] lays the panels out here, and routes their commands in `routing.rs`.
//!
//! A panel is a struct with private state, or a function if it needs none. It is shown with a
//! [`PanelContext`], in which it reads the project, edits drafts of the scene and the preferences, and
//! sends commands for everything else. It cannot reach another panel. A widget is given the part of
//! that context which is a [`WidgetContext`]. Nothing here knows of winit.
//!
//! | To add | Write | And list it in |
//! | --- | --- | --- |
//! | A tab | a [`TabId`] and a [`tabs::TabPanel`] | its workspace's `mod.rs` |
//! | A group of settings | a function | its workspace's `inspector.rs` |
//! | A dialog | a [`dialog::Dialog`] | nothing: send [`command::PanelCommand::OpenDialog`] |
//! | A menu item | a [`MenuCommand`], and its arm in `routing.rs` | `shell/menu_bar.rs` |

mod background;
mod command;
mod common;
mod context;
mod dialog;
mod files;
mod language;
mod line_up;
mod menu_command;
mod panels;
mod pictures;
mod popups;
mod routing;
mod selection;
mod sequence;
mod shell;
mod tabs;
mod timeline;
mod tool;
mod user_state;
mod viewport;
mod widgets;
mod workspace;

use std::path::PathBuf;

use background::Derived;
use command::Outbox;
pub use command::PanelCommand;
use context::PanelContext;
use egui::{CentralPanel, Context, Ui};
use files::game_updater::GameUpdater;
use files::loader::FileLoader;
use files::log_follower::LogFollower;
use glam::UVec2;
use image::RgbImage;
pub use menu_command::MenuCommand;
use panels::Panels;
use pictures::Pictures;
use selection::Selection;
use shell::deadline::Deadline;
use shell::notices::Notices;
use shell::replies::Replies;
pub use user_state::{UserState, WindowPlacement};
pub use widgets::theme::install as install_theme;
use widgets::{WidgetContext, WidgetReply};
pub use workspace::{Subject, TabId, Workspace};

use crate::base::color::Color;
use crate::base::language::Translator;
use crate::base::problem::Result;
use crate::base::watch::FileWatch;
use crate::frame::Frame;
use crate::project::Project;
use crate::scene::Screen;

/// The longest that a change to the preferences or to unsaved work goes unwritten.
const WRITE_AFTER_SECS: f64 = 2.0;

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
    /// It needs a thread, so it starts only when there is a file to watch.
    watch: Option<FileWatch>,
    write_deadline: Deadline,
    panels: Panels,
    pictures: Pictures,
    replies: Replies,
}

impl App {
    pub fn new(project: Project, mut user_state: UserState) -> Self {
        let derived = Derived::new(project.preview());
        let mut panels = Panels::new(project.preview(), &derived);
        files::saving::announce_opened(&project, &mut user_state, &mut panels.notices);
        Self {
            loader: FileLoader::default(),
            follower: None,
            game_updater: None,
            handoff_folder: None,
            watch: None,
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
    pub fn clock(&mut self, subject: Subject) -> &mut widgets::Clock {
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
            shows_both.then(|| tool::ComparedSide::names(&self.user_state.language())),
            read,
        )
    }

    /// Answers [`WindowRequest::PickColor`].
    pub fn give_picked_color(&mut self, color: Color) {
        self.replies.give_color(color);
    }

    /// One pass of the whole interface.
    ///
    /// It goes in three stages, and the project takes the edits of each before the next is shown.
    /// The pictures come last, so a slider or a drag shows in the frame that moved it.
    pub fn ui(&mut self, ui: &mut Ui) {
        let ctx = &ui.ctx().clone();
        self.begin_pass(ctx);
        self.show_panels(ctx, |panels, context| panels.show_around_viewport(ui, context));
        CentralPanel::no_frame().show(ui, |ui| {
            self.show_panels(ctx, |panels, context| {
                panels.show_banners(ui, context);
                panels.viewport.take_input(ui, context);
            });
            self.show_panels(ctx, |panels, context| {
                panels.viewport.paint(ui, context);
                panels.show_file_dialogs(ctx, context);
            });
        });
        self.end_pass(ctx);
    }

    fn begin_pass(&mut self, ctx: &Context) {
        self.pictures.clear();
        language::set_language(ctx, self.user_state.language());
        self.replies.take_paste(ctx);
        ctx.set_zoom_factor(self.user_state.preferences.scale);
        files::watch::follow(ctx, &mut self.watch, &mut self.project, &mut self.panels.notices);
        LogFollower::update(&mut self.follower, ctx, &mut self.project, &mut self.panels.notices);
        self.panels.timelines.advance(ctx, self.subject(), &self.derived, self.project.preview());
        self.follow_project(ctx);
    }

    /// Lends some panels their context. Afterwards it commits their edits and routes their commands.
    fn show_panels(&mut self, ctx: &Context, show: impl FnOnce(&mut Panels, &mut PanelContext)) {
        let preview = self.project.preview().clone();
        let (open_tab, subject) = (self.open_tab(), self.subject());
        let mut draft = self.project.draft();
        let mut preferences = self.user_state.preferences.clone();
        let outbox = Outbox::default();
        let unavailable = MenuCommand::all().filter(|&command| !self.can_run(command)).collect();
        let mut context = PanelContext {
            project: &self.project,
            preview: &preview,
            derived: &self.derived,
            user_state: &self.user_state,
            selection: self.selection,
            open_tab,
            subject,
            unavailable,
            playhead: *self.panels.timelines.clock(subject),
            viewport: self.panels.viewport.state.summary(&preview),
            file_being_read: self.loader.reading(),
            game_updater: self.game_updater.as_ref(),
            scene: &mut draft,
            preferences: &mut preferences,
            outbox: &outbox,
            widgets: WidgetContext {
                send: &|command| outbox.send(PanelCommand::Widget(command)),
                reply: self.replies.ready.as_ref(),
                hides_what_needs_code: self.user_state.preferences.hides_what_needs_code,
            },
            pictures: &mut self.pictures,
        };
        show(&mut self.panels, &mut context);

        if preferences != self.user_state.preferences {
            self.user_state.preferences = preferences;
            ctx.request_repaint();
        }
        let committed = self.project.commit(draft);
        if preview != *self.project.preview() {
            self.panels.notices.forget_outdated(&self.project);
        }
        self.panels.notices.report(committed);
        for command in outbox.into_commands() {
            self.run(ctx, command);
        }
        self.follow_project(ctx);
        if preview != *self.project.preview() {
            // These panels were drawn from the preview before it.
            ctx.request_repaint();
        }
    }

    /// Lets the work that follows from the project catch up. It costs little if nothing changed.
    fn follow_project(&mut self, ctx: &Context) {
        if let Some(import) = self.loader.update(ctx, &mut self.project, &mut self.panels.notices) {
            self.panels.open_dialog(Box::new(import));
            ctx.request_repaint();
        }
        let preview = self.project.preview();
        let screen = self.panels.viewport.state.screens.shown(preview);
        let hit_time = self.panels.timelines.clock(Subject::Popups).now;
        let workspace = self.user_state.preferences.workspace;
        if workspace == Workspace::Popups {
            let played = self.derived.follow_played_hits(ctx, preview, screen, hit_time);
            self.panels.notices.report(played);
        } else {
            self.derived.follow_stage(preview, screen, hit_time);
        }
        if workspace == Workspace::Sequence {
            let recorded = self.derived.run.follow(ctx, preview, screen, false);
            self.panels.notices.report(recorded);
            self.derived.run.go_to(&mut self.panels.timelines.clock(Subject::Fight).now);
        }
        if workspace == Workspace::LineUp {
            self.follow_mvp(ctx, screen);
        }
    }

    /// The Line-up features whomever the Sequence does. The run is not played again during a drag.
    fn follow_mvp(&mut self, ctx: &Context, screen: Screen) {
        let scene = &self.project.preview().scene;
        if scene.settlement.mvp.is_some()
            || ctx.input(|input| input.pointer.any_down())
            || !scene.photo_depends_on_mvp()
        {
            return;
        }
        self.panels.notices.report(self.derived.run.follow(
            ctx,
            self.project.preview(),
            screen,
            false,
        ));
        if let Some(run) = self.derived.run.at_playhead().filter(|_| self.derived.run.is_ready()) {
            let featured = run
                .recording
                .results()
                .featured()
                .map(|card| run.setup().party[card.who].member.uid);
            self.project.follow_mvp_of_run(featured);
        }
    }

    fn end_pass(&mut self, ctx: &Context) {
        let scene_folder = self.project.document().path().and_then(std::path::Path::parent);
        let chosen = self.user_state.picker.show(ctx, scene_folder);
        self.replies.ready = chosen.map(|(asker, path)| (asker, WidgetReply::File(path)));
        let judged = self.derived.checks.follow(ctx, &self.project, self.open_tab());
        self.panels.notices.report(judged);
        if let Some(updater) = &mut self.game_updater {
            let is_exporting = self.panels.exports.is_running();
            updater.update(ctx, &self.project, is_exporting, &mut self.panels.notices);
        }
        if self.subject() == Subject::Popups {
            self.panels.viewport.state.compare.follow(self.derived.hit_playback());
        }
        if let Some(place) = self.replies.take_eyedropper_click(ctx) {
            self.request = self
                .pictures
                .pixel_at(place)
                .map(|(picture, pixel)| WindowRequest::PickColor { picture, pixel });
        }

        // A drag or a typed name is one step of undo.
        let is_mid_gesture = ctx.input(|input| input.pointer.any_down()) || ctx.text_edit_focused();
        if !is_mid_gesture {
            self.project.end_undo_step();
        }
        let is_behind = self.user_state.is_behind(&self.project);
        if self.write_deadline.is_reached(ctx, is_behind, WRITE_AFTER_SECS) {
            self.write_user_state();
        }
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
