//! The flaws over a photo, as they are at the moment in view.

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, Vec2, vec2};
use glam::DVec2;

use crate::analysis::framing::PhotoMarks;
use crate::base::language::{ToText, Translator};
use crate::frame::ALERT;
use crate::scene::Flaw;
use crate::ui::pictures::within;
use crate::ui::widgets::theme;
use crate::wording::describe_flaw_at;

const CUT_WIDTH: f32 = 8.0;
const NOTE_MARGIN: Vec2 = Vec2::splat(6.0);

/// Paints a red bar wherever an edge cuts someone, and a ring wherever a flaw has its cause.
pub fn paint_places(painter: &Painter, picture: Rect, marks: &PhotoMarks) {
    for ends in marks.members.iter().flat_map(|member| &member.cuts) {
        painter
            .line_segment(ends.map(|end| within(picture, end)), (CUT_WIDTH, theme::color32(ALERT)));
    }
    for spot in marks.members.iter().flat_map(|member| &member.flaws).filter_map(|flaw| flaw.spot) {
        // The dark edge keeps the ring in sight on a bright floor.
        for stroke in
            [Stroke::new(4.5, Color32::from_black_alpha(170)), Stroke::new(2.0, theme::ACCENT)]
        {
            painter.circle_stroke(
                within(picture, spot),
                ring_radius(picture) - stroke.width / 2.0,
                stroke,
            );
        }
    }
}

fn ring_radius(picture: Rect) -> f32 {
    (picture.height() / 30.0).clamp(6.0, 14.0)
}

/// Writes each member's flaws on them, with a line to each cause. Notes that would overlap move down.
pub fn paint_notes(painter: &Painter, picture: Rect, marks: &PhotoMarks) {
    /// How far down a member their notes start, which leaves the face and the hands clear.
    const DOWN_THE_BODY: f64 = 0.8;
    let mut notes = Vec::new();
    if marks.is_camera_in_level {
        notes.push((picture.center_top(), Flaw::CameraInLevel.to_text(), theme::BAD, None));
    }
    for member in &marks.members {
        let [min, max] = member.frame.unwrap_or([DVec2::ZERO, DVec2::ONE]);
        let centre = within(picture, min + (max - min) * DVec2::new(0.5, DOWN_THE_BODY));
        let present = member.flaws.iter().map(|it| (centre, it.to_text(), theme::BAD, it.spot));
        let others = member
            .at_other_times
            .iter()
            .map(|&(flaw, secs)| (centre, describe_flaw_at(flaw, secs), theme::FAINT, None));
        notes.extend(present.chain(others));
    }
    let mut plates: Vec<(Rect, String, Color32)> = Vec::new();
    for (centre, text, color, spot) in notes {
        let text = painter.ctx().translate(text);
        let plate = free_place(
            picture,
            centre,
            theme::caption_size(painter, &text),
            plates.iter().map(|it| it.0),
        );
        if let Some(ring) = spot.map(|spot| within(picture, spot)) {
            let start = plate.clamp(ring);
            let end =
                ring - (ring - start).normalized() * ring_radius(picture).min(ring.distance(start));
            painter.line_segment([start, end], (1.0, theme::ACCENT));
        }
        plates.push((plate, text, color));
    }
    for (plate, text, color) in plates {
        theme::caption(painter, plate.min, Align2::LEFT_TOP, &text, color);
    }
}

/// A plate moves down past those that are `taken`, or up if that would leave the picture.
fn free_place(
    picture: Rect,
    centre: Pos2,
    size: Vec2,
    taken: impl Iterator<Item = Rect> + Clone,
) -> Rect {
    // A picture that is smaller than the note must still leave a place for its centre.
    let margin = (size / 2.0 + NOTE_MARGIN).min(picture.size() * 0.49);
    let wanted = Rect::from_center_size(picture.shrink2(margin).clamp(centre), size);
    let moved = |step: fn(Rect, Rect) -> f32| {
        let mut plate = wanted;
        while let Some(other) = taken.clone().find(|other| other.intersects(plate)) {
            plate = plate.translate(vec2(0.0, step(plate, other)));
        }
        plate
    };
    let below = moved(|plate, other| other.bottom() + 1.0 - plate.top());
    if below.bottom() <= picture.bottom() {
        below
    } else {
        moved(|plate, other| other.top() - 1.0 - plate.bottom())
    }
}
