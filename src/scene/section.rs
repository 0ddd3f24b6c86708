//! Tables of settings, each declared once by [`section!`] and walked by name everywhere else.

use super::{Setting, Value};
use crate::base::language::Text;

/// One table of the scene file.
pub trait Section {
    /// The declarations of its own settings, without those of the tables inside it.
    fn settings(&self) -> &'static [Setting];
    /// A setting's value, or [`Value::Unset`] for a key that is not among the settings.
    fn get(&self, key: &str) -> Value;
    /// Changes a setting, if the value has the right kind and is within its limits. The error
    /// says what to write instead.
    fn set(&mut self, key: &str, value: &Value) -> Result<(), Text>;
    /// The tables and lists inside it, by their keys.
    fn children(&mut self) -> Vec<(&'static str, Child<'_>)>;

    /// What the window calls those that it shows as forms. The others are edited in place, as the keys
    /// of a close-up are on their timeline.
    fn titles(&self) -> Vec<(&'static str, Text)> {
        Vec::new()
    }

    fn setting(&self, key: &str) -> Option<&'static Setting> {
        self.settings().iter().find(|setting| setting.key == key)
    }

    fn child(&mut self, key: &str) -> Option<Child<'_>> {
        self.children().into_iter().find(|(name, _)| *name == key).map(|(_, child)| child)
    }

    /// Every name that may stand in this table.
    fn keys(&mut self) -> Vec<&'static str> {
        let settings = self.settings().iter().map(|setting| setting.key);
        settings.chain(self.children().into_iter().map(|(name, _)| name)).collect()
    }

    /// What names this entry in its list, if entries have ids.
    fn id(&self) -> Option<(&'static str, Value)> {
        let setting = self.settings().iter().find(|setting| setting.is_id)?;
        Some((setting.key, self.get(setting.key)))
    }
}

impl<T: Section> Section for &mut T {
    fn settings(&self) -> &'static [Setting] {
        T::settings(self)
    }

    fn get(&self, key: &str) -> Value {
        T::get(self, key)
    }

    fn set(&mut self, key: &str, value: &Value) -> Result<(), Text> {
        T::set(self, key, value)
    }

    fn children(&mut self) -> Vec<(&'static str, Child<'_>)> {
        T::children(self)
    }

    fn titles(&self) -> Vec<(&'static str, Text)> {
        T::titles(self)
    }
}

/// A table or a list inside a [`Section`].
pub enum Child<'a> {
    Table(Box<dyn Section + 'a>),
    List { entries: &'a mut dyn SectionList, limit: usize },
}

/// A `[[list]]` of the scene file.
pub trait SectionList {
    fn entries(&mut self) -> Vec<&mut dyn Section>;
    fn push_default(&mut self) -> &mut dyn Section;
    /// Leaves only the entries at these places, in this order.
    fn keep_in_order(&mut self, places: &[usize]);

    /// An entry with every default, outside the list.
    fn blank(&self) -> Box<dyn Section>;
}

impl<T: Section + Default + 'static> SectionList for Vec<T> {
    fn keep_in_order(&mut self, places: &[usize]) {
        *self = places.iter().map(|&place| std::mem::take(&mut self[place])).collect();
    }

    fn entries(&mut self) -> Vec<&mut dyn Section> {
        self.iter_mut().map(|entry| entry as &mut dyn Section).collect()
    }

    fn push_default(&mut self) -> &mut dyn Section {
        self.push_mut(T::default())
    }

    fn blank(&self) -> Box<dyn Section> {
        Box::new(T::default())
    }
}

/// A key's full name as messages and `--set` spell it: `camera.fov`, `member.0.name`.
pub fn join_key(table: &str, key: impl std::fmt::Display) -> String {
    if table.is_empty() { key.to_string() } else { format!("{table}.{key}") }
}

/// Declares a struct together with its defaults, limits, labels and help.
///
/// A setting is `key: Type = default => label(..)..;`, and its doc comment is the help that users
/// see. `tables` are the sections inside this one, and `lists` its `[[lists]]` with their limits.
/// Either may have `=> title`.
/// `includes` adds another section's settings and tables, which in the file stand beside this one's own. Where
/// both have a key, it is this one's.
/// `laid_out_by` has fields whose keys a function of them gives, where those are not plain tables.
/// `pub struct Name: preview_only` gives that mark to each of its own settings.
/// `as "key"` gives the name in the file where that differs from the field's.
macro_rules! section {
    (
        $(#[$meta:meta])*
        pub struct $name:ident $(: $mark:ident)? {
            $($(#[doc = $help:literal])+ $key:ident: $type:ty = $default:expr => $setting:expr;)*
        }
        $(includes { $included:ident: $included_type:ty; })?
        $(laid_out_by $layout:path { $($laid_out:ident: $laid_out_type:ty => $laid_out_titles:expr;)* })?
        $(tables { $($table:ident $(as $table_key:literal)?: $table_type:ty $(=> $table_title:expr)?;)* })?
        $(lists { $($list:ident as $list_key:literal: [$entry:ty; $limit:expr] $(=> $list_title:expr)?;)* })?
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[doc = $help])+ pub $key: $type,)*
            $(pub $included: $included_type,)?
            $($(pub $laid_out: $laid_out_type,)*)?
            $($(pub $table: $table_type,)*)?
            $($(pub $list: Vec<$entry>,)*)?
        }

        impl Default for $name {
            fn default() -> Self {
                Self {
                    $($key: $default,)*
                    $($included: Default::default(),)?
                    $($($laid_out: Default::default(),)*)?
                    $($($table: Default::default(),)*)?
                    $($($list: Vec::new(),)*)?
                }
            }
        }

        impl $name {
            /// Without those that it includes.
            pub const OWN_SETTINGS: &[$crate::scene::Setting] = {
                #[allow(dead_code, reason = "a section may have only tables")]
                const fn marked(setting: $crate::scene::Setting) -> $crate::scene::Setting {
                    setting$(.$mark())?
                }
                &[$($crate::scene::Setting {
                    key: stringify!($key),
                    kind: <$type as $crate::scene::SettingType>::KIND,
                    help: concat!($($help),+).trim_ascii(),
                    ..marked($setting)
                }),*]
            };

            #[allow(dead_code, reason = "only a section that includes another asks")]
            fn declares(key: &str) -> bool {
                Self::OWN_SETTINGS.iter().any(|setting| setting.key == key)
            }
        }

        impl $crate::scene::Section for $name {
            fn settings(&self) -> &'static [$crate::scene::Setting] {
                let settings = Self::OWN_SETTINGS;
                $(
                    static BOTH: std::sync::OnceLock<Vec<$crate::scene::Setting>> = std::sync::OnceLock::new();
                    let settings = BOTH.get_or_init(|| {
                        let included = self.$included.settings().iter().filter(|it| !Self::declares(it.key));
                        settings.iter().chain(included).copied().collect()
                    });
                )?
                settings
            }

            fn get(&self, key: &str) -> $crate::scene::Value {
                $(if !Self::declares(key) {
                    return self.$included.get(key);
                })?
                match key {
                    $(stringify!($key) => $crate::scene::SettingType::to_value(&self.$key),)*
                    _ => $crate::scene::Value::Unset,
                }
            }

            fn set(
                &mut self,
                key: &str,
                value: &$crate::scene::Value,
            ) -> Result<(), $crate::base::language::Text> {
                $(if !Self::declares(key) {
                    return self.$included.set(key, value);
                })?
                let unknown = $crate::base::language::text!("there is no such setting");
                let setting = self.setting(key).ok_or(unknown)?;
                setting.check_limits(value)?;
                $(if key == stringify!($key) {
                    self.$key = $crate::scene::SettingType::from_value(value)?;
                })*
                Ok(())
            }

            fn children(&mut self) -> Vec<(&'static str, $crate::scene::Child<'_>)> {
                let children = [
                    $($((
                        // The first of these is the key after `as`, if there is one.
                        [$($table_key,)? stringify!($table)][0],
                        $crate::scene::Child::Table(Box::new(&mut self.$table)),
                    ),)*)?
                    $($((
                        $list_key,
                        $crate::scene::Child::List { entries: &mut self.$list, limit: $limit },
                    ),)*)?
                ];
                $(let children = $layout($(&mut self.$laid_out),*).into_iter().chain(children);)?
                $(let children = self.$included.children().into_iter().chain(children);)?
                children.into_iter().collect()
            }

            fn titles(&self) -> Vec<(&'static str, $crate::base::language::Text)> {
                [
                    $($($laid_out_titles.to_vec(),)*)?
                    $($([$($table_title)?].map(|it| ([$($table_key,)? stringify!($table)][0], it)).to_vec(),)*)?
                    $($([$($list_title)?].map(|it| ($list_key, it)).to_vec(),)*)?
                    Vec::new(),
                ]
                .concat()
            }
        }
    };
}
pub(crate) use section;
