//! Reading whole files, and their names. [`super::output`] writes them.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};

pub fn cannot_read(path: &Path, error: &io::Error) -> Problem {
    let advice = match error.kind() {
        io::ErrorKind::NotFound => case_advice(path)
            .unwrap_or_else(|| text!("there is no such file; check the name and the folder")),
        io::ErrorKind::IsADirectory => text!("this is a folder; choose a file inside it"),
        _ => text!("cannot be read: {error}", error),
    };
    Problem::new(advice).in_file(path)
}

/// Windows and macOS ignore case, so a path that was saved there may lead nowhere on Linux.
pub fn case_advice(missing: &Path) -> Option<Text> {
    let found = in_another_case(missing).filter(|found| found != missing)?;
    Some(text!(
        "is not there, but {found} differs only in upper and lower case; use that name",
        found = found.as_path()
    ))
}

fn in_another_case(path: &Path) -> Option<PathBuf> {
    let mut found = PathBuf::new();
    for part in path {
        if found.join(part).exists() {
            found.push(part);
            continue;
        }
        let wanted = part.to_string_lossy().to_lowercase();
        let entries = Path::new(".").join(&found).read_dir().ok()?;
        let names = entries.flatten().map(|entry| entry.file_name());
        found.push(names.filter(|name| name.to_string_lossy().to_lowercase() == wanted).min()?);
    }
    Some(found)
}

/// Every reader opens its file here, so that a pointer or a packed file is named for what it is.
pub fn open(path: &Path) -> Result<BufReader<File>> {
    let failed = |error| cannot_read(path, &error);
    let mut file = BufReader::new(File::open(path).map_err(failed)?);
    let advice = match file.fill_buf().map_err(failed)? {
        start if start.starts_with(b"version https://git-lfs.") => {
            text!("is a Git LFS pointer, and not the file itself; run `git lfs pull` to fetch it")
        }
        // The flags are checked too, because a raw heightmap may start with any three bytes.
        [0x1f, 0x8b, 8, ..0x20, ..] => text!("is packed with gzip; unpack it first"),
        [0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1, ..] => text!(
            "is an old Office file, or has a password; save a workbook as .xlsx with no password"
        ),
        _ => return Ok(file),
    };
    Err(Problem::new(advice).in_file(path))
}

/// Reads a file of at most `limit_mb`; `what` names its kind, as in "a scene".
pub fn read_limited(path: &Path, limit_mb: u64, what: Text) -> Result<Vec<u8>> {
    super::built_in::contents_of(path).map_or_else(
        || read_rest(open(path)?, path, limit_mb, what),
        |contents| Ok(contents.into()),
    )
}

/// The same for a file that is already open.
pub fn read_rest(file: impl Read, path: &Path, limit_mb: u64, what: Text) -> Result<Vec<u8>> {
    let limit = limit_mb << 20;
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes).map_err(|error| cannot_read(path, &error))?;
    if bytes.len() as u64 > limit {
        return Err(too_large(limit_mb, what).in_file(path));
    }
    Ok(bytes)
}

pub fn too_large(limit_mb: u64, what: Text) -> Problem {
    Problem::new(text!("is larger than {limit_mb} MB, the limit for {what}", limit_mb, what))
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
        Problem::new(text!("cannot encode the picture: {error}", error = Text::foreign(error)))
    })?;
    Ok(bytes.into_inner())
}

/// The extensions are given without their dots, and case is ignored.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|actual| {
        extensions.iter().any(|extension| actual.eq_ignore_ascii_case(extension))
    })
}
