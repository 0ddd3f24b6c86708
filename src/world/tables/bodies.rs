//! Body types from a DataTable.

use serde_json::Value;

use super::no_such_column;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpt;
use crate::formats::unreal::{Table, float};
use crate::scene::{self, BodyTable, BodyType, HeightIs, MAX_BODY_TYPES, Section};

fn height_factor(link: &BodyTable) -> f64 {
    if link.height_is == HeightIs::Half { 2.0 } else { 1.0 }
}

/// Each type with its row.
pub fn read(table: &Table, link: &BodyTable) -> Result<Vec<(usize, BodyType)>> {
    let names = &link.columns;
    let column = |name: &String, key: &str| {
        table
            .column(name)
            .ok_or_else(|| no_such_column(table, name, &format!("body_table.columns.{key}")))
    };
    let radius = column(&names.radius, "radius")?;
    let height = (!names.height.is_empty()).then(|| column(&names.height, "height")).transpose()?;

    let mut types: Vec<(usize, BodyType)> = Vec::new();
    for (index, row) in table.rows.iter().enumerate().filter(|(_, row)| !row.is_lost) {
        let problem = |name: &str, why: Text| {
            Problem::new(why)
                .in_field(text!("row {row}, {name}", row = excerpt(&row.name()), name))
                .at_line(row.line)
        };
        let id = match (column(&names.id, "id"), row.name().parse()) {
            (Ok(id), _) => row
                .get(id)
                .and_then(Value::as_i64)
                .ok_or_else(|| problem(&names.id, text!("must be a whole number")))?,
            (Err(_), Ok(id)) => id,
            (Err(missing), Err(_)) => return Err(missing),
        };
        let mut body = BodyType { id, name: row.name(), ..BodyType::default() };
        for (key, column, factor) in
            [("radius", Some(radius), 1.0), ("height", height, height_factor(link))]
        {
            let Some(column) = column else { continue };
            let number =
                row.get(column).and_then(Value::as_f64).ok_or_else(|| text!("must be a number"));
            number
                .and_then(|number| body.set(key, &scene::Value::Number(number * factor)))
                .map_err(|why| problem(&table.columns[column], why))?;
        }
        if types.iter().any(|(_, other)| other.id == id) {
            return Err(problem(&names.id, text!("{id} is repeated; give each row its own", id)));
        } else if types.len() == MAX_BODY_TYPES {
            return Err(problem(
                &names.id,
                text!("passes the limit of {limit} body types", limit = MAX_BODY_TYPES),
            ));
        }
        types.push((index, body));
    }
    Ok(types)
}

/// The table, with the sizes of these types.
pub fn written(table: &Table, link: &BodyTable, types: &[BodyType]) -> Result<Table> {
    let (listed, names, mut table) = (read(table, link)?, &link.columns, table.clone());
    let has_ids = table.column(&names.id).is_some();
    for body in types {
        let old = listed.iter().find(|(_, old)| old.id == body.id);
        let row = old.map_or_else(
            || {
                table.add_row(&if has_ids {
                    format!("Body_{}", body.id)
                } else {
                    body.id.to_string()
                })
            },
            |(row, _)| *row,
        );
        if old.is_none() && has_ids {
            table.set(row, &names.id, body.id.into());
        }
        if old.is_none_or(|(_, old)| old.radius != body.radius) {
            table.set(row, &names.radius, float(body.radius));
        }
        if old.is_none_or(|(_, old)| old.height != body.height) && !names.height.is_empty() {
            table.set(row, &names.height, float(body.height / height_factor(link)));
        }
    }
    Ok(table)
}

/// For a scene that has no table yet.
pub fn blank_table(link: &BodyTable) -> Table {
    let names = [&link.columns.id, &link.columns.radius, &link.columns.height];
    Table::new(
        &names.into_iter().filter(|name| !name.is_empty()).map(String::as_str).collect::<Vec<_>>(),
    )
}
