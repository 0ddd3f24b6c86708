//! The files that a scene links to, loaded.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::RgbaImage;

use super::linked_file::{LinkedFile, ReadAs};
use super::read_asset;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::shared::Shared;
use crate::formats::hit_log::HitLog;
use crate::formats::unreal::{CurveFolder, Table};
use crate::scene::{BodyType, CameraKey, CloseUp, MAX_BODY_TYPES, Scene};
use crate::world::tables::{Tables, bodies};
use crate::world::{LoadedGeometry, Mesh, Model};

#[derive(Clone, Debug)]
pub enum Asset {
    HitLog(Arc<HitLog>),
    Level(Arc<Mesh>),
    Model(Arc<Model>),
    Picture(Shared<RgbaImage>),
    Font(Shared<Vec<u8>>),
    Table(Shared<Table>),
    CurveFolder(Shared<CurveFolder>),
    CloseUp(Shared<Vec<CameraKey>>),
}

/// The files that popups are drawn with and over.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Art {
    pub font: Option<Shared<Vec<u8>>>,
    pub sheet: Option<Shared<RgbaImage>>,
    pub critical_icon: Option<Shared<RgbaImage>>,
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

    fn linked(&self, path: &Option<PathBuf>, read_as: ReadAs) -> Option<&Asset> {
        self.get(&LinkedFile::to(path, read_as)?)
    }

    pub fn hit_log(&self, scene: &Scene) -> Option<Arc<HitLog>> {
        let Asset::HitLog(log) = self.linked(&scene.hits.log, ReadAs::HitLog)? else {
            return None;
        };
        Some(log.clone())
    }

    fn picture(&self, path: &Option<PathBuf>, read_as: ReadAs) -> Option<Shared<RgbaImage>> {
        let Asset::Picture(picture) = self.linked(path, read_as)? else { return None };
        Some(picture.clone())
    }

    pub fn screenshot(&self, scene: &Scene) -> Option<Shared<RgbaImage>> {
        self.picture(&scene.reference.screenshot, ReadAs::Picture)
    }

    pub fn art(&self, scene: &Scene) -> Art {
        let lettering = &scene.popup.font;
        let font = self.linked(&lettering.file, ReadAs::Font);
        Art {
            font: if let Some(Asset::Font(font)) = font { Some(font.clone()) } else { None },
            sheet: self.picture(&lettering.sheet, ReadAs::Cutout),
            critical_icon: self.picture(&lettering.critical_icon, ReadAs::Cutout),
            backdrop: self.picture(&scene.display.backdrop, ReadAs::Picture),
        }
    }

    pub fn tables(&self, scene: &Scene) -> Tables {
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

    /// Adds the body types that only the scene's table has, and returns all of the table's.
    pub fn complete(&self, scene: &mut Scene) -> Result<Vec<BodyType>> {
        let Some((table, path)) = self.tables(scene).bodies.zip(scene.body_table.file.clone())
        else {
            return Ok(Vec::new());
        };
        let listed =
            bodies::read(&table, &scene.body_table).map_err(|problem| problem.in_file(&path))?;
        let listed: Vec<_> = listed.into_iter().map(|(_, body)| body).collect();
        let mut all = scene.body_types.clone();
        all.extend(listed.iter().filter(|body| scene.body_type(body.id).is_none()).cloned());
        if all.len() > MAX_BODY_TYPES {
            return Err(Problem::new(text!(
                "with the scene's own, passes the limit of {limit} body types",
                limit = MAX_BODY_TYPES
            ))
            .in_file(&path));
        }
        all.sort_by_key(|body| body.id);
        scene.body_types = all;
        Ok(listed)
    }

    /// The scene's [`Scene::missing_bodies`], which wait until its table of body types is loaded.
    pub fn missing_bodies(&self, scene: &Scene) -> Vec<Problem> {
        let mut scene = scene.clone();
        let is_read = self.tables(&scene).bodies.is_some() && self.complete(&mut scene).is_ok();
        if is_read { scene.missing_bodies() } else { Vec::new() }
    }

    pub fn shapes(&self, scene: &Scene) -> LoadedGeometry {
        let mut shapes = LoadedGeometry::default();
        if let Some(Asset::Level(mesh)) = LinkedFile::level(scene).and_then(|link| self.get(&link))
        {
            shapes.level = Some(mesh.clone());
        }
        for body_type in &scene.body_types {
            if let Some(Asset::Model(model)) =
                LinkedFile::model(body_type).and_then(|link| self.get(&link))
            {
                shapes.models.insert(body_type.id, model.clone());
            }
        }
        shapes
    }
}
