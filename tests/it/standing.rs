//! The four flaws of how members stand, and the marks that show what causes a flaw.

use curtaincall::internals::analysis::framing::{Culprit, FlawRules, FlawSet, PhotoMarks};
use curtaincall::internals::base::language::ToText;
use curtaincall::internals::scene::{Facing, FigureSettings, Fit, Flaw, GroundKind, Scene};
use serde_json::{Value, json};

use crate::gltf_writer::GltfParts;
use crate::import::cube;
use crate::poses::adventurers;
use crate::support::{Folder, assert_mentions, party, preview_of, project_of};

/// A box between two corners, which are in cm and in Unreal's axes.
fn block(name: &str, [x0, y0, z0]: [f64; 3], [x1, y1, z1]: [f64; 3]) -> Value {
    let in_metres = |cm: [f64; 3]| cm.map(|it| it / 100.0);
    json!({ "name": name, "mesh": 0, "translation": in_metres([x0, z0, y0]), "scale": in_metres([x1 - x0, z1 - z0, y1 - y0]) })
}

fn file_of(nodes: Vec<Value>) -> GltfParts {
    let count = nodes.len();
    let mut file = cube(nodes.into());
    file.json["scenes"][0]["nodes"] = (0..count).collect();
    file
}

/// Puts the scene on a floor with these blocks on it.
pub fn among_blocks(
    mut scene: Scene,
    folder: &Folder,
    blocks: &[(&str, [f64; 3], [f64; 3])],
) -> Scene {
    let floor = block("Floor", [-3000.0, -3000.0, -50.0], [3000.0, 3000.0, 0.0]);
    let nodes = blocks.iter().map(|&(name, min, max)| block(name, min, max)).chain([floor]);
    let ground = &mut scene.unlisted_dungeon.ground;
    ground.kind = GroundKind::Mesh;
    ground.file = Some(folder.write("level.glb", file_of(nodes.collect()).to_glb()));
    scene
}

/// That many members whose model is these nodes, with a radius of 50 cm and no gap.
fn modelled(count: usize, folder: &Folder, file: GltfParts) -> Scene {
    let mut scene = party(&vec![1; count]);
    let model = Some(folder.write("model.glb", file.to_glb()));
    scene.body_types[0].figure =
        FigureSettings { model, model_faces: Facing::PlusX, ..Default::default() };
    scene.body_types[0].radius = Some(50.0);
    scene.formation.space = 0.0;
    scene
}

/// The slots that have a flaw, seen from well back.
fn slots_with(flaw: Flaw, scene: &Scene) -> Vec<usize> {
    let mut scene = scene.clone();
    scene.camera.min_distance = 1500.0;
    let preview = preview_of(scene);
    let members = preview.inspection().screens[0].members.iter().enumerate();
    members.filter(|(_, it)| it.counted_flaws.contains(flaw)).map(|(slot, _)| slot).collect()
}

fn has(flaw: Flaw, scene: &Scene) -> bool {
    !slots_with(flaw, scene).is_empty()
}

#[test]
fn capsules_clip_once_they_overlap_by_more_than_the_limit() {
    let mut scene = party(&[3, 3]);
    for (space, limit, clips) in [(-4.9, 5.0, false), (-5.1, 5.0, true), (-5.1, 6.0, false)] {
        (scene.formation.space, scene.check.clip_depth) = (space, limit);
        assert_eq!(has(Flaw::Clipping, &scene), clips, "{space} {limit}");
    }
}

#[test]
fn models_clip_by_their_real_shapes_even_if_those_have_no_thickness() {
    let folder = Folder::new();
    let torso = || block("Torso", [-20.0, -20.0, 0.0], [20.0, 20.0, 170.0]);
    let blade = |tip: f64| block("Blade", [-10.0, 0.0, 100.0], [10.0, tip, 100.1]);
    let shield = || block("Shield", [-40.0, -45.1, 50.0], [40.0, -45.0, 150.0]);
    // The neighbour's torso is 80 cm away, and their shield 55 cm.
    for (nodes, clips) in [
        (vec![torso(), blade(83.0)], false),
        (vec![torso(), blade(87.0)], true),
        (vec![torso(), blade(58.0), shield()], false),
        (vec![torso(), blade(62.0), shield()], true),
    ] {
        assert_eq!(
            has(Flaw::Clipping, &modelled(2, &folder, file_of(nodes.clone()))),
            clips,
            "{nodes:?}"
        );
    }
    // A capsule stands to the left, and its side is 50 cm away.
    for (tip, clips) in [(53.0, false), (57.0, true)] {
        let to_the_left = block("Blade", [-10.0, -tip, 100.0], [10.0, 0.0, 100.1]);
        let mut beside_a_capsule = modelled(2, &folder, file_of(vec![torso(), to_the_left]));
        beside_a_capsule.members[1].body_type = 2;
        (beside_a_capsule.body_types[1].radius, beside_a_capsule.body_types[1].height) =
            (Some(50.0), Some(200.0));
        assert_eq!(has(Flaw::Clipping, &beside_a_capsule), clips, "{tip}");
    }
}

#[test]
fn a_wall_clips_a_body_but_a_stair_does_not() {
    let folder = Folder::new();
    let model = file_of(vec![block("Torso", [-40.0, -40.0, 0.0], [40.0, 40.0, 170.0])]);
    for mut scene in [party(&[3]), modelled(1, &folder, model)] {
        scene.formation.z_offset = 0.0;
        for (edge, top, clips) in
            [(37.0, 300.0, false), (33.0, 300.0, true), (10.0, 33.0, false), (10.0, 45.0, true)]
        {
            let beside = ("Wall", [-500.0, edge, 0.0], [20.0, 500.0, top]);
            assert_eq!(
                has(Flaw::Clipping, &among_blocks(scene.clone(), &folder, &[beside])),
                clips,
                "{edge} {top}"
            );
        }
    }
}

#[test]
fn feet_must_be_near_the_ground_unless_the_role_flies() {
    let mut scene = party(&[3]);
    for (lift, flying, is_flawed) in [
        (20.0, false, false),
        (21.0, false, true),
        (120.0, true, false),
        (-10.0, false, false),
        (-11.0, true, true),
    ] {
        (scene.formation.z_offset, scene.body_types[2].figure.flying) = (lift, flying);
        assert_eq!(has(Flaw::Footing, &scene), is_flawed, "{lift} {flying}");
    }
    assert!(!has(Flaw::Footing, &adventurers(1, "Cheer")), "a jump comes down again");

    let folder = Folder::new();
    let hovering = file_of(vec![block("Torso", [-20.0, -20.0, 15.0], [20.0, 20.0, 170.0])]);
    assert!(has(Flaw::Footing, &modelled(1, &folder, hovering)));
    let sunk = skeleton(&[("foot_l", [0.0, -0.3, 0.1]), ("foot_r", [0.0, -0.3, -0.1])]);
    assert!(has(Flaw::Footing, &modelled(1, &folder, sunk)));
}

#[test]
fn two_on_a_wall_are_uneven_with_the_two_below_though_each_is_level_with_the_nearest() {
    let folder = Folder::new();
    // The two giants are in the middle, so each is nearer their small neighbour than the other.
    let mut scene = party(&[1, 1, 6, 6]);
    (scene.body_types[0].id, scene.members[0].body_type, scene.members[1].body_type) = (7, 7, 7);
    let on_step = |top| {
        among_blocks(scene.clone(), &folder, &[("Wall", [-900.0, 0.0, 0.0], [900.0, 900.0, top])])
    };
    assert_eq!(slots_with(Flaw::Uneven, &on_step(250.0)), [1, 2]);
    assert!(!has(Flaw::Uneven, &on_step(59.0)));
}

#[test]
fn someone_alone_on_a_chest_is_uneven_unless_the_spot_is_up_there() {
    let folder = Folder::new();
    let mut scene =
        among_blocks(party(&[3]), &folder, &[("Chest", [-110.0, -80.0, 0.0], [30.0, 80.0, 130.0])]);
    assert_eq!(notes(&scene, 0.0, Flaw::Uneven), ["Stands on top of Chest"]);
    scene.unlisted_dungeon.spot.origin.z = 130.0;
    assert!(!has(Flaw::Uneven, &scene));
}

/// A box, skinned to a root that has these joints under it. Their places are in glTF's axes and metres.
fn skeleton(joints: &[(&str, [f64; 3])]) -> GltfParts {
    let mut nodes = vec![
        json!({ "name": "root", "children": (1..joints.len() + 2).collect::<Vec<_>>() }),
        json!({ "mesh": 0, "skin": 0 }),
    ];
    nodes.extend(joints.iter().map(|(name, place)| json!({ "name": name, "translation": place })));
    let mut file = cube(nodes.into());
    file.json["skins"][0]["joints"] = [0].into_iter().chain(2..joints.len() + 2).collect();
    file
}

#[test]
fn the_skeleton_is_judged_where_the_setting_contradicts_it() {
    let folder = Folder::new();
    let sides = |[left, right]: [&'static str; 2]| {
        skeleton(&[(left, [0.3, 1.0, 0.0]), (right, [-0.3, 1.0, 0.0])])
    };
    let names = [
        ["hand_l", "hand_r"],
        ["mixamorig:LeftArm", "mixamorig:RightArm"],
        ["Bip001 L Hand", "Bip001 R Hand"],
        ["左腕", "右腕"],
    ];
    let mut files: Vec<_> = names.into_iter().map(|names| (sides(names), Facing::PlusZ)).collect();

    let mut by_toes = skeleton(&[("foot", [0.0, 0.1, 0.0]), ("toe", [-0.1, -0.1, 0.0])]);
    (by_toes.json["nodes"][0]["children"], by_toes.json["nodes"][2]["children"]) =
        (json!([1, 2]), json!([3]));
    let mut old_vrm = skeleton(&[]);
    old_vrm.json["extensionsUsed"] = json!(["VRM"]);
    files.extend([(by_toes, Facing::MinusX), (old_vrm, Facing::MinusZ)]);

    for (file, front) in files {
        let mut scene = modelled(1, &folder, file);
        for &facing in Facing::ALL {
            scene.body_types[0].figure.model_faces = facing;
            // Under the usual setting, a VRM's own word counts.
            let is_right = facing == front || (facing, front) == (Facing::PlusZ, Facing::MinusZ);
            assert_eq!(has(Flaw::TurnedAway, &scene), !is_right, "{facing:?} for {front:?}");
        }
        scene.body_types[0].figure.model_faces = Facing::PlusX;
        let warning = project_of(scene).file_warnings().next().unwrap().to_string();
        assert_mentions(warning, &["model_faces", &format!("\"{}\"", front.key())]);
    }
}

#[test]
fn a_head_that_looks_away_counts_only_for_over_half_of_the_pose() {
    let folder = Folder::new();
    for (turns_at, is_flawed) in [(0.6, true), (1.4, false)] {
        let mut file = skeleton(&[]);
        file.json["nodes"][0]["name"] = "Head".into();
        file.add_clip("Look");
        let (ahead, aside) = ([0.0, 0.0, 0.0, 1.0], [0.0, 0.707, 0.0, 0.707]);
        file.add_track(
            (0, "rotation"),
            "STEP",
            &[0.0, turns_at, 2.0],
            [ahead, aside, aside].as_flattened(),
        );
        let mut scene = modelled(1, &folder, file);
        scene.body_types[0].figure.pose = Some("Look".into());
        assert_eq!(has(Flaw::TurnedAway, &scene), is_flawed, "{turns_at}");
    }
}

fn marks(scene: &Scene, secs: f64) -> PhotoMarks {
    let preview = preview_of(scene.clone());
    PhotoMarks::new(
        preview.stage(),
        &FlawRules::of(&preview.scene),
        &preview.inspection().screens[0],
        secs,
    )
}

fn notes(scene: &Scene, secs: f64, flaw: Flaw) -> Vec<String> {
    let flaws = marks(scene, secs).members.into_iter().flat_map(|member| member.flaws);
    flaws.filter(|it| it.flaw == flaw).map(|it| it.to_text().english()).collect()
}

#[test]
fn a_mark_names_what_hides_a_face_and_lies_on_that_face() {
    let folder = Folder::new();
    let mut scene =
        among_blocks(party(&[3]), &folder, &[("Pillar", [50.0, -15.0, 0.0], [70.0, 15.0, 400.0])]);
    scene.camera.fit = Fit::Adaptive;
    assert_eq!(notes(&scene, 0.0, Flaw::FaceHidden), ["Face hidden by Pillar"]);
    let member = &marks(&scene, 0.0).members[0];
    let [min, max] = member.frame.unwrap();
    let down_the_body = (member.flaws[0].spot.unwrap() - min) / (max - min);
    assert!(down_the_body.distance([0.5, 0.15].into()) < 0.03, "{down_the_body}");

    let mut huddle = party(&[1, 6]);
    huddle.formation.space = -30.0;
    assert_eq!(notes(&huddle, 0.0, Flaw::Clipping), ["Clips into Player 1", "Clips into Player 2"]);
    let culprits =
        marks(&huddle, 0.0).members.into_iter().flat_map(|it| it.flaws).filter_map(|it| it.culprit);
    assert!(culprits.into_iter().all(|it| matches!(it, Culprit::Teammate(_))));
}

#[test]
fn a_flaw_is_marked_only_at_the_moments_that_show_it() {
    let mut scene = adventurers(1, "Cheer");
    scene.camera.headroom = 45.0;
    scene.camera.screens.truncate(1);
    scene.check.ignore = vec![Flaw::UnderUi, Flaw::OutsideSafeArea];
    let at_first = &marks(&scene, 0.0).members[0];
    assert!(at_first.flaws.is_empty() && at_first.cuts.is_empty());
    let [(Flaw::Cropped, secs)] = at_first.at_other_times[..] else { panic!("{at_first:?}") };
    let later = &marks(&scene, secs).members[0];
    assert_eq!(
        later.flaws.iter().map(|it| it.flaw).collect::<FlawSet>(),
        FlawSet::from_iter([Flaw::Cropped])
    );
    assert!(
        later.at_other_times.is_empty()
            && later.cuts.iter().all(|cut| cut[0].y == 0.0)
            && later.cuts.len() == 1
    );
}
