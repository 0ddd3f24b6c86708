//! What is known about one setting, apart from its value.

use glam::DVec3;

use super::{Value, ValueKind};
use crate::base::files;
use crate::base::language::{Text, text};
use crate::base::rounding::to_decimals;

/// The largest size of a number that declares no limits. In cm it is far enough for any level, and
/// small enough that squares and sums lose nothing that could be seen.
const WORLD_LIMIT: f64 = 1e9;

/// The nearest point that a scene can hold.
pub fn within_the_world(point: DVec3) -> DVec3 {
    point.clamp(DVec3::splat(-WORLD_LIMIT), DVec3::splat(WORLD_LIMIT))
}

/// What it takes to get a tuned value into the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InGame {
    /// It only sets up the preview, so the hand-off leaves it out.
    PreviewOnly,
    /// It mirrors the game's own data or behaviour, which we know no name for.
    Mirrored,
    /// The game has it, under this name.
    Named(&'static str),
    /// The game has no such setting: a programmer must add it.
    NeedsCode,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LinkKind {
    Picture,
    /// A part of the game's interface, with its alpha.
    Overlay,
    /// A picture or a video.
    Footage,
    /// A panorama that gives light.
    Sky,
    /// Painted characters.
    Sheet,
    /// A picture that is drawn in a popup as it is.
    Icon,
    Font,
    CurveFolder,
}

/// One setting's declaration. The file, `--set`, the inspector, the schema and the reference in the
/// manual all follow from it.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// Its name in the file.
    pub key: &'static str,
    pub kind: ValueKind,
    pub label: &'static str,
    pub help: &'static str,
    pub unit: &'static str,
    /// Whether 1 is the whole, so that people are shown a percentage.
    pub is_share: bool,
    /// A value outside these is an error. They apply to each number of a vector.
    pub limits: (f64, f64),
    /// The useful part of `limits`, for a slider.
    pub slider: Option<(f64, f64)>,
    /// The names of a vector's numbers, or the extensions of a file.
    pub parts: &'static [&'static str],
    /// The most characters that text may have.
    pub longest: usize,
    pub in_game: InGame,
    /// Whether this names its entry in a list, and so must be given and unique.
    pub is_id: bool,
    /// Whether it sets up the fight or the picture, and so is the same before and after tuning.
    pub is_fact: bool,
    /// How its file is read, unless that depends on other settings.
    pub link: Option<LinkKind>,
}

/// Starts a setting's declaration.
pub const fn label(label: &'static str) -> Setting {
    Setting {
        key: "",
        kind: ValueKind::Text,
        label,
        help: "",
        unit: "",
        is_share: false,
        limits: (-WORLD_LIMIT, WORLD_LIMIT),
        slider: None,
        parts: &[],
        longest: usize::MAX,
        in_game: InGame::Mirrored,
        is_id: false,
        is_fact: false,
        link: None,
    }
}

/// Starts the declaration of a setting that stands in for one of `declared`, with its limits and marks.
pub const fn in_place_of(declared: &[Setting], key: &str, label: &'static str) -> Setting {
    match declared {
        [first, ..] if first.key.eq_ignore_ascii_case(key) => Setting { label, ..*first },
        [_, rest @ ..] => in_place_of(rest, key, label),
        [] => panic!("no setting has this key"),
    }
}

impl Setting {
    pub const fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    pub const fn cm(self) -> Self {
        self.unit("cm")
    }

    pub const fn percent(self) -> Self {
        Self { is_share: true, ..self }
    }

    /// A length that must be above zero.
    pub const fn size(self) -> Self {
        self.cm().limits(0.001, 1e6)
    }

    /// A length of time of up to an hour, with a slider that reaches `longest`.
    pub const fn duration(self, longest: f64) -> Self {
        self.unit("s").limits(0.0, 3600.0).slider(0.0, longest)
    }

    pub const fn limits(self, min: f64, max: f64) -> Self {
        Self { limits: (min, max), ..self }
    }

    pub const fn slider(self, min: f64, max: f64) -> Self {
        Self { slider: Some((min, max)), ..self }
    }

    /// Limits that are also the slider's ends.
    pub const fn range(self, min: f64, max: f64) -> Self {
        self.limits(min, max).slider(min, max)
    }

    pub const fn parts(self, parts: &'static [&'static str]) -> Self {
        Self { parts, ..self }
    }

    pub const fn longest(self, longest: usize) -> Self {
        Self { longest, ..self }
    }

    /// Marks a setting that the game has too, under this name.
    pub const fn game(self, name: &'static str) -> Self {
        Self { in_game: InGame::Named(name), ..self }
    }

    /// Marks a setting that a programmer must add to the game.
    pub const fn needs_code(self) -> Self {
        Self { in_game: InGame::NeedsCode, ..self }
    }

    /// Marks a setting that the game has no use for.
    pub const fn preview_only(self) -> Self {
        Self { in_game: InGame::PreviewOnly, ..self }
    }

    pub const fn fact(self) -> Self {
        Self { is_fact: true, ..self }
    }

    pub const fn links(self, kind: LinkKind) -> Self {
        Self { link: Some(kind), ..self }
    }

    /// Lifts the limits, for a number that only names something.
    pub const fn any_size(self) -> Self {
        self.limits(f64::MIN, f64::MAX)
    }

    /// Marks the setting that names its entry in a list.
    pub const fn id(self) -> Self {
        Self { is_id: true, ..self.any_size() }
    }

    pub fn check_limits(&self, value: &Value) -> Result<(), Text> {
        let (min, max) = self.limits;
        match value {
            Value::List(items) => items.iter().try_for_each(|item| self.check_limits(item)),
            Value::Record(fields) => {
                fields.iter().try_for_each(|(_, field)| self.check_limits(field))
            }
            Value::Text(text) if text.chars().count() > self.longest => {
                Err(value.is_not(text!("at most {limit} characters", limit = self.longest)))
            }
            _ if value.as_number().is_some_and(|number| number < min || number > max) => {
                Err(value.is_not(self.describe_limits()))
            }
            _ => Ok(()),
        }
    }

    /// One of its values, in the inspector's words.
    pub fn describe(&self, value: &Value) -> Text {
        let with_unit = |amount: Text| {
            let gap = if ["", "°", "×"].contains(&self.unit) { "" } else { " " };
            Text::join([amount, Text::declared(self.unit)], gap)
        };
        match (self.kind, value) {
            (_, Value::Unset) => text!("Not set"),
            (_, &Value::Number(share)) if self.is_share => {
                format!("{}%", to_decimals(share * 100.0, 4)).into()
            }
            (_, Value::Flag(true)) => text!("On"),
            (_, Value::Flag(false)) => text!("Off"),
            (_, Value::Path(path)) => files::name_of(path).into(),
            (ValueKind::Choice(options) | ValueKind::Choices(options), Value::Text(key)) => {
                let option = options.iter().find(|(own, _)| own == key);
                option.map_or(key.as_str().into(), |(_, label)| Text::declared(label))
            }
            (ValueKind::Stops, Value::List(stops)) => text!("Stops: {count}", count = stops.len()),
            (ValueKind::Curve, Value::List(keys)) if keys.len() == 1 => text!("A level curve"),
            (ValueKind::Curve, Value::List(keys)) => {
                text!("A curve of {count} keys", count = keys.len())
            }
            (ValueKind::Conditions, Value::Record(columns)) => {
                let condition = |(column, values): &(String, Value)| {
                    Text::join([column.as_str().into(), self.describe(values)], ": ")
                };
                Text::join(columns.iter().map(condition), "; ")
            }
            (_, Value::Text(text)) if text.is_empty() => text!("Nothing"),
            (_, Value::List(items)) => {
                let bare = self.unit("");
                with_unit(Text::join(items.iter().map(|item| bare.describe(item)), ", "))
            }
            _ => with_unit(value.to_string().into()),
        }
    }

    fn describe_limits(&self) -> Text {
        let (min, max) = self.limits;
        match self.unit {
            "" => text!("a number from {min} to {max}", min, max),
            unit => {
                text!("a number from {min} to {max} {unit}", min, max, unit = Text::declared(unit))
            }
        }
    }
}
