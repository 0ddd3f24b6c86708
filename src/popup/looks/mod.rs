//! From the tiers' styles and the artist's rules to what each popup looks like and says.
//!
//! A hit has a [`Variant`], which is what the rules make of it. Its popup has a tier, which merging
//! may change. The two together pick a [`Spelling`], and that names a [`Look`]. All of these are
//! worked out in advance, so that a new popup costs one lookup however many rules there are.

mod columns;
mod look;
mod spelling;
mod template;
mod variants;

use std::collections::HashMap;
use std::sync::OnceLock;

pub use columns::{HitColumn, HitColumns};
pub use look::{Animation, CURVE_SEGMENTS, Look};
use spelling::Speller;
pub use spelling::Spelling;
pub use template::{quoted_columns, with_plain_names};
pub use variants::{RuleSet, Variant, VariantInputs, Variants};

use super::{ALPHABET, Hits, NamedStyle, Notation, Popup, Style};
use crate::base::problem::Problem;
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::formats::hit_log::plain_name;
use crate::lettering::{GlyphId, GlyphSet, GlyphSources, LetteringFiles, NO_GLYPH};
use crate::scene::{Condition, PopupRule, PopupSettings, Section, SettingType};

/// In a popup's text, the codes after those of the [`ALPHABET`] stand for [`Spelling::extras`].
pub const FIRST_EXTRA_CODE: u8 = ALPHABET.len() as u8;
/// A longer text is cut short.
pub const MAX_GLYPHS: usize = 24;

/// Every look that some hits can have.
#[derive(Debug)]
pub struct Looks {
    pub settings: PopupSettings,
    pub all: Vec<Look>,
    /// One for each look.
    pub animations: Vec<Animation>,
    /// The looks' different priorities, from the lowest.
    priorities: Vec<i64>,
    /// By variant, and then by tier.
    spellings: Vec<Spelling>,
    sources: GlyphSources,
    /// Listing popups needs no font, so none is touched until the glyphs are asked for.
    glyphs: OnceLock<Shared<GlyphSet>>,
    pub refusal: Option<Problem>,
}

impl Looks {
    pub fn of_hits(settings: &PopupSettings, files: &LetteringFiles, variants: &Variants) -> Self {
        let hits = variants.inputs.columns().hits;
        let looks = Self::new(settings, files, &variants.all, Some(hits), |_| {});
        Self { refusal: variants.refusal.clone().or(looks.refusal), ..looks }
    }

    /// The looks of the tiers alone, and of each rule alone. [`NamedStyle::sample`] has their popups.
    pub fn of_samples(
        settings: &PopupSettings,
        files: &LetteringFiles,
        adjust: impl Fn(&mut Look),
    ) -> Self {
        Self::new(settings, files, &sample_variants(settings), None, adjust)
    }

    /// The same, and every look that these variants of some hits can have.
    pub fn of_samples_and(
        settings: &PopupSettings,
        files: &LetteringFiles,
        more: &[Variant],
    ) -> Self {
        Self::new(settings, files, &[&sample_variants(settings), more].concat(), None, |_| {})
    }

    fn new(
        settings: &PopupSettings,
        files: &LetteringFiles,
        variants: &[Variant],
        hits: Option<&Hits>,
        adjust: impl Fn(&mut Look),
    ) -> Self {
        let allowed_by_tier = Style::ALL.map(|tier| rules_allowing(tier, settings, hits));
        let mut speller = Speller::new(files, Notation::new(settings));
        let mut all = Vec::new();
        let mut indices = HashMap::new();
        let mut spellings = Vec::new();
        for variant in variants {
            for tier in Style::ALL {
                let rules = variant.rules & allowed_by_tier[tier as usize];
                let index = *indices.entry((tier as u8, rules)).or_insert_with(|| {
                    adjust(all.push_mut(Look::new(settings, tier, rules)));
                    all.len() - 1
                });
                spellings.push(speller.spell(&all[index], index, variant));
            }
        }
        let mut priorities: Vec<_> = all.iter().map(|look| look.style.priority).collect();
        priorities.sort_unstable();
        priorities.dedup();
        Self {
            settings: settings.clone(),
            animations: all.iter().map(|look| Animation::new(look, settings.crowd.stack)).collect(),
            refusal: speller.refusal(),
            sources: speller.sources,
            glyphs: OnceLock::new(),
            all,
            priorities,
            spellings,
        }
    }

    pub fn spelling(&self, popup: &Popup) -> &Spelling {
        &self.spellings_of(popup.variant)[popup.style as usize]
    }

    pub fn spellings(&self) -> &[Spelling] {
        &self.spellings
    }

    /// One for each tier.
    pub(super) fn spellings_of(&self, variant: u16) -> &[Spelling] {
        &self.spellings[usize::from(variant) * Style::ALL.len()..][..Style::ALL.len()]
    }

    pub fn look(&self, popup: &Popup) -> &Look {
        &self.all[usize::from(self.spelling(popup).look)]
    }

    pub fn animation(&self, popup: &Popup) -> &Animation {
        &self.animations[usize::from(self.spelling(popup).look)]
    }

    pub fn longest_lifetime(&self) -> Ticks {
        self.animations.iter().map(|animation| animation.lifetime).max().unwrap_or_default()
    }

    pub fn glyphs(&self) -> &Shared<GlyphSet> {
        self.glyphs.get_or_init(|| self.sources.rasterise())
    }

    /// Higher layers are drawn over lower ones. A popup that found no free place goes under those of
    /// its priority that did.
    pub fn layer(&self, popup: &Popup) -> u8 {
        let priority = self.look(popup).style.priority;
        let rank = self.priorities.iter().take_while(|&&lower| lower < priority).count() as u8;
        if self.settings.crowd.spread { 2 * rank + u8::from(!popup.is_crowded_out) } else { rank }
    }

    pub fn text(&self, popup: &Popup) -> String {
        let Spelling { before, has_number, after, .. } = self.spelling(popup);
        let number = has_number.then(|| Notation::new(&self.settings).write(popup.value));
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
            Notation::new(&self.settings).for_each_glyph(popup.value, &mut append);
        }
        extra(2).into_iter().for_each(append);
        count
    }

    /// Whether its digits come from a sheet.
    pub fn has_painted_digits(&self, popup: &Popup) -> bool {
        let Spelling { has_number, alphabet, .. } = *self.spelling(popup);
        has_number && (0..10).any(|digit| self.glyphs().is_painted(alphabet + digit))
    }

    /// Its text's width, in digit heights.
    pub fn width(&self, popup: &Popup) -> f32 {
        let spelling = self.spelling(popup);
        let tracking = self.animation(popup).tracking;
        let glyph_of = |code: u8| match code.checked_sub(FIRST_EXTRA_CODE) {
            Some(extra) => spelling.extras[usize::from(extra)],
            None => spelling.alphabet + GlyphId::from(code),
        };
        let mut width = 0.0;
        self.for_each_code(popup, |_, code| {
            width += self.glyphs().advance(glyph_of(code)) + tracking
        });
        (width - tracking).max(0.0)
    }
}

fn rules_allowing(tier: Style, settings: &PopupSettings, hits: Option<&Hits>) -> RuleSet {
    let allows = |rule: &PopupRule| {
        rule.when.0.iter().all(|it| columns::allows_tier(it, tier, settings, hits))
    };
    settings.rules.iter().rev().fold(0, |rules, rule| rules << 1 | RuleSet::from(allows(rule)))
}

impl NamedStyle {
    /// The tier that it is shown in. For a rule, that is the first that it allows.
    pub fn tier(self, settings: &PopupSettings) -> Style {
        match self {
            Self::Tier(tier) => tier,
            Self::Rule(index) => {
                let is_allowed =
                    |&tier: &Style| rules_allowing(tier, settings, None) >> index & 1 == 1;
                Style::ALL.into_iter().find(is_allowed).unwrap_or(Style::White)
            }
        }
    }

    /// Its look when no other rule applies.
    pub fn look(self, settings: &PopupSettings) -> Look {
        let rules = if let Self::Rule(index) = self { 1 << index } else { 0 };
        Look::new(settings, self.tier(settings), rules)
    }

    /// A popup of this style, for [`Looks::of_samples`].
    pub fn sample(self, settings: &PopupSettings) -> Popup {
        /// Between them they have every digit.
        const AMOUNTS: [f32; Style::ALL.len()] = [128.0, 460.0, 3579.0, 24_680.0, 905.0];
        let style = self.tier(settings);
        let variant = if let Self::Rule(index) = self { index as u16 + 1 } else { 0 };
        Popup {
            style,
            variant,
            value: AMOUNTS[style as usize],
            text_scale: settings.text_scale as f32,
            ..Popup::default()
        }
    }
}

fn sample_variants(settings: &PopupSettings) -> Vec<Variant> {
    let of_rules = settings
        .rules
        .iter()
        .enumerate()
        .map(|(index, rule)| sample_variant(settings, index, rule));
    [Variant::default()].into_iter().chain(of_rules).collect()
}

/// Whether a rule is for each tier, and its other conditions, which are about the hit.
pub fn tiers_and_conditions(
    settings: &PopupSettings,
    rule_index: usize,
) -> ([bool; Style::ALL.len()], Vec<&Condition>) {
    let tiers = Style::ALL.map(|tier| rules_allowing(tier, settings, None) >> rule_index & 1 == 1);
    let conditions = settings.rules[rule_index].when.0.iter();
    (tiers, conditions.filter(|it| !columns::is_about_tier(&it.column, None)).collect())
}

/// Each column that the rule's text quotes holds a value that the rule or a tag names, or else its own name.
fn sample_variant(settings: &PopupSettings, index: usize, rule: &PopupRule) -> Variant {
    let text = String::from_value(&rule.get("text")).unwrap_or_default();
    let cell = |column: &str| {
        let name = plain_name(column);
        let conditions = rule.when.0.iter().filter(|it| plain_name(&it.column) == name);
        let asked = conditions.flat_map(|it| &it.values).filter(|&value| value != Condition::ANY);
        let tags = settings.tags.iter().filter(|tag| plain_name(&tag.column) == name);
        let value = asked.chain(tags.flat_map(|tag| &tag.values).map(|it| &it.0)).next().cloned();
        (name, value.unwrap_or_else(|| column.into()))
    };
    Variant {
        rules: 1 << index,
        cells: template::quoted_columns(&text).into_iter().map(cell).collect(),
        word: None,
    }
}
