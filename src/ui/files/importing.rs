//! Putting a file to use in the scene, whether it was chosen from the Import menu or dropped.

use std::path::{Path, PathBuf};

use super::file_use::FileUse;
use super::sheet_import;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::project::casting::{add_cast, figure_for};
use crate::scene::{FigureSettings, Fit, GroundKind, Preset, Role, UiRect};
use crate::ui::command::{PanelCommand, PendingClose, ViewportCommand};
use crate::ui::common::close_up_keys::edit_close_up;
use crate::ui::context::PanelContext;
use crate::ui::menu_command::MenuCommand;
use crate::ui::sequence::link_curve;
use crate::ui::workspace::{TabId, Workspace};

/// The command that shows where such a file takes effect.
fn reveal(file_use: FileUse, path: PathBuf) -> PanelCommand {
    match file_use {
        FileUse::Scene => PanelCommand::AskToClose(PendingClose::Open(path)),
        FileUse::CloseUp => PanelCommand::OpenTab(TabId::CloseUps),
        FileUse::CameraTable | FileUse::Curve | FileUse::CurveFolder => {
            PanelCommand::OpenTab(TabId::Roles)
        }
        FileUse::BodyTable
        | FileUse::ResultsScreen
        | FileUse::Level
        | FileUse::Model
        | FileUse::Clips
        | FileUse::Cast
        | FileUse::Screenshot
        | FileUse::Sky
        | FileUse::Heightmap => MenuCommand::Enter(Workspace::LineUp).into(),
        FileUse::Preset
        | FileUse::HitLog
        | FileUse::Backdrop
        | FileUse::DigitSheet
        | FileUse::CriticalIcon
        | FileUse::Font => MenuCommand::Enter(Workspace::Popups).into(),
    }
}

/// Acts on the answer to the Import menu's question, whose asker is the file's use.
pub fn take_chosen_files(context: &mut PanelContext) {
    for &file_use in FileUse::ALL {
        if let Some(path) = context.widgets.chosen_file(file_use) {
            put_to_use(context, path, file_use);
        }
    }
}

pub fn put_to_use(context: &mut PanelContext, path: PathBuf, file_use: FileUse) {
    match link(context, &path, file_use) {
        Ok(()) => context.outbox.send(reveal(file_use, path)),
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
        FileUse::Preset => {
            let (look, warnings) = Preset::open(path)?;
            scene.popup = scene.popup.with_preset(&look);
            context.outbox.warn_of_all(warnings);
        }
        FileUse::HitLog => {
            (scene.hits.log, scene.hits.sheet) = (file, None);
            scene.stop_playing_the_fight();
        }
        FileUse::CameraTable => (scene.camera_table.file, scene.camera_table.sheet) = (file, None),
        FileUse::BodyTable => (scene.body_table.file, scene.body_table.sheet) = (file, None),
        FileUse::CurveFolder => scene.camera_table.curve_folder = file,
        FileUse::Curve => link_curve(scene, context.preview.roles(), role?, path),
        FileUse::CloseUp => edit_close_up(scene, role?.role_id, |close_up| {
            close_up.file = file;
            close_up.keys.clear();
        }),
        FileUse::Model => *selected_figure(context)? = figure_for(path, Vec::new()),
        FileUse::Clips => selected_figure(context)?.clip_files.push(path.into()),
        FileUse::Cast => context.outbox.warn_of_all(add_cast(scene, path)?),
        FileUse::Level => {
            let ground = &mut context.dungeon().ground;
            (ground.kind, ground.file) = (GroundKind::Mesh, file);
            ground.hide.clear();
            ground.not_ground.clear();
        }
        FileUse::Heightmap => {
            let ground = &mut context.dungeon().ground;
            (ground.kind, ground.file) = (GroundKind::Heightmap, file);
        }
        FileUse::Sky => context.dungeon().ground.light.sky = file,
        FileUse::ResultsScreen => {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
            scene.ui_rects.push(UiRect {
                name,
                picture: file,
                edges: [0.0, 0.0, 1.0, 1.0],
                ..UiRect::default()
            });
            // The picture says what is covered from now on, and the party keeps its place above it.
            if scene.camera.fit == Fit::Adaptive {
                scene.camera.frame.get_or_insert(context.preview.stage().rig.implied_frame());
            }
            scene.settlement.panel_height = 0.0;
            context.outbox.send(ViewportCommand::ShowPhoto);
        }
        FileUse::Screenshot => scene.reference.screenshot = file,
        FileUse::Backdrop => {
            scene.display.backdrop = file;
            scene.stop_playing_the_fight();
        }
        FileUse::DigitSheet => {
            sheet_import::offer(context, "popup.font", path, &context.scene.popup.font)
        }
        FileUse::CriticalIcon => scene.popup.style.critical.icon = file,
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
