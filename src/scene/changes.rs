//! A table of settings that says only what differs from another.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use super::{Child, Section, Setting, Value};
use crate::base::language::Text;

/// It has the settings of `T`, each left out until it is given. So a setting that is declared once
/// can be overridden anywhere.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Changes<T> {
    given: BTreeMap<&'static str, Value>,
    of: PhantomData<T>,
}

impl<T: Section> Changes<T> {
    pub fn has(&self, key: &str) -> bool {
        self.given.contains_key(key)
    }

    pub fn apply_to(&self, section: &mut T) {
        for (key, value) in &self.given {
            section.set(key, value).expect("a value is checked when it is given");
        }
    }
}

impl<T: Section + Default> Section for Changes<T> {
    fn settings(&self) -> &'static [Setting] {
        T::default().settings()
    }

    fn get(&self, key: &str) -> Value {
        self.given.get(key).cloned().unwrap_or(Value::Unset)
    }

    fn set(&mut self, key: &str, value: &Value) -> Result<(), Text> {
        if *value == Value::Unset {
            self.given.remove(key);
            return Ok(());
        }
        let mut checked = T::default();
        checked.set(key, value)?;
        self.given.extend(checked.setting(key).map(|setting| (setting.key, checked.get(key))));
        Ok(())
    }

    fn children(&mut self) -> Vec<(&'static str, Child<'_>)> {
        Vec::new()
    }
}
