//! The review page's table of changed values.

use maud::{Markup, html};

use super::changes::{ChangedGroup, ChangedValue, EntryFate};
use crate::base::color::Color;
use crate::base::language::{Language, Translator, tr};
use crate::scene::{InGame, Setting, SettingType, Value, ValueKind};

pub fn html(language: Language, groups: Vec<&ChangedGroup>) -> Markup {
    html! {
        h2 { (tr!(language, "Changed values")) }
        @if groups.is_empty() {
            p { (tr!(language, "Nothing has changed.")) }
        } @else {
            table.changes {
                thead { tr { th { (tr!(language, "Setting")) } th { (tr!(language, "Before")) } th { (tr!(language, "After")) } } }
                @for changed in groups { (group(language, changed)) }
            }
        }
    }
}

fn group(language: Language, group: &ChangedGroup) -> Markup {
    let needs_code = group.values.iter().any(|it| it.in_game() == InGame::NeedsCode);
    // Nothing came before these, so one line says it all.
    let is_new = group.fate == Some(EntryFate::Added)
        || group.values.iter().all(|it| it.values[0].1 == Value::Unset);
    html! {
        tbody {
            tr.group {
                th colspan="3" {
                    (language.translate(&group.place)) " "
                    @match group.fate {
                        Some(EntryFate::Added) => { span.good { (tr!(language, "Added")) } }
                        Some(EntryFate::Removed) => { span.bad { (tr!(language, "Removed")) } }
                        None => {}
                    }
                    @if needs_code { " " span.needs-code { (tr!(language, "Needs code")) } }
                }
            }
            @if is_new {
                tr { td colspan="3" {
                    @for change in &group.values {
                        span.item { span.note { (name(language, change)) } " " (value(language,  &change.values[1])) }
                    }
                } }
            } @else {
                @for change in &group.values {
                    tr {
                        td { (name(language, change)) }
                        @for it in &change.values { td { (value(language,  it)) } }
                    }
                }
            }
        }
    }
}

fn name(language: Language, change: &ChangedValue) -> Markup {
    html! {
        span title=(change.key) { (language.translate(&change.label)) }
        @if let InGame::Named(name) = change.in_game() { " " code { (name) } }
    }
}

fn value(language: Language, (setting, value): &(Setting, Value)) -> Markup {
    html! {
        @if let (ValueKind::Color, Ok(color)) = (setting.kind, Color::from_value(value)) {
            span.swatch style=(format!("background: {color}")) {}
        }
        (language.translate(setting.describe(value)))
    }
}
