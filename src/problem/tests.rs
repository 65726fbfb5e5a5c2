//! A problem against the model that it is lowered from, and against the problems that are cut from it.

use super::cut::{Block, Cut};
use super::lower;
use crate::kernel::check::check;
use crate::kernel::model::{Placed, Placement};
use crate::testing::random::planted::MODELS;

#[test]
fn a_problem_judges_boards_as_the_checker_does() {
    let mut verdicts = [0, 0];
    for (seed, case) in (0..).zip(MODELS.iter()) {
        let problem = lower(&case.model).unwrap();
        let pieces = case.board.placement().pieces();
        let mut boards = vec![case.board.placement().clone()];
        for changed in 0..pieces.len().min(8) {
            let mut fewer = pieces.to_vec();
            let gone = fewer.remove(changed);
            boards.push(Placement::from_iter(fewer.clone()));
            let cell = problem.board.cell((seed + 7 * changed) % problem.board.positions());
            boards.push(fewer.into_iter().chain([Placed::new(cell, gone.piece)]).collect());
        }
        for board in boards {
            let expected = check(&case.model, &board).ok().map(|board| board.value().clone());
            let value = problem.score(&board).map(|score| problem.objective.value(score));
            assert_eq!(value, expected, "{board:?} of\n{case}");
            verdicts[usize::from(value.is_some())] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 200), "{verdicts:?}");
}

#[test]
fn a_valid_board_is_valid_on_every_block() {
    for (seed, case) in (0..).zip(MODELS.iter()) {
        let whole = lower(&case.model).unwrap();
        // Tilings decline these, since the walls round a block need not stop such a move.
        if whole.pieces.iter().any(|piece| !piece.screened.is_empty()) {
            continue;
        }
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in 0..10 {
            let sides = whole.board.sides();
            let size = sides.map(|side| random.i32(1..=side));
            let origin = [0, 1, 2].map(|axis| {
                let may_wrap = whole.board.wraps(axis) && size[axis] < sides[axis];
                random.i32(0..=if may_wrap { sides[axis] - 1 } else { sides[axis] - size[axis] })
            });
            let cut = Cut::block(&whole, Block { origin, size }, random.bool());
            let mut pieces = Vec::new();
            for cell in cut.board.cell_indices() {
                let source = whole.board.cell(cut.source(cell).unwrap());
                let piece = case.board.placement().at(source);
                pieces.extend(piece.map(|piece| Placed::new(cut.board.cell(cell), piece)));
            }
            let score = whole.within(&cut).score(&Placement::from_iter(pieces));
            assert!(score.is_some(), "the block at {origin:?} of {size:?} of\n{case}");
        }
    }
}
