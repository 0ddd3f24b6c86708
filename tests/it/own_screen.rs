//! The team's own results screen over the photo: its pictures, nameplates, cards and devices.

use curtaincall::internals::scene::{Fit, Flaw, ReadyDevice, Scene};
use image::{Rgba, RgbaImage};

use crate::support::{Folder, parse, party, preview_of};
use crate::ui::User;

const ONE_CAPSULE: &str = "format = 2
    camera = { fit = 'adaptive', screens = ['16:9'] }
    body_type = [{ id = 1 }]
    member = [{ uid = 1, body_type = 1 }]
    check.party_size = [1, 1]";

/// It is solid magenta where `is_solid` says so of a pixel, of 128 each way.
fn write_overlay(folder: &Folder, is_solid: impl Fn(u32, u32) -> bool) {
    let picture =
        RgbaImage::from_fn(128, 128, |x, y| Rgba([255, 0, 255, 255 * u8::from(is_solid(x, y))]));
    picture.save(folder.path("ui.png")).unwrap();
}

#[test]
fn a_picture_covers_only_where_it_is_not_clear_and_is_drawn_there() {
    let folder = Folder::new();
    folder.write(
        "a.toml",
        format!("{ONE_CAPSULE}\nui_rect = [{{ edges = [0, 0, 1, 1], picture = 'ui.png' }}]"),
    );
    write_overlay(&folder, |x, _| x < 16);
    folder.run("check a.toml --only photo").expect(0);
    let magenta_at = |options: &str| {
        folder
            .run(&format!("render a.toml --camera photo --size 320x180 -o a.png {options}"))
            .expect(0);
        let picture = image::open(folder.path("a.png")).unwrap().into_rgb8();
        [10, 160].map(|x| picture[(x, 60)].0 == [255, 0, 255])
    };
    assert_eq!(magenta_at(""), [true, false]);
    assert_eq!(magenta_at("--no-ui"), [false, false]);

    write_overlay(&folder, |_, y| y < 48);
    let report = folder.run("check a.toml --only photo --json").expect(1).json();
    assert_eq!(report["photo"]["flaws"]["face_under_ui"], 1, "{}", report["photo"]);
}

fn has_badge_flaw(count: usize, badges: &str) -> bool {
    let mut scene = party(&vec![3; count]);
    (scene.camera.fit, scene.camera.frame) = (Fit::Adaptive, Some([0.1, 0.2, 0.9, 0.6]));
    scene.badges = parse(&format!("badge = [{badges}]")).unwrap().scene.badges;
    let preview = preview_of(scene);
    let mut members = preview.inspection().screens.iter().flat_map(|screen| &screen.members);
    members.any(|member| member.counted_flaws.contains(Flaw::Badge))
}

#[test]
fn a_nameplate_that_a_player_could_not_read_is_a_flaw() {
    assert!(!has_badge_flaw(3, "{}"));
    for (count, badge) in [
        (3, "{ gap = 400 }"),
        (3, "{ name_size = 9 }"),
        (3, "{ name_color = '#151821' }"),
        (3, "{ at = 'feet', gap = 200 }"),
        (3, "{}, {}"),
        (8, "{ size = [900, 46] }"),
    ] {
        assert!(has_badge_flaw(count, badge), "{badge}");
    }
}

#[test]
fn a_device_brings_its_safe_area_and_cut_outs_and_takes_them_away_again() {
    let mut scene = party(&[3; 8]);
    (scene.camera.fit, scene.camera.frame) = (Fit::Adaptive, Some([0.0, 0.1, 1.0, 0.7]));
    scene.camera.safe = 1.0;
    let (before, phone) = (scene.clone(), &ReadyDevice::ALL[0]);
    let distance =
        |scene: &Scene, aspect| preview_of(scene.clone()).stage().shot_on(aspect).distance;
    phone.add_to(&mut scene, "Island");
    assert_eq!(scene.ui_rects.len(), 2);
    assert!(
        distance(&scene, phone.screen.aspect()) > distance(&before, phone.screen.aspect()) * 1.1
    );
    assert_eq!(distance(&scene, 16.0 / 9.0), distance(&before, 16.0 / 9.0));
    phone.remove_from(&mut scene);
    assert_eq!(scene, before);
}

#[test]
fn nameplates_are_added_with_one_click_and_the_frame_makes_room() {
    let mut user = User::opens(None);
    user.edits(|scene| {
        scene.members.truncate(3);
        scene.camera.fit = Fit::Adaptive;
    });
    user.settle();
    user.clicks("Add nameplates");
    assert_eq!(user.scene().badges.len(), 1);
    let members = user.preview().inspection().screens.iter().flat_map(|screen| &screen.members);
    assert!(members.into_iter().all(|member| !member.counted_flaws.contains(Flaw::Badge)));
}
