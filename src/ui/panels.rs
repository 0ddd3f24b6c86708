//! The window's panels, and what each workspace puts in them.

use egui::{Panel, ScrollArea, Ui};

use super::selection::Selection;
use super::{App, Workspace, details};

impl App {
    pub(super) fn panels(&mut self, ui: &mut Ui) {
        Panel::top("menu").show(ui, |ui| egui::MenuBar::new().ui(ui, |ui| self.top_bar(ui)));
        Panel::bottom("status")
            .show_separator_line(false)
            .show(ui, |ui| ui.horizontal(|ui| self.status_bar(ui)));
        let room = ui.available_size();
        if self.shows_the_run() {
            let panel =
                Panel::bottom("lanes").resizable(true).size_range(70.0..=(room.y * 0.7).max(70.0));
            self.remembered(ui, panel, ("lanes", 1), room.y * 0.32, Self::run_timeline);
        } else {
            Panel::bottom("timeline").show(ui, |ui| {
                ui.add_space(4.0);
                match self.workspace {
                    Workspace::Sequence => self.close_up_timeline(ui),
                    _ => self.timeline.show_hits(ui, &self.playback),
                }
            });
        }
        self.remembered(
            ui,
            Panel::right("inspector").size_range(310.0..=520.0),
            ("inspector", 0),
            340.0,
            |app, ui| {
                let tab = (app.workspace == Workspace::Sequence).then_some(app.sequence.tab as u8);
                let scroll =
                    ScrollArea::vertical().id_salt((app.workspace as u8, tab)).auto_shrink(false);
                scroll.show(ui, |ui| app.with_table_bodies(|app| app.inspector(ui)));
            },
        );
        self.remembered(
            ui,
            Panel::left("lists").size_range(250.0..=460.0),
            ("lists", 0),
            284.0,
            |app, ui| app.with_table_bodies(|app| app.lists(ui)),
        );
    }

    /// A panel that opens at the size, along one axis, that it was last dragged to.
    fn remembered(
        &mut self,
        ui: &mut Ui,
        panel: Panel,
        (name, axis): (&str, usize),
        first_size: f32,
        contents: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let size = self.user_state.preferences.panels.get(name).copied().unwrap_or(first_size);
        let shown = panel.default_size(size).show(ui, |ui| {
            ui.add_space(4.0);
            contents(self, ui)
        });
        let dragged_to = shown.response.rect.size()[axis].round();
        if ui.input(|input| input.pointer.any_released()) && (dragged_to - size).abs() > 1.0 {
            self.user_state.preferences.panels.insert(name.into(), dragged_to);
        }
    }

    fn lists(&mut self, ui: &mut Ui) {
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
            self.project.document().saved(),
            self.selection.filter(listed_here),
        );
        match self.workspace {
            Workspace::LineUp => self.lineup_inspector(ui),
            Workspace::Popups => self.popup_inspector(ui),
            Workspace::Sequence => self.sequence_inspector(ui),
        }
    }
}
