//! Taking a link back out of a scene, while its file is awaited or once it has failed.

use super::linked_file::{LinkedFile, ReadAs};
use crate::scene::{CloseUp, FigureSettings, FileLink, Scene, Value, links_in};

impl LinkedFile {
    /// Takes this link out of `scene`, putting back what `before` had in its place.
    pub(super) fn retract(&self, scene: &mut Scene, before: &Scene) {
        // Linking either of these also stops the fight from playing.
        if [&scene.hits.log, &scene.display.backdrop]
            .iter()
            .any(|it| it.as_ref() == Some(&self.path))
        {
            scene.hits.play = before.hits.play;
        }
        match self.read_as {
            ReadAs::Heightmap(_) | ReadAs::Level { .. } => {
                // Once dungeons have come or gone, an index no longer says which was which.
                let is_same_list = scene.dungeons().len() == before.dungeons().len();
                for (index, dungeon) in scene.dungeons_mut().iter_mut().enumerate() {
                    if Self::level(dungeon).as_ref() == Some(self) {
                        let old = before.dungeons().get(index).filter(|_| is_same_list);
                        dungeon.ground = old.map(|old| old.ground.clone()).unwrap_or_default();
                    }
                }
            }
            ReadAs::HitLog { .. } => {
                if Self::hit_log(scene).as_ref() == Some(self) {
                    scene.hits.log = before.hits.log.clone();
                    scene.hits.follow = before.hits.follow;
                    scene.hits.set_mapping(&before.hits.mapping());
                }
            }
            ReadAs::Table { .. } => {
                if Self::camera_table(scene).as_ref() == Some(self) {
                    scene.camera_table.file = before.camera_table.file.clone();
                    scene.camera_table.sheet = before.camera_table.sheet.clone();
                }
                if Self::body_table(scene).as_ref() == Some(self) {
                    scene.body_table.file = before.body_table.file.clone();
                    scene.body_table.sheet = before.body_table.sheet.clone();
                }
            }
            ReadAs::Plain(kind) => {
                let is_own = |link: &FileLink| link.kind == kind && link.path == self.path;
                for FileLink { key, .. } in links_in(scene, "").into_iter().filter(is_own) {
                    let old = links_in(before, "").into_iter().find(|old| old.key == key);
                    let old = old.map_or(Value::Unset, |old| Value::Path(old.path));
                    scene.set_at(&key, &old).expect("a file's setting takes any path");
                }
            }
            ReadAs::CloseUp(_) => {
                for close_up in &mut scene.close_ups {
                    if close_up.file.as_ref() == Some(&self.path) {
                        let old =
                            before.close_ups.iter().find(|old| old.role_id == close_up.role_id);
                        *close_up =
                            old.cloned().unwrap_or(CloseUp { file: None, ..close_up.clone() });
                    }
                }
            }
            ReadAs::Model(_) => {
                let is_own = |figure: &FigureSettings| Self::model(figure).as_ref() == Some(self);
                for body_type in scene.body_types.iter_mut().filter(|it| is_own(&it.figure)) {
                    body_type.figure = before
                        .body_type(body_type.id)
                        .map(|old| old.figure.clone())
                        .unwrap_or_default();
                }
                for index in 0..scene.cast.len() {
                    if is_own(&scene.figure_of(&scene.cast[index])) {
                        let old = before.cast_role(scene.cast[index].role_id);
                        scene.cast[index].figure =
                            old.map(|old| old.figure.clone()).unwrap_or_default();
                    }
                }
            }
        }
    }
}
