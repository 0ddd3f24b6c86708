//! A copy of unsaved work, to offer back after a crash.
//!
//! The copy is an ordinary scene file. Beside it lies a note of two lines: the fingerprint of the
//! text that was being edited, and the path of its file. A window keeps its own note locked, and the
//! system drops the lock however the process ends. So a note that can be locked is an orphan, and
//! the note of a window that is still open is left alone.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::base::files;
use crate::base::output::{OutputFile, cannot_write};
use crate::base::problem::Result;
use crate::scene::{Document, OpenedScene, Scene};

const NOTE_EXTENSION: &str = "origin";

/// A locked note, and the copy beside it.
struct RecoveryFiles {
    note: File,
    note_path: PathBuf,
}

impl RecoveryFiles {
    /// Writes the note for `document` under a new name. The copy does not exist yet.
    fn create(folder: &Path, document: &Document) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let (mut note, note_path) = tempfile::Builder::new()
            .prefix("unsaved-")
            .suffix(&format!(".{NOTE_EXTENSION}"))
            .tempfile_in(folder)?
            .keep()?;
        // On a file system without locks, the worst is an offer of work that is still open.
        _ = note.try_lock();
        let origin = document.path().map(std::path::absolute).transpose()?.unwrap_or_default();
        write!(note, "{}\n{}", document.fingerprint(), origin.display())?;
        note.sync_all()?;
        Ok(Self { note, note_path })
    }

    /// Takes over a note, unless another window holds it.
    fn lock(note_path: PathBuf) -> Option<Self> {
        let note = File::options().read(true).write(true).open(&note_path).ok()?;
        let is_held = matches!(note.try_lock(), Err(TryLockError::WouldBlock));
        (!is_held).then_some(Self { note, note_path })
    }

    fn copy_path(&self) -> PathBuf {
        self.note_path.with_extension("toml")
    }

    /// The copy goes while the lock is still held, so that no other window can offer it meanwhile.
    fn delete(self) {
        _ = fs::remove_file(self.copy_path());
        drop(self.note);
        _ = fs::remove_file(self.note_path);
    }
}

/// This window's copy of its unsaved work.
#[derive(Default)]
pub struct Autosave {
    /// Without a folder, no copy is kept.
    folder: Option<PathBuf>,
    files: Option<RecoveryFiles>,
    /// The scene of the latest write, even if that failed, so that it is not retried in every frame.
    last_attempt: Option<Scene>,
    /// Whether the latest write failed.
    pub has_failed: bool,
}

impl Autosave {
    pub(super) fn in_folder(folder: PathBuf) -> Self {
        Self { folder: Some(folder), ..Self::default() }
    }

    /// Whether `scene` has yet to be written.
    pub fn is_behind(&self, scene: &Scene) -> bool {
        self.folder.is_some() && self.last_attempt.as_ref() != Some(scene)
    }

    /// Writes `scene` as the unsaved state of `document`.
    pub fn write(&mut self, document: &Document, scene: &Scene) -> Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        self.last_attempt = Some(scene.clone());
        // This stays set if any step below returns early.
        self.has_failed = true;
        let recovery_files = match self.files.take() {
            Some(existing) => existing,
            None => RecoveryFiles::create(folder, document)
                .map_err(|error| cannot_write(folder, &error))?,
        };
        let copy_path = self.files.insert(recovery_files).copy_path();
        let text = document.text_for(scene, Some(&copy_path))?;
        OutputFile::unprotected(&copy_path)?.write(text.as_bytes())?;
        self.has_failed = false;
        Ok(())
    }

    /// Carries on in the files of work that has been recovered. Their note still tells which text
    /// the work began from, so after another crash it is offered with the same warning.
    pub fn take_over(&mut self, orphan: Orphan) {
        self.discard();
        self.files = Some(orphan.files);
    }

    /// Deletes the copy, once the work is saved, undone or dropped on purpose.
    pub fn discard(&mut self) {
        self.last_attempt = None;
        self.has_failed = false;
        if let Some(files) = self.files.take() {
            files.delete();
        }
    }
}

/// Unsaved work that a window left behind.
pub struct Orphan {
    files: RecoveryFiles,
    /// The file that was being edited. Work that was never saved has none.
    pub origin: Option<PathBuf>,
    /// Whether that file has changed since, so that saving the work would undo someone's changes.
    pub has_diverged: bool,
}

impl Orphan {
    pub(super) fn all_in(folder: &Path) -> Vec<Self> {
        let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
        let paths = entries.flatten().map(|entry| entry.path());
        let notes = paths.filter(|path| files::has_extension(path, &[NOTE_EXTENSION]));
        notes.filter_map(Self::from_note).collect()
    }

    fn from_note(note_path: PathBuf) -> Option<Self> {
        let mut files = RecoveryFiles::lock(note_path)?;
        if !files.copy_path().is_file() {
            return None;
        }
        let mut note = String::new();
        files.note.read_to_string(&mut note).ok()?;
        // A note may hold the path alone. Its file then counts as changed, which is the safe guess.
        let (fingerprint, origin) = note.split_once('\n').unwrap_or(("", &note));
        let origin = (!origin.is_empty()).then(|| PathBuf::from(origin));
        let has_diverged = open_origin(origin.as_deref())
            .is_some_and(|document| document.fingerprint() != fingerprint);
        Some(Self { files, origin, has_diverged })
    }

    /// The work, as unsaved changes to its file. If that is gone or broken, the work has no file.
    pub fn open(&self) -> Result<OpenedScene> {
        let copy = Document::open(Some(&self.files.copy_path()), &[])?;
        let document =
            open_origin(self.origin.as_deref()).unwrap_or_else(|| copy.document.detached());
        Ok(OpenedScene { document, ..copy })
    }

    pub fn discard(self) {
        self.files.delete();
    }
}

/// The file that was being edited as it is on disk, if it still opens.
fn open_origin(origin: Option<&Path>) -> Option<Document> {
    Document::open(Some(origin?), &[]).ok().map(|opened| opened.document)
}
