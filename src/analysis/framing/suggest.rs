//! Searches the game's own constants for values that crop nobody and keep characters large.
//!
//! The game's camera always stands on one line through its aim point, so each party has a least
//! distance at which it is whole. For any FOV, spacing and margin the best distance limits follow
//! from those directly, and only the other three need trying.

use super::sweep::Judge;
use super::{Heights, Sweep, SweepInputs};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::scene::{Camera, Fit, Formation, Scene};
use crate::world::{FramedParty, NEAR_PLANE, PhotoRig};

/// A constant is only worth changing if it makes characters this much larger.
const GAIN_WORTH_A_CHANGE: f64 = 1.02;
/// From further than this, in cm, a group photo is no longer one.
const FURTHEST: f64 = 10_000.0;
const WORST_KEPT: usize = 12;

/// The constants that must keep their values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Locks {
    pub distance: bool,
    pub fov: bool,
    pub spacing: bool,
    pub margin: bool,
}

/// The values to give some constants. The others keep each scene's own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Constants {
    min_distance: Option<f64>,
    max_distance: Option<f64>,
    fov: Option<f64>,
    space: Option<f64>,
    margin: Option<f64>,
}

/// One constant's part in a suggestion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    /// As `--set` spells it.
    pub key: &'static str,

    pub from: f64,
    pub to: f64,
}

impl Constants {
    fn with_settings<'a>(
        &self,
        camera: &'a mut Camera,
        formation: &'a mut Formation,
    ) -> [(&'static str, &'a mut f64, Option<f64>); 5] {
        [
            ("camera.min_distance", &mut camera.min_distance, self.min_distance),
            ("camera.max_distance", &mut camera.max_distance, self.max_distance),
            ("camera.fov", &mut camera.fov, self.fov),
            ("formation.space", &mut formation.space, self.space),
            ("camera.margin", &mut camera.margin, self.margin),
        ]
    }

    fn apply(&self, camera: &mut Camera, formation: &mut Formation) {
        for (_, setting, value) in self.with_settings(camera, formation) {
            *setting = value.unwrap_or(*setting);
        }
    }

    fn applied_to(&self, inputs: &SweepInputs) -> SweepInputs {
        let mut inputs = inputs.clone();
        self.apply(&mut inputs.camera, &mut inputs.formation);
        inputs
    }
}

#[derive(Clone, Debug)]
pub struct Suggestion {
    constants: Constants,
    pub before: Heights,
    /// Each scene, swept with the suggested constants. If nothing mends every crop, these are the
    /// constants that came nearest, and their cropped parties are the ones in the way.
    pub after: Vec<Sweep>,
}

impl Suggestion {
    pub fn cropped(&self) -> u64 {
        self.after.iter().map(|sweep| sweep.cropped).sum()
    }

    pub fn heights(&self) -> Heights {
        self.after.iter().map(|sweep| sweep.heights).fold(Heights::NONE, Heights::merge)
    }

    /// What differs from any of these scenes.
    pub fn changes(&self, all_inputs: &[SweepInputs]) -> Vec<Change> {
        let mut changes: Vec<Change> = Vec::new();
        for inputs in all_inputs {
            for (key, &mut from, to) in self
                .constants
                .with_settings(&mut inputs.camera.clone(), &mut inputs.formation.clone())
            {
                if let Some(to) =
                    to.filter(|&to| to != from && changes.iter().all(|change| change.key != key))
                {
                    changes.push(Change { key, from, to });
                }
            }
        }
        changes
    }

    pub fn apply(&self, scene: &mut Scene) {
        self.constants.apply(&mut scene.camera, &mut scene.formation);
    }

    /// Fewer crops win, and then larger characters.
    fn beats(&self, other: &Self) -> bool {
        let score = |this: &Self| {
            let Constants { fov, space, margin, .. } = this.constants;
            this.heights().mean()
                / GAIN_WORTH_A_CHANGE.powi([fov, space, margin].iter().flatten().count() as i32)
        };
        self.cropped().cmp(&other.cropped()).then(score(other).total_cmp(&score(self))).is_lt()
    }
}

/// One set of constants for all the scenes, since the game has one.
pub fn suggest(
    all_inputs: &[SweepInputs],
    locks: Locks,
    progress: &Progress,
) -> Result<Suggestion> {
    let parties: u64 = all_inputs.iter().map(SweepInputs::party_count).sum();
    let after: Vec<_> = all_inputs
        .iter()
        .map(|inputs| inputs.sweep(WORST_KEPT, progress))
        .collect::<Result<_>>()?;
    let mut best = Suggestion { constants: Constants::default(), before: Heights::NONE, after };
    best.before = best.heights();

    for round in rounds(&all_inputs[0], locks) {
        if best.cropped() == 0 {
            break;
        }
        progress.begin(2 * parties * round.len() as u64);
        for mut group in round {
            set_limits(all_inputs, &mut group, locks, progress)?;
            for (constants, after) in group.iter().zip(sweep_each(all_inputs, &group, progress)?) {
                let trial = Suggestion { constants: *constants, before: best.before, after };
                if trial.beats(&best) {
                    best = trial;
                }
            }
        }
    }
    Ok(best)
}

/// What to try, most welcome first. A round's groups each share a spacing, and so a line-up.
fn rounds(inputs: &SweepInputs, locks: Locks) -> [Vec<Vec<Constants>>; 3] {
    let (fov, space, margin) = (inputs.camera.fov, inputs.formation.space, inputs.camera.margin);
    let options = |locked: bool, current: f64, values: Vec<f64>| -> Vec<_> {
        let others = values.into_iter().filter(|&value| !locked && value != current).map(Some);
        [None].into_iter().chain(others).collect()
    };
    let fovs = |values: Vec<f64>| {
        options(
            locks.fov,
            fov,
            values.into_iter().filter(|fov| (10.0..=150.0).contains(fov)).collect(),
        )
    };
    let spaces = |values: &[f64]| {
        options(locks.spacing, space, values.iter().map(|space| space.round()).collect())
    };
    let near_fovs = fovs((-5..=5).map(|step| fov.round() + 2.0 * f64::from(step)).collect());
    let all_fovs = fovs((2..=30).map(|step| 5.0 * f64::from(step)).collect());
    let margins = options(
        locks.margin,
        margin,
        (1..=60)
            .chain((65..=400).step_by(15))
            .map(|tenths| ((margin * 10.0).round() + f64::from(tenths)) / 10.0)
            .collect(),
    );

    let round = |fovs: &[Option<f64>], spaces: &[Option<f64>], margins: &[Option<f64>]| {
        let group = |&space| {
            let with_fov = |&fov| {
                margins.iter().map(move |&margin| Constants {
                    fov,
                    space,
                    margin,
                    ..Constants::default()
                })
            };
            fovs.iter().flat_map(with_fov).collect()
        };
        spaces.iter().map(group).collect()
    };
    [
        round(&near_fovs, &spaces(&[space * 0.75, space * 0.5]), &[None]),
        round(&all_fovs, &spaces(&[0.0, space + 20.0, space + 50.0, space + 100.0]), &[None]),
        round(&[None], &[None], &margins),
    ]
}

/// What the parties ask of the distance limits, and what the level allows them.
#[derive(Clone, Copy)]
struct Limits {
    /// The most that a party needs, among those the formula leaves too near, and among all.
    needed: [f64; 2],
    /// The highest minimum and maximum that put no camera into the level.
    allowed: [f64; 2],
}

impl Limits {
    const ANY: Self = Self { needed: [0.0; 2], allowed: [f64::INFINITY; 2] };

    fn of(rig: &PhotoRig, framed: &FramedParty, room: f64) -> Self {
        let shot = rig.game_fit(framed);
        let (wanted, needed) =
            (shot.for_width.max(shot.for_height), rig.uncropped_distance(framed));
        Self {
            needed: [if wanted < needed { needed } else { 0.0 }, needed],
            allowed: [room, if wanted > room { room } else { f64::INFINITY }],
        }
    }

    fn merge(self, other: Self) -> Self {
        Self {
            needed: [0, 1].map(|limit| self.needed[limit].max(other.needed[limit])),
            allowed: [0, 1].map(|limit| self.allowed[limit].min(other.allowed[limit])),
        }
    }
}

/// Gives each of a group its best limits, and drops those whose locked limits would bury a camera.
fn set_limits(
    all_inputs: &[SweepInputs],
    group: &mut Vec<Constants>,
    locks: Locks,
    progress: &Progress,
) -> Result<()> {
    let merge =
        |a: Vec<Limits>, b: Vec<Limits>| a.into_iter().zip(b).map(|(a, b)| a.merge(b)).collect();
    let start = || vec![Limits::ANY; group.len()];
    let mut all = start();
    let formula_scenes = || all_inputs.iter().filter(|inputs| inputs.camera.fit == Fit::Game);
    for inputs in formula_scenes() {
        let (own, ground) = (inputs.rig(), &inputs.site.ground);
        let rigs: Vec<_> =
            group.iter().map(|constants| constants.applied_to(inputs).rig()).collect();
        let visit = |limits: &mut Vec<Limits>, _, framed: &FramedParty| {
            // A camera that is in the level as things stand is no reason to hold the others back.
            let behind = ground
                .cast(own.aim(framed), -own.axes.forward, f64::MAX)
                .map(|room| room - NEAR_PLANE);
            let room = behind
                .filter(|&room| room >= own.game_fit(framed).distance)
                .unwrap_or(f64::INFINITY);
            for (limits, rig) in limits.iter_mut().zip(&rigs) {
                *limits = limits.merge(Limits::of(rig, framed, room));
            }
        };
        all = merge(all, group[0].applied_to(inputs).fold(progress, start, visit, merge)?);
    }

    let own_max = formula_scenes().map(|inputs| inputs.camera.max_distance).fold(0.0, f64::max);
    let mut all = all.into_iter();
    group.retain_mut(|constants| {
        let Limits { needed, allowed } = all.next().unwrap_or(Limits::ANY);
        if locks.distance {
            return own_max <= allowed[1] || constants.fov.or(constants.margin).is_none();
        }
        let max = needed[1].ceil().min(FURTHEST).max(own_max).min(allowed[1].floor());
        let min = needed[0].ceil().min(allowed[0].floor()).min(max);
        (constants.min_distance, constants.max_distance) = (Some(min), Some(max));
        true
    });
    Ok(())
}

/// For each of a group, a sweep of every scene.
fn sweep_each(
    all_inputs: &[SweepInputs],
    group: &[Constants],
    progress: &Progress,
) -> Result<Vec<Vec<Sweep>>> {
    let mut results = vec![Vec::new(); group.len()];
    let Some(first) = group.first() else { return Ok(results) };
    for inputs in all_inputs {
        let judges: Vec<_> =
            group.iter().map(|constants| Judge::new(constants.applied_to(inputs).rig())).collect();
        let sweeps = first.applied_to(inputs).fold(
            progress,
            || judges.iter().map(|judge| judge.blank(WORST_KEPT)).collect::<Vec<_>>(),
            |sweeps, party, framed| {
                judges
                    .iter()
                    .zip(sweeps)
                    .for_each(|(judge, sweep)| judge.record(sweep, party, framed))
            },
            |a, b| a.into_iter().zip(b).map(|(a, b)| a.merge(b)).collect(),
        )?;
        results.iter_mut().zip(sweeps).for_each(|(result, sweep)| result.push(sweep));
    }
    Ok(results)
}
