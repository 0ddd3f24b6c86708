//! What was tuned of a formation. The fields are the keys of a scene's `[formation]`.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Formation {
    pub shape: Layout,
    pub order: Middle,
    pub mvp_step: f64,
    pub turn_in: f64,
    pub v_depth: f64,
    pub arc_radius: f64,
    pub arc_wraps: ArcBend,
    pub two_rows_from: usize,
    pub row_opening: f64,
    #[serde(default)]
    pub row_depth: f64,
    #[serde(default)]
    pub rise: f64,
    #[serde(default)]
    pub mvp_rise: f64,
    #[serde(default)]
    pub carry_over: bool,
    pub space: f64,
    pub z_offset: f64,
    pub trace_up: f64,
    pub trace_down: f64,
    pub places: Vec<HandPlace>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    Row,
    V,
    Arc,
    TwoRows,
    Custom,
}

/// Who gets the middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Middle {
    /// The lowest body type.
    Size,
    MvpFirst,
}

impl Middle {
    /// A stable sort by this gives the order in which places are handed out, from the middle outward.
    pub fn rank_key(self, is_mvp: bool, body_type: i64, role_id: i64) -> impl Ord + use<> {
        (!(is_mvp && self == Self::MvpFirst), body_type, role_id)
    }
}

/// Whether the ends of an arc come toward the camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ArcBend {
    Toward,
    Away,
}

/// A place in the custom layout. A slot that has none stays where the row puts it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HandPlace {
    pub party_size: usize,
    pub slot: usize,
    /// Right and back from the base point.
    pub at: [f64; 2],
    #[serde(default)]
    pub up: f64,
    pub turn: f64,
}
