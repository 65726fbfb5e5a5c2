//! The `bezzel` program.

fn main() -> std::process::ExitCode {
    bezzel::cli::main()
}
