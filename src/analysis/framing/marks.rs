//! What to draw over a photo at one moment: who has which flaw just then, and what causes it.

use glam::{DVec2, DVec3};

use super::flaws::PartySight;
use super::{Culprit, FlawRules, FlawSet, MemberFlaw, PhotoJudge, ScreenInspection, is_cropped};
use crate::base::language::Text;
use crate::base::user_text::excerpt;
use crate::scene::Flaw;
use crate::world::{Span, Stage, View};

/// Every place in it is in shares of the picture, from its top left.
#[derive(Clone, Debug, PartialEq)]
pub struct PhotoMarks {
    pub is_camera_in_level: bool,
    /// In slot order.
    pub members: Vec<MemberMarks>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MemberMarks {
    /// The box around them. There is none if they cross the near plane.
    pub frame: Option<[DVec2; 2]>,
    /// Those that show at this moment, and that the team does not accept.
    pub flaws: Vec<MarkedFlaw>,
    /// Those that show only at other moments, each with the first.
    pub at_other_times: Vec<(Flaw, f64)>,
    /// The stretches of the picture's edges that cut them.
    pub cuts: Vec<[DVec2; 2]>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MarkedFlaw {
    pub flaw: Flaw,
    pub culprit: Option<Culprit>,
    /// The teammate's, or that of the level's node if it has one.
    pub culprit_name: Option<Text>,
    pub spot: Option<DVec2>,
}

impl PhotoMarks {
    /// `seen` is the inspection of the screen, and `secs` how long the party has held its pose.
    pub fn new(stage: &Stage, rules: &FlawRules, seen: &ScreenInspection, secs: f64) -> Self {
        let rig = stage.rig.seen_on(seen.screen);
        let view = View { pose: seen.shot.pose_at(secs), tangents: rig.screens[0].tangents };
        let (mut found, spans) = stage.with_framed(|framed| {
            let sight = PartySight::new(framed, &stage.site, view.pose.location).at(secs);
            let spans: Vec<_> =
                (0..stage.slots.len()).map(|slot| sight.span_to_keep(slot)).collect();
            (PhotoJudge::new(&rig, &stage.site, rules).flaws_at(framed, 0, secs), spans)
        });
        found.retain(|it| !rules.ignored().contains(it.flaw));

        let of_member = |(slot, span): (usize, Option<Span>)| {
            let own = || found.iter().filter(|it| it.slot == slot);
            let present: FlawSet = own().map(|it| it.flaw).collect();
            let member = &seen.members[slot];
            let first_shows =
                |flaw| member.later_flaws.iter().find(|it| it.0 == flaw).map_or(0.0, |it| it.1);
            let span =
                span.map(|it| Span { min: it.min / view.tangents, max: it.max / view.tangents });
            MemberMarks {
                frame: span.map(Span::in_picture),
                flaws: own()
                    .filter(|it| present.telling().contains(it.flaw))
                    .map(|it| MarkedFlaw::new(it, stage, &view))
                    .collect(),
                at_other_times: (member.counted_flaws.telling() - present)
                    .iter()
                    .map(|it| (it, first_shows(it)))
                    .collect(),
                cuts: span
                    .filter(|_| present.contains(Flaw::Cropped))
                    .map(cuts)
                    .unwrap_or_default(),
            }
        };
        Self {
            is_camera_in_level: found.iter().any(|it| it.flaw == Flaw::CameraInLevel),
            members: spans.into_iter().enumerate().map(of_member).collect(),
        }
    }

    /// A bit for each slot that has a flaw of its own at this moment, from the lowest.
    pub fn flawed_slots(&self) -> u8 {
        self.members.iter().rfold(0, |bits, member| bits << 1 | u8::from(!member.flaws.is_empty()))
    }
}

impl MarkedFlaw {
    fn new(
        &MemberFlaw { slot, flaw, culprit, point, .. }: &MemberFlaw,
        stage: &Stage,
        view: &View,
    ) -> Self {
        let member = &stage.slots[slot];
        let looked_from = match flaw {
            Flaw::Hidden | Flaw::FaceHidden => view.pose.location,
            _ => member.body.centre(member.feet),
        };
        let node_toward =
            |point: DVec3| stage.site.ground.node_along(looked_from, point - looked_from);
        let culprit_name = culprit.and_then(|culprit| match culprit {
            Culprit::Teammate(other) => Some(stage.slots[other].member.title()),
            Culprit::Level => Some(excerpt(node_toward(point?)?).into()),
        });
        let spot = point
            .and_then(|it| view.project(it))
            .map(|it| Span { min: it, max: it }.in_picture()[0]);
        Self { flaw, culprit, culprit_name, spot }
    }
}

/// In `span`, the picture runs from -1 to 1.
fn cuts(span: Span) -> Vec<[DVec2; 2]> {
    let ends = span.in_picture().map(|corner| corner.clamp(DVec2::ZERO, DVec2::ONE));
    let edges = [
        (span.max.y, ends.map(|end| end.with_y(0.0))),
        (-span.min.y, ends.map(|end| end.with_y(1.0))),
        (-span.min.x, ends.map(|end| end.with_x(0.0))),
        (span.max.x, ends.map(|end| end.with_x(1.0))),
    ];
    edges.into_iter().filter(|&(reach, _)| is_cropped(reach)).map(|(_, cut)| cut).collect()
}
