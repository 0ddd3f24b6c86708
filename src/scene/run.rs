//! The settings of the match: its clock, its fight, death and revival, the link, and the cues.

use glam::DVec2;

use super::{CueCommand, Scene, label, section};
use crate::base::choice::choice;
use crate::base::language::{Text, text};
use crate::base::problem::Problem;

pub const MAX_CUES: usize = 2000;
const DAY_SECS: f64 = 86_400.0;

choice! {
    pub enum Respawn {
        Rescue = "rescue", "Down, then rescue";
        Instant = "instant", "Restart after a delay";
    }
}

choice! {
    pub enum Occupied {
        Spawn = "spawn", "Spawn anyway";
        Move = "move", "Nearest free spot";
        Fail = "fail", "Fail, and say why";
    }
}

choice! {
    pub enum NetMode {
        Client = "client", "Client of a server";
        Host = "listen_server", "Listen server";
        Standalone = "standalone", "Standalone";
    }
}

choice! {
    #[derive(PartialOrd)]
    pub enum Detail {
        Low = "low", "Low";
        Medium = "medium", "Medium";
        High = "high", "High";
    }
}

choice! {
    pub enum Perspective {
        Third = "third_person", "Third person";
        First = "first_person", "First person";
    }
}

section! {
    pub struct MatchSettings {
        /// The same seed always gives the same fight.
        seed: i64 = 1 => label("Fight seed").any_size();
        /// Over all waves, the boss included. With none, only the clock or a command ends the round.
        enemies: i64 = 0 => label("Enemies").limits(0.0, 1e5).slider(0.0, 200.0);
        /// How long the match waits to start.
        warmup: f64 = 15.0 => label("Wait").unit("s").limits(0.0, DAY_SECS).slider(0.0, 60.0);
        /// How long the round may last.
        round: f64 = 300.0 => label("Round").unit("s").limits(0.0, DAY_SECS).slider(10.0, 600.0);
        /// What becomes of a member whose health runs out.
        respawn: Respawn = Respawn::Rescue => label("Respawn");
        /// How long an instant restart takes. Less than a second counts as one.
        respawn_delay: f64 = 1.0 => label("Restart delay").unit("s").slider(1.0, 10.0);
        /// What a restart does when someone stands on the spot.
        occupied: Occupied = Occupied::Move => label("Spot taken");
        /// What the local player's machine is. Only a client has a link to misbehave.
        net_mode: NetMode = NetMode::Client => label("Playing as");
        /// Whatever asks for more detail than this is not drawn.
        detail: Detail = Detail::High => label("Detail level");
        /// The uid of the member whose screen is shown. Left out, it is the first member.
        local_player: Option<i64> = None => label("Watch as").any_size();
        /// Where that player's camera is.
        view: Perspective = Perspective::Third => label("Camera");
    }
}

section! {
    pub struct Fight {
        /// How many groups the enemies come in, before the boss.
        waves: i64 = 2 => label("Waves").limits(1.0, 1000.0).slider(1.0, 10.0);
        /// The last enemy is a boss, with this many times the health of the toughest type. 0 has none.
        boss_health: f64 = 12.0 => label("Boss health").unit("×").limits(0.0, 1e6).slider(0.0, 50.0);
        /// A striker's typical hit.
        party_damage: f64 = 320.0 => label("Party's hit").limits(0.0, 1e15).slider(10.0, 1e4);
        /// The typical hit of an enemy of 50 cm radius. Larger ones hit harder.
        enemy_damage: f64 = 70.0 => label("Enemy's hit").limits(0.0, 1e15).slider(1.0, 1e3);
        /// A healer's typical heal.
        healing: f64 = 140.0 => label("Healing").limits(0.0, 1e15).slider(1.0, 1e3);
        /// The share of the party's hits that are critical, and so doubled.
        critical_chance: f64 = 0.15 => label("Criticals").range(0.0, 1.0);
        /// A member's hit also lands on every enemy this near its target.
        splash: f64 = 60.0 => label("Splash").cm().limits(0.0, 1e5).slider(0.0, 1500.0);
    }
}

section! {
    pub struct Arena {
        /// The middle of the fight, from the formation's origin.
        at: DVec2 = DVec2::new(1450.0, 0.0) => label("Arena at").cm().parts(&["Ahead", "Right"]);
        /// Its edge is the boundary.
        size: DVec2 = DVec2::new(2200.0, 1400.0)
            => label("Arena size").cm().limits(1000.0, 1e5).parts(&["Length", "Width"]);
        /// A pit to fall into, toward one side. 0 has none.
        pit_radius: f64 = 120.0 => label("Pit radius").cm().range(0.0, 150.0);
    }
}

section! {
    pub struct LifeSettings {
        /// The length of the death animation.
        collapse: f64 = 1.5 => label("Collapse").duration(5.0);
        /// How long a downed member lasts without a rescue.
        bleed_out: f64 = 30.0 => label("Bleed out").duration(60.0);
        /// How long a rescue takes if nothing hits the rescuer.
        rescue: f64 = 3.0 => label("Rescue").duration(10.0);
        /// How much each hit on the rescuer delays it.
        stagger: f64 = 0.4 => label("Delay per hit").duration(2.0);
        /// A rescue that has taken this long is broken off.
        rescue_timeout: f64 = 10.0 => label("Rescue time-out").duration(30.0);
        /// How long the dead wait for the server to revive them.
        revive_after: f64 = 10.0 => label("Revive after").duration(30.0);
        /// The server revives the dead at a far safe point, not in place.
        revive_far: bool = false => label("Revive far away");
        /// How long the destination of a far revival takes to stream in.
        streaming: f64 = 2.0 => label("Streaming").duration(20.0);
        /// Off, nothing lifts the black screen if streaming hangs.
        watchdog: bool = true => label("Watchdog");
        /// When the watchdog lifts the black screen.
        black_limit: f64 = 60.0 => label("Watchdog after").duration(90.0);
        /// Off, the client never asks what it missed while it was away.
        catch_up: bool = true => label("Catch up");
        /// How long a member may stay outside the boundary.
        outside_limit: f64 = 3.0 => label("Outside for").duration(10.0);
    }
}

section! {
    pub struct LinkSettings {
        /// One way, between the server and the local player.
        delay: f64 = 0.05 => label("Delay").unit("s").limits(0.0, 10.0).slider(0.0, 1.0);
        /// Each message takes up to this much longer.
        jitter: f64 = 0.0 => label("Jitter").unit("s").limits(0.0, 10.0).slider(0.0, 0.5);
        /// The share of packets that are lost. Events are sent again; positions and hits are not.
        loss: f64 = 0.0 => label("Loss").range(0.0, 0.9);
    }
}

choice! {
    pub enum CueClock {
        Start = "start", "The start";
        MatchEnd = "match_end", "The match's end";
    }
}

section! {
    pub struct Cue {
        /// When the command is given.
        at: f64 = 0.0 => label("At").unit("s").limits(0.0, DAY_SECS);
        /// What `at` counts from.
        after: CueClock = CueClock::Start => label("Counted from");
        /// A console command.
        command: String = String::new() => label("Command");
    }
}

impl MatchSettings {
    /// The game never restarts anyone in less than a second.
    pub fn restart_secs(&self) -> f64 {
        self.respawn_delay.max(1.0)
    }
}

impl Cue {
    pub fn new(at: f64, command: &CueCommand) -> Self {
        Self { at, command: command.to_string(), ..Self::default() }
    }
}

impl Scene {
    /// The local player's place among the members.
    pub fn local_player(&self) -> usize {
        self.game.local_player.and_then(|uid| self.member_index(uid)).unwrap_or(0)
    }

    pub fn member_index(&self, uid: i64) -> Option<usize> {
        self.members.iter().position(|member| member.uid == uid)
    }

    /// The member whom a hit log means: by uid, which a spreadsheet may have turned into 7.0, or by name.
    pub fn member_called(&self, name: &str) -> Option<usize> {
        let by_uid = name
            .strip_suffix(".0")
            .unwrap_or(name)
            .parse()
            .ok()
            .and_then(|uid| self.member_index(uid));
        let is_theirs = |member: &super::Member| {
            !name.is_empty() && member.name.trim().to_lowercase() == name.to_lowercase()
        };
        by_uid.or_else(|| self.members.iter().position(is_theirs))
    }

    /// Reads a command, and checks that whoever it names is in the party.
    pub fn command(&self, text: &str) -> Result<CueCommand, Text> {
        let command: CueCommand = text.parse()?;
        match command.uids().into_iter().find(|&uid| self.member_index(uid).is_none()) {
            Some(uid) => Err(self.no_such_member(uid)),
            None => Ok(command),
        }
    }

    pub(super) fn no_such_member(&self, uid: i64) -> Text {
        let uids: Vec<_> = self.members.iter().map(|member| member.uid.to_string()).collect();
        text!("no member has uid {uid}; the party's uids are [{uids}]", uid, uids = uids.join(", "))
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
