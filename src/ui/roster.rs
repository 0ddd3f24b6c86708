//! The lists on the left: the party, the body types and the enemy types.

use egui::{Button, Color32, RichText, Ui, vec2};

use super::selection::Selection;
use crate::base::language::{Translator, tr};
use crate::scene::{
    BodyType, EnemyType, MAX_BODY_TYPES, MAX_ENEMY_TYPES, MAX_MEMBERS, Member, Scene,
};
use crate::ui::widgets::form::{icon_button, named};
use crate::ui::widgets::theme;

struct Entry {
    swatch: Option<Color32>,
    title: String,
    detail: RichText,
}

/// One list and how to pick from it.
struct List<'a> {
    title: &'a str,
    noun: &'a str,
    limit: usize,
    select: fn(usize) -> Selection,
}

impl List<'_> {
    fn show<T>(
        &self,
        ui: &mut Ui,
        items: &mut Vec<T>,
        selection: &mut Option<Selection>,
        describe: impl Fn(&T) -> Entry,
        create: impl FnOnce(&[T]) -> T,
    ) {
        if self.heading(ui, items.len()) {
            items.push(create(items));
            *selection = Some((self.select)(items.len() - 1));
        }
        let mut removed = None;
        for (index, item) in items.iter().enumerate() {
            let entry = describe(item);
            let this = Some((self.select)(index));
            ui.horizontal(|ui| {
                if entry_button(ui, &entry, *selection == this).clicked() {
                    *selection = if *selection == this { None } else { this };
                }
                if icon_button(ui, "×", &tr!(ui, "Remove {name}", name = entry.title)).clicked() {
                    removed = Some(index);
                }
            });
        }
        if let Some(index) = removed {
            items.remove(index);
            *selection = None;
        }
        ui.add_space(6.0);
    }

    /// Returns whether to add one.
    fn heading(&self, ui: &mut Ui, count: usize) -> bool {
        let add = |ui: &mut Ui| {
            let button = ui.add_enabled(count < self.limit, Button::new(tr!(ui, "+ Add")));
            let full = tr!(ui, "The limit is {limit}.", limit = self.limit);
            named(button, &tr!(ui, "Add {noun}", noun = self.noun))
                .on_disabled_hover_text(full)
                .clicked()
        };
        egui::Sides::new().show(ui, |ui| ui.strong(format!("{} ({count})", self.title)), add).1
    }
}

fn entry_button(ui: &mut Ui, entry: &Entry, selected: bool) -> egui::Response {
    let indent = if entry.swatch.is_some() { 12.0 } else { 0.0 };
    let room = egui::Atom { size: Some(vec2(indent, 1.0)), ..Default::default() };
    let button =
        Button::selectable(selected, (room, entry.title.as_str())).right_text(entry.detail.clone());
    let response =
        ui.add_sized(vec2(ui.available_width() - 24.0, theme::ROW_HEIGHT), button.truncate());
    if let Some(color) = entry.swatch {
        ui.painter().circle_filled(response.rect.left_center() + vec2(11.0, 0.0), 5.0, color);
    }
    named(response, &entry.title)
}

/// The lowest positive id that is free.
fn free_id<T>(items: &[T], id: impl Fn(&T) -> i64) -> i64 {
    (1..).find(|&free| items.iter().all(|item| id(item) != free)).unwrap_or_default()
}

pub fn party(ui: &mut Ui, scene: &mut Scene, selection: &mut Option<Selection>) {
    let language = ui.language();
    let Scene { members, body_types, .. } = scene;
    let describe = |member: &Member| {
        let body_type = body_types.iter().find(|body_type| body_type.id == member.body_type);
        Entry {
            swatch: Some(theme::color32(member.outfit_color())),
            title: language.translate(member.title()),
            detail: RichText::new(
                language
                    .translate(body_type.map_or(tr!(language, "Default").into(), BodyType::title)),
            )
            .weak(),
        }
    };
    let create = |members: &[Member]| {
        let uid = free_id(members, |member| member.uid);
        let body_type = body_types.get(body_types.len() / 2).map_or(0, |body_type| body_type.id);
        Member {
            uid,
            name: tr!(language, "Player {uid}", uid),
            role_id: 1100 + uid,
            body_type,
            ..Member::default()
        }
    };
    let list = List {
        title: tr!(language, "Party"),
        noun: tr!(language, "member"),
        limit: MAX_MEMBERS,
        select: Selection::Member,
    };
    list.show(ui, members, selection, describe, create);
}

pub fn body_types(ui: &mut Ui, scene: &mut Scene, selection: &mut Option<Selection>) {
    let language = ui.language();
    let describe = |body: &BodyType| Entry {
        swatch: None,
        title: language.translate(body.title()),
        detail: RichText::new(tr!(
            language,
            "r {radius:.0}, h {height:.0}",
            radius = body.radius,
            height = body.height
        ))
        .weak(),
    };
    let create =
        |types: &[BodyType]| BodyType { id: free_id(types, |body| body.id), ..BodyType::default() };
    let list = List {
        title: tr!(language, "Body types"),
        noun: tr!(language, "body type"),
        limit: MAX_BODY_TYPES,
        select: Selection::BodyType,
    };
    list.show(ui, &mut scene.body_types, selection, describe, create);
}

pub fn enemy_types(ui: &mut Ui, scene: &mut Scene, selection: &mut Option<Selection>) {
    let language = ui.language();
    let level = scene.game.detail;
    let describe = |enemy: &EnemyType| Entry {
        swatch: None,
        title: language.translate(enemy.title()),
        detail: match enemy.detail > level {
            true => RichText::new(tr!(language, "not drawn at this detail")).color(theme::CAUTION),
            false => RichText::new(tr!(
                language,
                "{count} × {health:.0} health",
                count = enemy.count,
                health = enemy.health
            ))
            .weak(),
        },
    };
    let create = |types: &[EnemyType]| EnemyType {
        id: free_id(types, |enemy| enemy.id),
        ..EnemyType::default()
    };
    let list = List {
        title: tr!(language, "Enemies"),
        noun: tr!(language, "enemy type"),
        limit: MAX_ENEMY_TYPES,
        select: Selection::EnemyType,
    };
    list.show(ui, &mut scene.enemy_types, selection, describe, create);
    if scene.enemy_types.is_empty() && scene.hits.log.is_none() {
        ui.weak(tr!(language, "Add an enemy for the stream to hit, or choose a hit log."));
    }
}
