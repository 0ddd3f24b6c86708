//! Cues: commands that the scene gives at set times.

use super::run::DAY_SECS;
use super::{CueCommand, Scene, label, section};
use crate::base::choice::choice;
use crate::base::language::Text;
use crate::base::problem::Problem;

pub const MAX_CUES: usize = 2000;

choice! {
    /// What a cue's time counts from.
    pub enum CueClock {
        Start = "start", "The start";
        MatchEnd = "match_end", "The match's end";
    }
}

section! {
    pub struct Cue: preview_only {
        /// When the command is given.
        at: f64 = 0.0 => label("At").unit("s").limits(0.0, DAY_SECS);
        /// What `at` counts from.
        after: CueClock = CueClock::Start => label("Counted from");
        /// A console command.
        command: String = String::new() => label("Command");
    }
}

impl Cue {
    /// A cue at `at` seconds from the start of the run.
    pub fn new(at: f64, command: &CueCommand) -> Self {
        Self { at, command: command.to_string(), ..Self::default() }
    }
}

impl Scene {
    /// Reads a command, and checks that whoever it names is in the party.
    pub fn command(&self, text: &str) -> Result<CueCommand, Text> {
        let command: CueCommand = text.parse()?;
        match command.uids().into_iter().find(|&uid| self.member_index(uid).is_none()) {
            Some(stranger) => Err(self.no_such_member(stranger)),
            None => Ok(command),
        }
    }

    /// The cues that cannot be played. The scene still opens, so that they can be mended.
    pub fn cue_problems(&self) -> Vec<Problem> {
        let problem = |(index, cue): (usize, &Cue)| {
            let why = self.command(&cue.command).err()?;
            Some(Problem::new(why).in_field(format!("cue.{index}.command")))
        };
        self.cues.iter().enumerate().filter_map(problem).collect()
    }
}
