//! The readability report, measured again in the background after each edit.

use std::sync::{Arc, Mutex, PoisonError};

use egui::{RichText, Ui};

use crate::analysis::readability::{Background, ReadabilityReport};
use crate::base::language::{Translator, tr};
use crate::frame::Swatches;
use crate::render::{Gpu, Renderer, check_readability};
use crate::ui::notices::Notices;
use crate::ui::task::Task;
use crate::ui::widgets::form::note;
use crate::ui::widgets::theme;

#[derive(Default)]
pub struct ReportPanel {
    /// Its own, so that measuring never holds up the window's.
    renderer: Arc<Mutex<Option<Renderer>>>,
    asked_of: Option<Swatches>,
    job: Option<Task<ReadabilityReport>>,
    report: Option<ReadabilityReport>,
}

impl ReportPanel {
    pub fn show(&mut self, ui: &mut Ui, swatches: &Swatches, notices: &mut Notices) {
        if self.asked_of.as_ref() != Some(swatches) && !ui.input(|input| input.pointer.any_down()) {
            self.measure(swatches.clone());
        }
        let was_measuring = self.job.is_some();
        let report = Task::finish(&mut self.job, ui.ctx(), notices);
        // After a failure, the last report must not pass for this one.
        if was_measuring && self.job.is_none() {
            self.report = report;
        }
        let current = self.job.is_none() && self.asked_of.as_ref() == Some(swatches);
        match self.report.as_ref().filter(|_| current).map(|report| report.failures.len()) {
            None if current => ui.weak(tr!(ui, "The check could not be made.")),
            None => ui.weak(tr!(ui, "Measuring…")),
            Some(0) => ui.label(RichText::new(tr!(ui, "Readable")).color(theme::GOOD).heading()),
            Some(_) => {
                ui.label(RichText::new(tr!(ui, "Not readable yet")).color(theme::BAD).heading())
            }
        };
        if let Some(report) = &self.report {
            ui.add_enabled_ui(current, |ui| details(ui, report, swatches));
        }
    }

    fn measure(&mut self, swatches: Swatches) {
        self.asked_of = Some(swatches.clone());
        let shared = self.renderer.clone();
        self.job = Some(Task::start(move |progress| {
            let mut slot = shared.lock().unwrap_or_else(PoisonError::into_inner);
            progress.advance(0)?;
            let renderer = slot
                .take()
                .filter(|kept| kept.gpu.check().is_ok())
                .map_or_else(|| Gpu::headless().map(Renderer::new), Ok)?;
            check_readability(&swatches, slot.insert(renderer), progress)
        }));
    }
}

fn details(ui: &mut Ui, report: &ReadabilityReport, swatches: &Swatches) {
    egui::Grid::new("readability").min_col_width(34.0).spacing([8.0, 0.0]).show(ui, |ui| {
        for heading in ["", tr!(ui, "Height"), tr!(ui, "Dark"), tr!(ui, "Bright"), tr!(ui, "Scene")]
        {
            ui.weak(heading);
        }
        ui.end_row();
        for one in &report.styles {
            let mark = |fine: bool| if fine { theme::GOOD } else { theme::BAD };
            ui.label(ui.translate(one.style.name()));
            ui.colored_label(
                mark(one.is_tall_enough(swatches.display.platform)),
                tr!(ui, "{height:.0} px", height = one.height_px),
            );
            for background in Background::ALL {
                ui.colored_label(
                    mark(one.reads_on(background)),
                    format!("{:.1}", one.shown_contrast(background)),
                );
            }
            ui.end_row();
        }
    });
    note(
        ui,
        tr!(
            ui,
            "Height at 1080p: PC needs 18 px and consoles 26. Contrast is WCAG's, against the worst pixel that touches the fill: it needs 4.5, or 3 from 18 px."
        ),
    );
    for (color, lines) in [(theme::BAD, &report.failures), (theme::CAUTION, &report.warnings)] {
        for line in lines {
            ui.add_space(3.0);
            ui.colored_label(color, ui.translate(line));
        }
    }
}
