//! The Party tab: the members, the cast and the body types.

use egui::{RichText, Ui};

use crate::base::language::{Language, Text, Translator, text, tr};
use crate::project::casting::{add_cast, free_role_id};
use crate::scene::{BodyType, CastRole, MAX_BODY_TYPES, MAX_CAST, MAX_MEMBERS, Member, Scene};
use crate::ui::command::PanelCommand;
use crate::ui::common::entry_list::{EntryList, ListRow, free_id};
use crate::ui::context::PanelContext;
use crate::ui::selection::ListEntry;
use crate::ui::tabs::TabPanel;
use crate::ui::widgets::{Question, theme};
use crate::world::Body;

/// With no cast, a new member's role is this plus their uid, as in the demo.
const FIRST_ROLE_ID: i64 = 1100;

pub struct PartyTab;

impl TabPanel for PartyTab {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let count_before = context.scene.members.len();
        show_members(ui, context);
        if context.preview.scene.photo_depends_on_mvp() {
            let members = context.scene.members.iter().map(|member| (member.uid, member.title()));
            context.widgets.form(ui, &mut context.scene.settlement).optional_list_row(
                "mvp",
                text!("The server's choice"),
                members,
            );
            ui.add_space(6.0);
        }
        show_cast(ui, context);
        show_body_types(ui, context);

        // Whoever works on the scene's own party wants to see it.
        let is_at_work = matches!(context.selection.entry, Some(ListEntry::Member(_)))
            || context.scene.members.len() != count_before;
        if is_at_work && context.project.trial_party().is_some() {
            context.outbox.send(PanelCommand::TryParty(None));
        }
    }
}

fn show_members(ui: &mut Ui, context: &mut PanelContext) {
    let language = ui.language();
    let loaded = &context.preview.scene;
    let Scene { members, body_types, cast, .. } = &mut *context.scene;
    let describe = |member: &Member| {
        let body_type = body_types.iter().find(|body_type| body_type.id == member.body_type);
        let role = loaded.cast_role(member.role_id).map(CastRole::title);
        let detail =
            language.translate(role.unwrap_or(body_type.map_or(text!("Default"), BodyType::title)));
        let row = ListRow::new(language.translate(member.title()), RichText::new(detail).weak());
        ListRow { swatch: Some(theme::color32(member.outfit_color())), ..row }
    };
    let create = |members: &[Member]| {
        let uid = free_id(members, |member| member.uid);
        let middle_body_type = body_types.get(body_types.len() / 2);
        let players_of =
            |role: &&CastRole| members.iter().filter(|it| it.role_id == role.role_id).count();
        let rarest_role = cast.iter().min_by_key(players_of);
        Member {
            uid,
            name: tr!(language, "Player {uid}", uid),
            role_id: rarest_role.map_or(FIRST_ROLE_ID + uid, |role| role.role_id),
            body_type: rarest_role
                .and_then(|role| role.body_type)
                .or(middle_body_type.map(|it| it.id))
                .unwrap_or(0),
            ..Member::default()
        }
    };
    let list = EntryList {
        title: tr!(language, "Party"),
        noun: tr!(language, "member"),
        max_entries: MAX_MEMBERS,
        entry_at: ListEntry::Member,
        selected: context.selection.entry,
    };
    list.show(ui, context.outbox, members, describe, create);
}

fn show_body_types(ui: &mut Ui, context: &mut PanelContext) {
    let language = ui.language();
    let loaded = &context.preview.scene;
    let describe = |body: &BodyType| sized_row(language, body.title(), &loaded.body(body.id));
    let create =
        |types: &[BodyType]| BodyType { id: free_id(types, |body| body.id), ..BodyType::default() };
    let list = EntryList {
        title: tr!(language, "Body types"),
        noun: tr!(language, "body type"),
        max_entries: MAX_BODY_TYPES,
        entry_at: ListEntry::BodyType,
        selected: context.selection.entry,
    };
    list.show(ui, context.outbox, &mut context.scene.body_types, describe, create);
}

fn show_cast(ui: &mut Ui, context: &mut PanelContext) {
    let language = ui.language();
    let loaded = &context.preview.scene;
    let describe = |role: &CastRole| {
        let title = loaded.cast_role(role.role_id).unwrap_or(role).title();
        sized_row(language, title, &loaded.body_of_role(role.role_id))
    };
    let new_role = CastRole { role_id: free_role_id(context.scene, ""), ..CastRole::default() };
    let list = EntryList {
        title: tr!(language, "Cast"),
        noun: tr!(language, "role"),
        max_entries: MAX_CAST,
        entry_at: ListEntry::CastRole,
        selected: context.selection.entry,
    };
    list.show(ui, context.outbox, &mut context.scene.cast, describe, |_| new_role);

    let hint = tr!(
        ui,
        "Each character in the folder becomes a role, and the sweep then tries every party of roles."
    );
    let button = ui.button(tr!(ui, "Add a folder of models…")).on_hover_text(hint);
    let question = Question::open("cast folder", tr!(ui, "Choose a folder of models"), &[]);
    if let Some(folder) = context.widgets.choose_file(button.clicked(), question) {
        let warnings = context.outbox.report(add_cast(context.scene, &folder));
        context.outbox.warn_of_all(warnings.unwrap_or_default());
    }
    ui.add_space(8.0);
}

fn sized_row(language: Language, title: Text, &Body { radius, height, .. }: &Body) -> ListRow {
    let size = tr!(language, "r {radius:.0}, h {height:.0}", radius, height);
    ListRow::new(language.translate(title), RichText::new(size).weak())
}
