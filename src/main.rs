fn main() -> std::process::ExitCode {
    curtaincall::run()
}
