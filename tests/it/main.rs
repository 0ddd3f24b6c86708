//! Every test, in one binary.

mod cli;
mod hit_log;
mod popups;
mod project;
mod reference;
mod render;
mod scene_file;
mod stage;
mod support;
mod ui;
mod window;
