//! TrueType and OpenType fonts.

use std::path::Path;

use crate::base::files;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let bytes = files::read_limited(path, 128, text!("a font"))?;
    let mut faces = cosmic_text::fontdb::Database::new();
    faces.load_font_data(bytes.clone());
    let mut system = cosmic_text::FontSystem::new_with_locale_and_db(String::new(), faces);
    let first = system.db().faces().next().map(|face| (face.id, face.weight));
    match first.and_then(|(id, weight)| system.get_font(id, weight)) {
        Some(_) => Ok(bytes),
        None => Err(Problem::new(text!(
            "is not a whole TrueType or OpenType font; choose a .ttf or .otf file"
        ))),
    }
}
