//! Starts the user's own ffmpeg or ffprobe.

use std::process::Command;

#[cfg(windows)]
pub fn command(program: &str) -> Command {
    use std::os::windows::process::CommandExt;
    // Without this flag, a console window would open for it.
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    let mut command = Command::new(program);
    command.creation_flags(CREATE_NO_WINDOW);
    command
}

#[cfg(not(windows))]
pub fn command(program: &str) -> Command {
    // An app that Finder starts does not have Homebrew's folders on its PATH.
    let mut from_homebrew = ["/opt/homebrew/bin", "/usr/local/bin"]
        .into_iter()
        .map(|folder| std::path::Path::new(folder).join(program));
    Command::new(
        from_homebrew
            .find(|path| cfg!(target_os = "macos") && path.is_file())
            .unwrap_or(program.into()),
    )
}
