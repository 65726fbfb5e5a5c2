//! The `bezzel` program.

fn main() {
    bezzel::cli::main()
}
