//! Clips that play on other skeletons than their own.

use curtaincall::internals::base::problem::Result;
use curtaincall::internals::scene::FigureSettings;
use curtaincall::internals::world::{Action, Figure};
use glam::{DVec3, EulerRot, Mat4, Quat, Vec3, vec3};
use serde_json::json;

use crate::gltf_writer::GltfParts;
use crate::support::{Folder, assert_mentions, read_asset};

/// The hips, the chest and the head, and then for each side an arm's and a leg's three joints.
type Names = ([&'static str; 3], [&'static str; 6], [&'static str; 2]);

const MIXAMO: Names = (
    ["mixamorig:Hips", "mixamorig:Spine2", "mixamorig:Head"],
    [
        "mixamorig:#Arm",
        "mixamorig:#ForeArm",
        "mixamorig:#Hand",
        "mixamorig:#UpLeg",
        "mixamorig:#Leg",
        "mixamorig:#Foot",
    ],
    ["Left", "Right"],
);
const UNREAL: Names = (
    ["pelvis", "spine_03", "head"],
    ["upperarm_#", "lowerarm_#", "hand_#", "thigh_#", "calf_#", "foot_#"],
    ["l", "r"],
);
const BLENDER: Names = (
    ["spine", "spine.003", "head"],
    ["upper_arm.#", "forearm.#", "hand.#", "thigh.#", "shin.#", "foot.#"],
    ["L", "R"],
);
const VRM: Names = (
    ["J_Bip_C_Hips", "J_Bip_C_Chest", "J_Bip_C_Head"],
    [
        "J_Bip_#_UpperArm",
        "J_Bip_#_LowerArm",
        "J_Bip_#_Hand",
        "J_Bip_#_UpperLeg",
        "J_Bip_#_LowerLeg",
        "J_Bip_#_Foot",
    ],
    ["L", "R"],
);

// Node 0 is the armature.
const HIPS: usize = 1;
const LEFT_ARM: usize = 4;
const LEFT_HAND: usize = 6;
const RIGHT_ARM: usize = 10;
const RIGHT_HAND: usize = 12;

#[derive(Clone, Copy)]
struct Build {
    names: Names,
    size: f32,
    /// How far the arms hang below level, in radians.
    droop: f32,
    /// It gives each joint other axes.
    twist: f32,
    /// How the whole figure is turned at rest.
    stance: Quat,
}

const PLAIN: Build =
    Build { names: MIXAMO, size: 1.0, droop: 0.0, twist: 0.0, stance: Quat::IDENTITY };

impl Build {
    /// Each node's name, its parent and where it rests in the file.
    fn joints(&self) -> Vec<(String, usize, Mat4)> {
        let (trunk, limbs, sides) = self.names;
        let mut places = vec![("Armature".into(), 0, Vec3::ZERO)];
        places.extend(
            [1.0, 1.4, 1.6]
                .into_iter()
                .enumerate()
                .map(|(index, y)| (trunk[index].into(), index, Vec3::Y * y)),
        );
        for (side, x) in sides.into_iter().zip([1.0, -1.0]) {
            let arm = [0.0, 0.3, 0.6].map(|out| {
                vec3(x * (0.2 + out * self.droop.cos()), 1.4 - out * self.droop.sin(), 0.0)
            });
            let leg = [1.0, 0.5, 0.1].map(|y| vec3(x * 0.1, y, 0.0));
            for (index, place) in arm.into_iter().chain(leg).enumerate() {
                let parent = [Some(2), None, None, Some(HIPS), None, None][index]
                    .unwrap_or(places.len() - 1);
                places.push((limbs[index].replace('#', side), parent, place));
            }
        }
        let rest = |(index, (name, parent, place)): (usize, (String, usize, Vec3))| {
            let axes = Quat::from_euler(EulerRot::XYZ, self.twist, self.twist * index as f32, 0.0);
            (
                name,
                parent,
                Mat4::from_quat(self.stance)
                    * Mat4::from_rotation_translation(axes, place * self.size),
            )
        };
        places.into_iter().enumerate().map(rest).collect()
    }

    /// It has a speck of a mesh on its head, and one clip in which it hops 20 cm and points its left arm ahead.
    fn file(&self) -> GltfParts {
        let (mut file, joints) = (GltfParts::default(), self.joints());
        let local = |node: usize, posed: Mat4| {
            if node == 0 { posed } else { joints[joints[node].1].2.inverse() * posed }
        };
        for (node, (name, _, rest)) in joints.iter().enumerate() {
            let (_, rotation, translation) = local(node, *rest).to_scale_rotation_translation();
            let children: Vec<_> = (1..joints.len()).filter(|&it| joints[it].1 == node).collect();
            file.add("nodes", json!({ "name": name, "children": children, "translation": translation.to_array(), "rotation": rotation.to_array() }));
        }
        let speck = file.add_positions(&[Vec3::ZERO, Vec3::X * 0.1, Vec3::Y * 0.1]);
        file.json["nodes"][3]["mesh"] = file
            .add("meshes", json!({ "primitives": [{ "attributes": { "POSITION": speck } }] }))
            .into();

        file.add_clip("Point");
        let is_upright = (self.stance * Vec3::Y).y > 0.5;
        let facing = if is_upright { self.stance } else { Quat::IDENTITY };
        let hips = Mat4::from_translation(Vec3::Y * 0.2 * self.size)
            * Mat4::from_quat(facing * self.stance.inverse())
            * joints[HIPS].2;
        let (_, rotation, translation) = local(HIPS, hips).to_scale_rotation_translation();
        file.add_track((HIPS, "translation"), "LINEAR", &[0.0], &translation.to_array());
        file.add_track((HIPS, "rotation"), "LINEAR", &[0.0], &rotation.to_array());
        let ahead = self.stance
            * Quat::from_rotation_arc(vec3(self.droop.cos(), -self.droop.sin(), 0.0), Vec3::Z)
            * self.stance.inverse();
        let (_, rotation, _) = local(LEFT_ARM, Mat4::from_quat(ahead) * joints[LEFT_ARM].2)
            .to_scale_rotation_translation();
        file.add_track((LEFT_ARM, "rotation"), "LINEAR", &[0.0], &rotation.to_array());
        file
    }
}

/// Where each of the model's nodes is in its file, in metres, as it plays the other's clip.
fn playing(model: &GltfParts, clip: &GltfParts) -> Result<Vec<DVec3>> {
    let folder = Folder::new();
    let settings = FigureSettings {
        clip_files: vec![folder.write("Other.glb", clip.to_glb())],
        pose: Some("Other".into()),
        ..FigureSettings::default()
    };
    let (model, _) =
        read_asset(|reader| reader.model(&folder.write("model.glb", model.to_glb()), &settings))?;
    let figure: &Figure = &model.figure;
    let tracks = &figure.clips[figure.playing(Action::Photo, 0.0).clip.unwrap()].tracks;
    Ok(figure
        .file
        .hierarchy
        .pose(tracks, 0.0)
        .file_from_node
        .iter()
        .map(|it| it.w_axis.truncate())
        .collect())
}

#[test]
fn any_humanoid_takes_any_others_pose_and_keeps_its_own_bones() {
    let builds = [
        PLAIN,
        Build { size: 0.5, twist: 1.5, ..PLAIN },
        Build { names: UNREAL, droop: 0.8, twist: 0.7, size: 1.2, ..PLAIN },
        Build { names: BLENDER, twist: 0.3, stance: Quat::from_rotation_x(1.570_796_4), ..PLAIN },
        Build { names: VRM, size: 0.8, stance: Quat::from_xyzw(0.0, 1.0, 0.0, 0.0), ..PLAIN },
    ];
    for (model, clip) in builds
        .iter()
        .enumerate()
        .flat_map(|model| builds.iter().enumerate().map(move |clip| (model, clip)))
    {
        let places = playing(&model.1.file(), &clip.1.file()).unwrap();
        // Only the one that stands with its back to +Z is meant to stay so.
        let turned = if model.0 == 4 { DVec3::new(-1.0, 1.0, -1.0) } else { DVec3::ONE };
        let droop = f64::from(clip.1.droop);
        for (actual, expected) in [
            (places[HIPS], DVec3::Y * 1.2),
            (places[LEFT_HAND] - places[LEFT_ARM], DVec3::Z * 0.6),
            (
                places[RIGHT_HAND] - places[RIGHT_ARM],
                DVec3::new(-droop.cos(), -droop.sin(), 0.0) * 0.6,
            ),
            (places[3] - places[HIPS], DVec3::Y * 0.6),
        ] {
            let expected = expected * turned * f64::from(model.1.size);
            assert!(
                actual.distance(expected) < 1e-3,
                "clip {} on model {}: {actual}, not {expected}",
                clip.0,
                model.0
            );
        }
    }
}

#[test]
fn a_vrms_own_list_says_which_joint_is_which() {
    let mut model = Build { names: VRM, ..PLAIN }.file();
    let parts = ["UpperArm", "LowerArm", "Hand", "UpperLeg", "LowerLeg", "Foot"];
    let parts = ["left", "right"].iter().flat_map(|side| parts.map(|part| format!("{side}{part}")));
    let bones: Vec<_> =
        parts.zip(LEFT_ARM..).map(|(bone, node)| json!({ "bone": bone, "node": node })).collect();
    (1..16).for_each(|node| model.json["nodes"][node]["name"] = format!("Bone {node}").into());
    assert_mentions(
        playing(&model, &PLAIN.file()).unwrap_err(),
        &["Other.glb", "clip Point", "no joint of the model is named like a left arm"],
    );
    model.json["extensions"] = json!({ "VRM": { "humanoid": { "humanBones": bones } } });
    let places = playing(&model, &PLAIN.file()).unwrap();
    assert!((places[LEFT_HAND] - places[LEFT_ARM]).distance(DVec3::Z * 0.6) < 1e-3);
}

#[test]
fn a_clip_file_that_rests_in_its_first_frame_still_fits_its_own_skeleton() {
    let build = Build { twist: 0.7, ..PLAIN };
    let mut clip = build.file();
    let at_rest: Vec<f32> =
        serde_json::from_value(clip.json["nodes"][RIGHT_HAND]["rotation"].clone()).unwrap();
    clip.add_track((RIGHT_HAND, "rotation"), "LINEAR", &[0.0], &at_rest);
    clip.json["nodes"][2]["rotation"] = json!(Quat::from_rotation_y(1.0).to_array());
    let places = playing(&build.file(), &clip).unwrap();
    assert!((places[LEFT_HAND] - places[LEFT_ARM]).distance(DVec3::Z * 0.6) < 1e-3);
}

/// Hangs a node from another parent, where it is. No joint may be turned at rest.
fn rehang(file: &mut GltfParts, node: usize, [old, new]: [usize; 2], place: Vec3) {
    let nodes = &mut file.json["nodes"];
    nodes[old]["children"].as_array_mut().unwrap().retain(|it| *it != node);
    nodes[new]["children"].as_array_mut().unwrap().push(node.into());
    nodes[node]["translation"] = json!(place.to_array());
}

#[test]
fn a_bipeds_pelvis_travels_though_its_thighs_hang_from_the_spine() {
    let mut model = Build { names: UNREAL, ..PLAIN }.file();
    for (thigh, x) in [(7, 0.1), (13, -0.1)] {
        rehang(&mut model, thigh, [HIPS, 2], vec3(x, -0.4, 0.0));
    }
    assert!(playing(&model, &PLAIN.file()).unwrap()[HIPS].distance(DVec3::Y * 1.2) < 1e-3);
}

#[test]
fn rigifys_skinned_spine_goes_with_the_one_that_its_limbs_hang_from() {
    let mut model = Build { names: BLENDER, ..PLAIN }.file();
    model.json["nodes"][HIPS]["name"] = "ORG-spine".into();
    let twin = model.add("nodes", json!({ "name": "DEF-spine", "translation": [0, 1, 0] }));
    model.json["nodes"][0]["children"].as_array_mut().unwrap().push(twin.into());
    assert!(playing(&model, &PLAIN.file()).unwrap()[twin].distance(DVec3::Y * 1.2) < 1e-3);
}

#[test]
fn a_hop_is_as_high_wherever_the_clips_file_has_its_origin() {
    let mut clip = PLAIN.file();
    clip.json["nodes"][0]["translation"] = json!([0, -0.96, 0]);
    let places = playing(&Build { names: UNREAL, ..PLAIN }.file(), &clip).unwrap();
    assert!(places[HIPS].distance(DVec3::Y * 1.2) < 1e-3, "{}", places[HIPS]);
}
