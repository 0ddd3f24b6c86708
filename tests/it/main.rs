//! Every test, in one binary.

mod cli;
mod clipboard;
mod crowds;
mod curves;
mod framing;
mod hit_log;
mod import;
mod linked_tables;
mod looks;
mod popups;
mod project;
mod readability;
mod reference;
mod render;
mod scene_file;
mod stage;
mod support;
mod sweep;
mod tables;
mod ui;
mod ui_framing;
mod ui_popups;
mod ui_random;
mod ui_unreal;
mod window;
