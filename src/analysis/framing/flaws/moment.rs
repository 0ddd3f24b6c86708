//! Every flaw at one moment of the photo, each with its cause.
//!
//! This looks at everything afresh and skips nothing, so the tests also hold the sweep to it.

use glam::{DVec2, DVec3};

use super::silhouette::SilhouetteRay;
use super::{Culprit, FlawSet, MemberFlaw, PartySight, PhotoJudge, When};
use crate::scene::Flaw;
use crate::world::FramedParty;

impl PhotoJudge<'_> {
    /// The flaws that the team accepts are among them. A member may have one flaw from two causes.
    pub fn flaws_at(&self, framed: &FramedParty, screen: usize, secs: f64) -> Vec<MemberFlaw> {
        let mut found = Vec::new();
        self.stance().ground_flaws(framed, |flaw| found.push(flaw));
        found.extend(self.clipping(When::At(secs)).flaws(framed));

        let shot = self.rig.fit(framed, &self.rig.screens[screen]);
        let eye = shot.pose.location;
        found.extend(self.turned_away(framed, eye).filter(|it| {
            let placed = &framed.bodies[it.slot];
            self.stance().is_turned_away(placed, eye)(placed.body().moment_at(secs))
        }));

        let (sight, eye) =
            (self.sight_at(framed, &shot, secs, screen..screen + 1), shot.pose_at(secs).location);
        let settled = vec![FlawSet::NONE; self.rig.screens.len()];
        for slot in 0..framed.bodies.len() {
            self.judge_member(
                self.judge_camera(&shot, secs),
                &sight,
                slot,
                (screen..screen + 1, &settled),
                |_, seen| {
                    found.extend(seen.flaws.iter().map(|flaw| {
                        let (culprit, seen_at) = what_hides(&sight, slot, flaw).unzip();
                        let point = seen_at.map(|it| eye + framed.axes.world_from_view(it));
                        MemberFlaw { slot, flaw, secs, culprit, point }
                    }));
                },
            );
        }
        found.into_iter().map(|it| MemberFlaw { secs, ..it }).collect()
    }
}

/// With a point behind it, in view space. Only the two flaws of being hidden have one.
fn what_hides(sight: &PartySight, slot: usize, flaw: Flaw) -> Option<(Culprit, DVec3)> {
    let mut silhouette = sight.silhouette(slot)?;
    let obstacles = sight.obstacles(slot, &silhouette.span);
    let face = sight.face_points(slot);
    match flaw {
        Flaw::FaceHidden => {
            face.into_iter().find_map(|point| Some((sight.face_cover(&obstacles, point)?, point)))
        }
        Flaw::Hidden => {
            let covered = |ray: SilhouetteRay| Some((sight.cover(&obstacles, ray)?, ray.tangents));
            let covers: Vec<_> = silhouette.rays().into_iter().filter_map(covered).collect();
            let spots_behind =
                |culprit| covers.iter().filter(move |it| it.0 == culprit).map(|it| it.1);
            let culprits = (0..sight.spans.len()).map(Culprit::Teammate).chain([Culprit::Level]);
            let worst = culprits.max_by_key(|&culprit| spots_behind(culprit).count())?;
            let middle = spots_behind(worst).sum::<DVec2>() / spots_behind(worst).count() as f64;
            let spot = spots_behind(worst)
                .min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)))?;
            Some((worst, spot.extend(1.0) * face[0].z))
        }
        _ => None,
    }
}
