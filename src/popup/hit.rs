//! One hit, wherever it comes from.

use crate::formats::hit_log::HitKind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub amount: f64,
    pub kind: HitKind,
    /// Who was hit, as an index into the combat's entities.
    pub entity: u32,
    /// Whether the local player dealt it.
    pub is_own: bool,
    /// Replaces the entity's own, where a log gives it.
    pub max_health: Option<f64>,
    /// Each coordinate that is given replaces the entity's own.
    pub location: [Option<f64>; 3],
}
