//! The editor of which lane a rule's hits go to, and of that lane.

use egui::{Button, Ui};

use crate::base::language::{Translator, text, tr};
use crate::scene::{LaneSettings, MAX_LANES, PopupSettings};
use crate::ui::widgets::WidgetContext;

pub fn show(ui: &mut Ui, widgets: WidgetContext, popup: &mut PopupSettings, rule_index: usize) {
    if !popup.lanes.is_empty() || popup.rules[rule_index].lane.is_some() {
        let names = popup.lanes.iter().map(|lane| (lane.name.clone(), lane.name.clone()));
        widgets.form(ui, &mut popup.rules[rule_index]).optional_list_row(
            "lane",
            text!("None: on the target"),
            names,
        );
    }
    match popup.lane_of(&popup.rules[rule_index]) {
        Some(index) => show_lane(ui, widgets, popup, index),
        None => {
            let button = ui.add_enabled(
                popup.lanes.len() < MAX_LANES,
                Button::new(tr!(ui, "Send them to a new lane")),
            );
            if button
                .on_hover_text(tr!(
                    ui,
                    "A fixed place on the screen, where new lines push older ones along."
                ))
                .clicked()
            {
                let mut names = (1..).map(|number| ui.translate(text!("Lane {number}", number)));
                let name = names
                    .find(|name| popup.lanes.iter().all(|lane| lane.name != *name))
                    .unwrap_or_default();
                popup.rules[rule_index].lane = Some(name.clone());
                popup.lanes.push(LaneSettings { name, ..LaneSettings::default() });
            }
        }
    }
}

fn show_lane(ui: &mut Ui, widgets: WidgetContext, popup: &mut PopupSettings, index: usize) {
    let users: Vec<_> = (0..popup.rules.len())
        .filter(|&rule| popup.lane_of(&popup.rules[rule]) == Some(index))
        .collect();
    let mut lane = popup.lanes[index].clone();
    widgets.unmarked_form(ui, &mut lane).rows(&["name"]);
    widgets.form(ui, &mut lane).rows(&["at", "align", "pushes", "spacing", "lines"]);
    let is_removed = ui.button(tr!(ui, "Remove this lane")).clicked();

    // Rules know a lane by its name, so it must stay its own.
    if popup
        .lanes
        .iter()
        .any(|other| other.name.trim().to_lowercase() == lane.name.trim().to_lowercase())
    {
        lane.name.clone_from(&popup.lanes[index].name);
    }
    if is_removed || lane.name != popup.lanes[index].name {
        users
            .into_iter()
            .for_each(|rule| popup.rules[rule].lane = (!is_removed).then(|| lane.name.clone()));
    }
    popup.lanes.splice(index..=index, (!is_removed).then_some(lane));
}
