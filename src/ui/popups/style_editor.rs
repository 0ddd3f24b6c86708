//! The inspector's group for the look of one popup style at a time.

use egui::Ui;

use crate::base::language::{Translator, tr};
use crate::popup::Style;
use crate::scene::{PopupSettings, SettingType, TextStyle};
use crate::ui::widgets::form::{Form, named};

pub struct StyleEditor {
    edited: Style,
}

impl Default for StyleEditor {
    fn default() -> Self {
        Self { edited: Style::Critical }
    }
}

impl StyleEditor {
    pub fn show(&mut self, ui: &mut Ui, popup: &mut PopupSettings) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for style in Style::ALL {
                let button =
                    ui.selectable_value(&mut self.edited, style, ui.translate(style.name()));
                named(button, &tr!(ui, "Style of {style}", style = style.name()));
            }
        });
        let fill = self.edited.color(popup);
        let look = look_of(popup, self.edited);
        let has_shadow = look.shadow > 0.0;
        Form::new(ui, look, &TextStyle::default())
            .row_or("gradient_to", fill.to_value())
            .rows(&["size", "outline", "outline_color", "shadow"])
            .rows(if has_shadow { &["shadow_color", "shadow_offset"] } else { &[] })
            .rows(&["prefix", "suffix"]);
        if ui.button(tr!(ui, "Give every style this outline and shadow")).clicked() {
            let source = look.clone();
            for style in Style::ALL {
                let look = look_of(popup, style);
                let TextStyle { gradient_to, size, prefix, suffix, .. } = look.clone();
                *look = TextStyle { gradient_to, size, prefix, suffix, ..source.clone() };
            }
        }
    }
}

fn look_of(popup: &mut PopupSettings, style: Style) -> &mut TextStyle {
    match style {
        Style::White => &mut popup.style.white,
        Style::Yellow => &mut popup.style.yellow,
        Style::Orange => &mut popup.style.orange,
        Style::Critical => &mut popup.style.critical,
        Style::Heal => &mut popup.style.heal,
    }
}
