//! Declares some settings once, for both their full form and the changes that a tier or a rule makes.

/// `always` and `optional` are as they say. `later` has those that data of an earlier version lacks, and
/// `tables` has other such structs, each with its changes.
macro_rules! changeable {
    (
        $(#[$meta:meta])*
        pub struct $name:ident / $changes:ident {
            always { $($field:ident: $kind:ty,)* }
            later { $($later:ident: $later_kind:ty,)* }
            optional { $($optional:ident: $optional_kind:ty,)* }
            tables { $($table:ident: $table_kind:ident / $table_changes:ident,)* }
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $(pub $field: $kind,)*
            $(#[serde(default)] pub $later: $later_kind,)*
            $(#[serde(skip_serializing_if = "Option::is_none")] pub $optional: Option<$optional_kind>,)*
            $(#[serde(default)] pub $table: $table_kind,)*
        }

        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $changes {
            $(#[serde(skip_serializing_if = "Option::is_none")] pub $field: Option<$kind>,)*
            $(#[serde(skip_serializing_if = "Option::is_none")] pub $later: Option<$later_kind>,)*
            $(#[serde(skip_serializing_if = "Option::is_none")] pub $optional: Option<$optional_kind>,)*
            $(#[serde(default, skip_serializing_if = "super::changeable::is_empty")] pub $table: $table_changes,)*
        }

        impl $name {
            pub(super) fn take_given(&mut self, changes: &$changes) {
                $(if let Some(given) = &changes.$field {
                    self.$field.clone_from(given);
                })*
                $(if let Some(given) = &changes.$later {
                    self.$later.clone_from(given);
                })*
                $(if changes.$optional.is_some() {
                    self.$optional.clone_from(&changes.$optional);
                })*
                $(self.$table.take_given(&changes.$table);)*
            }
        }
    };
}
pub(super) use changeable;

pub(super) fn is_empty<T: Default + PartialEq>(changes: &T) -> bool {
    *changes == T::default()
}
