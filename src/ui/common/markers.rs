//! Placing the markers that the members stand on in the settlement.

use egui::{Button, Ui};

use crate::base::language::{text, tr};
use crate::scene::{Dungeon, MAX_MEMBERS};
use crate::ui::context::PanelContext;
use crate::ui::widgets::{icon_button, note};
use crate::world::Stage;

/// Writes the markers up to `last` into the scene where they stand, so that one can be moved alone.
pub fn place_markers(dungeon: &mut Dungeon, stage: &Stage, last: usize) {
    for index in dungeon.markers.len()..=last {
        let mut marker = dungeon.marker(index);
        if let Some(staged) = stage.markers.get(index) {
            marker.location.z = (staged.feet.z - stage.site.lift).round();
        }
        dungeon.markers.push(marker);
    }
}

/// The inspector's group.
pub fn show_group(ui: &mut Ui, context: &mut PanelContext) {
    context.widgets.group(ui, text!("Markers"), false, |ui| show_rows(ui, context));
}

fn show_rows(ui: &mut Ui, context: &mut PanelContext) {
    let (widgets, stage) = (context.widgets, context.preview.stage());
    let dungeon = context.dungeon();
    let advice = text!(
        "One for each member, in results order. Drag them in the free camera, or place them here."
    );
    note(ui, advice);
    for (index, marker) in dungeon.markers.iter_mut().enumerate() {
        match index {
            0 => ui.weak(tr!(ui, "Marker 0, the MVP's")),
            _ => ui.weak(tr!(ui, "Marker {index}", index)),
        };
        ui.push_id(index, |ui| _ = widgets.unmarked_form(ui, marker).rows(&["location", "yaw"]));
    }
    ui.horizontal(|ui| {
        let count = dungeon.markers.len();
        let place_next = Button::new(tr!(ui, "Place the next marker"));
        if ui.add_enabled(count < MAX_MEMBERS, place_next).clicked() {
            place_markers(dungeon, stage, count);
        }
        if count > 0 && icon_button(ui, "×", tr!(ui, "Remove the last marker")).clicked() {
            dungeon.markers.pop();
        }
    });
}
