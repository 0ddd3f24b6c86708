//! Rendered pixels. These fail without a graphics adapter.

use curtaincall::internals::base::color::{Color, Vision};
use curtaincall::internals::base::shared::Shared;
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::frame::{Frame, Layers, Play, Seat};
use curtaincall::internals::popup::Playback;
use curtaincall::internals::project::Preview;
use curtaincall::internals::render::{Gpu, LivePictures, Renderer};
use curtaincall::internals::scene::Scene;
use glam::{DVec2, DVec3, UVec2, dvec2, uvec2};
use image::RgbImage;

use crate::popups::playback;
use crate::runs::play;
use crate::support::{assert_mentions, demo, in_project, party, playback_of, preview_of, renderer};

pub const SIZE: UVec2 = uvec2(640, 360);
/// Nine kilometres out, where an `f32` can only step by a sixteenth of a centimetre.
const FAR_AWAY: DVec3 = DVec3::new(640_000.3, -640_000.7, 20_000.0);
/// Popups over white characters on black.
const POPUPS_ON_MATTE: Layers = Layers { fight: true, ..Layers::MATTE };
const DEFAULT_OUTLINE: Color = Color::hex(0x14100c);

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
    let mut playback = playback_of(&preview);
    playback.go_to(Ticks::from_secs(secs));
    Playing { preview, playback }
}

fn photo_frame<'a>(playing: &'a Playing, layers: &Layers) -> Frame<'a> {
    let view = playing.stage().photo_view(16.0 / 9.0);
    Frame::new(playing, &playing.playback, view, SIZE, layers)
}

/// The same view on the player's screen, which shows the scene's backdrop.
pub fn over_backdrop(Playing { preview, playback }: Playing, vision: Vision) -> RgbImage {
    let mut play = Play::of_stage(&preview);
    play.playback = playback;
    let view = preview.stage().photo_view(16.0 / 9.0);
    renderer()
        .picture(&play.frame(Seat::Player, view, SIZE, &Layers { vision, ..Layers::PLAYER }))
        .unwrap()
}

/// What the photo camera sees.
pub fn photo(playing: &Playing, layers: Layers) -> RgbImage {
    renderer().picture(&photo_frame(playing, &layers)).unwrap()
}

/// The edges of the pixels that pass a test: left and top, then right and bottom.
pub fn extent(picture: &RgbImage, is_wanted: impl Fn([u8; 3]) -> bool) -> [DVec2; 2] {
    let [mut min, mut max] = [DVec2::MAX, DVec2::MIN];
    for (x, y, pixel) in picture.enumerate_pixels() {
        if is_wanted(pixel.0) {
            let corner = dvec2(x.into(), y.into());
            min = min.min(corner);
            max = max.max(corner + 1.0);
        }
    }
    [min, max]
}

/// Whether white covers at least half of a pixel that is otherwise black. The level is in sRGB.
pub fn is_white([red, ..]: [u8; 3]) -> bool {
    red >= 187
}

/// The photo camera's, whose field of view is 60 degrees across.
fn focal_length_px() -> f64 {
    f64::from(SIZE.x) / 2.0 / 30f64.to_radians().tan()
}

pub fn channels_differing_by_more_than(levels: u8, first: &[u8], second: &[u8]) -> usize {
    first.iter().zip(second).filter(|(first, second)| first.abs_diff(**second) > levels).count()
}

fn moved(mut scene: Scene, offset: DVec3) -> Scene {
    scene.unlisted_dungeon.spot.origin += offset;
    scene.unlisted_dungeon.ground.location += offset.truncate();
    scene.unlisted_dungeon.ground.z += offset.z;
    scene
}

/// One hit, 5 m straight ahead of the photo camera, seen when it has settled and before it fades.
/// `cells` are its `amount,critical,kind` in a hit log.
pub fn lone_popup(edit: impl FnOnce(&mut Scene), cells: &str) -> Playing {
    let mut scene = party(&[]);
    scene.camera.min_distance = 500.0;
    scene.popup.text_scale = 600.0;
    scene.unlisted_dungeon.ground.z = -200.0;
    edit(&mut scene);
    let mut playback = playback(&scene, &format!("time,z,amount,critical,kind\n0,-100,{cells}"));
    playback.go_to(Ticks::from_secs(0.4));
    Playing { playback, preview: preview_of(scene) }
}

/// How far from the picture's middle a sphere's outer edge is drawn, given its centre's place.
fn sphere_edge_px(across_cm: f64, depth_cm: f64, radius_cm: f64) -> f64 {
    let to_centre = (across_cm / depth_cm).atan();
    let centre_to_edge = (radius_cm / across_cm.hypot(depth_cm)).asin();
    (to_centre + centre_to_edge).tan() * focal_length_px()
}

#[test]
fn the_silhouette_is_where_the_maths_says_near_and_far_from_the_origin() {
    // The box is x -170..0, y -171.5..114.5, z 10..280, so the camera is at (715, -28.5, 145).
    // It looks along -X, which puts the giant at (-85, -86.5) on the right.
    let left = sphere_edge_px(115.0, 743.0, 28.0);
    let right = sphere_edge_px(58.0, 800.0, 85.0);
    let top = sphere_edge_px(50.0, 800.0, 85.0);
    let bottom = top.max(sphere_edge_px(107.0, 743.0, 28.0));
    let middle = SIZE.as_dvec2() / 2.0;
    let expected = [middle - dvec2(left, top), middle + dvec2(right, bottom)];

    for offset in [DVec3::ZERO, FAR_AWAY] {
        let mut scene = moved(party(&[1, 6]), offset);
        scene.camera.min_distance = 800.0;
        scene.formation.space = 60.0;
        let matte = photo(&preview_at(scene, 0.0), Layers::MATTE);
        for (drawn, expected) in extent(&matte, is_white).into_iter().zip(expected) {
            assert!(drawn.abs_diff_eq(expected, 1.0), "{drawn} is not {expected}, at {offset}");
        }
        assert_eq!(matte[(0, SIZE.y - 1)].0, [0; 3], "the ground is black");
    }
}

#[test]
fn popups_are_drawn_alike_nine_kilometres_out() {
    let [here, there] = [DVec3::ZERO, FAR_AWAY]
        .map(|offset| photo(&preview_at(moved(demo(), offset), 2.0), POPUPS_ON_MATTE));
    assert!(here.pixels().any(|pixel| pixel.0[0] != pixel.0[2]), "there are coloured popups");
    assert!(channels_differing_by_more_than(2, &here, &there) < 30);
}

#[test]
fn a_popups_fill_is_the_picked_colour_inside_a_dark_outline() {
    let picked = [0x0a7bc3, 0xc81e99, 0x35f002, 0x808080, 0xfe01fd].map(Color::hex);
    let pick_colors = |scene: &mut Scene| {
        let colors = &mut scene.popup.colors;
        [colors.white, colors.yellow, colors.orange, colors.critical, colors.heal] = picked;
    };
    let hit_of_each_style = ["88,,", "588,,", "888,,", "8,1,", "8,,heal"];
    for (cells, color) in hit_of_each_style.into_iter().zip(picked) {
        let picture = photo(&lone_popup(pick_colors, cells), Layers::PLAYER);
        assert!(picture.pixels().filter(|pixel| pixel.0 == color.0).count() > 800, "{color}");
        let [fill_min, fill_max] = extent(&picture, |pixel| pixel == color.0);
        let [outline_min, outline_max] = extent(&picture, |pixel| pixel == DEFAULT_OUTLINE.0);
        assert!((fill_min - outline_min).min_element() >= 5.0, "left of and above {color}");
        assert!((outline_max - fill_max).min_element() >= 5.0, "right of and below {color}");
    }
}

#[test]
fn digits_are_a_tenth_of_the_scale_tall_and_sharp_at_any_size() {
    const DISTANCE_CM: f64 = 500.0;
    for text_scale in [150.0, 600.0, 2400.0] {
        let seven = lone_popup(|scene| scene.popup.text_scale = text_scale, "7,,");
        let picture = photo(&seven, POPUPS_ON_MATTE);
        let [min, max] = extent(&picture, is_white);
        let drawn_px = max.y - min.y;
        let expected_px = text_scale / 10.0 / DISTANCE_CM * focal_length_px();
        let tolerance_px = 1.0 + expected_px * 0.02;
        assert!((drawn_px - expected_px).abs() <= tolerance_px, "{drawn_px} for {expected_px}");

        let through_bar = (min.x + (max.x - min.x) * 0.15) as u32;
        let is_grey = |&y: &u32| (40..250).contains(&picture[(through_bar, y)].0[0]);
        let soft_pixels = (0..SIZE.y).filter(is_grey).count();
        assert!(soft_pixels <= 4, "the 7's bar has {soft_pixels} soft pixels at {text_scale}");
    }
}

#[test]
fn playing_around_the_ring_gives_the_same_pixels_as_seeking() {
    let mut scene = demo();
    // The live popups fit the smallest ring, and go round it three times.
    scene.hits.rate = 450.0;
    let mut played = preview_at(scene.clone(), 0.0);
    let mut last = RgbImage::default();
    for step in 1..=12 {
        played.playback.go_to(Ticks(step * 300_000));
        let picture = photo(&played, POPUPS_ON_MATTE);
        assert!(picture != last, "the popups move");
        last = picture;
    }
    assert!(last == photo(&preview_at(scene, 3.6), POPUPS_ON_MATTE));
}

#[test]
fn chinese_names_are_drawn_and_a_missing_glyph_is_named() {
    let mut renderer = renderer();
    renderer.take_warnings();
    let mut draw_member_named = |name: &str| {
        let mut scene = party(&[1]);
        scene.members[0].name = name.into();
        scene.camera.min_distance = 500.0;
        let playing = preview_at(scene, 0.0);
        let picture = renderer.picture(&photo_frame(&playing, &Layers::PLAYER)).unwrap();
        (picture, renderer.take_warnings())
    };
    let (first, _) = draw_member_named("青岚");
    let (second, warnings) = draw_member_named("铁山");
    assert!(first != second, "two pairs of boxes would look alike");
    assert_eq!(warnings, []);
    let (_, warnings) = draw_member_named("\u{10fffd}");
    assert_mentions(warnings[0].message.english(), &["U+10FFFD"]);
}

#[test]
#[cfg(target_os = "linux")]
fn opengl_draws_what_vulkan_does() {
    use crate::support::{Folder, Ran};

    let folder = Folder::new();
    for arguments in [
        "--time 3",
        "--camera timeline --time 14",
        "--phase close_up --time 3.5 --vision deutan",
        "--camera photo --set display.tone_curve=true --set popup.size.behind_geometry=true",
    ] {
        let [gl, vulkan] = ["gl", "vulkan"].map(|backend| {
            let mut command =
                folder.command(&format!("render --size 480x270 {arguments} -o a.png"));
            Ran::from(command.env("WGPU_BACKEND", backend)).expect(0);
            image::open(folder.path("a.png")).unwrap().into_bytes()
        });
        let differing = channels_differing_by_more_than(24, &gl, &vulkan);
        assert!(differing * 100 < gl.len(), "{arguments}: {differing} of {}", gl.len());
    }
}

fn shader_file(name: &str) -> String {
    std::fs::read_to_string(in_project("shaders").join(name)).unwrap()
}

/// How an error names the line of a shader file that has this text.
fn place_of(text: &str, file: &str) -> String {
    let index = shader_file(file).lines().position(|line| line.contains(text)).unwrap();
    format!("{file}:{}: ", index + 1)
}

#[test]
fn edited_shaders_are_swapped_in_only_if_they_work() {
    let mut run = play("", "");
    let frames = [run.frame(1.0)];
    let mut renderer = renderer();
    let before = renderer.picture(&frames[0]).unwrap();
    let with_edit = |from: &str, to: &str| {
        renderer.with_shaders(|name| Ok(shader_file(name).replace(from, to)), &frames)
    };

    for (from, to, cause) in [
        ("const BEVEL_CM", "const BEVEL CM", place_of("const BEVEL_CM", "ground.wgsl")),
        (
            "LEAST_ROUGHNESS =",
            "LEAST_ROUGHNESS = nothing +",
            place_of("LEAST_ROUGHNESS =", "lighting.wgsl"),
        ),
        ("fn vertex", "fn renamed", "vertex".into()),
    ] {
        assert_mentions(with_edit(from, to).err().unwrap(), &[&cause]);
    }
    let mut redder = with_edit("COOL_STONE =", "COOL_STONE = vec3f(3.0, 0.0, 0.0) +").unwrap();
    assert!(redder.picture(&frames[0]).unwrap() != before);
    assert!(renderer.picture(&frames[0]).unwrap() == before);
}

#[test]
fn a_lost_device_is_an_error_and_a_new_one_draws_the_same() {
    let new_renderer = || Renderer::new(Gpu::headless().unwrap());
    let mut run = play("", "");
    let frame = run.frame(1.0);
    let mut first = new_renderer();
    let before = first.picture(&frame).unwrap();
    first.gpu.destroy();
    assert!(first.picture(&frame).is_err());
    assert!(new_renderer().picture(&frame).unwrap() == before);
}

#[test]
fn a_draft_is_near_to_the_picture_and_sharpens_into_exactly_it() {
    let playing = preview_at(demo(), 1.0);
    let frames = [photo_frame(&playing, &Layers::PLAYER)];
    let mut renderer = renderer();
    let exported = renderer.picture(&frames[0]).unwrap();
    let mut pictures = LivePictures::starting_at(0.5);
    let read = |pictures: &LivePictures, renderer: &Renderer| {
        pictures.targets().next().unwrap().read(&renderer.gpu).unwrap()
    };

    pictures.draw(&mut renderer, &frames).unwrap();
    let draft = read(&pictures, &renderer);
    assert!(draft != exported && pictures.sharp_at().is_some());
    assert!(channels_differing_by_more_than(40, &draft, &exported) < draft.len() / 25);

    std::thread::sleep(
        pictures.sharp_at().unwrap().saturating_duration_since(std::time::Instant::now()),
    );
    pictures.draw(&mut renderer, &frames).unwrap();
    assert!(read(&pictures, &renderer) == exported);
    assert_eq!(pictures.sharp_at(), None, "an idle window must not be woken");
}
