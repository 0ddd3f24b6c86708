//! What a file is, going by its contents, so that a slip in a name never replaces other work.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::base::files;
use crate::base::language::{Text, text};

/// Enough for any signature or header that tells a kind.
const START_BYTES: u64 = 256;

/// An output replaces only a file of its own kind.
#[derive(Clone, Debug)]
pub struct FileKind {
    /// With its article.
    pub name: Text,
    /// A name may end in one of these, or have no extension, as a pipe does. With none listed, any will do.
    pub extensions: &'static [&'static str],
    pub recognises: fn(&Path) -> bool,
}

impl FileKind {
    pub const PNG: Self = Self {
        name: text!("a PNG picture"),
        extensions: &["png"],
        recognises: |it| start_of(it).starts_with(b"\x89PNG"),
    };
    pub const GIF: Self = Self {
        name: text!("a GIF clip"),
        extensions: &["gif"],
        recognises: |it| start_of(it).starts_with(b"GIF8"),
    };
    pub const MP4: Self = Self {
        name: text!("an MP4 clip"),
        extensions: &["mp4"],
        recognises: |it| start_of(it).get(4..8) == Some(b"ftyp"),
    };
    /// For a caller that has its own record of what the file is.
    pub const KNOWN: Self =
        Self { name: Text::declared(""), extensions: &[], recognises: |_| true };

    /// Asks about the start of a file's text, in lower case and without quotes.
    pub fn text_starts(path: &Path, is_right: impl Fn(&str) -> bool) -> bool {
        is_right(files::decode(&start_of(path)).replace('"', "").to_lowercase().trim_start())
    }
}

fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    // A file that cannot be read is of no kind.
    _ = File::open(path).and_then(|file| file.take(START_BYTES).read_to_end(&mut start));
    start
}
