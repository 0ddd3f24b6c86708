//! Death, rescue and revival. Ann, uid 1, is the local player, behind 0.05 s of delay.

use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::frame::Material;
use curtaincall::internals::sim::{Life, OwnDeath};

use crate::runs::{Run, play};
use crate::support::{assert_mentions, renderer};

#[test]
fn the_client_mirrors_the_four_states() {
    let run = play("", "1 Down 2");
    assert_eq!(run.life(2, "server"), "1 collapsing, 2.5 downed, 32.5 dead, 42.5 alive");
    assert_eq!(run.life(2, "client"), "1.05 collapsing, 2.55 downed, 32.55 dead, 42.55 alive");
}

#[test]
fn the_fallen_lie_down_and_the_dead_are_a_flame() {
    let mut run = play("", "1 Down 2");
    let mut look_and_lean = |secs| {
        let characters = run.frame(secs).world.characters.into_iter();
        let mut bodies =
            characters.filter(|part| matches!(part.look, Material::Ally | Material::Flame));
        let bo = bodies.nth(1).unwrap();
        (bo.look, bo.rotation.pitch.round())
    };
    assert_eq!(
        [0.5, 1.8, 10.0, 35.0, 50.0].map(&mut look_and_lean),
        [
            (Material::Ally, 0.0),
            (Material::Ally, 42.0),
            (Material::Ally, 84.0),
            (Material::Flame, 0.0),
            (Material::Ally, 0.0)
        ]
    );
}

#[test]
fn only_ones_own_fall_takes_over_the_screen() {
    let mut run = play("", "1 Down 2; 5 Down 1");
    assert_eq!(run.at(4.0).client.own_death, OwnDeath::default());
    assert_mentions(run.screen(4.0), &["Bo | Needs a rescue", "29", "Ann | 1000"]);
    let own = run.at(7.0).client.own_death.clone();
    assert_eq!([own.input_locked, own.hud_hidden, own.greyed], [true; 3]);
    assert_eq!(own.death_screen, Some(Ticks::from_secs(5.05)));
    assert_mentions(run.screen(7.0), &["You are down", "30"]);
    assert!(!run.screen(7.0).contains("In progress"));
    assert!(run.frame(7.0).world.greyed);
    assert_eq!(run.story("input_lock", "on"), "5.05 true, 46.55 false");
}

#[test]
fn a_rescue_takes_three_seconds_and_plays_the_rescued_animation() {
    let mut run = play("", "1 Down 2; 5 Rescue 1 2");
    assert_eq!(run.story("rescue", "step"), "5 started, 8 completed");
    assert_eq!(run.life(2, "server"), "1 collapsing, 2.5 downed, 8 alive");
    assert_eq!(run.story("revival", "rescued"), "8.05 true");
    assert_mentions(run.screen(6.0), &["Rescuing Bo", "Being rescued by Ann"]);
    assert!(run.at(8.2).client.mirrors[1].is_getting_up);
}

#[test]
fn a_broken_off_rescue_has_its_reason_and_the_countdown_resumes() {
    for (settings, cue, steps, life) in [
        ("", "6 Walk 1", "5 started, 6.2 moved_away", "33.7 dead"),
        ("", "6 Down 1", "5 started, 6 rescuer_died", "33.5 dead"),
        ("", "6 Kill 2", "5 started, 6 target_died", "6 dead"),
        ("", "6 Revive 2", "5 started, 6 target_revived", "6 alive"),
        ("life.rescue_timeout=3.5", "6 Hit 1 5; 7 Hit 1 5", "5 started, 8.5 timed_out", "36 dead"),
        ("", "6 Hit 1 5; 7 Hit 1 5", "5 started, 8.8 completed", "8.8 alive"),
        ("", "6 FinishMatch", "5 started, 6 match_ended", "2.5 downed"),
    ] {
        let run = play(settings, &format!("1 Down 2; 5 Rescue 1 2; {cue}"));
        assert_eq!(run.story("rescue", "step"), steps);
        assert_mentions(run.life(2, "server"), &[life]);
    }
}

#[test]
fn a_rescue_in_the_last_second_still_saves() {
    assert_eq!(
        play("", "1 Down 2; 32 Rescue 1 2").life(2, "server"),
        "1 collapsing, 2.5 downed, 35 alive"
    );
}

#[test]
fn a_rescue_needs_a_free_living_rescuer_and_a_downed_member() {
    let run = play("", "1 Rescue 1 2; 2 Down 2; 4 Rescue 2 1; 5 Rescue 1 2; 6 Rescue 3 2");
    assert_eq!(
        run.story("refused", "why"),
        "1 only a downed member can be rescued, \
         4 the rescuer, who is named first, is not alive, \
         6 one of them is in a rescue already"
    );
}

#[test]
fn a_bot_rescues_unasked() {
    let run = play("member.2.bot=true", "1 Down 2");
    assert_eq!(run.events("rescue rescuer=3 step=completed").len(), 1);
}

#[test]
fn deaths_and_wipes_are_counted_and_ones_own_revival_clears_the_wipes() {
    let mut run = play("", "1 Kill 2; 1 Kill 3; 2 Down 1; 4 Revive 2; 5 Kill 2; 8 Revive 1");
    assert_eq!(run.times("wipe"), [2.0, 5.0]);
    assert_mentions(run.screen(7.0), &["Team deaths 3", "Wipes 2"]);
    let client = &run.at(9.0).client;
    assert_eq!(client.own_death.wipes, 0);
    assert_eq!(client.team_deaths(), 3);
}

#[test]
fn a_revival_places_the_body_and_turns_the_camera() {
    let mut run = play("", "1 Kill 1; 3 Revive 1 far");
    let old_heading = run.at(2.0).client.heading;
    let old_spot = run.at(2.0).server.players[0].spot();
    let sim = run.at(5.05);
    let revival = sim.server.players[0].vitals.last_revival.unwrap();
    assert!(revival.spot.distance(old_spot) > 1000.0);
    assert_eq!(sim.client.spot_of(0, Ticks::from_secs(5.05)), Some(revival.spot));
    assert!(sim.client.heading.distance((revival.look_at - revival.spot).normalize()) < 1e-6);
    assert!(sim.client.heading.dot(old_heading) < 0.0);
    assert_ne!(sim.client.heading, sim.server.players[0].pawn.stride.facing);

    let mut in_place = play("", "1 Kill 1; 3 Revive 1");
    assert_eq!(in_place.at(4.0).server.players[0].spot(), old_spot);
    assert_eq!(in_place.times("black_screen owner=revive"), [0.0; 0]);
}

#[test]
fn a_far_revival_is_held_behind_black_for_oneself_only() {
    let mut run = play("", "1 Kill 1; 1 Kill 2; 3 Revive 1 far; 3 Revive 2 far");
    assert_eq!(run.story("black_screen owner=revive", "on"), "3.05 true, 5.05 false");
    assert_eq!(run.story("revival", "uid"), "3.05 2, 5.05 1");
    let brightest = |run: &mut Run, secs| {
        renderer().picture(&run.frame(secs)).unwrap().into_raw().into_iter().max()
    };
    assert_eq!(brightest(&mut run, 3.05), Some(0), "there is no fade");
    assert!(brightest(&mut run, 3.04) > Some(200));
    assert!(brightest(&mut run, 5.05) > Some(200));
}

#[test]
fn the_watchdog_lifts_a_black_that_was_asked_for_twice() {
    let run = play(
        "",
        "0 Fault streaming_never_ends; 1 Kill 1; 3 Revive 1 far; 20 Kill 1; 21 Revive 1 far",
    );
    assert_eq!(run.story("black_screen owner=revive", "on"), "3.05 true, 63.05 false");
    assert_eq!(run.story("watchdog", "name"), "63.05 streaming");
    assert_eq!(run.life(1, "client"), "1.05 dead, 63.05 alive");
    assert_eq!(run.story("revival", "number"), "63.05 2");
}

#[test]
fn a_fall_behind_the_black_shows_once_it_lifts() {
    let run = play("", "1 Kill 1; 3 Revive 1 far; 4 Kill 1");
    assert_eq!(run.life(1, "client"), "1.05 dead, 5.05 alive, 5.05 dead, 14.05 alive");
}

#[test]
fn a_missed_revival_is_caught_up_with_in_a_round_trip() {
    for away in ["Disconnect 6", "Teleport 6"] {
        for revival in ["6 Revive 1", "6 Revive 1 far", "3.5 Rescue 2 1"] {
            let mut run = play(
                "",
                &format!("0.5 Kill 2; 0.5 Kill 3; 1 Down 1; 3 Revive 2; 4 {away}; {revival}"),
            );
            assert!(run.at(10.09).client.own_death.input_locked);
            assert!(run.at(10.09).client.own_death.wipes == 1);
            assert_eq!(run.life(1, "client"), "1.05 collapsing, 2.55 downed, 10.1 alive");
            assert_eq!(run.times("revival uid=1 missed=true rescued=false"), [10.1]);
            let client = &run.at(10.1).client;
            assert_eq!(&client.own_death, &OwnDeath::default());
            assert_eq!(client.mirrors[0].vitals.rescue, None);
            assert!(!client.is_black());
            assert!(!client.mirrors[0].is_getting_up);
            assert_mentions(run.screen(10.2), &["You are revived", "In progress"]);
        }
    }
}

#[test]
fn catching_up_ends_a_rescue_that_one_was_giving() {
    let mut run = play("", "1 Down 2; 3 Rescue 1 2; 4 Disconnect 6; 5 Kill 1; 6 Revive 1");
    assert!(run.screen(9.0).contains("Rescuing"));
    assert!(!run.screen(10.2).contains("Rescuing"));
}

#[test]
fn without_the_catch_up_the_player_stays_dead() {
    let mut run = play("life.catch_up=false", "1 Kill 1; 4 Disconnect 6; 6 Revive 1");
    let sim = run.at(60.0);
    assert_eq!(sim.server.players[0].vitals.life, Life::Alive);
    assert_eq!(sim.client.mirrors[0].life, Life::Dead);
}

#[test]
fn the_death_animation_finishes_exactly_once() {
    for (fault, story) in [
        ("", "2.55 end_event"),
        ("0 Fault death_animation_fails", "1.05 failed_to_start"),
        ("0 Fault death_animation_end_lost", "2.55 timer"),
        ("0 Fault death_animation_end_lost; 0 Fault death_animation_fails", "1.05 failed_to_start"),
        ("2 Kill 1", "2.05 interrupted"),
    ] {
        assert_eq!(
            play("", &format!("{fault}; 1 Down 1")).story("death_animation", "finished_by"),
            story
        );
    }
}

#[test]
fn a_fall_returns_to_the_last_safe_ground() {
    let mut run = play("", "1 Fall 1");
    let back = run.times("returned side=server from=pit")[0];
    assert!((run.times("returned side=client from=pit")[0] - back - 0.05).abs() < 1e-9);
    assert!(run.frame(back).world.characters[0].feet.z < -200.0);
    let field = run.show.setup().field.clone();
    let spot = run.at(back).server.players[0].spot();
    assert!(field.is_safe(spot));
    assert!(spot.distance(field.pit()) < field.pit_radius + 80.0);
    assert_mentions(run.screen(back + 0.5), &["You fell"]);
}

#[test]
fn three_seconds_outside_returns_to_the_nearest_safe_point() {
    let mut run = play("", "1 Stray 1");
    let out = run.times("boundary outside=true")[0];
    let back = run.times("returned side=server from=boundary")[0];
    assert!((back - out - 3.0).abs() < 1e-9);
    assert_mentions(run.screen(out + 1.5), &["Return to the arena: 2"]);
    let nearest = run.show.setup().field.player_start();
    assert_eq!(run.at(back).server.players[0].spot(), nearest);

    let walked_back = play("", &format!("1 Stray 1; {} Walk 1", out + 1.0));
    assert_eq!(walked_back.events("boundary outside=true").len(), 1);
    assert_eq!(walked_back.times("returned"), [0.0; 0]);
}

#[test]
fn a_lossy_link_delays_news_and_keeps_its_order() {
    let run = play(
        "link.loss=0.7 link.jitter=0.4",
        "1 Kill 2; 1.01 Revive 2; 1.02 Kill 2; 1.03 Revive 2",
    );
    let states: Vec<_> =
        run.events("life_state side=client").iter().map(|event| event["state"].clone()).collect();
    assert_eq!(states, ["dead", "alive", "dead", "alive"]);
    assert!(run.times("life_state side=client")[3] > 1.2);
}

#[test]
fn a_rescue_that_always_times_out_does_not_keep_someone_alive() {
    let run = play("member.2.bot=true life.rescue=12 match.round=300", "1 Down 2");
    assert!(run.events("rescue step=timed_out").len() > 1);
    assert_mentions(run.life(2, "server"), &["dead"]);
}
