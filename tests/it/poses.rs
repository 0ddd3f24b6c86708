//! Rigged characters: their clips, their shapes, and their photos judged as the clips play.

use curtaincall::internals::analysis::framing::Finding;
use curtaincall::internals::base::language::ToText;
use curtaincall::internals::base::problem::Result;
use curtaincall::internals::frame::{Acting, Layers};
use curtaincall::internals::scene::{BodyType, FigureSettings, Flaw, LooseText, Scene};
use curtaincall::internals::world::{Action, Body, Model, Span};
use glam::{DVec2, DVec3, Vec3};
use proptest::prelude::*;
use serde_json::json;

use crate::adventurer::adventurer;
use crate::framing::assert_matte_reaches;
use crate::gltf_writer::{GltfParts, I16, U8, U16};
use crate::import::{WRONG_NUMBERS, cube, numbers_in};
use crate::render::{photo, preview_at};
use crate::support::{
    Folder, assert_mentions, assert_near, in_project, party, preview_of, read_asset, seeded,
};

fn posed(name: &str, pose_time: f64) -> FigureSettings {
    FigureSettings { pose: Some(name.into()), pose_time, ..FigureSettings::default() }
}

fn read(file: &GltfParts, settings: &FigureSettings) -> Result<(Model, String)> {
    let folder = Folder::new();
    read_asset(|reader| reader.model(&folder.write("a.glb", file.to_glb()), settings))
}

#[track_caller]
fn assert_height(file: &GltfParts, settings: &FigureSettings, expected_cm: f64) {
    let (model, _) = read(file, settings).unwrap();
    let height = Body::of_model(50.0, &model).height;
    assert!((height - expected_cm).abs() < 0.02, "got {height}, expected {expected_cm}");
}

/// A cube of one metre, skinned to the node `Joint`, with a clip `Move` to add tracks to.
fn skinned_cube() -> GltfParts {
    let mut file = cube(json!([{ "name": "Joint", "children": [1] }, { "mesh": 0, "skin": 0 }]));
    file.add_clip("Move");
    file
}

fn rising_cube(interpolation: &str, values: &[f32]) -> GltfParts {
    let mut file = skinned_cube();
    let values: Vec<_> = values.iter().flat_map(|&up| [0.0, up, 0.0]).collect();
    file.add_track((0, "translation"), interpolation, &[0.0, 2.0], &values);
    file
}

/// That many of the example's adventurer, holding a sword.
pub fn adventurers(count: usize, pose: &str) -> Scene {
    let mut scene = party(&vec![1; count]);
    scene.body_types.truncate(1);
    scene.body_types[0].radius = Some(45.0);
    scene.body_types[0].figure = FigureSettings {
        model: Some(in_project("assets/examples/adventurer.gltf")),
        hide: ["Staff", "H*t"].map(|name| LooseText(name.into())).into(),
        ..posed(pose, 0.0)
    };
    scene
}

#[test]
fn the_example_model_is_current() {
    let path = in_project("assets/examples/adventurer.gltf");
    let current = adventurer(12).to_text();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &current).unwrap();
    }
    let is_current = std::fs::read_to_string(path).unwrap().trim() == current.trim();
    assert!(is_current, "run UPDATE_DOCS=1 scripts/test example_model");
}

#[test]
fn every_interpolation_is_followed_and_the_pose_time_clamps() {
    assert_height(&rising_cube("LINEAR", &[0.0, 1.0]), &posed("Move", 0.5), 125.0);
    assert_height(&rising_cube("LINEAR", &[0.0, 1.0]), &posed("move", 2.5), 200.0);
    assert_height(&rising_cube("STEP", &[0.0, 1.0]), &posed("Move", 1.9), 100.0);
    // Half way, Hermite's polynomial is the mean plus an eighth of the tangents' difference times the gap.
    assert_height(
        &rising_cube("CUBICSPLINE", &[0.0, 0.0, 2.0, 1.0, 1.0, 0.0]),
        &posed("Move", 1.0),
        175.0,
    );
    assert_height(
        &rising_cube("LINEAR", &[0.0, 1.0]),
        &FigureSettings { scale: 0.5, ..posed("Move", 2.0) },
        100.0,
    );
}

#[test]
fn rotations_stored_as_shorts_and_quantized_positions_are_read() {
    let mut file = skinned_cube();
    file.add_track((0, "rotation"), "LINEAR", &[0.0, 1.0], &[0.0; 8]);
    let quarter_turn =
        file.add_normalised(&[[0_i16, 0, 0, 32_767], [0, 0, 23_170, 23_170]], "VEC4", I16);
    file.json["animations"][0]["samplers"][0]["output"] = quarter_turn.into();
    assert_height(&file, &posed("Move", 0.5), 100.0 * std::f64::consts::SQRT_2);

    let corners: Vec<_> =
        (0..8).map(|index| [1, 2, 4].map(|bit| u16::from(index & bit != 0) * 3)).collect();
    file.json["meshes"][0]["primitives"][0]["attributes"]["POSITION"] =
        file.add_accessor(&corners, "VEC3", U16).into();
    file.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    file.json["extensionsUsed"] = json!(["KHR_mesh_quantization"]);
    assert_height(&file, &posed("Move", 0.0), 300.0);
}

/// Its one morph target lifts a top corner by a metre, and is stored sparsely.
fn morphing_cube() -> GltfParts {
    let mut file = skinned_cube();
    let (places, values) = (file.add_view(&[7]), file.add_view(bytemuck::bytes_of(&Vec3::Y)));
    let sparse = json!({ "count": 1, "indices": { "bufferView": places, "componentType": U8 }, "values": { "bufferView": values } });
    let target = file.add(
        "accessors",
        json!({ "componentType": 5126, "count": 8, "type": "VEC3", "sparse": sparse }),
    );
    file.json["meshes"][0]["primitives"][0]["targets"] = json!([{ "POSITION": target }]);
    file.json["meshes"][0]["weights"] = json!([0.25]);
    file.add_track((1, "weights"), "LINEAR", &[0.0, 1.0], &[0.0, 1.0]);
    file
}

#[test]
fn morph_targets_have_their_own_weights_until_a_clip_moves_them() {
    assert_height(&morphing_cube(), &FigureSettings::default(), 125.0);
    assert_height(&morphing_cube(), &posed("Move", 0.6), 160.0);
}

#[test]
fn what_gltf_leaves_optional_may_be_left_out() {
    let mut file = rising_cube("LINEAR", &[0.0, 1.0]);
    file.json["meshes"][0]["primitives"][0]["attributes"]["_WIND"] = 0.into();
    file.json["scenes"] = json!([{ "name": "Empty" }, { "nodes": [0] }]);
    file.json["textures"] = json!([{}]);
    let channels = file.json["animations"][0]["channels"].as_array_mut().unwrap();
    channels.push(json!({ "sampler": 0, "target": { "path": "pointer" } }));
    assert_height(&file, &posed("Move", 1.0), 150.0);
}

#[test]
fn a_clip_from_another_file_finds_its_joints_by_name() {
    let folder = Folder::new();
    let clips_for = |joint: &str| {
        let mut file = GltfParts::default();
        file.json["nodes"] = json!([{ "children": [1] }, { "name": joint }]);
        file.add_clip("Move");
        file.add_track((1, "scale"), "LINEAR", &[0.0], &[3.0; 3]);
        FigureSettings {
            clip_files: vec![folder.write("Grow.glb", file.to_glb())],
            ..posed("Grow", 0.0)
        }
    };
    assert_height(&skinned_cube(), &clips_for("Joint"), 300.0);
    // The second joint is that of another mesh's copy of the skeleton.
    let mut in_parts = skinned_cube();
    in_parts.json["nodes"].as_array_mut().unwrap().push(json!({ "name": "Joint" }));
    in_parts.json["scenes"] = json!([{ "nodes": [0, 2] }]);
    assert_height(&in_parts, &clips_for("Joint"), 300.0);
    assert_mentions(
        read(&skinned_cube(), &clips_for("Other")).unwrap_err(),
        &["Grow.glb", "same skeleton"],
    );
}

#[test]
fn a_missing_pose_clip_or_node_is_named_with_the_nearest() {
    let file = adventurer(6);
    assert_mentions(
        read(&file, &FigureSettings::default()).unwrap().1,
        &["pose", "Idle, Cheer, Run"],
    );
    assert_mentions(
        read(&file, &posed("Chear", 0.0)).unwrap_err(),
        &["pose", "nearest is \"Cheer\""],
    );
    let hiding =
        |name: &str| FigureSettings { hide: vec![LooseText(name.into())], ..posed("Idle", 0.0) };
    assert_mentions(read(&file, &hiding("Swrod")).unwrap().1, &["hide", "nearest is \"Sword\""]);
    assert_mentions(read(&file, &hiding("*")).unwrap_err(), &["every mesh is hidden"]);
    // The hat and the helmet hang from the head, and the hair is what is left.
    assert_height(&adventurer(12), &FigureSettings { pose: None, ..hiding("head") }, 172.0);
}

#[test]
fn more_joints_than_the_limit_are_refused() {
    let mut file = skinned_cube();
    file.json["skins"][0]["joints"] = json!(vec![0; 1025]);
    assert_mentions(read(&file, &FigureSettings::default()).unwrap_err(), &["1025 joints", "1024"]);
}

#[test]
fn a_reach_that_lasts_for_one_key_is_not_missed() {
    let mut file = skinned_cube();
    file.add_track(
        (0, "scale"),
        "LINEAR",
        &[0.0, 0.505, 0.51, 0.515, 9.0],
        [[1.0; 3], [1.0; 3], [2.0; 3], [1.0; 3], [1.0; 3]].as_flattened(),
    );
    for pose_time in [0.0, 3.0] {
        let (model, _) = read(&file, &posed("Move", pose_time)).unwrap();
        let top = model
            .in_photo
            .moments
            .iter()
            .flat_map(|it| &it.hull)
            .map(|corner| corner.z)
            .fold(0.0, f64::max);
        assert!(top > 199.9, "{top}");
    }
}

#[test]
fn roles_that_differ_only_in_size_share_their_shapes() {
    let mut scene = adventurers(1, "Cheer");
    let figure = scene.body_types[0].figure.clone();
    let [small, idle] = [
        FigureSettings { scale: 0.5, ..figure.clone() },
        FigureSettings { pose: Some("Idle".into()), ..figure },
    ];
    for (id, figure) in [(2, small), (3, idle)] {
        scene.body_types.push(BodyType { id, figure, ..BodyType::default() });
    }
    let preview = preview_of(scene);
    let [full, small, idle] = [1, 2, 3].map(|id| preview.scene.body(id));
    let shape = |body: &Body| body.model.clone().unwrap().in_photo;
    assert!(shape(&full) == shape(&small) && shape(&full) != shape(&idle));
    assert_near(small.face_at(9) * 2.0, full.face_at(9));
    assert_near(small.bounds.max * 2.0, full.bounds.max);
}

#[test]
fn the_face_follows_the_head_joint() {
    let body = preview_of(adventurers(1, "Fall")).stage().slots[0].body.clone();
    assert!(body.face.distance(DVec3::new(-2.0, 0.0, 146.0)) < 3.0, "{}", body.face);
    let lying = body.face_at(body.moment_count() - 1);
    assert!(lying.x < -140.0 && lying.z < 30.0, "{lying}");
    assert_near(body.face_at(0), body.face);
}

#[test]
fn a_flaw_that_comes_with_the_cheer_is_found_and_says_when() {
    let verdict = |pose| {
        let mut scene = adventurers(1, pose);
        scene.camera.headroom = 45.0;
        scene.camera.screens.truncate(1);
        scene.check.ignore = vec![Flaw::UnderUi];
        preview_of(scene).inspection().screens[0].members[0].clone()
    };
    assert!(verdict("Idle").counted_flaws.is_empty());
    let cheering = verdict("Cheer");
    assert!(
        !cheering.flaws.contains(Flaw::Cropped) && cheering.counted_flaws.contains(Flaw::Cropped)
    );
    let is_crop = |finding: &Finding| matches!(finding, Finding::Later { flaw: Flaw::Cropped, secs } if (0.1..0.6).contains(secs));
    assert_mentions(
        cheering.findings().into_iter().find(is_crop).unwrap().to_text().english(),
        &["s into the pose"],
    );
}

#[test]
fn the_device_skins_and_morphs_as_the_rules_do() {
    let folder = Folder::new();
    let mut morphing = adventurers(1, "Move");
    morphing.body_types[0].figure = FigureSettings {
        model: Some(folder.write("a.glb", morphing_cube().to_glb())),
        ..posed("Move", 0.0)
    };
    for mut scene in [adventurers(2, "Cheer"), morphing] {
        scene.camera.min_distance = 900.0;
        let played_on = photo(
            &preview_at(scene.clone(), 0.0),
            Layers { acting: Acting::Photo(0.5), ..Layers::MATTE },
        );
        assert!(played_on != photo(&preview_at(scene.clone(), 0.0), Layers::MATTE));

        scene.body_types[0].figure.pose_time = 0.5;
        let playing = preview_at(scene, 0.0);
        let reach = playing.inspection().screens[0]
            .members
            .iter()
            .map(|member| member.reach)
            .fold(0.0, f64::max);
        assert_matte_reaches(&photo(&playing, Layers::MATTE), reach);
    }
}

#[test]
fn the_share_that_a_teammate_hides_is_that_of_the_real_shapes() {
    const RAYS: u32 = 150;
    for (space, yaw) in [(-45.0, 0.0), (-60.0, 20.0), (-20.0, 0.0)] {
        let mut scene = adventurers(3, "Cheer");
        scene.body_types[0].figure.pose_time = 0.5;
        scene.formation.space = space;
        scene.camera.pitch = -yaw;
        let preview = preview_of(scene);
        let stage = preview.stage();
        let pose = stage.shot.pose;
        let spans: Vec<_> =
            stage.with_framed(|framed| framed.spans(pose.location).flatten().collect());
        for (slot, Span { min, max }) in spans.into_iter().enumerate() {
            let spots = (0..RAYS * RAYS)
                .map(|ray| DVec2::new((ray % RAYS).into(), (ray / RAYS).into()) / f64::from(RAYS));
            let rays = spots.map(|spot| {
                pose.rotation.axes().world_from_view((min + (max - min) * spot).extend(1.0))
            });
            let own: Vec<_> =
                rays.filter(|&ray| stage.slots[slot].cast(pose.location, ray).is_some()).collect();
            let hidden = own
                .iter()
                .filter(|&&ray| stage.pick(pose.location, ray).unwrap().0 != slot)
                .count();
            let exact = hidden as f64 / own.len() as f64;
            let judged = preview.inspection().members[slot].hidden_by_teammates;
            assert!(
                (judged - exact).abs() < 0.03,
                "{space}, slot {slot}: {judged} against {exact}"
            );
        }
    }
}

#[test]
fn the_gap_under_a_raised_sword_hides_nothing() {
    let mut scene = adventurers(1, "Cheer");
    scene.body_types[0].figure.pose_time = 0.5;
    let preview = preview_of(scene);
    let member = &preview.stage().slots[0];
    let is_met_at = |right: f64, up: f64| {
        member.cast(member.feet + DVec3::new(500.0, right, up), DVec3::NEG_X).is_some()
    };
    assert!(
        member.body.bounds.min.y < -50.0 && member.body.height > 180.0,
        "{:?}",
        member.body.bounds
    );
    // There is air between the raised arm and the head, which a hull would fill.
    let has_gap = |up: i32| {
        let across: Vec<_> = (-60..0).map(|right| is_met_at(right.into(), up.into())).collect();
        across.chunk_by(|a, b| a == b).filter(|run| run[0]).count() > 1
    };
    assert!((100..215).any(has_gap));
}

#[test]
fn loops_come_round_and_a_fall_holds_its_end() {
    let settings = FigureSettings { down_clip: Some("Fall".into()), ..posed("Cheer", 1.0) };
    let figure = read(&adventurer(6), &settings).unwrap().0.figure;
    assert!((figure.playing(Action::Photo, 1.0).secs - 0.4).abs() < 1e-6);
    assert_eq!(figure.playing(Action::Run, 1.0), figure.playing(Action::Photo, 1.0));
    let [end, later] =
        [0.8, 5.0].map(|secs| figure.skinning(figure.playing(Action::Fall, secs)).joints);
    assert_eq!(end, later);
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn an_animated_gltf_with_wrong_numbers_loads_or_is_refused(
        number_index: prop::sample::Index,
        number in prop::sample::select(WRONG_NUMBERS),
        byte_index: prop::sample::Index,
        byte: u8,
    ) {
        let mut file = morphing_cube();
        file.add_track((0, "rotation"), "CUBICSPLINE", &[0.5], &[0.5; 12]);
        **number_index.get_mut(&mut numbers_in(&mut file.json)) = number.into();
        *byte_index.get_mut(&mut file.buffer) = byte;
        match read(&file, &posed("Move", 0.25)) {
            Ok((model, _)) => prop_assert!(model.in_photo.moments.iter().flat_map(|it| &it.hull).all(|corner| corner.is_finite())),
            Err(problem) => prop_assert!(problem.message.english().contains("export"), "{problem}"),
        }
    }
}
