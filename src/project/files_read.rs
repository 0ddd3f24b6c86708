//! The files that a project reads, which nothing that it exports may replace.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::linked_file::ReadAs;
use super::{LinkedFile, Preview, Project};
use crate::base::output::ProtectedFiles;
use crate::base::progress::Progress;
use crate::formats::unreal::CurveFolder;
use crate::scene::{LinkKind, Role};

impl Project {
    /// The scene's file and all that it links to, whether or not this work has needed them.
    pub fn files_read(&self) -> ProtectedFiles {
        let mut files = ProtectedFiles::default();
        self.document.path().inspect(|path| files.add(path));
        // An override may stand in for one of the file's links, which is still the scene's.
        let links = [&self.scene, self.document.saved()].map(LinkedFile::all).concat();
        LinkedFile::paths_with_parts(&links).iter().for_each(|path| files.add(path));
        // A curve folder may hold anything, and only the curves that roles name are read.
        let folders = links.iter().filter(|it| it.read_as == ReadAs::Plain(LinkKind::CurveFolder));
        let named = self.named_curves();
        for folder in folders.map(|it| &it.path).collect::<BTreeSet<_>>() {
            if let Ok(curves) = CurveFolder::open(folder, &Progress::default()) {
                named.iter().filter_map(|it| curves.file_of(it)).for_each(|path| files.add(path));
            }
        }
        files
    }

    /// The curves that roles name, in the scene and in its variants.
    fn named_curves(&self) -> BTreeSet<String> {
        let own = Preview::own(&self.preview);
        let previews = std::iter::once(own).chain(&own.variants);
        let curves = previews.flat_map(|preview| {
            let (scene, roles) = (&preview.scene, preview.roles());
            roles.ids(scene).into_iter().filter_map(move |id| roles.current(scene, id).curve)
        });
        curves.collect()
    }

    /// The file that a role's curve is read from.
    pub fn curve_file(&self, role: &Role) -> Option<PathBuf> {
        let curves = self.preview.scene.tables.curves.as_ref()?;
        curves.file_of(role.curve.as_deref()?).map(Into::into)
    }
}
