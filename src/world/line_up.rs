//! Stands a party in its formation, and turns it toward the camera.

use super::{FramedParty, OutlinedBody, PerMember, PhotoRig, PlacedBody, Position, Site, arrange};
use crate::base::rotation::normalize_degrees;
use crate::scene::FormationSettings;

/// Turning toward the camera changes the party's box, and so moves the camera. After this many
/// rounds of fitting and turning, what is left is too small to see.
const TURN_IN_ROUNDS: usize = 2;

impl<'a> FramedParty<'a> {
    /// The bodies must have been outlined for the site's facing and the rig's axes.
    pub fn new(
        formation: &FormationSettings,
        site: &Site,
        rig: &PhotoRig,
        ranked: &[&'a OutlinedBody],
    ) -> Self {
        let bodies: PerMember<_> = ranked.iter().map(|outlined| &outlined.body).collect();
        let positions = arrange(formation, &bodies);
        let mut framed = Self::unmeasured(PerMember::new(), site, &rig.axes);
        framed.place(&positions, site, ranked);
        if formation.turn_in > 0.0 {
            for _ in 0..TURN_IN_ROUNDS {
                framed.turn_in(formation.turn_in, &positions, site, rig);
            }
        }
        framed
    }

    /// It works in place, because moving the bodies would take a tenth of a sweep's time.
    fn place(&mut self, positions: &[Position], site: &Site, ranked: &[&'a OutlinedBody]) {
        for &Position { rank, right, back, turn } in positions {
            let footing =
                site.stand(site.origin + site.axes.right * right - site.axes.forward * back);
            let slot = self.bodies.len();
            self.bodies.push(PlacedBody::new(rank, ranked[rank], footing, site.yaw));
            if turn != 0.0 {
                self.bodies[slot].turn_to(site.yaw + turn, &self.axes);
            }
        }
        self.measure();
    }

    /// Every player sees the same poses, so they turn to one camera whatever the screen.
    fn turn_in(&mut self, share: f64, positions: &[Position], site: &Site, rig: &PhotoRig) {
        let eye = rig.fit(self, &rig.own_screen).pose.location;
        for (placed, position) in self.bodies.iter_mut().zip(positions) {
            let own_yaw = site.yaw + position.turn;
            let to_eye = (eye - placed.footing.feet).truncate().to_angle().to_degrees();
            placed.turn_to(own_yaw + share * normalize_degrees(to_eye - own_yaw), &rig.axes);
        }
        self.measure();
    }
}
