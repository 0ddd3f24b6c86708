//! The inspector's groups for the ground and its parts.

use std::path::Path;

use egui::{Button, Ui};

use crate::base::files::has_extension;
use crate::base::language::{Translator, text, tr};
use crate::scene::{GroundKind, GroundSettings};
use crate::ui::command::ViewportCommand;
use crate::ui::context::PanelContext;
use crate::ui::tool::{LevelPartList, Tool};
use crate::ui::widgets::{Question, note};

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let widgets = context.widgets;
    let ground = &mut context.dungeon().ground;
    let before = ground.clone();
    widgets.form(ui, ground).rows(&["kind"]).rows_if(needs_file(before.kind), &["file"]);
    match_kind_and_file(ui, context, &before);
    let ground = &mut context.dungeon().ground;

    let is_raw = ground.file.as_deref().is_some_and(|path| !has_extension(path, &["png"]));
    let placement: &[&str] = match ground.kind {
        GroundKind::Plane => &["z", "slope"],
        GroundKind::Dungeon | GroundKind::Mesh => &["z", "location"],
        GroundKind::Heightmap if is_raw => &["z", "location", "scale", "columns"],
        GroundKind::Heightmap => &["z", "location", "scale"],
    };
    widgets.form(ui, ground).rows(placement);
    let rays = ["z_offset", "trace_up", "trace_down"];
    widgets.form(ui, &mut context.scene.formation).rows(&rays);
}

/// Which nodes of a glTF level are hidden, and which are not stood on.
pub fn show_parts(ui: &mut Ui, context: &mut PanelContext) {
    let widgets = context.widgets;
    for part_list in LevelPartList::ALL {
        widgets.form(ui, &mut context.dungeon().ground).rows(&[part_list.key()]);
    }
    ui.horizontal_wrapped(|ui| {
        for &part_list in LevelPartList::ALL {
            let tool = Tool::PickLevelParts(part_list);
            let button =
                Button::new(ui.translate(part_list)).selected(context.viewport.tool == tool);
            if ui.add(button).clicked() {
                context.outbox.send(ViewportCommand::ToggleTool(tool));
            }
        }
    });
    note(
        ui,
        text!(
            "Write names with commas between them, like Roof, SM_Grass*. A sky sphere is never ground."
        ),
    );
}

fn needs_file(kind: GroundKind) -> bool {
    !kind.extensions().is_empty()
}

fn can_read(kind: GroundKind, file: Option<&Path>) -> bool {
    file.is_some_and(|path| has_extension(path, kind.extensions()))
}

/// A kind that needs a file asks for one before it takes effect, and a file brings its own kind.
fn match_kind_and_file(ui: &Ui, context: &mut PanelContext, before: &GroundSettings) {
    let widgets = context.widgets;
    let ground = &mut context.dungeon().ground;
    let kind = ground.kind;
    let lacks_file =
        kind != before.kind && needs_file(kind) && !can_read(kind, ground.file.as_deref());
    if lacks_file {
        ground.kind = before.kind;
    }
    let question = Question::open("level", tr!(ui, "Choose the level"), kind.extensions());
    let answer = widgets.choose_file(lacks_file, question);
    if answer.is_some() || ground.file != before.file {
        ground.file = answer.or(ground.file.take());
        ground.kind = match ground.file.as_deref() {
            None => GroundKind::Plane,
            file if can_read(GroundKind::Heightmap, file) => GroundKind::Heightmap,
            Some(_) => GroundKind::Mesh,
        };
    }
}
