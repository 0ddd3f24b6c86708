//! The artist's own styles, each with the hits that it is for.

use std::collections::HashSet;

pub use curtaincall_runtime::popups::MAX_RULES;

use super::setting::in_place_of;
use super::{
    Changes, CrowdSettings, GlyphSettings, LetteringSettings, LooseText, MotionSettings,
    PartSettings, Section, SettingType, TextStyle, Value, ValueKind, label, section,
};
use crate::base::color::Color;
use crate::base::language::{Text, text};
use crate::base::user_text::{excerpt, name_or};

pub const MAX_TAGS: usize = 16;

/// A hit meets it by having any of the values in the column.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub column: String,
    pub values: Vec<String>,
}

impl Condition {
    /// The value that stands for any cell that is not empty.
    pub const ANY: &str = curtaincall_runtime::popups::ANY;
}

/// A hit must meet them all.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Conditions(pub Vec<Condition>);

impl Conditions {
    /// A file could hold only one of two conditions on the same column.
    pub(super) fn check(&self) -> Result<(), Text> {
        let mut columns = HashSet::new();
        let Some(repeated) = self.0.iter().find(|it| !columns.insert(&it.column)) else {
            return Ok(());
        };
        Err(text!(
            "names {column} twice; list its values together",
            column = excerpt(&repeated.column)
        ))
    }

    /// TOML reads `result.element = "fire"` as a table inside a table, but it names one column.
    fn add(&mut self, column: String, value: &Value) -> Result<(), Text> {
        let values = match value {
            Value::Record(fields) => {
                return fields
                    .iter()
                    .try_for_each(|(key, it)| self.add(format!("{column}.{key}"), it));
            }
            Value::List(_) => Vec::<LooseText>::from_value(value)?,
            one => vec![LooseText::from_value(one)?],
        };
        self.0.push(Condition { column, values: values.into_iter().map(|it| it.0).collect() });
        Ok(())
    }
}

impl SettingType for Conditions {
    const KIND: ValueKind = ValueKind::Conditions;

    fn to_value(&self) -> Value {
        let field = |Condition { column, values }: &Condition| match &values[..] {
            [only] => (column.clone(), only.to_value()),
            _ => (column.clone(), values.to_value()),
        };
        Value::Record(self.0.iter().map(field).collect())
    }

    fn from_value(value: &Value) -> Result<Self, Text> {
        let Value::Record(fields) = value else {
            let example = "{ element = \"fire\" }";
            return Err(value.is_not(text!("columns with their values, like {example}", example)));
        };
        let mut conditions = Self::default();
        fields.iter().try_for_each(|(column, it)| conditions.add(column.clone(), it))?;
        Ok(conditions)
    }
}

section! {
    pub struct PopupRule {
        /// What you call it.
        name: String = String::new() => label("Rule name");
        /// The hits that it is for, by any of the log's columns, or by tier, kind, critical and side.
        when: Conditions = Conditions::default() => label("When").any_size().needs_code();
        /// It is only for numbers of at least this. A merged total takes its look as it grows.
        amount_from: Option<f64> = None => label("Amount from").limits(0.0, 1e30).slider(1.0, 1e6).needs_code();
        /// It is only for numbers below this.
        amount_below: Option<f64> = None => label("Amount below").limits(0.0, 1e30).slider(1.0, 1e6).needs_code();
        /// These hits show nothing, and add to no total.
        hide: bool = false => label("Hide").needs_code();
        /// For these hits, in place of the crowd's and the target's. 0 merges none.
        merge_window: Option<f64> = None => in_place_of(CrowdSettings::OWN_SETTINGS, "merge_window", "Own merge");
        /// The name of a lane that these hits go to, in place of their target.
        lane: Option<String> = None => label("Lane").needs_code();
        /// The fill. It replaces a gradient too, unless the rule has its own.
        color: Option<Color> = None => label("Colour").needs_code();
    }
    includes {
        style: Changes<TextStyle>;
    }
    tables {
        motion: Changes<MotionSettings>;
        font: Changes<LetteringSettings>;
        parts: Changes<PartSettings>;
        glyphs: Changes<GlyphSettings>;
    }
}

impl PopupRule {
    /// Its text and its label, which may both quote columns.
    pub fn templates(&self) -> String {
        format!("{}\n{}", self.style.get("text"), self.parts.get("label"))
    }

    /// `usual` if the rule is for that amount, and otherwise one that it is for.
    pub fn amount_like(&self, usual: f32) -> f32 {
        let (least, end) = (
            self.amount_from.unwrap_or(0.0) as f32,
            self.amount_below.map_or(f32::MAX, |it| it as f32),
        );
        match usual {
            _ if usual >= end => least.midpoint(end),
            _ => usual.max(least),
        }
    }

    pub fn title(&self, index: usize) -> Text {
        name_or(&self.name, text!("Rule"), index as i64 + 1)
    }
}

section! {
    /// A column that the stream and the fight make up, so that rules can be tried with no log.
    pub struct MadeUpTag: preview_only {
        /// The column's name, as rules write it.
        column: String = String::new() => label("Tag");
        /// What it may hold. Each is as likely as the others, so list one twice to make it commoner.
        values: Vec<LooseText> = Vec::new() => label("Values");
        /// The share of hits that have one of them.
        share: f64 = 1.0 => label("Share of hits").range(0.0, 1.0);
    }
}
