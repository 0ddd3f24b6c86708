//! The inspector's group for the team's own results screen: its pictures, its nameplates and its cards.

use egui::{Button, Ui};

use crate::base::language::{Translator, text, tr};
use crate::scene::{BadgeAt, BadgeSettings, Fit, MAX_BADGES, Scene, ShownIn};
use crate::ui::command::ViewportCommand;
use crate::ui::common::entry_list::removable_heading;
use crate::ui::common::ui_rects;
use crate::ui::context::PanelContext;
use crate::ui::files::file_use::FileUse;
use crate::ui::menu_command::MenuCommand;
use crate::ui::widgets::{WidgetContext, note, show_each};

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let widgets = context.widgets;
    ui.horizontal_wrapped(|ui| {
        if ui.button(tr!(ui, "Add a UI picture…")).clicked() {
            context.outbox.send(MenuCommand::Import(FileUse::ResultsScreen));
        }
        for (title, badge) in [
            (tr!(ui, "Add nameplates"), BadgeSettings::default()),
            (tr!(ui, "Add cards"), BadgeSettings::card()),
        ] {
            if ui.add_enabled(context.scene.badges.len() < MAX_BADGES, Button::new(title)).clicked()
            {
                add_badge(context.scene, badge, context.preview.stage().rig.implied_frame());
                context.outbox.send(ViewportCommand::ShowPhoto);
            }
        }
    });
    widgets.form(ui, &mut context.scene.settlement).rows(&["panel_height"]);
    show_each(ui, &mut context.scene.badges, |ui, _, badge| show_badge(ui, widgets, badge));
    ui_rects::show(ui, context, ShownIn::Photo);
}

/// The adaptive fit's frame makes room for it.
fn add_badge(scene: &mut Scene, badge: BadgeSettings, implied_frame: [f64; 4]) {
    if scene.camera.fit == Fit::Adaptive {
        let mut frame = scene.camera.frame.unwrap_or(implied_frame);
        let room = (badge.share_of_screen() * 100.0).ceil() / 100.0;
        match badge.at {
            BadgeAt::Head => frame[1] = frame[1].max(implied_frame[1] + room),
            BadgeAt::Feet | BadgeAt::Bottom => frame[3] = frame[3].min(1.0 - room),
        }
        scene.camera.frame = Some(frame).filter(|it| it[3] - it[1] > room).or(scene.camera.frame);
    }
    scene.badges.push(badge);
}

/// Returns whether it stays.
fn show_badge(ui: &mut Ui, widgets: WidgetContext, badge: &mut BadgeSettings) -> bool {
    let (title, baseline) = match badge.at {
        BadgeAt::Bottom => (text!("Cards"), BadgeSettings::card()),
        BadgeAt::Head | BadgeAt::Feet => (text!("Nameplates"), BadgeSettings::default()),
    };
    let title = ui.translate(title);
    let is_removed = removable_heading(ui, &title, Some(&tr!(ui, "Remove {name}", name = title)));
    let (is_plain, has_name, shows_card) =
        (badge.picture.is_none(), badge.name_size > 0.0, badge.shows_card);
    widgets
        .form_against(ui, badge, &baseline)
        .rows(&["at", "size", "gap", "picture", "shows_card"])
        .rows_if(is_plain, &["fill", "opacity"])
        .rows(&["name_size"])
        .rows_if(has_name, &["name_color", "name_at"]);
    if shows_card {
        note(ui, text!("Select a role in the Party tab to choose its card art."));
    }
    !is_removed
}
