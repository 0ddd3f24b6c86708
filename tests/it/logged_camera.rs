//! The lines that the runtime writes: their camera, their sides and their names.

use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::base::shared::Shared;
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::frame::Play;
use curtaincall::internals::project::Preview;
use curtaincall::internals::scene::{AxisRule, Scene};
use glam::DVec3;

use crate::popups::all_popups;
use crate::support::{Folder, assert_mentions, assert_near, demo, preview_of, read_log};

const RUNTIME_LINE: &str = r#"{"time":12.345678,"amount":120,"kind":"damage","critical":false,"max_health":1000,"x":1.5,"y":2,"z":90,"side":"own","source":"7007","target":"enemy type 3","target_id":"8812","element":"fire","camera_x":-700,"camera_y":0,"camera_z":400,"camera_pitch":-22,"camera_yaw":0,"camera_roll":0,"camera_fov":80,"camera_aspect":1.777778}"#;

const MOVING: &str = "time,amount,x,y,z,camera_x,camera_y,camera_z,camera_yaw,camera_fov,camera_aspect\n\
    1,5,0,0,0,-700,0,400,0,90,2\n2,5,0,0,0\n3,5,0,0,0,-900000,0,400,45\n";

fn previewed(mut scene: Scene, log: &str) -> Shared<Preview> {
    let folder = Folder::new();
    scene.hits.log = Some(folder.write("hits.log", log));
    preview_of(scene)
}

#[test]
fn the_runtimes_lines_load_with_no_warning() {
    let folder = Folder::new();
    let others = r#"{"time":12.5,"amount":0,"kind":"Miss","critical":false,"x":1,"y":2,"z":90,"side":"incoming","source":"Dragon","target":"party","target_id":"4"}
{"time":12.6,"amount":9,"kind":"heal","critical":false,"x":1,"y":2,"z":90,"target_id":"5"}"#;
    folder.write("a.jsonl", format!("{RUNTIME_LINE}\n{others}\n"));
    let ran = folder.run("popups --hits a.jsonl --json").expect(0);
    assert_eq!(ran.stderr, "");
    assert_eq!(ran.json()["popups"][0]["value"], 120.0);
    let log = read_log(RUNTIME_LINE).unwrap();
    assert_eq!(log.other_cells(0).collect::<Vec<_>>(), [("element", "fire")]);
    assert_eq!(read_log(RUNTIME_LINE.replace("damage", "Evade")).unwrap().words, ["Evade"]);
}

#[test]
fn seconds_after_ten_hours_of_play_are_not_taken_for_dates() {
    let log = read_log("{\"time\":40000.5,\"amount\":1}\n{\"time\":40000.5001,\"amount\":1}\n");
    assert_eq!(log.unwrap().rows[1].time, 40_000.500_1);
}

#[test]
fn a_side_decides_whose_a_hit_is_and_the_runtimes_names_mean_someone() {
    let local = demo().members[demo().local_player()].uid;
    let log = format!(
        "time,amount,side,source,target,target_id\n0,1,own,999,enemy type 3,a\n\
         1,1,teammate,{local},party,b\n2,1,incoming,,party,c\n3,1,,{local},Imp,a\n"
    );
    let preview = previewed(demo(), &log);
    let (combat, hits) = (preview.combat(), &preview.combat().hits);
    assert_eq!([0, 1, 2, 3].map(|it| hits.hit(it).is_own), [true, false, false, true]);
    let sides = combat.columns().find("side").unwrap();
    let side_of = |number| sides.values[(sides.code_of)(number)];
    assert_eq!([0, 1, 2, 3].map(side_of), ["own", "teammate", "incoming", "own"]);
    assert_eq!(combat.target_of(&hits.hit(0)).0.x, 36.0, "an imp's radius");
    assert!(hits.target(1).is_member && hits.target(2).is_member);
    assert_ne!(hits.target(1).individual, hits.target(2).individual);
    assert_eq!(hits.unknown_names(), []);
}

#[test]
fn the_player_sees_through_the_latest_logged_camera() {
    for axis in [AxisRule::MaintainX, AxisRule::MaintainY, AxisRule::LegacyY] {
        let mut scene = demo();
        scene.camera.axis = axis;
        let screens = scene.camera.screens.clone();
        let mut play = Play::of_stage(&previewed(scene, MOVING));
        let sights = play.sights(&screens, &Progress::default()).unwrap();
        for (secs, x, yaw) in [(0.0, -700.0, 0.0), (2.9, -700.0, 0.0), (3.0, -9e5, 45.0)] {
            let time = Ticks::from_secs(secs);
            play.go_to(time);
            let view = play.view(2.0);
            assert_near(view.pose.location, [x, 0.0, 400.0]);
            assert_eq!(view.pose.rotation.yaw, yaw);
            assert_near(view.tangents.extend(0.0), [1.0, 0.5, 0.0]);
            assert_eq!(sights[0].at(time).view, play.view(screens[0].aspect()));
        }
    }
}

#[test]
fn culling_measures_from_the_logged_camera_unless_the_scene_places_one() {
    let culled = |scene: &Scene| Vec::from_iter(all_popups(scene, MOVING).iter().map(|it| it.1));
    let mut scene = demo();
    scene.popup.cull_distance = 5000.0;
    assert_eq!(culled(&scene), [false, false, true]);
    scene.hits.camera.location = Some(DVec3::new(-300.0, 0.0, 0.0));
    scene.hits.camera.fov = Some(50.0);
    assert_eq!(culled(&scene), [false; 3]);
    let camera = previewed(scene, MOVING).player_camera_at(Ticks::from_secs(3.0));
    assert_eq!(
        (camera.pose.location.x, camera.pose.rotation.yaw, camera.fov),
        (-300.0, 45.0, 50.0)
    );
}

#[test]
fn a_bad_camera_cell_costs_no_hit() {
    let log = read_log("time,amount,camera_fov\n0,1,70\n1,1,0\n2,1,wide\n").unwrap();
    assert_eq!((log.rows.len(), log.warnings.len()), (3, 1));
    assert_mentions(&log.warnings[0], &["line 3", "camera_fov"]);
    assert_eq!(log.camera_at(Ticks::from_secs(2.0)).unwrap().fov(), Some(70.0));
}
