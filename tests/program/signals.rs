//! What a terminal, `timeout`, `nohup` and Slurm do to a run.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::tempdir;

use crate::processes::{ENDLESS, signal, start, wait_for, wait_for_end_of, worker_of};
use crate::support::program;

/// Starts `command` as a shell starts a job, and gives it with the name of its process group.
fn start_job(command: &mut Command, line: &str) -> (Child, String) {
    let job =
        command.args(line.split(' ')).process_group(0).stdout(Stdio::piped()).spawn().unwrap();
    let group = format!("-{}", job.id());
    (job, group)
}

fn state_of(process: &str) -> char {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    stat.rsplit_once(") ").unwrap().1.chars().next().unwrap()
}

#[test]
fn sigterm_and_sighup_act_as_ctrl_c_does_also_when_the_worker_gets_them_first() {
    for name in ["INT", "TERM", "HUP"] {
        let folder = tempdir().unwrap();
        let path = folder.path().join("best.json");
        let line = format!("{ENDLESS} --threads 2 -o {}", path.display());
        let (mut solver, group) = start_job(&mut program(), &line);
        let worker = worker_of(&solver);
        signal(name, &worker);
        signal(name, group);
        assert_eq!(solver.wait().unwrap().code(), Some(3), "{name}");
        let result: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        assert_eq!(result["status"], "feasible");
        assert!(path.with_added_extension("journal").exists());
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
        wait_for_end_of(&worker);
    }
}

#[test]
fn a_signal_amid_the_writing_leaves_no_draft() {
    for (name, line) in [("TERM", "list kings -D n=30 --all"), ("HUP", "list queens -D n=28")] {
        let folder = tempdir().unwrap();
        let names = || -> Vec<_> {
            fs::read_dir(&folder).unwrap().flatten().map(|file| file.file_name()).collect()
        };
        let mut lister = start(&format!("{line} -o {}/boards.fen", folder.path().display()));
        wait_for("a draft", || names().pop());
        signal(name, lister.id());
        assert_eq!(lister.wait().unwrap().code(), Some(3));
        assert!(names().iter().all(|name| name == "boards.fen"), "{:?}", names());
    }
}

#[test]
fn under_nohup_a_hangup_stays_ignored() {
    let mut nohup = Command::new("nohup");
    nohup.arg(program().get_program()).stdin(Stdio::null()).stderr(Stdio::null());
    let (mut solver, group) = start_job(&mut nohup, &format!("{ENDLESS} --engine highs"));
    worker_of(&solver);
    let status = fs::read_to_string(format!("/proc/{}/status", solver.id())).unwrap();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap();
    signal("TERM", group);
    assert_eq!(solver.wait().unwrap().code(), Some(3));
    const SIGHUP_BIT: u64 = 1;
    assert_eq!(u64::from_str_radix(ignored.trim(), 16).unwrap() & SIGHUP_BIT, SIGHUP_BIT);
}

#[test]
fn ctrl_z_stops_highs_too() {
    let (mut solver, group) = start_job(&mut program(), &format!("{ENDLESS} --engine highs"));
    let worker = worker_of(&solver);
    signal("TSTP", &group);
    wait_for("the worker's stop", || (state_of(&worker) == 'T').then_some(()));
    signal("CONT", &group);
    wait_for("the worker's return", || (state_of(&worker) != 'T').then_some(()));
    signal("INT", group);
    assert_eq!(solver.wait().unwrap().code(), Some(3));
}

#[test]
fn a_sweep_outlives_the_file_of_its_program() {
    let folder = tempdir().unwrap();
    let copy = folder.path().join("bezzel");
    // A file that this process had written could still be open in a child of another test.
    assert!(Command::new("cp").arg(program().get_program()).arg(&copy).status().unwrap().success());
    let line = "sweep peaceable-queens -D n=20..40 --engine highs --time-limit 1 --format json -q";
    let (solver, group) = start_job(&mut Command::new(&copy), line);
    let first = worker_of(&solver);
    fs::remove_file(&copy).unwrap();
    fs::write(&copy, "another program").unwrap();
    wait_for("a second worker", || (worker_of(&solver) != first).then_some(()));
    signal("INT", group);
    let output = solver.wait_with_output().unwrap();
    let table: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert!(table["results"].as_array().unwrap().len() >= 2);
}
