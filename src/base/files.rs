//! Reading and writing whole files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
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

pub fn cannot_write(path: &Path, error: &io::Error) -> Problem {
    use io::ErrorKind::{
        FileTooLarge, NotFound, PermissionDenied, QuotaExceeded, ReadOnlyFilesystem, StorageFull,
    };
    let advice = match error.kind() {
        StorageFull | QuotaExceeded | FileTooLarge => {
            text!("cannot be written, because the disk is full; make room, or choose another place")
        }
        PermissionDenied | ReadOnlyFilesystem => text!(
            "cannot be written, because it or its folder is read-only or in use; check it out or close it, or choose another place"
        ),
        NotFound => {
            text!("cannot be written, because its folder does not exist; choose another place")
        }
        // The error itself would name the temporary file, which the user has never heard of.
        kind => text!(
            "cannot be written ({error}); choose another place",
            error = io::Error::from(kind)
        ),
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

/// The encoding of text that has no byte-order mark. A close call goes to Chinese.
pub fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    match detector.guess(None, Utf8Detection::Allow) {
        // Japanese is also valid GBK, so the hint toward Chinese would always overrule it.
        japanese if japanese == encoding_rs::SHIFT_JIS => japanese,
        _ => detector.guess(Some(b"cn"), Utf8Detection::Allow),
    }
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

/// Replaces the file in one step, so that a failure leaves the old one whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).map_err(|error| cannot_write(path, &error))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Follow links, so that the link stays and its target changes.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let existing = fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|old| !old.is_file()) {
        // Renaming would replace a pipe or a device instead of writing to it.
        return fs::write(&path, bytes);
    }
    // Version control marks files read-only until they are checked out.
    if existing.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    let mut temporary = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    temporary.write_all(bytes)?;
    if let Some(old) = existing {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.as_file().sync_all()?;
    temporary.persist(&path)?;
    // So that the rename outlasts a power cut. Not every system can open a folder.
    _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// A file's name without its folder.
pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

pub fn check_png_name(path: &Path) -> Result<()> {
    if path.extension().is_none() || has_extension(path, &["png"]) {
        return Ok(());
    }
    Err(Problem::new(text!("pictures are written as PNG; end the name in .png")).in_file(path))
}

pub fn png_bytes(picture: &image::DynamicImage) -> Result<Vec<u8>> {
    let mut bytes = io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, image::ImageFormat::Png).map_err(|error| {
        Problem::new(text!("cannot encode the picture: {error}", error = error.to_string()))
    })?;
    Ok(bytes.into_inner())
}

pub fn save_png(picture: image::RgbImage, path: &Path) -> Result<()> {
    write_atomically(path, &png_bytes(&picture.into())?)
}

/// The extensions are given without their dots, and case is ignored.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|actual| {
        extensions.iter().any(|extension| actual.eq_ignore_ascii_case(extension))
    })
}
