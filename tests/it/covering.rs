//! Skipping what later popups cover must not change the picture.

use curtaincall::internals::frame::{Frame, Layers};
use curtaincall::internals::render::{Gpu, Renderer};
use curtaincall::internals::scene::Scene;
use glam::{dvec2, uvec2};

use crate::render::{channels_differing_by_more_than, preview_at};
use crate::support::{demo, preset};

/// A name, the hits a second, and how the scene differs from the default.
type Crowd = (&'static str, f64, fn(&mut Scene));

const CROWDS: [Crowd; 7] = [
    ("a crowd", 2_500.0, |_| {}),
    ("a deep pile", 30_000.0, |_| {}),
    ("spread out", 12_000.0, |scene| scene.popup.motion.area = dvec2(1500.0, 900.0)),
    ("behind the party", 12_000.0, |scene| {
        scene.popup.size.behind_geometry = true;
        scene.hits.enemies_at = dvec2(-300.0, 0.0);
    }),
    ("with glows and priorities", 12_000.0, |scene| scene.popup = preset("Elemental")),
    ("with bloom", 12_000.0, |scene| {
        scene.display.tone_curve = true;
        scene.display.bloom = 1.0;
    }),
    ("with no outline", 12_000.0, |scene| scene.popup.style.white.outline = 0.0),
];

fn assert_the_same_either_way(backends: wgpu::Backends) {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let mut renderer =
        Renderer::new(Gpu::new(&instance, None).expect("this test needs an adapter"));
    for (name, rate, edit) in CROWDS {
        let mut scene = demo();
        scene.hits.rate = rate;
        scene.hits.duration = 2.0;
        edit(&mut scene);
        // At the later time the hits have stopped, and all that is left is fading.
        for secs in [1.5, 2.7] {
            let playing = preview_at(scene.clone(), secs);
            let view = playing.stage().photo_view(16.0 / 9.0);
            // Neither side is a whole number of tiles.
            let frame =
                Frame::new(&playing, &playing.playback, view, uvec2(483, 271), &Layers::PLAYER);
            let [fast, plain] = [true, false].map(|skips_covered| {
                renderer.popups.skips_covered = skips_covered;
                renderer.picture(&frame).unwrap()
            });
            assert_eq!(channels_differing_by_more_than(2, &fast, &plain), 0, "{name}, at {secs} s");
            let bare = renderer.picture(&Frame { popups: None, ..frame }).unwrap();
            assert!(
                channels_differing_by_more_than(20, &fast, &bare) > 1000,
                "{name} shows no popups at {secs} s"
            );
        }
    }
}

#[test]
fn crowds_look_the_same_when_what_is_covered_is_skipped() {
    assert_the_same_either_way(wgpu::Backends::PRIMARY);
}

#[test]
#[cfg(target_os = "linux")]
fn they_do_on_opengl_too() {
    assert_the_same_either_way(wgpu::Backends::GL);
}
