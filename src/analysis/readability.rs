//! Whether players can read the popups: contrast, size and colour vision.

use glam::Vec3;

use crate::base::color::{Vision, difference};
use crate::base::problem::Problem;
use crate::popup::Style;
use crate::scene::{Platform, PopupSettings};

/// WCAG's large text starts at 24 px to the em, which makes digits about this tall.
const LARGE_PX: f64 = 18.0;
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
        ["dark", "bright", "scene"][self as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Measured {
    /// The worst on each of [`Background::ALL`].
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
    /// The worst on each of [`Background::ALL`].
    pub contrast: [f32; 3],
    pub needed_contrast: f32,
}

impl StyleReport {
    /// Cut to one decimal, so that one which fails never shows as the figure it needs.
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
    /// The rest are warnings. The dark and the bright background are only what a level might have.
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
        let measured = &drawn.measured;
        let styles = Style::ALL.map(|style| {
            let height_px = drawn.heights_px[style as usize];
            let needed_contrast = if height_px >= LARGE_PX { 3.0 } else { 4.5 };
            StyleReport {
                style,
                height_px,
                contrast: measured[style as usize].contrast,
                needed_contrast,
            }
        });
        let pairs = (0..Style::ALL.len()).flat_map(|second| {
            (0..second).map(move |first| [first, second].map(|index| Style::ALL[index]))
        });
        let confusions = pairs.filter(|&pair| !differ_in_shape(drawn, pair)).flat_map(|styles| {
            Vision::ALL.iter().map(move |&vision| {
                let [a, b] = styles.map(|style| vision.sees(measured[style as usize].fill));
                Confusion { styles, vision, difference: difference(a, b) }
            })
        });
        let mut report = Self {
            styles: styles.into(),
            confusions: confusions
                .filter(|confusion| confusion.difference < HARD_TO_TELL)
                .collect(),
            failures: drawn
                .undrawable
                .clone()
                .map(ReadabilityFinding::Undrawable)
                .into_iter()
                .collect(),
            warnings: Vec::new(),
        };
        for style in &report.styles {
            let found = style.findings(drawn.platform);
            let (failures, warnings): (Vec<_>, _) =
                found.into_iter().partition(ReadabilityFinding::is_failure);
            report.failures.extend(failures);
            report.warnings.extend(warnings);
        }
        report
            .warnings
            .extend(report.confusions.iter().cloned().map(ReadabilityFinding::Confusable));
        report
    }
}

fn differ_in_shape(drawn: &DrawnStyles, pair: [Style; 2]) -> bool {
    let [a, b] = pair.map(|style| style.text(drawn.settings));
    let [low, high] = pair.map(|style| drawn.heights_px[style as usize]);
    let has_icon = pair.contains(&Style::Critical) && drawn.has_critical_icon;
    has_icon
        || (&a.prefix, &a.suffix) != (&b.prefix, &b.suffix)
        || (low / high).max(high / low) >= TELLING_SIZE
}
