//! The files that a scene links to, loaded.

use std::path::PathBuf;

use image::RgbaImage;

use super::linked_file::{LinkedFile, ReadAs};
use super::read_asset::{Asset, LoadedAsset, ModelFiles};
use crate::base::problem::Problem;
use crate::base::shared::Shared;
use crate::formats::footage::Footage;
use crate::formats::hit_log::HitLog;
use crate::lettering::LetteringFiles;
use crate::scene::{CloseUp, FigureSettings, LinkKind, PopupSettings, Scene, links_in};
use crate::world::tables::Tables;
use crate::world::{Level, LoadedGeometry, LoadedScene, Model};

/// The files that popups are drawn with and over.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Art {
    pub lettering: LetteringFiles,
    pub backdrop: Option<Shared<Footage>>,
}

/// What has been loaded so far. Whatever is not here yet is previewed as if it were not linked.
#[derive(Clone, Debug, Default)]
pub struct Assets(Vec<(LinkedFile, LoadedAsset)>);

impl Assets {
    pub fn insert(&mut self, link: LinkedFile, asset: LoadedAsset) {
        self.0.retain(|(other, _)| *other != link);
        self.0.push((link, asset));
    }

    /// Lets go of everything but `links`.
    pub fn keep(&mut self, links: &[LinkedFile]) {
        self.0.retain(|(link, _)| links.contains(link));
    }

    pub fn get(&self, link: &LinkedFile) -> Option<&Asset> {
        self.0.iter().find(|(other, _)| other == link).map(|(_, loaded)| &loaded.asset)
    }

    /// While another part of a landscape is being read, the last part stands in for it.
    pub fn level(&self, link: &LinkedFile) -> Option<&Level> {
        let other_part = || {
            self.0.iter().rfind(|(other, _)| other.is_same_landscape(link)).map(|(_, it)| &it.asset)
        };
        if let Asset::Level(level) = self.get(link).or_else(other_part)? {
            Some(level)
        } else {
            None
        }
    }

    /// The model files that the assets were made from, but for those of outdated ones.
    pub fn model_files(&self, is_outdated: impl Fn(&LinkedFile) -> bool) -> ModelFiles {
        let mut files = ModelFiles::default();
        for (_, loaded) in self.0.iter().filter(|(link, _)| !is_outdated(link)) {
            files.add(&loaded.made_from);
        }
        files
    }

    pub fn warnings(&self) -> impl Iterator<Item = &Problem> {
        self.0.iter().flat_map(|(_, loaded)| &loaded.warnings)
    }

    /// Gives `scene` the models and the tables that have been loaded for it.
    pub fn complete(&self, scene: Scene) -> LoadedScene {
        let sky_of = |(link, loaded): &(LinkedFile, LoadedAsset)| match &loaded.asset {
            Asset::Sky(sky) => Some((link.path.clone(), sky.clone())),
            _ => None,
        };
        let overlay_of = |(link, loaded): &(LinkedFile, LoadedAsset)| match &loaded.asset {
            Asset::Overlay(overlay) => Some((link.path.clone(), overlay.clone())),
            _ => None,
        };
        let geometry = LoadedGeometry {
            overlays: self.0.iter().filter_map(overlay_of).collect(),
            level: None,
            models: self.models(&scene),
            skies: self.0.iter().filter_map(sky_of).collect(),
        };
        let tables = self.tables(&scene);
        LoadedScene::new(scene, geometry, tables)
    }

    fn models(&self, scene: &Scene) -> Vec<(FigureSettings, Model)> {
        let loaded = |figure: FigureSettings| match self.get(&LinkedFile::model(&figure)?)? {
            Asset::Model(model) => Some((figure, model.clone())),
            _ => None,
        };
        scene.figures().filter_map(loaded).collect()
    }

    fn linked(&self, path: &Option<PathBuf>, kind: LinkKind) -> Option<&Asset> {
        self.get(&LinkedFile::to(path, ReadAs::Plain(kind))?)
    }

    pub fn hit_log(&self, scene: &Scene) -> Option<Shared<HitLog>> {
        let Asset::HitLog(log) = self.get(&LinkedFile::hit_log(scene)?)? else {
            return None;
        };
        Some(log.clone())
    }

    pub fn picture(&self, path: &Option<PathBuf>) -> Option<Shared<RgbaImage>> {
        let Asset::Picture(picture) = self.linked(path, LinkKind::Picture)? else { return None };
        Some(picture.clone())
    }

    pub fn art(&self, scene: &Scene) -> Art {
        let lettering = lettering_files(&scene.popup, |link| self.get(link).cloned());
        let backdrop = match self.linked(&scene.display.backdrop, LinkKind::Footage) {
            Some(Asset::Footage(footage)) => Some(footage.clone()),
            _ => None,
        };
        Art { lettering, backdrop }
    }

    fn tables(&self, scene: &Scene) -> Tables {
        let table = |link: Option<LinkedFile>| match self.get(&link?)? {
            Asset::Table(table) => Some(table.clone()),
            _ => None,
        };
        let curves = |path| match self.linked(path, LinkKind::CurveFolder)? {
            Asset::CurveFolder(folder) => Some(folder.clone()),
            _ => None,
        };
        let close_up =
            |close_up: &CloseUp| match self.get(&LinkedFile::close_up(close_up, scene)?)? {
                Asset::CloseUp(keys) => Some((close_up.role_id, keys.clone())),
                _ => None,
            };
        Tables {
            close_ups: scene.close_ups.iter().filter_map(close_up).collect(),
            cameras: table(LinkedFile::camera_table(scene)),
            bodies: table(LinkedFile::body_table(scene)),
            curves: curves(&scene.camera_table.curve_folder),
        }
    }
}

/// The fonts and pictures of these settings that `load` can give.
pub fn lettering_files(
    settings: &PopupSettings,
    load: impl Fn(&LinkedFile) -> Option<Asset>,
) -> LetteringFiles {
    let mut files = LetteringFiles::default();
    for link in links_in(settings, "popup").into_iter().map(LinkedFile::from) {
        match load(&link) {
            Some(Asset::Font(font)) => files.fonts.extend([(link.path, font)]),
            Some(Asset::Sheet(sheet)) => files.sheets.extend([(link.path, sheet)]),
            Some(Asset::Picture(picture)) => files.pictures.extend([(link.path, picture)]),
            _ => {}
        }
    }
    files
}
