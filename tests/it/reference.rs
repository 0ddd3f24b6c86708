//! The manual's tables of keys and of console commands are made from their declarations.

use std::fmt::Write;

use curtaincall::internals::scene::{
    Child, Fault, InGame, SYNTAX, Scene, Section, Setting, Value, ValueKind,
};

use crate::support::{Folder, in_project};

const MARKER: &str = "<!-- The rest is generated: UPDATE_DOCS=1 scripts/test reference -->\n";

fn written(value: &Value) -> String {
    match value {
        Value::Flag(flag) => flag.to_string(),
        Value::Text(text) => format!("\"{text}\""),
        Value::Record(fields) => format!(
            "({})",
            fields.iter().map(|(_, field)| written(field)).collect::<Vec<_>>().join(", ")
        ),
        Value::List(items) => {
            format!("[{}]", items.iter().map(written).collect::<Vec<_>>().join(", "))
        }
        other => other.as_number().map_or("none".into(), |number| number.to_string()),
    }
}

fn allowed(setting: &Setting) -> String {
    let short =
        |number: f64| if number.abs() >= 1e5 { format!("{number:e}") } else { number.to_string() };
    let (min, max) = setting.limits;
    let range =
        if min <= -1e9 { String::new() } else { format!("{} to {}", short(min), short(max)) };
    let text = match setting.kind {
        ValueKind::Choice(options) => {
            options.iter().map(|(name, _)| format!("`{name}`")).collect::<Vec<_>>().join(", ")
        }
        ValueKind::Assignments => "keys with their values".into(),
        ValueKind::Stops => "a list of stops, each with `at` and `color`".into(),
        ValueKind::Curve => "a curve, shown as (time, value)".into(),
        ValueKind::File if setting.parts.is_empty() => "a folder".into(),
        ValueKind::File => format!("a file: {}", setting.parts.join(", ")),
        ValueKind::Vector => format!("[{}] {range} {}", setting.parts.join(", "), setting.unit),
        _ => format!("{range} {}", setting.unit),
    };
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn describe(out: &mut String, section: &mut dyn Section, path: &str, heading: &str) {
    writeln!(out, "\n### {heading}\n\n| Key | Default | Values | Meaning | In the game |\n| --- | --- | --- | --- | --- |").unwrap();
    for setting in section.settings() {
        let default = if setting.is_id {
            "required".into()
        } else {
            format!("`{}`", written(&section.get(setting.key)))
        };
        let in_game = match setting.in_game {
            InGame::Mirrored => String::new(),
            InGame::PreviewOnly => "preview only".into(),
            InGame::Named(name) => format!("`{name}`"),
            InGame::NeedsCode => "needs code".into(),
        };
        writeln!(
            out,
            "| `{}` | {default} | {} | {} | {in_game} |",
            setting.key,
            allowed(setting),
            setting.help
        )
        .unwrap();
    }
    for (key, child) in section.children() {
        let path = format!("{path}{key}");
        match child {
            Child::Table(mut styles) if path == "popup.style" => {
                let Some(Child::Table(mut style)) = styles.child("white") else {
                    panic!("styles are tables")
                };
                describe(
                    out,
                    &mut *style,
                    "",
                    "`[popup.style.white]`, and the same for `yellow`, `orange`, `critical` and `heal`",
                );
            }
                        // A style's own motion and font, which have no path because five tiers share them.
            Child::Table(_) if ["motion", "font"].contains(&path.trim_start_matches("popup.rule.")) => {
                writeln!(out, "\nIts table `{key}` takes keys of `[popup.{key}]`, which it changes for this style alone.").unwrap()
            }
            Child::Table(_) if path == "enemy_type.popup" => {
                writeln!(out, "\n`[enemy_type.popup]` has the keys of `[popup.party]`.").unwrap()
            }
            Child::Table(mut table) => {
                describe(out, &mut *table, &format!("{path}."), &format!("`[{path}]`"))
            }
            Child::List { entries, limit } => {
                describe(
                    out,
                    &mut *entries.blank(),
                    &format!("{path}."),
                    &format!("`[[{path}]]`, up to {limit}"),
                );
            }
        }
    }
}

#[test]
fn the_scene_reference_is_current() {
    check_page("docs/scene.md", |out| describe(out, &mut Scene::default(), "", "Top level"));
}

#[test]
fn the_command_reference_is_current() {
    check_page("docs/run.md", |out| {
        writeln!(out, "\n| Command | Does |\n| --- | --- |").unwrap();
        for syntax in SYNTAX {
            writeln!(out, "| `{syntax}` | {} |", syntax.help).unwrap();
        }
        writeln!(out, "\n| Fault | Means |\n| --- | --- |").unwrap();
        for fault in Fault::ALL {
            writeln!(out, "| `{}` | {} |", fault.key(), fault.label().english()).unwrap();
        }
    });
}

#[test]
fn the_json_schema_is_current() {
    let path = in_project("assets/scene.schema.json");
    let current = Folder::new().run("schema").expect(0).stdout;
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, current).unwrap();
    } else {
        assert!(
            std::fs::read_to_string(path).unwrap() == current,
            "run UPDATE_DOCS=1 scripts/test reference"
        );
    }
}

fn check_page(path: &str, generate: impl FnOnce(&mut String)) {
    let path = in_project(path);
    let page = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let mut current = format!("{}{MARKER}", page.split_once(MARKER).unwrap().0);
    generate(&mut current);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, current).unwrap();
    } else {
        assert!(page == current, "run UPDATE_DOCS=1 scripts/test reference");
    }
}
