//! The inspector's group for the ground and its rays.

use std::path::Path;

use egui::{Id, Ui};

use crate::base::files::has_extension;
use crate::base::language::tr;
use crate::scene::{Formation, GroundKind, GroundSettings, Scene};
use crate::ui::widgets::form::Form;
use crate::ui::widgets::picker::{self, Question};
use crate::ui::widgets::theme;
use crate::world::Stage;

pub fn show(ui: &mut Ui, scene: &mut Scene) {
    let (ground, defaults) = (&mut scene.ground, GroundSettings::default());
    let before = ground.clone();
    let from_file = !before.kind.extensions().is_empty();
    Form::new(ui, ground, &defaults).rows(&["kind"]).rows(if from_file { &["file"] } else { &[] });
    match_kind_and_file(ui.ctx(), ground, &before);

    let is_raw = ground.file.as_deref().is_some_and(|path| !has_extension(path, &["png"]));
    let placement: &[&str] = match ground.kind {
        GroundKind::Plane => &["z", "slope"],
        GroundKind::Dungeon | GroundKind::Mesh => &["z", "location"],
        GroundKind::Heightmap if is_raw => &["z", "location", "scale", "columns"],
        GroundKind::Heightmap => &["z", "location", "scale"],
    };
    Form::new(ui, ground, &defaults).rows(placement);
    Form::new(ui, &mut scene.formation, &Formation::default()).rows(&[
        "z_offset",
        "trace_up",
        "trace_down",
    ]);
}

/// A level seldom has its floor where the party stood before, which leaves the picture empty.
pub fn stranded_banner(ui: &mut Ui, scene: &mut Scene, stage: &Stage) {
    let is_stranded = !stage.slots.is_empty() && stage.slots.iter().all(|slot| !slot.grounded);
    let Some(spot) = is_stranded.then(|| stage.site.ground.landing_spot()).flatten() else {
        return;
    };
    egui::Panel::top("stranded").show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(theme::CAUTION, tr!(ui, "There is no ground under the party."));
            if ui.add(theme::main_button(tr!(ui, "Move the party onto the level"))).clicked() {
                scene.move_base_to(spot.round());
            }
        })
    });
}

/// A kind that needs a file asks for one before it takes effect, and a file brings its own kind.
fn match_kind_and_file(ctx: &egui::Context, ground: &mut GroundSettings, before: &GroundSettings) {
    let asker = Id::unique("level");
    let suits = |kind: GroundKind, file: Option<&Path>| {
        file.is_some_and(|path| has_extension(path, kind.extensions()))
    };
    let extensions = ground.kind.extensions();
    if ground.kind != before.kind
        && !extensions.is_empty()
        && !suits(ground.kind, ground.file.as_deref())
    {
        Question::open(asker, tr!(ctx, "Choose the level"), extensions).ask(ctx);
        ground.kind = before.kind;
    }
    let answer = picker::answer(ctx, asker);
    if answer.is_some() || ground.file != before.file {
        ground.file = answer.or(ground.file.take());
        ground.kind = match ground.file.as_deref() {
            None => GroundKind::Plane,
            file if suits(GroundKind::Heightmap, file) => GroundKind::Heightmap,
            Some(_) => GroundKind::Mesh,
        };
    }
}
