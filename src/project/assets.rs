//! The files that a scene links to, loaded.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::RgbaImage;

use super::linked_file::{LinkedFile, ReadAs};
use super::preview::PreviewInputs;
use super::read_asset;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::shared::Shared;
use crate::formats::hit_log::HitLog;
use crate::formats::unreal::{CurveFolder, Table};
use crate::lettering::LetteringFiles;
use crate::scene::{CameraKey, CloseUp, PopupSettings, Scene};
use crate::world::tables::Tables;
use crate::world::{Level, LoadedGeometry, LoadedScene, Model};

#[derive(Clone, Debug)]
pub enum Asset {
    HitLog(Arc<HitLog>),
    Level(Level),
    Model(Model),
    Picture(Shared<RgbaImage>),
    Font(Shared<Vec<u8>>),
    Table(Shared<Table>),
    CurveFolder(Shared<CurveFolder>),
    CloseUp(Shared<Vec<CameraKey>>),
}

/// The files that popups are drawn with and over.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Art {
    pub lettering: LetteringFiles,
    pub backdrop: Option<Shared<RgbaImage>>,
}

impl Asset {
    pub fn warnings(&self, path: &Path) -> Vec<Problem> {
        let warnings = match self {
            Self::HitLog(log) => log.warnings.clone(),
            Self::Model(model) => read_asset::model_warning(model).into_iter().collect(),
            Self::Table(table) => table.warnings.clone(),
            Self::CloseUp(keys) if keys[0].time > 1.0 => vec![Problem::new(text!(
                "the camera stands still until its first key, at {secs} s; count the times from 0",
                secs = keys[0].time
            ))],
            Self::Level(_)
            | Self::Picture(_)
            | Self::Font(_)
            | Self::CurveFolder(_)
            | Self::CloseUp(_) => Vec::new(),
        };
        warnings.into_iter().map(|warning| warning.in_file(path)).collect()
    }
}

/// What has been loaded so far. Whatever is not here yet is previewed as if it were not linked.
#[derive(Clone, Debug, Default)]
pub struct Assets(Vec<(LinkedFile, Asset)>);

impl Assets {
    pub fn insert(&mut self, link: LinkedFile, asset: Asset) {
        self.0.retain(|(other, _)| *other != link);
        self.0.push((link, asset));
    }

    /// Lets go of everything but `links`.
    pub fn keep(&mut self, links: &[LinkedFile]) {
        self.0.retain(|(link, _)| links.contains(link));
    }

    pub fn get(&self, link: &LinkedFile) -> Option<&Asset> {
        self.0.iter().find(|(other, _)| other == link).map(|(_, asset)| asset)
    }

    /// Gives `scene` what has been loaded for it, and enters one of its dungeons.
    pub fn preview_inputs(
        &self,
        mut scene: Scene,
        levels: Vec<Result<Option<Level>>>,
        shown_dungeon: usize,
    ) -> PreviewInputs {
        scene.enter_dungeon(shown_dungeon);
        let level = levels[shown_dungeon].clone().unwrap_or_default();
        let geometry = LoadedGeometry { level, models: self.models(&scene) };
        let tables = self.tables(&scene);
        PreviewInputs {
            art: self.art(&scene),
            hit_log: self.hit_log(&scene),
            screenshot: self.screenshot(&scene),
            scene: LoadedScene::new(scene, geometry, tables),
            levels,
            shown_dungeon,
        }
    }

    fn models(&self, scene: &Scene) -> HashMap<i64, Model> {
        let mut models = HashMap::new();
        for body_type in &scene.body_types {
            if let Some(Asset::Model(model)) =
                LinkedFile::model(body_type).and_then(|file| self.get(&file))
            {
                models.insert(body_type.id, model.clone());
            }
        }
        models
    }

    fn linked(&self, path: &Option<PathBuf>, read_as: ReadAs) -> Option<&Asset> {
        self.get(&LinkedFile::to(path, read_as)?)
    }

    fn hit_log(&self, scene: &Scene) -> Option<Arc<HitLog>> {
        let Asset::HitLog(log) = self.get(&LinkedFile::hit_log(scene)?)? else {
            return None;
        };
        Some(log.clone())
    }

    fn picture(&self, path: &Option<PathBuf>, read_as: ReadAs) -> Option<Shared<RgbaImage>> {
        let Asset::Picture(picture) = self.linked(path, read_as)? else { return None };
        Some(picture.clone())
    }

    fn screenshot(&self, scene: &Scene) -> Option<Shared<RgbaImage>> {
        self.picture(&scene.reference.screenshot, ReadAs::Picture)
    }

    fn art(&self, scene: &Scene) -> Art {
        let lettering = lettering_files(&scene.popup, |link| self.get(link).cloned());
        Art { lettering, backdrop: self.picture(&scene.display.backdrop, ReadAs::Picture) }
    }

    fn tables(&self, scene: &Scene) -> Tables {
        let table = |path| {
            if let Some(Asset::Table(table)) = self.linked(path, ReadAs::Table) {
                Some(table.clone())
            } else {
                None
            }
        };
        let folder = self.linked(&scene.camera_table.curve_folder, ReadAs::CurveFolder);
        let close_up =
            |close_up: &CloseUp| match self.get(&LinkedFile::close_up(close_up, scene)?)? {
                Asset::CloseUp(keys) => Some((close_up.role_id, keys.clone())),
                _ => None,
            };
        Tables {
            close_ups: scene.close_ups.iter().filter_map(close_up).collect(),
            cameras: table(&scene.camera_table.file),
            bodies: table(&scene.body_table.file),
            curves: if let Some(Asset::CurveFolder(folder)) = folder {
                Some(folder.clone())
            } else {
                None
            },
        }
    }
}

/// The fonts and pictures of these settings that `load` can give.
pub fn lettering_files(
    settings: &PopupSettings,
    load: impl Fn(&LinkedFile) -> Option<Asset>,
) -> LetteringFiles {
    let mut files = LetteringFiles::default();
    for (_, link) in LinkedFile::of_popups(settings) {
        match load(&link) {
            Some(Asset::Font(font)) => files.fonts.extend([(link.path, font)]),
            Some(Asset::Picture(picture)) => files.pictures.extend([(link.path, picture)]),
            _ => {}
        }
    }
    files
}
