//! The settings that each kind of fix may change, and the values worth trying for each.

use std::ops::RangeInclusive;

use super::{FixKind, SettingChange};
use crate::analysis::framing::{FlawSet, SweepInputs};
use crate::base::choice::choice;
use crate::base::rounding::to_decimals;
use crate::scene::{CameraSettings, Fit, Flaw, FormationSettings, MIN_FRAME_SIDE, Screen, Section};
use crate::world::CoveredArea;

/// An aspect is tried, and written, as a width over this height.
const ASPECT_HEIGHT: f64 = 9.0;

choice! {
    /// A constant that the designer may keep a fix from changing.
    pub enum Lock {
        Distance = "distance", "Limits";
        Fov = "fov", "FOV";
        Spacing = "spacing", "Spacing";
        Margin = "margin", "Margin";
    }
}

/// One state of the settings that all dungeons share.
#[derive(Clone, Debug, PartialEq)]
pub struct Tuning {
    pub camera: CameraSettings,
    formation: FormationSettings,
}

impl Tuning {
    pub fn of(inputs: &SweepInputs) -> Self {
        Self { camera: inputs.camera.clone(), formation: inputs.formation.clone() }
    }

    pub fn with_adaptive_fit(&self) -> Self {
        Self {
            camera: CameraSettings { fit: Fit::Adaptive, ..self.camera.clone() },
            ..self.clone()
        }
    }

    pub fn with_limits(&self, [min_distance, max_distance]: [f64; 2]) -> Self {
        let camera = CameraSettings { min_distance, max_distance, ..self.camera.clone() };
        Self { camera, ..self.clone() }
    }

    pub fn applied_to(&self, inputs: &SweepInputs) -> SweepInputs {
        let mut inputs = inputs.clone();
        inputs.camera = self.camera.clone();
        inputs.formation = self.formation.clone();
        inputs.site.lift = self.formation.z_offset;
        inputs
    }

    pub fn changes_from(&self, own: &Self) -> Vec<SettingChange> {
        let tables: [(&str, &dyn Section, &dyn Section); 2] =
            [("camera", &own.camera, &self.camera), ("formation", &own.formation, &self.formation)];
        let mut changes = Vec::new();
        for (table, before, after) in tables {
            for key in after.settings().iter().map(|setting| setting.key) {
                let (from, to) = (before.get(key), after.get(key));
                changes.extend((from != to).then(|| SettingChange {
                    key: format!("{table}.{key}"),
                    from,
                    to,
                }));
            }
        }
        changes
    }
}

/// What a dial turns.
#[derive(Clone, Copy)]
enum Dialled {
    Number(fn(&mut Tuning) -> &mut f64),
    AspectWidth,
    /// One of the frame's left, top, right and bottom, with the frame that is implied without one.
    FrameEdge(usize, [f64; 4]),
}

pub struct Dial {
    turns: Dialled,
    /// The scene's own value is always allowed too.
    range: RangeInclusive<f64>,
    /// The finest change, and what values are rounded to.
    step: f64,
    /// Far-off values that small steps might never reach.
    landmarks: Vec<f64>,
}

impl Dial {
    fn number(value: fn(&mut Tuning) -> &mut f64, range: RangeInclusive<f64>, step: f64) -> Self {
        Self { turns: Dialled::Number(value), range, step, landmarks: Vec::new() }
    }

    fn trying(self, landmarks: &[f64]) -> Self {
        Self { landmarks: landmarks.into(), ..self }
    }

    /// The distance limits are not among them, as their best values follow from the others. Some
    /// are worth turning only for one of the `flaws` that are to be mended.
    pub fn all_for(
        kind: FixKind,
        inputs: &SweepInputs,
        flaws: FlawSet,
        locks: &[Lock],
    ) -> Vec<Self> {
        let landmarks = vec![21.0, 26.0, 32.0, 40.0];
        let aspect = Self { turns: Dialled::AspectWidth, range: 6.0..=60.0, step: 0.5, landmarks };
        let fov =
            || Self::number(|it| &mut it.camera.fov, 25.0..=75.0, 1.0).trying(&[25.0, 40.0, 75.0]);
        let space = || Self::number(|it| &mut it.formation.space, 0.0..=300.0, 2.0);
        let lift = || {
            Self::number(|it| &mut it.formation.z_offset, -50.0..=50.0, 1.0).trying(&[0.0, 10.0])
        };
        let turn_in =
            || Self::number(|it| &mut it.formation.turn_in, 0.0..=1.0, 0.05).trying(&[1.0]);
        let aim_height = Self::number(|it| &mut it.camera.aim_height, -300.0..=300.0, 4.0);
        let margin = Self::number(|it| &mut it.camera.margin, 0.0..=20.0, 0.1);
        let headroom = Self::number(|it| &mut it.camera.headroom, 0.0..=500.0, 5.0);
        let pitch = || {
            (!inputs.camera.has_chosen_angle())
                .then(|| Self::number(|it| &mut it.camera.pitch, -25.0..=5.0, 1.0).trying(&[0.0]))
        };
        let against = |flaw, dial: Self| flaws.contains(flaw).then_some(dial);

        let unless_locked = |lock, dial| (!locks.contains(&lock)).then_some(dial);
        let constants = [
            Some(aspect),
            unless_locked(Lock::Fov, fov()),
            unless_locked(Lock::Spacing, space().trying(&[0.0, 20.0, 60.0])),
            against(Flaw::Footing, lift()),
        ];
        let code = [
            Some(aim_height.trying(&[-60.0])),
            unless_locked(Lock::Margin, margin.trying(&[3.0])),
            Some(headroom.trying(&[100.0])),
            pitch(),
            against(Flaw::TurnedAway, turn_in()),
        ];
        // No frame mends how someone stands, and a longer lens keeps neighbours from hiding each other.
        let beside_frame = [
            unless_locked(Lock::Fov, fov())
                .filter(|_| flaws.contains(Flaw::FaceHidden) || inputs.has_moving_poses()),
            [Flaw::Clipping, Flaw::Badge]
                .into_iter()
                .find_map(|flaw| against(flaw, space().trying(&[20.0, 60.0, 120.0])))
                .and_then(|it| unless_locked(Lock::Spacing, it)),
            against(Flaw::Footing, lift()),
            pitch().and_then(|it| against(Flaw::TurnedAway, it)),
            against(Flaw::TurnedAway, turn_in()),
        ];
        match kind {
            FixKind::Constants => constants.into_iter().flatten().collect(),
            FixKind::Code => code.into_iter().chain(constants).flatten().collect(),
            FixKind::NewFit => {
                let edges = (0..4).map(|edge| Self::frame_edge(edge, inputs));
                beside_frame.into_iter().flatten().chain(edges).collect()
            }
            FixKind::Spot => Vec::new(),
        }
    }

    /// Its landmarks are just clear of each rectangle of the game's interface. A party that moves
    /// after the fit may need far more room than that.
    fn frame_edge(edge: usize, inputs: &SweepInputs) -> Self {
        const CLEARANCE: f64 = 0.01;
        const ROOM_TO_MOVE: [f64; 4] = [0.12, 0.2, 0.3, 0.4];

        /// A picture is made of many boxes, most of them slivers.
        const LARGEST_BOXES: usize = 4;
        let largest_boxes = |area: &CoveredArea| {
            let mut boxes = area.boxes();
            boxes.sort_by(|a, b| {
                (b[1] - b[0]).element_product().total_cmp(&(a[1] - a[0]).element_product())
            });
            boxes.into_iter().take(LARGEST_BOXES)
        };
        let landmarks = inputs.rules.covered_areas.iter().flat_map(largest_boxes).map(
            |[top_left, bottom_right]| {
                let clear = [bottom_right + CLEARANCE, top_left - CLEARANCE];
                clear[edge / 2][edge % 2]
            },
        );
        let insets = ROOM_TO_MOVE
            .into_iter()
            .filter(|_| inputs.has_moving_poses() || !inputs.rules.badges.is_empty());
        let landmarks =
            landmarks.chain(insets.map(|inset| if edge < 2 { inset } else { 1.0 - inset }));
        let turns = Dialled::FrameEdge(edge, inputs.rig().implied_frame());
        Self { turns, range: 0.0..=1.0, step: 0.005, landmarks: landmarks.collect() }
    }

    /// What to try next: `stride` steps either way, the scene's own value, and perhaps the landmarks.
    pub fn neighbours(
        &self,
        from: &Tuning,
        own: &Tuning,
        stride: f64,
        with_landmarks: bool,
    ) -> Vec<Tuning> {
        let value = self.read(from);
        let landmarks = if with_landmarks { &self.landmarks[..] } else { &[] };
        let steps = [value - stride * self.step, value + stride * self.step];
        let values = steps.iter().chain(landmarks).map(|value| {
            let rounded = to_decimals((value / self.step).round() * self.step, 3);
            rounded.clamp(*self.range.start(), *self.range.end())
        });
        let mut neighbours = Vec::new();
        for tuning in
            [self.turned_back(from, own)].into_iter().chain(values.map(|to| self.turned(from, to)))
        {
            if tuning != *from && has_room(&tuning) && !neighbours.contains(&tuning) {
                neighbours.push(tuning);
            }
        }
        neighbours
    }

    fn read(&self, tuning: &Tuning) -> f64 {
        match self.turns {
            Dialled::Number(value) => *value(&mut tuning.clone()),
            Dialled::AspectWidth => tuning.camera.aspect.aspect() * ASPECT_HEIGHT,
            Dialled::FrameEdge(edge, implied) => tuning.camera.frame.unwrap_or(implied)[edge],
        }
    }

    fn turned(&self, from: &Tuning, to: f64) -> Tuning {
        let mut tuning = from.clone();
        match self.turns {
            Dialled::Number(value) => *value(&mut tuning) = to,
            Dialled::AspectWidth => tuning.camera.aspect = Screen::shape(to, ASPECT_HEIGHT),
            Dialled::FrameEdge(edge, implied) => {
                tuning.camera.frame.get_or_insert(implied)[edge] = to
            }
        }
        tuning
    }

    /// With the setting exactly as the scene has it, so that it does not count as changed.
    fn turned_back(&self, from: &Tuning, own: &Tuning) -> Tuning {
        let mut tuning = from.clone();
        match self.turns {
            Dialled::Number(value) => *value(&mut tuning) = self.read(own),
            Dialled::AspectWidth => tuning.camera.aspect = own.camera.aspect,
            Dialled::FrameEdge(..) => tuning.camera.frame = own.camera.frame,
        }
        tuning
    }
}

fn has_room(tuning: &Tuning) -> bool {
    let frame = tuning.camera.frame;
    frame
        .is_none_or(|[left, top, right, bottom]| (right - left).min(bottom - top) >= MIN_FRAME_SIDE)
}
