//! The match: its states, respawning, bots, control, first person and detail.

use curtaincall::internals::base::rotation::Rotation;
use curtaincall::internals::frame::Material;
use curtaincall::internals::scene::{CueCommand, Detail, SYNTAX, Stat};
use curtaincall::internals::sim::{Control, Life, Side, held_weapon};
use curtaincall::internals::world::{Pose, View};
use glam::{DVec2, DVec3, Vec2};

use crate::runs::{Run, play, scene};
use crate::support::{assert_mentions, demo};

#[test]
fn the_clock_takes_the_match_through_its_states() {
    let run = play("match.warmup=15 match.round=300", "");
    assert_eq!(run.story("match_state", "state"), "0 waiting, 15 in_progress, 315 post_match");
}

#[test]
fn commands_end_the_wait_and_the_round_and_say_when_they_cannot() {
    let cues = "1 FinishMatch; 2 forcematchstart; 3 ForceMatchStart; 4 FINISHMATCH; 5 Down 1";
    let run = play("match.warmup=15", cues);
    assert_eq!(run.story("match_state", "state"), "0 waiting, 2 in_progress, 4 post_match");
    assert_eq!(
        run.story("refused", "why"),
        "1 the match has not started, 3 the match has started already, 5 the match is over"
    );
}

#[test]
fn clearing_the_enemies_ends_the_round() {
    let mut run = play("match.enemies=7 fight.boss_health=2", "");
    let waves: Vec<_> = run
        .events("wave")
        .iter()
        .map(|wave| (wave["enemies"].as_i64().unwrap(), wave["boss"] == true))
        .collect();
    assert_eq!(waves, [(3, false), (3, false), (1, true)]);
    let end = run.times("match_state state=post_match")[0];
    assert!(end < 60.0);
    let dealt: f64 =
        run.at(end).server.players.iter().map(|player| player.tally[Stat::Damage]).sum();
    let health: f64 =
        run.show.recording.hits.targets[3..].iter().map(|enemy| enemy.max_health).sum();
    assert!(dealt >= health, "{dealt} of {health}");
    assert!(run.at(end).client.snapshot.enemies.iter().all(|enemy| !enemy.is_alive()));
}

#[test]
fn after_the_match_everyone_is_frozen() {
    let mut run = play("match.enemies=40 match.round=8", "1 Down 2");
    let party = run.at(8.5).server.players.clone();
    let snapshot = run.at(8.5).client.snapshot.clone();
    assert!(snapshot.enemies.iter().any(|enemy| enemy.is_alive()));
    assert_eq!(run.at(60.0).server.players, party);
    assert_eq!(run.at(60.0).client.snapshot.enemies, snapshot.enemies);
    assert_eq!(party[1].vitals.life, Life::Downed);
}

#[test]
fn an_instant_restart_takes_at_least_a_second() {
    for (delay, story) in [(0.2, "5 dead, 6 alive"), (2.5, "5 dead, 7.5 alive")] {
        let run = play(&format!("match.respawn=instant match.respawn_delay={delay}"), "5 Down 2");
        assert_eq!(run.life(2, "server"), story);
    }
}

#[test]
fn a_restart_on_a_taken_spot_follows_the_setting() {
    let restart = |rule| {
        play(
            &format!("match.respawn=instant match.occupied={rule}"),
            "1 Kill 1; 1 Kill 2; 3.5 Walk 1",
        )
    };
    let apart = |mut run: Run| {
        let players = &run.at(2.0).server.players;
        players[0].spot().distance(players[1].spot())
    };
    assert_eq!(apart(restart("spawn")), 0.0);
    assert_eq!(apart(restart("move")), 100.0);
    let failed = restart("fail");
    assert_eq!(failed.story("spawn_failed uid=2", "blocked_by"), "2 1, 3 1");
    assert_eq!(failed.life(2, "server"), "1 dead, 4 alive");
}

#[test]
fn a_bot_has_its_player_state_before_its_body() {
    let run = play("match.warmup=4 member.1.bot=true", "1 Down 2");
    assert_eq!(run.story("player_state uid=2", "bot"), "0 true");
    assert_eq!(run.story("begin_play", "uid"), "0 1, 0 3, 4 2");
    assert_eq!(run.times("refused"), [1.0]);
}

#[test]
fn who_is_locally_controlled() {
    // The local player, another player and a bot.
    for (mode, side, expected) in [
        ("client", Side::Client, [true, false, false]),
        ("client", Side::Server, [false, false, true]),
        ("listen_server", Side::Server, [true, false, true]),
        ("standalone", Side::Server, [true, true, true]),
    ] {
        let run = play(&format!("match.net_mode={mode} member.2.bot=true"), "");
        let controls = [0, 1, 2].map(|who| Control::of(run.show.setup(), who, side));
        assert_eq!(controls.map(Control::is_local), expected, "{mode}");
        assert_eq!(
            controls.map(|control| control.has_controller),
            [true, side == Side::Server, side == Side::Server]
        );
        assert!(!Control { has_controller: false, ..controls[0] }.is_local());
    }
}

#[test]
fn only_a_client_has_a_link() {
    let run = play("match.net_mode=standalone", "1 Disconnect 5; 2 Kill 1");
    assert_eq!(run.times("refused"), [1.0]);
    assert_eq!(run.life(1, "client"), "2 dead, 12 alive");
}

#[test]
fn the_held_weapon_stays_put_on_screen() {
    let on_screen = |pitch, yaw| {
        let pose =
            Pose { location: DVec3::new(9e5, -3e5, 170.0), rotation: Rotation::new(pitch, yaw) };
        let weapon = held_weapon(&pose);
        let tip = weapon.location + weapon.rotation.axes().forward * 40.0;
        [weapon.location, tip]
            .map(|point| View { pose, tangents: DVec2::ONE }.project(point).unwrap())
    };
    for (pitch, yaw) in [(60.0, 0.0), (-80.0, 135.0), (10.0, -90.0)] {
        let moved = on_screen(pitch, yaw).into_iter().zip(on_screen(0.0, 0.0));
        assert!(moved.into_iter().all(|(a, b)| a.distance(b) < 1e-9));
    }
}

#[test]
fn in_first_person_one_sees_a_weapon_and_not_oneself_until_one_falls() {
    let mut run = play("match.view=first_person", "5 Down 1");
    let mut bodies = |secs| {
        run.frame(secs).world.characters.iter().filter(|part| part.look == Material::Ally).count()
    };
    assert_eq!([bodies(1.0), bodies(6.0)], [2, 3]);
    assert_eq!(
        run.frame(1.0)
            .world
            .characters
            .iter()
            .filter(|part| part.look == Material::Glowing)
            .count(),
        3
    );
}

#[test]
fn watching_another_member_changes_the_screen_and_not_the_fight() {
    let [mut first, mut other] = [None, Some(5)].map(|uid| {
        let mut scene = demo();
        scene.game.local_player = uid;
        Run::of(scene)
    });
    assert_eq!(first.at(20.0).server, other.at(20.0).server);
    assert!(!first.screen(13.0).contains("You are down"));
    assert!(other.screen(13.0).contains("You are down"));
}

#[test]
fn what_asks_for_more_detail_still_fights_and_is_not_drawn() {
    let [mut high, mut low] = [Detail::High, Detail::Low].map(|detail| {
        let mut scene = demo();
        scene.game.detail = detail;
        Run::of(scene)
    });
    assert_eq!(high.at(3.0).server, low.at(3.0).server);
    let imps =
        high.at(3.0).client.snapshot.enemies.iter().filter(|enemy| enemy.kind_index == 2).count();
    assert!(imps > 0);
    assert_eq!(
        high.frame(3.0).world.characters.len() - low.frame(3.0).world.characters.len(),
        imps
    );
}

#[test]
fn every_command_reads_back_as_it_is_written() {
    for syntax in SYNTAX {
        let arguments = syntax.arguments.split_whitespace().map(|argument| match argument {
            "NAME" => "outfit_never_loads",
            "[far]" => "far",
            "UID" | "ROLE" => "3",
            _ => "0.5",
        });
        let text = [syntax.name].into_iter().chain(arguments).collect::<Vec<_>>().join(" ");
        let command: CueCommand = text.to_uppercase().parse().unwrap();
        assert_eq!(command.to_string(), text);
        assert_eq!(command.syntax().name, syntax.name);
    }
    assert_eq!("ｄｏｗｎ\u{3000}１２".parse(), Ok(CueCommand::Down(12)));
}

#[test]
fn a_bad_command_says_what_to_write() {
    for (text, words) in [
        ("Donw 1", &["did you mean Down"][..]),
        ("倒地 1", &["write one of ForceMatchStart, "]),
        ("Rescue 1", &["Rescue UID UID"]),
        ("Down Ann", &["not a whole number", "Down UID"]),
        ("Down 9", &["no member has uid 9", "[1, 2, 3]"]),
        ("Disconnect nan", &["not a number"]),
        ("Link 0 0 1", &["0 to 0.9"]),
        ("Fault slow", &["streaming_never_ends"]),
        (" ", &["no command"]),
    ] {
        assert_mentions(scene("", "").command(text).unwrap_err().english(), words);
    }
}

#[test]
fn the_arena_follows_ground_that_the_line_ups_ray_cannot_reach() {
    for slope in [-0.8, 0.8] {
        let run = play(&format!("ground.slope={slope},0"), "");
        let feet = run.show.setup().field.ground_at(Vec2::X * 900.0);
        assert!((feet.z - slope * feet.x).abs() < 0.1, "{feet}");
    }
}
