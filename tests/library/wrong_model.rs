//! A board that is given to another model than its own.

use bezzel::{Judgement, ListFormat, Picture, Placement, Violation, check, diagram, read_board};

use crate::{bundled, model, number};

#[test]
fn a_type_that_the_model_lacks_is_a_violation_and_never_another_type() {
    let mixed = bundled("mixed", 8);
    let rooks = bundled("rooks", 4);
    for text in ["Pa1 Nh8", "Ka1"] {
        let board = read_board(&mixed, text).unwrap();
        let copied: Placement = board.pieces().iter().copied().collect();
        for board in [&board, &copied] {
            let rejected = check(&rooks, board).unwrap_err();
            assert!(matches!(rejected.violations()[0], Violation::UnknownType { .. }));
            assert_eq!(
                rejected.messages(&rooks)[0],
                "the piece on a1 is of a type that this model lacks"
            );
            assert_eq!(rooks.piece_name(board.pieces()[0]), "?");
            assert!(Picture::of(&rooks, [(String::new(), board)]).is_err());
            assert!(Judgement::new(&rooks, board).picture().svg().unwrap().contains("invalid"));
        }
    }
}

#[test]
fn types_go_by_their_names() {
    let one = model("{board: 4, pieces: [rook, king]}");
    let other = model("{board: 5, pieces: [king, rook], maximize: rook}");
    let board = check(&other, &read_board(&one, "Ra1 Rb2 Kd4").unwrap()).unwrap();
    assert_eq!((board.value(), diagram(&one, &board).matches('R').count()), (&number(2), 2));
}

#[test]
fn nothing_panics_on_the_results_of_another_model() {
    let large = model("{board: 9, pieces: [rook, king, pawn], require: [king = 1 in row 9]}");
    let small = bundled("queens", 2);
    let valid = check(&large, &read_board(&large, "Pa1 Ki9").unwrap()).unwrap();
    let rejected = check(&large, &read_board(&large, "Ra1 Pa9").unwrap()).unwrap_err();
    assert!(diagram(&small, &valid).contains('?'));
    assert_eq!(rejected.messages(&small).len(), 2);
    let list = ListFormat::new(&small);
    assert!(
        list.text(1, &valid).contains('?') && list.picture(std::slice::from_ref(&valid)).is_err()
    );
    assert!(serde_json::to_string(&list.json(&valid)).unwrap().contains("\"?\""));
}
