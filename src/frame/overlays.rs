//! The lines that explain a shot: cameras' frustums, markers, the party's box and the ground rays.

use glam::{DVec2, DVec3, dvec2};

use super::colors::{self, fit_color};
use super::{Layers, Line};
use crate::base::color::Color;
use crate::scene::Fit;
use crate::world::{Bounds, Site, Stage, StagedMarker, StagedMember, View};

// The widths of lines, in points.
const HAIRLINE: f32 = 0.8;
const THIN: f32 = 1.0;
const MEDIUM: f32 = 1.5;
const THICK: f32 = 1.8;
const BOLD: f32 = 2.0;

pub fn lines(stage: &Stage, layers: &Layers) -> Vec<Line> {
    const MIN_FRUSTUM_DEPTH_CM: f64 = 100.0;

    let mut pen = OverlayPen { lines: Vec::new(), px_per_point: layers.zoom };
    for &fit in Fit::ALL {
        // The game's fit is compared with the exact one, and any other with the game's.
        let other_fit = if stage.camera.fit == Fit::Game { Fit::Exact } else { Fit::Game };
        let is_shown =
            (layers.frustum && fit == stage.camera.fit) || (layers.other_fit && fit == other_fit);
        if is_shown {
            let shot = stage.shot_by(fit);
            let screen =
                if fit == Fit::Adaptive { stage.camera.screens[0] } else { stage.camera.aspect };
            let view = View { pose: shot.pose, ..stage.photo_view(screen.aspect()) };
            pen.camera(&view, shot.distance, fit_color(fit));
        }
    }
    if let Some(view) = &layers.other_camera {
        let to_mvp_cm = view.pose.location.distance(stage.markers[0].feet);
        pen.camera(view, to_mvp_cm.max(MIN_FRUSTUM_DEPTH_CM), fit_color(Fit::Game));
    }
    if layers.markers {
        for marker in &stage.markers {
            pen.marker(marker);
        }
    }
    if layers.party_box && !stage.slots.is_empty() {
        pen.party_box(&stage.bounds);
    }
    if layers.rays {
        for slot in &stage.slots {
            pen.ground_ray(&stage.site, slot);
        }
    }
    pen.lines
}

struct OverlayPen {
    lines: Vec<Line>,
    px_per_point: f32,
}

impl OverlayPen {
    fn line(&mut self, ends: [DVec3; 2], color: Color, width_points: f32) {
        self.lines.push(Line { ends, color, width: width_points * self.px_per_point });
    }

    /// A thin pyramid for what the camera sees, and a small bold one for the camera itself.
    fn camera(&mut self, view: &View, depth_cm: f64, color: Color) {
        const BODY_DEPTH_CM: f64 = 60.0;
        self.pyramid(view, depth_cm, color, THIN, THICK);
        self.pyramid(view, depth_cm.min(BODY_DEPTH_CM), color, BOLD, BOLD);
    }

    fn pyramid(
        &mut self,
        view: &View,
        depth_cm: f64,
        color: Color,
        edge_width: f32,
        rim_width: f32,
    ) {
        const CORNERS_NDC: [DVec2; 4] =
            [dvec2(-1.0, -1.0), dvec2(1.0, -1.0), dvec2(1.0, 1.0), dvec2(-1.0, 1.0)];
        let tip = view.pose.location;
        let corners = CORNERS_NDC.map(|ndc| tip + view.direction(ndc) * depth_cm);
        for (index, &corner) in corners.iter().enumerate() {
            self.line([tip, corner], color, edge_width);
            self.line([corner, corners[(index + 1) % corners.len()]], color, rim_width);
        }
    }

    /// An arrowhead on the ground, which points the way that the marker faces.
    fn marker(&mut self, marker: &StagedMarker) {
        const RADIUS_CM: f64 = 55.0;
        const BARB_DEGREES: f64 = 140.0;
        let corner = |turn_degrees: f64| {
            let direction = DVec2::from_angle((marker.yaw + turn_degrees).to_radians());
            marker.feet + direction.extend(0.0) * RADIUS_CM
        };
        let tip = corner(0.0);
        let outline = [tip, corner(BARB_DEGREES), marker.feet, corner(-BARB_DEGREES), tip];
        for ends in outline.windows(2) {
            self.line([ends[0], ends[1]], colors::MARKER, BOLD);
        }
    }

    fn party_box(&mut self, bounds: &Bounds) {
        // A corner's index has a bit for each axis, so an edge joins two that differ in one bit.
        let corners = bounds.corners();
        for (index, &corner) in corners.iter().enumerate() {
            for axis_bit in [0b001, 0b010, 0b100] {
                if index & axis_bit == 0 {
                    self.line([corner, corners[index | axis_bit]], colors::PARTY_BOX, HAIRLINE);
                }
            }
        }
    }

    /// A ray that hits the ground ends in a cross. One that misses is drawn whole, as an alert.
    fn ground_ray(&mut self, site: &Site, slot: &StagedMember) {
        const CROSS_RADIUS_CM: f64 = 14.0;
        let [start, end] = site.ground_ray(slot.feet);
        if !slot.grounded {
            self.line([start, end], colors::ALERT, BOLD);
            return;
        }
        let hit = slot.footing().off_riser() - DVec3::Z * site.lift;
        self.line([start, hit], colors::GROUND_RAY, HAIRLINE);
        // The cross is 1 cm up, so that the ground does not hide it.
        let centre = hit + DVec3::Z;
        for direction in [site.axes.forward, site.axes.right] {
            let arm = direction * CROSS_RADIUS_CM;
            self.line([centre - arm, centre + arm], colors::GROUND_RAY, MEDIUM);
        }
    }
}
