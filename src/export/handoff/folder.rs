//! Writes a hand-off into a folder, in place of any earlier one, and loses nobody's work there.
//!
//! Each hand-off lists its files with their checksums. That list is how the next one knows which
//! files are its own to replace or remove.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use indexmap::IndexMap;

use super::Handoff;
use crate::base::files;
use crate::base::language::{Text, text};
use crate::base::output::{FileKind, OutputBatch, OutputFile, ProtectedFiles};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::base::user_text::printable;

pub const LIST_NAME: &str = "files.txt";
const LIST_HEADING: &str =
    "The files of this hand-off, each after its CRC-32. The next export reads this list.";
/// No file of a hand-off is larger.
const MAX_FILE_MB: u64 = 256;

/// The folders whose files are a hand-off's. Only earlier ones have `code`.
const PARTS: [&str; 13] = [
    "runtime",
    "data",
    "proof",
    "tables",
    "curves",
    "close_ups",
    "framing",
    "popups",
    "lettering",
    "interface",
    "code",
    "unreal",
    "pictures",
];

/// An export and an update of the data both rewrite the list, so they take turns.
static WRITING: Mutex<()> = Mutex::new(());

impl Handoff {
    /// Writes all that has changed, or nothing. Returns a warning about any files left from before.
    pub fn write(
        &self,
        folder: &Path,
        protected: &ProtectedFiles,
        progress: &Progress,
    ) -> Result<Vec<Problem>> {
        let _turn = WRITING.lock().unwrap_or_else(PoisonError::into_inner);
        let earlier = ListedFiles::read(&folder.join(LIST_NAME))?;
        let mut changed: Vec<_> = self.files.iter().collect();
        changed.retain(|(name, bytes)| !holds(&folder.join(name), bytes));
        earlier.refuse_to_lose(changed.iter().map(|(name, _)| name), folder)?;

        let has_pictures = self.files.iter().any(|(name, _)| is_picture(name));
        let (obsolete, mut left): (Vec<_>, Vec<_>) =
            self.other_files(folder, &PARTS).into_iter().partition(|name| {
                (has_pictures || !is_picture(name)) && earlier.may_remove(name, folder, protected)
            });
        put_in_place(changed, &self.list_of_files(&left, &earlier), folder, protected, progress)?;
        left.extend(obsolete.into_iter().filter(|name| !remove(name, folder)));
        let advice = text!(
            "also holds {names}, which this export did not write; remove what is out of date before you send it",
            names = printable(&left.join(", "))
        );
        Ok(Vec::from_iter((!left.is_empty()).then(|| Problem::new(advice).in_file(folder))))
    }

    /// For [`Self::of_data`]. It replaces the files that have changed and leaves the rest of the folder
    /// alone. Returns a warning if it has spared any, because someone has edited them.
    pub fn write_data(
        &self,
        folder: &Path,
        protected: &ProtectedFiles,
        progress: &Progress,
    ) -> Result<Option<Problem>> {
        let _turn = WRITING.lock().unwrap_or_else(PoisonError::into_inner);
        let mut list = ListedFiles::read(&folder.join(LIST_NAME))?;
        let (mut changed, mut spared) = (Vec::new(), Vec::new());
        for file @ (name, bytes) in &self.files {
            if !holds(&folder.join(name), bytes) {
                if list.would_lose(name, folder) {
                    spared.push(printable(name));
                    continue;
                }
                changed.push(file);
            }
            list.insert(name, checksum(bytes));
        }
        let mut obsolete = self.other_files(folder, &["data"]);
        obsolete.retain(|name| list.may_remove(name, folder, protected));
        obsolete.iter().for_each(|name| _ = list.0.shift_remove(&name.to_lowercase()));
        put_in_place(changed, &list, folder, protected, progress)?;
        // The game reads only the files that the data names, so one that stays does no harm.
        obsolete.iter().for_each(|name| _ = remove(name, folder));
        let advice = text!(
            "the game is not up to date, because someone has edited {names}; move that out of the folder to have it written again",
            names = spared.join(", ")
        );
        Ok((!spared.is_empty()).then(|| Problem::new(advice).in_file(folder)))
    }

    /// An earlier file that is `left` stays in the list, so that a later export still knows it.
    fn list_of_files(&self, left: &[String], earlier: &ListedFiles) -> ListedFiles {
        let own = self.files.iter().map(|(name, bytes)| (name, checksum(bytes)));
        let carried = left.iter().filter_map(|name| Some((name, earlier.checksum_of(name)?)));
        let mut list = ListedFiles::default();
        own.chain(carried).for_each(|(name, checksum)| list.insert(name, checksum));
        list
    }

    /// The names of the files that lie among its own in these parts, at any depth.
    fn other_files(&self, folder: &Path, parts: &[&str]) -> Vec<String> {
        let own: HashSet<_> = self.files.iter().map(|(name, _)| name.to_lowercase()).collect();
        let mut unsearched: Vec<_> = parts.iter().map(|&part| part.to_owned()).collect();
        let mut names = Vec::new();
        while let Some(part) = unsearched.pop() {
            for entry in fs::read_dir(folder.join(&part)).into_iter().flatten().flatten() {
                let name = format!("{part}/{}", entry.file_name().display());
                if name.contains("/.") || is_built(&name) || own.contains(&name.to_lowercase()) {
                    continue;
                }
                // A link to a folder counts as a file, so the search never leaves the hand-off.
                let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
                if is_folder { unsearched.push(name) } else { names.push(name) }
            }
        }
        names.sort();
        names
    }
}

/// Writes these files and the list together, or none of them.
fn put_in_place(
    files: Vec<&(String, Vec<u8>)>,
    list: &ListedFiles,
    folder: &Path,
    protected: &ProtectedFiles,
    progress: &Progress,
) -> Result<()> {
    let list = (LIST_NAME.to_owned(), list.to_text().into_bytes());
    let new_list = (!holds(&folder.join(LIST_NAME), &list.1)).then_some(&list);
    let mut batch = OutputBatch::default();
    for (name, bytes) in files.into_iter().chain(new_list) {
        let file = OutputFile::new(&folder.join(name), FileKind::KNOWN, protected)?;
        batch.create_folder(file.path().parent().unwrap_or(folder))?;
        batch.add(&file, bytes)?;
        progress.advance(0)?;
    }
    batch.commit()
}

/// Removes a file, with the folders that this leaves empty. Returns whether it is gone.
fn remove(name: &str, folder: &Path) -> bool {
    let is_removed = fs::remove_file(folder.join(name)).is_ok();
    for (slash, _) in name.rmatch_indices('/') {
        // This fails for a folder that is not empty.
        _ = fs::remove_dir(folder.join(&name[..slash]));
    }
    is_removed
}

/// Whether the studio's build of the runtime has made it.
fn is_built(name: &str) -> bool {
    name.starts_with("runtime/") && (name.ends_with("/target") || name.ends_with("/Cargo.lock"))
}

/// A hand-off's names and checksums. They go by name in lower case, since names that differ only in
/// case are one file on Windows and macOS.
#[derive(Default)]
struct ListedFiles(IndexMap<String, (String, u32)>);

impl ListedFiles {
    fn read(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Ok(Self::default());
        }
        let list = files::decode(&read(path).unwrap_or_default());
        let refusal = |line| {
            let advice = text!(
                "is not a hand-off's list as an export writes it; put that back, or choose another folder"
            );
            Problem::new(advice).in_file(path).at_line(line)
        };
        let mut lines = list.lines().zip(1..).filter(|(text, _)| !text.is_empty());
        lines.next().filter(|(text, _)| *text == LIST_HEADING).ok_or_else(|| refusal(1))?;
        let entry = |text: &str| {
            let (checksum, name) = text.split_once(' ')?;
            Some((name.to_lowercase(), (name.to_owned(), u32::from_str_radix(checksum, 16).ok()?)))
        };
        let entries = lines.map(|(text, line)| entry(text).ok_or_else(|| refusal(line)));
        entries.collect::<Result<_>>().map(Self)
    }

    fn to_text(&self) -> String {
        let lines = self.0.values().map(|(name, checksum)| format!("{checksum:08x} {name}\n"));
        format!("{LIST_HEADING}\n{}", lines.collect::<String>())
    }

    fn insert(&mut self, name: &str, checksum: u32) {
        self.0.insert(name.to_lowercase(), (name.to_owned(), checksum));
    }

    fn checksum_of(&self, name: &str) -> Option<u32> {
        self.0.get(&name.to_lowercase()).map(|&(_, checksum)| checksum)
    }

    /// The list may have a file's checksum with the line ends that it was written with.
    fn is_unedited(&self, name: &str, path: &Path) -> bool {
        let is_as_listed =
            |sum| read(path).is_some_and(|it| [checksum(&it), crc32fast::hash(&it)].contains(&sum));
        self.checksum_of(name).is_some_and(is_as_listed)
    }

    fn may_remove(&self, name: &str, folder: &Path, protected: &ProtectedFiles) -> bool {
        let path = folder.join(name);
        self.is_unedited(name, &path)
            && !path.is_symlink()
            && OutputFile::new(&path, FileKind::KNOWN, protected).is_ok()
    }

    /// Whether writing a file of this name would replace what no export wrote.
    fn would_lose(&self, name: &str, folder: &Path) -> bool {
        let path = folder.join(name);
        path.exists() && !self.is_unedited(name, &path)
    }

    /// Fails if writing files of these names would do so.
    fn refuse_to_lose<'a>(
        &self,
        names: impl Iterator<Item = &'a String>,
        folder: &Path,
    ) -> Result<()> {
        let lost = names.filter(|name| self.would_lose(name, folder));
        let names: Vec<_> = lost.map(|name| printable(name)).collect();
        if names.is_empty() {
            return Ok(());
        }
        let advice = text!(
            "this export would replace files that someone has edited or that were there already: {names}. Move them out of the folder, or choose another folder",
            names = names.join(", ")
        );
        Err(Problem::new(advice).in_file(folder))
    }
}

fn is_picture(name: &str) -> bool {
    name.starts_with("pictures/") || super::proof::FILES.contains(&name)
}

fn read(path: &Path) -> Option<Vec<u8>> {
    files::read_limited(path.is_file().then_some(path)?, MAX_FILE_MB, Text::default()).ok()
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    read(path).is_some_and(|found| comparable(&found) == comparable(bytes))
}

fn checksum(bytes: &[u8]) -> u32 {
    crc32fast::hash(&comparable(bytes))
}

/// Version control changes the line ends of text, and that is nobody's edit.
fn comparable(bytes: &[u8]) -> Vec<u8> {
    str::from_utf8(bytes).map_or_else(|_| bytes.into(), |text| text.replace("\r\n", "\n").into())
}
