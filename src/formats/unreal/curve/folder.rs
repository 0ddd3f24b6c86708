//! A folder of exported curves, in which a curve is found by its asset's name.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use walkdir::WalkDir;

use super::CurveAsset;
use crate::base::files;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;

/// Deep enough for an exported Content folder.
const SEARCH_DEPTH: usize = 8;

#[derive(Debug)]
pub struct CurveFolder {
    /// By the asset's name in lower case.
    curves: HashMap<String, CurveFile>,
}

/// The file is read when its curve is first asked for.
#[derive(Debug)]
struct CurveFile {
    path: PathBuf,
    asset: OnceLock<Result<CurveAsset>>,
}

impl CurveFolder {
    pub fn open(folder: &Path, progress: &Progress) -> Result<Self> {
        if !folder.is_dir() {
            return Err(Problem::new(files::case_advice(folder).unwrap_or_else(|| {
                text!("there is no such folder; choose the one that curves were exported to")
            })));
        }
        let mut curves = HashMap::new();
        let walk = WalkDir::new(files::real_path(folder)).max_depth(SEARCH_DEPTH);
        for entry in walk.sort_by_file_name().into_iter().flatten() {
            // The total is not known, so this only lets the user cancel.
            progress.advance(0)?;
            let path = entry.into_path();
            let name = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
            // JSON wins over CSV, which has lost the tangents.
            if files::has_extension(&path, &["json"])
                || (files::has_extension(&path, &["csv"]) && !curves.contains_key(&name))
            {
                curves.insert(name, CurveFile { path, asset: OnceLock::new() });
            }
        }
        Ok(Self { curves })
    }

    /// The asset's name in a path: `B` in `/Game/A/B.B`. Unreal's `None` names no asset.
    pub fn name_in(asset_path: &str) -> Option<&str> {
        let name = asset_path.trim().rsplit(['/', '\\', ':']).next()?.split('.').next()?;
        (!["", "None"].contains(&name)).then_some(name)
    }

    pub fn get(&self, name: &str) -> Option<&Result<CurveAsset>> {
        let file = self.curves.get(&name.to_lowercase())?;
        Some(file.asset.get_or_init(|| CurveAsset::open(&file.path)))
    }

    /// The file of the curve with this asset path.
    pub fn file_of(&self, asset_path: &str) -> Option<&Path> {
        Some(&self.curves.get(&Self::name_in(asset_path)?.to_lowercase())?.path)
    }
}
