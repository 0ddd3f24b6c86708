//! The settlement sequence. Every match here ends at 1 s, which the client hears of at 1.05.

use std::collections::HashSet;

use curtaincall::internals::base::color::Color;
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::frame::Character;
use curtaincall::internals::scene::{Marker, Role, Scene, role_color};
use curtaincall::internals::sim::{
    BlackOwner, CameraClaim, Entity, EventKind, Holds, Phase, Place, PrepareStep, STEP, Step,
};
use glam::DVec3;

use crate::runs::{self, Run};
use crate::support::{assert_mentions, assert_near, renderer};

pub fn scene(settings: &str, cues: &str) -> Scene {
    runs::scene(settings, &format!("1 FinishMatch; {cues}"))
}

fn play(settings: &str, cues: &str) -> Run {
    Run::of(scene(settings, cues))
}

impl Run {
    fn holds(&mut self, secs: f64) -> Holds {
        self.at(secs).client.settlement.holds.clone()
    }

    fn characters(&mut self, secs: f64) -> Vec<Character> {
        self.frame(secs).world.characters
    }

    fn phases(&self) -> String {
        self.story("phase", "phase")
    }
}

#[test]
fn left_alone_it_settles_after_a_minute_and_ends_at_the_servers_time() {
    let mut run = play("", "");
    assert_eq!(run.phases(), "1.05 prepare, 1.65 close_up, 61.05 photo, 91 ended");
    assert_eq!(run.times("settle_button"), vec![4.65]);
    assert_eq!(run.times("settled"), vec![61.05]);
    assert_mentions(run.screen(71.0), &["Leaving in 0:20", "Close"]);
    assert_eq!(play("", "0.5 Disconnect 20").times("phase phase=ended"), [91.0]);
}

#[test]
fn a_failed_start_check_only_counts_down() {
    let nobody = Scene { members: Vec::new(), ..scene("", "") };
    for scene in [
        scene("settlement.staging=false", ""),
        scene("settlement.spawn_point=false", "9 Skip"),
        nobody,
    ] {
        let mut run = Run::of(scene);
        assert_eq!(run.times("unstaged"), vec![1.05]);
        assert_eq!(run.times("black_screen"), [0.0; 0]);
        assert_eq!(run.phases(), "1.05 prepare, 61.05 photo, 91 ended");
        assert_eq!(run.screen(11.05), "Results in 50 | ");
        assert_eq!(Holds { timers: Default::default(), ..run.holds(70.0) }, Holds::default());
    }
}

#[test]
fn markers_are_in_results_order_and_lifted() {
    let mut scene = scene("settlement.tween=true settlement.mvp=2", "");
    scene.unlisted_dungeon.markers =
        (1..=3).map(|x| Marker { location: DVec3::X * 500.0 * f64::from(x), yaw: 90.0 }).collect();
    let mut run = Run::of(scene);
    let places: Vec<_> =
        run.holds(1.1).stand_ins.iter().map(|stand_in| (stand_in.who, stand_in.place)).collect();
    assert_eq!(places, [(1, Place::Marker(0)), (2, Place::Marker(1)), (0, Place::Marker(2))]);
    assert_near(run.characters(1.1).last().unwrap().feet, [1500.0, 0.0, 10.0]);
    // The tween holds three times and moves twice, and its stand-ins are gone before the preparation.
    assert_mentions(run.phases(), &["1.05 tween, 3.95 prepare"]);
    assert!(run.holds(3.95).stand_ins.is_empty());
}

#[test]
fn the_preparation_happens_in_order_behind_black() {
    let mut run = play("settlement.load_time=1 settlement.dress_time=2", "");
    assert_eq!(
        run.story("preparation", "step"),
        "1.05 hide_world, 1.05 load_sequence, 2.05 dress, 4.05 freeze_first_frame, 4.05 switch_camera"
    );
    assert_eq!(run.story("black_screen owner=mvp", "on"), "1.05 true, 4.05 false");
    assert!(run.frame(4.04).backdrop.is_some());
    assert!(run.screen(4.04).is_empty());
    let events = run.show.recording.events_until(Ticks::from_secs(4.05));
    let last_three: Vec<_> = events[events.len() - 3..].iter().map(|event| &event.what).collect();
    assert_eq!(
        last_three,
        [
            &EventKind::Preparation { step: PrepareStep::SwitchCamera },
            &EventKind::BlackScreen { on: false, owner: BlackOwner::Mvp },
            &EventKind::Phase { phase: Phase::CloseUp },
        ]
    );
}

#[test]
fn two_time_outs_guard_the_preparation() {
    let mut undressed = play("", "0 Fault outfit_never_loads");
    assert_eq!(undressed.story("watchdog", "name"), "6.35 dressing");
    assert_eq!(undressed.times("black_screen on=false"), [6.35]);
    assert_eq!(undressed.characters(7.0)[0].outfit, Color::hex(0x8a8a8a));

    for (settings, fault) in
        [("", "sequence_never_loads"), ("settlement.load_time=8", "outfit_never_loads")]
    {
        let run = play(settings, &format!("0 Fault {fault}"));
        assert_eq!(run.story("watchdog", "name"), "11.05 preparation");
        assert_eq!(run.times("black_screen on=false"), vec![11.05]);
        assert_eq!(run.times("phase phase=close_up"), vec![11.05]);
    }
}

#[test]
fn ending_or_skipping_early_releases_the_wait_once() {
    for (cues, lifts) in [("2 Leave; 2 Leave", 2.0), ("2 Skip", 4.0)] {
        let run = play("", &format!("0 Fault sequence_never_loads; {cues}"));
        assert_eq!(run.times("black_screen on=false"), vec![lifts]);
        assert_eq!(run.times("watchdog"), [0.0; 0]);
        assert_eq!(run.times("phase phase=close_up"), [0.0; 0]);
    }
}

#[test]
fn no_frame_from_the_black_lifting_to_the_photo_lacks_the_outlined_mvp() {
    let faults = ["outfit_never_loads", "sequence_never_loads", "close_up_event_lost"]
        .map(|fault| ("", format!("0 Fault {fault}")));
    let settings = ["", "settlement.tween=true", "settlement.close_up=false"]
        .map(|setting| (setting, String::new()));
    for (settings, cues) in settings.into_iter().chain(faults) {
        let mut run = play(&format!("settlement.auto_settle=20 {settings}"), &cues);
        let lifts = run.times("black_screen on=false")[0];
        let photo = run.times("settled")[0];
        assert!(photo > lifts + 1.0, "there are frames to look at");
        for frame in 0..((photo - lifts) * 240.0 - 0.5) as u32 {
            let world = run.frame(lifts + f64::from(frame) / 240.0).world;
            let [mvp] = &world.characters[..] else { panic!("{settings} {cues}: frame {frame}") };
            assert!(mvp.is_outlined);
            assert!(world.view.project(mvp.body.centre(mvp.feet)).unwrap().length() < 1.0);
        }
    }
}

#[test]
fn the_stand_ins_hide_while_the_sequence_plays_and_go_when_it_ends() {
    let shown =
        |holds: Holds| holds.stand_ins.iter().map(|stand_in| stand_in.is_shown).collect::<Vec<_>>();
    let mut run = play("", "");
    assert_eq!(
        [1.5, 1.65, 5.65].map(|secs| shown(run.holds(secs))),
        [vec![true], vec![false], vec![]]
    );
    let mut none = play("settlement.close_up=false", "");
    assert_eq!(none.times("phase phase=close_up"), vec![1.65]);
    assert_eq!(shown(none.holds(30.0)), vec![true]);
}

#[test]
fn the_mvp_has_a_gold_outline_in_the_picture() {
    let mut run = play("", "");
    let picture = renderer().picture(&run.frame(3.0)).unwrap();
    const GOLD: [u8; 3] = [0xff, 0xc8, 0x57];
    let row = (250..400).map(|x| picture.get_pixel(x, 180).0 == GOLD);
    let edges = row.collect::<Vec<_>>().chunk_by(|a, b| a == b).filter(|run| run[0]).count();
    assert_eq!(edges, 2);
}

#[test]
fn the_settle_button_shows_after_its_delay_and_only_then_works() {
    let mut run = play("", "3 Settle; 5 Settle; 5.1 Settle");
    assert_eq!(run.times("settled"), vec![5.0]);
    assert_eq!(run.times("refused"), vec![3.0, 5.1]);
    assert!(!run.screen(4.6).contains("Settle"));
    assert!(run.screen(4.65).contains("Settle"));
    assert_mentions(run.screen(4.65), &["MVP | Ann", "Hold to skip"]);

    let mut overridden = scene("", "");
    overridden.roles.push(Role { role_id: 11, button_time: Some(0.5), ..Role::default() });
    assert_eq!(Run::of(overridden).times("settle_button"), [2.15]);
}

#[test]
fn skip_must_be_held_for_two_seconds() {
    assert_eq!(play("", "2 Skip").times("settled"), [4.0]);
    assert_eq!(play("", "2 Skip 1.9; 10 Skip 2").times("settled"), [12.0]);
}

#[test]
fn with_no_announcement_there_is_no_button_and_the_cap_settles() {
    let run = play("", "0 Fault close_up_event_lost; 20 Settle");
    assert_eq!(run.phases().as_str(), "1.05 prepare, 61.05 photo, 91 ended");
    assert_eq!(run.times("settle_button"), [0.0; 0]);
}

#[test]
fn it_settles_once_though_the_screen_ticks_on_while_it_closes() {
    let mut run = play("", "59.1 Skip; 61 Settle");
    assert!(run.at(61.2).client.settlement.screen.is_some());
    assert!(run.at(61.3).client.settlement.screen.is_none());
    assert_eq!(run.times("settled"), vec![61.0]);
    assert_eq!(run.times("phase phase=photo"), vec![61.0]);
}

#[test]
fn in_debug_mode_nobody_presses_anything() {
    assert_eq!(play("settlement.debug=true", "").times("phase phase=photo"), [5.65]);
    assert_eq!(
        play("settlement.debug=true settlement.close_up=false", "").times("phase phase=photo"),
        [1.65]
    );
}

#[test]
fn the_photo_is_the_computed_one_even_if_the_close_up_was_cut_short() {
    let mut run = play("", "2 Skip");
    let stage = run.preview.stage().clone();
    for secs in [4.0, 8.0] {
        let world = run.frame(secs).world;
        assert_eq!(world.view, stage.photo_view(16.0 / 9.0));
        assert_eq!(world.characters.len(), 3);
        for slot in &stage.slots {
            let character = world.characters.iter().find(|character| character.feet == slot.feet);
            assert!(!character.unwrap().is_outlined);
        }
    }
}

#[test]
fn the_photo_camera_falls_back_twice() {
    let mut without_row = play("settlement.computed_camera=false", "6 Settle");
    assert_eq!(without_row.holds(7.0).camera, Some(CameraClaim::CloseUp));
    // Three stand-ins were set up in between.
    let before = without_row.frame(5.99).world.view;
    assert_eq!(without_row.frame(7.0).world.view, before);

    let mut scene = scene("settlement.computed_camera=false", "6 Settle");
    scene.roles.push(Role {
        role_id: 11,
        offset: Some(DVec3::new(700.0, 5.0, 90.0)),
        ..Role::default()
    });
    assert_near(Run::of(scene).frame(7.0).world.view.pose.location, [700.0, 5.0, 100.0]);
}

#[test]
fn each_card_stands_under_its_character_and_a_like_lights_them_up() {
    let mut run = play("", "6 Settle; 7 Like 3 2");
    let frame = run.frame(7.5);
    for (name, character) in ["Ann", "Bo", "Cy"].into_iter().zip(&frame.world.characters) {
        let x = (frame.world.view.project(character.feet).unwrap().x + 1.0) / 2.0
            * f64::from(frame.size.x);
        let card = frame.hud.texts.iter().find(|text| text.text == name).unwrap();
        assert!((f64::from(card.at.x) - x).abs() < 1.0);
        assert!(card.at.y > 270.0);
        assert_eq!(character.flow.is_some(), name == "Bo");
    }
    let buttons: Vec<_> =
        frame.hud.buttons.iter().map(|(_, command)| command.to_string()).collect();
    assert_eq!(buttons, ["Like 1 3", "Like 1 2", "Leave"]);
    assert!(run.screen(7.5).contains("Liked by Cy"));
    assert!(!run.screen(9.0).contains("Liked by"));
}

#[test]
fn the_world_is_restored_from_the_sequences_own_set() {
    let mut run = play("", "0.5 Summon 2; 3 Summon 3; 4 Dismiss 2; 5 Quit 2; 6 Settle; 9 Leave");
    let [ann, bo, cy] = [0, 1, 2].map(Entity::Member);
    assert_eq!(run.holds(2.0).hidden, [Entity::Summon(1), ann, bo, cy]);
    assert_eq!(
        run.holds(7.0).hidden,
        [ann, cy, Entity::Summon(2)],
        "the photo hid it a second time"
    );
    assert!(run.at(9.0).client.entities.invisible.is_empty());

    let mut holds = Holds::default();
    let mut entities = run.at(0.9).client.entities.clone();
    entities.set_shown(bo, false);
    let before = entities.clone();
    holds.hide_world(&mut entities);
    holds.hide_world(&mut entities);
    assert!(!entities.is_shown(ann));
    holds.show_world(&mut entities);
    holds.show_world(&mut entities);
    assert_eq!(entities, before, "what something else hid stays hidden");
}

#[test]
fn the_live_outfit_is_preferred_to_the_record() {
    let settings = "settlement.mvp=2 member.1.outfit=#111111 member.1.live_outfit=#222222";
    let third_role = role_color(21);
    for (cues, expected) in [
        ("0.5 Summon 2", Color::hex(0x222222)),
        ("0.5 SwitchRole 2 20", Color::hex(0x222222)),
        ("0.5 SwitchRole 2 20; 0.6 SwitchRole 2 21", third_role),
        ("0.5 SwitchRole 2 20; 0.6 SwitchRole 2 20", Color::hex(0x222222)),
        ("1.1 Quit 2", Color::hex(0x111111)),
    ] {
        assert_eq!(play(settings, cues).characters(3.0)[0].outfit, expected, "{cues}");
    }
}

#[test]
fn the_settlement_takes_over_from_a_revival_behind_black() {
    let run = play("", "0 Fault streaming_never_ends; 0.2 Kill 1; 0.5 Revive 1 far");
    assert_eq!(run.story("black_screen owner=revive", "on"), "0.55 true, 1.05 false");
}

#[test]
fn ending_at_any_tick_of_any_phase_leaves_nothing_and_the_next_starts_clean() {
    for faults in [
        "",
        "0 Fault sequence_never_loads",
        "0 Fault outfit_never_loads; 0 Fault close_up_event_lost",
    ] {
        let cues = format!("{faults}; 0.5 Summon 1; 5 Summon 2; 6 Skip 1; 15 Skip; 18 Like 2 1");
        let mut run = play("settlement.tween=true settlement.leave_after=20", &cues);
        let setup = run.show.setup().clone();
        let start = Ticks::from_secs(1.05);
        let fresh = run.at(start.secs()).client.settlement.clone();
        let mut phases_seen = HashSet::new();
        let mut now = start;
        while now < run.show.recording.end {
            let mut client = run.at(now.secs()).client.clone();
            phases_seen.extend(client.settlement.phase);
            let was_running = client.settlement.is_running();
            let step = &mut Step { setup: &setup, now, events: &mut Vec::new() };
            client.end_settlement(step);
            client.end_settlement(step);

            let ended = EventKind::Phase { phase: Phase::Ended };
            let endings = step.events.iter().filter(|event| event.what == ended).count();
            assert_eq!(endings, usize::from(was_running), "{now:?}");
            assert_eq!(client.settlement.holds, Holds::default(), "{now:?}");
            assert_eq!(client.settlement.screen, None, "{now:?}");
            assert!(!client.is_black(), "{now:?}");
            assert_eq!(client.entities.invisible, [], "{now:?}");
            assert_eq!(client.timers.pending(), [], "{now:?}");

            step.now = start;
            client.start_settlement(fresh.results.clone().unwrap(), step);
            assert_eq!(client.settlement, fresh);
            now = now + STEP;
        }
        for phase in [Phase::Tween, Phase::Prepare, Phase::Photo, Phase::Ended] {
            assert!(phases_seen.contains(&phase), "{phase:?}");
        }
        assert_eq!(phases_seen.contains(&Phase::CloseUp), !faults.contains("event_lost"));
    }
}
