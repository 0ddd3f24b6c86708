//! One pass of the interface: showing the panels, taking their edits, and keeping up with the project.

use egui::{CentralPanel, Context, Ui};

use super::{App, WindowRequest};
use crate::scene::Screen;
use crate::ui::command::{Outbox, PanelCommand};
use crate::ui::context::PanelContext;
use crate::ui::files::log_follower::LogFollower;
use crate::ui::language;
use crate::ui::menu_command::MenuCommand;
use crate::ui::panels::Panels;
use crate::ui::widgets::{WidgetContext, WidgetReply};
use crate::ui::workspace::{Subject, Workspace};

/// The longest that a change to the preferences or to unsaved work goes unwritten.
const WRITE_AFTER_SECS: f64 = 2.0;

impl App {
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
        self.watch.follow(ctx, &mut self.project, &mut self.panels.notices);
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
}
