//! Tiers, text, the buffer and playback.

use curtaincall::internals::base::shared::Shared;
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::formats::hit_log::loses_digits;
use curtaincall::internals::popup::Style::{Critical, Heal, Orange, White, Yellow};
use curtaincall::internals::popup::{Combat, Playback, Popup, PopupComponent, Style};
use curtaincall::internals::scene::{NumberFormat, PopupSettings, Scene, TierBasis};
use curtaincall_runtime::popups::{MAX_LIVE, Notation};
use glam::DVec3;
use proptest::prelude::*;

use crate::support::{
    assert_near, demo, party, playback_of, preview_of, read_log, seeded, stage_of,
};

/// Plays the hit log whose CSV text is `log` on the scene's stage.
pub fn playback(scene: &Scene, log: &str) -> Playback {
    let log = Shared::new(read_log(log).unwrap());
    let preview = preview_of(scene.clone());
    let mut combat = Combat::new(scene, &stage_of(scene), Some(log), preview.styling(None));
    combat.camera_location = preview.player_camera().pose.location;
    Playback::new(combat, None)
}

/// Every popup of a log, and whether it is culled.
pub fn all_popups(scene: &Scene, log: &str) -> Vec<(Popup, bool)> {
    let mut all = Vec::new();
    let keep = |popup: &Popup, culled| {
        all.push((*popup, culled));
        Ok::<_, ()>(())
    };
    let mut playback = playback(scene, log);
    playback.for_each_final(0..playback.combat.hits.count(), keep).unwrap();
    all
}

fn notation(format: NumberFormat) -> Notation {
    PopupSettings { number: format, ..PopupSettings::default() }.notation()
}

pub fn styles(scene: &Scene, log: &str) -> Vec<Style> {
    all_popups(scene, log).iter().map(|(popup, _)| popup.style).collect()
}

pub fn alive(playback: &Playback) -> Vec<Popup> {
    playback.live().serials().map(|serial| *playback.live().get(serial)).collect()
}

fn component() -> PopupComponent {
    PopupComponent::new(PopupSettings::default().of_entity(&Default::default()))
}

#[test]
fn styles_have_the_games_numbers() {
    assert_eq!([White, Yellow, Orange, Critical, Heal].map(|style| style as u8), [0, 1, 2, 3, 4]);
    assert_eq!(Style::ALL.map(|style| style as u8), [0, 1, 2, 3, 4]);
}

#[test]
fn both_thresholds_belong_to_yellow() {
    let log = "time,amount,max_health\n0,332,\n1,333,\n2,667,\n3,668,\n4,33.3,100\n5,66.7,100";
    assert_eq!(styles(&party(&[1]), log), [White, Yellow, Yellow, Orange, Yellow, Yellow]);
}

#[test]
fn criticals_and_heals_ignore_size() {
    let log = "time,amount,critical,kind\n0,1,1,\n1,9000,1,damage\n2,9000,0,heal\n3,1,1,heal";
    assert_eq!(styles(&party(&[1]), log), [Critical, Critical, Heal, Heal]);
}

#[test]
fn the_raw_basis_ignores_health() {
    let mut scene = party(&[1]);
    scene.popup.basis = TierBasis::Raw;
    scene.popup.white_below = 50.0;
    scene.popup.orange_above = 80.0;
    let log = "time,amount,max_health\n0,49,1\n1,50,1\n2,81,1e9";
    assert_eq!(styles(&scene, log), [White, Yellow, Orange]);
}

#[test]
fn a_disabled_entity_pushes_nothing() {
    let mut scene = party(&[1]);
    scene.popup.enable = false;
    assert_eq!(all_popups(&scene, "time,amount\n0,5"), []);
}

#[test]
fn a_popup_takes_its_targets_location_radius_and_health() {
    let mut scene = party(&[3]);
    scene.members[0].name = "小满".into();
    scene.members[0].max_health = 100.0;
    let popups = all_popups(&scene, "time,amount,target,z\n0,90,1,\n1,90,小满,500\n2,90,,");
    let expected = [
        ([-40.0, 0.0, 94.0], 44.0, Orange),
        ([-40.0, 0.0, 500.0], 44.0, Orange),
        ([0.0; 3], 55.0, White),
    ];
    assert_eq!(popups.len(), expected.len());
    for ((popup, _), (location, lift, style)) in popups.iter().zip(expected) {
        assert_near(popup.location, location);
        assert_eq!((popup.lift, popup.style), (lift, style));
    }
}

#[test]
fn culled_popups_are_measured_from_the_players_camera_and_never_live() {
    let mut scene = party(&[3]);
    scene.hits.camera.location = Some([500.0, 0.0, 94.0].into());
    scene.popup.cull_distance = 1000.0;
    let log = "time,amount,x,y,z\n0,1,-499,0,94\n0,2,-501,0,94";
    let culled: Vec<_> = all_popups(&scene, log).iter().map(|&(_, culled)| culled).collect();
    assert_eq!(culled, [false, true]);
    let mut playback = playback(&scene, log);
    playback.go_to(Ticks(0));
    assert_eq!(alive(&playback).iter().map(|popup| popup.value).collect::<Vec<_>>(), [1.0]);
}

#[test]
fn numbers_are_written_as_the_game_would() {
    use NumberFormat::{Grouped, Plain, Short, Wan};
    for (value, format, text) in [
        (2.5, Plain, "3"),
        (-2.5, Plain, "-3"),
        (-0.4, Plain, "0"),
        (16_777_217.0_f64, Plain, "16777216"),
        (f32::MAX.into(), Plain, "340282346638528859811704183484516925440"),
        (-1_234_567.0, Grouped, "-1,234,567"),
        (999.0, Grouped, "999"),
        (999.4, Short, "999"),
        (999.5, Short, "1K"),
        (999_999.0, Short, "999.9K"),
        (2.55e9, Short, "2.5B"),
        (2f64.powi(51), Short, "2251.7T"),
        (9_999.0, Wan, "9999"),
        (19_999.0, Wan, "1.9万"),
        (1e8, Wan, "1亿"),
    ] {
        assert_eq!(notation(format).write(value as f32), text);
    }
}

#[test]
fn only_a_whole_number_that_an_f32_cannot_hold_loses_digits() {
    assert_eq!(
        [16_777_216.0, 16_777_217.0, 16_777_218.0, 12.5].map(loses_digits),
        [false, true, false, false]
    );
}

#[test]
fn many_threads_push_into_one_buffer_and_lose_nothing() {
    const THREADS: u32 = 8;
    const EACH: u32 = 20_000;
    let mut buffer = component();
    std::thread::scope(|scope| {
        for thread in 0..THREADS {
            let buffer = &buffer;
            scope.spawn(move || {
                for number in thread * EACH..(thread + 1) * EACH {
                    buffer.push(number, DVec3::splat(number.into()), [number as f32; 4]);
                }
            });
        }
    });
    let mut numbers = Vec::new();
    buffer.drain(|number, location, packed| {
        assert_eq!(
            (location.x, packed[0]),
            (number.into(), number as f32),
            "the arrays stay parallel"
        );
        numbers.push(number);
    });
    numbers.sort_unstable();
    assert!(numbers.into_iter().eq(0..THREADS * EACH));
}

#[test]
fn one_popup_allocates_nothing() {
    let allocations = |count: u32| {
        let (settings, grouped) = (component().settings, notation(NumberFormat::Grouped));
        let measured = allocation_counter::measure(|| {
            let mut buffer = PopupComponent::new(settings);
            for number in 0..count {
                buffer.push(number, DVec3::ZERO, [1234.0; 4]);
            }
            buffer.drain(|_, _, [value, ..]| {
                let mut glyph_count = 0;
                grouped.for_each_glyph(value, |_| glyph_count += 1);
                assert_eq!(glyph_count, 5);
            });
        });
        measured.count_total
    };
    assert_eq!(allocations(1), 0);
    assert!(allocations(2) > 0, "the counter does see the spill to the heap");
}

#[test]
fn a_copy_of_a_buffer_has_its_entries_and_shares_no_later_ones() {
    let mut original = component();
    original.push(1, DVec3::ZERO, [0.0; 4]);
    let mut copy = original.clone();
    copy.push(2, DVec3::ZERO, [0.0; 4]);
    let numbers = [&mut original, &mut copy].map(|buffer| {
        let mut numbers = Vec::new();
        buffer.drain(|number, _, _| numbers.push(number));
        numbers
    });
    assert_eq!(numbers, [vec![1], vec![1, 2]]);
}

/// The demo with `rate` made-up hits a second, played to `secs`. Its popups live for one second.
fn stream_at(rate: f64, secs: f64) -> Playback {
    let mut scene = demo();
    scene.hits.rate = rate;
    scene.hits.duration = 5.0;
    let mut playback = playback_of(&preview_of(scene));
    playback.go_to(Ticks::from_secs(secs));
    playback
}

#[test]
fn the_batch_is_the_same_on_any_number_of_threads() {
    let [one, many] = [1, 8].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| alive(&stream_at(100_000.0, 1.5)))
    });
    assert!(one.len().abs_diff(100_000) <= 1);
    assert!(one == many, "the popups differ");
}

#[test]
fn the_stream_keeps_its_rate_spread_and_critical_chance() {
    let popups = alive(&stream_at(20_000.0, 2.0));
    let share = |test: fn(&Popup) -> bool| {
        popups.iter().filter(|popup| test(popup)).count() as f64 / 20_000.0
    };
    let critical = share(|popup| popup.style == Critical);
    assert!((critical - 0.12).abs() < 0.01, "{critical}");
    // Half of the other 88% are below the typical amount, and none is further off than the spread.
    let small = share(|popup| popup.style != Critical && popup.value < 450.0);
    assert!((small - 0.44).abs() < 0.015, "{small}");
    assert_eq!(share(|popup| popup.value < 450.0 / 10f32.powf(0.6)), 0.0);
}

#[test]
fn past_the_limit_the_oldest_go_and_are_counted() {
    let mut playback = stream_at(1_100_000.0, 1.5);
    for secs in [1.5, 1.51] {
        playback.go_to(Ticks::from_secs(secs));
        let live = playback.live();
        assert_eq!(live.serials().len(), MAX_LIVE);
        assert!(live.overflow().abs_diff(1_100_000 - MAX_LIVE) <= 2);
        assert!(live.get(live.serials().start).birth.secs() > secs - 0.96);
    }
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn a_time_gives_the_same_popups_by_any_route(times in prop::collection::vec(-1.0..7.0, 1..12)) {
        let mut playback = stream_at(200.0, 0.0);
        for secs in times {
            playback.go_to(Ticks::from_secs(secs));
            prop_assert_eq!(alive(&playback), alive(&stream_at(200.0, secs)));
        }
    }
}
