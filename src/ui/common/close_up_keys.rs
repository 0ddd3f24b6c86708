//! Reading and editing the keys of a role's close-up.

use crate::base::time::Ticks;
use crate::project::Preview;
use crate::scene::{CameraKey, CloseUp, MAX_ROLES, Scene};
use crate::world::CameraTrack;

/// Keys cannot be dragged nearer to each other than this, so they never change places.
pub const MIN_KEY_GAP_SECS: f64 = 0.01;

/// What plays for a role. Its keys may be the scene's, a file's, a shot's or the default.
pub fn track_of(preview: &Preview, role_id: i64) -> CameraTrack {
    CameraTrack::of_role(role_id, &preview.scene.body_of_role(role_id), &preview.scene)
}

/// The index of the key that stands at this time. That key counts as selected.
pub fn key_index_at(keys: &[CameraKey], time: Ticks) -> Option<usize> {
    keys.iter().position(|key| (key.time - time.secs()).abs() < MIN_KEY_GAP_SECS / 2.0)
}

/// The scene lists a role's close-up only while it says something.
pub fn edit_close_up(scene: &mut Scene, role_id: i64, edit: impl FnOnce(&mut CloseUp)) {
    let close_ups = &mut scene.close_ups;
    let blank = CloseUp { role_id, ..CloseUp::default() };
    if close_ups.iter().all(|other| other.role_id != role_id) && close_ups.len() < MAX_ROLES {
        close_ups.push(blank.clone());
    }
    if let Some(close_up) = close_ups.iter_mut().find(|other| other.role_id == role_id) {
        edit(close_up);
    }
    close_ups.retain(|other| *other != blank);
}
