//! The settings of the match: its clock, its fight, death and revival, and the link.
//!
//! Each setting's doc comment is also the help that users read.

use glam::DVec2;

use super::{label, section};
use crate::base::choice::choice;

/// No wait, round or cue is longer or later than this.
pub(super) const DAY_SECS: f64 = 86_400.0;
/// A smaller arena has no room for its pit and its safe points.
pub const MIN_ARENA_SIDE_CM: f64 = 1000.0;

choice! {
    /// What becomes of a member whose health runs out.
    pub enum Respawn {
        Rescue = "rescue", "Down, then rescue";
        Instant = "instant", "Restart after a delay";
    }
}

choice! {
    /// What a restart does when someone stands on its spot.
    pub enum Occupied {
        Spawn = "spawn", "Spawn anyway";
        Move = "move", "Nearest free spot";
        Fail = "fail", "Fail, and say why";
    }
}

choice! {
    /// What the local player's machine is, in Unreal's terms.
    pub enum NetMode {
        Client = "client", "Client of a server";
        Host = "listen_server", "Listen server";
        Standalone = "standalone", "Standalone";
    }
}

choice! {
    /// Unreal's detail levels, from the least to the most.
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
        seed: i64 = 1 => label("Fight seed").any_size().preview_only();
        /// Over all waves, the boss included. With none, only the clock or a command ends the round.
        enemies: i64 = 0 => label("Enemies").limits(0.0, 1e5).slider(0.0, 200.0).preview_only();
        /// How long the match waits to start.
        warmup: f64 = 15.0 => label("Wait").fact().unit("s").limits(0.0, DAY_SECS).slider(0.0, 60.0);
        /// How long the round may last.
        round: f64 = 300.0 => label("Round").fact().unit("s").limits(0.0, DAY_SECS).slider(10.0, 600.0);
        /// What becomes of a member whose health runs out.
        respawn: Respawn = Respawn::Rescue => label("Respawn").fact();
        /// How long an instant restart takes. Less than a second counts as one.
        respawn_delay: f64 = 1.0 => label("Restart delay").fact().unit("s").slider(1.0, 10.0);
        /// What a restart does when someone stands on the spot.
        occupied: Occupied = Occupied::Move => label("Spot taken").fact();
        /// What the local player's machine is. Only a client has a link to misbehave.
        net_mode: NetMode = NetMode::Client => label("Playing as").preview_only();
        /// Whatever asks for more detail than this is not drawn.
        detail: Detail = Detail::High => label("Detail level").preview_only();
        /// The uid of the member whose screen is shown. Left out, it is the first member.
        local_player: Option<i64> = None => label("Watch as").any_size().preview_only();
        /// Where that player's camera is.
        view: Perspective = Perspective::Third => label("Camera").preview_only();
    }
}

section! {
    pub struct Fight: preview_only {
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
        critical_chance: f64 = 0.15 => label("Criticals").percent().range(0.0, 1.0);
        /// A member's hit also lands on every enemy this near its target.
        splash: f64 = 60.0 => label("Splash").cm().limits(0.0, 1e5).slider(0.0, 1500.0);
    }
}

section! {
    pub struct Arena: preview_only {
        /// The middle of the fight, from the formation's origin.
        at: DVec2 = DVec2::new(1450.0, 0.0) => label("Arena at").cm().parts(&["Ahead", "Right"]);
        /// Its edge is the boundary.
        size: DVec2 = DVec2::new(2200.0, 1400.0)
            => label("Arena size").cm().limits(MIN_ARENA_SIDE_CM, 1e5).parts(&["Length", "Width"]);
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
        streaming: f64 = 2.0 => label("Streaming").duration(20.0).preview_only();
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
    pub struct LinkSettings: preview_only {
        /// One way, between the server and the local player.
        delay: f64 = 0.05 => label("Delay").unit("s").limits(0.0, 10.0).slider(0.0, 1.0);
        /// Each message takes up to this much longer.
        jitter: f64 = 0.0 => label("Jitter").unit("s").limits(0.0, 10.0).slider(0.0, 0.5);
        /// The share of packets that are lost. Events are sent again; positions and hits are not.
        loss: f64 = 0.0 => label("Loss").percent().range(0.0, 0.9);
    }
}
