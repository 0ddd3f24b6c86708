//! What glTF's materials look like, and what they hide. These fail without a graphics adapter.

use curtaincall::internals::scene::{FigureSettings, Scene};
use glam::{DVec3, Vec2};
use image::{Rgba, RgbaImage};
use serde_json::{Value, json};

use crate::gltf_writer::{F32, GltfParts};
use crate::materials::{halves, halves_after, unlit, wall};
use crate::render::{extent, is_white, photo, preview_at};
use crate::support::{Folder, assert_mentions, party, read_asset};
use curtaincall::internals::frame::Layers;

pub fn painted(base: [f32; 4], metal: f32, roughness: f32) -> Value {
    json!({ "pbrMetallicRoughness": { "baseColorFactor": base, "metallicFactor": metal, "roughnessFactor": roughness } })
}

pub const GREY: [f32; 4] = [0.4, 0.4, 0.4, 1.0];

/// A wall whose material has a second texture, with one colour on the left and another on the right.
fn mapped(mut material: Value, pointer: &str, [left, right]: [[u8; 4]; 2]) -> GltfParts {
    *pointer.split('/').fold(&mut material, |value, key| &mut value[key]) = json!({ "index": 1 });
    let mut file = wall(material);
    file.add_texture(&RgbaImage::from_fn(64, 64, |x, _| Rgba(if x < 32 { left } else { right })));
    file
}

/// It shines on the wall from the front, and from above.
fn key_alone(scene: &mut Scene) {
    let light = &mut scene.unlisted_dungeon.ground.light;
    (light.yaw, light.pitch, light.ambient, light.bloom) = (Some(180.0), Some(-50.0), 0.0, 0.0);
}

fn sky_alone(scene: &mut Scene) {
    scene.unlisted_dungeon.ground.light.strength = 0.0;
}

fn greens(level: &GltfParts, light: fn(&mut Scene)) -> [u8; 2] {
    halves_after(level, light).map(|[_, green, _]| green)
}

#[test]
fn smooth_metal_mirrors_the_sky_and_scatters_no_light() {
    let file = mapped(
        painted(GREY, 1.0, 1.0),
        "pbrMetallicRoughness/metallicRoughnessTexture",
        [[0, 20, 255, 255], [0, 255, 0, 255]],
    );
    let [metal, plastic] = greens(&file, key_alone);
    assert!(metal < 10 && plastic > 100, "{metal} {plastic}");
    assert!(greens(&file, sky_alone)[0] > 50);
}

#[test]
fn a_normal_maps_green_points_up_and_its_red_to_the_right() {
    let bumped = |left, right| mapped(painted(GREY, 0.0, 1.0), "normalTexture", [left, right]);
    let [up, down] = greens(&bumped([128, 218, 218, 255], [128, 38, 218, 255]), key_alone);
    assert!(up > 140 && down < 20, "{up} {down}");
    // The camera looks along -X, so this light comes from its right.
    let [right, left] = greens(&bumped([218, 128, 218, 255], [38, 128, 218, 255]), |scene| {
        key_alone(scene);
        scene.unlisted_dungeon.ground.light.yaw = Some(130.0);
    });
    assert!(right > left + 60, "{right} {left}");
}

#[test]
fn an_occlusion_map_dims_only_the_sky_and_may_have_its_own_coordinates() {
    let mut file =
        mapped(painted(GREY, 0.0, 1.0), "occlusionTexture", [[0, 255, 255, 255], [255; 4]]);
    let [hidden, open] = greens(&file, sky_alone);
    assert!(hidden < 3 && open > 50, "{hidden} {open}");
    assert!(greens(&file, key_alone)[0] > 100);
    file.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": 1 });
    file.json["materials"][0]["occlusionTexture"]["texCoord"] = 1.into();
    file.json["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_1"] =
        file.add_accessor(&[Vec2::splat(0.75); 4], "VEC2", F32).into();
    assert!(greens(&file, sky_alone)[0] > 50);
}

#[test]
fn specular_glossiness_has_its_diffuse_texture() {
    let glossy = json!({ "diffuseTexture": { "index": 0 } });
    let mut file = wall(json!({ "extensions": { "KHR_materials_pbrSpecularGlossiness": glossy } }));
    file.json["extensionsRequired"] = json!(["KHR_materials_pbrSpecularGlossiness"]);
    let [left, right] = halves(&file);
    assert!(left[0] > 150 && left[1] < 60 && right[1] > 150, "{left:?} {right:?}");
}

#[test]
fn a_webp_texture_is_drawn() {
    let mut file = wall(unlit(json!({})));
    let mut webp = std::io::Cursor::new(Vec::new());
    RgbaImage::from_pixel(4, 4, Rgba([9, 99, 199, 255]))
        .write_to(&mut webp, image::ImageFormat::WebP)
        .unwrap();
    let view = file.add_view(webp.get_ref());
    let source = file.add("images", json!({ "bufferView": view, "mimeType": "image/webp" }));
    file.json["textures"][0] =
        json!({ "extensions": { "EXT_texture_webp": { "source": source } } });
    file.json["extensionsRequired"] = json!(["EXT_texture_webp"]);
    assert_eq!(halves(&file), [[9, 99, 199]; 2]);
}

/// The wall, behind panes of these materials, of which the first is the nearest.
fn behind(panes: &[Value]) -> GltfParts {
    let mut file =
        wall(unlit(json!({ "pbrMetallicRoughness": { "baseColorFactor": [0, 0, 0, 1] } })));
    for (pane, place) in panes.iter().zip([1.0, 0.5]) {
        let mut mesh = file.json["meshes"][0].clone();
        mesh["primitives"][0]["material"] = file.add("materials", pane.clone()).into();
        let mesh = file.add("meshes", mesh);
        let node = file.add("nodes", json!({ "mesh": mesh, "translation": [place, 0, 0] }));
        file.json["scenes"][0]["nodes"].as_array_mut().unwrap().push(node.into());
    }
    file
}

fn pane(color: [f32; 4]) -> Value {
    unlit(json!({ "alphaMode": "BLEND", "pbrMetallicRoughness": { "baseColorFactor": color } }))
}

#[test]
fn blended_surfaces_are_laid_over_each_other_from_the_back() {
    let [red, green] = [[1.0, 0.0, 0.0, 0.5], [0.0, 1.0, 0.0, 0.5]].map(pane);
    // Half and a quarter of white's light are 188 and 137 in sRGB.
    for (panes, expected) in
        [([red.clone(), green.clone()], [188, 137, 0]), ([green, red], [137, 188, 0])]
    {
        let [drawn, _] = halves(&behind(&panes));
        assert!(drawn.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1), "{drawn:?}");
    }
}

#[test]
fn a_hidden_node_is_neither_drawn_nor_in_the_way() {
    let mut file = behind(&[pane([1.0; 4])]);
    assert_eq!(halves(&file), [[255; 3]; 2]);
    file.json["nodes"][1]["extensions"] = json!({ "KHR_node_visibility": { "visible": false } });
    assert_eq!(halves(&file), [[0; 3]; 2]);
}

#[test]
fn cut_outs_and_clear_glass_hide_nobody_and_are_still_stood_on() {
    let folder = Folder::new();
    let hides_at = |material: Value| {
        let (level, _) = read_asset(|reader| {
            reader.level(&folder.write("a.glb", wall(material).to_glb()), &[], &[])
        })
        .unwrap();
        [200.0, -200.0].map(|y| {
            assert!(level.solid.cast(DVec3::Y * y, DVec3::NEG_X, 500.0).is_some());
            level.solid.cast_sight(DVec3::Y * y, DVec3::NEG_X, 500.0).is_some()
        })
    };
    assert_eq!(hides_at(unlit(json!({}))), [true, true]);
    assert_eq!(hides_at(unlit(json!({ "alphaMode": "MASK" }))), [true, false]);
    assert_eq!(hides_at(pane([1.0, 1.0, 1.0, 0.45])), [true, true]);
    assert_eq!(
        hides_at(
            json!({ "extensions": { "KHR_materials_transmission": { "transmissionFactor": 1 } } })
        ),
        [false, false]
    );
}

#[test]
fn what_cannot_be_drawn_is_named() {
    let folder = Folder::new();
    let read = |file: &GltfParts| {
        read_asset(|reader| {
            reader.model(&folder.write("a.glb", file.to_glb()), &FigureSettings::default())
        })
    };
    assert_mentions(read(&wall(pane([1.0, 1.0, 1.0, 0.1]))).unwrap_err(), &["invisible"]);
    let mut file = wall(json!({ "extensions": { "KHR_materials_sheen": {} } }));
    assert_mentions(read(&file).unwrap().1, &["without KHR_materials_sheen"]);
    file.json["extensionsRequired"] = json!(["KHR_materials_sheen"]);
    assert_mentions(read(&file).unwrap_err(), &["uses KHR_materials_sheen"]);
}

#[test]
fn a_part_with_no_material_among_others_has_gltfs_default() {
    let mut file = wall(json!({}));
    let stated = halves(&file);
    file.json["meshes"][0]["primitives"][0].as_object_mut().unwrap().remove("material");
    let other = file.add(
        "meshes",
        json!({ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }),
    );
    file.add("nodes", json!({ "mesh": other, "translation": [-9, 0, 0] }));
    file.json["scenes"][0]["nodes"] = json!([0, 1]);
    assert_eq!(halves(&file), stated);
}

#[test]
fn each_of_twelve_joints_pulls_on_a_vertex_in_the_rules_and_in_the_picture() {
    let mut file = wall(unlit(json!({ "doubleSided": true, "pbrMetallicRoughness": {} })));
    // The last four have a third of the weight between them, and are lifted by three metres.
    let joints: Vec<_> = (0..12)
        .map(|it| file.add("nodes", json!({ "translation": [0, if it < 8 { 0 } else { 3 }, 0] })))
        .collect();
    file.json["nodes"][0]["skin"] = file.add("skins", json!({ "joints": joints })).into();
    for set in 0..3_u8 {
        let joints = file.add_accessor(
            &[[0, 1, 2, 3].map(|it| it + 4 * set); 4],
            "VEC4",
            crate::gltf_writer::U8,
        );
        let weights = file.add_accessor(&[[1.0_f32 / 12.0; 4]; 4], "VEC4", F32);
        let attributes = &mut file.json["meshes"][0]["primitives"][0]["attributes"];
        attributes[format!("JOINTS_{set}")] = joints.into();
        attributes[format!("WEIGHTS_{set}")] = weights.into();
    }
    let (folder, mut scene) = (Folder::new(), party(&[1]));
    scene.body_types[0].figure.model = Some(folder.write("a.glb", file.to_glb()));
    scene.body_types[0].figure.scale = 0.1;
    scene
        .set_at("body_type.0.model_faces", &curtaincall::internals::scene::Value::Text("+x".into()))
        .unwrap();
    let playing = preview_at(scene, 0.0);
    assert!((playing.stage().slots[0].body.height - 60.0).abs() < 0.01);
    // The camera aims at the middle of what the rules measured.
    let [top, bottom] = extent(&photo(&playing, Layers::MATTE), is_white);
    assert!((top.y.midpoint(bottom.y) - 180.0).abs() < 1.5, "{top} {bottom}");
}
