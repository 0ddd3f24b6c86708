//! Levels as Unreal exports them: skies, ceilings, foliage and whole landscapes.

use curtaincall::internals::frame::overview;
use curtaincall::internals::scene::{Flaw, GroundKind, LooseText, Scene};
use glam::{DVec3, Vec3, dvec3};
use serde_json::{Value, json};

use crate::gltf_writer::F32;
use crate::import::{cube, read_level};
use crate::support::{Folder, assert_near, party, preview_of, project_of};

/// In metres, with Y up.
pub fn block(name: &str, min: [f64; 3], size: [f64; 3]) -> Value {
    json!({ "name": name, "mesh": 0, "translation": min, "scale": size })
}

/// One member on a floor of 40 m, with these blocks.
pub fn among(folder: &Folder, blocks: &[Value]) -> Scene {
    let mut nodes = vec![block("Floor", [-20.0, -1.0, -20.0], [40.0, 1.0, 40.0])];
    nodes.extend_from_slice(blocks);
    let mut file = cube(json!(nodes));
    file.json["scenes"][0]["nodes"] = (0..nodes.len()).collect();
    let mut scene = party(&[3]);
    scene.camera.min_distance = 700.0;
    scene.unlisted_dungeon.ground.kind = GroundKind::Mesh;
    scene.unlisted_dungeon.ground.file = Some(folder.write("level.glb", file.to_glb()));
    scene
}

fn patterns(pattern: &str) -> Vec<LooseText> {
    vec![LooseText(pattern.into())]
}

#[test]
fn a_sky_sphere_is_not_ground_and_buries_no_camera() {
    let folder = Folder::new();
    let preview = preview_of(among(&folder, &[block("Sphere", [-16_000.0; 3], [32_000.0; 3])]));
    assert_near(preview.stage().site.ground.landing_spot().unwrap(), [0.0; 3]);
    assert!(preview.inspection().counted_flaws().is_empty());
}

#[test]
fn a_bush_that_is_not_ground_still_hides_until_it_is_hidden() {
    let folder = Folder::new();
    let mut scene = among(
        &folder,
        &[
            block("SM_Bush_3", [1.0, 0.0, -1.0], [1.0, 2.0, 2.0]),
            block("SM_Grass", [-1.0, 0.0, -1.0], [2.0, 0.2, 2.0]),
        ],
    );
    let outcome = |scene: &Scene| {
        let preview = preview_of(scene.clone());
        (
            preview.stage().slots[0].feet.z.round(),
            preview.inspection().counted_flaws().contains(Flaw::Hidden),
        )
    };
    assert_eq!(outcome(&scene), (30.0, true));
    scene.unlisted_dungeon.ground.not_ground = patterns("sm_*");
    assert_eq!(outcome(&scene), (10.0, true));
    scene.unlisted_dungeon.ground.hide = patterns("*Bush*");
    assert_eq!(outcome(&scene), (10.0, false));

    let preview = preview_of(scene);
    assert_eq!(
        preview.stage().site.ground.node_along(DVec3::Z * 500.0, DVec3::NEG_Z),
        Some("SM_Grass")
    );
}

#[test]
fn hiding_a_node_does_not_read_the_file_again() {
    let folder = Folder::new();
    let mut project =
        project_of(among(&folder, &[block("Roof", [-9.0, 4.0, -9.0], [18.0, 1.0, 18.0])]));
    let mesh_before = project.preview().shown_level().unwrap().unwrap().mesh;
    project.edit(|scene| scene.unlisted_dungeon.ground.hide = patterns("Roof")).unwrap();
    project.load_files(|request| request.load(&Default::default())).unwrap();
    let level = project.preview().shown_level().unwrap().unwrap();
    assert!(level.mesh == mesh_before && level.solid.bounds().max.z == 0.0);
}

#[test]
fn the_first_view_sees_the_party_under_a_ceiling_and_inside_the_walls() {
    let folder = Folder::new();
    let roof = block("Roof", [-9.0, 3.0, -9.0], [18.0, 1.0, 18.0]);
    let preview =
        preview_of(among(&folder, &[roof, block("Wall", [8.0, 0.0, -9.0], [1.0, 3.0, 18.0])]));
    let stage = preview.stage();
    let eye = overview(stage, 1.5).0.pose.location;
    assert_eq!(stage.site.ground.cast_sight(eye, stage.bounds.centre() - eye, 1.0), None);
    assert_eq!(stage.site.light_at(stage.site.origin).ceiling_z, Some(300.0));
}

#[test]
fn instances_of_one_node_are_all_there() {
    let folder = Folder::new();
    let mut file = cube(json!([{ "mesh": 0 }]));
    let places = file.add_accessor(&[Vec3::ZERO, Vec3::X * 7.0], "VEC3", F32);
    file.json["nodes"][0]["extensions"] =
        json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": places } } });
    let level = read_level(&folder.write("a.glb", file.to_glb())).unwrap();
    assert_near(level.solid.bounds().max, [800.0, 100.0, 100.0]);
}

#[test]
fn a_large_landscape_is_read_around_the_party_wherever_that_goes() {
    const SIDE: u16 = 2017;
    let folder = Folder::new();
    // Each sample along X is 1/128 of the scale higher than the last.
    let row: Vec<_> = (0..SIDE).flat_map(|x| (32_768 + x).to_le_bytes()).collect();
    let mut scene = party(&[3]);
    scene.unlisted_dungeon.ground.kind = GroundKind::Heightmap;
    scene.unlisted_dungeon.ground.file = Some(folder.write("land.r16", row.repeat(SIDE.into())));
    scene.unlisted_dungeon.spot.origin = dvec3(192_000.0, 192_000.0, 1500.0);
    let mut project = project_of(scene);
    // A lone member stands their radius behind the origin.
    assert_near(project.preview().stage().slots[0].feet, [191_960.0, 192_000.0, 1509.6875]);

    project
        .edit(|scene| scene.unlisted_dungeon.spot.origin = dvec3(12_800.0, 500.0, 100.0))
        .unwrap();
    assert!(project.preview().shown_level().unwrap().is_some(), "the last part stays meanwhile");
    project.load_files(|request| request.load(&Default::default())).unwrap();
    assert_near(project.preview().stage().slots[0].feet, [12_760.0, 500.0, 109.6875]);
}
