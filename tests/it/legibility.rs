//! Whether popups are read in play, and the fix for those that are not.

use curtaincall::internals::analysis::legibility::{
    FixSearch, LegibilityFix, LegibilityReport, LegibilityRequest, Loss,
};
use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::base::shared::Shared;
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::formats::unreal::Curve;
use curtaincall::internals::frame::Play;
use curtaincall::internals::popup::{Combat, Playback};
use curtaincall::internals::scene::{Scene, ShownIn, Value};
use serde_json::json;

use crate::support::{Folder, parse, preview_of, read_log};

/// Still popups, seen from 10 m. The picture is 1,155 cm wide there, and 650 cm tall.
const STILL_POPUPS: &str = "
    camera.screens = ['16:9']
    display.hud = false
    popup.motion = { rise = 0, scatter = 0 }
    hits.camera = { location = [-1000, 0, 100], rotation = [0, 0, 0], fov = 60 }
    ui_rect = [{ edges = [0.0, 0.8, 0.3, 1.0], shown = 'fight' }]";

/// `rows` are a log's, with the columns time, amount, y, z and critical.
pub fn request(rows: &str, edit: impl FnOnce(&mut Scene)) -> LegibilityRequest {
    let mut scene = parse(STILL_POPUPS).unwrap().scene;
    edit(&mut scene);
    let preview = preview_of(scene);
    let rows = rows.lines().map(|row| format!("\n0,{row}")).collect::<String>();
    let log = Shared::new(read_log(format!("x,time,amount,y,z,critical{rows}")).unwrap());
    let combat = Combat::new(&preview.scene, preview.stage(), Some(log), preview.styling(None));
    let sights = Play::of_stage(&preview)
        .sights(&preview.scene.camera.screens, &Progress::default())
        .unwrap();
    LegibilityRequest::new(&preview.scene, combat, sights)
}

pub fn judged(rows: &str, edit: impl FnOnce(&mut Scene)) -> LegibilityReport {
    request(rows, edit).judge(&Progress::default()).unwrap()
}

fn fix_for(request: &LegibilityRequest) -> LegibilityFix {
    let search = FixSearch {
        requests: &[request],
        files: &Default::default(),
        faint_styles: &[],
        locks: &[],
    };
    search.run(&Progress::default()).unwrap().remove(0)
}

pub fn losses(rows: &str, edit: impl FnOnce(&mut Scene)) -> Vec<(Loss, u64)> {
    judged(rows, edit).worst().total.losses()
}

pub const IN_THE_MIDDLE: &str = "0,123,0,0,";
pub const AT_THE_EDGE: &str = "0,123,570,0,";
pub const UNDER_THE_UI: &str = "0,123,-400,-215,";

/// That many hits on one place, 10 ms apart.
pub fn pile(count: u32) -> String {
    (0..count).map(|index| format!("{},{},0,0,\n", f64::from(index) / 100.0, 100 + index)).collect()
}

#[test]
fn each_way_to_lose_a_popup_is_told_apart() {
    assert_eq!(losses(IN_THE_MIDDLE, |_| {}), []);
    assert_eq!(losses(AT_THE_EDGE, |_| {}), [(Loss::Edge, 1)]);
    assert_eq!(losses(UNDER_THE_UI, |_| {}), [(Loss::Ui, 1)]);
    assert_eq!(losses(IN_THE_MIDDLE, |scene| scene.popup.text_scale = 80.0), [(Loss::Small, 1)]);
    assert_eq!(losses(&pile(18), |_| {}), [(Loss::Overlap, 17)]);
    assert_eq!(
        losses(IN_THE_MIDDLE, |scene| scene.popup.motion.lifetime = 0.25),
        [(Loss::Brief, 1)]
    );
    let faint = |scene: &mut Scene| scene.popup.motion.opacity = Curve::through(&[(0.0, 0.4)]);
    assert_eq!(losses(IN_THE_MIDDLE, faint), [(Loss::Brief, 1)]);
}

#[test]
fn the_first_reason_counts_and_a_rectangle_of_the_photo_hides_nothing() {
    assert_eq!(losses(UNDER_THE_UI, |scene| scene.popup.text_scale = 80.0), [(Loss::Ui, 1)]);
    assert_eq!(losses(UNDER_THE_UI, |scene| scene.ui_rects[0].shown = ShownIn::Photo), []);
}

#[test]
fn a_phone_needs_taller_digits_than_a_console() {
    // Digits of 17 cm are 28 px tall.
    let on = |platform: &str| {
        losses(IN_THE_MIDDLE, |scene| {
            scene.popup.text_scale = 170.0;
            scene.set_at("display.platform", &Value::Text(platform.into())).unwrap();
        })
    };
    assert_eq!(on("console"), []);
    assert_eq!(on("phone"), [(Loss::Small, 1)]);
}

#[test]
fn a_hit_outside_the_picture_is_not_judged_and_seeing_none_is_said() {
    let report = judged("0,123,900,0,", |_| {});
    assert_eq!(report.worst().total.popups, 0);
    assert!(report.has_seen_nothing());
}

#[test]
fn a_popup_that_was_read_stays_read_when_it_is_covered_later() {
    assert_eq!(losses("0,123,0,0,\n0.4,456,0,0,", |_| {}), []);
    assert_eq!(losses("0,123,0,0,\n0.2,456,0,0,", |_| {}), [(Loss::Overlap, 1)]);
}

#[test]
fn with_priority_a_tick_never_covers_a_critical() {
    let criticals_read = |priority| {
        let report = judged("0,900,0,0,1\n0.05,111,0,0,0", |scene| {
            scene.popup.style.critical.priority = priority
        });
        let tally = report.worst().styles.last().unwrap().tally;
        tally.read()
    };
    assert_eq!([criticals_read(0), criticals_read(1)], [0, 1]);
}

#[test]
fn a_bad_spell_leads_to_a_time_when_the_lost_are_outlined() {
    let request = request(&format!("{IN_THE_MIDDLE}\n3600,123,570,0,"), |_| {});
    let report = request.judge(&Progress::default()).unwrap();
    let [spell] = report.worst().bad_spells[..] else { panic!("{report:?}") };
    let mut playback = Playback::new(request.combat.clone(), Some(request.sights[0].clone()));
    playback.go_to(spell.example);
    let [(bounds, Loss::Edge)] = request.lost_in(&playback)[..] else { panic!("{spell:?}") };
    assert!(bounds.min.x < 1920.0 && bounds.max.x > 1920.0, "{bounds:?}");
    playback.go_to(Ticks::from_secs(0.2));
    assert_eq!(request.lost_in(&playback), []);
}

#[test]
fn a_glance_tells_which_popups_are_legible_at_one_moment() {
    let request = request(&pile(2), |_| {});
    let glanced = request.glance(&request.sights[0], Ticks::from_secs(0.5));
    let outcomes: Vec<_> = glanced.iter().map(|it| (it.text.as_str(), it.loss)).collect();
    assert_eq!(outcomes, [("100", Some(Loss::Overlap)), ("101", None)]);
}

#[test]
fn the_fix_changes_no_more_than_it_must() {
    let changed = |rows: &str, text_scale| {
        let request = request(rows, |scene| scene.popup.text_scale = text_scale);
        let progress = Progress::default();
        let present = request.judge(&progress).unwrap();
        let fix = fix_for(&request);
        assert_eq!(fix.report.worst().total.read(), present.worst().total.popups);
        fix.changes.into_iter().map(|change| change.key).collect::<Vec<_>>()
    };
    assert_eq!(changed(&pile(18), 300.0), ["popup.crowd.spread"]);
    assert_eq!(changed(IN_THE_MIDDLE, 80.0), ["popup.size.min_px"]);
    assert!(changed(IN_THE_MIDDLE, 300.0).is_empty());
}

#[test]
fn the_demos_fight_fails_and_its_fix_lets_95_percent_be_read() {
    let folder = Folder::new();
    let before = folder.run("check --only popups --suggest --json").expect(1).json();
    let fix = &before["fixes"][0];
    assert_eq!([&fix["for"], &fix["needs"]], [&json!("popups"), &json!("code")]);

    let changes = fix["set"].as_object().unwrap().iter();
    let settings: String = changes.map(|(key, value)| format!(" --set {key}={value}")).collect();
    let after =
        &folder.run(&format!("check --only popups --json{settings}")).expect(0).json()["popups"];
    assert_eq!([&after["popups"], &after["read"]], [&fix["popups"], &fix["read"]]);
    assert!(after["read"].as_f64().unwrap() >= 0.95 * after["popups"].as_f64().unwrap(), "{after}");
    for dropping in ["cap=", "cull", "_only", "hide_zero"] {
        assert!(!settings.contains(dropping), "{settings}");
    }
}

#[test]
fn a_rare_style_that_is_too_small_fails_and_is_fixed() {
    let rows = (0..30)
        .map(|secs| format!("{},123,0,0,{}", 2 * secs, secs == 7))
        .collect::<Vec<_>>()
        .join("\n");
    let request = request(&rows, |scene| scene.popup.style.critical.size = 0.3);
    let report = request.judge(&Progress::default()).unwrap();
    assert!(report.is_enough_read() && !report.has_passed());
    // Digits of 30 cm, 10 m away, through a lens of 60 degrees.
    assert_eq!([0, 3, 4].map(|style| report.height_px(style)), [Some(49.0), Some(14.0), None]);
    let fix = fix_for(&request);
    assert!(fix.report.has_passed());
}

#[test]
fn a_total_that_never_finishes_counting_is_not_read() {
    let merged = |count_up| {
        losses("0,100,0,0,\n0.45,90000,0,0,", |scene| {
            (scene.popup.crowd.merge_window, scene.popup.motion.count_up) = (2.0, count_up);
        })
    };
    assert_eq!([merged(0.1), merged(30.0)], [vec![], vec![(Loss::Brief, 1)]]);
}

#[test]
fn a_long_wait_before_the_fight_leaves_no_more_to_look_at() {
    let moments = |warmup| {
        let mut scene = crate::support::demo();
        scene.game.warmup = warmup;
        let progress = Default::default();
        let play = curtaincall::internals::frame::Play::chosen(
            &crate::support::preview_of(scene.clone()),
            None,
            &progress,
        )
        .unwrap();
        play.sights(&scene.camera.screens[..1], &progress).unwrap()[0].moments.len()
    };
    assert!(moments(3600.0) < 2 * moments(2.0));
}
