//! From the tiers and the artist's rules to what each popup looks like and says.
//!
//! A hit has a [`HitClass`], which is what the rules make of it. Its popup has a tier, which merging
//! may change. The two together pick a [`Spelling`], and that names a [`Look`]. All of these are
//! worked out once for each class, so a new popup costs one lookup however many rules there are.

use std::collections::HashMap;

use super::{
    ALPHABET, Animation, ClassRules, GlyphId, HitClass, Lettering, Look, NO_GLYPH, Popup,
    PopupData, RuleSet, Spelling, StackSpacing, Style,
};
use crate::Ticks;

/// In a popup's text, the codes after those of the [`ALPHABET`] stand for [`Spelling::extras`].
pub const FIRST_EXTRA_CODE: u8 = ALPHABET.len() as u8;
/// A longer text is cut short.
pub const MAX_GLYPHS: usize = 24;
pub const MAX_CLASSES: usize = 4096;

/// Every look that the hits so far can have.
#[derive(Debug)]
pub struct Looks {
    pub data: PopupData,
    pub all: Vec<Look>,
    indices: HashMap<(Style, RuleSet), u16>,
    /// By class, and then by tier.
    spellings: Vec<Spelling>,
    // These four follow from the data alone, so that no popup depends on which hits come later.
    /// The different priorities, from the lowest.
    priorities: Vec<i8>,
    longest_lifetime: Ticks,
    pub stack: StackSpacing,
    pub may_glow: bool,
}

impl Looks {
    /// It has no class yet.
    pub fn new(data: PopupData) -> Self {
        let simple: Vec<_> = data.simple_appearances().collect();
        let mut priorities: Vec<_> = simple.iter().map(|it| it.priority).collect();
        priorities.sort_unstable();
        priorities.dedup();
        Self {
            all: Vec::new(),
            indices: HashMap::new(),
            spellings: Vec::new(),
            priorities,
            longest_lifetime: Ticks::from_secs(
                simple.iter().map(|it| it.lifetime).fold(0.0, f64::max),
            ),
            stack: StackSpacing::new(&data, &simple),
            may_glow: simple.iter().any(|it| it.glow > 0.0),
            data,
        }
    }

    /// Returns its number, which counts from 0.
    pub fn add_class(&mut self, class: &HitClass, lettering: &mut impl Lettering) -> u16 {
        let Self { data, all, indices, spellings, .. } = self;
        for tier in Style::ALL {
            let rules = class.rules & data.rules_for(tier);
            let index = *indices.entry((tier, rules)).or_insert_with(|| {
                all.push(Look::new(data, tier, rules));
                all.len() as u16 - 1
            });
            spellings.push(Spelling::new(
                index,
                &all[usize::from(index)].appearance,
                class,
                lettering,
            ));
        }
        (spellings.len() / Style::ALL.len() - 1) as u16
    }

    #[inline]
    pub fn spelling(&self, popup: &Popup) -> &Spelling {
        &self.spellings[usize::from(popup.class) * Style::ALL.len() + popup.style as usize]
    }

    #[inline]
    pub fn look(&self, popup: &Popup) -> &Look {
        &self.all[usize::from(self.spelling(popup).look)]
    }

    #[inline]
    pub fn animation(&self, popup: &Popup) -> &Animation {
        &self.look(popup).animation
    }

    pub fn class_rules(&self, class: u16) -> ClassRules {
        let spellings =
            self.spellings[usize::from(class) * Style::ALL.len()..][..Style::ALL.len()].iter();
        let lifetime =
            |spelling: &Spelling| self.all[usize::from(spelling.look)].animation.lifetime;
        ClassRules {
            longest_lifetime: spellings.clone().map(lifetime).max().unwrap_or_default(),
            has_number: spellings.clone().any(|spelling| spelling.has_number),
        }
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

    pub fn text(&self, popup: &Popup) -> String {
        let Spelling { before, has_number, after, .. } = self.spelling(popup);
        let number = has_number.then(|| self.data.notation.write(popup.value));
        format!("{before}{}{after}", number.unwrap_or_default())
    }

    /// Hands `put` each column of its text, with a code that is small enough to pack. [`FIRST_EXTRA_CODE`]
    /// explains the codes. Returns how many there are.
    #[inline]
    pub fn for_each_code(&self, popup: &Popup, mut put: impl FnMut(usize, u8)) -> usize {
        let Spelling { has_number, extras, .. } = self.spelling(popup);
        let extra = |index: u8| {
            (extras[usize::from(index)] != NO_GLYPH).then_some(FIRST_EXTRA_CODE + index)
        };
        let mut count = 0;
        let mut append = |code| {
            if count < MAX_GLYPHS {
                put(count, code);
                count += 1;
            }
        };
        extra(0).into_iter().chain(extra(1)).for_each(&mut append);
        if *has_number {
            self.data.notation.for_each_glyph(popup.value, &mut append);
        }
        extra(2).into_iter().for_each(append);
        count
    }

    /// Its text's width. That and each glyph's advance are in digit heights.
    pub fn width_by(&self, popup: &Popup, advances: &[f32]) -> f32 {
        let spelling = self.spelling(popup);
        let tracking = self.animation(popup).tracking;
        let glyph_of = |code: u8| match code.checked_sub(FIRST_EXTRA_CODE) {
            Some(extra) => spelling.extras[usize::from(extra)],
            None => spelling.alphabet + GlyphId::from(code),
        };
        let mut width = 0.0;
        self.for_each_code(popup, |_, code| {
            width += advances[usize::from(glyph_of(code))] + tracking
        });
        (width - tracking).max(0.0)
    }
}
