//! Judging a scene. Each analysis returns a typed report, and leaves its wording to `wording`.

pub mod arena;
pub mod assumed_health;
pub mod framing;
pub mod hit_statistics;
pub mod legibility;
pub mod readability;
