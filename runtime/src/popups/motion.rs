//! Where a popup is on a screen. `popups.wgsl` does the same for drawing, and a test holds the two together.

use glam::{DVec3, IVec2, Vec2, vec2};

use super::{
    Appearance, Extent, LaneProgress, Looks, Popup, PopupData, ScreenBox, SizedIn, StandingBody,
};
use crate::rotation::Axes;
use crate::{NEAR_PLANE, Ticks, View};

/// Digits are this share of `text_scale` tall.
pub const HEIGHT_PER_SCALE: f32 = 0.1;
/// The picture height that sizes in pixels are given for.
pub const REFERENCE_HEIGHT_PX: f64 = 1080.0;
/// The most that its value can enlarge or shrink a popup, as a factor.
pub const MAX_GROWTH: f32 = 2.0;
/// A popup that is fainter than this is neither read nor in the way.
pub const LEAST_OPACITY: f32 = 0.5;
/// From one line of a stack to the next, in digit heights, before room is added for outlines.
const STACK_LINE_SPACING: f64 = 1.1;
/// From one column of a stack to the next, in its lines.
const STACK_COLUMN_SPACING: f32 = 4.0;
/// The room that a popup keeps from the screen's edge, in digit heights.
const EDGE_MARGIN: f32 = 0.25;

impl Popup {
    /// The factor by which its value enlarges it. A word keeps the ordinary size.
    #[inline]
    pub fn growth(&self, looks: &Looks) -> f32 {
        let sizing = &looks.data.sizing;
        if sizing.by_value == 0.0 || !looks.spelling(self).has_number {
            return 1.0;
        }
        let decades = (self.value.abs().max(1.0) / sizing.ordinary_value as f32).log10();
        (1.0 + sizing.by_value as f32 * decades).clamp(1.0 / MAX_GROWTH, MAX_GROWTH)
    }
}

/// How far apart stacked popups stand.
#[derive(Clone, Copy, Debug)]
pub struct StackSpacing {
    /// The most that style and value can enlarge a popup, which a stack leaves room for.
    pub max_size: f32,
    /// From one line to the next, in such heights. It is zero if popups are not stacked.
    pub line: f32,
}

impl StackSpacing {
    pub(super) fn new(data: &PopupData, appearances: &[Appearance]) -> Self {
        let styles = || appearances.iter();
        if !data.crowd.stack {
            return Self { max_size: 1.0, line: 0.0 };
        }
        let largest_size = styles().map(|style| style.size).fold(0.0, f64::max);
        let widest_outline =
            styles().map(|style| style.outline + style.second_outline).fold(0.0, f64::max);
        Self {
            max_size: largest_size as f32 * (1.0 + data.sizing.by_value as f32).min(MAX_GROWTH),
            line: (STACK_LINE_SPACING + 2.0 * widest_outline) as f32,
        }
    }
}

/// A popup at one moment.
#[derive(Clone, Copy, Debug)]
pub struct ShownPopup {
    /// Around the glyphs of its main line.
    pub bounds: ScreenBox,
    /// Around those, its plate and its label.
    pub footprint: ScreenBox,
    /// That of the least of its digits.
    pub height_px: f32,
    /// The most by which motion takes one of its glyphs over the next, in digit heights.
    pub own_overlap: f32,
    /// It is false while it counts up, or its glyphs are too jumbled to read.
    pub is_settled: bool,
    /// The digits' height before the scale curve, which is the unit of its nudge.
    pub resting_height_px: f32,
    pub opacity: f32,
    /// How far its fill has turned to the flash colour.
    pub flash: f32,
    /// Whatever is nearer than this can hide it. It comes forward by its lift, which is about its target's radius.
    pub depth_cm: f32,
}

struct Placement {
    /// In pixels from the picture's middle, with y up.
    centre: Vec2,
    resting_height_px: f32,
    opacity: f32,
    depth_cm: f32,
}

/// Puts popups on a picture that is [`REFERENCE_HEIGHT_PX`] tall.
#[derive(Clone, Copy, Debug)]
pub struct Projector {
    eye: DVec3,
    axes: Axes,
    focal_length_px: f32,
    pub size_px: Vec2,
    height_limits_px: [f32; 2],
    stack: StackSpacing,
    lanes: LaneProgress,
}

impl Projector {
    pub fn new(view: &View, looks: &Looks) -> Self {
        Self {
            eye: view.pose.location,
            axes: view.pose.rotation.axes(),
            focal_length_px: (REFERENCE_HEIGHT_PX / 2.0 / view.tangents.y) as f32,
            size_px: reference_size_px(view),
            height_limits_px: looks.data.sizing.pixel_limits().map(|limit| limit as f32),
            stack: looks.stack,
            lanes: LaneProgress::default(),
        }
    }

    /// It is needed to show popups that are in lanes.
    pub fn with_lanes(self, lanes: LaneProgress) -> Self {
        Self { lanes, ..self }
    }

    /// Pixels from the picture's middle with y up, and how many of them a cm takes there.
    fn project(&self, point: DVec3) -> Option<(Vec2, f32)> {
        let seen = self.axes.view_from_world(point - self.eye).as_vec3();
        let px_per_cm = self.focal_length_px / seen.z;
        (seen.z >= NEAR_PLANE as f32).then(|| (seen.truncate() * px_per_cm, px_per_cm))
    }

    /// The box of an upright body on the screen, and the depth of its centre.
    pub fn body(&self, centre: DVec3, half_size: Vec2) -> Option<(ScreenBox, f32)> {
        let on_screen = |place: Vec2| self.size_px / 2.0 + place * vec2(1.0, -1.0);
        // A capsule is a ball at each end, and those keep their size from whichever side they are seen.
        let [foot, head] = [-1.0, 1.0].map(|way: f32| {
            let (place, px_per_cm) = self.project(
                centre + DVec3::Z * f64::from(way * (half_size.y - half_size.x).max(0.0)),
            )?;
            Some(ScreenBox::around(on_screen(place), Vec2::splat(half_size.x * px_per_cm)))
        });
        Some((foot?.union(head?), self.focal_length_px / self.project(centre)?.1))
    }

    /// The box of a popup's target, where it stood when it was hit unless the popup follows it.
    pub fn target_of(&self, popup: &Popup) -> Option<ScreenBox> {
        self.body(popup.origin(), popup.target_half_size).map(|(area, _)| area)
    }

    /// The boxes of the bodies that a popup would seem to belong to the wrong side on.
    pub fn other_side(
        &self,
        popup: &Popup,
        bodies: &[StandingBody],
    ) -> impl Iterator<Item = ScreenBox> {
        let others = bodies.iter().filter(|body| (body.is_member != 0) != popup.is_on_party);
        others.filter_map(|body| Some(self.body(body.centre, body.half_size)?.0))
    }

    /// Whether the screen's edge is what holds a popup where it is.
    pub fn holds_at_edge(
        &self,
        looks: &Looks,
        ShownPopup { bounds, height_px, .. }: &ShownPopup,
    ) -> bool {
        let room_px = bounds.min.min(self.size_px - bounds.max).min_element();
        looks.data.crowd.keep_on_screen && room_px <= EDGE_MARGIN * height_px + 0.5
    }

    /// Whether a popup is in a lane, or the place of its hit is in the picture.
    pub fn sees(&self, popup: &Popup) -> bool {
        popup.lane.is_some() || self.square_of(popup, 1.0).is_some()
    }

    /// Which of the picture's squares of this size holds that place, if it is in the picture.
    pub fn square_of(&self, popup: &Popup, side_px: f32) -> Option<IVec2> {
        let (place, _) = self.project(popup.origin())?;
        place.abs().cmple(self.size_px / 2.0).all().then(|| (place / side_px).as_ivec2())
    }

    pub fn show(
        &self,
        looks: &Looks,
        popup: &Popup,
        extent: &Extent,
        now: Ticks,
    ) -> Option<ShownPopup> {
        let animation = looks.animation(popup);
        let life = (now - popup.birth).0.max(0) as f32 / animation.lifetime.0 as f32;
        if life >= 1.0 || popup.evicted {
            return None;
        }
        let curves = animation.at(life);
        let Placement { centre, resting_height_px, opacity, depth_cm } = match popup.lane {
            Some(lane) => self.in_lane(looks, popup, lane.into(), extent.width * curves.x)?,
            None => self.over_target(looks, popup, life, vec2(extent.width, 1.0) * curves.x)?,
        };
        let height_px = resting_height_px * curves.x;
        let line = extent.posed(animation.glyphs.as_deref(), life);
        let on_screen = |ScreenBox { min, max }| {
            let pixel =
                |corner: Vec2| self.size_px / 2.0 + (centre + corner * height_px) * vec2(1.0, -1.0);
            ScreenBox { min: pixel(vec2(min.x, max.y)), max: pixel(vec2(max.x, min.y)) }
        };
        (curves.x > 0.0).then_some(ShownPopup {
            bounds: on_screen(line.bounds),
            footprint: on_screen(line.bounds.union(extent.whole)),
            height_px: height_px * line.least_height,
            own_overlap: line.overlap,
            is_settled: line.is_in_order && popup.uncounted_at(life, animation) == 0.0,
            resting_height_px,
            opacity: opacity * curves.y,
            flash: curves.z,
            depth_cm,
        })
    }

    /// `size` is that of its main line, in resting digit heights.
    #[inline]
    fn over_target(
        &self,
        looks: &Looks,
        popup: &Popup,
        life: f32,
        size: Vec2,
    ) -> Option<Placement> {
        let animation = looks.animation(popup);
        let climb_cm =
            popup.lift + popup.start.y + (animation.rise_cm - animation.fall_cm * life) * life;
        let (mut centre, px_per_cm) =
            self.project(popup.origin() + DVec3::Z * f64::from(climb_cm))?;
        let is_world_sized = looks.data.sizing.mode == SizedIn::World;
        let base_height_px =
            popup.text_scale * HEIGHT_PER_SCALE * if is_world_sized { px_per_cm } else { 1.0 };
        let resting_height_px = self.limit(base_height_px * animation.size * popup.growth(looks));

        if self.stack.line > 0.0 {
            let line_height_px = self.limit(base_height_px * self.stack.max_size);
            centre += self.stack_offset(popup.line, centre, line_height_px);
        }
        centre.x += (popup.start.x + popup.drift() * animation.scatter_cm * life) * px_per_cm;
        centre += popup.nudge * resting_height_px;
        if looks.data.crowd.keep_on_screen && self.sees(popup) {
            let room = (self.size_px / 2.0
                - (size / 2.0 + EDGE_MARGIN * size.y) * resting_height_px)
                .max(Vec2::ZERO);
            centre = centre.min(room).max(-room);
        }
        let depth_cm = self.focal_length_px / px_per_cm - popup.lift.abs();
        Some(Placement { centre, resting_height_px, opacity: 1.0, depth_cm })
    }

    fn in_lane(&self, looks: &Looks, popup: &Popup, index: usize, width: f32) -> Option<Placement> {
        let (lane, pushed) = (looks.data.lanes.get(index)?, self.lanes.places_pushed(index, popup));
        let resting_height_px = self.limit(
            popup.text_scale * HEIGHT_PER_SCALE * looks.animation(popup).size * popup.growth(looks),
        );
        let centre = lane.place_px(self.size_px)
            + vec2(lane.shift() * width * resting_height_px / 2.0, pushed * lane.spacing);
        Some(Placement {
            centre,
            resting_height_px,
            opacity: lane.opacity(pushed),
            depth_cm: NEAR_PLANE as f32,
        })
    }

    fn limit(&self, height_px: f32) -> f32 {
        height_px.max(self.height_limits_px[0]).min(self.height_limits_px[1])
    }

    /// A stack fills upward to the screen's edge, then downward, and then the next column toward the middle.
    fn stack_offset(&self, line: u8, centre: Vec2, line_height_px: f32) -> Vec2 {
        let line_px = line_height_px * self.stack.line;
        let above = ((self.size_px.y / 2.0 - centre.y) / line_px + 0.5).floor().max(0.0);
        let below = ((self.size_px.y / 2.0 + centre.y) / line_px - 0.5).floor().max(0.0);
        let rows = (above + below).max(1.0);
        let column = ((f32::from(line) + 0.5) / rows).floor();
        let row = f32::from(line) - column * rows;
        let toward_middle = if centre.x > 0.0 { -1.0 } else { 1.0 };
        vec2(
            column * STACK_COLUMN_SPACING * toward_middle,
            if row < above { row } else { above - 1.0 - row },
        ) * line_px
    }
}

/// The size of a view's picture when it is [`REFERENCE_HEIGHT_PX`] tall.
pub fn reference_size_px(view: &View) -> Vec2 {
    (view.tangents / view.tangents.y * REFERENCE_HEIGHT_PX).as_vec2()
}
