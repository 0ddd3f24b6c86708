//! The files that a scene names, and which work needs each. `read_asset.rs` reads them.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::formats::close_up::CameraChoices;
use crate::formats::gltf;
use crate::formats::hit_log::LogMapping;
use crate::formats::landscape::LandscapeLayout;
use crate::formats::sheet::SheetFile;
use crate::scene::{
    CastRole, CheckPart, CloseUp, Dungeon, Facing, FigureSettings, FileLink, GroundKind, LinkKind,
    LooseText, ResultsFrom, Scene, links_in,
};

/// Which of a scene's files are read, so that no command waits for or fails on one that it does
/// not use. Each includes the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileNeeds {
    /// What the line-up and the photo camera depend on: the level, the models, the tables and the UI's pictures.
    Geometry,
    /// Also the curves, the close-ups, and a hit log that results are taken from.
    Run,
    /// Also the skies, the hit log, and the fonts and pictures that popups are drawn with and over.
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
    pub(super) read_as: ReadAs,
}

/// The kinds of file that a scene can link to. A new kind starts here, and the compiler then asks
/// for its reader in `read_asset.rs`.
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
        with_each_variant(scene).flat_map(|scene| Self::own(&scene)).collect()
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
        for scene in with_each_variant(scene) {
            for file in Self::own(&scene) {
                if file.first_needed_for(&scene) <= needs && !needed.contains(&file) {
                    needed.push(file);
                }
            }
        }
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

    /// The paths of these links, with the buffers, textures and pages that their files name in turn.
    pub fn paths_with_parts(links: &[Self]) -> BTreeSet<PathBuf> {
        let named: BTreeSet<_> = links.iter().flat_map(Self::paths).collect();
        let sheets = links.iter().filter(|link| link.read_as == ReadAs::Plain(LinkKind::Sheet));
        let of_sheets = sheets.flat_map(|link| SheetFile::files_beside(&link.path));
        let of_models = named.iter().flat_map(|path| gltf::files_beside(path));
        named.iter().copied().cloned().chain(of_models).chain(of_sheets).collect()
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
}

/// The scene itself comes first.
fn with_each_variant(scene: &Scene) -> impl Iterator<Item = Cow<'_, Scene>> {
    let variants = (0..scene.variants.len()).map(|index| Cow::Owned(scene.in_variant(Some(index))));
    std::iter::once(Cow::Borrowed(scene)).chain(variants)
}
