//! Gathers the glyphs that the runtime asks for as it spells popups.

use std::collections::{BTreeMap, HashMap};

use curtaincall_runtime::popups::{ALPHABET, Font, FontGlyphs, Lettering, Notation};

use super::compile::NamedFiles;
use crate::base::language::{grouped, text};
use crate::base::problem::Problem;
use crate::lettering::{GlyphId, GlyphSources, LetteringFiles, NO_GLYPH};
use crate::scene::{LetteringSettings, LooseText};

/// Each word is a picture in the atlas, which has to fit a texture.
const MAX_CHARACTERS: usize = 2000;
/// In digit heights, before the icon's own size.
const ICON_HEIGHT: f32 = 1.3;

/// The glyphs that have been asked for, under the names by which a game finds them.
#[derive(Debug, Default)]
pub struct SpeltGlyphs {
    pub sources: GlyphSources,
    pub fonts: Vec<FontGlyphs>,
    pub icons: BTreeMap<String, GlyphId>,
    pub plates: BTreeMap<String, GlyphId>,
}

pub struct Speller<'a> {
    files: &'a LetteringFiles,
    names: NamedFiles,
    alphabet: [String; ALPHABET.len()],
    /// One for each of the spelt fonts. Two of those may come to the same typeface.
    typefaces: Vec<usize>,
    words: HashMap<(usize, String), GlyphId>,
    characters: usize,
    pub spelt: SpeltGlyphs,
}

impl<'a> Speller<'a> {
    pub fn new(files: &'a LetteringFiles, names: NamedFiles, notation: Notation) -> Self {
        // A character that this notation cannot write is left empty, so that no warning names it.
        let is_used = |it: char| it.is_ascii_digit() || it == '-' || notation.marks().contains(it);
        let alphabet = ALPHABET.map(|it| if is_used(it) { it.to_string() } else { String::new() });
        let (typefaces, words, spelt) = Default::default();
        Self { files, names, alphabet, typefaces, words, characters: 0, spelt }
    }

    fn index_of(&mut self, font: &Font) -> usize {
        let SpeltGlyphs { sources, fonts, .. } = &mut self.spelt;
        fonts.iter().position(|known| known.font == *font).unwrap_or_else(|| {
            let Font { family, file, sheet, sheet_characters, face, weight, tint } = font.clone();
            let (face, weight) = (face.map(LooseText), weight.map(i64::from));
            let [file, sheet] = [file, sheet].map(|name| self.names.path_of(&name?).cloned());
            let settings =
                LetteringSettings { family, file, face, weight, sheet, sheet_characters, tint };
            let (typeface, alphabet) = sources.add_typeface(&settings, self.files, &self.alphabet);
            self.typefaces.push(typeface);
            fonts.push(FontGlyphs { font: font.clone(), alphabet, words: BTreeMap::new() });
            fonts.len() - 1
        })
    }

    fn picture(&mut self, name: &str, height: f32) -> GlyphId {
        let picture = self.names.path_of(name).and_then(|path| self.files.pictures.get(path));
        picture.map_or(NO_GLYPH, |picture| self.spelt.sources.add_picture(picture, height))
    }

    pub fn refusal(&self) -> Option<Problem> {
        let advice = text!(
            "the popups' different words have more than {limit} characters in all; quote columns that have fewer values",
            limit = grouped(MAX_CHARACTERS as u64)
        );
        (self.characters > MAX_CHARACTERS).then(|| Problem::new(advice).in_field("popup.rule"))
    }
}

impl Lettering for Speller<'_> {
    fn alphabet(&mut self, font: &Font) -> GlyphId {
        let index = self.index_of(font);
        self.spelt.fonts[index].alphabet
    }

    fn word(&mut self, font: &Font, word: &str) -> GlyphId {
        let index = self.index_of(font);
        let typeface = self.typefaces[index];
        let glyph = *self.words.entry((typeface, word.into())).or_insert_with(|| {
            self.characters += word.chars().count();
            match self.characters > MAX_CHARACTERS {
                true => NO_GLYPH,
                false => self.spelt.sources.add_word(typeface, word.into()),
            }
        });
        self.spelt.fonts[index].words.extend((glyph != NO_GLYPH).then(|| (word.into(), glyph)));
        glyph
    }

    fn icon(&mut self, name: &str) -> GlyphId {
        let glyph = self.picture(name, ICON_HEIGHT);
        self.spelt.icons.insert(name.into(), glyph);
        glyph
    }

    fn plate(&mut self, name: &str) -> GlyphId {
        let glyph = self.picture(name, 1.0);
        self.spelt.plates.insert(name.into(), glyph);
        glyph
    }
}
