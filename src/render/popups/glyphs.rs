//! The set of glyphs that popups are spelt with, and where each one comes from.
//!
//! A glyph's code is its place in the set. The characters of [`ALPHABET`] come first, then each
//! style's prefix and suffix, the critical icon, and last a log's words. A whole prefix, suffix or
//! word is one glyph.

use image::RgbaImage;

use super::raster::{DIGIT_HEIGHT_PX, GlyphImage, em_per_digit_height, rasterise_text};
use super::sheet::{PaintedSheet, icon_glyph};
use crate::base::language::{Text, text};
use crate::base::problem::Problem;
use crate::base::shared::Shared;
use crate::base::user_text::printable;
use crate::formats::hit_log::MAX_WORDS;
use crate::popup::{ALPHABET, Notation, Style};
use crate::project::Art;
use crate::render::fonts::{FontFace, Fonts, describe_characters, missing_from, no_font_has};
use crate::scene::PopupSettings;

const AFFIXES_PER_STYLE: usize = 2;
pub const ICON_CODE: u8 = (ALPHABET.len() + AFFIXES_PER_STYLE * Style::ALL.len()) as u8;
pub const FIRST_WORD_CODE: u8 = ICON_CODE + 1;
/// The most that a set has.
pub const GLYPH_COUNT: usize = FIRST_WORD_CODE as usize + MAX_WORDS;

pub fn prefix_code(style: Style) -> u8 {
    (ALPHABET.len() + AFFIXES_PER_STYLE * style as usize) as u8
}

pub fn suffix_code(style: Style) -> u8 {
    prefix_code(style) + 1
}

/// Every glyph, in the order of their codes.
pub struct GlyphSet {
    pub images: Vec<GlyphImage>,
    /// What each glyph spells. It is empty for a glyph that is not used.
    pub names: Vec<String>,
    /// Says that another font stands in for the chosen one, or for some of its characters.
    substituted: Option<Problem>,
    /// Names the characters that no font has.
    pub undrawable: Option<Problem>,
}

impl GlyphSet {
    pub fn warnings(&self) -> Vec<Problem> {
        self.substituted.iter().chain(&self.undrawable).cloned().collect()
    }
}

/// Everything that a [`GlyphSet`] is made from, which makes it the key of an atlas.
#[derive(Clone, PartialEq)]
pub struct GlyphSources {
    font_file: Option<Shared<Vec<u8>>>,
    font_family: Option<String>,
    /// A painted sheet, and the characters in its cells.
    sheet: Option<(Shared<RgbaImage>, String)>,
    icon: Option<Shared<RgbaImage>>,
    /// Each style's prefix and suffix.
    affixes: [[String; AFFIXES_PER_STYLE]; Style::ALL.len()],
    /// What numbers can have besides digits and the minus sign.
    number_marks: &'static str,
    words: Vec<String>,
}

impl GlyphSources {
    pub fn new(settings: &PopupSettings, art: &Art, words: &[String]) -> Self {
        Self {
            words: words.to_vec(),
            font_file: art.font.clone(),
            font_family: settings.font.family.clone(),
            sheet: art.sheet.clone().map(|sheet| (sheet, settings.font.sheet_characters.clone())),
            icon: art.critical_icon.clone(),
            affixes: Style::ALL
                .map(|style| style.text(settings))
                .map(|text| [text.prefix.clone(), text.suffix.clone()]),
            number_marks: Notation::new(settings).marks(),
        }
    }

    pub fn has_painted_glyphs(&self) -> bool {
        self.sheet.is_some() || self.icon.is_some()
    }

    /// Takes each glyph from the sheet if it is painted there, and otherwise from the font.
    pub fn rasterise(&self, fonts: &mut Fonts) -> GlyphSet {
        let chosen_face = self.chosen_face(fonts);
        let face = chosen_face.clone().unwrap_or_else(|| fonts.built_in());
        let em_px = em_per_digit_height(fonts, &face) * DIGIT_HEIGHT_PX;
        let sheet = self.sheet.as_ref().map(|(picture, cells)| PaintedSheet::new(picture, cells));

        let mut names = self.texts();
        let mut images = Vec::new();
        let mut from_other_faces = Vec::new();
        let mut in_no_face = Vec::new();
        for text in &names {
            if let Some(painted) = sheet.as_ref().and_then(|sheet| sheet.glyph(text)) {
                images.push(painted);
            } else {
                let shaped = fonts.shape_in(&face, &printable(text), em_px);
                in_no_face.extend(missing_from(&shaped));
                from_other_faces.extend(face.lacks(&shaped));
                images.push(rasterise_text(fonts, &shaped));
            }
        }
        let icon = self.icon.as_deref().and_then(icon_glyph).unwrap_or_else(GlyphImage::blank);
        images.insert(ICON_CODE.into(), icon);
        names.insert(
            ICON_CODE.into(),
            if self.icon.is_some() { "critical icon" } else { "" }.into(),
        );

        from_other_faces.retain(|character| !in_no_face.contains(character));
        let substitution = match chosen_face {
            Some(_) => describe_characters(from_other_faces)
                .map(|list| text!("the chosen font lacks {list}, so another stands in", list)),
            None => self.font_not_found(),
        };
        GlyphSet {
            images,
            names,
            substituted: substitution.map(|message| Problem::new(message).in_field("popup.font")),
            undrawable: no_font_has(in_no_face),
        }
    }

    /// The text of every glyph but the icon. A character that these settings cannot write is left
    /// empty, so that no warning names it.
    fn texts(&self) -> Vec<String> {
        let alphabet = ALPHABET.map(|character| {
            let is_used = character.is_ascii_digit()
                || character == '-'
                || self.number_marks.contains(character);
            if is_used { character.to_string() } else { String::new() }
        });
        [&alphabet, self.affixes.as_flattened(), &self.words].concat()
    }

    /// None if no font is chosen, or if the chosen one cannot be had.
    fn chosen_face(&self, fonts: &mut Fonts) -> Option<FontFace> {
        match &self.font_file {
            Some(file) => fonts.load(file),
            None => fonts.installed(self.font_family.as_ref()?),
        }
    }

    /// What to say when there is no chosen face. That is nothing if no font was chosen.
    fn font_not_found(&self) -> Option<Text> {
        if self.font_file.is_none() && self.font_family.is_none() {
            return None;
        }
        Some(text!(
            "there is no font \"{family}\" here, so the built-in one is used",
            family = printable(self.font_family.as_deref().unwrap_or(""))
        ))
    }
}
