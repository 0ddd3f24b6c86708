//! The files that a scene links to, loaded.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DVec3;
use image::RgbaImage;

use crate::import;
use crate::language::tr;
use crate::popup::HitLog;
use crate::problem::{Problem, Result};
use crate::progress::Progress;
use crate::scene::{BodyType, CameraKey, CloseUp, Facing, GroundKind, MAX_BODY_TYPES, Scene};
use crate::stage::{Mesh, Model, Shapes};
use crate::tables::{CurveFolder, Tables, bodies};
use crate::unreal::Table;

/// One file, with every setting that changes how it is read.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub path: PathBuf,
    read_as: ReadAs,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum ReadAs {
    HitLog,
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

/// A loaded file. It never changes, so identity stands in for comparing its bytes.
#[derive(Debug)]
pub struct Shared<T>(pub Arc<T>);

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// The files that popups are drawn with and over.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Art {
    pub font: Option<Shared<Vec<u8>>>,
    pub sheet: Option<Shared<RgbaImage>>,
    pub critical_icon: Option<Shared<RgbaImage>>,
    pub backdrop: Option<Shared<RgbaImage>>,
}

/// The links that are a path and nothing more.
fn plain_links(scene: &mut Scene) -> [(&mut Option<PathBuf>, ReadAs); 9] {
    let font = &mut scene.popup.font;
    [
        (&mut scene.body_table.file, ReadAs::Table),
        (&mut scene.camera_table.file, ReadAs::Table),
        (&mut scene.camera_table.curve_folder, ReadAs::CurveFolder),
        (&mut scene.hits.log, ReadAs::HitLog),
        (&mut font.file, ReadAs::Font),
        (&mut font.sheet, ReadAs::Cutout),
        (&mut font.critical_icon, ReadAs::Cutout),
        (&mut scene.display.backdrop, ReadAs::Picture),
        (&mut scene.reference.screenshot, ReadAs::Picture),
    ]
}

impl Link {
    fn to(path: &Option<PathBuf>, read_as: ReadAs) -> Option<Self> {
        Some(Self { path: path.clone()?, read_as })
    }

    fn level(scene: &Scene) -> Option<Self> {
        let ground = &scene.ground;
        let read_as = match ground.kind {
            GroundKind::Plane | GroundKind::Dungeon => return None,
            GroundKind::Heightmap => {
                ReadAs::Heightmap { scale: ground.scale, columns: ground.columns as u32 }
            }
            GroundKind::Mesh => ReadAs::Level,
        };
        Self::to(&ground.file, read_as)
    }

    fn model(body_type: &BodyType) -> Option<Self> {
        Self::to(&body_type.model, ReadAs::Model(body_type.model_faces))
    }

    fn close_up(close_up: &CloseUp, scene: &Scene) -> Option<Self> {
        Self::to(&close_up.file, ReadAs::CloseUp(scene.camera.aspect.aspect()))
    }

    pub fn all(scene: &Scene) -> Vec<Self> {
        let others = plain_links(&mut scene.clone()).map(|(path, read_as)| Self::to(path, read_as));
        let models = scene.body_types.iter().map(Self::model);
        [Self::level(scene)]
            .into_iter()
            .chain(models)
            .chain(others)
            .chain(scene.close_ups.iter().map(|it| Self::close_up(it, scene)))
            .flatten()
            .collect()
    }

    /// Whether the line-up and the camera depend on it.
    pub fn is_geometry(&self) -> bool {
        matches!(
            self.read_as,
            ReadAs::Heightmap { .. } | ReadAs::Level | ReadAs::Model(_) | ReadAs::Table
        )
    }

    pub fn bears_on_the_run(&self) -> bool {
        self.is_geometry() || matches!(self.read_as, ReadAs::CurveFolder | ReadAs::CloseUp(_))
    }

    pub fn is_table(&self) -> bool {
        self.read_as == ReadAs::Table
    }

    /// Takes this link out of `scene`, putting back what `before` had in its place.
    pub fn retract(&self, scene: &mut Scene, before: &Scene) {
        match self.read_as {
            ReadAs::HitLog
            | ReadAs::Picture
            | ReadAs::Cutout
            | ReadAs::Font
            | ReadAs::Table
            | ReadAs::CurveFolder => {
                for ((path, read_as), (old, _)) in
                    plain_links(scene).into_iter().zip(plain_links(&mut before.clone()))
                {
                    if Self::to(path, read_as).as_ref() == Some(self) {
                        *path = old.take();
                    }
                }
            }
            ReadAs::Heightmap { .. } | ReadAs::Level => scene.ground = before.ground.clone(),
            ReadAs::CloseUp(_) => {
                for close_up in
                    scene.close_ups.iter_mut().filter(|it| it.file.as_ref() == Some(&self.path))
                {
                    let old = before.close_ups.iter().find(|old| old.role_id == close_up.role_id);
                    *close_up = old.cloned().unwrap_or(CloseUp { file: None, ..close_up.clone() });
                }
            }
            ReadAs::Model(_) => {
                for body_type in scene
                    .body_types
                    .iter_mut()
                    .filter(|one| Self::model(one).as_ref() == Some(self))
                {
                    let old = before.body_type(body_type.id).cloned().unwrap_or_default();
                    (body_type.model, body_type.model_faces) = (old.model, old.model_faces);
                }
            }
        }
    }

    pub fn load(&self, progress: &Progress) -> Result<Asset> {
        let path = &self.path;
        let asset = match self.read_as {
            ReadAs::HitLog => HitLog::open(path, progress).map(Arc::new).map(Asset::HitLog),
            ReadAs::Heightmap { scale, columns } => {
                import::heightmap(path, scale, columns, progress).map(Arc::new).map(Asset::Level)
            }
            ReadAs::Cutout => {
                import::cutout(path).map(|picture| Asset::Picture(Shared(picture.into())))
            }
            ReadAs::CloseUp(aspect) => {
                import::close_up(path, aspect).map(|keys| Asset::CloseUp(Shared(keys.into())))
            }
            ReadAs::Font => import::font(path).map(|bytes| Asset::Font(Shared(bytes.into()))),
            ReadAs::Table => Table::open(path).map(|table| Asset::Table(Shared(table.into()))),
            ReadAs::CurveFolder => CurveFolder::open(path, progress)
                .map(|folder| Asset::CurveFolder(Shared(folder.into()))),
            ReadAs::Level => import::level(path, progress).map(Arc::new).map(Asset::Level),
            ReadAs::Model(facing) => {
                import::model(path, facing, progress).map(Arc::new).map(Asset::Model)
            }
            ReadAs::Picture => import::picture(path)
                .map(|picture| Asset::Picture(Shared(picture.into_rgba8().into()))),
        };
        asset.map_err(|problem| problem.in_file(path))
    }
}

impl Asset {
    pub fn warnings(&self, path: &Path) -> Vec<Problem> {
        let warnings = match self {
            Self::HitLog(log) => log.warnings.clone(),
            Self::Model(model) => import::model_warning(model).into_iter().collect(),
            Self::Table(table) => table.0.warnings.clone(),
            Self::CloseUp(keys) if keys.0[0].time > 1.0 => vec![Problem::new(tr!(
                "the camera stands still until its first key, at {} s; count the times from 0",
                keys.0[0].time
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
pub struct Assets(Vec<(Link, Asset)>);

impl Assets {
    pub fn insert(&mut self, link: Link, asset: Asset) {
        self.0.retain(|(other, _)| *other != link);
        self.0.push((link, asset));
    }

    /// Lets go of everything but `links`.
    pub fn keep(&mut self, links: &[Link]) {
        self.0.retain(|(link, _)| links.contains(link));
    }

    pub fn get(&self, link: &Link) -> Option<&Asset> {
        self.0.iter().find(|(other, _)| other == link).map(|(_, asset)| asset)
    }

    fn linked(&self, path: &Option<PathBuf>, read_as: ReadAs) -> Option<&Asset> {
        self.get(&Link::to(path, read_as)?)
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
        let close_up = |close_up: &CloseUp| match self.get(&Link::close_up(close_up, scene)?)? {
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
            bodies::read(&table.0, &scene.body_table).map_err(|problem| problem.in_file(&path))?;
        let listed: Vec<_> = listed.into_iter().map(|(_, body)| body).collect();
        let mut all = scene.body_types.clone();
        all.extend(listed.iter().filter(|body| scene.body_type(body.id).is_none()).cloned());
        if all.len() > MAX_BODY_TYPES {
            return Err(Problem::new(tr!(
                "with the scene's own, passes the limit of {MAX_BODY_TYPES} body types"
            ))
            .in_file(&path));
        }
        all.sort_by_key(|body| body.id);
        scene.body_types = all;
        Ok(listed)
    }

    pub fn shapes(&self, scene: &Scene) -> Shapes {
        let mut shapes = Shapes::default();
        if let Some(Asset::Level(mesh)) = Link::level(scene).and_then(|link| self.get(&link)) {
            shapes.level = Some(mesh.clone());
        }
        for body_type in &scene.body_types {
            if let Some(Asset::Model(model)) =
                Link::model(body_type).and_then(|link| self.get(&link))
            {
                shapes.models.insert(body_type.id, model.clone());
            }
        }
        shapes
    }
}
