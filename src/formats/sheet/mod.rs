//! Painted characters, as artists have them: one picture, a BMFont, or a folder with a picture for each.

mod bmfont;
mod cutting;
mod folder;

use std::path::{Path, PathBuf};

pub use bmfont::BitmapFont;
use glam::UVec2;
use image::RgbaImage;

use super::picture;
use crate::base::files::has_extension;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};

/// The least alpha of a character's body, which sets its size. A glow around it is fainter.
pub const BODY_ALPHA: u8 = 128;
/// In all of a sheet's pictures together.
const MAX_PIXELS: u64 = 1 << 26;

/// The part of a picture that holds one character, or one painted word.
#[derive(Clone, Debug, PartialEq)]
pub struct SheetCell {
    pub text: String,
    pub page: usize,
    /// `max` is just past its last pixel.
    pub min: UVec2,
    pub max: UVec2,
    /// How far down its top is when it stands in a line with the others.
    pub top: i32,
    /// From the pen to its left edge, and on to the next pen. With none, its ink decides.
    pub spacing: Option<[i32; 2]>,
}

#[derive(Debug)]
pub struct SheetFile {
    pub pages: Vec<RgbaImage>,
    /// A lone picture does not say where its characters are.
    cells: Option<Vec<SheetCell>>,
}

impl SheetFile {
    pub fn read(path: &Path) -> Result<Self> {
        match path {
            _ if path.is_dir() => folder::read(path),
            _ if is_bitmap_font(path) => BitmapFont::open(path)?.with_pages(path),
            _ => picture::read_cutout(path).map(Self::of_picture),
        }
    }

    pub fn of_picture(picture: RgbaImage) -> Self {
        Self { pages: vec![picture], cells: None }
    }

    /// The pictures that belong to a BMFont or a folder.
    pub fn files_beside(path: &Path) -> Vec<PathBuf> {
        match path {
            _ if path.is_dir() => folder::pictures_in(path).unwrap_or_default(),
            _ if is_bitmap_font(path) => {
                BitmapFont::open(path).map(|font| font.page_paths(path)).unwrap_or_default()
            }
            _ => Vec::new(),
        }
    }

    pub fn names_its_characters(&self) -> bool {
        self.cells.is_some()
    }

    /// `order` has a lone picture's characters, row by row.
    pub fn cells(&self, order: &str) -> Result<Vec<SheetCell>, Text> {
        self.cells.clone().map_or_else(|| cutting::cut(&self.pages[0], order), Ok)
    }
}

fn is_bitmap_font(path: &Path) -> bool {
    has_extension(path, &["fnt", "xml"])
}

fn read_pages(paths: &[PathBuf]) -> Result<Vec<RgbaImage>> {
    let mut pixels = 0;
    let read = |path: &PathBuf| {
        let page = picture::read(path).map_err(|problem| problem.in_file(path))?.into_rgba8();
        pixels += u64::from(page.width()) * u64::from(page.height());
        if pixels > MAX_PIXELS {
            return Err(Problem::new(text!(
                "its pictures have more than 64 million pixels in all; make them smaller"
            )));
        }
        Ok(page)
    };
    paths.iter().map(read).collect()
}
