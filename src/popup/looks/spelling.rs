//! What stands around a popup's number, as text and as glyphs.

use std::collections::HashMap;

use super::{Look, Variant, template};
use crate::base::language::{grouped, text};
use crate::base::problem::Problem;
use crate::lettering::{GlyphId, GlyphSources, LetteringFiles, NO_GLYPH};
use crate::popup::{ALPHABET, Notation};

/// Each word is a picture in the atlas, which has to fit a texture.
const MAX_CHARACTERS: usize = 2000;
const MAX_WORD_CHARACTERS: usize = 32;

#[derive(Clone, Debug, Default)]
pub struct Spelling {
    /// An index into the looks.
    pub look: u16,
    pub before: String,
    pub has_number: bool,
    pub after: String,
    /// The first glyph of its [`ALPHABET`].
    pub alphabet: GlyphId,
    /// The glyphs of its icon, of the text before and of the text after.
    pub extras: [GlyphId; 3],
}

/// Spells every look, and gathers the glyphs that this takes.
pub struct Speller<'a> {
    files: &'a LetteringFiles,
    alphabet: [String; ALPHABET.len()],
    words: HashMap<(usize, String), GlyphId>,
    characters: usize,
    pub sources: GlyphSources,
}

impl<'a> Speller<'a> {
    pub fn new(files: &'a LetteringFiles, notation: Notation) -> Self {
        // A character that this notation cannot write is left empty, so that no warning names it.
        let is_used = |it: char| it.is_ascii_digit() || it == '-' || notation.marks().contains(it);
        let alphabet = ALPHABET.map(|it| if is_used(it) { it.to_string() } else { String::new() });
        let sources = GlyphSources::default();
        Self { files, alphabet, words: HashMap::new(), characters: 0, sources }
    }

    pub fn spell(&mut self, look: &Look, look_index: usize, variant: &Variant) -> Spelling {
        let (before, after) = words_around(look, variant);
        let (typeface, alphabet) =
            self.sources.add_typeface(&look.font, self.files, &self.alphabet);
        let has_number = after.is_some();
        let after = after.unwrap_or_default();
        let extras = [self.icon(look), self.word(typeface, &before), self.word(typeface, &after)];
        Spelling { look: look_index as u16, before, has_number, after, alphabet, extras }
    }

    fn icon(&mut self, look: &Look) -> GlyphId {
        let picture = look.style.icon.as_ref().and_then(|path| self.files.pictures.get(path));
        picture.map_or(NO_GLYPH, |picture| self.sources.add_icon(picture))
    }

    fn word(&mut self, typeface: usize, word: &str) -> GlyphId {
        if word.is_empty() {
            return NO_GLYPH;
        }
        *self.words.entry((typeface, word.into())).or_insert_with(|| {
            self.characters += word.chars().count();
            if self.characters > MAX_CHARACTERS {
                NO_GLYPH
            } else {
                self.sources.add_word(typeface, word.into())
            }
        })
    }

    pub fn refusal(&self) -> Option<Problem> {
        let advice = text!(
            "the popups' different words have more than {limit} characters in all; quote columns that have fewer values",
            limit = grouped(MAX_CHARACTERS as u64)
        );
        (self.characters > MAX_CHARACTERS).then(|| Problem::new(advice).in_field("popup.rule"))
    }
}

/// As [`template::fill`] gives them. The prefix and the suffix stand right beside the number.
fn words_around(look: &Look, variant: &Variant) -> (String, Option<String>) {
    let style = &look.style;
    let (before, after) = match (style.text.trim(), &variant.word) {
        ("", Some((word, _))) => (word.clone(), None),
        ("", None) => (String::new(), Some(String::new())),
        (text, _) => template::fill(text, |column| variant.cell(column)),
    };
    let (before, after) = match (after, &variant.word) {
        // A miss has no number, so its word takes the number's place.
        (Some(after), Some((word, false))) => (format!("{before}{word}{after}"), None),
        (Some(after), _) => (before + &style.prefix, Some(format!("{}{after}", style.suffix))),
        (None, _) => (before, None),
    };
    (shortened(before), after.map(shortened))
}

fn shortened(word: String) -> String {
    match word.chars().nth(MAX_WORD_CHARACTERS) {
        Some(_) => word.chars().take(MAX_WORD_CHARACTERS - 1).chain(['…']).collect(),
        None => word,
    }
}
