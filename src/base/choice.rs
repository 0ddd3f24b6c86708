//! Enums that users choose from, each declared once with its names and labels.

/// What [`choice!`] declares, for code that handles any such enum.
pub trait Choice: Copy + 'static {
    const VARIANTS: &[Self];
    /// Each variant's name in a file and its label in English, in the order of [`Self::VARIANTS`].
    const OPTIONS: &[(&str, &str)];

    /// Its place in both lists.
    fn index(self) -> usize;
}

/// Declares an enum that a setting can hold: `Variant = "name in the file", "Label";`.
macro_rules! choice {
    (
        $(#[$meta:meta])*
        pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $key:literal, $label:literal;)* }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($(#[$variant_meta])* $variant,)*
        }

        #[allow(dead_code, reason = "not every enum needs all three")]
        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in a file.
            pub fn key(self) -> &'static str {
                [$($key),*][self as usize]
            }

            /// Its name for people.
            pub const fn label(self) -> $crate::base::language::Text {
                $crate::base::language::Text::declared([$($label),*][self as usize])
            }
        }

        impl $crate::base::language::ToText for $name {
            fn to_text(&self) -> $crate::base::language::Text {
                self.label()
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.key())
            }
        }

        impl $crate::base::choice::Choice for $name {
            const VARIANTS: &[Self] = Self::ALL;
            const OPTIONS: &[(&str, &str)] = &[$(($key, $label)),*];

            fn index(self) -> usize {
                self as usize
            }
        }
    };
}
pub(crate) use choice;
