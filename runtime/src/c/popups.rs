//! The functions of `curtaincall_popups.h`.

use std::ffi::{c_char, c_void};
use std::sync::{Mutex, MutexGuard, PoisonError};

use bytemuck::Pod;
use glam::{DVec3, uvec2};

use super::{Failure, Status, give_back, given, given_list, given_text, guarded, is_null};
use crate::Pose;
use crate::popups::gpu::{PopupRecord, RECORDS_PER_ROW};
use crate::popups::{
    Camera, GameHit, HitSender, PackedPopup, PopupError, PopupFiles, Popups, SLOTS_PER_ROW,
    StandingBody, Tag, Target,
};

/// A material can only read floats, so each table is given as pixels of four 16-bit channels.
const BYTES_PER_PIXEL: usize = 8;

pub struct CcPopups {
    /// Pushing never waits for a tick.
    sender: HitSender,
    ticked: Mutex<(Popups, Vec<CcRegion>)>,
}

impl CcPopups {
    fn lock(&self) -> MutexGuard<'_, (Popups, Vec<CcRegion>)> {
        self.ticked.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[repr(C)]
pub struct CcPopupFiles {
    pub popups: *const u8,
    pub popups_size: usize,
    pub glyphs: *const u8,
    pub glyphs_size: usize,
}

#[repr(C)]
pub struct CcCamera {
    pub location: [f64; 3],
    pub rotation: [f64; 3],
    pub fov: f64,
    pub width: u32,
    pub height: u32,
    pub hud: *const [f32; 4],
    pub hud_count: usize,
}

#[repr(C)]
pub struct CcTable {
    pub pixels: *const c_void,
    pub width: u32,
    pub height: u32,
}

impl CcTable {
    fn of<T: Pod>(items: &[T], per_row: usize) -> Self {
        let width = (per_row * size_of::<T>() / BYTES_PER_PIXEL) as u32;
        Self { pixels: items.as_ptr().cast(), width, height: (items.len() / per_row) as u32 }
    }
}

#[repr(C)]
pub struct CcRegion {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

#[repr(C)]
pub struct CcDraw {
    pub frame: CcTable,
    pub records: CcTable,
    pub looks: CcTable,
    pub glyphs: CcTable,
    pub phrases: CcTable,
    pub changed: *const CcRegion,
    pub changed_count: usize,
    pub log: *const u8,
    pub log_size: usize,
    pub revision: u32,
    pub quad_count: u32,
    pub live_count: u32,
    pub is_behind_geometry: u32,
}

impl From<PopupError> for Failure {
    fn from(error: PopupError) -> Self {
        let status = match error {
            PopupError::BadArgument(_) => Status::BadArgument,
            PopupError::BadData(_) => Status::BadData,
            PopupError::MissingWord(_) => Status::MissingWord,
        };
        Self(status, error.to_string())
    }
}

unsafe fn given_files<'a>(files: *const CcPopupFiles) -> Result<PopupFiles<'a>, Failure> {
    unsafe {
        let files = given(files, "files")?;
        Ok(PopupFiles {
            popups: given_list(files.popups, files.popups_size, "files.popups")?,
            glyphs: given_list(files.glyphs, files.glyphs_size, "files.glyphs")?,
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cc_popups_new(
    files: *const CcPopupFiles,
    most_live: u32,
    out: *mut *mut CcPopups,
) -> Status {
    guarded(|| unsafe {
        give_back(out, "out", std::ptr::null_mut())?;
        let popups = Popups::new(given_files(files)?, most_live as usize)?;
        let handle =
            CcPopups { sender: popups.sender().clone(), ticked: Mutex::new((popups, Vec::new())) };
        give_back(out, "out", Box::into_raw(Box::new(handle)))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cc_popups_free(popups: *mut CcPopups) {
    if !popups.is_null() {
        drop(unsafe { Box::from_raw(popups) });
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cc_popups_reload(
    popups: *const CcPopups,
    files: *const CcPopupFiles,
) -> Status {
    guarded(|| unsafe { Ok(given(popups, "popups")?.lock().0.reload(given_files(files)?)?) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cc_popups_tag(
    popups: *const CcPopups,
    column: *const c_char,
    value: *const c_char,
    out: *mut Tag,
) -> Status {
    guarded(|| unsafe {
        let tag = given(popups, "popups")?
            .sender
            .tag(given_text(column, "column")?, given_text(value, "value")?)?;
        give_back(out, "out", tag)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cc_popups_push(popups: *const CcPopups, hit: *const GameHit) -> Status {
    guarded(|| unsafe { Ok(given(popups, "popups")?.sender.push(given(hit, "hit")?)?) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cc_popups_push_packed(
    popups: *const CcPopups,
    place: *const [f64; 3],
    packed: *const PackedPopup,
    target: u64,
) -> Status {
    guarded(|| unsafe {
        Ok(given(popups, "popups")?.sender.push_packed(
            *given(place, "place")?,
            *given(packed, "packed")?,
            target,
        )?)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cc_popups_clear(popups: *const CcPopups) -> Status {
    guarded(|| {
        unsafe { given(popups, "popups") }?.lock().0.clear();
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cc_popups_set_bodies(
    popups: *const CcPopups,
    bodies: *const StandingBody,
    count: usize,
) -> Status {
    guarded(|| {
        let (popups, bodies) =
            unsafe { (given(popups, "popups")?, given_list(bodies, count, "bodies")?) };
        if !bodies.iter().all(|body| body.centre.is_finite() && body.half_size.is_finite()) {
            return Err(Failure::bad_argument("a body has a number that is not finite"));
        }
        bodies.clone_into(&mut popups.lock().0.bodies);
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cc_popups_set_targets(
    popups: *const CcPopups,
    targets: *const Target,
    count: usize,
) -> Status {
    guarded(|| {
        let (popups, targets) =
            unsafe { (given(popups, "popups")?, given_list(targets, count, "targets")?) };
        if !targets.iter().all(|target| target.place.abs().cmplt(DVec3::splat(1e15)).all()) {
            return Err(Failure::bad_argument("a target's place is not a number that can be used"));
        }
        popups.lock().0.set_targets(targets);
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cc_popups_set_logging(popups: *const CcPopups, is_on: i32) -> Status {
    guarded(|| {
        unsafe { given(popups, "popups") }?.lock().0.is_logging = is_on != 0;
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cc_popups_tick(
    popups: *const CcPopups,
    now: f64,
    camera: *const CcCamera,
    out: *mut CcDraw,
) -> Status {
    const PIXELS_PER_RECORD: usize = size_of::<PopupRecord>() / BYTES_PER_PIXEL;
    guarded(|| {
        if out.is_null() {
            return Err(is_null("out"));
        }
        let (popups, camera) = unsafe { (given(popups, "popups")?, given(camera, "camera")?) };
        let boxes = unsafe { given_list(camera.hud, camera.hud_count, "camera.hud") }?;
        let camera = Camera {
            pose: Pose {
                location: camera.location.into(),
                rotation: DVec3::from(camera.rotation).into(),
            },
            fov: camera.fov,
            size_px: uvec2(camera.width, camera.height),
            hud: (!camera.hud.is_null()).then_some(boxes),
        };
        let (popups, regions) = &mut *popups.lock();
        let ticked = popups.tick(now, &camera);

        let draw = popups.draw();
        regions.clear();
        regions.extend(draw.changed.iter().map(|patch| CcRegion {
            x: (patch.column * PIXELS_PER_RECORD) as u32,
            y: patch.row as u32,
            width: (patch.columns * PIXELS_PER_RECORD) as u32,
            height: patch.rows as u32,
        }));
        let result = CcDraw {
            frame: CcTable::of(std::slice::from_ref(draw.frame), 1),
            records: CcTable::of(draw.records, RECORDS_PER_ROW),
            looks: CcTable::of(draw.looks, 1),
            glyphs: CcTable::of(draw.glyphs, 1),
            phrases: CcTable::of(draw.phrases, SLOTS_PER_ROW),
            changed: regions.as_ptr(),
            changed_count: regions.len(),
            log: draw.log.as_ptr(),
            log_size: draw.log.len(),
            revision: draw.revision,
            quad_count: draw.quad_count,
            live_count: draw.frame.live_count,
            is_behind_geometry: draw.is_behind_geometry.into(),
        };
        unsafe { give_back(out, "out", result) }?;
        Ok(ticked?)
    })
}
