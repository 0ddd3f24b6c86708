//! What stands around a popup's number, as text and as glyphs.

use super::template::{self, Piece};
use super::{Font, Look, Phrase, Phrases, RuleSet, Slot, SlotRole, plain_name};

/// It has room for the longest text with its prefix. Only a quoted cell can pass it.
const MAX_WORD_CHARACTERS: usize = 80;
/// A longer word is several glyphs, so that each fits the atlas.
const MAX_CHARACTERS_IN_A_GLYPH: usize = 24;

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
    fn plate(&mut self, name: &str) -> GlyphId;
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
    pub has_number: bool,
    /// What its main line says.
    pub(super) pieces: Vec<Piece>,
    /// For one hit, and for a total of several.
    pub(super) phrases: [Phrase; 2],
}

impl Spelling {
    /// There is none if its phrases do not fit the table.
    pub(super) fn new(
        (index, look): (u16, &Look),
        class: &HitClass,
        phrases: &mut Phrases,
        lettering: &mut impl Lettering,
    ) -> Option<Self> {
        let appearance = &look.appearance;
        let mut slots = Vec::new();
        if let Some(name) = &appearance.parts.plate {
            slots.push(Slot::new(lettering.plate(name), SlotRole::Plate, false));
        }
        if let Some(name) = &appearance.icon {
            slots.push(Slot::new(lettering.icon(name), SlotRole::Icon, false));
        }

        let mut pieces = main_line(look, class);
        let mut spelt = spell(&pieces, look, false, lettering);
        // A popup whose only word is missing shows its amount, and does not vanish.
        if !spelt.is_empty() && spelt.iter().all(|slot| slot.glyph == NO_GLYPH) {
            pieces.push(Piece::Amount);
            spelt = spell(&[Piece::Amount], look, false, lettering);
        }
        slots.extend(spelt);
        let without_label = slots.len();

        let label = template::fill(&appearance.parts.label, |column| class.cell(column));
        slots.extend(spell(&with_amounts_said(label.clone(), class), look, true, lettering));
        slots.truncate(u8::MAX.into());
        // "1 hits" would say nothing.
        let for_one_hit = if label.contains(&Piece::Hits) {
            &slots[..without_label.min(slots.len())]
        } else {
            &slots
        };
        Some(Self {
            look: index,
            has_number: pieces.contains(&Piece::Amount),
            pieces,
            phrases: [phrases.add(for_one_hit)?, phrases.add(&slots)?],
        })
    }
}

fn main_line(Look { appearance, .. }: &Look, class: &HitClass) -> Vec<Piece> {
    let pieces = match (appearance.text.trim(), &class.word) {
        ("", Some((word, _))) => vec![Piece::Word(word.clone())],
        ("", None) => vec![Piece::Amount],
        (text, _) => template::fill(text, |column| class.cell(column)),
    };
    let mut pieces = with_amounts_said(pieces, class);
    // The prefix and the suffix stand right beside the number.
    if let Some(place) = pieces.iter().position(|piece| *piece == Piece::Amount) {
        pieces.insert(place + 1, Piece::Word(appearance.suffix.clone()));
        pieces.insert(place, Piece::Word(appearance.prefix.clone()));
    }
    let shortened = |piece| match piece {
        Piece::Word(word) if word.chars().count() > MAX_WORD_CHARACTERS => {
            Piece::Word(word.chars().take(MAX_WORD_CHARACTERS - 1).chain(['…']).collect())
        }
        whole => whole,
    };
    template::joined(pieces).into_iter().map(shortened).collect()
}

/// A miss has no number, so its word takes the number's place.
fn with_amounts_said(pieces: Vec<Piece>, class: &HitClass) -> Vec<Piece> {
    template::joined(pieces.into_iter().map(|piece| match (piece, &class.word) {
        (Piece::Amount, Some((word, false))) => Piece::Word(word.clone()),
        (piece, _) => piece,
    }))
}

fn spell(
    pieces: &[Piece],
    look: &Look,
    is_label: bool,
    lettering: &mut impl Lettering,
) -> Vec<Slot> {
    let font = look.appearance.font();
    // A sheet may have a whole word as one painting.
    let moves_by_letter = look.animation.glyphs.is_some() && !is_label && font.sheet.is_none();
    let mut slots = Vec::new();
    for piece in pieces {
        match piece {
            Piece::Amount => slots.push(Slot::new(look.alphabet, SlotRole::Amount, is_label)),
            Piece::Hits => slots.push(Slot::new(look.alphabet, SlotRole::Hits, is_label)),
            Piece::Word(word) => {
                let most = if moves_by_letter && word.chars().all(stands_alone) {
                    1
                } else {
                    MAX_CHARACTERS_IN_A_GLYPH
                };
                let glyphs = cut(word, most)
                    .take(MAX_WORD_CHARACTERS)
                    .map(|part| lettering.word(&font, part));
                slots.extend(glyphs.map(|glyph| Slot::new(glyph, SlotRole::Word, is_label)));
            }
        }
    }
    slots
}

/// Whether it is drawn the same whatever is beside it, as in Latin, Cyrillic, Chinese, Japanese and Korean.
fn stands_alone(character: char) -> bool {
    matches!(character, ..'\u{300}' | '\u{370}'..'\u{483}' | '\u{3000}'..'\u{3099}' | '\u{30a0}'..'\u{d7a4}' | '\u{ff00}'..'\u{ff9e}')
}

/// Parts of at most so many characters, which end after a space where they can. No part starts with a
/// space but the first.
fn cut(mut word: &str, most: usize) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let letters = word.trim_start();
        let end = letters
            .char_indices()
            .nth(most)
            .map_or(letters.len(), |(end, _)| letters[..end].rfind(' ').unwrap_or(end));
        let (part, rest) = word.split_at(word.len() - letters[end..].trim_start().len());
        word = rest;
        (!part.is_empty()).then_some(part)
    })
}
