//! A glTF file's animated camera, as the keys of a close-up. The file's origin is the MVP's feet.

use std::path::Path;

use glam::{DMat4, DVec3};
use gltf::json::animation::Property;
use gltf::json::camera::{Perspective, Type};
use gltf::json::validation::Checked::Valid;

use super::animation::{Track, read_clips};
use super::file::GltfFile;
use super::{Hierarchy, UNREAL_FROM_GLTF};
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::rotation::Rotation;
use crate::base::rounding::to_decimals;
use crate::base::user_text::{excerpt, excerpts};
use crate::formats::camera_samples::{CameraChoices, CameraSample, CloseUpFile, check_key_count};

/// Keys are added between sparse ones, so that our curves follow the file's interpolation.
const MIN_KEYS_PER_SEC: f64 = 10.0;
/// Keys that are nearer than this count as one.
const SAME_KEY_SECS: f64 = 1e-3;
/// The last key of a shot stands this long before the cut to the next.
const BEFORE_CUT_SECS: f64 = 2e-3;
/// Keeps a gap of exactly one key's length from being cut in two for its rounding error.
const ROUNDING_SLACK_KEYS: f64 = 1e-3;

struct MovingCamera<'a> {
    node: usize,
    name: &'a str,
    lens: &'a Perspective,
    tracks: Vec<Track>,
}

pub fn read(path: &Path, choices: &CameraChoices) -> Result<CloseUpFile> {
    let file = GltfFile::open(path, &mut Vec::new())?;
    let hierarchy = Hierarchy::read(&file)?;
    let mut warnings = Vec::new();
    let clips = read_clips(&file, &mut warnings);
    let moving_camera = |node: usize| {
        let camera = file.root.get(file.root.nodes[node].camera?)?;
        let lens =
            camera.perspective.as_ref().filter(|_| camera.type_ == Valid(Type::Perspective))?;
        let moves_it = |track: &&Track| {
            track.property != Property::MorphTargetWeights
                && hierarchy.lineage(node).any(|it| it == track.node)
        };
        // Of two animations that move one node, the earlier is applied last, and so wins.
        let tracks: Vec<_> =
            clips.iter().rev().flat_map(|clip| &clip.tracks).filter(moves_it).cloned().collect();
        (!tracks.is_empty()).then_some(MovingCamera {
            node,
            name: &hierarchy.nodes[node].name,
            lens,
            tracks,
        })
    };
    let cameras: Vec<_> = (0..hierarchy.nodes.len()).filter_map(moving_camera).collect();
    if cameras.is_empty() {
        let advice = text!(
            "has no animated perspective camera; export it with cameras and animation switched on"
        );
        return Err(warnings.pop().unwrap_or(Problem::new(advice)));
    }
    let camera = choose(&cameras, choices.name.as_deref(), &mut warnings)?;

    let has_character = !file.root.meshes.is_empty();
    let turn = choices.turn_degrees.or(has_character.then_some(choices.character_turn_degrees));
    let mvp_from_file = DMat4::from_rotation_z(turn.unwrap_or(0.0).to_radians()) * UNREAL_FROM_GLTF;
    let fov = horizontal_fov_degrees(camera.lens, choices.aspect);
    let times = key_times(&camera.tracks)?;
    let sample_at = |&(time, cuts_after): &(f64, bool)| {
        let mvp_from_camera =
            mvp_from_file * hierarchy.pose(&camera.tracks, time).file_from_node[camera.node];
        // A glTF camera looks along its own -Z, with +Y up.
        let [forward, up] = [DVec3::NEG_Z, DVec3::Y]
            .map(|axis| mvp_from_camera.transform_vector3(axis).normalize());
        CameraSample {
            time: to_decimals(time - times[0].0, 4),
            location: mvp_from_camera.w_axis.truncate().map(|it| to_decimals(it, 4)),
            rotation: DVec3::from(Rotation::looking(forward, up)).map(|it| to_decimals(it, 4)),
            fov: Some(to_decimals(fov, 4)),
            cuts_after,
            line: None,
        }
    };
    Ok(CloseUpFile { samples: times.iter().map(sample_at).collect(), warnings })
}

fn choose<'a>(
    cameras: &'a [MovingCamera],
    name: Option<&str>,
    warnings: &mut Vec<Problem>,
) -> Result<&'a MovingCamera<'a>> {
    const MOST_LISTED: usize = 30;
    let names = excerpts(cameras.iter().map(|camera| camera.name), MOST_LISTED);
    let Some(name) = name else {
        if cameras.len() > 1 {
            warnings.push(Problem::new(text!(
                "has several moving cameras ({names}), and the first is used; choose one with the close-up's `camera`",
                names
            )));
        }
        return Ok(&cameras[0]);
    };
    cameras.iter().find(|camera| camera.name.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
        Problem::new(text!(
            "has no moving camera \"{name}\"; write one of {names}",
            name = excerpt(name),
            names
        ))
    })
}

fn horizontal_fov_degrees(lens: &Perspective, default_aspect: f64) -> f64 {
    let tan_half_height = (f64::from(lens.yfov) / 2.0).tan();
    let aspect = lens.aspect_ratio.map_or(default_aspect, f64::from);
    2.0 * (tan_half_height * aspect).atan().to_degrees()
}

/// The times of all the file's keys, with the long gaps between them cut into equal pieces. Each
/// says whether a cut follows it.
fn key_times(tracks: &[Track]) -> Result<Vec<(f64, bool)>> {
    let keys =
        tracks.iter().flat_map(|track| track.times.iter()).map(|&time| (f64::from(time), false));
    let before_cuts =
        tracks.iter().flat_map(Track::jumps).map(|time| (time - BEFORE_CUT_SECS, true));
    let mut file_times: Vec<_> = keys.chain(before_cuts).collect();
    file_times.sort_by(|(a, _), (b, _)| a.total_cmp(b));
    file_times.dedup_by(|(later, is_cut), (earlier, was_cut)| {
        let is_same = *later - *earlier < SAME_KEY_SECS;
        *was_cut |= is_same && *is_cut;
        is_same
    });
    let last = file_times[file_times.len() - 1];
    check_key_count(
        file_times.len().max(((last.0 - file_times[0].0) * MIN_KEYS_PER_SEC) as usize),
    )?;

    let mut times = Vec::new();
    for &[(from, is_cut), (to, _)] in file_times.array_windows() {
        let gap = to - from;
        let pieces = (gap * MIN_KEYS_PER_SEC - ROUNDING_SLACK_KEYS).ceil().max(1.0);
        times.extend(
            (0..pieces as u32).map(|piece| (from + gap * f64::from(piece) / pieces, is_cut)),
        );
    }
    times.push(last);
    Ok(times)
}
