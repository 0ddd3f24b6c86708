//! Body types from a DataTable, and their sizes written back into it.

use super::{bad_cell, name_column, name_in, no_such_column};
use crate::base::language::text;
use crate::base::problem::Result;
use crate::formats::unreal::{Table, float, number_in, whole_number_in};
use crate::scene::{BodyTable, BodyType, MAX_BODY_TYPES, Section, Value};

/// Each body type, with the index of its row.
pub fn read(table: &Table, link: &BodyTable) -> Result<Vec<(usize, BodyType)>> {
    let names = &link.columns;
    let find_column = |name: &str, key: &str| {
        let missing = || no_such_column(table, name, &format!("body_table.columns.{key}"));
        table.column(name).ok_or_else(missing)
    };
    // Each size's key, its column and its factor.
    let mut sizes = vec![("radius", find_column(&names.radius, "radius")?, 1.0)];
    if !names.height.is_empty() {
        sizes.push(("height", find_column(&names.height, "height")?, link.height_factor()));
    }

    let name_column = name_column(table, &names.name);
    if name_column.is_none() && !names.name.is_empty() {
        find_column(&names.name, "name")?;
    }

    let mut types: Vec<(usize, BodyType)> = Vec::new();
    for (index, row) in table.rows.iter().enumerate().filter(|(_, row)| !row.is_lost) {
        let bad_id = |why| bad_cell(table, index, &names.id, why);
        let id = match find_column(&names.id, "id") {
            Ok(column) => {
                let id = row.get(column).and_then(whole_number_in);
                id.ok_or_else(|| bad_id(text!("must be a whole number")))?
            }
            // A table with no column for the id may name its rows by it.
            Err(missing) => whole_number_in(&row.name().into()).ok_or(missing)?,
        };
        let name = name_in(table, row, name_column).unwrap_or_else(|| row.name());
        let mut body = BodyType { id, name, ..BodyType::default() };
        for &(key, column, factor) in &sizes {
            let bad_size = |why| bad_cell(table, index, &table.columns[column], why);
            let size = row.get(column).and_then(number_in);
            let size = size.ok_or_else(|| bad_size(text!("must be a number")))?;
            body.set(key, &Value::Number(size * factor)).map_err(bad_size)?;
        }
        if types.iter().any(|(_, other)| other.id == id) {
            return Err(bad_id(text!("{id} is repeated; give each row its own", id)));
        }
        if types.len() == MAX_BODY_TYPES {
            let limit = MAX_BODY_TYPES;
            return Err(bad_id(text!("passes the limit of {limit} body types", limit)));
        }
        types.push((index, body));
    }
    Ok(types)
}

/// A copy of the table with the sizes of these types. A cell whose value stays is not touched.
pub fn written(table: &Table, link: &BodyTable, types: &[BodyType]) -> Result<Table> {
    let listed = read(table, link)?;
    let names = &link.columns;
    let mut table = table.clone();
    for body in types {
        let (row, old) = match listed.iter().find(|(_, old)| old.id == body.id) {
            Some((row, old)) => (*row, Some(old)),
            None => (add_row(&mut table, &names.id, body.id), None),
        };
        let [radius, height] = body.capsule();
        let differs = |size: fn(&BodyType) -> Option<f64>| {
            old.is_none_or(|old| size(body).is_some() && size(body) != size(old))
        };
        if differs(|it| it.radius) {
            table.set(row, &names.radius, float(radius));
        }
        if differs(|it| it.height) && !names.height.is_empty() {
            table.set(row, &names.height, float(height / link.height_factor()));
        }
    }
    Ok(table)
}

fn add_row(table: &mut Table, id_column: &str, id: i64) -> usize {
    if table.column(id_column).is_none() {
        return table.add_row(&id.to_string());
    }
    let row = table.add_row(&format!("Body_{id}"));
    table.set(row, id_column, id.into());
    row
}
