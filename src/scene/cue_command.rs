//! The command language of the console, the buttons and `[[cue]]`.

use std::fmt;
use std::str::FromStr;

use super::{LinkSettings, Section, Typed, Value};
use crate::base::choice::choice;
use crate::base::language::{Text, ToText, text};
use crate::base::user_text::{excerpt, half_width, nearest};

const LONGEST_SECS: f64 = 86_400.0;

choice! {
    pub enum Fault {
        StreamingNeverEnds = "streaming_never_ends", "Streaming never ends";
        DeathAnimationFails = "death_animation_fails", "Death animation fails to start";
        DeathAnimationEndLost = "death_animation_end_lost", "Death animation's end is lost";
        SequenceNeverLoads = "sequence_never_loads", "Close-up never loads";
        OutfitNeverLoads = "outfit_never_loads", "MVP's outfit never loads";
        CloseUpEventLost = "close_up_event_lost", "Close-up's announcement is lost";
    }
}

/// Members are named by uid.
#[derive(Clone, Debug, PartialEq)]
pub enum CueCommand {
    ForceMatchStart,
    FinishMatch,
    Down(i64),
    Kill(i64),
    Hit { uid: i64, amount: f64 },
    Rescue { rescuer: i64, downed: i64 },
    Revive { uid: i64, far: bool },
    Walk(i64),
    Fall(i64),
    Stray(i64),
    Disconnect(f64),
    Teleport(f64),
    Link(LinkSettings),
    Fault(Fault),
    Skip(Option<f64>),
    Settle,
    Like { from: i64, to: i64 },
    Leave,
    Summon(i64),
    Dismiss(i64),
    SwitchRole { uid: i64, role_id: i64 },
    Quit(i64),
}

pub struct CueSyntax {
    pub name: &'static str,
    pub arguments: &'static str,
    pub help: &'static str,
}

const fn syntax(name: &'static str, arguments: &'static str, help: &'static str) -> CueSyntax {
    CueSyntax { name, arguments, help }
}

pub const SYNTAX: &[CueSyntax] = &[
    syntax("ForceMatchStart", "", "Ends the wait."),
    syntax("FinishMatch", "", "Ends the round."),
    syntax("Down", "UID", "Takes all of a member's health."),
    syntax("Kill", "UID", "Makes a member dead at once."),
    syntax("Hit", "UID AMOUNT", "Damages a member."),
    syntax("Rescue", "UID UID", "The first member steps up to the second and starts a rescue."),
    syntax("Revive", "UID [far]", "Revives a member at once, in place or at a far safe point."),
    syntax("Walk", "UID", "A member walks off, which breaks off a rescue."),
    syntax("Fall", "UID", "A member runs into the pit."),
    syntax("Stray", "UID", "A member crosses the boundary and stays there."),
    syntax("Disconnect", "SECONDS", "Takes the link down. Whatever is sent meanwhile is lost."),
    syntax("Teleport", "SECONDS", "A seamless teleport, during which the client hears nothing."),
    syntax("Link", "DELAY JITTER LOSS", "Changes the link from now on."),
    syntax("Fault", "NAME", "Arms a fault for the rest of the run."),
    syntax("Skip", "[SECONDS]", "Holds the skip key, for as long as it takes or for this long."),
    syntax("Settle", "", "Presses the Settle button."),
    syntax("Like", "UID UID", "The first member likes the second."),
    syntax("Leave", "", "Ends the settlement at once."),
    syntax("Summon", "UID", "Gives a member a summon, which is an entity with no outfit."),
    syntax("Dismiss", "UID", "Removes a member's oldest summon."),
    syntax("SwitchRole", "UID ROLE", "A member switches to another role, and its outfit."),
    syntax("Quit", "UID", "After the match, a member leaves, and their entities go."),
];

impl CueSyntax {
    /// Case is ignored.
    pub fn named(name: &str) -> Option<&'static Self> {
        SYNTAX.iter().find(|syntax| syntax.name.eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for CueSyntax {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{} {}", self.name, self.arguments).trim_end())
    }
}

impl CueCommand {
    pub fn uids(&self) -> Vec<i64> {
        use CueCommand::*;
        match *self {
            Down(uid) | Kill(uid) | Walk(uid) | Fall(uid) | Stray(uid) | Summon(uid)
            | Dismiss(uid) | Quit(uid) => vec![uid],
            Hit { uid, .. } | Revive { uid, .. } | SwitchRole { uid, .. } => vec![uid],
            Rescue { rescuer: a, downed: b } | Like { from: a, to: b } => vec![a, b],
            _ => Vec::new(),
        }
    }

    pub fn syntax(&self) -> &'static CueSyntax {
        let text = self.to_string();
        let listed = text.split(' ').next().and_then(CueSyntax::named);
        listed.expect("a test reads back every command")
    }

    fn read(name: &str, words: &[&str]) -> Result<Option<Self>, Text> {
        Ok(Some(match (name, words) {
            ("ForceMatchStart", []) => Self::ForceMatchStart,
            ("FinishMatch", []) => Self::FinishMatch,
            ("Down", [uid]) => Self::Down(whole(uid)?),
            ("Kill", [uid]) => Self::Kill(whole(uid)?),
            ("Hit", [uid, amount]) => Self::Hit { uid: whole(uid)?, amount: number(amount, 1e30)? },
            ("Rescue", [a, b]) => Self::Rescue { rescuer: whole(a)?, downed: whole(b)? },
            ("Revive", [uid]) => Self::Revive { uid: whole(uid)?, far: false },
            ("Revive", [uid, "far"]) => Self::Revive { uid: whole(uid)?, far: true },
            ("Walk", [uid]) => Self::Walk(whole(uid)?),
            ("Fall", [uid]) => Self::Fall(whole(uid)?),
            ("Stray", [uid]) => Self::Stray(whole(uid)?),
            ("Disconnect", [secs]) => Self::Disconnect(number(secs, LONGEST_SECS)?),
            ("Teleport", [secs]) => Self::Teleport(number(secs, LONGEST_SECS)?),
            ("Link", [_, _, _]) => {
                let mut link = LinkSettings::default();
                for (setting, word) in link.settings().iter().zip(words) {
                    link.set(setting.key, &Value::Number(number(word, setting.limits.1)?))?;
                }
                Self::Link(link)
            }
            ("Fault", [name]) => Self::Fault(Fault::from_value(&Value::Text((*name).into()))?),
            ("Skip", []) => Self::Skip(None),
            ("Skip", [secs]) => Self::Skip(Some(number(secs, LONGEST_SECS)?)),
            ("Settle", []) => Self::Settle,
            ("Like", [a, b]) => Self::Like { from: whole(a)?, to: whole(b)? },
            ("Leave", []) => Self::Leave,
            ("Summon", [uid]) => Self::Summon(whole(uid)?),
            ("Dismiss", [uid]) => Self::Dismiss(whole(uid)?),
            ("SwitchRole", [a, b]) => Self::SwitchRole { uid: whole(a)?, role_id: whole(b)? },
            ("Quit", [uid]) => Self::Quit(whole(uid)?),
            _ => return Ok(None),
        }))
    }
}

fn whole(word: &str) -> Result<i64, Text> {
    word.parse().map_err(|_| text!("\"{word}\" is not a whole number", word = excerpt(word)))
}

fn number(word: &str, most: f64) -> Result<f64, Text> {
    let parsed = word.parse().ok().filter(|number| (0.0..=most).contains(number));
    parsed.ok_or_else(|| {
        text!("\"{word}\" is not a number from 0 to {most}", word = excerpt(word), most)
    })
}

fn no_such_command(name: &str) -> Text {
    let (typed, names) = (excerpt(name), SYNTAX.iter().map(|syntax| syntax.name));
    match nearest(name, names.clone())
        .filter(|meant| strsim::jaro_winkler(&typed, &meant.to_lowercase()) > 0.75)
    {
        Some(meant) => {
            text!("there is no command \"{typed}\"; did you mean {meant}?", typed, meant)
        }
        None => text!(
            "there is no command \"{typed}\"; write one of {commands}",
            typed,
            commands = names.collect::<Vec<_>>().join(", ")
        ),
    }
}

impl FromStr for CueCommand {
    type Err = Text;

    fn from_str(text: &str) -> Result<Self, Text> {
        let text = text.chars().map(half_width).collect::<String>().to_lowercase();
        let words: Vec<_> = text.split_whitespace().collect();
        let [name, arguments @ ..] = &words[..] else {
            return Err(text!("there is no command; write one, like Down 1"));
        };
        let Some(syntax) = CueSyntax::named(name) else {
            return Err(no_such_command(name));
        };
        match Self::read(syntax.name, arguments) {
            Ok(Some(command)) => Ok(command),
            Ok(None) => Err(text!("write it as {syntax}", syntax)),
            Err(why) => Err(text!("{why}; write it as {syntax}", why, syntax)),
        }
    }
}

impl fmt::Display for CueCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ForceMatchStart => write!(f, "ForceMatchStart"),
            Self::FinishMatch => write!(f, "FinishMatch"),
            Self::Down(uid) => write!(f, "Down {uid}"),
            Self::Kill(uid) => write!(f, "Kill {uid}"),
            Self::Hit { uid, amount } => write!(f, "Hit {uid} {amount}"),
            Self::Rescue { rescuer, downed } => write!(f, "Rescue {rescuer} {downed}"),
            Self::Revive { uid, far: false } => write!(f, "Revive {uid}"),
            Self::Revive { uid, far: true } => write!(f, "Revive {uid} far"),
            Self::Walk(uid) => write!(f, "Walk {uid}"),
            Self::Fall(uid) => write!(f, "Fall {uid}"),
            Self::Stray(uid) => write!(f, "Stray {uid}"),
            Self::Disconnect(secs) => write!(f, "Disconnect {secs}"),
            Self::Teleport(secs) => write!(f, "Teleport {secs}"),
            Self::Link(link) => write!(f, "Link {} {} {}", link.delay, link.jitter, link.loss),
            Self::Fault(fault) => write!(f, "Fault {}", fault.key()),
            Self::Skip(None) => write!(f, "Skip"),
            Self::Skip(Some(secs)) => write!(f, "Skip {secs}"),
            Self::Settle => write!(f, "Settle"),
            Self::Like { from, to } => write!(f, "Like {from} {to}"),
            Self::Leave => write!(f, "Leave"),
            Self::Summon(uid) => write!(f, "Summon {uid}"),
            Self::Dismiss(uid) => write!(f, "Dismiss {uid}"),
            Self::SwitchRole { uid, role_id } => write!(f, "SwitchRole {uid} {role_id}"),
            Self::Quit(uid) => write!(f, "Quit {uid}"),
        }
    }
}

impl ToText for CueSyntax {
    fn to_text(&self) -> Text {
        self.to_string().into()
    }
}
impl ToText for CueCommand {
    fn to_text(&self) -> Text {
        self.to_string().into()
    }
}
