//! The part of the Hits tab that asks who is meant by the names that only the log has.

use egui::{ComboBox, Label, RichText, Ui};

use crate::base::language::{Text, Translator, text, tr};
use crate::base::user_text::excerpt;
use crate::popup::UnknownName;
use crate::scene::{Combatant, DEFAULT_HEALTH, EnemyType, MAX_ALIASES, MAX_ENEMY_TYPES, Scene};
use crate::ui::common::entry_list::{REMOVE_BUTTON_WIDTH, free_id};
use crate::ui::widgets::{WidgetContext, cell, icon_button, named, note, note_the_rest, theme};

const MOST_UNKNOWN_LISTED: usize = 20;
const LIST_HEIGHT: f32 = 360.0;

pub fn show(ui: &mut Ui, widgets: WidgetContext, scene: &mut Scene, unknown: &[UnknownName]) {
    if unknown.is_empty() && scene.hits.aliases.is_empty() {
        return;
    }
    widgets.group(ui, text!("Names in the log"), true, |ui| {
        show_aliases(ui, scene);
        if !unknown.is_empty() {
            note(ui, text!("The scene has nobody by these names. Until you say who they are, their hits land on an enemy."
                ),
            );
        }
        for name in unknown.iter().take(MOST_UNKNOWN_LISTED) {
            let answer = ui.horizontal(|ui| ask_who(ui, scene, &name.pattern, None)).inner;
if let Some(meant) = answer.filter(|_| scene.hits.aliases.len() < MAX_ALIASES) {
add_if_new(meant, &name.pattern, scene);
scene.hits.aliases.push(scene.alias_for(name.pattern.clone(), meant));
            }
        }
        note_the_rest(ui, unknown.len(), MOST_UNKNOWN_LISTED);
    });
    ui.separator();
}

fn show_aliases(ui: &mut Ui, scene: &mut Scene) {
    let mut removed = None;
    for (index, alias) in scene.hits.aliases.clone().into_iter().enumerate() {
        ui.horizontal(|ui| {
            if let Some(meant) = ask_who(ui, scene, &alias.name, scene.meant_by(&alias)) {
                add_if_new(meant, &alias.name, scene);
                scene.hits.aliases[index] = scene.alias_for(alias.name.clone(), meant);
            }
            if icon_button(ui, "×", &tr!(ui, "Forget who {name} is", name = alias.name)).clicked()
            {
                removed = Some(index);
            }
        });
    }
    removed.inspect(|&index| _ = scene.hits.aliases.remove(index));
}

/// A new enemy type is answered with the place that it will have.
fn ask_who(ui: &mut Ui, scene: &Scene, name: &str, meant: Option<Combatant>) -> Option<Combatant> {
    let width = (ui.available_width() - REMOVE_BUTTON_WIDTH) / 2.0 - ui.spacing().item_spacing.x;
    let color = if meant.is_some() { theme::TEXT } else { theme::CAUTION };
    cell(ui, width, |ui| ui.add(Label::new(RichText::new(excerpt(name)).color(color)).truncate()));
    let title = meant.map_or(text!("Who is it?"), |meant| title_of(meant, scene));
    let list = ComboBox::from_id_salt((name, meant)).width(width).height(LIST_HEIGHT).truncate();
    let list = cell(ui, width, |ui| {
        list.selected_text(ui.translate(title)).show_ui(ui, |ui| show_choices(ui, scene, meant))
    });
    named(list.response, &tr!(ui, "Who {name} is", name));
    list.inner.flatten()
}

fn show_choices(ui: &mut Ui, scene: &Scene, meant: Option<Combatant>) -> Option<Combatant> {
    let has_room = scene.enemy_types.len() < MAX_ENEMY_TYPES;
    let makes_type = has_room && ui.button(tr!(ui, "A new enemy type")).clicked();
    let mut answer = makes_type.then_some(Combatant::EnemyType(scene.enemy_types.len()));
    let enemies: Vec<_> = (0..scene.enemy_types.len()).map(Combatant::EnemyType).collect();
    let members = (0..scene.members.len()).map(Combatant::Member).collect();
    for (heading, choices) in [(tr!(ui, "Enemies"), enemies), (tr!(ui, "Party"), members)] {
        note(ui, heading);
        for choice in choices {
            if ui
                .selectable_label(meant == Some(choice), ui.translate(title_of(choice, scene)))
                .clicked()
            {
                answer = Some(choice);
            }
        }
    }
    answer
}

fn title_of(combatant: Combatant, scene: &Scene) -> Text {
    match combatant {
        Combatant::Member(place) => scene.members[place].title(),
        Combatant::EnemyType(place) => scene.enemy_types[place].title(),
    }
}

fn add_if_new(meant: Combatant, name: &str, scene: &mut Scene) {
    if meant == Combatant::EnemyType(scene.enemy_types.len()) {
        let id = free_id(&scene.enemy_types, |enemy| enemy.id);
        let name = name.trim_end_matches(['*', '_', ' ']).into();
        let health = scene.hits.target_health.unwrap_or(DEFAULT_HEALTH);
        scene.enemy_types.push(EnemyType { id, name, health, ..EnemyType::default() });
    }
}
