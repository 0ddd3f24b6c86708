//! Putting a file to use in the scene, whether it was chosen from the Import menu or dropped.

use std::path::{Path, PathBuf};

use egui::{Context, Id};

use super::closing::PendingClose;
use crate::base::choice::choice;
use crate::base::language::{Translator, text};
use crate::base::problem::{Problem, Result};
use crate::project::casting::{add_cast, figure_for};
use crate::scene::{FigureSettings, GroundKind, Preset, Role, Scene};
use crate::ui::command::PanelCommand;
use crate::ui::common::close_up_keys::edit_close_up;
use crate::ui::context::PanelContext;
use crate::ui::sequence::link_curve;
use crate::ui::shell::menu_command::MenuCommand;
use crate::ui::widgets::picker::{self, Question};
use crate::ui::workspace::{TabId, Workspace};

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
    /// With none, it is a folder.
    fn extensions(self) -> &'static [&'static str] {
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
            Self::Backdrop => of_setting("display.backdrop"),
            Self::DigitSheet => of_setting("popup.font.sheet"),
            Self::CriticalIcon => of_setting("popup.font.critical_icon"),
            Self::Font => of_setting("popup.font.file"),
        }
    }

    fn asker(self) -> Id {
        Id::unique(("import", self as u8))
    }

    pub fn ask_for_file(self, ctx: &Context) {
        Question::open(self.asker(), &ctx.translate(self), self.extensions()).ask(ctx);
    }

    /// The command that shows where such a file takes effect.
    fn reveal(self, path: PathBuf) -> PanelCommand {
        match self {
            Self::Scene => PanelCommand::AskToClose(PendingClose::Open(path)),
            Self::CloseUp => PanelCommand::OpenTab(TabId::CloseUps),
            Self::CameraTable | Self::Curve | Self::CurveFolder => {
                PanelCommand::OpenTab(TabId::Roles)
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

/// Acts on the answers to [`FileUse::ask_for_file`].
pub fn take_chosen_files(ctx: &Context, context: &mut PanelContext) {
    for &file_use in FileUse::ALL {
        if let Some(path) = picker::answer(ctx, file_use.asker()) {
            put_to_use(context, path, file_use);
        }
    }
}

pub fn put_to_use(context: &mut PanelContext, path: PathBuf, file_use: FileUse) {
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
    let advice = || Problem::new(text!("select a body type or a member first, and try again"));
    body_type.map(|body_type| &mut body_type.figure).ok_or_else(advice)
}
