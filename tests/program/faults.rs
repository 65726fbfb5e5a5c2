//! Limits, interrupts and failing output. These tests send signals and read `/proc`.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::processes::{
    ENDLESS, signal, start, wait_for, wait_for_end_of, wait_for_handler_of, worker_of,
};
use crate::support::{program, run, run_on, run_within};

#[test]
fn the_time_limit_exits_with_3_and_claims_no_proof() {
    let stopped = run(&format!("{ENDLESS} --time-limit 0.5"));
    let result: Value = serde_json::from_str(&stopped.stdout).unwrap();
    assert_eq!((stopped.status, &result["proved_by"]), (3, &Value::Null));
    assert!(result["status"] == "feasible" || result["status"] == "unknown");
}

#[test]
fn ctrl_c_prints_the_best_checked_board_and_its_bound() {
    let solver = start(&format!("{ENDLESS} --threads 2"));
    let worker = worker_of(&solver);
    signal("INT", solver.id());
    let output = solver.wait_with_output().unwrap();
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), result["status"].as_str()), (Some(3), Some("feasible")));
    assert!(result["value"].as_i64().unwrap() < result["bound"].as_i64().unwrap());
    run_on("check peaceable-queens -D n=24 -", output.stdout).answer();
    wait_for_end_of(&worker);
}

/// Standard input stays open and silent, so only the watchdog can end these.
#[test]
fn the_time_limit_and_ctrl_c_end_a_wait_for_input() {
    let waiting = |line: &str| {
        let mut command = program();
        command.args(line.split(' ')).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    let limited = ["solve -", "check queens -", "export -", "count -", "strip - --along m"];
    let limited = limited.map(|line| waiting(&format!("{line} --time-limit 0")));
    let interrupted = ["solve -", "sweep - -D n=1..3", "merge -"].map(waiting);
    for process in &interrupted {
        wait_for_handler_of(process);
        signal("INT", process.id());
    }
    for mut process in limited.into_iter().chain(interrupted) {
        let _input = process.stdin.take();
        let output = process.wait_with_output().unwrap();
        let message = &b"stopped before there was a result\n"[..];
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(3), message));
    }
}

#[test]
fn the_time_limit_ends_a_write_to_a_stalled_pipe() {
    let mut lister = start("list kings --all --time-limit 0.2");
    assert_eq!(wait_for("the end", || lister.try_wait().unwrap()).code(), Some(3));
}

#[test]
fn a_kill_leaves_no_worker_and_no_changed_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("result.json");
    fs::write(&path, "earlier").unwrap();
    let mut solver = start(&format!("{ENDLESS} --engine highs -o {}", path.display()));
    let worker = worker_of(&solver);
    solver.kill().unwrap();
    solver.wait().unwrap();
    wait_for_end_of(&worker);
    assert_eq!(fs::read_to_string(&path).unwrap(), "earlier");
    assert!(path.with_added_extension("journal").exists());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_worker_that_dies_is_an_internal_fault_with_no_result() {
    let solver = start(&format!("{ENDLESS} --engine highs"));
    signal("KILL", worker_of(&solver));
    let output = solver.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(4), &b""[..]));
    assert!(String::from_utf8_lossy(&output.stderr).contains("internal fault"));
}

/// The gap closes while HiGHS still runs in the program's own process.
#[test]
fn the_program_ends_cleanly_under_a_running_highs() {
    for seed in 0..150 {
        run(&format!("solve mixed -D m=1 -D n={} --engine highs --seed {seed}", 3 + seed % 6))
            .answer();
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut exporter = start("export queens -D n=200");
    BufReader::new(exporter.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = exporter.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn a_write_that_fails_leaves_the_earlier_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("model.lp"), "earlier").unwrap();
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" export queens -o model.lp";
    let mut shell = Command::new("sh");
    let output = shell
        .args(["-c", script])
        .arg(program().get_program())
        .current_dir(&folder)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write model.lp"));
    assert_eq!(fs::read_to_string(folder.path().join("model.lp")).unwrap(), "earlier");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn an_ilp_past_the_limit_is_refused_before_it_fills_the_memory() {
    let lines = [
        "export queens -D n=1000 --formulation pairwise",
        "export queen-domination -D n=250",
        "export mixed -D n=1000",
        "export peaceable-queens -D n=2000",
        "explain n-plus-k-queens -D n=1000",
        "solve knight-domination -D n=2000 --engine highs",
    ];
    for line in lines {
        assert!(run_within(2_000, line, "").refusal().contains("limit of 20000000 nonzeros"));
    }
}

#[test]
fn highs_out_of_memory_is_no_internal_fault() {
    let refusal =
        run_within(700, "solve queens -D n=1000 --engine highs --threads 1 --time-limit 60", "")
            .refusal();
    assert!(refusal.starts_with("error: HiGHS ran out of memory"), "{refusal}");
}
