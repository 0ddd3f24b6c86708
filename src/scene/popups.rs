//! The settings of which popups show, and of the picture they are judged in.

use std::path::PathBuf;

use curtaincall_runtime::popups::{
    Basis, EntitySettings, Format, MAX_DECIMALS, MAX_PER_TARGET, Notation,
};
use glam::DVec2;

use super::setting::in_place_of;
use super::{
    GlyphSettings, LaneSettings, LetteringSettings, LinkKind, LooseText, MAX_LANES, MAX_RULES,
    MAX_TAGS, MadeUpTag, MotionSettings, PartSettings, PopupColors, PopupRule, Section,
    SizeSettings, TextStyles, Value, label, section,
};
use crate::base::choice::choice;
use crate::base::language::text;
use crate::formats::footage::FOOTAGE_FILES;

/// What action games say in place of an amount.
const USUAL_WORDS: [&str; 7] = ["Miss", "Dodge", "Parry", "Block", "Immune", "Resist", "Absorb"];
/// The largest threshold that the settings allow.
pub const MAX_THRESHOLD: f64 = 1e30;

choice! {
    pub enum TierBasis {
        MaxHealth = "max_health", "Share of max health";
        Raw = "raw", "Raw amount";
    }
}

choice! {
    pub enum NumberFormat {
        Plain = "plain", "1234567";
        Grouped = "grouped", "1,234,567";
        Short = "short", "1.2M";
        Wan = "wan", "123.4万";
    }
}

section! {
    pub struct PopupSettings {
        /// Off, hits show no popups.
        enable: bool = true => label("Show popups").game("Enable");
        /// A hit below this is white.
        white_below: f64 = 0.333
            => label("White below").limits(0.0, MAX_THRESHOLD).slider(0.0, 1.0).game("WhiteTextBelowPercent");
        /// A hit above this is orange. Between the two, both included, it is yellow.
        orange_above: f64 = 0.667
            => label("Orange above").limits(0.0, MAX_THRESHOLD).slider(0.0, 1.0).game("OrangeTextAbovePercent");
        /// What the thresholds are compared with.
        basis: TierBasis = TierBasis::MaxHealth => label("Compare").needs_code();
        /// Digits are a tenth of this tall, in cm.
        text_scale: f64 = 300.0 => label("Text scale").limits(0.001, 1e6).slider(50.0, 1000.0).game("TextScale");
        /// Popups further than this from the player's camera are dropped. 0 drops none.
        cull_distance: f64 = 0.0
            => label("Cull distance").cm().limits(0.0, 1e9).slider(0.0, 5000.0).game("CullDistance");
        /// How numbers are written.
        number: NumberFormat = NumberFormat::Plain => label("Numbers").needs_code();
        /// Smaller numbers are written out in the `short` and `wan` formats.
        shorten_from: f64 = 0.0 => label("Shorten from").limits(0.0, 1e30).slider(1000.0, 1e9).needs_code();
        /// The most that are shown. Trailing zeros are dropped.
        decimals: i64 = 0 => label("Decimals").range(0.0, MAX_DECIMALS as f64).needs_code();
        /// What a hit's kind may say in place of its amount. The game can show only these, and the played log's.
        words: Vec<LooseText> = USUAL_WORDS.map(|it| LooseText(it.into())).into() => label("Words").needs_code();
    }
    tables {
        colors: PopupColors => text!("Colours");
        style: TextStyles => text!("Styles");
        font: LetteringSettings => text!("Font");
        motion: MotionSettings => text!("Motion");
        parts: PartSettings => text!("Parts");
        glyphs: GlyphSettings => text!("Each glyph");
        size: SizeSettings => text!("Sizing");
        crowd: CrowdSettings => text!("Crowds");
        party: PopupOverrides => text!("Hits on the party");
    }
    lists {
        rules as "rule": [PopupRule; MAX_RULES] => text!("Rules");
        lanes as "lane": [LaneSettings; MAX_LANES] => text!("Lanes");
        tags as "tag": [MadeUpTag; MAX_TAGS];
    }
}

section! {
    pub struct CrowdSettings: needs_code {
        /// Hits on a target within this long of a popup's first add to it. 0 merges none.
        merge_window: f64 = 0.0 => label("Merge within").unit("s").limits(0.0, 30.0).slider(0.0, 2.0);
        /// Merges all that one member deals within that time, whichever enemies it lands on.
        merge_targets: bool = false => label("Across targets");
        /// A new popup takes the nearest place that stays clear of the live ones and of the interface.
        spread: bool = false => label("Spread out");
        /// A new popup moves out from under the game's interface. Spreading does this too.
        avoid_ui: bool = false => label("Avoid the HUD");
        /// A popup stops at the screen's edge, for as long as its hit is in the picture.
        keep_on_screen: bool = false => label("Keep on screen");
        /// Shows no popup that would say 0.
        hide_zero: bool = false => label("Hide zero");
        /// The most popups on one target. The oldest gives way. 0 sets no cap.
        cap: i64 = 0 => label("Cap per target").range(0.0, MAX_PER_TARGET as f64);
        /// Popups stand still in a column over their target, in place of rising through each other.
        stack: bool = false => label("Stack");
        /// Shows no other hits.
        criticals_only: bool = false => label("Criticals only");
        /// Shows only hits whose source is the local player.
        own_only: bool = false => label("Own hits only");
    }
}

section! {
    /// What one kind of entity does differently. Whatever is left out follows `[popup]`.
    pub struct PopupOverrides {
        /// In place of `popup.enable`.
        enable: Option<bool> = None => in_place_of(PopupSettings::OWN_SETTINGS, "enable", "Own popups");
        /// In place of `popup.white_below`.
        white_below: Option<f64> = None
            => in_place_of(PopupSettings::OWN_SETTINGS, "white_below", "Own white");
        /// In place of `popup.orange_above`.
        orange_above: Option<f64> = None
            => in_place_of(PopupSettings::OWN_SETTINGS, "orange_above", "Own orange");
        /// In place of `popup.text_scale`.
        text_scale: Option<f64> = None => in_place_of(PopupSettings::OWN_SETTINGS, "text_scale", "Own scale");
        /// In place of `popup.cull_distance`.
        cull_distance: Option<f64> = None
            => in_place_of(PopupSettings::OWN_SETTINGS, "cull_distance", "Own cull");
        /// In place of `popup.crowd.merge_window`.
        merge_window: Option<f64> = None
            => in_place_of(CrowdSettings::OWN_SETTINGS, "merge_window", "Own merge");
        /// In place of `popup.crowd.cap`.
        cap: Option<i64> = None => in_place_of(CrowdSettings::OWN_SETTINGS, "cap", "Own cap");
        /// It is added to each style's start offset.
        offset: Option<DVec2> = None => in_place_of(MotionSettings::OWN_SETTINGS, "offset", "Own offset");
        /// In place of each style's start area.
        area: Option<DVec2> = None => in_place_of(MotionSettings::OWN_SETTINGS, "area", "Own area");
    }
}

choice! {
    pub enum Platform {
        Pc = "pc", "PC (18 px)";
        Console = "console", "Console (26 px)";
        Phone = "phone", "Phone (32 px)";
    }
}

impl Platform {
    /// The least height of digits, on a screen whose shorter side is 1080 pixels.
    pub fn least_height_px(self) -> f64 {
        match self {
            Self::Pc => 18.0,
            Self::Console => 26.0,
            Self::Phone => 32.0,
        }
    }
}

section! {
    pub struct DisplaySettings: preview_only {
        /// A screenshot or a video of the game, shown behind the popups of a log or the stream.
        backdrop: Option<PathBuf> = None => label("Backdrop").parts(FOOTAGE_FILES).links(LinkKind::Footage);
        /// The time in that video at which the first hit lands.
        backdrop_offset: f64 = 0.0 => label("First hit at").unit("s").limits(-1e6, 1e6).slider(0.0, 30.0);
        /// Lays Curtain Call's own HUD over the player's view. A backdrop has the game's in its place.
        hud: bool = true => label("Built-in HUD");
        /// Passes popups through an approximation of Unreal's filmic tone curve, as particle text usually is.
        tone_curve: bool = false => label("Tone curve");
        /// Brightens popups before the tone curve.
        exposure: f64 = 0.0 => label("Exposure").unit("stops").limits(-10.0, 10.0).slider(-2.0, 4.0);
        /// The glow around popups, with the tone curve on.
        bloom: f64 = 0.3 => label("Bloom").range(0.0, 2.0);
        /// Sets the least text height that the popups' check accepts.
        platform: Platform = Platform::Pc => label("Platform");
    }
}

impl PopupSettings {
    /// Whether a popup's place depends on what else the player sees.
    pub fn needs_sight(&self) -> bool {
        self.crowd.spread || self.crowd.avoid_ui || self.follows_for_secs().is_some()
    }

    /// The longest life of any popup in whole seconds, if some follow their targets.
    pub fn follows_for_secs(&self) -> Option<f64> {
        let TextStyles { white, yellow, orange, critical, heal } = &self.style;
        let of_tiers = [white, yellow, orange, critical, heal].map(|style| &style.motion);
        let changes = || of_tiers.into_iter().chain(self.rules.iter().map(|rule| &rule.motion));
        let follows =
            self.motion.follow || changes().any(|it| it.get("follow") == Value::Flag(true));
        let lifetimes = changes().filter_map(|it| it.get("lifetime").as_number());
        follows.then(|| lifetimes.fold(self.motion.lifetime, f64::max).ceil())
    }

    pub fn notation(&self) -> Notation {
        let format = match self.number {
            NumberFormat::Plain => Format::Plain,
            NumberFormat::Grouped => Format::Grouped,
            NumberFormat::Short => Format::Short,
            NumberFormat::Wan => Format::Wan,
        };
        Notation { format, shorten_from: self.shorten_from as f32, decimals: self.decimals as u8 }
    }

    /// What holds for an entity that has these settings of its own.
    pub fn of_entity(&self, own: &PopupOverrides) -> EntitySettings {
        let white_below = own.white_below.unwrap_or(self.white_below);
        let orange_above = own.orange_above.unwrap_or(self.orange_above);
        EntitySettings {
            enable: own.enable.unwrap_or(self.enable),
            // Where an entity's own threshold crosses a shared one, the shared one gives way.
            white_below: white_below.min(own.orange_above.unwrap_or(f64::MAX)) as f32,
            orange_above: orange_above.max(own.white_below.unwrap_or(0.0)) as f32,
            basis: match self.basis {
                TierBasis::MaxHealth => Basis::MaxHealth,
                TierBasis::Raw => Basis::Raw,
            },
            text_scale: own.text_scale.unwrap_or(self.text_scale) as f32,
            cull_distance: own.cull_distance.unwrap_or(self.cull_distance),
            merge_window: own.merge_window.unwrap_or(self.crowd.merge_window),
            cap: own.cap.unwrap_or(self.crowd.cap) as u8,
            offset: own.offset.unwrap_or_default().as_vec2().into(),
            area: own.area.map(|area| area.as_vec2().into()),
        }
    }
}
