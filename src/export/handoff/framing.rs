//! The hand-off's files about the photo: the dungeons' spots and markers, the places made
//! by hand, and an exact camera for each party size.

use glam::{DVec3, dvec3};
use serde_json::{Value, json};

use super::contents::NewRow;
use super::{Handoff, dungeon_row};
use crate::analysis::framing::SweepInputs;
use crate::base::language::{ToText, text};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::base::user_text::defuse_formula;
use crate::formats::unreal::{CameraActor, ROTATOR, VECTOR, float, numbers_struct};
use crate::project::Preview;
use crate::scene::{AxisRule, CustomPlace, Dungeon, FormationShape, Marker};
use crate::world::{Pose, Stage};

/// The photo camera, as text that can be pasted into a level in Unreal.
pub fn photo_camera_text(stage: &Stage) -> String {
    let Pose { location, rotation } = stage.shot.pose;
    let camera = &stage.camera;
    let actor = CameraActor { location, rotation: rotation.into(), fov: camera.fov };
    actor.text("GroupPhotoCamera", camera.aspect.aspect(), camera.axis == AxisRule::Constrained)
}

pub fn add_to(handoff: &mut Handoff, preview: &Preview, progress: &Progress) -> Result<()> {
    let scene = &preview.scene;
    let places = &scene.formation.places;
    if scene.formation.shape == FormationShape::Custom && !places.is_empty() {
        handoff.add_new_table("framing/Places.csv", "Places", places.iter().map(place_row))?;
    }
    let spots = scene.dungeons().iter().enumerate().map(spot_row);
    handoff.add_new_table("framing/Dungeons.csv", "Dungeons", spots)?;
    handoff.add_new_table("framing/Markers.csv", "Markers", marker_rows(preview))?;
    for dungeon in preview.dungeons() {
        match dungeon.clone().and_then(|inputs| Ok((inputs.exact_cameras(progress)?, inputs))) {
            Ok((cameras, inputs)) => {
                let suffix = inputs
                    .dungeon_title
                    .as_ref()
                    .map(|_| format!("_{}", dungeon_row(inputs.dungeon_index)));
                let name = format!("framing/ExactCameras{}.csv", suffix.unwrap_or_default());
                handoff
                    .faults
                    .extend(walled_off(&cameras, &inputs).map(|it| it.in_source(&name).to_text()));
                let rows = cameras.iter().map(|camera| camera_row(camera, scene.camera.fov));
                handoff.add_new_table(&name, "ExactCameras", rows)?;
            }
            Err(problem) => {
                progress.advance(0)?;
                let warning =
                    Problem::new(text!("there are no exact cameras ({problem})", problem));
                if !handoff.warnings.contains(&warning) {
                    handoff.warnings.push(warning);
                }
            }
        }
    }
    Ok(())
}

/// An exact camera is placed for the party alone, and knows nothing of the level.
fn walled_off(cameras: &[(usize, Pose)], inputs: &SweepInputs) -> Option<Problem> {
    const CHEST_HEIGHT_CM: f64 = 100.0;
    let site = &inputs.site;
    let chest = site.stand(site.origin).feet + DVec3::Z * CHEST_HEIGHT_CM;
    let is_walled_off = |pose: &Pose| {
        let eye = site.origin + pose.location;
        site.ground.buries(eye) || site.ground.cast_sight(chest, eye - chest, 1.0).is_some()
    };
    let sizes: Vec<_> = cameras
        .iter()
        .filter(|(_, pose)| is_walled_off(pose))
        .map(|(size, _)| size.to_string())
        .collect();
    let fault = text!(
        "the level stands between the party and the camera for parties of {sizes}",
        sizes = sizes.join(", ")
    );
    (!sizes.is_empty()).then(|| Problem::new(fault))
}

/// Each dungeon's markers as they are staged, also those that nobody has moved.
pub fn markers_by_dungeon(preview: &Preview) -> Vec<Vec<Marker>> {
    let markers_in = |index: usize| {
        let scene =
            preview.scene.in_dungeon(index, preview.levels[index].clone().unwrap_or_default());
        let lift = DVec3::Z * scene.formation.z_offset;
        Stage::new(&scene)
            .markers
            .iter()
            .map(|it| Marker { location: it.feet - lift, yaw: it.yaw })
            .collect()
    };
    (0..preview.levels.len()).map(markers_in).collect()
}

/// `angles` are the pitch, the yaw and the roll.
fn pose_cells(location: DVec3, angles: DVec3) -> [(&'static str, Value); 2] {
    [
        ("Location", numbers_struct(&VECTOR, &location.to_array())),
        ("Rotation", numbers_struct(&ROTATOR, &angles.to_array())),
    ]
}

fn marker_rows(preview: &Preview) -> Vec<NewRow> {
    let mut rows = Vec::new();
    for (dungeon, markers) in (0..).map(dungeon_row).zip(markers_by_dungeon(preview)) {
        for (index, marker) in markers.into_iter().enumerate() {
            let [location, rotation] = pose_cells(marker.location, dvec3(0.0, marker.yaw, 0.0));
            let cells =
                vec![("Dungeon", json!(dungeon)), ("Index", json!(index)), location, rotation];
            rows.push((format!("{dungeon}_Marker_{index}"), cells));
        }
    }
    rows
}

fn spot_row((index, dungeon): (usize, &Dungeon)) -> NewRow {
    let title = defuse_formula(&dungeon.title(index).english());
    let [location, rotation] = pose_cells(dungeon.base_point(), dvec3(0.0, dungeon.spot.yaw, 0.0));
    (dungeon_row(index), vec![("Title", json!(title)), location, rotation])
}

fn place_row(&CustomPlace { party_size, slot, at, up, turn }: &CustomPlace) -> NewRow {
    let cells = vec![
        ("PartySize", json!(party_size)),
        ("Slot", json!(slot)),
        ("Offset", numbers_struct(&VECTOR, &[0.0 - at.y, at.x, up])),
        ("Yaw", float(turn)),
    ];
    (format!("Party_{party_size}_Slot_{slot}"), cells)
}

fn camera_row(&(party_size, pose): &(usize, Pose), fov: f64) -> NewRow {
    let [location, rotation] = pose_cells(pose.location, pose.rotation.into());
    let cells = vec![("PartySize", json!(party_size)), location, rotation, ("Fov", float(fov))];
    (format!("Party_{party_size}"), cells)
}
