//! The run's timeline: its transport, and a lane for each thing that changes.

use egui::{
    Align2, Color32, FontId, PointerButton, Rangef, Rect, Response, ScrollArea, Sense, Ui, pos2,
    vec2,
};

use crate::base::language::{Text, Translator, text, tr};
use crate::base::time::Ticks;
use crate::sim::{Lane, LaneKind, Recording, Tone};
use crate::ui::widgets::form::named;
use crate::ui::widgets::theme;
use crate::ui::{App, Command};

const NAME_WIDTH: f32 = 112.0;
const LANE_HEIGHT: f32 = 14.0;
pub const FONT: FontId = FontId::proportional(10.5);
const SHORTEST_VIEW_SECS: f64 = 1.0;

#[derive(Default)]
pub struct Lanes {
    /// The seconds on show, if not all of them.
    zoom: Option<[f64; 2]>,
}

/// Time along the screen.
#[derive(Clone, Copy)]
pub struct Axis {
    pub across: Rangef,
    pub secs: [f64; 2],
}

impl Axis {
    pub fn length(&self) -> f64 {
        self.secs[1] - self.secs[0]
    }

    pub fn x(&self, time: Ticks) -> f32 {
        let share = ((time.secs() - self.secs[0]) / self.length()).clamp(-1.0, 2.0);
        self.across.min + self.across.span() * share as f32
    }

    /// To a hundredth of a second, which is one step.
    pub fn time(&self, x: f32) -> Ticks {
        let share = f64::from((self.across.clamp(x) - self.across.min) / self.across.span());
        Ticks::from_secs(((self.secs[0] + share * self.length()) * 100.0).round() / 100.0)
    }
}

fn color(tone: Tone) -> Color32 {
    let [red, green, blue] = match tone {
        Tone::Quiet => [0x44, 0x46, 0x4c],
        Tone::Good => [0x2c, 0x52, 0x3a],
        Tone::Busy => [0x35, 0x5a, 0x86],
        Tone::Caution => [0x94, 0x64, 0x1e],
        Tone::Bad => [0xa0, 0x32, 0x32],
        Tone::Dark => [0x4a, 0x38, 0x6e],
    };
    Color32::from_rgb(red, green, blue)
}

fn title(row: LaneKind, recording: &Recording) -> Text {
    let name = |who: usize| recording.setup.party[who].member.title();
    match row {
        LaneKind::Match => text!("Match"),
        LaneKind::Server(who) => text!("{name} on the server", name = name(who)),
        LaneKind::Client(who) => text!("{name} on the client", name = name(who)),
        LaneKind::Phase => text!("Phase"),
        LaneKind::Preparation => text!("Preparation"),
        LaneKind::Camera => text!("Camera"),
        LaneKind::TimeOuts => text!("Time-outs"),
        LaneKind::Link => text!("Link"),
        LaneKind::Black => text!("Black screen"),
        LaneKind::Watchdog => text!("Watchdogs"),
    }
}

impl Lanes {
    pub fn show_only(&mut self, [from, to]: [Ticks; 2]) {
        self.zoom = Some([(from.secs() - 0.5).max(0.0), to.secs()]);
    }

    /// Ctrl+wheel zooms about the pointer, and a middle drag or a sideways scroll pans.
    fn navigate(&mut self, ui: &Ui, area: Rect, axis: Axis, whole: f64) {
        let Some(pointer) = ui.pointer_hover_pos().filter(|_| ui.rect_contains_pointer(area))
        else {
            return;
        };
        let (zoom, pan) = ui.input(|input| {
            let dragged = if input.pointer.middle_down() { input.pointer.delta().x } else { 0.0 };
            (input.zoom_delta(), input.smooth_scroll_delta.x + dragged)
        });
        if zoom != 1.0 || pan != 0.0 {
            let (pivot, length) = (
                axis.time(pointer.x).secs(),
                (axis.length() / f64::from(zoom)).max(SHORTEST_VIEW_SECS),
            );
            let start = pivot
                - (pivot - axis.secs[0]) * length / axis.length()
                - f64::from(pan / axis.across.span()) * length;
            self.zoom = (length < whole)
                .then(|| start.clamp(0.0, whole - length))
                .map(|start| [start, start + length]);
        }
    }
}

impl App {
    pub(in crate::ui) fn run_timeline(&mut self, ui: &mut Ui) {
        let Some(recording) = self.sequence.player.recording() else {
            return ui.take_available_space();
        };
        ui.horizontal(|ui| self.transport(ui, &recording));
        let area = ui.available_rect_before_wrap();
        let across = Rangef::new(
            area.left() + NAME_WIDTH,
            (area.right() - 14.0).max(area.left() + NAME_WIDTH + 1.0),
        );
        let (whole, now) = (recording.end.secs(), self.sequence.timeline.now);
        let zoom = &mut self.sequence.lanes.zoom;
        // A zoomed view turns the page to keep up with the playhead.
        if let Some([start, end]) = zoom.filter(|view| {
            self.sequence.timeline.playing && !(view[0]..=view[1]).contains(&now.secs())
        }) {
            *zoom = Some([now.secs(), now.secs() + end - start]);
        }
        let axis =
            Axis { across, secs: zoom.filter(|view| view[0] < whole).unwrap_or([0.0, whole]) };
        self.sequence.lanes.navigate(ui, area, axis, whole);

        ui.spacing_mut().item_spacing.y = 1.0;
        self.ruler(ui, axis, &recording);
        ScrollArea::vertical().id_salt("lanes").auto_shrink(false).show(ui, |ui| {
            let mut lanes: Vec<_> = recording.lanes.iter().collect();
            if self.sequence.tab == super::Tab::Settlement {
                lanes.sort_by_key(|lane| {
                    !matches!(
                        lane.row,
                        LaneKind::Phase
                            | LaneKind::Preparation
                            | LaneKind::Camera
                            | LaneKind::TimeOuts
                    )
                });
            }
            for (place, lane) in lanes.into_iter().enumerate() {
                let (rect, _) =
                    ui.allocate_exact_size(vec2(ui.available_width(), LANE_HEIGHT), Sense::hover());
                let track = Rect::from_x_y_ranges(across, rect.y_range());
                let name = title(lane.row, &recording);
                let response = named(
                    ui.interact(track, ui.scope_id().with(place), Sense::click_and_drag()),
                    &ui.translate(&name),
                );
                self.scrub(&response, axis);
                paint_lane(ui, rect, axis, lane, &recording);
                if let Some(pointer) = response.hover_pos().filter(|_| !response.dragged()) {
                    response.on_hover_text_at_pointer(ui.translate(describe(
                        lane,
                        axis.time(pointer.x),
                        &recording,
                    )));
                }
            }
        });
        let painter = ui.painter_at(Rect::from_x_y_ranges(across.expand(1.0), area.y_range()));
        if let Some([from, to]) = self.sequence.timeline.range {
            let range = Rect::from_x_y_ranges(axis.x(from)..=axis.x(to), area.y_range());
            painter.rect_filled(range, 0.0, Color32::from_white_alpha(18));
        }
        painter.vline(axis.x(self.sequence.timeline.now), area.y_range(), (2.0, theme::ACCENT));
    }

    fn transport(&mut self, ui: &mut Ui, recording: &Recording) {
        self.sequence.timeline.buttons(ui, [Ticks(0), recording.end]);
        for (icon, command) in
            [("⏮", Command::Rewind), ("⏴", Command::StepBack), ("⏵", Command::StepOn)]
        {
            let button = named(
                ui.add_sized(vec2(26.0, 24.0), egui::Button::new(icon)),
                &ui.translate(command.title()),
            );
            if button.on_hover_text(command.hint(ui.ctx())).clicked() {
                self.run(ui.ctx(), command);
            }
        }
        let timeline = &mut self.sequence.timeline;
        ui.checkbox(&mut timeline.looping, tr!(ui, "Loop"));
        if let Some([from, to]) = timeline.range {
            let title = tr!(ui, "{from:.2} to {to:.2} s  ×", from = from.secs(), to = to.secs());
            timeline.range.take_if(|_| {
                ui.button(title).on_hover_text(tr!(ui, "Play the whole run again")).clicked()
            });
        }
        self.sequence.lanes.zoom.take_if(|_| ui.button(tr!(ui, "Show all")).clicked());
        if ui.add_enabled(self.can_film(), egui::Button::new(tr!(ui, "Export a clip…"))).clicked()
        {
            self.ask_for_a_clip();
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let hint = tr!(ui, "Drag: scrub  ·  Shift-drag: choose a range  ·  Ctrl+wheel: zoom");
            ui.add(egui::Label::new(egui::RichText::new(hint).small().weak()).truncate());
        });
    }

    pub(super) fn scrub(&mut self, response: &Response, axis: Axis) {
        let (origin, shift, is_primary) = response.ctx.input(|input| {
            (
                input.pointer.press_origin(),
                input.modifiers.shift,
                input.pointer.button_down(PointerButton::Primary),
            )
        });
        let Some(pointer) =
            response.interact_pointer_pos().filter(|_| is_primary || response.clicked())
        else {
            return;
        };
        let (timeline, time) = (&mut self.sequence.timeline, axis.time(pointer.x));
        timeline.stop_at(time);
        if let Some(anchor) = origin.filter(|_| shift).map(|origin| axis.time(origin.x)) {
            timeline.range = (anchor != time).then(|| [anchor.min(time), anchor.max(time)]);
        }
    }
}

fn paint_lane(ui: &Ui, rect: Rect, axis: Axis, lane: &Lane, recording: &Recording) {
    let names = ui.painter_at(rect.with_max_x(axis.across.min - 4.0));
    let side = |text: &str| {
        names.text(
            pos2(axis.across.min - 6.0, rect.center().y),
            Align2::RIGHT_CENTER,
            text,
            FONT,
            theme::FAINT,
        )
    };
    let (name, room) = match lane.row {
        LaneKind::Server(who) => {
            (recording.setup.party[who].member.title(), side(tr!(ui, "server")).left())
        }
        LaneKind::Client(_) => (Text::default(), side(tr!(ui, "client")).left()),
        row => (title(row, recording), rect.right()),
    };
    names.with_clip_rect(rect.with_max_x(room - 2.0)).text(
        rect.left_center(),
        Align2::LEFT_CENTER,
        ui.translate(name),
        FONT,
        theme::TEXT,
    );

    let track = Rect::from_x_y_ranges(axis.across, rect.y_range());
    let painter = ui.painter_at(track);
    painter.rect_filled(track, 0.0, ui.visuals().extreme_bg_color);
    for (place, span) in lane.spans.iter().enumerate() {
        let (Some(tone), end) = (span.tone, lane.end_of(place, recording.end)) else { continue };
        let (left, right) =
            (axis.x(span.from).max(track.left() - 2.0), axis.x(end).min(track.right() + 2.0));
        if right >= left {
            let block = Rect::from_x_y_ranges(left..=(right - 1.0).max(left + 1.5), rect.y_range());
            painter.rect_filled(block, 2.0, color(tone));
            let label = painter.layout_no_wrap(ui.translate(&span.label), FONT, theme::TEXT);
            if label.size().x + 6.0 <= block.width() {
                painter.galley(
                    pos2(left + 4.0, rect.center().y - label.size().y / 2.0),
                    label,
                    theme::TEXT,
                );
            }
        }
    }
}

fn describe(lane: &Lane, time: Ticks, recording: &Recording) -> Text {
    let (name, place) = (
        title(lane.row, recording),
        lane.spans.partition_point(|span| span.from <= time).saturating_sub(1),
    );
    match lane.spans.get(place).filter(|span| span.tone.is_some()) {
        Some(span) => {
            let [from, to] = [span.from, lane.end_of(place, recording.end)].map(Ticks::secs);
            text!(
                "{name}: {label}, from {from:.2} to {to:.2} s",
                name,
                label = span.label,
                from,
                to
            )
        }
        None => name,
    }
}
