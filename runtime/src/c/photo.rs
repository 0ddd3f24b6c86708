//! What `curtaincall_photo.h` declares, which also explains each name.

use std::ffi::{c_char, c_void};

use glam::DVec3;

use super::{Failure, Status, give_back, given, given_list, guarded, is_null, list_up_to};
use crate::Pose;
use crate::photo::{
    Approach, ArgumentError, BodyShape, Bounds, Footing, MAX_BOXES, MAX_HULL_CORNERS, MAX_MEMBERS,
    PartyMember, Photo, Shot, Standing,
};

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct CcPhotoBox {
    pub centre: [f64; 3],
    pub extent: [f64; 3],
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CcPhotoBody {
    pub radius: f64,
    pub height: f64,
    pub bounds: *const CcPhotoBox,
    pub hull: *const f64,
    pub hull_count: usize,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CcPhotoMember {
    pub body_type: i64,
    pub role_id: i64,
    pub is_mvp: i32,
    pub body: *const CcPhotoBody,
}

pub type CcPhotoTrace = unsafe extern "C" fn(
    context: *mut c_void,
    start: *const f64,
    length: f64,
    height: *mut f64,
) -> i32;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CcPhotoSite {
    pub base: [f64; 3],
    pub yaw: f64,
    pub trace: Option<CcPhotoTrace>,
    pub context: *mut c_void,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct CcPhotoSlot {
    pub member: u32,
    pub is_grounded: i32,
    pub feet: [f64; 3],
    pub yaw: f64,
    pub riser: f64,
    pub pose: u32,
    pub clip: *const c_char,
    pub clip_time: f64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct CcPhotoCamera {
    pub location: [f64; 3],
    pub pitch: f64,
    pub yaw: f64,
    pub roll: f64,
    pub fov: f64,
    pub aspect: f64,
    pub start_offset: [f64; 3],
    pub move_time: f64,
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cc_photo_load(
    json: *const c_void,
    size: usize,
    photo: *mut *mut Photo,
) -> Status {
    guarded(|| {
        if photo.is_null() {
            return Err(is_null("photo"));
        }
        let loaded = Photo::load(unsafe { given_list(json.cast(), size, "json") }?)?;
        unsafe { give_back(photo, "photo", Box::into_raw(Box::new(loaded))) }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cc_photo_free(photo: *mut Photo) {
    if !photo.is_null() {
        drop(unsafe { Box::from_raw(photo) });
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cc_photo_line_up(
    photo: *const Photo,
    members: *const CcPhotoMember,
    count: usize,
    site: *const CcPhotoSite,
    slots: *mut CcPhotoSlot,
) -> Status {
    guarded(|| {
        let (photo, site) = unsafe { (given(photo, "photo")?, *given(site, "site")?) };
        let party = unsafe { GivenParty::read(members, count) }?;
        if slots.is_null() && count > 0 {
            return Err(is_null("slots"));
        }
        let trace = |start: DVec3, length: f64| {
            // A trace that claims a hit and gives no height is then noticed.
            let mut height = f64::NAN;
            let hit = unsafe {
                site.trace?(site.context, start.to_array().as_ptr(), length, &mut height)
            };
            (hit != 0).then_some(height)
        };
        let members = party.members();
        let standing = photo.line_up(&members, site.base.into(), site.yaw, trace)?;
        for (index, Standing { member, footing, yaw, pose }) in standing.into_iter().enumerate() {
            let (is_grounded, feet) = (footing.grounded.into(), footing.feet.into());
            // Only a tuned body has a clip, so its name lives as long as the photo.
            let start = photo.body_of(&members[member], pose).clip.as_ref();
            let (clip, clip_time) =
                start.map(|it| (it.name.0.as_ptr(), it.secs)).unwrap_or_default();
            let slot = CcPhotoSlot {
                member: member as u32,
                is_grounded,
                feet,
                yaw,
                riser: footing.riser,
                pose: pose as u32,
                clip,
                clip_time,
            };
            unsafe { slots.add(index).write(slot) };
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cc_photo_fit_camera(
    photo: *const Photo,
    members: *const CcPhotoMember,
    slots: *const CcPhotoSlot,
    count: usize,
    yaw: f64,
    screen_aspect: f64,
    camera: *mut CcPhotoCamera,
) -> Status {
    guarded(|| {
        let (photo, party) = unsafe { (given(photo, "photo")?, GivenParty::read(members, count)?) };
        let slots: Vec<_> =
            unsafe { given_list(slots, count, "slots") }?.iter().map(Standing::from).collect();
        let shot = photo.fit_camera(&party.members(), &slots, yaw, screen_aspect)?;
        unsafe { give_back(camera, "camera", camera_of(photo, shot)) }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cc_photo_fit_camera_to_bounds(
    photo: *const Photo,
    boxes: *const CcPhotoBox,
    count: usize,
    mean_radius: f64,
    yaw: f64,
    screen_aspect: f64,
    camera: *mut CcPhotoCamera,
) -> Status {
    guarded(|| {
        let (photo, boxes) =
            unsafe { (given(photo, "photo")?, list_up_to(MAX_BOXES, boxes, count, "boxes")?) };
        let boxes: Vec<_> = boxes.iter().map(Bounds::from).collect();
        let shot = photo.fit_camera_to_bounds(&boxes, mean_radius, yaw, screen_aspect)?;
        unsafe { give_back(camera, "camera", camera_of(photo, shot)) }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cc_photo_camera_at(
    camera: *const CcPhotoCamera,
    seconds: f64,
    location: *mut f64,
) -> Status {
    guarded(|| {
        let pose = unsafe { given(camera, "camera") }?.pose_at(seconds)?;
        unsafe { give_back(location.cast::<[f64; 3]>(), "location", pose.location.into()) }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cc_photo_place_badge(
    photo: *const Photo,
    badge: usize,
    members: *const CcPhotoMember,
    slots: *const CcPhotoSlot,
    count: usize,
    camera: *const CcPhotoCamera,
    seconds: f64,
    screen_aspect: f64,
    edges: *mut f64,
) -> Status {
    guarded(|| {
        let (photo, party) = unsafe { (given(photo, "photo")?, GivenParty::read(members, count)?) };
        let slots: Vec<_> =
            unsafe { given_list(slots, count, "slots") }?.iter().map(Standing::from).collect();
        let pose = unsafe { given(camera, "camera") }?.pose_at(seconds)?;
        let placed = photo.place_badge(badge, &party.members(), &slots, pose, screen_aspect)?;
        if edges.is_null() {
            return Err(is_null("edges"));
        }
        for (index, [min, max]) in placed.into_iter().enumerate() {
            unsafe { edges.cast::<[f64; 4]>().add(index).write([min.x, min.y, max.x, max.y]) };
        }
        Ok(())
    })
}

impl From<&CcPhotoSlot> for Standing {
    fn from(slot: &CcPhotoSlot) -> Self {
        let footing =
            Footing { feet: slot.feet.into(), grounded: slot.is_grounded != 0, riser: slot.riser };
        Self { member: slot.member as usize, footing, yaw: slot.yaw, pose: slot.pose as usize }
    }
}

impl CcPhotoCamera {
    fn pose_at(&self, secs: f64) -> Result<Pose, Failure> {
        let approach = Approach { offset: self.start_offset.into(), secs: self.move_time };
        let location = DVec3::from(self.location) + approach.offset_at(secs);
        if !(location.is_finite() && secs.is_finite()) {
            return Err(Failure::bad_argument(
                "camera or seconds has a value that is not a finite number",
            ));
        }
        Ok(Pose { location, rotation: DVec3::new(self.pitch, self.yaw, self.roll).into() })
    }
}

impl From<ArgumentError> for Failure {
    fn from(error: ArgumentError) -> Self {
        Self::bad_argument(error.0)
    }
}

impl From<&CcPhotoBox> for Bounds {
    fn from(given: &CcPhotoBox) -> Self {
        let [centre, extent] = [given.centre, given.extent].map(DVec3::from);
        Self { min: centre - extent, max: centre + extent }
    }
}

fn camera_of(photo: &Photo, Shot { pose, approach, .. }: Shot) -> CcPhotoCamera {
    let lens = &photo.data().camera;
    CcPhotoCamera {
        location: pose.location.into(),
        pitch: pose.rotation.pitch,
        yaw: pose.rotation.yaw,
        roll: pose.rotation.roll,
        fov: lens.fov,
        aspect: lens.aspect,
        start_offset: approach.offset.into(),
        move_time: approach.secs,
    }
}

/// The caller's members, each with a copy of the body that it gave.
struct GivenParty(Vec<(CcPhotoMember, Option<BodyShape>)>);

impl GivenParty {
    unsafe fn read(members: *const CcPhotoMember, count: usize) -> Result<Self, Failure> {
        let with_body = |member: &CcPhotoMember| {
            let body = unsafe { member.body.as_ref().map(|body| read_body(body)) };
            Ok((*member, body.transpose()?))
        };
        let members = unsafe { list_up_to(MAX_MEMBERS, members, count, "members") }?;
        members.iter().map(with_body).collect::<Result<_, _>>().map(Self)
    }

    fn members(&self) -> Vec<PartyMember<'_>> {
        let members = self.0.iter().map(|(member, body)| PartyMember {
            body_type: member.body_type,
            role_id: member.role_id,
            is_mvp: member.is_mvp != 0,
            body: body.as_ref(),
        });
        members.collect()
    }
}

unsafe fn read_body(body: &CcPhotoBody) -> Result<BodyShape, Failure> {
    let corners = unsafe {
        list_up_to(MAX_HULL_CORNERS, body.hull.cast::<[f64; 3]>(), body.hull_count, "hull")
    }?;
    let hull: Vec<_> = corners.iter().copied().map(DVec3::from).collect();
    let mut shape = if hull.is_empty() && body.height > 0.0 {
        BodyShape::capsule(body.radius, body.height)
    } else {
        // A height that no capsule has is kept as it is, so that it is refused.
        let bounds = Bounds::around(hull.iter().copied());
        BodyShape {
            radius: body.radius,
            height: body.height,
            bounds,
            has_own_bounds: false,
            hull,
            clip: None,
        }
    };
    if let Some(own) = unsafe { body.bounds.as_ref() } {
        (shape.bounds, shape.has_own_bounds) = (own.into(), true);
    }
    Ok(shape)
}
