//! The Sequence workspace's run.

use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::sim::Life;
use curtaincall::internals::ui::Subject;
use egui::accesskit::Role;
use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;

use crate::ui::User;

pub fn paused_at(secs: &str) -> User {
    let mut user = User::opens_as_programmer(None);
    user.edits(|scene| scene.cues.clear());
    user.clicks("Sequence");
    user.sets("Time", secs);
    user
}

pub fn cues(user: &User) -> Vec<String> {
    user.scene().cues.iter().map(|cue| format!("{} {}", cue.at, cue.command)).collect()
}

fn type_on(user: &mut User, text: &str) {
    user.0.event(egui::Event::Text(text.into()));
    user.settle();
}

#[test]
fn what_is_typed_becomes_a_cue_that_can_be_moved_deleted_and_undone() {
    let mut user = paused_at("5");
    user.types(Role::TextInput, "Console", "kill 1");
    assert_eq!(cues(&user), ["5 Kill 1"]);
    user.sets("Time", "6");
    assert_eq!(user.run().sim.client.mirrors[0].life, Life::Dead);
    assert!(user.app().frames()[0].hud.texts.iter().any(|text| text.text == "You are dead"));

    let flag = user.0.get_by_label("Flag Kill 1").rect().center();
    user.drags(flag, flag + vec2(200.0, 0.0));
    assert!(user.scene().cues[0].at > 8.0);
    user.presses(Modifiers::NONE, Key::Delete);
    assert!(cues(&user).is_empty());
    user.presses(Modifiers::COMMAND, Key::Z);
    user.presses(Modifiers::COMMAND, Key::Z);
    assert_eq!(cues(&user), ["5 Kill 1"]);
}

#[test]
fn the_console_completes_remembers_and_complains() {
    let mut user = paused_at("5");
    user.0.get_by_label("Console").focus();
    user.settle();
    for start in ["fau", "str"] {
        type_on(&mut user, start);
        user.presses(Modifiers::NONE, Key::Tab);
    }
    user.presses(Modifiers::NONE, Key::Enter);
    user.presses(Modifiers::NONE, Key::ArrowUp);
    user.presses(Modifiers::NONE, Key::Enter);
    let commands: Vec<_> = user.scene().cues.iter().map(|cue| cue.command.as_str()).collect();
    assert_eq!(commands, ["Fault streaming_never_ends"; 2]);
    user.types(Role::TextInput, "Console", "Down 99");
    assert!(user.sees("no member has uid 99"));
    assert_eq!(cues(&user).len(), 2);
}

#[test]
fn buttons_and_switches_make_cues_too() {
    let mut user = paused_at("3");
    user.clicks("Borin");
    user.clicks("Down");
    user.clicks("Streaming never ends");
    assert_eq!(cues(&user), ["3 Down 3", "0 Fault streaming_never_ends"]);
    user.clicks("Streaming never ends");
    user.clicks("Watch");
    assert_eq!((cues(&user).len(), user.scene().game.local_player), (1, Some(3)));
}

#[test]
fn the_timeline_steps_scrubs_and_loops_a_range() {
    let mut user = paused_at("10");
    let now = |user: &User| user.run().now.secs();
    user.presses(Modifiers::NONE, Key::Period);
    assert_eq!(now(&user), 10.05);
    let lane = user.0.get_by_label("Borin on the client").rect();
    user.drags(lane.center(), lane.left_center() + vec2(3.0, 0.0));
    assert!(now(&user) < 1.0);
    user.0.state_mut().clock(Subject::Fight).range = Some([4.0, 5.0].map(Ticks::from_secs));
    user.presses(Modifiers::NONE, Key::Space);
    user.0.run_steps(30);
    assert!((4.0..=5.0).contains(&now(&user)));
    assert!(user.0.state_mut().clock(Subject::Fight).playing);
}

#[test]
fn an_example_opens_from_the_file_menu_on_its_run() {
    let mut user = User::opens_as_programmer(None);
    user.clicks("File");
    for label in ["Examples", "A wipe"] {
        user.0.get_by_label_contains(label).click();
        user.settle();
    }
    assert!(user.app().title().starts_with("A wipe"));
    assert!(user.sees("Flag Down 3"));
}
