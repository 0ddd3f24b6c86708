//! Holds each member of a party to the team's limits, on each screen.

use std::ops::Range;

use glam::{DVec2, DVec3};
use smallvec::{SmallVec, smallvec};

use super::badges::{BadgeJudge, SeenBadges};
use super::sight::Obstacles;
use super::silhouette::SilhouetteRay;
use super::way::{LookOnTheWay, looks_on_the_way};
use super::{
    ClashMemory, ClippingJudge, Culprit, FlawRules, FlawSet, Judgement, MemberFlaw, PartySight,
    Sighting, Silhouette, StanceJudge, UiCover, When,
};
use crate::analysis::framing::is_cropped;
use crate::scene::{BodyPart, CheckSettings, Flaw};
use crate::world::{FramedParty, PhotoRig, ScreenOptics, Shot, Site, later_moments};

/// A fit places bodies exactly on the safe area's edge, and rounding must not push them over it.
const SAFE_AREA_TOLERANCE: f64 = 1e-6;

fn is_outside_safe_area(reach: f64, safe: f64) -> bool {
    // With a safe area as large as the picture, the tolerance must not let a cropped body pass.
    reach > safe + SAFE_AREA_TOLERANCE || is_cropped(reach)
}

/// How much a judge looks for. Most of its time goes on rays, and on where shapes cross.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sought {
    /// Every flaw of every member, at every moment.
    Everything,
    /// Once anyone has a flaw on a screen, it is not looked for again after the first moment.
    EachFlawOnce,
    /// The same, without what hides a member or how they stand.
    FlawsOfDistance,
}

pub struct PhotoJudge<'a> {
    pub(super) rig: &'a PhotoRig,
    pub(super) site: &'a Site,
    limits: &'a CheckSettings,
    ignored: FlawSet,
    sought: Sought,
    /// Where the game's interface lies on each screen.
    interfaces: Vec<Vec<UiCover<'a>>>,
    badges: BadgeJudge<'a>,
}

impl<'a> PhotoJudge<'a> {
    /// A judge for the rig's screens.
    pub fn new(rig: &'a PhotoRig, site: &'a Site, rules: &'a FlawRules) -> Self {
        let interface_on = |(optics, &screen): (&ScreenOptics, _)| {
            rules.areas_on(screen).map(|area| UiCover::of(area, optics)).collect()
        };
        let interfaces = rig.screens.iter().zip(&rig.camera.screens).map(interface_on).collect();
        Self {
            rig,
            site,
            limits: &rules.limits,
            ignored: rules.ignored(),
            sought: Sought::Everything,
            interfaces,
            badges: BadgeJudge::new(rules),
        }
    }

    pub fn seeking(self, sought: Sought) -> Self {
        Self { sought, ..self }
    }

    /// Reports on every member on every screen as the photo begins. Then it does so again whenever
    /// the camera or a clip changes how one of them is seen, until the camera rests and each clip has played through.
    pub fn judge(
        &self,
        framed: &FramedParty,
        memory: &ClashMemory,
        mut report: impl FnMut(Sighting, Judgement),
    ) {
        let of_standing = self.flaws_of_standing(framed, memory);
        let rests_at = self.rig.move_secs();
        let later = later_moments(framed.bodies.iter().map(|it| it.body()), rests_at);
        let mut settled: SmallVec<[FlawSet; 4]> = smallvec![self.unsought(); self.interfaces.len()];

        for screens in self.rig.screens_by_camera() {
            let shot = self.rig.fit(framed, &self.rig.screens[screens.start]);
            let eye = shot.pose.location;
            for found in of_standing.iter().copied().chain(self.turned_away(framed, eye)) {
                let MemberFlaw { slot, secs, .. } = found;
                screens.clone().for_each(|screen| {
                    report(Sighting { screen, slot, secs }, self.judgement_of(found))
                });
            }

            let mut found = settled.clone();
            let mut look = |sight: &PartySight, secs: f64, moved: Option<u8>, unsought: FlawSet| {
                let skipped: SmallVec<[FlawSet; 4]> =
                    settled.iter().map(|&it| it | unsought).collect();
                let camera = match unsought.is_empty() && moved.is_none() {
                    true => self.judge_camera(&shot, secs),
                    false => Judgement::NONE,
                };
                for slot in (0..framed.bodies.len())
                    .filter(|&slot| moved.is_none_or(|it| sight.is_affected(slot, it)))
                {
                    self.judge_member(
                        camera,
                        sight,
                        slot,
                        (screens.clone(), &skipped),
                        |screen, judgement| {
                            found[screen] |= judgement.flaws;
                            report(Sighting { screen, slot, secs }, judgement);
                        },
                    );
                }
                if self.sought != Sought::Everything && !later.is_empty() {
                    settled.copy_from_slice(&found);
                }
            };

            for LookOnTheWay { secs, casts_rays } in
                looks_on_the_way(framed, &self.site.ground, &shot)
            {
                let unsought = if casts_rays {
                    FlawSet::NONE
                } else {
                    FlawSet::from_iter([Flaw::Hidden, Flaw::FaceHidden])
                };
                look(&self.sight_at(framed, &shot, secs, screens.clone()), secs, None, unsought);
            }
            let mut sight = self.sight_at(framed, &shot, rests_at, screens.clone());
            look(&sight, rests_at, None, FlawSet::NONE);
            for &secs in &later {
                let moved = sight.play_on_to(secs);
                look(&sight, secs, Some(moved), FlawSet::NONE);
            }
        }
    }

    /// What a shot shows this long into the photo.
    #[inline]
    pub(super) fn sight_at<'b, 'body>(
        &'b self,
        framed: &'b FramedParty<'body>,
        shot: &Shot,
        secs: f64,
        screens: Range<usize>,
    ) -> PartySight<'b, 'body> {
        let eye = shot.pose_at(secs).location;
        let mut sight = PartySight::new(framed, self.site, eye);
        if !self.badges.is_idle() {
            sight.badges.resize_with(screens.start, SeenBadges::default);
            sight.badges.extend(screens.map(|it| {
                self.badges.see(framed, eye, &self.rig.screens[it], &self.interfaces[it])
            }));
        }
        if secs > 0.0 { sight.at(secs) } else { sight }
    }

    fn unsought(&self) -> FlawSet {
        match self.sought {
            Sought::Everything | Sought::EachFlawOnce => FlawSet::NONE,
            Sought::FlawsOfDistance => FlawSet::from_iter([Flaw::Hidden, Flaw::FaceHidden]),
        }
    }

    /// Those that no camera changes.
    fn flaws_of_standing(
        &self,
        framed: &FramedParty,
        memory: &ClashMemory,
    ) -> SmallVec<[MemberFlaw; 2]> {
        let mut flaws = SmallVec::new();
        let clippings = match self.sought {
            Sought::Everything => usize::MAX,
            Sought::EachFlawOnce => 1,
            Sought::FlawsOfDistance => return flaws,
        };
        self.stance().ground_flaws(framed, |flaw| flaws.push(flaw));
        flaws.extend(self.clipping(When::Throughout(memory)).flaws(framed).take(clippings));
        flaws
    }

    pub(super) fn turned_away(
        &self,
        framed: &FramedParty,
        eye: DVec3,
    ) -> impl Iterator<Item = MemberFlaw> {
        let members =
            framed.bodies.iter().enumerate().filter(|_| self.sought != Sought::FlawsOfDistance);
        members.filter_map(move |(slot, placed)| {
            let secs = self.stance().first_turned_away(placed, eye)?;
            Some(MemberFlaw { secs, ..MemberFlaw::new(slot, Flaw::TurnedAway) })
        })
    }

    pub(super) fn stance(&self) -> StanceJudge<'a> {
        StanceJudge { site: self.site, limits: self.limits }
    }

    pub(super) fn clipping(&self, when: When<'a>) -> ClippingJudge<'a> {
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
        let sight = PartySight::new(framed, self.site, shot.pose.location).at(secs).of_part(part);
        let settled = vec![FlawSet::NONE; self.interfaces.len()];
        self.judge_member(
            self.judge_camera(&shot, 0.0),
            &sight,
            0,
            (0..settled.len(), &settled),
            report,
        );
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
    pub(super) fn judge_camera(&self, shot: &Shot, secs: f64) -> Judgement {
        let mut camera = Judgement { camera_distance: shot.distance, ..Judgement::NONE };
        camera.is_level_at_fault = self.site.ground.buries(shot.pose_at(secs).location);
        camera.flaws.note(Flaw::CameraInLevel, camera.is_level_at_fault);
        camera
    }

    /// Adds how the member in `slot` is seen to what is known of them, and reports it for each screen.
    /// No ray is cast for a flaw that is `settled` on that screen.
    pub(super) fn judge_member(
        &self,
        mut member: Judgement,
        sight: &PartySight,
        slot: usize,
        (screens, settled): (Range<usize>, &[FlawSet]),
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
        // What hides a member is the same on all screens that share a camera.
        let [seeks_body, seeks_face] =
            [Flaw::Hidden, Flaw::FaceHidden].map(|it| !settled[screens.start].contains(it));
        if seeks_body || seeks_face {
            let obstacles = sight.obstacles(slot, &silhouette.span);
            if seeks_body && !obstacles.is_empty() {
                self.note_hidden_share(&mut member, sight, &obstacles, &mut silhouette);
            }
            let cover = face
                .iter()
                .filter(|_| seeks_face)
                .find_map(|&point| sight.face_cover(&obstacles, point));
            member.is_level_at_fault |= cover == Some(Culprit::Level);
            member.flaws.note(Flaw::FaceHidden, cover.is_some());
        }
        let face = face.map(|point| point.truncate() / point.z);
        for screen in screens {
            let optics = &self.rig.screens[screen];
            member.reach = (kept.extent() / optics.tangents).max_element();
            let badges = sight.badges.get(screen);
            let mut seen =
                self.on_screen(member, &mut silhouette, &face, (screen, badges), settled[screen]);
            seen.flaws.note(Flaw::Badge, badges.is_some_and(|it| it.lost >> slot & 1 == 1));
            let past_device =
                optics.usable.clearance(kept.min).max(optics.usable.clearance(kept.max));
            seen.flaws.note(Flaw::OutsideSafeArea, past_device > SAFE_AREA_TOLERANCE);
            report(screen, seen);
        }
    }

    /// Adds how much of a member teammates and the level hide.
    fn note_hidden_share(
        &self,
        member: &mut Judgement,
        sight: &PartySight,
        obstacles: &Obstacles,
        silhouette: &mut Silhouette,
    ) {
        let limit = self.limits.hidden;
        // A search follows the share at the first moment. Later it only matters whether that passes
        // the limit, so rays are cast only for a close call.
        let may_guess = self.sought != Sought::Everything && sight.has_played_on();
        if may_guess && silhouette.is_well_under(limit, sight.seems_covered(obstacles)) {
            return;
        }
        let cover = |ray| sight.cover(obstacles, ray);
        member.hidden = silhouette.share_against(limit, |ray| cover(ray).is_some());
        member.flaws.note(Flaw::Hidden, member.hidden > limit);
        if member.hidden > limit && obstacles.level.is_some() && !member.is_level_at_fault {
            let by_level =
                silhouette.share_against(limit / 2.0, |ray| cover(ray) == Some(Culprit::Level));
            member.is_level_at_fault = by_level > limit / 2.0;
        }
    }

    /// Adds what depends on the screen to what is known of a member.
    fn on_screen(
        &self,
        mut member: Judgement,
        silhouette: &mut Silhouette,
        face: &[DVec2],
        (screen, badges): (usize, Option<&SeenBadges>),
        settled: FlawSet,
    ) -> Judgement {
        let optics = &self.rig.screens[screen];
        let badges = badges.iter().flat_map(|it| &it.spans).copied().map(UiCover::whole);
        let interface = self.interfaces[screen].iter().copied().chain(badges);
        let span = silhouette.span;
        member.height = optics.height_share(&span);

        let over_member: SmallVec<[UiCover; 2]> =
            interface.clone().filter(|area| area.may_overlap(&span)).collect();
        if !over_member.is_empty() && !settled.contains(Flaw::UnderUi) {
            let is_covered =
                |ray: SilhouetteRay| over_member.iter().any(|area| area.contains(ray.tangents));
            member.under_ui = silhouette.share_against(self.limits.under_ui, is_covered);
        }
        let clearances =
            interface.flat_map(|area| face.iter().map(move |&spot| area.clearance(spot)));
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
