//! The popups' C functions, called as a game calls them. The sample game tests the rest of them.
#![allow(unsafe_code)]

use std::ptr::null_mut;

use curtaincall_runtime::c::Status;
use curtaincall_runtime::c::popups::{CcPopupFiles, cc_popups_new};

#[test]
fn the_size_that_a_failed_read_gives_is_refused() {
    let text = b"{}".as_ptr();
    let files =
        CcPopupFiles { popups: text, popups_size: usize::MAX, glyphs: text, glyphs_size: 2 };
    let mut popups = null_mut();
    assert_eq!(unsafe { cc_popups_new(&files, 1, &mut popups) }, Status::BadArgument);
    assert!(popups.is_null());
}
