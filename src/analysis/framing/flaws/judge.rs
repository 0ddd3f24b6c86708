//! Holds each member of a party to the team's limits, on each screen.

use std::ops::Range;

use glam::{DVec2, DVec3};
use smallvec::SmallVec;

use super::silhouette::SilhouetteRay;
use super::{
    ClashMemory, ClippingJudge, Culprit, FlawRules, FlawSet, Judgement, MemberFlaw, PartySight,
    Sighting, Silhouette, StanceJudge, When,
};
use crate::analysis::framing::is_cropped;
use crate::scene::{BodyPart, CheckSettings, Flaw};
use crate::world::{FramedParty, PhotoRig, ScreenOptics, Shot, Site, Span, later_moments};

/// A fit places bodies exactly on the safe area's edge, and rounding must not push them over it.
const SAFE_AREA_TOLERANCE: f64 = 1e-6;

fn is_outside_safe_area(reach: f64, safe: f64) -> bool {
    // With a safe area as large as the picture, the tolerance must not let a cropped body pass.
    reach > safe + SAFE_AREA_TOLERANCE || is_cropped(reach)
}

pub struct PhotoJudge<'a> {
    rig: &'a PhotoRig,
    site: &'a Site,
    limits: &'a CheckSettings,
    ignored: FlawSet,
    /// Where the game's interface lies on each screen.
    interfaces: Vec<Vec<Span>>,
}

impl<'a> PhotoJudge<'a> {
    /// A judge for the rig's screens.
    pub fn new(rig: &'a PhotoRig, site: &'a Site, rules: &'a FlawRules) -> Self {
        let interface_on = |optics: &ScreenOptics| {
            rules.covered_areas.iter().map(|area| optics.span_of(area.corners)).collect()
        };
        let interfaces = rig.screens.iter().map(interface_on).collect();
        Self { rig, site, limits: &rules.limits, ignored: rules.ignored(), interfaces }
    }

    /// Reports on every member on every screen as the photo begins. Then it does so again whenever
    /// a clip changes how one of them is seen, until each clip has played through.
    pub fn judge(
        &self,
        framed: &FramedParty,
        memory: &ClashMemory,
        mut report: impl FnMut(Sighting, Judgement),
    ) {
        let mut of_standing: SmallVec<[MemberFlaw; 2]> = SmallVec::new();
        self.stance().ground_flaws(framed, |flaw| of_standing.push(flaw));
        of_standing.extend(self.clipping(When::Throughout(memory)).flaws(framed));
        let later = later_moments(framed.bodies.iter().filter_map(|it| it.body().figure_shape()));
        let slots = 0..framed.bodies.len();

        for screens in self.rig.screens_by_camera() {
            let shot = self.rig.fit(framed, &self.rig.screens[screens.start]);
            let eye = shot.pose.location;
            let turned_away = slots.clone().filter_map(|slot| {
                let secs = self.stance().first_turned_away(&framed.bodies[slot], eye)?;
                Some(MemberFlaw { secs, ..MemberFlaw::new(slot, Flaw::TurnedAway) })
            });
            for found in of_standing.iter().copied().chain(turned_away) {
                let MemberFlaw { slot, secs, .. } = found;
                screens.clone().for_each(|screen| {
                    report(Sighting { screen, slot, secs }, self.judgement_of(found))
                });
            }

            let mut sight = PartySight::new(framed, &self.site.ground, eye);
            let camera = self.judge_camera(&shot);
            let mut judge_member = |sight: &PartySight, slot: usize, secs: f64| {
                self.judge_member(camera, sight, slot, screens.clone(), |screen, judgement| {
                    report(Sighting { screen, slot, secs }, judgement)
                });
            };
            slots.clone().for_each(|slot| judge_member(&sight, slot, 0.0));
            for &secs in &later {
                let moved = sight.go_to(secs);
                for slot in slots.clone().filter(|&slot| sight.is_affected(slot, moved)) {
                    judge_member(&sight, slot, secs);
                }
            }
        }
    }

    fn stance(&self) -> StanceJudge<'a> {
        StanceJudge { site: self.site, limits: self.limits }
    }

    fn clipping(&self, when: When<'a>) -> ClippingJudge<'a> {
        ClippingJudge { ground: &self.site.ground, limits: self.limits, when }
    }

    fn judgement_of(&self, MemberFlaw { flaw, culprit, .. }: MemberFlaw) -> Judgement {
        let is_of_level = culprit == Some(Culprit::Level) || flaw == Flaw::Uneven;
        let is_level_at_fault = is_of_level && !self.ignored.contains(flaw);
        Judgement { flaws: FlawSet::from_iter([flaw]), is_level_at_fault, ..Judgement::NONE }
    }

    /// Reports on one part of someone who stands alone, `secs` into their clip, with each screen's
    /// index. All screens must share one camera.
    pub fn judge_part(
        &self,
        framed: &FramedParty,
        part: BodyPart,
        secs: f64,
        report: impl FnMut(usize, Judgement),
    ) {
        let shot = self.rig.fit(framed, &self.rig.screens[0]);
        let sight =
            PartySight::new(framed, &self.site.ground, shot.pose.location).of_part(part, secs);
        self.judge_member(self.judge_camera(&shot), &sight, 0, 0..self.interfaces.len(), report);
    }

    /// The flaws that make a party flawed, which are those that the team does not accept.
    pub fn counted(&self, flaws: FlawSet) -> FlawSet {
        flaws - self.ignored
    }

    /// Orders photos from acceptable to worst. It is at least 1 exactly when one is flawed.
    pub fn badness(&self, judgement: &Judgement) -> f64 {
        // Among photos with the same flaws, the one that goes furthest past a limit is the worst.
        let strains = [
            (Flaw::Cropped, judgement.reach),
            (Flaw::OutsideSafeArea, judgement.reach / self.rig.camera.safe),
            (Flaw::Hidden, judgement.hidden / self.limits.hidden),
            (Flaw::UnderUi, judgement.under_ui / self.limits.under_ui),
            (Flaw::Small, self.limits.min_height / judgement.height),
        ];
        let counted_strains = strains.into_iter().filter(|&(flaw, _)| !self.ignored.contains(flaw));
        let strain =
            counted_strains.map(|(_, strain)| strain).fold(0.0, f64::max).min(f64::from(u16::MAX));
        self.counted(judgement.flaws).gravity() + strain / (1.0 + strain)
    }

    /// What all who are seen through this shot have in common.
    fn judge_camera(&self, shot: &Shot) -> Judgement {
        let mut camera = Judgement { camera_distance: shot.distance, ..Judgement::NONE };
        camera.is_level_at_fault = self.site.ground.buries(shot.pose.location);
        camera.flaws.note(Flaw::CameraInLevel, camera.is_level_at_fault);
        camera
    }

    /// Adds how the member in `slot` is seen to what is known of them, and reports it for each screen.
    fn judge_member(
        &self,
        mut member: Judgement,
        sight: &PartySight,
        slot: usize,
        screens: Range<usize>,
        mut report: impl FnMut(usize, Judgement),
    ) {
        let Some((mut silhouette, kept)) = sight.silhouette(slot).zip(sight.span_to_keep(slot))
        else {
            // They cross the near plane, and nothing more can be measured.
            member.reach = f64::INFINITY;
            member.flaws |= [Flaw::Cropped, Flaw::OutsideSafeArea].into_iter().collect();
            return screens.for_each(|screen| report(screen, member));
        };
        let face = sight.face_points(slot);
        self.note_what_hides(&mut member, sight, slot, &mut silhouette, &face);
        let face = face.map(|point| point.truncate() / point.z);
        for screen in screens {
            member.reach = (kept.extent() / self.rig.screens[screen].tangents).max_element();
            report(screen, self.on_screen(member, &mut silhouette, &face, screen));
        }
    }

    /// Adds what teammates and the level hide of the member in `slot`.
    fn note_what_hides(
        &self,
        member: &mut Judgement,
        sight: &PartySight,
        slot: usize,
        silhouette: &mut Silhouette,
        face: &[DVec3],
    ) {
        let limit = self.limits.hidden;
        let obstacles = sight.obstacles(slot, &silhouette.span);
        let cover = |ray| sight.cover(slot, &obstacles, ray);
        if !obstacles.is_empty() {
            member.hidden = silhouette.share_against(limit, |ray| cover(ray).is_some());
        }
        if member.hidden > limit && obstacles.level && !member.is_level_at_fault {
            let by_level =
                silhouette.share_against(limit / 2.0, |ray| cover(ray) == Some(Culprit::Level));
            member.is_level_at_fault = by_level > limit / 2.0;
        }
        let face_cover = face.iter().find_map(|&point| sight.face_cover(slot, &obstacles, point));
        member.is_level_at_fault |= face_cover == Some(Culprit::Level);
        member.flaws.note(Flaw::Hidden, member.hidden > limit);
        member.flaws.note(Flaw::FaceHidden, face_cover.is_some());
    }

    /// Adds what depends on the screen to what is known of a member.
    fn on_screen(
        &self,
        mut member: Judgement,
        silhouette: &mut Silhouette,
        face: &[DVec2],
        screen: usize,
    ) -> Judgement {
        let (optics, interface) = (&self.rig.screens[screen], &self.interfaces[screen]);
        let span = silhouette.span;
        member.height = optics.height_share(&span);

        let over_member: SmallVec<[Span; 2]> =
            interface.iter().copied().filter(|area| area.overlaps(&span)).collect();
        if !over_member.is_empty() {
            let is_covered =
                |ray: SilhouetteRay| over_member.iter().any(|area| area.contains(ray.tangents));
            member.under_ui = silhouette.share_against(self.limits.under_ui, is_covered);
        }
        let clearances =
            interface.iter().flat_map(|area| face.iter().map(|&spot| area.clearance(spot)));
        member.face_clearance =
            clearances.fold(f64::INFINITY, f64::min) / (2.0 * optics.tangents.y);

        let flaws = &mut member.flaws;
        flaws.note(Flaw::Cropped, is_cropped(member.reach));
        flaws.note(Flaw::OutsideSafeArea, is_outside_safe_area(member.reach, self.rig.camera.safe));
        flaws.note(Flaw::Small, member.height < self.limits.min_height);
        flaws.note(Flaw::UnderUi, member.under_ui > self.limits.under_ui);
        flaws.note(Flaw::FaceUnderUi, member.face_clearance <= 0.0);
        member
    }
}
