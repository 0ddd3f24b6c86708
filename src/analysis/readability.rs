//! Whether players can read the popups: contrast, size and colour vision.

use glam::Vec3;

use crate::base::color::{Vision, difference};
use crate::base::problem::Problem;
use crate::popup::Style;
use crate::scene::{Platform, PopupSettings};

/// WCAG's large text starts at 24 px to the em, which makes digits about this tall.
const LARGE_PX: f64 = 18.0;
/// WCAG's least contrast for large text, and for all other text.
const CONTRAST_FOR_LARGE: f32 = 3.0;
const CONTRAST_FOR_SMALL: f32 = 4.5;
/// In CIEDE2000. Popups are small, moving and seldom side by side, so this is far above the least visible.
const HARD_TO_TELL: f32 = 10.0;
/// One style this many times the size of another cannot be taken for it.
const TELLING_SIZE: f64 = 1.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Background {
    Dark,
    Bright,
    /// The backdrop if there is one, or else the photo.
    Scene,
}

impl Background {
    pub const ALL: [Self; 3] = [Self::Dark, Self::Bright, Self::Scene];

    /// Its name in JSON.
    pub fn key(self) -> &'static str {
        match self {
            Self::Dark => "dark",
            Self::Bright => "bright",
            Self::Scene => "scene",
        }
    }
}

/// What was read from the pixels of one style.
#[derive(Clone, Copy, Debug)]
pub struct Measured {
    /// The worst contrast on each of [`Background::ALL`].
    pub contrast: [f32; 3],
    /// The mean of the fill as it was drawn, in linear light.
    pub fill: Vec3,
}

/// What the readability check judges: how the styles came out when they were drawn.
pub struct DrawnStyles<'a> {
    pub settings: &'a PopupSettings,
    pub has_critical_icon: bool,
    pub platform: Platform,
    /// Each style's least height at 1080p.
    pub heights_px: [f64; Style::ALL.len()],
    pub measured: [Measured; Style::ALL.len()],
    /// Why some characters were drawn as boxes, if any were.
    pub undrawable: Option<Problem>,
}

pub fn least_height_px(platform: Platform) -> f64 {
    match platform {
        Platform::Pc => 18.0,
        Platform::Console => 26.0,
    }
}

#[derive(Clone, Debug)]
pub struct StyleReport {
    pub style: Style,
    pub height_px: f64,
    /// The worst contrast on each of [`Background::ALL`].
    pub contrast: [f32; 3],
    pub needed_contrast: f32,
}

impl StyleReport {
    /// Rounded down to one decimal, so that a contrast which fails never shows as the figure it needs.
    pub fn shown_contrast(&self, background: Background) -> f32 {
        (self.contrast[background as usize] * 10.0).floor() / 10.0
    }

    pub fn reads_on(&self, background: Background) -> bool {
        self.contrast[background as usize] >= self.needed_contrast
    }

    fn findings(&self, platform: Platform) -> Vec<ReadabilityFinding> {
        let Self { style, height_px, needed_contrast, .. } = *self;
        let mut findings = Vec::new();
        if !self.is_tall_enough(platform) {
            findings.push(ReadabilityFinding::TooSmall {
                style,
                height_px,
                needed: least_height_px(platform),
            });
        }
        for &background in Background::ALL.iter().filter(|&&background| !self.reads_on(background))
        {
            let contrast = self.shown_contrast(background);
            findings.push(ReadabilityFinding::LowContrast {
                style,
                background,
                contrast,
                needed: needed_contrast,
            });
        }
        findings
    }

    pub fn is_tall_enough(&self, platform: Platform) -> bool {
        self.height_px >= least_height_px(platform) - 1e-3
    }
}

/// Two styles that differ only in colour, and too little in that.
#[derive(Clone, Debug, PartialEq)]
pub struct Confusion {
    pub styles: [Style; 2],
    pub vision: Vision,
    pub difference: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ReadabilityFinding {
    /// Some characters are in no font.
    Undrawable(Problem),
    TooSmall {
        style: Style,
        height_px: f64,
        needed: f64,
    },
    LowContrast {
        style: Style,
        background: Background,
        contrast: f32,
        needed: f32,
    },
    Confusable(Confusion),
}

impl ReadabilityFinding {
    /// Any other finding is a warning. The dark and the bright background are only what a level
    /// might have.
    fn is_failure(&self) -> bool {
        match self {
            Self::Undrawable(_) | Self::TooSmall { .. } => true,
            Self::LowContrast { background, .. } => *background == Background::Scene,
            Self::Confusable(_) => false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct ReadabilityReport {
    pub styles: Vec<StyleReport>,
    pub confusions: Vec<Confusion>,
    pub failures: Vec<ReadabilityFinding>,
    pub warnings: Vec<ReadabilityFinding>,
}

impl ReadabilityReport {
    pub fn new(drawn: &DrawnStyles) -> Self {
        let styles = Style::ALL.map(|style| {
            let height_px = drawn.heights_px[style as usize];
            let is_large = height_px >= LARGE_PX;
            StyleReport {
                style,
                height_px,
                contrast: drawn.measured[style as usize].contrast,
                needed_contrast: if is_large { CONTRAST_FOR_LARGE } else { CONTRAST_FOR_SMALL },
            }
        });
        let confusions = confusions(drawn);

        let mut findings = Vec::new();
        findings.extend(drawn.undrawable.clone().map(ReadabilityFinding::Undrawable));
        findings.extend(styles.iter().flat_map(|style| style.findings(drawn.platform)));
        findings.extend(confusions.iter().cloned().map(ReadabilityFinding::Confusable));
        let (failures, warnings) = findings.into_iter().partition(ReadabilityFinding::is_failure);
        Self { styles: styles.into(), confusions, failures, warnings }
    }
}

fn confusions(drawn: &DrawnStyles) -> Vec<Confusion> {
    let mut confusions = Vec::new();
    for (index, &second) in Style::ALL.iter().enumerate() {
        for &first in &Style::ALL[..index] {
            let styles = [first, second];
            if differ_in_shape(drawn, styles) {
                continue;
            }
            for &vision in Vision::ALL {
                let [a, b] = styles.map(|style| vision.sees(drawn.measured[style as usize].fill));
                confusions.push(Confusion { styles, vision, difference: difference(a, b) });
            }
        }
    }
    confusions.retain(|confusion| confusion.difference < HARD_TO_TELL);
    confusions
}

fn differ_in_shape(drawn: &DrawnStyles, pair: [Style; 2]) -> bool {
    let [a, b] = pair.map(|style| style.text(drawn.settings));
    let [height_a, height_b] = pair.map(|style| drawn.heights_px[style as usize]);
    let has_icon = pair.contains(&Style::Critical) && drawn.has_critical_icon;
    has_icon
        || (&a.prefix, &a.suffix) != (&b.prefix, &b.suffix)
        || (height_a / height_b).max(height_b / height_a) >= TELLING_SIZE
}
