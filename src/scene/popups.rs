//! The settings of damage popups.

use super::{choice, label, section};
use crate::color::Color;

choice! {
    pub enum Basis {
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
            => label("White below").limits(0.0, 1e30).slider(0.0, 1.0).game("WhiteTextBelowPercent");
        /// A hit above this is orange. Between the two, both included, it is yellow.
        orange_above: f64 = 0.667
            => label("Orange above").limits(0.0, 1e30).slider(0.0, 1.0).game("OrangeTextAbovePercent");
        /// What the thresholds are compared with.
        basis: Basis = Basis::MaxHealth => label("Compare").needs_code();
        /// Digits are a tenth of this tall, in cm.
        text_scale: f64 = 300.0 => label("Text scale").limits(0.001, 1e6).slider(50.0, 1000.0).game("TextScale");
        /// Popups further than this from the photo camera are dropped. 0 drops none.
        cull_distance: f64 = 0.0
            => label("Cull distance").cm().limits(0.0, 1e9).slider(0.0, 5000.0).game("CullDistance");
        /// How numbers are written.
        number: NumberFormat = NumberFormat::Plain => label("Numbers").needs_code();
    }
    tables {
        colors: PopupColors = PopupColors::default();
    }
}

section! {
    pub struct PopupColors {
        /// The colour of small hits, style 0.
        white: Color = Color::hex(0xffffff) => label("White").needs_code();
        /// The colour of middling hits, style 1.
        yellow: Color = Color::hex(0xffd84a) => label("Yellow").needs_code();
        /// The colour of large hits, style 2.
        orange: Color = Color::hex(0xff8a1f) => label("Orange").needs_code();
        /// The colour of critical hits, style 3.
        critical: Color = Color::hex(0xff3b4e) => label("Critical").needs_code();
        /// The colour of heals, style 4.
        heal: Color = Color::hex(0x5fe87a) => label("Heal").needs_code();
    }
}
