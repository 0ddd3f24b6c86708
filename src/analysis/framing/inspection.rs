//! One party's photo in detail, member by member and screen by screen.
//!
//! The flaws come from the same judge as a sweep's. The rest is for telling someone how much is
//! lost, and to what.

use super::flaws::{
    ClashMemory, Culprit, FlawRules, FlawSet, PartySight, PhotoJudge, Sighting, UiCover,
};
use super::is_cropped;
use crate::base::choice::choice;
use crate::base::language::Text;
use crate::scene::{Flaw, Screen};
use crate::world::{DistanceTerm, FramedParty, PhotoRig, Shot, Span, Stage, picture_size};

choice! {
    /// An edge of the picture.
    pub enum Edge {
        Top = "top", "top";
        Bottom = "bottom", "bottom";
        Left = "left", "left";
        Right = "right", "right";
    }
}

/// What hides a member from one camera.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MemberInspection {
    /// Shares of the silhouette, each counted for whatever is nearest the camera.
    pub hidden_by_teammates: f64,
    pub hidden_by_level: f64,
    pub grounded: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MemberOnScreen {
    /// All that they have as the photo begins, which is the moment that is measured here.
    pub flaws: FlawSet,
    /// Those that first show as the clips play on, each with the time.
    pub later_flaws: Vec<(Flaw, f64)>,
    /// Those of both that the team does not accept.
    pub counted_flaws: FlawSet,
    /// It is infinite if they cross the near plane, and they then have no span and no height.
    pub reach: f64,
    /// The box around their silhouette and their own bounds, where the picture runs from -1 to 1 with y up.
    pub span: Option<Span>,
    /// Each edge that cuts them, and the pixels lost past it.
    pub cropped: Vec<(Edge, f64)>,
    pub hidden: MemberInspection,
    /// Each rectangle of the game's interface that covers them, and the share it covers.
    pub under_ui: Vec<(Text, f64)>,
    pub height_px: Option<f64>,
    /// As a share of the picture's shorter side.
    pub height: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ScreenInspection {
    pub screen: Screen,
    pub shot: Shot,
    /// In slot order.
    pub members: Vec<MemberOnScreen>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Inspection {
    /// In slot order. Under the adaptive fit they are the first screen's.
    pub members: Vec<MemberInspection>,
    pub screens: Vec<ScreenInspection>,
    /// Whether any screen's camera starts or comes to rest there.
    pub camera_in_level: bool,
    /// Whether the distance is outside its limits, which only the game's fit keeps to.
    pub camera_outside_limits: bool,
}

impl Inspection {
    pub fn new(stage: &Stage, rules: &FlawRules) -> Self {
        let camera = &stage.camera;
        let screens = stage.with_framed(|framed| judge_screens(stage, framed, &stage.rig, rules));
        let ends = |shot: Shot| [shot.pose_at(0.0).location, shot.pose.location];
        let mut eyes = screens.iter().flat_map(|screen| ends(screen.shot));
        Self {
            members: screens[0].members.iter().map(|member| member.hidden.clone()).collect(),
            camera_in_level: eyes.any(|eye| stage.site.ground.buries(eye)),
            camera_outside_limits: stage.shot.set_by != DistanceTerm::RoleCamera
                && !(camera.min_distance..=camera.max_distance).contains(&stage.shot.distance),
            screens,
        }
    }

    /// The flaws that anyone has on any screen, but for those that the team accepts.
    pub fn counted_flaws(&self) -> FlawSet {
        self.screens.iter().flat_map(|screen| screen.counted_flaws().iter()).collect()
    }

    /// The inspection of any screen, listed or not.
    pub fn on(&self, stage: &Stage, rules: &FlawRules, screen: Screen) -> ScreenInspection {
        if let Some(listed) = self.screens.iter().find(|listed| listed.screen == screen) {
            return listed.clone();
        }
        let rig = stage.rig.seen_on(screen);
        stage.with_framed(|framed| judge_screens(stage, framed, &rig, rules)).swap_remove(0)
    }
}

impl ScreenInspection {
    /// How long into the photo anyone first has this flaw, if that is after it begins.
    pub fn later_onset_of(&self, flaw: Flaw) -> Option<f64> {
        let later =
            self.members.iter().flat_map(|member| &member.later_flaws).filter(|it| it.0 == flaw);
        later
            .map(|it| it.1)
            .reduce(f64::min)
            .filter(|_| self.members.iter().all(|it| !it.flaws.contains(flaw)))
    }

    pub fn counted_flaws(&self) -> FlawSet {
        self.members.iter().flat_map(|member| member.counted_flaws.iter()).collect()
    }
}

fn judge_screens(
    stage: &Stage,
    framed: &FramedParty,
    rig: &PhotoRig,
    rules: &FlawRules,
) -> Vec<ScreenInspection> {
    let mut inspection = Vec::new();
    for screens in rig.screens_by_camera() {
        let shot = rig.fit(framed, &rig.screens[screens.start]);
        let sight = PartySight::new(framed, &stage.site, shot.pose_at(0.0).location);
        let hidden: Vec<_> =
            (0..stage.slots.len()).map(|slot| MemberInspection::new(stage, &sight, slot)).collect();
        for screen in screens {
            let member = |(slot, hidden): (usize, &MemberInspection)| {
                MemberOnScreen::new(&sight, slot, hidden.clone(), rig, screen, rules)
            };
            let members = hidden.iter().enumerate().map(member).collect();
            inspection.push(ScreenInspection { screen: rig.camera.screens[screen], shot, members });
        }
    }
    let judge = PhotoJudge::new(rig, &stage.site, rules);
    judge.judge(framed, &ClashMemory::default(), |Sighting { screen, slot, secs }, judgement| {
        let member = &mut inspection[screen].members[slot];
        let counted = judge.counted(judgement.flaws);
        if secs == 0.0 {
            member.flaws |= judgement.flaws;
            member.later_flaws.retain(|&(flaw, _)| !counted.contains(flaw));
        } else {
            member
                .later_flaws
                .extend((counted - member.counted_flaws).iter().map(|flaw| (flaw, secs)));
        }
        member.counted_flaws |= counted;
    });
    inspection
}

impl MemberInspection {
    fn new(stage: &Stage, sight: &PartySight, slot: usize) -> Self {
        let grounded = stage.slots[slot].grounded;
        let Some(mut silhouette) = sight.silhouette(slot) else {
            return Self { grounded, ..Self::default() };
        };
        let obstacles = sight.obstacles(slot, &silhouette.span);
        let mut share_behind = |is_level: bool| {
            let is_of_kind = |culprit| (culprit == Culprit::Level) == is_level;
            silhouette.share(|ray| sight.cover(&obstacles, ray).is_some_and(is_of_kind))
        };
        Self {
            hidden_by_teammates: share_behind(false),
            hidden_by_level: share_behind(true),
            grounded,
        }
    }
}

impl MemberOnScreen {
    /// Measures everything but the flaws.
    fn new(
        sight: &PartySight,
        slot: usize,
        hidden: MemberInspection,
        rig: &PhotoRig,
        screen: usize,
        rules: &FlawRules,
    ) -> Self {
        let optics = &rig.screens[screen];
        let tangents = optics.tangents;
        let half_px = picture_size(tangents, rig.camera.screens[screen].pixels()) / 2.0;
        let span = sight
            .span_to_keep(slot)
            .map(|span| Span { min: span.min / tangents, max: span.max / tangents });
        let edges = span.iter().flat_map(|Span { min, max }| {
            [
                (Edge::Top, max.y, half_px.y),
                (Edge::Bottom, -min.y, half_px.y),
                (Edge::Left, -min.x, half_px.x),
                (Edge::Right, max.x, half_px.x),
            ]
        });
        let cutting_edges = edges.filter(|&(_, reach, _)| is_cropped(reach));

        let mut under_ui = Vec::new();
        if let Some(mut silhouette) = sight.silhouette(slot) {
            for area in rules.areas_on(rig.camera.screens[screen]) {
                let covered = UiCover::of(area, optics);
                let share = silhouette.share(|ray| covered.contains(ray.tangents));
                if share > 0.0 {
                    under_ui.push((area.name.clone(), share));
                }
            }
        }
        Self {
            flaws: FlawSet::NONE,
            later_flaws: Vec::new(),
            counted_flaws: FlawSet::NONE,
            reach: span.map_or(f64::INFINITY, |span| span.extent().max_element()),
            span,
            cropped: cutting_edges.map(|(edge, reach, px)| (edge, (reach - 1.0) * px)).collect(),
            hidden,
            under_ui,
            height_px: sight.spans[slot].map(|span| span.height() / tangents.y * half_px.y),
            height: sight.spans[slot].map(|span| optics.height_share(&span)),
        }
    }

    pub fn is_outside_safe_area(&self) -> bool {
        self.flaws.contains(Flaw::OutsideSafeArea)
    }

    pub fn is_cropped(&self) -> bool {
        is_cropped(self.reach)
    }
}
