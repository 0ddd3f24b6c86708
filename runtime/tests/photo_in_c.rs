//! The photo's C functions, called as a game calls them.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_void};
use std::ptr::{null, null_mut};

use curtaincall_runtime::c::photo::*;
use curtaincall_runtime::c::{Status, cc_last_error};
use curtaincall_runtime::photo::Photo;

const DATA: &[u8] = include_bytes!("../../tests/fixtures/data-1/photo.json");
const PLAIN: CcPhotoMember = CcPhotoMember { body_type: 1, role_id: 0, is_mvp: 0, body: null() };
const NO_GROUND: CcPhotoSite =
    CcPhotoSite { base: [0.0; 3], yaw: 0.0, trace: None, context: null_mut() };
const CAPSULE: CcPhotoBody =
    CcPhotoBody { radius: 40.0, height: 360.0, bounds: null(), hull: null(), hull_count: 0 };

fn load() -> *mut Photo {
    let mut photo = null_mut();
    assert_eq!(unsafe { cc_photo_load(DATA.as_ptr().cast(), DATA.len(), &mut photo) }, Status::Ok);
    photo
}

#[track_caller]
fn assert_near(found: [f64; 3], expected: [f64; 3]) {
    assert!((0..3).all(|axis| (found[axis] - expected[axis]).abs() < 1e-6), "{found:?}");
}

#[track_caller]
fn assert_fails(status: Status, expected: Status, complaint: &str) {
    let message = unsafe { CStr::from_ptr(cc_last_error()) }.to_str().unwrap();
    assert_eq!(status, expected, "{message}");
    assert!(message.contains(complaint), "{message}");
}

/// There is ground only on the left, at the height that the context points to.
unsafe extern "C" fn ledge(
    context: *mut c_void,
    start: *const f64,
    length: f64,
    height: *mut f64,
) -> i32 {
    let [_, y, z] = unsafe { *start.cast::<[f64; 3]>() };
    unsafe { *height = *context.cast::<f64>() };
    i32::from(y < 0.0 && (z, length) == (300.0, 1000.0))
}

#[test]
fn a_party_is_lined_up_through_the_callers_trace_and_framed() {
    let photo = load();
    let mvp = CcPhotoMember { body_type: 2, role_id: 7, is_mvp: 1, body: null() };
    let members = [mvp, CcPhotoMember { body_type: 9, ..PLAIN }, PLAIN];
    let mut height = -20.0_f64;
    let site = CcPhotoSite { trace: Some(ledge), context: (&raw mut height).cast(), ..NO_GROUND };
    let mut slots = [CcPhotoSlot::default(); 3];
    let mut camera = CcPhotoCamera::default();
    unsafe {
        assert_eq!(
            cc_photo_line_up(photo, members.as_ptr(), 3, &site, slots.as_mut_ptr()),
            Status::Ok
        );
        assert_eq!(
            cc_photo_fit_camera(photo, members.as_ptr(), slots.as_ptr(), 3, 0.0, 2.0, &mut camera),
            Status::Ok
        );
    }
    assert_eq!(slots.map(|slot| (slot.member, slot.is_grounded)), [(2, 1), (0, 1), (1, 0)]);
    assert_near(slots[0].feet, [-55.0, -110.0, -10.0]);
    assert_near(slots[2].feet, [-55.0, 110.0, 10.0]);
    let expected = [-15.0 + 110.0 * 16.0 / 9.0, 10.0, 100.0];
    assert_near(camera.location, expected);
    assert_near([camera.pitch, camera.yaw, camera.fov], [0.0, 180.0, 90.0]);

    let whole = CcPhotoBox { centre: [-15.0, 10.0, 100.0], extent: [90.0, 150.0, 110.0] };
    let mut camera = CcPhotoCamera::default();
    assert_eq!(
        unsafe { cc_photo_fit_camera_to_bounds(photo, &whole, 1, 43.0, 0.0, 2.0, &mut camera) },
        Status::Ok
    );
    assert_near(camera.location, expected);
    unsafe { cc_photo_free(photo) };
}

#[test]
fn a_given_body_is_its_capsule_its_hull_or_its_bounds() {
    let photo = load();
    let hull = [0.0, -50.0, 0.0, 0.0, 50.0, 450.0];
    let wings = CcPhotoBox { centre: [0.0, 0.0, 270.0], extent: [10.0, 200.0, 270.0] };
    for (body, half_height) in [
        (CAPSULE, 180.0),
        (CcPhotoBody { hull: hull.as_ptr(), hull_count: 2, ..CAPSULE }, 225.0),
        (CcPhotoBody { bounds: &wings, ..CAPSULE }, 270.0),
    ] {
        let member = CcPhotoMember { body: &body, ..PLAIN };
        let (slot, mut camera) = Default::default();
        assert_eq!(
            unsafe { cc_photo_fit_camera(photo, &member, &slot, 1, 0.0, 2.0, &mut camera) },
            Status::Ok
        );
        assert_near(camera.location, [half_height * 16.0 / 9.0, 0.0, half_height]);
    }
    unsafe { cc_photo_free(photo) };
}

#[test]
fn the_camera_slows_as_it_comes_to_rest() {
    let camera = CcPhotoCamera {
        location: [5.0, 0.0, 0.0],
        start_offset: [100.0, -40.0, 0.0],
        move_time: 2.0,
        ..Default::default()
    };
    let mut location = [0.0; 3];
    for (secs, expected) in
        [(-1.0, [105.0, -40.0, 0.0]), (1.0, [30.0, -10.0, 0.0]), (9.0, [5.0, 0.0, 0.0])]
    {
        assert_eq!(unsafe { cc_photo_camera_at(&camera, secs, location.as_mut_ptr()) }, Status::Ok);
        assert_near(location, expected);
    }
    assert_fails(
        unsafe { cc_photo_camera_at(&camera, f64::NAN, location.as_mut_ptr()) },
        Status::BadArgument,
        "finite",
    );
}

#[test]
fn a_nameplate_hangs_under_the_feet() {
    let badges = r#"{ "badges": [{ "at": "feet", "size": [216, 108], "gap": 54 }],"#;
    let data = str::from_utf8(DATA).unwrap().replacen('{', badges, 1);
    let camera = CcPhotoCamera { location: [500.0, 0.0, 0.0], yaw: 180.0, ..Default::default() };
    let (slot, mut photo, mut edges) = (CcPhotoSlot::default(), null_mut(), [0.0; 4]);
    unsafe {
        assert_eq!(cc_photo_load(data.as_ptr().cast(), data.len(), &mut photo), Status::Ok);
        let mut place = |badge| {
            cc_photo_place_badge(
                photo,
                badge,
                &PLAIN,
                &slot,
                1,
                &camera,
                0.0,
                2.0,
                edges.as_mut_ptr(),
            )
        };
        assert_fails(place(1), Status::BadArgument, "badge is 1, and the data has 1");
        assert_eq!(place(0), Status::Ok);
        cc_photo_free(photo);
    }
    // The feet are in the middle of a screen of 2160 by 1080.
    assert_eq!(edges.map(|edge| (edge * 1e3).round()), [450.0, 550.0, 550.0, 650.0]);
}

#[test]
fn damaged_data_leaves_the_loaded_photo_alone() {
    let mut photo = load();
    let before = photo;
    let json = DATA.as_ptr().cast();
    unsafe {
        assert_fails(
            cc_photo_load(json, DATA.len() / 2, &mut photo),
            Status::BadData,
            "photo.json",
        );
        assert_fails(cc_photo_load(null(), 0, &mut photo), Status::BadData, "photo.json");
        assert_fails(cc_photo_load(null(), 9, &mut photo), Status::BadArgument, "json is null");
        assert_fails(cc_photo_load(json, usize::MAX, &mut photo), Status::BadArgument, "the limit");
        assert_fails(
            cc_photo_load(json, DATA.len(), null_mut()),
            Status::BadArgument,
            "photo is null",
        );
        assert_eq!(photo, before);
        cc_photo_free(photo);
        cc_photo_free(null_mut());
    }
}

#[test]
fn a_bad_argument_is_named_and_nothing_is_written() {
    let photo = load();
    let refused = |status, complaint| assert_fails(status, Status::BadArgument, complaint);
    let mut slot = CcPhotoSlot { member: 5, ..Default::default() };
    let mut camera = CcPhotoCamera::default();
    let mut height = f64::NAN;
    let broken = CcPhotoSite {
        trace: Some(ledge),
        context: (&raw mut height).cast(),
        base: [0.0, -9.0, 0.0],
        yaw: 0.0,
    };
    let inverted = CcPhotoBox { centre: [0.0; 3], extent: [-1.0; 3] };
    unsafe {
        refused(cc_photo_line_up(null(), &PLAIN, 1, &NO_GROUND, &mut slot), "photo is null");
        refused(cc_photo_line_up(photo, null(), 1, &NO_GROUND, &mut slot), "members is null");
        refused(cc_photo_line_up(photo, &PLAIN, 9, &NO_GROUND, &mut slot), "the limit is 8");
        refused(cc_photo_line_up(photo, &PLAIN, 1, null(), &mut slot), "site is null");
        refused(cc_photo_line_up(photo, &PLAIN, 1, &NO_GROUND, null_mut()), "slots is null");
        refused(cc_photo_line_up(photo, &PLAIN, 1, &broken, &mut slot), "traced height is NaN");
        for (body, complaint) in [
            (CcPhotoBody { radius: f64::NAN, ..CAPSULE }, "radius is NaN"),
            (CcPhotoBody { height: f64::NAN, ..CAPSULE }, "height is NaN"),
            (CcPhotoBody { hull_count: 3, ..CAPSULE }, "hull is null"),
            (CcPhotoBody { bounds: &inverted, ..CAPSULE }, "negative size"),
        ] {
            let member = CcPhotoMember { body: &body, ..PLAIN };
            refused(cc_photo_line_up(photo, &member, 1, &NO_GROUND, &mut slot), complaint);
        }
        assert_eq!(cc_photo_line_up(photo, null(), 0, &NO_GROUND, null_mut()), Status::Ok);

        refused(
            cc_photo_fit_camera(photo, &PLAIN, &slot, 1, 0.0, 1.0, &mut camera),
            "slots[0].member is 5",
        );
        slot.member = 0;
        refused(
            cc_photo_fit_camera(photo, &PLAIN, &slot, 1, f64::NAN, 1.0, &mut camera),
            "yaw is NaN",
        );
        refused(
            cc_photo_fit_camera(photo, &PLAIN, &slot, 1, 0.0, 1.0, null_mut()),
            "camera is null",
        );
        refused(
            cc_photo_fit_camera_to_bounds(photo, &inverted, 1, 0.0, 0.0, 1.0, &mut camera),
            "negative size",
        );
        refused(
            cc_photo_fit_camera_to_bounds(photo, null(), 0, 0.0, 0.0, 1.0, &mut camera),
            "boxes is 0",
        );
        cc_photo_free(photo);
    }
    assert_eq!(camera.fov, 0.0);
}
