//! Styles, motion and effects, in rendered pixels.

use std::collections::BTreeSet;

use curtaincall::internals::base::color::{Color, Vision};
use curtaincall::internals::base::language::Language;
use curtaincall::internals::formats::unreal::Curve;
use curtaincall::internals::formats::{font, picture};
use curtaincall::internals::frame::{Frame, Layers};
use curtaincall::internals::scene::{Preset, Scene, SettingType, SizeMode, Value};
use glam::DVec2;
use image::{Rgb, RgbImage, Rgba, RgbaImage};

use crate::render::{
    SIZE, channels_differing_by_more_than, extent, is_white, lone_popup, over_backdrop, photo,
};
use crate::support::{Folder, assert_mentions, output, renderer};

pub const ON_BLACK: Layers = Layers { fight: true, ..Layers::MATTE };
/// At the lone popup's distance.
pub const PX_PER_CM: f64 = 1.108_512_5;
/// The lone popup's digits are a tenth of its text scale tall.
pub const DIGIT_HEIGHT_CM: f64 = 60.0;

/// One popup on black. `cells` are its hit's amount, critical flag and kind, as in a log.
pub fn drawn(cells: &str, edit: impl FnOnce(&mut Scene)) -> RgbImage {
    photo(&lone_popup(edit, cells), ON_BLACK)
}

/// Where something is in a picture, in pixels.
pub struct PixelBox {
    pub centre: DVec2,
    pub size: DVec2,
}

pub fn box_around(picture: &RgbImage, test: impl Fn([u8; 3]) -> bool) -> PixelBox {
    let [min, max] = extent(picture, test);
    PixelBox { centre: min.midpoint(max), size: max - min }
}

pub fn white_seven(edit: impl FnOnce(&mut Scene)) -> PixelBox {
    box_around(&drawn("7,,", edit), is_white)
}

pub fn pixels_of(picture: &RgbImage, color: u32) -> usize {
    picture.pixels().filter(|pixel| pixel.0 == Color::hex(color).0).count()
}

fn brightest_channel(picture: &RgbImage) -> u8 {
    *picture.iter().max().unwrap()
}

#[track_caller]
pub fn assert_within(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "got {actual}, expected {expected}");
}

#[test]
fn a_gradient_runs_from_the_fill_down_and_a_shadow_falls_at_its_offset() {
    let shadow_offset = DVec2::new(1.0, 0.5);
    let picture = drawn("7,,", |scene| {
        let style = &mut scene.popup.style.white;
        style.gradient_to = Some(Color::hex(0xff0000));
        style.shadow = 1.0;
        style.shadow_color = Color::hex(0x0000ff);
        style.shadow_offset = shadow_offset;
    });
    // From white to red, the fill loses its green and keeps its red.
    let is_fill = |[red, ..]: [u8; 3]| red == 255;
    let [top, bottom] = extent(&picture, is_fill);
    let green_in_row = |y: f64| {
        let mut row = (0..SIZE.x).map(|x| picture[(x, y as u32)].0);
        let [_, green, _] = row.find(|&pixel| is_fill(pixel)).unwrap();
        green
    };
    assert!(green_in_row(top.y) > 245);
    assert!(green_in_row(bottom.y - 1.0) < 50);

    let shadow = box_around(&picture, |pixel| pixel == [0, 0, 255]);
    let offset_px = shadow.centre - top.midpoint(bottom);
    let expected_px = shadow_offset * DIGIT_HEIGHT_CM * PX_PER_CM;
    assert!(offset_px.abs_diff_eq(expected_px, 2.0), "{offset_px}");
}

#[test]
fn motion_follows_rise_gravity_and_the_curves() {
    // The lone popup is 0.4 s into its life of one second.
    let plain = white_seven(|_| {});
    let climb_cm = |moved: PixelBox| (plain.centre.y - moved.centre.y) / PX_PER_CM;
    assert_within(climb_cm(white_seven(|scene| scene.popup.motion.rise += 100.0)), 40.0, 1.0);
    assert_within(climb_cm(white_seven(|scene| scene.popup.motion.gravity = 500.0)), -40.0, 1.0);

    let growing = Curve::through(&[(0.0, 0.0), (1.0, 5.0)]);
    let grown = white_seven(|scene| scene.popup.motion.scale = growing);
    assert_within(grown.size.y, 2.0 * plain.size.y, 2.0);

    // Half of white's light is 188 in sRGB.
    let faded = drawn("7,,", |scene| scene.popup.motion.opacity = Curve::through(&[(0.0, 0.5)]));
    assert_within(brightest_channel(&faded).into(), 188.0, 1.0);
    assert_eq!(brightest_channel(&drawn("7,,", |scene| scene.popup.motion.lifetime = 0.4)), 0);
}

#[test]
fn size_follows_its_mode_limits_and_value() {
    let height_px = |edit: fn(&mut Scene)| white_seven(edit).size.y;
    // The picture is a third of 1080p.
    assert_within(height_px(|scene| scene.popup.size.mode = SizeMode::Screen), 20.0, 1.5);
    assert_within(height_px(|scene| scene.popup.size.max_px = 90.0), 30.0, 1.5);
    assert_within(height_px(|scene| scene.popup.size.min_px = 300.0), 100.0, 1.5);

    let plain_px = DIGIT_HEIGHT_CM * PX_PER_CM;
    assert_within(height_px(|scene| scene.popup.style.white.size = 0.5), 0.5 * plain_px, 1.5);
    let two_decades_up = height_px(|scene| {
        scene.popup.size.by_value = 0.25;
        scene.popup.size.ordinary_value = 0.07;
    });
    assert_within(two_decades_up, 1.5 * plain_px, 1.5);
}

#[test]
fn the_ground_hides_popups_only_when_asked() {
    let white_pixels = |behind_geometry| {
        let bury = |scene: &mut Scene| {
            scene.unlisted_dungeon.ground.z = 150.0;
            scene.camera.pitch = -80.0;
            scene.popup.size.behind_geometry = behind_geometry;
        };
        pixels_of(&photo(&lone_popup(bury, "7,,"), Layers::PLAYER), 0xffffff)
    };
    assert!(white_pixels(false) > 0);
    assert_eq!(white_pixels(true), 0);
}

/// A row of cells, each with a block of 12 by 20 pixels: green for the digit 7 and blue for the rest.
pub fn painted_cells(count: u32) -> RgbaImage {
    RgbaImage::from_fn(20 * count, 30, |x, y| {
        let is_in_block = (4..16).contains(&(x % 20)) && (5..25).contains(&y);
        match (is_in_block, x / 20) {
            (false, _) => Rgba([0; 4]),
            (true, 7) => Rgba([0, 255, 0, 255]),
            (true, _) => Rgba([0, 0, 255, 255]),
        }
    })
}

#[test]
fn a_painted_sheet_keeps_its_colours_and_proportions() {
    let folder = Folder::new();
    painted_cells(10).save(folder.path("sheet.png")).unwrap();
    let picture = drawn("7,,", |scene| scene.popup.font.sheet = Some(folder.path("sheet.png")));
    let size = box_around(&picture, |[_, green, _]| green > 187).size;
    let expected = DVec2::new(12.0 / 20.0, 1.0) * DIGIT_HEIGHT_CM * PX_PER_CM;
    assert!(size.abs_diff_eq(expected, 2.0), "{size}");
    assert!(pixels_of(&picture, 0x00ff00) > 1500);
}

#[test]
fn soft_paint_keeps_its_levels_and_gets_no_outline() {
    let folder = Folder::new();
    let glow = RgbaImage::from_fn(1280, 128, |x, y| {
        let from_middle = DVec2::new(f64::from(x % 128), f64::from(y)).distance(DVec2::splat(64.0));
        Rgba([255, 255, 255, (255.0 * (1.0 - from_middle / 60.0)) as u8])
    });
    glow.save(folder.path("glow.png")).unwrap();
    RgbImage::from_pixel(8, 8, Rgb([100; 3])).save(folder.path("grey.png")).unwrap();
    let paint = |scene: &mut Scene| {
        scene.popup.font.sheet = Some(folder.path("glow.png"));
        scene.display.backdrop = Some(folder.path("grey.png"));
    };
    let picture = over_backdrop(lone_popup(paint, "7,,"), Vision::Normal);
    let levels: BTreeSet<u8> = picture.iter().copied().collect();
    assert!(levels.len() > 120, "{levels:?}");
    assert!(levels.first() >= Some(&99), "{levels:?}");
}

#[test]
fn a_painted_texture_stays_sharp() {
    let folder = Folder::new();
    // Each digit is 128 px tall, with 16 stripes.
    let striped = RgbaImage::from_fn(1000, 140, |x, y| match ((10..90).contains(&(x % 100)), y) {
        (true, 6..134) => Rgba([255, if (y - 6) / 8 % 2 == 0 { 255 } else { 0 }, 0, 255]),
        _ => Rgba([0; 4]),
    });
    striped.save(folder.path("sheet.png")).unwrap();
    let picture = drawn("7,,", |scene| {
        scene.popup.font.sheet = Some(folder.path("sheet.png"));
        scene.popup.text_scale *= 2.0;
    });
    let painted = picture.pixels().filter(|pixel| pixel.0[0] == 255).count();
    let pure = pixels_of(&picture, 0xff0000) + pixels_of(&picture, 0xffff00);
    assert!(pure * 10 > painted * 6, "{pure} of {painted}");
}

#[test]
fn a_flash_and_a_glow_have_their_own_colours() {
    let flashing = |secs_to_fade| {
        drawn("7,,", |scene| {
            let style = &mut scene.popup.style.white;
            style.flash_color = Color::hex(0xff0000);
            style.flash = Curve::through(&[(secs_to_fade, 1.0), (secs_to_fade + 0.1, 0.0)]);
        })
    };
    assert!(pixels_of(&flashing(0.5), 0xff0000) > 500);
    assert!(pixels_of(&flashing(0.2), 0xffffff) > 500);

    let glowing = drawn("7,,", |scene| {
        scene.popup.style.white.glow = 1.0;
        scene.popup.style.white.glow_color = Some(Color::hex(0x0000ff));
    });
    let halo = box_around(&glowing, |[red, _, blue]| blue > red.saturating_add(30));
    assert!(halo.size.cmpgt(white_seven(|_| {}).size + 25.0).all(), "{}", halo.size);
}

#[test]
fn tilt_turns_the_text_and_slant_leans_it() {
    let size = |edit: fn(&mut Scene)| box_around(&drawn("111,,", edit), is_white).size;
    let plain = size(|_| {});
    let slanted = size(|scene| scene.popup.style.white.slant = 30.0);
    assert_within(slanted.y, plain.y, 1.0);
    assert!(slanted.x > plain.x + 10.0, "{slanted} against {plain}");
    assert!(size(|scene| scene.popup.style.white.tilt = 30.0).y > plain.y + 30.0);
    let long_lived = |shake| {
        white_seven(|scene| {
            scene.popup.motion.lifetime = 4.0;
            scene.popup.motion.shake = shake;
        })
    };
    assert_ne!(long_lived(0.5).centre, long_lived(0.0).centre);
}

#[test]
fn a_style_has_its_own_motion_and_sheet() {
    let folder = Folder::new();
    painted_cells(10).save(folder.path("sheet.png")).unwrap();
    let restyle = |scene: &mut Scene| {
        let sheet = Value::Path(folder.path("sheet.png"));
        scene.set_at("popup.style.white.font.sheet", &sheet).unwrap();
        scene.set_at("popup.style.yellow.motion.lifetime", &0.3.to_value()).unwrap();
    };
    assert!(pixels_of(&drawn("7,,", restyle), 0x00ff00) > 1500);
    assert_eq!(brightest_channel(&drawn("400,,", restyle)), 0);
    // The sheet moves the other glyphs in the atlas, which may round an edge the other way.
    let [beside_the_sheet, alone] = [drawn("777,,", restyle), drawn("777,,", |_| {})];
    assert_eq!(channels_differing_by_more_than(1, &beside_the_sheet, &alone), 0);
}

#[test]
fn choosing_a_preset_keeps_the_artists_font_unless_it_has_painted_digits() {
    let mut mine = Scene::default().popup;
    mine.font.family = Some("Mine".into());
    for look in Preset::ALL.map(|preset| preset.look(Language::English)) {
        let keeps_it = mine.with_preset(&look).font.family == mine.font.family;
        assert_eq!(keeps_it, look.font.sheet.is_none());
    }
}

#[test]
fn only_a_critical_hit_has_the_icon_in_its_own_colours() {
    let folder = Folder::new();
    painted_cells(1).save(folder.path("icon.png")).unwrap();
    let blue_pixels = |cells| {
        let icon = Some(folder.path("icon.png"));
        pixels_of(&drawn(cells, |scene| scene.popup.style.critical.icon = icon), 0x0000ff)
    };
    assert!(blue_pixels("7,1,") > 1500);
    assert_eq!(blue_pixels("7,0,"), 0);
}

#[test]
fn an_opaque_sheet_and_a_cut_font_are_refused() {
    let folder = Folder::new();
    let opaque = folder.path("opaque.png");
    RgbImage::new(9, 9).save(&opaque).unwrap();
    assert_mentions(picture::read_cutout(&opaque).unwrap_err(), &["transparent"]);
    let cut = folder.write("cut.ttf", &ttf_noto_sans::BOLD[..99]);
    assert_mentions(font::read(&cut).unwrap_err(), &["TrueType"]);
}

#[test]
fn a_font_file_and_a_chinese_prefix_are_drawn() {
    let folder = Folder::new();
    let file = folder.write("regular.ttf", ttf_noto_sans::REGULAR);
    let bold_ink = pixels_of(&drawn("8,,", |_| {}), 0xffffff);
    let regular_ink =
        pixels_of(&drawn("8,,", |scene| scene.popup.font.file = Some(file)), 0xffffff);
    assert!((1..bold_ink * 8 / 10).contains(&regular_ink), "{regular_ink} against {bold_ink}");

    let prefixed = white_seven(|scene| scene.popup.style.white.prefix = "暴击".into());
    assert!(prefixed.size.x > 3.0 * white_seven(|_| {}).size.x);
}

#[test]
fn what_a_font_lacks_is_named() {
    let folder = Folder::new();
    let regular = folder.write("regular.ttf", ttf_noto_sans::REGULAR);
    let warnings = |edit: &dyn Fn(&mut Scene)| {
        let preview = lone_popup(edit, "7,,");
        let mut renderer = renderer();
        renderer.take_warnings();
        renderer
            .picture(&Frame::new(
                &preview,
                &preview.playback,
                preview.stage().photo_view(16.0 / 9.0),
                SIZE,
                &ON_BLACK,
            ))
            .unwrap();
        renderer.take_warnings().iter().map(ToString::to_string).collect::<String>()
    };
    let chinese = |scene: &mut Scene| {
        scene.popup.font.file = Some(regular.clone());
        scene.popup.style.heal.suffix = "疗".into();
    };
    assert_mentions(warnings(&chinese), &["lacks 疗 (U+7597)"]);
    assert_mentions(
        warnings(&|scene| scene.popup.style.heal.prefix = "\u{10fffc}".into()),
        &["no font has", "U+10FFFC"],
    );
    assert_mentions(
        warnings(&|scene| scene.popup.font.family = Some("Nonesuch".into())),
        &["Nonesuch"],
    );
}

#[test]
fn a_backdrop_shows_as_it_is_and_colour_vision_covers_the_whole_picture() {
    let folder = Folder::new();
    RgbImage::from_pixel(32, 32, Rgb([255, 0, 0])).save(folder.path("game.png")).unwrap();
    let add_backdrop = |scene: &mut Scene| scene.display.backdrop = Some(folder.path("game.png"));
    for (vision, expected) in [(Vision::Normal, [0xff, 0, 0]), (Vision::Deutan, [0xa3, 0x90, 0])] {
        let picture = over_backdrop(lone_popup(add_backdrop, "7,,"), vision);
        for (channel, expected) in picture[(0, 0)].0.into_iter().zip(expected) {
            assert_within(channel.into(), expected.into(), 1.0);
        }
        assert!(pixels_of(&picture, 0xffffff) > 100);
    }
}

#[test]
fn the_tone_curve_dims_white_and_bloom_spreads_it() {
    let toned = |bloom| {
        drawn("7,,", |scene| {
            scene.display.tone_curve = true;
            scene.display.bloom = bloom;
        })
    };
    assert_eq!(brightest_channel(&toned(0.0)), 221);
    let [tight, glowing] =
        [0.0, 1.0].map(|bloom| toned(bloom).pixels().filter(|pixel| pixel.0[0] > 40).count());
    assert!(glowing > 2 * tight, "{glowing} against {tight}");
}

#[test]
fn a_preset_round_trips_and_leaves_the_rules_alone() {
    let folder = Folder::new();
    for preset in Preset::ALL {
        let mut mine = Scene::default().popup;
        mine.white_below = 0.1;
        mine.crowd.cap = 3;
        let dressed = mine.with_look_of(&preset.look(Language::English));
        assert_eq!((dressed.white_below, dressed.crowd.cap), (0.1, 3));
        Preset::save(&dressed, &output(&folder.path("mine.toml"))).unwrap();
        assert_eq!(
            Preset::open(&folder.path("mine.toml")).unwrap(),
            (preset.look(Language::English), Vec::new())
        );
    }
}
