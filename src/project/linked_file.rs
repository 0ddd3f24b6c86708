//! The files that a scene names, and how each is read.

use std::path::PathBuf;
use std::sync::Arc;

use glam::DVec3;

use super::{Asset, read_asset};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::formats::hit_log::{HitLog, LogMapping};
use crate::formats::unreal::{CurveFolder, Table};
use crate::formats::{font, picture};
use crate::scene::{
    BodyType, CloseUp, Facing, GroundKind, GroundSettings, PopupSettings, ResultsFrom, Scene, Value,
};

/// Which of a scene's files are read, so that no command waits for or fails on one that it does
/// not use. Each includes the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileNeeds {
    /// What the line-up and the photo camera depend on: the level, the models and the tables.
    Geometry,
    /// Also the curves, the close-ups, and a hit log that results are taken from.
    Run,
    /// Also the hit log, the font and the pictures that popups are drawn with and over.
    Pictures,
    /// Also the game's screenshot, which only the window shows.
    Everything,
}

/// One file, with every setting that changes how it is read.
#[derive(Clone, Debug, PartialEq)]
pub struct LinkedFile {
    pub path: PathBuf,
    read_as: ReadAs,
}

/// The kinds of file that a scene can link to. A new kind starts here, and the compiler then asks
/// for its reader in [`LinkedFile::load`].
#[derive(Clone, Debug, PartialEq)]
pub(super) enum ReadAs {
    HitLog(Box<LogMapping>),
    Heightmap {
        scale: DVec3,
        columns: u32,
    },
    Level,
    Model(Facing),
    Picture,
    /// A picture whose transparency gives a shape.
    Cutout,
    Font,
    Table,
    CurveFolder,
    /// With the aspect for a camera that does not give its own.
    CloseUp(f64),
}

/// The links that are a path and nothing more.
fn plain_links(scene: &mut Scene) -> [(&mut Option<PathBuf>, ReadAs); 5] {
    [
        (&mut scene.body_table.file, ReadAs::Table),
        (&mut scene.camera_table.file, ReadAs::Table),
        (&mut scene.camera_table.curve_folder, ReadAs::CurveFolder),
        (&mut scene.display.backdrop, ReadAs::Picture),
        (&mut scene.reference.screenshot, ReadAs::Picture),
    ]
}

impl LinkedFile {
    pub(super) fn to(path: &Option<PathBuf>, read_as: ReadAs) -> Option<Self> {
        Some(Self { path: path.clone()?, read_as })
    }

    pub(super) fn level(ground: &GroundSettings) -> Option<Self> {
        let read_as = match ground.kind {
            GroundKind::Plane | GroundKind::Dungeon => return None,
            GroundKind::Heightmap => {
                ReadAs::Heightmap { scale: ground.scale, columns: ground.columns as u32 }
            }
            GroundKind::Mesh => ReadAs::Level,
        };
        Self::to(&ground.file, read_as)
    }

    pub(super) fn hit_log(scene: &Scene) -> Option<Self> {
        Self::to(&scene.hits.log, ReadAs::HitLog(scene.hits.mapping().into()))
    }

    pub(super) fn model(body_type: &BodyType) -> Option<Self> {
        Self::to(&body_type.model, ReadAs::Model(body_type.model_faces))
    }

    pub(super) fn close_up(close_up: &CloseUp, scene: &Scene) -> Option<Self> {
        Self::to(&close_up.file, ReadAs::CloseUp(scene.camera.aspect.aspect()))
    }

    /// Each with the key of its setting.
    pub(super) fn of_popups(settings: &PopupSettings) -> impl Iterator<Item = (String, Self)> {
        settings.files().into_iter().map(|file| {
            let read_as = if file.is_font { ReadAs::Font } else { ReadAs::Cutout };
            (file.key, Self { path: file.path, read_as })
        })
    }

    pub fn all(scene: &Scene) -> Vec<Self> {
        let others = plain_links(&mut scene.clone()).map(|(path, read_as)| Self::to(path, read_as));
        let models = scene.body_types.iter().map(Self::model);
        let levels = scene.grounds().into_iter().map(|(_, ground)| Self::level(ground));
        levels
            .chain(models)
            .chain(others)
            .chain(Self::of_popups(&scene.popup).map(|(_, file)| Some(file)))
            .chain([Self::hit_log(scene)])
            .chain(scene.close_ups.iter().map(|close_up| Self::close_up(close_up, scene)))
            .flatten()
            .collect()
    }

    /// Those of [`Self::all`] that this kind of work needs, each once.
    pub fn needed(scene: &Scene, needs: FileNeeds) -> Vec<Self> {
        let mut needed = Vec::new();
        for file in Self::all(scene) {
            if file.first_needed_for(scene) <= needs && !needed.contains(&file) {
                needed.push(file);
            }
        }
        needed
    }

    fn first_needed_for(&self, scene: &Scene) -> FileNeeds {
        match self.read_as {
            ReadAs::Heightmap { .. } | ReadAs::Level | ReadAs::Model(_) | ReadAs::Table => {
                FileNeeds::Geometry
            }
            ReadAs::CurveFolder | ReadAs::CloseUp(_) => FileNeeds::Run,
            ReadAs::HitLog(_) if scene.settlement.results == ResultsFrom::HitLog => FileNeeds::Run,
            ReadAs::Picture if scene.display.backdrop.as_ref() != Some(&self.path) => {
                FileNeeds::Everything
            }
            ReadAs::HitLog(_) | ReadAs::Picture | ReadAs::Cutout | ReadAs::Font => {
                FileNeeds::Pictures
            }
        }
    }

    pub fn is_level(&self) -> bool {
        matches!(self.read_as, ReadAs::Heightmap { .. } | ReadAs::Level)
    }

    /// How it is read, if it is a hit log.
    pub fn log_mapping(&self) -> Option<&LogMapping> {
        if let ReadAs::HitLog(mapping) = &self.read_as { Some(mapping) } else { None }
    }

    pub fn is_table(&self) -> bool {
        self.read_as == ReadAs::Table
    }

    /// Takes this link out of `scene`, putting back what `before` had in its place.
    pub fn retract(&self, scene: &mut Scene, before: &Scene) {
        match self.read_as {
            ReadAs::Heightmap { .. } | ReadAs::Level => {
                if Self::level(&scene.ground).as_ref() == Some(self) {
                    scene.ground = before.ground.clone();
                }
                // Once dungeons have come or gone, an index no longer says which was which.
                let is_same_list = scene.dungeons.len() == before.dungeons.len();
                for (index, dungeon) in scene.dungeons.iter_mut().enumerate() {
                    if Self::level(&dungeon.ground).as_ref() == Some(self) {
                        let old = before.dungeons.get(index).filter(|_| is_same_list);
                        dungeon.ground = old.map(|old| old.ground.clone()).unwrap_or_default();
                    }
                }
            }
            ReadAs::HitLog(_) => {
                if Self::hit_log(scene).as_ref() == Some(self) {
                    scene.hits.log = before.hits.log.clone();
                    scene.hits.set_mapping(&before.hits.mapping());
                }
            }
            ReadAs::Font | ReadAs::Cutout => {
                let own = Self::of_popups(&scene.popup).filter(|(_, file)| file == self);
                for (key, _) in own.collect::<Vec<_>>() {
                    let old = Self::of_popups(&before.popup).find(|(old_key, _)| *old_key == key);
                    let old = old.map_or(Value::Unset, |(_, file)| Value::Path(file.path));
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
                for body_type in &mut scene.body_types {
                    if Self::model(body_type).as_ref() == Some(self) {
                        let old = before.body_type(body_type.id).cloned().unwrap_or_default();
                        body_type.model = old.model;
                        body_type.model_faces = old.model_faces;
                    }
                }
            }
            _ => {
                let mut before = before.clone();
                let links = plain_links(scene).into_iter().zip(plain_links(&mut before));
                for ((path, read_as), (old_path, _)) in links {
                    if Self::to(path, read_as).as_ref() == Some(self) {
                        *path = old_path.take();
                    }
                }
            }
        }
    }

    pub fn load(&self, progress: &Progress) -> Result<Asset> {
        let path = &self.path;
        let asset = match self.read_as {
            ReadAs::HitLog(ref mapping) => {
                HitLog::open(path, mapping, progress).map(Arc::new).map(Asset::HitLog)
            }
            ReadAs::Heightmap { scale, columns } => {
                read_asset::heightmap(path, scale, columns, progress).map(Asset::Level)
            }
            ReadAs::Cutout => {
                picture::read_cutout(path).map(|picture| Asset::Picture(Shared::new(picture)))
            }
            ReadAs::CloseUp(aspect) => {
                read_asset::close_up(path, aspect).map(|keys| Asset::CloseUp(Shared::new(keys)))
            }
            ReadAs::Font => font::read(path).map(|bytes| Asset::Font(Shared::new(bytes))),
            ReadAs::Table => Table::open(path).map(|table| Asset::Table(Shared::new(table))),
            ReadAs::CurveFolder => CurveFolder::open(path, progress)
                .map(|folder| Asset::CurveFolder(Shared::new(folder))),
            ReadAs::Level => read_asset::level(path, progress).map(Asset::Level),
            ReadAs::Model(facing) => read_asset::model(path, facing, progress).map(Asset::Model),
            ReadAs::Picture => {
                picture::read(path).map(|picture| Asset::Picture(Shared::new(picture.into_rgba8())))
            }
        };
        asset.map_err(|problem| problem.in_file(path))
    }
}
