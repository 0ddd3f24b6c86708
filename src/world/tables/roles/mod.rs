//! The camera for each role: a table's row, with the scene's edits over it.

mod cells;
mod curves;
mod lint;
mod writing;

use std::collections::{BTreeMap, BTreeSet};

pub use cells::cells_of;
use cells::{columns, from_cell};
pub use curves::{curve, even_channel};
use glam::DVec3;
pub use writing::{row_text, written};

use super::{bad_cell, no_such_column, role_names};
use crate::base::language::text;
use crate::base::problem::Problem;
use crate::base::rounding::to_decimals;
use crate::formats::unreal::{CurveFolder, Table};
use crate::scene::{CameraColumns, Role, Scene, Section, Value, within_the_world};
use crate::world::{LoadedScene, Pose};

/// A camera table must have the first this many of [`columns`]: the id, the offset, the rotation
/// and the duration.
const REQUIRED_COLUMNS: usize = 4;

/// The values of a role that has no row, or whose row leaves something out.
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

/// `base`, with each value that `over` sets.
fn overlaid(mut base: Role, over: Option<&Role>) -> Role {
    let Some(over) = over else { return base };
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

fn edits_of(scene: &Scene, role_id: i64) -> Option<&Role> {
    scene.roles.iter().find(|role| role.role_id == role_id)
}

#[derive(Clone, Debug)]
struct RoleRow {
    /// Its place among the table's rows.
    index: usize,
    role: Role,
}

/// The roles of a camera table, and what is wrong with it.
#[derive(Clone, Debug, Default)]
pub struct Roles {
    /// By role id. The first row of a repeated id wins, as in the game's search.
    rows: BTreeMap<i64, RoleRow>,
    problems: Vec<Problem>,
    pub names: BTreeMap<i64, String>,
}

impl Roles {
    pub fn read(table: Option<&Table>, names: &CameraColumns) -> Self {
        let mut roles = Self::default();
        let Some(table) = table else { return roles };
        roles.names = role_names(table, names);
        for (setting, name) in columns(names).take(REQUIRED_COLUMNS) {
            if !table.has_field(&name) {
                let key = format!("camera_table.columns.{}", setting.key);
                roles.problems.push(no_such_column(table, &name, &key));
            }
        }
        if table.has_field(&names.role_id) {
            for index in (0..table.rows.len()).filter(|&index| !table.rows[index].is_lost) {
                roles.read_row(table, index, names);
            }
        }
        roles
    }

    /// A bad cell is a problem and is left out. A bad or repeated id leaves the whole row out.
    fn read_row(&mut self, table: &Table, index: usize, names: &CameraColumns) {
        let row = &table.rows[index];
        let mut role = Role::default();
        let mut has_id = true;
        for (setting, name) in columns(names) {
            let cell = table.field(row, &name);
            let value = match cell {
                Some(cell) if cell != "" => from_cell(cell, setting),
                _ => Ok(Value::Unset),
            };
            if let Err(why) = value.and_then(|value| role.set(setting.key, &value)) {
                has_id &= !setting.is_id;
                self.problems.push(bad_cell(table, index, &name, why));
            }
        }
        if !has_id {
            return;
        }
        if self.row_of(role.role_id).is_some() {
            let why =
                text!("{role} is repeated, and only its first row is used", role = role.role_id);
            self.problems.push(bad_cell(table, index, &names.role_id, why));
        } else {
            self.rows.insert(role.role_id, RoleRow { index, role });
        }
    }

    pub fn of(scene: &LoadedScene) -> Self {
        Self::read(scene.tables.camera_table(), &scene.camera_table.columns)
    }

    fn row_of(&self, role_id: i64) -> Option<&RoleRow> {
        self.rows.get(&role_id)
    }

    /// Every role that the table, the scene's edits or the party names, in ascending order.
    pub fn ids(&self, scene: &Scene) -> Vec<i64> {
        let mut ids = BTreeSet::new();
        ids.extend(self.rows.keys());
        ids.extend(scene.roles.iter().map(|role| role.role_id));
        ids.extend(scene.members.iter().map(|member| member.role_id));
        ids.into_iter().collect()
    }

    /// Whether the table or the scene gives this role a camera.
    pub fn has(&self, scene: &Scene, role_id: i64) -> bool {
        self.given(scene, role_id).next().is_some()
    }

    /// The scene's edits and then the table's row, without the [`starting_point`] under them.
    fn given<'a>(&'a self, scene: &'a Scene, role_id: i64) -> impl Iterator<Item = &'a Role> {
        edits_of(scene, role_id).into_iter().chain(self.row_of(role_id).map(|row| &row.role))
    }

    /// When the Settle button shows, if the table or an edit says.
    pub fn button_time(&self, scene: &Scene, role_id: i64) -> Option<f64> {
        self.given(scene, role_id).find_map(|role| role.button_time)
    }

    /// Whether the table or an edit gives `None` as the role's close-up.
    pub fn names_no_close_up(&self, scene: &Scene, role_id: i64) -> bool {
        let sequence = self.given(scene, role_id).find_map(|role| role.sequence.as_ref());
        sequence.is_some_and(|path| CurveFolder::name_in(path).is_none())
    }

    /// The role as the table has it.
    pub fn listed(&self, role_id: i64) -> Role {
        overlaid(starting_point(role_id), self.row_of(role_id).map(|row| &row.role))
    }

    /// The role with the scene's edits.
    pub fn current(&self, scene: &Scene, role_id: i64) -> Role {
        overlaid(self.listed(role_id), edits_of(scene, role_id))
    }

    /// Keeps in the scene whatever of `role` differs from the table.
    pub fn edit(&self, scene: &mut Scene, role: &Role) {
        let role_id = role.role_id;
        let listed = self.listed(role_id);
        let mut edits = role.clone();
        for setting in role.settings() {
            if !setting.is_id && role.get(setting.key) == listed.get(setting.key) {
                _ = edits.set(setting.key, &Value::Unset);
            }
        }
        scene.roles.retain(|other| other.role_id != role_id);
        let is_as_listed = edits == Role { role_id, ..Role::default() };
        if !is_as_listed || self.row_of(role_id).is_none() {
            let place = scene.roles.partition_point(|other| other.role_id < role_id);
            scene.roles.insert(place, edits);
        }
    }
}

/// The role's camera for someone on the MVP's marker. The marker's yaw turns neither the offset
/// nor the rotation.
pub fn pose(role: &Role, scene: &LoadedScene) -> Pose {
    Pose {
        location: scene.marker(0).feet + role.offset.unwrap_or_default(),
        rotation: role.rotation.unwrap_or_default().into(),
    }
}

/// The reverse of [`pose`], to two decimals.
pub fn set_pose(role: &mut Role, scene: &LoadedScene, pose: Pose) {
    // Adding zero turns a negative zero into a plain one.
    let rounded = |vector: DVec3| within_the_world(vector.map(|it| to_decimals(it, 2)));
    role.offset = Some(rounded(pose.location - scene.marker(0).feet));
    role.rotation = Some(rounded(pose.rotation.into()));
}
