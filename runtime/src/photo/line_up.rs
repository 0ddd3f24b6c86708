//! Stands a party in its formation, and turns it toward the camera.

use super::{
    BasePoint, CameraRig, Formation, FramedParty, OutlinedBody, PerMember, Physique, PlacedBody,
    Position, Trace, arrange,
};
use crate::rotation::normalize_degrees;

/// Turning toward the camera changes the party's box, and so moves the camera. After this many
/// rounds of fitting and turning, what is left is too small to see.
const TURN_IN_ROUNDS: usize = 2;

impl<'a, B: Physique> FramedParty<'a, B> {
    /// The bodies must have been outlined for the base point's facing and the rig's axes.
    pub fn new(
        formation: &Formation,
        base: &BasePoint,
        trace: impl Trace,
        rig: &CameraRig,
        ranked: &[&'a OutlinedBody<B>],
    ) -> Self {
        let bodies: PerMember<_> = ranked.iter().map(|outlined| &outlined.body).collect();
        let positions = arrange(formation, &bodies);
        let mut framed = Self::unmeasured(PerMember::new(), base.origin, &rig.axes);
        framed.place(&positions, base, trace, ranked);
        if formation.turn_in > 0.0 {
            for _ in 0..TURN_IN_ROUNDS {
                framed.turn_in(formation.turn_in, &positions, base, rig);
            }
        }
        framed
    }

    /// It works in place, because moving the bodies would take a tenth of a sweep's time.
    fn place(
        &mut self,
        positions: &[Position],
        base: &BasePoint,
        mut trace: impl Trace,
        ranked: &[&'a OutlinedBody<B>],
    ) {
        for &Position { rank, right, back, turn } in positions {
            let footing = base.stand(
                base.origin + base.axes.right * right - base.axes.forward * back,
                &mut trace,
            );
            let slot = self.bodies.len();
            self.bodies.push(PlacedBody::new(rank, ranked[rank], footing, base.yaw));
            if turn != 0.0 {
                self.bodies[slot].turn_to(base.yaw + turn, &self.axes);
            }
        }
        self.measure();
    }

    /// Every player sees the same poses, so they turn to one camera whatever the screen.
    fn turn_in(&mut self, share: f64, positions: &[Position], base: &BasePoint, rig: &CameraRig) {
        let eye = rig.fit(self, &rig.own_screen).pose.location;
        for (placed, position) in self.bodies.iter_mut().zip(positions) {
            let own_yaw = base.yaw + position.turn;
            let to_eye = (eye - placed.footing.feet).truncate().to_angle().to_degrees();
            placed.turn_to(own_yaw + share * normalize_degrees(to_eye - own_yaw), &rig.axes);
        }
        self.measure();
    }
}
