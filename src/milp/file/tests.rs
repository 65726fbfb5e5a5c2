use itertools::Itertools;

use super::*;
use crate::expr::decimal;
use crate::testing::random;

fn read(text: &str) -> Result<LinearProgram> {
    LinearProgram::read("test", text.as_bytes(), &Options::default())
}

/// All that `text` says, with one part between each two semicolons.
fn meaning(text: &str) -> String {
    let program = read(text).unwrap_or_else(|error| panic!("{error}"));
    let columns = program.columns.iter().sorted_by_key(|column| &column.name).map(
        |Column { name, bounds, is_integer, cost }| {
            format!(
                "{} {} at {}",
                if *is_integer { "whole" } else { "real" },
                bounds.around(name),
                decimal(cost)
            )
        },
    );
    let constraints = program.constraints.iter().map(|constraint| program.written(constraint));
    [format!("{:?} {}", program.sense, decimal(&program.offset))]
        .into_iter()
        .chain(columns)
        .chain(constraints)
        .join("; ")
}

const LP: &str = "\\ A comment\nMaximize\n obj: 2 a + b + 3\nSubject To\n one: a + b <= 1\n two: a\n - 0.5 y >= -1\n\
    Bounds\n y <= 4\nBinaries\n a b\nEnd\n";
const MPS: &str = "NAME test\nOBJSENSE\n    MAX\nROWS\n N obj\n L one\n G two\nCOLUMNS\n    M 'MARKER' 'INTORG'\n    a obj 2 one 1\n    a two 1\n    \
    b obj 1 one 1\n    M 'MARKER' 'INTEND'\n    y two -0.5\nRHS\n    rhs obj -3 one 1\n    rhs two -1\nBOUNDS\n BV set a\n UP set b 1\n UP set y 4\nENDATA\n";
const MEANING: &str = "Maximize 3; whole 0 <= a <= 1 at 2; whole 0 <= b <= 1 at 1; real 0 <= y <= 4 at 0; \
    one: a + b <= 1; two: a - 0.5 y >= -1";

#[test]
fn both_formats_read_alike_however_they_are_saved() {
    for text in [LP, MPS] {
        assert_eq!(meaning(text), MEANING);
        assert_eq!(
            meaning(&format!("\u{feff}\n{}", text.replace('\n', " \r\n").trim_end())),
            MEANING
        );
        assert_eq!(meaning(&text.replace("    ", "\t").replace('\n', "\r")), MEANING);
    }
}

#[test]
fn terms_with_one_variable_add_up() {
    assert_eq!(
        meaning(
            &LP.replace("2 a + b + 3", "a + 1 + b - - a + 2").replace("a + b <=", "2 a + b - a <=")
        ),
        MEANING
    );
}

#[test]
fn names_may_hold_brackets_and_spaces() {
    for name in ["x[3,5]", "x_(3,_5)", "x(3,5)", "e1", "name_0", "Dame_é"] {
        assert_eq!(
            meaning(&LP.replace(" y", &format!(" {name}"))).matches(name).count(),
            2,
            "{name}"
        );
    }
    let spaced = "Queen at 3,5";
    let lp = LP.replace(" y <=", " 0 <= y <=").replace(" y", &format!(" {spaced}"));
    for text in [lp, MPS.replace(" y ", &format!(" {spaced} "))] {
        assert!(meaning(&text).ends_with("two: a - 0.5 Queen at 3,5 >= -1"), "{}", meaning(&text));
    }
}

#[test]
fn jumps_ranges_and_pulps_sense_are_kept() {
    let jump = "maximize\nobj: 1 x_1_1_\nsubject to\nc1: 1 <= 1 x_1_1_ + 2 y <= 2\nBounds\nx_1_1_ free\n-infinity <= y <= 3\nBinary\nx_1_1_\nEnd\n";
    assert_eq!(
        meaning(jump),
        "Maximize 0; whole 0 <= x_1_1_ <= 1 at 1; real y <= 3 at 0; c1: x_1_1_ + 2 y >= 1; c1: x_1_1_ + 2 y <= 2"
    );
    assert_eq!(
        meaning(&format!("*SENSE:Maximize\n{}", MPS.replace("OBJSENSE\n    MAX\n", ""))),
        MEANING
    );
}

#[test]
fn a_bad_file_is_refused_at_its_place() {
    for (text, line, words) in [
        (LP.replace("a + b <= 1", "a + b + 1 <= 2"), Some(5), "constant on its left"),
        (LP.replace("a + b <= 1", "a b <= 1"), Some(5), "no spaces"),
        (LP.replace("<= 1", "< 1"), Some(5), "expected `<=`"),
        (LP.replace("<= 1", "<= y"), Some(5), "variables on the left"),
        (LP.replace("2 a", "2 * a"), Some(3), "not linear"),
        (LP.replace("Maximize\n", ""), Some(2), "Maximize"),
        (LP.replace("Subject To\n", ""), Some(4), "Subject To"),
        (LP.replace("y <= 4", "y + a <= 4"), Some(9), "expected `<=`"),
        (LP.replace("a b\n", "a + b\n"), Some(11), "only names"),
        (LP.replace("Bounds", "General Constraints"), Some(8), "not supported"),
        (LP.replace("+ 3", "+ [ a * b ] / 2"), None, "linear"),
        (LP.replace("End", "SOS\n s: S1:: a:1 b:2\nEnd"), None, ""),
        (MPS.replace("a two 1", "a too 1"), Some(11), "under `ROWS`"),
        (MPS.replace(" G two", " G one"), Some(7), "two constraints are named"),
        (MPS.replace("UP set y", "UP set z"), Some(21), "no variable"),
        (MPS.replace("ENDATA", ""), None, "cut short"),
        (String::new(), None, ""),
        ("board: 8\npieces: [queen]\n".into(), None, ""),
    ] {
        let Err(Error::Input(error)) = read(&text) else { panic!("{text}") };
        assert!(
            line.is_none_or(|line| error.line_and_column().map(|at| at.0) == Some(line)),
            "{error}"
        );
        assert!(error.to_string().contains(words) && error.remedy().is_some(), "{error}");
    }
}

#[test]
fn an_lp_file_that_is_cut_short_is_refused() {
    for (end, _) in LP.trim_end().match_indices('\n') {
        assert!(matches!(read(&LP[..end]), Err(Error::Input(_))), "{}", &LP[..end]);
    }
}

#[test]
fn damage_is_never_a_fault() {
    for seed in random::seeds(1_500) {
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut words = Vec::from_iter([LP, MPS][seed as usize % 2].split_inclusive([' ', '\n']));
        for _ in 0..dice.u8(1..4) {
            let (from, to) = (dice.usize(..words.len()), dice.usize(..words.len()));
            let odd = dice
                .choice([
                    "", "\n", "1e999 ", "nan ", "-inf ", "é ", "[", ": ", "<= ", "- ", "1e30 ",
                ])
                .unwrap();
            words[to] = if dice.bool() { words[from] } else { odd };
        }
        let text = words.concat();
        assert!(matches!(read(&text), Ok(_) | Err(Error::Input(_))), "{text}");
    }
}
