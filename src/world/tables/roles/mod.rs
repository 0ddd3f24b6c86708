//! The camera for each role: a table's row, with the scene's edits over it.

mod cells;

use cells::from_cell;
pub use cells::{row_text, written};
use glam::DVec3;

use super::{Tables, no_such_column};
use crate::base::language::{Text, ToText, text};
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpt;
use crate::formats::unreal::{Curve, CurveAsset, CurveFolder, Table};
use crate::scene::{CameraColumns, Role, Scene, Section, Setting, Typed, Value};
use crate::world::{LoadedScene, Pose};

const ENDS_AT_ONE_WITHIN: f64 = 1e-3;

/// Each of a role's settings that has a column, with that column's name. The id comes first.
fn columns(names: &CameraColumns) -> impl Iterator<Item = (&'static Setting, String)> {
    let settings = Role::default().settings().iter();
    settings
        .filter_map(|setting| Some((setting, String::from_value(&names.get(setting.key)).ok()?)))
}

/// For a role that has no row, or a row that leaves something out.
pub fn starting_point(role_id: i64) -> Role {
    Role {
        role_id,
        offset: Some(DVec3::new(400.0, 0.0, 120.0)),
        rotation: Some(DVec3::new(0.0, 180.0, 0.0)),
        duration: Some(1.0),
        curve: Some("None".into()),
        sequence: Some("None".into()),
        button_time: Some(3.0),
        ..Role::default()
    }
}

fn overlaid(mut base: Role, over: &Role) -> Role {
    for setting in over.settings() {
        let value = over.get(setting.key);
        if value != Value::Unset {
            _ = base.set(setting.key, &value);
        }
    }
    Role {
        curve_x: over.curve_x.clone(),
        curve_y: over.curve_y.clone(),
        curve_z: over.curve_z.clone(),
        ..base
    }
}

/// The roles of a camera table, and what is wrong with it.
#[derive(Clone, Debug, Default)]
pub struct Roles {
    /// Each with its row. The first of a repeated id wins, as in the game's search.
    rows: Vec<(usize, Role)>,
    problems: Vec<Problem>,
}

impl Roles {
    pub fn read(table: Option<&Table>, names: &CameraColumns) -> Self {
        let (Some(table), mut roles) = (table, Self::default()) else { return Self::default() };
        let missing = columns(names).take(4).filter(|(_, name)| table.column(name).is_none());
        roles.problems.extend(missing.map(|(setting, name)| {
            no_such_column(table, &name, &format!("camera_table.columns.{}", setting.key))
        }));
        let rows = table
            .rows
            .iter()
            .enumerate()
            .filter(|(_, row)| !row.is_lost && table.column(&names.role_id).is_some());
        for (index, row) in rows {
            let problem = |name: &str, why: Text| {
                Problem::new(why)
                    .in_field(text!("row {row}, {name}", row = excerpt(&row.name()), name))
                    .at_line(row.line)
            };
            let (mut role, mut has_id) = (Role::default(), true);
            for (setting, name) in columns(names) {
                let cell = table
                    .column(&name)
                    .and_then(|column| row.get(column))
                    .filter(|cell| *cell != "");
                let value = cell.map_or(Ok(Value::Unset), |cell| from_cell(cell, setting));
                if let Err(why) = value.and_then(|value| role.set(setting.key, &value)) {
                    has_id &= !setting.is_id;
                    roles.problems.push(problem(&name, why));
                }
            }
            if has_id && roles.row_of(role.role_id).is_some() {
                roles.problems.push(problem(
                    &names.role_id,
                    text!(
                        "{role} is repeated, and only its first row is used",
                        role = role.role_id
                    ),
                ));
            } else if has_id {
                roles.rows.push((index, role));
            }
        }
        roles
    }

    pub fn of(scene: &LoadedScene) -> Self {
        Self::read(scene.tables.camera_table(), &scene.camera_table.columns)
    }

    fn row_of(&self, role_id: i64) -> Option<&(usize, Role)> {
        self.rows.iter().find(|(_, role)| role.role_id == role_id)
    }

    /// Of the party, the table and the scene's edits, in order.
    pub fn ids(&self, scene: &Scene) -> Vec<i64> {
        let roles =
            self.rows.iter().map(|(_, role)| role).chain(&scene.roles).map(|role| role.role_id);
        let ids: std::collections::BTreeSet<_> =
            roles.chain(scene.members.iter().map(|member| member.role_id)).collect();
        ids.into_iter().collect()
    }

    pub fn has(&self, scene: &Scene, role_id: i64) -> bool {
        self.row_of(role_id).is_some() || scene.roles.iter().any(|role| role.role_id == role_id)
    }

    fn own_value<T>(
        &self,
        scene: &Scene,
        role_id: i64,
        field: impl Fn(&Role) -> Option<T>,
    ) -> Option<T> {
        let edits = scene.roles.iter().find(|role| role.role_id == role_id);
        edits.into_iter().chain(self.row_of(role_id).map(|(_, role)| role)).find_map(field)
    }

    /// Only if the table or an edit gives one.
    pub fn button_time(&self, scene: &Scene, role_id: i64) -> Option<f64> {
        self.own_value(scene, role_id, |role| role.button_time)
    }

    /// Whether the table or an edit says `None` for it.
    pub fn names_no_close_up(&self, scene: &Scene, role_id: i64) -> bool {
        self.own_value(scene, role_id, |role| role.sequence.clone())
            .is_some_and(|path| CurveFolder::name_in(&path).is_none())
    }

    /// As the table has it.
    pub fn listed(&self, role_id: i64) -> Role {
        self.row_of(role_id)
            .map_or(starting_point(role_id), |(_, role)| overlaid(starting_point(role_id), role))
    }

    /// With the scene's edits.
    pub fn current(&self, scene: &Scene, role_id: i64) -> Role {
        let edits = scene.roles.iter().find(|role| role.role_id == role_id);
        edits.into_iter().fold(self.listed(role_id), overlaid)
    }

    /// Keeps in the scene whatever differs from the table.
    pub fn edit(&self, scene: &mut Scene, role: &Role) {
        let (listed, mut edits) = (self.listed(role.role_id), role.clone());
        for setting in role
            .settings()
            .iter()
            .filter(|setting| !setting.is_id && role.get(setting.key) == listed.get(setting.key))
        {
            _ = edits.set(setting.key, &Value::Unset);
        }
        scene.roles.retain(|other| other.role_id != role.role_id);
        if edits != (Role { role_id: role.role_id, ..Role::default() })
            || self.row_of(role.role_id).is_none()
        {
            scene
                .roles
                .insert(scene.roles.partition_point(|other| other.role_id < role.role_id), edits);
        }
    }

    /// Nothing, for a scene that has neither a camera table nor a role's camera of its own.
    pub fn lint_if_used(&self, scene: &LoadedScene) -> Vec<Problem> {
        let is_used = scene.tables.cameras.is_some() || !scene.roles.is_empty();
        if is_used { self.lint(scene) } else { Vec::new() }
    }

    pub fn lint(&self, scene: &LoadedScene) -> Vec<Problem> {
        let in_table = |problem: &Problem| {
            scene
                .camera_table
                .file
                .iter()
                .fold(problem.clone(), |problem, path| problem.in_file(path))
        };
        let mut problems: Vec<_> = self.problems.iter().map(in_table).collect();
        for id in self.ids(scene) {
            let role = self.current(scene, id);
            let mut messages = Vec::new();
            if !self.has(scene, id) {
                messages.push(text!("has no row in the camera table"));
            }
            if let Some(duration) = role.duration.filter(|duration| *duration <= 0.0) {
                messages.push(text!("its tween lasts {duration} s; make it more than 0", duration));
            }
            match curve(&role, &scene.tables) {
                Ok(Some(asset)) => messages.extend(
                    curve_faults(&asset).map(|fault| text!("in its curve, {fault}", fault)),
                ),
                Ok(None) => {}
                Err(problem) => messages.push(problem.to_text()),
            }
            problems.extend(
                messages
                    .into_iter()
                    .map(|message| Problem::new(message).in_field(text!("role {id}", id))),
            );
        }
        problems
    }
}

/// How a role with no curve moves.
pub fn even_channel() -> Curve {
    Curve::through(&[(0.0, 0.0), (1.0, 1.0)])
}

fn curve_faults(asset: &CurveAsset) -> impl Iterator<Item = Text> {
    let ends = asset
        .channels
        .iter()
        .enumerate()
        .filter(|(_, channel)| !channel.keys.is_empty())
        .map(|(index, channel)| (index, channel.value_at(1.0)));
    let short = ends.filter(|(_, end)| (end - 1.0).abs() > ENDS_AT_ONE_WITHIN);
    let short = short.map(|(index, end)| {
        text!(
            "the {channel} channel ends at {end:.3}, not 1, so the camera misses its place",
            channel = asset.channel_name(index),
            end
        )
    });
    asset.warnings().into_iter().chain(short)
}

/// A role's curve with three channels, and its edits. `None` if it has none, and so moves evenly.
pub fn curve(role: &Role, tables: &Tables) -> Result<Option<CurveAsset>> {
    let edits = [&role.curve_x, &role.curve_y, &role.curve_z];
    let name = role.curve.as_deref().and_then(CurveFolder::name_in);
    let found = name.and_then(|name| tables.curves.as_ref()?.get(name));
    let channels = match (found, name) {
        (Some(asset), _) => asset.clone()?.channels,
        _ if edits.iter().any(|edit| edit.is_some()) => {
            vec![even_channel()]
        }
        (None, None) => return Ok(None),
        (None, Some(name)) => {
            return Err(Problem::new(text!(
                "its curve {name} is missing; export it as JSON or CSV into the curve folder",
                name = excerpt(name)
            )));
        }
    };
    let channel = |axis: usize| {
        let own =
            channels.get(if channels.len() == 1 { 0 } else { axis }).cloned().unwrap_or_default();
        Curve { keys: edits[axis].as_ref().unwrap_or(&own).keys.clone(), ..own }
    };
    Ok(Some(CurveAsset { channels: (0..3).map(channel).collect() }))
}

/// For someone on the MVP's marker. The marker's yaw turns neither the offset nor the rotation.
pub fn pose(role: &Role, scene: &Scene) -> Pose {
    Pose {
        location: scene.lifted_marker(0) + role.offset.unwrap_or_default(),
        rotation: role.rotation.unwrap_or_default().into(),
    }
}

pub fn set_pose(role: &mut Role, scene: &Scene, pose: Pose) {
    let tidy = |vector: DVec3| {
        Some(crate::scene::within_the_world((vector * 100.0).round() / 100.0 + 0.0))
    };
    (role.offset, role.rotation) =
        (tidy(pose.location - scene.lifted_marker(0)), tidy(pose.rotation.into()));
}
