//! The journal of `sweep` and `compare` loses nothing.
#![cfg(target_os = "linux")]

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::processes::{signal, start, wait_for};
use crate::support::{Run, run, run_on};

#[test]
fn a_killed_sweep_resumes_from_its_finished_entries() {
    let folder = tempfile::tempdir().unwrap();
    let table = folder.path().join("table.json");
    let journal = folder.path().join("table.json.journal");
    let sweep = |sizes: &str| format!("sweep peaceable-queens -D n={sizes} -o {}", table.display());
    let read = |path: &Path| fs::read_to_string(path).unwrap_or_default();

    let mut first = start(&sweep("5,24"));
    let kept = wait_for("the first entry", || {
        read(&journal)
            .split_inclusive('\n')
            .nth(1)
            .filter(|line| line.ends_with('\n'))
            .map(String::from)
    });
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(!table.exists());

    run(&sweep("5,6")).answer();
    let kept: Value = serde_json::from_str(&kept).unwrap();
    let results: Value = serde_json::from_str(&read(&table)).unwrap();
    // Solving it again would not repeat its time to the microsecond.
    assert_eq!(results["results"][0], kept[1]);
    assert_eq!(results["results"][1]["value"], 5);
    assert!(!journal.exists());
}

fn entries(journal: &Path) -> Vec<Value> {
    let text = fs::read_to_string(journal).unwrap_or_default();
    let lines = text.lines().skip(1).filter(|line| !line.starts_with("[\"checkpoint"));
    lines.filter_map(|line| serde_json::from_str(line).ok()).collect()
}

#[test]
fn a_short_sweep_neither_disturbs_nor_deletes_the_journal_of_a_longer_one() {
    let folder = tempdir().unwrap();
    let table = folder.path().join("k.csv");
    let journal = folder.path().join("k.csv.journal");
    let sweep = |sizes: &str| format!("sweep queens -D n={sizes} --count -o {}", table.display());

    let mut long = start(&sweep("4..6,26"));
    wait_for("three entries", || (entries(&journal).len() == 3).then_some(()));
    assert!(run(&sweep("4..5")).refusal().contains("another run is using the journal"));
    long.kill().unwrap();
    long.wait().unwrap();

    let kept = entries(&journal);
    run(&sweep("4..5")).answer();
    assert_eq!(entries(&journal), kept);
    run(&sweep("4..6")).answer();
    assert!(!journal.exists());
}

#[test]
fn an_open_entry_is_kept_and_only_improves() {
    for command in ["sweep", "compare"] {
        let folder = tempdir().unwrap();
        let journal = folder.path().join("journal");
        let line = format!("{command} peaceable-queens -D n=24 --journal {}", journal.display());
        let stopped = |flags: &str| {
            let run = run(&format!("{line} {flags}"));
            assert_eq!(run.status, 3, "{run:?}");
            run.stdout
        };
        let entry = |flags: &str| {
            let table: Value =
                serde_json::from_str(&stopped(&format!("{flags} --format json"))).unwrap();
            table["results"][0].clone()
        };
        // A slow machine may need longer for its first board.
        let attempts = (0..8).map(|doublings| format!("--time-limit {}", 1 << doublings));
        let mut attempts = attempts.map(|limit| (entry(&limit), limit));
        let (first, limit) = attempts.find(|(entry, _)| entry["value"].is_i64()).unwrap();

        assert_eq!(entry(&limit), first);
        let numbers = format!(",feasible,{},{},", first["value"], first["bound"]);
        assert!(stopped(&format!("{limit} --format csv")).contains(&numbers));
        // Another seed makes it work again, with no time to find anything.
        let lines = entries(&journal).len();
        let second = entry("--time-limit 0 --seed 1");
        assert_eq!(entries(&journal).len(), lines + 1);
        for field in ["status", "value", "bound", "placement", "lp_bound", "pattern_value"] {
            assert_eq!(second[field], first[field], "{field} of {command}");
        }
    }
}

#[test]
fn a_stopped_count_is_kept_and_never_falls() {
    let folder = tempdir().unwrap();
    let journal = folder.path().join("journal");
    let line =
        format!("sweep queens -D n=26 --count --all --journal {} --format json", journal.display());
    let count = |flags: &str| {
        let table: Value = serde_json::from_str(&run(&format!("{line} {flags}")).stdout).unwrap();
        table["results"][0]["count"].clone()
    };
    let mut counts = (0..8).map(|doublings| count(&format!("--time-limit {}", 1 << doublings)));
    let first = counts.find(|count| count != "0").unwrap();
    assert_eq!(count("--time-limit 0 --seed 1"), first);
}

#[test]
fn an_interrupted_sweep_shows_the_later_entries_that_its_journal_has() {
    let folder = tempdir().unwrap();
    let journal = folder.path().join("journal");
    let sweep = |sizes: &str| {
        format!("sweep peaceable-queens -D n={sizes} --journal {} --format json", journal.display())
    };
    run(&sweep("5")).answer();
    let solver = start(&sweep("4,24,5"));
    wait_for("the first entry", || (entries(&journal).len() == 2).then_some(()));
    signal("TERM", solver.id());
    let table: Value = serde_json::from_slice(&solver.wait_with_output().unwrap().stdout).unwrap();
    let last = table["results"].as_array().unwrap().last().unwrap();
    assert_eq!(json!([table["complete"], last["value"]]), json!([false, 4]));
}

/// The table of `line`, resumed from a copy of the journal in this folder of `tests/data`.
fn resumed(data: &str, line: &str) -> Run {
    let folder = tempdir().unwrap();
    let data = Path::new("tests/data").join(data);
    let journal = folder.path().join("journal");
    fs::copy(data.join("sweep.journal"), &journal).unwrap();
    let line = format!("{line} --journal {} --format json", journal.display());
    run_on(&line, fs::read(data.join("model.yaml")).unwrap())
}

/// Version 0.1 wrote these two entries. The second has a false optimum from HiGHS.
#[test]
fn a_journal_of_the_first_release_gives_its_boards_but_not_its_bounds() {
    let kept = entries(Path::new("tests/data/journal-v1/sweep.journal"));
    let table = resumed("journal-v1", "sweep - -D step=0..1").json();
    assert_eq!(table["results"][0]["placement"], kept[0][1]["placement"]);
    assert_eq!(table["results"][0]["version"], env!("CARGO_PKG_VERSION"));
    assert_ne!(kept[1][1]["value"], 9999 + 9995);
    assert_eq!(table["results"][1]["value"], 9999 + 9995);
}

/// Version 0.2 wrote this journal. Its tiling called the model infeasible, though pawns on the rows
/// 1, 3 and 5 are valid.
#[test]
fn the_proofs_in_a_journal_of_the_second_release_are_made_again() {
    let kept = entries(Path::new("tests/data/journal-0.2/sweep.journal"));
    assert_eq!(kept[0][1]["status"], "infeasible");
    assert_eq!(resumed("journal-0.2", "sweep - -D n=5").json()["results"][0]["status"], "optimal");
}

/// Version 0.2 was stopped in this solve. The engine `counts` finds no boards itself.
#[test]
fn a_checkpoint_of_another_version_gives_its_board() {
    let run = resumed("checkpoint-0.2", "solve - --engine counts");
    let result: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(json!([run.status, result["status"]]), json!([3, "feasible"]));
    assert!(result["value"].as_i64() > Some(50), "{result}");
}

#[test]
fn the_journal_is_not_the_output() {
    let path = tempdir().unwrap();
    let file = path.path().join("both.csv").display().to_string();
    assert!(run(&format!("sweep queens --journal {file} -o {file}")).refusal().contains("journal"));
}
