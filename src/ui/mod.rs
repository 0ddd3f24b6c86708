//! The interface. It edits the scene, reads everything else, and knows nothing of the GPU.

mod command;
mod details;
mod editors;
mod form;
mod history;
mod job;
mod lineup;
mod loader;
mod navigation;
mod notices;
mod picker;
mod pictures;
mod popups;
mod roster;
mod saving;
mod status;
mod theme;
mod timeline;
mod viewport;

pub use command::Command;
pub use theme::install as install_theme;

use egui::{Panel, ScrollArea, Ui};

use crate::frame::Frame;
use crate::preview::Preview;
use crate::scene::{Document, Member, Opened, Scene};
use navigation::FreeCamera;
use roster::Selection;

/// A move of the party this far, in cm, would leave the free camera looking at nothing.
const LOST_FROM_VIEW: f64 = 3000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Workspace {
    LineUp,
    Popups,
}

pub struct App {
    document: Document,
    /// What the panels edit.
    pub scene: Scene,
    /// What the pictures show: the scene, less any file that is still loading.
    pub preview: Preview,
    history: history::History,
    loader: loader::Loader,

    workspace: Workspace,
    selection: Option<Selection>,
    viewport: viewport::Viewport,
    pub timeline: timeline::Timeline,
    pictures: pictures::Pictures,

    pub notices: notices::Notices,
    pub picker: picker::Picker,
    departure: Option<saving::Departure>,
    pub has_quit: bool,
    pub stats: status::FrameStats,
}

impl App {
    pub fn new(Opened { document, scene, warnings }: Opened) -> Self {
        let loader = loader::Loader::new(&scene);
        let preview = Preview::new(scene.clone(), &loader.assets);
        let mut notices = notices::Notices::default();
        warnings.iter().rev().for_each(|warning| notices.warn(warning));
        Self {
            history: history::History::new(&scene),
            workspace: Workspace::LineUp,
            selection: None,
            viewport: viewport::Viewport::new(&preview.stage),
            timeline: timeline::Timeline::new(&preview.playback),
            pictures: Default::default(),
            picker: Default::default(),
            departure: None,
            has_quit: false,
            stats: Default::default(),
            document,
            scene,
            preview,
            loader,
            notices,
        }
    }

    pub fn title(&self) -> String {
        let mark = if self.has_unsaved_changes() { "*" } else { "" };
        format!("{}{mark} - Curtain Call", self.file_name())
    }

    /// The frames for the pictures of the last pass, in the order of their texture ids.
    pub fn frames(&self) -> Vec<Frame<'_>> {
        self.pictures.frames(&self.preview)
    }

    /// One pass of the whole interface.
    pub fn ui(&mut self, ui: &mut Ui) {
        let ctx = &ui.ctx().clone();
        let in_dialog = self.picker.is_open() || self.departure.is_some();
        let commands = if in_dialog { Vec::new() } else { self.pressed_commands(ctx) };
        self.pictures.clear();
        self.timeline.advance(ctx, &self.preview.playback);

        let before = self.scene.clone();
        self.panels(ui);
        commands.into_iter().for_each(|command| self.run(ctx, command));
        self.accept_edits(ctx, before);
        egui::CentralPanel::no_frame().show(ui, |ui| {
            self.notices.show(ui);
            self.viewport(ui);
        });
        self.file_dialogs(ctx);

        self.preview.playback.go_to(self.timeline.now);
        // A drag, a typed name or a file that is still loading is one step of undo.
        let mid_gesture = ctx.input(|input| input.pointer.any_down()) || ctx.text_edit_focused();
        if !mid_gesture && !self.loader.is_busy() {
            self.history.end_step(&self.scene);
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
            });
        });
        Panel::bottom("timeline").show(ui, |ui| {
            ui.add_space(4.0);
            self.timeline.show(ui, &self.preview.playback);
            ui.horizontal(|ui| self.status_bar(ui));
        });
        Panel::right("inspector").default_size(340.0).size_range(310.0..=520.0).show(ui, |ui| {
            ui.add_space(4.0);
            let scroll = ScrollArea::vertical().id_salt(self.workspace as u8).auto_shrink(false);
            scroll.show(ui, |ui| self.inspector(ui));
        });
        Panel::left("lists")
            .default_size(236.0)
            .size_range(200.0..=400.0)
            .show(ui, |ui| self.lists(ui));
    }

    fn lists(&mut self, ui: &mut Ui) {
        let Self { scene, selection, workspace, preview, .. } = self;
        if *workspace == Workspace::LineUp {
            let frame = egui::Frame::new().inner_margin(egui::Margin::symmetric(0, 6));
            Panel::bottom("readout")
                .frame(frame)
                .show(ui, |ui| lineup::camera_readout(ui, &preview.stage));
        }
        ui.add_space(4.0);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match workspace {
            Workspace::LineUp => {
                roster::party(ui, scene, selection);
                roster::body_types(ui, scene, selection);
            }
            Workspace::Popups => roster::enemy_types(ui, scene, selection),
        });
    }

    fn inspector(&mut self, ui: &mut Ui) {
        let in_popups = self.workspace == Workspace::Popups;
        let listed_here =
            |selection: &Selection| matches!(selection, Selection::EnemyType(_)) == in_popups;
        details::show(
            ui,
            &mut self.scene,
            self.document.saved(),
            self.selection.filter(listed_here),
        );
        match self.workspace {
            Workspace::LineUp => lineup::inspector(ui, &mut self.scene),
            Workspace::Popups => {
                popups::inspector(ui, &mut self.scene);
                popups::hit_source(ui, &mut self.scene.hits);
            }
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
        let showable = self.loader.showable(&self.scene);
        if file_arrived || showable != self.preview.scene {
            let was_at = self.preview.stage.bounds.centre();
            self.preview = Preview::new(showable, &self.loader.assets);
            if self.preview.stage.bounds.centre().distance(was_at) > LOST_FROM_VIEW {
                self.viewport.camera = FreeCamera::overview(&self.preview.stage);
            }
            // Readouts above were drawn from the old preview.
            ctx.request_repaint();
        }
    }

    fn selected_member(&self) -> Option<&Member> {
        let Some(Selection::Member(index)) = self.selection else { return None };
        self.scene.members.get(index)
    }
}
