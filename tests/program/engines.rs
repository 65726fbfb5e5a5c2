//! `engines`, `--engine`, `--without` and `--cross-check`.

use serde_json::Value;

use crate::support::{run, run_on};

fn listed() -> Vec<Value> {
    run("engines --format json").json()["engines"].as_array().unwrap().clone()
}

fn json_of(stdout: &str) -> Value {
    serde_json::from_str(stdout).unwrap()
}

#[test]
fn each_engine_alone_settles_the_model_leaves_it_open_or_says_why_it_does_not_suit() {
    let mut statuses = Vec::new();
    for engine in listed() {
        let name = engine["name"].as_str().unwrap();
        assert!(run("engines").answer().contains(engine["suits"].as_str().unwrap()));
        let alone = run(&format!("solve kings -D n=5 --engine {name} --format json"));
        match alone.status {
            0 => {
                let result = json_of(&alone.stdout);
                assert_eq!((&result["value"], &result["proved_by"]), (&9.into(), &engine["title"]));
            }
            3 => assert!(json_of(&alone.stdout)["proved_by"].is_null(), "{name}"),
            2 => assert!(alone.stderr.contains(&format!("`{name}` does not suit this model: "))),
            _ => panic!("{name}: {alone:?}"),
        }
        statuses.push((name.to_owned(), alone.status));
        let without = run(&format!("solve kings -D n=5 --without {name} --format json")).json();
        assert!(without["value"] == 9 && without["proved_by"] != engine["title"], "{name}");
    }
    for (name, status) in [
        ("frontier", 0),
        ("highs", 0),
        ("pattern", 3),
        ("tiling", 0),
        ("counts", 3),
        ("domination", 2),
    ] {
        assert!(statuses.contains(&(name.into(), status)), "{statuses:?}");
    }
}

#[test]
fn a_choice_of_engines_that_cannot_work_is_refused() {
    assert!(run("solve queens --engine fronteir").refusal().contains("frontier"));
    assert!(run("solve queens --without nothing").refusal().contains("nothing"));
    assert!(run("solve queens --engine lp --without lp").refusal().contains("left out"));
    assert!(run("solve queens --without auto").refusal().contains("left out"));
    assert!(run("list kings -D n=4 --engine frontier").refusal().contains("cannot list"));
    assert!(run("count queens --engine domination --all").refusal().contains("has no `cover`"));
}

#[test]
fn the_log_accounts_for_every_engine() {
    let log = run("solve knight-domination -D n=6 -v").stderr;
    for engine in listed() {
        let name = engine["name"].as_str().unwrap();
        assert!(log.lines().any(|line| line.starts_with(&format!("{name} "))), "{name}\n{log}");
    }
    assert!(log.contains("cliques declined: the model has `cover`"), "{log}");
    assert!(log.contains(" s, and proved the bound"), "{log}");
}

#[test]
fn a_count_takes_the_chosen_engine() {
    for engine in ["cliques", "frontier", "propagation"] {
        let count = run(&format!("count queens -D n=6 --engine {engine} --format json")).json();
        assert_eq!((&count["count"], &count["counted_by"]), (&"4".into(), &engine.into()));
    }
}

#[test]
fn a_cross_check_names_another_engine() {
    let is_checked = |result: &Value, first: &str| {
        result["cross_checked"] == true
            && result["cross_checked_by"].is_string()
            && result["cross_checked_by"] != result[first]
    };
    for flags in ["", "--engine highs", "--engine lp"] {
        let result = run(&format!("solve mixed -D n=5 --cross-check {flags} --format json")).json();
        assert!(is_checked(&result, "proved_by"), "{result}");
    }
    assert!(run("solve queens --cross-check").answer().contains("cross-check: agrees, by "));
    assert!(is_checked(&run("count queens --cross-check --format json").json(), "counted_by"));
    for (flags, first) in [("", "proved_by"), ("--count", "counted_by")] {
        let sweep =
            run(&format!("sweep kings -D n=2..5 {flags} --cross-check --format json")).json();
        let results = sweep["results"].as_array().unwrap();
        assert!(results.len() == 4 && results.iter().all(|one| is_checked(one, first)), "{sweep}");
    }
    let strip = run("strip mixed -D n=3 --along m --cross-check --format json").json();
    assert!(
        strip["cross_checked"] == true
            && !strip["cross_checked_by"].to_string().contains("frontier")
    );
    assert!(
        run("count queens --shard 1/2 --cross-check").refusal().contains("cannot be cross-checked")
    );
}

#[test]
fn a_cross_check_that_no_engine_can_make_keeps_the_first_proof_and_says_so() {
    let model = "board: 3\npieces: [king]\nmaximize: safe + 2 * king";
    let checked = run_on(
        "solve - --cross-check --without highs,safe,sat,propagation,armies --format json",
        model,
    );
    assert_eq!((checked.status, &json_of(&checked.stdout)["status"]), (2, &"optimal".into()));
    assert!(checked.stderr.contains("no other engine"), "{}", checked.stderr);
}

#[test]
fn a_journal_without_second_proofs_does_not_answer_for_a_cross_check() {
    let folder = tempfile::tempdir().unwrap();
    let sweep =
        format!("sweep kings -D n=3..4 --journal {}/kept --format csv", folder.path().display());
    assert!(!run(&sweep).answer().contains("cross_checked_by"));
    assert!(run(&format!("{sweep} --cross-check")).answer().contains("cross_checked_by"));
}

/// The titles of the engines that a cross-check of `line` leaves out, and its result.
fn cross_check(line: &str) -> (String, Value) {
    let checked = run(&format!("{line} --cross-check --threads 1 -v --format json"));
    let left_out =
        checked.stderr.lines().find_map(|line| line.split_once("cross-check leaves out"));
    (left_out.unwrap().1.to_owned(), json_of(&checked.stdout))
}

#[test]
fn a_cross_check_leaves_out_the_engines_of_an_inner_team() {
    // The two colours are solved apart, and only the frontier program and the packing search can do so.
    let others = "counts,lines,remainders,cliques,tiling,cases,lp,sat,highs,safe,propagation";
    let (left_out, result) =
        cross_check(&format!("solve bishops -D n=5 --engine parts --without {others}"));
    let second = result["cross_checked_by"].as_str().unwrap_or("nothing");
    assert!(left_out.contains("independent parts") && !left_out.contains(second), "{left_out}");
    assert!(
        left_out.contains("packing search") || left_out.contains("frontier program"),
        "{left_out}"
    );

    let (left_out, _) = cross_check("solve kings --engine frontier");
    assert!(left_out.contains("tiling"), "{left_out}");
}
