//! Shaping text: a built-in bold face, with the system's fonts for whatever it lacks.

use std::sync::Arc;

use glyphon::{Attrs, Buffer, Family, FontSystem, Metrics, Shaping, SwashCache, Weight, fontdb};

const BUILT_IN: &str = "Noto Sans";

pub struct Fonts {
    pub system: FontSystem,
    pub rasters: SwashCache,
}

impl Default for Fonts {
    fn default() -> Self {
        let mut faces = fontdb::Database::new();
        // First, so that it wins over an installed copy and numbers look the same everywhere.
        faces.load_font_source(fontdb::Source::Binary(Arc::new(ttf_noto_sans::BOLD)));
        faces.load_system_fonts();
        // The locale picks the regional forms of Han characters.
        let system = FontSystem::new_with_locale_and_db("zh-CN".into(), faces);
        Self { system, rasters: SwashCache::new() }
    }
}

impl Fonts {
    /// One line of text, `size` pixels to the em.
    pub fn shape(&mut self, text: &str, size: f32) -> Buffer {
        let mut buffer = Buffer::new(&mut self.system, Metrics::new(size, size * 1.3));
        let attributes = Attrs::new().family(Family::Name(BUILT_IN)).weight(Weight::BOLD);
        buffer.set_text(text, &attributes, Shaping::Advanced, None);
        buffer.shape_until_scroll(&mut self.system, false);
        buffer
    }
}

pub fn width_of(text: &Buffer) -> f32 {
    text.layout_runs().map(|run| run.line_w).fold(0.0, f32::max)
}

/// The characters of shaped text that no font has.
pub fn missing_from(text: &Buffer) -> impl Iterator<Item = char> {
    text.layout_runs().flat_map(|run| {
        let boxes = run.glyphs.iter().filter(|glyph| glyph.glyph_id == 0);
        boxes.flat_map(move |glyph| run.text[glyph.start..glyph.end].chars())
    })
}
