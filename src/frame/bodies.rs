//! Poses the fight's members, enemies and summons from the client's state.
//!
//! A model plays its clip for whatever it does. Any other body is moved and leant as a whole.

use std::f64::consts::PI;

use glam::{DVec2, DVec3, dvec3};

use super::colors::{self, job_color};
use super::timing::share_of_duration;
use super::{Character, Material};
use crate::base::color::Color;
use crate::base::rotation::Rotation;
use crate::scene::Job;
use crate::sim::{Enemy, Life, RunAtTime, Summon, held_weapon};
use crate::world::{Action, Body, Pose};

/// How far back a body leans when it lies on the ground.
const LYING_DEGREES: f64 = 84.0;

/// A member's body and staff. `first_person_camera` is given if it is in the local player's head.
pub fn member(run: &RunAtTime, who: usize, first_person_camera: Option<Pose>) -> Vec<Character> {
    const GETTING_UP_SECS: f64 = 0.7;
    const CAST_SECS: f64 = 0.3;
    const CAST_LEAN_DEGREES: f64 = 9.0;
    const IDLE_STAGGER_SECS: f64 = 0.37;

    let client = &run.sim.client;
    let setup = run.setup();
    let Some(spot) = client.spot_of(who, run.now) else { return Vec::new() };
    let body = &setup.party[who].body;
    let job = setup.party[who].member.job;
    let mirror = &client.mirrors[who];
    let pawn = &client.snapshot.party[who];

    let shown_time = client.shown_time(run.now);
    let secs_since_cast =
        pawn.last_cast.map_or(f64::INFINITY, |(time, _)| (shown_time - time).secs());
    let swing = there_and_back(secs_since_cast / CAST_SECS);
    if let Some(camera) = first_person_camera
        && who == setup.local
    {
        return first_person_staff(&camera, swing, job).into();
    }

    let feet = setup.field.ground_at(spot) - DVec3::Z * client.fall_depth_cm(who, run.now);
    let yaw = setup.field.yaw(pawn.stride.facing);
    let secs_in_state = (run.now - mirror.since).secs();
    let fallen_share = match mirror.life {
        Life::Alive if mirror.is_getting_up => 1.0 - smoothstep(secs_in_state / GETTING_UP_SECS),
        Life::Alive => 0.0,
        Life::Collapsing => {
            smoothstep(share_of_duration(secs_in_state, setup.settings.life.collapse))
        }
        Life::Downed => 1.0,
        Life::Dead => return vec![flame(feet, yaw, secs_in_state)],
    };
    let clip_secs = |action| body.figure().and_then(|figure| figure.secs_of(action));
    let is_moving = pawn.stride.from != pawn.stride.to;
    let (action, secs) = match [Action::Fall, Action::Attack, Action::Run].map(clip_secs) {
        [Some(fall_secs), ..] if fallen_share > 0.0 => (Action::Fall, fallen_share * fall_secs),
        _ if fallen_share > 0.0 => (Action::Idle, 0.0),
        [.., Some(_)] if is_moving => (Action::Run, shown_time.secs()),
        [_, Some(attack_secs), _] if secs_since_cast < attack_secs => {
            (Action::Attack, secs_since_cast.max(0.0))
        }
        // Members who breathed in step would look like a chorus line.
        _ => (Action::Idle, shown_time.secs().max(0.0) + who as f64 * IDLE_STAGGER_SECS),
    };
    let lean_degrees = match action {
        Action::Fall | Action::Attack | Action::Run => 0.0,
        _ => LYING_DEGREES * fallen_share - CAST_LEAN_DEGREES * swing,
    };
    let outfit = pawn.outfit.map_or(colors::ENEMY, |outfit| outfit.color);

    let mut parts = vec![Character {
        toon: setup.stage.site.presentation.toon_of(setup.party[who].member.role_id),
        ..leaning(body, feet, Rotation::new(lean_degrees, yaw), outfit).playing(action, secs)
    }];
    // A model brings its own weapon.
    if fallen_share == 0.0 && body.model.is_none() {
        parts.extend(carried_staff(body, feet, yaw, swing, job));
    }
    parts
}

/// An enemy lunges when it strikes and topples when it dies. Any but the boss then sinks away.
pub fn enemy(run: &RunAtTime, enemy: &Enemy) -> Option<Character> {
    const LUNGE_BEATS: f64 = 4.0;
    const LUNGE_DEGREES: f64 = 16.0;
    const TOPPLE_BEATS: f64 = 4.0;
    const BOSS_TOPPLE_BEATS: f64 = 9.0;
    /// A corpse lies still for the first half of this time, and sinks in the second.
    const CORPSE_BEATS: f64 = 14.0;
    const SINK_RADII: f64 = 2.4;

    let setup = run.setup();
    let kind = setup.kind_of(enemy);
    let beat_share = run.sim.client.beat_share(run.now);
    let beats = |whole_beats: u8| f64::from(whole_beats) + f64::from(beat_share);
    let beats_dead = if enemy.is_alive() { 0.0 } else { beats(enemy.beats_since_death) };
    if !kind.is_drawn || (beats_dead > CORPSE_BEATS && !kind.is_boss) {
        return None;
    }

    let topple_beats = if kind.is_boss { BOSS_TOPPLE_BEATS } else { TOPPLE_BEATS };
    let lunge = there_and_back(beats(enemy.beats_since_strike) / LUNGE_BEATS);
    let lean_degrees =
        LYING_DEGREES * smoothstep(beats_dead / topple_beats) - LUNGE_DEGREES * lunge;
    let rotation = Rotation::new(lean_degrees, setup.field.yaw(enemy.stride.facing));

    let sunk_share =
        if kind.is_boss { 0.0 } else { smoothstep(beats_dead / (CORPSE_BEATS / 2.0) - 1.0) };
    let on_ground = setup.field.ground_at(enemy.stride.from.lerp(enemy.stride.to, beat_share));
    let feet = on_ground - DVec3::Z * sunk_share * SINK_RADII * kind.body.radius;

    let color = if kind.is_boss { colors::BOSS } else { colors::ENEMY };
    Some(Character { look: Material::Enemy, ..leaning(&kind.body, feet, rotation, color) })
}

/// A glowing ball that floats beside its owner.
pub fn summon(run: &RunAtTime, summon: &Summon) -> Option<Character> {
    /// Turning by the golden angle spreads any number of summons around their owner.
    const RADIANS_APART: f64 = 2.4;
    const RADIUS_CM: f64 = 16.0;
    const FROM_OWNER_CM: f64 = 50.0;
    const HEIGHT_SHARE: f64 = 0.7;

    let setup = run.setup();
    let owner = &setup.party[summon.owner];
    let owner_feet = setup.field.ground_at(run.sim.client.spot_of(summon.owner, run.now)?);
    let direction = DVec2::from_angle(f64::from(summon.id) * RADIANS_APART);
    let sideways = direction * (owner.body.radius + FROM_OWNER_CM);
    let feet = owner_feet + sideways.extend(owner.body.height * HEIGHT_SHARE);
    let color = job_color(owner.member.job);
    let ball = Character::standing(&sphere(RADIUS_CM), feet, 0.0, color);
    Some(Character { look: Material::Glowing, ..ball })
}

/// A body that has rolled back over its rounded foot. A negative pitch leans it forward.
fn leaning(body: &Body, feet: DVec3, rotation: Rotation, outfit: Color) -> Character {
    let feet = feet + (DVec3::Z - rotation.axes().up) * body.radius;
    Character { rotation, ..Character::standing(body, feet, rotation.yaw, outfit) }
}

/// What a dead member turns into.
fn flame(feet: DVec3, yaw: f64, age_secs: f64) -> Character {
    const RADIUS_CM: f64 = 30.0;
    const HEIGHT_CM: f64 = 110.0;
    const FLICKER_CM: f64 = 10.0;
    const FLICKER_RADIANS_PER_SEC: f64 = 11.0;

    let height = HEIGHT_CM + FLICKER_CM * (age_secs * FLICKER_RADIANS_PER_SEC).sin();
    let body = Body::capsule(RADIUS_CM, height);
    Character { look: Material::Flame, ..Character::standing(&body, feet, yaw, colors::ENEMY) }
}

fn first_person_staff(camera: &Pose, swing: f64, job: Job) -> [Character; 2] {
    const REST_DEGREES: f64 = 32.0;
    const SWING_DEGREES: f64 = 25.0;
    const LENGTH_CM: f64 = 46.0;

    staff(held_weapon(camera), REST_DEGREES + SWING_DEGREES * swing, LENGTH_CM, job)
}

/// The staff in a capsule's right hand.
fn carried_staff(body: &Body, feet: DVec3, yaw: f64, swing: f64, job: Job) -> [Character; 2] {
    const REST_DEGREES: f64 = 12.0;
    const SWING_DEGREES: f64 = 55.0;
    const LENGTH_PER_HEIGHT: f64 = 0.7;
    const HAND_HEIGHT_SHARE: f64 = 0.42;
    const HAND_FROM_SIDE_CM: f64 = 5.0;

    let rotation = Rotation::new(0.0, yaw);
    let hand =
        dvec3(body.radius / 2.0, body.radius + HAND_FROM_SIDE_CM, body.height * HAND_HEIGHT_SHARE);
    let grip = Pose { location: feet + rotation.axes().world_from_local(hand), rotation };
    staff(grip, REST_DEGREES + SWING_DEGREES * swing, body.height * LENGTH_PER_HEIGHT, job)
}

/// A shaft and its glowing head, tilted forward about the grip.
fn staff(grip: Pose, tilt_degrees: f64, length_cm: f64, job: Job) -> [Character; 2] {
    // These are shares of the length. The starts are measured up the staff from the grip.
    const SHAFT_START: f64 = -0.35;
    const SHAFT_RADIUS: f64 = 0.028;
    const HEAD_START: f64 = 0.6;
    const HEAD_RADIUS: f64 = 0.07;

    let rotation = Rotation::new(grip.rotation.pitch - tilt_degrees, grip.rotation.yaw);
    let part = |body: Body, start: f64, color, look| {
        let feet = grip.location + rotation.axes().up * start * length_cm;
        Character { rotation, look, ..Character::standing(&body, feet, 0.0, color) }
    };
    let shaft = Body::capsule(SHAFT_RADIUS * length_cm, length_cm);
    let head = sphere(HEAD_RADIUS * length_cm);
    [
        part(shaft, SHAFT_START, colors::STAFF, Material::Plain),
        part(head, HEAD_START, job_color(job), Material::Glowing),
    ]
}

fn sphere(radius: f64) -> Body {
    Body::capsule(radius, 2.0 * radius)
}

fn smoothstep(progress: f64) -> f64 {
    let progress = progress.clamp(0.0, 1.0);
    progress * progress * (3.0 - 2.0 * progress)
}

/// Rises from 0 to 1 and falls back, as `progress` goes from 0 to 1.
fn there_and_back(progress: f64) -> f64 {
    (progress.clamp(0.0, 1.0) * PI).sin()
}
