//! Some of the flaws, in a value small enough to keep for every party.

use std::fmt;
use std::ops::{BitOr, BitOrAssign, Sub};

use crate::base::choice::Choice;
use crate::scene::Flaw;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct FlawSet(u16);

impl FlawSet {
    pub const NONE: Self = Self(0);

    /// Adds the flaw if `is_present`.
    pub fn note(&mut self, flaw: Flaw, is_present: bool) {
        self.0 |= u16::from(is_present) << flaw.index();
    }

    pub fn contains(self, flaw: Flaw) -> bool {
        self.0 >> flaw.index() & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// For telling someone: whoever is cropped is outside the safe area too, which goes without saying.
    pub fn without_implied(self) -> Self {
        let mut implied = Self::NONE;
        implied.note(Flaw::OutsideSafeArea, self.contains(Flaw::Cropped));
        self - implied
    }

    /// Those to write on a member. It also leaves out the camera's, which everyone shares.
    pub fn telling(self) -> Self {
        self.without_implied() - Self::from_iter([Flaw::CameraInLevel])
    }

    /// How much they spoil a photo. The slightest flaw counts 1.
    pub fn gravity(self) -> f64 {
        let of_one = |flaw| match flaw {
            Flaw::CameraInLevel => 8.0,
            Flaw::Cropped | Flaw::FaceHidden | Flaw::TurnedAway | Flaw::Uneven => 4.0,
            Flaw::FaceUnderUi
            | Flaw::Hidden
            | Flaw::Ungrounded
            | Flaw::Clipping
            | Flaw::Footing => 2.0,
            Flaw::OutsideSafeArea | Flaw::UnderUi | Flaw::Small | Flaw::Badge => 1.0,
        };
        self.iter().map(of_one).sum()
    }

    /// In the order of [`Flaw::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Flaw> {
        Flaw::ALL.iter().copied().filter(move |&flaw| self.contains(flaw))
    }
}

impl FromIterator<Flaw> for FlawSet {
    fn from_iter<I: IntoIterator<Item = Flaw>>(flaws: I) -> Self {
        let mut set = Self::NONE;
        for flaw in flaws {
            set.note(flaw, true);
        }
        set
    }
}

impl BitOr for FlawSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for FlawSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Sub for FlawSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Debug for FlawSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
