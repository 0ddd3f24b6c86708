//! A folder of exported curves, found by asset name.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::base::files;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::formats::unreal::CurveAsset;

/// Deep enough for an exported Content folder.
const SEARCH_DEPTH: usize = 8;

/// By lower-case name. Each file is read when it is first asked for.
#[derive(Debug)]
pub struct CurveFolder(HashMap<String, (PathBuf, OnceLock<Result<CurveAsset>>)>);

impl CurveFolder {
    pub fn open(folder: &Path, progress: &Progress) -> Result<Self> {
        if !folder.is_dir() {
            return Err(Problem::new(text!(
                "there is no such folder; choose the one that curves were exported to"
            )));
        }
        let mut files = HashMap::new();
        for entry in walkdir::WalkDir::new(files::real_path(folder))
            .max_depth(SEARCH_DEPTH)
            .sort_by_file_name()
            .into_iter()
            .flatten()
        {
            progress.advance(0)?;
            let name =
                entry.path().file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
            // JSON wins over CSV, which has lost the tangents.
            if files::has_extension(
                entry.path(),
                if files.contains_key(&name) { &["json"] } else { &["json", "csv"] },
            ) {
                files.insert(name, (entry.into_path(), OnceLock::new()));
            }
        }
        Ok(Self(files))
    }

    /// `B`, of `/Game/A/B.B`. Nothing, of `None`.
    pub fn name_in(asset_path: &str) -> Option<&str> {
        let name = asset_path.trim().rsplit(['/', '\\', ':']).next()?.split('.').next()?;
        (!["", "None"].contains(&name)).then_some(name)
    }

    pub fn get(&self, name: &str) -> Option<&Result<CurveAsset>> {
        self.0
            .get(&name.to_lowercase())
            .map(|(path, curve)| curve.get_or_init(|| CurveAsset::open(path)))
    }

    pub fn holds(&self, path: &Path) -> bool {
        self.0.values().any(|(own, _)| own == path)
    }
}
