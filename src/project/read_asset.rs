//! Reads a linked file, and turns its plain data into what the world is built from.

use std::path::{Path, PathBuf};

use image::RgbaImage;
use rayon::iter::Either;
use rayon::prelude::*;

use super::linked_file::{LinkedFile, ReadAs};
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::base::user_text::excerpt;
use crate::formats::close_up::{self, CameraChoices};
use crate::formats::footage::Footage;
use crate::formats::gltf::{Clip, ModelFile, ModelUse};
use crate::formats::hit_log::{HitLog, LogExtent};
use crate::formats::landscape::{self, LandscapeLayout};
use crate::formats::overlay::Overlay;
use crate::formats::sheet::SheetFile;
use crate::formats::unreal::{CurveFolder, Table};
use crate::formats::{font, picture};
use crate::scene::{CameraKey, FigureSettings, LinkKind, LooseText};
use crate::world::{Level, Model, Retargeting, Sky};

#[derive(Clone, Debug)]
pub enum Asset {
    HitLog(Shared<HitLog>),
    Level(Level),
    Model(Model),
    Picture(Shared<RgbaImage>),
    Overlay(Shared<Overlay>),
    Footage(Shared<Footage>),
    Sky(Shared<Sky>),
    Font(Shared<Vec<u8>>),
    Sheet(Shared<SheetFile>),
    Table(Shared<Table>),
    CurveFolder(Shared<CurveFolder>),
    CloseUp(Shared<Vec<CameraKey>>),
}

/// An asset as it comes from reading.
#[derive(Clone, Debug)]
pub struct LoadedAsset {
    pub asset: Asset,
    pub warnings: Vec<Problem>,
    pub(super) made_from: ModelFiles,
}

/// Some model files that have been read, and the models that were made of them. A new pose or a hidden
/// node then needs no reading, a new scale needs no posing, and roles share what they have in common.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModelFiles {
    files: Vec<(PathBuf, ModelUse, Shared<ModelFile>)>,
    models: Vec<(FigureSettings, Model)>,
}

impl ModelFiles {
    pub(super) fn add(&mut self, other: &Self) {
        self.files.extend_from_slice(&other.files);
        self.models.extend_from_slice(&other.models);
    }
}

impl LinkedFile {
    /// Whichever of the `known` files it needs are not read again.
    pub fn load(&self, known: &ModelFiles, progress: &Progress) -> Result<LoadedAsset> {
        self.load_up_to(LogExtent::Whole, known, progress)
    }

    /// The same for the window, which keeps only the recent part of a log that it follows.
    pub fn load_live(&self, known: &ModelFiles, progress: &Progress) -> Result<LoadedAsset> {
        self.load_up_to(LogExtent::Recent, known, progress)
    }

    fn load_up_to(
        &self,
        extent: LogExtent,
        known: &ModelFiles,
        progress: &Progress,
    ) -> Result<LoadedAsset> {
        let path = &self.path;
        let mut reader = AssetReader::new(known, progress);
        let asset = self.read(extent, &mut reader).map_err(|problem| problem.in_file(path))?;
        let warnings = match &asset {
            Asset::HitLog(log) => log.warnings.clone(),
            Asset::Table(table) => table.warnings.clone(),
            _ => reader.warnings,
        };
        let warnings = warnings.into_iter().map(|warning| warning.in_file(path)).collect();
        Ok(LoadedAsset { asset, warnings, made_from: reader.used })
    }

    fn read(&self, extent: LogExtent, reader: &mut AssetReader) -> Result<Asset> {
        let (path, progress) = (&self.path, reader.progress);
        Ok(match &self.read_as {
            ReadAs::HitLog { mapping, is_followed: true } => {
                Asset::HitLog(Shared::new(HitLog::open_growing(path, mapping, extent, progress)?))
            }
            ReadAs::HitLog { mapping, .. } => {
                Asset::HitLog(Shared::new(HitLog::open(path, mapping, progress)?))
            }
            ReadAs::Heightmap(layout) => Asset::Level(reader.heightmap(path, layout)?),
            ReadAs::Level { hide, not_ground } => {
                Asset::Level(reader.level(path, hide, not_ground)?)
            }
            ReadAs::Model(figure) => Asset::Model(reader.model(path, figure)?),
            ReadAs::CloseUp(choices) => {
                Asset::CloseUp(Shared::new(reader.close_up(path, choices)?))
            }
            ReadAs::Table { sheet } => {
                let sheet = sheet.as_ref().map(|name| name.0.as_str());
                Asset::Table(Shared::new(Table::open_sheet(path, sheet)?))
            }
            ReadAs::Plain(kind) => match kind {
                LinkKind::Sheet => Asset::Sheet(Shared::new(SheetFile::read(path)?)),
                LinkKind::Picture => Asset::Picture(Shared::new(picture::read(path)?.into_rgba8())),
                LinkKind::Overlay => Asset::Overlay(Shared::new(Overlay::read(path)?)),
                LinkKind::Footage => Asset::Footage(Shared::new(Footage::read(path)?)),
                LinkKind::Sky => Asset::Sky(Shared::new(Sky::read(path)?)),
                LinkKind::Font => Asset::Font(Shared::new(font::read(path)?)),
                LinkKind::Icon => Asset::Picture(Shared::new(picture::read_icon(path)?)),
                LinkKind::CurveFolder => {
                    Asset::CurveFolder(Shared::new(CurveFolder::open(path, progress)?))
                }
            },
        })
    }
}

/// Reads the files of one asset.
pub struct AssetReader<'a> {
    known: &'a ModelFiles,
    progress: &'a Progress,
    used: ModelFiles,
    pub warnings: Vec<Problem>,
}

impl<'a> AssetReader<'a> {
    pub fn new(known: &'a ModelFiles, progress: &'a Progress) -> Self {
        Self { known, progress, used: ModelFiles::default(), warnings: Vec::new() }
    }

    fn model_file(&mut self, path: &Path, model_use: ModelUse) -> Result<Shared<ModelFile>> {
        let file = match self
            .known
            .files
            .iter()
            .find(|(other, its_use, _)| other == path && *its_use == model_use)
        {
            Some((.., file)) => file.clone(),
            None => Shared::new(
                ModelFile::read(path, model_use, self.progress).map_err(|it| it.in_file(path))?,
            ),
        };
        self.warnings.extend(file.warnings.iter().map(|warning| warning.clone().in_file(path)));
        self.used.files.push((path.into(), model_use, file.clone()));
        Ok(file)
    }

    pub fn heightmap(&self, path: &Path, layout: &LandscapeLayout) -> Result<Level> {
        landscape::read(path, layout, self.progress).map(Level::of_triangles)
    }

    pub fn level(
        &mut self,
        path: &Path,
        hide: &[LooseText],
        not_ground: &[LooseText],
    ) -> Result<Level> {
        let file = self.model_file(path, ModelUse::Level)?;
        Level::of_file(file, hide, not_ground, &mut self.warnings)
    }

    pub fn model(&mut self, path: &Path, settings: &FigureSettings) -> Result<Model> {
        let file = self.model_file(path, ModelUse::Character)?;
        let mut more_clips = Vec::new();
        for clip_path in &settings.clip_files {
            let taken =
                file.clips.iter().chain(&more_clips).map(|clip| clip.name.clone()).collect();
            more_clips.extend(self.clips_for(&file, clip_path, taken)?);
        }
        let is_alike = |(other, model): &&(FigureSettings, Model)| {
            model.figure.file == file && other.has_same_shape(settings)
        };
        let alike = self.known.models.iter().find(is_alike).map(|(_, model)| model);
        let model =
            Model::new(file, more_clips, settings, alike, &mut self.warnings, self.progress)?;
        self.used.models.push((settings.clone(), model.clone()));
        Ok(model)
    }

    /// Exporters often give every clip one name. A name that is `taken` gives way to its file's.
    fn clips_for(
        &mut self,
        model: &ModelFile,
        path: &Path,
        taken: Vec<String>,
    ) -> Result<Vec<Shared<Clip>>> {
        let file = self.model_file(path, ModelUse::Clips)?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let retargeting = Retargeting::new(&file.hierarchy, &model.hierarchy);
        let carry = |clip: &Shared<Clip>| {
            let name = match (taken.contains(&clip.name), file.clips.len()) {
                (false, _) => clip.name.clone(),
                (true, 1) => stem.to_string(),
                (true, _) => format!("{stem}/{}", clip.name),
            };
            match retargeting.carry(clip) {
                Ok(carried) => Either::Left(Shared::new(Clip { name, ..carried })),
                Err(why) => Either::Right(
                    Problem::new(why)
                        .in_field(text!("clip {name}", name = excerpt(&clip.name)))
                        .in_file(path),
                ),
            }
        };
        let (clips, refusals): (Vec<_>, Vec<_>) = file.clips.par_iter().partition_map(carry);
        if clips.is_empty() {
            let has_none =
                || Problem::new(text!("has no clips; export it with its animations")).in_file(path);
            return Err(refusals.into_iter().next().unwrap_or_else(has_none));
        }
        self.warnings.extend(refusals);
        Ok(clips)
    }

    /// The keys come in time order.
    pub fn close_up(&mut self, path: &Path, choices: &CameraChoices) -> Result<Vec<CameraKey>> {
        let file = close_up::read(path, choices)?;
        self.warnings.extend(file.warnings);
        let mut keys =
            file.samples.iter().map(CameraKey::from_sample).collect::<Result<Vec<_>>>()?;
        keys.sort_by(|a, b| a.time.total_cmp(&b.time));
        if let Some(pair) = keys.windows(2).find(|pair| pair[0].time == pair[1].time) {
            let advice = text!("two keys are at {secs} s; remove one", secs = pair[0].time);
            return Err(Problem::new(advice).in_field("time"));
        }
        let first =
            keys.first().ok_or_else(|| Problem::new(text!("has no keys; add a row for each")))?;
        if first.time > 1.0 {
            self.warnings.push(Problem::new(text!(
                "the camera stands still until its first key, at {secs} s; count the times from 0",
                secs = first.time
            )));
        }
        Ok(keys)
    }
}
