//! The hand-off's camera table and body table, and the curves that the camera table names.

use std::collections::HashMap;

use super::Handoff;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::formats::unreal::{CurveAsset, CurveFolder, Format};
use crate::project::Preview;
use crate::world::tables::{bodies, roles};

pub fn add_to(handoff: &mut Handoff, preview: &Preview, curve_tolerance: f64) -> Result<()> {
    let scene = &preview.scene;
    let camera_table = roles::written(scene.tables.camera_table(), scene)?;
    handoff.add("tables/Cameras.csv", camera_table.to_bytes(Format::Csv)?);

    let blank = bodies::blank_table(&scene.body_table);
    let unedited = scene.tables.bodies.as_deref().unwrap_or(&blank);
    let body_table = bodies::written(unedited, &scene.body_table, &scene.body_types)?;
    handoff.add("tables/BodyTypes.csv", body_table.to_bytes(Format::Csv)?);

    handoff.warnings.extend(preview.role_problems().iter().cloned());
    add_curves(handoff, preview, curve_tolerance)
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

fn safe_file_name(name: &str) -> String {
    name.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "_")
}
