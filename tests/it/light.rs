//! Lamps, skies, shadows, the tone curve, toons and depth of field. These fail without a graphics adapter.

use std::collections::BTreeSet;

use curtaincall::internals::base::color::Color;
use curtaincall::internals::base::tone_curve::filmic;
use curtaincall::internals::frame::Layers;
use curtaincall::internals::scene::{
    CastRole, FocusOn, GroundKind, LightRig, Scene, Value as SettingValue,
};
use curtaincall::internals::world::Sky;
use glam::Vec3;
use image::{Rgb, Rgb32FImage, RgbImage};
use serde_json::{Value, json};

use crate::gltf_writer::GltfParts;
use crate::looks::pixels_of;
use crate::materials::{before, halves_after, wall};
use crate::poses::adventurers;
use crate::render::{SIZE, extent, is_white, photo, preview_at};
use crate::support::{Folder, assert_mentions, party, preview_of};
use crate::surfaces::{GREY, painted};

fn picture_of(scene: Scene) -> RgbImage {
    photo(&preview_at(scene, 0.0), Layers::GROUP_PHOTO)
}

fn in_the_dark(scene: &mut Scene) {
    let light = &mut scene.unlisted_dungeon.ground.light;
    (light.strength, light.ambient, light.bloom, light.fill, light.rim) = (0.0, 0.0, 0.0, 0.0, 0.0);
}

/// A grey wall with lamps a metre in front of it, each at so many metres to the left. They face it.
fn lamplit(lamps: &[(f32, Value)]) -> GltfParts {
    let mut file = wall(painted(GREY, 0.0, 1.0));
    for (index, (left, _)) in lamps.iter().enumerate() {
        let facing = glam::Quat::from_rotation_y(1.570_796_4).to_array();
        let node = file.add("nodes", json!({ "translation": [0, 0, left], "rotation": facing, "extensions": { "KHR_lights_punctual": { "light": index } } }));
        file.json["scenes"][0]["nodes"].as_array_mut().unwrap().push(node.into());
    }
    file.json["extensions"]["KHR_lights_punctual"]["lights"] =
        lamps.iter().map(|(_, light)| light.clone()).collect();
    file
}

#[test]
fn a_levels_lamps_light_it_alike_in_any_unit() {
    let lit_by = |intensity: f32| {
        halves_after(
            &lamplit(&[(
                2.0,
                json!({ "type": "point", "color": [0, 0.2, 0], "intensity": intensity }),
            )]),
            in_the_dark,
        )
    };
    let [near, far] = lit_by(5.0);
    assert!(near[1] > 200 && far[1] < 120 && far[0] < 30, "{near:?} {far:?}");
    assert_eq!(lit_by(50_000.0), [near, far]);
}

#[test]
fn a_spot_keeps_to_its_cone_and_a_lamp_to_its_range() {
    for lamp in [
        json!({ "type": "spot", "spot": { "outerConeAngle": 0.6 } }),
        json!({ "type": "point", "range": 2 }),
    ] {
        let [near, far] = halves_after(&lamplit(&[(1.2, lamp)]), in_the_dark);
        assert!(near[1] > 150 && far == [0; 3], "{near:?} {far:?}");
    }
}

#[test]
fn of_many_lamps_the_nearest_32_are_drawn_and_a_sun_is_the_key() {
    let folder = Folder::new();
    let mut lamps: Vec<_> =
        (0..100_u8).rev().map(|it| (f32::from(it), json!({ "type": "point" }))).collect();
    let light_of = |lamps: &[(f32, Value)]| {
        preview_of(before(&folder, &lamplit(lamps))).stage().site.light_at(glam::DVec3::ZERO)
    };
    let light = light_of(&lamps);
    assert!(light.lamps.len() == 32 && light.lamps.iter().all(|lamp| lamp.position.y < 3150.0));
    assert!(halves_after(&lamplit(&lamps), in_the_dark)[0][1] > 200);
    lamps.push((0.0, json!({ "type": "directional", "color": [0, 0, 1] })));
    let light = light_of(&lamps);
    assert!((light.direction.yaw.abs() - 180.0).abs() < 0.01 && light.key.x == 0.0, "{light:?}");
}

#[test]
fn light_goes_through_unreals_tone_curve_with_the_exposure() {
    for (emission, stops) in [
        ([1.0, 1.0, 1.0], 0.0),
        ([0.18, 0.18, 0.18], 0.0),
        ([0.9, 0.3, 0.05], 2.0),
        ([0.1, 0.3, 0.8], -2.0),
    ] {
        let [drawn, _] = halves_after(&wall(json!({ "emissiveFactor": emission })), |scene| {
            in_the_dark(scene);
            scene.unlisted_dungeon.ground.light.exposure = stops;
        });
        let expected = Color::from_linear(filmic(Vec3::from(emission) * (stops as f32).exp2())).0;
        assert!(
            drawn.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 4),
            "{drawn:?}, not {expected:?}"
        );
    }
}

#[test]
fn a_sky_picture_lights_from_its_own_side_and_gives_the_key_its_sun() {
    let folder = Folder::new();
    // Red is behind the party, and green in front of it, with a sun there, 45 degrees up.
    let pixel = |x, y| {
        Rgb(if (x, y) == (0, 16) {
            [9e3; 3]
        } else if (32..96).contains(&x) {
            [1.0, 0.0, 0.0]
        } else {
            [0.0, 1.0, 0.0]
        })
    };
    Rgb32FImage::from_fn(128, 64, pixel).save(folder.path("sky.hdr")).unwrap();
    let lit = |turn, strength| {
        halves_after(&wall(painted(GREY, 0.0, 1.0)), |scene| {
            let light = &mut scene.unlisted_dungeon.ground.light;
            (light.sky, light.sky_yaw, light.strength) =
                (Some(folder.path("sky.hdr")), turn, strength);
        })[0]
    };
    let [front, back] = [lit(0.0, 0.0), lit(180.0, 0.0)];
    assert!(front[1] > front[0] + 20 && back[0] > back[1] + 20, "{front:?} {back:?}");
    assert!(lit(0.0, 1.0)[2] > front[2] + 50 && lit(180.0, 1.0) == back);

    RgbImage::new(64, 64).save(folder.path("square.png")).unwrap();
    assert_mentions(
        Sky::read(&folder.path("square.png")).unwrap_err(),
        &["64x64", "twice as wide"],
    );
    RgbImage::new(64, 32).save(folder.path("black.png")).unwrap();
    assert_mentions(Sky::read(&folder.path("black.png")).unwrap_err(), &["black"]);
}

fn on_the_floor() -> Scene {
    let mut scene = party(&[3]);
    (scene.formation.z_offset, scene.camera.min_distance, scene.camera.pitch) = (0.0, 500.0, -15.0);
    scene
}

fn mean_of(picture: &RgbImage, [x, y]: [f64; 2], [width, height]: [u32; 2]) -> f64 {
    let part = image::imageops::crop_imm(picture, x as u32 - width / 2, y as u32, width, height)
        .to_image();
    part.iter().map(|&it| f64::from(it)).sum::<f64>() / part.len() as f64
}

#[test]
fn the_floor_darkens_where_someone_stands_even_with_no_key_light() {
    let mut scene = on_the_floor();
    (scene.unlisted_dungeon.ground.light.strength, scene.unlisted_dungeon.ground.light.ambient) =
        (0.0, 4.0);
    let [_, foot] = extent(&photo(&preview_at(scene.clone(), 0.0), Layers::MATTE), is_white);
    let playing = preview_at(scene, 0.0);
    let frame = || {
        curtaincall::internals::frame::Frame::of_stage(
            playing.stage(),
            playing.stage().photo_view(16.0 / 9.0),
            SIZE,
            &Layers::GROUP_PHOTO,
        )
    };
    let mut alone = frame();
    alone.world.characters.clear();
    let [with, without] =
        [frame(), alone].map(|it| crate::support::renderer().picture(&it).unwrap());
    let dimming = |below: f64| {
        [&with, &without]
            .map(|it| mean_of(it, [320.0, foot.y + below], [30, 3]))
            .into_iter()
            .reduce(|a, b| a / b)
            .unwrap()
    };
    assert!(dimming(0.0) < 0.8 && dimming(50.0) > 0.98, "{} {}", dimming(0.0), dimming(50.0));
}

#[test]
fn every_rig_shows_the_party_neither_black_nor_burnt_out() {
    let means: Vec<_> = LightRig::ALL
        .iter()
        .map(|&rig| {
            let mut scene = on_the_floor();
            scene.unlisted_dungeon.ground.light.rig = Some(rig);
            mean_of(&picture_of(scene), [320.0, 150.0], [40, 40])
        })
        .collect();
    assert!(means.iter().all(|mean| (60.0..200.0).contains(mean)), "{means:?}");
}

#[test]
fn a_toon_has_flat_steps_and_an_outline_and_a_role_can_differ() {
    let toon = |edit: &dyn Fn(&mut Scene)| {
        let mut scene = on_the_floor();
        (scene.toon.enable, scene.toon.rim, scene.toon.outline, scene.toon.outline_color) =
            (true, 0.0, 9.0, Color::hex(0x00ff00));
        edit(&mut scene);
        picture_of(scene)
    };
    let shades = |picture: &RgbImage| {
        (290..350).map(|x| picture[(x, 170)].0.map(|it| it / 4)).collect::<BTreeSet<_>>().len()
    };
    let (flat, real) = (toon(&|_| {}), toon(&|scene| scene.toon.enable = false));
    assert!(shades(&flat) <= 8 && shades(&real) > 15, "{} {}", shades(&flat), shades(&real));
    assert!(pixels_of(&flat, 0x00ff00) > 300 && pixels_of(&real, 0x00ff00) == 0);
    let own = toon(&|scene| {
        scene.cast.push(CastRole { role_id: scene.members[0].role_id, ..CastRole::default() });
        scene.set_at("cast.0.toon.outline_color", &SettingValue::Text("#0000ff".into())).unwrap();
    });
    assert_eq!(pixels_of(&own, 0x0000ff), pixels_of(&flat, 0x00ff00));

    let mut models = adventurers(1, "Idle");
    (models.toon.enable, models.toon.outline, models.toon.outline_color) =
        (true, 9.0, Color::hex(0x00ff00));
    assert!(pixels_of(&picture_of(models), 0x00ff00) > 300);
}

#[test]
fn depth_of_field_blurs_the_wall_and_leaves_the_party_and_the_fight() {
    let mut scene = party(&[3]);
    (scene.unlisted_dungeon.ground.kind, scene.camera.min_distance) = (GroundKind::Dungeon, 400.0);
    let sharp = picture_of(scene.clone());
    let detail = |picture: &RgbImage, columns: std::ops::Range<u32>| -> u32 {
        columns
            .flat_map(|x| {
                (90..140)
                    .map(move |y| u32::from(picture[(x, y)][1].abs_diff(picture[(x + 1, y)][1])))
            })
            .sum()
    };
    for focus in [FocusOn::Party, FocusOn::Mvp] {
        (scene.depth_of_field.blur, scene.depth_of_field.focus) = (20.0, focus);
        let blurred = picture_of(scene.clone());
        assert!(detail(&blurred, 20..200) * 2 < detail(&sharp, 20..200));
        assert!(detail(&blurred, 300..340) * 100 > detail(&sharp, 300..340) * 95);
    }
    assert!(
        photo(&preview_at(scene, 0.0), Layers { is_filmed: false, ..Layers::GROUP_PHOTO }) == sharp
    );
}

#[test]
fn a_vrm_faces_the_camera_whichever_version_it_is() {
    let folder = Folder::new();
    for (extension, expected) in [("VRMC_vrm", 1.0), ("VRM", -1.0)] {
        let mut file = crate::adventurer::adventurer(6);
        file.json["extensionsUsed"] = json!([extension]);
        let mut scene = party(&[1]);
        scene.body_types[0].figure.model = Some(folder.write("a.vrm", file.to_glb()));
        // Its sword points along its file's +Z.
        let body = preview_of(scene).stage().slots[0].body.clone();
        assert!(body.bounds.centre().x.signum() == expected && body.gaze_at(0).x > 0.99);
    }
}
