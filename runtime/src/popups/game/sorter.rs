//! Sorts hits by what the rules make of them. Only the first hit of each kind costs more than a lookup.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::{GameHit, HitSender, MOST_TAGS, PopupError, Tag};
use crate::popups::atlas::AtlasLookup;
use crate::popups::{AtlasData, HitClass, HitTraits, Looks, MAX_CLASSES, PopupData};

/// Past this many kinds of hit, they are all worked out anew.
const MOST_REMEMBERED: usize = 1 << 16;

/// All of a hit that a rule can ask about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Traits {
    tags: [Tag; MOST_TAGS],
    own: HitTraits,
}

impl Traits {
    pub fn of(hit: &GameHit) -> Self {
        let own = HitTraits {
            side: hit.side(),
            is_heal: hit.is(GameHit::HEAL),
            has_amount: hit.amount != 0.0,
        };
        Self { tags: hit.tags, own }
    }
}

pub(super) struct Sorter {
    pub looks: Looks,
    pub atlas: AtlasData,
    /// By glyph.
    pub advances: Vec<f32>,
    by_traits: HashMap<Traits, u16, FixedState>,
    by_class: HashMap<HitClass, u16>,
    /// By class, a hit that has it.
    pub classes: Vec<Traits>,
    /// What has gone wrong since it was last taken.
    pub error: Option<PopupError>,
}

impl Sorter {
    pub fn new(data: PopupData, atlas: AtlasData, sender: &HitSender) -> Self {
        let (by_traits, by_class, classes) = Default::default();
        let advances = atlas.glyphs.iter().map(|glyph| glyph.advance).collect();
        let mut sorter = Self {
            looks: Looks::new(data),
            atlas,
            advances,
            by_traits,
            by_class,
            classes,
            error: None,
        };
        // The first class stands in for any past the limits.
        sorter.class_of(Traits::of(&GameHit::default()), sender);
        sorter
    }

    #[inline]
    pub fn class_of(&mut self, traits: Traits, sender: &HitSender) -> u16 {
        self.by_traits.get(&traits).copied().unwrap_or_else(|| self.learn(traits, sender))
    }

    fn learn(&mut self, traits: Traits, sender: &HitSender) -> u16 {
        let class = {
            let tags = sender.tags();
            self.looks.data.class_of(traits.own, &tags.cells_of(&traits.tags).collect::<Vec<_>>())
        };
        let number = self.by_class.get(&class).copied().unwrap_or_else(|| self.add(class, traits));
        if self.by_traits.len() == MOST_REMEMBERED {
            self.by_traits.clear();
        }
        self.by_traits.insert(traits, number);
        number
    }

    fn add(&mut self, class: HitClass, traits: Traits) -> u16 {
        if self.classes.len() == MAX_CLASSES || self.looks.is_full {
            self.error = Some(too_many_classes());
            return 0;
        }
        let mut lookup = AtlasLookup { atlas: &self.atlas, missing: None };
        let number = self.looks.add_class(&class, &mut lookup);
        let error = lookup
            .missing
            .map(PopupError::MissingWord)
            .or_else(|| self.looks.is_full.then(too_many_classes));
        self.error = error.or(self.error.take());
        self.classes.push(traits);
        self.by_class.insert(class, number);
        number
    }
}

fn too_many_classes() -> PopupError {
    let advice = "the hits make too many different popups, so new kinds are drawn plain; use fewer rules or tags";
    PopupError::BadArgument(advice.into())
}
