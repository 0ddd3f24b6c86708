//! Replacing a hand-off's data while the game runs, and clearing what an earlier export left.

use curtaincall::internals::base::problem::Problem;
use curtaincall::internals::export::handoff::Handoff;
use curtaincall::internals::ui::MenuCommand;
use egui_kittest::kittest::Queryable;

use crate::support::{Folder, assert_mentions};
use crate::ui::User;

fn handoff(files: &[(&str, &str)]) -> Handoff {
    let mut handoff = Handoff::default();
    handoff.files.extend(files.iter().map(|&(name, text)| (name.into(), text.into())));
    handoff
}

fn export(folder: &Folder, files: &[(&str, &str)]) -> Vec<Problem> {
    handoff(files).write(&folder.path(""), &Default::default(), &Default::default()).unwrap()
}

fn update(folder: &Folder, files: &[(&str, &str)]) -> Option<Problem> {
    handoff(files).write_data(&folder.path(""), &Default::default(), &Default::default()).unwrap()
}

#[test]
fn an_update_changes_only_data_and_a_later_export_knows_it_for_its_own() {
    let folder = Folder::new();
    export(&folder, &[("tables/A.csv", "1"), ("data/look", "1"), ("data/old", "1")]);
    assert_eq!(update(&folder, &[("data/look", "2"), ("data/new", "2")]), None);
    assert_eq!([folder.read("tables/A.csv"), folder.read("data/look")], ["1", "2"]);
    assert!(!folder.path("data/old").exists());
    assert_eq!(export(&folder, &[("tables/A.csv", "3"), ("data/look", "3")]), []);
    assert!(!folder.path("data/new").exists());
}

#[test]
fn an_update_spares_a_file_that_someone_has_edited() {
    let folder = Folder::new();
    export(&folder, &[("data/look", "1"), ("data/photo", "1")]);
    folder.write("data/look", "mine");
    for text in ["2", "3"] {
        let warning = update(&folder, &[("data/look", text), ("data/photo", text)]);
        assert_mentions(warning.unwrap(), &["edited data/look;"]);
        assert_eq!([folder.read("data/look"), folder.read("data/photo")], ["mine", text]);
    }
}

#[test]
fn an_export_clears_earlier_files_at_any_depth_and_ignores_the_studios_build() {
    let folder = Folder::new();
    let earlier = ["code/popups.h", "popups/glyphs.png", "runtime/src/old/a.rs", "proof/a.png"];
    export(&folder, &earlier.map(|name| (name, "1")));
    folder.write("runtime/target/release/lib.a", "built");
    folder.write("runtime/Cargo.lock", "built");
    let files = [("runtime/src/lib.rs", "2")];
    assert_eq!(export(&folder, &files), []);
    assert_eq!(folder.names(), ["files.txt", "runtime"]);
    assert!(!folder.path("runtime/src/old").exists());
    assert_eq!(folder.read("runtime/target/release/lib.a"), "built");
    folder.write("runtime/src/c/mine.rs", "mine");
    assert_mentions(&export(&folder, &files)[0], &["runtime/src/c/mine.rs"]);
}

#[test]
fn the_window_writes_each_edit_until_another_scene_is_opened() {
    let folder = Folder::new();
    let list = || std::fs::read_to_string(folder.path("files.txt")).unwrap_or_default();
    let mut user = User::opens(None);
    user.clicks("File");
    user.0.get_by_label_contains("Keep the game up to date").click();
    user.settle();
    user.picks_file(&folder.path(""));
    user.waits_until(|_| list().contains(" data/"));
    assert!(user.sees("Keeping the game up to date"));
    let before = list();
    user.edits(|scene| scene.popup.colors.yellow.0 = [1, 2, 3]);
    user.waits_until(|_| list() != before);
    assert!(!folder.path("tables").exists());

    let ctx = user.0.ctx.clone();
    user.0.state_mut().run(&ctx, MenuCommand::Undo);
    user.waits_until(|_| list() == before);
    user.clicks("File");
    user.0.get_by_label_contains("Open the demo").click();
    user.settle();
    assert!(!user.sees("Keeping the game up to date"));
}
