//! Compositions to start from: a formation and a camera that go together, adjusted to the user's own cast.

use rayon::prelude::*;

use super::{PartyJudge, SweepInputs};
use crate::base::choice::choice;
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::base::rounding::to_decimals;
use crate::scene::{
    ArcWraps, BadgeAt, CameraSettings, Fit, FormationOrder, FormationSettings, FormationShape,
};

/// Each try at a lens and a spacing is judged on about this many parties in each dungeon.
const PARTIES_TRIED: usize = 24;
const WIDEST_FOV: f64 = 75.0;
/// A sketch has twice this, since half of its spacing is tried too.
const LEAST_SPACE_CM: f64 = 10.0;
const TWIN_OFFSET: f64 = 0.33;

choice! {
    pub enum Composition {
        HeroWedge = "hero_wedge", "Hero wedge";
        LowAndWide = "low_and_wide", "Low and wide";
        TeamPortrait = "team_portrait", "Team portrait";
        Podium = "podium", "Podium";
        HalfCircle = "half_circle", "Half circle";
        ThreeQuarter = "three_quarter", "Three-quarter";
    }
}

/// All that a composition sets.
#[derive(Clone, Debug, PartialEq)]
pub struct Composed {
    pub formation: FormationSettings,
    pub camera: CameraSettings,
}

impl Composed {
    pub fn applied_to(&self, inputs: &SweepInputs) -> SweepInputs {
        let mut inputs = inputs.with_computed_camera();
        (inputs.formation, inputs.camera) = (self.formation.clone(), self.camera.clone());
        inputs
    }
}

impl Composition {
    /// With room for the cast's poses, but with no look at the level.
    pub fn sketch(self, inputs: &SweepInputs) -> Composed {
        use FormationShape::{Arc, TwoRows, V};
        let Composed { formation, camera } = starting_point(inputs);
        let (formation, camera) = match self {
            Self::HeroWedge => (
                FormationSettings { shape: V, v_depth: 0.45, mvp_step: 20.0, ..formation },
                CameraSettings { fov: 45.0, height: Some(95.0), push: 0.1, ..camera },
            ),
            Self::LowAndWide => (
                FormationSettings { shape: V, v_depth: 0.15, turn_in: 0.6, ..formation },
                CameraSettings { fov: 70.0, pitch: 3.0, height: Some(45.0), push: 0.12, ..camera },
            ),
            Self::TeamPortrait => (
                FormationSettings {
                    shape: TwoRows,
                    row_opening: 0.9,
                    row_depth: 30.0,
                    rise: 0.5,
                    ..formation
                },
                CameraSettings { fov: 40.0, pitch: -7.0, ..camera },
            ),
            Self::Podium => (
                FormationSettings {
                    shape: V,
                    v_depth: -0.2,
                    rise: 0.35,
                    mvp_rise: 35.0,
                    ..formation
                },
                CameraSettings { fov: 50.0, pitch: -4.0, push: 0.08, ..camera },
            ),
            Self::HalfCircle => (
                FormationSettings {
                    shape: Arc,
                    arc_radius: 650.0,
                    arc_wraps: ArcWraps::Toward,
                    turn_in: 1.0,
                    ..formation
                },
                CameraSettings { fov: 55.0, pitch: -12.0, drift: 0.1, ..camera },
            ),
            Self::ThreeQuarter => (
                FormationSettings { shape: V, v_depth: 0.2, turn_in: 0.5, ..formation },
                CameraSettings {
                    fov: 48.0,
                    pitch: -3.0,
                    yaw: 14.0,
                    roll: -4.0,
                    drift: -0.12,
                    ..camera
                },
            ),
        };
        Composed { formation, camera }
    }

    /// The sketch, with a wider lens, a smaller frame or another spacing if that leaves fewer parties flawed.
    pub fn adjusted(self, dungeons: &[SweepInputs], progress: &Progress) -> Result<Composed> {
        let sketch = self.sketch(&dungeons[0]);
        let (fov, space) = (sketch.camera.fov, sketch.formation.space);
        // A smaller frame leaves room for what swings outward later in a pose.
        let smaller = |[left, top, right, bottom]: [f64; 4]| {
            in_hundredths([left + 0.05, top + 0.04, right - 0.05, bottom])
        };
        let frames = [sketch.camera.frame, sketch.camera.frame.map(smaller)];
        let memories: Vec<_> = dungeons.iter().map(|_| Default::default()).collect();
        let mut best = (usize::MAX, sketch.clone());
        for fov in [fov, fov.midpoint(WIDEST_FOV).round(), WIDEST_FOV] {
            let spaces = [(space / 2.0).round(), space, space + 30.0];
            for (space, frame) in
                spaces.into_iter().flat_map(|space| frames.map(|frame| (space, frame)))
            {
                let mut tried = sketch.clone();
                (tried.camera.fov, tried.camera.frame, tried.formation.space) = (fov, frame, space);
                let flawed_in = |(inputs, memory)| {
                    let inputs = tried.applied_to(inputs).sampling_at_most(PARTIES_TRIED);
                    let sampled =
                        inputs.sample().weighted_parties().into_iter().map(|(party, _)| party);
                    let parties: Vec<_> = sampled
                        .chain(inputs.extreme_parties(inputs.rules.limits.party_sizes()))
                        .collect();
                    let line_ups = inputs.line_ups_with(memory);
                    let judge = PartyJudge::new(&line_ups);
                    parties.par_iter().filter(|&&party| judge.judge(party).is_flawed()).count()
                };
                let flawed = dungeons.iter().zip(&memories).map(flawed_in).sum();
                progress.advance(0)?;
                match flawed {
                    0 => return Ok(tried),
                    _ if flawed < best.0 => best = (flawed, tried),
                    _ => {}
                }
            }
        }
        Ok(best.1)
    }
}

fn in_hundredths(edges: [f64; 4]) -> [f64; 4] {
    edges.map(|edge| to_decimals(edge, 2))
}

/// The settings that describe the game and its screens stay, and all that composes starts afresh.
fn starting_point(inputs: &SweepInputs) -> Composed {
    const SIDE_MARGIN: f64 = 0.09;
    const EDGE_MARGIN: f64 = 0.07;
    let bodies = || inputs.player_types().iter().map(|player| &player.body);
    let past_radius = bodies().map(|body| body.sideways_reach() - body.radius);
    let space = (2.0 * past_radius.fold(0.0, f64::max)).round().max(2.0 * LEAST_SPACE_CM);

    // The camera is fitted to a pose's first moment, so the frame leaves room for what rises later.
    let poses: Vec<_> = bodies().map(|body| body.repertoire(TWIN_OFFSET)).collect();
    let growths = poses
        .iter()
        .flat_map(|it| it.iter())
        .map(|body| body.swept_bounds().max.z / body.height.max(1.0));
    let badge_room = |at| {
        let badges = inputs.rules.badges.iter().map(|it| &it.settings).filter(|it| it.at == at);
        badges.map(|it| it.share_of_screen()).fold(0.0, f64::max)
    };
    let implied_bottom = inputs.rig().implied_frame()[3].min(1.0 - badge_room(BadgeAt::Bottom));
    let bottom = (implied_bottom - badge_room(BadgeAt::Feet) - 0.02).max(0.4);
    let highest = (EDGE_MARGIN + badge_room(BadgeAt::Head)).min(0.3);
    let top = bottom - (bottom - highest) / growths.fold(1.0, f64::max).min(2.0);
    let frame = in_hundredths([SIDE_MARGIN, top, 1.0 - SIDE_MARGIN, bottom]);

    let own = &inputs.formation;
    let formation = FormationSettings {
        order: FormationOrder::MvpFirst,
        twin_offset: if inputs.has_moving_poses() { TWIN_OFFSET } else { 0.0 },
        space,
        z_offset: own.z_offset,
        trace_up: own.trace_up,
        trace_down: own.trace_down,
        default_radius: own.default_radius,
        default_height: own.default_height,
        places: own.places.clone(),
        carry_over: own.carry_over,
        ..FormationSettings::default()
    };
    let camera = CameraSettings {
        fit: Fit::Adaptive,
        frame: Some(frame),
        pitch: 0.0,
        yaw: 0.0,
        roll: 0.0,
        height: None,
        push: 0.0,
        drift: 0.0,
        ..inputs.camera.clone()
    };
    Composed { formation, camera }
}
