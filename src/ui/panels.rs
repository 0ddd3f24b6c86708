//! Every panel of the window, and where each goes.

use std::collections::VecDeque;

use egui::{Context, Key, Panel, Popup, Ui};

use super::background::Derived;
use super::command::{PanelCommand, PendingClose};
use super::context::PanelContext;
use super::dialog::{Dialog, DialogState};
use super::files::clip::ClipExport;
use super::files::dropping::DroppedFile;
use super::files::export_task::ExportTask;
use super::files::outside_change::OutsideChangeBanner;
use super::files::review_dialog::ReviewChoices;
use super::files::{closing, exports, importing, recovery, saving};
use super::popups::health_question;
use super::shell::notices::Notices;
use super::shell::resizable::ResizablePanel;
use super::shell::setting_search::SettingSearch;
use super::shell::{jobs, menu_bar, place_banners, shortcuts, status};
use super::tabs::TabSet;
use super::timeline::Timelines;
use super::tool::Tool;
use super::viewport::Viewport;
use super::workspace::{TabId, Workspace};
use super::{line_up, popups, sequence};
use crate::base::language::tr;
use crate::project::Preview;

pub struct Panels {
    /// In the order of [`Workspace::ALL`].
    workspaces: [TabSet; 3],
    pub viewport: Viewport,
    pub timelines: Timelines,
    pub notices: Notices,
    /// What the scene is about to be left for, once nothing would be lost.
    pub pending_close: Option<PendingClose>,
    pub clip: ClipExport,
    /// The hand-off or the review.
    pub exports: ExportTask,
    pub review_choices: ReviewChoices,
    pub search: SettingSearch,
    outside_change: OutsideChangeBanner,
    /// The first is on show, and the others wait their turn.
    dialogs: VecDeque<Box<dyn Dialog>>,
    /// Whether the last pass had a dialog, a menu, a tool or a field in use.
    was_busy: bool,
}

impl Panels {
    pub fn new(preview: &Preview, derived: &Derived) -> Self {
        Self {
            workspaces: [line_up::tabs(), popups::tabs(), sequence::tabs()],
            viewport: Viewport::new(preview.stage()),
            timelines: Timelines::new(derived.hit_playback()),
            notices: Notices::default(),
            pending_close: None,
            clip: ClipExport::default(),
            exports: ExportTask::default(),
            review_choices: ReviewChoices::default(),
            search: SettingSearch::default(),
            outside_change: OutsideChangeBanner::default(),
            dialogs: VecDeque::new(),
            was_busy: false,
        }
    }

    pub fn open_tab(&self, workspace: Workspace) -> TabId {
        self.workspaces[workspace as usize].open_tab()
    }

    pub fn tabs(&mut self, workspace: Workspace) -> &mut TabSet {
        &mut self.workspaces[workspace as usize]
    }

    pub fn open_dialog(&mut self, dialog: Box<dyn Dialog>) {
        self.dialogs.push_back(dialog);
    }

    pub fn cancel_exports(&mut self) {
        self.exports.cancel();
        self.clip.task.cancel();
    }

    /// The bars at the top and the bottom, and the panels on either side.
    pub fn show_around_viewport(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        self.take_input(ui.ctx(), context);
        Panel::top("menu").show(ui, |ui| menu_bar::show(ui, context));
        Panel::bottom("status").show_separator_line(false).show(ui, |ui| {
            ui.horizontal(|ui| {
                self.exports.show_progress(ui, tr!(ui, "Exporting"));
                self.clip.task.show_progress(ui, tr!(ui, "Filming"));
                status::show(ui, context);
            })
        });
        if context.subject.has_timeline() {
            self.timelines.show(ui, context);
        }
        let tabs = &mut self.workspaces[context.preferences.workspace as usize];
        ResizablePanel::Inspector.show(ui, context, |ui, context| {
            self.search.show_bar(ui, context);
            if self.search.is_in_use() {
                self.search.show_results(ui, context);
            } else {
                tabs.show_inspector(ui, context);
            }
        });
        ResizablePanel::Lists.show(ui, context, |ui, context| tabs.show_tabs(ui, context));
    }

    /// Shortcuts, dropped and chosen files, dialogs, and the results of the tabs' background work.
    fn take_input(&mut self, ctx: &Context, context: &mut PanelContext) {
        let is_in_dialog = !self.dialogs.is_empty()
            || self.pending_close.is_some()
            || self.clip.is_open
            || context.user_state.picker.is_open()
            || !context.user_state.orphans.is_empty();
        if !is_in_dialog {
            shortcuts::take(ctx, context);
        }
        // Esc first ends whatever else is going on. A field has lost its focus by now, so the last pass is asked.
        if !self.was_busy && ctx.input(|input| input.key_pressed(Key::Escape)) {
            context.outbox.send(PanelCommand::SelectEntry(None));
            context.outbox.send(PanelCommand::SelectCue(None));
        }
        self.was_busy = is_in_dialog
            || ctx.text_edit_focused()
            || Popup::is_any_open(ctx)
            || context.viewport.tool != Tool::Select;
        saving::take_chosen_files(context);
        importing::take_chosen_files(context);
        for file in ctx.input(|input| input.raw.dropped_files.clone()).iter().rev() {
            // A drop is dealt with at once, even over an open dialog.
            self.dialogs.push_front(Box::new(DroppedFile::new(file.path())));
        }
        if let Some(dialog) = self.dialogs.front_mut()
            && dialog.show(ctx, context) == DialogState::Closed
        {
            self.dialogs.pop_front();
            ctx.request_repaint();
        }
        for tabs in &mut self.workspaces {
            tabs.update(ctx, context);
        }
    }

    /// The strips that show only when they have something to say. They are below the pictures, so that
    /// the toolbar never moves from under the pointer.
    pub fn show_banners(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        jobs::show(ui, context);
        self.outside_change.show(ui, context);
        // A banner that came and went would move the picture under the drag.
        if !self.viewport.free.handles.is_held() {
            place_banners::show(ui, context);
            health_question::show_banner(ui, context);
        }
        self.notices.show(ui);
    }

    /// The questions about leaving the scene, and the exports that leaving waits for.
    pub fn show_file_dialogs(&mut self, ctx: &Context, context: &mut PanelContext) {
        if self.pending_close.is_none() {
            recovery::show(ctx, context);
        }
        exports::start_chosen(ctx, context, &self.review_choices, &mut self.exports);
        self.exports.poll(ctx, context.outbox);
        self.clip.show(ctx, context);
        let is_exporting = self.exports.is_running() || self.clip.task.is_running();
        self.pending_close.take_if(|close| {
            closing::show(ctx, context, close, is_exporting) == DialogState::Closed
        });
    }
}
