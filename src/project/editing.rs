//! Changing a project's scene, and taking changes back.

use std::ops::{Deref, DerefMut};

use super::Project;
use crate::base::problem::Result;
use crate::scene::{BodyType, Scene, Section};
use crate::world::add_table_bodies;

/// A copy of the scene to change freely, and then to give to [`Project::commit`].
///
/// It also lists the body types of the linked table, so that those can be edited like the scene's own.
pub struct Draft {
    scene: Scene,
    /// The scene as it was handed out.
    offered: Scene,
    /// Those of its body types that the scene itself has, and all of the table's.
    own_bodies: Vec<BodyType>,
    table_bodies: Vec<BodyType>,
}

impl Draft {
    /// The edited scene, without the table's body types unless they were changed.
    fn into_scene(mut self) -> Scene {
        self.scene.keep_ranges_ordered(&self.offered);
        if self.scene.body_types == self.offered.body_types {
            self.scene.body_types = self.own_bodies;
        } else {
            for row in &self.table_bodies {
                let own = self.own_bodies.iter().find(|own| own.id == row.id);
                self.scene
                    .body_types
                    .retain_mut(|body| body.id != row.id || leave_to_row(body, row, own));
            }
        }
        self.scene
    }
}

/// Leaves out what only repeats the table's row, unless the scene had it before as `own`. Returns
/// whether anything is left to say.
fn leave_to_row(body: &mut BodyType, row: &BodyType, own: Option<&BodyType>) -> bool {
    let blank = BodyType { id: row.id, ..BodyType::default() };
    for key in BodyType::KEYS_OF_A_ROW {
        if body.get(key) == row.get(key) && own.is_none_or(|own| own.get(key) != row.get(key)) {
            body.set(key, &blank.get(key)).expect("a default is within its limits");
        }
    }
    *body != blank
}

impl Deref for Draft {
    type Target = Scene;

    fn deref(&self) -> &Scene {
        &self.scene
    }
}

impl DerefMut for Draft {
    fn deref_mut(&mut self) -> &mut Scene {
        &mut self.scene
    }
}

impl Project {
    /// It is of the variant that is on show, which then takes its changes.
    pub fn draft(&self) -> Draft {
        let mut scene = Scene {
            variants: self.scene.variants.clone(),
            ..self.scene.in_variant(self.shown_variant)
        };
        let own_bodies = scene.body_types.clone();
        // A table that cannot be used adds nothing, and the preview says why.
        let table_bodies =
            add_table_bodies(&mut scene, &self.preview.scene.tables).unwrap_or_default();
        Draft { offered: scene.clone(), scene, own_bodies, table_bodies }
    }

    /// Takes a draft's changes, unless they break a rule. Where one end of a range was moved past
    /// the other, the other end follows it.
    pub fn commit(&mut self, draft: Draft) -> Result<()> {
        if draft.scene == draft.offered {
            return Ok(());
        }
        self.replace_scene(self.scene.with_edit(self.shown_variant, draft.into_scene())?)
    }

    /// Changes a draft and commits it.
    pub fn edit(&mut self, edit: impl FnOnce(&mut Scene)) -> Result<()> {
        let mut draft = self.draft();
        edit(&mut draft);
        self.commit(draft)
    }

    /// Applies one `key=value`, as `--set` does. After an error the scene is as it was.
    pub fn assign(&mut self, assignment: &str) -> Result<()> {
        let mut scene = self.scene.clone();
        self.document.assign(&mut scene, assignment)?;
        self.replace_scene(scene)
    }

    /// For work on one variant, or with `None` on the scene itself. The others are gone, and that one is the scene.
    pub fn keep_only_variant(&mut self, index: Option<usize>) {
        self.change(|project| {
            project.scene = project.scene.in_variant(index);
            project.loader.keep_links_of(&project.scene);
        });
    }

    fn replace_scene(&mut self, scene: Scene) -> Result<()> {
        scene.validate()?;
        self.change(|project| project.scene = scene);
        Ok(())
    }

    /// Makes all the edits since the last call one step of undo. While a file is still to come
    /// the step stays open, because a link whose file fails is taken back.
    pub fn end_undo_step(&mut self) {
        if self.wanted_file().is_none() {
            self.history.end_step(&self.scene);
        }
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo(&self.scene)
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        self.change(|project| project.history.undo(&mut project.scene));
    }

    pub fn redo(&mut self) {
        self.change(|project| project.history.redo(&mut project.scene));
    }
}
