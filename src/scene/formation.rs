//! The settings of the shape in which the party stands for the photo.

use glam::DVec2;

use super::{MAX_MEMBERS, label, section};
use crate::base::choice::choice;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};

/// One for each slot of each party size.
const MAX_CUSTOM_PLACES: usize = MAX_MEMBERS * (MAX_MEMBERS + 1) / 2;

choice! {
    /// The runtime lays each of these out.
    pub enum FormationShape {
        Row = "row", "The game's row";
        V = "v", "V";
        Arc = "arc", "Arc";
        TwoRows = "two_rows", "Two rows";
        Custom = "custom", "By hand";
    }
}

impl FormationShape {
    /// The keys of the settings that this shape uses, and some other does not.
    pub fn own_keys(self) -> &'static [&'static str] {
        match self {
            Self::Row => &["rise"],
            Self::V => &["v_depth", "rise"],
            Self::Arc => &["arc_radius", "arc_wraps", "rise"],
            Self::TwoRows => &["two_rows_from", "row_opening", "row_depth", "rise"],
            Self::Custom => &["carry_over"],
        }
    }
}

choice! {
    pub enum FormationOrder {
        Size = "size", "The lowest body type";
        MvpFirst = "mvp_first", "The MVP";
    }
}

choice! {
    pub enum ArcWraps {
        Toward = "toward", "Toward the camera";
        Away = "away", "Away from the camera";
    }
}

section! {
    pub struct FormationSettings {
        /// The layout of the party. The game has only the row.
        shape: FormationShape = FormationShape::Row => label("Shape").needs_code();
        /// Who gets the middle. The game gives it to the lowest body type.
        order: FormationOrder = FormationOrder::Size => label("In the middle").needs_code();
        /// How far the MVP stands ahead of their place, when they are in the middle.
        mvp_step: f64 = 0.0 => label("MVP's step").cm().limits(0.0, 1e4).slider(0.0, 200.0).needs_code();
        /// Each member turns this share of the way toward the camera.
        turn_in: f64 = 0.0 => label("Turn to camera").range(0.0, 1.0).needs_code();
        /// Members of one role begin this share of their clip apart, so that they are not in step.
        twin_offset: f64 = 0.0 => label("Twins out of step").percent().range(0.0, 0.5).needs_code();
        /// In a V, how far a member steps back for each cm from the middle. Negative steps forward.
        v_depth: f64 = 0.58 => label("V depth").limits(-5.0, 5.0).slider(-1.0, 1.5).needs_code();
        /// The radius of an arc. It grows for a party that would wrap more than half a circle.
        arc_radius: f64 = 800.0 => label("Arc radius").size().slider(200.0, 3000.0).needs_code();
        /// Which way the ends of an arc bend.
        arc_wraps: ArcWraps = ArcWraps::Toward => label("Arc wraps").needs_code();
        /// Parties of this size and larger stand in two rows. Smaller ones keep the game's row.
        two_rows_from: i64 = 4 => label("Two rows from").range(2.0, MAX_MEMBERS as f64).needs_code();
        /// The gap in the front row, in widths of the member behind it. Above 1 leaves room for perspective.
        row_opening: f64 = 1.25 => label("Gap in front").unit("×").limits(0.0, 3.0).slider(0.5, 2.0).needs_code();
        /// How much further back the back row stands than it must.
        row_depth: f64 = 0.0 => label("Between the rows").cm().limits(0.0, 1e4).slider(0.0, 200.0).needs_code();
        /// Members stand on risers, which are this much higher for each cm behind the foremost member.
        rise: f64 = 0.0 => label("Rise to the back").limits(0.0, 5.0).slider(0.0, 1.0).needs_code();
        /// The height of a riser under the MVP, when they are in the middle.
        mvp_rise: f64 = 0.0 => label("MVP's riser").cm().limits(0.0, 1e3).slider(0.0, 120.0).needs_code();
        /// A party size with no places by hand takes the shape of the nearest size that has them. Off, it stands in the game's row.
        carry_over: bool = false => label("To other sizes").needs_code();
        /// The gap between neighbours.
        space: f64 = 20.0
            => label("Spacing").cm().limits(-1e3, 1e6).slider(0.0, 200.0).game("team_formation_space");
        /// How far feet are lifted off the ground.
        z_offset: f64 = 10.0 => label("Lift").cm().slider(0.0, 50.0).game("SettlementZOffset");
        /// How far above the origin each ground ray starts.
        trace_up: f64 = 300.0 => label("Ray start").cm().slider(0.0, 1000.0).game("Seq3GroundTraceUp");
        /// How long each ground ray is.
        trace_down: f64 = 1000.0
            => label("Ray length").cm().limits(0.0, 1e9).slider(0.0, 3000.0).game("Seq3GroundTraceDown");
        /// The radius of a member whose body type is not listed.
        default_radius: f64 = 50.0
            => label("Default radius").size().slider(10.0, 150.0).game("DefaultBodyRadius");
        /// The height of a member whose body type is not listed.
        default_height: f64 = 180.0 => label("Default height").fact().size().slider(50.0, 400.0);
    }
    lists {
        places as "place": [CustomPlace; MAX_CUSTOM_PLACES];
    }
}

section! {
    /// A place in the `custom` shape. A slot that has none stays where the row puts it.
    pub struct CustomPlace: needs_code {
        /// The size of party that this place is for.
        party_size: i64 = 1 => label("For a party of").range(1.0, MAX_MEMBERS as f64);
        /// Whose place it is: their slot in the game's row, counted from 0.
        slot: i64 = 0 => label("Slot").range(0.0, (MAX_MEMBERS - 1) as f64);
        /// From the base point, as the party faces.
        at: DVec2 = DVec2::ZERO => label("Place").cm().limits(-1e5, 1e5).parts(&["Right", "Back"]);
        /// The height of the riser that they stand on.
        up: f64 = 0.0 => label("Riser").cm().limits(0.0, 1e4).slider(0.0, 150.0);
        /// How far they turn from the way that the party faces.
        turn: f64 = 0.0 => label("Turn").unit("°").range(-90.0, 90.0);
    }
}

impl FormationSettings {
    /// Fails for a place that nobody would stand in.
    pub(super) fn check_places(&self) -> Result<()> {
        for (index, &CustomPlace { party_size, slot, .. }) in self.places.iter().enumerate() {
            let is_same_slot =
                |other: &CustomPlace| (other.party_size, other.slot) == (party_size, slot);
            let advice = if slot >= party_size {
                text!(
                    "a party of {party_size} has nobody in slot {slot}; write a slot from 0 to {last}, or raise party_size",
                    party_size,
                    slot,
                    last = party_size - 1
                )
            } else if self.places[..index].iter().any(is_same_slot) {
                text!(
                    "slot {slot} of a party of {party_size} has a place already; remove one of the two",
                    slot,
                    party_size
                )
            } else {
                continue;
            };
            return Err(Problem::new(advice).in_field(format!("formation.place.{index}.slot")));
        }
        Ok(())
    }
}
