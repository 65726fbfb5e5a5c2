//! The programs in `examples`, which a plain `cargo test` builds.

use std::path::Path;
use std::process::Command;

use sha2::{Digest, Sha256};

fn output_of(name: &str) -> String {
    let path = Path::new(env!("CARGO_BIN_EXE_bezzel")).with_file_name("examples").join(name);
    let output = Command::new(path).output().expect("build the examples, as `just test` does");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// They stand for the programs that were written against the first release, so they must not change.
#[test]
fn the_first_release_s_examples_work_unchanged() {
    // The counts are OEIS A000170 and A002562.
    for (name, digest, line) in [
        ("count_queens", "4364f634e4eb4180", "n = 10: 724 placements in 92 classes"),
        (
            "solve_and_check",
            "22aaad3f781eb348",
            "ours is not valid: knight on b3 attacks rook on a1",
        ),
        ("watch_a_sweep", "85e5774566287db5", "n = 9: "),
    ] {
        let source = std::fs::read(format!("examples/{name}.rs")).unwrap();
        assert!(format!("{:x}", Sha256::digest(source)).starts_with(digest), "{name} has changed");
        let output = output_of(name);
        assert!(output.contains(line), "{output}");
    }
}

#[test]
fn a_model_in_code_is_solved_checked_and_read_back() {
    let output = output_of("model_in_code");
    for line in ["rider has 8 leaps and 8 rides", "optimal", "b1 attacks c3", "| 8 | optimal |"] {
        assert!(output.contains(line), "{output}");
    }
}

#[test]
fn rows_of_one_s_own_change_the_board() {
    let output = output_of("own_rows");
    let rows = output.lines().filter_map(|line| line.find('Q'));
    let queens: Vec<(i32, i32)> = (0..).zip(rows.map(|column| column as i32)).collect();
    assert_eq!(queens.len(), 8, "{output}");
    for (a, b, c) in (0..8).flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| (a, b, c)))) {
        let [a, b, c] = [a, b, c].map(|index| queens[index]);
        assert_ne!((b.0 - a.0) * (c.1 - a.1), (c.0 - a.0) * (b.1 - a.1), "{output}");
    }
}
