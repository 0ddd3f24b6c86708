//! Merges two people's changes to one scene, key by key.

use super::matching::{EntryValues, match_entries};
use super::{Child, Scene, Section, SectionList, Setting, Value, join_key};
use crate::base::language::{Text, text};

/// Something that both have changed, each in their own way.
#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    /// As `--set` spells it. An entry of a list has the place that it had before either change.
    pub key: String,
    /// A whole entry or list has none.
    pub label: Option<Text>,
    pub mine: Text,
    pub theirs: Text,
}

impl Scene {
    /// This scene with the changes that lead from `base` to `mine`. Where this one has changed the
    /// same thing, `mine_wins` decides. The result may break a rule that neither scene breaks.
    pub fn merged(
        &self,
        base: &Self,
        mine: &Self,
        mut mine_wins: impl FnMut(Conflict) -> bool,
    ) -> Self {
        let mut theirs = self.clone();
        Merger(&mut mine_wins).section(&mut base.clone(), &mut mine.clone(), &mut theirs, "");
        theirs
    }
}

/// It makes my changes to their scene, and holds what decides a conflict.
struct Merger<'a>(&'a mut dyn FnMut(Conflict) -> bool);

impl Merger<'_> {
    fn section(
        &mut self,
        base: &mut dyn Section,
        mine: &mut dyn Section,
        theirs: &mut dyn Section,
        path: &str,
    ) {
        for setting in base.settings() {
            let [old, own, other] = [&*base, mine, theirs].map(|it| it.get(setting.key));
            if own != old
                && own != other
                && (other == old || self.my_value_wins(path, setting, [&own, &other]))
            {
                theirs.set(setting.key, &own).expect("both are of one type");
            }
        }
        let others = mine.children().into_iter().zip(theirs.children());
        for ((name, base), ((_, mine), (_, theirs))) in base.children().into_iter().zip(others) {
            let path = join_key(path, name);
            match (base, mine, theirs) {
                (Child::Table(mut base), Child::Table(mut mine), Child::Table(mut theirs)) => {
                    self.section(&mut *base, &mut *mine, &mut *theirs, &path)
                }
                (
                    Child::List { entries: base, .. },
                    Child::List { entries: mine, .. },
                    Child::List { entries: theirs, .. },
                ) => self.list(base, mine, theirs, &path),
                _ => unreachable!("all three have one type"),
            }
        }
    }

    fn my_value_wins(&mut self, path: &str, setting: &Setting, values: [&Value; 2]) -> bool {
        let [mine, theirs] = values.map(|value| setting.describe(value));
        let label = Some(Text::declared(setting.label));
        (self.0)(Conflict { key: join_key(path, setting.key), label, mine, theirs })
    }

    fn my_entry_wins(&mut self, key: String, mine: Text, theirs: Text) -> bool {
        (self.0)(Conflict { key, label: None, mine, theirs })
    }

    fn list(
        &mut self,
        base: &mut dyn SectionList,
        mine: &mut dyn SectionList,
        theirs: &mut dyn SectionList,
        path: &str,
    ) {
        let mut blank = base.blank();
        let (mut base, mut mine) = (base.entries(), mine.entries());
        let my_sources = match_entries(&mut base, &mut mine);
        let their_sources = match_entries(&mut base, &mut theirs.entries());
        let their_place = |source: usize| their_sources.iter().position(|&it| it == Some(source));
        let is_same =
            |a: &mut dyn Section, b: &mut dyn Section| EntryValues::of(a) == EntryValues::of(b);

        // The place in their list of each of my entries, once it has been merged or added there.
        let mut my_order = Vec::new();
        for (own, &source) in mine.into_iter().zip(&my_sources) {
            let place = match source {
                Some(source) => their_place(source),
                // Two who add the same entry, or the same id, mean one entry.
                None => {
                    theirs.entries().into_iter().zip(&their_sources).position(|(other, source)| {
                        source.is_none()
                            && (is_same(own, other)
                                || (own.id().is_some() && own.id() == other.id()))
                    })
                }
            };
            let key = join_key(path, source.or(place).unwrap_or_default());
            if let Some(place) = place.filter(|place| !my_order.contains(place)) {
                let old = source.map_or(&mut *blank, |source| base[source]);
                self.section(old, own, theirs.entries().swap_remove(place), &key);
                my_order.push(place);
            } else if source.is_none_or(|source| {
                !is_same(base[source], own)
                    && self.my_entry_wins(key, text!("Changed"), text!("Removed"))
            }) {
                my_order.push(theirs.entries().len());
                self.section(&mut *blank, own, theirs.push_default(), path);
            }
        }

        let mut their_order: Vec<_> = (0..theirs.entries().len()).collect();
        for source in (0..base.len()).filter(|&source| !my_sources.contains(&Some(source))) {
            if let Some(place) = their_place(source)
                && (is_same(base[source], theirs.entries().swap_remove(place))
                    || self.my_entry_wins(
                        join_key(path, source),
                        text!("Removed"),
                        text!("Changed"),
                    ))
            {
                their_order.retain(|&it| it != place);
            }
        }

        let is_reordered =
            |sources: &[Option<usize>]| !sources.is_sorted_by_key(|it| it.unwrap_or(usize::MAX));
        let have_both_reordered =
            !their_sources.iter().flatten().is_sorted() && !my_order.is_sorted();
        if is_reordered(&my_sources)
            && (!have_both_reordered
                || self.my_entry_wins(path.into(), text!("In my order"), text!("In their order")))
        {
            // What only they have stays after whichever of my entries it followed.
            let mut rank = 0;
            their_order.sort_by_cached_key(|place| {
                rank = my_order.iter().position(|it| it == place).map_or(rank, |it| it + 1);
                rank
            });
        }
        theirs.keep_in_order(&their_order);
    }
}
