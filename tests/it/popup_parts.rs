//! A popup's parts and the motion of its glyphs, in rendered pixels and as they are judged.

use curtaincall::internals::analysis::legibility::Loss;
use curtaincall::internals::base::color::Color;
use curtaincall::internals::formats::unreal::Curve;
use curtaincall::internals::scene::{GlyphOrder, PlateSpot, Scene, Stops};
use glam::dvec2;
use image::{RgbImage, Rgba, RgbaImage};

use crate::legibility::{IN_THE_MIDDLE, losses};
use crate::looks::{
    DIGIT_HEIGHT_CM, PX_PER_CM, PixelBox, assert_within, box_around, drawn, pixels_of, white_seven,
};
use crate::render::is_white;
use crate::support::Folder;

const DIGIT_PX: f64 = DIGIT_HEIGHT_CM * PX_PER_CM;
const BLUE: Color = Color::hex(0x0000ff);

fn level(value: f64) -> Curve {
    Curve::through(&[(0.0, value)])
}

fn blue_in(picture: &RgbImage) -> PixelBox {
    box_around(picture, |pixel| pixel == BLUE.0)
}

/// The boxes of the white glyphs, from left to right.
fn glyphs_of(cells: &str, edit: impl FnOnce(&mut Scene)) -> Vec<PixelBox> {
    let picture = drawn(cells, |scene| {
        scene.popup.style.white.letter_spacing = 0.6;
        edit(scene);
    });
    let has_ink = |&x: &u32| (0..picture.height()).any(|y| is_white(picture[(x, y)].0));
    let inked: Vec<_> = (0..picture.width()).filter(has_ink).collect();
    let alone = |columns: &[u32]| {
        let mut only = picture.clone();
        only.enumerate_pixels_mut()
            .filter(|(x, ..)| !columns.contains(x))
            .for_each(|(.., it)| it.0 = [0; 3]);
        box_around(&only, is_white)
    };
    inked.chunk_by(|a, b| a + 1 == *b).map(alone).collect()
}

/// A blue square with a clear border.
fn blue_plate(folder: &Folder) -> std::path::PathBuf {
    let is_inside = |along| (1..63).contains(&along);
    let pixel = |x, y| Rgba([0, 0, 255, if is_inside(x) && is_inside(y) { 255 } else { 0 }]);
    RgbaImage::from_fn(64, 64, pixel).save(folder.path("plate.png")).unwrap();
    folder.path("plate.png")
}

#[test]
fn each_glyph_follows_its_curve_after_its_delay() {
    let still = glyphs_of("111,,", |_| {});
    let moved = glyphs_of("111,,", |scene| {
        scene.popup.glyphs.delay = 0.25;
        scene.popup.glyphs.up = Curve::through(&[(0.0, 0.0), (1.0, 2.0)]);
    });
    // It is 0.4 s into a life of one second, so the third has yet to start.
    for ((still, moved), heights) in still.iter().zip(&moved).zip([0.8, 0.3, 0.0]) {
        assert_within(still.centre.y - moved.centre.y, heights * DIGIT_PX, 1.5);
    }
    assert_eq!(moved.len(), 3);
}

#[test]
fn a_phase_alternates_the_glyphs_or_fans_them_out() {
    let still = glyphs_of("111,,", |_| {});
    let shifts = |phase| {
        let moved = glyphs_of("111,,", |scene| {
            let glyphs = &mut scene.popup.glyphs;
            (glyphs.phase, glyphs.up, glyphs.right) = (phase, level(0.2), level(0.2));
        });
        let steps = moved
            .iter()
            .zip(&still)
            .map(|(a, b)| ((a.centre - b.centre) / (0.2 * DIGIT_PX)).round());
        steps.map(|it| (it.x as i32, -it.y as i32)).collect::<Vec<_>>()
    };
    assert_eq!(shifts(GlyphOrder::Together), [(1, 1); 3]);
    assert_eq!(shifts(GlyphOrder::Alternate), [(1, 1), (-1, -1), (1, 1)]);
    assert_eq!(shifts(GlyphOrder::Fan), [(-1, 1), (0, 1), (1, 1)]);
}

#[test]
fn a_glyph_is_squashed_onto_its_foot_and_turned_about_its_middle() {
    let plain = white_seven(|_| {});
    let squashed = white_seven(|scene| scene.popup.glyphs.squash = level(1.0));
    assert!(squashed.size.abs_diff_eq(plain.size * dvec2(2.0, 0.5), 3.0), "{}", squashed.size);
    assert_within(
        squashed.centre.y + squashed.size.y / 2.0,
        plain.centre.y + plain.size.y / 2.0,
        1.5,
    );
    let turned = white_seven(|scene| scene.popup.glyphs.turn = level(90.0));
    assert!(turned.size.abs_diff_eq(dvec2(plain.size.y, plain.size.x), 2.0), "{}", turned.size);
    assert!(turned.centre.abs_diff_eq(plain.centre, 3.0), "{}", turned.centre);
}

#[test]
fn the_first_digit_and_the_words_have_their_own_sizes() {
    let heights = glyphs_of("77,,", |scene| {
        scene.popup.style.white.suffix = "H".into();
        (scene.popup.parts.first_digit, scene.popup.parts.word_size) = (1.5, 0.5);
    });
    assert_eq!(heights.len(), 3);
    for (glyph, times) in heights.iter().zip([1.5, 1.0, 0.5]) {
        assert_within(glyph.size.y, times * DIGIT_PX, 2.0);
    }
}

#[test]
fn a_label_has_its_own_place_size_and_colour() {
    let picture = drawn("7,,", |scene| {
        let parts = &mut scene.popup.parts;
        (parts.label, parts.label_color, parts.label_offset) =
            ("H".into(), Some(BLUE), dvec2(1.0, -1.0));
    });
    let (number, label) = (box_around(&picture, is_white), blue_in(&picture));
    assert_within(label.size.y, 0.5 * DIGIT_PX, 3.0);
    assert!((label.centre - number.centre).abs_diff_eq(dvec2(DIGIT_PX, DIGIT_PX), 3.0));
}

#[test]
fn a_plate_lies_behind_the_text_and_can_be_as_wide() {
    let folder = Folder::new();
    let with = |place| {
        drawn("177,,", |scene| {
            let parts = &mut scene.popup.parts;
            (parts.plate, parts.plate_size, parts.plate_place) =
                (Some(blue_plate(&folder)), 1.5, place);
        })
    };
    let text = box_around(&drawn("177,,", |_| {}), is_white);
    let [middle, start, across] =
        [PlateSpot::Middle, PlateSpot::Start, PlateSpot::Across].map(with);
    assert_eq!(pixels_of(&middle, 0xffffff) / 50, pixels_of(&across, 0xffffff) / 50);
    assert_within(blue_in(&middle).size.y, 1.5 * DIGIT_PX, 5.0);
    assert!(blue_in(&start).centre.x < text.centre.x - 0.5 * DIGIT_PX);
    assert!(blue_in(&across).size.x > text.size.x);
}

#[test]
fn a_merged_outline_goes_round_overlapping_digits_and_never_between() {
    let fill = |merged| {
        let picture = drawn("88,,", |scene| {
            let style = &mut scene.popup.style.white;
            (style.letter_spacing, style.merged_outline) = (-0.3, merged);
        });
        pixels_of(&picture, 0xffffff)
    };
    let bare = drawn("88,,", |scene| {
        (scene.popup.style.white.letter_spacing, scene.popup.style.white.outline) = (-0.3, 0.0)
    });
    assert!(fill(true).abs_diff(pixels_of(&bare, 0xffffff)) < 60);
    assert!(fill(false) + 200 < fill(true));
}

#[test]
fn a_gradient_passes_through_its_stops_and_a_second_outline_lies_outside_the_first() {
    let banded = drawn("1,,", |scene| {
        scene.popup.style.white.gradient_to = Some(Color::hex(0xffffff));
        scene.popup.style.white.stops = Stops(vec![(0.25, BLUE), (0.5, BLUE)]);
    });
    let (band, digit) = (blue_in(&banded), box_around(&drawn("1,,", |_| {}), is_white));
    assert_within(band.size.y, 0.25 * DIGIT_PX, 4.0);
    assert_within(digit.centre.y - band.centre.y, 0.125 * DIGIT_PX, 2.5);

    let ringed = drawn("1,,", |scene| {
        let style = &mut scene.popup.style.white;
        (style.outline, style.second_outline, style.second_outline_color) = (0.1, 0.08, Some(BLUE));
    });
    assert_within(blue_in(&ringed).size.y, digit.size.y + 2.0 * 0.18 * DIGIT_PX, 4.0);
}

#[test]
fn a_long_text_is_drawn_to_its_end() {
    let width = |count| {
        white_seven(|scene| {
            scene.popup.text_scale = 100.0;
            scene.popup.style.white.text = "H".repeat(count);
        })
        .size
        .x
    };
    assert_within(width(48) / width(16), 3.0, 0.1);
}

#[test]
fn numbers_that_their_parts_or_motion_spoil_are_not_read() {
    let folder = Folder::new();
    let lost = |edit: &dyn Fn(&mut Scene)| losses(IN_THE_MIDDLE, edit).first().map(|it| it.0);
    assert_eq!(lost(&|scene| scene.popup.glyphs.turn = level(10.0)), None);
    assert_eq!(lost(&|scene| scene.popup.glyphs.turn = level(180.0)), Some(Loss::Brief));
    assert_eq!(lost(&|scene| scene.popup.glyphs.scale = level(0.2)), Some(Loss::Small));
    assert_eq!(lost(&|scene| scene.popup.glyphs.scale = level(1.9)), Some(Loss::Overlap));
    let labelled = |offset| {
        lost(&|scene| {
            let parts = &mut scene.popup.parts;
            (parts.label, parts.label_offset) = ("CRITICAL".into(), offset);
        })
    };
    assert_eq!(
        [[0.0, 0.0], [0.0, 1.0]].map(|it: [f64; 2]| labelled(it.into())),
        [Some(Loss::Overlap), None]
    );
    let counting = |scene: &mut Scene| {
        (scene.popup.motion.count_up, scene.popup.crowd.merge_window) = (1.0, 0.5)
    };
    assert_eq!(losses("0,123,0,0,\n0.05,123,0,0,", counting), [(Loss::Brief, 1)]);
    assert_eq!(lost(&|scene| scene.popup.style.white.letter_spacing = -0.5), Some(Loss::Overlap));
    assert_eq!(
        lost(&|scene| {
            (scene.popup.glyphs.phase, scene.popup.glyphs.right) = (GlyphOrder::Fan, level(-1.5));
        }),
        Some(Loss::Overlap),
        "the digits have changed places"
    );
    assert_eq!(
        lost(&|scene| {
            scene.popup.parts.plate = Some(blue_plate(&folder));
            scene.popup.parts.plate_place = PlateSpot::Across;
            (scene.popup.colors.white, scene.popup.style.white.outline) = (BLUE, 0.0);
        }),
        Some(Loss::Faint)
    );
}
