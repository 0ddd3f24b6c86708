//! The C++ row structs that Unreal needs before it can import the hand-off's new tables.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::formats::unreal::Table;

const HEADING: &str = "\
// A row struct for each new table. Add this file to a module, and import each CSV file with the struct of its name.
#pragma once

#include \"CoreMinimal.h\"
#include \"Engine/DataTable.h\"
#include \"Rows.generated.h\"
";

/// Each declaration, by its name.
#[derive(Default)]
pub struct RowStructs(BTreeMap<String, String>);

impl RowStructs {
    /// The fields' types are those of the table's first row.
    pub fn add(&mut self, name: &str, table: &Table) {
        let Some(row) = table.rows.first() else { return };
        let field = |(column, value): (String, Value)| {
            let (kind, initialiser) = type_of(&value);
            format!(
                "\n\tUPROPERTY(EditAnywhere, BlueprintReadOnly, Category = \"Curtain Call\")\n\t{kind} {column}{initialiser};\n"
            )
        };
        let fields: String = table.fields(row).into_iter().map(field).collect();
        let declaration = format!(
            "\nUSTRUCT(BlueprintType)\nstruct FCurtainCall{name}Row : public FTableRowBase\n{{\n\tGENERATED_BODY()\n{fields}}};\n"
        );
        self.0.insert(name.into(), declaration);
    }

    pub fn header(&self) -> String {
        [HEADING].into_iter().chain(self.0.values().map(String::as_str)).collect()
    }
}

/// With its initialiser, since Unreal warns of a field that has none.
fn type_of(cell: &Value) -> (&'static str, &'static str) {
    let has = |field: &str| cell.get(field).is_some();
    match cell {
        Value::Number(number) if number.is_f64() => ("double", " = 0"),
        Value::Number(_) => ("int32", " = 0"),
        Value::String(text) if text.starts_with("INVTEXT(") => ("FText", ""),
        _ if has("Z") => ("FVector", " = FVector::ZeroVector"),
        _ if has("X") => ("FVector2D", " = FVector2D::ZeroVector"),
        _ if has("Yaw") => ("FRotator", " = FRotator::ZeroRotator"),
        _ if has("R") => ("FLinearColor", " = FLinearColor::White"),
        _ => ("FString", ""),
    }
}
