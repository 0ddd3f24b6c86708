//! The files that are made for people and for the game: pictures, clips, reports and the hand-off.

pub mod clip;
pub mod handoff;
pub mod sweep_report;
