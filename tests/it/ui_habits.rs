//! What makes the window one to keep open.

use std::path::PathBuf;

use curtaincall::internals::scene::{GroundKind, LooseText};
use curtaincall::internals::ui::{Subject, UserState, WindowRequest};
use egui::accesskit::Role;
use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;

use crate::linked_tables::CAMERAS;
use crate::support::{Folder, in_project};
use crate::ui::User;

#[test]
fn the_next_window_remembers_the_files_scale_workspace_and_panels() {
    let folder = Folder::new();
    let user_state = || UserState::at(folder.path("home"));
    let mut first = User::with_user_state(
        Some(&folder.write("crypt.toml", "format = 1\ncamera.fov = 44")),
        user_state(),
    );
    let edge = egui::pos2(284.0, 900.0);
    first.drags(edge, edge + vec2(100.0, 0.0));
    first.presses(Modifiers::COMMAND, Key::Num2);
    first.presses(Modifiers::COMMAND, Key::Equals);
    first.0.state_mut().write_user_state();

    let mut user = User::with_user_state(None, user_state());
    assert!(user.sees("Readability"));
    assert_eq!(user.0.ctx.zoom_factor(), 1.1);
    user.presses(Modifiers::COMMAND, Key::Num0);
    user.clicks("Free camera");
    assert!((user.0.get_by_label("Viewport").rect().left() - 384.0).abs() < 3.0);
    user.clicks("File");
    user.0.get_by_label_contains("Open recent").click();
    user.settle();
    user.0.get_by_label_contains("crypt.toml").click();
    user.settle();
    assert_eq!(user.scene().camera.fov, 44.0);
}

#[test]
fn damaged_preferences_mean_the_defaults() {
    let folder = Folder::new();
    for (text, scale) in [("{", 1.0), ("{\"scale\": 1e9, \"later\": 1}", 3.0)] {
        folder.write("home/preferences.json", text);
        assert_eq!(UserState::at(folder.path("home")).preferences.scale, scale);
    }
}

#[test]
fn the_palette_finds_commands_in_either_language_or_by_their_keys() {
    for typed in ["picture copy", "复制画面", "f9"] {
        let mut user = User::opens(None);
        user.presses(Modifiers::COMMAND, Key::K);
        user.types(Role::TextInput, "Search", typed);
        assert_eq!(user.app().request, Some(WindowRequest::CopyPicture), "{typed}");
    }
}

fn drop_file(user: &mut User, path: PathBuf, answer: Option<&str>) {
    user.drops(path);
    if let Some(answer) = answer {
        user.clicks(answer);
    }
}

#[test]
fn every_kind_of_file_can_be_dropped() {
    let folder = Folder::new();
    let mut user = User::opens(None);
    let mut picture = image::RgbaImage::new(20, 4);
    picture.put_pixel(1, 1, image::Rgba([255; 4]));
    picture.save(folder.path("a.png")).unwrap();
    for (path, answer) in [
        (folder.write("cameras.csv", CAMERAS), Some("The camera table")),
        (folder.write("curves/Swoop.csv", "0,0\n1,1"), Some("The chosen role's curve")),
        (
            folder.write("shot.csv", "time,x,y,z,pitch,yaw\n0,500,0,90,0,180"),
            Some("The chosen role's close-up"),
        ),
        (folder.write("land.r16", [0, 128].repeat(4)), None),
        (folder.write("face.ttf", ttf_noto_sans::REGULAR), None),
        (folder.path("a.png"), Some("The icon of critical hits")),
        (in_project("assets/presets/wuxia.toml"), Some("A popup preset")),
        (folder.write("level.glb", ""), Some("Cancel")),
        (folder.write("notes.docx", ""), None),
    ] {
        drop_file(&mut user, path, answer);
    }
    user.waits_until(|user| *user.preview().scene == *user.scene());
    let scene = user.scene();
    let tables = &user.preview().scene.tables;
    assert!(tables.cameras.is_some());
    assert!(tables.curves.is_some());
    assert_eq!(tables.close_ups.len(), 1);
    assert_eq!(
        (scene.unlisted_dungeon.ground.kind, scene.popup.number.key()),
        (GroundKind::Heightmap, "wan")
    );
    assert_eq!(scene.roles[0].curve.as_deref(), Some("/Game/Swoop.Swoop"));
    assert!(user.sees("notes.docx: is not a kind of file"));
}

#[test]
fn when_nothing_moves_nothing_is_redrawn() {
    let folder = Folder::new();
    let path = folder.write("a.toml", curtaincall::internals::scene::Example::DEMO.text);
    let mut user = User::with_user_state(Some(&path), UserState::at(folder.path("home")));
    user.pauses_the_run();
    user.waits_until(|user| user.sees("parties are flawed"));
    for workspace in [Key::Num2, Key::Num1, Key::Num3] {
        user.presses(Modifiers::COMMAND, workspace);
        // The popups are judged in the background, so that is waited for first.
        if workspace == Key::Num2 {
            user.clicks("Readability");
            user.waits_until(|user| user.sees("Mostly lost to") && user.sees("Bright"));
        }
        user.0.run_steps(16);
        assert!(!user.0.ctx.has_requested_repaint(), "{:?}", user.0.ctx.repaint_causes());
    }
}

#[test]
fn pictures_follow_the_displays_scale_up_to_what_the_device_allows() {
    let mut user = User::opens(None);
    user.0.set_size(vec2(1280.0, 720.0));
    let mut widths = Vec::new();
    for (scale, limit) in [(1.0, 8192), (2.0, 8192), (2.0, 1024)] {
        for _ in 0..3 {
            user.0.input_mut().max_texture_side = Some(limit);
            user.0
                .input_mut()
                .viewports
                .entry(egui::ViewportId::ROOT)
                .or_default()
                .native_pixels_per_point = Some(scale);
            user.0.step();
        }
        widths.push(user.app().frames()[0].size.max_element());
    }
    assert!(widths[1].abs_diff(2 * widths[0]) <= 4, "{widths:?}");
    assert_eq!(widths[2], 1024, "{widths:?}");
}

#[test]
fn a_window_that_would_not_fit_its_screen_opens_maximised() {
    use curtaincall::internals::ui::WindowPlacement;
    let opens = |remembered: Option<[f64; 2]>, screen| {
        let remembered = remembered.map(|size| WindowPlacement { size, ..WindowPlacement::FIRST });
        let WindowPlacement { size, maximized, .. } =
            WindowPlacement::on_screen(remembered, screen);
        (size, maximized)
    };
    assert_eq!(opens(None, [1920.0, 1080.0]), ([1600.0, 900.0], false));
    assert_eq!(opens(None, [1600.0, 900.0]), ([1600.0, 900.0], true));
    assert_eq!(opens(None, [1280.0, 720.0]), ([1280.0, 720.0], true));
    assert_eq!(opens(Some([960.0, 1020.0]), [1920.0, 1080.0]), ([960.0, 1020.0], false));
    assert_eq!(opens(Some([2400.0, 0.0]), [1920.0, 1080.0]), ([1920.0, 320.0], true));
}

#[test]
fn the_help_menu_leads_to_the_log() {
    let folder = Folder::new();
    let mut user = User::with_user_state(None, UserState::at(folder.path("home")));
    user.clicks("Help");
    user.0.get_by_label_contains("Copy details").click_accesskit();
    assert!(user.copied().contains(folder.path("home").join("curtaincall.log").to_str().unwrap()));
    user.settle();
    assert!(user.sees("attach that file"));
}

#[test]
fn another_table_is_not_asked_for_the_last_ones_sheet() {
    let folder = Folder::new();
    let mut user = User::opens(None);
    user.edits(|scene| scene.camera_table.sheet = Some(LooseText("Old".into())));
    user.clicks("Sequence");
    user.clicks("Roles");
    user.clicks("Choose Camera table");
    user.picks_file(&folder.write("cameras.csv", CAMERAS));
    let link = &user.scene().camera_table;
    assert!(link.file.is_some() && link.sheet.is_none());
}

#[test]
fn the_playheads_keys_stop_at_the_ends_of_each_timeline() {
    let folder = Folder::new();
    let log = folder.write("late.csv", "time,amount\n100,77\n100.5,78\n");
    let mut user = User::opens(None);
    user.edits(|scene| scene.hits.log = Some(log));
    user.clicks("Popups");
    user.waits_until(|user| user.app().derived().hit_playback().combat.hits.count() == 2);
    let [first, last] = user.app().derived().hit_playback().span();
    let now = |user: &mut User, subject| user.0.state_mut().clock(subject).now;
    for key in [Key::Home, Key::Comma] {
        user.presses(Modifiers::NONE, key);
        assert_eq!(now(&mut user, Subject::Popups), first);
    }
    user.0.state_mut().clock(Subject::Popups).now = last;
    user.presses(Modifiers::NONE, Key::Period);
    assert_eq!(now(&mut user, Subject::Popups), last);

    user.clicks("Sequence");
    user.clicks("Close-ups");
    user.presses(Modifiers::NONE, Key::Comma);
    assert_eq!(now(&mut user, Subject::Role).secs(), 0.0);
}
