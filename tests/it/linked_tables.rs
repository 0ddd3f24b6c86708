//! Markers, role cameras, body tables and the hand-off.

use std::time::Duration;

use curtaincall::internals::analysis::framing::{Party, SweepInputs};
use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::base::watch::{FileWatch, SETTLES};
use curtaincall::internals::project::{FileNeeds, Project};
use curtaincall::internals::scene::{Marker, Scene};
use curtaincall::internals::world::LoadedScene;
use curtaincall::internals::world::tables::roles;
use curtaincall::internals::world::{Body, Entrant, OutlinedBody, narrowest_tangents};
use glam::dvec3;

use crate::support::{Folder, assert_mentions, assert_near, party, stage_of};

pub const CAMERAS: &str = "---,RoleId,CameraOffset,CameraRotationOffset,TweenDuration,CameraPosCurve,Ours\n\
    First,1101,\"(X=240,Z=150)\",\"(P=-6,Y=172)\",0.8,CurveVector'/Game/Cine/Ease.Ease',kept\n";
pub const EASE: &str = "0,0,0,0\n1,1,1,1\n";

/// One member of role 1101, linked to `cameras.csv` and `curves`.
pub fn linked_scene(folder: &Folder, cameras: &str) -> std::path::PathBuf {
    folder.write("cameras.csv", cameras);
    folder.write("curves/Cine/ease.csv", EASE);
    folder.write("scene.toml", "format = 1\n[camera_table]\nfile = 'cameras.csv'\ncurve_folder = 'curves'\n[[member]]\nuid = 1\nrole_id = 1101\n")
}

#[test]
fn the_mvps_marker_centres_the_row_but_gives_it_no_height_and_turns_no_camera() {
    let mut scene = party(&[3]);
    assert_near(LoadedScene::from(scene.clone()).marker(2).feet, [-70.0, -170.0, 10.0]);
    scene.unlisted_dungeon.ground.z = -5000.0;
    scene.unlisted_dungeon.markers.push(Marker { location: dvec3(100.0, 200.0, 70.0), yaw: 90.0 });
    assert_near(stage_of(&scene).slots[0].feet, [60.0, 200.0, 10.0]);
    let pose = roles::pose(&roles::starting_point(1), &scene.into());
    assert_near(pose.location, [500.0, 200.0, 200.0]);
    assert_eq!(pose.rotation.yaw, 180.0);
}

#[test]
fn lint_finds_each_kind_of_fault() {
    let folder = Folder::new();
    linked_scene(&folder, CAMERAS);
    folder.run("lint scene.toml").expect(0);
    folder.write("curves/Short.csv", "0,0,0,0\n1,1,0.9,1\n");
    folder.write("curves/Empty.json", r#"{"floatCurves": [{"keys": [{"time": 1, "value": 1}]}]}"#);
    let more = "Again,1101,(),(),1,None\nB,2,(),(),0,/Game/Gone.Gone\nC,3,(),(),1,/Game/Short.Short\nD,4,(X=up),(),1,/Game/Empty.Empty\n";
    linked_scene(&folder, &format!("{CAMERAS}{more}"));
    let faults = [
        "line 3: row Again, RoleId: 1101 is repeated",
        "line 6: row D, CameraOffset",
        "role 2: its tween lasts 0 s",
        "role 2: its curve Gone is missing",
        "role 3: in its curve, the Y channel ends at 0.900",
        "role 4: in its curve, the Z channel has no keys",
        "role 9: has no row",
    ];
    assert_mentions(
        folder.run("lint scene.toml --set member.0.role_id=9").expect(1).stdout,
        &faults,
    );
}

#[test]
fn a_body_table_is_read_through_its_own_columns_and_half_heights() {
    let folder = Folder::new();
    folder.write("bodies.csv", "---,Capsule Radius,Half\n4,42,96\n5,-1,96\n");
    let link = "[body_table]\nfile = 'bodies.csv'\nheight_is = 'half'\ncolumns = { radius = 'CapsuleRadius', height = 'Half' }";
    folder.write("scene.toml", format!("format = 1\n{link}\n[[member]]\nuid = 1\nbody_type = 4\n"));
    assert_mentions(
        folder.run("solve scene.toml").expect(2).stderr,
        &["bodies.csv, line 3: row 5, Capsule Radius"],
    );
    folder.write("bodies.csv", "---,Capsule Radius,Half\n4,42,96\n");
    let ran = folder.run("solve scene.toml --json").expect(0);
    assert!(ran.json()["slots"][0]["radius"] == 42.0);
    assert!(ran.json()["slots"][0]["height"] == 192.0);
    assert!(ran.stderr.is_empty());
    assert_eq!(folder.run("check scene.toml --only photo --json").json()["photo"]["parties"], 8);
    assert_mentions(
        folder.run("solve scene.toml --set body_table.columns.radius=R").expect(2).stderr,
        &["no column \"R\"", "Half"],
    );
}

#[test]
fn each_sizes_exact_camera_holds_every_party_of_that_size_and_no_more() {
    let mut scene: Scene = party(&[]);
    scene.body_types.drain(1..4);
    scene.unlisted_dungeon.spot.yaw = 25.0;
    scene.camera.pitch = -10.0;
    scene.unlisted_dungeon.spot.origin.x = 7000.0;
    let inputs = SweepInputs::new(&scene.clone().into());
    let cameras = inputs.exact_cameras(&Progress::default()).unwrap();
    let site = &inputs.site;
    let axes = inputs.rig().axes;
    let bodies = scene.body_types.iter().map(|body| {
        let poses = Body::capsule(body.capsule()[0], body.capsule()[1]).repertoire(0.0);
        poses.map(|it| OutlinedBody::new(it.clone(), &site.axes, &axes))
    });
    let bodies: Vec<_> = bodies.collect();
    let mut worst = [0.0_f64; 8];
    for party in Party::numbered(3, 0..inputs.party_count()) {
        let ranked: Vec<_> = party
            .types()
            .iter()
            .map(|&place| Entrant { poses: &bodies[usize::from(place)], role: 0, is_mvp: false })
            .collect();
        let size = ranked.len() - 1;
        for span in site
            .line_up(&(&scene.formation).into(), &inputs.rig(), &ranked)
            .spans(scene.unlisted_dungeon.spot.origin + cameras[size].1.location)
        {
            worst[size] = worst[size]
                .max((span.unwrap().extent() / narrowest_tangents(&scene.camera)).max_element());
        }
    }
    assert!(worst.iter().all(|reach| (reach - 0.9).abs() < 1e-9), "{worst:?}");
}

#[test]
fn the_hand_off_holds_everything_and_needs_no_adapter() {
    let folder = Folder::new();
    linked_scene(&folder, CAMERAS);
    let edits = "[[role]]\nrole_id = 1101\nduration = 2\n[[body_type]]\nid = 3\nradius = 40\n";
    folder.write("scene.toml", folder.read("scene.toml") + edits);
    let sets =
        "--set camera.min_distance=621 --set camera.margin=2 --set popup.style.heal.prefix=+";
    crate::support::Ran::from(
        folder.command(&format!("export scene.toml -o out {sets}")).env("WGPU_BACKEND", "noop"),
    )
    .expect(0);

    assert_eq!(folder.read("out/tables/Cameras.csv"), CAMERAS.replace("0.8", "\"2.000000\""));
    assert_eq!(folder.read("out/curves/Ease.csv"), EASE);
    for (file, words) in [
        (
            "tables/BodyTypes_Patch.txt",
            &["BodyType is 3:\n  Set Radius to 40.000000\n  If", "Body_3", "Height = 180.000000"][..],
        ),
        ("framing/constants.ini", &["\nCameraMinDistance=621\n", "\nmargin=2\n"]),
        ("framing/ExactCameras.csv", &["Party_1,\"1\",\"(X=", "Party_8"]),
        ("popups/settings.txt", &["TextScale=300.000000"]),
        ("popups/Styles.csv", &["yellow,\"1\",\"(R=1.000000,G=0.686685,", "INVTEXT(\"\"+\"\")"]),
        ("popups/opacity.csv", &["0,1\n0.7,1\n1,0\n"]),
        ("data/glyphs.json", &["\"+\": "]),
    ] {
        assert_mentions(folder.read(&format!("out/{file}")), words);
    }

    assert!(image::open(folder.path("out/data/glyphs.png")).unwrap().into_luma8().contains(&255));
    let over_its_own = "export scene.toml -o out --set camera_table.file=out/tables/Cameras.csv --set role.0.duration=3";
    assert_mentions(folder.run(over_its_own).expect(2).stderr, &["files being read"]);
}

#[test]
fn a_save_in_several_writes_is_one_change_and_other_files_are_none() {
    let folder = Folder::new();
    let table = folder.write("cameras.csv", "");
    let (wake, woken) = std::sync::mpsc::channel();
    let mut watch = FileWatch::new(move || _ = wake.send(()));
    watch.follow(std::slice::from_ref(&table));

    for part in [&CAMERAS[..10], &CAMERAS[..20], CAMERAS] {
        folder.write("cameras.csv", part);
    }
    woken.recv_timeout(Duration::from_secs(20)).unwrap();
    // The writes may fall on both sides of one of the debouncer's ticks.
    while woken.recv_timeout(4 * SETTLES).is_ok() {}
    assert_eq!(watch.poll(), [table]);

    folder.read("cameras.csv");
    folder.write("notes.txt", "");
    assert!(woken.recv_timeout(4 * SETTLES).is_err() && watch.poll().is_empty());
}

#[test]
fn only_the_sizes_that_a_scene_names_win_over_a_row() {
    let folder = Folder::new();
    folder.write("bodies.csv", "---,BodyType,CapsuleRadius,CapsuleHeight\nTall,1,40,210\n");
    let link = "body_table = { file = 'bodies.csv', columns = { radius = 'CapsuleRadius', height = 'CapsuleHeight' } }";
    let path = folder.write("s.toml", format!("format = 1\n{link}\nmember = [{{ uid = 1, body_type = 1 }}]\n[[body_type]]\nid = 1\nradius = 41\n"));
    let slot = &folder.run("solve s.toml --json").json()["slots"][0];
    assert!(slot["radius"] == 41.0 && slot["height"] == 210.0, "{slot}");

    let mut project = Project::open(Some(&path), &[], FileNeeds::Geometry).unwrap();
    project.load_files(|file| file.load(&Default::default())).unwrap();
    project.edit(|scene| scene.body_types[0].radius = Some(42.0)).unwrap();
    let own = &project.scene().body_types[0];
    assert_eq!((own.radius, own.height, &*own.name), (Some(42.0), None, ""));

    folder.run("export s.toml -o out").expect(0);
    assert_mentions(folder.read("out/tables/BodyTypes.csv"), &["41", "210"]);
}
