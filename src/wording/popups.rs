//! What was found about the popups and their hits.

use crate::analysis::hit_statistics::HitWarning;
use crate::analysis::readability::{Confusion, ReadabilityFinding};
use crate::base::language::{Text, ToText, text};

impl ToText for ReadabilityFinding {
    fn to_text(&self) -> Text {
        match self {
            Self::LowContrast { name, background, contrast, needed } => text!(
                "The {name} style has a contrast of {contrast:.1} on the {background} background and needs {needed}. Widen its outline, or move the fill away from it.",
                name,
                contrast,
                background,
                needed
            ),
            Self::Confusable(Confusion { names: [first, second], vision, .. }) => text!(
                "{vision}: {first} and {second} are hard to tell apart.",
                vision,
                first,
                second
            ),
        }
    }
}

impl ToText for HitWarning {
    fn to_text(&self) -> Text {
        match self {
            Self::UnusedTier { tier, share } => text!(
                "The {tier} tier is all but unused: {percent:.1}% of hits.",
                tier,
                percent = share * 100.0
            ),
            Self::NoOwnHits => {
                text!("Only own hits are shown, and no hit has the local player as its source.")
            }
            Self::DigitsLost { share } => text!(
                "{percent:.1}% of hits lose digits: the game's f32 is exact only to 16,777,216.",
                percent = (share * 100.0).max(0.1)
            ),
        }
    }
}
