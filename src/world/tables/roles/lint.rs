//! What is wrong with the roles' cameras.

use super::{Roles, curve};
use crate::base::language::{Text, ToText, text};
use crate::base::problem::Problem;
use crate::formats::unreal::CurveAsset;
use crate::world::LoadedScene;

/// A curve that ends further than this from 1 leaves the camera short of its place.
const END_TOLERANCE: f64 = 1e-3;

impl Roles {
    /// The table's own problems, and then each role's. A scene with no camera table and no role of
    /// its own has none.
    pub fn lint(&self, scene: &LoadedScene) -> Vec<Problem> {
        if scene.tables.cameras.is_none() && scene.roles.is_empty() {
            return Vec::new();
        }
        let mut problems = self.problems.clone();
        if let Some(path) = &scene.camera_table.file {
            problems = problems.into_iter().map(|problem| problem.in_file(path)).collect();
        }
        for id in self.ids(scene) {
            for fault in self.faults_of(scene, id) {
                problems.push(Problem::new(fault).in_field(text!("role {id}", id)));
            }
        }
        problems
    }

    fn faults_of(&self, scene: &LoadedScene, role_id: i64) -> Vec<Text> {
        let role = self.current(scene, role_id);
        let mut faults = Vec::new();
        if !self.has(scene, role_id) {
            faults.push(text!("has no row in the camera table"));
        }
        if let Some(duration) = role.duration.filter(|duration| *duration <= 0.0) {
            faults.push(text!("its tween lasts {duration} s; make it more than 0", duration));
        }
        match curve(&role, &scene.tables) {
            Ok(Some(asset)) => {
                let in_curve = |fault| text!("in its curve, {fault}", fault);
                faults.extend(curve_faults(&asset).into_iter().map(in_curve));
            }
            Ok(None) => {}
            Err(problem) => faults.push(problem.to_text()),
        }
        faults
    }
}

fn curve_faults(asset: &CurveAsset) -> Vec<Text> {
    let mut faults = asset.warnings();
    for (index, channel) in asset.channels.iter().enumerate() {
        let end = channel.value_at(1.0);
        if !channel.keys.is_empty() && (end - 1.0).abs() > END_TOLERANCE {
            faults.push(text!(
                "the {channel} channel ends at {end:.3}, not 1, so the camera misses its place",
                channel = asset.channel_name(index),
                end
            ));
        }
    }
    faults
}
