//! Every test, in one binary.

mod cli;
mod crowds;
mod curves;
mod framing;
mod hit_log;
mod import;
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
mod ui;
mod ui_framing;
mod ui_popups;
mod window;
