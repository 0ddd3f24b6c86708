//! Hits as lines of JSON, which Curtain Call can play as they are appended to a file.

use std::io::{self, Write};

use serde::Serialize;

use super::sender::Tags;
use super::{Camera, GameHit};
use crate::Ticks;
use crate::popups::{KIND, PLAIN_KINDS, SIDE, Side};

/// A tag of one of these columns would clash with what the hit itself says.
const OWN_COLUMNS: [&str; 9] =
    ["time", "amount", "critical", "maxhealth", "x", "y", "z", SIDE, "targetid"];

pub(super) fn write_line(
    out: &mut Vec<u8>,
    hit: &GameHit,
    time: Ticks,
    tags: &Tags,
    camera: &Camera,
) -> io::Result<()> {
    let cells = || tags.cells_of(&hit.tags);
    let lacks = |column| cells().all(|(tagged, _)| tagged != column);
    write!(out, "{{\"time\":{:.6}", time.secs())?;
    put(out, "amount", hit.amount)?;
    if lacks(KIND) {
        put(out, KIND, PLAIN_KINDS[usize::from(hit.is(GameHit::HEAL))])?;
    }
    put(out, "critical", hit.is(GameHit::CRITICAL))?;
    if hit.max_health > 0.0 {
        put(out, "max_health", hit.max_health)?;
    }
    ["x", "y", "z"]
        .into_iter()
        .zip(hit.place)
        .try_for_each(|(axis, along)| put(out, axis, along))?;
    if hit.side() != Side::Unknown {
        put(out, SIDE, Side::KEYS[hit.side() as usize])?;
    }
    if hit.source != 0 && lacks("source") {
        put(out, "source", format_args!("{}", hit.source))?;
    }
    match (lacks("target"), hit.is(GameHit::ON_PARTY), hit.enemy_type) {
        (false, ..) | (_, false, 0) => {}
        (_, true, _) => put(out, "target", "party")?,
        (_, false, id) => put(out, "target", format_args!("enemy type {id}"))?,
    }
    put(out, "target_id", format_args!("{}", hit.individual()))?;
    for (column, value) in cells().filter(|(column, _)| !OWN_COLUMNS.contains(column)) {
        put(out, column, value)?;
    }

    let (location, rotation) = (camera.pose.location, camera.pose.rotation);
    let place = [("camera_x", location.x), ("camera_y", location.y), ("camera_z", location.z)];
    let turn = [
        ("camera_pitch", rotation.pitch),
        ("camera_yaw", rotation.yaw),
        ("camera_roll", rotation.roll),
    ];
    let lens = [("camera_fov", camera.fov), ("camera_aspect", camera.aspect())];
    place
        .into_iter()
        .chain(turn)
        .chain(lens)
        .try_for_each(|(column, value)| put(out, column, (value * 1e6).round() / 1e6))?;
    out.write_all(b"}\n")
}

fn put(out: &mut Vec<u8>, column: &str, value: impl Serialize) -> io::Result<()> {
    out.push(b',');
    serde_json::to_writer(&mut *out, column)?;
    out.push(b':');
    Ok(serde_json::to_writer(out, &value)?)
}
