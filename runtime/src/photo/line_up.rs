//! Stands a party in its formation, and turns it toward the camera.

use super::formation::{is_at_an_end, row_of};
use super::{
    BasePoint, CameraRig, Formation, FramedParty, OutlinedBody, PerMember, Physique, PlacedBody,
    Position, Repertoire, Station, Trace, arrange,
};
use crate::rotation::normalize_degrees;

/// Turning toward the camera changes the party's box, and so moves the camera. After this many
/// rounds of fitting and turning, what is left is too small to see.
const TURN_IN_ROUNDS: usize = 2;

/// Someone who is about to be lined up.
pub struct Entrant<'a, B> {
    pub poses: &'a Repertoire<OutlinedBody<B>>,
    /// Those who share it are twins.
    pub role: i64,
    pub is_mvp: bool,
}

/// The number of the pose that is struck in a slot.
fn pose_in<B>(
    slot: usize,
    formation: &Formation,
    positions: &[Position],
    ranked: &[Entrant<B>],
) -> usize {
    let rank = positions[slot].rank;
    let own = &ranked[rank];
    if own.poses.others.is_empty() {
        return 0;
    }
    // The MVP is the first of their role, wherever they stand.
    let is_twin_ahead = |&(other, it): &(usize, &Entrant<B>)| {
        it.role == own.role && (!it.is_mvp, other) < (!own.is_mvp, rank)
    };
    let twins_ahead = ranked.iter().enumerate().filter(is_twin_ahead).count();
    let applies = |station| match station {
        Station::Mvp => own.is_mvp,
        Station::Front | Station::Back => row_of(formation, positions, slot) == Some(station),
        Station::End => is_at_an_end(positions, slot),
        Station::Twin => twins_ahead > 0,
    };
    own.poses.choose(applies, twins_ahead)
}

impl<'a, B: Physique> FramedParty<'a, B> {
    /// The bodies must have been outlined for the base point's facing and the rig's axes.
    pub fn new(
        formation: &Formation,
        base: &BasePoint,
        trace: impl Trace,
        rig: &CameraRig,
        ranked: &[Entrant<'a, B>],
    ) -> Self {
        let bodies: PerMember<_> = ranked.iter().map(|it| &it.poses.usual.body).collect();
        let positions = arrange(formation, &bodies);
        let mut framed = Self::unmeasured(PerMember::new(), base.origin, &rig.axes);
        framed.place(formation, &positions, base, trace, ranked);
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
        formation: &Formation,
        positions: &[Position],
        base: &BasePoint,
        mut trace: impl Trace,
        ranked: &[Entrant<'a, B>],
    ) {
        for &Position { rank, right, back, up, turn } in positions {
            let footing = base.stand(
                base.origin + base.axes.right * right - base.axes.forward * back,
                &mut trace,
            );
            let slot = self.bodies.len();
            let pose = pose_in(slot, formation, positions, ranked);
            let outlined = ranked[rank].poses.get(pose).expect("it was chosen from these");
            self.bodies.push(PlacedBody::new(rank, outlined, footing.on_riser(up), base.yaw));
            self.bodies[slot].pose = pose;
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
