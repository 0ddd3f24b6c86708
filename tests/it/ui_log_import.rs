//! Importing a log that does not load as it is, and saying who its names are.

use curtaincall::internals::formats::hit_log::LogColumn;
use egui::accesskit::Role;
use egui::{Key, Modifiers};
use egui_kittest::Node;
use egui_kittest::kittest::Queryable;

use crate::support::{Folder, assert_mentions};
use crate::ui::User;

const METER: &str = "Elapsed,Event,Caster,Foe,Dealt,Absorbed\n\
    0.5,swing,Aria,Ogre,120,1\n1.0,aura,Aria,Ogre,n/a,\n1.5,spell,Pip,Ogre,900,2\n2.5,swing,Pip,Ogre,75,3\n";

fn chooses(user: &mut User, list_name: &str, option: &str) {
    user.0.get_by_role_and_label(Role::ComboBox, list_name).click();
    user.settle();
    // A list opens over whatever else has the same words.
    let list = user.0.get_by_role_and_label(Role::ComboBox, list_name).rect();
    let distance = |node: &Node| node.rect().distance_to_pos(list.center_bottom());
    let options = user.0.get_all_by_label(option).filter(|node| node.rect().left() >= list.left());
    options.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap().click();
    user.settle();
}

#[test]
fn a_log_that_does_not_load_is_imported_by_choosing_its_columns() {
    let folder = Folder::new();
    let mut user = User::opens(Some(&folder.write("a.toml", "format = 1\n")));
    user.drops(folder.write("meter.txt", METER));
    user.waits_until(|user| user.sees("3 hits, over 2.0 s."));
    assert!(user.scene().hits.log.is_none());

    chooses(&mut user, "What Foe holds", "Target");
    chooses(&mut user, "Values", "spell");
    user.waits_until(|user| user.sees("2 hits, over 2.0 s."));
    // A click outside the list closes it.
    user.clicks("Import meter.txt");
    user.clicks("Import");
    user.waits_until(|user| user.sees("2 hits from the log."));

    user.presses(Modifiers::COMMAND, Key::S);
    assert_mentions(folder.read("a.toml"), &["meter.txt", "Dealt", "Foe", "swing"]);
    assert_eq!(folder.run("popups a.toml --json").expect(0).json()["popups"][1]["value"], 75.0);
    user.presses(Modifiers::COMMAND, Key::Z);
    assert_eq!(user.scene().hits, Default::default());
}

#[test]
fn cancelling_leaves_the_scene_and_a_column_can_be_changed_later() {
    let folder = Folder::new();
    let mut user = User::opens(None);
    user.drops(folder.write("meter.txt", METER));
    user.waits_until(|user| user.sees("3 hits"));
    user.clicks("Cancel");
    assert!(!user.has_unsaved_changes());

    user.drops(folder.write("plain.txt", "time,amount,raw\n1,5,50\n"));
    user.waits_until(|user| user.sees("1 hit from the log."));
    user.clicks("Choose its columns…");
    user.waits_until(|user| user.sees("1 hit, over"));
    chooses(&mut user, "What raw holds", "Amount");
    user.waits_until(|user| user.sees("1 hit, over"));
    user.clicks("Import");
    assert_eq!(user.scene().hits.mapping().column(LogColumn::Amount), Some("raw"));
}

#[test]
fn an_unknown_name_becomes_an_enemy_type_or_is_mapped_to_one() {
    let folder = Folder::new();
    let mut user = User::opens(None);
    user.drops(
        folder.write(
            "a.jsonl",
            ["Dragon_0", "Dragon_1", "Troll"]
                .map(|target| format!("{{\"time\":1,\"amount\":5,\"target\":\"{target}\"}}\n"))
                .concat(),
        ),
    );
    user.waits_until(|user| user.sees("Dragon_*"));
    chooses(&mut user, "Who Dragon_* is", "A new enemy type");
    assert_eq!(user.scene().enemy_types.last().unwrap().name, "Dragon");
    chooses(&mut user, "Who Troll is", "Ogre");
    assert_eq!(user.preview().unknown_names(), []);
    assert_eq!(user.scene().hits.aliases[1].enemy_type, Some(user.scene().enemy_types[0].id));
}

#[test]
fn a_pattern_and_a_time_format_show_their_result_as_they_are_typed() {
    let folder = Folder::new();
    let mut user = User::opens(None);
    user.drops(folder.write("chat.txt", "01m10 Pip hits for 70\n01m14 Pip hits for 95\n"));
    user.waits_until(|user| user.sees("split each line with a pattern"));
    user.types(Role::TextInput, "Line pattern", r"(?<time>\S+) .* (?<amount>\d+)");
    user.waits_until(|user| user.sees("is not a time") && user.sees("What amount holds"));
    user.types(Role::TextInput, "Time format", "%Mm%S");
    user.waits_until(|user| user.sees("2 hits, over 4.0 s."));
    user.clicks("Import");
    assert_eq!(user.scene().hits.time_format.as_deref(), Some("%Mm%S"));
}
