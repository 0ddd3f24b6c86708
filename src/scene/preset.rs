//! Presets: the look of popups, without the settings that say which show.
//!
//! A preset's file is a scene file, so any scene can lend its look to another.

use std::path::Path;

use super::{CameraSettings, Document, FORMAT, LetteringSettings, PopupSettings, Scene, Value};
use crate::base::built_in;
use crate::base::language::{Language, text};
use crate::base::output::{FileKind, OutputFile};
use crate::base::problem::{Problem, Result};

/// A look that is built in.
#[derive(Clone, Copy, Debug)]
pub struct Preset {
    pub name: &'static str,
    text: &'static str,
    /// Those of its texts that are put into the interface's language, wherever they stand in double quotes.
    pub words: &'static [&'static str],
}

macro_rules! preset {
    ($name:literal, $file:literal $(, $word:literal)*) => {
        Preset { name: $name, text: include_str!(concat!("../../assets/presets/", $file, ".toml")), words: &[$($word),*] }
    };
}

impl Preset {
    pub const ALL: [Self; 10] = [
        preset!("Classic", "classic"),
        preset!("Arcade", "arcade"),
        preset!(
            "Elemental",
            "elemental",
            "Fire",
            "Water",
            "Ice",
            "Lightning",
            "Wind",
            "Reaction",
            "Tick",
            "Incoming",
            "Melt",
            "Burst",
            "Shatter"
        ),
        preset!("Bounce", "bounce", "Critical!", "Incoming"),
        preset!("Sunburst", "sunburst", "Incoming"),
        preset!(
            "Scroll",
            "scroll",
            "Dealt",
            "Taken",
            "Critical",
            "Heal",
            "Cleave",
            "Ember",
            "Frost bolt",
            "Volley"
        ),
        preset!("Slam", "slam", "{hits} hits", "Combo", "Incoming"),
        preset!("Colour-blind safe", "colour-blind-safe"),
        preset!("Quiet", "quiet"),
        preset!("Wuxia", "wuxia", "Crit "),
    ];

    /// The comment that its file opens with.
    pub fn description(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    pub fn look(&self, language: Language) -> PopupSettings {
        let translate = |text: String, word: &&'static str| {
            text.replace(&format!("\"{word}\""), &format!("\"{}\"", language.look_up(word)))
        };
        Document::parse(&self.words.iter().fold(self.text.into(), translate), None, &[])
            .expect("a test opens every built-in preset")
            .scene
            .popup
    }

    pub const FILE: FileKind = FileKind {
        name: text!("a look"),
        extensions: &[],
        recognises: |path| look_alone_in(path).is_some(),
    };

    /// Whether a file sets a look and nothing else.
    pub fn is_one(path: &Path) -> bool {
        look_alone_in(path).is_some_and(|look| look != PopupSettings::default())
    }

    /// The popup settings of any scene file, and the warnings from reading it.
    pub fn open(path: &Path) -> Result<(PopupSettings, Vec<Problem>)> {
        Document::open(Some(path), &[]).map(|opened| (opened.scene.popup, opened.warnings))
    }

    pub fn save(look: &PopupSettings, file: &OutputFile) -> Result<()> {
        let scene =
            Scene { popup: PopupSettings::default().with_look_of(look), ..Scene::default() };
        Self::blank()?.save(&scene, file)
    }

    /// All the popup settings, without the links to files, for someone on another machine.
    pub fn text_of(settings: &PopupSettings) -> Result<String> {
        let mut scene = Scene { popup: settings.clone(), ..Scene::default() };
        for file in
            super::links_in(settings, "popup").iter().filter(|file| !built_in::has(&file.path))
        {
            scene.set_at(&file.key, &Value::Unset)?;
        }
        Self::blank()?.text_for(&scene, None)
    }

    fn blank() -> Result<Document> {
        let text = format!("# A Curtain Call popup preset.\nformat = {FORMAT}\n");
        Ok(Document::parse(&text, None, &[])?.document)
    }
}

/// The popup settings of a file that has no others.
fn look_alone_in(path: &Path) -> Option<PopupSettings> {
    let mut scene = Document::open(Some(path), &[]).ok()?.scene;
    let look = std::mem::take(&mut scene.popup);
    // A look of format 1 is given an axis rule when it is read, as every such file is.
    scene.camera.axis = CameraSettings::default().axis;
    (scene == Scene::default()).then_some(look)
}

impl Scene {
    pub const FILE: FileKind = FileKind {
        name: text!("a scene"),
        extensions: &[],
        recognises: |path| Document::open(Some(path), &[]).is_ok() && !Preset::is_one(path),
    };
}

impl PopupSettings {
    /// The same as [`Self::with_look_of`], but an artist keeps their font if the preset names none.
    pub fn with_preset(&self, preset: &Self) -> Self {
        let is_from_a_preset = self.font.sheet.as_deref().is_some_and(built_in::has);
        let has_font = preset.font != LetteringSettings::default() || is_from_a_preset;
        Self {
            font: if has_font { &preset.font } else { &self.font }.clone(),
            ..self.with_look_of(preset)
        }
    }

    /// The same hits, drawn as `other` draws its popups.
    pub fn with_look_of(&self, other: &Self) -> Self {
        let Self {
            enable,
            white_below,
            orange_above,
            basis,
            cull_distance,
            words,
            crowd,
            party,
            ..
        } = self.clone();
        Self {
            enable,
            white_below,
            orange_above,
            basis,
            cull_distance,
            words,
            crowd,
            party,
            ..other.clone()
        }
    }
}
