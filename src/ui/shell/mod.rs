//! The parts of the window that are the same in every workspace.

pub mod about;
pub mod deadline;
pub mod jobs;
pub mod menu_bar;
pub mod notices;
pub mod palette;
pub mod place_banners;
pub mod replies;
pub mod resizable;
pub mod setting_search;
pub mod shortcuts;
pub mod status;

mod verdict_corner;
