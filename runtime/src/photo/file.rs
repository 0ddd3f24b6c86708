//! What `data/photo.json` holds, and the values that it may have.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::limits::{
    self, ANY, Checked, NOT_NEGATIVE, POSITIVE, SHARE, count_within, each, within,
};
use super::{
    BadgeLayout, BodyShape, Cast, Formation, Lens, MAX_MEMBERS, MIN_FRAME_SIDE, OtherPose,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PhotoData {
    pub formation: Formation,
    pub camera: Lens,
    /// The share of the screen's height that the results panel covers.
    pub panel_height: f64,
    #[serde(default)]
    pub badges: Vec<BadgeLayout>,
    pub cast: Cast,
}

impl PhotoData {
    /// It allows whatever a scene does, and refuses what the sums cannot be done with.
    pub(super) fn check(&self) -> Checked {
        check_formation(&self.formation).map_err(|why| format!("formation.{why}"))?;
        check_lens(&self.camera).map_err(|why| format!("camera.{why}"))?;
        within("panel_height", self.panel_height, SHARE)?;
        each("badges", &self.badges, |it| {
            it.size
                .iter()
                .try_for_each(|&side| within("size", side, POSITIVE))
                .and(within("gap", it.gap, ANY))
        })?;
        check_cast(&self.cast).map_err(|why| format!("cast.{why}"))
    }
}

fn check_formation(formation: &Formation) -> Checked {
    within("mvp_step", formation.mvp_step, NOT_NEGATIVE)?;
    within("turn_in", formation.turn_in, SHARE)?;
    within("v_depth", formation.v_depth, ANY)?;
    within("arc_radius", formation.arc_radius, POSITIVE)?;
    count_within("two_rows_from", formation.two_rows_from, 2..=MAX_MEMBERS)?;
    within("row_opening", formation.row_opening, NOT_NEGATIVE)?;
    within("row_depth", formation.row_depth, NOT_NEGATIVE)?;
    within("rise", formation.rise, NOT_NEGATIVE)?;
    within("mvp_rise", formation.mvp_rise, NOT_NEGATIVE)?;
    within("space", formation.space, ANY)?;
    within("z_offset", formation.z_offset, ANY)?;
    within("trace_up", formation.trace_up, ANY)?;
    within("trace_down", formation.trace_down, NOT_NEGATIVE)?;
    let mut seen = BTreeSet::new();
    each("places", &formation.places, |place| {
        count_within("party_size", place.party_size, 1..=MAX_MEMBERS)?;
        count_within("slot", place.slot, 0..=place.party_size - 1)?;
        place.at.iter().try_for_each(|&part| within("at", part, ANY))?;
        within("up", place.up, NOT_NEGATIVE)?;
        within("turn", place.turn, ANY)?;
        check_new("slot", &mut seen, (place.party_size, place.slot))
    })
}

fn check_edges(name: &str, edges @ [left, top, right, bottom]: [f64; 4]) -> Checked {
    edges.iter().try_for_each(|&edge| within(name, edge, SHARE))?;
    within(
        &format!("{name}'s shorter side"),
        (right - left).min(bottom - top),
        MIN_FRAME_SIDE..=1.0,
    )
}

fn check_lens(lens: &Lens) -> Checked {
    lens.frame.map_or(Ok(()), |edges| check_edges("frame", edges))?;
    within("fov", lens.fov, 1.0..=170.0)?;
    within("aspect", lens.aspect, POSITIVE)?;
    within("max_distance", lens.max_distance, NOT_NEGATIVE)?;
    within("min_distance", lens.min_distance, 0.0..=lens.max_distance)?;
    within("margin", lens.margin, ANY)?;
    within("headroom", lens.headroom, ANY)?;
    within("aim_height", lens.aim_height, ANY)?;
    within("pitch", lens.pitch, -90.0..=90.0)?;
    within("yaw", lens.yaw, ANY)?;
    within("roll", lens.roll, ANY)?;
    within("height", lens.height.unwrap_or(0.0), ANY)?;
    within("push", lens.movement.push, 0.0..=0.5)?;
    within("drift", lens.movement.drift, -0.5..=0.5)?;
    within("move_time", lens.movement.move_time, NOT_NEGATIVE)?;
    within("safe", lens.safe, 0.01..=1.0)?;
    each("safe_areas", &lens.safe_areas, |area| {
        within("screen", area.screen, POSITIVE).and(check_edges("edges", area.edges))
    })?;
    if lens.screens.is_empty() {
        return Err("screens is empty".into());
    }
    lens.screens.iter().try_for_each(|&screen| within("screens", screen, POSITIVE))
}

fn check_cast(cast: &Cast) -> Checked {
    limits::body(&cast.default_body).map_err(|why| format!("default_body.{why}"))?;
    let check_poses = |body, poses: &[OtherPose<BodyShape>]| {
        let check_body = |body: &BodyShape| limits::body(body).map_err(|why| format!("body.{why}"));
        check_body(body)?;
        each("poses", poses, |it| check_body(&it.body))
    };
    let (mut types, mut roles) = (BTreeSet::new(), BTreeSet::new());
    each("body_types", &cast.body_types, |it| {
        check_new("body_type", &mut types, it.body_type).and(check_poses(&it.body, &it.poses))
    })?;
    each("roles", &cast.roles, |it| {
        check_new("role_id", &mut roles, it.role_id).and(check_poses(&it.body, &it.poses))
    })
}

/// A careless merge can list something twice.
fn check_new<T: Ord>(name: &str, seen: &mut BTreeSet<T>, key: T) -> Checked {
    if seen.insert(key) { Ok(()) } else { Err(format!("{name} is repeated")) }
}
