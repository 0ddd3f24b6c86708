//! The pieces that panels are built from. None knows of a panel, of the app or of the project.

pub mod chart;
pub mod clipboard;
mod color_picker;
pub mod context;
pub mod curve_editor;
pub mod editors;
pub mod form;
pub mod heat_map;
pub mod histogram;
pub mod parts;
pub mod party_list;
pub mod picker;
pub mod theme;
pub mod timeline;
