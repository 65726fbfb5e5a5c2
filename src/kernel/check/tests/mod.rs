//! Boards that the checker must reject, each beside a twin that it must accept.

mod chess;
mod moves;
mod rules;
mod screened;
mod standing;
mod whole_board;

use super::check;
use crate::testing::{board, model};

/// Asserts that the board has exactly these violations, each as `kind: message`. None means valid.
#[track_caller]
fn assert_verdict(yaml: &str, text: &str, expected: &[&str]) {
    let model = model(yaml);
    let violations =
        check(&model, &board(&model, text)).err().into_iter().flat_map(|r| r.violations);
    let found: Vec<String> =
        violations.map(|one| format!("{}: {}", one.kind(), one.message(&model))).collect();
    assert_eq!(found, expected, "{yaml}\n{text}");
}
