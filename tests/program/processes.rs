//! Starts the program, and watches it through `/proc`.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::support::program;

/// A solve that no engine finishes.
pub const ENDLESS: &str = "solve peaceable-queens -D n=24 --format json";

pub fn start(line: &str) -> Child {
    let mut command = program();
    command.args(line.split(' ')).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Polls until `found` gives something. The patience only keeps a failure from hanging.
pub fn wait_for<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    let poll = |_| {
        std::thread::sleep(Duration::from_millis(10));
        found()
    };
    (0..12_000).find_map(poll).unwrap_or_else(|| panic!("{what} never happened"))
}

/// The process id of the child in which `parent` runs HiGHS, once that has started its threads.
pub fn worker_of(parent: &Child) -> String {
    let is_child = |stat: &String| {
        let fields: Vec<&str> = stat.split(' ').collect();
        fields[3] == parent.id().to_string() && fields[19] != "1"
    };
    wait_for("the start of a worker", || {
        let stats = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path().join("stat"));
        let stat = stats.flat_map(fs::read_to_string).find(is_child)?;
        stat.split(' ').next().map(String::from)
    })
}

pub fn wait_for_end_of(process: &str) {
    let is_running = || {
        fs::read_to_string(format!("/proc/{process}/stat")).is_ok_and(|stat| !stat.contains(") Z"))
    };
    wait_for("the end of the worker", || (!is_running()).then_some(()));
}

pub fn wait_for_handler_of(process: &Child) {
    const SIGINT_BIT: u64 = 1 << 1;
    wait_for("the catching of Ctrl-C", || {
        let status = fs::read_to_string(format!("/proc/{}/status", process.id())).ok()?;
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:"))?;
        (u64::from_str_radix(caught.trim(), 16).ok()? & SIGINT_BIT != 0).then_some(())
    });
}

pub fn signal(name: &str, process: impl ToString) {
    let kill = format!("kill -s {name} -- {}", process.to_string());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}
