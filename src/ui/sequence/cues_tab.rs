//! The Cues tab: the list of cues, and the log of what the run does.

use egui::scroll_area::ScrollBarVisibility;
use egui::{Align, Layout, RichText, Sense, Ui};
use egui_extras::{Column, TableBuilder};

use crate::base::language::{Translator, text, tr};
use crate::base::user_text::excerpt;
use crate::scene::Scene;
use crate::sim::{EventKind, RunAtTime};
use crate::ui::command::PanelCommand;
use crate::ui::common::cues::time_of;
use crate::ui::common::entry_list::{ListRow, REMOVE_BUTTON_WIDTH};
use crate::ui::context::PanelContext;
use crate::ui::tabs::TabPanel;
use crate::ui::widgets::{WidgetContext, icon_button, note, theme};
use crate::wording::describe_event;

const EVENT_ROW_HEIGHT: f32 = 16.0;
const EVENT_FONT_SIZE: f32 = 11.5;
const TIME_COLUMN_WIDTH: f32 = 44.0;
const MIN_LOG_HEIGHT: f32 = 120.0;
/// While the run plays, the log scrolls to keep the latest event this far down.
const LATEST_EVENT_SHARE: f32 = 0.7;

pub struct CuesTab;

impl TabPanel for CuesTab {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let Some(run) = context.run() else { return };
        if context.scene.cues.is_empty() {
            let advice = text!(
                "A command from the console or a button becomes a cue here, at the playhead's time."
            );
            return note(ui, advice);
        }
        show_cue_list(ui, context, run);
    }

    fn show_inspector(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let widgets = context.widgets;
        if let Some(index) = context.selection.cue_in(context.scene) {
            widgets.group(ui, text!("Selected cue"), true, |ui| {
                show_cue(ui, widgets, context.scene, index)
            });
        }
        widgets.group(ui, text!("Events"), true, |ui| show_event_log(ui, context));
    }
}

fn show_cue_list(ui: &mut Ui, context: &mut PanelContext, run: &RunAtTime) {
    let mut cues: Vec<_> = context.scene.cues.iter().enumerate().collect();
    cues.sort_by_key(|(_, cue)| time_of(cue, &run.recording));
    let mut removed = None;
    for (index, cue) in cues {
        let time = time_of(cue, &run.recording);
        let command = &cue.command;
        let color = if context.scene.command(command).is_ok() { theme::TEXT } else { theme::BAD };
        let row = ListRow::new(
            RichText::new(excerpt(command)).color(color),
            RichText::new(tr!(ui, "{secs:.2} s", secs = time.secs())).weak(),
        );
        ui.horizontal(|ui| {
            let name = tr!(ui, "Cue {command}", command);
            let width = ui.available_width() - REMOVE_BUTTON_WIDTH;
            if row.show(ui, &name, width, context.selection.cue == Some(index)).clicked() {
                context.outbox.send(PanelCommand::SelectCue(Some(index)));
                context.outbox.send(PanelCommand::StopAt(time));
            }
            if icon_button(ui, "×", &tr!(ui, "Delete {command}", command)).clicked() {
                removed = Some(index);
            }
        });
    }
    if let Some(index) = removed {
        context.scene.cues.remove(index);
        context.outbox.send(PanelCommand::SelectCue(None));
    }
}

fn show_cue(ui: &mut Ui, widgets: WidgetContext, scene: &mut Scene, index: usize) {
    widgets.unmarked_form(ui, &mut scene.cues[index]).rows(&["command", "at", "after"]);
    match scene.command(&scene.cues[index].command) {
        Ok(command) => note(ui, ui.language().look_up(command.syntax().help)),
        Err(reason) => _ = ui.colored_label(theme::BAD, ui.translate(reason)),
    }
}

/// Lists every event of the run. Those still to come are faint, and a click goes to one.
fn show_event_log(ui: &mut Ui, context: &mut PanelContext) {
    let Some(run) = context.run() else { return };
    let language = ui.language();
    let events = &run.recording.events;
    let past_count = run.recording.events_until(run.now).len();
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = EVENT_ROW_HEIGHT;
    let room_below = ui.clip_rect().bottom() - ui.cursor().top();
    let height = (room_below - EVENT_ROW_HEIGHT).max(MIN_LOG_HEIGHT);

    let mut table = TableBuilder::new(ui)
        .sense(Sense::click())
        .cell_layout(Layout::left_to_right(Align::Center))
        .column(Column::exact(TIME_COLUMN_WIDTH))
        .column(Column::remainder().clip(true))
        .min_scrolled_height(MIN_LOG_HEIGHT)
        .max_scroll_height(height)
        .auto_shrink(false)
        // A bar that slid in would widen the panel.
        .scroll_bar_visibility(ScrollBarVisibility::AlwaysVisible);
    if context.playhead.playing {
        let offset = past_count as f32 * EVENT_ROW_HEIGHT - height * LATEST_EVENT_SHARE;
        table = table.vertical_scroll_offset(offset.max(0.0));
    }
    table.body(|body| {
        body.rows(EVENT_ROW_HEIGHT, events.len(), |mut row| {
            let event = &events[row.index()];
            let color = match event.what {
                _ if event.what.is_warning() => theme::CAUTION,
                EventKind::Command { .. } => theme::ACCENT,
                _ => theme::TEXT,
            };
            let color = if row.index() < past_count { color } else { color.gamma_multiply(0.5) };
            let description = language.translate(describe_event(&event.what, run.setup()));
            for text in [format!("{:.2}", event.t.secs()), description] {
                row.col(|ui| _ = ui.label(RichText::new(text).size(EVENT_FONT_SIZE).color(color)));
            }
            if row.response().clicked() {
                context.outbox.send(PanelCommand::StopAt(event.t));
            }
        });
    });
}
