//! Numbers that a box would pass and a player could not read, and the fixes for them.

use curtaincall::internals::analysis::legibility::{
    LegibilityReport, Loss, PopupAspect, PopupFault,
};
use curtaincall::internals::base::color::Color;
use curtaincall::internals::base::language::Language;
use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::checks::{PopupReport, Scope};
use curtaincall::internals::formats::unreal::Curve;
use curtaincall::internals::scene::{Preset, Scene, Value};
use glam::dvec2;
use image::{Rgb, RgbImage, Rgba, RgbaImage};

use crate::legibility::{IN_THE_MIDDLE, judged, losses, pile};
use crate::support::{Folder, assert_mentions, demo, preview_of};

const BLACK: Color = Color::hex(0);

fn faults(report: &LegibilityReport) -> Vec<PopupFault> {
    report.faults.iter().map(|&(fault, _)| fault).collect()
}

/// It goes from 0 to `height` and back so many times in a life.
fn pulses(count: u32, height: f64) -> Curve {
    let key = |step: u32| (f64::from(step) / f64::from(2 * count), f64::from(step % 2) * height);
    Curve::through(&(0..=2 * count).map(key).collect::<Vec<_>>())
}

/// A scene with one hit on the left of the picture, and one on its right.
pub fn left_and_right(settings: &str) -> Folder {
    let folder = Folder::new();
    folder.write("hits.csv", "time,amount,x,y,z\n0,123,0,-300,100\n0,124,0,300,100");
    let camera = "hits.camera = { location = [-1000, 0, 100], rotation = [0, 0, 0], fov = 60 }";
    folder.write(
        "scene.toml",
        format!("format = 2\ncamera.screens = ['16:9']\n{camera}\n{settings}"),
    );
    folder
}

pub const CHECK: &str = "check scene.toml --hits hits.csv --only popups --json";

#[test]
fn a_number_under_the_floor_is_hidden_only_if_the_level_can_hide_it() {
    let under_the_floor =
        |can_hide| losses("0,123,0,-150,", |scene| scene.popup.size.behind_geometry = can_hide);
    assert_eq!(under_the_floor(true), [(Loss::Hidden, 1)]);
    assert_eq!(under_the_floor(false), []);
}

#[test]
fn a_number_that_starts_low_on_its_target_is_still_in_front_of_it() {
    let folder = Folder::new();
    let still = "--set popup.size.behind_geometry=true --set popup.motion.rise=0 --set popup.motion.scatter=0";
    let hidden = |offset_cm: i32| {
        folder.write("scene.toml", "format = 2\nhits.play = 'stream'\nhits.rate = 1\nenemy_type = [{ id = 1, count = 1, radius = 100, height = 400 }]");
        let checked = folder.run(&format!("check scene.toml --only popups --json {still} --set popup.motion.offset=0,{offset_cm}")).json();
        checked["popups"]["lost"]["hidden"].as_f64().unwrap()
            / checked["popups"]["popups"].as_f64().unwrap()
    };
    assert_eq!([hidden(0), hidden(-110)], [0.0, 0.0]);
}

#[test]
fn contrast_counts_through_the_whole_life() {
    let black_after = |life: f64| {
        losses(IN_THE_MIDDLE, |scene| {
            let white = &mut scene.popup.style.white;
            (white.flash_color, white.flash) =
                (BLACK, Curve::through(&[(life, 0.0), (life + 0.02, 1.0)]));
        })
    };
    assert_eq!(black_after(0.2), [(Loss::Faint, 1)]);
    assert_eq!(black_after(0.4), []);
    let dark_foot = |scene: &mut Scene| scene.popup.style.white.gradient_to = Some(BLACK);
    assert_eq!(losses(IN_THE_MIDDLE, dark_foot), [(Loss::Faint, 1)]);
}

#[test]
fn with_no_outline_what_is_really_behind_a_number_decides() {
    let folder = left_and_right("display.backdrop = 'half.png'\npopup.style.white.outline = 0");
    RgbImage::from_fn(160, 90, |x, _| Rgb([if x < 80 { 0 } else { 240 }; 3]))
        .save(folder.path("half.png"))
        .unwrap();
    let popups = &folder.run(CHECK).expect(1).json()["popups"];
    assert_eq!([&popups["read"], &popups["lost"]["faint"]], [1, 1]);
    folder.run(&format!("{CHECK} --set popup.style.white.outline=0.11")).expect(0);
}

#[test]
fn digits_with_no_outline_are_lost_over_others_too() {
    let two_on_one_place =
        |outline| losses(&pile(2), |scene| scene.popup.style.white.outline = outline);
    assert_eq!(two_on_one_place(0.11), [(Loss::Overlap, 1)]);
    assert_eq!(two_on_one_place(0.05), [(Loss::Overlap, 2)]);
}

#[test]
fn an_icon_with_a_dark_frame_does_not_fail_white_text() {
    let folder = left_and_right("popup.style.white.icon = 'icon.png'");
    let is_frame = |along: u32| !(12..52).contains(&along);
    let pixel = |x, y| {
        if is_frame(x) || is_frame(y) { Rgba([10, 10, 10, 255]) } else { Rgba([255, 90, 0, 255]) }
    };
    RgbaImage::from_fn(64, 64, pixel).save(folder.path("icon.png")).unwrap();
    folder.run(CHECK).expect(0);
}

#[test]
fn a_number_far_from_its_target_is_stray_unless_the_edge_holds_it() {
    let aside = |cm: f64, keep_on_screen| {
        losses(IN_THE_MIDDLE, |scene| {
            (scene.popup.motion.offset, scene.popup.crowd.keep_on_screen) =
                (dvec2(cm, 0.0), keep_on_screen)
        })
    };
    assert_eq!(aside(140.0, false), []);
    assert_eq!(aside(200.0, false), [(Loss::Stray, 1)]);
    assert_eq!(aside(200.0, true), [(Loss::Stray, 1)]);
    assert_eq!(aside(2000.0, true), []);
}

#[test]
fn spreading_never_takes_a_number_from_its_target() {
    let report = judged(&pile(80), |scene| scene.popup.crowd.spread = true);
    let total = report.worst().total;
    assert!(total.read() > 15 && total.lost[Loss::Stray as usize] == 0, "{total:?}");
}

#[test]
fn only_the_players_own_culled_hits_are_lost() {
    let folder = left_and_right(
        "popup.cull_distance = 500\nmember = [{ uid = 1, name = 'Me' }, { uid = 2, name = 'Pal' }]",
    );
    folder.write("hits.csv", "time,amount,source,target,x,y,z\n0,1,Me,Orc,0,0,100\n1,2,Pal,Orc,0,0,100\n2,3,Orc,Me,0,0,100");
    let popups = &folder.run(CHECK).expect(1).json()["popups"];
    assert_eq!(
        [&popups["popups"], &popups["lost"]["culled"], &popups["hidden_on_purpose"]],
        [2, 2, 1]
    );
}

#[test]
fn hits_that_a_filter_hides_are_counted_apart() {
    let report =
        judged("0,1,0,0,1\n2,2,0,0,0\n4,3,0,0,0", |scene| scene.popup.crowd.criticals_only = true);
    assert_eq!((report.worst().total.popups, report.worst().hidden_on_purpose), (1, 2));
}

#[test]
fn over_three_flashes_in_a_second_fail_even_in_a_style_that_no_hit_has() {
    let flashes = |count, height, lifetime| {
        let report = judged(IN_THE_MIDDLE, |scene| {
            (scene.popup.style.critical.flash, scene.popup.motion.lifetime) =
                (pulses(count, height), lifetime);
        });
        assert!(report.is_enough_read());
        !report.has_passed() && faults(&report) == [PopupFault::Flashing]
    };
    assert!(flashes(4, 1.0, 1.0) && flashes(15, 0.2, 1.0));
    assert!(!flashes(3, 1.0, 1.0) && !flashes(15, 0.1, 1.0) && !flashes(8, 1.0, 4.0));
}

#[test]
fn shrinking_to_a_dot_again_and_again_is_flashing_too() {
    let key = |step: u32| (f64::from(step) / 12.0, [1.0, 0.05][step as usize % 2]);
    let scale = Curve::through(&(0..=12).map(key).collect::<Vec<_>>());
    assert_eq!(
        faults(&judged(IN_THE_MIDDLE, |scene| scene.popup.glyphs.scale = scale.clone())),
        [PopupFault::Flashing]
    );
    assert_eq!(
        faults(&judged(IN_THE_MIDDLE, |scene| scene.popup.motion.scale = scale)),
        [PopupFault::Flashing]
    );
}

#[test]
fn a_heal_must_differ_by_a_colour_or_a_sign() {
    let with_prefix = |prefix: &str| {
        faults(&judged(IN_THE_MIDDLE, |scene| {
            (scene.popup.colors.heal, scene.popup.style.heal.prefix) =
                (Color::hex(0xffdc55), prefix.into());
        }))
    };
    assert_eq!(with_prefix(""), [PopupFault::SameAsHeal]);
    assert_eq!(with_prefix("+"), []);
    for label in ["{hits} hits", "{ Hits } hits"] {
        let counted = judged(IN_THE_MIDDLE, |scene| {
            (scene.popup.colors.heal, scene.popup.style.heal.prefix) =
                (Color::hex(0xffdc55), "".into());
            scene.set_at("popup.style.heal.parts.label", &Value::Text(label.into())).unwrap();
        });
        assert_eq!(faults(&counted), [PopupFault::SameAsHeal], "{label}");
    }
}

#[test]
fn a_slab_over_the_boss_fails() {
    let slab = "--set popup.text_scale=2500 --set popup.motion.rise=0 --set popup.motion.offset=0,-100 --set popup.crowd.merge_window=1";
    let checked = Folder::new().run(&format!("check --only popups --json {slab}")).expect(1).json();
    assert_eq!(checked["popups"]["faults"]["covers_boss"], true);
    assert_mentions(&checked["problems"], &["over half of the boss"]);
}

#[test]
fn there_is_a_fix_when_only_contrast_fails() {
    let folder = left_and_right("popup.colors.heal = '#102010'");
    let checked = folder.run(&format!("{CHECK} --suggest")).expect(1).json();
    assert_eq!(checked["popups"]["read"], 2);
    assert_eq!(
        checked["fixes"][0]["set"].to_string(),
        r##"{"popup.style.heal.outline_color":"#ffffff"}"##
    );
    folder.run(&format!("{CHECK} --set popup.style.heal.outline_color=#ffffff")).expect(0);
}

fn in_the_demos_fight(edit: impl FnOnce(&mut Scene), earlier: Option<&PopupReport>) -> PopupReport {
    let mut scene = demo();
    edit(&mut scene);
    PopupReport::in_play(&Scope::of(&preview_of(scene)), earlier, &mut None, &Progress::default())
        .unwrap()
}

#[test]
fn fixes_differ_in_kind_and_leave_what_is_locked() {
    let report = in_the_demos_fight(|_| {}, None);
    let fixes = report.find_fixes(&[], &Progress::default()).unwrap();
    assert!(fixes.len() >= 2 && fixes[0].aspects != fixes[1].aspects);
    assert!(fixes.iter().all(|fix| fix.report.has_passed()));
    let fixes = report.find_fixes(&[PopupAspect::Merging], &Progress::default()).unwrap();
    assert!(fixes.iter().flat_map(|fix| &fix.changes).all(|change| !change.key.contains("merge")));
}

#[test]
fn every_preset_passes_once_it_is_spread_or_has_a_fix_that_does() {
    let first = in_the_demos_fight(|_| {}, None);
    for preset in Preset::ALL {
        let spread = |scene: &mut Scene| {
            scene.popup = preset.look(Language::English);
            scene.popup.crowd.spread = true;
        };
        let report = in_the_demos_fight(spread, Some(&first));
        let fixes = report.find_fixes(&[], &Progress::default()).unwrap();
        let best = fixes.first().map_or(&*report.dungeons[0].legibility, |fix| &fix.report);
        assert!(best.has_passed(), "{}: {:?}, {:?}", preset.name, best.faults, best.worst().total);
    }
}
