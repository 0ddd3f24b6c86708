//! A name that may be written to, and where it leads.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::FileKind;
use crate::base::files::{has_extension, real_path};
use crate::base::language::text;
use crate::base::problem::{Problem, Result};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// The files that some work reads, and so must not write over.
#[derive(Clone, Debug, Default)]
pub struct ProtectedFiles {
    read: HashSet<PathBuf>,
    written_back: Option<PathBuf>,
}

impl ProtectedFiles {
    pub fn add(&mut self, path: &Path) {
        self.read.insert(real_path(path));
    }

    pub fn add_all(&mut self, other: Self) {
        self.read.extend(other.read);
    }

    /// For work whose job is to write this file back, even if it has since been damaged.
    pub fn except(self, path: Option<&Path>) -> Self {
        Self { written_back: path.map(real_path), ..self }
    }

    pub fn of(path: &Path) -> Self {
        Self { read: [real_path(path)].into(), written_back: None }
    }
}

#[derive(Clone, Debug)]
pub struct OutputFile {
    /// As the user gave it.
    path: PathBuf,
    /// The file at the end of any links, so that a link stays and its target changes. A device or a
    /// pipe has none, since it is written to and not replaced.
    pub(super) replaced: Option<PathBuf>,
}

impl OutputFile {
    /// It refuses at once what could never be written, so call it before any long work.
    pub fn new(path: &Path, kind: FileKind, protected: &ProtectedFiles) -> Result<Self> {
        if let [usual, ..] = kind.extensions
            && path.extension().is_some()
            && !has_extension(path, kind.extensions)
        {
            let advice =
                text!("is written as {kind}; end the name in .{usual}", kind = kind.name, usual);
            return Err(Problem::new(advice).in_file(path));
        }
        let replaced = file_to_replace(path).map_err(|error| cannot_write(path, &error))?;
        let old = replaced
            .as_ref()
            .filter(|&file| file.exists() && protected.written_back.as_ref() != Some(file));
        if old.is_some_and(|file| protected.read.contains(file)) {
            let advice =
                text!("is one of the files being read, and would be lost; choose another name");
            return Err(Problem::new(advice).in_file(path));
        }
        let has_contents = |file: &&PathBuf| fs::metadata(file).is_ok_and(|it| it.len() > 0);
        if old.filter(has_contents).is_some_and(|file| !(kind.recognises)(file)) {
            let advice = text!(
                "is not {kind}, and would be lost; choose another name, or delete it first",
                kind = kind.name
            );
            return Err(Problem::new(advice).in_file(path));
        }
        Ok(Self { path: path.to_owned(), replaced })
    }

    /// The same for a file that is the program's own, or that the caller means to replace.
    pub fn unprotected(path: &Path) -> Result<Self> {
        Self::new(path, FileKind::KNOWN, &ProtectedFiles::default())
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

fn file_to_replace(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => return Ok(None),
        // Version control marks files read-only until they are checked out.
        Ok(old) if old.permissions().readonly() => {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        _ => {}
    }
    // The links are followed one by one, because the last may lead to a file that is not there yet.
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let folder = real_path(path.parent().ok_or(io::ErrorKind::IsADirectory)?);
        if lists_open_files(&folder) {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(Some(real_path(&path))),
        }
    }
    Err(io::ErrorKind::InvalidFilename.into())
}

/// `/dev/stdout` leads through such a folder. Replacing the file behind it would cut off the rest
/// of the output.
fn lists_open_files(folder: &Path) -> bool {
    folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
}

pub fn cannot_write(path: &Path, error: &io::Error) -> Problem {
    use io::ErrorKind::{
        FileTooLarge, IsADirectory, NotFound, PermissionDenied, QuotaExceeded, ReadOnlyFilesystem,
        StorageFull,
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
        IsADirectory => text!("this is a folder; choose a file inside it"),
        // The error itself would name the draft, which the user has never heard of.
        kind => text!(
            "cannot be written ({error}); choose another place",
            error = io::Error::from(kind)
        ),
    };
    Problem::new(advice).in_file(path)
}
