//! The C interface, which the headers in `include` declare. It is the crate's only `unsafe`.
//!
//! Every pointer is checked for null. That it points at what the header says is the caller's promise.
#![allow(unsafe_code)]
#![allow(clippy::missing_safety_doc, reason = "the headers say what each pointer must be")]

pub mod photo;
pub mod popups;

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::data::DataError;

/// `CcStatus` in the header.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Ok = 0,
    BadArgument = 1,
    BadData = 2,
    MissingWord = 3,
    /// A fault of the runtime's own, which was caught.
    Fault = 4,
}

/// A status other than `Ok`, with its message.
struct Failure(Status, String);

impl Failure {
    fn bad_argument(why: impl Into<String>) -> Self {
        Self(Status::BadArgument, why.into())
    }
}

impl From<DataError> for Failure {
    fn from(error: DataError) -> Self {
        Self(Status::BadData, error.0)
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

#[unsafe(no_mangle)]
pub extern "C" fn cc_last_error() -> *const c_char {
    LAST_ERROR.with_borrow(|message| message.as_ptr())
}

/// Runs the body of an exported function, so that no panic leaves it.
fn guarded(body: impl FnOnce() -> Result<(), Failure>) -> Status {
    let fault = |_| {
        Err(Failure(Status::Fault, "the runtime met a fault of its own; please report it".into()))
    };
    let Err(Failure(status, message)) = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(fault)
    else {
        return Status::Ok;
    };
    LAST_ERROR.set(CString::new(message.replace('\0', " ")).unwrap_or_default());
    status
}

fn is_null(name: &str) -> Failure {
    Failure::bad_argument(format!("{name} is null"))
}

unsafe fn given<'a, T>(pointer: *const T, name: &str) -> Result<&'a T, Failure> {
    unsafe { pointer.as_ref() }.ok_or_else(|| is_null(name))
}

/// Writes a result where the caller asked for it, without reading what was there.
unsafe fn give_back<T>(pointer: *mut T, name: &str, value: T) -> Result<(), Failure> {
    if pointer.is_null() {
        return Err(is_null(name));
    }
    unsafe { pointer.write(value) };
    Ok(())
}

/// With a count of 0, the pointer may be null.
unsafe fn given_list<'a, T>(
    pointer: *const T,
    count: usize,
    name: &str,
) -> Result<&'a [T], Failure> {
    // A failed read gives a size of -1, which is more than any list can have.
    unsafe { list_up_to(isize::MAX as usize / size_of::<T>(), pointer, count, name) }
}

/// A wild count is refused before anything is read.
unsafe fn list_up_to<'a, T>(
    limit: usize,
    pointer: *const T,
    count: usize,
    name: &str,
) -> Result<&'a [T], Failure> {
    match (count, pointer.is_null()) {
        _ if count > limit => Err(Failure::bad_argument(format!(
            "{name} has {count} items, and the limit is {limit}"
        ))),
        (0, _) => Ok(&[]),
        (_, true) => Err(is_null(name)),
        _ => Ok(unsafe { std::slice::from_raw_parts(pointer, count) }),
    }
}

unsafe fn given_text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str, Failure> {
    let text = unsafe { CStr::from_ptr(given(pointer, name).map(|_| pointer)?) };
    text.to_str().map_err(|_| Failure::bad_argument(format!("{name} is not UTF-8")))
}
