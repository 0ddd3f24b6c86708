//! What a file can be for, and which files can be for what.

use std::path::Path;

use crate::base::choice::choice;
use crate::base::files::has_extension;
use crate::base::language::{Text, text};
use crate::formats::footage::FOOTAGE_FILES;
use crate::formats::hit_log::{LogMapping, LogSample};
use crate::formats::sheet::SheetFile;
use crate::project::cast_folder::gltf_files_in;
use crate::scene::{GroundKind, PICTURE_FILES, Preset, Scene};

choice! {
    pub enum FileUse {
        Scene = "scene", "A scene";
        Level = "level", "The level";
        Heightmap = "heightmap", "A heightmap";
        Sky = "sky", "A sky picture";
        Cast = "cast", "A cast of characters";
        Model = "model", "The selected character's model";
        Clips = "clips", "Clips for the selected character";
        ResultsScreen = "results_screen", "The results screen's UI";
        HitLog = "hit_log", "A hit log";
        Preset = "preset", "A popup preset";
        Font = "font", "The popups' font";
        DigitSheet = "digit_sheet", "A sheet of digits";
        CriticalIcon = "critical_icon", "The icon of critical hits";
        Backdrop = "backdrop", "A backdrop for popups";
        CameraTable = "camera_table", "The camera table";
        BodyTable = "body_table", "The body type table";
        CurveFolder = "curve_folder", "The folder of curves";
        Curve = "curve", "The chosen role's curve";
        CloseUp = "close_up", "The chosen role's close-up";
        Screenshot = "screenshot", "A screenshot to check the photo against";
    }
}

impl FileUse {
    /// The parts of the Import menu.
    pub const GROUPS: [(Text, &[Self]); 5] = [
        (text!("Characters"), &[Self::Cast, Self::Model, Self::Clips]),
        (text!("Level and sky"), &[Self::Level, Self::Heightmap, Self::Sky]),
        (text!("Photo"), &[Self::ResultsScreen, Self::Screenshot]),
        (
            text!("Popups"),
            &[
                Self::HitLog,
                Self::Preset,
                Self::Font,
                Self::DigitSheet,
                Self::CriticalIcon,
                Self::Backdrop,
            ],
        ),
        (
            text!("The game's tables"),
            &[Self::CameraTable, Self::BodyTable, Self::CurveFolder, Self::Curve, Self::CloseUp],
        ),
    ];

    /// With none, it is a folder.
    pub fn extensions(self) -> &'static [&'static str] {
        let of_setting = |key| Scene::setting_at(key).expect("the setting is declared").parts;
        match self {
            Self::Scene | Self::Preset => &["toml"],
            Self::Cast | Self::CurveFolder => &[],
            Self::Curve => &["csv", "json"],
            Self::Level => GroundKind::Mesh.extensions(),
            Self::Heightmap => GroundKind::Heightmap.extensions(),
            Self::HitLog => of_setting("hits.log"),
            Self::CameraTable => of_setting("camera_table.file"),
            Self::BodyTable => of_setting("body_table.file"),
            Self::CloseUp => of_setting("close_up.0.file"),
            Self::Model | Self::Clips => of_setting("cast.0.model"),
            Self::Screenshot => of_setting("reference.screenshot"),
            Self::ResultsScreen => of_setting("ui_rect.0.picture"),
            Self::Backdrop => of_setting("display.backdrop"),
            Self::DigitSheet => of_setting("popup.font.sheet"),
            Self::CriticalIcon => of_setting("popup.style.critical.icon"),
            Self::Sky => of_setting("dungeon.0.ground.light.sky"),
            Self::Font => of_setting("popup.font.file"),
        }
    }

    pub fn possible_for(path: &Path) -> &'static [Self] {
        let is = |extensions: &[&str]| has_extension(path, extensions);
        match path {
            _ if path.is_dir() && gltf_files_in(path).next().is_some() => {
                &[Self::Cast, Self::CurveFolder]
            }
            _ if path.is_dir() && !SheetFile::files_beside(path).is_empty() => {
                &[Self::DigitSheet, Self::CurveFolder]
            }
            _ if path.is_dir() => &[Self::CurveFolder],
            _ if is(&["toml"]) && Preset::is_one(path) => &[Self::Preset, Self::Scene],
            _ if is(&["toml"]) => &[Self::Scene],
            _ if is(&["tsv", "txt", "log", "jsonl", "ndjson"]) => &[Self::HitLog],
            // A workbook is too slow to look into here, and any of its sheets may be meant.
            _ if is(&["xlsx"]) => &[Self::HitLog, Self::CameraTable, Self::BodyTable],
            _ if is(&["csv", "json"]) && is_plainly_a_log(path) => &[Self::HitLog],
            _ if is(&["csv"]) => {
                &[Self::CameraTable, Self::BodyTable, Self::Curve, Self::CloseUp, Self::HitLog]
            }
            _ if is(&["json"]) => &[Self::CameraTable, Self::BodyTable, Self::Curve, Self::HitLog],
            _ if is(&["glb", "gltf"]) => &[Self::Level, Self::Model, Self::Clips, Self::CloseUp],
            _ if is(&["fbx"]) => &[Self::Level, Self::Model, Self::Clips],
            _ if is(&["hdr"]) => &[Self::Sky],
            _ if is(&["vrm"]) => &[Self::Model],
            _ if is(&["png"]) => &[
                Self::Screenshot,
                Self::Backdrop,
                Self::ResultsScreen,
                Self::Heightmap,
                Self::DigitSheet,
                Self::CriticalIcon,
            ],
            _ if is(PICTURE_FILES) => &[Self::Screenshot, Self::Backdrop],
            _ if is(FOOTAGE_FILES) => &[Self::Backdrop],
            _ if is(&["fnt"]) => &[Self::DigitSheet],
            _ if is(&["r16", "raw"]) => &[Self::Heightmap],
            _ if is(&["ttf", "otf", "ttc"]) => &[Self::Font],
            _ => &[],
        }
    }
}

fn is_plainly_a_log(path: &Path) -> bool {
    let by_names = LogMapping::default();
    LogSample::open(path, &by_names).is_ok_and(|sample| !sample.lacks_columns(&by_names))
}
