//! The inspector's group for the players' screens and devices.

use egui::{Button, RichText, TextEdit, Ui};

use crate::base::language::{Text, Translator, text, tr};
use crate::base::problem::Problem;
use crate::scene::{MAX_SCREENS, ReadyDevice, Scene, Screen};
use crate::ui::command::Outbox;
use crate::ui::common::entry_list::removable_heading;
use crate::ui::context::PanelContext;
use crate::ui::widgets::{named, show_each, theme};

const COMMON_SCREENS: [(Screen, Text); 9] = [
    (Screen::shape(32.0, 9.0), text!("Super-ultrawide monitor")),
    (Screen::shape(21.0, 9.0), text!("Ultrawide monitor")),
    (Screen::shape(19.5, 9.0), text!("Phone")),
    (Screen::shape(16.0, 9.0), text!("Monitor or TV")),
    (Screen::shape(16.0, 10.0), text!("Laptop or handheld")),
    (Screen::shape(4.0, 3.0), text!("Tablet")),
    (Screen::shape(5.0, 4.0), text!("Older monitor")),
    (Screen::shape(3.0, 4.0), text!("Portrait tablet")),
    (Screen::shape(9.0, 19.5), text!("Portrait phone")),
];
const TYPED_SCREEN_WIDTH: f32 = 84.0;

/// `typed` is a screen that has yet to be entered.
pub fn show(ui: &mut Ui, context: &mut PanelContext, typed: &mut String) {
    let scene = &mut *context.scene;
    ui.horizontal_wrapped(|ui| {
        let listed = &mut scene.camera.screens;
        show_screen_switches(ui, listed);
        let entered = show_typed_screen(ui, context.outbox, typed);
        listed.extend(entered.filter(|screen| !listed.contains(screen)));
    });
    ui.menu_button(tr!(ui, "Devices"), |ui| show_devices(ui, scene));
    context.widgets.form(ui, &mut scene.camera).rows(&["axis", "safe"]);
    show_each(ui, &mut scene.camera.safe_areas, |ui, _, area| {
        let title = tr!(ui, "Safe area on {screen}", screen = area.screen);
        let is_removed =
            removable_heading(ui, &title, Some(&tr!(ui, "Remove {name}", name = title)));
        context.widgets.unmarked_form(ui, area).rows(&["edges"]);
        !is_removed
    });
}

fn show_devices(ui: &mut Ui, scene: &mut Scene) {
    for device in &ReadyDevice::ALL {
        let (name, is_listed) = (ui.translate(&device.name), device.is_in(scene));
        let button = Button::selectable(is_listed, &name)
            .right_text(RichText::new(device.screen.to_string()).weak());
        if named(ui.add_enabled(is_listed || device.fits_in(scene), button), &name).clicked() {
            if is_listed {
                device.remove_from(scene)
            } else {
                device.add_to(scene, tr!(ui, "Camera cut-out"))
            }
        }
    }
}

/// The last listed screen cannot be switched off.
fn show_screen_switches(ui: &mut Ui, listed: &mut Vec<Screen>) {
    ui.spacing_mut().item_spacing.x = 3.0;
    let mut offered = Vec::from(COMMON_SCREENS);
    let is_common = |screen: &Screen| COMMON_SCREENS.iter().any(|(common, _)| common == screen);
    let others = listed.iter().filter(|screen| !is_common(screen));
    offered.extend(others.map(|&screen| (screen, text!("Your own"))));
    for (screen, name) in offered {
        let is_listed = listed.contains(&screen);
        let button = Button::new(screen.to_string()).selected(is_listed);
        if ui.add(button).on_hover_text(ui.translate(name)).clicked() {
            if !is_listed && listed.len() < MAX_SCREENS {
                listed.push(screen);
            } else if listed.iter().any(|other| *other != screen) {
                listed.retain(|other| *other != screen);
            }
        }
    }
}

/// Returns a screen that was entered.
fn show_typed_screen(ui: &mut Ui, outbox: &Outbox, typed: &mut String) -> Option<Screen> {
    let color = typed.parse::<Screen>().is_err().then_some(theme::BAD);
    let field = TextEdit::singleline(typed).hint_text("2560x1080").text_color_opt(color);
    let response =
        named(ui.add(field.desired_width(TYPED_SCREEN_WIDTH)), tr!(ui, "Another screen"));
    let response = response.on_hover_text(tr!(ui, "Type another shape or size, and press Enter."));
    if !response.lost_focus() || typed.trim().is_empty() {
        return None;
    }
    let parsed =
        typed.parse().map_err(|advice| Problem::new(advice).in_field(text!("Another screen")));
    outbox.report(parsed).inspect(|_| typed.clear())
}
