//! `explain`, in each of its formats.

use serde_json::{Value, json};

use crate::pictures::{MARKUP, shows_markup, typeset};
use crate::support::{run, run_on};

fn families(result: &Value) -> Value {
    result["families"]
        .as_array()
        .unwrap()
        .iter()
        .map(|family| json!([family["name"], family["rows"]]))
        .collect()
}

#[test]
fn the_lectures_models_have_the_rows_that_one_counts_by_hand() {
    // Lines of one cell need no row, and a knight has 4 (n - 1) (n - 2) moves on n by n cells.
    for (model, rows, optimum) in [
        ("rooks", json!([["line", 16]]), 8),
        ("bishops", json!([["line", 26]]), 14),
        ("queens", json!([["line", 42]]), 8),
        ("kings", json!([["block", 49]]), 16),
        ("knights", json!([["pair", 168]]), 32),
    ] {
        let result = run(&format!("explain {model} --formulation lecture --format json")).json();
        assert_eq!(families(&result), rows);
        assert_eq!([&result["lp_bound"], &result["value"], &result["gap"]], [optimum, optimum, 0]);
        assert_eq!(result["proof"]["total"], optimum.to_string());
    }
}

#[test]
fn pairs_of_queens_give_a_weak_bound_and_no_proof() {
    let result = run("explain queens --formulation pairwise --compare --format json").json();
    assert_eq!((&result["gap"], &result["proof"]), (&json!(24), &Value::Null));
    let trials = result["comparison"].as_array().unwrap().iter();
    let trials: Value = trials
        .map(|trial| json!([trial["formulation"], trial["rows"], trial["lp_bound"]]))
        .collect();
    assert_eq!(trials, json!([["pairwise", 728, 32], ["lecture", 42, 8], ["strong", 42, 8]]));
}

#[test]
fn an_infeasible_model_is_explained() {
    let text = run_on("explain -", "board: 3\npieces: {rook: 4}").answer();
    assert!(text.contains("No board is valid.") && text.contains("0 ≤ -1"), "{text}");
    let model = "board: 3\npieces: {queen: 3}\nrequire: [queen <= 1 in each row, queen <= 5]";
    let reason = &run_on("explain - --format json", model).json()["reason"];
    assert_eq!(reason["rules"], json!(["non_attacking: no piece attacks another", "queen = 3"]));
}

#[test]
fn a_large_board_is_not_drawn() {
    let text = run("explain rooks -D n=120").answer();
    assert!(text.contains("too large to draw") && text.contains("These 120 lines cover the board"));
    assert!(text.lines().count() < 200, "{text}");
}

#[test]
fn work_that_is_cut_short_claims_no_optimum() {
    let stopped = run("explain peaceable-queens -D n=13 --time-limit 1 --format json");
    let result: Value = serde_json::from_str(&stopped.stdout).unwrap();
    assert_eq!(
        (stopped.status, &result["complete"], &result["proof"]),
        (3, &json!(false), &Value::Null)
    );
    assert_ne!(result["status"], "optimal");
}

/// Markup in every place where a model has words, and a wide range of rules.
fn model_with_markup() -> String {
    let scripts: String = ('\u{a0}'..='\u{17f}')
        .chain("–—‘’“”…€Șț α 中 ♛ 🙂".chars())
        .flat_map(|c| [c, ' '])
        .collect();
    format!(
        "title: \"{MARKUP}\"\ndescription: \"- </script> \\\\input{{x}} ~^#` Жук {scripts}\"\n\
         board: {{size: 3, regions: \"% % &\\n_ _ &\\n$ $ <\"}}\n\
         pieces: {{rook: {{attacks: {{max: 2}}}}, my_own: {{leap: [[1, 1]], letter: '&'}}, blocker: 1}}\n\
         non_attacking: same_type\ncover: {{cells: empty, max: 3}}\nmixed: true\n\
         require: [pieces < 3 in each region]\nmaximize: 0.5 * pieces + safe - 1"
    )
}

#[test]
fn latex_compiles_and_keeps_words_as_text() {
    let latex = run_on("explain - --compare --format latex", model_with_markup()).answer();
    let text = typeset(&[("main.tex", &latex)]);
    assert!(shows_markup(&text) && text.contains("[U+4E2D]"), "{text}");

    let kings = run("explain kings --formulation lecture --format latex").answer();
    assert!(typeset(&[("main.tex", &kings)]).contains("These 16 blocks cover the board"));
}

#[test]
fn words_stay_text_in_the_other_formats() {
    let output =
        |format: &str| run_on(&format!("explain - --format {format}"), model_with_markup());
    assert_eq!(output("text").answer().lines().next(), Some(MARKUP));
    assert_eq!(output("json").json()["title"], MARKUP);
    assert!(
        output("markdown")
            .answer()
            .starts_with("# \\<b\\>50% \\& \\$x\\_1\\$\\</b\\>\n\n\\- \\</script\\>")
    );
}

#[test]
fn slides_compile_with_the_tree_and_the_cuts() {
    let slides =
        run_on("explain - --tree --cuts --compare --format beamer", model_with_markup()).answer();
    let text = typeset(&[("main.tex", &slides)]);
    assert!(
        shows_markup(&text) && text.contains("Branch and bound") && text.contains("Cutting planes"),
        "{text}"
    );
}

#[test]
fn the_tree_gives_each_node_its_board_bound_branch_and_outcome() {
    let result = run("explain queens -D n=3 --formulation pairwise --tree --format json").json();
    let nodes = result["tree"].as_array().unwrap();
    // Each queen has a rival, so the root has half a queen on each of the 9 cells.
    assert_eq!(
        (&nodes[0]["lp_bound"], nodes[0]["lp_solution"].as_array().unwrap().len()),
        (&json!(4.5), 9)
    );
    for node in nodes {
        let children = Vec::from_iter(nodes.iter().filter(|child| child["parent"] == node["node"]));
        let values = node["branch"]
            .as_str()
            .map(|branch| children.iter().map(|child| child["fixed"][branch].clone()).collect());
        assert_eq!(
            values.unwrap_or(json!(children)),
            if node["outcome"] == "branched" { json!([1, 0]) } else { json!([]) }
        );
    }
    let best = nodes.iter().rfind(|node| node["outcome"] == "integral").unwrap();
    assert_eq!((&best["lp_bound"], &result["value"]), (&json!(2), &json!(2)));

    let text = run("explain queens --formulation pairwise --tree").answer();
    assert!(text.contains("this tree proves nothing"), "{text}");
    assert!(run("explain queens -D n=40 --tree").refusal().contains("smaller board"));
}

#[test]
fn cliques_bring_the_bound_down_from_that_of_the_pairs() {
    let result = run("explain queens --cuts --format json").json();
    let bounds = Vec::from_iter(
        result["cuts"].as_array().unwrap().iter().map(|round| round["lp_bound"].as_f64().unwrap()),
    );
    assert!(
        bounds.is_sorted_by(|a, b| a >= b) && bounds[0] == 32.0 && bounds.last() == Some(&8.0),
        "{bounds:?}"
    );
}

#[test]
fn each_figure_is_written_alone() {
    let line = "explain queen-domination -D n=4 --tree --cuts";
    let names = run(&format!("{line} --format json")).json()["figures"].clone();
    let expected = ["cover", "lp", "optimum", "proof", "round-0", "tree", "node-1"];
    assert_eq!(names.as_array().unwrap()[..expected.len()], expected);
    for name in expected {
        assert!(run(&format!("{line} --figure {name}")).answer().starts_with("<svg"));
    }
    let tree = run(&format!("{line} --figure tree --format tikz")).answer();
    assert!(typeset(&[("main.tex", &tree)]).contains("cannot beat 2"));
    assert!(run(&format!("{line} --figure nope")).refusal().contains("cover, lp, optimum"));
    assert!(run(&format!("{line} --format svg")).refusal().contains("--figure"));
}

#[test]
fn no_exercise_has_its_count_for_a_proof() {
    for exercise in 1..=6 {
        let result =
            run(&format!("explain examples/lesson/exercises/{exercise}.yaml --format json")).json();
        assert!(result["given"].is_object(), "{exercise}");
        let rows = result["proof"]["rows"].as_array().cloned().unwrap_or_default();
        assert!(
            rows.iter().all(|row| row["family"] != "count" && row["family"] != "require"),
            "{exercise}"
        );
    }
}
