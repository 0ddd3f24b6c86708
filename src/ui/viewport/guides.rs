//! Flat marks over a photo: composition guides, and the game's interface.

use egui::{Align2, Color32, FontId, Painter, Rect, Stroke, StrokeKind, vec2};

use crate::base::language::Translator;
use crate::ui::pictures::within;
use crate::world::CoveredArea;

const UI_COLOR: Color32 = Color32::from_rgb(0x6c, 0xc4, 0xff);
const UI_FONT: FontId = FontId::proportional(11.0);
const ACTION_SAFE_SHARE: f32 = 0.93;
const TITLE_SAFE_SHARE: f32 = 0.9;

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

/// An area that has a picture shows as that.
pub fn paint_ui_rects<'a>(
    painter: &Painter,
    screen: Rect,
    areas: impl Iterator<Item = &'a CoveredArea>,
) {
    for area in areas.filter(|area| area.picture.is_none()) {
        let rect = Rect::from_points(&area.corners.map(|corner| within(screen, corner)));
        let fill = UI_COLOR.gamma_multiply(0.22);
        painter.rect(rect, 0.0, fill, (1.0, UI_COLOR), StrokeKind::Inside);
        let corner = rect.min + vec2(4.0, 2.0);
        let name = painter.ctx().translate(&area.name);
        painter.with_clip_rect(rect).text(corner, Align2::LEFT_TOP, name, UI_FONT, UI_COLOR);
    }
}
