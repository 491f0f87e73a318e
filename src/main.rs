//! The `gridreel` program.

fn main() -> std::process::ExitCode {
    gridreel::run_program(std::env::args_os()).into()
}
