//! The Popups workspace.

mod inspector;
mod presets;
mod report;
mod track;

use std::cell::OnceCell;

use egui::{ScrollArea, Ui};
pub use inspector::overrides;

use super::{App, roster};
use crate::analysis::hit_statistics::HitStatistics;
use crate::base::language::tr;
use crate::frame::Swatches;
use crate::popup::{Hits, Style};
use crate::project::Preview;
use crate::scene::HitSettings;
use crate::ui::widgets::form::{Form, note};
use crate::ui::widgets::histogram;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Hits,
    Presets,
    Readability,
}

pub struct PopupPanel {
    tab: Tab,
    /// The one that the Style group edits.
    style: Style,
    pub report: report::ReportPanel,
    /// Worked out from the preview when first shown.
    evidence: OnceCell<HitStatistics>,
    swatches: OnceCell<Swatches>,
}

impl Default for PopupPanel {
    fn default() -> Self {
        Self {
            tab: Tab::Hits,
            style: Style::Critical,
            report: Default::default(),
            evidence: OnceCell::new(),
            swatches: OnceCell::new(),
        }
    }
}

impl PopupPanel {
    pub fn preview_changed(&mut self) {
        (self.evidence, self.swatches) = Default::default();
    }

    pub fn swatches(&self, preview: &Preview) -> &Swatches {
        self.swatches.get_or_init(|| Swatches::new(preview))
    }
}

impl App {
    pub(super) fn popup_lists(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            for (tab, title) in [
                (Tab::Hits, tr!(ui, "Hits")),
                (Tab::Presets, tr!(ui, "Presets")),
                (Tab::Readability, tr!(ui, "Readability")),
            ] {
                ui.selectable_value(&mut self.popup_panel.tab, tab, title);
            }
        });
        ui.separator();
        ScrollArea::vertical()
            .id_salt(("popups", self.popup_panel.tab as u8))
            .auto_shrink(false)
            .show(ui, |ui| match self.popup_panel.tab {
                Tab::Hits => self.hits_tab(ui),
                Tab::Presets => presets::show(ui, &mut self.scene.popup, &mut self.notices),
                Tab::Readability => {
                    let swatches = self.popup_panel.swatches(&self.preview).clone();
                    self.popup_panel.report.show(ui, &swatches, &mut self.notices);
                }
            });
    }

    fn hits_tab(&mut self, ui: &mut Ui) {
        let combat = self.preview.combat();
        Form::new(ui, &mut self.scene.hits, &HitSettings::default()).rows(&["log"]);
        let count = crate::base::language::grouped(combat.hits.count() as u64);
        match combat.hits {
            Hits::Log { .. } => note(ui, &tr!(ui, "{count} hits from the log.", count)),
            Hits::Stream(_) | Hits::Fight(_) => note(
                ui,
                &tr!(
                    ui,
                    "{count} made-up hits. Choose a real log, or drop one on the window.",
                    count
                ),
            ),
        }
        let evidence = self.popup_panel.evidence.get_or_init(|| HitStatistics::new(combat));
        histogram::show(ui, evidence, &mut self.scene.popup);
        histogram::shares(ui, evidence, &self.scene.popup);
        ui.separator();
        roster::enemy_types(ui, &mut self.scene, &mut self.selection);
    }

    pub(super) fn popup_inspector(&mut self, ui: &mut Ui) {
        inspector::show(ui, &mut self.scene, &mut self.popup_panel.style);
    }
}
