//! Parts of panels that several folders use. Unlike the widgets, they know of the scene and the run.

pub mod close_up_keys;
pub mod cues;
pub mod entry_list;
pub mod inspection;
pub mod linked_table;
pub mod markers;
pub mod part_status;
pub mod setting_changes;
pub mod text_table;
pub mod thumbnail;
pub mod ui_rects;
pub mod value_list;
