//! The status bar: loading, and the frame statistics.

use egui::Ui;

use super::App;
use crate::base::language::tr;
use crate::ui::widgets::theme;

/// What the window measured of the last frames.
#[derive(Clone, Default)]
pub struct FrameStats {
    pub adapter: String,
    /// Building the interface and the draw commands.
    pub cpu_ms: f32,
    /// That, and waiting for the device.
    pub frame_ms: f32,
    pub ring_bytes: usize,
    pub first_frame_ms: Option<f32>,
}

impl App {
    pub(super) fn status_bar(&mut self, ui: &mut Ui) {
        self.loader.show_progress(ui, &mut self.project);
        self.export.take_if(|export| export.show(ui, tr!(ui, "Exporting")));
        self.sequence.player.show_progress(ui);
        self.clips.show_progress(ui);
        let show = self.sequence.player.show.as_ref().filter(|_| self.shows_the_run());
        let live = show.map_or(&self.playback, |show| &show.playback).live();
        if live.overflow() > 0 {
            let text = tr!(
                ui,
                "{count} oldest popups dropped: the limit is 1,048,576 alive",
                count = live.overflow()
            );
            ui.colored_label(theme::CAUTION, text);
        }
        let FrameStats { adapter, cpu_ms, frame_ms, ring_bytes, first_frame_ms } =
            &self.user_state.stats;
        let text = tr!(
            ui,
            "popups: {count} in {kilobytes} KB  ·  CPU {cpu_ms:.1} ms  ·  frame {frame_ms:.0} ms  ·  {adapter}",
            count = live.serials().len(),
            kilobytes = ring_bytes >> 10,
            cpu_ms,
            frame_ms,
            adapter
        );
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.add(egui::Label::new(egui::RichText::new(text).small().weak()).truncate())
                .on_hover_text(tr!(
                    ui,
                    "The first frame took {millis:.0} ms.",
                    millis = first_frame_ms.unwrap_or_default()
                ));
        });
    }
}
