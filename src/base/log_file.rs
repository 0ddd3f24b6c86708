//! The log to send with a bug report. It lies beside the preferences.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

const NAME: &str = "curtaincall.log";
/// Someone who has seen a crash opens the window again before they look for the log.
const EARLIER_NAME: &str = "curtaincall.previous.log";
/// Our own news, and only the warnings of the libraries. `CURTAINCALL_LOG` overrides it.
const USUAL_FILTER: &str = "warn,curtaincall=info";

pub fn path_in(folder: &Path) -> PathBuf {
    folder.join(NAME)
}

pub fn version_and_system() -> String {
    format!("{} on {} {}", env!("CARGO_PKG_VERSION"), std::env::consts::OS, std::env::consts::ARCH)
}

/// Makes the `log` macros, and any panic, write to a new file in `folder`.
pub fn start(folder: &Path) -> io::Result<()> {
    let path = path_in(folder);
    fs::create_dir_all(folder)?;
    if path.exists() {
        fs::rename(&path, folder.join(EARLIER_NAME))?;
    }
    env_logger::Builder::from_env(
        env_logger::Env::new().filter_or("CURTAINCALL_LOG", USUAL_FILTER),
    )
    .target(env_logger::Target::Pipe(Box::new(File::create(path)?)))
    .try_init()
    .map_err(io::Error::other)?;

    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        log::error!("{panic}\n{}", std::backtrace::Backtrace::force_capture());
        usual_hook(panic);
    }));
    log::info!("Curtain Call {}", version_and_system());
    Ok(())
}
