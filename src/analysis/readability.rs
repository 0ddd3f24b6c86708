//! Whether players can read the popups: contrast and colour vision.

use glam::Vec3;

use crate::base::choice::choice;
use crate::base::color::{Vision, difference};
use crate::base::language::Text;
use crate::popup::Style;
use crate::scene::{PopupSettings, TierInScene};

/// WCAG's large text starts at 24 px to the em, which makes digits about this tall.
const LARGE_PX: f64 = 18.0;
/// WCAG's least contrast for large text, and for all other text.
const CONTRAST_FOR_LARGE: f32 = 3.0;
const CONTRAST_FOR_SMALL: f32 = 4.5;
/// In CIEDE2000. Popups are small, moving and seldom side by side, so this is far above the least visible.
pub const HARD_TO_TELL: f32 = 10.0;
/// One style this many times the size of another cannot be taken for it.
const TELLING_SIZE: f64 = 1.2;

choice! {
    pub enum Background {
        Dark = "dark", "dark";
        Bright = "bright", "bright";
        /// The backdrop if there is one, or else what the player sees.
        Scene = "scene", "scene";
    }
}

/// For digits of this height at 1080p.
pub fn needed_contrast(height_px: f64) -> f32 {
    if height_px >= LARGE_PX { CONTRAST_FOR_LARGE } else { CONTRAST_FOR_SMALL }
}

/// How one style came out when it was drawn.
#[derive(Clone, Debug)]
pub struct DrawnStyle {
    pub name: Text,
    /// At 1080p.
    pub height_px: f64,
    /// The worst contrast on each of [`Background::ALL`].
    pub contrast: [f32; 3],
    /// The mean of the fill, in linear light.
    pub fill: Vec3,
}

impl DrawnStyle {
    pub fn needed_contrast(&self) -> f32 {
        needed_contrast(self.height_px)
    }

    /// Rounded down to one decimal, so that a contrast which fails never shows as the figure it needs.
    pub fn shown_contrast(&self, background: Background) -> f32 {
        (self.contrast[background as usize] * 10.0).floor() / 10.0
    }

    pub fn reads_on(&self, background: Background) -> bool {
        self.contrast[background as usize] >= self.needed_contrast()
    }

    fn findings(&self) -> impl Iterator<Item = ReadabilityFinding> {
        let faint = Background::ALL.iter().filter(|&&background| !self.reads_on(background));
        faint.map(|&background| ReadabilityFinding::LowContrast {
            name: self.name.clone(),
            background,
            contrast: self.shown_contrast(background),
            needed: self.needed_contrast(),
        })
    }
}

/// Two styles that differ only in colour, and too little in that.
#[derive(Clone, Debug, PartialEq)]
pub struct Confusion {
    pub styles: [Style; 2],
    pub names: [Text; 2],
    pub vision: Vision,
    pub difference: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ReadabilityFinding {
    LowContrast { name: Text, background: Background, contrast: f32, needed: f32 },
    Confusable(Confusion),
}

impl ReadabilityFinding {
    /// Any other finding is a warning. The dark and the bright background are only what a level
    /// might have.
    fn is_failure(&self) -> bool {
        matches!(self, Self::LowContrast { background: Background::Scene, .. })
    }
}

#[derive(Clone, Debug)]
pub struct ReadabilityReport {
    /// The tiers, and then the rules.
    pub styles: Vec<DrawnStyle>,
    pub failures: Vec<ReadabilityFinding>,
    pub warnings: Vec<ReadabilityFinding>,
}

impl ReadabilityReport {
    pub fn new(styles: Vec<DrawnStyle>, settings: &PopupSettings) -> Self {
        let fill_and_height =
            |tier: Style| (styles[tier as usize].fill, styles[tier as usize].height_px);
        let confusions =
            confusions(settings, fill_and_height).into_iter().map(ReadabilityFinding::Confusable);
        let findings = styles.iter().flat_map(DrawnStyle::findings).chain(confusions);
        let (failures, warnings) = findings.partition(ReadabilityFinding::is_failure);
        Self { styles, failures, warnings }
    }
}

/// The tiers that their picked colours do not tell apart. Nothing has to be drawn to find these.
pub fn confusable_colors(settings: &PopupSettings) -> Vec<Confusion> {
    confusions(settings, |tier| {
        let (top, style) = (tier.color(settings), tier.text(settings));
        (top.linear().midpoint(style.foot_color(top).linear()), style.size)
    })
}

fn confusions(
    settings: &PopupSettings,
    fill_and_height: impl Fn(Style) -> (Vec3, f64),
) -> Vec<Confusion> {
    let mut confusions = Vec::new();
    for (index, &second) in Style::ALL.iter().enumerate() {
        for &first in &Style::ALL[..index] {
            let styles = [first, second];
            let [(fill_a, height_a), (fill_b, height_b)] = styles.map(&fill_and_height);
            if differ_in_shape(settings, styles)
                || (height_a / height_b).max(height_b / height_a) >= TELLING_SIZE
            {
                continue;
            }
            for &vision in Vision::ALL {
                let difference = difference(vision.sees(fill_a), vision.sees(fill_b));
                let names = styles.map(|tier| tier.name(settings));
                confusions.push(Confusion { styles, names, vision, difference });
            }
        }
    }
    confusions.retain(|confusion| confusion.difference < HARD_TO_TELL);
    confusions
}

fn differ_in_shape(settings: &PopupSettings, pair: [Style; 2]) -> bool {
    let [a, b] = pair.map(|tier| {
        let style = tier.text(settings);
        (&style.icon, &style.prefix, &style.suffix, &style.text, &style.parts)
    });
    a != b
}
