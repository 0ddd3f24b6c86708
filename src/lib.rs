//! Curtain Call previews the end of a co-op dungeon run in an Unreal game. This library has the
//! game's rules without the window, for tools and build checks of your own.
//!
//! | For | Use |
//! | --- | --- |
//! | The verdict | [`Scene::check`] |
//! | The line-up | [`Scene::line_up`] |
//! | The photo's framing | [`Scene::photo`], [`Scene::check_photo`] |
//! | The popup rules | [`Scene::popup`] |
//! | Unreal's files | [`Table`], [`Curve`] |
//!
//! ```
//! let mut scene = curtaincall::Scene::demo();
//! assert!(scene.check_photo()?.flawed > 0);
//! scene.set("camera.fit", "adaptive")?;
//! assert_eq!(scene.check_photo()?.flawed, 0);
//! # Ok::<(), curtaincall::Error>(())
//! ```
#![cfg_attr(not(feature = "internals"), warn(missing_docs))]

// Each of these uses only the ones before it. `docs/architecture.md` says what each is for.
mod base;

mod formats;

mod scene;

mod world;

mod lettering;

mod popup;

mod sim;

mod analysis;

mod wording;

mod project;

mod frame;

mod render;

mod checks;

mod export;

// The ways in.
mod api;
mod cli;
mod ui;
mod window;

pub use api::{
    Curve, DungeonCheck, Error, HitKind, PartStatus, Photo, PhotoCheck, Popup, PopupStyle, Scene,
    ScreenReach, Slot, Table, TableRow, Verdict,
};
pub use cli::run;

/// The private modules, for this package's own tests and benchmarks. It is not a stable interface.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! expose {
        ($($name:ident),*) => {$(pub mod $name { pub use crate::$name::*; })*};
    }
    expose!(
        base, formats, scene, world, lettering, popup, sim, analysis, wording, project, frame,
        render, checks, export, ui
    );
}
