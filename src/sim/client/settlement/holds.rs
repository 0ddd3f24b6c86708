//! Everything that the settlement takes or makes, in one place, so that its end can give it all back.

use crate::base::color::Color;
use crate::base::language::{Text, text};
use crate::base::time::Ticks;
use crate::sim::deadlines::Deadlines;
use crate::sim::{Entities, Entity, PrepareStep};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wait {
    Tween,
    Loading,
    Dressing,
    DressingLimit,
    PreparationLimit,
    CloseUp,
    Button,
    SkipHeld,
    SkipReleased,
    AutoSettle,
    ScreenClosing,
    ServerEnd,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Marker(usize),
    /// In the line-up.
    Slot,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StandIn {
    pub who: usize,
    pub place: Place,
    /// `None` until they are dressed.
    pub outfit: Option<Color>,
    pub is_shown: bool,
}

/// The close-up. It has an MVP of its own, and rests on its last frame when it ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sequence {
    pub who: usize,
    pub outfit: Option<Color>,
    /// `None` while it is frozen on its first frame.
    pub started: Option<Ticks>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Claim {
    Tween { started: Ticks },
    CloseUp,
    TablePose,
    Photo,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Holds {
    pub timers: Deadlines<Wait>,
    /// The step of the preparation that is being waited for.
    pub pending: Option<PrepareStep>,
    /// Whether it listens for entities that come and go.
    pub is_listening: bool,
    pub hidden: Vec<Entity>,
    pub markers: usize,
    pub stand_ins: Vec<StandIn>,
    pub sequence: Option<Sequence>,
    pub camera: Option<Claim>,
}

impl Wait {
    pub fn name(self) -> Text {
        match self {
            Self::Tween => text!("End of the tween"),
            Self::Loading => text!("Loading"),
            Self::Dressing => text!("Dressing"),
            Self::DressingLimit => text!("Dressing limit"),
            Self::PreparationLimit => text!("Preparation limit"),
            Self::CloseUp => text!("End of the close-up"),
            Self::Button => text!("Settle button"),
            Self::SkipHeld => text!("Skip held"),
            Self::SkipReleased => text!("Skip released"),
            Self::AutoSettle => text!("Settles by itself"),
            Self::ScreenClosing => text!("MVP screen closing"),
            Self::ServerEnd => text!("Dungeon closes"),
        }
    }
}

impl Claim {
    pub fn name(self) -> Text {
        match self {
            Self::Tween { .. } => text!("Tween"),
            Self::CloseUp => text!("Close-up"),
            Self::TablePose => text!("Table pose"),
            Self::Photo => text!("Photo"),
        }
    }
}

impl Holds {
    pub fn hide_world(&mut self, entities: &mut Entities) {
        self.is_listening = true;
        for entity in entities.present.clone() {
            self.entity_created(entity, entities);
        }
    }

    /// Restores from its own set alone, so what something else hid stays hidden.
    pub fn show_world(&mut self, entities: &mut Entities) {
        self.is_listening = false;
        self.hidden.drain(..).for_each(|entity| entities.set_shown(entity, true));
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
