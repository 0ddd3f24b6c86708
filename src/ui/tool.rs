//! What the pointer does in the viewport, and which state of the scene it shows.

use crate::base::choice::choice;
use crate::base::language::{Translator, text};

/// One is in hand at a time, so taking one up puts the last one down.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tool {
    /// A click selects a member.
    #[default]
    Select,
    /// The next drag on a screen draws a rectangle of the game's interface.
    DrawUiRect,
    /// The staged enemies have outlines, by which they are dragged on the player's screen.
    PlaceEnemies,
    /// A click in the free view adds one of the level's nodes to a list.
    PickLevelParts(LevelPartList),
}

choice! {
    /// The keys are those of the ground's settings.
    pub enum LevelPartList {
        Hidden = "hide", "Click to hide";
        NotGround = "not_ground", "Click what is not ground";
    }
}

/// A is a pinned state of the scene, and B the current one.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum ComparedSide {
    A,
    #[default]
    B,
    Both,
}

impl ComparedSide {
    pub fn names(translator: &impl Translator) -> [String; 2] {
        [text!("A: pinned"), text!("B: now")].map(|name| translator.translate(name))
    }
}
