//! Where popups go on the player's screen: spread, stacked, and kept in sight.

use curtaincall::internals::analysis::legibility::Loss;
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::export::clip::{Filming, Viewpoint};
use curtaincall::internals::formats::unreal::Curve;
use curtaincall::internals::frame::Layers;
use curtaincall::internals::popup::Playback;
use curtaincall::internals::scene::{LaneSettings, PopupRule, Scene, SizeMode};
use glam::dvec2;
use proptest::prelude::*;

use crate::legibility::{AT_THE_EDGE, IN_THE_MIDDLE, UNDER_THE_UI, losses, pile, request};
use crate::popups::alive;
use crate::render::{SIZE, extent, is_white, lone_popup, photo};
use crate::support::{demo, playback_of, preset, preview_of, renderer, seeded};

#[test]
fn each_control_cures_its_own_loss() {
    assert_eq!(losses(&pile(18), |scene| scene.popup.crowd.spread = true), []);
    assert_eq!(losses(AT_THE_EDGE, |scene| scene.popup.crowd.keep_on_screen = true), []);
    assert_eq!(losses(UNDER_THE_UI, |scene| scene.popup.crowd.avoid_ui = true), []);
    assert_eq!(losses(UNDER_THE_UI, |scene| scene.popup.crowd.spread = true), []);
    assert_eq!(losses(UNDER_THE_UI, |scene| scene.popup.motion.offset.y = 130.0), []);
    let [(Loss::Overlap, lost)] =
        losses(&pile(18), |scene| scene.popup.motion.area = dvec2(260.0, 260.0))[..]
    else {
        panic!("a wide area leaves some overlap, and nothing else")
    };
    assert!(lost < 12, "{lost}");
}

#[test]
fn a_popup_with_room_is_not_moved() {
    let place = |spread| {
        let request = request(IN_THE_MIDDLE, |scene| scene.popup.crowd.spread = spread);
        request.glance(&request.sights[0], Ticks::from_secs(0.5))[0].bounds
    };
    assert_eq!(place(true), place(false));
}

#[test]
fn a_full_stack_stays_on_the_screen() {
    let losses = losses(&pile(32), |scene| {
        (scene.popup.crowd.stack, scene.check.stray_limit) = (true, 100.0)
    });
    assert_eq!(losses, []);
}

fn busy_elemental(hits_per_sec: f64) -> Scene {
    let mut scene = demo();
    scene.popup = preset("Elemental");
    scene.popup.crowd.spread = true;
    scene.hits.rate = hits_per_sec;
    scene
}

proptest! {
    #![proptest_config(seeded(12))]

    /// At the higher rate, spreading starts afresh on the way.
    #[test]
    fn seeking_finds_the_places_that_playing_does(
        rate in prop::sample::select(vec![40.0, 6000.0]),
        merge_window in prop::sample::select(vec![0.0, 0.15]),
        cap in prop::sample::select(vec![0, 5]),
        secs in prop::collection::vec(0.0..5.0, 3),
    ) {
        let mut scene = busy_elemental(rate);
        scene.popup.crowd.merge_window = merge_window;
        scene.popup.crowd.cap = cap;
        let preview = preview_of(scene);
        let new_playback = || playback_of(&preview);
        let mut seeking = new_playback();
        for time in secs.into_iter().map(Ticks::from_secs) {
            let mut playing: Playback = new_playback();
            (0..time.0).step_by(70_000).for_each(|ticks| playing.go_to(Ticks(ticks)));
            playing.go_to(time);
            seeking.go_to(time);
            prop_assert!(alive(&seeking) == alive(&playing));
        }
    }
}

#[test]
fn seeking_and_playing_give_the_same_pixels_when_spread() {
    let preview = preview_of(busy_elemental(60.0));
    let last_of = |secs: &[f64]| {
        let mut filming = Filming::new(
            curtaincall::internals::frame::Play::of_stage(&preview),
            Viewpoint::Player,
            SIZE / 2,
        );
        let draw =
            |&secs| filming.picture(Ticks::from_secs(secs), &mut renderer(), &mut None).unwrap();
        secs.iter().map(draw).collect::<Vec<_>>().pop().unwrap()
    };
    let sought = last_of(&[2.0]);
    assert!(last_of(&[0.5, 1.0, 1.5, 1.9, 2.0]) == sought);
    assert!(last_of(&[4.0, 2.0]) == sought);
    assert!(last_of(&[2.1]) != sought);
}

#[test]
fn the_judged_box_is_where_the_shader_draws() {
    let edits: [fn(&mut Scene); 10] = [
        |_| {},
        |scene| scene.popup.glyphs.scale = Curve::through(&[(0.0, 1.4)]),
        |scene| scene.popup.glyphs.squash = Curve::through(&[(0.0, 0.6)]),
        |scene| {
            scene.popup.glyphs.delay = 0.1;
            scene.popup.glyphs.up = Curve::through(&[(0.0, 0.0), (1.0, 2.0)]);
        },
        |scene| {
            scene.popup.lanes.push(LaneSettings {
                name: "A".into(),
                at: dvec2(0.3, 0.3),
                ..LaneSettings::default()
            });
            scene.popup.rules.push(PopupRule { lane: Some("A".into()), ..PopupRule::default() });
        },
        |scene| scene.popup.style.white.letter_spacing = 0.8,
        |scene| scene.popup.size.mode = SizeMode::Screen,
        |scene| scene.popup.crowd.stack = true,
        |scene| {
            scene.popup.motion.area = dvec2(200.0, 100.0);
            scene.popup.motion.gravity = 400.0;
        },
        |scene| {
            scene.popup.motion.offset = dvec2(900.0, -900.0);
            scene.popup.crowd.keep_on_screen = true;
        },
    ];
    for (index, edit) in edits.into_iter().enumerate() {
        let playing = lone_popup(edit, "208,,");
        let (looks, popup) = (&playing.playback.combat.looks, alive(&playing.playback)[0]);
        let projector = playing.playback.projector(&playing.stage().photo_view(16.0 / 9.0));
        let shown = projector.show(looks, &popup, &looks.extent(&popup), playing.playback.now());
        let bounds = shown.unwrap().bounds;
        let judged = [bounds.min, bounds.max].map(|it| it.as_dvec2() * f64::from(SIZE.y) / 1080.0);
        let drawn = extent(&photo(&playing, Layers { fight: true, ..Layers::MATTE }), is_white);
        // A digit's ink stops a little short of its advance.
        let slack_px = dvec2(7.0, 3.0);
        for (judged, drawn) in judged.into_iter().zip(drawn) {
            assert!(
                (judged - drawn).abs().cmple(slack_px).all(),
                "edit {index}: {judged} and {drawn}"
            );
        }
    }
}
