//! What leads a newcomer, and what keeps the window still.

use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::scene::{GroundKind, UiRect};
use curtaincall::internals::ui::{MenuCommand, PanelCommand, UserState};
use egui::accesskit::Role;
use egui::{Key, Modifiers, OutputCommand};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::adventurer::adventurer;
use crate::support::{Folder, assert_mentions};
use crate::ui::User;

fn runs(user: &mut User, command: MenuCommand) {
    let ctx = user.0.ctx.clone();
    user.0.state_mut().run(&ctx, command);
}

#[test]
fn each_job_of_the_first_start_leads_to_its_place_and_is_offered_once() {
    for (job, proof) in [
        ("Fix the group photo", "Find fixes…"),
        ("Design numbers", "Drag the two lines"),
        ("Make a close-up", "Key the free camera"),
        ("Bring your level", "Path"),
    ] {
        let folder = Folder::new();
        let opens = || User::with_user_state(None, UserState::at(folder.path("home")));
        let mut user = opens();
        user.clicks(job);
        user.waits_until(|user| user.sees(proof));
        user.0.state_mut().write_user_state();
        assert!(!opens().sees(job));
    }
}

#[test]
fn the_help_menu_offers_the_jobs_again_wherever_the_last_one_led() {
    let folder = Folder::new();
    let mut user = User::with_user_state(None, UserState::at(folder.path("home")));
    user.clicks("Fix the group photo");
    user.waits_until(|user| user.sees("Find fixes…"));
    runs(&mut user, MenuCommand::OfferJobs);
    user.settle();
    assert!(user.sees("What did you come to do?"));
}

#[test]
fn a_new_scene_takes_a_level_from_the_import_menu_and_saves_its_photo() {
    let folder = Folder::new();
    let mut user = User::opens(None);
    for (engine, axis) in
        [("Unreal 5.3 or later", "maintain_y"), ("Unreal 5.2 or earlier", "maintain_x")]
    {
        user.presses(Modifiers::COMMAND, Key::N);
        user.clicks(engine);
        assert_eq!(user.scene().camera.axis.key(), axis);
    }
    assert_eq!((user.scene().members.len(), user.has_unsaved_changes()), (4, false));
    user.presses(Modifiers::COMMAND, Key::P);
    user.clicks("Export…");
    user.picks_file(&folder.path("photo"));
    user.waits_until(|user| user.sees("The picture is in"));
    assert_eq!(image::open(folder.path("photo.png")).unwrap().height(), 1080);

    user.presses(Modifiers::COMMAND, Key::K);
    user.types(Role::TextInput, "Search", "import level");
    user.picks_file(&folder.write("level.glb", adventurer(4).to_glb()));
    user.waits_until(|user| user.scene().unlisted_dungeon.ground.kind == GroundKind::Mesh);
}

#[test]
fn the_search_finds_and_edits_another_workspaces_setting_in_either_language() {
    for typed in ["link delay", "延迟"] {
        let mut user = User::opens(None);
        user.types(Role::TextInput, "Search all settings", typed);
        user.sets("Delay", "0.25");
        assert_eq!(user.scene().link.delay, 0.25);
        assert!(!user.sees("Focal length"));
        user.clicks("End the search");
        assert!(user.sees("Focal length"));
    }
}

#[test]
fn what_needs_code_can_be_hidden_unless_it_was_changed() {
    let mut user = User::opens(None);
    user.clicks("Popups");
    user.edits(|scene| scene.popup.crowd.hide_zero = true);
    assert!(user.sees("Keep on screen"));
    user.clicks("Only what the game has");
    assert!(!user.sees("Keep on screen"));
    assert!(user.sees("Hide zero") && user.sees("White below"));

    user.types(Role::TextInput, "Search all settings", "crowds");
    assert!(user.sees("Hide zero") && !user.sees("Keep on screen"));
}

#[test]
fn bad_text_is_named_without_moving_the_toolbar_until_the_next_edit() {
    let mut user = User::opens(None);
    let toolbar = |user: &User| user.0.get_by_label("Screen wall").rect();
    let before = toolbar(&user);
    for (role, field, text, complaint) in [
        (Role::TextInput, "Another screen", "wide", "Another screen: "),
        (Role::SpinButton, "FOV", "6o", "\"6o\" is not a number"),
        (Role::SpinButton, "FOV", "500", "The nearest was taken"),
    ] {
        user.types(role, field, text);
        assert!(user.sees(complaint), "{text}");
        assert_eq!(toolbar(&user), before);
        user.sets("Pitch", &(user.scene().camera.pitch + 1.0).to_string());
        assert!(!user.sees(complaint), "{text}");
    }
}

#[test]
fn backticks_are_shown_as_quotes_and_a_bug_report_has_the_messages() {
    let folder = Folder::new();
    let mut user = User::opens(Some(&folder.write("typo.toml", "format = 1\n[camera]\nfvo = 3\n")));
    assert!(user.sees("“fov”") && !user.sees("`"));
    runs(&mut user, MenuCommand::CopyBugReport);
    user.0.step();
    let [OutputCommand::CopyText(report)] = &user.0.output().platform_output.commands[..] else {
        panic!("nothing was copied")
    };
    assert_mentions(report, &[env!("CARGO_PKG_VERSION"), "typo.toml, line 3"]);
}

#[test]
fn a_clip_starts_as_the_part_that_the_timeline_is_zoomed_to() {
    let mut user = User::opens(None);
    user.pauses_the_run();
    user.clicks("Sequence");
    user.waits_until(|user| user.app().derived().run.at_playhead().is_some());
    let ctx = user.0.ctx.clone();
    let shown = [10.5, 14.0].map(Ticks::from_secs);
    user.0.state_mut().run(&ctx, PanelCommand::GoToPhase { start: shown[0], shown });
    user.settle();
    user.clicks("Export a clip…");
    let secs = |label| user.0.get_by_label(label).accesskit_node().numeric_value();
    assert_eq!([secs("Clip from"), secs("Clip to")], [Some(10.0), Some(14.0)]);
}

#[test]
fn the_programmers_tools_are_behind_one_switch() {
    let mut user = User::opens(None);
    user.clicks("Sequence");
    let seen = |user: &User| {
        ["Faults", "Console", "Watchdogs", "on the server", "CPU "].map(|it| user.sees(it))
    };
    assert_eq!(seen(&user), [false; 5]);
    runs(&mut user, MenuCommand::ToggleProgrammerTools);
    user.settle();
    assert_eq!(seen(&user), [true; 5]);
}

#[test]
fn escape_ends_typing_first_and_then_the_selection() {
    let mut user = User::opens(None);
    user.clicks("Aria");
    user.0.get_by_role_and_label(Role::TextInput, "Name").focus();
    user.settle();
    for is_still_selected in [true, false] {
        user.presses(Modifiers::NONE, Key::Escape);
        assert_eq!(user.sees("Selected member"), is_still_selected);
    }
}

#[test]
fn a_new_member_plays_the_role_that_nobody_has() {
    let folder = Folder::new();
    folder.write("hero.glb", adventurer(6).to_glb());
    let scene = "format = 2\nmember = [{ uid = 1, role_id = 7 }]\ncast = [{ role_id = 7 }, { role_id = 9, model = 'hero.glb', pose = 'Idle' }]";
    let mut user = User::opens(Some(&folder.write("a.toml", scene)));
    user.clicks("Add member");
    assert_eq!(user.scene().members[1].role_id, 9);
}

#[test]
fn a_share_is_typed_as_a_percentage_on_either_keyboard() {
    let mut user = User::opens(None);
    user.clicks("Popups");
    for (typed, share) in [("30%", 0.3), ("25", 0.25), ("１２。５％", 0.125)] {
        user.sets("White below", typed);
        assert_eq!(user.scene().popup.white_below, share);
    }
}

#[test]
fn a_tier_is_not_called_by_a_colour_that_it_has_lost() {
    let mut user = User::opens(None);
    user.clicks("Popups");
    assert!(user.sees("Yellow"));
    user.edits(|scene| scene.popup.colors.yellow = scene.popup.colors.white);
    user.settle();
    assert!(user.sees("Medium hit") && user.sees("Light hit below"));
    assert!(user.0.query_by_label("Yellow").is_none());
    user.edits(|scene| scene.popup.style.orange.name = "Smash".into());
    user.settle();
    assert!(user.sees("Smash above"));
    let values = user.preview().scene.placed_values();
    let shown = |key: &str| {
        let it = values.iter().find(|it| it.key == key).unwrap();
        [it.place.english(), it.label.english(), it.setting.describe(&it.value).english()]
    };
    assert_eq!(shown("popup.colors.yellow")[1], "Medium hit");
    assert_eq!(shown("popup.style.orange.size")[0], "Popups › Styles › Smash");
    assert_eq!(shown("popup.orange_above")[1..], ["Smash above", "66.7%"]);
}

#[test]
fn what_needs_code_is_said_once() {
    let mut user = User::opens(None);
    assert!(!user.sees("Needs code"));
    user.edits(|scene| (scene.camera.yaw, scene.camera.roll, scene.camera.fov) = (5.0, 5.0, 50.0));
    user.settle();
    assert!(user.sees("Needs code: 2"));
}

#[test]
fn a_file_that_is_chosen_in_the_search_goes_only_to_the_row_that_asked() {
    let folder = Folder::new();
    let path = folder.path("panel.png");
    let pixel = |_, y| image::Rgba([0, 0, 0, if y > 13 { 255 } else { 0 }]);
    image::RgbaImage::from_fn(32, 18, pixel).save(&path).unwrap();
    let mut user = User::opens(None);
    user.edits(|scene| scene.ui_rects = vec![UiRect::default(); 2]);
    user.types(Role::TextInput, "Search all settings", "UI picture");
    user.clicks("Choose UI picture");
    user.picks_file(&path);
    let have_one: Vec<_> = user.scene().ui_rects.iter().map(|it| it.picture.is_some()).collect();
    assert_eq!(have_one, [true, false]);
}

#[test]
fn an_imported_preset_tells_of_its_mistyped_keys() {
    let folder = Folder::new();
    let mut user = User::opens(None);
    user.drops(folder.write("look.toml", "format = 1\n[popup.motion]\nlifetime = 3\ngravty = 1\n"));
    user.clicks("A popup preset");
    assert!(user.sees("gravty"));
}
