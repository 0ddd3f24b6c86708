//! The statistics that a match keeps for each member.
//!
//! To add one, add a row at the end of the table below. The fight, hit logs, typed results, titles,
//! cards and `curtaincall results` all read it from there.

use std::ops::{Index, IndexMut};

use super::{SettingType, Value, ValueKind};
use crate::base::choice::choice;
use crate::base::language::{Text, text};
use crate::formats::hit_log::HitKind;

/// Declares [`Stat`] from rows like `Variant = "name in a file", "Label", StatRow { .. };`.
macro_rules! statistics {
    ($($variant:ident = $key:literal, $label:literal, $row:expr;)*) => {
        choice! {
            /// One of the things that are counted for each member.
            #[derive(PartialOrd, Ord)]
            pub enum Stat { $($variant = $key, $label;)* }
        }

        const ROWS: &[StatRow] = &[$($row),*];
    };
    ($($variant:ident = $key:literal, $label:literal, $row:expr;)* #[cfg(test)] $($trial:tt)*) => {
        #[cfg(not(test))]
        statistics! { $($variant = $key, $label, $row;)* }
        #[cfg(test)]
        statistics! { $($variant = $key, $label, $row;)* $($trial)* }
    };
}

// Saved scenes list `member.results` in this order, so a row must never move.
statistics! {
    Damage = "damage", "Damage", StatRow {
        column: "Damage",
        short_name: text!("Dealt"),
        counted_for: HitEnd::Source,
        measure: |kind, amount| if kind == HitKind::Heal { 0.0 } else { amount },
        counts_toward_mvp: true,
    };
    DamageTaken = "damage_taken", "Damage taken", StatRow {
        column: "Taken",
        short_name: text!("Taken"),
        counted_for: HitEnd::Target,
        measure: |kind, amount| if kind == HitKind::Heal { 0.0 } else { amount },
        counts_toward_mvp: true,
    };
    Healing = "healing", "Healing", StatRow {
        column: "Healing",
        short_name: text!("Healed"),
        counted_for: HitEnd::Source,
        measure: |kind, amount| if kind == HitKind::Heal { amount } else { 0.0 },
        counts_toward_mvp: true,
    };

    // New rows go above. The unit tests run with this one, to show that a row is all it takes.
    #[cfg(test)]
    Criticals = "criticals", "Criticals", StatRow {
        column: "Criticals",
        short_name: text!("Criticals"),
        counted_for: HitEnd::Source,
        measure: |kind, _| if kind == HitKind::Critical { 1.0 } else { 0.0 },
        counts_toward_mvp: false,
    };
}

const STAT_COUNT: usize = ROWS.len();

struct StatRow {
    /// What its number is called in `member.results`.
    column: &'static str,
    /// What it is called on a results card, where there is little room.
    short_name: Text,
    counted_for: HitEnd,
    /// What a hit of this kind and amount adds to it.
    measure: fn(HitKind, f64) -> f64,
    /// Setting this on a new row can change who is MVP in existing scenes.
    counts_toward_mvp: bool,
}

/// One of the two whom a hit concerns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HitEnd {
    Source,
    Target,
}

impl Stat {
    pub fn short_name(self) -> Text {
        ROWS[self as usize].short_name.clone()
    }

    pub fn counts_toward_mvp(self) -> bool {
        ROWS[self as usize].counts_toward_mvp
    }
}

/// One number for each statistic.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Statistics([f64; STAT_COUNT]);

impl Statistics {
    /// The names of the numbers in `member.results`.
    pub const COLUMNS: &[&str] = &{
        let mut columns = [""; STAT_COUNT];
        let mut index = 0;
        while index < STAT_COUNT {
            columns[index] = ROWS[index].column;
            index += 1;
        }
        columns
    };

    /// The first scenes were saved with this many. A shorter list is a mistake, not an older file.
    pub const FEWEST_SAVED: usize = 3;

    pub fn from_fn(value_of: impl Fn(Stat) -> f64) -> Self {
        Self(std::array::from_fn(|index| value_of(Stat::ALL[index])))
    }

    /// Adds a hit to the statistics of the member at one end of it.
    #[inline]
    pub fn count_hit(&mut self, end: HitEnd, kind: HitKind, amount: f64) {
        for (total, row) in self.0.iter_mut().zip(ROWS) {
            if row.counted_for == end {
                *total += (row.measure)(kind, amount);
            }
        }
    }
}

impl Index<Stat> for Statistics {
    type Output = f64;

    fn index(&self, stat: Stat) -> &f64 {
        &self.0[stat as usize]
    }
}

impl IndexMut<Stat> for Statistics {
    fn index_mut(&mut self, stat: Stat) -> &mut f64 {
        &mut self.0[stat as usize]
    }
}

impl SettingType for Statistics {
    const KIND: ValueKind = ValueKind::Vector;

    fn to_value(&self) -> Value {
        self.0.to_value()
    }

    /// A list that was saved before a statistic existed gives it 0.
    fn from_value(value: &Value) -> Result<Self, Text> {
        let mut padded = value.clone();
        if let Value::List(numbers) = &mut padded
            && numbers.len() >= Self::FEWEST_SAVED
        {
            numbers.resize(numbers.len().max(STAT_COUNT), Value::Number(0.0));
        }
        SettingType::from_value(&padded).map(Self)
    }
}
