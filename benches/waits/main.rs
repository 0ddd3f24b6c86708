//! All that a user waits for: each command, and each kind of gesture in the window.
//!
//! `cargo bench --bench waits -- commands` or `-- gestures` runs one half, and `-- 20` loops the demo for 20 minutes.

mod commands;
mod gestures;
#[path = "../measure/mod.rs"]
mod measure;
#[path = "../sets/mod.rs"]
mod sets;

use sets::gltf_writer;

fn main() {
    let chosen = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    if chosen.as_deref().is_none_or(|it| it == "commands") {
        commands::print_table();
    }
    if chosen.as_deref() != Some("commands") {
        gestures::print_tables(chosen.and_then(|it| it.parse().ok()));
    }
}
