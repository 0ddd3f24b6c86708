//! The editors of a colour and of a gradient's stops.

use egui::{Button, Slider, Ui};

use super::{CLEAR_BUTTON_WIDTH, SettingEditor};
use crate::base::color::Color;
use crate::base::language::{Translator, tr};
use crate::scene::Stops;
use crate::ui::widgets::{color_picker, icon_button, named, show_each};

impl SettingEditor<'_> {
    /// A swatch, and the colour in hexadecimal.
    pub(super) fn color(self, ui: &mut Ui, color: &mut Color) -> bool {
        let name = ui.language().look_up(self.setting.label);
        let picked =
            color_picker::show(ui, self.widgets, &tr!(ui, "Pick {setting}", setting = name), color);
        self.parsed_text(ui, ui.available_width(), color) || picked
    }

    /// A row for each stop, and a button that adds another.
    pub(super) fn stops(self, ui: &mut Ui, Stops(stops): &mut Stops) -> bool {
        let before = stops.clone();
        ui.vertical(|ui| {
            show_each(ui, stops, |ui, index, (at, color)| {
                let name = tr!(ui, "Stop {number}", number = index + 1);
                let row = ui.horizontal(|ui| {
                    color_picker::show(
                        ui,
                        self.widgets,
                        &tr!(ui, "Pick {setting}", setting = name),
                        color,
                    );
                    // A stop that passed its neighbour would change rows under the pointer.
                    let least = index.checked_sub(1).map_or(0.0, |above| before[above].0);
                    let most = before.get(index + 1).map_or(1.0, |below| below.0);
                    ui.spacing_mut().slider_width =
                        ui.available_width() - CLEAR_BUTTON_WIDTH - ui.spacing().item_spacing.x;
                    named(ui.add(Slider::new(at, 0.0..=1.0).show_value(false)), &name);
                    *at = at.clamp(least, most);
                    !icon_button(ui, "×", &tr!(ui, "Remove {name}", name)).clicked()
                });
                row.inner
            });
            let add = ui.add_enabled(stops.len() < Stops::MOST, Button::new(tr!(ui, "+ Add")));
            if named(add, tr!(ui, "Add a colour")).clicked() {
                let (last_at, color) = stops.last().copied().unwrap_or((0.0, Color::hex(0xffffff)));
                stops.push((last_at.midpoint(1.0), color));
            }
        });
        *stops != before
    }
}
