//! Curtain Call previews the end of a co-op dungeon run in an Unreal game. This library has the
//! game's rules without the window, for tools and build checks of your own.
//!
//! | For | Use |
//! | --- | --- |
//! | The line-up | [`Scene::line_up`] |
//! | The photo's framing | [`Scene::photo`], [`Scene::sweep`] |
//! | The popup rules | [`Scene::popup`] |
//! | Unreal's files | [`Table`], [`Curve`] |
//!
//! ```
//! let mut scene = curtaincall::Scene::demo();
//! assert!(scene.sweep()?.cropped > 0);
//! scene.set("camera.fit", "exact")?;
//! assert_eq!(scene.sweep()?.cropped, 0);
//! # Ok::<(), curtaincall::Error>(())
//! ```
#![cfg_attr(not(feature = "internals"), warn(missing_docs))]

mod api;
mod assets;
mod cli;
mod clip;
mod color;
mod files;
mod frame;
mod framing;
mod handoff;
mod import;
mod language;
mod popup;
mod preview;
mod problem;
mod progress;
mod readability;
mod render;
mod report;
mod run;
mod scene;
mod show;
mod stage;
mod tables;
mod time;
mod ui;
mod unreal;
mod watch;
mod window;

pub use api::*;
pub use cli::run;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! expose {
        ($($name:ident),*) => {$(pub mod $name { pub use crate::$name::*; })*};
    }
    expose!(
        assets,
        clip,
        color,
        frame,
        files,
        language,
        framing,
        import,
        popup,
        report,
        preview,
        problem,
        progress,
        render,
        run,
        scene,
        show,
        stage,
        handoff,
        tables,
        time,
        ui,
        unreal,
        readability
    );
}
