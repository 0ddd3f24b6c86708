//! Files that change outside, and work that a crash leaves behind.

use std::path::Path;

use curtaincall::internals::ui::UserState;
use egui::{Key, Modifiers};

use crate::support::{Folder, assert_mentions};
use crate::ui::User;

fn with_fov(fov: &str) -> String {
    format!("format = 1\n[camera]\nfov = {fov} # tuned\n")
}

fn fov(user: &User) -> f64 {
    user.preview().scene.camera.fov
}

/// As many editors save.
fn save_by_renaming(folder: &Folder, name: &str, text: &str) {
    std::fs::rename(folder.write("draft~", text), folder.path(name)).unwrap();
}

#[test]
fn the_scene_follows_its_file_and_keeps_the_last_good_one() {
    let folder = Folder::new();
    let mut user = User::opens(Some(&folder.write("a.toml", with_fov("50"))));
    for next in ["51", "52"] {
        save_by_renaming(&folder, "a.toml", &with_fov(next));
        user.waits_until(|user| fov(user).to_string() == next);
    }
    folder.write("a.toml", with_fov("wide"));
    user.waits_until(|user| user.sees("a.toml, line 3"));
    assert_eq!(fov(&user), 52.0);
    folder.write("a.toml", with_fov("53"));
    user.waits_until(|user| fov(user) == 53.0);
    assert!(!user.sees("line 3"));
    assert!(!user.has_unsaved_changes());
}

#[test]
fn a_linked_file_is_read_again_and_a_broken_one_changes_nothing() {
    let folder = Folder::new();
    let mut user =
        User::opens(Some(&folder.write("a.toml", "format = 1\nhits.log = 'logs/a.csv'")));
    let hits = |user: &User| user.app().derived().hit_playback().combat.hits.count();
    user.waits_until(|user| user.sees("there is no such file"));
    folder.write("logs/a.csv", "time,amount\n1,5\n");
    user.waits_until(|user| hits(user) == 1);
    save_by_renaming(&folder, "logs/a.csv", "time,amount\n1,five\n");
    user.waits_until(|user| user.sees("a.csv, line 2"));
    assert_eq!((hits(&user), user.has_unsaved_changes()), (1, false));
    save_by_renaming(&folder, "logs/a.csv", "time,amount\n1,5\n2,6\n");
    user.waits_until(|user| hits(user) == 2);
    assert!(!user.sees("a.csv, line 2"));
}

#[test]
fn a_texture_beside_a_model_is_followed_too() {
    let folder = Folder::new();
    let mut model: serde_json::Value =
        serde_json::from_str(include_str!("../../assets/examples/adventurer.gltf")).unwrap();
    model["images"] = serde_json::json!([{ "uri": "skin.png" }]);
    folder.write("hero.gltf", model.to_string());
    let paint = |level| image::RgbImage::from_pixel(2, 2, image::Rgb([level; 3]));
    paint(0).save(folder.path("skin.png")).unwrap();
    let scene = "format = 2\n[[body_type]]\nid = 1\nmodel = 'hero.gltf'";
    let mut user = User::opens(Some(&folder.write("a.toml", scene)));
    let file = |user: &User| user.preview().scene.body(1).figure().map(|it| it.file.clone());
    user.waits_until(|user| file(user).is_some());
    // The model's parts are found on another thread.
    std::thread::sleep(std::time::Duration::from_millis(500));
    user.settle();
    let before = file(&user);
    paint(255).save(folder.path("skin.png")).unwrap();
    user.waits_until(|user| file(user) != before);
}

#[test]
fn an_outside_change_never_replaces_unsaved_edits_unasked() {
    for (answers, kept) in
        [(&["Merge"][..], 40.0), (&["Theirs: 70°", "Merge"], 70.0), (&["Load the file"], 70.0)]
    {
        let folder = Folder::new();
        let mut user = User::opens(Some(&folder.write("a.toml", with_fov("50"))));
        user.sets("FOV", "40");
        folder.write("a.toml", with_fov("70") + "# theirs\n");
        // At once, before the watcher has told of it.
        user.presses(Modifiers::COMMAND, Key::S);
        assert!(user.sees("Mine: 40°"));
        assert_eq!(fov(&user), 40.0);
        assert_mentions(folder.read("a.toml"), &["70"]);

        for answer in answers {
            user.clicks(answer);
        }
        user.presses(Modifiers::COMMAND, Key::S);
        assert_mentions(folder.read("a.toml"), &[&format!("fov = {kept}"), "# theirs"]);
        if kept == 70.0 {
            user.presses(Modifiers::COMMAND, Key::Z);
        }
        assert_eq!(fov(&user), 40.0);
    }
}

#[test]
fn changes_that_break_a_rule_only_together_can_be_mended_or_saved_over() {
    for is_mended in [true, false] {
        let folder = Folder::new();
        let mut user = User::opens(Some(&folder.write("a.toml", with_fov("50"))));
        user.edits(|scene| scene.camera.min_distance = 500.0);
        folder.write("a.toml", with_fov("50") + "max_distance = 450\n");
        user.presses(Modifiers::COMMAND, Key::S);
        assert!(user.sees("the changes break a rule") && user.sees("is above camera.max_distance"));

        if is_mended {
            user.edits(|scene| scene.camera.min_distance = 420.0);
            user.settle();
            assert!(!user.sees("the changes break a rule"));
            user.clicks("Merge");
            user.presses(Modifiers::COMMAND, Key::S);
            assert_mentions(folder.read("a.toml"), &["min_distance = 420", "max_distance = 450"]);
        } else {
            user.clicks("Save mine over it");
            let saved = folder.read("a.toml");
            assert!(saved.contains("min_distance = 500") && !saved.contains("450"), "{saved}");
        }
        assert!(!user.has_unsaved_changes() && !user.sees("Load the file"));
    }
}

#[test]
fn a_save_keeps_a_colleagues_unrelated_edit() {
    let folder = Folder::new();
    let mut user = User::opens(Some(&folder.write("a.toml", with_fov("50"))));
    user.sets("FOV", "40");
    folder.write("a.toml", with_fov("50") + "[popup]\ntext_scale = 123\n");
    user.presses(Modifiers::COMMAND, Key::S);
    assert_mentions(folder.read("a.toml"), &["fov = 40", "text_scale = 123"]);
}

fn at_home(folder: &Folder, scene: Option<&Path>) -> User {
    User::with_user_state(scene, UserState::at(folder.path("home")))
}

/// Edits, and lets the two seconds of the autosave pass. Dropping the user then stands for a crash.
fn with_unsaved_work(folder: &Folder, scene: Option<&Path>) -> User {
    let mut user = at_home(folder, scene);
    user.sets("FOV", "33");
    user.0.run_steps(12);
    user
}

#[test]
fn unsaved_work_is_offered_back_after_a_crash() {
    let folder = Folder::new();
    let path = folder.write("a.toml", with_fov("50") + "[reference]\nscreenshot = 'shots/a.png'\n");
    let crashing = with_unsaved_work(&folder, Some(&path));
    assert!(!at_home(&folder, None).sees("unsaved work"), "that window is still open");
    drop(crashing);

    at_home(&folder, None).clicks("Ask next time");
    let mut second = at_home(&folder, None);
    assert!(second.sees("your changes to a.toml"));
    second.clicks("Recover");
    drop(second);
    let mut user = at_home(&folder, None);
    user.clicks("Recover");
    assert_eq!((user.app().title().as_str(), fov(&user)), ("a.toml* - Curtain Call", 33.0));
    user.presses(Modifiers::COMMAND, Key::S);
    assert_mentions(folder.read("a.toml"), &["fov = 33.0 # tuned", "'shots/a.png'"]);
    assert_eq!(std::fs::read_dir(folder.path("home/recovery")).unwrap().count(), 0);
}

#[test]
fn work_with_no_file_is_recovered_too_and_dropped_work_is_not() {
    let folder = Folder::new();
    drop(with_unsaved_work(&folder, None));
    let mut user = at_home(&folder, None);
    user.clicks("Recover");
    assert_eq!((fov(&user), user.scene().members.len()), (33.0, 8));
    user.presses(Modifiers::COMMAND, Key::S);
    user.picks_file(&folder.path("b.toml"));
    assert_eq!(
        User::opens(Some(&folder.path("b.toml"))).app().project.scene(),
        user.app().project.scene()
    );

    let mut quitter = with_unsaved_work(&folder, None);
    quitter.presses(Modifiers::COMMAND, Key::Q);
    quitter.clicks("Don't save");
    quitter.0.state_mut().write_user_state();
    drop(quitter);
    assert!(!at_home(&folder, None).sees("unsaved work"));
}

#[test]
fn recovery_warns_if_the_file_is_no_longer_the_one_that_was_edited() {
    let folder = Folder::new();
    let mut user = with_unsaved_work(&folder, Some(&folder.write("a.toml", with_fov("50"))));
    folder.write("a.toml", with_fov("70"));
    user.sets("FOV", "34");
    user.0.state_mut().write_user_state();
    drop(user);
    let mut second = at_home(&folder, None);
    assert!(second.sees("The file has been changed since"));
    second.clicks("Recover");
    second.sets("FOV", "35");
    second.0.state_mut().write_user_state();
    drop(second);
    assert!(at_home(&folder, None).sees("The file has been changed since"), "after another crash");
}

#[test]
fn a_hand_off_replaces_an_earlier_one_and_nothing_else() {
    let folder = Folder::new();
    for _ in 0..2 {
        folder.run("export -o ours").expect(0);
    }
    folder.write("theirs/README.txt", "Notes");
    assert_mentions(
        folder.run("export -o theirs").expect(2).stderr,
        &["README.txt", "there already"],
    );
    assert_eq!(folder.read("theirs/README.txt"), "Notes");
}

#[test]
fn work_whose_note_has_no_fingerprint_is_offered_back_too() {
    let folder = Folder::new();
    let path = folder.write("a.toml", with_fov("50"));
    folder.write("home/recovery/unsaved-1.origin", path.to_str().unwrap());
    folder.write("home/recovery/unsaved-1.toml", with_fov("33"));
    let mut user = at_home(&folder, None);
    user.clicks("Recover");
    assert_eq!((fov(&user), user.app().title()), (33.0, "a.toml* - Curtain Call".into()));
}
