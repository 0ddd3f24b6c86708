//! What fails the popups, whatever share of them is read.

use std::collections::BTreeSet;

use curtaincall_runtime::popups::{
    Appearance, CURVE_SEGMENTS, HitTraits, KIND, PLAIN_KINDS, Side, counts_hits,
};

use super::contrast::LookLights;
use crate::analysis::readability::HARD_TO_TELL;
use crate::base::choice::choice;
use crate::base::color::difference;
use crate::base::language::Text;
use crate::popup::{Look, Looks, NamedStyle, Style};
use crate::scene::DisplaySettings;

/// WCAG 2.3.1's least swing that counts, and the most flashes that it allows in a second.
const LEAST_SWING: f32 = 0.1;
const MOST_FLASHES: usize = 3;

choice! {
    pub enum PopupFault {
        Flashing = "flashing", "Flashing";
        CoversBoss = "covers_boss", "Covers the boss";
        SameAsHeal = "same_as_heal", "Looks like a heal";
        NoGlyph = "no_glyph", "Draws nothing";
    }
}

/// Those that follow from the looks alone, each with the names of the styles at fault.
pub fn of_looks(looks: &Looks, display: &DisplaySettings) -> Vec<(PopupFault, Vec<Text>)> {
    let (data, settings) = (&looks.data, &looks.settings);
    // A rule is at fault even if none of these hits meets it, since the game's will.
    let of_rules = (0..data.rules.len())
        .map(|index| Look::new(data, NamedStyle::Rule(index).tier(settings), 1 << index));
    let tiers = Style::ALL.map(|tier| Look::new(data, tier, 0));
    let all = tiers.into_iter().chain(of_rules).chain(looks.all.iter().cloned());
    let all: Vec<_> = all.filter(|look| !look.handling.hide).collect();
    let names_of = |is_at_fault: &dyn Fn(&Look) -> bool| -> Vec<_> {
        let place = |look: &Look| {
            look.rule_indices().last().map_or(look.tier as usize, |rule| Style::ALL.len() + rule)
        };
        let places: BTreeSet<_> = all.iter().filter(|look| is_at_fault(look)).map(place).collect();
        let named = NamedStyle::all(settings);
        places.into_iter().map(|place| named[place].name(settings)).collect()
    };

    let for_any_amount = data.rules_where(|rule| rule.amount_from.or(rule.amount_below).is_none());
    let [for_all_damage, for_all_heals] = [false, true].map(|is_heal| {
        let traits = HitTraits { side: Side::Own, is_heal, has_amount: true };
        data.class_of(traits, &[]).rules & for_any_amount
    });
    let heal = data.appearance(Style::Heal, for_all_heals & data.rules_for(Style::Heal));
    let of_damage = data.rules_where(|rule| rule.allows(KIND, PLAIN_KINDS[0]));
    let is_like_heal = |look: &Look| {
        let rules = look.rules | for_all_damage & data.rules_for(look.tier);
        look.tier != Style::Heal
            && look.rules & !of_damage == 0
            && are_alike(&data.appearance(look.tier, rules), &heal, looks)
    };
    let mut faults = vec![
        (PopupFault::Flashing, names_of(&|look| flashes(look, display))),
        (PopupFault::SameAsHeal, names_of(&is_like_heal)),
    ];
    faults.retain(|(_, names)| !names.is_empty());
    faults.extend(looks.glyphs().undrawable.iter().map(|_| (PopupFault::NoGlyph, Vec::new())));
    faults
}

fn are_alike(a: &Appearance, b: &Appearance, looks: &Looks) -> bool {
    let fill = |look: &Appearance| look.color.linear().midpoint(look.foot_color().linear());
    let [signs_a, signs_b] = [a, b].map(|it| {
        // A label that counts hits does not show on a single one.
        let label = Some(&it.parts.label).filter(|it| !it.is_empty() && !counts_hits(it));
        (&it.icon, &it.prefix, &it.suffix, &it.text, &it.sheet, label, &it.parts.plate)
    });
    signs_a == signs_b
        && match [a, b].map(|it| looks.keeps_colors(&it.font())) {
            [false, false] => difference(fill(a), fill(b)) < HARD_TO_TELL,
            // Art that keeps its colours shows no fill.
            [a_keeps, b_keeps] => a_keeps == b_keeps,
        }
}

fn flashes(look: &Look, display: &DisplaySettings) -> bool {
    let (lights, samples) = (LookLights::new(&look.appearance, display), &look.animation.samples);
    let steps_in_a_second = CURVE_SEGMENTS as f64 / look.appearance.lifetime;
    // Shrinking to a dot blinks as fading does.
    const DOT_SCALE: f32 = 0.3;
    let opacities = std::array::from_fn(|step| {
        let (sample, life) = (samples[step], step as f32 / CURVE_SEGMENTS as f32);
        let glyph = look.animation.glyphs.as_ref().map_or(1.0, |it| it.scale_at(life));
        if sample.x * glyph > DOT_SCALE { sample.y } else { 0.0 }
    });
    let fills = [0, 1].map(|end| samples.map(|sample| lights.fills_at(sample.z)[end]));
    fills.iter().chain([&opacities]).any(|levels| {
        let swings = ends_of_swings(levels);
        let too_many = 2 * (MOST_FLASHES + 1);
        swings
            .windows(too_many)
            .any(|run| ((run[too_many - 1] - run[0]) as f64) < steps_in_a_second)
    })
}

/// The steps at which a level has swung far enough, each time the other way from the last.
fn ends_of_swings(levels: &[f32]) -> Vec<usize> {
    let (mut lowest, mut highest, mut was_rising) = (levels[0], levels[0], None);
    let swings = |&(_, &level): &(usize, &f32)| {
        (lowest, highest) = (lowest.min(level), highest.max(level));
        let rises = was_rising != Some(true) && level - lowest >= LEAST_SWING;
        let falls = was_rising != Some(false) && highest - level >= LEAST_SWING;
        if rises || falls {
            (lowest, highest, was_rising) = (level, level, Some(rises));
        }
        rises || falls
    };
    levels.iter().enumerate().filter(swings).map(|(step, _)| step).collect()
}
