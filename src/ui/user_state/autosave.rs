//! A copy of unsaved work, to offer back after a crash.
//!
//! The copy is an ordinary scene file. Beside it lies a note of the file that it was meant for, which
//! its window keeps locked. The system drops the lock however the process ends, so a note that can be
//! locked is an orphan, and one of a window that is still open is left alone.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::base::files;
use crate::base::problem::Result;
use crate::scene::{Document, Opened, Scene};

const NOTE: &str = "origin";

/// A note and its copy, locked.
struct Held {
    note: File,
    path: PathBuf,
}

impl Held {
    fn create(folder: &Path, document: &Document) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let (mut note, path) = tempfile::Builder::new()
            .prefix("unsaved-")
            .suffix(&format!(".{NOTE}"))
            .tempfile_in(folder)?
            .keep()?;
        // Where there are no locks, the worst is an offer of work that is still open.
        _ = note.try_lock();
        let origin = document.path().map(std::path::absolute).transpose()?.unwrap_or_default();
        write!(note, "{}\n{}", document.fingerprint(), origin.display())?;
        note.sync_all()?;
        Ok(Self { note, path })
    }

    fn copy(&self) -> PathBuf {
        self.path.with_extension("toml")
    }

    fn delete(self) {
        _ = fs::remove_file(self.copy());
        drop(self.note);
        _ = fs::remove_file(self.path);
    }
}

#[derive(Default)]
pub struct Autosave {
    folder: Option<PathBuf>,
    held: Option<Held>,
    /// What was last written, or tried.
    written: Option<Scene>,
    pub has_failed: bool,
}

impl Autosave {
    pub(super) fn in_folder(folder: PathBuf) -> Self {
        Self { folder: Some(folder), ..Self::default() }
    }

    pub fn is_behind(&self, scene: &Scene) -> bool {
        self.folder.is_some() && self.written.as_ref() != Some(scene)
    }

    pub fn write(&mut self, document: &Document, scene: &Scene) -> Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        (self.written, self.has_failed) = (Some(scene.clone()), true);
        let held = self.held.take().map_or_else(|| Held::create(folder, document), Ok);
        let copy =
            self.held.insert(held.map_err(|error| files::cannot_write(folder, &error))?).copy();
        files::write_atomically(&copy, document.text_for(scene, Some(&copy))?.as_bytes())?;
        self.has_failed = false;
        Ok(())
    }

    /// For work that was saved, undone, or dropped on purpose.
    pub fn discard(&mut self) {
        (self.written, self.has_failed) = (None, false);
        self.held.take().into_iter().for_each(Held::delete);
    }
}

pub struct Orphan {
    held: Held,
    /// `None` for work that never had a file.
    pub origin: Option<PathBuf>,
    /// Whether its file is no longer the one that was edited, so that a save would undo someone's changes.
    pub has_diverged: bool,
}

impl Orphan {
    pub(super) fn all_in(folder: &Path) -> Vec<Self> {
        let adopt = |path: PathBuf| {
            let (mut note, mut origin) =
                (File::options().read(true).write(true).open(&path).ok()?, String::new());
            if matches!(note.try_lock(), Err(fs::TryLockError::WouldBlock)) {
                return None;
            }
            note.read_to_string(&mut origin).ok()?;
            let held = Held { note, path };
            if !held.copy().is_file() {
                return None;
            }
            // A note may hold the path alone. Its file then counts as changed, which is the safe guess.
            let (fingerprint, origin) = origin.split_once('\n').unwrap_or(("", &origin));
            let origin = (!origin.is_empty()).then(|| PathBuf::from(origin));
            let on_disk = origin.as_deref().and_then(|path| Document::open(Some(path), &[]).ok());
            Some(Self {
                held,
                origin,
                has_diverged: on_disk.is_some_and(|it| it.document.fingerprint() != fingerprint),
            })
        };
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        paths.filter(|path| files::has_extension(path, &[NOTE])).filter_map(adopt).collect()
    }

    /// The work, as unsaved changes to its file. If that is gone or broken, the work has no file.
    pub fn open(&self) -> Result<Opened> {
        let copy = Document::open(Some(&self.held.copy()), &[])?;
        let original = self.origin.as_deref().and_then(|path| Document::open(Some(path), &[]).ok());
        Ok(Opened { document: original.map_or(copy.document.detached(), |it| it.document), ..copy })
    }

    pub fn discard(self) {
        self.held.delete();
    }
}
