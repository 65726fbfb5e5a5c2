//! `--shard`, `merge`, and the recipes for clusters.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::support::{Run, program, run, run_with};

/// Runs `command` as `shard` into the file `name` of `folder`, and returns that file's path.
fn write_shard(folder: &TempDir, name: &str, command: &str, shard: &str) -> String {
    let path = folder.path().join(name).display().to_string();
    let flags = ["--shard", shard, "-o", &path];
    run_with(&command.split(' ').chain(flags).collect::<Vec<_>>(), "");
    path
}

/// All shards of `command`, each with another number of threads.
fn write_shards(folder: &TempDir, command: &str, of: usize) -> Vec<String> {
    let write = |index| {
        let command = format!("{command} --threads {index}");
        write_shard(folder, &format!("{index}.json"), &command, &format!("{index}/{of}"))
    };
    (1..=of).map(write).collect()
}

fn merge(files: &[impl AsRef<str>], format: &str) -> Run {
    let files = files.iter().map(AsRef::as_ref);
    run_with(&["merge", "--format", format].into_iter().chain(files).collect::<Vec<_>>(), "")
}

fn untimed(mut result: Value) -> Value {
    match result["results"].as_array_mut() {
        Some(results) => {
            for result in results.iter_mut() {
                *result = untimed(result.take());
            }
        }
        None => result["seconds"] = Value::Null,
    }
    result
}

#[test]
fn merged_counts_are_the_unsharded_answer() {
    for command in [
        "count queens -D n=10 --classes",
        "count n-plus-k-queens -D n=8 -D k=2 --classes",
        "count n-plus-k-queens -D n=5 --all --classes",
        "count kings -D n=6 --all",
        "count bishops -D n=14",
        "sweep hex-queens -D n=6..8 --count --classes",
    ] {
        let folder = tempdir().unwrap();
        let mut files = write_shards(&folder, command, 3);
        files.reverse();
        let whole = run(&format!("{command} --format json")).json();
        assert_eq!(untimed(merge(&files, "json").json()), untimed(whole), "{command}");
    }
}

#[test]
fn a_merged_sweep_is_the_unsharded_table_even_with_spare_shards() {
    let folder = tempdir().unwrap();
    let command = "sweep mixed -D m=3..4 -D n=2..3";
    for of in [2, 5] {
        assert_eq!(merge(&write_shards(&folder, command, of), "text"), run(command));
    }
}

#[test]
fn shards_are_of_similar_size_whatever_the_threads() {
    let count = |index: usize, threads: usize| {
        let line = format!("count queens -D n=12 --shard {index}/4 --threads {threads}");
        run(&line).json()["count"].as_str().unwrap().parse::<u32>().unwrap()
    };
    for index in 1..=4 {
        assert_eq!(count(index, 1), count(index, 3));
        assert!(count(index, 1).abs_diff(14_200 / 4) < 14_200 / 16);
    }
}

fn as_version_1(shard: &str) -> String {
    shard.replace("\"version\":2", "\"version\":1").replace("\"checksum\"", "\"lost\"")
}

#[test]
fn an_altered_shard_is_run_again_and_one_that_is_only_laid_out_anew_still_merges() {
    let folder = tempdir().unwrap();
    let command = "sweep queens -D n=6..7 --count";
    let files = write_shards(&folder, command, 2);
    let text = fs::read_to_string(&files[0]).unwrap();
    let mut shard: Value = serde_json::from_str(&text).unwrap();
    shard.sort_all_objects();
    fs::write(&files[0], format!("{shard:#}")).unwrap();
    assert_eq!(merge(&files, "text"), run(command));

    shard["results"][1]["count"] = "41".into();
    fs::write(&files[0], shard.to_string()).unwrap();
    assert!(merge(&files, "text").refusal().contains("does not match its checksum"));
    assert_eq!(merge(&write_shards(&folder, command, 2), "text"), run(command));
}

#[test]
fn a_wrong_set_of_shards_is_refused_by_name() {
    let folder = tempdir().unwrap();
    let files = write_shards(&folder, "count queens", 3);
    let with = |third: &str| merge(&[&files[0], &files[1], third], "json").refusal();
    assert!(merge(&files[1..2], "json").refusal().contains("missing shards: 1/3, 3/3"));
    assert!(with(&files[1]).contains(&format!("repeated shards: {} (shard 2/3)", files[1])));

    for (command, shard, complaint) in [
        ("count queens --time-limit 0", "3/3", "partial"),
        ("count queens -D n=9", "3/3", "foreign"),
        ("count queens --all", "3/3", "foreign"),
        ("count rooks", "3/3", "foreign"),
        ("count queens", "3/4", "foreign"),
        ("sweep queens --count", "3/3", "foreign"),
    ] {
        let other = write_shard(&folder, "other.json", command, shard);
        let refusal = with(&other);
        assert!(
            refusal.contains(complaint) && refusal.contains(&format!(": {other}")),
            "{refusal}"
        );
    }

    let third = fs::read_to_string(&files[2]).unwrap();
    for (text, complaint) in [
        (third[..third.len() / 2].to_string(), "is no shard"),
        (run("count queens --format json").answer(), "is no shard"),
        (third.replace("\"version\":2", "\"version\":3"), "version 3"),
        (third.replace("\"index\":3", "\"index\":0"), "damaged"),
        (third.replace("\"count\":\"", "\"count\":\"1"), "checksum"),
        (third.replace("\"checksum\"", "\"lost\""), "checksum"),
        (as_version_1(&third).replace("\"count\":\"", "\"count\":\"x"), "damaged"),
        (as_version_1(&third).replace("\"plan\":\"", "\"plan\":\"x"), "another way"),
    ] {
        fs::write(&files[2], text).unwrap();
        let refusal = with(&files[2]);
        assert!(refusal.contains(complaint) && refusal.contains(&files[2]), "{refusal}");
    }
}

#[test]
fn a_shard_is_one_of_n_and_is_json() {
    for shard in ["0/4", "5/4", "1/0", "2", "1/10001"] {
        assert!(run(&format!("count queens --shard {shard}")).refusal().contains("I/N"));
    }
    assert!(run("count queens --shard 1/2 --format text").refusal().contains("json"));
}

#[test]
fn files_of_version_1_still_merge() {
    let files = |job: &str| {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/shards-v1");
        [1, 2].map(|index| folder.join(format!("{job}-{index}.json")).display().to_string())
    };
    let count = merge(&files("count"), "json").json();
    let found = json!([count["value"], count["count"], count["by_symmetry"]]);
    assert_eq!(found, json!([8, "92", {"C1": "11", "C2": "1"}]));
    let column = |job: &str, field: &str| -> Value {
        let sweep = merge(&files(job), "json").json();
        sweep["results"].as_array().unwrap().iter().map(|entry| entry[field].clone()).collect()
    };
    assert_eq!(column("sweep", "value"), json!([1, 2, 4]));
    assert_eq!(column("sweep-count", "count"), json!(["4", "40"]));
}

#[test]
fn the_parallel_recipe_runs_only_a_killed_shard_again() {
    let folder = tempdir().unwrap();
    let shards = folder.path().join("my shards");
    let bezzel = program().get_program().to_owned();
    // With no room for files, the system kills the second shard just as it writes its result.
    let doomed = folder.path().join("doomed");
    let script =
        "#!/bin/sh\ncase $* in *2/4*) ulimit -c 0; ulimit -f 0;; esac\nexec \"$REAL\" \"$@\"";
    fs::write(&doomed, script).unwrap();
    make_executable(&doomed);
    let recipe = |program: &Path| {
        Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/clusters/parallel.sh"))
            .arg(&shards)
            .args(["4", "count", "queens", "-D", "n=11"])
            .envs([("BEZZEL", program), ("REAL", bezzel.as_ref()), ("HOME", folder.path())])
            .output()
            .unwrap()
    };
    let contents = || [1, 2, 3, 4].map(|i| fs::read(shards.join(format!("{i}-of-4.json"))).ok());

    let first = recipe(&doomed);
    let before = contents();
    assert_eq!((first.status.code(), first.stdout.len()), (Some(3), 0));
    assert_eq!(before.each_ref().map(Option::is_some), [true, false, true, true]);

    let second = recipe(bezzel.as_ref());
    let mut after = contents();
    assert!(String::from_utf8_lossy(&second.stdout).contains("count: 2680 "), "{second:?}");
    assert_eq!(String::from_utf8_lossy(&second.stderr).matches("already").count(), 3);
    assert!(after[1].take().is_some());
    assert_eq!(after, before);
}

fn make_executable(script: &Path) {
    assert!(Command::new("chmod").arg("+x").arg(script).status().unwrap().success());
}

/// Runs the recipe `name` for two shards in `folder`, with a stand-in for Slurm that runs each job at once.
fn recipe(name: &str, folder: &Path, command: &str, doomed_task: &str) -> (i32, String) {
    let sbatch = r#"#!/bin/sh
tasks=0
while [ "${1#--}" != "$1" ]; do
  case $1 in --parsable) shift ;; --array) tasks='1 2'; shift 2 ;; *) shift 2 ;; esac
done
for task in $tasks; do
  [ "$task" = "$DOOMED" ] || SLURM_ARRAY_TASK_ID=$task "$@" >/dev/null 2>&1
done
echo 7"#;
    fs::write(folder.join("sbatch"), sbatch).unwrap();
    make_executable(&folder.join("sbatch"));
    let output =
        Command::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/clusters").join(name))
            .arg(folder)
            .arg("2")
            .args(command.split(' '))
            .env(
                "PATH",
                env::join_paths(
                    [folder.into()]
                        .into_iter()
                        .chain(env::split_paths(&env::var_os("PATH").unwrap())),
                )
                .unwrap(),
            )
            .envs([("BEZZEL", program().get_program()), ("HOME", folder.as_ref())])
            .env("DOOMED", doomed_task)
            .output()
            .unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_failed_rerun_on_slurm_leaves_no_result_of_the_run_before() {
    let folder = tempdir().unwrap();
    let count = |name: &str| {
        let text = fs::read(folder.path().join(name)).ok()?;
        serde_json::from_slice::<Value>(&text).unwrap()["count"].as_str().map(String::from)
    };
    assert_eq!(recipe("slurm.sh", folder.path(), "count queens", "none").0, 0);
    assert_eq!(count("result.json").as_deref(), Some("92"));
    recipe("slurm.sh", folder.path(), "count queens -D n=9", "2");
    assert_eq!((count("result.json"), count("previous.json").as_deref()), (None, Some("92")));
}

#[test]
fn the_recipes_answer_bad_input_once_and_advise_no_rerun() {
    let too_many_symmetries = "count hex-torus-queens -D n=200 --classes";
    for (name, command) in [
        ("parallel.sh", "count qeens"),
        ("parallel.sh", "sweep queens -D m=1..3"),
        ("parallel.sh", "list queens"),
        ("parallel.sh", too_many_symmetries),
        ("slurm.sh", "count queens -D n=0"),
    ] {
        let (status, errors) = recipe(name, tempdir().unwrap().path(), command, "none");
        assert_eq!((status, errors.matches("error:").count()), (2, 1), "{errors}");
        assert!(!errors.contains("again"), "{errors}");
    }
}
