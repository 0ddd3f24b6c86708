//! The list of cues, and the log of what the run has done.

use egui::{Button, RichText, ScrollArea, Ui, vec2};

use crate::base::language::{Translator, text, tr};
use crate::base::time::Ticks;
use crate::scene::{Cue, CueClock};
use crate::sim::{EventKind, Recording};
use crate::ui::App;
use crate::ui::widgets::form::{Form, icon_button, named, note};
use crate::ui::widgets::theme;

/// When a cue's clock starts.
pub fn clock_start(cue: &Cue, recording: &Recording) -> Ticks {
    match cue.after {
        CueClock::Start => Ticks(0),
        CueClock::MatchEnd => recording.match_end,
    }
}

impl App {
    pub(super) fn cue_list(&mut self, ui: &mut Ui) {
        let Some(show) = &self.sequence.player.show else { return };
        if self.scene.cues.is_empty() {
            return note(
                ui,
                tr!(
                    ui,
                    "A command from the console or a button becomes a cue here, at the playhead's time."
                ),
            );
        }
        let time_of = |cue: &Cue| clock_start(cue, &show.recording) + Ticks::from_secs(cue.at);
        let mut cues: Vec<_> = self.scene.cues.iter().enumerate().collect();
        cues.sort_by_key(|(_, cue)| time_of(cue));
        let mut removed = None;
        for (index, cue) in cues {
            let color =
                if self.scene.command(&cue.command).is_ok() { theme::TEXT } else { theme::BAD };
            let title = RichText::new(crate::base::user_text::excerpt(&cue.command)).color(color);
            let button = Button::selectable(self.sequence.chosen_cue == Some(index), title)
                .right_text(
                    RichText::new(tr!(ui, "{secs:.2} s", secs = time_of(cue).secs())).weak(),
                );
            ui.horizontal(|ui| {
                let size = vec2(ui.available_width() - 24.0, theme::ROW_HEIGHT);
                if named(
                    ui.add_sized(size, button.truncate()),
                    &tr!(ui, "Cue {command}", command = cue.command),
                )
                .clicked()
                {
                    self.sequence.chosen_cue = Some(index);
                    self.sequence.timeline.stop_at(time_of(cue));
                }
                if icon_button(ui, "×", &tr!(ui, "Delete {command}", command = cue.command))
                    .clicked()
                {
                    removed = Some(index);
                }
            });
        }
        if removed.is_some() {
            self.sequence.chosen_cue = removed;
            self.delete_chosen_cue();
        }
    }

    pub(in crate::ui) fn chosen_cue(&self) -> Option<usize> {
        self.sequence
            .chosen_cue
            .filter(|&index| self.shows_the_run() && index < self.scene.cues.len())
    }

    pub(in crate::ui) fn delete_chosen_cue(&mut self) {
        if let Some(index) = self.chosen_cue() {
            self.scene.cues.remove(index);
            self.sequence.chosen_cue = None;
        }
    }

    pub(super) fn cue_inspector(&mut self, ui: &mut Ui) {
        if let Some(index) = self.chosen_cue() {
            theme::group(ui, text!("Selected cue"), true, |ui| {
                let baseline = self.scene.cues[index].clone();
                Form::new(ui, &mut self.scene.cues[index], &baseline)
                    .rows(&["command", "at", "after"]);
                match self.scene.command(&self.scene.cues[index].command) {
                    Ok(command) => note(ui, ui.language().look_up(command.syntax().help)),
                    Err(why) => _ = ui.colored_label(theme::BAD, ui.translate(why)),
                }
            });
        }
        theme::group(ui, text!("Events"), true, |ui| self.event_log(ui));
    }

    /// Everything in the run. What is still to come is faint, and a click goes there.
    fn event_log(&mut self, ui: &mut Ui) {
        let Some(show) = &self.sequence.player.show else { return };
        let (events, timeline) = (&show.recording.events, &mut self.sequence.timeline);
        let (past, row_height) = (show.recording.events_until(show.now).len(), 16.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = row_height;
        let height = (ui.clip_rect().bottom() - ui.cursor().top() - 12.0).max(120.0);
        let mut area = ScrollArea::vertical().max_height(height).auto_shrink(false);
        // A bar that slid in would widen the panel.
        area = area.scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysVisible);
        if timeline.playing {
            area = area.vertical_scroll_offset((past as f32 * row_height - height * 0.7).max(0.0));
        }
        area.show_rows(ui, row_height, events.len(), |ui, rows| {
            for (row, event) in rows.clone().zip(&events[rows]) {
                let color = match event.what {
                    _ if event.what.is_warning() => theme::CAUTION,
                    EventKind::Command { .. } => theme::ACCENT,
                    _ => theme::TEXT,
                };
                let text = format!(
                    "{:.2}  {}",
                    event.t.secs(),
                    ui.translate(crate::wording::describe_event(&event.what, show.setup()))
                );
                let text = RichText::new(text)
                    .size(11.5)
                    .color(color.gamma_multiply(if row < past { 1.0 } else { 0.5 }));
                if ui.add(egui::Label::new(text).truncate().sense(egui::Sense::click())).clicked() {
                    timeline.stop_at(event.t);
                }
            }
        });
    }
}
