//! Heightmaps, glTF levels and glTF characters.

use std::f32::consts::FRAC_1_SQRT_2;
use std::path::{Path, PathBuf};

use curtaincall::internals::analysis::framing::{FlawRules, Inspection};
use curtaincall::internals::base::problem::Result;
use curtaincall::internals::formats::landscape::LandscapeLayout;
use curtaincall::internals::frame::Layers;
use curtaincall::internals::scene::{Facing, FigureSettings, Fit, GroundKind};
use curtaincall::internals::world::{Level, Model};
use glam::{DVec3, dvec3};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::framing::{assert_matte_reaches, worst_reach};
use crate::gltf_writer::{F32, GltfParts, U8, U16, U32};
use crate::render::{Playing, photo};
use crate::support::{
    Folder, assert_mentions, assert_near, party, playback_of, preview_of, read_asset, seeded,
};

/// glTF's code for a signed byte.
const I8: u64 = 5120;

/// A scene of these nodes. Its mesh 0 is a cube from 0 to 1, with every vertex bound to node 0.
pub fn cube(nodes: Value) -> GltfParts {
    // The three bits of a corner's index are its X, Y and Z.
    let corners = (0..8).flat_map(|index| [1, 2, 4].map(|bit| f32::from(index & bit != 0)));
    let faces =
        [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    let mut buffer: Vec<u8> = corners.flat_map(f32::to_le_bytes).collect();
    let indices_at = buffer.len();
    buffer.extend(faces.into_iter().flat_map(|[a, b, c, d]| [a, b, c, a, c, d]));
    let joints_at = buffer.len();
    buffer.extend([0, 0, 0, 0].repeat(8));
    let weights_at = buffer.len();
    buffer.extend([u8::MAX, 0, 0, 0].repeat(8));

    let attributes = json!({"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3});
    let json = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": nodes,
        "skins": [{"joints": [0]}],
        "meshes": [{"primitives": [{"attributes": attributes, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": F32, "count": 8, "type": "VEC3",
                "min": [0, 0, 0], "max": [1, 1, 1]},
            {"bufferView": 0, "byteOffset": indices_at, "componentType": U8, "count": 36,
                "type": "SCALAR"},
            {"bufferView": 0, "byteOffset": joints_at, "componentType": U8, "count": 8,
                "type": "VEC4"},
            {"bufferView": 0, "byteOffset": weights_at, "componentType": U8, "count": 8,
                "type": "VEC4", "normalized": true},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": buffer.len()}],
        "buffers": [{"byteLength": buffer.len()}],
    });
    GltfParts { json, buffer }
}

pub fn read_level(path: &Path) -> Result<Level> {
    read_asset(|reader| reader.level(path, &[], &[])).map(|(level, _)| level)
}

fn read_model(path: &Path, model_faces: Facing) -> Result<Model> {
    let settings = FigureSettings { model_faces, ..FigureSettings::default() };
    read_asset(|reader| reader.model(path, &settings)).map(|(model, _)| model)
}

/// A 10 m floor whose top is 1 m up.
pub fn floor_glb() -> Vec<u8> {
    cube(json!([{"mesh": 0, "translation": [-5, 0, -5], "scale": [10, 1, 10]}])).to_glb()
}

/// A body 1.8 m tall with one wing, which reaches 2 m along glTF's +X.
fn winged(folder: &Folder) -> PathBuf {
    let nodes = json!([
        {"children": [1, 2]},
        {"mesh": 0, "translation": [-0.3, 0, -0.2], "scale": [0.6, 1.8, 0.4]},
        {"mesh": 0, "translation": [0, 1.2, -0.3], "scale": [2, 0.9, 0.1]},
    ]);
    folder.write("winged.glb", cube(nodes).to_glb())
}

#[test]
fn a_heightmap_has_unreals_scale_as_png_and_as_r16() {
    let folder = Folder::new();
    // Three columns and two rows: 128 steps up along X, and 256 along Y.
    let samples = [0, 128, 256, 256, 384, 512].map(|step: u16| 32_768 + step);
    image::ImageBuffer::<image::Luma<u16>, _>::from_raw(3, 2, &samples[..])
        .unwrap()
        .save(folder.path("a.png"))
        .unwrap();
    folder.write("a.r16", samples.map(u16::to_le_bytes).as_flattened());
    for name in ["a.png", "a.r16"] {
        let mut scene = party(&[]);
        scene.unlisted_dungeon.ground.kind = GroundKind::Heightmap;
        scene.unlisted_dungeon.ground.file = Some(folder.path(name));
        scene.unlisted_dungeon.ground.columns = 3;
        scene.unlisted_dungeon.ground.scale = dvec3(200.0, 100.0, 50.0);
        scene.unlisted_dungeon.ground.location.x = 1000.0;
        scene.unlisted_dungeon.ground.z = 7.0;
        let site = preview_of(scene).stage().clone().site;
        // The rise along X, the rise along Y, the ground's height and the lift above it.
        let feet_z = 75.0 + 25.0 + 7.0 + 10.0;
        assert_near(site.stand(dvec3(1300.0, 25.0, 0.0)).feet, [1300.0, 25.0, feet_z]);
        assert!(site.stand(dvec3(1200.0, 0.0, 0.0)).grounded, "a ray through a vertex hits");
        assert!(!site.stand(dvec3(999.0, 25.0, 0.0)).grounded, "a ray beside the map misses");
        assert!(site.ground.buries(dvec3(1300.0, 25.0, 100.0)));
    }
}

#[test]
fn a_bad_heightmap_says_what_to_do() {
    let folder = Folder::new();
    image::GrayImage::new(4, 4).save(folder.path("coarse.png")).unwrap();
    for (path, words) in [
        (folder.path("coarse.png"), &["16-bit"][..]),
        (folder.write("cut.png", b"\x89PNG\r\n\x1a\n"), &["export it again"]),
        (folder.write("oblong.r16", [0; 12]), &["ground.columns"]),
        (folder.write("empty.r16", []), &["2 by 2"]),
    ] {
        assert_mentions(
            read_asset(|reader| {
                reader.heightmap(&path, &LandscapeLayout::around(Default::default(), DVec3::ONE, 0))
            })
            .unwrap_err(),
            words,
        );
    }
}

#[test]
fn gltf_is_metres_with_y_up_through_its_node_transforms() {
    let folder = Folder::new();
    let quarter_turn = [0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2];
    let parent = json!({"translation": [10, 2, 30], "rotation": quarter_turn, "children": [1]});
    let nested = |scale| json!([parent, {"mesh": 0, "scale": scale}]);
    let GltfParts { mut json, buffer } = cube(nested([4, 1, 2]));
    json["buffers"][0]["uri"] = "my%20level.bin".into();
    folder.write("my level.bin", buffer);
    let as_text = folder.write("a.gltf", format!("\u{feff}{json}"));
    let mirrored = folder.write("b.glb", cube(nested([-4, 1, 2])).to_glb());
    for (path, min_y) in [(as_text, 2600.0), (mirrored, 3000.0)] {
        let mesh = read_level(&path).unwrap();
        assert_near(mesh.solid.bounds().min, [1000.0, min_y, 200.0]);
        assert_near(mesh.solid.bounds().max, [1200.0, min_y + 400.0, 300.0]);
        assert!(mesh.solid.buries(mesh.solid.bounds().centre()), "faces point outward");
    }
}

#[test]
fn a_skinned_character_takes_its_joints_pose() {
    let nodes =
        json!([{"scale": [1, 2, 1], "children": [1]}, {"mesh": 0, "skin": 0, "scale": [9, 9, 9]}]);
    let folder = Folder::new();
    let path = folder.write("a.glb", cube(nodes).to_glb());
    let model = read_model(&path, Facing::PlusX).unwrap();
    assert_near(model.in_photo.moments[0].bounds.max, [100.0, 100.0, 200.0]);
    assert_eq!(model.in_photo.moments[0].hull.len(), 8);
}

#[test]
fn a_models_wing_counts_in_the_box_the_reach_and_the_exact_fit() {
    let folder = Folder::new();
    let mut scene = party(&[1, 2]);
    scene.body_types[0].figure.model = Some(winged(&folder));
    // The file's +X is the character's left.
    let bounds = preview_of(scene.clone()).stage().clone().slots[1].body.bounds;
    assert_near(bounds.min, [-30.0, -200.0, 0.0]);
    assert_near(bounds.max, [20.0, 30.0, 210.0]);

    scene.camera.fit = Fit::Exact;
    scene.camera.pitch = -15.0;
    scene.unlisted_dungeon.spot.yaw = 33.0;
    for screen in ["16:9", "1:1"] {
        scene.camera.screens = vec!["16:9".parse().unwrap(), screen.parse().unwrap()];
        let preview = preview_of(scene.clone());
        let inspection = Inspection::new(preview.stage(), &FlawRules::default());
        let reaches = inspection.screens.iter().map(|screen| worst_reach(&screen.members));
        assert!((reaches.fold(0.0, f64::max) - 0.9).abs() < 1e-9);
        let playing = Playing { playback: playback_of(&preview), preview: preview.clone() };
        let matte = photo(&playing, Layers::MATTE);
        assert_matte_reaches(&matte, worst_reach(&inspection.screens[0].members));
    }
}

#[test]
fn a_bad_gltf_says_what_to_do() {
    let folder = Folder::new();
    let edited = |pointer: &str, value: Value| {
        let mut file = cube(json!([{"mesh": 0, "children": []}]));
        file.json["extensionsUsed"] = json!([]);
        *file.json.pointer_mut(pointer).unwrap() = value;
        file.to_glb()
    };
    for (bytes, words) in [
        (floor_glb()[..200].to_vec(), &["damaged"][..]),
        (b"glTF\x02\0\0\0\x04\0\0\0".to_vec(), &["damaged"]),
        (edited("/nodes/0/children", json!([0])), &["two parents"]),
        (edited("/nodes/0", json!({})), &["no triangles"]),
        (edited("/accessors/0/count", json!(4)), &["vertex that is not there"]),
        (edited("/accessors/1/count", json!(18_000_000)), &["5 million"]),
        (
            edited("/extensionsUsed", json!(["KHR_draco_mesh_compression"])),
            &["draco", "switched off"],
        ),
        (
            edited("/buffers/0", json!({"byteLength": 4, "uri": "gone.bin"})),
            &["gone.bin", "no such file"],
        ),
    ] {
        assert_mentions(read_level(&folder.write("a.glb", bytes)).unwrap_err(), words);
    }
}

pub fn numbers_in(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().flat_map(numbers_in).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(numbers_in).collect(),
        Value::Number(_) => vec![value],
        _ => Vec::new(),
    }
}

/// Small indices, types of component, and numbers that overflow a sum.
pub const WRONG_NUMBERS: &[u64] =
    &[0, 1, 2, 3, 7, 200, I8, U16, U32, F32, u32::MAX as u64, u64::MAX];

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_gltf_with_wrong_numbers_loads_or_is_refused(
        number_index: prop::sample::Index,
        number in prop::sample::select(WRONG_NUMBERS),
        byte_index: prop::sample::Index,
        byte: u8,
    ) {
        let mut file = cube(json!([{"scale": [1, 2, 1], "children": [1]}, {"mesh": 0, "skin": 0}]));
        **number_index.get_mut(&mut numbers_in(&mut file.json)) = number.into();
        *byte_index.get_mut(&mut file.buffer) = byte;
        let folder = Folder::new();
        let path = folder.write("a.glb", file.to_glb());
        match read_model(&path, Facing::PlusZ) {
            Ok(model) => {
                prop_assert!(!model.in_photo.moments[0].hull.is_empty());
                prop_assert!(model.in_photo.moments.iter().flat_map(|it| &it.hull).all(|corner| corner.is_finite()));
            }
            Err(problem) => prop_assert!(problem.message.english().contains("export"), "{problem}"),
        }
    }
}
