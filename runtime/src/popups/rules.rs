//! The artist's own styles, and which hits each is for.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{AppearanceChanges, HitClass, PopupData, Style, quoted_columns};

/// One bit for each rule, by its place.
pub type RuleSet = u64;
pub const MAX_RULES: usize = RuleSet::BITS as usize;

/// The value that stands for any cell that is not empty.
pub const ANY: &str = "*";
/// The two columns that follow from a hit itself. A kind is one of [`PLAIN_KINDS`], or a word.
pub const KIND: &str = "kind";
pub const SIDE: &str = "side";
pub const PLAIN_KINDS: [&str; 2] = ["damage", "heal"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub name: String,
    /// Merging may change a popup's tier, so this is asked of the popup and not of the hit.
    pub tiers: Vec<Style>,
    /// By each column's [`plain_name`], the values of which a hit must have one.
    pub when: BTreeMap<String, Vec<String>>,
    /// The least amount that it is for, and the amount from which it no longer is. Merging changes a
    /// popup's amount, so these too are asked of the popup.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub amount_from: Option<f32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub amount_below: Option<f32>,
    #[serde(default)]
    pub handling: Handling,
    pub changes: AppearanceChanges,
}

/// What becomes of a hit, as against how it is drawn. The hit's own tier and amount decide it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Handling {
    pub hide: bool,
    /// It stands in for the target's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub merge_window: Option<f64>,
    /// An index into the lanes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lane: Option<u8>,
}

impl Rule {
    pub fn allows_amount(&self, amount: f32) -> bool {
        self.amount_from.is_none_or(|least| amount >= least)
            && self.amount_below.is_none_or(|end| amount < end)
    }

    /// Whether it is for a hit that has this in one column, whatever it has in the others.
    pub fn allows(&self, column: &str, cell: &str) -> bool {
        self.when.get(column).is_none_or(|values| is_met_by(values, cell))
    }
}

/// What rules can ask about a hit besides its tags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct HitTraits {
    pub side: Side,
    pub is_heal: bool,
    pub has_amount: bool,
}

impl PopupData {
    /// `tagged` has the hit's cells, after their plain columns.
    pub fn class_of(&self, traits: HitTraits, tagged: &[(&str, &str)]) -> HitClass {
        let tag_in = |column: &str| tagged.iter().find(|it| it.0 == column).map(|it| it.1);
        let is_word = |cell: &&str| {
            !cell.is_empty() && !PLAIN_KINDS.iter().any(|kind| is_same_cell(kind, cell))
        };
        // The atlas has a word as it was declared.
        let as_declared = |word| {
            self.words
                .iter()
                .find(|it| *it == word)
                .or(self.words.iter().find(|it| is_same_cell(it, word)))
        };
        let word =
            tag_in(KIND).filter(is_word).map(|word| as_declared(word).map_or(word, String::as_str));
        let cell = |column: &str| match column {
            KIND => word.unwrap_or(PLAIN_KINDS[usize::from(traits.is_heal)]),
            SIDE => Side::KEYS[traits.side as usize],
            _ => tag_in(column).unwrap_or(""),
        };
        let rules = self
            .rules_where(|rule| rule.when.keys().all(|column| rule.allows(column, cell(column))));
        HitClass {
            rules,
            cells: self
                .columns_quoted_under(rules)
                .map(|column| (column.clone(), cell(&column).into()))
                .collect(),
            word: word.map(|word| (word.into(), traits.has_amount)),
        }
    }

    /// The plain names of the columns that the text of a tier, or of one of these rules, quotes.
    pub fn columns_quoted_under(&self, rules: RuleSet) -> impl Iterator<Item = String> {
        let texts = self
            .tiers
            .values()
            .chain(self.changes_of(rules))
            .flat_map(|it| it.text.iter().chain(&it.parts.label));
        texts
            .chain([&self.base.text, &self.base.parts.label])
            .flat_map(|text| quoted_columns(text))
            .map(plain_name)
    }

    /// Any of the rules can hide a hit, and otherwise the last that has a say wins.
    pub fn handling(&self, rules: RuleSet) -> Handling {
        self.among(rules).map(|rule| rule.handling).fold(Handling::default(), |earlier, own| {
            Handling {
                hide: earlier.hide || own.hide,
                merge_window: own.merge_window.or(earlier.merge_window),
                lane: own.lane.or(earlier.lane),
            }
        })
    }

    pub(super) fn changes_of(&self, rules: RuleSet) -> impl Iterator<Item = &AppearanceChanges> {
        self.among(rules).map(|rule| &rule.changes)
    }

    fn among(&self, rules: RuleSet) -> impl Iterator<Item = &Rule> {
        self.rules
            .iter()
            .enumerate()
            .filter(move |(index, _)| rules >> index & 1 == 1)
            .map(|(_, rule)| rule)
    }
}

pub fn is_met_by(values: &[String], cell: &str) -> bool {
    values
        .iter()
        .any(|value| if value == ANY { !cell.is_empty() } else { is_same_cell(value, cell) })
}

/// Whether two cells are the same, whatever their case and width.
pub fn is_same_cell(a: &str, b: &str) -> bool {
    let [a, b] =
        [a, b].map(|text| text.trim().chars().map(half_width).flat_map(char::to_lowercase));
    a.eq(b)
}

/// Only the letters and digits, in lower case, so that `Max Health` matches `max_health`.
pub fn plain_name(name: &str) -> String {
    let letters = name.chars().map(half_width).filter(|character| character.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// The ordinary form of what a Chinese keyboard types in full width.
#[inline]
pub fn half_width(character: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match character {
        '！'..='～' => char::from((u32::from(character) - FULL_WIDTH_OFFSET) as u8),
        '。' => '.',
        other => other,
    }
}

/// Whose a hit is, as the local player sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Side {
    /// A hit on an enemy that does not say who dealt it.
    #[default]
    Unknown,
    Own,
    Teammate,
    Incoming,
}

impl Side {
    /// The name of each in a rule.
    pub const KEYS: [&str; 4] = ["", "own", "teammate", "incoming"];

    /// `is_from_party` is `None` for a hit that does not say who dealt it.
    pub fn of(is_own: bool, is_from_party: Option<bool>, is_on_party: bool) -> Self {
        match is_from_party {
            _ if is_own => Self::Own,
            None | Some(false) if is_on_party => Self::Incoming,
            None => Self::Unknown,
            Some(_) => Self::Teammate,
        }
    }
}
