//! Files that are dropped on the window. One that could be several things asks which.

use crate::project::casting::{add_cast, figure_for, gltf_files_in};
use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use egui::{Button, Context, Id, Modal};

use super::closing::PendingClose;
use crate::base::choice::choice;
use crate::base::files::{self, has_extension};
use crate::base::language::{Translator, text, tr};
use crate::base::problem::{Problem, Result};
use crate::formats::hit_log::{LogMapping, LogSample};
use crate::scene::{FigureSettings, GroundKind, PICTURE_FILES, Preset, Role};
use crate::ui::command::PanelCommand;
use crate::ui::common::close_up_keys::edit_close_up;
use crate::ui::context::PanelContext;
use crate::ui::dialog::{Dialog, DialogState};
use crate::ui::sequence::{ROLES_TAB, link_curve};
use crate::ui::{MenuCommand, Workspace};

const QUESTION_WIDTH: f32 = 320.0;

choice! {
    pub enum FileUse {
        Scene = "scene", "A scene";
        Preset = "preset", "A popup preset";
        HitLog = "hit_log", "A hit log";
        CameraTable = "camera_table", "The camera table";
        BodyTable = "body_table", "The body type table";
        Curve = "curve", "The chosen role's curve";
        CurveFolder = "curve_folder", "The folder of curves";
        CloseUp = "close_up", "The chosen role's close-up";
        Level = "level", "The level";
        Model = "model", "The selected character's model";
        Clips = "clips", "Clips for the selected character";
        Cast = "cast", "A cast of characters";
        Screenshot = "screenshot", "A screenshot to check the photo against";
        Backdrop = "backdrop", "A backdrop for popups";
        Heightmap = "heightmap", "A heightmap";
        DigitSheet = "digit_sheet", "A sheet of digits";
        CriticalIcon = "critical_icon", "The icon of critical hits";
        Font = "font", "The popups' font";
    }
}

impl FileUse {
    fn possible_for(path: &Path) -> &'static [Self] {
        let is = |extensions: &[&str]| has_extension(path, extensions);
        match path {
            _ if path.is_dir() && !gltf_files_in(path).is_empty() => {
                &[Self::Cast, Self::CurveFolder]
            }
            _ if path.is_dir() => &[Self::CurveFolder],
            _ if is(&["toml"]) && Preset::is_one(path) => &[Self::Preset, Self::Scene],
            _ if is(&["toml"]) => &[Self::Scene],
            _ if is(&["tsv", "txt", "log", "jsonl", "ndjson", "xlsx"]) => &[Self::HitLog],
            _ if is(&["csv", "json"]) && is_plainly_a_log(path) => &[Self::HitLog],
            _ if is(&["csv"]) => {
                &[Self::CameraTable, Self::BodyTable, Self::Curve, Self::CloseUp, Self::HitLog]
            }
            _ if is(&["json"]) => &[Self::CameraTable, Self::BodyTable, Self::Curve, Self::HitLog],
            _ if is(&["glb", "gltf"]) => &[Self::Level, Self::Model, Self::Clips, Self::CloseUp],
            _ if is(&["png"]) => &[
                Self::Screenshot,
                Self::Backdrop,
                Self::Heightmap,
                Self::DigitSheet,
                Self::CriticalIcon,
            ],
            _ if is(PICTURE_FILES) => &[Self::Screenshot, Self::Backdrop],
            _ if is(&["r16", "raw"]) => &[Self::Heightmap],
            _ if is(&["ttf", "otf", "ttc"]) => &[Self::Font],
            _ => &[],
        }
    }

    /// The command that shows where such a file takes effect.
    fn reveal(self, path: PathBuf) -> PanelCommand {
        match self {
            Self::Scene => PanelCommand::AskToClose(PendingClose::Open(path)),
            Self::CameraTable | Self::Curve | Self::CurveFolder | Self::CloseUp => {
                PanelCommand::OpenTab(Workspace::Sequence, ROLES_TAB)
            }
            Self::BodyTable
            | Self::Level
            | Self::Model
            | Self::Clips
            | Self::Cast
            | Self::Screenshot
            | Self::Heightmap => MenuCommand::Enter(Workspace::LineUp).into(),
            Self::Preset
            | Self::HitLog
            | Self::Backdrop
            | Self::DigitSheet
            | Self::CriticalIcon
            | Self::Font => MenuCommand::Enter(Workspace::Popups).into(),
        }
    }
}

fn is_plainly_a_log(path: &Path) -> bool {
    LogSample::open(path, &LogMapping::default()).is_ok_and(|sample| sample.needs_no_mapping())
}

enum DropAnswer {
    Use(FileUse),
    Cancel,
}

pub struct DroppedFiles {
    /// Each with what it could be. The first is being asked about.
    waiting: VecDeque<(PathBuf, &'static [FileUse])>,
}

impl DroppedFiles {
    /// The files that were dropped in this pass, if any were.
    pub fn from_input(ctx: &Context) -> Option<Self> {
        let files = ctx.input(|input| input.raw.dropped_files.clone());
        let paths = files.iter().map(|file| file.path());
        let waiting: VecDeque<_> =
            paths.map(|path| (path.to_owned(), FileUse::possible_for(path))).collect();
        (!waiting.is_empty()).then_some(Self { waiting })
    }
}

impl Dialog for DroppedFiles {
    fn show(&mut self, ctx: &Context, context: &mut PanelContext) -> DialogState {
        while let Some((path, uses)) = self.waiting.pop_front() {
            match uses {
                [] => {
                    let advice = text!(
                        "is not a kind of file that Curtain Call reads; drop a scene, a hit log, a table, a curve, glTF, a picture or a font"
                    );
                    context.outbox.warn(Problem::new(advice).in_file(&path));
                }
                [only_use] => put_to_use(context, path, *only_use),
                _ => {
                    match ask(ctx, &path, uses) {
                        None => {
                            self.waiting.push_front((path, uses));
                            break;
                        }
                        Some(DropAnswer::Use(chosen)) => put_to_use(context, path, chosen),
                        Some(DropAnswer::Cancel) => {}
                    }
                    // The next question waits a frame, or the same click would answer it.
                    ctx.request_repaint();
                    break;
                }
            }
        }
        if self.waiting.is_empty() { DialogState::Closed } else { DialogState::Open }
    }
}

fn ask(ctx: &Context, path: &Path, uses: &[FileUse]) -> Option<DropAnswer> {
    let mut answer = None;
    let modal = Modal::new(Id::unique("dropped")).show(ctx, |ui| {
        ui.set_width(QUESTION_WIDTH);
        ui.strong(tr!(ui, "What is {file}?", file = files::name_of(path)));
        ui.add_space(6.0);
        for &file_use in uses {
            if ui.add_sized([QUESTION_WIDTH, 26.0], Button::new(ui.translate(file_use))).clicked() {
                answer = Some(DropAnswer::Use(file_use));
            }
        }
        ui.add_space(6.0);
        if ui.button(tr!(ui, "Cancel")).clicked() {
            answer = Some(DropAnswer::Cancel);
        }
    });
    if modal.should_close() { Some(DropAnswer::Cancel) } else { answer }
}

fn put_to_use(context: &mut PanelContext, path: PathBuf, file_use: FileUse) {
    match link(context, &path, file_use) {
        Ok(()) => context.outbox.send(file_use.reveal(path)),
        Err(problem) if file_use == FileUse::Preset => context.outbox.error(problem),
        Err(advice) => context.outbox.warn(advice),
    }
}

fn link(context: &mut PanelContext, path: &Path, file_use: FileUse) -> Result<()> {
    let file = Some(path.to_owned());
    let role: Result<Role> = context
        .selected_role()
        .ok_or_else(|| Problem::new(text!("add a member first, so that there is a role")));
    let scene = &mut *context.scene;
    match file_use {
        // It replaces the open scene, and so is not linked to it.
        FileUse::Scene => {}
        FileUse::Preset => scene.popup = scene.popup.with_preset(&Preset::open(path)?.0),
        FileUse::HitLog => {
            scene.hits.log = file;
            scene.stop_playing_the_fight();
        }
        FileUse::CameraTable => scene.camera_table.file = file,
        FileUse::BodyTable => scene.body_table.file = file,
        FileUse::CurveFolder => scene.camera_table.curve_folder = file,
        FileUse::Curve => link_curve(scene, context.preview.roles(), role?, path),
        FileUse::CloseUp => edit_close_up(scene, role?.role_id, |close_up| {
            close_up.file = file;
            close_up.keys.clear();
        }),
        FileUse::Model => *selected_figure(context)? = figure_for(path, Vec::new()),
        FileUse::Clips => selected_figure(context)?.clip_files.push(path.into()),
        FileUse::Cast => add_cast(scene, path)?,
        FileUse::Level => {
            scene.ground.kind = GroundKind::Mesh;
            scene.ground.file = file;
            scene.ground.hide.clear();
            scene.ground.not_ground.clear();
        }
        FileUse::Heightmap => {
            scene.ground.kind = GroundKind::Heightmap;
            scene.ground.file = file;
        }
        FileUse::Screenshot => scene.reference.screenshot = file,
        FileUse::Backdrop => {
            scene.display.backdrop = file;
            scene.stop_playing_the_fight();
        }
        FileUse::DigitSheet => scene.popup.font.sheet = file,
        FileUse::CriticalIcon => scene.popup.font.critical_icon = file,
        FileUse::Font => scene.popup.font.file = file,
    }
    Ok(())
}

fn selected_figure<'a>(context: &'a mut PanelContext) -> Result<&'a mut FigureSettings> {
    if let Some(index) = context.selection.cast_index(context.scene) {
        return Ok(&mut context.scene.cast[index].figure);
    }
    let id = context.selection.body_type_id(context.project);
    let body_type = context.scene.body_types.iter_mut().find(|body| Some(body.id) == id);
    let advice = || Problem::new(text!("select a body type or a member first, and drop it again"));
    body_type.map(|body_type| &mut body_type.figure).ok_or_else(advice)
}
