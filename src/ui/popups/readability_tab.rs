//! The Readability tab: its report is measured again in the background after each edit.

use std::sync::{Arc, Mutex, PoisonError};

use egui::{RichText, Ui};

use crate::analysis::readability::{Background, ReadabilityReport};
use crate::base::language::{Text, Translator, text, tr};
use crate::base::memo::Memo;
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::frame::Swatches;
use crate::project::Preview;
use crate::render::{Gpu, Renderer, check_readability};
use crate::ui::background::KeyedTask;
use crate::ui::common::text_table;
use crate::ui::context::{PanelContext, Subject};
use crate::ui::tabs::TabPanel;
use crate::ui::widgets::form::note;
use crate::ui::widgets::theme;

#[derive(Default)]
pub struct ReadabilityTab {
    /// It has its own, so that measuring never holds up the window's.
    renderer: Arc<Mutex<Option<Renderer>>>,
    swatches: Memo<Shared<Preview>, Swatches>,
    report: KeyedTask<Swatches, ReadabilityReport>,
}

impl TabPanel for ReadabilityTab {
    fn title(&self) -> Text {
        text!("Readability")
    }

    fn subject(&self) -> Subject {
        Subject::Popups
    }

    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let swatches = &*self.swatches.get(context.preview, |preview| Swatches::new(preview));
        // A drag is measured once, when it ends.
        if !ui.input(|input| input.pointer.any_down()) && self.report.follow(Some(swatches)) {
            let renderer = self.renderer.clone();
            self.report.start(move |swatches, progress| measure(&swatches, &renderer, progress));
        }
        context.outbox.report(self.report.poll(ui.ctx()));

        if self.report.running().is_some() || self.report.inputs() != Some(swatches) {
            ui.weak(tr!(ui, "Measuring…"));
            if let Some(earlier) = self.report.latest() {
                ui.add_enabled_ui(false, |ui| show_details(ui, earlier, swatches));
            }
        } else if let Some(report) = self.report.current() {
            let (verdict, color) = match report.failures.is_empty() {
                true => (tr!(ui, "Readable"), theme::GOOD),
                false => (tr!(ui, "Not readable yet"), theme::BAD),
            };
            ui.label(RichText::new(verdict).color(color).heading());
            ui.scope(|ui| show_details(ui, report, swatches));
        } else {
            ui.weak(tr!(ui, "The check could not be made."));
        }
    }
}

fn measure(
    swatches: &Swatches,
    kept_renderer: &Mutex<Option<Renderer>>,
    progress: &Progress,
) -> Result<ReadabilityReport> {
    let mut kept_renderer = kept_renderer.lock().unwrap_or_else(PoisonError::into_inner);
    // This may have been cancelled while it waited for the lock.
    progress.advance(0)?;
    let renderer = match kept_renderer.take() {
        Some(renderer) if renderer.gpu.check().is_ok() => renderer,
        _ => Renderer::new(Gpu::headless()?),
    };
    check_readability(swatches, kept_renderer.insert(renderer), progress)
}

fn show_details(ui: &mut Ui, report: &ReadabilityReport, swatches: &Swatches) {
    let marked = |text: String, is_fine: bool| {
        RichText::new(text).color(if is_fine { theme::GOOD } else { theme::BAD })
    };
    let mut rows = Vec::new();
    for measured in &report.styles {
        let height = tr!(ui, "{height:.0} px", height = measured.height_px);
        let mut cells = vec![
            ui.translate(measured.style.name()).into(),
            marked(height, measured.is_tall_enough(swatches.display.platform)),
        ];
        for background in Background::ALL {
            let contrast = format!("{:.1}", measured.shown_contrast(background));
            cells.push(marked(contrast, measured.reads_on(background)));
        }
        rows.push(cells);
    }
    let headings = ["", tr!(ui, "Height"), tr!(ui, "Dark"), tr!(ui, "Bright"), tr!(ui, "Scene")];
    text_table::show(ui, &headings, rows);
    let limits = tr!(
        ui,
        "Height at 1080p: PC needs 18 px and consoles 26. Contrast is WCAG's, against the worst pixel that touches the fill: it needs 4.5, or 3 from 18 px."
    );
    note(ui, limits);
    for (color, lines) in [(theme::BAD, &report.failures), (theme::CAUTION, &report.warnings)] {
        for line in lines {
            ui.add_space(3.0);
            ui.colored_label(color, ui.translate(line));
        }
    }
}
