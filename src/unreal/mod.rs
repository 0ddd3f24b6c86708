//! Unreal's own maths and formats.

mod curve;

pub use curve::{Curve, Interpolation, Key};
