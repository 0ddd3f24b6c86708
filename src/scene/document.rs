//! A scene's file: opening it, and saving into its own text.

use std::path::{Path, PathBuf};

use super::read::read;
use super::{Example, Scene, overrides, write};
use crate::base::files;
use crate::base::language::{Text, ToText, text};
use crate::base::problem::{Problem, Result};

const MAX_SIZE_MB: u64 = 16;

/// The text a scene came from, kept so that a save changes only what the user did.
#[derive(Clone, Debug)]
pub struct Document {
    path: Option<PathBuf>,
    /// What it is called while it has no file.
    example: &'static str,
    /// With `\n` line ends.
    text: String,
    uses_crlf: bool,
    saved: Scene,
}

#[derive(Clone, Debug)]
pub struct Opened {
    pub document: Document,
    /// The file's scene with the overrides applied.
    pub scene: Scene,
    pub warnings: Vec<Problem>,
    /// The cues that cannot be played.
    pub bad_cues: Vec<Problem>,
}

impl Document {
    /// Opens a scene file, or the built-in demo. `overrides` are `key=value` assignments.
    pub fn open(path: Option<&Path>, overrides: &[String]) -> Result<Opened> {
        match path {
            Some(path) => Self::parse(&read_text(path)?, Some(path), overrides),
            None => Self::parse(Example::DEMO.text, None, overrides),
        }
    }

    pub fn example(example: Example) -> Result<Opened> {
        let mut opened = Self::parse(example.text, None, &[])?;
        opened.document.example = example.name;
        Ok(opened)
    }

    pub fn name(&self) -> Text {
        self.path
            .as_deref()
            .map_or(Text::declared(self.example), |path| files::name_of(path).into())
    }

    /// Applies a `key=value` assignment to a scene of this document's.
    pub fn assign(&self, scene: &mut Scene, assignment: &str) -> Result<()> {
        overrides::apply(scene, assignment, &folder_of(self.path()))?;
        scene.check()
    }

    /// The same text with no file, so that all of it counts as unsaved.
    pub fn detached(&self) -> Self {
        Self { path: None, example: "Recovered", saved: Scene::default(), ..self.clone() }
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

    pub fn parse(text: &str, path: Option<&Path>, overrides: &[String]) -> Result<Opened> {
        let uses_crlf = text.contains("\r\n");
        let text = files::plain_line_ends(text);
        let folder = folder_of(path);
        let name_file =
            |problem: Problem| problem.in_source(path.map_or(text!("the demo"), ToText::to_text));

        let mut saved = Scene::default();
        let mut notes = read(&text, &folder, &mut saved).map_err(name_file)?;
        let mut scene = saved.clone();
        for assignment in overrides {
            notes.lines.remove(&overrides::apply(&mut scene, assignment, &folder)?);
        }
        let locate = |problem: Problem| {
            // A default can be at odds with a key that is written, which the message then names.
            let field = problem.field.as_ref().map(Text::english);
            let message = problem.message.english();
            let named = field.as_deref().into_iter().chain(message.split([' ', ',']));
            // A key that is left out is placed at the entry that lacks it.
            let entry = field.as_deref().and_then(|field| Some(field.rsplit_once('.')?.0));
            let line = named.chain(entry).filter_map(|key| notes.lines.get(key)).next().copied();
            name_file(problem.at_line(line))
        };
        scene.check().map_err(locate)?;
        let mut warnings: Vec<_> = notes.warnings.iter().cloned().map(name_file).collect();
        warnings.extend(scene.warnings().into_iter().map(locate));
        let bad_cues = scene.cue_problems().into_iter().map(locate).collect();
        let document = Self {
            path: path.map(Path::to_owned),
            example: Example::DEMO.name,
            text,
            uses_crlf,
            saved,
        };
        Ok(Opened { document, scene, warnings, bad_cues })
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
        scene.check()?;
        let folder = folder_of(path);
        // Read from the new folder, links that would break there differ and so get rewritten.
        let mut old = Scene::default();
        read(&self.text, &folder, &mut old)?;
        let mut toml = self.text.parse().map_err(|error| Problem::new(format!("{error}")))?;
        write::update(&mut toml, &mut old, &mut scene.clone(), &folder);
        Ok(toml.to_string())
    }

    /// Writes `scene` to `path`, which becomes this document's file.
    pub fn save(&mut self, scene: &Scene, path: &Path) -> Result<()> {
        let text = self.text_for(scene, Some(path))?;
        let line_end = if self.uses_crlf { "\r\n" } else { "\n" };
        files::write_atomically(path, text.replace('\n', line_end).as_bytes())?;
        *self = Self { path: Some(path.to_owned()), text, saved: scene.clone(), ..*self };
        Ok(())
    }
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
