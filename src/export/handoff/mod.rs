//! The hand-off: the tuned tables, popups and framing, as a folder of files for the game's
//! programmer. Each submodule adds its own part.

mod framing;
mod popups;
mod tables;

use std::path::{Path, PathBuf};

pub use framing::photo_camera_text;
pub use popups::settings_text;

use crate::base::files;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::project::{LinkedFile, Preview};
use crate::world::LoadedScene;

const README_NAME: &str = "README.txt";
/// Its first line is how the folder of an earlier hand-off is recognised.
const README: &str = include_str!("../../../assets/handoff.txt");

/// Every file is made in memory first, so that a failure to make one writes none.
#[derive(Default)]
pub struct Handoff {
    /// Each file's path within the folder, and its contents.
    pub files: Vec<(String, Vec<u8>)>,
    pub warnings: Vec<Problem>,
}

impl Handoff {
    /// Curves are baked to within `curve_tolerance` of their true values.
    pub fn new(preview: &Preview, curve_tolerance: f64, progress: &Progress) -> Result<Self> {
        let mut handoff = Self::default();
        handoff.add(README_NAME, README.replace("TOLERANCE", &curve_tolerance.to_string()));
        tables::add_to(&mut handoff, preview, curve_tolerance)?;
        popups::add_to(&mut handoff, preview, curve_tolerance)?;
        framing::add_to(&mut handoff, preview, progress)?;
        Ok(handoff)
    }

    fn add(&mut self, name: impl Into<String>, contents: impl Into<Vec<u8>>) {
        self.files.push((name.into(), contents.into()));
    }

    /// Replaces an earlier hand-off's files. It refuses to replace any other file, or one that the
    /// scene is linked to.
    pub fn write(&self, folder: &Path, preview: &Preview) -> Result<()> {
        let paths: Vec<_> = self.files.iter().map(|(name, _)| folder.join(name)).collect();
        refuse_linked_files(&paths, &preview.scene)?;
        if !holds_a_handoff(folder) {
            refuse_existing_files(&paths)?;
        }
        for (path, (_, contents)) in paths.iter().zip(&self.files) {
            std::fs::create_dir_all(path.parent().unwrap_or(folder)).map_err(|error| {
                Problem::new(text!("cannot be made into a folder: {error}", error)).in_file(folder)
            })?;
            files::write_atomically(path, contents)?;
        }
        Ok(())
    }
}

fn refuse_linked_files(paths: &[PathBuf], scene: &LoadedScene) -> Result<()> {
    let linked: Vec<_> =
        LinkedFile::all(scene).iter().map(|file| files::real_path(&file.path)).collect();
    for path in paths.iter().map(|path| files::real_path(path)) {
        let is_a_curve = scene.tables.curves.iter().any(|curves| curves.holds(&path));
        if linked.contains(&path) || is_a_curve {
            let message = text!("is one of the scene's own files; choose another folder");
            return Err(Problem::new(message).in_file(&path));
        }
    }
    Ok(())
}

fn refuse_existing_files(paths: &[PathBuf]) -> Result<()> {
    let Some(path) = paths.iter().find(|path| path.exists()) else { return Ok(()) };
    let message =
        text!("is there already, and is not part of an earlier hand-off; choose another folder");
    Err(Problem::new(message).in_file(path))
}

fn holds_a_handoff(folder: &Path) -> bool {
    const MAX_README_MB: u64 = 1;
    files::read_limited(&folder.join(README_NAME), MAX_README_MB, Text::default())
        .is_ok_and(|found| files::decode(&found).lines().next() == README.lines().next())
}
