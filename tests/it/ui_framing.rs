//! The framing lab's interface.

use curtaincall::internals::scene::{GroundKind, Screen};
use curtaincall::internals::world::View;
use egui::{Key, Modifiers, Pos2, vec2};
use egui_kittest::kittest::Queryable;
use glam::{DVec3, dvec3};

use crate::import::floor_glb;
use crate::support::Folder;
use crate::ui::User;

impl User {
    /// Where the free camera shows a point.
    pub fn spots(&self, point: DVec3) -> Pos2 {
        let rect = self.0.get_by_label("Viewport").rect();
        let spot = self.main_view().project(point).unwrap();
        rect.center() + rect.size() * vec2(spot.x as f32, -spot.y as f32) / 2.0
    }

    /// Thumbnails may come before it, but it is the largest picture.
    fn main_view(&self) -> View {
        let frames = self.app().frames();
        frames.iter().max_by_key(|frame| frame.size.element_product()).unwrap().world.view
    }

    pub fn chooses(&mut self, list: &str, option: &str) {
        self.0.get_by_role_and_label(egui::accesskit::Role::ComboBox, list).click();
        self.settle();
        self.clicks(option);
    }
}

#[test]
fn the_party_is_picked_moved_turned_and_widened_by_hand() {
    let mut user = User::opens(None);
    let giant = user.preview().stage().slots[0].clone();
    let head = user.spots(giant.feet + DVec3::Z * 220.0);
    user.0.hover_at(head);
    user.0.drag_at(head);
    user.0.drop_at(head);
    user.settle();
    assert!(user.sees("Their body type: Giant"));

    let centre = giant.body.centre(giant.feet);
    let right = user.app().frames()[0].world.view.pose.rotation.axes().right;
    user.drags(user.spots(centre + right * 85.0), user.spots(centre + right * 100.0));
    assert_eq!(user.scene().body_types[5].radius, Some(100.0));
    user.presses(Modifiers::COMMAND, Key::Z);

    let ring = giant.feet.truncate().length() + 85.0 + 30.0;
    let on_ring = |degrees: f64| glam::DVec2::from_angle(degrees.to_radians()).extend(0.0) * ring;
    user.drags(user.spots(on_ring(0.0)), user.spots(on_ring(-20.0)));
    assert_eq!(user.scene().unlisted_dungeon.spot.yaw, -20.0);

    user.drags(user.spots(DVec3::ZERO), user.spots(dvec3(400.0, 0.0, 0.0)));
    assert_eq!(
        user.scene().unlisted_dungeon.spot.origin,
        dvec3(400.0, 0.0, -45.0),
        "it follows the ground down the steps"
    );
}

#[test]
fn a_pinned_state_is_flipped_to_and_shown_beside() {
    let mut user = User::opens(None);
    user.clicks("Photo");
    user.clicks("Pin as A");
    user.sets("FOV", "90");
    let tangents = |user: &User| {
        user.app()
            .frames()
            .iter()
            .map(|frame| (frame.world.view.tangents.x * 100.0).round())
            .collect::<Vec<_>>()
    };
    assert_eq!(tangents(&user), [100.0]);
    user.presses(Modifiers::NONE, Key::B);
    assert_eq!(tangents(&user), [58.0]);
    user.clicks("Side by side");
    assert_eq!(tangents(&user), [58.0, 100.0]);
}

#[test]
fn screens_and_the_games_ui_reach_the_verdicts() {
    let mut user = User::opens(None);
    user.clicks("32:9");
    assert_eq!(user.scene().camera.screens[3], Screen::shape(32.0, 9.0));
    user.clicks("Draw where the game's UI is");
    let screen = user.0.get_by_label("Screen 16:9").rect();
    user.drags(screen.lerp_inside(vec2(0.75, 0.9)), screen.lerp_inside(vec2(0.25, 0.6)));
    assert_eq!(user.scene().ui_rects[0].edges, [0.25, 0.6, 0.75, 0.9]);
    user.clicks("Inspection");
    assert!(user.sees("% under UI 1"));
    assert!(user.sees("1071 px tall"));
}

#[test]
fn a_level_loads_and_a_damaged_one_leaves_the_scene_as_it_was() {
    let folder = Folder::new();
    let mut user = User::opens(None);
    user.clicks("Dungeons");
    user.chooses("Ground", "glTF or FBX level");
    user.picks_file(&folder.write("cut.glb", &floor_glb()[..90]));
    user.waits_until(|user| user.sees("cut.glb: is damaged"));
    assert!(!user.has_unsaved_changes());

    user.chooses("Ground", "glTF or FBX level");
    user.picks_file(&folder.write("floor.glb", floor_glb()));
    user.waits_until(|user| user.preview().stage().slots[3].feet.z == 110.0);
    user.sets("Origin X", "9000");
    user.clicks("Move the party onto the level");
    assert_eq!(user.scene().unlisted_dungeon.spot.origin, dvec3(0.0, 0.0, 100.0));
    for _ in 0..3 {
        user.presses(Modifiers::COMMAND, Key::Z);
    }
    assert_eq!(user.scene().unlisted_dungeon.ground.kind, GroundKind::Dungeon);
}

#[test]
fn a_screenshot_brings_its_own_screen_and_the_games_camera_is_compared() {
    let folder = Folder::new();
    image::RgbImage::new(300, 100).save(folder.path("game.png")).unwrap();
    let mut user = User::opens(None);
    user.clicks("Check against the game");
    user.clicks("Choose Screenshot");
    user.picks_file(&folder.path("game.png"));
    user.waits_until(|user| user.sees("Screen 300x100"));
    user.sets("Game FOV", "65");
    assert!(user.sees("Our FOV is 5.0° narrower."));
}
