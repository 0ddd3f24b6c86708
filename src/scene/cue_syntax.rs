//! The list of commands with their help, and reading a command from what a user typed.

use std::fmt;
use std::str::FromStr;

use super::run::DAY_SECS;
use super::{CueCommand, Fault, LinkSettings, Section, SettingType, Value};
use crate::base::language::{Text, shown_as_it_is, text};
use crate::base::user_text::{excerpt, half_width, nearest};

/// As much as a member's health can be.
const MAX_HIT_AMOUNT: f64 = 1e30;

/// How one command is written, and what it does.
pub struct CueSyntax {
    pub name: &'static str,
    /// Optional ones are in brackets.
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

shown_as_it_is!(CueSyntax);

impl CueCommand {
    pub fn syntax(&self) -> &'static CueSyntax {
        let listed = self.to_string().split(' ').next().and_then(CueSyntax::named);
        listed.expect("a test reads back every command")
    }
}

impl FromStr for CueCommand {
    type Err = Text;

    /// Takes either case, and the full-width characters that a Chinese keyboard types.
    fn from_str(text: &str) -> Result<Self, Text> {
        let text = text.chars().map(half_width).collect::<String>().to_lowercase();
        let words: Vec<_> = text.split_whitespace().collect();
        let [name, arguments @ ..] = &words[..] else {
            return Err(text!("there is no command; write one, like Down 1"));
        };
        let syntax = CueSyntax::named(name).ok_or_else(|| no_such_command(name))?;
        match read_command(syntax.name, arguments) {
            Ok(Some(command)) => Ok(command),
            Ok(None) => Err(text!("write it as {syntax}", syntax)),
            Err(why) => Err(text!("{why}; write it as {syntax}", why, syntax)),
        }
    }
}

/// `None` if the command does not take these arguments, and an error if one of them is wrong.
fn read_command(name: &str, words: &[&str]) -> Result<Option<CueCommand>, Text> {
    Ok(Some(match (name, words) {
        ("ForceMatchStart", []) => CueCommand::ForceMatchStart,
        ("FinishMatch", []) => CueCommand::FinishMatch,
        ("Down", [uid]) => CueCommand::Down(whole_number(uid)?),
        ("Kill", [uid]) => CueCommand::Kill(whole_number(uid)?),
        ("Hit", [uid, amount]) => CueCommand::Hit {
            uid: whole_number(uid)?,
            amount: number_up_to(amount, MAX_HIT_AMOUNT)?,
        },
        ("Rescue", [rescuer, downed]) => {
            CueCommand::Rescue { rescuer: whole_number(rescuer)?, downed: whole_number(downed)? }
        }
        ("Revive", [uid]) => CueCommand::Revive { uid: whole_number(uid)?, far: false },
        ("Revive", [uid, "far"]) => CueCommand::Revive { uid: whole_number(uid)?, far: true },
        ("Walk", [uid]) => CueCommand::Walk(whole_number(uid)?),
        ("Fall", [uid]) => CueCommand::Fall(whole_number(uid)?),
        ("Stray", [uid]) => CueCommand::Stray(whole_number(uid)?),
        ("Disconnect", [secs]) => CueCommand::Disconnect(number_up_to(secs, DAY_SECS)?),
        ("Teleport", [secs]) => CueCommand::Teleport(number_up_to(secs, DAY_SECS)?),
        ("Link", [_, _, _]) => {
            let mut link = LinkSettings::default();
            for (setting, word) in link.settings().iter().zip(words) {
                let (_, most) = setting.limits;
                link.set(setting.key, &Value::Number(number_up_to(word, most)?))?;
            }
            CueCommand::Link(link)
        }
        ("Fault", [name]) => CueCommand::Fault(Fault::from_value(&Value::Text((*name).into()))?),
        ("Skip", []) => CueCommand::Skip(None),
        ("Skip", [secs]) => CueCommand::Skip(Some(number_up_to(secs, DAY_SECS)?)),
        ("Settle", []) => CueCommand::Settle,
        ("Like", [from, to]) => {
            CueCommand::Like { from: whole_number(from)?, to: whole_number(to)? }
        }
        ("Leave", []) => CueCommand::Leave,
        ("Summon", [uid]) => CueCommand::Summon(whole_number(uid)?),
        ("Dismiss", [uid]) => CueCommand::Dismiss(whole_number(uid)?),
        ("SwitchRole", [uid, role]) => {
            CueCommand::SwitchRole { uid: whole_number(uid)?, role_id: whole_number(role)? }
        }
        ("Quit", [uid]) => CueCommand::Quit(whole_number(uid)?),
        _ => return Ok(None),
    }))
}

fn whole_number(word: &str) -> Result<i64, Text> {
    word.parse().map_err(|_| text!("\"{word}\" is not a whole number", word = excerpt(word)))
}

fn number_up_to(word: &str, most: f64) -> Result<f64, Text> {
    let parsed = word.parse().ok().filter(|number| (0.0..=most).contains(number));
    parsed.ok_or_else(|| {
        text!("\"{word}\" is not a number from 0 to {most}", word = excerpt(word), most)
    })
}

fn no_such_command(name: &str) -> Text {
    /// A name that is less alike than this is not a slip, so the whole list helps more.
    const LEAST_LIKENESS: f64 = 0.75;
    let typed = excerpt(name);
    let names = SYNTAX.iter().map(|syntax| syntax.name);
    let is_alike =
        |meant: &&str| strsim::jaro_winkler(&typed, &meant.to_lowercase()) > LEAST_LIKENESS;
    match nearest(name, names.clone()).filter(is_alike) {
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
