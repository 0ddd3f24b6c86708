// For the copy in the Windows archive that is double-clicked: see `scripts/package`.
#![cfg_attr(no_console, windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    curtaincall::run()
}
