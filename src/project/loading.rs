//! How a project's owner reads its linked files for it.

use super::{FileNeeds, FileRequest, LinkedFile, LoadedAsset, Project};
use crate::base::problem::{Problem, Result};

impl Project {
    /// Every file that the scene links to and this project needs.
    pub fn linked_files(&self) -> &[LinkedFile] {
        &self.loader.linked
    }

    /// What reading those files has warned of.
    pub fn file_warnings(&self) -> impl Iterator<Item = &Problem> {
        self.loader.assets.warnings()
    }

    /// The file to read next. Answer with [`Self::receive_file`] or [`Self::give_up_file`].
    pub fn wanted_file(&self) -> Option<FileRequest> {
        self.loader.wanted()
    }

    pub fn receive_file(&mut self, file: &LinkedFile, asset: LoadedAsset) {
        self.change(|project| project.loader.receive(file, Ok(asset)));
    }

    /// For a file that failed or was cancelled. A new link to it is taken back, and an old one stays.
    pub fn give_up_file(&mut self, file: &LinkedFile, why: Problem) {
        self.change(|Self { loader, scene, .. }| {
            loader.retract_if_new(file, scene);
            loader.receive(file, Err(why.in_file(&file.path)));
        });
    }

    /// Asks for some files again, because they have changed.
    pub fn reload_files(&mut self, which: impl Fn(&LinkedFile) -> bool) {
        self.loader.reload(which);
    }

    /// For after a table was written. Its link stays, even if it cannot be read back.
    pub fn reload_tables(&mut self) {
        self.change(|project| project.loader.keep_links_of(&project.scene));
        self.reload_files(LinkedFile::is_table);
    }

    /// For work that needs more of the scene's files than it was opened for.
    pub fn need(&mut self, needs: FileNeeds) {
        self.change(|project| project.loader.needs = project.loader.needs.max(needs));
    }

    /// For work in the shown dungeon alone, which should not wait for the other dungeons' levels.
    pub fn skip_other_dungeons(&mut self) {
        self.change(|project| project.loader.only_dungeon = Some(project.shown_dungeon));
    }

    /// Reads every wanted file now, with `read`, and stops at the first that cannot be used.
    ///
    /// A listed dungeon's level does not stop it, since the other dungeons can still be used.
    /// [`super::Preview::dungeons`] tells of those.
    pub fn load_files(
        &mut self,
        mut read: impl FnMut(&FileRequest) -> Result<LoadedAsset>,
    ) -> Result<()> {
        self.change(|project| {
            while let Some(request) = project.loader.wanted() {
                let file = &request.file;
                let is_one_of_several =
                    file.is_level() && !project.scene.listed_dungeons.is_empty();
                project.loader.forget_attempts(file);
                match read(&request) {
                    Err(why) if !is_one_of_several => return Err(why),
                    outcome => project.loader.receive(file, outcome),
                }
            }
            Ok(())
        })?;
        self.preview.scene.table_bodies().map(drop)
    }

    /// A warning for each member whose body type is in neither the scene nor its table. With no
    /// table, these are among [`Self::warnings`].
    pub fn bodies_missing_from_table(&self) -> Vec<Problem> {
        let mut scene = self.scene.clone();
        let tables = &self.preview.scene.tables;
        let is_read =
            tables.bodies.is_some() && crate::world::add_table_bodies(&mut scene, tables).is_ok();
        if is_read { scene.missing_bodies() } else { Vec::new() }
    }
}
