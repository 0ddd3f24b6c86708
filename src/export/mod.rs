//! The files that are made for people and for the game: pictures, clips, reports and the hand-off.

pub mod clip;
pub mod close_up;
pub mod comparison;
pub mod curve;
mod fingerprint;
pub mod handoff;
pub mod manual;
mod marked_photo;
pub mod review;
pub mod swatch_board;
pub mod sweep_report;
