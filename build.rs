//! Rebuilds the crate when a bundled file is added or changed, which `include_dir` cannot see.

fn main() {
    println!("cargo::rerun-if-changed=models");
}
