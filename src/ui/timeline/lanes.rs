//! The run's lanes: a row of coloured spans for each thing that changes.

use egui::{Align2, Color32, FontId, Rect, Response, Sense, Ui, pos2, vec2};

use super::time_axis::TimeAxis;
use crate::base::language::{Text, Translator, text, tr};
use crate::base::time::Ticks;
use crate::sim::{Lane, LaneKind, Recording, Tone};
use crate::ui::widgets::{named, theme};
use crate::ui::workspace::Subject;

pub const FONT: FontId = FontId::proportional(10.5);
const LANE_HEIGHT: f32 = 14.0;
const NAME_GAP: f32 = 6.0;
const LABEL_INDENT: f32 = 4.0;
const CORNER_RADIUS: f32 = 2.0;
/// Even a span of one step is drawn this wide.
const MIN_SPAN_WIDTH: f32 = 1.5;

/// For the settlement, its own lanes come first.
pub fn in_order_for(subject: Subject, recording: &Recording, shows_network: bool) -> Vec<&Lane> {
    const OF_SETTLEMENT: [LaneKind; 4] =
        [LaneKind::Phase, LaneKind::Preparation, LaneKind::Camera, LaneKind::TimeOuts];
    let mut lanes: Vec<_> = recording.lanes.iter().collect();
    lanes.retain(|lane| shows_network || is_seen_by_players(lane.row));
    if subject == Subject::Settlement {
        lanes.sort_by_key(|lane| !OF_SETTLEMENT.contains(&lane.row));
    }
    lanes
}

fn is_seen_by_players(kind: LaneKind) -> bool {
    matches!(
        kind,
        LaneKind::Match
            | LaneKind::Client(_)
            | LaneKind::Black
            | LaneKind::Phase
            | LaneKind::Camera
    )
}

/// Returns the response of the lane's track, for scrubbing.
pub fn show(
    ui: &mut Ui,
    axis: TimeAxis,
    lane: &Lane,
    recording: &Recording,
    shows_network: bool,
) -> Response {
    let (id, row) = ui.allocate_space(vec2(ui.available_width(), LANE_HEIGHT));
    let track = Rect::from_x_y_ranges(axis.x_range, row.y_range());
    paint_name(ui, row.with_max_x(track.left() - NAME_GAP), lane.row, recording, shows_network);
    paint_spans(ui, track, axis, lane, recording.end);

    let response = ui.interact(track, id, Sense::click_and_drag());
    let response = named(response, &ui.translate(title(lane.row, recording)));
    match response.hover_pos() {
        Some(pointer) if !response.dragged() => {
            let description = describe(lane, axis.time_at(pointer.x), recording);
            response.on_hover_text_at_pointer(ui.translate(description))
        }
        _ => response,
    }
}

fn title(kind: LaneKind, recording: &Recording) -> Text {
    let name_of = |index: usize| recording.setup.party[index].member.title();
    match kind {
        LaneKind::Match => text!("Match"),
        LaneKind::Server(index) => text!("{name} on the server", name = name_of(index)),
        LaneKind::Client(index) => text!("{name} on the client", name = name_of(index)),
        LaneKind::Phase => text!("Phase"),
        LaneKind::Preparation => text!("Preparation"),
        LaneKind::Camera => text!("Camera"),
        LaneKind::TimeOuts => text!("Time-outs"),
        LaneKind::Link => text!("Link"),
        LaneKind::Black => text!("Black screen"),
        LaneKind::Watchdog => text!("Watchdogs"),
    }
}

fn color(tone: Tone) -> Color32 {
    match tone {
        Tone::Quiet => Color32::from_rgb(0x44, 0x46, 0x4c),
        Tone::Good => Color32::from_rgb(0x2c, 0x52, 0x3a),
        Tone::Busy => Color32::from_rgb(0x35, 0x5a, 0x86),
        Tone::Caution => Color32::from_rgb(0x94, 0x64, 0x1e),
        Tone::Bad => Color32::from_rgb(0xa0, 0x32, 0x32),
        Tone::Dark => Color32::from_rgb(0x4a, 0x38, 0x6e),
    }
}

/// With the network, a member has two lanes, which are marked with their sides. Only the upper one has the name.
fn paint_name(ui: &Ui, rect: Rect, kind: LaneKind, recording: &Recording, shows_network: bool) {
    let (name, side) = match kind {
        LaneKind::Client(index) if !shows_network => {
            (recording.setup.party[index].member.title(), "")
        }
        LaneKind::Server(index) => (recording.setup.party[index].member.title(), tr!(ui, "server")),
        LaneKind::Client(_) => (Text::default(), tr!(ui, "client")),
        _ => (title(kind, recording), ""),
    };
    let painter = ui.painter_at(rect);
    let side = painter.text(rect.right_center(), Align2::RIGHT_CENTER, side, FONT, theme::FAINT);
    let painter = painter.with_clip_rect(rect.with_max_x(side.left()));
    painter.text(rect.left_center(), Align2::LEFT_CENTER, ui.translate(name), FONT, theme::TEXT);
}

fn paint_spans(ui: &Ui, track: Rect, axis: TimeAxis, lane: &Lane, run_end: Ticks) {
    let painter = ui.painter_at(track);
    painter.rect_filled(track, 0.0, ui.visuals().extreme_bg_color);
    for (index, span) in lane.spans.iter().enumerate() {
        let Some(tone) = span.tone else { continue };
        // A span that goes on past the edge has its rounded corners out of sight.
        let left = axis.x_of(span.from).max(track.left() - CORNER_RADIUS);
        let right = axis.x_of(lane.end_of(index, run_end)).min(track.right() + CORNER_RADIUS);
        if right < left {
            continue;
        }
        let x_range = left..=(right - 1.0).max(left + MIN_SPAN_WIDTH);
        let block = Rect::from_x_y_ranges(x_range, track.y_range());
        painter.rect_filled(block, CORNER_RADIUS, color(tone));
        let label = painter.layout_no_wrap(ui.translate(&span.label), FONT, theme::TEXT);
        if LABEL_INDENT + label.size().x + CORNER_RADIUS <= block.width() {
            let corner = pos2(left + LABEL_INDENT, track.center().y - label.size().y / 2.0);
            painter.galley(corner, label, theme::TEXT);
        }
    }
}

/// The lane's name, with its span at `time` if there is one.
fn describe(lane: &Lane, time: Ticks, recording: &Recording) -> Text {
    let name = title(lane.row, recording);
    let index = lane.spans.partition_point(|span| span.from <= time).saturating_sub(1);
    let Some(span) = lane.spans.get(index).filter(|span| span.tone.is_some()) else { return name };
    let [from, to] = [span.from, lane.end_of(index, recording.end)].map(Ticks::secs);
    text!("{name}: {label}, from {from:.2} to {to:.2} s", name, label = span.label, from, to)
}
