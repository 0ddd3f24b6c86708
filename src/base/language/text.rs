//! A message that has not been put into any language yet.

use std::path::{Path, PathBuf};

use super::Language;

/// Makes one of our own messages: `text!("{name} is {height:.0} cm tall", name, height = body.height)`.
///
/// Every argument is named, so that a translation can use them in any order. An argument is
/// anything that is [`ToText`].
macro_rules! text {
    ($english:literal $(,)?) => {
        $crate::base::language::Text::declared($crate::base::language::check_arguments!($english))
    };
    ($english:literal, $($name:ident $(= $value:expr)?),+ $(,)?) => {
        $crate::base::language::Text::template(
            $crate::base::language::check_arguments!($english, $($name),+),
            vec![$((stringify!($name), $crate::base::language::text!(@argument $name $($value)?))),+],
        )
    };
    (@argument $name:ident) => { $crate::base::language::ToText::to_text(&$name) };
    (@argument $name:ident $value:expr) => { $crate::base::language::ToText::to_text(&$value) };
}
pub(crate) use text;

/// Something to say, in whichever language it comes to be shown.
///
/// [`text!`] makes our own words, which are translated. A `String` or a `&str` becomes a text that
/// is shown as it is, so nothing that a user wrote is ever translated or taken for a template.
///
/// It is not `Display`, so that English cannot reach the window by accident.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Text(Content);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Content {
    Declared(&'static str),
    Template(Box<Template>),
    Verbatim(Box<str>),
    /// A library's own words, which are only ever English.
    Foreign(Box<str>),
    Path(Box<Path>),
    /// The bits of an `f64`, which is rounded by the template that it is an argument of.
    Number(u64),
    Sequence(Box<[Text]>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Template {
    english: &'static str,
    arguments: Vec<(&'static str, Text)>,
}

impl Text {
    /// Our own words that are declared elsewhere, such as a setting's label.
    pub const fn declared(english: &'static str) -> Self {
        Self(Content::Declared(english))
    }

    /// For [`text!`], which has checked the arguments against the template.
    pub fn template(english: &'static str, arguments: Vec<(&'static str, Self)>) -> Self {
        Self(Content::Template(Box::new(Template { english, arguments })))
    }

    /// What a library or the system says went wrong. Another language points to the log, which has it.
    pub fn foreign(error: impl std::fmt::Display) -> Self {
        Self(Content::Foreign(error.to_string().into()))
    }

    /// The parts one after another, with `separator` between each two.
    pub fn join(parts: impl IntoIterator<Item = impl ToText>, separator: &'static str) -> Self {
        let separator = match separator {
            ", " => text!(", "),
            ": " => text!(": "),
            "; " => text!("; "),
            other => other.into(),
        };
        let pairs = parts.into_iter().flat_map(|part| [separator.clone(), part.to_text()]);
        Self(Content::Sequence(pairs.skip(1).collect()))
    }

    /// The same with only the name of each file. A folder tells others of this machine and its user.
    pub fn without_folders(&self) -> Self {
        match &self.0 {
            Content::Path(path) => {
                path.file_name().unwrap_or(path.as_os_str()).display().to_string().into()
            }
            Content::Sequence(parts) => {
                Self(Content::Sequence(parts.iter().map(Self::without_folders).collect()))
            }
            Content::Template(template) => {
                let arguments =
                    template.arguments.iter().map(|(name, it)| (*name, it.without_folders()));
                Self::template(template.english, arguments.collect())
            }
            Content::Declared(_)
            | Content::Verbatim(_)
            | Content::Foreign(_)
            | Content::Number(_) => self.clone(),
        }
    }

    pub fn english(&self) -> String {
        self.in_language(Language::English)
    }

    pub fn in_language(&self, language: Language) -> String {
        match &self.0 {
            Content::Declared(english) => language.look_up(english).into(),
            Content::Template(template) => template.fill(language),
            Content::Verbatim(text) => text.to_string(),
            Content::Foreign(text) if language == Language::English => text.to_string(),
            Content::Foreign(_) => text!("the log has the details").in_language(language),
            Content::Path(path) => path.display().to_string(),
            Content::Number(bits) => as_people_write(f64::from_bits(*bits)),
            Content::Sequence(parts) => {
                parts.iter().map(|part| part.in_language(language)).collect()
            }
        }
    }
}

/// With an exponent where that saves counting zeros: 1e30, but 3600 and 16777217.
fn as_people_write(number: f64) -> String {
    const DIGITS_SAVED: usize = 4;
    let (plain, with_exponent) = (number.to_string(), format!("{number:e}"));
    if with_exponent.len() + DIGITS_SAVED < plain.len() { with_exponent } else { plain }
}

impl Template {
    fn fill(&self, language: Language) -> String {
        let wording = language.look_up(self.english);
        let filled = strfmt::strfmt_map(wording, |mut place: strfmt::Formatter| {
            match self.arguments.iter().find(|(name, _)| *name == place.key) {
                Some((_, Text(Content::Number(bits)))) if place.precision().is_some() => {
                    place.f64(f64::from_bits(*bits))
                }
                Some((_, argument)) => place.str(&argument.in_language(language)),
                None => place.skip(),
            }
        });
        // A test fills every template in the catalogue, but a slip there must not end the program.
        filled.unwrap_or_else(|_| wording.into())
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::declared("")
    }
}

/// JSON is for programs, so it is always in English.
impl serde::Serialize for Text {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.english())
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self(Content::Verbatim(text.into()))
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self(Content::Verbatim(text.into()))
    }
}

/// Something that knows which language its reader wants.
pub trait Translator {
    fn language(&self) -> Language;

    fn translate(&self, text: impl ToText) -> String {
        text.to_text().in_language(self.language())
    }
}

impl Translator for Language {
    fn language(&self) -> Language {
        *self
    }
}

/// A value that can stand in a message.
pub trait ToText {
    fn to_text(&self) -> Text;
}

impl ToText for Text {
    fn to_text(&self) -> Text {
        self.clone()
    }
}

impl<T: ToText + ?Sized> ToText for &T {
    fn to_text(&self) -> Text {
        T::to_text(self)
    }
}

impl ToText for f64 {
    fn to_text(&self) -> Text {
        Text(Content::Number(self.to_bits()))
    }
}

impl ToText for f32 {
    fn to_text(&self) -> Text {
        f64::from(*self).to_text()
    }
}

impl ToText for Path {
    fn to_text(&self) -> Text {
        Text(Content::Path(self.into()))
    }
}

impl ToText for PathBuf {
    fn to_text(&self) -> Text {
        self.as_path().to_text()
    }
}

/// Lets these types stand in a message as `Display` writes them, in every language.
macro_rules! shown_as_it_is {
    ($($type:ty),*) => {$(
        impl $crate::base::language::ToText for $type {
            fn to_text(&self) -> $crate::base::language::Text {
                self.to_string().into()
            }
        }
    )*};
}
pub(crate) use shown_as_it_is;
shown_as_it_is!(str, String, char, i32, i64, u8, u32, u64, usize);

impl ToText for std::io::Error {
    fn to_text(&self) -> Text {
        match self.kind() {
            std::io::ErrorKind::PermissionDenied => text!("permission denied"),
            _ => Text::foreign(self),
        }
    }
}
