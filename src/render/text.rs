//! Nameplates and the HUD's text, through glyphon.
//!
//! glyphon has no outline, so dark copies are drawn around each line first, as a halo. Nameplates
//! that would overlap step upward until they do not.

use std::collections::HashMap;

use glam::{Vec2, vec2};
use glyphon::{Buffer, TextArea, TextAtlas, TextBounds, TextRenderer, Viewport};

use super::Gpu;
use super::gpu::resources::COLOR_FORMAT;
use crate::base::color::Color;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::frame::{Area, Frame};
use crate::lettering::{Fonts, missing_from, no_font_has, width_of};

const HALO_OFFSETS_PX: [Vec2; 4] =
    [vec2(-1.0, 0.0), vec2(1.0, 0.0), vec2(0.0, -1.0), vec2(0.0, 1.0)];
const HALO_COLOR: glyphon::Color = glyphon::Color::rgb(6, 8, 14);
/// Text with no channel brighter than this stands on a bright button, where a halo would blot it.
const DARK_TEXT_LEVEL: f32 = 0.05;
/// A nameplate is dropped when its point is this far out, where the picture's edge is at 1.
const NAMEPLATE_REACH: f64 = 1.5;
/// The least room between nameplates. It is negative in y, so that one can rest on another.
const NAMEPLATE_GAP_PX: Vec2 = vec2(3.0, -1.0);
/// Typing a name or resizing a window leaves shaped lines behind. Past this many, all are dropped.
const MAX_SHAPED_LINES: usize = 512;

/// Popups are drawn between the two.
#[derive(Clone, Copy)]
pub enum TextLayer {
    Nameplates,
    Hud,
}

pub struct TextPainter {
    fonts: Fonts,
    atlas: TextAtlas,
    viewport: Viewport,
    /// One for each [`TextLayer`].
    renderers: [TextRenderer; 2],
    shaped: ShapedLines,
}

impl TextPainter {
    pub fn new(gpu: &Gpu) -> Self {
        let cache = glyphon::Cache::new(&gpu.device);
        let mut atlas = TextAtlas::new(&gpu.device, &gpu.queue, &cache, COLOR_FORMAT);
        let renderers = std::array::from_fn(|_| {
            TextRenderer::new(&mut atlas, &gpu.device, Default::default(), None)
        });
        let viewport = Viewport::new(&gpu.device, &cache);
        Self { fonts: Fonts::default(), atlas, viewport, renderers, shaped: ShapedLines::default() }
    }

    /// Lays out both layers. Warns of characters that no font has, when a line is first shaped.
    pub fn prepare(&mut self, gpu: &Gpu, frame: &Frame, warnings: &mut Vec<Problem>) -> Result<()> {
        let Self { fonts, atlas, viewport, renderers, shaped } = self;
        shaped.add_lines_of(frame, fonts, warnings);
        let layers = [place_nameplates(frame, shaped), place_hud_text(frame, shaped)];

        atlas.trim();
        viewport
            .update(&gpu.queue, glyphon::Resolution { width: frame.size.x, height: frame.size.y });
        let Fonts { system, rasters, .. } = fonts;
        for (renderer, lines) in renderers.iter_mut().zip(&layers) {
            let areas = lines.iter().flat_map(PlacedLine::halo_and_fill);
            renderer
                .prepare(&gpu.device, &gpu.queue, system, atlas, viewport, areas, rasters)
                .map_err(cannot_draw)?;
        }
        Ok(())
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, layer: TextLayer) -> Result<()> {
        self.renderers[layer as usize]
            .render(&self.atlas, &self.viewport, pass)
            .map_err(cannot_draw)
    }
}

fn cannot_draw(error: impl std::error::Error) -> Problem {
    Problem::new(text!("cannot draw the picture's text: {error}", error = Text::foreign(error)))
}

/// Lines of text that are kept from frame to frame, because shaping is slow.
#[derive(Default)]
struct ShapedLines(HashMap<(String, u32), Buffer>);

impl ShapedLines {
    fn key(text: &str, em_px: f32) -> (String, u32) {
        (text.to_owned(), em_px.to_bits())
    }

    fn add_lines_of(&mut self, frame: &Frame, fonts: &mut Fonts, warnings: &mut Vec<Problem>) {
        if self.0.len() > MAX_SHAPED_LINES {
            self.0.clear();
        }
        let nameplates = frame.labels.iter().map(|label| (&label.text, frame.label_size));
        let hud_lines = frame.hud.texts.iter().map(|line| (&line.text, line.size));
        for (text, em_px) in nameplates.chain(hud_lines) {
            self.0.entry(Self::key(text, em_px)).or_insert_with(|| {
                let shaped = fonts.shape(text, em_px);
                warnings.extend(no_font_has(missing_from(&shaped)));
                shaped
            });
        }
    }

    /// The line must be in the frame that was last added.
    fn get(&self, text: &str, em_px: f32) -> &Buffer {
        &self.0[&Self::key(text, em_px)]
    }
}

struct PlacedLine<'a> {
    shaped: &'a Buffer,
    top_left_px: Vec2,
    scale: f32,
    color: Color,
}

impl PlacedLine<'_> {
    fn halo_and_fill(&self) -> impl Iterator<Item = TextArea<'_>> {
        let copy = |offset_px: Vec2, default_color| {
            let Vec2 { x: left, y: top } = self.top_left_px.round() + offset_px;
            TextArea {
                buffer: self.shaped,
                left,
                top,
                scale: self.scale,
                bounds: TextBounds::default(),
                default_color,
                custom_glyphs: &[],
            }
        };
        let has_halo = self.color.linear().max_element() > DARK_TEXT_LEVEL;
        let halo_offsets: &[Vec2] = if has_halo { &HALO_OFFSETS_PX } else { &[] };
        let [red, green, blue] = self.color.0;
        let fill = copy(Vec2::ZERO, glyphon::Color::rgb(red, green, blue));
        halo_offsets.iter().map(move |&offset_px| copy(offset_px, HALO_COLOR)).chain([fill])
    }
}

fn line_size_px(shaped: &Buffer) -> Vec2 {
    vec2(width_of(shaped), shaped.metrics().line_height)
}

fn place_hud_text<'a>(frame: &Frame, lines: &'a ShapedLines) -> Vec<PlacedLine<'a>> {
    let mut placed = Vec::new();
    for line in &frame.hud.texts {
        let shaped = lines.get(&line.text, line.size);
        let scale = (line.widest / width_of(shaped)).min(1.0);
        let top_left_px = line.at - line_size_px(shaped) * scale * vec2(line.align, 0.5);
        placed.push(PlacedLine { shaped, top_left_px, scale, color: line.color });
    }
    placed
}

/// Stands each nameplate on its point of the world, or above the earlier ones that are in its way.
fn place_nameplates<'a>(frame: &Frame, lines: &'a ShapedLines) -> Vec<PlacedLine<'a>> {
    let mut placed = Vec::new();
    let mut taken = Vec::new();
    for label in &frame.labels {
        let projected = frame.world.view.project(label.at);
        let Some(point) = projected.filter(|point| point.abs().max_element() < NAMEPLATE_REACH)
        else {
            continue;
        };
        let foot_px = (point.as_vec2() * vec2(0.5, -0.5) + 0.5) * frame.size.as_vec2();
        let shaped = lines.get(&label.text, frame.label_size);
        let size = line_size_px(shaped);
        let mut plate = Area { min: foot_px - size * vec2(0.5, 1.0), size };
        while let Some(obstacle) = taken.iter().find(|other| are_crowded(&plate, other)) {
            plate.min.y = obstacle.min.y - size.y;
        }
        placed.push(PlacedLine { shaped, top_left_px: plate.min, scale: 1.0, color: label.color });
        taken.push(plate);
    }
    placed
}

fn are_crowded(plate: &Area, other: &Area) -> bool {
    let reach = |plate: &Area| plate.min + plate.size + NAMEPLATE_GAP_PX;
    plate.min.cmplt(reach(other)).all() && other.min.cmplt(reach(plate)).all()
}
