//! Other solvers read the exported files and find the same optimum.

use std::process::Command;

use crate::support::{run, run_in, run_on};

/// What CBC and GLPK find for `model`; `None` is infeasible.
fn optima(model: &str, formulation: &str, format: &str) -> [Option<f64>; 2] {
    let folder = tempfile::tempdir().unwrap();
    let file = format!("model.{format}");
    let text =
        run_on(&format!("export - --formulation {formulation} --format {format}"), model).answer();
    std::fs::write(folder.path().join(&file), text).unwrap();
    let report = |program: &str, arguments: &[&str]| {
        let output = Command::new(program).args(arguments).current_dir(&folder).output();
        let log = output
            .unwrap_or_else(|_| panic!("{program} is missing; scripts/test installs it"))
            .stdout;
        let report = std::fs::read_to_string(folder.path().join(program));
        report.unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&log)))
    };
    let after = |report: &str, marker: &str| {
        report.split_once(marker).unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
    };
    let cbc = report("cbc", &[&file, "solve", "solution", "cbc"]);
    let glpk = report(
        "glpsol",
        &[if format == "lp" { "--lp" } else { "--freemps" }, &file, "-o", "glpsol"],
    );
    [
        cbc.starts_with("Optimal").then(|| after(&cbc, "objective value")),
        glpk.contains("INTEGER OPTIMAL").then(|| after(&glpk, "value =")),
    ]
}

#[test]
fn cbc_and_glpk_find_the_known_optimum() {
    let bundled = |name: &str| run(&format!("models {name}")).answer().replace("n: 8", "n: 4");
    let cases = [
        (bundled("queens"), Some(4.0)),
        (bundled("mixed"), Some(10.0)),
        (bundled("queen-domination"), Some(2.0)),
        (
            "title: \"a\\nEnd \\\\ b\"\nboard: 3\npieces: [rook]\nmaximize: 0.1*rook + 2".into(),
            Some(2.3),
        ),
        ("board: 3\npieces: {rook: 4, blocker: {}}\nminimize: blocker - 5".into(), Some(-4.0)),
        ("board: [2, 2, 2]\npieces: {dame_é: {like: queen}}".into(), Some(1.0)),
        // Written out, these factors are too long for CBC.
        ("board: 1\npieces: {rook: 1}\nmaximize: rook / 3e20 + 1".into(), Some(1.0)),
        (
            "board: 1\npieces: {rook: 0, king: 1}\nmaximize: king + rook / 30000000".into(),
            Some(1.0),
        ),
        ("board: 2\npieces: [knight]".into(), Some(4.0)),
        ("board: 1\npieces: [king]\nmixed: true".into(), None),
        ("board: {map: x}\npieces: [king]\ncover: empty".into(), None),
    ];
    for (model, optimum) in cases {
        for formulation in ["pairwise", "lecture", "strong"] {
            assert_eq!(optima(&model, formulation, "lp"), [optimum; 2], "{formulation}\n{model}");
            let sign = if model.contains("minimize:") { 1.0 } else { -1.0 };
            let minimum = optimum.map(|optimum| sign * optimum);
            assert_eq!(optima(&model, formulation, "mps"), [minimum; 2], "{formulation}\n{model}");
        }
    }
}

#[test]
fn a_long_number_takes_an_exponent() {
    for format in ["lp", "mps"] {
        let model = "board: 1\npieces: [rook]\nminimize: rook / 30000000 + 0.25";
        let text = run_on(&format!("export - --format {format}"), model).answer();
        assert!(text.contains(" 3.3333333333333334e-8") && text.contains(" 0.25"), "{text}");
    }
}

#[test]
fn check_reads_the_solution_that_cbc_writes() {
    let folder = tempfile::tempdir().unwrap();
    for (model, format, value) in [("mixed -D n=4", "lp", 10), ("n-plus-k-queens -D n=6", "mps", 7)]
    {
        run_in(folder.path(), &format!("export {model} -o model.{format}")).answer();
        let arguments = [&format!("model.{format}"), "solve", "solution", "cbc.sol"];
        Command::new("cbc").args(arguments).current_dir(&folder).output().unwrap();
        let verdict =
            run_in(folder.path(), &format!("check {model} cbc.sol -q --format json")).json();
        assert_eq!(verdict["value"], value);
    }
}

#[test]
fn the_conflict_graph_has_a_vertex_for_each_type_on_each_cell() {
    // The DIMACS colouring instances queen5_5 and queen8_8 have 160 and 728 edges.
    assert!(run("export queens -D n=5 --format dimacs").answer().contains("\np edge 25 160\n"));
    assert!(run("export queens --format dimacs").answer().contains("\np edge 64 728\n"));

    let graph = run_on("export - --format dimacs", "board: [1, 3]\npieces: [king, rook]").answer();
    let fields = |start: &'static str| {
        graph.lines().filter_map(move |line| line.strip_prefix(start)?.split_once(' '))
    };
    let name = |vertex: &str| fields("c vertex ").find(|one| one.0 == vertex).unwrap().1;
    let edges: Vec<[&str; 2]> = fields("e ").map(|(from, to)| [name(from), name(to)]).collect();
    // Of the 15 pairs, only the kings at the two ends are at peace.
    assert_eq!((fields("c vertex ").count(), edges.len()), (6, 14));
    assert!(!edges.contains(&["king a1", "king c1"]) && edges.contains(&["king a1", "king b1"]));
}

#[test]
fn there_is_no_conflict_graph_where_conflicts_are_not_fixed() {
    assert!(
        run("export n-plus-k-queens --format dimacs")
            .refusal()
            .contains("an added `blocker` can stand between")
    );
    assert!(
        run("export grasshoppers --format dimacs")
            .refusal()
            .contains("depends on the pieces in its way")
    );
}

#[test]
fn a_numbered_formula_is_the_same_but_for_its_names() {
    let line = "export mixed -D n=2 --format opb";
    let named = run(line).answer();
    let numbered = run(&format!("{line} --numbered")).answer();
    assert_eq!(numbered.lines().next(), named.lines().next());

    let words = |text: &'_ str| {
        let rows = text.lines().filter(|line| !line.starts_with('*'));
        Vec::from_iter(rows.flat_map(str::split_whitespace).map(String::from))
    };
    let mut names = std::collections::BTreeMap::new();
    assert_eq!(words(&numbered).len(), words(&named).len());
    for (number, name) in words(&numbered).into_iter().zip(words(&named)) {
        let Some(digits) = number.strip_prefix('x') else {
            assert_eq!(number, name);
            continue;
        };
        assert!(digits.parse::<u32>().is_ok_and(|number| number > 0), "{number}");
        assert!(name.starts_with('y') || numbered.contains(&format!("* {number} = {name}\n")));
        assert_eq!(*names.entry(number).or_insert(name.clone()), name);
    }
    assert!(named.starts_with(&format!("* #variable= {} ", names.len())));
    let puzzle = "board: 2\npieces: [rook]\nmaximize: 0";
    assert!(!run_on("export - --format opb --numbered", puzzle).answer().contains("min:"));
    assert!(run("export mixed --numbered").refusal().contains("--format opb"));
}
