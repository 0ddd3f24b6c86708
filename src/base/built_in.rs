//! The pictures that come with Curtain Call. A scene names one as `built-in:burst.png`, which holds on any machine.
//!
//! Saved scenes depend on them, so none may be changed or removed.

use std::path::Path;

const PREFIX: &str = "built-in:";

const FILES: [(&str, &[u8]); 3] = [
    ("burst.png", include_bytes!("../../assets/art/burst.png")),
    ("candy-digits.png", include_bytes!("../../assets/art/candy-digits.png")),
    ("ribbon.png", include_bytes!("../../assets/art/ribbon.png")),
];

pub fn contents_of(path: &Path) -> Option<&'static [u8]> {
    let name = path.to_str()?.strip_prefix(PREFIX)?;
    FILES.iter().find(|(known, _)| *known == name).map(|&(_, contents)| contents)
}

pub fn has(path: &Path) -> bool {
    contents_of(path).is_some()
}
