//! The interface: [`App`] shows the panels, and carries out their commands.
//!
//! A panel is a struct with private state, or a function if it needs none. It is shown with a
//! [`context::PanelContext`], in which it reads the project, edits drafts of the scene and the preferences, and
//! sends commands for everything else. It cannot reach another panel. A widget is given the part of
//! that context which is a [`widgets::WidgetContext`]. Nothing here knows of winit.
//!
//! | To add | Write | And list it in |
//! | --- | --- | --- |
//! | A tab | a [`workspace::TabId`] and a [`tabs::TabPanel`] | its workspace's `mod.rs` |
//! | A group of settings | a function | its workspace's `inspector.rs` |
//! | A dialog | a [`dialog::Dialog`] | nothing: send [`command::PanelCommand::OpenDialog`] |
//! | A menu item | a [`MenuCommand`], and its arm in `app/menu.rs` | `shell/menu_bar.rs` |

mod app;
mod background;
mod command;
mod common;
mod context;
mod dialog;
mod files;
mod language;
mod line_up;
mod menu_command;
mod panels;
mod pictures;
mod popups;
mod selection;
mod sequence;
mod shell;
mod tabs;
mod timeline;
mod tool;
mod user_state;
mod viewport;
mod widgets;
mod workspace;

pub use app::{App, WindowRequest};
#[cfg(feature = "internals")]
pub use command::PanelCommand;
pub use menu_command::MenuCommand;
pub use user_state::{UserState, WindowPlacement};
pub use widgets::theme::install as install_theme;
#[cfg(feature = "internals")]
pub use workspace::{Subject, TabId, Workspace};
