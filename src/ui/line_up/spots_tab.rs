//! The Spots tab: finds where on the level's floor the photo works, and lays that on the floor.

use egui::{Context, RichText, Ui};
use glam::DVec3;

use super::dungeons_tab::show_spot;
use crate::analysis::framing::{SpotGrade, SpotMap, SweepInputs};
use crate::base::language::{Translator, text, tr};
use crate::base::shared::Shared;
use crate::ui::background::KeyedTask;
use crate::ui::command::ViewportCommand;
use crate::ui::context::PanelContext;
use crate::ui::tabs::TabPanel;
use crate::ui::widgets::{caution, note, theme};
use crate::ui::workspace::TabId;
use crate::world::Bounds;

#[derive(Default)]
pub struct SpotsTab {
    /// Its inputs have the party at the world's origin, so that going to a spot keeps the map.
    search: KeyedTask<SweepInputs, Shared<SpotMap>>,
    /// The map that the viewport was last told to show.
    on_floor: Option<Shared<SpotMap>>,
}

impl TabPanel for SpotsTab {
    fn update(&mut self, ctx: &Context, context: &mut PanelContext) {
        let inputs = context.preview.sweep_inputs().ok();
        self.search.follow(inputs.map(|inputs| inputs.at_spot(DVec3::ZERO, 0.0)).as_ref());
        context.outbox.report(self.search.poll(ctx));

        let is_open = context.open_tab == TabId::Spots;
        let map = self.search.current().filter(|_| is_open).cloned();
        if map != self.on_floor {
            if let Some(map) = &map {
                let floor = Bounds::around(map.spots.iter().map(|spot| spot.base));
                context
                    .outbox
                    .send(ViewportCommand::LookDownOn(floor.union(context.preview.stage().bounds)));
            }
            context.outbox.send(ViewportCommand::ShowSpots(map.clone()));
            self.on_floor = map;
        }
    }

    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let inputs = match context.preview.sweep_inputs() {
            Ok(inputs) => inputs,
            Err(problem) => {
                ui.colored_label(theme::BAD, ui.translate(problem));
                return;
            }
        };
        if inputs.site.ground.bounds().is_none() {
            ui.label(tr!(
                ui,
                "A plane is the same everywhere. Choose a level in the Dungeons tab first."
            ));
        } else if let Some(map) = self.search.current() {
            show_result(ui, context, map);
        } else if self.search.running().is_some() {
            self.search.show_progress(ui, tr!(ui, "Searching"));
        } else {
            ui.label(tr!(ui, "Try the photo all over this dungeon's floor, facing every way."));
            if ui.add(theme::main_button(tr!(ui, "Find spots"))).clicked() {
                let inputs = inputs.clone();
                self.search
                    .start(move |_, progress| SpotMap::new(&inputs, progress).map(Shared::new));
            }
        }
    }

    fn show_inspector(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        context.widgets.group(ui, text!("This dungeon"), true, |ui| show_spot(ui, context));
    }
}

fn show_result(ui: &mut Ui, context: &mut PanelContext, map: &SpotMap) {
    let Some(best) = map.spots.first() else {
        ui.colored_label(theme::BAD, tr!(ui, "This level has no floor with room to stand on."));
        return;
    };
    for (grade, meaning) in [
        (SpotGrade::Works, tr!(ui, "The photo works")),
        (SpotGrade::ClearButFlawed, tr!(ui, "Clear, but the camera leaves flaws")),
        (SpotGrade::Blocked, tr!(ui, "The level is in the way")),
    ] {
        let count = map.spots.iter().filter(|spot| spot.grade() == grade).count();
        ui.label(RichText::new(format!("{meaning}: {count}")).color(theme::spot_color(grade)));
    }
    ui.add_space(4.0);
    ui.label(tr!(
        ui,
        "Click a tile on the floor to move the party there. Its arrow is the best facing."
    ));
    if ui.add(theme::main_button(tr!(ui, "Go to the best spot"))).clicked() {
        context.dungeon().move_to(best.base, best.yaw);
    }
    note(
        ui,
        text!(
            "Each tile was tried with a sample of parties. The count in the top right corner has the last word."
        ),
    );
    if best.grade() == SpotGrade::Blocked {
        let advice = text!(
            "No spot has room for every party. A wider FOV or a narrower formation needs less."
        );
        caution(ui, advice);
    }
}
