//! Times `bezzel count` beside counters written for one problem, and prints the table of
//! docs/counting.md. CPU times come from `/proc`, so this needs Linux.

mod baselines;

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use serde_json::Value;

/// `/proc` counts in hundredths of a second, so each job is repeated for at least this long.
const LEAST_SECONDS: f64 = 2.0;

/// The ten 8×8 problems of the Riddler column, with their counts and classes.
const RIDDLER: [(&str, u64, u64); 10] = [
    ("kings", 281_571, 35_312),
    ("knights", 2, 1),
    ("bishops", 256, 36),
    ("rooks", 40_320, 5282),
    ("queens", 92, 12),
    ("king-domination", 3600, 465),
    ("knight-domination", 2, 1),
    ("bishop-domination", 11_664, 1488),
    ("rook-domination", 33_514_112, 4_191_458),
    ("queen-domination", 4860, 638),
];

/// User and system time so far, of this process and its finished children.
fn cpu_seconds() -> f64 {
    let stat = std::fs::read_to_string("/proc/self/stat").expect("Linux's /proc");
    let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    fields.skip(11).take(4).map(|ticks| ticks.parse::<f64>().expect("a number") / 100.0).sum()
}

/// The mean CPU time of `job`.
fn timed(job: impl Fn()) -> f64 {
    let start = cpu_seconds();
    let mut runs = 0.0;
    while cpu_seconds() - start < LEAST_SECONDS {
        job();
        runs += 1.0;
    }
    (cpu_seconds() - start) / runs
}

/// Runs `bezzel count`, which must give the count `expected`.
fn count(arguments: &str, threads: usize, expected: u64) -> Value {
    let line = format!("count {arguments} --threads {threads} --format json");
    let output = Command::new(env!("CARGO_BIN_EXE_bezzel")).args(line.split(' ')).output();
    let result: Value = serde_json::from_slice(&output.expect("bezzel runs").stdout).expect("JSON");
    assert_eq!(result["count"], expected.to_string(), "{line}");
    result
}

fn riddler() {
    for (model, boards, classes) in RIDDLER {
        let result = count(&format!("{model} -D n=8 --classes"), 1, boards);
        assert_eq!(result["classes"], classes.to_string(), "{model}");
    }
}

fn main() {
    let queens = timed(|| assert_eq!(baselines::queens(black_box(15)), 2_279_184));
    let blocked = timed(|| assert_eq!(baselines::queens_with_a_blocker(black_box(14)), 3_118_664));
    let alone = |arguments, expected| timed(|| drop(count(arguments, 1, expected)));
    let rows = [
        ("queens, n = 15", alone("queens -D n=15", 2_279_184), "queens", queens, 1),
        ("14 + 1 queens", alone("n-plus-k-queens -D n=14", 3_118_664), "blocker", blocked, 2),
        ("kings, n = 12", alone("kings -D n=12", 5_109_144_543), "queens", queens, 1),
        ("the ten 8×8 counts, with classes", timed(riddler), "queens", queens, 5),
    ];
    println!("| count | bezzel | baseline | ratio | target |\n|---|--:|--:|--:|--:|");
    for (name, own, baseline, theirs, target) in rows {
        let ratio = own / theirs;
        println!("| {name} | {own:.3} s | {baseline}, {theirs:.3} s | {ratio:.2} | ≤ {target} |");
    }

    let [one, two] = [1, 2].map(|threads| {
        let start = Instant::now();
        count("queens -D n=17", threads, 95_815_104);
        start.elapsed().as_secs_f64()
    });
    println!(
        "\nQueens with n = 17 take {one:.1} s of wall time on one thread and {two:.1} s on two, \
         which is {:.2} times as fast.",
        one / two
    );
}
