//! Unreal's text for structs and arrays: `(X=1.000000,Tags=("a","b"))`.
//!
//! Localised text, such as `NSLOCTEXT("ns", "key", "Hello")`, is kept whole as a string, so that
//! its key survives a conversion.

use serde_json::{Map, Number, Value};

use super::MAX_NESTING;
use crate::base::language::{Text, text};
use crate::base::user_text::excerpt;

const TEXT_MACROS: [&str; 4] = ["NSLOCTEXT(", "LOCTEXT(", "INVTEXT(", "LOCTABLE("];

/// Reads one value. The error says what is wrong.
pub fn parse_struct_text(text: &str) -> Result<Value, Text> {
    let mut parser = Parser { rest: text };
    let value = parser.value(0)?;
    match parser.rest.trim() {
        "" => Ok(value),
        rest => Err(text!("there is more after its end: `{rest}`", rest = excerpt(rest))),
    }
}

/// What the player would read of localised text, if that is what this is.
pub fn display_text(text: &str) -> Option<String> {
    let mut parser = Parser { rest: text };
    parser.text_macro().ok()?.filter(|_| parser.rest.is_empty())
}

/// A number or a boolean if the word is one, and otherwise text.
pub fn bare_value(word: &str) -> Value {
    match word {
        _ if word.eq_ignore_ascii_case("true") => true.into(),
        _ if word.eq_ignore_ascii_case("false") => false.into(),
        _ => number(word).map_or_else(|| word.into(), Value::Number),
    }
}

fn number(word: &str) -> Option<Number> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    // Codes like 007 and +86 are text, and so is a whole number too long to keep its digits.
    let is_code = digits.starts_with('0') && digits[1..].starts_with(|c: char| c.is_ascii_digit());
    if is_code || !digits.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        None
    } else if digits.bytes().all(|byte| byte.is_ascii_digit()) {
        word.parse::<i64>()
            .map(Number::from)
            .or_else(|_| word.parse::<u64>().map(Number::from))
            .ok()
    } else {
        Number::from_f64(word.parse().ok()?)
    }
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn eat(&mut self, wanted: char) -> bool {
        self.rest.trim_start().strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }

    fn value(&mut self, depth: usize) -> Result<Value, Text> {
        self.rest = self.rest.trim_start();
        let start = self.rest;
        if self.eat('(') {
            self.group(depth + 1)
        } else if self.eat('"') {
            self.quoted().map(Value::String)
        } else if self.text_macro()?.is_some() {
            Ok(start[..start.len() - self.rest.len()].into())
        } else {
            let (word, rest) = start.split_at(start.find([',', ')', '(']).unwrap_or(start.len()));
            self.rest = rest;
            // Unreal writes nothing at all for an empty array.
            Ok(if word.is_empty() { Value::Array(Vec::new()) } else { bare_value(word.trim_end()) })
        }
    }

    /// After its opening bracket.
    fn group(&mut self, depth: usize) -> Result<Value, Text> {
        if depth > MAX_NESTING {
            return Err(too_deep());
        }
        let (mut fields, mut items) = (Map::new(), Vec::new());
        while !self.eat(')') {
            if self.rest.trim_start().is_empty() {
                return Err(text!("a bracket is never closed"));
            }
            match self.field_name()? {
                Some(name) => _ = fields.insert(name, self.value(depth)?),
                None => items.push(self.value(depth)?),
            }
            if !self.eat(',')
                && !self.rest.trim_start().is_empty()
                && !self.rest.trim_start().starts_with(')')
            {
                return Err(text!("a comma is missing before `{rest}`", rest = excerpt(self.rest)));
            }
        }
        match (fields.is_empty(), items.is_empty()) {
            (_, true) => Ok(fields.into()),
            (true, false) => Ok(items.into()),
            (false, false) => Err(text!("some of its values have names and some do not")),
        }
    }

    fn field_name(&mut self) -> Result<Option<String>, Text> {
        let mut ahead = Parser { rest: self.rest };
        let name = if ahead.eat('"') {
            ahead.quoted()?
        } else {
            let (name, rest) =
                self.rest.split_at(self.rest.find(['=', ',', '(', ')', '"']).unwrap_or(0));
            ahead.rest = rest;
            name.trim().into()
        };
        Ok(ahead.eat('=').then(|| {
            self.rest = ahead.rest;
            name
        }))
    }

    /// After its opening quote.
    fn quoted(&mut self) -> Result<String, Text> {
        let (mut text, mut characters) = (String::new(), self.rest.chars());
        loop {
            match characters.next().ok_or(text!("a quote is never closed"))? {
                '"' => break,
                '\\' => match characters.next().ok_or(text!("a quote is never closed"))? {
                    'n' => text.push('\n'),
                    'r' => text.push('\r'),
                    't' => text.push('\t'),
                    escaped @ ('"' | '\'' | '\\') => text.push(escaped),
                    other => text.extend(['\\', other]),
                },
                other => text.push(other),
            }
        }
        self.rest = characters.as_str();
        Ok(text)
    }

    /// Its last argument, if one starts here.
    fn text_macro(&mut self) -> Result<Option<String>, Text> {
        let Some(rest) = TEXT_MACROS.iter().find_map(|name| self.rest.strip_prefix(name)) else {
            return Ok(None);
        };
        self.rest = rest;
        while self.eat('"') {
            let argument = self.quoted()?;
            if self.eat(')') {
                return Ok(Some(argument));
            } else if !self.eat(',') {
                break;
            }
        }
        Err(text!("localised text must be quoted strings between commas"))
    }
}

/// Writes a value as it stands inside a struct.
pub fn struct_text(value: &Value) -> String {
    let bracketed = |parts: Vec<String>| format!("({})", parts.join(","));
    match value {
        Value::Null => "None".into(),
        Value::Bool(flag) => if *flag { "True" } else { "False" }.into(),
        Value::Number(number) => {
            number.as_f64().filter(|_| number.is_f64()).map_or_else(|| number.to_string(), decimal)
        }
        Value::String(text) if text == "None" || display_text(text).is_some() => text.clone(),
        Value::String(text) => quote(text),
        Value::Array(items) => bracketed(items.iter().map(struct_text).collect()),
        Value::Object(fields) => {
            bracketed(fields.iter().map(|(name, value)| field_text(name, value)).collect())
        }
    }
}

fn field_text(name: &str, value: &Value) -> String {
    let is_plain =
        !name.is_empty() && name.trim() == name && !name.contains(['=', ',', '(', ')', '"']);
    let name = if is_plain { name.into() } else { quote(name) };
    // Empty brackets would read back as a struct.
    if value.as_array().is_some_and(Vec::is_empty) {
        format!("{name}=")
    } else {
        format!("{name}={}", struct_text(value))
    }
}

/// With Unreal's six decimals, unless those would lose some.
fn decimal(number: f64) -> String {
    let six = format!("{number:.6}");
    if six.parse() == Ok(number) { six } else { number.to_string() }
}

pub fn quote(text: &str) -> String {
    let escapes = [("\\", "\\\\"), ("\"", "\\\""), ("\n", "\\n"), ("\r", "\\r"), ("\t", "\\t")];
    format!(
        "\"{}\"",
        escapes.into_iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to))
    )
}

pub fn too_deep() -> Text {
    text!("it is nested deeper than the limit of {limit} levels", limit = MAX_NESTING)
}
