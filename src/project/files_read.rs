//! The files that a project reads, which nothing that it exports may replace.

use std::path::PathBuf;

use super::{LinkedFile, Project};
use crate::base::output::ProtectedFiles;
use crate::base::progress::Progress;
use crate::formats::unreal::CurveFolder;
use crate::scene::Role;

impl Project {
    /// The scene's file and all that it links to, whether or not this work has needed them.
    pub fn files_read(&self) -> ProtectedFiles {
        let mut files = ProtectedFiles::default();
        self.document.path().inspect(|path| files.add(path));
        // An override may stand in for one of the file's links, which is still the scene's.
        let links = [&self.scene, self.document.saved()].map(LinkedFile::all).concat();
        LinkedFile::paths_with_parts(&links).iter().for_each(|path| files.add(path));
        // The curve folder may hold anything, and only the curves that roles name are read.
        let folder = self.scene.camera_table.curve_folder.as_deref();
        if let Some(Ok(curves)) = folder.map(|it| CurveFolder::open(it, &Progress::default())) {
            let roles = self.preview.roles();
            for role in roles.ids(&self.scene).into_iter().map(|id| roles.current(&self.scene, id))
            {
                role.curve.and_then(|asset| curves.file_of(&asset)).inspect(|path| files.add(path));
            }
        }
        files
    }

    /// The file that a role's curve is read from.
    pub fn curve_file(&self, role: &Role) -> Option<PathBuf> {
        let curves = self.preview.scene.tables.curves.as_ref()?;
        curves.file_of(role.curve.as_deref()?).map(Into::into)
    }
}
