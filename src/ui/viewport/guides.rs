//! Flat marks over a photo: composition guides, the game's interface, and the verdicts.

use egui::{Align2, Color32, Painter, Rect, Stroke, StrokeKind, vec2};

use super::pictures::within;
use crate::analysis::framing::{ScreenVerdict, Verdicts};
use crate::base::language::{ToText, Translator};
use crate::scene::CoveredArea;
use crate::ui::widgets::theme;

const UI_COLOR: Color32 = Color32::from_rgb(0x6c, 0xc4, 0xff);

#[derive(Clone, Copy)]
pub struct Guides {
    pub thirds: bool,
    pub action_safe: bool,
    pub title_safe: bool,
    pub ui_rects: bool,
    pub verdicts: bool,
}

impl Default for Guides {
    fn default() -> Self {
        Self { thirds: false, action_safe: false, title_safe: true, ui_rects: true, verdicts: true }
    }
}

impl Guides {
    pub fn paint(&self, painter: &Painter, picture: Rect) {
        let stroke = Stroke::new(1.0, Color32::from_white_alpha(70));
        for third in [1.0 / 3.0, 2.0 / 3.0].into_iter().filter(|_| self.thirds) {
            let at = picture.lerp_inside(vec2(third, third));
            painter.vline(at.x, picture.y_range(), stroke);
            painter.hline(picture.x_range(), at.y, stroke);
        }
        for (_, share) in
            [(self.action_safe, 0.93), (self.title_safe, 0.9)].into_iter().filter(|safe| safe.0)
        {
            painter.rect_stroke(picture.scale_from_center(share), 0.0, stroke, StrokeKind::Middle);
        }
    }
}

pub fn ui_rects(painter: &Painter, screen: Rect, rects: &[CoveredArea]) {
    for rect in rects {
        let area = Rect::from_points(&rect.corners.map(|corner| within(screen, corner)));
        painter.rect(
            area,
            0.0,
            UI_COLOR.gamma_multiply(0.22),
            Stroke::new(1.0, UI_COLOR),
            StrokeKind::Inside,
        );
        let font = egui::FontId::proportional(11.0);
        painter.with_clip_rect(area).text(
            area.min + vec2(4.0, 2.0),
            Align2::LEFT_TOP,
            painter.translate(&rect.name),
            font,
            UI_COLOR,
        );
    }
}

/// A red bar wherever an edge cuts someone.
pub fn cuts(painter: &Painter, picture: Rect, verdict: &ScreenVerdict) {
    for ends in verdict.members.iter().flat_map(|member| member.cuts()) {
        painter.line_segment(
            ends.map(|end| within(picture, end)),
            Stroke::new(8.0, theme::color32(crate::frame::ALERT)),
        );
    }
}

/// Each member's findings, written on them. Notes that would overlap move down.
pub fn notes(painter: &Painter, picture: Rect, verdicts: &Verdicts, verdict: &ScreenVerdict) {
    let mut taken: Vec<Rect> = Vec::new();
    for (member, on_screen) in verdicts.members.iter().zip(&verdict.members) {
        let Some([min, max]) = on_screen.frame() else { continue };
        let mut at = within(picture, min.lerp(max, 0.5));
        for finding in on_screen.findings().into_iter().chain(member.findings()) {
            let size = theme::caption_size(painter, &painter.translate(finding.to_text()));
            let inset = (size / 2.0 + vec2(6.0, 6.0)).min(picture.size() * 0.49);
            let mut plate = Rect::from_center_size(picture.shrink2(inset).clamp(at), size);
            while let Some(other) = taken.iter().find(|other| other.intersects(plate)) {
                plate = plate.translate(vec2(0.0, other.bottom() + 1.0 - plate.top()));
            }
            theme::caption(
                painter,
                plate.min,
                Align2::LEFT_TOP,
                &painter.translate(finding.to_text()),
                theme::severity(finding.severity()),
            );
            at.y = plate.center().y;
            taken.push(plate);
        }
    }
}
