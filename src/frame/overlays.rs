//! The lines that explain a shot: the camera's frustum, the party's box and the ground rays.

use glam::{DVec2, DVec3};

use super::{ALERT, Layers, Line};
use crate::base::color::Color;
use crate::scene::Fit;
use crate::world::{Bounds, Stage, View};

const MARKER: Color = Color::hex(0xffc857);
const HIT: Color = Color::hex(0x7be08f);
const PARTY_BOX: Color = Color::hex(0xe8d9a8);

pub fn fit_color(fit: Fit) -> Color {
    match fit {
        Fit::Game => Color::hex(0x6cc4ff),
        Fit::Exact => Color::hex(0xe59bff),
    }
}

pub fn lines(stage: &Stage, layers: &Layers) -> Vec<Line> {
    let mut pen = Pen { lines: Vec::new(), zoom: layers.zoom };
    for &fit in Fit::ALL {
        let shown = if fit == stage.camera.fit { layers.frustum } else { layers.other_fit };
        if shown {
            let shot = stage.shot_by(fit);
            let view = View { pose: shot.pose, ..stage.photo_view(stage.camera.aspect.aspect()) };
            pen.frustum(&view, shot.distance, fit_color(fit));
        }
    }
    if let Some(view) = &layers.other_camera {
        pen.frustum(
            view,
            view.pose.location.distance(stage.markers[0].feet).max(100.0),
            fit_color(Fit::Game),
        );
    }
    for marker in stage.markers.iter().filter(|_| layers.markers) {
        pen.marker(marker.feet, marker.yaw);
    }
    if layers.party_box && !stage.slots.is_empty() {
        pen.bounds(&stage.bounds);
    }
    if layers.rays {
        pen.ground_rays(stage);
    }
    pen.lines
}

struct Pen {
    lines: Vec<Line>,
    zoom: f32,
}

impl Pen {
    fn line(&mut self, ends: [DVec3; 2], color: Color, width: f32) {
        self.lines.push(Line { ends, color, width: width * self.zoom });
    }

    fn frustum(&mut self, view: &View, depth: f64, color: Color) {
        const CORNERS: [[f64; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        let eye = view.pose.location;
        // A small bold pyramid is the camera itself; the thin one is what it sees.
        for (depth, edge_width, rim_width) in [(depth, 1.0, 1.8), (depth.min(60.0), 2.0, 2.0)] {
            let corners = CORNERS.map(|corner| eye + view.direction(DVec2::from(corner)) * depth);
            for (index, &corner) in corners.iter().enumerate() {
                self.line([eye, corner], color, edge_width);
                self.line([corner, corners[(index + 1) % 4]], color, rim_width);
            }
        }
    }

    /// An arrowhead on the ground.
    fn marker(&mut self, at: DVec3, yaw: f64) {
        let corner =
            |turn: f64| at + DVec2::from_angle((yaw + turn).to_radians()).extend(0.0) * 55.0;
        for ends in [corner(0.0), corner(140.0), at, corner(-140.0), corner(0.0)].windows(2) {
            self.line([ends[0], ends[1]], MARKER, 2.0);
        }
    }

    fn bounds(&mut self, bounds: &Bounds) {
        let corners = bounds.corners();
        for bits in 0..8 {
            for axis in [1, 2, 4].into_iter().filter(|axis| bits & axis == 0) {
                self.line([corners[bits], corners[bits | axis]], PARTY_BOX, 0.8);
            }
        }
    }

    fn ground_rays(&mut self, stage: &Stage) {
        for slot in &stage.slots {
            let [start, end] = stage.site.ground_ray(slot.feet);
            if !slot.grounded {
                self.line([start, end], ALERT, 2.0);
                continue;
            }
            let hit = slot.feet - DVec3::Z * stage.site.lift;
            self.line([start, hit], HIT, 0.8);
            for arm in [stage.site.axes.forward, stage.site.axes.right] {
                let (centre, arm) = (hit + DVec3::Z, arm * 14.0);
                self.line([centre - arm, centre + arm], HIT, 1.5);
            }
        }
    }
}
