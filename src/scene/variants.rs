//! Variants: the scene again, with some keys changed for a platform, a language or a player's option.

use std::collections::HashMap;

use super::{ListedValue, Scene, SettingType, Value, ValueKind, label, section};
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::user_text::{excerpt, printable};

pub const MAX_VARIANTS: usize = 16;

/// Keys as `--set` spells them, each with its value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assignments(pub Vec<(String, Value)>);

/// TOML has no word for a key that is left out, so `{}` stands for that.
const LEFT_OUT: Value = Value::Record(Vec::new());

impl SettingType for Assignments {
    const KIND: ValueKind = ValueKind::Assignments;

    fn to_value(&self) -> Value {
        let written = |(key, value): &(String, Value)| {
            (key.clone(), if *value == Value::Unset { LEFT_OUT } else { value.clone() })
        };
        Value::Record(self.0.iter().map(written).collect())
    }

    fn from_value(value: &Value) -> Result<Self, Text> {
        let Value::Record(fields) = value else {
            return Err(value.is_not(text!(
                "keys with their values, like {example}",
                example = "{ \"popup.text_scale\" = 420 }"
            )));
        };
        let read = |(key, value): &(String, Value)| {
            let is_left_out = *value == LEFT_OUT && !key.ends_with(".when");
            (key.clone(), if is_left_out { Value::Unset } else { value.clone() })
        };
        Ok(Self(fields.iter().map(read).collect()))
    }
}

section! {
    pub struct Variant: preview_only {
        /// What the window, `--variant` and the hand-off call it.
        name: String = String::new() => label("Variant name").longest(48);
        /// The keys that it changes, as `--set` spells them. An empty table leaves a key out.
        set: Assignments = Assignments::default() => label("Changes").any_size();
    }
}

impl Variant {
    /// `index` is its place in the scene's list.
    pub fn title(&self, index: usize) -> Text {
        match self.name.trim() {
            "" => text!("Variant {number}", number = index + 1),
            name => printable(name).into(),
        }
    }
}

fn within_variant(problem: Problem, index: usize, title: &Text) -> Problem {
    Problem::new(text!("in {variant}, {problem}", variant = title, problem))
        .in_field(format!("variant.{index}.set"))
}

/// Whether a key is about the scene with all its variants.
fn is_shared(key: &str) -> bool {
    ["format", "check.parts"].contains(&key) || key.starts_with("variant.")
}

impl Scene {
    /// The scene as one variant has it, or with `None` as it is itself. That has no variants of its own.
    pub fn in_variant(&self, index: Option<usize>) -> Self {
        self.try_variant(index).expect("a scene's variants are checked whenever it changes")
    }

    fn try_variant(&self, index: Option<usize>) -> Result<Self> {
        let mut scene = Self { variants: Vec::new(), ..self.clone() };
        for (key, value) in
            index.and_then(|index| self.variants.get(index)).map_or(&[][..], |it| &it.set.0)
        {
            if is_shared(key) {
                return Err(Problem::new(text!(
                    "is the same for every variant; set it in the scene itself"
                ))
                .in_field(key));
            }
            scene.set_at(key, value)?;
        }
        Ok(scene)
    }

    /// The place in the list of the variant with this title, in any case.
    pub fn find_variant(&self, name: &str) -> Result<usize> {
        let titles: Vec<_> =
            self.variants.iter().enumerate().map(|(index, it)| it.title(index).english()).collect();
        titles
            .iter()
            .position(|title| title.to_lowercase() == name.trim().to_lowercase())
            .ok_or_else(|| {
                let name = excerpt(name);
                Problem::new(if titles.is_empty() {
                    text!("there is no variant \"{name}\", as the scene lists none", name)
                } else {
                    text!(
                        "there is no variant \"{name}\"; write one of {names}",
                        name,
                        names = titles.join(", ")
                    )
                })
            })
    }

    /// Those that a variant brings about, and that are not among the scene's `own`.
    pub(super) fn variant_warnings(&self, own: &[Problem]) -> Vec<Problem> {
        let of_variant = |(index, variant): (usize, &Variant)| {
            let warnings = self.try_variant(Some(index)).map_or(Vec::new(), |it| it.warnings());
            let title = variant.title(index);
            warnings
                .into_iter()
                .filter(|it| !own.contains(it))
                .map(move |problem| within_variant(problem, index, &title))
        };
        self.variants.iter().enumerate().flat_map(of_variant).collect()
    }

    pub(super) fn check_variants(&self) -> Result<()> {
        for (index, variant) in self.variants.iter().enumerate() {
            let title = variant.title(index);
            if self.find_variant(&title.english()) != Ok(index) {
                let advice = text!("an earlier variant has this name too; give each its own");
                return Err(Problem::new(advice).in_field(format!("variant.{index}.name")));
            }
            self.try_variant(Some(index))
                .and_then(|scene| scene.validate())
                .map_err(|problem| within_variant(problem, index, &title))?;
        }
        Ok(())
    }

    /// This scene, changed so that one variant of it, or with `None` the scene itself, is `edited`. That
    /// has the list of variants too, which may have been edited in place of all else.
    pub fn with_edit(&self, variant: Option<usize>, mut edited: Self) -> Result<Self> {
        if edited.variants != self.variants {
            return Ok(if variant.is_some() {
                Self { variants: edited.variants, ..self.clone() }
            } else {
                edited
            });
        }
        let mut variants = std::mem::take(&mut edited.variants);
        let mut own = self.in_variant(None);
        let Some(index) = variant else {
            // A key that names an entry by its place must stay with that entry when its list changes.
            let names_an_entry = |(key, _): &(String, Value)| {
                key.split('.').any(|part| part.parse::<usize>().is_ok())
            };
            for (index, variant) in variants
                .iter_mut()
                .enumerate()
                .filter(|(_, it)| it.set.0.iter().any(names_an_entry))
            {
                if !has_same_entries(&own, &edited) {
                    let moved = edited.merged(&own, &self.in_variant(Some(index)), |conflict| {
                        conflict.label.is_some()
                    });
                    variant.set = edited.changes_to(&moved)?;
                }
            }
            return Ok(Self { variants, ..edited });
        };
        own.check.parts.clone_from(&edited.check.parts);
        variants[index].set = own.changes_to(&edited)?;
        Ok(Self { variants, ..own })
    }

    fn changes_to(&self, changed: &Self) -> Result<Assignments> {
        let mut own: HashMap<_, _> =
            self.all_values().into_iter().map(|it| (it.key, it.value)).collect();
        let (mut built, mut changes) = (self.clone(), Vec::new());
        for ListedValue { key, value, .. } in changed.all_values() {
            // The first key of a new entry adds it, and the rest are compared with what that starts as.
            let is_new = !own.contains_key(&key);
            if own.get(&key) != Some(&value) {
                built.set_at(&key, &value)?;
                changes.push((key, value));
            }
            if is_new {
                own.extend(built.all_values().into_iter().map(|it| (it.key, it.value)));
            }
        }
        if built != *changed {
            return Err(Problem::new(text!(
                "a variant can change and add things, but not remove them; do that in the scene itself"
            )));
        }
        Ok(Assignments(changes))
    }
}

/// Whether they differ in one value at most, so that no entry of a list can have moved.
fn has_same_entries(a: &Scene, b: &Scene) -> bool {
    let [a, b] = [a, b].map(Scene::all_values);
    a.len() == b.len()
        && a.iter().zip(&b).filter(|(a, b)| a.key != b.key || a.value != b.value).count() <= 1
}
