//! Reading whole files, and their names. [`super::output`] writes them.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};

pub fn cannot_read(path: &Path, error: &io::Error) -> Problem {
    let advice = match error.kind() {
        io::ErrorKind::NotFound => text!("there is no such file; check the name and the folder"),
        io::ErrorKind::IsADirectory => text!("this is a folder; choose a file inside it"),
        _ => text!("cannot be read: {error}", error = error.to_string()),
    };
    Problem::new(advice).in_file(path)
}

/// Reads a file of at most `limit_mb`; `what` names its kind, as in "a scene".
pub fn read_limited(path: &Path, limit_mb: u64, what: Text) -> Result<Vec<u8>> {
    let limit = limit_mb << 20;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| cannot_read(path, &error))?;
    if bytes.len() as u64 > limit {
        let message = text!("is larger than {limit_mb} MB, the limit for {what}", limit_mb, what);
        return Err(Problem::new(message).in_file(path));
    }
    Ok(bytes)
}

/// The encoding of text that starts so and has no byte-order mark. A close call goes to Chinese.
pub fn guess_encoding(start: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(start, false);
    detector.guess(Some(b"cn"), Utf8Detection::Allow)
}

/// Text in whatever encoding it was saved, without its byte-order mark.
pub fn decode(bytes: &[u8]) -> String {
    guess_encoding(bytes).decode(bytes).0.into_owned()
}

/// Turns the line ends of Windows and of old Macs into `\n`.
pub fn plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Absolute and with its links followed, or as it is if nothing is there.
pub fn real_path(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// A file's name without its folder.
pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

pub fn png_bytes(picture: &image::DynamicImage) -> Result<Vec<u8>> {
    let mut bytes = io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, image::ImageFormat::Png).map_err(|error| {
        Problem::new(text!("cannot encode the picture: {error}", error = error.to_string()))
    })?;
    Ok(bytes.into_inner())
}

/// The extensions are given without their dots, and case is ignored.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|actual| {
        extensions.iter().any(|extension| actual.eq_ignore_ascii_case(extension))
    })
}
