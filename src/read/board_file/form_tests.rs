//! Boards as other programs write them.

use super::read_board;
use super::tests::{assert_reads, assert_refuses};
use crate::read::Source;
use crate::testing::model;

const QUEENS: &str = "board: 4\npieces: [queen]";
/// With the top row first, the columns are 2, 4, 1 and 1.
const BOARD: &str = "queen@a1 queen@a2 queen@d3 queen@b4";

fn notes(yaml: &str, text: &str) -> String {
    read_board(&model(yaml), &Source::new("board.txt", text)).unwrap().notes.join("\n")
}

#[test]
fn a_matrix_of_zeros_and_ones_is_a_board_of_one_type() {
    let forms = [
        "0 1 0 0\n0 0 0 1\n1 0 0 0\n1 0 0 0\n",
        "0100\n0001\n1000\n1000",
        "0,1,0,0\n0,0,0,1\n1,0,0,0\n1,0,0,0",
        "sep=;\n0;1;0;0\n0;0;0;1\n1;0;0;0\n1;0;0;0",
        "\t1\t\t\n\t\t\t1\n1\t\t\t\n1\t\t\t\n",
        "[[0. 1. 0. 0.]\n [0. 0. -0. 1.]\n [0.9999999 0. 0. 0.]\n [1. 0. 0. 0.]]",
        "[[0, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [1, 0, 0, 0]]",
        "array([[False,  True, False, False],\n [False, False, False,  True],\n [ True, False, False, False],\n [ True, False, False, False]])",
        "   0  1  2  3\n0  0  1  0  0\n1  0  0  0  1\n2  1  0  0  0\n3  1  0  0  0",
        ",0,1,2,3\n0,0,1,0,0\n1,0,0,0,1\n2,1,0,0,0\n3,1,0,0,0",
        "0,1,2,3\n0,1,0,0\n0,0,0,1\n1,0,0,0\n1,0,0,0",
        "B =\n\n  4×4 logical array\n\n   0   1   0   0\n   0   0   0   1\n   1   0   0   0\n   1   0   0   0\n",
        "[0 1 0 0; 0 0 0 1; 1 0 0 0; 1 0 0 0]",
        r#"["0100", "0001", "1000", "1000"]"#,
    ];
    assert_reads(QUEENS, &forms, BOARD);
    assert!(forms.iter().all(|text| notes(QUEENS, text).contains("matrix of 0 and 1")));
    let letters = [
        r#"[".Q..", "...Q", "Q...", "Q..."]"#,
        ",Q,,\n,,,Q\nQ,,,\nQ,,,",
        "   0  1  2  3\n0  .  Q  .  .\n1  .  .  .  Q\n2  Q  .  .  .\n3  Q  .  .  .",
    ];
    assert_reads(QUEENS, &letters, BOARD);
    assert_refuses("board: 2\npieces: [queen, rook]", &[("0 1\n0 0", (1, 1), "has several")]);
    assert_refuses(
        QUEENS,
        &[
            ("0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 2 0", (4, 5), "`2` is not a piece"),
            ("[[0 1 0 0]\n [0 0 0 1]]", (2, 3), "has 2 rows"),
            ("[[0, 1, 0, 0, 0], [0], [0], [0]]", (1, 3), "row 4 has 5 cells"),
        ],
    );
}

#[test]
fn a_list_of_cells_stays_one_where_it_could_be_a_matrix_or_a_vector() {
    assert_reads(
        "board: 2\npieces: [rook]",
        &["[[1, 2], [2, 1]]", "[[1, 0], [0, 1]]", "[0, 1]"],
        "rook@b1 rook@a2",
    );
    assert_reads("board: 2\npieces: [rook]", &["[1, 2]"], "rook@b1");
    assert_reads(
        "board: 3\npieces: [rook]",
        &["[1, 2, 3]", "[[1, 0, 0], [0, 1, 0], [0, 0, 1]]"],
        "rook@c1 rook@b2 rook@a3",
    );
    for text in ["[[0, 1], [1, 3], [2, 0], [3, 2]]", "(0, 1) (1, 3)", "Qb0 Qd1"] {
        assert!(notes(QUEENS, text).contains("counted from 0"), "{text}");
    }
    assert_eq!(notes(QUEENS, "[[1, 2], [2, 4]]"), "");
}

#[test]
fn a_vector_has_one_column_for_each_row() {
    let from_one = [
        "[2, 4, 1, 1]",
        "2 4 1 1",
        "2,4,1,1",
        "2\n4\n1\n1\n",
        "2411",
        "(2, 4, 1, 1)",
        "q = [2, 4, 1, 1];\n----------\n==========\n",
        "% a comment\nq = array1d(1..4, [2, 4, 1, 1]);\n_objective = 4;",
        "q = [1: 2, 2: 4, 3: 1, 4: 1];",
    ];
    let from_zero =
        ["[1 3 0 0]", "[1. 3. 0. 0.]", "array([1, 3, 0, 0])", "[np.int64(1), np.int64(3), 0, 0]"];
    for (texts, start) in [(&from_one[..], "from 1"), (&from_zero[..], "from 0")] {
        assert_reads(QUEENS, texts, BOARD);
        assert!(texts.iter().all(|text| notes(QUEENS, text).contains(start)));
    }
    assert_refuses(
        QUEENS,
        &[
            ("[0, 4, 1, 2]", (1, 5), "from 0, the last column is 3"),
            ("[2, 4, 1, 3, 5]", (1, 14), "lists more"),
            ("q = [2, 4, 1, 3];\n----------\nq = [3, 1, 4, 2];", (3, 5), "more than one board"),
        ],
    );
    assert_refuses("board: 4\npieces: [queen, rook]", &[("[2, 4, 1, 3]", (1, 2), "has several")]);
}

#[test]
fn fen_reads_from_a_tag_a_url_and_small_letters() {
    let forms = [
        "[FEN \"1Q2/3Q/Q3/Q3 w - - 0 1\"]",
        "[Event \"A/B\"]\n[SetUp \"1\"]\n[FEN \"1q2/3q/q3/q3 w - - 0 1\"]\n\n*",
        "1Q2/3Q/Q3/Q3_w_-_-_0_1",
        "https://example.org/editor/1Q2/3Q/Q3/Q3_b_-_-_0_1?color=white",
        "https://example.org/analysis?fen=1Q2%2F3Q%2FQ3%2FQ3+w+-+-+0+1",
        "1q2/3q/q3/q3",
        "qa1 qa2 Qd3 qb4",
        ".q..\n...q\nq...\nq...",
    ];
    assert_reads(QUEENS, &forms, BOARD);
    assert!(forms.iter().all(|text| !notes(QUEENS, text).is_empty()));
    assert_reads(QUEENS, &["1Q2/3Q/Q3/Q3 w - - c0 \"1/2-1/2\";"], BOARD);
    assert_refuses(
        QUEENS,
        &[
            ("4/4/4/4 w - - 0 1 Q3/4/4/4 w - - 0 1", (1, 19), "more after the FEN"),
            ("4/4/4/4 Q3/4/4/4", (1, 9), "more after the FEN"),
            ("4/4/4/4_w_-_- Q3/4/4/4_w_-_-", (1, 15), "more after the FEN"),
            ("[FEN \"4/4/4/4\"]\n[FEN \"Q3/4/4/4\"]", (2, 1), "more than one board"),
            ("[FEN \"Q3/4/4/4\"]\n\n1. Qb4 *", (3, 1), "has moves"),
        ],
    );
    assert_reads("board: 2\npieces: [knight, pawn]", &["n1/1P"], "pawn@b1 knight@a2");
    assert_refuses("board: 2\npieces: [knight, pawn]", &[("n1/1p", (1, 5), "`p` is not a piece")]);
}

#[test]
fn a_solvers_solution_is_a_board() {
    let lines = |line: &dyn Fn(usize, &str, u8) -> String| -> String {
        let values =
            [("a1", 1), ("b1", 0), ("a2", 1), ("d3", 1), ("b4", 1)].into_iter().enumerate();
        values
            .map(|(index, (cell, value))| line(index, &format!("x_queen_{cell}"), value) + "\n")
            .collect()
    };
    let plain = lines(&|_, name, value| format!("{name} {value}"));
    let highs = |count: usize| {
        format!(
            "Model status\nOptimal\n\n# Primal solution values\nFeasible\nObjective 4\n# Columns {count}\n{plain}"
        )
    };
    let table =
        lines(&|index, name, value| format!("  {index}   0   1   {value}   Integer  {name}"));
    let forms = [
        format!(
            "{}# Rows 1\nline_1 1\n\n# Dual solution values\nFeasible\n# Columns 5\n{plain}",
            highs(5)
        ),
        format!(
            "Columns\n  Index Status Lower Upper Primal Dual Type Name\n{table}Rows\n\nModel status: Optimal"
        ),
        format!(
            "solution status: optimal solution found\nobjective value: 4\n{}",
            lines(&|_, name, value| format!("{name}  {value} \t(obj:1)"))
        ),
        format!(
            "Optimal - objective value -4.00000000\n{}",
            lines(&|index, name, value| format!("  {index} {name}  {value}  -1"))
        ),
        format!("{plain}flow1_b2 0.5\none 1"),
    ];
    assert_reads(QUEENS, &forms.each_ref().map(String::as_str), BOARD);
    assert_reads(QUEENS, &["objective value:  0\n"], "");
    assert_reads(
        "board: 2x2x2\npieces: [rook, black_rook]",
        &["x_black_rook_1_2_2 1"],
        "black_rook@[1, 2, 2]",
    );
    assert_reads("board: 2\npieces: {é: {like: rook}}", &["objective value: 1\nx1_b2 1"], "é@b2");
    assert_refuses(
        QUEENS,
        &[
            (&highs(6), (7, 1), "ends before"),
            ("Infeasible - objective value 4\n** 0 x_queen_a1 1 0", (1, 1), "holds no board"),
            (
                "Model status\nTime limit reached\n\n# Primal solution values\nNone",
                (5, 1),
                "holds no board",
            ),
            ("solution status: infeasible\nno solution available", (1, 1), "holds no board"),
            ("objective value: 1\nx_queen_a1 0.5", (2, 12), "neither 0 nor 1"),
            ("objective value: 1\nx_rook_a1 1", (2, 1), "no variable of this model"),
            ("x_queen_a1 1\nx_queen_a1 0", (2, 1), "more than one board"),
        ],
    );
}

#[test]
fn the_one_mark_of_a_picture_stands_for_the_one_type() {
    let yaml = "board: [2, 3]\npieces: [queen]";
    let plain = read_board(&model(yaml), &Source::new("board.txt", "..Q\nQ..")).unwrap();
    for mark in ["O", "X", "x", "*", "#", "●", "👑", "⭐\u{fe0f}"] {
        for text in [". . M\nM . .", "2 ..M\n1 M..\n  abc", ",,M\nM,,", "2M/M2"] {
            let source = Source::new("board.txt", &text.replace('M', mark));
            let reading = read_board(&model(yaml), &source).unwrap();
            assert_eq!(reading.placement, plain.placement, "{text} with {mark}");
            assert!(reading.notes.iter().any(|note| note.contains("one type, queen")));
        }
    }
    assert_refuses(
        yaml,
        &[
            (". . O\nQ . .", (1, 5), "`O` is not a piece"),
            (". . O\nX . .", (1, 5), "`O` is not a piece"),
            (". . K\nK . .", (1, 5), "`K` is not a piece"),
        ],
    );
    assert_refuses(
        "board: 2\npieces: [queen, rook]",
        &[(". O\n. .", (1, 3), "`O` is not a piece")],
    );
}
