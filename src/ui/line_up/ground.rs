//! The inspector's group for the ground and its rays.

use std::path::Path;

use egui::{Context, Id, Ui};

use crate::base::files::has_extension;
use crate::base::language::tr;
use crate::scene::{FormationSettings, GroundKind, GroundSettings, Scene};
use crate::ui::widgets::form::Form;
use crate::ui::widgets::picker::{self, Question};

pub fn show(ui: &mut Ui, scene: &mut Scene) {
    let ground = &mut scene.ground;
    let defaults = GroundSettings::default();
    let before = ground.clone();
    Form::new(ui, ground, &defaults).rows(&["kind"]);
    if needs_file(before.kind) {
        Form::new(ui, ground, &defaults).rows(&["file"]);
    }
    match_kind_and_file(ui.ctx(), ground, &before);

    let is_raw = ground.file.as_deref().is_some_and(|path| !has_extension(path, &["png"]));
    let placement: &[&str] = match ground.kind {
        GroundKind::Plane => &["z", "slope"],
        GroundKind::Dungeon | GroundKind::Mesh => &["z", "location"],
        GroundKind::Heightmap if is_raw => &["z", "location", "scale", "columns"],
        GroundKind::Heightmap => &["z", "location", "scale"],
    };
    Form::new(ui, ground, &defaults).rows(placement);
    let rays = ["z_offset", "trace_up", "trace_down"];
    Form::new(ui, &mut scene.formation, &FormationSettings::default()).rows(&rays);
}

fn needs_file(kind: GroundKind) -> bool {
    !kind.extensions().is_empty()
}

fn can_read(kind: GroundKind, file: Option<&Path>) -> bool {
    file.is_some_and(|path| has_extension(path, kind.extensions()))
}

/// A kind that needs a file asks for one before it takes effect, and a file brings its own kind.
fn match_kind_and_file(ctx: &Context, ground: &mut GroundSettings, before: &GroundSettings) {
    let asker = Id::unique("level");
    let kind = ground.kind;
    if kind != before.kind && needs_file(kind) && !can_read(kind, ground.file.as_deref()) {
        Question::open(asker, tr!(ctx, "Choose the level"), kind.extensions()).ask(ctx);
        ground.kind = before.kind;
    }
    let answer = picker::answer(ctx, asker);
    if answer.is_some() || ground.file != before.file {
        ground.file = answer.or(ground.file.take());
        ground.kind = match ground.file.as_deref() {
            None => GroundKind::Plane,
            file if can_read(GroundKind::Heightmap, file) => GroundKind::Heightmap,
            Some(_) => GroundKind::Mesh,
        };
    }
}
