//! What stands around a popup's number, as text and as glyphs.

use super::{Appearance, Font, RuleSet, plain_name, template};

const MAX_WORD_CHARACTERS: usize = 32;

/// A glyph's place in the atlas. A digit is a glyph, and so is a whole word or an icon.
pub type GlyphId = u16;
/// It is blank, and takes no room.
pub const NO_GLYPH: GlyphId = 0;

/// Where glyphs come from. A game looks them up in its atlas, and Curtain Call draws them as they are
/// asked for.
pub trait Lettering {
    /// The first of a font's glyphs for the [`super::ALPHABET`], which lie in order.
    fn alphabet(&mut self, font: &Font) -> GlyphId;
    fn word(&mut self, font: &Font, word: &str) -> GlyphId;
    fn icon(&mut self, name: &str) -> GlyphId;
}

/// All that one hit brings to its popup's look and words, besides its amount.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct HitClass {
    /// Those that it matches, if its popup turns out to have a tier that they allow.
    pub rules: RuleSet,
    /// The cells that a text quotes, by their columns' plain names.
    pub cells: Vec<(String, String)>,
    /// A word such as Miss, and whether the hit has an amount too.
    pub word: Option<(String, bool)>,
}

impl HitClass {
    fn cell(&self, column: &str) -> &str {
        let column = plain_name(column);
        self.cells.iter().find(|(name, _)| *name == column).map_or("", |(_, cell)| cell)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Spelling {
    /// An index into the looks.
    pub look: u16,
    pub before: String,
    pub has_number: bool,
    pub after: String,
    /// The first glyph of its [`super::ALPHABET`].
    pub alphabet: GlyphId,
    /// The glyphs of its icon, of the text before and of the text after.
    pub extras: [GlyphId; 3],
}

impl Spelling {
    pub(super) fn new(
        look: u16,
        appearance: &Appearance,
        class: &HitClass,
        lettering: &mut impl Lettering,
    ) -> Self {
        let (before, after) = words_around(appearance, class);
        let font = appearance.font();
        let alphabet = lettering.alphabet(&font);
        let icon = appearance.icon.as_ref().map_or(NO_GLYPH, |name| lettering.icon(name));
        let has_number = after.is_some();
        let after = after.unwrap_or_default();
        let [first, second] = [&before, &after]
            .map(|it| if it.is_empty() { NO_GLYPH } else { lettering.word(&font, it) });
        // A popup whose only word is missing shows its amount, and does not vanish.
        let has_number = has_number || (first == NO_GLYPH && !before.is_empty());
        Self { look, before, has_number, after, alphabet, extras: [icon, first, second] }
    }
}

/// As [`template::fill`] gives them. The prefix and the suffix stand right beside the number.
fn words_around(style: &Appearance, class: &HitClass) -> (String, Option<String>) {
    let (before, after) = match (style.text.trim(), &class.word) {
        ("", Some((word, _))) => (word.clone(), None),
        ("", None) => (String::new(), Some(String::new())),
        (text, _) => template::fill(text, |column| class.cell(column)),
    };
    let (before, after) = match (after, &class.word) {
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
