//! The interface. It edits the scene, reads everything else, and knows nothing of wgpu or winit.

mod body_table;

mod clips;

mod command;

mod details;
mod dropping;

mod export;
mod file_loader;

mod game_picture;
mod ground;
mod user_state;

mod language;
mod lineup;

mod menus;
mod notices;
mod outside;
mod palette;
mod panels;

mod popups;
mod recovery;
mod roster;
mod saving;
mod selection;
mod sequence;
mod status;
mod suggest;
mod sweep;
mod task;

mod verdicts;
mod viewport;
mod widgets;
mod write_back;

pub use command::{Command, Request};
use egui::Ui;
use selection::Selection;
pub use user_state::{UserState, WindowPlacement};
use viewport::FreeCamera;
pub use widgets::theme::install as install_theme;

use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::popup::Playback;
use crate::project::{Draft, Preview, Project};
use crate::ui::widgets::{clipboard, timeline};

/// A move of the party this far, in cm, would leave the free camera looking at nothing.
const LOST_FROM_VIEW: f64 = 3000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Workspace {
    LineUp,
    Popups,
    Sequence,
}

pub struct App {
    pub project: Project,
    /// What the panels edit.
    pub scene: Draft,
    pub preview: Shared<Preview>,
    pub playback: Playback,
    sweep: sweep::SweepPanel,
    suggest: suggest::SuggestPanel,

    loader: file_loader::FileLoader,

    workspace: Workspace,
    tab: lineup::Tab,
    popup_panel: popups::PopupPanel,
    pub sequence: sequence::Sequence,
    clips: clips::Clips,
    export: Option<task::Task<export::Outcome>>,
    selection: Option<Selection>,
    staged: Option<selection::StagedParty>,
    viewport: viewport::Viewport,
    pub timeline: timeline::Timeline,

    pub notices: notices::Notices,
    pub user_state: UserState,
    /// On egui's clock.
    autosave_at: Option<f64>,
    outside: outside::Outside,
    dropped: dropping::Dropped,
    palette: Option<palette::Palette>,
    /// For the window to do in this frame.
    pub request: Option<Request>,
    departure: Option<saving::PendingClose>,
    pub has_quit: bool,
}

impl App {
    pub fn with_user_state(project: Project, mut user_state: UserState) -> Self {
        project.document().path().iter().for_each(|path| user_state.preferences.remember(path));
        let preview = project.preview().clone();
        let playback = preview.playback();
        let mut notices = notices::Notices::default();
        notices.warn_of_all(project.warnings().iter().chain(project.bad_cues()));
        Self {
            workspace: user_state.preferences.workspace,
            selection: None,
            viewport: viewport::Viewport::new(preview.stage()),
            timeline: timeline::Timeline::playing_from(playback.lively_time()),
            tab: lineup::Tab::Party,
            staged: None,
            popup_panel: Default::default(),
            sequence: Default::default(),
            export: None,
            clips: Default::default(),

            sweep: Default::default(),
            suggest: Default::default(),
            user_state,
            autosave_at: None,
            outside: Default::default(),
            dropped: Vec::new(),
            palette: None,
            request: None,
            departure: None,
            has_quit: false,

            scene: project.draft(),
            project,
            preview,
            playback,
            loader: Default::default(),
            notices,
        }
        .with_roles_read()
    }
    fn with_roles_read(mut self) -> Self {
        self.read_roles();
        self
    }

    pub fn title(&self) -> String {
        let mark = if self.has_unsaved_changes() { "*" } else { "" };
        format!("{}{mark} - Curtain Call", self.file_name())
    }

    /// One pass of the whole interface.
    pub fn ui(&mut self, ui: &mut Ui) {
        let ctx = &ui.ctx().clone();
        language::set_language(ctx, self.user_state.language());
        ctx.set_zoom_factor(self.user_state.preferences.scale);
        let in_dialog = self.palette.is_some()
            || !self.dropped.is_empty()
            || !self.user_state.orphans.is_empty()
            || self.user_state.picker.is_open()
            || self.departure.is_some()
            || self.clips.is_open();
        let commands = if in_dialog { Vec::new() } else { self.pressed_commands(ctx) };
        self.advance_clock(ctx);

        self.follow_files(ctx);
        self.take_dropped_files(ctx);
        self.show_palette(ctx);
        self.panels(ui);
        commands.into_iter().for_each(|command| self.run(ctx, command));
        self.accept_edits(ctx);
        self.cue_the_run(ctx);

        egui::CentralPanel::no_frame().show(ui, |ui| {
            self.first_hint(ui);
            self.disk_banner(ui);
            if !self.viewport.is_handling_party() {
                ground::stranded_banner(ui, &mut self.scene, self.preview.stage());
            }
            self.notices.show(ui);
            self.viewport(ui);
        });
        self.accept_edits(ctx);
        self.offer_orphans(ctx);
        self.file_dialogs(ctx);
        self.try_to_depart(ctx);
        self.poll_export(ctx);
        self.poll_clips(ctx);
        clipboard::take_problem(ctx).iter().for_each(|problem| self.notices.error(problem));

        // Until the level is in, a sweep would judge the wrong ground.
        if self.project.wanted_file().is_none() {
            self.sweep.follow(&self.preview);
        }
        self.sweep.poll(ctx, &mut self.notices);
        self.suggest.poll(ctx, self.sweep.inputs(), &mut self.notices);
        self.playback.go_to(self.timeline.now);
        if let Some(compare) = &mut self.viewport.compare {
            compare.playback.go_to(self.timeline.now);
        }
        // A drag, a typed name or a file that is still loading is one step of undo.
        let mid_gesture = ctx.input(|input| input.pointer.any_down()) || ctx.text_edit_focused();
        if !mid_gesture {
            self.project.end_undo_step();
        }
        self.user_state.preferences.workspace = self.workspace;
        self.user_state.preferences.has_seen_the_sweep |= self.tab == lineup::Tab::Sweep;
        self.autosave(ctx);
    }

    fn advance_clock(&mut self, ctx: &egui::Context) {
        match &self.sequence.player.show {
            _ if self.workspace != Workspace::Sequence => {
                self.timeline.follow_hits(ctx, &self.playback)
            }
            Some(show) if self.shows_the_run() => {
                self.sequence.timeline.advance(ctx, [Ticks(0), show.recording.end])
            }
            _ => {}
        }
    }

    /// Brings the run up to the scene and the playhead.
    fn cue_the_run(&mut self, ctx: &egui::Context) {
        if self.workspace == Workspace::Sequence {
            let sequence::Sequence { player, timeline, .. } = &mut self.sequence;
            player.follow(ctx, &self.preview, &mut self.notices);
            if let Some(show) = &mut player.show {
                show.go_to(timeline.now);
                timeline.now = show.now;
            }
        }
    }

    /// Gives the project the panels' edits, unless they break a rule.
    fn accept_edits(&mut self, ctx: &egui::Context) {
        let draft = std::mem::replace(&mut self.scene, self.project.draft());
        if let Err(problem) = self.project.commit(draft) {
            self.notices.error(&problem);
        }
        if self.project.trial_party() != self.staged.as_ref().map(|staged| &staged.members[..]) {
            self.project.try_party(self.staged.as_ref().map(|staged| staged.members.clone()));
        }
        self.loader.update(ctx, &mut self.project, &mut self.notices);
        self.scene = self.project.draft();
        if self.preview != *self.project.preview() {
            let was_at = self.preview.stage().bounds.centre();
            self.preview = self.project.preview().clone();
            self.playback = self.preview.playback();
            self.popup_panel.preview_changed();
            self.sequence.player.preview_changed();
            self.sequence.close_up.checked = None;
            self.read_roles();
            let moved = self.preview.stage().bounds.centre().distance(was_at);
            if moved > LOST_FROM_VIEW && !self.viewport.is_handling_party() {
                self.viewport.camera = FreeCamera::overview(self.preview.stage());
            }
            // Readouts above were drawn from the old preview.
            ctx.request_repaint();
        }
    }

    /// Changes the project directly, keeping the edits that the panels have made so far.
    fn with_project<R>(&mut self, change: impl FnOnce(&mut Project) -> R) -> R {
        let draft = std::mem::replace(&mut self.scene, self.project.draft());
        if let Err(problem) = self.project.commit(draft) {
            self.notices.error(&problem);
        }
        let result = change(&mut self.project);
        self.scene = self.project.draft();
        result
    }
}
