//! Tells which entry of a list an entry of its later state continues.

use super::{Child, Section, Value};

/// An item is looked for this many places away. That spans any list whose entries have ids, and
/// keeps a close-up with thousands of new keys from comparing each with every old one.
const FURTHEST_MOVE: usize = 256;

/// For each new item, the index of the old item that it continues. `likeness` is `None` for two that
/// cannot be the same item. The likest pair goes first, and each old item is continued at most once.
pub fn sources_of<T>(
    old: &[T],
    new: &[T],
    likeness: impl Fn(&T, &T) -> Option<usize>,
) -> Vec<Option<usize>>
where
    T: PartialEq,
{
    // Most of a list is as it was. Pairing its ends first keeps the cost to the part that changed.
    let same_start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let ends = old[same_start..].iter().rev().zip(new[same_start..].iter().rev());
    let same_end = ends.take_while(|(a, b)| a == b).count();
    let mut sources: Vec<_> = (0..same_start).map(Some).collect();
    sources.resize(new.len() - same_end, None);
    sources.extend((old.len() - same_end..old.len()).map(Some));

    let reach = FURTHEST_MOVE + old.len().abs_diff(new.len());
    let mut pairs = Vec::new();
    for (from, item) in old[..old.len() - same_end].iter().enumerate().skip(same_start) {
        for to in (same_start..new.len() - same_end).filter(|to| to.abs_diff(from) <= reach) {
            pairs.extend(likeness(item, &new[to]).map(|score| (score, from, to)));
        }
    }
    pairs.sort_by_key(|&(score, from, to)| (std::cmp::Reverse(score), from.abs_diff(to)));
    let mut is_continued = vec![false; old.len()];
    for (_, from, to) in pairs {
        if sources[to].is_none() && !std::mem::replace(&mut is_continued[from], true) {
            sources[to] = Some(from);
        }
    }
    sources
}

/// An entry's id if it has one, and all of its other values.
#[derive(PartialEq)]
pub struct EntryValues(Option<Value>, Vec<Value>);

impl EntryValues {
    pub fn of(entry: &mut dyn Section) -> Self {
        let settings = entry.settings().iter().filter(|setting| !setting.is_id);
        let mut values: Vec<_> = settings.map(|setting| entry.get(setting.key)).collect();
        let whole = |inner: &mut dyn Section| {
            let Self(id, values) = Self::of(inner);
            Value::List(id.into_iter().chain(values).collect())
        };
        for (_, child) in entry.children() {
            values.push(match child {
                Child::Table(mut table) => whole(&mut *table),
                Child::List { entries, .. } => {
                    Value::List(entries.entries().into_iter().map(whole).collect())
                }
            });
        }
        Self(entry.id().map(|(_, id)| id), values)
    }

    /// An entry keeps its id, unless that is all that has changed. One with no id is known by its values.
    fn likeness(&self, other: &Self) -> Option<usize> {
        let same_values = self.1.iter().zip(&other.1).filter(|(a, b)| a == b).count();
        match &self.0 {
            Some(_) if self.0 == other.0 => Some(usize::MAX),
            Some(_) if self.1 != other.1 => None,
            _ => Some(same_values),
        }
    }
}

/// [`sources_of`] for the entries of a list.
pub fn match_entries(
    old: &mut [&mut dyn Section],
    new: &mut [&mut dyn Section],
) -> Vec<Option<usize>> {
    let values = |entries: &mut [&mut dyn Section]| -> Vec<_> {
        entries.iter_mut().map(|entry| EntryValues::of(&mut **entry)).collect()
    };
    sources_of(&values(old), &values(new), EntryValues::likeness)
}
