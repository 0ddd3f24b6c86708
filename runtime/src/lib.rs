//! What Curtain Call previews and a game runs: damage numbers, formations and camera fits.
//!
//! It knows nothing of graphics devices, fonts, files or clocks. The caller owns time, hands it the
//! text of the hand-off's `data` folder, and draws what it gives back. Lengths are in cm and angles in
//! degrees, on Unreal's axes: X ahead, Y to the right and Z up.

pub mod c;
pub mod data;
pub mod photo;
pub mod popups;
mod random;
pub mod rotation;
#[cfg(feature = "source")]
pub mod source;
mod time;
mod view;

pub use random::random;
pub use time::Ticks;
pub use view::{NEAR_PLANE, Pose, View};
