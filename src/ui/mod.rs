//! The interface. It edits the scene, reads everything else, and knows nothing of wgpu or winit.

mod body_table;
mod clipboard;
mod clips;
mod command;
mod curve_editor;
mod details;
mod editors;
mod export;
mod form;
mod game_picture;
mod ground;
mod history;
mod job;
mod lineup;
mod loader;
mod notices;
mod picker;
mod popups;
mod roster;
mod saving;
mod selection;
mod sequence;
mod status;
mod suggest;
mod sweep;
mod theme;
mod timeline;
mod verdicts;
mod viewport;
mod write_back;

pub use command::Command;
pub use theme::install as install_theme;

use egui::{Panel, ScrollArea, Ui};

use crate::framing::Verdicts;
use crate::preview::Preview;
use crate::scene::{Document, Opened, Scene};
use crate::time::Ticks;
use selection::Selection;
use viewport::FreeCamera;

/// A move of the party this far, in cm, would leave the free camera looking at nothing.
const LOST_FROM_VIEW: f64 = 3000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Workspace {
    LineUp,
    Popups,
    Sequence,
}

pub struct App {
    document: Document,
    /// What the panels edit.
    pub scene: Scene,
    /// What the pictures show: the scene, less any file that is still loading, with any staged party.
    pub preview: Preview,
    pub verdicts: Verdicts,
    sweep: sweep::SweepPanel,
    suggest: suggest::SuggestPanel,
    history: history::History,
    loader: loader::Loader,

    workspace: Workspace,
    tab: lineup::Tab,
    studio: popups::Studio,
    pub sequence: sequence::Sequence,
    clips: clips::Clips,
    export: Option<job::Job<export::Outcome>>,
    selection: Option<Selection>,
    staged: Option<selection::StagedParty>,
    viewport: viewport::Viewport,
    pub timeline: timeline::Timeline,

    pub notices: notices::Notices,
    pub picker: picker::Picker,
    departure: Option<saving::Departure>,
    pub has_quit: bool,
    pub stats: status::FrameStats,
}

impl App {
    pub fn new(Opened { document, scene, warnings, bad_cues }: Opened) -> Self {
        let loader = loader::Loader::new(&scene);
        let preview = Preview::new(scene.clone(), &loader.assets);
        let mut notices = notices::Notices::default();
        warnings.iter().chain(&bad_cues).rev().for_each(|warning| notices.warn(warning));
        let mut app = Self {
            history: history::History::new(&scene),
            workspace: Workspace::LineUp,
            selection: None,
            viewport: viewport::Viewport::new(&preview.stage),
            timeline: timeline::Timeline::playing_from(preview.playback.lively_time()),
            tab: lineup::Tab::Party,
            staged: None,
            studio: Default::default(),
            sequence: Default::default(),
            export: None,
            clips: Default::default(),
            verdicts: Verdicts::new(&preview.stage, &scene.covered_areas()),
            sweep: Default::default(),
            suggest: Default::default(),
            picker: Default::default(),
            departure: None,
            has_quit: false,
            stats: Default::default(),
            document,
            scene,
            preview,
            loader,
            notices,
        };
        app.read_roles();
        app
    }

    pub fn title(&self) -> String {
        let mark = if self.has_unsaved_changes() { "*" } else { "" };
        format!("{}{mark} - Curtain Call", self.file_name())
    }

    /// One pass of the whole interface.
    pub fn ui(&mut self, ui: &mut Ui) {
        let ctx = &ui.ctx().clone();
        let in_dialog = self.picker.is_open() || self.departure.is_some() || self.clips.is_open();
        let commands = if in_dialog { Vec::new() } else { self.pressed_commands(ctx) };
        self.advance_clock(ctx);

        let before = self.scene.clone();
        self.take_dropped_files(ctx);
        self.panels(ui);
        commands.into_iter().for_each(|command| self.run(ctx, command));
        self.accept_edits(ctx, before);
        self.cue_the_run(ctx);
        let before = self.scene.clone();
        egui::CentralPanel::no_frame().show(ui, |ui| {
            self.notices.show(ui);
            self.viewport(ui);
        });
        if self.scene != before {
            self.accept_edits(ctx, before);
        }
        self.file_dialogs(ctx);
        self.poll_export(ctx);
        self.poll_clips(ctx);
        clipboard::take_problem(ctx).iter().for_each(|problem| self.notices.error(problem));

        // Until the level is in, a sweep would judge the wrong ground.
        if !self.loader.is_busy() {
            self.sweep.follow(&self.preview);
        }
        self.sweep.poll(ctx, &mut self.notices);
        self.suggest.poll(ctx, self.sweep.study(), &mut self.notices);
        self.preview.playback.go_to(self.timeline.now);
        if let Some(compare) = &mut self.viewport.compare {
            compare.pinned.playback.go_to(self.timeline.now);
        }
        // A drag, a typed name or a file that is still loading is one step of undo.
        let mid_gesture = ctx.input(|input| input.pointer.any_down()) || ctx.text_edit_focused();
        if !mid_gesture && !self.loader.is_busy() {
            self.history.end_step(&self.scene);
        }
    }

    fn advance_clock(&mut self, ctx: &egui::Context) {
        match &self.sequence.projector.show {
            _ if self.workspace != Workspace::Sequence => {
                self.timeline.follow_hits(ctx, &self.preview.playback)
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
            let sequence::Sequence { projector, timeline, .. } = &mut self.sequence;
            projector.follow(ctx, &self.preview, &mut self.notices);
            if let Some(show) = &mut projector.show {
                show.go_to(timeline.now);
                timeline.now = show.now;
            }
        }
    }

    fn panels(&mut self, ui: &mut Ui) {
        Panel::top("menu").show(ui, |ui| {
            egui::MenuBar::new().ui(ui, |ui| {
                self.menus(ui);
                ui.separator();
                ui.spacing_mut().button_padding.x = 12.0;
                ui.selectable_value(&mut self.workspace, Workspace::LineUp, "Line-up");
                ui.selectable_value(&mut self.workspace, Workspace::Popups, "Popups");
                ui.selectable_value(&mut self.workspace, Workspace::Sequence, "Sequence");
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    self.sweep_badge(ui)
                });
            });
        });
        Panel::bottom("status")
            .show_separator_line(false)
            .show(ui, |ui| ui.horizontal(|ui| self.status_bar(ui)));
        let height = ui.available_height();
        if self.shows_the_run() {
            let panel = Panel::bottom("lanes")
                .resizable(true)
                .default_size(height * 0.32)
                .size_range(70.0..=(height * 0.7).max(70.0));
            panel.show(ui, |ui| {
                ui.add_space(4.0);
                self.run_timeline(ui);
            });
        } else {
            Panel::bottom("timeline").show(ui, |ui| {
                ui.add_space(4.0);
                match self.workspace {
                    Workspace::Sequence => self.close_up_timeline(ui),
                    _ => self.timeline.show_hits(ui, &self.preview.playback),
                }
            });
        }
        Panel::right("inspector").default_size(340.0).size_range(310.0..=520.0).show(ui, |ui| {
            ui.add_space(4.0);
            let scroll = ScrollArea::vertical().id_salt(self.workspace as u8).auto_shrink(false);
            scroll.show(ui, |ui| self.with_table_bodies(|app| app.inspector(ui)));
        });
        Panel::left("lists")
            .default_size(284.0)
            .size_range(250.0..=460.0)
            .show(ui, |ui| self.with_table_bodies(|app| app.lists(ui)));
    }

    /// Tells of cropped parties before anyone asks, and leads to them.
    fn sweep_badge(&mut self, ui: &mut Ui) {
        let Some(headline) = self.sweep.headline() else { return };
        let button = egui::Button::new(headline).fill(ui.visuals().extreme_bg_color);
        if ui
            .add(button)
            .on_hover_text("Every party that the body types can make. Click to see them.")
            .clicked()
        {
            (self.workspace, self.tab) = (Workspace::LineUp, lineup::Tab::Sweep);
        }
    }

    fn lists(&mut self, ui: &mut Ui) {
        ui.add_space(4.0);
        match self.workspace {
            Workspace::LineUp => self.lineup_lists(ui),
            Workspace::Popups => self.popup_lists(ui),
            Workspace::Sequence => self.sequence_lists(ui),
        }
    }

    fn inspector(&mut self, ui: &mut Ui) {
        let listed_here = |selection: &Selection| match selection {
            Selection::EnemyType(_) => self.workspace == Workspace::Popups,
            Selection::Member(_) | Selection::BodyType(_) => self.workspace == Workspace::LineUp,
        };
        details::show(
            ui,
            &mut self.scene,
            self.document.saved(),
            self.selection.filter(listed_here),
        );
        match self.workspace {
            Workspace::LineUp => self.lineup_inspector(ui),
            Workspace::Popups => self.popup_inspector(ui),
            Workspace::Sequence => self.sequence_inspector(ui),
        }
    }

    /// Brings the preview up to the edits made since `before`, unless they break a rule.
    fn accept_edits(&mut self, ctx: &egui::Context, before: Scene) {
        if self.scene != before {
            self.scene.keep_ranges_ordered(&before);
            if let Err(problem) = self.scene.check() {
                self.notices.error(&problem);
                self.scene = before;
            }
        }
        let file_arrived = self.loader.update(ctx, &mut self.scene, &mut self.notices);
        let mut showable = self.loader.showable(&self.scene);
        // The table's own group says what is wrong with it.
        _ = self.loader.assets.complete(&mut showable);
        if let Some(staged) = &self.staged {
            showable.members.clone_from(&staged.members);
        }
        if file_arrived || showable != self.preview.scene {
            let was_at = self.preview.stage.bounds.centre();
            self.preview = Preview::after(Some(&self.preview), showable, &self.loader.assets);
            self.studio.preview_changed();
            self.sequence.projector.preview_changed();
            self.sequence.close_up.checked = None;
            self.read_roles();
            self.verdicts = Verdicts::new(&self.preview.stage, &self.preview.scene.covered_areas());
            let moved = self.preview.stage.bounds.centre().distance(was_at);
            if moved > LOST_FROM_VIEW && !self.viewport.is_handling_party() {
                self.viewport.camera = FreeCamera::overview(&self.preview.stage);
            }
            // Readouts above were drawn from the old preview.
            ctx.request_repaint();
        }
    }
}
