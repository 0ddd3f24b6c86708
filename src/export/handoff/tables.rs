//! The hand-off's camera table and body table, and the curves and close-ups of its roles.

use std::collections::HashMap;

use super::table_changes::TableChange;
use super::{Handoff, safe_file_name};
use crate::base::language::{ToText, text};
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpt;
use crate::export::close_up;
use crate::formats::close_up::to_csv;
use crate::formats::unreal::{CurveAsset, CurveFolder, Format, Table};
use crate::project::Preview;
use crate::world::LoadedScene;
use crate::world::tables::{bodies, roles};

const WHOLE_TABLE: &str = "The whole linked table, with every edit. Import it over the DataTable, if nobody has changed that since.";
const PATCH: &str = "The cells to change in the game's table, by hand or with the editor script.";

/// Returns the README's lines about the two tables, which say how each is safe to use.
pub fn add_to(handoff: &mut Handoff, preview: &Preview, curve_tolerance: f64) -> Result<String> {
    let scene = &preview.scene;
    let cameras = match scene.tables.camera_table() {
        Some(table) => add_table(handoff, "Cameras", &roles::written(Some(table), scene)?)?,
        None => add_patch(handoff, "Cameras", &TableChange::of_cameras(preview)),
    };
    let body_types = match &scene.tables.bodies {
        Some(table) => {
            let table = bodies::written(table, &scene.body_table, &scene.body_types)?;
            add_table(handoff, "BodyTypes", &table)?
        }
        None => add_patch(handoff, "BodyTypes", &TableChange::of_bodies(scene)?),
    };

    handoff.warnings.extend(preview.role_problems().iter().cloned());
    add_curves(handoff, preview, curve_tolerance)?;
    for role_id in roles_with_close_ups(scene) {
        let csv = to_csv(&close_up::samples(scene, role_id));
        handoff.add(format!("close_ups/Role_{role_id}.csv"), csv);
    }
    Ok(cameras + &body_types)
}

fn add_patch(handoff: &mut Handoff, name: &str, change: &TableChange) -> String {
    if change.rows.is_empty() {
        return String::new();
    }
    let file = format!("tables/{name}_Patch.txt");
    handoff.add(&file, change.patch());
    format!("{file}\n{:25}{PATCH}\n", "")
}

/// Importing empties a table first, so only a table that was read whole may be offered for that.
fn add_table(handoff: &mut Handoff, name: &str, table: &Table) -> Result<String> {
    let as_csv = || table.to_bytes(Format::Csv).map(|bytes| ("csv", bytes));
    let as_json = || table.to_bytes(Format::EditorJson).map(|bytes| ("json", bytes));
    let (extension, bytes) = match table.format {
        Format::Csv => as_csv(),
        Format::EditorJson => as_json(),
        // JSON cannot hold all that FModel's form can, and CSV then can.
        Format::FModel => as_json().or_else(|_| as_csv()),
    }?;
    let file = format!("tables/{name}.{extension}");
    for row in table.rows.iter().filter(|row| row.is_lost) {
        let fault = text!(
            "Unreal will drop the row \"{name}\"; give it a name of its own",
            name = excerpt(&row.name())
        );
        handoff.faults.push(Problem::new(fault).in_source(&file).to_text());
    }
    handoff.add(&file, bytes);
    Ok(format!("{file}\n{:25}{WHOLE_TABLE}\n", ""))
}

pub fn roles_with_close_ups(scene: &LoadedScene) -> impl Iterator<Item = i64> {
    scene
        .close_ups
        .iter()
        .map(|it| it.role_id)
        .filter(|&id| scene.tables.has_own_close_up(scene, id))
}

/// Roles that name the same curve share one file, unless an edit has made their curves differ.
fn add_curves(handoff: &mut Handoff, preview: &Preview, tolerance: f64) -> Result<()> {
    let scene = &preview.scene;
    let all_roles = preview.roles();
    // By name in lower case, since names that differ only in case are one file on Windows and macOS.
    let mut added: HashMap<String, CurveAsset> = HashMap::new();
    for role_id in all_roles.ids(scene) {
        let role = all_roles.current(scene, role_id);
        // A curve that cannot be read is already among the warnings, as a problem of its role.
        let Ok(Some(curve)) = roles::curve(&role, &scene.tables) else { continue };
        let asset_name = role.curve.as_deref().and_then(CurveFolder::name_in).unwrap_or("Curve");
        let mut name = safe_file_name(asset_name);
        if let Some(namesake) = added.get(&name.to_lowercase()) {
            if *namesake == curve {
                continue;
            }
            name = format!("{name}_Role{}", role.role_id);
            let message = text!(
                "shares a curve that was edited, so its own is curves/{name}.csv; point its row at that",
                name
            );
            let field = text!("role {role}", role = role.role_id);
            handoff.warnings.push(Problem::new(message).in_field(field));
        }
        handoff.add(format!("curves/{name}.csv"), curve.bake(tolerance)?);
        added.insert(name.to_lowercase(), curve);
    }
    Ok(())
}
