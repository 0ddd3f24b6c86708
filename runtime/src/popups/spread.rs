//! Finds each new popup the nearest place that stays with its target, and clear of the live ones, the
//! interface and the other side's bodies.
//!
//! A popup's path is known at its birth, so paths are compared a few times along the way. Each thing
//! in the way rules out a rectangle of nudges. Those are struck from a small bitmap, and the nearest
//! bit that is left is the answer. It looks only through the present camera, as a game would have to.
//!
//! Only popups that found a place are remembered. So the cost of one more is bounded by what fits on
//! a screen, however many are alive.

use std::collections::HashSet;

use foldhash::fast::FixedState;
use glam::{IVec2, Vec2, Vec3, ivec2, vec2};

use super::{Extent, LEAST_OPACITY, Looks, Popup, Projector, ScreenBox, ShownPopup, StandingBody};
use crate::{Ticks, View};

/// Each place depends on all before it. Starting afresh after this many hits bounds what a seek replays.
const HITS_PER_ROUND: usize = 1 << 14;
/// A path is this many boxes, a tenth of the longest life apart.
const PATH_STEPS: usize = 12;
/// With no place that stays clear for good, a popup takes one that is clear for this many steps.
const EARLY_STEPS: usize = 7;
const MAX_REMEMBERED: usize = 1024;
/// The nudges that are tried lie on a grid with this many to a side, and this far apart in digit heights.
const GRID_SIDE: i32 = u64::BITS as i32;
const GRID_SPACING: Vec2 = vec2(0.4, 0.25);
/// The room around a popup, in digit heights, which its outline takes.
const MARGIN: f32 = 0.1;
/// How far from its target's box a popup's middle may be moved, in digit heights. Even a corner is within
/// four, which is the default of the check's `stray_limit`.
const LEASH: Vec2 = vec2(2.5, 3.0);
/// The room between its middle and a body of the other side, which may be walking toward it.
const BODY_MARGIN: f32 = 0.75;
/// Once a popup has found no place, others that start in the same square of this size do not look.
const CROWDED_SQUARE_PX: f32 = 96.0;

/// The number of the hit from which places must be replayed to know this hit's.
pub fn start_of_round(hit_number: usize) -> usize {
    hit_number - hit_number % HITS_PER_ROUND
}

/// Where a popup will be at each step, while it can be read.
#[derive(Clone, Copy, Debug)]
struct PopupPath {
    boxes: [ScreenBox; PATH_STEPS],
    early: ScreenBox,
    whole: ScreenBox,
}

#[derive(Debug)]
struct PlacedPopup {
    popup: Popup,
    extent: Extent,
    path: PopupPath,
}

/// What a popup finds its place among, as it is born.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub looks: &'a Looks,
    /// Each glyph's, in digit heights.
    pub advances: &'a [f32],
    pub view: &'a View,
    /// Where the interface is.
    pub covered: &'a [ScreenBox],
    pub bodies: &'a [StandingBody],
}

/// The step that paths start in, and the camera that they are seen through.
#[derive(Clone, Copy, Debug)]
struct Step {
    start: Ticks,
    length: Ticks,
    projector: Projector,
}

impl Step {
    fn path(&self, looks: &Looks, popup: &Popup, extent: Extent) -> PopupPath {
        let boxes = std::array::from_fn(|index| {
            let time = self.start + Ticks(self.length.0 * index as i64);
            let shown = self.projector.show(looks, popup, &extent, time);
            let padded =
                |it: ShownPopup| it.footprint.expanded(Vec2::splat(MARGIN * it.resting_height_px));
            shown.filter(|shown| shown.opacity >= LEAST_OPACITY).map_or(ScreenBox::NONE, padded)
        });
        let union =
            |boxes: &[ScreenBox]| boxes.iter().copied().fold(ScreenBox::NONE, ScreenBox::union);
        PopupPath { early: union(&boxes[..EARLY_STEPS]), whole: union(&boxes), boxes }
    }
}

#[derive(Debug)]
pub(super) struct Spreader {
    step_length: Ticks,
    round_start: usize,
    step: Option<Step>,
    placed: Vec<PlacedPopup>,
    crowded_squares: HashSet<IVec2, FixedState>,
}

impl Spreader {
    /// There is none unless the settings ask for popups to be moved.
    pub fn new(looks: &Looks) -> Option<Self> {
        const SHORTEST_STEP_SECS: f64 = 0.04;
        const LONGEST_STEP_SECS: f64 = 0.2;
        let step_secs = looks.longest_lifetime().secs() / (PATH_STEPS - 2) as f64;
        (looks.data.crowd.spread || looks.data.crowd.avoid_ui).then(|| Self {
            step_length: Ticks::from_secs(step_secs.clamp(SHORTEST_STEP_SECS, LONGEST_STEP_SECS)),
            round_start: 0,
            step: None,
            placed: Vec::new(),
            crowded_squares: HashSet::default(),
        })
    }

    pub fn start_afresh(&mut self) {
        self.step = None;
        self.placed.clear();
    }

    pub fn forget(&mut self, hit_number: u32) {
        self.placed.retain(|placed| placed.popup.hit_number != hit_number);
    }

    /// Gives a place to a popup that this hit has just opened, or added to and so started again.
    pub fn place(&mut self, popup: Popup, hit_number: u32, around: Surroundings) -> Popup {
        let round_start = start_of_round(hit_number as usize);
        if std::mem::replace(&mut self.round_start, round_start) != round_start {
            self.start_afresh();
        }
        if (popup.hit_number as usize) < round_start || popup.lane.is_some() {
            return popup;
        }
        if popup.hit_number != hit_number && !popup.is_crowded_out {
            self.forget(popup.hit_number);
        }
        let step = self.step_at(popup.birth, around);
        // How far it has been carried depends on when frames fell, and a place must not.
        Popup {
            carried: popup.carried,
            ..self.place_now(Popup { carried: Vec3::ZERO, ..popup }, &step, around)
        }
    }

    /// On entering another step, it works out everyone's path from there.
    fn step_at(&mut self, now: Ticks, around: Surroundings) -> Step {
        let start = Ticks(now.0 - now.0.rem_euclid(self.step_length.0));
        if let Some(same) = self.step.filter(|step| step.start == start) {
            return same;
        }
        let step = Step {
            start,
            length: self.step_length,
            projector: Projector::new(around.view, around.looks),
        };
        self.placed.retain_mut(|placed| {
            placed.path = step.path(around.looks, &placed.popup, placed.extent);
            placed.path.whole != ScreenBox::NONE
        });
        self.crowded_squares.clear();
        *self.step.insert(step)
    }

    fn place_now(&mut self, popup: Popup, step: &Step, around: Surroundings) -> Popup {
        let unmoved = Popup { nudge: Vec2::ZERO, is_crowded_out: true, ..popup };
        let square = step.projector.square_of(&popup, CROWDED_SQUARE_PX);
        let Some(square) = square.filter(|square| !self.crowded_squares.contains(square)) else {
            return unmoved;
        };
        let extent = around.looks.extent_by(&popup, around.advances);
        let nudge = self.find_nudge(&unmoved, extent, popup.nudge, step, around);
        let Some(nudge) = nudge.filter(|_| self.placed.len() < MAX_REMEMBERED) else {
            self.crowded_squares.insert(square);
            return unmoved;
        };
        let popup = Popup { nudge, is_crowded_out: false, ..popup };
        if around.looks.data.crowd.spread {
            self.placed.push(PlacedPopup {
                popup,
                extent,
                path: step.path(around.looks, &popup, extent),
            });
        }
        popup
    }

    /// The free nudge that is nearest to `wanted`.
    fn find_nudge(
        &self,
        popup: &Popup,
        extent: Extent,
        wanted: Vec2,
        step: &Step,
        around: Surroundings,
    ) -> Option<Vec2> {
        let (projector, looks) = (&step.projector, around.looks);
        let middle_of_life = popup.birth + Ticks(looks.animation(popup).lifetime.0 / 2);
        let height_px = projector.show(looks, popup, &extent, middle_of_life)?.resting_height_px;
        let path = step.path(looks, popup, extent);
        let mut grids = [NudgeGrid::new(height_px); 2];
        for (grid, (own, steps)) in
            grids.iter_mut().zip([(path.whole, PATH_STEPS), (path.early, EARLY_STEPS)])
        {
            let shown = path.boxes[..steps].iter().filter(|&&area| area != ScreenBox::NONE);
            let middles = shown
                .map(|area| ScreenBox::around(area.centre(), Vec2::ZERO))
                .fold(ScreenBox::NONE, ScreenBox::union);
            if let Some(target) = projector.target_of(popup) {
                // It may always stay where its own motion takes it.
                let leash = target.expanded(LEASH * height_px).union(middles.expanded(Vec2::ONE));
                grid.keep_within(ScreenBox {
                    min: leash.min - middles.min,
                    max: leash.max - middles.max,
                });
            }
            for body in projector.other_side(popup, around.bodies) {
                grid.strike(clash(middles.expanded(Vec2::splat(BODY_MARGIN * height_px)), body));
            }
            grid.keep_within(ScreenBox { min: -own.min, max: projector.size_px - own.max });
            for &covered in around.covered {
                grid.strike(clash(own, covered));
            }
        }
        let reach = path.whole.expanded(grids[0].reach_px());
        for other in self.placed.iter().filter(|other| other.path.whole.meets(reach)) {
            let clashes = |steps: std::ops::Range<usize>| {
                steps
                    .map(|step| clash(path.boxes[step], other.path.boxes[step]))
                    .fold(ScreenBox::NONE, ScreenBox::union)
            };
            let early = clashes(0..EARLY_STEPS);
            grids[0].strike(early.union(clashes(EARLY_STEPS..PATH_STEPS)));
            grids[1].strike(early);
        }
        grids.iter().find_map(|grid| grid.nearest_free(wanted))
    }
}

/// The shifts of `own` that would make it meet `other`.
fn clash(own: ScreenBox, other: ScreenBox) -> ScreenBox {
    ScreenBox { min: other.min - own.max, max: other.max - own.min }
}

/// One bit for each nudge that is still free. Its middle is no nudge, and its rows go down the screen.
#[derive(Clone, Copy)]
struct NudgeGrid {
    rows: [u64; GRID_SIDE as usize],
    spacing_px: Vec2,
}

impl NudgeGrid {
    fn new(height_px: f32) -> Self {
        Self { rows: [u64::MAX; GRID_SIDE as usize], spacing_px: GRID_SPACING * height_px }
    }

    fn reach_px(&self) -> Vec2 {
        self.spacing_px * (GRID_SIDE / 2) as f32
    }

    /// The rows that some shifts cover, and their bits in each.
    fn span(&self, shifts: ScreenBox) -> (std::ops::Range<usize>, u64) {
        let on_grid = |shift: Vec2| {
            (shift / self.spacing_px + (GRID_SIDE / 2) as f32)
                .ceil()
                .as_ivec2()
                .clamp(IVec2::ZERO, IVec2::splat(GRID_SIDE))
        };
        let first = on_grid(shifts.min);
        let end = on_grid(shifts.max).max(first);
        let bits_below = |column: i32| ((1_u128 << column) - 1) as u64;
        (first.y as usize..end.y as usize, bits_below(end.x) & !bits_below(first.x))
    }

    fn strike(&mut self, shifts: ScreenBox) {
        let (rows, bits) = self.span(shifts);
        self.rows[rows].iter_mut().for_each(|row| *row &= !bits);
    }

    fn keep_within(&mut self, shifts: ScreenBox) {
        let (rows, bits) = self.span(shifts);
        for (index, row) in self.rows.iter_mut().enumerate() {
            *row &= if rows.contains(&index) { bits } else { 0 };
        }
    }

    /// In digit heights with y up, as a popup keeps it. Of two that are equally near, it is the higher.
    fn nearest_free(&self, wanted: Vec2) -> Option<Vec2> {
        let spacing = GRID_SPACING * vec2(1.0, -1.0);
        let wanted_column =
            ((wanted.x / spacing.x).round() as i32 + GRID_SIDE / 2).clamp(0, GRID_SIDE - 1);
        let in_row = |(row, &bits): (i32, &u64)| {
            let right = wanted_column + (bits >> wanted_column).trailing_zeros() as i32;
            let left =
                wanted_column - (bits << (GRID_SIDE - 1 - wanted_column)).leading_zeros() as i32;
            let columns =
                [right, left].into_iter().filter(|column| (0..GRID_SIDE).contains(column));
            columns.map(move |column| (ivec2(column, row) - GRID_SIDE / 2).as_vec2() * spacing)
        };
        let free = (0..).zip(&self.rows).flat_map(in_row);
        free.min_by(|a, b| a.distance_squared(wanted).total_cmp(&b.distance_squared(wanted)))
    }
}
