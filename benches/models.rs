//! Skinned characters and a five-million-triangle level: their time and their memory.

#[path = "../tests/it/adventurer.rs"]
mod adventurer;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/it/gltf_writer.rs"]
mod gltf_writer;
mod measure;

use std::path::Path;
use std::time::Instant;

use curtaincall::internals::analysis::framing::SweepInputs;
use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::frame::{Acting, Frame, Layers};
use curtaincall::internals::project::{FileNeeds, Project};
use curtaincall::internals::render::{Gpu, Renderer, Target};
use curtaincall::internals::scene::{Document, FigureSettings, GroundKind, LooseText, Scene};
use glam::{UVec2, Vec2, Vec3, uvec2};
use gltf_writer::{F32, GltfParts, U32};
use measure::{figure, memory};
use serde_json::json;

const SIZE_PX: UVec2 = uvec2(1920, 1080);

fn median_ms(runs: usize, mut work: impl FnMut(usize) -> f64) -> f64 {
    let mut times: Vec<_> = (0..runs).map(&mut work).collect();
    times.sort_by(f64::total_cmp);
    times[runs / 2]
}

fn ms_of<T>(work: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    std::hint::black_box(work());
    started.elapsed().as_secs_f64() * 1e3
}

/// The demo after an edit, with its files read.
fn demo_with(edit: impl FnOnce(&mut Scene)) -> Project {
    let mut opened = Document::open(None, &[]).unwrap();
    edit(&mut opened.scene);
    let mut project = Project::new(opened, FileNeeds::Pictures);
    project.load_files(|request| request.load(&Progress::default())).unwrap();
    project
}

/// Each body type becomes the model, as tall as its capsule. With no pose, it stands still.
fn dress(scene: &mut Scene, model: &Path, pose: Option<&str>) {
    const MODEL_HEIGHT_CM: f64 = 184.0;
    for body_type in &mut scene.body_types {
        body_type.figure = FigureSettings {
            model: Some(model.into()),
            scale: body_type.height / MODEL_HEIGHT_CM,
            pose: pose.map(String::from),
            hide: ["Staff", "Hat"].map(|name| LooseText(name.into())).into(),
            ..FigureSettings::default()
        };
    }
}

/// A textured field of 2,500 tiles, each with its own 2,000 triangles.
fn write_large_level(path: &Path) {
    const TILES: u32 = 50;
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
    for tile in 0..TILES * TILES {
        let corner = uvec2(tile % TILES, tile / TILES).as_vec2() - TILES as f32 / 2.0;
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
    file.json["scenes"][0]["nodes"] = (0..TILES * TILES).collect();
    std::fs::write(path, file.to_glb()).unwrap();
}

/// It runs in a process of its own, so that the peak memory is the level's.
fn measure_large_level(path: &Path) {
    let started = Instant::now();
    let project = demo_with(|scene| {
        scene.ground.kind = GroundKind::Mesh;
        scene.ground.file = Some(path.into());
    });
    println!(
        "Five million triangles load in {:.1} s, with a peak of {}.",
        started.elapsed().as_secs_f64(),
        memory("VmHWM")
    );
    let stage = project.preview().stage();
    let frame = Frame::of_stage(stage, stage.photo_view(16.0 / 9.0), SIZE_PX, &Layers::PHOTO);
    Renderer::new(Gpu::headless().unwrap()).picture(&frame).unwrap();
    println!("Once they have been drawn at 1080p, the peak is {}.", memory("VmHWM"));
}

fn measure_frames(model: &Path) {
    const FRAMES: usize = 15;
    let mut project = None;
    let load_ms = ms_of(|| project = Some(demo_with(|scene| dress(scene, model, Some("Cheer")))));
    let project = project.unwrap();
    let stage = project.preview().stage();
    let triangles: usize =
        stage.slots[0].body.figure().unwrap().parts.iter().map(|part| part.triangles.len()).sum();
    let mut renderer = Renderer::new(Gpu::headless().unwrap());
    let mut target = Target::new(&renderer.gpu, SIZE_PX).unwrap();
    let cpu_ms = median_ms(FRAMES, |index| {
        let layers =
            Layers { acting: Acting::Photo(index as f64 / 60.0), names: false, ..Layers::PHOTO };
        let mut commands = None;
        let cpu_ms = ms_of(|| {
            let frame = Frame::of_stage(stage, stage.photo_view(16.0 / 9.0), SIZE_PX, &layers);
            commands = Some(renderer.record(&frame, &mut target).unwrap());
        });
        renderer.gpu.queue.submit(commands);
        renderer.gpu.wait().unwrap();
        cpu_ms
    });
    println!(
        "\nEight skinned characters of {triangles} triangles take {} ms of CPU a frame.",
        figure(cpu_ms)
    );
    println!(
        "Posing one through its cheer takes {} ms.",
        figure(load_ms / project.scene().body_types.len() as f64)
    );
}

fn compare_sweeps(model: &Path) {
    const WORST_KEPT: usize = 500;
    let times_of = |project: Project| {
        let inputs = SweepInputs::new(&project.preview().scene);
        let crops = median_ms(5, |_| ms_of(|| inputs.sweep(WORST_KEPT, &Progress::default())));
        [crops, median_ms(5, |_| ms_of(|| inputs.flaw_sweep(WORST_KEPT, &Progress::default())))]
    };
    println!("\n| The demo's 3,002 parties | Crops, ms | Every flaw, ms |\n| --- | ---: | ---: |");
    let capsules = times_of(demo_with(|_| {}));
    println!("| Capsules | {} | {} |", figure(capsules[0]), figure(capsules[1]));
    for (name, pose) in [
        ("Models, still", None),
        ("Models, idling", Some("Idle")),
        ("Models, cheering", Some("Cheer")),
    ] {
        let models = times_of(demo_with(|scene| dress(scene, model, pose)));
        let [crops, flaws] =
            [0, 1].map(|it| format!("{} = {:.1}×", figure(models[it]), models[it] / capsules[it]));
        println!("| {name} | {crops} | {flaws} |");
    }
}

fn main() {
    if let Some(level) = std::env::var_os("LEVEL_TO_MEASURE") {
        return measure_large_level(level.as_ref());
    }
    let folder = tempfile::tempdir().unwrap();
    let [model, level] = ["model.glb", "level.glb"].map(|name| folder.path().join(name));
    std::fs::write(&model, adventurer::adventurer(48).to_glb()).unwrap();
    measure_frames(&model);
    compare_sweeps(&model);

    write_large_level(&level);
    println!();
    let own_program = std::env::current_exe().unwrap();
    assert!(
        std::process::Command::new(own_program)
            .env("LEVEL_TO_MEASURE", level)
            .status()
            .unwrap()
            .success()
    );
}
