//! Makes a figure and its shapes from a file.

use curtaincall_runtime::photo::Station;
use glam::{DMat4, DVec3, Vec3};

use super::skeleton::Skeleton;
use super::{Action, ClipTime, Figure, FigureShape, clips};
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::base::rotation::normalize_degrees;
use crate::base::shared::Shared;
use crate::formats::gltf::{Clip, ModelFile, UNREAL_FROM_GLTF};
use crate::formats::mesh::{Mesh, MeshPart};
use crate::scene::{Facing, FigureSettings};
use crate::world::Bounds;
use crate::world::level::shown_parts;
use crate::world::node_patterns::matching_nodes;

#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub figure: Shared<Figure>,
    /// The shapes have the size that the file gives them, so that roles of any size can share them.
    pub in_photo: Shared<FigureShape>,
    pub in_close_up: Shared<FigureShape>,
    /// Its other poses for the photo.
    pub at_stations: StationShapes,
    /// What `in_photo` is the shape of, and at which of its moments the photo begins.
    pub action: Action,
    pub first_moment: usize,
    /// What the shapes are enlarged by.
    pub scale: f64,
}

impl Model {
    /// `more_clips` are already for this file's nodes. `alike` is a model of the same files and of
    /// settings that give the same shapes, which are then not worked out again.
    pub fn new(
        file: Shared<ModelFile>,
        more_clips: Vec<Shared<Clip>>,
        settings: &FigureSettings,
        alike: Option<&Self>,
        warnings: &mut Vec<Problem>,
        progress: &Progress,
    ) -> Result<Self> {
        let is_hidden = matching_nodes(&file.hierarchy, &settings.hide, "hide", warnings);
        let clips = [file.clips.clone(), more_clips].concat();
        let actions = clips::find_actions(&clips, settings, warnings)?;
        // A file that says which way it faces is believed, unless another way than the usual is set.
        let is_reversed = settings.model_faces == Facing::PlusZ && file.front == Some(DVec3::NEG_Z);
        let facing = if is_reversed { Facing::MinusZ } else { settings.model_faces };
        let turn = DMat4::from_rotation_z(facing.turn_degrees().to_radians());
        let mut figure = Figure {
            parts: shown_parts(&file.mesh, &is_hidden)?.into_iter().cloned().collect(),
            pose_secs: settings.pose_time,
            // Rounding makes a quarter turn exact.
            body_from_file: DMat4::from_cols_array(&turn.to_cols_array().map(f64::round))
                * UNREAL_FROM_GLTF,
            file,
            is_hidden,
            clips,
            actions,
        };
        if !figure.parts.iter().any(|part| can_be_seen(part, &figure.file.mesh)) {
            return Err(Problem::new(text!(
                "is all but invisible; raise its materials' alpha to 0.3 or more, or export them opaque"
            )));
        }
        let ([in_photo, in_close_up], at_stations) = match alike {
            Some(model) => {
                ([model.in_photo.clone(), model.in_close_up.clone()], model.at_stations.clone())
            }
            None => shapes_of(&figure, progress)?,
        };
        // A clip may turn a figure round, and so make up for its file's own pose.
        let looks_ahead = in_photo.moments[0].carriage.gaze.x > 0.5;
        warnings.extend(wrong_facing(&figure, facing).filter(|_| !looks_ahead));
        let scale = settings.scale;
        figure.body_from_file = DMat4::from_scale(DVec3::splat(scale)) * figure.body_from_file;
        warnings.extend(misplacement(in_photo.moments[0].bounds.scaled(scale)));
        Ok(Self {
            figure: Shared::new(figure),
            in_photo,
            in_close_up,
            at_stations,
            action: Action::Photo,
            first_moment: 0,
            scale,
        })
    }
}

fn can_be_seen(part: &MeshPart, mesh: &Mesh) -> bool {
    let middle_and_corners =
        [Vec3::ONE, Vec3::new(4.0, 1.0, 1.0), Vec3::new(1.0, 4.0, 1.0), Vec3::new(1.0, 1.0, 4.0)];
    let shows = |triangle| {
        middle_and_corners.iter().any(|it| {
            mesh.shows_at(&mesh.materials[part.material], triangle, it / it.element_sum())
        })
    };
    part.triangles.clone().any(shows)
}

type StationShapes = Shared<Vec<(Station, Shared<FigureShape>)>>;

/// In the photo, in the close-up, and at each station that has a clip.
fn shapes_of(
    figure: &Figure,
    progress: &Progress,
) -> Result<([Shared<FigureShape>; 2], StationShapes)> {
    let mut made: Vec<(ClipTime, Shared<FigureShape>)> = Vec::new();
    let mut shape_of = |action| {
        let start = figure.playing(action, 0.0);
        if let Some((_, same)) = made.iter().find(|(other, _)| *other == start) {
            return Ok(same.clone());
        }
        let shape = Shared::new(FigureShape::new(figure, action, progress)?);
        made.push((start, shape.clone()));
        Ok(shape)
    };
    let usual = [shape_of(Action::Photo)?, shape_of(Action::CloseUp)?];
    let stations = Station::ALL.into_iter().filter(|&it| figure.secs_of(Action::At(it)).is_some());
    let at_stations =
        stations.map(|it| Ok((it, shape_of(Action::At(it))?))).collect::<Result<_>>()?;
    Ok((usual, Shared::new(at_stations)))
}

/// Says which way to set, where the skeleton contradicts the setting.
fn wrong_facing(figure: &Figure, setting: Facing) -> Option<Problem> {
    let front = Skeleton::of(figure).front_at_rest(figure).filter(|front| front.z.abs() < 0.5)?;
    let yaw = front.truncate().to_angle().to_degrees();
    let is_right = |it: &&Facing| {
        normalize_degrees(yaw + it.turn_degrees() - setting.turn_degrees()).abs() <= 45.0
    };
    let right = Facing::ALL.iter().find(is_right).filter(|&&it| it != setting)?;
    let advice = text!(
        "its skeleton faces {axis}, so it is turned away; set this to \"{axis}\"",
        axis = right.key()
    );
    Some(Problem::new(advice).in_field("model_faces"))
}

/// Warns of a model that was probably exported at the wrong scale or from the wrong origin.
fn misplacement(bounds: Bounds) -> Option<Problem> {
    const LIKELY_HEIGHTS: std::ops::RangeInclusive<f64> = 10.0..=3000.0;
    const MOST_SHARE_BELOW_FEET: f64 = 0.2;
    let height = bounds.max.z - bounds.min.z;
    let message = if !LIKELY_HEIGHTS.contains(&height) {
        text!(
            "the character is {height:.1} cm tall; glTF is in metres, so check the export's scale",
            height
        )
    } else if bounds.min.z < -MOST_SHARE_BELOW_FEET * height {
        text!(
            "the character reaches {depth:.0} cm below its origin; export it with its feet there",
            depth = -bounds.min.z
        )
    } else {
        return None;
    };
    Some(Problem::new(message))
}
