//! Tables, curves and the clipboard in the interface.

use egui::{Event, Key, Modifiers, OutputCommand};
use egui_kittest::kittest::Queryable;
use glam::dvec3;

use crate::linked_tables::{CAMERAS, linked_scene};
use crate::support::{Folder, assert_mentions, assert_near};
use crate::ui::User;

impl User {
    /// What the next frames put on the clipboard.
    pub fn copied(&mut self) -> String {
        for _ in 0..4 {
            self.0.step();
            for command in &self.0.output().platform_output.commands {
                if let OutputCommand::CopyText(text) = command {
                    return text.clone();
                }
            }
        }
        panic!("nothing was copied");
    }

    fn pastes(&mut self, text: &str) {
        self.0.event(Event::Paste(text.into()));
        self.settle();
    }
}

fn with_cameras(folder: &Folder) -> User {
    let mut user = User::opens(Some(&linked_scene(folder, CAMERAS)));
    user.clicks("Sequence");
    user.clicks("Roles");
    user.waits_until(|user| user.preview().scene.tables.curves.is_some());
    user
}

#[test]
fn a_vector_and_a_colour_copy_and_paste_unreals_text() {
    let mut user = User::opens(None);
    user.clicks("Spots");
    user.0.get_by_label("Origin").hover();
    user.settle();
    user.pastes("(X=1.5,Z=-2)");
    assert_eq!(user.scene().unlisted_dungeon.spot.origin, dvec3(1.5, 0.0, -2.0));
    user.0.event(Event::Copy);
    assert_eq!(user.copied(), "(X=1.500000,Y=0.000000,Z=-2.000000)");
    user.pastes("(Pitch=5)");
    assert!(user.sees("The clipboard: Origin: should look like"));

    user.clicks("Popups");
    user.0.get_by_role_and_label(egui::accesskit::Role::Label, "Yellow").click_secondary();
    user.settle();
    user.clicks("Paste");
    user.pastes("(R=0,G=0.5,B=1,A=1)");
    assert_eq!(user.scene().popup.colors.yellow.0, [0, 188, 255]);
}

#[test]
fn a_roles_edit_is_shown_and_then_written_without_losing_someone_elses() {
    let folder = Folder::new();
    let mut user = with_cameras(&folder);
    user.clicks("Look through it");
    assert_near(user.app().frames()[0].world.view.pose.location, [240.0, 0.0, 160.0]);
    user.sets("Offset Y", "-30");
    assert!(user.sees("First, CameraOffset: from (240, 150) to (240, -30, 150)"));
    assert_eq!(folder.read("cameras.csv"), CAMERAS);

    folder.write("cameras.csv", CAMERAS.replace("kept", "theirs"));
    user.clicks("Write the table");
    user.waits_until(|user| user.sees("There are no changes to write."));
    let expected = CAMERAS
        .replace("kept", "theirs")
        .replace("X=240,Z=150", "X=240.000000,Y=-30.000000,Z=150.000000");
    assert_eq!(folder.read("cameras.csv"), expected);
    assert!(!user.has_unsaved_changes());
}

#[test]
fn a_roles_camera_comes_from_the_free_camera_or_from_a_copied_actor() {
    let folder = Folder::new();
    let mut user = with_cameras(&folder);
    user.clicks("Set from the free camera");
    let [free, role] = [0, 1].map(|picture| user.app().frames()[picture].world.view.pose);
    assert!(free.location.distance(role.location) < 0.01);
    assert_eq!(free.rotation, role.rotation);

    user.clicks("Line-up");
    user.0.get_by_label("Copy as a CameraActor").click_accesskit();
    let actor = user.copied();
    user.clicks("Sequence");
    user.clicks("Roles");
    user.clicks("Paste a CameraActor");
    user.pastes(&actor);
    assert!(
        user.app().frames()[1]
            .world
            .view
            .pose
            .location
            .distance(user.preview().stage().shot.pose.location)
            < 0.01
    );
    user.0.get_by_label("Copy the row").click_accesskit();
    assert_mentions(user.copied(), &["(RoleId=1101,CameraOffset=(X=", "Ours=\"kept\")"]);
}

#[test]
fn a_roles_curve_is_edited_linted_and_baked() {
    let folder = Folder::new();
    let mut user = with_cameras(&folder);
    user.clicks("Role's curve");
    user.clicks("Channel Y");
    assert!(!user.has_unsaved_changes());
    user.clicks("Tween key 2");
    user.sets("Tween key value", "0.5");
    assert!(user.sees("the Y channel ends at 0.500"));
    user.clicks("Write as CSV…");
    user.picks_file(&folder.path("baked"));
    assert_eq!(folder.read("baked.csv"), "0,0,0,0\n1,1,0.5,1\n");
}

#[test]
fn a_tables_body_type_is_edited_and_written_back() {
    let folder = Folder::new();
    folder.write("bodies.csv", "---,BodyType,Radius,Height\nDwarf,1,40,70\nElf,2,30,95\n");
    let scene = folder
        .write("scene.toml", "format = 1\n[body_table]\nfile = 'bodies.csv'\nheight_is = 'half'\n");
    let mut user = User::opens(Some(&scene));
    user.waits_until(|user| user.sees("Elf"));
    assert!(!user.has_unsaved_changes());
    user.clicks("Elf");
    user.sets("Height", "200");
    user.clicks("Body type table");
    assert_eq!(user.scene().body_types.len(), 1);
    assert!(user.sees("Elf, Height: from 95 to 100"));
    user.clicks("Write the table");
    assert_eq!(
        folder.read("bodies.csv"),
        "---,BodyType,Radius,Height\nDwarf,1,40,70\nElf,2,30,\"100.000000\"\n"
    );
}

#[test]
fn the_hand_off_is_exported_from_the_window() {
    let folder = Folder::new();
    let mut user = User::opens(None);
    user.sets("FOV", "50");
    user.presses(Modifiers::COMMAND, Key::E);
    user.picks_file(&folder.path("out"));
    user.waits_until(|user| user.sees("The hand-off is in"));
    assert_mentions(folder.read("out/framing/constants.ini"), &["CameraFov=50\n"]);
}

#[test]
fn a_review_from_the_window_compares_with_the_pinned_state() {
    let folder = Folder::new();
    let mut user =
        User::opens(Some(&folder.write("a.toml", crate::handoff::small_scene("hits.rate = 0"))));
    user.sets("FOV", "50");
    user.presses(Modifiers::COMMAND, Key::B);
    user.sets("FOV", "45");
    user.presses(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
    user.clicks("Export…");
    user.picks_file(&folder.path("review.html"));
    user.waits_until(|user| user.sees("The review is in"));
    assert_mentions(folder.read("review.html"), &["<td>50°</td><td>45°</td>"]);
}

#[test]
fn a_body_table_hides_no_warning_from_the_window_the_commands_or_the_library() {
    let folder = Folder::new();
    folder.write("bodies.csv", "---,BodyType,Radius,Height\nDwarf,1,40,140\n");
    let scene = folder.write(
        "scene.toml",
        "format = 1\nsettlement.mvp = 77\nbody_table.file = 'bodies.csv'
         member = [{ uid = 1, body_type = 1 }, { uid = 2, body_type = 9 }]",
    );
    let expected = ["line 2: settlement.mvp", "there is no body type 9"];
    let mut user = User::opens(Some(&scene));
    user.waits_until(|user| expected.iter().all(|warning| user.sees(warning)));
    assert!(!user.sees("there is no body type 1"));

    let stderr = folder.run("solve scene.toml").expect(0).stderr;
    assert_mentions(&stderr, &expected);
    assert_eq!(stderr.lines().count(), 2);
    assert_eq!(curtaincall::Scene::open(scene).unwrap().warnings().len(), 2);
}
