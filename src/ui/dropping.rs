//! Files that are dropped on the window. One that could be several things asks which.

use std::path::{Path, PathBuf};

use egui::{Context, Id};

use super::saving::PendingClose;
use super::sequence::Tab;
use super::{App, Workspace};
use crate::base::choice::choice;
use crate::base::files::{self, has_extension};
use crate::base::language::{Translator, text, tr};
use crate::base::problem::Problem;
use crate::formats::hit_log::HitLog;
use crate::scene::{GroundKind, PICTURE_FILES, Preset};

choice! {
    pub enum Use {
        Scene = "scene", "A scene";
        Preset = "preset", "A popup preset";
        HitLog = "hit_log", "A hit log";
        CameraTable = "camera_table", "The camera table";
        BodyTable = "body_table", "The body type table";
        Curve = "curve", "The chosen role's curve";
        CurveFolder = "curve_folder", "The folder of curves";
        CloseUp = "close_up", "The chosen role's close-up";
        Level = "level", "The level";
        Model = "model", "The selected body type's model";
        Screenshot = "screenshot", "A screenshot to check the photo against";
        Backdrop = "backdrop", "A backdrop for popups";
        Heightmap = "heightmap", "A heightmap";
        DigitSheet = "digit_sheet", "A sheet of digits";
        CriticalIcon = "critical_icon", "The icon of critical hits";
        Font = "font", "The popups' font";
    }
}

fn uses_of(path: &Path) -> &'static [Use] {
    use Use::*;
    match path {
        _ if path.is_dir() => &[CurveFolder],
        _ if has_extension(path, &["toml"]) && self::Preset::is_one(path) => &[Preset, Scene],
        _ if has_extension(path, &["toml"]) => &[Scene],
        _ if has_extension(path, &["tsv", "txt", "log", "xlsx"]) => &[HitLog],
        _ if has_extension(path, &["csv"]) && self::HitLog::has_header(path) => &[HitLog],
        _ if has_extension(path, &["csv"]) => &[CameraTable, BodyTable, Curve, CloseUp, HitLog],
        _ if has_extension(path, &["json"]) => &[CameraTable, BodyTable, Curve],
        _ if has_extension(path, &["glb", "gltf"]) => &[Level, Model, CloseUp],
        _ if has_extension(path, &["png"]) => {
            &[Screenshot, Backdrop, Heightmap, DigitSheet, CriticalIcon]
        }
        _ if has_extension(path, PICTURE_FILES) => &[Screenshot, Backdrop],
        _ if has_extension(path, &["r16", "raw"]) => &[Heightmap],
        _ if has_extension(path, &["ttf", "otf", "ttc"]) => &[Font],
        _ => &[],
    }
}

/// Files that are waiting for an answer, and what each could be.
pub type Dropped = Vec<(PathBuf, &'static [Use])>;

impl App {
    pub(super) fn take_dropped_files(&mut self, ctx: &Context) {
        let paths: Vec<_> = ctx.input(|input| {
            input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect()
        });
        self.dropped.extend(paths.into_iter().map(|path| (path.clone(), uses_of(&path))));
        while let Some((path, uses)) = self.dropped.first().cloned() {
            let chosen = match uses {
                [] => {
                    let advice = tr!(
                        ctx,
                        "is not a kind of file that Curtain Call reads; drop a scene, a hit log, a table, a curve, glTF, a picture or a font"
                    );
                    self.notices.warn(&Problem::new(advice).in_file(&path));
                    None
                }
                [only] => Some(*only),
                _ => match ask(ctx, &path, uses) {
                    Some(answer) => answer,
                    None => return,
                },
            };
            self.dropped.remove(0);
            chosen.into_iter().for_each(|chosen| self.put_to_use(path.clone(), chosen));
            if uses.len() > 1 {
                // The next question waits a frame, or the same click would answer it.
                return ctx.request_repaint();
            }
        }
    }

    fn put_to_use(&mut self, path: PathBuf, chosen: Use) {
        let (role, body_type, file) =
            (self.chosen_role(), self.selected_body_type(), Some(path.clone()));
        let scene = &mut *self.scene;
        match (chosen, role, body_type) {
            (Use::Scene, ..) => return self.depart(PendingClose::Open(path)),
            (Use::Preset, ..) => match Preset::open(&path) {
                Ok((look, _)) => scene.popup = scene.popup.with_look_of(&look),
                Err(problem) => return self.notices.error(&problem),
            },
            (Use::HitLog, ..) => scene.hits.log = file,
            (Use::CameraTable, ..) => scene.camera_table.file = file,
            (Use::BodyTable, ..) => scene.body_table.file = file,
            (Use::CurveFolder, ..) => scene.camera_table.curve_folder = file,
            (Use::Curve, Some(role), _) => self.link_curve(role, &path),
            (Use::CloseUp, Some(role), _) => {
                self.edit_close_up(role.role_id, |it| (it.file, it.keys) = (file, Vec::new()))
            }
            (Use::Model, _, Some(id)) => self.with_table_bodies(|app| {
                app.scene
                    .body_types
                    .iter_mut()
                    .filter(|it| it.id == id)
                    .for_each(|it| it.model = file.clone());
            }),
            (Use::Curve | Use::CloseUp, None, _) => {
                return self
                    .notices
                    .warn(&Problem::new(text!("add a member first, so that there is a role")));
            }
            (Use::Model, _, None) => {
                return self.notices.warn(&Problem::new(text!(
                    "select a body type or a member first, and drop it again"
                )));
            }
            (Use::Level, ..) => (scene.ground.kind, scene.ground.file) = (GroundKind::Mesh, file),
            (Use::Heightmap, ..) => {
                (scene.ground.kind, scene.ground.file) = (GroundKind::Heightmap, file)
            }
            (Use::Screenshot, ..) => scene.reference.screenshot = file,
            (Use::Backdrop, ..) => scene.display.backdrop = file,
            (Use::DigitSheet, ..) => scene.popup.font.sheet = file,
            (Use::CriticalIcon, ..) => scene.popup.font.critical_icon = file,
            (Use::Font, ..) => scene.popup.font.file = file,
        }
        self.workspace = match chosen {
            Use::CameraTable | Use::Curve | Use::CurveFolder | Use::CloseUp => {
                self.sequence.tab = Tab::Roles;
                Workspace::Sequence
            }
            Use::BodyTable | Use::Level | Use::Model | Use::Screenshot | Use::Heightmap => {
                Workspace::LineUp
            }
            _ => Workspace::Popups,
        };
    }
}

/// `Some` once the user has answered or cancelled.
fn ask(ctx: &Context, path: &Path, uses: &[Use]) -> Option<Option<Use>> {
    let modal = egui::Modal::new(Id::unique("dropped")).show(ctx, |ui| {
        ui.set_width(320.0);
        ui.strong(tr!(ui, "What is {file}?", file = files::name_of(path)));
        ui.add_space(6.0);
        let clicked = uses.iter().filter(|it| {
            ui.add_sized([320.0, 26.0], egui::Button::new(ui.translate(it))).clicked()
        });
        let chosen = clicked.last().map(|&chosen| Some(chosen));
        ui.add_space(6.0);
        ui.button(tr!(ui, "Cancel")).clicked().then_some(None).or(chosen)
    });
    modal.should_close().then_some(None).or(modal.inner)
}
