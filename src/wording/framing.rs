//! What was found about the photo and the moving cameras.

use crate::analysis::framing::{
    Culprit, Finding, FixKind, FlawSet, FlawTally, FlawedStretch, GameCheck, JudgedParty,
    MarkedFlaw, MoveFlaw, NeededRadius, Party, PlayerType, Spot, SpotGrade, SweepInputs,
};
use crate::base::language::{Text, ToText, grouped, text};
use crate::scene::Flaw;

/// A smaller difference from the game's camera would be written as 0.0.
const LEAST_DIFFERENCE: f64 = 0.05;

impl ToText for Finding {
    fn to_text(&self) -> Text {
        let hidden = |share: f64, by: Text| {
            text!("{percent:.0}% hidden by {by}", percent = share * 100.0, by)
        };
        match self {
            Self::Plain(Flaw::CameraInLevel) => text!("The camera is inside or under the level"),
            Self::CameraClamped { to, asked_for } => text!(
                "The camera is clamped to {limit}: the formula asked for {asked:.0} cm",
                limit = to,
                asked = asked_for
            ),
            Self::ExactFitOutsideLimits { distance } => text!(
                "The exact fit, at {distance:.0} cm, is outside the distance limits",
                distance
            ),
            Self::Plain(Flaw::Ungrounded) => text!("the ground ray missed"),
            Self::HiddenByTeammates { share } => hidden(*share, text!("a teammate")),
            Self::HiddenByLevel { share } => hidden(*share, text!("the level")),
            Self::CrossesNearPlane => text!("cropped by the near plane"),
            Self::Cropped { edges } => {
                let cuts = edges
                    .iter()
                    .map(|(edge, px)| text!("{px:.0} px at the {edge}", px = px.ceil(), edge));
                text!("cropped {edges}", edges = Text::join(cuts, ", "))
            }
            Self::Plain(Flaw::OutsideSafeArea) => text!("outside the safe area"),
            Self::Later { flaw, secs } => after(*secs, flaw.label()),
            Self::Plain(Flaw::FaceHidden) => text!("the face is hidden"),
            Self::Plain(Flaw::FaceUnderUi) => text!("the face is under the interface"),
            Self::Plain(Flaw::TurnedAway) => text!("turned away from the camera"),
            Self::Plain(Flaw::Clipping) => text!("reaches into a teammate or the level"),
            Self::Plain(Flaw::Footing) => text!("floats above the ground, or is sunk in it"),
            Self::Plain(Flaw::Uneven) => {
                text!("stands much higher or lower than the ground beside them")
            }
            Self::Plain(Flaw::Badge) => {
                text!("their nameplate or card is cut off, covered, too small or too faint")
            }
            Self::Plain(flaw) => flaw.label(),
            Self::Small { height } => {
                text!("only {percent:.1}% of the picture tall", percent = height * 100.0)
            }
            Self::UnderUi { area, share } => {
                text!("{percent:.0}% under {name}", percent = (share * 100.0).max(1.0), name = area)
            }
        }
    }
}

impl ToText for MarkedFlaw {
    fn to_text(&self) -> Text {
        let Some(culprit) = self.culprit else { return self.flaw.label() };
        let name = self.culprit_name.clone().unwrap_or(text!("the level"));
        match (self.flaw, culprit) {
            (Flaw::FaceHidden, _) => text!("Face hidden by {name}", name),
            (Flaw::Hidden, _) => text!("Body hidden by {name}", name),
            (Flaw::Clipping, _) => text!("Clips into {name}", name),
            (Flaw::Uneven, Culprit::Level) => text!("Stands on top of {name}", name),
            (Flaw::Uneven, Culprit::Teammate(_)) => text!("Not level with {name}", name),
            (flaw, _) => flaw.label(),
        }
    }
}

impl ToText for NeededRadius {
    fn to_text(&self) -> Text {
        text!(
            "{name} reaches {reach:.0} cm to the side, and needs a radius of {to:.0} cm (now {from:.0})",
            name = self.title,
            reach = self.reach,
            to = self.to,
            from = self.from
        )
    }
}

/// A flaw that does not show at the moment in view.
pub fn describe_flaw_at(flaw: Flaw, secs: f64) -> Text {
    text!("At {secs:.2} s: {flaw}", secs, flaw)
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
            MoveFlaw::Hidden => text!("{from:.2} to {to:.2} s: the level hides the MVP", from, to),
            MoveFlaw::Rolls => text!(
                "{from:.2} to {to:.2} s: the camera rolls by up to {roll:.1}°",
                from,
                to,
                roll = self.worst
            ),
        }
    }
}

impl ToText for FlawSet {
    fn to_text(&self) -> Text {
        Text::join(self.iter().map(|flaw| flaw.label()), ", ")
    }
}

/// A sweep's party and the photo that it was judged by, such as "Tiny ×2, Giant at 21:9 in Crypt".
pub fn describe_party_in_photo(inputs: &SweepInputs, judged: JudgedParty) -> Text {
    let screen = inputs.camera.screens[judged.screen];
    let screen = match inputs.dungeon_title.as_ref() {
        Some(dungeon) => text!("{screen} in {dungeon}", screen, dungeon),
        None => screen.to_text(),
    };
    text!("{party} at {screen}", party = describe_party(inputs, judged.party), screen)
}

/// What is wrong with that photo.
pub fn describe_flaws(judged: JudgedParty) -> Text {
    describe_flaws_at(judged.secs, judged.counted_flaws)
}

/// What is wrong with any photo, this long into the pose.
pub fn describe_flaws_at(secs: f64, flaws: FlawSet) -> Text {
    let flaws = flaws.without_implied();
    if flaws.is_empty() { text!("fine") } else { after(secs, flaws.to_text()) }
}

/// Says when flaws show, unless they are there as the photo begins.
fn after(secs: f64, flaws: Text) -> Text {
    if secs > 0.0 { text!("{flaws}, {secs:.2} s into the pose", flaws, secs) } else { flaws }
}

pub fn describe_own_flaws(flaws: FlawSet) -> Text {
    text!("Your own party is flawed: {flaws}", flaws = flaws.without_implied())
}

pub fn describe_height(height: f64) -> Text {
    text!("Characters are {percent:.1}% of the picture tall", percent = height * 100.0)
}

/// The few words that fit under a thumbnail.
pub fn describe_flawed_briefly(tally: &FlawTally, parties: u64) -> Text {
    let flawed = grouped(tally.flawed.parties);
    match (tally.flawed.parties, tally.judged < parties) {
        (0, false) => text!("None flawed"),
        (_, false) => text!("{flawed} flawed", flawed),
        (0, true) => text!("None in a sample"),
        (_, true) => text!("{flawed} in a sample", flawed),
    }
}

/// What it takes to get a fix of this kind into the game.
pub fn describe_cost(kind: FixKind) -> Text {
    match kind {
        FixKind::Constants => text!("Only values that the game already has."),
        FixKind::Code => text!("A programmer adds margin, headroom, aim height or pitch."),
        FixKind::NewFit => text!("A programmer fits the camera to each player's own screen."),
        FixKind::Spot => text!("A level designer moves the spawn point."),
    }
}

pub fn describe_spot(spot: &Spot) -> Text {
    let Spot { yaw, tried, blocked, flawed, .. } = *spot;
    match spot.grade() {
        SpotGrade::Works => {
            text!("Facing {yaw:.0}°, all {tried} parties tried are fine", yaw, tried)
        }
        SpotGrade::ClearButFlawed => {
            text!(
                "Facing {yaw:.0}°, {flawed} of {tried} parties tried are flawed",
                yaw,
                flawed,
                tried
            )
        }
        SpotGrade::Blocked => {
            text!("The level blocks {blocked} of {tried} parties tried", blocked, tried)
        }
    }
}

pub fn describe_scant_floor(share: f64) -> Text {
    text!("Only {percent:.0}% of the arena is on the level's floor.", percent = share * 100.0)
}

/// One line on how many of `parties` are flawed. It says so if only some were judged.
pub fn describe_flawed(tally: &FlawTally, parties: u64) -> Text {
    let is_sampled = tally.judged < parties;
    let flawed = grouped(tally.flawed.parties);
    let judged = grouped(tally.judged);
    let parties = grouped(parties);
    match (tally.flawed.parties, is_sampled) {
        (0, false) if tally.judged == 1 => text!("The only party is not flawed"),
        (_, false) if tally.judged == 1 => text!("The only party is flawed"),
        (0, false) => text!("None of {parties} parties is flawed", parties),
        (1, false) => text!("1 of {parties} parties is flawed", parties),
        (1, true) => {
            text!("1 is flawed in a sample of {judged} of {parties} parties", judged, parties)
        }
        (_, false) => text!("{flawed} of {parties} parties are flawed", flawed, parties),
        (0, true) => {
            text!("None is flawed in a sample of {judged} of {parties} parties", judged, parties)
        }
        (_, true) => text!(
            "{flawed} are flawed in a sample of {judged} of {parties} parties",
            flawed,
            judged,
            parties
        ),
    }
}

/// Such as "Tiny ×2, Giant".
pub fn describe_party(inputs: &SweepInputs, party: Party) -> Text {
    let describe_alike = |alike: &[&PlayerType]| match alike {
        [only] => only.title.clone(),
        _ => Text::join([alike[0].title.clone(), alike.len().to_text()], " ×"),
    };
    let players = inputs.players(party);
    Text::join(players.chunk_by(|a, b| std::ptr::eq(*a, *b)).map(describe_alike), ", ")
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
        let way = if *by > 0.0 { more } else { less };
        text!("{amount:.1}{unit} {way}", amount = by.abs(), unit, way)
    };
    let parts: Vec<_> = noticeable.map(describe).collect();
    if parts.is_empty() {
        text!("Our {what} matches the game's.", what)
    } else {
        text!("{lead} {parts}.", lead, parts = Text::join(parts, ", "))
    }
}
