//! A scene's file: opening it, and saving into its own text.

use std::path::{Path, PathBuf};

use super::migration::migrate;
use super::ranges::high_end_of;
use super::read::{KeyLines, ReadReport, read};
use super::{Example, Scene, overrides, write};
use crate::base::files;
use crate::base::language::{Text, ToText, text};
use crate::base::output::OutputFile;
use crate::base::problem::{Problem, Result};

const MAX_SIZE_MB: u64 = 16;

/// The text a scene came from, kept so that a save changes only what the user did.
#[derive(Clone, Debug)]
pub struct Document {
    path: Option<PathBuf>,
    /// What it is called while it has no file.
    name_without_file: &'static str,
    /// Its line ends are always `\n` here.
    text: String,
    uses_crlf: bool,
    /// What `text` reads as.
    saved: Scene,
    /// A warning for each key of `text` that means nothing here.
    pub unknown_keys: Vec<Problem>,
}

/// A scene file that has just been read.
#[derive(Clone, Debug)]
pub struct OpenedScene {
    pub document: Document,
    /// The file's scene with the overrides applied.
    pub scene: Scene,
    pub warnings: Vec<Problem>,
    /// The cues that cannot be played.
    pub bad_cues: Vec<Problem>,
}

impl Document {
    /// Opens a scene file, or the built-in demo. `overrides` are `key=value` assignments.
    pub fn open(path: Option<&Path>, overrides: &[String]) -> Result<OpenedScene> {
        match path {
            Some(path) => Self::parse(&read_text(path)?, Some(path), overrides),
            None => Self::parse(Example::DEMO.text, None, overrides),
        }
    }

    pub fn example(example: Example) -> Result<OpenedScene> {
        let mut opened = Self::parse(example.text, None, &[])?;
        opened.document.name_without_file = example.name;
        Ok(opened)
    }

    /// What the window's title calls it.
    pub fn name(&self) -> Text {
        match &self.path {
            Some(path) => files::name_of(path).into(),
            None => Text::declared(self.name_without_file),
        }
    }

    /// Applies a `key=value` assignment to a scene of this document's.
    pub fn assign(&self, scene: &mut Scene, assignment: &str) -> Result<()> {
        overrides::apply(scene, assignment, &folder_of(self.path()))?;
        scene.validate()
    }

    /// The same text with no file, so that all of it counts as unsaved.
    pub fn detached(&self) -> Self {
        Self { path: None, name_without_file: "Recovered", saved: Scene::default(), ..self.clone() }
    }

    /// Tells one text from another, in the same way in every release.
    pub fn fingerprint(&self) -> String {
        format!("{:08x}", crc32fast::hash(self.text.as_bytes()))
    }

    /// Whether the file still has the text that was opened or saved.
    pub fn is_on_disk(&self) -> bool {
        self.path()
            .and_then(|path| read_text(path).ok())
            .is_some_and(|text| files::plain_line_ends(&text) == self.text)
    }

    /// Reads a scene from its text. Links are relative to the folder of `path`.
    pub fn parse(text: &str, path: Option<&Path>, overrides: &[String]) -> Result<OpenedScene> {
        let uses_crlf = text.contains("\r\n");
        let text = files::plain_line_ends(text);
        let folder = folder_of(path);
        let name_file =
            |problem: Problem| problem.in_source(path.map_or(text!("the demo"), ToText::to_text));

        let mut saved = Scene::default();
        let ReadReport { warnings, mut key_lines } =
            read(&text, &folder, &mut saved).map_err(name_file)?;
        let mut scene = saved.clone();
        for assignment in overrides {
            let key = overrides::apply(&mut scene, assignment, &folder)?;
            // The file's line is not to blame for a value that was given elsewhere.
            key_lines.remove(&key);
        }
        let locate = |problem: Problem| {
            let line = problem
                .field
                .as_ref()
                .and_then(|key| line_to_blame(&key.english(), &scene, &key_lines));
            name_file(problem.at_line(line))
        };
        scene.validate().map_err(locate)?;
        let unknown_keys: Vec<_> = warnings.into_iter().map(name_file).collect();
        let mut warnings = unknown_keys.clone();
        warnings.extend(scene.warnings().into_iter().map(locate));
        let bad_cues = scene.cue_problems().into_iter().map(locate).collect();
        let document = Self {
            path: path.map(Path::to_owned),
            name_without_file: Example::DEMO.name,
            text,
            uses_crlf,
            saved,
            unknown_keys,
        };
        Ok(OpenedScene { document, scene, warnings, bad_cues })
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The scene as the file has it.
    pub fn saved(&self) -> &Scene {
        &self.saved
    }

    /// This document's text, changed to hold `scene` in a file at `path`.
    pub fn text_for(&self, scene: &Scene, path: Option<&Path>) -> Result<String> {
        scene.validate()?;
        let folder = folder_of(path);
        // The old text is read as if it lay in the new folder. A link that would break there then
        // differs from the scene's, and so is rewritten.
        let mut old = Scene::default();
        read(&self.text, &folder, &mut old)?;
        let mut toml: toml_edit::DocumentMut =
            self.text.parse().map_err(|error| Problem::new(format!("{error}")))?;
        migrate(&mut toml);
        write::update_table(toml.as_table_mut(), &mut old, &mut scene.clone(), &folder);
        Ok(toml.to_string())
    }

    /// Writes `scene` to a file, which becomes this document's.
    pub fn save(&mut self, scene: &Scene, file: &OutputFile) -> Result<()> {
        let path = file.path();
        let text = self.text_for(scene, Some(path))?;
        let line_end = if self.uses_crlf { "\r\n" } else { "\n" };
        file.write(text.replace('\n', line_end).as_bytes())?;
        // The keys have new lines, and those of an entry that was removed have gone with it.
        let unknown_keys = Self::parse(&text, Some(path), &[])?.document.unknown_keys;
        *self =
            Self { path: Some(path.to_owned()), text, saved: scene.clone(), unknown_keys, ..*self };
        Ok(())
    }
}

/// The line to show for a problem with `key`. A key that is left out has none, so the line of the
/// setting that its default is at odds with stands in, or else that of the entry which lacks it.
fn line_to_blame(key: &str, scene: &Scene, key_lines: &KeyLines) -> Option<u64> {
    key_lines
        .get(key)
        .or_else(|| key_lines.get(&high_end_of(scene, key)?))
        .or_else(|| key_lines.get(key.rsplit_once('.')?.0))
        .copied()
}

fn read_text(path: &Path) -> Result<String> {
    files::read_limited(path, MAX_SIZE_MB, text!("a scene")).map(|bytes| files::decode(&bytes))
}

/// The absolute folder that a scene's paths are relative to.
fn folder_of(path: Option<&Path>) -> PathBuf {
    let folder = path.and_then(Path::parent).filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(".".as_ref());
    files::real_path(folder)
}
