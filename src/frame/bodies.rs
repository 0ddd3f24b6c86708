//! The fight's bodies, posed as the client has them.

use glam::{DVec2, DVec3, Vec2, dvec3};

use super::compose::ENEMY;
use super::{Character, Line, Material};
use crate::base::color::Color;
use crate::base::rotation::Rotation;
use crate::scene::Job;
use crate::sim::{BEAT, Enemy, Life, RunAtTime, Summon, held_weapon};
use crate::world::{Body, BodyAppearance, Pose};

const LYING_DEGREES: f64 = 84.0;
const GETTING_UP_SECS: f64 = 0.7;
const CAST_SECS: f64 = 0.3;
/// A dead enemy topples, lies, and then sinks away by this many beats.
const CORPSE_BEATS: f64 = 14.0;
const BOSS: Color = Color::hex(0x7a3540);
const BOUNDARY: Color = Color::hex(0x9c3a32);

fn ease(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

fn job_color(job: Job) -> Color {
    Color::hex([0x8fd0ff, 0xffd98a, 0x7df09a][job as usize])
}

/// Rolls back over its rounded foot. Negative leans forward.
fn leaning(body: &Body, feet: DVec3, yaw: f64, lean: f64, outfit: Color) -> Character {
    let rotation = Rotation::new(lean, yaw);
    let feet = feet + (DVec3::Z - rotation.axes().up) * body.radius;
    Character { rotation, ..Character::standing(body, feet, yaw, outfit) }
}

/// A staff, gripped a third of the way up, with a glowing head.
fn weapon(grip: Pose, tilt: f64, length: f64, job: Job) -> [Character; 2] {
    let rotation = Rotation::new(grip.rotation.pitch - tilt, grip.rotation.yaw);
    let part = |along: f64, radius: f64, height: f64, outfit, look| {
        let feet = grip.location + rotation.axes().up * along * length;
        let body = Body::capsule(radius * length, height * length);
        Character { rotation, look, ..Character::standing(&body, feet, 0.0, outfit) }
    };
    [
        part(-0.35, 0.028, 1.0, Color::hex(0x5a4028), Material::Plain),
        part(0.6, 0.07, 0.0, job_color(job), Material::Glowing),
    ]
}

/// `first_person` is the camera, if it is in the local player's head.
pub fn member(show: &RunAtTime, who: usize, first_person: Option<Pose>) -> Vec<Character> {
    let (client, setup, now) = (&show.sim.client, show.setup(), show.now);
    let Some(spot) = client.spot_of(who, now) else { return Vec::new() };
    let (participant, mirror, figure) =
        (&setup.party[who], &client.mirrors[who], &client.world.party[who]);
    let feet = setup.field.world(spot) - DVec3::Z * client.depth_of(who, now);
    let (yaw, age) = (setup.field.yaw(figure.stride.facing), (now - mirror.since).secs());
    let cast =
        figure.cast.map_or(1.0, |(time, _)| (client.shown_time(now) - time).secs() / CAST_SECS);
    let swing = (cast.clamp(0.0, 1.0) * std::f64::consts::PI).sin();
    if let Some(camera) = first_person.filter(|_| who == setup.local) {
        return weapon(held_weapon(&camera), 32.0 + 25.0 * swing, 46.0, participant.member.job)
            .into();
    }
    let fallen = match mirror.life {
        Life::Alive if mirror.is_getting_up => 1.0 - ease(age / GETTING_UP_SECS),
        Life::Alive => 0.0,
        Life::Collapsing => ease(age / setup.settings.life.collapse.max(1e-3)),
        Life::Downed => 1.0,
        Life::Dead => {
            let flame = Body::capsule(30.0, 110.0 + 10.0 * (age * 11.0).sin());
            return vec![Character {
                look: Material::Flame,
                ..Character::standing(&flame, feet, yaw, ENEMY)
            }];
        }
    };
    let lean = LYING_DEGREES * fallen - 9.0 * swing;
    let mut parts = vec![leaning(
        &participant.body,
        feet,
        yaw,
        lean,
        figure.outfits[0].map_or(ENEMY, |it| it.color),
    )];
    if fallen == 0.0 && participant.body.appearance == BodyAppearance::Capsule {
        let (rotation, radius, height) =
            (Rotation::new(0.0, yaw), participant.body.radius, participant.body.height);
        let hand =
            rotation.axes().world_from_local(dvec3(radius * 0.5, radius + 5.0, height * 0.42));
        let grip = Pose { location: feet + hand, rotation };
        parts.extend(weapon(grip, 12.0 + 55.0 * swing, height * 0.7, participant.member.job));
    }
    parts
}

pub fn enemy(show: &RunAtTime, enemy: &Enemy) -> Option<Character> {
    let (setup, share) = (show.setup(), show.sim.client.beat_share(show.now));
    let enemy_kind = &setup.enemy_kinds[usize::from(enemy.enemy_kind)];
    let beats = |since: u8| f64::from(since) + f64::from(share);
    let dead_for = if enemy.is_alive() { 0.0 } else { beats(enemy.since_death) };
    if !enemy_kind.is_drawn || (dead_for > CORPSE_BEATS && !enemy_kind.is_boss) {
        return None;
    }
    let sunk = if enemy_kind.is_boss { 0.0 } else { ease(dead_for / (CORPSE_BEATS / 2.0) - 1.0) };
    let feet = setup.field.world(enemy.stride.from.lerp(enemy.stride.to, share));
    let lunge = (beats(enemy.since_strike).min(4.0) / 4.0 * std::f64::consts::PI).sin();
    let lean =
        LYING_DEGREES * ease(dead_for / if enemy_kind.is_boss { 9.0 } else { 4.0 }) - 16.0 * lunge;
    let (yaw, color) =
        (setup.field.yaw(enemy.stride.facing), if enemy_kind.is_boss { BOSS } else { ENEMY });
    let feet = feet - DVec3::Z * sunk * 2.4 * enemy_kind.body.radius;
    Some(Character { look: Material::Enemy, ..leaning(&enemy_kind.body, feet, yaw, lean, color) })
}

/// A wisp beside its owner.
pub fn summon(show: &RunAtTime, summon: &Summon) -> Option<Character> {
    let (setup, spot) = (show.setup(), show.sim.client.spot_of(summon.owner, show.now)?);
    let (owner, around) =
        (&setup.party[summon.owner], DVec2::from_angle(f64::from(summon.id) * 2.4));
    let feet = setup.field.world(spot)
        + (around * (owner.body.radius + 50.0)).extend(owner.body.height * 0.7);
    let wisp =
        Character::standing(&Body::capsule(16.0, 0.0), feet, 0.0, job_color(owner.member.job));
    Some(Character { look: Material::Glowing, ..wisp })
}

/// The boundary, and the bolts of those who strike or heal from afar.
pub fn lines(show: &RunAtTime, zoom: f32) -> Vec<Line> {
    const PIECES_PER_SIDE: usize = 12;
    let (client, setup) = (&show.sim.client, show.setup());
    let field = &setup.field;
    let corners =
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|it| Vec2::from(it) * field.half);
    let edge = |piece: usize| {
        let (side, along) = (piece / PIECES_PER_SIDE, piece % PIECES_PER_SIDE);
        let spot =
            corners[side % 4].lerp(corners[(side + 1) % 4], along as f32 / PIECES_PER_SIDE as f32);
        field.world(spot) + DVec3::Z * 3.0
    };
    let boundary = (0..4 * PIECES_PER_SIDE).map(|piece| Line {
        ends: [edge(piece), edge(piece + 1)],
        color: BOUNDARY,
        width: 1.5 * zoom,
    });
    let bolts = client.world.party.iter().zip(&setup.party).filter_map(|(figure, participant)| {
        let (time, target) = figure.cast.filter(|_| participant.member.job != Job::Guard)?;
        let flown = (client.shown_time(show.now) - time).secs() / BEAT.secs() / 2.0;
        let start = participant.body.centre(field.world(figure.stride.to));
        let end = field.world(target) + DVec3::Z * 90.0;
        let ends = DVec2::new(flown, (flown + 0.5).min(1.0))
            .to_array()
            .map(|share| start.lerp(end, share));
        (flown < 1.0).then(|| Line {
            ends,
            color: job_color(participant.member.job),
            width: 3.0 * zoom,
        })
    });
    boundary.chain(bolts).collect()
}
