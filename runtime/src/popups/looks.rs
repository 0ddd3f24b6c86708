//! From the tiers and the artist's rules to what each popup looks like and says.
//!
//! A hit has a [`HitClass`], which is what the rules make of it. Its popup has a tier and an amount,
//! which merging may change. The three together pick a [`Spelling`], and that names a [`Look`]. All of these are
//! worked out once for each class, so a new popup costs one lookup however many rules there are.

use std::collections::HashMap;

use super::gpu::MAX_LOOKS;
use super::template::Piece;
use super::{
    Animation, ClassRules, HitClass, Lettering, Look, Phrase, Phrases, Popup, PopupData, RuleSet,
    Spelling, StackSpacing, Style,
};
use crate::Ticks;

/// A longer number is cut short.
pub const MAX_NUMBER_LENGTH: usize = 24;
pub const MAX_CLASSES: usize = 4096;
const MAX_SPELLINGS: usize = 4 * MAX_CLASSES * Style::ALL.len();

/// Every look that the hits so far can have.
#[derive(Debug)]
pub struct Looks {
    pub data: PopupData,
    pub all: Vec<Look>,
    indices: HashMap<(Style, RuleSet), u16>,
    /// By class, then by band of amounts, and then by tier.
    spellings: Vec<Spelling>,
    pub phrases: Phrases,
    /// By class.
    classes: Vec<SpeltClass>,
    /// Whether some class did not fit the tables, and so is drawn as the first is.
    pub is_full: bool,
    // The rest follows from the data alone, so that no popup depends on which hits come later.
    /// The amounts at which a rule starts or stops to apply, from the least. A band lies between two.
    band_edges: Vec<f32>,
    /// The different priorities, from the lowest.
    priorities: Vec<i8>,
    longest_lifetime: Ticks,
    pub stack: StackSpacing,
    /// Whether anything may be drawn further from a glyph than an outline reaches.
    pub may_reach_far: bool,
    pub may_follow: bool,
}

#[derive(Clone, Copy, Debug)]
struct SpeltClass {
    first_spelling: usize,
    longest_lifetime: Ticks,
    has_number: bool,
    may_follow: bool,
}

impl Looks {
    /// It has no class yet.
    pub fn new(data: PopupData) -> Self {
        let simple: Vec<_> = data.simple_appearances().collect();
        let mut priorities: Vec<_> = simple.iter().map(|it| it.priority).collect();
        priorities.sort_unstable();
        priorities.dedup();
        let edges = data.rules.iter().flat_map(|rule| [rule.amount_from, rule.amount_below]);
        let mut band_edges: Vec<_> = edges.flatten().collect();
        band_edges.sort_by(f32::total_cmp);
        band_edges.dedup();
        Self {
            all: Vec::new(),
            indices: HashMap::new(),
            spellings: Vec::new(),
            classes: Vec::new(),
            is_full: false,
            band_edges,
            priorities,
            longest_lifetime: Ticks::from_secs(
                simple.iter().map(|it| it.lifetime).fold(0.0, f64::max),
            ),
            stack: StackSpacing::new(&data, &simple),
            may_reach_far: simple.iter().any(|it| it.glow > 0.0 || it.second_outline > 0.0),
            may_follow: simple.iter().any(|it| it.follow),
            phrases: Phrases::default(),
            data,
        }
    }

    /// Returns its number, which counts from 0.
    pub fn add_class(&mut self, class: &HitClass, lettering: &mut impl Lettering) -> u16 {
        let spelt = self.spell(class, lettering);
        self.is_full |= spelt.is_none();
        let first = self.classes.first().copied();
        self.classes.push(spelt.or(first).expect("one class fits the tables"));
        self.classes.len() as u16 - 1
    }

    fn spell(&mut self, class: &HitClass, lettering: &mut impl Lettering) -> Option<SpeltClass> {
        let Self { data, all, indices, spellings, phrases, band_edges, .. } = self;
        let first_spelling = spellings.len();
        let added = (band_edges.len() + 1) * Style::ALL.len();
        if first_spelling + added > MAX_SPELLINGS || all.len() + added > MAX_LOOKS {
            return None;
        }
        for least_amount in [f32::MIN].iter().chain(&*band_edges) {
            let in_band = class.rules & data.rules_where(|rule| rule.allows_amount(*least_amount));
            for tier in Style::ALL {
                let rules = in_band & data.rules_for(tier);
                let index = *indices.entry((tier, rules)).or_insert_with(|| {
                    let look = Look::new(data, tier, rules);
                    all.push(Look {
                        alphabet: lettering.alphabet(&look.appearance.font()),
                        ..look
                    });
                    all.len() as u16 - 1
                });
                let spelling =
                    Spelling::new((index, &all[usize::from(index)]), class, phrases, lettering);
                // The first class stands in for the others, so it must have a spelling whatever that lacks.
                spellings.push(spelling.or_else(|| {
                    (first_spelling == 0).then(|| Spelling { look: index, ..Spelling::default() })
                })?);
            }
        }
        let own = || spellings[first_spelling..].iter();
        let lifetimes = own().map(|spelling| all[usize::from(spelling.look)].animation.lifetime);
        Some(SpeltClass {
            first_spelling,
            longest_lifetime: lifetimes.max().unwrap_or_default(),
            may_follow: own().any(|spelling| all[usize::from(spelling.look)].appearance.follow),
            has_number: own().any(|spelling| spelling.has_number),
        })
    }

    #[inline]
    pub fn spelling(&self, popup: &Popup) -> &Spelling {
        let band = self.band_edges.iter().take_while(|&&edge| edge <= popup.value.abs()).count();
        let first = self.classes[usize::from(popup.class)].first_spelling;
        &self.spellings[first + band * Style::ALL.len() + popup.style as usize]
    }

    #[inline]
    pub fn look(&self, popup: &Popup) -> &Look {
        &self.all[usize::from(self.spelling(popup).look)]
    }

    #[inline]
    pub fn animation(&self, popup: &Popup) -> &Animation {
        &self.look(popup).animation
    }

    /// For the popup that a hit would open.
    #[inline]
    pub fn class_rules(&self, popup: &Popup) -> ClassRules {
        let SpeltClass { longest_lifetime, has_number, .. } =
            self.classes[usize::from(popup.class)];
        ClassRules { longest_lifetime, has_number, handling: self.look(popup).handling }
    }

    pub(super) fn class_may_follow(&self, popup: &Popup) -> bool {
        self.classes[usize::from(popup.class)].may_follow
    }

    pub fn longest_lifetime(&self) -> Ticks {
        self.longest_lifetime
    }

    /// Higher layers are drawn over lower ones. A popup that found no free place goes under those of
    /// its priority that did.
    #[inline]
    pub fn layer(&self, popup: &Popup) -> u8 {
        let priority = self.look(popup).appearance.priority;
        let rank = self.priorities.iter().take_while(|&&lower| lower < priority).count() as u8;
        if self.data.crowd.spread { 2 * rank + u8::from(!popup.is_crowded_out) } else { rank }
    }

    /// What its main line says.
    pub fn text(&self, popup: &Popup) -> String {
        let written = |piece: &Piece| match piece {
            Piece::Word(word) => word.clone(),
            Piece::Amount => self.data.notation.write(popup.value),
            Piece::Hits => popup.hit_count().to_string(),
        };
        self.spelling(popup).pieces.iter().map(written).collect()
    }

    #[inline]
    pub fn phrase(&self, popup: &Popup) -> Phrase {
        self.spelling(popup).phrases[usize::from(popup.hits_joined > 0)]
    }

    /// Hands `put` each place in its amount, with an index into the [`super::ALPHABET`]. Returns how many there are.
    #[inline]
    pub(super) fn for_each_code(&self, popup: &Popup, mut put: impl FnMut(usize, u8)) -> usize {
        let mut count = 0;
        self.data.notation.for_each_glyph(popup.value, |code| {
            if count < MAX_NUMBER_LENGTH {
                put(count, code);
                count += 1;
            }
        });
        count
    }
}
