//! Judging and composing the photo in the window: flaws, fixes, formations, dungeons and spots.

use curtaincall::internals::scene::{Fit, FormationShape, GroundKind};
use egui::accesskit::Role;
use egui::{Key, Modifiers};
use glam::dvec3;

use crate::support::Folder;
use crate::ui::User;

impl User {
    fn clicks_in_the_world(&mut self, point: glam::DVec3) {
        let at = self.spots(point);
        self.0.hover_at(at);
        self.0.drag_at(at);
        self.0.drop_at(at);
        self.settle();
    }

    fn waits_to_see(&mut self, text: &str) {
        self.waits_until(|user| user.sees(text));
    }
}

#[test]
fn from_the_badge_to_the_applied_fix_and_back() {
    let mut user = User::opens(None);
    user.edits(|scene| scene.check.party_size = [1, 3]);
    user.waits_to_see("83 of 83 parties are flawed");
    user.clicks("✖ Photo");
    assert!(user.sees("Worst parties"));
    user.clicks("Map: Cropped");
    user.clicks("Cropped: 6 of 6 judged parties of 1 at 21:9");
    assert!(user.sees("From the sweep"));
    let wall = user.app().frames();
    assert_eq!(wall.len(), 3);
    assert_eq!(wall[0].world.characters.len(), 1);
    assert!(wall[0].world.characters[0].highlight.is_some());

    let before = user.scene().clone();
    user.clicks("Find fixes…");
    user.waits_to_see("Apply: The adaptive fit");
    assert!(user.sees("A small party: ") && user.sees("A large party: "));
    let frames = user.app().frames();
    let sizes: Vec<_> = frames.iter().map(|frame| frame.world.characters.len()).collect();
    assert!(sizes.windows(8).any(|row| row == [1, 1, 1, 1, 3, 3, 3, 3]), "{sizes:?}");
    assert_eq!(sizes.len(), 3 + 8 + 1, "only the column that is flawed has a worst party");
    user.clicks("Apply: Constants only");
    user.waits_to_see("None of 83 parties is flawed");
    assert!(!user.sees("Worst parties") && !user.sees("worst party") && !user.sees("Save CSV"));
    assert_eq!(user.app().frames()[0].world.characters[0].highlight, None);
    user.presses(Modifiers::COMMAND, Key::Z);
    assert_eq!(*user.scene(), before);
    user.clicks("Back to my party");
    assert_eq!(user.preview().stage().slots.len(), 8);
}

#[test]
fn the_line_ups_photo_has_no_fight() {
    let mut user = User::opens(None);
    user.clicks("Photo");
    let shown = |user: &User| {
        let photo = &user.app().frames()[0];
        (photo.world.characters.len(), photo.popups.is_some(), user.sees("Play"))
    };
    assert_eq!(shown(&user), (8, false, false));
}

#[test]
fn a_formation_is_chosen_by_its_thumbnail_and_a_member_is_dragged_out_of_it() {
    let mut user = User::opens(None);
    user.edits(|scene| scene.camera.fit = Fit::Adaptive);
    user.clicks("Formation");
    user.waits_to_see("None flawed");
    assert_eq!(user.app().frames().len(), FormationShape::ALL.len() + 2);
    user.clicks("Choose V");
    assert_eq!(user.scene().formation.shape, FormationShape::V);

    let before = user.preview().stage().slots.clone();
    let feet = before[4].feet;
    user.clicks_in_the_world(before[4].body.centre(feet));
    let goal = feet + dvec3(100.0, 0.0, 0.0);
    user.drags(user.spots(feet), user.spots(goal));
    assert_eq!(user.scene().formation.shape, FormationShape::Custom);
    for (slot, (now, was)) in user.preview().stage().slots.iter().zip(before).enumerate() {
        let expected = if slot == 4 { goal } else { was.feet };
        assert!(now.feet.distance(expected) < 1.0, "slot {slot} is at {}", now.feet);
    }
    user.presses(Modifiers::COMMAND, Key::Z);
    assert_eq!(user.scene().formation.shape, FormationShape::V);
}

#[test]
fn a_dungeon_is_added_spoilt_and_mended_from_the_spot_finder() {
    let mut user = User::opens(None);
    user.edits(|scene| {
        scene.camera.fit = Fit::Adaptive;
        scene.check.party_size = [1, 2];
    });
    user.clicks("Dungeons");
    user.clicks("Add a dungeon");
    user.types(Role::TextInput, "Name", "Crypt");
    user.sets("Origin X", "2800");
    user.waits_to_see("27 of 54 parties are flawed");
    assert!(user.sees("None flawed"));
    assert!(user.sees("27 flawed"));
    user.clicks("Put the arena on the floor");
    assert!(!user.sees("of the arena"));

    user.clicks("Spots");
    user.clicks("Find spots");
    user.waits_to_see("The photo works");
    user.clicks_in_the_world(dvec3(1500.0, 0.0, -45.0));
    user.waits_to_see("None of 54 parties is flawed");
    let [first, crypt] = &user.scene().listed_dungeons[..] else { panic!("there are two") };
    assert_eq!((first.spot.origin.x, first.ground.kind), (0.0, GroundKind::Dungeon));
    assert!(crypt.spot.origin.distance(dvec3(1500.0, 0.0, -45.0)) < 100.0, "{}", crypt.spot.origin);

    user.chooses("Dungeon", "Dungeon 1");
    assert_eq!(user.preview().stage().site.origin.x, 0.0);
}

#[test]
fn the_badge_is_not_green_while_a_level_is_missing() {
    let folder = Folder::new();
    let dungeons = "[{}, { ground = { kind = 'mesh', file = 'gone.glb' } }]";
    let path = folder
        .write("a.toml", format!("format = 1\ncamera.fit = 'adaptive'\ndungeon = {dungeons}"));
    let mut user = User::opens(Some(&path));
    user.clicks("Dungeons");
    user.waits_to_see("None flawed");
    assert!(user.sees("No level"));
    assert!(user.sees("? Photo") && user.sees("gone.glb"));
    assert!(!user.sees("None of 8"));
}
