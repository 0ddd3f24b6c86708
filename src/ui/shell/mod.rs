//! The parts of the window that are the same in every workspace.

pub mod first_hint;
pub mod menu_bar;
pub mod menu_command;
pub mod notices;
pub mod palette;
pub mod place_banners;
pub mod resizable;
pub mod status;
