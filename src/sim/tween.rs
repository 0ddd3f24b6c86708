//! The camera's journey from the last member in the results back to the MVP, with a stop at each.

use super::RunSetup;
use crate::world::{GameCamera, Pose, RoleCamera};

pub struct Tween<'a> {
    /// In the order in which they are visited.
    stops: Vec<(Pose, &'a RoleCamera)>,
    hold_secs: f64,
    fov: f64,
}

impl<'a> Tween<'a> {
    /// `order` is the members' order in the results. It must not be empty.
    pub fn new(setup: &'a RunSetup, order: &[usize]) -> Self {
        let stops = order.iter().zip(&setup.stage.markers).map(|(&who, marker)| {
            let camera = &setup.party[who].camera;
            (camera.pose(marker.feet), camera)
        });
        Self {
            stops: stops.rev().collect(),
            hold_secs: setup.settings.settlement.tween_hold,
            fov: setup.settings.camera.fov,
        }
    }

    pub fn secs(&self) -> f64 {
        let legs = self.stops[1..].iter().map(|(_, camera)| camera.move_secs + self.hold_secs);
        self.hold_secs + legs.sum::<f64>()
    }

    /// The camera at `secs` from the start. Past the end, it rests where the last move left it.
    pub fn eye(&self, secs: f64) -> GameCamera {
        GameCamera { pose: self.pose(secs), fov: self.fov }
    }

    fn pose(&self, secs: f64) -> Pose {
        let (mut pose, _) = self.stops[0];
        // A leg is one move and the hold after it.
        let mut secs_into_leg = secs - self.hold_secs;
        for (index, &(goal, camera)) in self.stops.iter().enumerate().skip(1) {
            if secs_into_leg < 0.0 {
                break;
            }
            let is_last = index + 1 == self.stops.len();
            if secs_into_leg < camera.move_secs + self.hold_secs || is_last {
                return camera.blend(pose, goal, secs_into_leg);
            }
            pose = goal;
            secs_into_leg = secs_into_leg - camera.move_secs - self.hold_secs;
        }
        pose
    }
}
