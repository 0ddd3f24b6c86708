//! The files that a scene names, and how each is read.

use std::path::PathBuf;

use super::read_asset::{Asset, AssetReader, LoadedAsset, ModelFiles};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::formats::close_up::CameraChoices;
use crate::formats::footage::Footage;
use crate::formats::hit_log::{HitLog, LogExtent, LogMapping};
use crate::formats::landscape::LandscapeLayout;
use crate::formats::overlay::Overlay;
use crate::formats::sheet::SheetFile;
use crate::formats::unreal::{CurveFolder, Table};
use crate::formats::{font, picture};
use crate::scene::{
    CastRole, CheckPart, CloseUp, Dungeon, Facing, FigureSettings, FileLink, GroundKind, LinkKind,
    LooseText, ResultsFrom, Scene, Value, links_in,
};

use crate::world::Sky;

/// Which of a scene's files are read, so that no command waits for or fails on one that it does
/// not use. Each includes the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileNeeds {
    /// What the line-up and the photo camera depend on: the level, the models, the tables and the UI's pictures.
    Geometry,
    /// Also the curves, the close-ups, and a hit log that results are taken from.
    Run,
    /// Also the hit log, the font and the pictures that popups are drawn with and over.
    Pictures,
    /// Also the game's screenshot, which only the window shows.
    Everything,
}

impl From<CheckPart> for FileNeeds {
    fn from(part: CheckPart) -> Self {
        match part {
            CheckPart::Photo => Self::Geometry,
            CheckPart::Cameras => Self::Run,
            CheckPart::Popups => Self::Pictures,
        }
    }
}

/// One file, with every setting that changes how it is read.
#[derive(Clone, Debug, PartialEq)]
pub struct LinkedFile {
    pub path: PathBuf,
    read_as: ReadAs,
}

/// The kinds of file that a scene can link to. A new kind starts here, and the compiler then asks
/// for its reader in [`LinkedFile::read`].
#[derive(Clone, Debug, PartialEq)]
pub(super) enum ReadAs {
    HitLog { mapping: Box<LogMapping>, is_followed: bool },
    Heightmap(LandscapeLayout),
    Level { hide: Vec<LooseText>, not_ground: Vec<LooseText> },
    Model(Box<FigureSettings>),
    Table { sheet: Option<LooseText> },
    Plain(LinkKind),
    CloseUp(CameraChoices),
}

impl From<FileLink> for LinkedFile {
    fn from(FileLink { path, kind, .. }: FileLink) -> Self {
        Self { path, read_as: ReadAs::Plain(kind) }
    }
}

impl LinkedFile {
    pub(super) fn to(path: &Option<PathBuf>, read_as: ReadAs) -> Option<Self> {
        Some(Self { path: path.clone()?, read_as })
    }

    pub(super) fn level(dungeon: &Dungeon) -> Option<Self> {
        let ground = &dungeon.ground;
        let read_as = match ground.kind {
            GroundKind::Plane | GroundKind::Dungeon => return None,
            GroundKind::Heightmap => {
                let party = dungeon.base_point().truncate() - ground.location;
                let layout = LandscapeLayout::around(party, ground.scale, ground.columns as u32);
                ReadAs::Heightmap(layout)
            }
            GroundKind::Mesh => {
                ReadAs::Level { hide: ground.hide.clone(), not_ground: ground.not_ground.clone() }
            }
        };
        Self::to(&ground.file, read_as)
    }

    pub(super) fn hit_log(scene: &Scene) -> Option<Self> {
        let hits = &scene.hits;
        Self::to(
            &hits.log,
            ReadAs::HitLog { mapping: hits.mapping().into(), is_followed: hits.follow },
        )
    }

    pub(super) fn camera_table(scene: &Scene) -> Option<Self> {
        let link = &scene.camera_table;
        Self::to(&link.file, ReadAs::Table { sheet: link.sheet.clone() })
    }

    pub(super) fn body_table(scene: &Scene) -> Option<Self> {
        let link = &scene.body_table;
        Self::to(&link.file, ReadAs::Table { sheet: link.sheet.clone() })
    }

    pub(super) fn model(figure: &FigureSettings) -> Option<Self> {
        let read_as = ReadAs::Model(Box::new(FigureSettings { face: None, ..figure.clone() }));
        Self::to(&figure.model, read_as)
    }

    pub(super) fn close_up(close_up: &CloseUp, scene: &Scene) -> Option<Self> {
        let role = CastRole { role_id: close_up.role_id, ..CastRole::default() };
        let figure = scene.figure_of(scene.cast_role(close_up.role_id).unwrap_or(&role));
        let choices = CameraChoices {
            name: close_up.camera.clone().filter(|name| !name.is_empty()),
            aspect: scene.camera.aspect.aspect(),
            turn_degrees: close_up.file_faces.map(Facing::turn_degrees),
            character_turn_degrees: figure.model_faces.turn_degrees(),
        };
        Self::to(&close_up.file, ReadAs::CloseUp(choices))
    }

    /// Those of the scene and of its variants.
    pub fn all(scene: &Scene) -> Vec<Self> {
        let of_variants =
            (0..scene.variants.len()).flat_map(|index| Self::all(&scene.in_variant(Some(index))));
        Self::own(scene).into_iter().chain(of_variants).collect()
    }

    fn own(scene: &Scene) -> Vec<Self> {
        let models = scene.figures().map(|figure| Self::model(&figure));
        let levels = scene.dungeons().iter().map(Self::level);
        levels
            .chain(models)
            .chain([Self::camera_table(scene), Self::body_table(scene)])
            .chain(links_in(scene, "").into_iter().map(|link| Some(link.into())))
            .chain([Self::hit_log(scene)])
            .chain(scene.close_ups.iter().map(|close_up| Self::close_up(close_up, scene)))
            .flatten()
            .collect()
    }

    /// Those of [`Self::all`] that this kind of work needs, each once.
    pub fn needed(scene: &Scene, needs: FileNeeds) -> Vec<Self> {
        let mut needed = Vec::new();
        let mut add_those_of = |scene: &Scene| {
            for file in Self::own(scene) {
                if file.first_needed_for(scene) <= needs && !needed.contains(&file) {
                    needed.push(file);
                }
            }
        };
        add_those_of(scene);
        (0..scene.variants.len()).for_each(|index| add_those_of(&scene.in_variant(Some(index))));
        needed
    }

    fn first_needed_for(&self, scene: &Scene) -> FileNeeds {
        match self.read_as {
            ReadAs::Heightmap(_)
            | ReadAs::Level { .. }
            | ReadAs::Model(_)
            | ReadAs::Plain(LinkKind::Overlay)
            | ReadAs::Table { .. } => FileNeeds::Geometry,
            ReadAs::Plain(LinkKind::CurveFolder) | ReadAs::CloseUp(_) => FileNeeds::Run,
            ReadAs::HitLog { .. } if scene.settlement.results == ResultsFrom::HitLog => {
                FileNeeds::Run
            }
            ReadAs::Plain(LinkKind::Picture) => FileNeeds::Everything,
            ReadAs::HitLog { .. }
            | ReadAs::Plain(
                LinkKind::Footage
                | LinkKind::Sky
                | LinkKind::Sheet
                | LinkKind::Icon
                | LinkKind::Font,
            ) => FileNeeds::Pictures,
        }
    }

    /// Whether this part of the verdict could come out otherwise without it.
    pub fn bears_on(&self, part: CheckPart, scene: &Scene) -> bool {
        match self.read_as {
            ReadAs::Plain(LinkKind::CurveFolder) | ReadAs::CloseUp(_) => part == CheckPart::Cameras,
            _ => self.first_needed_for(scene) <= part.into(),
        }
    }

    pub fn is_level(&self) -> bool {
        matches!(self.read_as, ReadAs::Heightmap(_) | ReadAs::Level { .. })
    }

    /// Its own, and those of its clips.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        let clip_files =
            if let ReadAs::Model(figure) = &self.read_as { &figure.clip_files[..] } else { &[] };
        std::iter::once(&self.path).chain(clip_files)
    }

    /// Whether the two differ at most in which part is read.
    pub(super) fn is_same_landscape(&self, other: &Self) -> bool {
        let (ReadAs::Heightmap(own), ReadAs::Heightmap(theirs)) = (&self.read_as, &other.read_as)
        else {
            return false;
        };
        self.path == other.path && *own == LandscapeLayout { centre: own.centre, ..*theirs }
    }

    /// How it is read, if it is a hit log.
    pub fn log_mapping(&self) -> Option<&LogMapping> {
        if let ReadAs::HitLog { mapping, .. } = &self.read_as { Some(mapping) } else { None }
    }

    pub fn is_followed_log(&self) -> bool {
        matches!(self.read_as, ReadAs::HitLog { is_followed: true, .. })
    }

    pub fn is_table(&self) -> bool {
        matches!(self.read_as, ReadAs::Table { .. })
    }

    /// Takes this link out of `scene`, putting back what `before` had in its place.
    pub fn retract(&self, scene: &mut Scene, before: &Scene) {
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
        let asset =
            self.read(extent, &mut reader, progress).map_err(|problem| problem.in_file(path))?;
        let warnings = match &asset {
            Asset::HitLog(log) => log.warnings.clone(),
            Asset::Table(table) => table.warnings.clone(),
            _ => reader.warnings,
        };
        let warnings = warnings.into_iter().map(|warning| warning.in_file(path)).collect();
        Ok(LoadedAsset { asset, warnings, made_from: reader.used })
    }

    fn read(
        &self,
        extent: LogExtent,
        reader: &mut AssetReader,
        progress: &Progress,
    ) -> Result<Asset> {
        let path = &self.path;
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
