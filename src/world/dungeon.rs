//! The generated dungeon: a hall with a dais for the party and a terrace behind it.
//!
//! The dais has steps on one side and a slope on the other, so a full party stands on all three
//! kinds of ground. The hall is long enough for the camera's default maximum distance.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use glam::{DVec2, DVec3, dvec2, dvec3};

use super::Level;
use super::light::torch_at;
use crate::base::shared::Shared;
use crate::formats::triangles::Triangles;

// Heights.
const FLOOR: f64 = -45.0;
const TERRACE: f64 = 105.0;
const FOUNDATION: f64 = -120.0;
/// A solid reaches only this far into what it stands on, since a buried face may be shaded all the same.
const BURIED_DEPTH: f64 = 5.0;
const IN_FLOOR: f64 = FLOOR - BURIED_DEPTH;
const WALL_TOP: f64 = 900.0;
// The floor plan. The party faces +X, toward the front.
const BACK: f64 = -1300.0;
const FRONT: f64 = 2900.0;
const SIDE: f64 = 1250.0;
const TERRACE_EDGE: f64 = -600.0;
/// A stair's tread and its rise.
const STEP: DVec2 = dvec2(36.0, 15.0);
const PILLAR_Y: f64 = 900.0;
const PILLAR_XS: [f64; 5] = [-950.0, -150.0, 650.0, 1450.0, 2250.0];

/// Where the flames are, from the dungeon's origin.
pub const TORCHES: [DVec3; 8] = [
    dvec3(BACK + 110.0, -330.0, 420.0),
    dvec3(BACK + 110.0, 330.0, 420.0),
    // Unlit, the pillars on the terrace would stand as black bars against the wall.
    dvec3(PILLAR_XS[0] + 85.0, -PILLAR_Y + 85.0, 400.0),
    dvec3(PILLAR_XS[0] + 85.0, PILLAR_Y - 85.0, 400.0),
    dvec3(PILLAR_XS[1], -PILLAR_Y + 78.0, 260.0),
    dvec3(PILLAR_XS[1], PILLAR_Y - 78.0, 260.0),
    dvec3(PILLAR_XS[3], -PILLAR_Y + 78.0, 260.0),
    dvec3(PILLAR_XS[3], PILLAR_Y - 78.0, 260.0),
];

pub fn level() -> Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(|| {
        let mut stone = Triangles::default();
        hall(&mut stone);
        dais(&mut stone);
        terrace(&mut stone);
        for x in PILLAR_XS {
            let base = if x < TERRACE_EDGE { TERRACE } else { FLOOR };
            pillar(&mut stone, dvec2(x, -PILLAR_Y), base);
            pillar(&mut stone, dvec2(x, PILLAR_Y), base);
        }
        Level { lamps: Shared::new(TORCHES.map(torch_at).into()), ..Level::of_triangles(stone) }
    });
    LEVEL.clone()
}

fn hall(stone: &mut Triangles) {
    const THICK: f64 = 100.0;
    block(stone, [BACK, FRONT], [-SIDE, SIDE], FLOOR);
    block(stone, [BACK - THICK, BACK], [-SIDE - THICK, SIDE + THICK], WALL_TOP);
    block(stone, [FRONT, FRONT + THICK], [-SIDE - THICK, SIDE + THICK], WALL_TOP);
    block(stone, [BACK, FRONT], [-SIDE - THICK, -SIDE], WALL_TOP);
    block(stone, [BACK, FRONT], [SIDE, SIDE + THICK], WALL_TOP);
    // Pilasters stand against the back wall, under its torches, and beside each pillar.
    for y in [-330.0, 330.0] {
        block(stone, [BACK, BACK + 55.0], [y - 55.0, y + 55.0], WALL_TOP);
    }
    for x in PILLAR_XS {
        block(stone, [x - 50.0, x + 50.0], [-SIDE, -SIDE + 45.0], WALL_TOP);
        block(stone, [x - 50.0, x + 50.0], [SIDE - 45.0, SIDE], WALL_TOP);
    }
}

fn dais(stone: &mut Triangles) {
    const HALF_WIDTH: f64 = 260.0;
    for step in [0.0, 1.0, 2.0] {
        let x = [-220.0, 130.0 + step * STEP.x];
        // The side steps are wide enough to stand on.
        let outline = rectangle(x, [-HALF_WIDTH - step * 150.0, HALF_WIDTH]);
        prism(stone, &outline, IN_FLOOR, |_| -step * STEP.y);
    }
    let ramp = rectangle([-220.0, 130.0], [HALF_WIDTH, 640.0]);
    prism(stone, &ramp, IN_FLOOR, |at| if at.y > HALF_WIDTH { FLOOR } else { 0.0 });
}

fn terrace(stone: &mut Triangles) {
    prism(stone, &rectangle([BACK, TERRACE_EDGE], [-SIDE, SIDE]), IN_FLOOR, |_| TERRACE);
    // The stair is one solid, with no faces between its steps.
    for step in (1..10).map(f64::from) {
        let x = [TERRACE_EDGE + (step - 1.0) * STEP.x, TERRACE_EDGE + step * STEP.x];
        let top = TERRACE - step * STEP.y;
        let corners @ [a, b, c, d] = rectangle(x, [-300.0, 300.0]);
        for (from, to, bottom) in [(a, b, IN_FLOOR), (b, c, top - STEP.y), (c, d, IN_FLOOR)] {
            stone.push_face(&[
                from.extend(bottom),
                to.extend(bottom),
                to.extend(top),
                from.extend(top),
            ]);
        }
        stone.push_face(&corners.map(|at| at.extend(top)));
        stone.push_face(&[d, c, b, a].map(|at| at.extend(IN_FLOOR)));
    }
}

/// An eight-sided shaft with a square foot and a square head.
fn pillar(stone: &mut Triangles, at: DVec2, base: f64) {
    let square = |half: f64| rectangle([at.x - half, at.x + half], [at.y - half, at.y + half]);
    let shaft: Vec<_> = (0..8)
        .map(|side| at + DVec2::from_angle((f64::from(side) + 0.5) * TAU / 8.0) * 64.0)
        .collect();
    let foot_top = base + 45.0;
    prism(stone, &square(84.0), base - BURIED_DEPTH, |_| foot_top);
    prism(stone, &shaft, foot_top - BURIED_DEPTH, |_| WALL_TOP - 50.0);
    prism(stone, &square(84.0), WALL_TOP - 50.0, |_| WALL_TOP);
}

/// A box that stands on the foundation.
fn block(stone: &mut Triangles, x: [f64; 2], y: [f64; 2], top: f64) {
    prism(stone, &rectangle(x, y), FOUNDATION, |_| top);
}

fn rectangle([x0, x1]: [f64; 2], [y0, y1]: [f64; 2]) -> [DVec2; 4] {
    [dvec2(x0, y0), dvec2(x1, y0), dvec2(x1, y1), dvec2(x0, y1)]
}

/// A closed solid over a convex outline.
fn prism(stone: &mut Triangles, outline: &[DVec2], bottom: f64, top: impl Fn(DVec2) -> f64) {
    let upper: Vec<_> = outline.iter().map(|&at| at.extend(top(at))).collect();
    let mut lower: Vec<_> = outline.iter().map(|at| at.extend(bottom)).collect();
    for corner in 0..outline.len() {
        let next = (corner + 1) % outline.len();
        stone.push_face(&[lower[corner], lower[next], upper[next], upper[corner]]);
    }
    lower.reverse();
    stone.push_face(&upper);
    stone.push_face(&lower);
}
