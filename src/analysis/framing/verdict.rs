//! What is wrong with one party's photo, member by member and screen by screen.
//!
//! Crops come from exact silhouettes. What covers a member is measured with a grid of rays.

use glam::DVec2;

use super::is_cropped;
use crate::base::choice::choice;
use crate::base::language::Text;
use crate::scene::{CoveredArea, Screen};
use crate::world::{
    EDGE_TOLERANCE, NEAR_PLANE, Span, Stage, StagedMember, picture_size, screen_tangents,
};

/// Rays across and down each member, which measure a share to about two percent.
const GRID: [u32; 2] = [24, 32];

choice! {
    /// An edge of the picture.
    pub enum Edge {
        Top = "top", "top";
        Bottom = "bottom", "bottom";
        Left = "left", "left";
        Right = "right", "right";
    }
}

/// What holds for a member on every screen.
#[derive(Clone, Debug, PartialEq)]
pub struct MemberVerdict {
    /// Shares of the silhouette, each counted for whatever is nearest the camera.
    pub hidden_by_teammates: f64,
    pub hidden_by_level: f64,
    pub grounded: bool,
    /// The tangents of the rays that hit this member.
    samples: Vec<DVec2>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MemberOnScreen {
    /// It is infinite if they cross the near plane, and they then have no span and no height.
    pub reach: f64,
    /// The silhouette's box, where the picture runs from -1 to 1 with y up.
    pub span: Option<Span>,
    /// Each edge that cuts them, and the pixels lost past it.
    pub cropped: Vec<(Edge, f64)>,
    pub outside_safe_area: bool,
    /// Each rectangle of the game's interface that covers them, and the share it covers.
    pub under_ui: Vec<(Text, f64)>,
    pub height_px: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ScreenVerdict {
    pub screen: Screen,
    /// In slot order.
    pub members: Vec<MemberOnScreen>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Verdicts {
    /// In slot order.
    pub members: Vec<MemberVerdict>,
    pub screens: Vec<ScreenVerdict>,
    pub camera_in_level: bool,
    /// Whether the distance is outside its limits. Only the exact fit's can be, as it is never clamped.
    pub camera_outside_limits: bool,
}

impl Verdicts {
    pub fn new(stage: &Stage, covered_areas: &[CoveredArea]) -> Self {
        let camera = &stage.camera;
        let mut verdicts = Self {
            members: (0..stage.slots.len()).map(|index| MemberVerdict::new(stage, index)).collect(),
            screens: Vec::new(),
            camera_in_level: stage.site.ground.buries(stage.shot.pose.location),
            camera_outside_limits: !(camera.min_distance..=camera.max_distance)
                .contains(&stage.shot.distance),
        };
        verdicts.screens = camera
            .screens
            .iter()
            .map(|&screen| verdicts.on(stage, covered_areas, screen))
            .collect();
        verdicts
    }

    /// The verdict on any screen, listed or not.
    pub fn on(
        &self,
        stage: &Stage,
        covered_areas: &[CoveredArea],
        screen: Screen,
    ) -> ScreenVerdict {
        let judge =
            |(slot, member)| MemberOnScreen::new(stage, slot, member, covered_areas, screen);
        ScreenVerdict {
            screen,
            members: stage.slots.iter().zip(&self.members).map(judge).collect(),
        }
    }
}

impl ScreenVerdict {
    /// A bit for each slot, from the lowest.
    pub fn cropped_slots(&self) -> u8 {
        self.members.iter().rfold(0, |bits, member| bits << 1 | u8::from(member.is_cropped()))
    }
}

impl MemberVerdict {
    fn new(stage: &Stage, index: usize) -> Self {
        let slot = &stage.slots[index];
        let eye = stage.shot.pose.location;
        let axes = stage.shot.pose.rotation.axes();
        let mut samples = Vec::new();
        let mut behind_teammates = 0;
        let mut behind_level = 0;
        for spot in slot.span.iter().flat_map(grid) {
            let direction = axes.world_from_view(spot.extend(1.0));
            let start = eye + direction * NEAR_PLANE;
            let Some(own_depth) = slot.cast(start, direction) else {
                continue;
            };
            samples.push(spot);
            let (nearest, depth) = stage.pick(start, direction).unwrap_or((index, own_depth));
            if stage.site.ground.cast(start, direction, depth).is_some() {
                behind_level += 1;
            } else if nearest != index {
                behind_teammates += 1;
            }
        }
        Self {
            hidden_by_teammates: share(behind_teammates, samples.len()),
            hidden_by_level: share(behind_level, samples.len()),
            grounded: slot.grounded,
            samples,
        }
    }
}

fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

/// The tangents of the rays over a silhouette's box. Each row is shifted a little, so that an upright
/// edge does not fall between the columns in all of them.
fn grid(span: &Span) -> impl Iterator<Item = DVec2> {
    const GOLDEN: f64 = 0.618_033_988_749_895;
    let [columns, rows] = GRID.map(f64::from);
    (0..GRID[0] * GRID[1]).map(move |index| {
        let (column, row) = (f64::from(index % GRID[0]), f64::from(index / GRID[0]));
        let cell = DVec2::new(column + (row * GOLDEN).fract(), row + (column * GOLDEN).fract());
        span.min + (span.max - span.min) * cell / DVec2::new(columns, rows)
    })
}

impl MemberOnScreen {
    fn new(
        stage: &Stage,
        slot: &StagedMember,
        member: &MemberVerdict,
        covered_areas: &[CoveredArea],
        screen: Screen,
    ) -> Self {
        let tangents = screen_tangents(&stage.camera, screen.aspect());
        let half_px = picture_size(tangents, screen.pixels()) / 2.0;
        let span =
            slot.span.map(|span| Span { min: span.min / tangents, max: span.max / tangents });
        let reach = span.map_or(f64::INFINITY, |span| span.extent().max_element());
        let edges = span.iter().flat_map(|Span { min, max }| {
            [
                (Edge::Top, max.y, half_px.y),
                (Edge::Bottom, -min.y, half_px.y),
                (Edge::Left, -min.x, half_px.x),
                (Edge::Right, max.x, half_px.x),
            ]
        });
        // The interface is laid out on the whole screen, black bars included.
        let on_screen = |spot: &DVec2| {
            0.5 + *spot / tangents * half_px / screen.pixels() * DVec2::new(1.0, -1.0)
        };
        let covered = covered_areas.iter().map(|area| {
            let [min, max] = area.corners;
            let under = member
                .samples
                .iter()
                .map(on_screen)
                .filter(|spot| spot.cmpge(min).all() && spot.cmple(max).all());
            (area.name.clone(), share(under.count(), member.samples.len()))
        });
        Self {
            reach,
            span,
            cropped: edges
                .filter(|&(_, reach, _)| is_cropped(reach))
                .map(|(edge, reach, px)| (edge, (reach - 1.0) * px))
                .collect(),
            outside_safe_area: reach > stage.camera.safe + EDGE_TOLERANCE,
            under_ui: covered.filter(|(_, share)| *share > 0.0).collect(),
            height_px: span.map(|span| span.height() * half_px.y),
        }
    }

    /// The silhouette's box, as shares of the picture from its top left.
    pub fn frame(&self) -> Option<[DVec2; 2]> {
        let Span { min, max } = self.span?;
        Some(
            [DVec2::new(min.x, -max.y), DVec2::new(max.x, -min.y)].map(|corner| corner / 2.0 + 0.5),
        )
    }

    /// The stretches of the picture's edges that cut this member, in the same terms.
    pub fn cuts(&self) -> impl Iterator<Item = [DVec2; 2]> {
        let ends =
            self.frame().unwrap_or_default().map(|corner| corner.clamp(DVec2::ZERO, DVec2::ONE));
        self.cropped.iter().map(move |&(edge, _)| {
            ends.map(|end| match edge {
                Edge::Top => end.with_y(0.0),
                Edge::Bottom => end.with_y(1.0),
                Edge::Left => end.with_x(0.0),
                Edge::Right => end.with_x(1.0),
            })
        })
    }

    pub fn is_cropped(&self) -> bool {
        is_cropped(self.reach)
    }
}
