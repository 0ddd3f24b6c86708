//! The game's own interface, as flat shapes and text, so that renders have it too.

mod death;
mod fight;
mod mvp;
mod results;

use glam::{DVec3, UVec2, Vec2, vec2};

use crate::base::color::Color;
use crate::base::language::{Language, Text, ToText, Translator, text};
use crate::base::time::Ticks;
use crate::scene::CueCommand;
use crate::sim::{Phase, RunAtTime, Wait};
use crate::world::View;

const TEXT: Color = Color::hex(0xf2ede4);
const FAINT: Color = Color::hex(0xb4b0a8);
const PLATE: Color = Color::hex(0x080a10);
const GOLD: Color = Color::hex(0xffc857);
const RED: Color = Color::hex(0xff5a52);
const GREEN: Color = Color::hex(0x6fdc86);
const TRACK: Color = Color::hex(0x3a3d48);

const LEFT: f32 = 0.0;
const CENTRE: f32 = 0.5;
const RIGHT: f32 = 1.0;

/// A rectangle, from the picture's top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub min: Vec2,
    pub size: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Plate {
        corner: f32,
    },
    /// Filled clockwise from the top.
    Ring {
        width: f32,
        share: f32,
    },
    Heart,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub area: Area,
    pub shape: Shape,
    pub color: Color,
    pub opacity: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct HudText {
    pub text: String,
    /// Half way up the line, and `align` of the way along it.
    pub at: Vec2,
    pub align: f32,
    pub size: f32,
    /// Longer text shrinks to this.
    pub widest: f32,
    pub color: Color,
}

/// In pixels. All text is drawn over all marks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hud {
    pub marks: Vec<Mark>,
    pub texts: Vec<HudText>,
    /// What a click on each area does.
    pub buttons: Vec<(Area, CueCommand)>,
}

impl Area {
    pub fn around(centre: Vec2, size: Vec2) -> Self {
        Self { min: centre - size / 2.0, size }
    }

    pub fn centre(&self) -> Vec2 {
        self.min + self.size / 2.0
    }
}

impl Hud {
    /// Everything on the local player's screen.
    pub fn of_player(show: &RunAtTime, view: View, size: UVec2, language: Language) -> Self {
        let mut canvas = Canvas::new(show, view, size, language);
        let (settlement, is_black) =
            (&show.sim.client.settlement, !show.sim.client.black.is_empty());
        match settlement.phase {
            _ if is_black => {
                if settlement.holds.timers.get(Wait::SkipHeld).is_some() {
                    canvas.skip_ring();
                }
            }
            None => {
                canvas.over_bodies();
                canvas.fight_hud();
                canvas.death_screen();
                canvas.notices();
            }
            Some(Phase::Ended) => {
                canvas.banner(text!("You have left the dungeon"), canvas.size.y / 2.0, TEXT)
            }
            Some(_) => {
                canvas.mvp_screen();
                canvas.results_panel();
                canvas.notices();
            }
        }
        canvas.hud
    }

    /// Only what stands over bodies, for a camera that is not the player's.
    pub fn of_onlooker(show: &RunAtTime, view: View, size: UVec2, language: Language) -> Self {
        let mut canvas = Canvas::new(show, view, size, language);
        canvas.over_bodies();
        canvas.hud
    }
}

/// Draws in units, of which any screen has at least 1440 by 1080.
struct Canvas<'a> {
    hud: Hud,
    show: &'a RunAtTime,
    view: View,
    size: Vec2,
    px_per_unit: f32,
    language: Language,
}

impl<'a> Canvas<'a> {
    fn new(show: &'a RunAtTime, view: View, size: UVec2, language: Language) -> Self {
        let px_per_unit = (size.as_vec2() / vec2(1440.0, 1080.0)).min_element();
        Self {
            hud: Hud::default(),
            show,
            view,
            size: size.as_vec2() / px_per_unit,
            px_per_unit,
            language,
        }
    }

    fn project(&self, point: DVec3) -> Option<Vec2> {
        let spot = self.view.project(point).filter(|spot| spot.abs().max_element() < 1.2)?;
        Some((spot.as_vec2() * vec2(0.5, -0.5) + 0.5) * self.size)
    }

    fn in_pixels(&self, Area { min, size }: Area) -> Area {
        Area { min: min * self.px_per_unit, size: size * self.px_per_unit }
    }

    fn mark(&mut self, area: Area, shape: Shape, color: Color, opacity: f32) {
        self.hud.marks.push(Mark { area: self.in_pixels(area), shape, color, opacity });
    }

    fn plate(&mut self, area: Area, color: Color, opacity: f32) {
        let corner = (area.size.min_element() / 2.0).min(12.0) * self.px_per_unit;
        self.mark(area, Shape::Plate { corner }, color, opacity);
    }

    fn bar(&mut self, area: Area, share: f64, color: Color) {
        self.plate(area, TRACK, 0.9);
        if share > 0.0 {
            let size = area.size * vec2(share.min(1.0) as f32, 1.0);
            self.plate(Area { size, ..area }, color, 1.0);
        }
    }

    fn banner(&mut self, text: Text, y: f32, color: Color) {
        let at = vec2(self.size.x / 2.0, y);
        self.plate(Area::around(at, vec2(760.0, 62.0)), PLATE, 0.75);
        self.text_within(720.0, text, at, CENTRE, 36.0, color);
    }

    fn clickable(&mut self, area: Area, command: CueCommand) {
        self.hud.buttons.push((self.in_pixels(area), command));
    }

    fn button(&mut self, area: Area, title: Text, command: CueCommand) {
        self.plate(area, GOLD, 1.0);
        self.text_within(
            area.size.x - 20.0,
            title,
            area.centre(),
            CENTRE,
            area.size.y * 0.48,
            PLATE,
        );
        self.clickable(area, command);
    }

    /// A dark disc with a gauge around it.
    fn dial(&mut self, centre: Vec2, radius: f32, share: f64, color: Color) {
        let area = Area::around(centre, Vec2::splat(2.0 * radius));
        let (corner, width) = (radius * self.px_per_unit, radius * 0.2 * self.px_per_unit);
        self.mark(area, Shape::Plate { corner }, PLATE, 0.85);
        self.mark(area, Shape::Ring { width, share: 1.0 }, TRACK, 1.0);
        self.mark(area, Shape::Ring { width, share: share.clamp(0.0, 1.0) as f32 }, color, 1.0);
    }

    fn text(&mut self, text: impl ToText, at: Vec2, align: f32, size: f32, color: Color) {
        self.text_within(self.size.x - 80.0, text, at, align, size, color);
    }

    fn text_within(
        &mut self,
        widest: f32,
        text: impl ToText,
        at: Vec2,
        align: f32,
        size: f32,
        color: Color,
    ) {
        let scale = self.px_per_unit;
        let (at, size, widest) = (at * scale, (size * scale).round().max(1.0), widest * scale);
        self.hud.texts.push(HudText {
            text: self.language.translate(text),
            at,
            align,
            size,
            widest,
            color,
        });
    }
}

fn whole_secs(time: Ticks) -> i64 {
    time.secs().ceil().max(0.0) as i64
}

fn clock(time: Ticks) -> String {
    format!("{}:{:02}", whole_secs(time) / 60, whole_secs(time) % 60)
}
