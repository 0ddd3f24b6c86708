//! The rigged character of `assets/examples/adventurer.gltf`, made of balls on ten joints.
//!
//! Lengths are in metres, with Y up. It faces +Z, so its right is -X.

use std::f32::consts::{PI, TAU};

use glam::{EulerRot, Quat, Vec3, vec3};
use serde_json::{Value, json};

use crate::gltf_writer::{F32, GltfParts, U8, U16};

/// Each joint's name, its parent and its place. A joint's index here is its node's too.
const JOINTS: [(&str, usize, Vec3); 10] = [
    ("root", 0, Vec3::ZERO),
    ("hips", 0, vec3(0.0, 0.62, 0.0)),
    ("chest", 1, vec3(0.0, 0.85, 0.0)),
    ("head", 2, vec3(0.0, 1.22, 0.0)),
    ("arm.l", 2, vec3(0.29, 1.1, 0.0)),
    ("forearm.l", 4, vec3(0.33, 0.88, 0.0)),
    ("arm.r", 2, vec3(-0.29, 1.1, 0.0)),
    ("forearm.r", 6, vec3(-0.33, 0.88, 0.0)),
    ("leg.l", 1, vec3(0.12, 0.6, 0.0)),
    ("leg.r", 1, vec3(-0.12, 0.6, 0.0)),
];
const ROOT: usize = 0;
const HIPS: usize = 1;
const CHEST: usize = 2;
const HEAD: usize = 3;
const LEFT_ARM: usize = 4;
const LEFT_FOREARM: usize = 5;
const RIGHT_ARM: usize = 6;
const RIGHT_FOREARM: usize = 7;
const LEFT_LEG: usize = 8;
const RIGHT_LEG: usize = 9;

// In linear light.
const SKIN: [u8; 4] = [225, 140, 95, 255];
const LEATHER: [u8; 4] = [40, 18, 8, 255];
const HAIR: [u8; 4] = [70, 24, 6, 255];
const DARK: [u8; 4] = [4, 4, 8, 255];
const STEEL: [u8; 4] = [140, 150, 170, 255];
const GOLD: [u8; 4] = [230, 140, 20, 255];
const FELT: [u8; 4] = [30, 14, 90, 255];
const CRYSTAL: [u8; 4] = [40, 210, 255, 255];

#[derive(Clone, Copy)]
struct Ball {
    joint: usize,
    centre: Vec3,
    radii: Vec3,
    /// With none, it takes the colour of the member's outfit.
    color: Option<[u8; 4]>,
}

fn ball(
    joint: usize,
    centre: [f32; 3],
    radii: [f32; 3],
    color: impl Into<Option<[u8; 4]>>,
) -> Ball {
    Ball { joint, centre: centre.into(), radii: radii.into(), color: color.into() }
}

fn body() -> Vec<Ball> {
    let mut balls = vec![
        ball(CHEST, [0.0, 0.92, 0.0], [0.26, 0.34, 0.2], None),
        ball(HIPS, [0.0, 0.68, 0.0], [0.25, 0.16, 0.19], None),
        ball(HIPS, [0.0, 0.76, 0.0], [0.262, 0.05, 0.205], LEATHER),
        ball(HEAD, [0.0, 1.44, 0.0], [0.24, 0.24, 0.23], SKIN),
        ball(HEAD, [0.0, 1.52, -0.05], [0.255, 0.2, 0.235], HAIR),
        ball(HEAD, [0.0, 1.345, 0.195], [0.05, 0.014, 0.02], LEATHER),
    ];
    for (side, arm, forearm, leg) in
        [(1.0, LEFT_ARM, LEFT_FOREARM, LEFT_LEG), (-1.0, RIGHT_ARM, RIGHT_FOREARM, RIGHT_LEG)]
    {
        balls.extend([
            ball(HEAD, [0.085 * side, 1.44, 0.207], [0.026, 0.04, 0.018], DARK),
            ball(arm, [0.3 * side, 1.02, 0.0], [0.085, 0.17, 0.085], None),
            ball(forearm, [0.34 * side, 0.78, 0.0], [0.065, 0.16, 0.07], SKIN),
            ball(leg, [0.12 * side, 0.36, 0.0], [0.095, 0.31, 0.1], LEATHER),
            ball(leg, [0.12 * side, 0.07, 0.05], [0.095, 0.07, 0.16], DARK),
        ]);
    }
    balls
}

/// Each hangs from one joint, and is meant to be hidden for the roles that do not carry it.
fn props() -> [(&'static str, Vec<Ball>); 5] {
    [
        (
            "Sword",
            vec![
                ball(RIGHT_FOREARM, [-0.34, 0.66, 0.42], [0.014, 0.05, 0.4], STEEL),
                ball(RIGHT_FOREARM, [-0.34, 0.66, 0.1], [0.03, 0.13, 0.025], GOLD),
            ],
        ),
        (
            "Staff",
            vec![
                ball(RIGHT_FOREARM, [-0.34, 0.66, 0.12], [0.025, 0.025, 0.72], LEATHER),
                ball(RIGHT_FOREARM, [-0.34, 0.66, 0.8], [0.07, 0.07, 0.1], CRYSTAL),
            ],
        ),
        (
            "Shield",
            vec![
                ball(LEFT_FOREARM, [0.34, 0.6, 0.0], [0.22, 0.035, 0.24], STEEL),
                ball(LEFT_FOREARM, [0.34, 0.58, 0.0], [0.07, 0.045, 0.07], GOLD),
            ],
        ),
        (
            "Helmet",
            vec![
                ball(HEAD, [0.0, 1.58, -0.01], [0.27, 0.18, 0.27], STEEL),
                ball(HEAD, [0.0, 1.75, -0.03], [0.03, 0.09, 0.19], GOLD),
            ],
        ),
        (
            "Hat",
            vec![
                ball(HEAD, [0.0, 1.62, 0.0], [0.38, 0.03, 0.38], FELT),
                ball(HEAD, [0.0, 1.68, -0.02], [0.2, 0.26, 0.2], FELT),
            ],
        ),
    ]
}

/// Hides the last bits, in which one system's sine differs from another's.
fn rounded(number: f32) -> f32 {
    (number * 4096.0).round() / 4096.0 + 0.0
}

/// The vertices have the colours, which these multiply.
fn materials() -> Value {
    let finish = |metal: f32, roughness: f32| json!({ "metallicFactor": metal, "roughnessFactor": roughness });
    json!([
        { "name": "Outfit", "pbrMetallicRoughness": finish(0.0, 0.75) },
        { "name": "Painted", "pbrMetallicRoughness": finish(0.0, 0.5) },
        { "name": "Metal", "pbrMetallicRoughness": finish(1.0, 0.3125) },
        { "name": "Crystal", "pbrMetallicRoughness": finish(0.0, 0.25), "emissiveFactor": [0.125, 0.75, 1],
          "extensions": { "KHR_materials_emissive_strength": { "emissiveStrength": 4 } } },
    ])
}

fn material_of(color: Option<[u8; 4]>) -> usize {
    match color {
        None => 0,
        Some(STEEL | GOLD) => 2,
        Some(CRYSTAL) => 3,
        Some(_) => 1,
    }
}

/// One for each run of balls that have the same material.
fn primitives(
    file: &mut GltfParts,
    balls: &[Ball],
    origin: Option<Vec3>,
    segments: u16,
) -> Vec<Value> {
    balls
        .chunk_by(|a, b| material_of(a.color) == material_of(b.color))
        .map(|run| primitive(file, run, origin, segments))
        .collect()
}

/// `origin` is where its node is. A ball has about `segments` squared triangles.
fn primitive(file: &mut GltfParts, balls: &[Ball], origin: Option<Vec3>, segments: u16) -> Value {
    let rings = segments / 2 + 1;
    let (mut positions, mut normals, mut of_vertex, mut indices) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for ball in balls {
        let first = positions.len() as u16;
        for (ring, segment) in
            (0..=rings).flat_map(|ring| (0..segments).map(move |segment| (ring, segment)))
        {
            let (across, up) = (PI * f32::from(ring) / f32::from(rings)).sin_cos();
            let (x, z) = (TAU * f32::from(segment) / f32::from(segments)).sin_cos();
            let on_sphere = vec3(x * across, up, z * across);
            positions.push(
                (ball.centre + on_sphere * ball.radii - origin.unwrap_or_default()).map(rounded),
            );
            normals.push((on_sphere / ball.radii).normalize().map(rounded));
            of_vertex.push(ball);
            let [a, b] = [segment, (segment + 1) % segments].map(|it| first + ring * segments + it);
            indices.extend(
                (ring < rings)
                    .then_some([a, a + segments, b + segments, a, b + segments, b])
                    .into_iter()
                    .flatten(),
            );
        }
    }
    let mut attributes = json!({ "POSITION": file.add_positions(&positions), "NORMAL": file.add_accessor(&normals, "VEC3", F32) });
    if let Some(colors) = of_vertex.iter().map(|ball| ball.color).collect::<Option<Vec<_>>>() {
        attributes["COLOR_0"] = file.add_normalised(&colors, "VEC4", U8).into();
    }
    if origin.is_none() {
        let joints: Vec<_> = of_vertex.iter().map(|ball| [ball.joint as u8, 0, 0, 0]).collect();
        attributes["JOINTS_0"] = file.add_accessor(&joints, "VEC4", U8).into();
        attributes["WEIGHTS_0"] =
            file.add_normalised(&vec![[u8::MAX, 0, 0, 0]; joints.len()], "VEC4", U8).into();
    }
    let indices = file.add_accessor(&indices, "SCALAR", U16);
    json!({ "attributes": attributes, "indices": indices, "material": material_of(balls[0].color) })
}

fn add_node(file: &mut GltfParts, parent: usize, node: Value) {
    let index = file.add("nodes", node);
    if index != ROOT {
        let parent = file.json["nodes"][parent].as_object_mut().unwrap();
        parent.entry("children").or_insert(json!([])).as_array_mut().unwrap().push(index.into());
    }
}

/// For each joint that turns, its degrees about X and about Z at keys that are evenly spaced.
fn add_clip(
    file: &mut GltfParts,
    name: &str,
    secs: f32,
    turns: &[(usize, &[[f32; 2]])],
    lifts: &[f32],
) {
    let times = |count: usize| {
        (0..count).map(|key| secs * key as f32 / (count - 1).max(1) as f32).collect::<Vec<_>>()
    };
    file.add_clip(name);
    for &(joint, keys) in turns {
        let turn = |&[x, z]: &[f32; 2]| {
            Quat::from_euler(EulerRot::ZXY, z.to_radians(), x.to_radians(), 0.0)
                .to_array()
                .map(rounded)
        };
        file.add_track(
            (joint, "rotation"),
            "LINEAR",
            &times(keys.len()),
            &keys.iter().flat_map(turn).collect::<Vec<_>>(),
        );
    }
    let places: Vec<_> = lifts.iter().flat_map(|&lift| [0.0, lift, 0.0]).collect();
    file.add_track((ROOT, "translation"), "LINEAR", &times(lifts.len()), &places);
}

fn add_clips(file: &mut GltfParts) {
    let bent: &[[f32; 2]] = &[[-75.0, 0.0]];
    let [left_ready, right_ready] = [(LEFT_FOREARM, bent), (RIGHT_FOREARM, bent)];
    let breath = (CHEST, &[[0.0, 0.0], [3.0, 0.0], [0.0, 0.0]][..]);
    add_clip(file, "Idle", 2.0, &[left_ready, right_ready, breath], &[0.0]);
    let cheer = [
        left_ready,
        (
            RIGHT_ARM,
            &[
                [0.0, 0.0],
                [-80.0, -12.0],
                [-125.0, -20.0],
                [-105.0, -20.0],
                [-125.0, -20.0],
                [-80.0, -12.0],
                [0.0, 0.0],
            ],
        ),
        (
            RIGHT_FOREARM,
            &[
                [-75.0, 0.0],
                [-20.0, 0.0],
                [20.0, 0.0],
                [10.0, 0.0],
                [20.0, 0.0],
                [-20.0, 0.0],
                [-75.0, 0.0],
            ],
        ),
        (HEAD, &[[0.0, 0.0], [-10.0, 5.0], [0.0, 0.0]]),
    ];
    add_clip(file, "Cheer", 1.6, &cheer, &[0.0, 0.0, 0.16, 0.0, 0.16, 0.0, 0.0]);
    let [forth, back]: [&[[f32; 2]]; 2] =
        [&[[-35.0, 0.0], [35.0, 0.0], [-35.0, 0.0]], &[[35.0, 0.0], [-35.0, 0.0], [35.0, 0.0]]];
    let run = [
        left_ready,
        right_ready,
        (LEFT_LEG, forth),
        (RIGHT_LEG, back),
        (LEFT_ARM, back),
        (RIGHT_ARM, forth),
    ];
    add_clip(file, "Run", 0.6, &run, &[0.0, 0.05, 0.0, 0.05, 0.0]);
    let swing = [
        left_ready,
        (RIGHT_ARM, &[[0.0, 0.0], [-110.0, 0.0], [-30.0, 0.0], [0.0, 0.0]]),
        (RIGHT_FOREARM, &[[-75.0, 0.0], [-40.0, 0.0], [25.0, 0.0], [-75.0, 0.0]]),
    ];
    add_clip(file, "Attack", 0.6, &swing, &[0.0]);
    add_clip(
        file,
        "Fall",
        0.8,
        &[(ROOT, &[[0.0, 0.0], [-25.0, 0.0], [-88.0, 0.0]])],
        &[0.0, 0.05, 0.2],
    );
}

/// With 12 segments it has 4,000 triangles, and with 44 it has 52,000.
pub fn adventurer(segments: u16) -> GltfParts {
    let mut file = GltfParts::default();
    for (name, parent, place) in JOINTS {
        add_node(
            &mut file,
            parent,
            json!({ "name": name, "translation": (place - JOINTS[parent].2).map(rounded).to_array() }),
        );
    }
    let inverse_binds = JOINTS.map(|(.., place)| glam::Mat4::from_translation(-place));
    let inverse_binds = file.add_accessor(&inverse_binds, "MAT4", F32);
    file.add("skins", json!({ "joints": (0..JOINTS.len()).collect::<Vec<_>>(), "inverseBindMatrices": inverse_binds }));

    let mut balls = body();
    balls.sort_by_key(|ball| material_of(ball.color));
    let of_body = primitives(&mut file, &balls, None, segments);
    let mesh = file.add("meshes", json!({ "primitives": of_body }));
    file.json["materials"] = materials();
    let body = file.add("nodes", json!({ "name": "Body", "mesh": mesh, "skin": 0 }));
    file.json["scenes"][0]["nodes"] = json!([ROOT, body]);
    for (name, balls) in props() {
        let joint = balls[0].joint;
        let of_prop = primitives(&mut file, &balls, Some(JOINTS[joint].2), segments);
        let mesh = file.add("meshes", json!({ "primitives": of_prop }));
        add_node(&mut file, joint, json!({ "name": name, "mesh": mesh }));
    }
    add_clips(&mut file);
    file
}
