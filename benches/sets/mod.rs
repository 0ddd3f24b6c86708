//! Scenes with models and textured levels, which several benchmarks draw.

#[path = "../../tests/it/adventurer.rs"]
pub mod adventurer;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/it/gltf_writer.rs"]
pub mod gltf_writer;

use std::path::Path;

use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::project::{FileNeeds, Project};
use curtaincall::internals::scene::{Document, FigureSettings, LooseText, Scene};
use glam::{UVec2, Vec2, Vec3, uvec2};
use gltf_writer::{F32, GltfParts, U32};
use serde_json::json;

/// The demo after an edit, with its files read.
pub fn demo_with(edit: impl FnOnce(&mut Scene)) -> Project {
    let mut opened = Document::open(None, &[]).unwrap();
    edit(&mut opened.scene);
    let mut project = Project::new(opened, FileNeeds::Pictures);
    project.load_files(|request| request.load(&Progress::default())).unwrap();
    project
}

/// Each body type becomes the model, as tall as its capsule. With no pose, it stands still.
pub fn dress(scene: &mut Scene, model: &Path, pose: Option<&str>) {
    const MODEL_HEIGHT_CM: f64 = 184.0;
    for body_type in &mut scene.body_types {
        body_type.figure = FigureSettings {
            model: Some(model.into()),
            scale: body_type.capsule()[1] / MODEL_HEIGHT_CM,
            pose: pose.map(String::from),
            hide: ["Staff", "Hat"].map(|name| LooseText(name.into())).into(),
            ..FigureSettings::default()
        };
    }
}

/// A textured field of square tiles, each with its own 2,000 triangles.
pub fn write_level(path: &Path, tiles_per_side: u32) {
    const CELLS: UVec2 = uvec2(40, 25);
    let mut file = GltfParts::default();
    let texture = file.add_texture(&image::RgbaImage::from_fn(1024, 1024, |x, y| {
        image::Rgba([x as u8, y as u8, 90, 255])
    }));
    file.add(
        "materials",
        json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": texture } } }),
    );
    let row = CELLS.x + 1;
    let uvs: Vec<_> = (0..row * (CELLS.y + 1))
        .map(|it| uvec2(it % row, it / row).as_vec2() / CELLS.as_vec2())
        .collect();
    let cells = (0..CELLS.y).flat_map(|y| (0..CELLS.x).map(move |x| y * row + x));
    let indices: Vec<_> =
        cells.flat_map(|it| [it, it + row, it + 1, it + 1, it + row, it + row + 1]).collect();
    for tile in 0..tiles_per_side * tiles_per_side {
        let corner = uvec2(tile % tiles_per_side, tile / tiles_per_side).as_vec2()
            - tiles_per_side as f32 / 2.0;
        let place = |&uv: &Vec2| {
            Vec3::new(corner.x + uv.x, 0.01 * (uv.x * 9.0).sin(), corner.y + uv.y) * 4.0
        };
        let attributes = json!({
            "POSITION": file.add_positions(&uvs.iter().map(place).collect::<Vec<_>>()),
            "NORMAL": file.add_accessor(&vec![Vec3::Y; uvs.len()], "VEC3", F32),
            "TEXCOORD_0": file.add_accessor(&uvs, "VEC2", F32),
        });
        let primitive = json!({ "attributes": attributes, "indices": file.add_accessor(&indices, "SCALAR", U32), "material": 0 });
        let mesh = file.add("meshes", json!({ "primitives": [primitive] }));
        file.add("nodes", json!({ "mesh": mesh }));
    }
    file.json["scenes"][0]["nodes"] = (0..tiles_per_side * tiles_per_side).collect();
    std::fs::write(path, file.to_glb()).unwrap();
}
