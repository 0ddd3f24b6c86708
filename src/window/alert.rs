//! A message box for an error that ends the program, where a double-click leaves nobody to read it.

use std::io::IsTerminal;

use crate::base::problem::Problem;

pub fn of_failed_window(problem: &Problem) {
    if cfg!(windows) || (cfg!(target_os = "macos") && !std::io::stderr().is_terminal()) {
        show(problem);
    }
}

/// A script may meet this error too, so there is a box only where there is no standard error at all.
pub fn of_bad_scene(problem: &Problem) {
    #[cfg(windows)]
    let is_unheard = std::os::windows::io::AsRawHandle::as_raw_handle(&std::io::stderr()).is_null();
    #[cfg(not(windows))]
    let is_unheard = false;
    if is_unheard {
        show(problem);
    }
}

fn show(problem: &Problem) {
    rfd::MessageDialog::new().set_title("Curtain Call").set_description(problem.to_string()).show();
}
