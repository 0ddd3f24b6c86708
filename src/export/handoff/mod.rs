//! The tuned tables, framing and popups, as files for the game's programmer.

mod framing;
mod popups;

use std::path::{Path, PathBuf};

pub use framing::photo_camera_text;
pub use popups::settings_text;

use crate::base::files;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::formats::unreal::{CurveAsset, CurveFolder, Format};
use crate::project::{LinkedFile, Preview};
use crate::world::tables::bodies;
use crate::world::tables::roles::{self};

/// Files by their paths within the folder. All are made before any is written.
#[derive(Default)]
pub struct Handoff {
    pub files: Vec<(String, Vec<u8>)>,
    pub warnings: Vec<Problem>,
}

impl Handoff {
    /// Curves are baked to within `tolerance`.
    pub fn new(preview: &Preview, tolerance: f64, progress: &Progress) -> Result<Self> {
        let mut handoff = Self::default();
        handoff.add(
            "README.txt",
            include_str!("../../../assets/handoff.txt")
                .replace("TOLERANCE", &tolerance.to_string()),
        );
        handoff.add_tables(preview, tolerance)?;
        handoff.add_popups(preview, tolerance)?;
        handoff.add_framing(preview, progress)?;
        Ok(handoff)
    }

    fn add(&mut self, name: impl Into<String>, contents: impl Into<Vec<u8>>) {
        self.files.push((name.into(), contents.into()));
    }

    fn add_tables(&mut self, preview: &Preview, tolerance: f64) -> Result<()> {
        let scene = &preview.scene;
        let tables = &scene.tables;
        let cameras = roles::written(tables.camera_table(), scene)?;
        self.add("tables/Cameras.csv", cameras.to_bytes(Format::Csv)?);
        let blank = bodies::blank_table(&scene.body_table);
        let bodies = bodies::written(
            tables.bodies.as_ref().map_or(&blank, |table| table),
            &scene.body_table,
            &scene.body_types,
        )?;
        self.add("tables/BodyTypes.csv", bodies.to_bytes(Format::Csv)?);

        let all = preview.roles();
        self.warnings.extend(preview.role_problems().iter().cloned());
        let mut baked: Vec<(String, CurveAsset)> = Vec::new();
        for role in all.ids(scene).into_iter().map(|id| all.current(scene, id)) {
            // The lint has told of any that cannot be read.
            let Ok(Some(curve)) = roles::curve(&role, tables) else { continue };
            let asset = role.curve.as_deref().and_then(CurveFolder::name_in).unwrap_or("Curve");
            let mut name = asset.replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
            match baked.iter().find(|(other, _)| other.eq_ignore_ascii_case(&name)) {
                Some((_, other)) if *other == curve => continue,
                Some(_) => {
                    name = format!("{name}_Role{}", role.role_id);
                    let message = text!(
                        "shares a curve that was edited, so its own is curves/{name}.csv; point its row at that",
                        name
                    );
                    self.warnings.push(
                        Problem::new(message).in_field(text!("role {role}", role = role.role_id)),
                    );
                }
                None => {}
            }
            self.add(format!("curves/{name}.csv"), curve.bake(tolerance)?);
            baked.push((name, curve));
        }
        Ok(())
    }

    /// Replaces an earlier hand-off's files, but never one that the scene is linked to.
    pub fn write(&self, folder: &Path, preview: &Preview) -> Result<()> {
        let linked: Vec<PathBuf> = LinkedFile::all(&preview.scene)
            .iter()
            .map(|link| files::real_path(&link.path))
            .collect();
        let is_input = |path: &PathBuf| {
            linked.contains(path)
                || preview.scene.tables.curves.iter().any(|curves| curves.holds(path))
        };
        if let Some(path) =
            self.files.iter().map(|(name, _)| files::real_path(&folder.join(name))).find(is_input)
        {
            return Err(Problem::new(text!(
                "is one of the scene's own files; choose another folder"
            ))
            .in_file(&path));
        }
        let first_line = |bytes: &[u8]| files::decode(bytes).lines().next().map(String::from);
        let (readme, ours) = &self.files[0];
        let is_a_handoff = files::read_limited(&folder.join(readme), 1, Text::default())
            .is_ok_and(|found| first_line(&found) == first_line(ours));
        if let Some(path) = self
            .files
            .iter()
            .map(|(name, _)| folder.join(name))
            .find(|path| !is_a_handoff && path.exists())
        {
            return Err(Problem::new(text!(
                "is there already, and is not part of an earlier hand-off; choose another folder"
            ))
            .in_file(&path));
        }
        for (name, contents) in &self.files {
            let path = folder.join(name);
            std::fs::create_dir_all(path.parent().unwrap_or(folder)).map_err(|error| {
                Problem::new(text!("cannot be made into a folder: {error}", error)).in_file(folder)
            })?;
            files::write_atomically(&path, contents)?;
        }
        Ok(())
    }
}
