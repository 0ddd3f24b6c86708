//! Files: opening, saving, reading and watching the scene's, and exporting others.

pub mod clip;
pub mod closing;
pub mod dropping;
pub mod export_task;
pub mod exports;
pub mod file_use;
pub mod game_updater;
pub mod importing;
pub mod loader;
pub mod log_follower;
pub mod log_import;
pub mod new_scene;
pub mod outside_change;
pub mod recovery;
pub mod review_dialog;
pub mod saving;
pub mod sheet_import;
pub mod watch;
