//! Flat marks over a photo: composition guides, the game's interface, and the flaws.

use egui::{Align2, Color32, FontId, Painter, Rect, Stroke, StrokeKind, Vec2, vec2};
use glam::DVec2;

use crate::analysis::framing::ScreenInspection;
use crate::base::language::Translator;
use crate::frame::ALERT;
use crate::scene::{CoveredArea, Flaw};
use crate::ui::pictures::within;
use crate::ui::widgets::theme;

const UI_COLOR: Color32 = Color32::from_rgb(0x6c, 0xc4, 0xff);
const UI_FONT: FontId = FontId::proportional(11.0);
const ACTION_SAFE_SHARE: f32 = 0.93;
const TITLE_SAFE_SHARE: f32 = 0.9;
const CUT_WIDTH: f32 = 8.0;
const NOTE_MARGIN: Vec2 = Vec2::splat(6.0);

/// Which marks are shown.
pub struct Guides {
    pub thirds: bool,
    pub action_safe: bool,
    pub title_safe: bool,
    pub ui_rects: bool,
    pub flaws: bool,
}

impl Default for Guides {
    fn default() -> Self {
        Self { thirds: false, action_safe: false, title_safe: true, ui_rects: true, flaws: true }
    }
}

impl Guides {
    pub fn paint_lines(&self, painter: &Painter, picture: Rect) {
        let stroke = Stroke::new(1.0, Color32::from_white_alpha(70));
        if self.thirds {
            for share in [1.0 / 3.0, 2.0 / 3.0] {
                let crossing = picture.lerp_inside(vec2(share, share));
                painter.vline(crossing.x, picture.y_range(), stroke);
                painter.hline(picture.x_range(), crossing.y, stroke);
            }
        }
        let safe_frames = [
            self.action_safe.then_some(ACTION_SAFE_SHARE),
            self.title_safe.then_some(TITLE_SAFE_SHARE),
        ];
        for share in safe_frames.into_iter().flatten() {
            painter.rect_stroke(picture.scale_from_center(share), 0.0, stroke, StrokeKind::Middle);
        }
    }
}

pub fn paint_ui_rects(painter: &Painter, screen: Rect, areas: &[CoveredArea]) {
    for area in areas {
        let rect = Rect::from_points(&area.corners.map(|corner| within(screen, corner)));
        let fill = UI_COLOR.gamma_multiply(0.22);
        painter.rect(rect, 0.0, fill, (1.0, UI_COLOR), StrokeKind::Inside);
        let corner = rect.min + vec2(4.0, 2.0);
        let name = painter.ctx().translate(&area.name);
        painter.with_clip_rect(rect).text(corner, Align2::LEFT_TOP, name, UI_FONT, UI_COLOR);
    }
}

/// Paints a red bar wherever an edge cuts someone.
pub fn paint_cuts(painter: &Painter, picture: Rect, seen: &ScreenInspection) {
    let stroke = Stroke::new(CUT_WIDTH, theme::color32(ALERT));
    for ends in seen.members.iter().flat_map(|member| member.cuts()) {
        painter.line_segment(ends.map(|end| within(picture, end)), stroke);
    }
}

/// Writes each member's flaws on them. Notes that would overlap move down.
pub fn paint_notes(painter: &Painter, picture: Rect, seen: &ScreenInspection) {
    /// How far down a member their notes start, which leaves the face clear.
    const DOWN_THE_BODY: f64 = 0.45;

    let mut notes = Vec::new();
    if seen.counted_flaws().contains(Flaw::CameraInLevel) {
        notes.push((picture.center_top(), Flaw::CameraInLevel));
    }
    for member in &seen.members {
        let [min, max] = member.frame().unwrap_or([DVec2::ZERO, DVec2::ONE]);
        let centre = within(picture, min + (max - min) * DVec2::new(0.5, DOWN_THE_BODY));
        notes.extend(member.telling_flaws().iter().map(|flaw| (centre, flaw)));
    }
    let mut plates: Vec<Rect> = Vec::new();
    for (centre, flaw) in notes {
        let text = painter.ctx().translate(flaw);
        let size = theme::caption_size(painter, &text);
        // A picture that is smaller than the note must still leave a place for its centre.
        let margin = (size / 2.0 + NOTE_MARGIN).min(picture.size() * 0.49);
        let mut plate = Rect::from_center_size(picture.shrink2(margin).clamp(centre), size);
        while let Some(other) = plates.iter().find(|other| other.intersects(plate)) {
            plate = plate.translate(vec2(0.0, other.bottom() + 1.0 - plate.top()));
        }
        theme::caption(painter, plate.min, Align2::LEFT_TOP, &text, theme::BAD);
        plates.push(plate);
    }
}
