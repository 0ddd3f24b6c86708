//! The lines of the fight: the arena's boundary, and the bolts that members cast.

use glam::{DVec3, Vec2, vec2};

use super::{Line, colors};
use crate::scene::Job;
use crate::sim::{BEAT, Field, RunAtTime};

pub fn lines(run: &RunAtTime, px_per_point: f32) -> Vec<Line> {
    let mut lines = boundary(&run.setup().field, px_per_point);
    lines.extend(
        (0..run.sim.client.snapshot.party.len()).filter_map(|who| bolt(run, who, px_per_point)),
    );
    lines
}

/// Each side is cut into pieces, so that it follows uneven ground.
fn boundary(field: &Field, px_per_point: f32) -> Vec<Line> {
    const CORNERS: [Vec2; 4] = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
    const PIECES_PER_SIDE: usize = 12;
    const ABOVE_GROUND_CM: f64 = 3.0;
    const WIDTH_POINTS: f32 = 1.5;

    let corner = |index: usize| CORNERS[index % CORNERS.len()] * field.half_size;
    let start_of = |piece: usize| {
        let side = piece / PIECES_PER_SIDE;
        let along = (piece % PIECES_PER_SIDE) as f32 / PIECES_PER_SIDE as f32;
        field.ground_at(corner(side).lerp(corner(side + 1), along)) + DVec3::Z * ABOVE_GROUND_CM
    };
    let line = |piece: usize| Line {
        ends: [start_of(piece), start_of(piece + 1)],
        color: colors::BOUNDARY,
        width: WIDTH_POINTS * px_per_point,
    };
    (0..CORNERS.len() * PIECES_PER_SIDE).map(line).collect()
}

/// A member's latest strike or heal, while it is in flight. A guard strikes from close up.
fn bolt(run: &RunAtTime, who: usize, px_per_point: f32) -> Option<Line> {
    const FLIGHT_BEATS: f64 = 2.0;
    /// The bolt's length, as a share of the way to its target.
    const LENGTH_SHARE: f64 = 0.5;
    const TARGET_HEIGHT_CM: f64 = 90.0;
    const WIDTH_POINTS: f32 = 3.0;

    let client = &run.sim.client;
    let setup = run.setup();
    let pawn = &client.snapshot.party[who];
    let caster = &setup.party[who];
    let (cast_time, target) = pawn.last_cast?;
    let tail = (client.shown_time(run.now) - cast_time).secs() / BEAT.secs() / FLIGHT_BEATS;
    if caster.member.job == Job::Guard || tail >= 1.0 {
        return None;
    }
    let head = (tail + LENGTH_SHARE).min(1.0);
    let from = caster.body.centre(setup.field.ground_at(pawn.stride.to));
    let to = setup.field.ground_at(target) + DVec3::Z * TARGET_HEIGHT_CM;
    Some(Line {
        ends: [from.lerp(to, tail), from.lerp(to, head)],
        color: colors::job_color(caster.member.job),
        width: WIDTH_POINTS * px_per_point,
    })
}
