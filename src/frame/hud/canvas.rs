//! Collects the HUD's shapes and text, and turns canvas units into pixels.

use glam::{DVec3, UVec2, Vec2, vec2};

use super::drawing::{Hud, HudText, Mark, Shape};
use super::layout::{Area, LineLayout};
use super::style::{self, HudFill, HudTextStyle};
use crate::base::color::Color;
use crate::base::language::{Language, Text, ToText, Translator};
use crate::scene::CueCommand;
use crate::world::View;

/// A screen of any shape is at least this many units wide and high.
const MIN_SIZE: Vec2 = vec2(1440.0, 1080.0);
/// Text keeps this far from the screen's sides, unless its layout has a width of its own.
const TEXT_MARGIN: f32 = 40.0;
const CORNER_RADIUS: f32 = 12.0;

pub struct Canvas {
    /// In canvas units, as is everything that the methods take.
    pub size: Vec2,
    pub view: View,
    px_per_unit: f32,
    language: Language,
    hud: Hud,
}

impl Canvas {
    pub fn new(view: View, size_px: UVec2, language: Language) -> Self {
        let px_per_unit = (size_px.as_vec2() / MIN_SIZE).min_element();
        let size = size_px.as_vec2() / px_per_unit;
        Self { size, view, px_per_unit, language, hud: Hud::default() }
    }

    pub fn finish(self) -> Hud {
        self.hud
    }

    pub fn top_centre(&self) -> Vec2 {
        vec2(self.size.x / 2.0, 0.0)
    }

    pub fn top_right(&self) -> Vec2 {
        vec2(self.size.x, 0.0)
    }

    pub fn centre(&self) -> Vec2 {
        self.size / 2.0
    }

    pub fn bottom_left(&self) -> Vec2 {
        vec2(0.0, self.size.y)
    }

    pub fn bottom_centre(&self) -> Vec2 {
        vec2(self.size.x / 2.0, self.size.y)
    }

    pub fn bottom_right(&self) -> Vec2 {
        self.size
    }

    /// Where a point of the world is on the canvas, unless it is well outside the picture.
    pub fn project(&self, point: DVec3) -> Option<Vec2> {
        // A little over 1, so that a name slides off the edge and does not vanish at it.
        const MAX_NDC: f64 = 1.2;
        let ndc = self.view.project(point).filter(|ndc| ndc.abs().max_element() < MAX_NDC)?;
        Some((ndc.as_vec2() * vec2(0.5, -0.5) + 0.5) * self.size)
    }

    pub fn text(&mut self, origin: Vec2, layout: LineLayout, text: impl ToText) {
        let max_width = layout.max_width.unwrap_or(self.size.x - 2.0 * TEXT_MARGIN);
        self.hud.texts.push(HudText {
            text: self.language.translate(text),
            at: (origin + layout.offset) * self.px_per_unit,
            align: layout.align,
            size: (layout.style.size * self.px_per_unit).round().max(1.0),
            widest: max_width * self.px_per_unit,
            color: layout.style.color,
        });
    }

    pub fn rectangle(&mut self, area: Area, fill: HudFill) {
        self.mark(area, Shape::Plate { corner: 0.0 }, fill);
    }

    /// A rectangle with rounded corners.
    pub fn plate(&mut self, area: Area, fill: HudFill) {
        let radius = (area.size.min_element() / 2.0).min(CORNER_RADIUS);
        self.mark(area, Shape::Plate { corner: radius * self.px_per_unit }, fill);
    }

    pub fn heart(&mut self, area: Area, color: Color) {
        self.mark(area, Shape::Heart, HudFill::solid(color));
    }

    /// A bar that is filled from the left, for `share` of its length.
    pub fn bar(&mut self, area: Area, share: f64, color: Color) {
        self.plate(area, style::EMPTY_BAR_FILL);
        if share > 0.0 {
            let size = area.size * vec2(share.min(1.0) as f32, 1.0);
            self.plate(Area { size, ..area }, HudFill::solid(color));
        }
    }

    /// A dark disc whose rim is filled clockwise, for `share` of a turn.
    pub fn dial(&mut self, centre: Vec2, radius: f32, share: f64, color: Color) {
        const RIM_PER_RADIUS: f32 = 0.2;
        let area = Area::around(centre, Vec2::splat(2.0 * radius));
        let width = radius * RIM_PER_RADIUS * self.px_per_unit;
        let share = share.clamp(0.0, 1.0) as f32;
        self.mark(area, Shape::Plate { corner: radius * self.px_per_unit }, style::DARK_PANEL_FILL);
        self.mark(area, Shape::Ring { width, share: 1.0 }, style::CONTROL_FILL);
        self.mark(area, Shape::Ring { width, share }, HudFill::solid(color));
    }

    pub fn button(&mut self, area: Area, label: Text, command: CueCommand) {
        const PADDING: f32 = 10.0;
        const TEXT_PER_HEIGHT: f32 = 0.48;
        let text_style = HudTextStyle::new(area.size.y * TEXT_PER_HEIGHT, style::NEAR_BLACK);
        let layout = LineLayout::centred(text_style).within(area.size.x - 2.0 * PADDING);
        self.plate(area, style::ACCENT_FILL);
        self.text(area.centre(), layout, label);
        self.on_click(area, command);
    }

    pub fn on_click(&mut self, area: Area, command: CueCommand) {
        self.hud.buttons.push((self.in_pixels(area), command));
    }

    fn mark(&mut self, area: Area, shape: Shape, HudFill { color, opacity }: HudFill) {
        self.hud.marks.push(Mark { area: self.in_pixels(area), shape, color, opacity });
    }

    fn in_pixels(&self, area: Area) -> Area {
        Area { min: area.min * self.px_per_unit, size: area.size * self.px_per_unit }
    }
}
