//! Nameplates and the text of the game's interface, through glyphon.
//!
//! glyphon has no outline, so dark copies are drawn around each line first. Nameplates that would
//! overlap step upward until they do not.

use std::collections::HashMap;

use glam::{Vec2, vec2};
use glyphon::{Buffer, TextArea, TextAtlas, TextBounds, TextRenderer, Viewport};

use super::Gpu;
use super::fonts::{Fonts, missing_from, width_of};
use super::resources::COLOR_FORMAT;
use crate::base::color::Color;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::frame::Frame;

const HALO: [Vec2; 4] = [vec2(-1.0, 0.0), vec2(1.0, 0.0), vec2(0.0, -1.0), vec2(0.0, 1.0)];
const HALO_COLOR: glyphon::Color = glyphon::Color::rgb(6, 8, 14);
/// Typing a name or resizing a window leaves shapes behind; past this many, all are dropped.
const MAX_SHAPES: usize = 512;

/// Popups are drawn between the two.
#[derive(Clone, Copy)]
pub enum TextLayer {
    Nameplates,
    Hud,
}

pub struct TextPainter {
    atlas: TextAtlas,
    viewport: Viewport,
    /// One for each layer.
    renderers: [TextRenderer; 2],
    /// By text and the bits of its size.
    shapes: HashMap<(String, u32), Buffer>,
}

impl TextPainter {
    pub fn new(gpu: &Gpu) -> Self {
        let cache = glyphon::Cache::new(&gpu.device);
        let mut atlas = TextAtlas::new(&gpu.device, &gpu.queue, &cache, COLOR_FORMAT);
        let renderers =
            [(); 2].map(|()| TextRenderer::new(&mut atlas, &gpu.device, Default::default(), None));
        Self {
            viewport: Viewport::new(&gpu.device, &cache),
            atlas,
            renderers,
            shapes: HashMap::new(),
        }
    }

    /// Warns of characters that no font has, the first time that a text has them.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        fonts: &mut Fonts,
        frame: &Frame,
        warnings: &mut Vec<Problem>,
    ) -> Result<()> {
        let Self { atlas, viewport, renderers, shapes } = self;
        if shapes.len() > MAX_SHAPES {
            shapes.clear();
        }
        let key = |text: &String, size: f32| (text.clone(), size.to_bits());
        let names = frame.labels.iter().map(|label| (&label.text, frame.label_size));
        for (text, size) in names.chain(frame.hud.texts.iter().map(|text| (&text.text, text.size)))
        {
            shapes.entry(key(text, size)).or_insert_with(|| {
                let shape = fonts.shape(text, size);
                warnings.extend(Fonts::no_font_has(missing_from(&shape)));
                shape
            });
        }

        let mut taken = Vec::new();
        let nameplates = frame.labels.iter().filter_map(|label| {
            let spot =
                frame.world.view.project(label.at).filter(|spot| spot.abs().max_element() < 1.5)?;
            let buffer = &shapes[&key(&label.text, frame.label_size)];
            let (size, foot) =
                (size_of(buffer), (spot.as_vec2() * vec2(0.5, -0.5) + 0.5) * frame.size.as_vec2());
            let corner = find_room(foot - size * vec2(0.5, 1.0), size, &mut taken);
            Some(haloed(buffer, corner, 1.0, label.color))
        });
        let hud = frame.hud.texts.iter().map(|text| {
            let buffer = &shapes[&key(&text.text, text.size)];
            let scale = (text.widest / width_of(buffer)).min(1.0);
            haloed(
                buffer,
                text.at - size_of(buffer) * scale * vec2(text.align, 0.5),
                scale,
                text.color,
            )
        });
        let layers: [Vec<_>; 2] = [nameplates.flatten().collect(), hud.flatten().collect()];

        atlas.trim();
        viewport
            .update(&gpu.queue, glyphon::Resolution { width: frame.size.x, height: frame.size.y });
        for (renderer, areas) in renderers.iter_mut().zip(layers) {
            let Fonts { system, rasters, .. } = fonts;
            renderer
                .prepare(&gpu.device, &gpu.queue, system, atlas, viewport, areas, rasters)
                .map_err(cannot_draw)?;
        }
        Ok(())
    }

    pub fn draw(&self, layer: TextLayer, pass: &mut wgpu::RenderPass) -> Result<()> {
        self.renderers[layer as usize]
            .render(&self.atlas, &self.viewport, pass)
            .map_err(cannot_draw)
    }
}

fn size_of(text: &Buffer) -> Vec2 {
    vec2(width_of(text), text.metrics().line_height)
}

fn haloed(
    buffer: &Buffer,
    corner: Vec2,
    scale: f32,
    color: Color,
) -> impl Iterator<Item = TextArea<'_>> {
    let [red, green, blue] = color.0;
    // Dark text stands on a bright button, where a halo would only blot it.
    let halo = HALO.into_iter().filter(move |_| color.linear().max_element() > 0.05);
    let copies = halo.map(|offset| (offset, HALO_COLOR));
    copies.chain([(Vec2::ZERO, glyphon::Color::rgb(red, green, blue))]).map(
        move |(offset, default_color)| {
            let Vec2 { x: left, y: top } = corner.round() + offset;
            TextArea {
                buffer,
                left,
                top,
                scale,
                bounds: TextBounds::default(),
                default_color,
                custom_glyphs: &[],
            }
        },
    )
}

fn cannot_draw(error: impl std::error::Error) -> Problem {
    Problem::new(text!("cannot draw the picture's text: {error}", error = error.to_string()))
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
