//! Opening and changing a scene.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;

use super::Error;
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::project::{FileNeeds, Preview, Project};
use crate::scene::{Document, OpenedScene};

/// A scene with its level, models and tables loaded. Only [`Self::check`] uses a graphics adapter.
///
/// ```
/// let mut scene = curtaincall::Scene::demo();
/// let before = scene.photo().distance;
/// scene.set("camera.fov", "40")?;
/// assert!(scene.photo().distance > before);
/// # Ok::<(), curtaincall::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scene {
    pub(super) project: Project,
    warnings: Vec<Error>,
}

// These cannot be inferred, because a preview can hold the popups' locked buffers. The library
// fills only copies of those, and `set` replaces the project in one step.
impl UnwindSafe for Scene {}
impl RefUnwindSafe for Scene {}

impl Scene {
    /// The built-in demo: a party of eight in a dungeon.
    pub fn demo() -> Self {
        Self::load(Document::open(None, &[])).expect("a test opens the demo")
    }

    /// Reads a scene file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load(Document::open(Some(path.as_ref()), &[])).map_err(Error::new)
    }

    /// Reads a scene's TOML. Paths in it are taken from the working directory.
    pub fn parse(toml: &str) -> Result<Self, Error> {
        Self::load(Document::parse(toml, Some("scene".as_ref()), &[])).map_err(Error::new)
    }

    /// Changes one key, as `--set` does. After an error, the scene is as it was.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Error> {
        let mut changed = self.project.clone();
        changed.assign(&format!("{key}={value}")).map_err(Error::new)?;
        load_files(&mut changed).map_err(Error::new)?;
        // A key of the scene's own dungeon has no effect while others are listed.
        for warning in changed.scene().dungeon_warnings().into_iter().map(Error::new) {
            if self.warnings.iter().all(|known| known.field() != warning.field()) {
                self.warnings.push(warning);
            }
        }
        self.project = changed;
        Ok(())
    }

    /// Makes one of the listed dungeons the one that the line-up and the photo are in. At first
    /// that is the first whose level can be read. After an error, the scene is as it was.
    ///
    /// ```
    /// let toml = "format = 2\nmember = [{ uid = 1 }]\ndungeon = [{}, { name = 'Crypt', yaw = 90 }]";
    /// let mut scene = curtaincall::Scene::parse(toml)?;
    /// scene.enter_dungeon("Crypt")?;
    /// assert_eq!(scene.line_up()[0].yaw, 90.0);
    /// # Ok::<(), curtaincall::Error>(())
    /// ```
    pub fn enter_dungeon(&mut self, name: &str) -> Result<(), Error> {
        let index = self.project.scene().find_dungeon(name).map_err(Error::new)?;
        self.preview().levels[index].clone().map_err(Error::new)?;
        self.project.show_dungeon(index);
        Ok(())
    }

    /// The scene as one of its variants has it. That has no variants of its own.
    ///
    /// ```
    /// let toml = "format = 2\nvariant = [{ name = 'Wide', set = { 'camera.fov' = 70 } }]\nmember = [{ uid = 1 }]";
    /// let scene = curtaincall::Scene::parse(toml)?;
    /// assert!(scene.variant("Wide")?.photo().distance <= scene.photo().distance);
    /// # Ok::<(), curtaincall::Error>(())
    /// ```
    pub fn variant(&self, name: &str) -> Result<Self, Error> {
        let mut variant = self.clone();
        variant
            .project
            .keep_only_variant(Some(self.project.scene().find_variant(name).map_err(Error::new)?));
        load_files(&mut variant.project).map_err(Error::new)?;
        Ok(variant)
    }

    /// What was allowed in the file but probably not meant, such as an unknown key.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    pub(super) fn preview(&self) -> &Preview {
        self.project.preview()
    }

    fn load(opened: Result<OpenedScene>) -> Result<Self> {
        let mut project = Project::new(opened?, FileNeeds::Geometry);
        if let Err(problem) = load_files(&mut project) {
            // If only some dungeons' levels are missing, the others can still be used.
            let usable = project.preview().levels.iter().position(Result::is_ok);
            project.show_dungeon(usable.filter(|&index| index > 0).ok_or(problem)?);
            load_files(&mut project)?;
        }
        let unread: Vec<_> =
            project.preview().levels.iter().filter_map(|level| level.clone().err()).collect();
        let of_files: Vec<_> = project.file_warnings().cloned().collect();
        let warnings = [
            project.warnings(),
            project.bad_cues(),
            &project.bodies_missing_from_table(),
            &unread,
            &of_files,
        ]
        .concat();
        Ok(Self { project, warnings: warnings.into_iter().map(Error::new).collect() })
    }
}

/// It fails if the level of the dungeon in use cannot be read, as the line-up would be wrong.
fn load_files(project: &mut Project) -> Result<()> {
    project.load_files(|request| request.load(&Progress::default()))?;
    project.preview().shown_level().map(drop)
}
