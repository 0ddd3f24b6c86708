//! The pieces that panels are built from. None knows of a panel, of the app or of the project.

pub mod chart;
pub mod clipboard;
mod clock;
mod color_picker;
mod context;
pub mod curve_editor;
mod editors;
pub mod form;
pub mod heat_map;
pub mod histogram;
mod parts;
pub mod party_list;
mod picker;
pub mod theme;

pub use clock::Clock;
pub use context::{WidgetCommand, WidgetContext, WidgetReply};
pub use editors::{SettingEditor, short_number, word_list};
pub use form::Form;
pub use parts::{
    caution, cell, icon_button, named, note, note_the_rest, readout, settings_menu, show_each,
};
pub use picker::{Picker, Question};
