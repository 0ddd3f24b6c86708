//! Curtain Call previews the end of a co-op dungeon run in an Unreal game: the line-up, the
//! computed group photo and the damage numbers.
//!
//! The stable interface is the `curtaincall` command, its JSON and the scene file.
//! `docs/architecture.md` maps the code.

mod assets;
mod cli;
mod clip;
mod color;
mod files;
mod frame;
mod framing;
mod handoff;
mod import;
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
mod window;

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
