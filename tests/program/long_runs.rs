//! Solves in shards, and solves and counts that resume.

use std::fs;

use tempfile::tempdir;

use crate::support::{run, run_in};

#[test]
fn merged_shards_of_a_solve_are_the_unsharded_answer() {
    // The first outlasts the opening that all shards share. OEIS A250000 has its optimum.
    for (model, status, value, is_split) in [
        ("peaceable-queens -D n=13 --engine armies", "optimal", Some(24), true),
        ("queens", "optimal", Some(8), false),
        ("mixed -D n=1", "infeasible", None, false),
    ] {
        let folder = tempdir().unwrap();
        for index in 1..=2 {
            let line = format!("solve {model} --shard {index}/2 --threads {index} -o {index}.json");
            run_in(folder.path(), &line).answer();
        }
        let part = fs::read_to_string(folder.path().join("1.json")).unwrap();
        assert_eq!(part.contains("\"plan\":\"armies "), is_split, "{part}");
        let merged = run_in(folder.path(), "merge 2.json 1.json --format json").json();
        assert_eq!((merged["status"].as_str(), merged["value"].as_i64()), (Some(status), value));
        assert_eq!(merged["verified"], value.is_some());
        assert!(run_in(folder.path(), "merge 1.json").refusal().contains("missing shards: 2/2"));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}

#[test]
fn a_stopped_shard_of_a_solve_proves_nothing() {
    let folder = tempdir().unwrap();
    let line = "solve peaceable-queens -D n=20 --shard 1/1 --time-limit 0.3 -o part.json";
    assert_eq!(run_in(folder.path(), line).status, 3);
    assert!(run_in(folder.path(), "merge part.json").refusal().contains("partial shards"));
    assert!(
        run("solve queens --shard 1/2 --cross-check").refusal().contains("cannot be cross-checked")
    );
}

/// No one run is long enough, so the last has finished only if each went on from the one before.
#[test]
fn short_runs_add_up_to_a_whole_answer() {
    // OEIS A250000 and A000170.
    for (command, answer) in [
        ("solve peaceable-queens -D n=12", "\"status\":\"optimal\",\"value\":21"),
        ("count queens -D n=17", "\"count\":\"95815104\""),
    ] {
        let folder = tempdir().unwrap();
        let line = format!("{command} --threads 1 --time-limit 0.4 -v -o out.json");
        let last =
            (0..400).map(|_| run_in(folder.path(), &line)).find(|run| run.status != 3).unwrap();
        assert!(last.stderr.contains("going on from the journal's checkpoint"), "{}", last.stderr);
        assert!(fs::read_to_string(folder.path().join("out.json")).unwrap().contains(answer));
        assert!(!folder.path().join("out.json.journal").exists());
    }
}

#[test]
fn a_checkpoint_that_is_damaged_or_of_another_model_is_not_used() {
    let folder = tempdir().unwrap();
    let resumes = |n: u32| {
        let line = format!("solve peaceable-queens -D n={n} --time-limit 0.3 -v --journal j");
        run_in(folder.path(), &line).stderr.contains("going on")
    };
    assert_eq!([resumes(20), resumes(21), resumes(20)], [false, false, true]);
    let path = folder.path().join("j");
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("turn\\\":0", "turn\\\": 0"))
        .unwrap();
    assert!(!resumes(20));
}
