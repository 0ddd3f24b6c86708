//! The inspector's group for the titles that the results award.

use egui::{Button, Ui};

use crate::base::language::{Translator, text, tr};
use crate::scene::{MAX_TITLES, Scene, Stat, Title, TitleInUse};
use crate::ui::common::entry_list::removable_heading;
use crate::ui::widgets::{WidgetContext, show_each};

/// A scene that lists no titles has the built-in ones. The first edit copies them into it.
pub fn show(ui: &mut Ui, widgets: WidgetContext, scene: &mut Scene) {
    let editable = |title: TitleInUse| Title {
        name: ui.translate(title.name),
        stat: title.stat,
        level: title.level,
    };
    let before: Vec<_> = match scene.titles.is_empty() {
        true => scene.titles_in_use().into_iter().map(editable).collect(),
        false => scene.titles.clone(),
    };
    let mut titles = before.clone();
    show_each(ui, &mut titles, |ui, _, title| {
        let name = ui.translate(title.shown_name());
        let button_name = (before.len() > 1).then(|| tr!(ui, "Remove {title}", title = name));
        let is_removed = removable_heading(ui, &name, button_name.as_deref());
        let stats = Stat::ALL.iter().map(|&stat| (stat, stat));
        widgets
            .unmarked_form(ui, title)
            .rows(&["name"])
            .optional_list_row("stat", text!("Nothing: the MVP"), stats)
            .rows(&["level"]);
        !is_removed
    });
    if ui.add_enabled(titles.len() < MAX_TITLES, Button::new(tr!(ui, "Add a title"))).clicked() {
        titles.push(Title {
            name: tr!(ui, "Runner-up").into(),
            stat: Some(Stat::Damage),
            level: 2,
        });
    }
    if titles != before {
        scene.titles = titles;
    }
}
