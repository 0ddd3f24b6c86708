//! Files that are replaced together, or not at all.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::interrupt::DeferredInterrupts;
use super::{OutputFile, cannot_write};
use crate::base::files::png_bytes;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};

/// Dropping it without [`Self::commit`] leaves nothing behind.
#[derive(Default)]
pub struct OutputBatch {
    /// Each file with its draft.
    drafts: Vec<(OutputFile, PathBuf)>,
    /// A hidden folder for the drafts in each folder that is written to, since a rename is one step
    /// only within a disk.
    scratch_folders: HashMap<PathBuf, TempDir>,
    /// Outermost first.
    new_folders: Vec<PathBuf>,
    /// It is last, so that it is dropped after the scratch folders are gone.
    interrupts: DeferredInterrupts,
}

impl OutputBatch {
    /// Makes a folder and any above it. They stay only if a file comes to lie in them.
    pub fn create_folder(&mut self, folder: &Path) -> Result<()> {
        let missing =
            folder.ancestors().take_while(|it| !it.as_os_str().is_empty() && !it.exists());
        let missing: Vec<_> = missing.map(Path::to_owned).collect();
        self.new_folders.extend(missing.into_iter().rev());
        fs::create_dir_all(folder).map_err(|error| {
            Problem::new(text!("cannot be made into a folder: {error}", error)).in_file(folder)
        })
    }

    pub fn add(&mut self, file: &OutputFile, bytes: &[u8]) -> Result<()> {
        fs::write(self.add_draft(file)?, bytes).map_err(|error| cannot_write(file.path(), &error))
    }

    /// Returns the path at which the caller is to write this file's contents.
    pub fn add_draft(&mut self, file: &OutputFile) -> Result<PathBuf> {
        self.check_interrupt()?;
        let beside = file.replaced.as_deref().and_then(Path::parent);
        let folder = beside.map_or_else(std::env::temp_dir, Path::to_owned);
        if !self.scratch_folders.contains_key(&folder) {
            let scratch = TempDir::new_in(&folder).map_err(|it| cannot_write(file.path(), &it))?;
            self.scratch_folders.insert(folder.clone(), scratch);
        }
        let draft = self.scratch_folders[&folder].path().join(self.drafts.len().to_string());
        self.drafts.push((file.clone(), draft.clone()));
        Ok(draft)
    }

    /// Fails once the program has been asked to stop. It stops when this batch is dropped.
    pub fn check_interrupt(&self) -> Result<()> {
        if self.interrupts.is_any_waiting() {
            Err(Problem::new(text!("cancelled")))
        } else {
            Ok(())
        }
    }

    pub fn commit(self) -> Result<()> {
        for (index, (file, draft)) in self.drafts.iter().enumerate() {
            self.check_interrupt()?;
            let is_last = index + 1 == self.drafts.len();
            make_ready(file, draft, !is_last).map_err(|error| cannot_write(file.path(), &error))?;
        }
        for (index, (file, draft)) in self.drafts.iter().enumerate() {
            if let Err(error) = put_in_place(file, draft) {
                for (file, draft) in &self.drafts[..index] {
                    take_back(file, draft);
                }
                return Err(cannot_write(file.path(), &error));
            }
        }
        for folder in self.scratch_folders.keys() {
            // So that the renames outlast a power cut. Not every system can open a folder.
            _ = File::open(folder).and_then(|folder| folder.sync_all());
        }
        Ok(())
    }
}

impl OutputFile {
    /// Writes it as a batch of one.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let mut batch = OutputBatch::default();
        batch.add(self, bytes)?;
        batch.commit()
    }

    pub fn write_png(&self, picture: image::RgbImage) -> Result<()> {
        self.write(&png_bytes(&picture.into())?)
    }
}

impl Drop for OutputBatch {
    fn drop(&mut self) {
        self.scratch_folders.clear();
        for folder in self.new_folders.iter().rev() {
            // This fails for a folder that is not empty.
            _ = fs::remove_dir(folder);
        }
    }
}

fn backup_of(draft: &Path) -> PathBuf {
    draft.with_extension("old")
}

/// Gets a draft onto the disk. A backup lets the old file come back if a later one cannot be replaced.
fn make_ready(file: &OutputFile, draft: &Path, needs_backup: bool) -> io::Result<()> {
    let Some(replaced) = &file.replaced else { return Ok(()) };
    File::options().write(true).open(draft)?.sync_all()?;
    let Ok(old) = fs::metadata(replaced) else { return Ok(()) };
    // It may have been checked in while the work went on.
    if old.permissions().readonly() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    fs::set_permissions(draft, old.permissions())?;
    if needs_backup && fs::hard_link(replaced, backup_of(draft)).is_err() {
        fs::copy(replaced, backup_of(draft))?;
    }
    Ok(())
}

fn put_in_place(file: &OutputFile, draft: &Path) -> io::Result<()> {
    match &file.replaced {
        Some(replaced) => fs::rename(draft, replaced),
        None => {
            let mut stream = File::options().append(true).open(file.path())?;
            io::copy(&mut File::open(draft)?, &mut stream).map(drop)
        }
    }
}

fn take_back(file: &OutputFile, draft: &Path) {
    let Some(replaced) = &file.replaced else { return };
    let backup = backup_of(draft);
    // There is a failure to report already, and nothing more could be done about another.
    _ = if backup.exists() { fs::rename(backup, replaced) } else { fs::remove_file(replaced) };
}
