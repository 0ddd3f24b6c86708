//! The pieces that popups are spelt with, cut from a font or from painted pictures.

use glam::{IVec2, UVec2};
use glyphon::SwashContent;
use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};

use crate::base::language::text;
use crate::base::problem::Problem;
use crate::base::shared::Shared;
use crate::base::user_text::printable;
use crate::popup::{ALPHABET, Notation, Style};
use crate::project::Art;
use crate::render::fonts::{Face, Fonts, describe_characters, missing_from, width_of};
use crate::scene::PopupSettings;

/// A digit's height in the atlas.
pub const HEIGHT_PX: f32 = 96.0;
/// After the alphabet come each style's prefix and suffix, and then the icon.
pub const ICON: u8 = (ALPHABET.len() + 2 * Style::ALL.len()) as u8;
pub const GLYPH_COUNT: usize = ICON as usize + 1;
const ICON_HEIGHT: f32 = 1.3;
const PAINTED_GAP_PX: f32 = 10.0;
/// Keeps a stray strip of a picture, or a strange font, from making a huge atlas.
const LONGEST_PX: u32 = 2000;

pub fn affix_codes(style: Style) -> [u8; 2] {
    [0, 1].map(|side| (ALPHABET.len() + 2 * style as usize + side) as u8)
}

/// Everything that an atlas is made from.
#[derive(Clone, PartialEq)]
pub struct Recipe {
    font: Option<Shared<Vec<u8>>>,
    family: Option<String>,
    sheet: Option<(Shared<RgbaImage>, String)>,
    icon: Option<Shared<RgbaImage>>,
    affixes: [[String; 2]; Style::ALL.len()],
    marks: &'static str,
}

/// White or painted, with its shape in the alpha.
pub struct Glyph {
    pub picture: RgbaImage,
    /// The top left pixel, from the pen, with y down.
    pub corner: IVec2,
    pub advance: f32,
}

pub struct Glyphs {
    pub glyphs: Vec<Glyph>,
    pub names: Vec<String>,
    /// What came from another font than the chosen one, and what no font has.
    pub substituted: Option<Problem>,
    pub undrawable: Option<Problem>,
}

impl Recipe {
    pub fn new(settings: &PopupSettings, art: &Art) -> Self {
        Self {
            font: art.font.clone(),
            family: settings.font.family.clone(),
            sheet: art.sheet.clone().map(|sheet| (sheet, settings.font.sheet_characters.clone())),
            icon: art.critical_icon.clone(),
            affixes: Style::ALL
                .map(|style| style.text(settings))
                .map(|text| [text.prefix.clone(), text.suffix.clone()]),
            marks: Notation::new(settings).marks(),
        }
    }

    pub fn is_painted(&self) -> bool {
        self.sheet.is_some() || self.icon.is_some()
    }

    pub fn cut(&self, fonts: &mut Fonts) -> Glyphs {
        let chosen = match (&self.font, &self.family) {
            (Some(file), _) => Some(fonts.load(file)),
            (None, Some(family)) => Some(fonts.installed(family)),
            (None, None) => None,
        };
        let face = chosen.clone().flatten().unwrap_or_else(|| fonts.built_in());
        let em = em_per_digit_height(fonts, &face) * HEIGHT_PX;
        // Only what these settings can write, which spares the rest and their warnings.
        let alphabet = ALPHABET.map(|c| {
            if c.is_ascii_digit() || c == '-' || self.marks.contains(c) {
                c.into()
            } else {
                String::new()
            }
        });
        let (mut borrowed, mut missing) = (Vec::new(), Vec::new());
        let sheet = self.sheet.as_ref().map(|(sheet, order)| Sheet::new(sheet, order));
        let mut cut_one = |text: &String| {
            sheet.as_ref().and_then(|sheet| sheet.glyph(text)).unwrap_or_else(|| {
                let shaped = fonts.shape_in(&face, &printable(text), em);
                missing.extend(missing_from(&shaped));
                borrowed.extend(face.lacks(&shaped));
                rasterise(fonts, &shaped)
            })
        };
        let mut glyphs: Vec<_> =
            alphabet.iter().chain(self.affixes.as_flattened()).map(&mut cut_one).collect();
        glyphs.push(
            self.icon
                .as_ref()
                .and_then(|icon| Sheet::new(icon, "*").icon())
                .unwrap_or_else(|| cut_one(&String::new())),
        );

        borrowed.retain(|character| !missing.contains(character));
        let substituted = match chosen {
            Some(None) => Some(text!(
                "there is no font \"{family}\" here, so the built-in one is used",
                family = printable(self.family.as_deref().unwrap_or(""))
            )),
            Some(Some(_)) => describe_characters(borrowed)
                .map(|list| text!("the chosen font lacks {list}, so another stands in", list)),
            None => None,
        };
        let icon = self.icon.as_ref().map_or("", |_| "critical icon").to_owned();
        Glyphs {
            glyphs,
            names: [&alphabet[..], self.affixes.as_flattened(), &[icon]].concat(),
            substituted: substituted.map(|message| Problem::new(message).in_field("popup.font")),
            undrawable: Fonts::no_font_has(missing),
        }
    }
}

/// A row of equal cells. Its characters share a baseline: the foot of the digits.
struct Sheet<'a> {
    picture: &'a RgbaImage,
    characters: Vec<char>,
    /// The first row of the digits' ink, and the one past its last.
    top: u32,
    baseline: u32,
}

impl<'a> Sheet<'a> {
    fn new(picture: &'a RgbaImage, order: &str) -> Self {
        let mut sheet = Self {
            picture,
            characters: order.chars().collect(),
            top: 0,
            baseline: picture.height(),
        };
        let digits = ('0'..='9').chain(['*']).filter_map(|digit| sheet.ink(digit));
        if let Some([top, baseline]) =
            digits.map(|[min, max]| [min.y, max.y]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
        {
            (sheet.top, sheet.baseline) = (top, baseline);
        }
        sheet
    }

    /// The corners of what is painted in a character's cell.
    fn ink(&self, character: char) -> Option<[UVec2; 2]> {
        let cell = self.characters.iter().position(|&other| other == character)? as u32;
        let edge = |cell: u32| cell * self.picture.width() / self.characters.len() as u32;
        let pixels = (edge(cell)..edge(cell + 1))
            .flat_map(|x| (0..self.picture.height()).map(move |y| UVec2::new(x, y)));
        let inked = pixels.filter(|at| self.picture[(at.x, at.y)].0[3] > 16);
        inked.map(|at| [at, at + 1]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }

    fn glyph(&self, text: &str) -> Option<Glyph> {
        self.scaled(text.parse().ok()?, 1.0)
    }

    fn icon(&self) -> Option<Glyph> {
        let glyph = self.scaled('*', ICON_HEIGHT)?;
        Some(Glyph {
            corner: glyph.corner + IVec2::Y * ((ICON_HEIGHT - 1.0) / 2.0 * HEIGHT_PX) as i32,
            ..glyph
        })
    }

    fn scaled(&self, character: char, height: f32) -> Option<Glyph> {
        let [min, max] = self.ink(character)?;
        let scale = height * HEIGHT_PX / (self.baseline - self.top) as f32;
        let size = ((max - min).as_vec2() * scale)
            .round()
            .as_uvec2()
            .clamp(UVec2::ONE, UVec2::splat(LONGEST_PX));
        let ink = imageops::crop_imm(self.picture, min.x, min.y, max.x - min.x, max.y - min.y);
        Some(Glyph {
            picture: imageops::resize(&*ink, size.x, size.y, FilterType::Triangle),
            corner: IVec2::new(
                (PAINTED_GAP_PX / 2.0) as i32,
                ((min.y as f32 - self.baseline as f32) * scale).round() as i32,
            ),
            advance: size.x as f32 + PAINTED_GAP_PX,
        })
    }
}

/// The font size that makes digits one unit tall. Measured on a 7, which has no overshoot.
pub fn em_per_digit_height(fonts: &mut Fonts, face: &Face) -> f32 {
    const TRIAL_EM: f32 = 400.0;
    let seven = fonts.shape_in(face, "7", TRIAL_EM);
    TRIAL_EM / (rasterise(fonts, &seven).picture.height() as f32).max(TRIAL_EM / 4.0)
}

fn rasterise(fonts: &mut Fonts, text: &glyphon::Buffer) -> Glyph {
    let mut inked = Vec::new();
    for glyph in text.layout_runs().flat_map(|run| run.glyphs) {
        let glyph = glyph.physical((0.0, 0.0), 1.0);
        let Some(image) = fonts.rasters.get_image_uncached(&mut fonts.system, glyph.cache_key)
        else {
            continue;
        };
        let channels = if image.content == SwashContent::Mask { 1 } else { 4 };
        let corner = IVec2::new(glyph.x + image.placement.left, glyph.y - image.placement.top);
        let width = image.placement.width as i32;
        let alphas = image.data.iter().skip(channels - 1).step_by(channels).zip(0..);
        let pixels =
            alphas.map(|(&alpha, at)| (corner + IVec2::new(at % width, at / width), alpha));
        inked.extend(
            pixels.filter(|&(at, alpha)| alpha > 0 && at.abs().max_element() < LONGEST_PX as i32),
        );
    }
    let corner = inked.iter().map(|&(at, _)| at).reduce(IVec2::min).unwrap_or_default();
    let size = (inked.iter().map(|&(at, _)| at).fold(corner, IVec2::max) - corner + 1).as_uvec2();
    let mut picture = RgbaImage::from_pixel(size.x, size.y, Rgba([255, 255, 255, 0]));
    for (at, alpha) in inked {
        let pixel = &mut picture[(at - corner).as_uvec2().into()].0[3];
        *pixel = alpha.max(*pixel);
    }
    Glyph { picture, corner, advance: width_of(text) }
}
