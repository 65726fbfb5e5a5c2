//! The checker against cozy-chess, a move generator that has nothing in common with it.

use cozy_chess::{BitBoard, Color, Square};

use crate::kernel::check::position::Position;
use crate::kernel::model::{Cell, Placed};
use crate::testing::{model, random};

fn cell(square: Square) -> Cell {
    Cell::flat(square.rank() as i32 + 1, square.file() as i32 + 1)
}

fn attacks(letter: char, from: Square, obstacles: BitBoard) -> BitBoard {
    let rook = cozy_chess::get_rook_moves(from, obstacles);
    let bishop = cozy_chess::get_bishop_moves(from, obstacles);
    match letter {
        'K' | 'k' => cozy_chess::get_king_moves(from),
        'Q' | 'q' => rook | bishop,
        'R' | 'r' => rook,
        'B' | 'b' => bishop,
        'N' | 'n' => cozy_chess::get_knight_moves(from),
        'P' => cozy_chess::get_pawn_attacks(from, Color::White),
        'p' => cozy_chess::get_pawn_attacks(from, Color::Black),
        'o' => BitBoard::EMPTY,
        _ => panic!("{letter} is not a chessman"),
    }
}

#[test]
fn attacks_on_random_positions_are_those_of_chess() {
    let chessmen = ["king", "queen", "rook", "bishop", "knight", "pawn"];
    let pieces = chessmen.map(|name| format!("{name}, black_{name}")).join(", ");
    for blocking in [true, false] {
        let model = model(&format!("board: 8\npieces: [{pieces}, blocker]\nblocking: {blocking}"));
        let types: Vec<_> = model.piece_ids().collect();
        for seed in random::seeds(2000) {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut squares = Square::ALL;
            rng.shuffle(&mut squares);
            let squares = &squares[..rng.usize(..=40)];
            let place = |&square| Placed::new(cell(square), types[rng.usize(..types.len())]);
            let placed: Vec<Placed> = squares.iter().map(place).collect();
            let standing = || squares.iter().copied().zip(placed.iter().copied());
            let obstacles =
                standing().filter(|(_, one)| blocking || model.piece(one.piece).blocker);
            let obstacles: BitBoard = obstacles.map(|(square, _)| square).collect();

            let mut attackers = [0; 64];
            let mut pairs = Vec::new();
            for (from, attacker) in standing() {
                let reached = attacks(model.piece(attacker.piece).letter, from, obstacles);
                for to in reached {
                    attackers[model.board.index(cell(to))] += 1;
                }
                let targets = standing().filter(|(to, _)| reached.has(*to));
                pairs.extend(targets.map(|(_, target)| (attacker, target)));
            }
            pairs.sort_unstable();

            let position = Position::new(model.setting(), &placed.iter().copied().collect());
            assert_eq!(Vec::from_iter(position.attacks()), pairs, "seed {seed}");
            assert_eq!(
                std::array::from_fn(|index| position.attackers(index)),
                attackers,
                "seed {seed}"
            );
        }
    }
}
