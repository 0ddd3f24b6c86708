//! Contrast, size and colour vision.

use curtaincall::internals::analysis::readability::{ReadabilityFinding, ReadabilityReport};
use curtaincall::internals::base::color::{Color, Vision, contrast, difference};
use curtaincall::internals::base::language::Language;
use curtaincall::internals::base::language::ToText;
use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::base::shared::Shared;
use curtaincall::internals::checks::{DungeonPopups, PopupReport, Scope};
use curtaincall::internals::popup::Style;
use curtaincall::internals::render::check_readability;
use curtaincall::internals::scene::{Preset, Scene};
use glam::Vec3;
use image::{Rgb, RgbImage, Rgba, RgbaImage};
use palette::convert::FromColorUnclamped;
use palette::{Lab, LinSrgb};

use crate::support::{Folder, assert_mentions, demo, preset, preview_of, renderer};

fn linear(hex: u32) -> Vec3 {
    Color::hex(hex).linear()
}

/// The report on the demo, after an edit.
fn report_after(edit: impl FnOnce(&mut Scene)) -> ReadabilityReport {
    ReadabilityReport::clone(judged_after(edit).contrast.as_ref().unwrap())
}

fn judged_after(edit: impl FnOnce(&mut Scene)) -> DungeonPopups {
    let mut scene = demo();
    scene.stop_playing_the_fight();
    edit(&mut scene);
    let progress = Progress::default();
    let mut judged =
        PopupReport::in_play(&Scope::of(&preview_of(scene)), None, &mut None, &progress)
            .unwrap()
            .dungeons
            .remove(0);
    judged.contrast =
        Some(Shared::new(check_readability(&judged.swatches, &mut renderer(), &progress).unwrap()));
    judged
}

#[track_caller]
fn assert_within(tolerance: f32, actual: f32, expected: f32) {
    assert!((actual - expected).abs() < tolerance, "got {actual}, expected {expected}");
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
        assert_within(0.006, contrast(linear(color), Vec3::ONE), on_white);
    }
}

#[test]
fn difference_matches_sharma_wu_and_dalals_test_pairs() {
    let from_lab = |lab: (f32, f32, f32)| {
        Vec3::from_array(LinSrgb::from_color_unclamped(Lab::from_components(lab)).into())
    };
    for (first, second, expected) in [
        ((50.0, 2.5, 0.0), (73.0, 25.0, -18.0), 27.1492),
        ((50.0, 2.5, 0.0), (56.0, -27.0, -3.0), 31.9030),
        ((60.2574, -34.0099, 36.2677), (60.4626, -34.1751, 39.4387), 1.2644),
    ] {
        assert_within(0.002, difference(from_lab(first), from_lab(second)), expected);
    }
}

#[test]
fn colour_vision_matches_machados_matrices_in_linear_light() {
    for (vision, red, green) in [
        (Vision::Protan, 0x6d5f00, 0xffe500),
        (Vision::Deutan, 0xa39000, 0xefd63a),
        (Vision::Tritan, 0xff000f, 0x00f7d9),
    ] {
        assert_eq!(Color::from_linear(vision.sees(Vec3::X)), Color::hex(red));
        assert_eq!(Color::from_linear(vision.sees(Vec3::Y)), Color::hex(green));
        let grey = Vec3::splat(0.5);
        assert!(vision.sees(grey).abs_diff_eq(grey, 1e-5), "grey stays grey");
    }
}

#[test]
fn the_worst_pixel_behind_the_text_decides() {
    let folder = Folder::new();
    // Black, but for one grey corner that a single sample of the white style stands on.
    let backdrop_pixel = |x, y| Rgb(if x < 380 && y < 72 { [0xaa; 3] } else { [0; 3] });
    RgbImage::from_fn(1920, 1080, backdrop_pixel).save(folder.path("game.png")).unwrap();
    let with_outline = |width| {
        report_after(|scene| {
            scene.display.backdrop = Some(folder.path("game.png"));
            scene.popup.style.white.outline = width;
        })
    };
    let white_on = |background| contrast(Vec3::ONE, linear(background));

    let bare = with_outline(0.0);
    let [on_dark, on_bright, on_scene] = bare.styles[Style::White as usize].contrast;
    assert_within(0.05, on_dark, white_on(0x101014));
    assert_within(0.05, on_bright, white_on(0xece8dc));
    assert_within(0.05, on_scene, white_on(0xaaaaaa));
    assert_mentions(bare.failures[0].to_text().english(), &["white", "2.3", "scene"]);

    // A thick outline hides the backdrop, so its own colour is what the fill is compared with.
    let outlined = with_outline(0.11);
    let [.., on_scene] = outlined.styles[Style::White as usize].contrast;
    assert_within(0.1, on_scene, white_on(0x14100c));
    assert_eq!(outlined.failures, []);
}

#[test]
fn a_bright_painted_digit_in_a_soft_glow_has_high_contrast_on_black() {
    let folder = Folder::new();
    let sheet = RgbaImage::from_fn(1280, 128, |x, y| {
        let outside_px =
            (x % 128).abs_diff(64).saturating_sub(14).max(y.abs_diff(64).saturating_sub(40));
        Rgba([
            255,
            240,
            200,
            if outside_px == 0 { 255 } else { 120_u32.saturating_sub(6 * outside_px) as u8 },
        ])
    });
    sheet.save(folder.path("sheet.png")).unwrap();
    let report = report_after(|scene| scene.popup.font.sheet = Some(folder.path("sheet.png")));
    let [on_dark, on_bright, _] = report.styles[Style::White as usize].contrast;
    assert!(on_dark > 10.0 && on_bright < 1.5, "{on_dark} and {on_bright}");
}

#[test]
fn a_style_has_one_height_and_small_text_needs_more_contrast() {
    let judged = judged_after(|scene| scene.popup.text_scale = 100.0);
    let white = &judged.contrast.as_ref().unwrap().styles[Style::White as usize];
    assert_eq!(Some(white.height_px), judged.legibility.height_px(Style::White as usize));
    assert!(judged.legibility.small_styles().contains_key(&(Style::White as usize)));
    assert_eq!(white.needed_contrast(), 4.5);
}

#[test]
fn tiers_that_only_some_can_tell_apart_are_warned_of() {
    let who_confuses_them = |orange_size: Option<f64>| {
        let report = report_after(|scene| {
            scene.popup.colors.yellow = Color::hex(0x6fb52a);
            scene.popup.colors.orange = Color::hex(0xe8902a);
            if let Some(size) = orange_size {
                scene.popup.style.orange.size = size;
            }
        });
        report
            .warnings
            .iter()
            .filter_map(|it| {
                if let ReadabilityFinding::Confusable(confusion) = it {
                    Some(confusion)
                } else {
                    None
                }
            })
            .filter(|confusion| confusion.styles == [Style::Yellow, Style::Orange])
            .map(|confusion| confusion.vision)
            .collect::<Vec<_>>()
    };
    assert_eq!(who_confuses_them(None), [Vision::Protan, Vision::Deutan]);
    assert_eq!(who_confuses_them(Some(1.3)), []);
}

#[test]
fn every_preset_passes_and_the_safe_one_needs_no_help_from_size() {
    for preset in Preset::ALL {
        let report = report_after(|scene| {
            scene.popup = preset.look(Language::English);
        });
        assert_eq!(report.failures, [], "{}", preset.name);
    }
    let safe_colors = preset("Colour-blind safe").colors;
    assert_eq!(report_after(|scene| scene.popup.colors = safe_colors).warnings, []);
}

#[test]
fn check_gives_each_styles_contrast_and_render_draws_the_board() {
    let folder = Folder::new();
    folder.run("render --swatches -o board.png").expect(0);
    assert_eq!(image::image_dimensions(folder.path("board.png")).unwrap(), (800, 660));
    let failed =
        folder.run("check --only popups --json --set popup.colors.heal=#202020").expect(1).json();
    assert!(failed["popups"]["contrast"][Style::Heal as usize]["scene"].as_f64().unwrap() < 1.5);
}
