//! Models drawn as they were authored. These fail without a graphics adapter.

use curtaincall::internals::base::color::Color;
use curtaincall::internals::frame::{Frame, Layers};
use curtaincall::internals::render::{Gpu, Renderer};
use curtaincall::internals::scene::{GroundKind, Scene};
use glam::{Vec2, Vec3, vec2, vec3};
use image::{Rgb, Rgba, RgbaImage};
use serde_json::{Value, json};

use crate::gltf_writer::{F32, GltfParts, U8};
use crate::poses::adventurers;
use crate::render::{SIZE, photo, preview_at};
use crate::support::{Folder, assert_mentions, party, read_asset};

const PLAIN: Layers = Layers { names: false, fight: false, ..Layers::PLAYER };

/// A wall that fills the photo. Its texture is red on the left and green on the right, where it is clear too.
pub fn wall(material: Value) -> GltfParts {
    let mut file = GltfParts::default();
    let uvs = [vec2(0.0, 1.0), vec2(1.0, 1.0), Vec2::ZERO, vec2(1.0, 0.0)];
    let corners = uvs.map(|uv| vec3(-1.0, 5.0 - 10.0 * uv.y, 5.0 - 10.0 * uv.x));
    let attributes = json!({ "POSITION": file.add_positions(&corners), "TEXCOORD_0": file.add_accessor(&uvs, "VEC2", F32) });
    file.add_texture(&RgbaImage::from_fn(64, 64, |x, _| {
        Rgba(if x < 32 { [200, 0, 0, 255] } else { [0, 200, 0, 0] })
    }));
    file.add("materials", material);
    file.add(
        "meshes",
        json!({ "primitives": [{ "attributes": attributes, "material": 0, "mode": 5 }] }),
    );
    file.add("nodes", json!({ "mesh": 0 }));
    file
}

pub fn unlit(more: Value) -> Value {
    let mut material = json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } }, "extensions": { "KHR_materials_unlit": {} } });
    material.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    material
}

pub fn before(folder: &Folder, level: &GltfParts) -> Scene {
    let mut scene = party(&[]);
    scene.camera.min_distance = 300.0;
    scene.unlisted_dungeon.ground.kind = GroundKind::Mesh;
    scene.unlisted_dungeon.ground.file = Some(folder.write("wall.glb", level.to_glb()));
    scene
}

/// The colours at the left and at the right of the photo.
pub fn halves_after(level: &GltfParts, edit: impl FnOnce(&mut Scene)) -> [[u8; 3]; 2] {
    let folder = Folder::new();
    let mut scene = before(&folder, level);
    edit(&mut scene);
    let picture = photo(&preview_at(scene, 0.0), PLAIN);
    [1, 3].map(|quarter| picture[(SIZE.x * quarter / 4, SIZE.y / 2)].0)
}

pub fn halves(level: &GltfParts) -> [[u8; 3]; 2] {
    halves_after(level, |_| {})
}

#[test]
fn a_texture_shows_the_right_way_round_and_a_cut_out_is_cut() {
    assert_eq!(halves(&wall(unlit(json!({})))), [[200, 0, 0], [0, 200, 0]]);
    let [left, [_, green, blue]] = halves(&wall(unlit(json!({ "alphaMode": "MASK" }))));
    assert!(left == [200, 0, 0] && blue > green, "the sky shows on the right");

    let mut shifted = wall(unlit(json!({})));
    shifted.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
        json!({ "KHR_texture_transform": { "offset": [0.5, 0] } });
    assert_eq!(halves(&shifted), [[0, 200, 0], [200, 0, 0]]);
}

#[test]
fn base_and_vertex_colours_multiply() {
    let mut file =
        wall(unlit(json!({ "pbrMetallicRoughness": { "baseColorFactor": [0.5, 1, 0, 1] } })));
    let colors = file.add_normalised(&[[255_u8, 0, 255, 255]; 4], "VEC4", U8);
    file.json["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"] = colors.into();
    let [[red, green, blue], _] = halves(&file);
    assert!(red.abs_diff(188) <= 1 && [green, blue] == [0, 0], "{red} {green} {blue}");
}

#[test]
fn the_light_can_be_turned_and_tinted_and_emission_needs_none() {
    let white = wall(json!({ "pbrMetallicRoughness": { "metallicFactor": 0 } }));
    let lit_from = |yaw: f64, level: &GltfParts| {
        halves_after(level, |scene| {
            scene.unlisted_dungeon.ground.light.yaw = Some(yaw);
            scene.unlisted_dungeon.ground.light.color = Some(Color::hex(0xff0000));
            scene.unlisted_dungeon.ground.light.ambient = 0.0;
        })[0]
    };
    let [red, green, _] = lit_from(180.0, &white);
    assert!(red > 150 && green < 10, "{red} {green}");
    assert_eq!(lit_from(0.0, &white), [0; 3]);
    assert!(lit_from(0.0, &wall(json!({ "emissiveFactor": [0, 0, 1] })))[2] > 200);

    let mut facing_up = white.clone();
    let normals = facing_up.add_accessor(&[Vec3::new(0.57, 0.82, 0.0); 4], "VEC3", F32);
    facing_up.json["meshes"][0]["primitives"][0]["attributes"]["NORMAL"] = normals.into();
    assert!(lit_from(180.0, &facing_up)[0] > red + 10);
}

#[test]
fn a_texture_that_is_missing_or_compressed_is_only_a_warning() {
    let folder = Folder::new();
    for (pointer, value, words) in [
        ("/images/0", json!({ "uri": "T%5Fgone.png" }), &["T_gone.png", "plain colour"]),
        (
            "/textures/0",
            json!({ "extensions": { "KHR_texture_basisu": { "source": 0 } } }),
            &["KTX2", "plain colour"],
        ),
    ] {
        let mut file = wall(unlit(json!({})));
        *file.json.pointer_mut(pointer).unwrap() = value;
        let path = folder.write("a.glb", file.to_glb());
        assert_mentions(read_asset(|reader| reader.level(&path, &[], &[])).unwrap().1, words);
        assert_eq!(halves(&file), [[255; 3]; 2]);
    }
}

#[test]
fn a_one_sided_character_is_seen_from_the_front_only() {
    let folder = Folder::new();
    let red_pixels = |faces: &str| {
        let mut scene = party(&[1]);
        scene.body_types[0].figure.model =
            Some(folder.write("a.glb", wall(unlit(json!({}))).to_glb()));
        scene
            .set_at(
                "body_type.0.model_faces",
                &curtaincall::internals::scene::Value::Text(faces.into()),
            )
            .unwrap();
        photo(&preview_at(scene, 0.0), PLAIN)
            .pixels()
            .filter(|Rgb([red, green, _])| *red > 150 && *green < 30)
            .count()
    };
    assert!(red_pixels("+x") > 1000);
    assert_eq!(red_pixels("-x"), 0);
}

#[test]
fn a_new_device_gets_the_textures_and_the_rigs_again() {
    let folder = Folder::new();
    let mut scene = adventurers(2, "Idle");
    scene.unlisted_dungeon.ground =
        before(&folder, &wall(unlit(json!({})))).unlisted_dungeon.ground;
    let playing = preview_at(scene, 0.0);
    let frame = Frame::new(
        &playing,
        &playing.playback,
        playing.stage().photo_view(16.0 / 9.0),
        SIZE,
        &PLAIN,
    );
    let first = photo(&playing, PLAIN);
    assert!(first.pixels().any(|pixel| pixel.0 == [200, 0, 0]));
    assert!(Renderer::new(Gpu::headless().unwrap()).picture(&frame).unwrap() == first);
}

#[test]
fn opengl_draws_the_same_cast() {
    let folder = Folder::new();
    let draw = |backend: &str| {
        let mut command =
            folder.command("render -o a.png --camera photo --size 320x180 --pose-after 0.5");
        let command = command.arg(crate::support::in_project("assets/examples/cast.toml"));
        assert!(command.env("WGPU_BACKEND", backend).status().unwrap().success(), "{backend}");
        image::open(folder.path("a.png")).unwrap().into_rgb8().into_raw()
    };
    let differing =
        draw("gl").into_iter().zip(draw("vulkan")).filter(|(a, b)| a.abs_diff(*b) > 24).count();
    // The two take other samples within a pixel, so edges differ.
    assert!(differing < 320 * 180 / 12, "{differing}");
}
