//! Shaping text: a chosen face or the built-in one, with the system's fonts for whatever it lacks.

use std::collections::BTreeSet;
use std::sync::Arc;

use glyphon::{Attrs, Buffer, Family, FontSystem, Metrics, Shaping, SwashCache, Weight, fontdb};

use crate::base::language::text;
use crate::base::problem::Problem;
use crate::base::shared::Shared;

/// A face in the font system, by what selects it.
#[derive(Clone)]
pub struct Face(fontdb::FaceInfo);

impl Face {
    /// The characters of shaped text that came from some other face.
    pub fn lacks(&self, text: &Buffer) -> impl Iterator<Item = char> {
        characters(text, |glyph| glyph.font_id != self.0.id)
    }
}

pub struct Fonts {
    pub system: FontSystem,
    pub rasters: SwashCache,
    built_in: Face,
    /// The font file that was last loaded.
    file: Option<fontdb::ID>,
}

impl Default for Fonts {
    fn default() -> Self {
        let mut faces = fontdb::Database::new();
        // First, so that it wins over an installed copy and numbers look the same everywhere.
        faces.load_font_source(fontdb::Source::Binary(Arc::new(ttf_noto_sans::BOLD)));
        let built_in = Face(faces.faces().next().expect("the built-in font is a font").clone());
        faces.load_system_fonts();
        // The locale picks the regional forms of Han characters.
        let system = FontSystem::new_with_locale_and_db("zh-CN".into(), faces);
        Self { system, rasters: SwashCache::new(), built_in, file: None }
    }
}

impl Fonts {
    pub fn built_in(&self) -> Face {
        self.built_in.clone()
    }

    /// The names of the installed families, in order.
    pub fn families(&self) -> Vec<String> {
        let names =
            self.system.db().faces().filter_map(|face| Some(face.families.first()?.0.clone()));
        names.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// A family's boldest ordinary face.
    pub fn installed(&self, family: &str) -> Option<Face> {
        let query = fontdb::Query {
            families: &[Family::Name(family)],
            weight: Weight::BOLD,
            ..Default::default()
        };
        self.system.db().face(self.system.db().query(&query)?).cloned().map(Face)
    }

    pub fn load(&mut self, file: &Shared<Vec<u8>>) -> Option<Face> {
        let mut parsed = fontdb::Database::new();
        parsed.load_font_source(fontdb::Source::Binary(file.to_arc()));
        let mut face = parsed.faces().next()?.clone();
        // Under a name of its own, so that an installed font of the same name cannot stand in.
        face.families =
            vec![(format!("file {:p}", file.as_ptr()), fontdb::Language::English_UnitedStates)];
        let faces = self.system.db_mut();
        self.file.take().into_iter().for_each(|earlier| faces.remove_face(earlier));
        face.id = *self.file.insert(faces.push_face_info(face.clone()));
        Some(Face(face))
    }

    /// One line of text in the built-in face, `size` pixels to the em.
    pub fn shape(&mut self, text: &str, size: f32) -> Buffer {
        self.shape_in(&self.built_in(), text, size)
    }

    pub fn shape_in(&mut self, Face(face): &Face, text: &str, size: f32) -> Buffer {
        let family =
            face.families.first().map_or(Family::SansSerif, |(name, _)| Family::Name(name));
        let attributes =
            Attrs::new().family(family).weight(face.weight).style(face.style).stretch(face.stretch);
        let mut buffer = Buffer::new(&mut self.system, Metrics::new(size, size * 1.3));
        buffer.set_text(text, &attributes, Shaping::Advanced, None);
        buffer.shape_until_scroll(&mut self.system, false);
        buffer
    }

    pub fn no_font_has(characters: impl IntoIterator<Item = char>) -> Option<Problem> {
        let list = describe_characters(characters)?;
        Some(Problem::new(text!(
            "no font has {list}; install one that does, such as Noto Sans CJK",
            list
        )))
    }
}

pub fn width_of(text: &Buffer) -> f32 {
    text.layout_runs().map(|run| run.line_w).fold(0.0, f32::max)
}

fn characters(
    text: &Buffer,
    chosen: impl Fn(&glyphon::LayoutGlyph) -> bool + Copy,
) -> impl Iterator<Item = char> {
    text.layout_runs().flat_map(move |run| {
        run.glyphs
            .iter()
            .filter(move |glyph| chosen(glyph))
            .flat_map(move |glyph| run.text[glyph.start..glyph.end].chars())
    })
}

/// The characters of shaped text that no font has.
pub fn missing_from(text: &Buffer) -> impl Iterator<Item = char> {
    characters(text, |glyph| glyph.glyph_id == 0)
}

/// With their code points, since the characters themselves may show as boxes.
pub fn describe_characters(characters: impl IntoIterator<Item = char>) -> Option<String> {
    let distinct: BTreeSet<_> = characters.into_iter().collect();
    let names: Vec<_> =
        distinct.iter().take(12).map(|&c| format!("{c} (U+{:04X})", u32::from(c))).collect();
    (!names.is_empty()).then(|| names.join(", "))
}
