//! What `check --only photo` costs for a cast of posed models, beside the demo's capsules.
//!
//! It runs the program on one thread, so that the time on the clock is the processor's. Give it
//! `CAST_MODEL`, a glTF file with a clip named Cheer, and `CAST_HIDE` to measure another character.

#[path = "../tests/it/adventurer.rs"]
mod adventurer;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/it/gltf_writer.rs"]
mod gltf_writer;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const DEMO: &str = include_str!("../assets/demo.toml");

/// The demo's level and body types, with this many roles that grow from 0.6 to 0.93 of the model's size.
fn cast_scene(roles: usize, model: &Path, hide: &str) -> String {
    let role = |index: usize| {
        let scale = 0.6 + 0.33 * index as f64 / (roles - 1) as f64;
        let (model, hide) = (model.display().to_string(), hide.split(',').collect::<Vec<_>>());
        let body_type = 1 + 6 * index / roles;
        format!(
            "[[cast]]\nrole_id = {index}\nbody_type = {body_type}\nmodel = {model:?}\npose = 'Cheer'\nscale = {scale}\nhide = {hide:?}\n"
        )
    };
    let before_members = DEMO.split("[[member]]").next().unwrap();
    before_members.to_owned() + &(0..roles).map(role).collect::<String>()
}

fn median_secs(runs: usize, scene: &Path, options: &str) -> f64 {
    let time = |_| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_curtaincall"));
        command.args(["check", "--only", "photo"]).arg(scene).args(options.split_whitespace());
        command.env("RAYON_NUM_THREADS", "1").stdout(Stdio::null()).stderr(Stdio::null());
        let started = Instant::now();
        assert!(
            matches!(command.status().unwrap().code(), Some(0 | 1)),
            "the scene cannot be read"
        );
        started.elapsed().as_secs_f64()
    };
    let mut times: Vec<_> = (0..runs).map(time).collect();
    times.sort_by(f64::total_cmp);
    times[runs / 2]
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, contents: &[u8]| {
        let path = folder.path().join(name);
        std::fs::write(&path, contents).unwrap();
        path
    };
    let own_figure = || write("model.glb", &adventurer::adventurer(16).to_glb());
    let model = std::env::var_os("CAST_MODEL").map_or_else(own_figure, Into::into);
    let hide = std::env::var("CAST_HIDE").unwrap_or("Staff,Hat".into());

    let capsules = median_secs(9, &write("demo.toml", DEMO.as_bytes()), "");
    println!("| Work | Seconds | Times the capsules |\n| --- | ---: | ---: |");
    println!("| The demo's capsules | {capsules:.3} | 1 |");
    for (work, roles, options, runs) in [
        ("6 roles", 6, "", 3),
        ("6 roles, adaptive fit", 6, "--set camera.fit=adaptive", 3),
        ("6 roles, with --suggest", 6, "--suggest", 1),
        ("60 roles, sampled", 60, "", 1),
    ] {
        let secs = median_secs(
            runs,
            &write("cast.toml", cast_scene(roles, &model, &hide).as_bytes()),
            options,
        );
        println!("| {work} | {secs:.2} | {:.0} |", secs / capsules);
    }
}
