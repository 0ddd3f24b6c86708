//! Plain data as source code. Text only ever goes into a string literal, so no name can become code.

use std::fmt::Write;

use serde_json::Value;

pub const GENERATED: &str =
    "// Curtain Call writes this file with each export. To change a value, change the scene.\n";

/// A C++ header with one function, which returns a struct that has the fields of `value`.
pub fn cpp_header(include: &str, kind: &str, function: &str, value: &Value) -> String {
    let mut statements = String::new();
    assign("it", value, &mut statements);
    format!(
        "{GENERATED}#pragma once\n\n#include \"{include}\"\n\nnamespace curtaincall {{\n\n\
         inline {kind} {function}() {{\n    {kind} it;\n{statements}    return it;\n}}\n\n}}  // namespace curtaincall\n"
    )
}

/// A null leaves its field as it is.
fn assign(target: &str, value: &Value, out: &mut String) {
    match value {
        Value::Null => {}
        Value::Object(fields) => {
            fields.iter().for_each(|(name, field)| assign(&format!("{target}.{name}"), field, out))
        }
        Value::Array(items) if items.is_empty() => {}
        Value::Array(items) if items[0].is_object() => {
            _ = writeln!(out, "    {target}.resize({});", items.len());
            for (index, item) in items.iter().enumerate() {
                assign(&format!("{target}[{index}]"), item, out);
            }
        }
        _ => _ = writeln!(out, "    {target} = {};", cpp_literal(value)),
    }
}

fn cpp_literal(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            format!("{{{}}}", items.iter().map(cpp_literal).collect::<Vec<_>>().join(", "))
        }
        Value::String(text) => {
            // Octal escapes mean the same bytes whatever encoding a compiler assumes.
            let escaped = |byte: u8| match byte {
                b' '..=b'~' if !br#""\?"#.contains(&byte) => char::from(byte).to_string(),
                _ => format!("\\{byte:03o}"),
            };
            format!("\"{}\"", text.bytes().map(escaped).collect::<String>())
        }
        // C++ reads the digits before the minus sign, and these do not fit.
        _ if *value == i64::MIN => "INT64_MIN".into(),
        other => other.to_string(),
    }
}

/// With no more digits than an `f32` has.
pub fn short(number: f32) -> Value {
    number.to_string().parse::<f64>().unwrap_or_default().into()
}

/// One value after another, as `self_test.cpp` reads them.
#[derive(Default)]
pub struct AnswerSheet {
    lines: Vec<Vec<String>>,
}

impl AnswerSheet {
    pub fn new_line(&mut self) -> &mut Self {
        self.lines.push(Vec::new());
        self
    }

    pub fn numbers(&mut self, numbers: impl IntoIterator<Item = impl ToString>) -> &mut Self {
        self.lines
            .last_mut()
            .expect("a line has been begun")
            .extend(numbers.into_iter().map(|it| it.to_string()));
        self
    }

    pub fn flags(&mut self, flags: impl IntoIterator<Item = bool>) -> &mut Self {
        self.numbers(flags.into_iter().map(u8::from))
    }

    /// Answers are compared to a hundredth, so four decimals are plenty.
    pub fn rounded(&mut self, numbers: impl IntoIterator<Item = f64>) -> &mut Self {
        self.numbers(numbers.into_iter().map(|number| format!("{number:.4}")))
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.numbers([format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))])
    }

    pub fn joined_by(&self, separator: &str) -> String {
        self.lines.iter().map(|line| line.join(separator) + separator.trim() + "\n").collect()
    }
}
