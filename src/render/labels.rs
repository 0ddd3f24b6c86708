//! Nameplates, through glyphon.
//!
//! glyphon has no outline, so dark copies are drawn around each name first. Names that would
//! overlap step upward until they do not.

use std::collections::HashMap;

use glam::{Vec2, vec2};
use glyphon::{Buffer, TextArea, TextAtlas, TextBounds, TextRenderer, Viewport};

use super::Gpu;
use super::fonts::{Fonts, missing_from, width_of};
use super::resources::COLOR_FORMAT;
use crate::frame::Frame;
use crate::problem::{Problem, Result};

const HALO: [Vec2; 4] = [vec2(-1.0, 0.0), vec2(1.0, 0.0), vec2(0.0, -1.0), vec2(0.0, 1.0)];
const HALO_COLOR: glyphon::Color = glyphon::Color::rgb(6, 8, 14);
/// Typing a name or resizing a window leaves shapes behind; past this many, all are dropped.
const MAX_SHAPES: usize = 256;

pub struct LabelPainter {
    atlas: TextAtlas,
    viewport: Viewport,
    renderer: TextRenderer,
    /// By text and the bits of its size.
    shapes: HashMap<(String, u32), Buffer>,
}

impl LabelPainter {
    pub fn new(gpu: &Gpu) -> Self {
        let cache = glyphon::Cache::new(&gpu.device);
        let mut atlas = TextAtlas::new(&gpu.device, &gpu.queue, &cache, COLOR_FORMAT);
        let renderer = TextRenderer::new(&mut atlas, &gpu.device, Default::default(), None);
        Self {
            viewport: Viewport::new(&gpu.device, &cache),
            atlas,
            renderer,
            shapes: HashMap::new(),
        }
    }

    /// Warns of characters that no font has, the first time that a name has them.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        fonts: &mut Fonts,
        frame: &Frame,
        warnings: &mut Vec<Problem>,
    ) -> Result<()> {
        if self.shapes.len() > MAX_SHAPES {
            self.shapes.clear();
        }
        let key = |text: &String| (text.clone(), frame.label_size.to_bits());
        for label in &frame.labels {
            self.shapes.entry(key(&label.text)).or_insert_with(|| {
                let shape = fonts.shape(&label.text, frame.label_size);
                warnings.extend(Fonts::no_font_has(missing_from(&shape)));
                shape
            });
        }

        let mut taken = Vec::new();
        let mut areas = Vec::new();
        for label in &frame.labels {
            let spot =
                frame.world.view.project(label.at).filter(|spot| spot.abs().max_element() < 1.5);
            let Some(spot) = spot else { continue };
            let buffer = &self.shapes[&key(&label.text)];
            let size = vec2(width_of(buffer), buffer.metrics().line_height);
            let foot = (spot.as_vec2() * vec2(0.5, -0.5) + 0.5) * frame.size.as_vec2();
            let corner = find_room(foot - size * vec2(0.5, 1.0), size, &mut taken).round();
            let area = |offset: Vec2, default_color| TextArea {
                buffer,
                left: corner.x + offset.x,
                top: corner.y + offset.y,
                scale: 1.0,
                bounds: TextBounds::default(),
                default_color,
                custom_glyphs: &[],
            };
            let [red, green, blue] = label.color.0;
            areas.extend(HALO.map(|offset| area(offset, HALO_COLOR)));
            areas.push(area(Vec2::ZERO, glyphon::Color::rgb(red, green, blue)));
        }

        self.atlas.trim();
        self.viewport
            .update(&gpu.queue, glyphon::Resolution { width: frame.size.x, height: frame.size.y });
        let Self { atlas, viewport, renderer, .. } = self;
        renderer
            .prepare(
                &gpu.device,
                &gpu.queue,
                &mut fonts.system,
                atlas,
                viewport,
                areas,
                &mut fonts.rasters,
            )
            .map_err(cannot_draw)
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) -> Result<()> {
        self.renderer.render(&self.atlas, &self.viewport, pass).map_err(cannot_draw)
    }
}

fn cannot_draw(error: impl std::error::Error) -> Problem {
    Problem::new(format!("cannot draw the nameplates: {error}"))
}

/// Lifts a box until it is clear of those in `taken`, and adds it to them.
fn find_room(mut corner: Vec2, size: Vec2, taken: &mut Vec<[Vec2; 2]>) -> Vec2 {
    let gap = vec2(3.0, -1.0);
    while let Some([top_left, _]) = taken.iter().find(|[min, max]| {
        corner.cmplt(*max + gap).all() && (corner + size + gap).cmpgt(*min).all()
    }) {
        corner.y = top_left.y - size.y;
    }
    taken.push([corner, corner + size]);
    corner
}
