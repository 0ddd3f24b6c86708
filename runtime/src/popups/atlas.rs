//! What is where in the atlas's two pictures, as `glyphs.json` has it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::gpu::{FieldScale, GlyphRow};
use super::{ALPHABET, Font, GlyphId, Lettering, NO_GLYPH};
use crate::data::{self, DataError};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AtlasData {
    pub field: FieldScale,
    pub fonts: Vec<FontGlyphs>,
    pub icons: BTreeMap<String, GlyphId>,
    #[serde(default)]
    pub plates: BTreeMap<String, GlyphId>,
    /// By [`GlyphId`].
    pub glyphs: Vec<GlyphRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FontGlyphs {
    pub font: Font,
    /// The first of its glyphs for the [`ALPHABET`].
    pub alphabet: GlyphId,
    pub words: BTreeMap<String, GlyphId>,
}

impl AtlasData {
    pub const FILE: &str = "glyphs.json";

    pub fn read(bytes: &[u8]) -> Result<Self, DataError> {
        let atlas: Self = data::read(Self::FILE, bytes)?;
        let ends_of_alphabets =
            atlas.fonts.iter().map(|it| usize::from(it.alphabet) + ALPHABET.len() - 1);
        let words = atlas
            .fonts
            .iter()
            .flat_map(|it| it.words.values())
            .chain(atlas.icons.values())
            .chain(atlas.plates.values());
        let last = words.map(|&glyph| usize::from(glyph)).chain(ends_of_alphabets).max();
        if atlas.fonts.is_empty()
            || atlas.glyphs.len() > GlyphId::MAX.into()
            || last >= Some(atlas.glyphs.len())
        {
            return Err(DataError::new(
                Self::FILE,
                "it has no font, or names a glyph that it lacks",
            ));
        }
        Ok(atlas)
    }
}

/// Looks glyphs up in an atlas.
pub(super) struct AtlasLookup<'a> {
    pub atlas: &'a AtlasData,
    /// Something that was asked for, and is not there.
    pub missing: Option<String>,
}

impl AtlasLookup<'_> {
    fn of_font(&self, font: &Font) -> Option<&FontGlyphs> {
        self.atlas.fonts.iter().find(|it| it.font == *font)
    }

    fn or_missing(&mut self, found: Option<GlyphId>, name: &str, stand_in: GlyphId) -> GlyphId {
        found.unwrap_or_else(|| {
            self.missing = Some(name.into());
            stand_in
        })
    }
}

impl Lettering for AtlasLookup<'_> {
    fn alphabet(&mut self, font: &Font) -> GlyphId {
        let name = font.sheet.as_ref().or(font.file.as_ref()).or(font.family.as_ref());
        let found = self.of_font(font).map(|it| it.alphabet);
        self.or_missing(
            found,
            name.map_or("the built-in font", |it| it),
            self.atlas.fonts[0].alphabet,
        )
    }

    fn word(&mut self, font: &Font, word: &str) -> GlyphId {
        self.or_missing(
            self.of_font(font).and_then(|it| it.words.get(word).copied()),
            word,
            NO_GLYPH,
        )
    }

    fn icon(&mut self, name: &str) -> GlyphId {
        self.or_missing(self.atlas.icons.get(name).copied(), name, NO_GLYPH)
    }

    fn plate(&mut self, name: &str) -> GlyphId {
        self.or_missing(self.atlas.plates.get(name).copied(), name, NO_GLYPH)
    }
}
