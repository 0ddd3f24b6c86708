//! Each tier and each rule on its own, as the artist edits it and sees it in a sample.

use curtaincall_runtime::popups::{
    AppearanceChanges, CURVE_SEGMENTS, CurveSamples, HitClass, PopupData, plain_name,
    quoted_columns,
};

use super::compile::tiers_of;
use crate::base::color::Color;
use crate::popup::{NamedStyle, Popup, Style};
use crate::scene::{
    Changes, Condition, GlyphSettings, LetteringSettings, MotionSettings, PartSettings, PopupRule,
    PopupSettings, TextStyle, TierInScene,
};

/// A style with all that it inherits, as settings. Unlike the runtime's data it has each curve's keys
/// and each file's path, which forms and tables show.
pub struct SettledStyle {
    pub color: Color,
    pub style: TextStyle,
    pub motion: MotionSettings,
    pub font: LetteringSettings,
    pub parts: PartSettings,
    pub glyphs: GlyphSettings,
}

impl SettledStyle {
    fn change(
        &mut self,
        motion: &Changes<MotionSettings>,
        font: &Changes<LetteringSettings>,
        parts: &Changes<PartSettings>,
        glyphs: &Changes<GlyphSettings>,
    ) {
        parts.apply_to(&mut self.parts);
        glyphs.apply_to(&mut self.glyphs);
        motion.apply_to(&mut self.motion);
        if font.has("family") || font.has("file") {
            (self.font.file, self.font.sheet, self.font.face) = (None, None, None);
        }
        font.apply_to(&mut self.font);
    }
}

impl NamedStyle {
    /// The tier that it is shown in. For a rule, that is the first that it allows.
    pub fn tier(self, settings: &PopupSettings) -> Style {
        match self {
            Self::Tier(tier) => tier,
            Self::Rule(index) => {
                tiers_of(&settings.rules[index], settings, None).next().unwrap_or_default()
            }
        }
    }

    /// How it looks when no other rule applies. A test holds this to the runtime's appearance.
    pub fn settled(self, settings: &PopupSettings) -> SettledStyle {
        let tier = self.tier(settings);
        let (of_tier, PopupSettings { motion, font, parts, glyphs, .. }) =
            (tier.text(settings), settings);
        let mut settled = SettledStyle {
            color: tier.color(settings),
            style: of_tier.clone(),
            motion: motion.clone(),
            font: font.clone(),
            parts: parts.clone(),
            glyphs: glyphs.clone(),
        };
        settled.change(&of_tier.motion, &of_tier.font, &of_tier.parts, &of_tier.glyphs);
        if let Self::Rule(index) = self {
            let rule = &settings.rules[index];
            if let Some(color) = rule.color {
                (settled.color, settled.style.gradient_to, settled.style.stops) =
                    (color, None, Default::default());
            }
            settled.style.size = 1.0;
            rule.style.apply_to(&mut settled.style);
            settled.style.size *= of_tier.size;
            settled.change(&rule.motion, &rule.font, &rule.parts, &rule.glyphs);
        }
        settled
    }

    /// A popup of this style, for [`super::Looks::of_samples`].
    pub fn sample(self, settings: &PopupSettings) -> Popup {
        /// Between them they have every digit.
        const AMOUNTS: [f32; Style::ALL.len()] = [128.0, 460.0, 3579.0, 24_680.0, 905.0];
        let style = self.tier(settings);
        let usual = AMOUNTS[style as usize];
        let (class, value) = match self {
            // The class leaves the rule out for an amount that it is not for.
            Self::Rule(index) => (index as u16 + 1, settings.rules[index].amount_like(usual)),
            Self::Tier(_) => (0, usual),
        };
        Popup {
            style,
            class,
            value,
            // It is a total of three, so that a count of hits and counting up can be seen.
            hits_joined: 2,
            uncounted: 0.7,
            text_scale: settings.text_scale as f32,
            ..Popup::default()
        }
    }
}

/// That of a hit that no rule is for, and then one for each rule.
pub fn classes(settings: &PopupSettings) -> Vec<HitClass> {
    let of_rules =
        settings.rules.iter().enumerate().map(|(index, rule)| class(settings, index, rule));
    [HitClass::default()].into_iter().chain(of_rules).collect()
}

/// Each column that the rule's text quotes holds a value that the rule or a tag names, or else its own name.
fn class(settings: &PopupSettings, index: usize, rule: &PopupRule) -> HitClass {
    let text = rule.templates();
    let cell = |column: &str| {
        let name = plain_name(column);
        let conditions = rule.when.0.iter().filter(|it| plain_name(&it.column) == name);
        let asked = conditions.flat_map(|it| &it.values).filter(|&value| value != Condition::ANY);
        let tags = settings.tags.iter().filter(|tag| plain_name(&tag.column) == name);
        let value = asked.chain(tags.flat_map(|tag| &tag.values).map(|it| &it.0)).next().cloned();
        (name, value.unwrap_or_else(|| column.into()))
    };
    HitClass {
        rules: 1 << index,
        cells: quoted_columns(&text).into_iter().map(cell).collect(),
        word: None,
    }
}

/// Stops every popup as it is in the middle of its life, and at the ordinary size.
pub fn hold_still(data: &mut PopupData) {
    let level = |value: f32| Some(CurveSamples::level(value));
    data.base.glyphs = Default::default();
    let rules = data.rules.iter_mut().map(|rule| &mut rule.changes);
    for changes in data.tiers.values_mut().chain(rules) {
        *changes = AppearanceChanges {
            flash: changes.flash.as_ref().and_then(|flash| level(flash.0[CURVE_SEGMENTS / 2])),
            size: None,
            lifetime: Some(1.0),
            rise: Some(0.0),
            scatter: Some(0.0),
            gravity: Some(0.0),
            offset: Some([0.0; 2]),
            area: Some([0.0; 2]),
            shake: Some(0.0),
            count_up: Some(0.0),
            glyphs: Default::default(),
            scale: level(1.0),
            opacity: level(1.0),
            ..std::mem::take(changes)
        };
    }
}
