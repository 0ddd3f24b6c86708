//! The Sequence workspace's settlement and its authoring.

use curtaincall::internals::sim::Phase;
use egui::vec2;
use egui_kittest::kittest::Queryable;

use crate::support::Folder;
use crate::ui::User;
use crate::ui_run::{cues, paused_at};

fn phase(user: &User) -> Option<Phase> {
    user.run().sim.client.settlement.phase
}

fn go_on(user: &mut User, secs: f64) {
    let now = user.run().now.secs();
    user.sets("Time", &format!("{:.2}", now + secs));
}

#[test]
fn a_designer_jumps_to_a_phase_with_any_mvp_and_clicks_through_the_screens() {
    let mut user = paused_at("0");
    user.clicks("Settlement");
    user.0.get_by_role_and_label(egui::accesskit::Role::ComboBox, "MVP").click();
    user.settle();
    user.clicks("Pip");
    user.clicks("Go to Close-up");
    assert_eq!(phase(&user), Some(Phase::CloseUp));
    assert!(user.sees("Pip (hidden)"));
    assert!(user.sees("End of the close-up: 4.0 s"));

    go_on(&mut user, 3.5);
    for button in ["Settle", "Like 1 7", "Leave"] {
        user.clicks(&format!("On screen: {button}"));
        go_on(&mut user, 0.2);
    }
    assert_eq!((phase(&user), cues(&user).len()), (Some(Phase::Ended), 3));
    assert!(user.sees("Nothing"));
}

#[test]
fn dragging_a_marker_places_it_and_leaves_the_others() {
    let mut user = paused_at("0");
    user.clicks("Settlement");
    user.clicks("Free camera");
    let before = user.preview().stage().markers.clone();
    let grip = user.0.get_by_label("Marker handle 2").rect().center();
    user.drags(grip, grip + vec2(40.0, 30.0));
    let after = &user.preview().stage().markers;
    assert!(after[2].feet.distance(before[2].feet) > 30.0);
    assert!(
        [0, 1, 3].into_iter().all(|index| after[index].feet.distance(before[index].feet) < 1.0)
    );
}

#[test]
fn a_close_up_is_keyed_from_the_free_camera_retimed_and_written() {
    let folder = Folder::new();
    let mut user = paused_at("0");
    user.clicks("Close-ups");
    assert!(user.sees("Fine on every listed screen"));
    user.sets("Time", "5");
    user.clicks("Key the free camera");
    let times =
        |user: &User| user.scene().close_ups[0].keys.iter().map(|key| key.time).collect::<Vec<_>>();
    assert_eq!(times(&user), [0.0, 1.4, 2.7, 4.0, 5.0]);

    let grip = user.0.get_by_label("Camera key 2").rect().center();
    user.drags(grip, grip + vec2(900.0, 0.0));
    assert_eq!(times(&user)[1], 2.7 - 0.01);
    user.clicks("Delete the key");
    for name in ["shot.fbx", "shot.csv"] {
        user.clicks("Write the close-up…");
        user.picks_file(&folder.path(name));
    }
    assert!(user.sees("end the name in .csv"));
    assert_eq!(folder.names(), ["shot.csv"]);
    assert_eq!(folder.read("shot.csv").lines().count(), 5);
}

#[test]
fn a_clip_is_exported_from_the_window() {
    let folder = Folder::new();
    let mut user = paused_at("0");
    user.clicks("Export a clip…");
    user.sets("Clip to", "0.2");
    user.sets("Clip height", "36");
    user.clicks("Export…");
    user.picks_file(&folder.path("a.gif"));
    user.waits_until(|user| user.sees("5 frames are in"));
    assert!(folder.path("a.gif").is_file());
}
