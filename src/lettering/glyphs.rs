//! The set of glyphs that popups are spelt with, and where each one comes from.
//!
//! A digit is a glyph, and so is a whole word or an icon.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, PoisonError};

pub use curtaincall_runtime::popups::{GlyphId, NO_GLYPH};
use image::RgbaImage;

use super::fonts::{FontChoice, Fonts, describe_characters, missing_from, no_font_has};
use super::hairlines::kept_whole;
use super::ink::GlyphInk;
use super::raster::{DIGIT_HEIGHT_PX, GlyphImage, em_per_digit_height, rasterise_text};
use super::sheet::{PaintedSheet, icon_glyph};
use crate::base::files::name_of;
use crate::base::language::{Text, text};
use crate::base::memo::Memo;
use crate::base::problem::Problem;
use crate::base::shared::Shared;
use crate::base::user_text::printable;
use crate::formats::sheet::SheetFile;
use crate::scene::LetteringSettings;

/// How many sets are kept: enough for a look, a pinned one, their samples and every preset's thumbnail.
pub const LOOKS_ON_SHOW: usize = 32;

/// The fonts and the pictures that have been read for popups, by their paths.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LetteringFiles {
    pub fonts: HashMap<PathBuf, Shared<Vec<u8>>>,
    pub pictures: HashMap<PathBuf, Shared<RgbaImage>>,
    pub sheets: HashMap<PathBuf, Shared<SheetFile>>,
}

impl LetteringFiles {
    pub fn font_choice(&self, font: &LetteringSettings) -> FontChoice {
        FontChoice {
            file: font.file.as_ref().and_then(|path| self.fonts.get(path)).cloned(),
            family: font.family.clone(),
            face: font.face.clone().map(|name| name.0),
            weight: font.weight.map(|weight| weight as u16),
        }
    }
}

/// A font, and a sheet whose characters stand in for the font's.
#[derive(Clone, Debug, PartialEq)]
struct Typeface {
    font: FontChoice,
    sheet: Option<ChosenSheet>,
}

#[derive(Clone, Debug, PartialEq)]
struct ChosenSheet {
    name: String,
    file: Shared<SheetFile>,
    order: String,
    is_tinted: bool,
}

/// What to say when a choice gives no face. That is nothing if no font was chosen.
fn font_not_found(choice: &FontChoice) -> Option<Text> {
    let names = choice.face_names();
    match &choice.face {
        _ if choice.file.is_none() && choice.family.is_none() => None,
        Some(face) if !names.is_empty() => Some(text!(
            "the font has no face \"{face}\", so the built-in one is used; write one of {names}",
            face = printable(face),
            names = printable(&names.join(", "))
        )),
        _ => Some(text!(
            "there is no font \"{family}\" here, so the built-in one is used",
            family = printable(choice.family.as_deref().unwrap_or(""))
        )),
    }
}

#[derive(Clone, Debug, PartialEq)]
enum GlyphSource {
    Blank,
    /// With an index into the typefaces.
    Text(usize, String),
    /// An icon or a plate, with its height in digit heights.
    Picture(Shared<RgbaImage>, f32),
}

/// Everything that a [`GlyphSet`] is made from.
#[derive(Clone, Debug, PartialEq)]
pub struct GlyphSources {
    /// Each with the first glyph of its alphabet.
    typefaces: Vec<(Typeface, GlyphId)>,
    glyphs: Vec<GlyphSource>,
}

impl Default for GlyphSources {
    fn default() -> Self {
        Self { typefaces: Vec::new(), glyphs: vec![GlyphSource::Blank] }
    }
}

impl GlyphSources {
    /// Returns the typeface's index, and the first of the glyphs of `alphabet`, which lie in order.
    pub fn add_typeface(
        &mut self,
        font: &LetteringSettings,
        files: &LetteringFiles,
        alphabet: &[String],
    ) -> (usize, GlyphId) {
        let chosen = |path: &PathBuf| {
            let file = files.sheets.get(path)?.clone();
            Some(ChosenSheet {
                name: name_of(path),
                file,
                order: font.sheet_characters.clone(),
                is_tinted: font.tint,
            })
        };
        let typeface =
            Typeface { font: files.font_choice(font), sheet: font.sheet.as_ref().and_then(chosen) };
        let index =
            self.typefaces.iter().position(|(known, _)| *known == typeface).unwrap_or_else(|| {
                let index = self.typefaces.len();
                self.typefaces.push((typeface, self.glyphs.len() as GlyphId));
                self.glyphs
                    .extend(alphabet.iter().map(|text| GlyphSource::Text(index, text.clone())));
                index
            });
        (index, self.typefaces[index].1)
    }

    pub fn add_word(&mut self, typeface: usize, word: String) -> GlyphId {
        self.glyphs.push(GlyphSource::Text(typeface, word));
        self.glyphs.len() as GlyphId - 1
    }

    pub fn add_picture(&mut self, picture: &Shared<RgbaImage>, height: f32) -> GlyphId {
        let icon = GlyphSource::Picture(picture.clone(), height);
        let known = self.glyphs.iter().position(|glyph| *glyph == icon);
        known.unwrap_or_else(|| {
            self.glyphs.push(icon);
            self.glyphs.len() - 1
        }) as GlyphId
    }

    /// Equal sources give the very same set, so that a slider does not redraw every glyph.
    pub fn rasterise(&self) -> Shared<GlyphSet> {
        type RecentSets = Memo<GlyphSources, Shared<GlyphSet>, LOOKS_ON_SHOW>;
        static WORKSHOP: LazyLock<Mutex<(Fonts, RecentSets)>> = LazyLock::new(Mutex::default);
        let (fonts, recent) = &mut *WORKSHOP.lock().unwrap_or_else(PoisonError::into_inner);
        recent.get(self, |_| Shared::new(GlyphSet::new(self, fonts))).clone()
    }
}

#[derive(Debug)]
pub struct GlyphSet {
    pub images: Vec<GlyphImage>,
    /// Each glyph's, in digit heights.
    pub advances: Vec<f32>,
    pub inks: Vec<GlyphInk>,
    /// The chosen fonts and sheets that cannot be used, for which another stands in.
    pub missing_fonts: Vec<Problem>,
    /// They say that another font stands in for some characters of a chosen one.
    substitutions: Vec<Problem>,
    /// Names the characters that no font has, or else those that their font draws nothing for.
    pub undrawable: Option<Problem>,
}

impl GlyphSet {
    fn new(sources: &GlyphSources, fonts: &mut Fonts) -> Self {
        let icon_or_blank = |source: &GlyphSource| match source {
            GlyphSource::Picture(picture, height) => {
                icon_glyph(picture, *height).unwrap_or_else(GlyphImage::blank)
            }
            GlyphSource::Blank | GlyphSource::Text(..) => GlyphImage::blank(),
        };
        let mut set = Self {
            images: sources.glyphs.iter().map(icon_or_blank).collect(),
            advances: Vec::new(),
            inks: Vec::new(),
            missing_fonts: Vec::new(),
            substitutions: Vec::new(),
            undrawable: None,
        };
        let typefaces = 0..sources.typefaces.len();
        let in_no_face: Vec<_> =
            typefaces.flat_map(|it| set.draw_typeface(sources, it, fonts)).collect();
        set.inks = set.images.iter().map(GlyphInk::of).collect();
        let inkless = sources.glyphs.iter().zip(&set.inks).flat_map(|(source, ink)| match source {
            GlyphSource::Text(_, text) if ink.stroke == 0.0 => text.trim().chars(),
            _ => "".chars(),
        });
        let draws_nothing = describe_characters(inkless.collect::<Vec<_>>()).map(|list| {
            Problem::new(text!(
                "the font draws nothing for {list}; choose a font with plain outlines",
                list
            ))
            .in_field("popup.font")
        });
        set.undrawable = no_font_has(in_no_face).or(draws_nothing);
        set.advances = set.images.iter().map(|image| image.advance_px / DIGIT_HEIGHT_PX).collect();
        set
    }

    /// Takes each glyph from the sheet if it is painted there, and otherwise from the font. Returns
    /// the characters that no font has.
    fn draw_typeface(
        &mut self,
        sources: &GlyphSources,
        index: usize,
        fonts: &mut Fonts,
    ) -> Vec<char> {
        let (typeface, _) = &sources.typefaces[index];
        let chosen_face = fonts.load(&typeface.font);
        let face = chosen_face.clone().unwrap_or_else(|| fonts.built_in());
        let em_px = em_per_digit_height(fonts, &face) * DIGIT_HEIGHT_PX;
        let sheet =
            typeface.sheet.as_ref().and_then(|chosen| Some((self.cut(chosen)?, chosen.is_tinted)));

        let mut from_other_faces = Vec::new();
        let mut in_no_face = Vec::new();
        for (source, image) in sources.glyphs.iter().zip(&mut self.images) {
            if let GlyphSource::Text(own_typeface, text) = source
                && *own_typeface == index
            {
                *image = sheet
                    .as_ref()
                    .and_then(|(sheet, is_tinted)| sheet.glyph(text, *is_tinted))
                    .unwrap_or_else(|| {
                        let shaped = fonts.shape_in(&face, &printable(text), em_px);
                        in_no_face.extend(missing_from(&shaped));
                        from_other_faces.extend(face.lacks(&shaped));
                        kept_whole(rasterise_text(fonts, &shaped), |times| {
                            let enlarged = fonts.shape_in(&face, &printable(text), em_px * times);
                            rasterise_text(fonts, &enlarged)
                        })
                    });
            }
        }
        from_other_faces.retain(|character| !in_no_face.contains(character));
        let about_font = |message: Text| Problem::new(message).in_field("popup.font");
        match chosen_face {
            Some(_) => {
                self.substitutions.extend(describe_characters(from_other_faces).map(|list| {
                    about_font(text!("the chosen font lacks {list}, so another stands in", list))
                }))
            }
            None => self.missing_fonts.extend(font_not_found(&typeface.font).map(about_font)),
        }
        in_no_face
    }

    fn cut<'a>(
        &mut self,
        ChosenSheet { name, file, order, .. }: &'a ChosenSheet,
    ) -> Option<PaintedSheet<'a>> {
        let about_sheet = |message: Text| Problem::new(message).in_source(name.as_str());
        let sheet = PaintedSheet::new(file, order)
            .map_err(|why| self.missing_fonts.push(about_sheet(why)))
            .ok()?;
        let lacking =
            describe_characters(sheet.lacking_digits()).filter(|_| file.names_its_characters());
        self.substitutions.extend(
            lacking.map(|list| about_sheet(text!("lacks {list}, so the font stands in", list))),
        );
        Some(sheet)
    }

    pub fn is_painted(&self, glyph: GlyphId) -> bool {
        self.images[usize::from(glyph)].art().is_some()
    }

    pub fn warnings(&self) -> Vec<Problem> {
        self.missing_fonts
            .iter()
            .chain(&self.substitutions)
            .chain(&self.undrawable)
            .cloned()
            .collect()
    }
}
