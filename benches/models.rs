//! Skinned characters and a five-million-triangle level: their time and their memory.

mod measure;
mod sets;

use std::path::Path;
use std::time::Instant;

use curtaincall::internals::frame::{Acting, Frame, Layers};
use curtaincall::internals::render::{Gpu, Renderer, Target};
use curtaincall::internals::scene::GroundKind;
use glam::{UVec2, uvec2};
use measure::{figure, memory};
use sets::{adventurer, demo_with, dress, gltf_writer, write_level};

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

/// It runs in a process of its own, so that the peak memory is the level's.
fn measure_large_level(path: &Path) {
    let started = Instant::now();
    let project = demo_with(|scene| {
        scene.unlisted_dungeon.ground.kind = GroundKind::Mesh;
        scene.unlisted_dungeon.ground.file = Some(path.into());
    });
    println!(
        "Five million triangles load in {:.1} s, with a peak of {}.",
        started.elapsed().as_secs_f64(),
        memory("VmHWM")
    );
    let stage = project.preview().stage();
    let frame = Frame::of_stage(stage, stage.photo_view(16.0 / 9.0), SIZE_PX, &Layers::PLAYER);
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
            Layers { acting: Acting::Photo(index as f64 / 60.0), names: false, ..Layers::PLAYER };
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

fn main() {
    if let Some(level) = std::env::var_os("LEVEL_TO_MEASURE") {
        return measure_large_level(level.as_ref());
    }
    let folder = tempfile::tempdir().unwrap();
    let [model, level] = ["model.glb", "level.glb"].map(|name| folder.path().join(name));
    std::fs::write(&model, adventurer::adventurer(48).to_glb()).unwrap();
    measure_frames(&model);

    write_level(&level, 50);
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
