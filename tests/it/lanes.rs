//! Popups that leave the place of their hit: for a lane, or to follow their target.

use curtaincall::internals::analysis::legibility::Loss;
use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::frame::Play;
use curtaincall::internals::popup::Playback;
use curtaincall::internals::scene::{LaneSettings, PopupRule, Scene};
use curtaincall_runtime::popups::{Popups, Target};
use glam::{Vec2, Vec3, dvec3, vec2, vec3};

use crate::legibility::losses;
use crate::popup_rules::scene_with;
use crate::popups::{alive, playback};
use crate::runtime_popups::{ExportedData, hit_of, play, popups_in};
use crate::support::{assert_mentions, demo, parse, preset, preview_of, stage_of};

fn lane_with(settings: &str) -> String {
    format!(
        "popup.motion.lifetime = 5\npopup.rule = [{{ lane = 'Log' }}]\npopup.lane = [{{ name = 'log', at = [0.5, 0.5], spacing = 50, {settings} }}]"
    )
}

/// The left and right edges and the height on a 1080p screen of each line that shows, the oldest first.
fn lines_at(secs: f64, settings: &str) -> Vec<(Vec2, f32)> {
    let scene = scene_with(&lane_with(settings));
    let mut playing = playback(&scene, "time,amount\n0,1\n0.5,22\n1,333");
    playing.go_to(Ticks::from_secs(secs));
    let (looks, projector) =
        (&playing.combat.looks, playing.projector(&stage_of(&scene).photo_view(16.0 / 9.0)));
    let shown = alive(&playing)
        .into_iter()
        .filter_map(|it| projector.show(looks, &it, &looks.extent(&it), playing.now()));
    let describe =
        |[min, max]: [Vec2; 2]| (vec2(min.x, max.x).round(), min.y.midpoint(max.y).round());
    shown.filter(|it| it.opacity > 0.0).map(|it| describe([it.bounds.min, it.bounds.max])).collect()
}

fn texels_written(game: &mut Popups) -> usize {
    game.draw().changed.iter().map(|patch| patch.columns * patch.rows).sum()
}

#[test]
fn a_new_line_pushes_the_older_ones_along_until_they_leave() {
    let heights =
        |secs, settings| lines_at(secs, settings).into_iter().map(|it| it.1).collect::<Vec<_>>();
    assert_eq!(heights(0.4, "lines = 8"), [540.0]);
    assert_eq!(heights(1.5, "lines = 8"), [440.0, 490.0, 540.0]);
    assert_eq!(heights(1.5, "pushes = 'down'"), [640.0, 590.0, 540.0]);
    assert_eq!(heights(1.5, "lines = 2"), [490.0, 540.0]);
    let pushing = heights(0.55, "lines = 8");
    assert!(
        490.0 < pushing[0] && pushing[0] < 540.0 && pushing[1] - pushing[0] == 50.0,
        "{pushing:?}"
    );
}

#[test]
fn lines_are_aligned_by_either_end() {
    assert!(lines_at(1.5, "align = 'left'").iter().all(|(edges, _)| edges.x == 960.0));
    assert!(lines_at(1.5, "align = 'right'").iter().all(|(edges, _)| edges.y == 960.0));
}

#[test]
fn a_rule_that_names_no_lane_that_there_is_gets_a_warning() {
    assert_mentions(
        &parse("popup.rule = [{ lane = 'Log' }]").unwrap().warnings[0],
        &["popup.rule.0.lane", "Log"],
    );
}

#[test]
fn a_lane_that_is_too_tight_too_quick_or_off_the_screen_is_not_read() {
    let lost = |gap_secs: f64, edit: fn(&mut LaneSettings)| {
        let rows: String =
            (0..12).map(|it| format!("{},123,0,0,\n", f64::from(it) * gap_secs)).collect();
        let send_to_lane = |scene: &mut Scene| {
            let mut lane = LaneSettings { name: "A".into(), ..LaneSettings::default() };
            edit(&mut lane);
            scene.popup.lanes.push(lane);
            scene.popup.rules.push(PopupRule { lane: Some("A".into()), ..PopupRule::default() });
        };
        losses(&rows, send_to_lane).first().map(|it| it.0)
    };
    assert_eq!(lost(0.2, |_| {}), None);
    assert_eq!(lost(0.2, |lane| lane.spacing = 8.0), Some(Loss::Overlap));
    assert_eq!(lost(0.01, |lane| lane.lines = 2), Some(Loss::Brief));
    assert_eq!(lost(0.2, |lane| lane.at.x = 0.99), Some(Loss::Edge));
}

#[test]
fn a_game_writes_only_the_new_line_of_a_lane() {
    let mut game = ExportedData::of_text(&lane_with("lines = 8")).game();
    for step in 0..20 {
        play(&mut game, f64::from(step) / 10.0, &[hit_of(5.0)]).unwrap();
        let written = texels_written(&mut game);
        assert!(step == 0 || written == 1, "{written} at step {step}");
    }
}

#[test]
fn in_a_game_a_popup_follows_its_target_and_costs_nothing_while_that_stands() {
    let carried = |follow: bool| {
        let mut game = ExportedData::of_text(&format!("popup.motion.follow = {follow}")).game();
        let mut step = |now, y, hits: &[_]| {
            game.set_targets(&[Target { id: 1, place: dvec3(900.0, y, 0.0) }]);
            play(&mut game, now, hits).unwrap();
            let carried = popups_in(game.live()).next().unwrap().carried;
            (carried, texels_written(&mut game))
        };
        step(0.0, 10.0, &[hit_of(5.0)]);
        [step(0.1, 60.0, &[]), step(0.2, 60.0, &[])]
    };
    assert_eq!(carried(true), [(vec3(0.0, 50.0, 0.0), 1), (vec3(0.0, 50.0, 0.0), 0)]);
    assert_eq!(carried(false), [(Vec3::ZERO, 0); 2]);
}

#[test]
fn in_the_fight_seeking_finds_the_lanes_and_the_followers_that_playing_does() {
    let preview = preview_of(Scene { popup: preset("Scroll"), ..demo() });
    let play = Play::chosen(&preview, None, &Progress::default())
        .unwrap()
        .on_screen(preview.scene.camera.screens[0]);
    let [first, last] = play.playback.span();
    let again = || Playback::new(play.playback.combat.clone(), play.playback.sight().cloned());
    let (mut playing, mut seen) = (again(), Vec::new());
    for (step, time) in (first.0..last.0).step_by(100_000).map(Ticks).enumerate() {
        playing.go_to(time);
        if step % 7 == 0 {
            let mut seeking = again();
            seeking.go_to(time);
            // Lines are numbered from wherever a seek began, so only how far each was pushed counts.
            let [played, sought] = [&playing, &seeking].map(|it| {
                let (looks, projector) = (&it.combat.looks, it.projector(&play.view(16.0 / 9.0)));
                let describe = |popup| {
                    (
                        projector
                            .show(looks, &popup, &looks.extent(&popup), time)
                            .map(|it| it.bounds.min),
                        popup.carried,
                    )
                };
                alive(it).into_iter().map(describe).collect::<Vec<_>>()
            });
            assert_eq!(played, sought, "at {time:?}");
            seen.extend(alive(&playing));
        }
    }
    assert!(
        seen.iter().any(|it| it.lane.is_some()) && seen.iter().any(|it| it.carried.length() > 20.0)
    );
}
