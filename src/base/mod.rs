//! What every other folder builds on. Nothing here knows of the game.

pub mod built_in;
pub mod choice;
pub mod color;
pub mod ffmpeg;
pub mod files;
pub mod language;
pub mod log_file;
pub mod memo;
pub mod output;
pub mod problem;
pub mod progress;
pub mod rounding;
pub mod shared;
pub mod tone_curve;
pub mod user_text;
pub mod watch;

pub use curtaincall_runtime::rotation;

/// Time on the timeline.
pub mod time {
    pub use curtaincall_runtime::Ticks;
}
