//! Writes a hand-off into a folder, in place of any earlier one, and touches nothing else there.
//!
//! Each hand-off lists its files with their checksums. That list is how the next one knows which
//! files are its own to replace or remove.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;

use super::{Handoff, README, README_NAME};
use crate::base::files;
use crate::base::language::{Text, text};
use crate::base::output::{OutputBatch, OutputFile, ProtectedFiles};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::base::user_text::printable;

const LIST_NAME: &str = "files.txt";
const LIST_HEADING: &str =
    "The files of this hand-off, each after its CRC-32. The next export reads this list.";
/// No file of a hand-off is larger.
const MAX_FILE_MB: u64 = 256;

impl Handoff {
    /// Writes all of it, or nothing. Returns warnings about the files that are left from before.
    pub fn write(
        &self,
        folder: &Path,
        protected: &ProtectedFiles,
        progress: &Progress,
    ) -> Result<Vec<Problem>> {
        let earlier = EarlierHandoff::in_folder(folder);
        let list = self.list_of_files();
        let contents = self.files.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice()));
        let mut outputs = Vec::new();
        for (name, bytes) in contents.chain([(LIST_NAME, list.as_bytes())]) {
            let file = OutputFile::new(&folder.join(name), protected)?;
            if file.path().exists() && !earlier.may_have_written(name) {
                let message = text!(
                    "is there already, and is not part of an earlier hand-off; choose another folder"
                );
                return Err(Problem::new(message).in_file(file.path()));
            }
            outputs.push((file, bytes));
        }

        let mut batch = OutputBatch::default();
        for (file, bytes) in &outputs {
            batch.create_folder(file.path().parent().unwrap_or(folder))?;
            batch.add(file, bytes)?;
            progress.advance(0)?;
        }
        batch.commit()?;
        Ok(self.clear_away(&earlier, folder, protected))
    }

    fn list_of_files(&self) -> String {
        let line = |(name, bytes): &(String, Vec<u8>)| format!("{} {name}\n", checksum(bytes));
        format!("{LIST_HEADING}\n{}", self.files.iter().map(line).collect::<String>())
    }

    /// Removes the earlier hand-off's other files if they are as it wrote them, and tells of the rest.
    fn clear_away(
        &self,
        earlier: &EarlierHandoff,
        folder: &Path,
        protected: &ProtectedFiles,
    ) -> Vec<Problem> {
        if let EarlierHandoff::None = earlier {
            return Vec::new();
        }
        // Names that differ only in case are one file on Windows and macOS.
        let current: HashSet<_> = self.files.iter().map(|(name, _)| name.to_lowercase()).collect();
        let mut left = Vec::new();
        for name in names_in_parts(folder) {
            let path = folder.join(&name);
            let is_ours =
                || earlier.has_as_it_is(&name, &path) && OutputFile::new(&path, protected).is_ok();
            if current.contains(&name.to_lowercase()) {
                continue;
            }
            let is_removed = is_ours() && fs::remove_file(&path).is_ok();
            if !is_removed {
                left.push(printable(&name));
            }
        }
        let advice = text!(
            "also holds {names}, which this export did not write; remove what is out of date before you send it",
            names = left.join(", ")
        );
        (!left.is_empty()).then(|| Problem::new(advice).in_file(folder)).into_iter().collect()
    }
}

enum EarlierHandoff {
    None,
    /// It is from a release that wrote no list.
    Unlisted,
    /// Each file's name, with its checksum.
    Listed(BTreeMap<String, String>),
}

impl EarlierHandoff {
    fn in_folder(folder: &Path) -> Self {
        let lines_after = |name: &str, heading: Option<&str>| {
            let text = files::decode(&read(&folder.join(name))?);
            let mut lines = text.lines();
            (lines.next() == heading).then(|| lines.map(String::from).collect::<Vec<_>>())
        };
        if let Some(lines) = lines_after(LIST_NAME, Some(LIST_HEADING)) {
            let entries = lines.iter().filter_map(|line| line.split_once(' '));
            Self::Listed(entries.map(|(checksum, name)| (name.into(), checksum.into())).collect())
        } else if lines_after(README_NAME, README.lines().next()).is_some() {
            Self::Unlisted
        } else {
            Self::None
        }
    }

    fn may_have_written(&self, name: &str) -> bool {
        match self {
            Self::None => false,
            Self::Unlisted => name != LIST_NAME,
            Self::Listed(listed) => {
                name == LIST_NAME
                    || listed.contains_key(name)
                    || listed.keys().any(|other| other.eq_ignore_ascii_case(name))
            }
        }
    }

    fn has_as_it_is(&self, name: &str, path: &Path) -> bool {
        let Self::Listed(listed) = self else { return false };
        let is_unchanged = |sum: &String| read(path).is_some_and(|bytes| checksum(&bytes) == *sum);
        !path.is_symlink() && listed.get(name).is_some_and(is_unchanged)
    }
}

/// The name of each file in the folders that hand-offs write to, as a hand-off would list it.
fn names_in_parts(folder: &Path) -> Vec<String> {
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
    let mut names = Vec::new();
    for part in PARTS {
        let entries = fs::read_dir(folder.join(part)).into_iter().flatten().flatten();
        let own_names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
        names.extend(
            own_names.filter(|name| !name.starts_with('.')).map(|it| format!("{part}/{it}")),
        );
    }
    names.sort();
    names
}

fn read(path: &Path) -> Option<Vec<u8>> {
    files::read_limited(path.is_file().then_some(path)?, MAX_FILE_MB, Text::default()).ok()
}

fn checksum(bytes: &[u8]) -> String {
    format!("{:08x}", crc32fast::hash(bytes))
}
