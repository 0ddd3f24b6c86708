//! The Sequence workspace: the run on its timeline, and each role's camera.

mod close_up;
mod console;
mod cues;
mod curve;
mod fight;
mod lanes;
mod player;
mod roles;
mod ruler;
mod settlement;
mod tween;

use egui::{Panel, ScrollArea, Ui};
pub use tween::place_markers;

use super::App;
use crate::base::language::tr;
use crate::base::time::Ticks;
use crate::ui::widgets::timeline::Timeline;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Fight,
    Settlement,
    Cues,
    Roles,
}

pub struct Sequence {
    pub tab: Tab,
    pub timeline: Timeline,
    pub player: player::RunPlayer,
    pub close_up: close_up::Editor,
    lanes: lanes::Lanes,
    console: console::Console,
    /// A place among the scene's cues.
    chosen_cue: Option<usize>,
    /// The place of the member whom the buttons act on.
    chosen_member: usize,
    cameras: roles::RoleCameras,
}

impl Default for Sequence {
    fn default() -> Self {
        Self {
            tab: Tab::Fight,
            timeline: Timeline::playing_from(Ticks(0)),
            player: Default::default(),
            close_up: Default::default(),
            lanes: Default::default(),
            console: Default::default(),
            chosen_cue: None,
            chosen_member: 0,
            cameras: Default::default(),
        }
    }
}

impl App {
    /// Whether the run is on the screen.
    pub(super) fn shows_the_run(&self) -> bool {
        self.workspace == super::Workspace::Sequence && self.sequence.tab != Tab::Roles
    }

    pub(super) fn sequence_lists(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            for (tab, title) in [
                (Tab::Fight, tr!(ui, "Fight")),
                (Tab::Settlement, tr!(ui, "Settlement")),
                (Tab::Cues, tr!(ui, "Cues")),
                (Tab::Roles, tr!(ui, "Roles")),
            ] {
                ui.selectable_value(&mut self.sequence.tab, tab, title);
            }
        });
        ui.separator();
        if self.shows_the_run() {
            let frame = egui::Frame::new().inner_margin(egui::Margin::symmetric(0, 5));
            Panel::bottom("console").frame(frame).show(ui, |ui| self.console(ui));
        }
        let tab = self.sequence.tab;
        ScrollArea::vertical().id_salt(("sequence", tab as u8)).auto_shrink(false).show(ui, |ui| {
            match tab {
                Tab::Fight => self.fight_tab(ui),
                Tab::Settlement => self.settlement_tab(ui),
                Tab::Cues => self.cue_list(ui),
                Tab::Roles => self.role_list(ui),
            }
        });
    }

    pub(super) fn sequence_inspector(&mut self, ui: &mut Ui) {
        match self.sequence.tab {
            Tab::Fight => self.fight_inspector(ui),
            Tab::Settlement => self.settlement_inspector(ui),
            Tab::Cues => self.cue_inspector(ui),
            Tab::Roles => self.role_inspector(ui),
        }
    }
}
