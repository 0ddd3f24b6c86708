//! The colours of everything in a frame that the scene does not colour. The HUD has its own.

use crate::base::color::Color;
use crate::scene::{Fit, Job};

/// Marks what is wrong.
pub const ALERT: Color = Color::hex(0xff3b3b);
pub const SELECTED: Color = Color::hex(0xffc857);
pub const LABEL: Color = Color::hex(0xf2ede4);
pub const BLACK: Color = Color::hex(0x000000);

pub const ENEMY: Color = Color::hex(0x5d4a55);
pub const BOSS: Color = Color::hex(0x7a3540);
pub const UNDRESSED: Color = Color::hex(0x8a8a8a);
pub const STAFF: Color = Color::hex(0x5a4028);
pub const RISER: Color = Color::hex(0x6b6470);
pub const BOUNDARY: Color = Color::hex(0x9c3a32);

pub const MARKER: Color = Color::hex(0xffc857);
pub const GROUND_RAY: Color = Color::hex(0x7be08f);
pub const PARTY_BOX: Color = Color::hex(0xe8d9a8);

pub const DARK_BACKGROUND: Color = Color::hex(0x101014);
pub const SAMPLE_BACKGROUND: Color = Color::hex(0x2c3040);
pub const BRIGHT_BACKGROUND: Color = Color::hex(0xece8dc);

/// The colour of a fit's camera, wherever it is shown.
pub fn fit_color(fit: Fit) -> Color {
    match fit {
        Fit::Game => Color::hex(0x6cc4ff),
        Fit::Exact => Color::hex(0xe59bff),
        Fit::Adaptive => Color::hex(0x7fe0b0),
    }
}

/// The colour of a member's magic: the head of their staff, their bolts and their summons.
pub fn job_color(job: Job) -> Color {
    match job {
        Job::Striker => Color::hex(0x8fd0ff),
        Job::Guard => Color::hex(0xffd98a),
        Job::Healer => Color::hex(0x7df09a),
    }
}
