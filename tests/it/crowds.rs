//! Merging, stacking, caps, filters, and settings by entity type.

use curtaincall::internals::analysis::hit_statistics::HitStatistics;
use curtaincall::internals::base::language::Text;
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::frame::{Frame, Layers};
use curtaincall::internals::popup::{Playback, Popup, Style};
use curtaincall::internals::scene::{CrowdSettings, PopupSettings, Scene};
use curtaincall_runtime::popups::{Format, Notation};
use proptest::prelude::*;

use crate::popups::{alive, all_popups, playback, styles};
use crate::render::{Playing, SIZE, photo, preview_at};
use crate::support::{assert_mentions, demo, party, playback_of, preview_of, renderer, seeded};

const DEMO_ENEMIES: usize = 5;

fn with_crowd(crowd: CrowdSettings) -> Scene {
    let mut scene = party(&[1, 2]);
    scene.popup.crowd = crowd;
    scene
}

fn values(scene: &Scene, log: &str) -> Vec<f32> {
    all_popups(scene, log).iter().map(|(popup, _)| popup.value).collect()
}

/// The live popups that no cap has pushed out and whose one second has not run out.
fn visible(playback: &Playback) -> Vec<Popup> {
    let mut popups = alive(playback);
    popups.retain(|popup| !popup.evicted && popup.birth + Ticks::from_secs(1.0) > playback.now());
    popups
}

fn visible_at(scene: &Scene, log: &str, secs: f64) -> Vec<Popup> {
    let mut playback = playback(scene, log);
    playback.go_to(Ticks::from_secs(secs));
    visible(&playback)
}

#[test]
fn hits_within_the_window_add_up_by_target_and_kind() {
    let scene = with_crowd(CrowdSettings { merge_window: 0.5, ..CrowdSettings::default() });
    let log = "time,amount,target,kind\n0,200,a,\n0.1,7,b,\n0.2,5,a,heal\n0.3,200,a,\n0.5,300,a,\n0.6,1,a,";
    assert_eq!(values(&scene, log), [700.0, 7.0, 5.0, 1.0]);
    let running = [0.0, 0.3, 1.4]
        .map(|secs| visible_at(&scene, log, secs)[0])
        .map(|popup| (popup.value, popup.style));
    assert_eq!(running, [(200.0, Style::White), (400.0, Style::Yellow), (700.0, Style::Orange)]);
}

#[test]
fn a_total_stays_critical_once_it_has_taken_a_critical_hit() {
    let scene = with_crowd(CrowdSettings { merge_window: 0.5, ..CrowdSettings::default() });
    assert_eq!(styles(&scene, "time,amount,critical\n0,1,0\n0.1,1,1\n0.2,1,0"), [Style::Critical]);
}

#[test]
fn a_cap_pushes_out_the_oldest_and_a_stack_fills_its_lowest_free_line() {
    let log = "time,amount\n0,1\n0.4,2\n0.8,3\n1.1,4";
    let values_and_lines = |crowd, secs| -> Vec<_> {
        let popups = visible_at(&with_crowd(crowd), log, secs);
        popups.iter().map(|popup| (popup.value, popup.line)).collect()
    };
    let capped = CrowdSettings { cap: 2, ..CrowdSettings::default() };
    assert_eq!(values_and_lines(capped, 0.9), [(2.0, 1), (3.0, 0)]);
    let stacked = CrowdSettings { stack: true, ..CrowdSettings::default() };
    assert_eq!(values_and_lines(stacked, 1.2), [(2.0, 1), (3.0, 2), (4.0, 0)]);
}

#[test]
fn filters_keep_criticals_or_the_first_members_hits() {
    let log = "time,amount,critical,source\n0,1,1,2\n1,2,0,1\n2,3,1,1\n3,4,0,";
    let criticals = CrowdSettings { criticals_only: true, ..CrowdSettings::default() };
    assert_eq!(values(&with_crowd(criticals), log), [1.0, 3.0]);
    let own = CrowdSettings { own_only: true, ..CrowdSettings::default() };
    assert_eq!(values(&with_crowd(own), log), [2.0, 3.0]);
}

#[test]
fn a_boss_a_minion_and_the_party_have_their_own_thresholds() {
    let mut scene = demo();
    scene.enemy_types[0].popup.orange_above = Some(0.05);
    scene.popup.party.enable = Some(false);
    let log = "time,amount,target\n0,150,ogre\n1,150,Ghoul\n2,150,Aria";
    assert_eq!(styles(&scene, log), [Style::Orange, Style::White]);
}

#[test]
fn numbers_below_shorten_from_are_written_out() {
    let notation = Notation { format: Format::Wan, shorten_from: 100_000.0, decimals: 0 };
    assert_eq!([99_999.0, 100_000.0].map(|value| notation.write(value)), ["99999", "10万"]);
}

#[test]
fn hit_statistics_give_shares_and_warnings() {
    let log = format!("time,amount\n{}1,16777217\n", "0,10\n0,900\n0,900\n".repeat(33));
    let statistics = HitStatistics::new(&playback(&party(&[1]), &log).combat);
    assert_eq!(
        [Style::White, Style::Yellow, Style::Orange].map(|style| statistics.share(style)),
        [0.33, 0.0, 0.67]
    );
    assert_mentions(
        Text::join(statistics.warnings(&PopupSettings::default()), " ").english(),
        &["yellow tier is all but unused", "1.0% of hits lose digits"],
    );
}

/// The demo with `rate` made-up hits a second, which merge.
fn merging(rate: f64) -> Scene {
    let mut scene = demo();
    scene.hits.rate = rate;
    scene.hits.duration = 6.0;
    scene.popup.crowd.merge_window = 0.3;
    scene
}

#[test]
fn a_merge_rewrites_one_ring_entry() {
    let scene = with_crowd(CrowdSettings { merge_window: 0.5, ..CrowdSettings::default() });
    let playback = playback(&scene, "time,amount,target\n0,1,a\n0,1,b\n0,1,c\n0.2,1,b");
    let mut preview = Playing { playback, ..preview_at(scene, 0.0) };
    let mut renderer = renderer();
    let written = [0.1, 0.2, 0.3].map(|secs| {
        preview.playback.go_to(Ticks::from_secs(secs));
        let frame = Frame::new(
            &preview,
            &preview.playback,
            preview.stage().photo_view(16.0 / 9.0),
            SIZE,
            &Layers::PLAYER,
        );
        renderer.picture(&frame).unwrap();
        renderer.popups.entries_written()
    });
    assert_eq!(written, [3, 1, 0]);
}

#[test]
fn seeking_gives_the_same_pixels_as_playing_with_merging_on() {
    let layers = Layers { fight: true, ..Layers::MATTE };
    for (cap, enemies) in [(0, 2), (2, 60)] {
        let mut scene = merging(900.0);
        scene.popup.crowd.cap = cap;
        scene.enemy_types[2].count = enemies;
        let mut played = preview_at(scene.clone(), 0.0);
        for step in 1..=60 {
            played.playback.go_to(Ticks(step * 50_000));
            // A frame is sometimes not drawn, and the ring must catch up.
            if step % 7 != 0 {
                photo(&played, layers);
            }
        }
        let after_playing = photo(&played, layers);
        let after_seeking = photo(&preview_at(scene, 3.0), layers);
        assert!(after_playing == after_seeking, "the pictures differ with a cap of {cap}");
    }
}

#[test]
fn a_steady_frame_allocates_nothing_for_its_popups() {
    for scene in [merging(30_000.0), Scene { popup: Default::default(), ..merging(30_000.0) }] {
        let mut playback = playback_of(&preview_of(scene));
        let mut play = |frames: std::ops::Range<i64>| {
            for frame in frames {
                playback.go_to(Ticks(frame * 16_000));
            }
        };
        play(0..250);
        // These 60 frames take 29,000 hits. A buffer may still meet its busiest frame and grow.
        assert!(allocation_counter::measure(|| play(250..310)).count_total <= 6);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_crowd_settings_give_the_same_popups_by_any_route(
        merge_window in 0.0..1.5,
        cap in 0..4i64,
        stack: bool,
        steps in prop::collection::vec(-0.4..1.2, 1..12),
    ) {
        let mut scene = merging(60.0);
        scene.popup.crowd = CrowdSettings { merge_window, cap, stack, ..CrowdSettings::default() };
        scene.enemy_types[0].popup.merge_window = Some(0.0);
        let mut played = preview_at(scene.clone(), 0.0).playback;
        let mut secs = 0.0;
        for step in steps {
            secs += step;
            played.go_to(Ticks::from_secs(secs));
            prop_assert_eq!(alive(&played), alive(&preview_at(scene.clone(), secs).playback));
            if cap > 0 {
                prop_assert!(visible(&played).len() <= DEMO_ENEMIES * cap as usize);
            }
        }
    }
}
