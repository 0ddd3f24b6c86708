//! Contrast, size and colour vision.

use curtaincall::internals::analysis::readability::ReadabilityReport;
use curtaincall::internals::base::color::{Color, Vision, contrast, difference};
use curtaincall::internals::base::language::ToText;
use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::frame::Swatches;
use curtaincall::internals::popup::Style;
use curtaincall::internals::render::check_readability;
use curtaincall::internals::scene::{Platform, Preset, Scene};
use glam::Vec3;
use image::{Rgb, RgbImage};
use palette::convert::FromColorUnclamped;
use palette::{Lab, LinSrgb};

use crate::support::{Folder, assert_mentions, demo, preview_of, renderer};

fn linear(hex: u32) -> Vec3 {
    Color::hex(hex).linear()
}

fn report(edit: impl FnOnce(&mut Scene)) -> ReadabilityReport {
    let mut scene = demo();
    edit(&mut scene);
    check_readability(&Swatches::new(&preview_of(scene)), &mut renderer(), &Progress::default())
        .unwrap()
}

#[test]
fn contrast_matches_wcags_well_known_ratios() {
    for (color, on_white) in [
        (0x000000, 21.0),
        (0x767676, 4.54),
        (0x777777, 4.48),
        (0x949494, 3.03),
        (0xff0000, 4.0),
        (0x0000ff, 8.59),
    ] {
        assert!((contrast(linear(color), Vec3::ONE) - on_white).abs() < 0.006, "{color:06x}");
    }
}

#[test]
fn difference_matches_sharma_wu_and_dalals_test_pairs() {
    let rgb = |lab: (f32, f32, f32)| {
        Vec3::from_array(LinSrgb::from_color_unclamped(Lab::from_components(lab)).into())
    };
    for (a, b, expected) in [
        ((50.0, 2.5, 0.0), (73.0, 25.0, -18.0), 27.1492),
        ((50.0, 2.5, 0.0), (56.0, -27.0, -3.0), 31.9030),
        ((60.2574, -34.0099, 36.2677), (60.4626, -34.1751, 39.4387), 1.2644),
    ] {
        assert!((difference(rgb(a), rgb(b)) - expected).abs() < 0.002, "{expected}");
    }
}

#[test]
fn colour_vision_matches_machados_matrices_in_linear_light() {
    for (vision, red, green) in [
        (Vision::Protan, 0x6d5f00, 0xffe500),
        (Vision::Deutan, 0xa39000, 0xefd63a),
        (Vision::Tritan, 0xff000f, 0x00f7d9),
    ] {
        assert_eq!(
            [Vec3::X, Vec3::Y].map(|color| Color::from_linear(vision.sees(color))),
            [red, green].map(Color::hex)
        );
        assert!(
            vision.sees(Vec3::splat(0.5)).abs_diff_eq(Vec3::splat(0.5), 1e-5),
            "grey stays grey"
        );
    }
}

#[test]
fn the_worst_pixel_behind_the_text_decides() {
    let folder = Folder::new();
    // Black, but for one grey corner that a single sample of the white style stands on.
    let corner = |x, y| Rgb(if x < 380 && y < 72 { [0xaa; 3] } else { [0; 3] });
    RgbImage::from_fn(1920, 1080, corner).save(folder.path("game.png")).unwrap();
    let with_outline = |outline| {
        report(|scene| {
            (scene.display.backdrop, scene.popup.style.white.outline) =
                (Some(folder.path("game.png")), outline)
        })
    };
    let bare = with_outline(0.0);
    let expected =
        [0x101014, 0xece8dc, 0xaaaaaa].map(|background| contrast(Vec3::ONE, linear(background)));
    assert!(
        Vec3::from(bare.styles[0].contrast).abs_diff_eq(expected.into(), 0.05),
        "{:?}",
        bare.styles[0]
    );
    assert_mentions(bare.failures[0].to_text().english(), &["white", "2.3", "scene"]);
    let outlined = with_outline(0.11);
    assert!(
        outlined.failures.is_empty()
            && (outlined.styles[0].contrast[2] - contrast(Vec3::ONE, linear(0x14100c))).abs() < 0.1
    );
}

#[test]
fn small_text_fails_and_needs_more_contrast() {
    let report = report(|scene| scene.popup.text_scale = 150.0);
    // 15 cm at the enemies' 15.6 m.
    let expected = 15.0 * 960.0 / 30f64.to_radians().tan() / 1560.2;
    assert!(
        (report.styles[0].height_px - expected).abs() < 0.05
            && report.styles[0].needed_contrast == 4.5
    );
    assert_mentions(report.failures[0].to_text().english(), &["16.0 px", "needs 18"]);
}

#[test]
fn tiers_that_only_some_can_tell_apart_are_warned_of() {
    let recolor = |scene: &mut Scene| {
        (scene.popup.colors.yellow, scene.popup.colors.orange) =
            (Color::hex(0x6fb52a), Color::hex(0xe8902a))
    };
    let confused = |report: ReadabilityReport| {
        let pairs = report
            .confusions
            .into_iter()
            .filter(|one| one.styles == [Style::Yellow, Style::Orange]);
        pairs.map(|one| one.vision).collect::<Vec<_>>()
    };
    assert_eq!(confused(report(recolor)), [Vision::Protan, Vision::Deutan]);
    let resized = report(|scene| {
        recolor(scene);
        scene.popup.style.orange.size = 1.3;
    });
    assert_eq!(confused(resized), []);
}

#[test]
fn every_preset_passes_and_the_safe_one_needs_no_help_from_size() {
    for preset in Preset::ALL {
        let report = report(|scene| {
            (scene.popup, scene.display.platform) = (preset.look(), Platform::Console)
        });
        assert_eq!(report.failures, [], "{}", preset.name);
    }
    let colors_alone = report(|scene| scene.popup.colors = Preset::ALL[2].look().colors);
    assert_eq!(colors_alone.warnings, []);
}

#[test]
fn the_command_exits_1_on_a_failure() {
    let folder = Folder::new();
    assert_mentions(
        folder.run("readability -o board.png").expect(0).stdout,
        &["critical", "Passed."],
    );
    assert!(folder.path("board.png").is_file());
    let json = folder.run("readability --json --set popup.colors.heal=#202020").expect(1).json();
    assert!(
        json["passed"] == false && json["styles"][4]["contrast"]["scene"].as_f64().unwrap() < 1.5
    );
}
