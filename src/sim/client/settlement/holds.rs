//! Everything that the settlement takes or makes, in one place, so that its end can give it all back.

use crate::base::choice::choice;
use crate::base::color::Color;
use crate::base::language::{Text, text};
use crate::base::time::Ticks;
use crate::sim::deadlines::Deadlines;
use crate::sim::{Entities, Entity, PrepareStep};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Holds {
    pub timers: Deadlines<SettlementTimer>,
    /// The step of the preparation that is being waited for.
    pub pending: Option<PrepareStep>,
    /// While the world is hidden, the settlement listens for new entities to hide them too.
    pub is_listening: bool,
    /// The entities that the settlement itself has hidden.
    pub hidden: Vec<Entity>,
    /// How many markers it has placed.
    pub markers: usize,
    pub stand_ins: Vec<StandIn>,
    pub sequence: Option<CloseUpSequence>,
    pub camera: Option<CameraClaim>,
}

impl Holds {
    pub fn hide_world(&mut self, entities: &mut Entities) {
        self.is_listening = true;
        for entity in entities.present.clone() {
            self.entity_created(entity, entities);
        }
    }

    /// Shows only what the settlement hid, so what something else hid stays hidden.
    pub fn show_world(&mut self, entities: &mut Entities) {
        self.is_listening = false;
        for entity in self.hidden.drain(..) {
            entities.set_shown(entity, true);
        }
    }

    pub fn entity_created(&mut self, entity: Entity, entities: &mut Entities) {
        if self.is_listening && entities.is_shown(entity) {
            entities.set_shown(entity, false);
            self.hidden.push(entity);
        }
    }

    pub fn entity_removed(&mut self, entity: Entity) {
        self.hidden.retain(|&other| other != entity);
    }
}

choice! {
    pub enum SettlementTimer {
        Tween = "tween", "End of the tween";
        Loading = "loading", "Loading";
        Dressing = "dressing", "Dressing";
        DressingLimit = "dressing_limit", "Dressing limit";
        PreparationLimit = "preparation_limit", "Preparation limit";
        CloseUp = "close_up", "End of the close-up";
        Button = "button", "Settle button";
        SkipHeld = "skip_held", "Skip held";
        SkipReleased = "skip_released", "Skip released";
        AutoSettle = "auto_settle", "Settles by itself";
        ScreenClosing = "screen_closing", "MVP screen closing";
        ServerEnd = "server_end", "Dungeon closes";
    }
}

/// A character that poses for a member, whose own body is hidden with the rest of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StandIn {
    pub who: usize,
    pub place: Place,
    /// `None` until it is dressed.
    pub outfit: Option<Color>,
    pub is_shown: bool,
}

/// Where a stand-in stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Marker(usize),
    /// In its member's slot of the line-up.
    Slot,
}

impl Place {
    pub const MVP_MARKER: Self = Self::Marker(0);
}

/// The loaded close-up. It has a character of its own, and rests on its last frame when it ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CloseUpSequence {
    pub who: usize,
    /// `None` until its character is dressed.
    pub outfit: Option<Color>,
    /// `None` while it is frozen on its first frame.
    pub started: Option<Ticks>,
}

/// Which camera the settlement has put in place of the player's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CameraClaim {
    Tween { started: Ticks },
    CloseUp,
    TablePose,
    Photo,
}

impl CameraClaim {
    pub fn name(self) -> Text {
        match self {
            Self::Tween { .. } => text!("Tween"),
            Self::CloseUp => text!("Close-up"),
            Self::TablePose => text!("Table pose"),
            Self::Photo => text!("Photo"),
        }
    }
}
