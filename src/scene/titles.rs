//! The titles that the server awards in the results.

use super::{Scene, Stat, label, section};
use crate::base::language::{Text, text};
use crate::base::user_text::excerpt;

pub const MAX_TITLES: usize = 32;
const DEFAULT_TITLES: [(Text, Option<Stat>); 4] = [
    (text!("MVP"), None),
    (text!("Top damage"), Some(Stat::Damage)),
    (text!("Bulwark"), Some(Stat::DamageTaken)),
    (text!("Lifesaver"), Some(Stat::Healing)),
];

section! {
    pub struct Title {
        /// Shown on the MVP screen and on its holder's card.
        name: String = String::new() => label("Title");
        /// Its data type. The holder of a title that has none is the MVP.
        stat: Option<Stat> = None => label("For the most");
        /// 1 goes to whoever has the most, 2 to the next, and so on.
        level: i64 = 1 => label("Level").range(1.0, 8.0);
    }
}

impl Title {
    /// A title without a name is called after its statistic.
    pub fn shown_name(&self) -> Text {
        match (self.name.trim(), self.stat) {
            ("", None) => text!("MVP"),
            ("", Some(stat)) => stat.label(),
            (name, _) => excerpt(name).into(),
        }
    }
}

/// A title as it is awarded and shown. Unlike a [`Title`], it can have a name that is translated.
#[derive(Clone, Debug, PartialEq)]
pub struct TitleInUse {
    pub name: Text,
    pub stat: Option<Stat>,
    pub level: i64,
}

impl Scene {
    /// The scene's own titles, or the default ones if it has none.
    pub fn titles_in_use(&self) -> Vec<TitleInUse> {
        if self.titles.is_empty() {
            return DEFAULT_TITLES.map(|(name, stat)| TitleInUse { name, stat, level: 1 }).into();
        }
        let in_use =
            |it: &Title| TitleInUse { name: it.shown_name(), stat: it.stat, level: it.level };
        self.titles.iter().map(in_use).collect()
    }
}
