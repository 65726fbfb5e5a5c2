//! The `bezzel` program. Its code is the library's module `cli`, so that Python can run it too.

fn main() {
    bezzel::cli::run(std::env::args_os().collect())
}
