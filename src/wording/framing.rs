//! What was found about the photo and the moving cameras.

use crate::analysis::framing::{Finding, FlawedStretch, GameCheck, MoveFlaw, Party, SweepInputs};
use crate::base::language::{Text, ToText, text};
use crate::scene::BodyType;
use crate::world::DistanceTerm;

/// A smaller difference from the game's camera would be written as 0.0.
const LEAST_DIFFERENCE: f64 = 0.05;

impl ToText for Finding {
    fn to_text(&self) -> Text {
        let hidden = |share: f64, by: Text| {
            text!("{percent:.0}% hidden by {by}", percent = share * 100.0, by)
        };
        match self {
            Self::CameraInLevel => text!("The camera is inside or under the level"),
            Self::CameraClamped { to, asked_for } => text!(
                "The camera is clamped to {limit}: the formula asked for {asked:.0} cm",
                limit = to,
                asked = asked_for
            ),
            Self::ExactFitOutsideLimits { distance } => text!(
                "The exact fit, at {distance:.0} cm, is outside the distance limits",
                distance
            ),
            Self::Ungrounded => text!("the ground ray missed"),
            Self::HiddenByTeammates { share } => hidden(*share, text!("a teammate")),
            Self::HiddenByLevel { share } => hidden(*share, text!("the level")),
            Self::CrossesNearPlane => text!("cropped by the near plane"),
            Self::Cropped { edges } => {
                let cuts = edges
                    .iter()
                    .map(|(edge, px)| text!("{px:.0} px at the {edge}", px = px.ceil(), edge));
                text!("cropped {edges}", edges = Text::join(cuts, ", "))
            }
            Self::OutsideSafeArea => text!("outside the safe area"),
            Self::UnderUi { area, share } => {
                text!("{percent:.0}% under {name}", percent = (share * 100.0).max(1.0), name = area)
            }
        }
    }
}

impl ToText for DistanceTerm {
    fn to_text(&self) -> Text {
        match self {
            Self::Width => text!("the party's width"),
            Self::Height => text!("the party's height"),
            Self::MinDistance => text!("the minimum distance"),
            Self::MaxDistance => text!("the maximum distance"),
            Self::NearPlane => text!("the near plane"),
        }
    }
}

impl ToText for FlawedStretch {
    fn to_text(&self) -> Text {
        let [from, to] = self.secs;
        match self.flaw {
            MoveFlaw::Cropped(screen) => {
                text!("{from:.2} to {to:.2} s: the MVP is cropped at {screen}", from, to, screen)
            }
            MoveFlaw::InLevel => {
                text!("{from:.2} to {to:.2} s: the camera is inside the level", from, to)
            }
            MoveFlaw::Rolls => text!(
                "{from:.2} to {to:.2} s: the camera rolls by up to {roll:.1}°",
                from,
                to,
                roll = self.worst
            ),
        }
    }
}

/// Such as "Tiny ×2, Giant".
pub fn describe_party(inputs: &SweepInputs, party: Party) -> Text {
    let describe_alike = |alike: &[&BodyType]| match alike {
        [only] => only.title(),
        _ => Text::join([alike[0].title(), alike.len().to_text()], " ×"),
    };
    Text::join(inputs.body_types(party).chunk_by(|a, b| a.id == b.id).map(describe_alike), ", ")
}

pub fn describe_reach(reach: f64) -> Text {
    if reach.is_finite() { format!("{reach:.3}").into() } else { text!("near plane") }
}

/// A sentence for each of the game's location, rotation and FOV that was given.
pub fn describe_game_check(check: &GameCheck) -> Vec<Text> {
    let mut sentences = Vec::new();
    if let Some(offset) = check.offset {
        let lead =
            text!("Our camera is {distance:.1} cm from the game's:", distance = offset.length());
        let differences = [
            (offset.x, text!("nearer"), text!("further back")),
            (offset.y, text!("to the right"), text!("to the left")),
            (offset.z, text!("higher"), text!("lower")),
        ];
        sentences.push(compare(text!("location"), lead, text!(" cm"), &differences));
    }
    if let Some(turn) = check.turn {
        let differences = [
            (turn.pitch, text!("further up"), text!("further down")),
            (turn.yaw, text!("further right"), text!("further left")),
            (turn.roll, text!("rolled right"), text!("rolled left")),
        ];
        sentences.push(compare(text!("rotation"), text!("Ours looks"), "°".into(), &differences));
    }
    if let Some(fov) = check.fov {
        let differences = [(fov, text!("wider"), text!("narrower"))];
        sentences.push(compare(text!("FOV"), text!("Our FOV is"), "°".into(), &differences));
    }
    sentences
}

/// Each difference comes with the words for when it is positive and for when it is negative.
fn compare(what: Text, lead: Text, unit: Text, differences: &[(f64, Text, Text)]) -> Text {
    let noticeable = differences.iter().filter(|(by, ..)| by.abs() >= LEAST_DIFFERENCE);
    let describe = |(by, more, less): &(f64, Text, Text)| {
        text!(
            "{amount:.1}{unit} {way}",
            amount = by.abs(),
            unit,
            way = if *by > 0.0 { more } else { less }
        )
    };
    let parts: Vec<_> = noticeable.map(describe).collect();
    if parts.is_empty() {
        text!("Our {what} matches the game's.", what)
    } else {
        text!("{lead} {parts}.", lead, parts = Text::join(parts, ", "))
    }
}
