//! Boils a clip down to the few moments at which a figure is judged.
//!
//! The clip is looked at 30 times a second, and at each of its keys. A new moment begins once some
//! vertex has moved noticeably, so an idle has two or three and a cheer many. Each moment's hull
//! takes in every look that it stands for, and so no reach is missed in between.

use std::collections::HashSet;

use glam::Vec3;
use rayon::prelude::*;

use super::head::Head;
use super::skeleton::Skeleton;
use super::{Action, ClipTime, Figure, PosedShape};
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::formats::gltf::Skinning;
use crate::world::collision_mesh::convex_hull;
use crate::world::{Bounds, CollisionMesh};

const LOOKS_PER_SEC: f64 = 30.0;
/// A longer clip is looked at less often.
const MAX_LOOKS: f64 = 900.0;
/// Moments begin only at multiples of this, so that those of a party's members fall together.
const MOMENT_STEP_SECS: f64 = 2.0 / LOOKS_PER_SEC;
const MAX_MOMENTS: usize = 26;
/// A time that is this short of a moment's start has only been rounded.
const ROUNDING_SECS: f64 = 1e-6;
/// As a share of the figure's height. It grows until the moments are few enough.
const NOTICEABLE_MOVE: f32 = 0.02;
/// How many vertices are watched for such a move.
const WATCHED_VERTICES: usize = 1000;
/// The first moment is judged for every party, and is worth a finer hierarchy than the rest.
const MAX_LEAVES: [usize; 2] = [32_768, 4096];

#[derive(Debug)]
pub struct FigureShape {
    /// The first is the very pose that the game fits its camera to.
    pub moments: Vec<PosedShape>,
    /// Around all of them.
    pub bounds: Bounds,
    /// The highest that an ankle ever gets, if the skeleton has any.
    pub highest_ankle_z: Option<f64>,
    /// At the first moment.
    pub head: Option<Head>,
    /// How long it takes to come round to the first moment again.
    pub secs: f64,
}

/// One look at the clip.
struct ClipLook {
    secs: f64,
    at: ClipTime,
    skinning: Skinning,
}

impl FigureShape {
    pub(super) fn new(figure: &Figure, action: Action, progress: &Progress) -> Result<Self> {
        let secs = figure.secs_of(action).unwrap_or(0.0);
        let look_at = |secs| {
            let at = figure.playing(action, secs);
            ClipLook { secs, at, skinning: figure.skinning(at) }
        };
        let looks: Vec<_> =
            times_to_look(figure, action, secs).into_par_iter().map(look_at).collect();
        let is_sound = |look: &ClipLook| {
            look.skinning
                .joints
                .iter()
                .all(|it| it.abs().to_cols_array().iter().all(|&it| it < 1e9))
        };
        if !looks.iter().all(is_sound) {
            return Err(Problem::new(text!("a joint is outside the world; export it again")));
        }
        let vertices = shown_vertices(figure);
        let starts = first_looks_of_moments(figure, &looks, &vertices);
        progress.begin(2 * starts.len() as u64);

        let poses: Vec<_> = starts
            .par_iter()
            .map(|&start| pose_all(figure, &looks[start], &vertices, progress))
            .collect::<Result<_>>()?;
        let mut outermost: Vec<_> =
            poses.iter().flat_map(|(_, on_hull)| on_hull).copied().collect();
        outermost.sort_unstable();
        outermost.dedup();

        let skeleton = Skeleton::of(figure);
        let times: Vec<_> = starts.iter().map(|&start| looks[start].at).collect();
        let carriages = skeleton.carriages(figure, &times);
        let parts: Vec<_> = figure.parts.iter().collect();
        let moment = |(index, (positions, _)): (usize, &(Shared<Vec<Vec3>>, _))| {
            let own = &looks[starts[index]..starts.get(index + 1).copied().unwrap_or(looks.len())];
            let hull = convex_hull(own.iter().flat_map(|look| posed(figure, look, &outermost)));
            let max_leaves = MAX_LEAVES[index.min(1)];
            let mesh = CollisionMesh::new(&figure.file.mesh, positions.clone(), &parts, max_leaves);
            progress.advance(1)?;
            Ok(PosedShape::new(own[0].secs, mesh, hull, carriages[index]))
        };
        let moments: Vec<_> = poses.par_iter().enumerate().map(moment).collect::<Result<_>>()?;
        Ok(Self {
            head: skeleton.head.map(|node| figure.head(node, looks[0].at, &vertices, &poses[0].0)),
            highest_ankle_z: carriages.iter().filter_map(|it| it.ankle_z).reduce(f64::max),
            bounds: Bounds::around(moments.iter().flat_map(|it| [it.bounds.min, it.bounds.max])),
            moments,
            secs,
        })
    }

    /// Where in the clip it is, `secs` after the action began. The clip loops.
    fn phase_at(&self, secs: f64) -> f64 {
        if secs > self.secs + ROUNDING_SECS && self.secs > 0.0 { secs % self.secs } else { secs }
    }

    /// The index of the moment `secs` after the action began.
    pub fn moment_at(&self, secs: f64) -> usize {
        let phase = self.phase_at(secs);
        self.moments.partition_point(|it| it.secs <= phase + ROUNDING_SECS).saturating_sub(1)
    }

    /// How long it takes, from `secs` into the action, to come to each of the other moments.
    pub fn waits_from(&self, secs: f64) -> impl Iterator<Item = f64> {
        let (present, phase) = (self.moment_at(secs), self.phase_at(secs));
        let coming = self.moments[present + 1..].iter().map(move |it| it.secs - phase);
        // The clip's very end is still its last moment, so the next round starts just after that.
        coming.chain(
            self.moments[..present]
                .iter()
                .map(move |it| it.secs + self.secs - phase + 10.0 * ROUNDING_SECS),
        )
    }
}

/// In order, from 0 to `length_secs` after the action began.
fn times_to_look(figure: &Figure, action: Action, length_secs: f64) -> Vec<f64> {
    const SAME_TIME_SECS: f64 = 1e-4;
    let ClipTime { clip: Some(clip), secs: start } = figure.playing(action, 0.0) else {
        return vec![0.0];
    };
    let stride = (length_secs * LOOKS_PER_SEC / MAX_LOOKS).ceil().max(1.0);
    let steady = (0..)
        .map(|look| f64::from(look) * stride / LOOKS_PER_SEC)
        .take_while(|&it| it < length_secs);
    let mut times: Vec<_> = steady.chain([length_secs]).collect();

    let tracks =
        figure.clips[clip].tracks.iter().filter(|track| track.times.len() as f64 <= MAX_LOOKS);
    let mut keys: Vec<_> =
        tracks.flat_map(|track| track.times.iter()).map(|&time| f64::from(time)).collect();
    keys.sort_unstable_by(f64::total_cmp);
    keys.dedup();
    let since_start =
        |time: f64| if time >= start { time - start } else { time + length_secs - start };
    let is_new = |&time: &f64| {
        let looks = time * LOOKS_PER_SEC / stride;
        time > 0.0 && (looks - looks.round()).abs() > SAME_TIME_SECS * LOOKS_PER_SEC
    };
    times.extend(keys.into_iter().map(since_start).filter(is_new).take(MAX_LOOKS as usize));
    times.sort_unstable_by(f64::total_cmp);
    times
}

fn shown_vertices(figure: &Figure) -> Vec<u32> {
    let triangles = &figure.file.mesh.triangles;
    let shown = figure.parts.iter().flat_map(|part| part.triangles.clone());
    let mut vertices: Vec<_> = shown.flat_map(|index| triangles[index as usize]).collect();
    vertices.sort_unstable();
    vertices.dedup();
    vertices
}

fn posed<'a>(
    figure: &'a Figure,
    look: &'a ClipLook,
    vertices: &'a [u32],
) -> impl Iterator<Item = Vec3> {
    let file = &figure.file;
    vertices
        .iter()
        .map(|&it| file.rig.posed(&look.skinning, it as usize, file.mesh.positions[it as usize]))
}

/// Every vertex's position, and which of them are corners of the hull.
fn pose_all(
    figure: &Figure,
    look: &ClipLook,
    vertices: &[u32],
    progress: &Progress,
) -> Result<(Shared<Vec<Vec3>>, Vec<u32>)> {
    let mut positions = vec![Vec3::ZERO; figure.file.mesh.positions.len()];
    for (&vertex, position) in vertices.iter().zip(posed(figure, look, vertices)) {
        positions[vertex as usize] = position;
    }
    if !positions.iter().all(|position| position.is_finite()) {
        return Err(Problem::new(text!("a joint is outside the world; export it again")));
    }
    let key = |position: Vec3| position.to_array().map(f32::to_bits);
    let hull = convex_hull(vertices.iter().map(|&vertex| positions[vertex as usize]));
    let mut corners: HashSet<_> = hull.into_iter().map(|corner| key(corner.as_vec3())).collect();
    let on_hull = vertices
        .iter()
        .copied()
        .filter(|&it| corners.remove(&key(positions[it as usize])))
        .collect();
    progress.advance(1)?;
    Ok((Shared::new(positions), on_hull))
}

/// The first moment is one look alone, so that it is exactly the pose that is fitted.
fn first_looks_of_moments(figure: &Figure, looks: &[ClipLook], vertices: &[u32]) -> Vec<usize> {
    const GROWTH: f32 = 1.25;
    let watched: Vec<_> =
        vertices.iter().copied().step_by(vertices.len().div_ceil(WATCHED_VERTICES)).collect();
    let places: Vec<Vec<_>> =
        looks.par_iter().map(|look| posed(figure, look, &watched).collect()).collect();
    let furthest_move = |from: usize, to: usize| {
        places[from].iter().zip(&places[to]).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max)
    };
    if (1..looks.len()).all(|look| furthest_move(0, look) == 0.0) {
        return vec![0];
    }
    let may_begin = |look: &usize| {
        let steps = looks[*look].secs / MOMENT_STEP_SECS;
        (steps - steps.round()).abs() < 1e-6 || *look == looks.len() - 1
    };
    let height = 2.0 * Bounds::around(places[0].iter().map(|it| it.as_dvec3())).extent().z as f32;
    let mut noticeable_cm = NOTICEABLE_MOVE * height.max(1.0);
    loop {
        let mut starts = vec![0, 1];
        for look in (2..looks.len()).filter(may_begin) {
            if furthest_move(starts[starts.len() - 1], look) > noticeable_cm {
                starts.push(look);
            }
        }
        if starts.len() <= MAX_MOMENTS {
            return starts;
        }
        noticeable_cm *= GROWTH;
    }
}
