//! Glyphs that an artist has painted: a sheet's characters, an icon or a plate.

use std::collections::HashMap;

use glam::{IVec2, UVec2, Vec2, ivec2};
use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};

use super::raster::{
    DIGIT_HEIGHT_PX, GlyphImage, MAX_GLYPH_SIDE_PX, PaintKind, Painting, alpha_of,
};
use crate::base::language::{Text, text};
use crate::formats::sheet::{BODY_ALPHA, SheetCell, SheetFile};

/// A pixel is partly covered between these.
const CLEAR_ALPHA: u8 = 8;
const SOLID_ALPHA: u8 = 240;
const GLYPH_GAP_PX: f32 = 10.0;
/// The room that a space takes, in digit heights, on a sheet that has none.
const SPACE: f32 = 0.35;

/// Some painted ink, and where it stands from the pen. Lengths are in the sheet's pixels, with y down.
pub struct PaintedText {
    pub picture: RgbaImage,
    top_left: IVec2,
    advance: i32,
}

/// A sheet's characters share a baseline, which is the foot of the digits.
pub struct PaintedSheet<'a> {
    pages: &'a [RgbaImage],
    pub cells: Vec<SheetCell>,
    by_text: HashMap<String, usize>,
    /// The first row of the digits' ink in a line of them, and the row just below it.
    digit_rows: [i32; 2],
    is_soft: bool,
    /// Whether it is more than shades of grey.
    pub has_colors: bool,
}

impl<'a> PaintedSheet<'a> {
    /// `order` has a lone picture's characters. The error says why it cannot be cut so.
    pub fn new(file: &'a SheetFile, order: &str) -> Result<Self, Text> {
        Self::of_cells(&file.pages, file.cells(order)?)
            .ok_or_else(|| text!("is blank, or too faint to see; paint it at least half opaque"))
    }

    fn of_cells(pages: &'a [RgbaImage], cells: Vec<SheetCell>) -> Option<Self> {
        let by_text = cells
            .iter()
            .enumerate()
            .rev()
            .map(|(index, cell)| (cell.text.clone(), index))
            .collect();
        let mut sheet =
            Self { pages, cells, by_text, digit_rows: [0, 1], is_soft: false, has_colors: false };

        // A sheet with no digit takes its size from its first few characters.
        let digits: Vec<_> =
            ('0'..='9').filter_map(|digit| sheet.cell_of(&digit.to_string())).collect();
        let measured =
            if digits.is_empty() { sheet.cells.iter().take(10).collect() } else { digits };
        let rows_of = |cell: &&SheetCell| {
            sheet
                .ink_of(cell, BODY_ALPHA)
                .map(|ink| ink.map(|corner| cell.top + (corner.y - cell.min.y) as i32))
        };
        let digit_rows =
            measured.iter().filter_map(rows_of).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
        let pictures: Vec<_> =
            measured.iter().filter_map(|cell| Some(sheet.painted(cell)?.picture)).collect();
        (sheet.digit_rows, sheet.is_soft, sheet.has_colors) =
            (digit_rows, is_soft(&pictures), has_colors(&pictures));
        Some(sheet)
    }

    /// There is none unless the text is painted here, whole or letter by letter.
    pub fn glyph(&self, text: &str, is_tinted: bool) -> Option<GlyphImage> {
        let is_word = |cell: &&SheetCell| {
            cell.text.chars().count() > 1 && cell.text.eq_ignore_ascii_case(text.trim())
        };
        let painted = match self.cell_of(text).or_else(|| self.cells.iter().find(is_word)) {
            Some(cell) => self.painted(cell)?,
            None => self.composed(text)?,
        };
        Some(self.scaled(painted, DIGIT_HEIGHT_PX, self.has_colors && !is_tinted))
    }

    /// The digits that it has no ink for.
    pub fn lacking_digits(&self) -> impl Iterator<Item = char> {
        ('0'..='9').filter(|digit| {
            self.cell_of(&digit.to_string()).and_then(|cell| self.ink_of(cell, 1)).is_none()
        })
    }

    /// Cropped to its ink. A blank cell has none.
    pub fn painted(&self, cell: &SheetCell) -> Option<PaintedText> {
        let [min, max] = self.ink_of(cell, 1)?;
        let [body_min, body_max] = self.ink_of(cell, BODY_ALPHA).unwrap_or([min, max]);
        let in_cell = (min - cell.min).as_ivec2();
        let [left, advance] = match cell.spacing {
            Some([left, advance]) => [left + in_cell.x, advance],
            None => [min.x as i32 - body_min.x as i32, (body_max.x - body_min.x) as i32],
        };
        let picture =
            imageops::crop_imm(&self.pages[cell.page], min.x, min.y, max.x - min.x, max.y - min.y)
                .to_image();
        Some(PaintedText { picture, top_left: ivec2(left, cell.top + in_cell.y), advance })
    }

    fn cell_of(&self, text: &str) -> Option<&SheetCell> {
        self.by_text.get(text).map(|&index| &self.cells[index])
    }

    fn digit_height(&self) -> f32 {
        (self.digit_rows[1] - self.digit_rows[0]) as f32
    }

    /// A font that brings its own spacing needs no more.
    fn gap_px(&self) -> f32 {
        if self.cells[0].spacing.is_some() { 0.0 } else { GLYPH_GAP_PX }
    }

    /// The box around a cell's pixels of at least this alpha. Its second corner is just past the last.
    fn ink_of(
        &self,
        SheetCell { page, min, max, .. }: &SheetCell,
        least_alpha: u8,
    ) -> Option<[UVec2; 2]> {
        let pixels = (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| UVec2::new(x, y)));
        let inked =
            pixels.filter(|pixel| alpha_of(self.pages[*page][(pixel.x, pixel.y)]) >= least_alpha);
        inked.map(|pixel| [pixel, pixel + 1]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }

    /// A sheet that has only capitals spells every word in those.
    fn composed(&self, word: &str) -> Option<PaintedText> {
        let gap = (self.gap_px() / DIGIT_HEIGHT_PX * self.digit_height()) as i32;
        let (mut letters, mut pen) = (Vec::new(), 0);
        for letter in word.chars() {
            if letter.is_whitespace() {
                pen += (SPACE * self.digit_height()) as i32;
                continue;
            }
            let cell = self
                .cell_of(&letter.to_string())
                .or_else(|| self.cell_of(&letter.to_uppercase().to_string()))?;
            let PaintedText { picture, top_left, advance } = self.painted(cell)?;
            letters.push((top_left + IVec2::X * pen, picture));
            pen += advance + gap;
        }
        let top_left = letters.iter().map(|&(corner, _)| corner).reduce(IVec2::min)?;
        let ends = letters
            .iter()
            .map(|(corner, picture)| corner + UVec2::from(picture.dimensions()).as_ivec2());
        let size = (ends.reduce(IVec2::max)? - top_left).as_uvec2();
        let mut picture = (size.max_element() <= 2 * MAX_GLYPH_SIDE_PX)
            .then(|| RgbaImage::new(size.x, size.y))?;
        for (corner, letter) in &letters {
            imageops::overlay(
                &mut picture,
                letter,
                (corner.x - top_left.x).into(),
                (corner.y - top_left.y).into(),
            );
        }
        Some(PaintedText { picture, top_left, advance: pen - gap })
    }

    /// At the scale that makes the sheet's digits this tall.
    fn scaled(
        &self,
        PaintedText { picture, top_left, advance }: PaintedText,
        digit_height_px: f32,
        keeps_colors: bool,
    ) -> GlyphImage {
        let scale = digit_height_px / self.digit_height();
        let size = (UVec2::from(picture.dimensions()).as_vec2() * scale).round().as_uvec2();
        let size = size.clamp(UVec2::ONE, UVec2::splat(MAX_GLYPH_SIDE_PX));
        let top_left_px = (top_left - IVec2::Y * self.digit_rows[1]).as_vec2() * scale
            + Vec2::X * self.gap_px() / 2.0;
        let mut shape = imageops::resize(&picture, size.x, size.y, FilterType::Triangle);
        for Rgba([.., alpha]) in shape.pixels_mut().filter(|_| self.is_soft) {
            *alpha = if *alpha >= BODY_ALPHA { u8::MAX } else { 0 };
        }
        let kind = if self.is_soft { PaintKind::Soft } else { PaintKind::Hard };
        GlyphImage {
            picture: shape,
            painting: Some(Painting { picture, kind, keeps_colors }),
            top_left_px: top_left_px.round().as_ivec2(),
            advance_px: (advance as f32 * scale).round().max(0.0) + self.gap_px(),
        }
    }
}

/// A picture of this many digit heights, centred on the digits. There is none if it is blank.
pub fn icon_glyph(picture: &RgbaImage, height: f32) -> Option<GlyphImage> {
    let whole = SheetCell {
        text: String::new(),
        page: 0,
        min: UVec2::ZERO,
        max: picture.dimensions().into(),
        top: 0,
        spacing: None,
    };
    let sheet = PaintedSheet::of_cells(std::slice::from_ref(picture), vec![whole])?;
    let mut glyph = sheet.scaled(sheet.painted(&sheet.cells[0])?, height * DIGIT_HEIGHT_PX, true);
    glyph.top_left_px.y += ((height - 1.0) / 2.0 * DIGIT_HEIGHT_PX) as i32;
    Some(glyph)
}

fn has_colors(pictures: &[RgbaImage]) -> bool {
    /// A warm or a cool grey is still grey.
    const LEAST_CHROMA: u8 = 40;
    const COLORED_SHARE: f64 = 0.05;
    let body = || {
        pictures.iter().flat_map(RgbaImage::pixels).filter(|&&pixel| alpha_of(pixel) >= BODY_ALPHA)
    };
    let is_colored = |&&Rgba([red, green, blue, _]): &&Rgba<u8>| {
        red.max(green).max(blue) - red.min(green).min(blue) >= LEAST_CHROMA
    };
    body().filter(is_colored).count() as f64 > COLORED_SHARE * body().count() as f64
}

/// A smoothed edge goes from solid to clear within a few pixels. Many partly covered pixels
/// anywhere else were painted to be soft.
fn is_soft(pictures: &[RgbaImage]) -> bool {
    const EDGE_PX: i32 = 2;
    /// Of the pixels that are not clear.
    const SOFT_SHARE: f64 = 0.1;
    let (mut inked, mut soft) = (0, 0);
    for picture in pictures {
        let alpha_at = |place: IVec2| {
            picture
                .get_pixel_checked(place.x as u32, place.y as u32)
                .map_or(0, |&pixel| alpha_of(pixel))
        };
        for (x, y, &pixel) in
            picture.enumerate_pixels().filter(|(.., it)| alpha_of(**it) > CLEAR_ALPHA)
        {
            let around = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
            let around = around.map(|way| alpha_at(UVec2::new(x, y).as_ivec2() + way * EDGE_PX));
            let is_near_both = around.iter().any(|&it| it <= CLEAR_ALPHA)
                && around.iter().any(|&it| it >= BODY_ALPHA);
            inked += 1;
            soft += u32::from(alpha_of(pixel) < SOLID_ALPHA && !is_near_both);
        }
    }
    f64::from(soft) > SOFT_SHARE * f64::from(inked)
}
