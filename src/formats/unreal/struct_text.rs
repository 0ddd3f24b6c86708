//! Unreal's text for structs and arrays: `(X=1.000000,Tags=("a","b"))`.
//!
//! Localised text, such as `NSLOCTEXT("ns", "key", "Hello")`, is kept whole as a string, so that
//! its key survives a conversion.

use serde_json::{Map, Number, Value};

use super::MAX_NESTING;
use crate::base::language::{Text, text};
use crate::base::user_text::excerpt;

const TEXT_MACROS: [&str; 4] = ["NSLOCTEXT(", "LOCTEXT(", "INVTEXT(", "LOCTABLE("];
/// A field's name must be quoted if it holds one of these.
const PUNCTUATION: [char; 5] = ['=', ',', '(', ')', '"'];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StructTextError {
    /// It is past the limit on nesting, so whether it is well formed is not known.
    TooDeep,
    /// It is not struct text, for this reason. It may be ordinary text that starts with a bracket.
    Malformed(Text),
}

use StructTextError::{Malformed, TooDeep};

impl From<StructTextError> for Text {
    fn from(error: StructTextError) -> Self {
        match error {
            TooDeep => {
                text!("it is nested deeper than the limit of {limit} levels", limit = MAX_NESTING)
            }
            Malformed(why) => why,
        }
    }
}

/// Reads one value, which must be the whole text.
pub fn parse_struct_text(text: &str) -> Result<Value, StructTextError> {
    let mut parser = StructParser { rest: text };
    let value = parser.value(0)?;
    match parser.rest.trim() {
        "" => Ok(value),
        rest => {
            Err(Malformed(text!("there is more after its end: `{rest}`", rest = excerpt(rest))))
        }
    }
}

/// What the player would read of localised text, or `None` for any other text.
pub fn display_text(text: &str) -> Option<String> {
    let mut parser = StructParser { rest: text };
    parser.text_macro().ok()?.filter(|_| parser.rest.is_empty())
}

/// What a word without quotes means: a boolean, a number, or else text.
pub fn bare_value(word: &str) -> Value {
    if word.eq_ignore_ascii_case("true") {
        Value::Bool(true)
    } else if word.eq_ignore_ascii_case("false") {
        Value::Bool(false)
    } else {
        bare_number(word).map_or_else(|| word.into(), Value::Number)
    }
}

/// Codes like 007 and +86 are not numbers, and nor is a whole number too long to keep its digits.
fn bare_number(word: &str) -> Option<Number> {
    let unsigned = word.strip_prefix('-').unwrap_or(word).as_bytes();
    match unsigned {
        [b'0', b'0'..=b'9', ..] => None,
        [b'0'..=b'9', ..] if unsigned.iter().all(u8::is_ascii_digit) => {
            let signed = word.parse::<i64>().map(Number::from);
            signed.or_else(|_| word.parse::<u64>().map(Number::from)).ok()
        }
        [b'0'..=b'9' | b'.', ..] => Number::from_f64(word.parse().ok()?),
        _ => None,
    }
}

/// A recursive-descent parser. Each method takes what it reads off the front of `rest`.
struct StructParser<'a> {
    rest: &'a str,
}

impl StructParser<'_> {
    /// The next character that is not a space.
    fn peek(&self) -> Option<char> {
        self.rest.trim_start().chars().next()
    }

    /// Takes `wanted` if it is the next character that is not a space.
    fn eat(&mut self, wanted: char) -> bool {
        let Some(rest) = self.rest.trim_start().strip_prefix(wanted) else { return false };
        self.rest = rest;
        true
    }

    fn value(&mut self, depth: usize) -> Result<Value, StructTextError> {
        self.rest = self.rest.trim_start();
        let start = self.rest;
        if self.eat('(') {
            self.struct_or_array(depth + 1)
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

    /// Reads from after the opening bracket. Empty brackets are a struct.
    fn struct_or_array(&mut self, depth: usize) -> Result<Value, StructTextError> {
        if depth > MAX_NESTING {
            return Err(TooDeep);
        }
        let mut fields = Map::new();
        let mut items = Vec::new();
        while !self.eat(')') {
            if self.peek().is_none() {
                return Err(Malformed(text!("a bracket is never closed")));
            }
            match self.field_name()? {
                Some(name) => _ = fields.insert(name, self.value(depth)?),
                None => items.push(self.value(depth)?),
            }
            if !self.eat(',') && !matches!(self.peek(), None | Some(')')) {
                let rest = excerpt(self.rest);
                return Err(Malformed(text!("a comma is missing before `{rest}`", rest)));
            }
        }
        if items.is_empty() {
            Ok(fields.into())
        } else if fields.is_empty() {
            Ok(items.into())
        } else {
            Err(Malformed(text!("some of its values have names and some do not")))
        }
    }

    /// Takes a name and its `=`, or takes nothing if the next value has no name.
    fn field_name(&mut self) -> Result<Option<String>, StructTextError> {
        let start = self.rest;
        let name = if self.eat('"') {
            self.quoted()?
        } else {
            let (name, rest) = start.split_at(start.find(PUNCTUATION).unwrap_or(0));
            self.rest = rest;
            name.trim().into()
        };
        if self.eat('=') {
            return Ok(Some(name));
        }
        self.rest = start;
        Ok(None)
    }

    /// Reads from after the opening quote.
    fn quoted(&mut self) -> Result<String, StructTextError> {
        let unclosed = || Malformed(text!("a quote is never closed"));
        let mut text = String::new();
        let mut characters = self.rest.chars();
        loop {
            match characters.next().ok_or_else(unclosed)? {
                '"' => break,
                '\\' => match characters.next().ok_or_else(unclosed)? {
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

    /// If localised text starts here, takes it and returns its last argument, which players read.
    fn text_macro(&mut self) -> Result<Option<String>, StructTextError> {
        let Some(rest) = TEXT_MACROS.iter().find_map(|name| self.rest.strip_prefix(name)) else {
            return Ok(None);
        };
        self.rest = rest;
        while self.eat('"') {
            let argument = self.quoted()?;
            if self.eat(')') {
                return Ok(Some(argument));
            }
            if !self.eat(',') {
                break;
            }
        }
        Err(Malformed(text!("localised text must be quoted strings between commas")))
    }
}

/// A map is held as a list of two-item lists. Unreal has no arrays of arrays, so nothing else has
/// that shape.
pub fn is_map(value: &Value) -> bool {
    let is_pair = |item: &Value| item.as_array().is_some_and(|pair| pair.len() == 2);
    value.as_array().is_some_and(|items| !items.is_empty() && items.iter().all(is_pair))
}

/// Writes a value as it stands inside a struct.
pub fn struct_text(value: &Value) -> String {
    let bracketed = |parts: Vec<String>| format!("({})", parts.join(","));
    match value {
        Value::Null => "None".into(),
        Value::Bool(true) => "True".into(),
        Value::Bool(false) => "False".into(),
        Value::Number(number) => match number.as_f64() {
            Some(float) if number.is_f64() => float_text(float),
            _ => number.to_string(),
        },
        Value::String(text) if text == "None" || display_text(text).is_some() => text.clone(),
        Value::String(text) => quote(text),
        Value::Array(pairs) if is_map(value) => {
            let entry =
                |pair: &Value| format!("({}, {})", struct_text(&pair[0]), struct_text(&pair[1]));
            bracketed(pairs.iter().map(entry).collect())
        }
        Value::Array(items) => bracketed(items.iter().map(struct_text).collect()),
        Value::Object(fields) => {
            bracketed(fields.iter().map(|(name, value)| field_text(name, value)).collect())
        }
    }
}

fn field_text(name: &str, value: &Value) -> String {
    let needs_quotes = name.is_empty() || name.trim() != name || name.contains(PUNCTUATION);
    let name = if needs_quotes { quote(name) } else { name.into() };
    // Empty brackets would read back as a struct.
    if value.as_array().is_some_and(Vec::is_empty) {
        format!("{name}=")
    } else {
        format!("{name}={}", struct_text(value))
    }
}

/// With Unreal's six decimals, unless the number has more.
fn float_text(number: f64) -> String {
    let six_decimals = format!("{number:.6}");
    if six_decimals.parse() == Ok(number) { six_decimals } else { number.to_string() }
}

/// Puts text in quotes, with Unreal's escapes.
pub fn quote(text: &str) -> String {
    let escaped = text
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('\n', "\\n")
        .replace('\r', "\\r")
        .replace('\t', "\\t");
    format!("\"{escaped}\"")
}
