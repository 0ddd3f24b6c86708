//! The markers that members stand on for their close-ups, and the base point that the first sets.

use glam::{DVec2, DVec3};

use super::{FormationSettings, Scene, label, section};

/// How far behind and to the side each pair of default markers stands from the pair before, in cm.
const DEFAULT_MARKER_STEP: DVec2 = DVec2::new(70.0, 170.0);

section! {
    pub struct Marker {
        /// Where the member stands, before the lift. The first marker is the MVP's, and centres the row.
        location: DVec3 = DVec3::ZERO => label("Marker location").cm().parts(&["X", "Y", "Z"]);
        /// The way they face. It does not turn their camera.
        yaw: f64 = 0.0 => label("Marker yaw").unit("°").slider(-180.0, 180.0);
    }
}

impl Scene {
    /// A marker of the scene's, or else where it is by default: in a V behind the spawn point, so
    /// that nobody stands in front of another's camera.
    pub fn marker(&self, index: usize) -> Marker {
        if let Some(marker) = self.markers.get(index) {
            return marker.clone();
        }
        let FormationSettings { origin, yaw, .. } = self.formation;
        let side = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
        let step =
            DVec2::from_angle(yaw.to_radians()).rotate(DEFAULT_MARKER_STEP * DVec2::new(1.0, side));
        let behind = step * index.div_ceil(2) as f64;
        Marker { location: (origin - behind.extend(0.0)).round(), yaw }
    }

    /// Where someone on a marker has their feet.
    pub fn lifted_marker(&self, index: usize) -> DVec3 {
        // Default markers are rounded to whole centimetres, but the MVP stands exactly on the spawn point.
        let location = if index == 0 && self.markers.is_empty() {
            self.formation.origin
        } else {
            self.marker(index).location
        };
        location + DVec3::Z * self.formation.z_offset
    }

    /// The formation on its base point.
    pub fn placed_formation(&self) -> FormationSettings {
        FormationSettings { origin: self.own_dungeon().base_point(), ..self.formation.clone() }
    }

    /// Moves and turns the base point, and the spawn point and the markers with it.
    pub fn move_base_to(&mut self, base: DVec3, yaw: f64) {
        let mut dungeon = self.own_dungeon();
        dungeon.move_to(base, yaw);
        self.set_own_dungeon(dungeon);
    }
}
