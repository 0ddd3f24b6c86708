//! Styles, motion and effects, in rendered pixels.

use curtaincall::internals::base::color::{Color, Vision};
use curtaincall::internals::formats::unreal::Curve;
use curtaincall::internals::formats::{font, picture};
use curtaincall::internals::frame::{Frame, Layers};
use curtaincall::internals::scene::{Preset, Scene, SizeMode};
use glam::DVec2;
use image::{Rgb, RgbImage, Rgba, RgbaImage};

use crate::render::{SIZE, extent, is_white, lone_popup, photo};
use crate::support::{Folder, assert_mentions, renderer};

const ON_BLACK: Layers = Layers { fight: true, ..Layers::MATTE };
/// At the lone popup's distance.
const PX_PER_CM: f64 = 1.108_512_5;

fn drawn(cells: &str, edit: impl FnOnce(&mut Scene)) -> RgbImage {
    photo(&lone_popup(edit, cells), ON_BLACK)
}

/// The middle and the size of a white 7.
fn seven(edit: impl FnOnce(&mut Scene)) -> (DVec2, DVec2) {
    let [min, max] = extent(&drawn("7,,", edit), is_white);
    (min.midpoint(max), max - min)
}

fn count(picture: &RgbImage, color: u32) -> usize {
    picture.pixels().filter(|pixel| pixel.0 == Color::hex(color).0).count()
}

#[test]
fn a_gradient_runs_from_the_fill_down_and_a_shadow_falls_where_it_is_sent() {
    let picture = drawn("7,,", |scene| {
        let style = &mut scene.popup.style.white;
        (style.gradient_to, style.shadow, style.shadow_color) =
            (Some(Color::hex(0xff0000)), 1.0, Color::hex(0x0000ff));
        style.shadow_offset = DVec2::new(1.0, 0.5);
    });
    let [top, bottom] = extent(&picture, |[red, ..]| red == 255);
    let green_in = |y: f64| {
        (0..SIZE.x).map(|x| picture[(x, y as u32)].0).find(|pixel| pixel[0] == 255).unwrap()[1]
    };
    assert!(green_in(top.y) > 245 && green_in(bottom.y - 1.0) < 50);
    let shadow = extent(&picture, |pixel| pixel == [0, 0, 255]);
    assert!(
        (shadow[0].midpoint(shadow[1]) - top.midpoint(bottom))
            .abs_diff_eq(DVec2::new(60.0, 30.0) * PX_PER_CM, 2.0)
    );
}

#[test]
fn motion_follows_rise_gravity_and_the_curves() {
    let (plain, size) = seven(|_| {});
    let climbed = |edit: fn(&mut Scene)| (plain.y - seven(edit).0.y) / PX_PER_CM;
    assert!((climbed(|scene| scene.popup.motion.rise += 100.0) - 40.0).abs() < 1.0);
    assert!((climbed(|scene| scene.popup.motion.gravity = 500.0) + 40.0).abs() < 1.0);
    assert!(
        (seven(|scene| scene.popup.motion.scale = Curve::through(&[(0.0, 0.0), (1.0, 5.0)])).1.y
            - 2.0 * size.y)
            .abs()
            <= 2.0
    );
    let faded = drawn("7,,", |scene| scene.popup.motion.opacity = Curve::through(&[(0.0, 0.5)]));
    assert!(faded.iter().max().unwrap().abs_diff(188) <= 1);
    assert_eq!(drawn("7,,", |scene| scene.popup.motion.lifetime = 0.4).iter().max(), Some(&0));
}

#[test]
fn size_follows_its_mode_limits_and_value() {
    // The picture is a third of 1080p.
    type Edit = fn(&mut Scene);
    let sizes: [(Edit, f64); 5] = [
        (|scene| scene.popup.size.mode = SizeMode::Screen, 20.0),
        (|scene| scene.popup.size.max_px = 90.0, 30.0),
        (|scene| scene.popup.size.min_px = 300.0, 100.0),
        (|scene| scene.popup.style.white.size = 0.5, 30.0 * PX_PER_CM),
        (
            |scene| (scene.popup.size.by_value, scene.popup.size.ordinary_value) = (0.25, 0.07),
            90.0 * PX_PER_CM,
        ),
    ];
    for (edit, height) in sizes {
        assert!((seven(edit).1.y - height).abs() <= 1.5, "{} for {height}", seven(edit).1.y);
    }
}

#[test]
fn the_ground_hides_popups_only_when_asked() {
    for (behind, seen) in [(false, true), (true, false)] {
        let preview = lone_popup(
            |scene| {
                (scene.ground.z, scene.camera.pitch, scene.popup.size.behind_geometry) =
                    (150.0, -80.0, behind)
            },
            "7,,",
        );
        assert_eq!(count(&photo(&preview, Layers::PHOTO), 0xffffff) > 0, seen);
    }
}

#[test]
fn a_painted_sheet_and_an_icon_keep_their_colours() {
    let folder = Folder::new();
    // Ten cells, each with a block: green for 7 and blue for the rest.
    let block = |x: u32, y: u32| (4..16).contains(&(x % 20)) && (5..25).contains(&y);
    let paint = |x, y| {
        Rgba(if !block(x, y) {
            [0; 4]
        } else if x / 20 == 7 {
            [0, 255, 0, 255]
        } else {
            [0, 0, 255, 255]
        })
    };
    RgbaImage::from_fn(200, 30, paint).save(folder.path("sheet.png")).unwrap();
    RgbaImage::from_fn(20, 30, paint).save(folder.path("icon.png")).unwrap();
    let sheet = drawn("7,,", |scene| scene.popup.font.sheet = Some(folder.path("sheet.png")));
    let [min, max] = extent(&sheet, |[_, green, _]| green > 187);
    assert!(
        (max - min).abs_diff_eq(DVec2::new(36.0, 60.0) * PX_PER_CM, 2.0)
            && count(&sheet, 0x00ff00) > 1500
    );
    for (cells, has_icon) in [("7,1,", true), ("7,0,", false)] {
        let picture =
            drawn(cells, |scene| scene.popup.font.critical_icon = Some(folder.path("icon.png")));
        assert_eq!(count(&picture, 0x0000ff) > 1500, has_icon);
    }
    RgbImage::new(9, 9).save(folder.path("opaque.png")).unwrap();
    assert_mentions(
        picture::read_cutout(&folder.path("opaque.png")).unwrap_err(),
        &["transparent"],
    );
}

#[test]
fn a_font_is_used_and_what_it_lacks_is_named() {
    let folder = Folder::new();
    let regular = folder.write("regular.ttf", ttf_noto_sans::REGULAR);
    let ink = |picture: &RgbImage| count(picture, 0xffffff);
    assert!(
        ink(&drawn("8,,", |scene| scene.popup.font.file = Some(regular.clone()))) * 10
            < ink(&drawn("8,,", |_| {})) * 8
    );
    assert!(
        seven(|scene| scene.popup.style.white.prefix = "暴击".into()).1.x > 3.0 * seven(|_| {}).1.x
    );

    let warnings = |edit: &dyn Fn(&mut Scene)| {
        let (preview, mut renderer) = (lone_popup(edit, "7,,"), renderer());
        renderer.take_font_warnings();
        renderer
            .picture(&Frame::new(
                &preview,
                &preview.playback,
                preview.stage().photo_view(16.0 / 9.0),
                SIZE,
                &ON_BLACK,
            ))
            .unwrap();
        format!("{:?}", renderer.take_font_warnings())
    };
    let chinese = |scene: &mut Scene| {
        (scene.popup.font.file, scene.popup.style.heal.suffix) =
            (Some(regular.clone()), "疗".into())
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
    assert_mentions(
        font::read(&folder.write("cut.ttf", &ttf_noto_sans::BOLD[..99])).unwrap_err(),
        &["TrueType"],
    );
}

#[test]
fn a_backdrop_shows_as_it_is_and_colour_vision_covers_the_whole_picture() {
    let folder = Folder::new();
    RgbImage::from_pixel(32, 32, Rgb([255, 0, 0])).save(folder.path("game.png")).unwrap();
    let preview = lone_popup(|scene| scene.display.backdrop = Some(folder.path("game.png")), "7,,");
    for (vision, expected) in [(Vision::Normal, [0xff, 0, 0]), (Vision::Deutan, [0xa3, 0x90, 0])] {
        let picture = photo(&preview, Layers { backdrop: true, vision, ..Layers::PHOTO });
        assert!(
            picture[(0, 0)].0.into_iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1),
            "{:?}",
            picture[(0, 0)]
        );
        assert!(count(&picture, 0xffffff) > 100);
    }
}

#[test]
fn the_tone_curve_dims_white_and_bloom_spreads_it() {
    let toned = |bloom| {
        drawn("7,,", |scene| (scene.display.tone_curve, scene.display.bloom) = (true, bloom))
    };
    assert_eq!(toned(0.0).iter().max(), Some(&221));
    let [tight, glowing] =
        [0.0, 1.0].map(|bloom| toned(bloom).pixels().filter(|pixel| pixel.0[0] > 40).count());
    assert!(glowing > 2 * tight, "{glowing} against {tight}");
}

#[test]
fn a_preset_round_trips_and_leaves_the_rules_alone() {
    let folder = Folder::new();
    for preset in Preset::ALL {
        let mut mine = Scene::default().popup;
        (mine.white_below, mine.crowd.cap) = (0.1, 3);
        let dressed = mine.with_look_of(&preset.look());
        assert_eq!((dressed.white_below, dressed.crowd.cap), (0.1, 3));
        Preset::save(&dressed, &folder.path("mine.toml")).unwrap();
        assert_eq!(Preset::open(&folder.path("mine.toml")).unwrap(), (preset.look(), Vec::new()));
    }
}
