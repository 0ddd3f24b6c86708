//! Writes a hand-off into a folder, in place of any earlier one, and loses nobody's work there.
//!
//! Each hand-off lists its files with their checksums. That list is how the next one knows which
//! files are its own to replace or remove.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::Path;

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

impl Handoff {
    /// Writes all that has changed, or nothing. Returns a warning about any files left from before.
    pub fn write(
        &self,
        folder: &Path,
        protected: &ProtectedFiles,
        progress: &Progress,
    ) -> Result<Vec<Problem>> {
        let earlier = ListedFiles::read(&folder.join(LIST_NAME))?;
        let mut changed: Vec<_> = self.files.iter().collect();
        changed.retain(|(name, bytes)| !holds(&folder.join(name), bytes));
        earlier.refuse_to_lose(changed.iter().map(|(name, _)| name), folder)?;

        let has_pictures = self.files.iter().any(|(name, _)| is_picture(name));
        let (obsolete, mut left): (Vec<_>, Vec<_>) =
            self.other_files(folder).into_iter().partition(|name| {
                let path = folder.join(name);
                (has_pictures || !is_picture(name))
                    && earlier.is_unedited(name, &path)
                    && !path.is_symlink()
                    && OutputFile::new(&path, FileKind::KNOWN, protected).is_ok()
            });
        let list = (LIST_NAME.into(), self.list_of_files(&left, &earlier).into_bytes());
        changed.extend((!holds(&folder.join(LIST_NAME), &list.1)).then_some(&list));

        let mut batch = OutputBatch::default();
        for (name, bytes) in changed {
            let file = OutputFile::new(&folder.join(name), FileKind::KNOWN, protected)?;
            batch.create_folder(file.path().parent().unwrap_or(folder))?;
            batch.add(&file, bytes)?;
            progress.advance(0)?;
        }
        batch.commit()?;

        left.extend(obsolete.into_iter().filter(|it| fs::remove_file(folder.join(it)).is_err()));
        let advice = text!(
            "also holds {names}, which this export did not write; remove what is out of date before you send it",
            names = printable(&left.join(", "))
        );
        Ok(Vec::from_iter((!left.is_empty()).then(|| Problem::new(advice).in_file(folder))))
    }

    /// An earlier file that is `left` stays in the list, so that a later export still knows it.
    fn list_of_files(&self, left: &[String], earlier: &ListedFiles) -> String {
        let own = self.files.iter().map(|(name, bytes)| (checksum(bytes), name));
        let carried = left.iter().filter_map(|name| Some((earlier.checksum_of(name)?, name)));
        let lines = own.chain(carried).map(|(checksum, name)| format!("{checksum:08x} {name}\n"));
        format!("{LIST_HEADING}\n{}", lines.collect::<String>())
    }

    /// The names of the files that lie among its own.
    fn other_files(&self, folder: &Path) -> Vec<String> {
        const PARTS: [&str; 9] = [
            "tables",
            "curves",
            "close_ups",
            "framing",
            "popups",
            "lettering",
            "code",
            "unreal",
            "pictures",
        ];
        let own: HashSet<_> = self.files.iter().map(|(name, _)| name.to_lowercase()).collect();
        let mut names = Vec::new();
        for part in PARTS {
            let entries = fs::read_dir(folder.join(part)).into_iter().flatten().flatten();
            names.extend(entries.map(|entry| format!("{part}/{}", entry.file_name().display())));
        }
        names.retain(|name| !name.contains("/.") && !own.contains(&name.to_lowercase()));
        names.sort();
        names
    }
}

/// The earlier hand-off's checksums. They go by name in lower case, since names that differ only in
/// case are one file on Windows and macOS.
#[derive(Default)]
struct ListedFiles(HashMap<String, u32>);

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
            Some((name.to_lowercase(), u32::from_str_radix(checksum, 16).ok()?))
        };
        let entries = lines.map(|(text, line)| entry(text).ok_or_else(|| refusal(line)));
        entries.collect::<Result<_>>().map(Self)
    }

    fn checksum_of(&self, name: &str) -> Option<u32> {
        self.0.get(&name.to_lowercase()).copied()
    }

    /// The list may have a file's checksum with the line ends that it was written with.
    fn is_unedited(&self, name: &str, path: &Path) -> bool {
        let is_as_listed =
            |sum| read(path).is_some_and(|it| [checksum(&it), crc32fast::hash(&it)].contains(&sum));
        self.checksum_of(name).is_some_and(is_as_listed)
    }

    /// Fails if writing files of these names would replace what no export wrote.
    fn refuse_to_lose<'a>(
        &self,
        names: impl Iterator<Item = &'a String>,
        folder: &Path,
    ) -> Result<()> {
        let would_be_lost = |name: &&String| {
            let path = folder.join(name);
            path.exists() && !self.is_unedited(name, &path)
        };
        let names: Vec<_> = names.filter(would_be_lost).map(|name| printable(name)).collect();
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
    name.starts_with("pictures/")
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
