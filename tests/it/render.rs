//! Rendered pixels. These fail without a graphics adapter.

use curtaincall::internals::base::color::Color;
use curtaincall::internals::base::shared::Shared;
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::frame::{Frame, Layers};
use curtaincall::internals::popup::Playback;
use curtaincall::internals::project::Preview;
use curtaincall::internals::scene::Scene;
use glam::{DVec2, DVec3, UVec2, dvec2, uvec2};
use image::RgbImage;

use crate::popups::playback;
use crate::support::{demo, party, preview_of, renderer};

pub const SIZE: UVec2 = uvec2(640, 360);
const FAR_AWAY: DVec3 = DVec3::new(640_000.3, -640_000.7, 20_000.0);

/// A preview, with its popups at some time.
pub struct Playing {
    pub preview: Shared<Preview>,
    pub playback: Playback,
}

impl std::ops::Deref for Playing {
    type Target = Preview;
    fn deref(&self) -> &Preview {
        &self.preview
    }
}

pub fn preview_at(scene: Scene, secs: f64) -> Playing {
    let preview = preview_of(scene);
    let mut playback = preview.playback();
    playback.go_to(Ticks::from_secs(secs));
    Playing { preview, playback }
}

pub fn photo(preview: &Playing, layers: Layers) -> RgbImage {
    let view = preview.stage().photo_view(16.0 / 9.0);
    renderer().picture(&Frame::new(preview, &preview.playback, view, SIZE, &layers)).unwrap()
}

/// The edges of the pixels that pass a test: left and top, then right and bottom.
pub fn extent(picture: &RgbImage, test: impl Fn([u8; 3]) -> bool) -> [DVec2; 2] {
    let spots = picture.enumerate_pixels().filter(|(_, _, pixel)| test(pixel.0));
    spots
        .map(|(x, y, _)| dvec2(x.into(), y.into()))
        .fold([DVec2::MAX, DVec2::MIN], |[min, max], spot| [min.min(spot), max.max(spot + 1.0)])
}

/// Half covered, in sRGB.
pub fn is_white([red, ..]: [u8; 3]) -> bool {
    red >= 187
}

fn moved(mut scene: Scene, by: DVec3) -> Scene {
    scene.formation.origin += by;
    scene.ground.location += by.truncate();
    scene.ground.z += by.z;
    scene
}

/// One hit, 5 m straight ahead of the photo camera, seen when it has settled and before it fades.
pub fn lone_popup(edit: impl FnOnce(&mut Scene), cells: &str) -> Playing {
    let mut scene = party(&[]);
    (scene.camera.min_distance, scene.popup.text_scale) = (500.0, 600.0);
    scene.ground.z = -200.0;
    edit(&mut scene);
    let mut playback = playback(&scene, &format!("time,z,amount,critical,kind\n0,-100,{cells}"));
    playback.go_to(Ticks::from_secs(0.4));
    Playing { playback, preview: preview_of(scene) }
}

#[test]
fn the_silhouette_is_where_the_maths_says_near_and_far_from_the_origin() {
    for offset in [DVec3::ZERO, FAR_AWAY] {
        let mut scene = moved(party(&[1, 6]), offset);
        (scene.camera.min_distance, scene.formation.space) = (800.0, 60.0);
        let matte = photo(&preview_at(scene, 0.0), Layers::MATTE);

        // The box is x -170..0, y -171.5..114.5, z 10..280, so the camera is at (715, -28.5, 145).
        // It looks along -X, which puts the giant at (-85, -86.5) on the right.
        let pixels_per_tangent = 320.0 / 30f64.to_radians().tan();
        let edge = |across: f64, depth: f64, radius: f64| {
            ((across / depth).atan() + (radius / across.hypot(depth)).asin()).tan()
                * pixels_per_tangent
        };
        let half_height = edge(50.0, 800.0, 85.0);
        let expected = [
            dvec2(320.0 - edge(115.0, 743.0, 28.0), 180.0 - half_height),
            dvec2(
                320.0 + edge(58.0, 800.0, 85.0),
                180.0 + half_height.max(edge(107.0, 743.0, 28.0)),
            ),
        ];
        for (drawn, expected) in extent(&matte, is_white).into_iter().zip(expected) {
            assert!(drawn.abs_diff_eq(expected, 1.0), "{drawn} is not {expected}, at {offset}");
        }
        assert_eq!(matte[(0, 359)].0, [0; 3], "the ground is black");
    }
}

#[test]
fn popups_are_drawn_alike_nine_kilometres_out() {
    let layers = Layers { fight: true, ..Layers::MATTE };
    let [here, there] =
        [DVec3::ZERO, FAR_AWAY].map(|by| photo(&preview_at(moved(demo(), by), 2.0), layers));
    assert!(here.pixels().any(|pixel| pixel.0[0] != pixel.0[2]), "there are coloured popups");
    assert!(here.iter().zip(there.iter()).filter(|(a, b)| a.abs_diff(**b) > 2).count() < 30);
}

#[test]
fn a_popups_fill_is_the_picked_colour_inside_a_dark_outline() {
    let picked = [0x0a7bc3, 0xc81e99, 0x35f002, 0x808080, 0xfe01fd].map(Color::hex);
    for (cells, color) in ["88,,", "588,,", "888,,", "8,1,", "8,,heal"].into_iter().zip(picked) {
        let pick = |scene: &mut Scene| {
            let colors = &mut scene.popup.colors;
            [colors.white, colors.yellow, colors.orange, colors.critical, colors.heal] = picked;
        };
        let picture = photo(&lone_popup(pick, cells), Layers::PHOTO);
        assert!(picture.pixels().filter(|pixel| pixel.0 == color.0).count() > 800, "{color}");
        let [fill, outline] =
            [color.0, [0x14, 0x10, 0x0c]].map(|rgb| extent(&picture, |pixel| pixel == rgb));
        assert!(
            (fill[0] - outline[0]).min_element() >= 5.0
                && (outline[1] - fill[1]).min_element() >= 5.0
        );
    }
}

#[test]
fn digits_are_a_tenth_of_the_scale_tall_and_sharp_at_any_size() {
    for text_scale in [150.0, 600.0, 2400.0] {
        let preview = lone_popup(|scene| scene.popup.text_scale = text_scale, "7,,");
        let picture = photo(&preview, Layers { fight: true, ..Layers::MATTE });
        let [min, max] = extent(&picture, is_white);
        let expected = text_scale / 10.0 / 500.0 * 320.0 / 30f64.to_radians().tan();
        assert!(
            (max.y - min.y - expected).abs() <= 1.0 + expected * 0.02,
            "{} for {expected}",
            max.y - min.y
        );
        let column = (min.x + (max.x - min.x) * 0.15) as u32;
        let blurred =
            (0..SIZE.y).filter(|&y| (40..250).contains(&picture[(column, y)].0[0])).count();
        assert!(blurred <= 4, "the 7's bar has {blurred} soft pixels at scale {text_scale}");
    }
}

#[test]
fn playing_around_the_ring_gives_the_same_pixels_as_seeking() {
    let mut scene = demo();
    scene.hits.rate = 450.0;
    let mut played = preview_at(scene.clone(), 0.0);
    let mut last = RgbImage::default();
    let layers = Layers { fight: true, ..Layers::MATTE };
    for step in 1..=12 {
        played.playback.go_to(Ticks(step * 300_000));
        let picture = photo(&played, layers);
        assert!(picture != last, "the popups move");
        last = picture;
    }
    assert!(last == photo(&preview_at(scene, 3.6), layers));
}

#[test]
fn chinese_names_are_drawn_and_a_missing_glyph_is_named() {
    let mut renderer = renderer();
    let mut named = |name: &str| {
        let mut scene = party(&[1]);
        (scene.members[0].name, scene.camera.min_distance) = (name.into(), 500.0);
        let preview = preview_at(scene, 0.0);
        let frame = Frame::new(
            &preview,
            &preview.playback,
            preview.stage().photo_view(16.0 / 9.0),
            SIZE,
            &Layers::PHOTO,
        );
        renderer.take_font_warnings();
        (renderer.picture(&frame).unwrap(), renderer.take_font_warnings().pop())
    };
    let (first, second) = (named("青岚"), named("铁山"));
    assert!(first.0 != second.0, "two boxes would look alike");
    assert_eq!(second.1, None);
    assert!(named("\u{10fffd}").1.unwrap().message.english().contains("U+10FFFD"));
}

#[test]
#[cfg(target_os = "linux")]
fn opengl_draws_what_vulkan_does() {
    let folder = crate::support::Folder::new();
    for arguments in [
        "--time 3",
        "--camera timeline --time 14",
        "--phase close_up --time 3.5 --vision deutan",
        "--camera photo --set display.tone_curve=true --set popup.size.behind_geometry=true",
    ] {
        let [gl, vulkan] = ["gl", "vulkan"].map(|backend| {
            let mut command =
                folder.command(&format!("render --size 480x270 {arguments} -o a.png"));
            crate::support::Ran::from(command.env("WGPU_BACKEND", backend)).expect(0);
            image::open(folder.path("a.png")).unwrap().into_bytes()
        });
        let differing = gl.iter().zip(&vulkan).filter(|(a, b)| a.abs_diff(**b) > 24).count();
        assert!(differing * 100 < gl.len(), "{arguments}: {differing} of {}", gl.len());
    }
}

#[test]
fn edited_shaders_are_swapped_in_only_if_they_work() {
    let (mut run, mut renderer) = (crate::runs::play("", ""), renderer());
    let frames = [run.frame(1.0)];
    let edited = |from: &'static str, to: &'static str| {
        move |name: &str| {
            Ok(std::fs::read_to_string(crate::support::in_project("shaders").join(name))
                .unwrap()
                .replace(from, to))
        }
    };
    let before = renderer.picture(&frames[0]).unwrap();
    for (from, to, cause) in [
        ("const BEVEL", "const BEVEL BEVEL", "ground.wgsl:8: "),
        ("const SKY =", "const SKY = nothing +", "lighting.wgsl:7: "),
        ("fn model_vertex", "fn renamed", "model_vertex"),
    ] {
        let problem = renderer.with_shaders(edited(from, to), &frames).err().unwrap();
        crate::support::assert_mentions(problem, &[cause]);
    }
    assert!(renderer.picture(&frames[0]).unwrap() == before);
    let mut redder = renderer
        .with_shaders(edited("vec3f(0.40, 0.52, 0.80)", "vec3f(3.0, 0.0, 0.0)"), &frames)
        .unwrap();
    assert!(redder.picture(&frames[0]).unwrap() != before);
}

#[test]
fn a_lost_device_is_an_error_and_a_new_one_draws_the_same() {
    use curtaincall::internals::render::{Gpu, Renderer};
    let mut run = crate::runs::play("", "");
    let (frame, mut doomed) = (run.frame(1.0), Renderer::new(Gpu::headless().unwrap()));
    let before = doomed.picture(&frame).unwrap();
    doomed.gpu.destroy();
    assert!(doomed.picture(&frame).is_err());
    assert!(Renderer::new(Gpu::headless().unwrap()).picture(&frame).unwrap() == before);
}
