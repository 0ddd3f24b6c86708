//! TrueType and OpenType fonts.

use std::path::Path;

use cosmic_text::{FontSystem, fontdb};

use crate::base::files;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};

const MAX_SIZE_MB: u64 = 128;

/// The file's bytes, once they are known to hold a font that text can be drawn with.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let bytes = files::read_limited(path, MAX_SIZE_MB, text!("a font"))?;
    let mut faces = fontdb::Database::new();
    faces.load_font_data(bytes.clone());
    let mut fonts = FontSystem::new_with_locale_and_db(String::new(), faces);
    let first_face = fonts.db().faces().next().map(|face| (face.id, face.weight));
    match first_face.and_then(|(id, weight)| fonts.get_font(id, weight)) {
        Some(_) => Ok(bytes),
        None => Err(Problem::new(text!(
            "is not a whole TrueType or OpenType font; choose a .ttf or .otf file"
        ))),
    }
}
