//! Every test, in one binary.

mod cli;
mod framing;
mod hit_log;
mod import;
mod popups;
mod project;
mod reference;
mod render;
mod scene_file;
mod stage;
mod support;
mod sweep;
mod ui;
mod ui_framing;
mod window;
