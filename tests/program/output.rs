//! What `-o` must not replace.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use tempfile::tempdir;

use crate::support::{Run, run, run_in};

#[test]
fn an_input_is_not_overwritten_under_any_name() {
    let folder = tempdir().unwrap();
    let here = folder.path();
    let files = [
        ("model.json", r#"{"params": {"n": 4}, "board": "n", "pieces": ["queen"]}"#.to_owned()),
        ("board.txt", "Qa1".into()),
        ("pattern.txt", run("pattern --show queens-staircase").answer()),
        ("shard.json", run("count queens --shard 1/1").answer()),
    ];
    for (name, text) in &files {
        fs::write(here.join(name), text).unwrap();
    }
    symlink("model.json", here.join("link.json")).unwrap();
    fs::hard_link(here.join("model.json"), here.join("twin.json")).unwrap();
    for line in [
        "solve model.json -o ./model.json",
        "count model.json -o link.json",
        "sweep link.json -o twin.json",
        "list - -o model.json <model.json",
        "export model.json --format lp -o model.json",
        "check model.json board.txt -o board.txt",
        "pattern queens --pattern pattern.txt -o pattern.txt",
        "compare queens --pattern pattern.txt -o pattern.txt",
        "merge shard.json -o shard.json",
    ] {
        assert!(run_in(here, line).refusal().contains("is an input"), "{line}");
    }
    for (name, text) in files {
        assert_eq!(fs::read_to_string(here.join(name)).unwrap(), text);
    }
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("kept.json");
    run_in(folder.path(), "count queens --shard 1/2 -o kept.json").answer();
    let text = fs::read(&path).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o444)).unwrap();
    for line in ["solve queens -o", "models queens -o", "sweep queens --journal"] {
        assert!(
            run_in(folder.path(), &format!("{line} kept.json")).refusal().contains("read-only")
        );
    }
    // A finished shard needs no writing.
    run_in(folder.path(), "count queens --shard 1/2 -q -o kept.json").answer();
    assert_eq!(fs::read(&path).unwrap(), text);
}

/// Runs `line` with no time, and gives what `file` then holds.
#[track_caller]
fn after_a_stop(folder: &Path, line: &str, file: &str) -> (Run, Vec<u8>) {
    let stopped = run_in(folder, &format!("{line} --time-limit 0 -o {file}"));
    assert_eq!(stopped.status, 3, "{line}: {stopped:?}");
    (stopped, fs::read(folder.join(file)).unwrap())
}

#[test]
fn a_stopped_run_never_replaces_a_finished_result_of_its_job() {
    for (line, extension) in [
        ("solve queens", "json"),
        ("solve queens", "svg"),
        ("solve queens", "fen"),
        ("count queens", "txt"),
        ("list queens", "json"),
        ("sweep queens -D n=4..6 --count", "csv"),
        ("sweep queens -D n=4..6", "json"),
        ("compare queens -D n=4..6", "md"),
        ("pattern queens -D n=4..6", "json"),
    ] {
        let folder = tempdir().unwrap();
        let file = format!("result.{extension}");
        run_in(folder.path(), &format!("{line} -o {file}")).answer();
        let finished = fs::read(folder.path().join(&file)).unwrap();
        let (stopped, kept) = after_a_stop(folder.path(), line, &file);
        assert!(
            kept == finished && stopped.stderr.contains("the finished result"),
            "{line}: {stopped:?}"
        );

        // A copy has no label, so the stopped result goes beside it.
        let copy = format!("copy.{extension}");
        fs::write(folder.path().join(&copy), &finished).unwrap();
        assert!(after_a_stop(folder.path(), line, &copy).1 == finished, "{line}");
        assert!(folder.path().join(format!("copy.stopped.{extension}")).exists(), "{line}");
    }
}

#[test]
fn a_stopped_run_replaces_what_is_unfinished_or_of_another_job() {
    let folder = tempdir().unwrap();
    let here = folder.path();
    let path = folder.path().join("result.json");
    let unfinished = run("count queens --time-limit 0 --format json").stdout;
    for earlier in
        ["earlier".into(), run("count rooks --format json").answer(), format!(" {unfinished}")]
    {
        fs::write(&path, &earlier).unwrap();
        assert_ne!(after_a_stop(here, "count queens", "result.json").1, earlier.as_bytes());
    }
    // Only a label tells whose a text is, and not every file system keeps one.
    let keeps_labels = xattr::set(&path, "user.test", b"").is_ok();
    run_in(here, "count queens --all -o result.txt").answer();
    let text = String::from_utf8(after_a_stop(here, "count queens", "result.txt").1).unwrap();
    assert_eq!(text.contains("incomplete"), keeps_labels);
}
