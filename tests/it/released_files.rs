//! Scenes, looks, preferences and unsaved work, as each release wrote or read them.
//!
//! A release's own code wrote its fixtures in `/tmp/user`, with `home` as the user's data folder and
//! `game` as their project. `every-key.toml` was filled in from the release's schema. They are frozen,
//! because files like them are on users' disks. For a later release, add another folder.

use std::fs;
use std::path::{Path, PathBuf};

use curtaincall::internals::base::language::Language;
use curtaincall::internals::scene::{AxisRule, Document, Preset, Scene};
use curtaincall::internals::ui::{UserState, WindowPlacement, Workspace};

use crate::scene_file::assert_holds;
use crate::support::{Folder, assert_mentions, in_project, output};

const FIRST: &str = "tests/fixtures/release-9f28d34";
const SECOND: &str = "tests/fixtures/release-31366e2";
/// The scene that was being edited, relative to the fixtures.
const EDITED_SCENE: &str = "game/地牢.toml";
const WRITTEN_IN: &str = "/tmp/user";

/// A copy of the fixtures, since opening unsaved work locks it. Each note of unsaved work holds its
/// scene's absolute path, which is changed to the copy's.
fn users_disk(release: &str) -> Folder {
    let folder = Folder::new();
    let fixtures = in_project(release);
    for entry in walkdir::WalkDir::new(&fixtures) {
        let path = entry.unwrap().into_path();
        if path.is_dir() {
            continue;
        }
        let mut text = fs::read_to_string(&path).unwrap();
        if path.extension() == Some("origin".as_ref()) {
            let moved = folder.path(EDITED_SCENE);
            text = text.replace(&format!("{WRITTEN_IN}/{EDITED_SCENE}"), moved.to_str().unwrap());
        }
        folder.write(path.strip_prefix(&fixtures).unwrap().to_str().unwrap(), text);
    }
    folder
}

/// Fails unless `scene` has every value that is written in the file.
fn assert_holds_file(path: &Path, mut scene: Scene) {
    let toml: toml_edit::DocumentMut = fs::read_to_string(path).unwrap().parse().unwrap();
    assert_holds(toml.as_table(), &mut scene);
}

#[test]
fn a_look_opens_whole() {
    for release in [FIRST, SECOND] {
        let path = in_project(release).join("game/look.toml");
        assert!(Preset::is_one(&path));
        let (look, warnings) = Preset::open(&path).unwrap();
        assert_eq!(warnings, []);
        let popup = Scene::default().popup.with_look_of(&look);
        assert!(
            release != FIRST || popup.style.critical.icon.as_ref().unwrap().ends_with("暴击.png")
        );
        assert_holds_file(&path, Scene { popup, ..Scene::default() });
    }
}

#[test]
fn scenes_open_whole_and_mean_the_same_once_saved() {
    let folder = users_disk(SECOND);
    for name in ["game/every-key.toml", "game/group-photo.toml", EDITED_SCENE] {
        let path = folder.path(name);
        let mut opened = Document::open(Some(&path), &[]).unwrap();
        assert!(opened.warnings.iter().all(|it| !it.to_string().contains("unknown key")), "{name}");
        assert_eq!(opened.scene.camera.axis, AxisRule::MaintainX);
        assert_holds_file(&path, opened.scene.clone());

        let first_line = folder.read(name).lines().next().unwrap().to_owned();
        opened.document.save(&opened.scene, &output(&path)).unwrap();
        assert_eq!(Document::open(Some(&path), &[]).unwrap().scene, opened.scene);
        assert!(folder.read(name).starts_with(&first_line));
    }
}

#[test]
fn the_second_releases_preferences_and_unsaved_work_open_whole() {
    let folder = users_disk(SECOND);
    let UserState { preferences, orphans, .. } = UserState::at(folder.path("home"));
    assert_eq!(
        (preferences.language, preferences.workspace),
        (Some(Language::Chinese), Workspace::Popups)
    );
    assert!(preferences.has_chosen_a_job && preferences.hides_what_needs_code);

    assert_eq!(orphans.len(), 2);
    for orphan in orphans {
        let mut expected = Document::open(Some(&folder.path(EDITED_SCENE)), &[]).unwrap().scene;
        if orphan.origin.is_some() {
            expected.camera.fov = 33.0;
            expected.popup.crowd.merge_window = 0.25;
            expected.members[0].name = "阿雅".into();
        } else {
            expected.formation.space = 35.0;
        }
        assert!(!orphan.has_diverged);
        assert_eq!(orphan.open().unwrap().scene, expected);
    }
}

#[test]
fn preferences_open_whole() {
    let folder = users_disk(FIRST);
    let preferences = UserState::at(folder.path("home")).preferences;
    assert_eq!(preferences.language, Some(Language::Chinese));
    assert_eq!(preferences.scale, 1.2);
    let window =
        WindowPlacement { size: [1440.0, 810.5], position: Some([-1800, 40]), maximized: true };
    assert_eq!(preferences.window, Some(window));
    let panel_sizes = ["inspector", "lanes", "lists"].map(|name| preferences.panels[name]);
    assert_eq!(panel_sizes, [400.0, 260.0, 300.0]);
    assert_eq!(preferences.workspace, Workspace::Sequence);
    let recent =
        [EDITED_SCENE, "game/look.toml"].map(|name| PathBuf::from(format!("{WRITTEN_IN}/{name}")));
    assert_eq!(preferences.recent, recent);
    assert!(preferences.has_chosen_a_job);
}

#[test]
fn unsaved_changes_to_a_file_open_whole_and_save_into_it() {
    let folder = users_disk(FIRST);
    let path = folder.path(EDITED_SCENE);
    let orphans = UserState::at(folder.path("home")).orphans;
    let orphan = orphans.iter().find(|orphan| orphan.origin.as_ref() == Some(&path)).unwrap();
    assert!(!orphan.has_diverged, "the file's fingerprint is the same in every release");

    let mut expected = Document::open(Some(&path), &[]).unwrap().scene;
    expected.camera.fov = 33.0;
    expected.popup.crowd.merge_window = 0.25;
    let mut added = expected.members[0].clone();
    added.uid = 2;
    added.name = "小满".into();
    expected.members.push(added);
    let mut recovered = orphan.open().unwrap();
    assert_eq!(recovered.warnings, []);
    assert_eq!(recovered.scene, expected);

    assert_eq!(recovered.document.path(), Some(path.as_path()));
    recovered.document.save(&recovered.scene, &output(&path)).unwrap();
    assert_mentions(folder.read(EDITED_SCENE), &["fov = 33.0 # tuned", "\"shots/crypt.png\""]);
}

#[test]
fn unsaved_work_that_never_had_a_file_opens_whole() {
    let folder = users_disk(FIRST);
    let orphans = UserState::at(folder.path("home")).orphans;
    let orphan = orphans.iter().find(|orphan| orphan.origin.is_none()).unwrap();
    let recovered = orphan.open().unwrap();
    assert_eq!(recovered.warnings, []);
    assert_eq!(recovered.document.path(), None);
    assert_eq!(recovered.scene.formation.space, 35.0);
    assert_holds_file(&folder.path("home/recovery/unsaved-MnlLoS.toml"), recovered.scene);
}
