//! What the pointer does in the viewport.

use crate::base::choice::choice;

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
