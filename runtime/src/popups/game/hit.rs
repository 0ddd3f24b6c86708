//! A hit as a game tells of it.

use std::cmp::Ordering;

use glam::{DVec3, Vec2};

use crate::popups::{HitKind, PackedPopup, Side, Style};

/// A column with one of its values, from [`super::HitSender::tag`]. The default is no tag.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tag(pub(super) u16);

pub const MOST_TAGS: usize = 8;

/// It is `CcHit` in the header.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct GameHit {
    /// In seconds, on the clock that ticks are given. It is held between the last tick and the next.
    pub time: f64,
    /// Any numbers that tell entities apart. With 0 for the target, hits on one place merge.
    pub target: u64,
    pub source: u64,
    pub amount: f64,
    /// The target's. With 0, damage whose tier goes by health is white.
    pub max_health: f64,
    pub place: [f64; 3],
    /// The id of the target's enemy type in the scene, for its own settings.
    pub enemy_type: i64,
    /// The target's, which lifts the text.
    pub radius: f32,
    pub flags: u32,
    /// What rules ask about and texts quote. One of the column `kind` is a word, such as Miss.
    pub tags: [Tag; MOST_TAGS],
    /// The target's, which tells spreading how far it may move the text. With 0, it is a person's.
    pub half_height: f32,
}

impl GameHit {
    pub const CRITICAL: u32 = 1;
    pub const HEAL: u32 = 2;
    /// The local player dealt it.
    pub const OWN: u32 = 4;
    pub const FROM_PARTY: u32 = 8;
    pub const ON_PARTY: u32 = 16;

    pub(super) fn is(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    pub(super) fn kind(&self) -> HitKind {
        match (self.is(Self::HEAL), self.is(Self::CRITICAL)) {
            (true, _) => HitKind::Heal,
            (_, true) => HitKind::Critical,
            _ => HitKind::Damage,
        }
    }

    pub(super) fn side(&self) -> Side {
        let is_from_party =
            (self.is(Self::FROM_PARTY) || self.source != 0).then(|| self.is(Self::FROM_PARTY));
        Side::of(self.is(Self::OWN), is_from_party, self.is(Self::ON_PARTY))
    }

    /// `lift` stands in for a radius that the game's buffer does not have.
    pub(super) fn target_half_size(&self, lift: f32) -> Vec2 {
        const HALF_A_PERSON_CM: f32 = 90.0;
        let radius = if self.radius > 0.0 { self.radius } else { lift.abs() };
        Vec2::new(radius, if self.half_height > 0.0 { self.half_height } else { HALF_A_PERSON_CM })
    }

    /// A number that tells its target from the others, even if the game gave none.
    pub(super) fn individual(&self) -> u64 {
        const CELL_CM: f64 = 100.0;
        if self.target != 0 {
            return self.target;
        }
        let cell = (DVec3::from(self.place) / CELL_CM).round().to_array();
        cell.into_iter().fold(1, |key, along| key << 21 | (along as i64 as u64 & 0x1f_ffff))
    }

    /// The name of a field that cannot be used.
    pub(super) fn bad_field(&self) -> Option<&'static str> {
        let fields = [
            ("time", !self.time.is_nan()),
            ("amount", (self.amount as f32).is_finite()),
            ("max_health", self.max_health.is_finite() && self.max_health >= 0.0),
            ("place", self.place.iter().all(|it| it.abs() < 1e15)),
            ("radius", self.radius.is_finite()),
            ("half_height", self.half_height.is_finite()),
        ];
        fields.into_iter().find(|(_, is_good)| !is_good).map(|(name, _)| name)
    }
}

/// A hit that waits for the next tick.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct QueuedHit {
    pub hit: GameHit,
    /// It has these if it comes from the game's own buffer, which has decided its style already.
    pub packed: Option<PackedPopup>,
}

impl QueuedHit {
    /// It is `None` if the style's number is not one.
    pub fn of_packed(place: [f64; 3], packed: PackedPopup, target: u64) -> Option<Self> {
        let [value, style_number, ..] = packed;
        let flags = match Style::ALL.into_iter().find(|&it| f32::from(it as u8) == style_number)? {
            Style::Critical => GameHit::CRITICAL,
            Style::Heal => GameHit::HEAL,
            _ => 0,
        };
        let hit = GameHit {
            time: f64::INFINITY,
            target,
            amount: value.into(),
            place,
            flags,
            ..GameHit::default()
        };
        packed.iter().all(|it| it.is_finite()).then_some(Self { hit, packed: Some(packed) })
    }

    /// By time, and then by all else, so that the order in which threads pushed decides nothing.
    pub fn order(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).expect("a hit with a NaN is refused")
    }
}
