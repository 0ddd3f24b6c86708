//! The run's timeline: its buttons, and the scrubbing and zooming of its ruler and lanes.

use egui::{
    Align, Button, Color32, Label, Layout, Rangef, Rect, Response, RichText, ScrollArea, Ui, Vec2,
    vec2,
};

use super::time_axis::TimeAxis;
use super::{lanes, ruler};
use crate::base::language::{Translator, tr};
use crate::base::time::Ticks;
use crate::ui::context::PanelContext;
use crate::ui::menu_command::MenuCommand;
use crate::ui::widgets::{Clock, named, theme};

const NAME_WIDTH: f32 = 112.0;
const SCROLL_BAR_ROOM: f32 = 14.0;
const STEP_BUTTON_SIZE: Vec2 = vec2(26.0, 24.0);
const MIN_SHOWN_SECS: f64 = 1.0;
/// A zoom to the settlement starts this much earlier, so that its start is clear of the edge.
const LEAD_IN_SECS: f64 = 0.5;

pub struct RunTimeline {
    pub clock: Clock,
    /// The start and the end of what is on show, unless that is the whole run.
    zoom_secs: Option<[f64; 2]>,
}

impl Default for RunTimeline {
    fn default() -> Self {
        Self { clock: Clock::playing_from(Ticks(0)), zoom_secs: None }
    }
}

impl RunTimeline {
    pub fn go_to_phase(&mut self, start: Ticks, [shown_from, shown_to]: [Ticks; 2]) {
        self.clock.now = start;
        self.clock.range = None;
        self.zoom_secs = Some([(shown_from.secs() - LEAD_IN_SECS).max(0.0), shown_to.secs()]);
    }

    pub fn zoomed_part(&self) -> Option<[Ticks; 2]> {
        self.zoom_secs.map(|ends| ends.map(Ticks::from_secs))
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let Some(run) = context.run() else { return ui.take_available_space() };
        let recording = &run.recording;
        ui.horizontal(|ui| self.show_buttons(ui, context, recording.end));

        let area = ui.available_rect_before_wrap();
        let run_secs = recording.end.secs();
        self.keep_up_with_playhead();
        let axis = self.axis_in(area, run_secs);
        self.zoom_and_pan(ui, area, axis, run_secs);

        ui.spacing_mut().item_spacing.y = 1.0;
        let ruler = ruler::show(ui, context, axis);
        self.scrub(&ruler, axis);
        ScrollArea::vertical().id_salt("lanes").auto_shrink(false).show(ui, |ui| {
            let shows_network = context.preferences.shows_programmer_tools;
            for lane in lanes::in_order_for(context.subject, recording, shows_network) {
                let track = lanes::show(ui, axis, lane, recording, shows_network);
                self.scrub(&track, axis);
            }
        });
        self.paint_playhead(ui, axis, area.y_range());
    }

    fn show_buttons(&mut self, ui: &mut Ui, context: &mut PanelContext, end: Ticks) {
        self.clock.buttons(ui, [Ticks(0), end]);
        for (icon, command) in
            [("⏮", MenuCommand::Rewind), ("⏴", MenuCommand::StepBack), ("⏵", MenuCommand::StepOn)]
        {
            let button = ui.add_sized(STEP_BUTTON_SIZE, Button::new(icon));
            let button = named(button, &ui.translate(command.title()));
            if button.on_hover_text(command.tooltip(ui.ctx())).clicked() {
                context.outbox.send(command);
            }
        }
        ui.checkbox(&mut self.clock.looping, tr!(ui, "Loop"));
        if let Some([from, to]) = self.clock.range {
            let title = tr!(ui, "{from:.2} to {to:.2} s  ×", from = from.secs(), to = to.secs());
            if ui.button(title).on_hover_text(tr!(ui, "Play the whole run again")).clicked() {
                self.clock.range = None;
            }
        }
        if self.zoom_secs.is_some() && ui.button(tr!(ui, "Show all")).clicked() {
            self.zoom_secs = None;
        }
        let export = Button::new(tr!(ui, "Export a clip…"));
        if ui.add_enabled(context.can_run(MenuCommand::ExportClip), export).clicked() {
            context.outbox.send(MenuCommand::ExportClip);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let hint = tr!(ui, "Drag: scrub  ·  Shift-drag: choose a range  ·  Ctrl+wheel: zoom");
            ui.add(Label::new(RichText::new(hint).small().weak()).truncate());
        });
    }

    /// A zoomed view turns the page when the playhead runs out of it.
    fn keep_up_with_playhead(&mut self) {
        let now_secs = self.clock.now.secs();
        if let Some([start, end]) = self.zoom_secs
            && self.clock.playing
            && !(start..=end).contains(&now_secs)
        {
            self.zoom_secs = Some([now_secs, now_secs + end - start]);
        }
    }

    fn axis_in(&self, area: Rect, run_secs: f64) -> TimeAxis {
        let left = area.left() + NAME_WIDTH;
        let right = (area.right() - SCROLL_BAR_ROOM).max(left + 1.0);
        // An edit may have ended the run before the zoomed part.
        let zoom_secs = self.zoom_secs.filter(|&[start, _]| start < run_secs);
        let [start_secs, end_secs] = zoom_secs.unwrap_or([0.0, run_secs]);
        TimeAxis { x_range: Rangef::new(left, right), start_secs, end_secs }
    }

    /// Ctrl+wheel zooms about the pointer, and a middle drag or a sideways scroll pans.
    fn zoom_and_pan(&mut self, ui: &Ui, area: Rect, axis: TimeAxis, run_secs: f64) {
        let pointer = ui.pointer_hover_pos().filter(|_| ui.rect_contains_pointer(area));
        let Some(pointer) = pointer else { return };
        let zoom = ui.input(|input| input.zoom_delta());
        let pan = ui.input(|input| {
            let dragged = if input.pointer.middle_down() { input.pointer.delta().x } else { 0.0 };
            input.smooth_scroll_delta.x + dragged
        });
        if zoom == 1.0 && pan == 0.0 {
            return;
        }
        let shown_secs = (axis.duration_secs() / f64::from(zoom)).max(MIN_SHOWN_SECS);
        let pivot_secs = axis.secs_at(pointer.x);
        let share_before_pivot = (pivot_secs - axis.start_secs) / axis.duration_secs();
        let share_panned = f64::from(pan / axis.x_range.span());
        let start_secs = pivot_secs - (share_before_pivot + share_panned) * shown_secs;
        self.zoom_secs = (shown_secs < run_secs).then(|| {
            let start_secs = start_secs.clamp(0.0, run_secs - shown_secs);
            [start_secs, start_secs + shown_secs]
        });
    }

    /// A drag moves the playhead. With Shift it also chooses the range that plays.
    fn scrub(&mut self, track: &Response, axis: TimeAxis) {
        let is_pressed = track.clicked() || track.ctx.input(|input| input.pointer.primary_down());
        let Some(pointer) = track.interact_pointer_pos().filter(|_| is_pressed) else { return };
        let time = axis.time_at(pointer.x);
        self.clock.stop_at(time);
        if track.ctx.input(|input| input.modifiers.shift)
            && let Some(origin) = track.ctx.input(|input| input.pointer.press_origin())
        {
            let anchor = axis.time_at(origin.x);
            self.clock.range = (anchor != time).then(|| [anchor.min(time), anchor.max(time)]);
        }
    }

    fn paint_playhead(&self, ui: &Ui, axis: TimeAxis, y_range: Rangef) {
        let painter = ui.painter_at(Rect::from_x_y_ranges(axis.x_range.expand(1.0), y_range));
        if let Some([from, to]) = self.clock.range {
            let range = Rect::from_x_y_ranges(axis.x_of(from)..=axis.x_of(to), y_range);
            painter.rect_filled(range, 0.0, Color32::from_white_alpha(18));
        }
        painter.vline(axis.x_of(self.clock.now), y_range, (2.0, theme::ACCENT));
    }
}
