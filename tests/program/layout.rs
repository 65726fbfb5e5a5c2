//! The source is laid out as `docs/architecture.md` and `docs/trust.md` say.

use std::fs;
use std::path::{Path, PathBuf};

/// Each imports only from those before it.
const FOLDERS: [&str; 10] =
    ["kernel", "read", "problem", "run", "search", "engines", "render", "ask", "api", "cli"];

/// The Rust files under `path`, without tests.
fn sources(path: impl AsRef<Path>) -> Vec<PathBuf> {
    let path = path.as_ref();
    if path
        .file_stem()
        .is_some_and(|name| name.to_string_lossy().ends_with("tests") || name == "testing")
    {
        return Vec::new();
    }
    let mut files = match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_path_buf()],
    };
    files.retain(|file| file.extension().is_some_and(|extension| extension == "rs"));
    files.sort();
    files
}

/// The lines of a file, without the tests at its end.
fn lines(path: &Path) -> Vec<String> {
    let text = fs::read_to_string(path).unwrap();
    text.lines().take_while(|line| !line.starts_with("mod tests {")).map(String::from).collect()
}

/// The same without comments.
fn code(path: &Path) -> String {
    let mut lines = lines(path);
    lines.retain(|line| !line.trim_start().starts_with("//"));
    lines.join("\n")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
}

/// The files under `src` whose code has one of the `wanted` words.
fn files_with(folder: &str, wanted: &[&str]) -> Vec<String> {
    let mut files = sources(Path::new("src").join(folder));
    files.retain(|file| words(&code(file)).any(|word| wanted.contains(&word)));
    files.iter().map(|file| file.strip_prefix("src").unwrap().display().to_string()).collect()
}

#[test]
fn src_has_the_ten_folders_and_little_else() {
    let entries = fs::read_dir("src").unwrap().map(|entry| entry.unwrap().file_name());
    let mut others =
        Vec::from_iter(entries.filter(|name| !FOLDERS.iter().any(|folder| name == *folder)));
    others.sort();
    assert_eq!(others, ["fuzzing.rs", "lib.rs", "main.rs", "testing"]);
}

#[test]
fn each_folder_imports_only_from_those_before_it() {
    for (place, folder) in FOLDERS.into_iter().enumerate() {
        let files = sources(Path::new("src").join(folder));
        assert!(!files.is_empty());
        for file in files {
            let code = code(&file);
            for path in code.split("crate::").skip(1) {
                let import = words(path).next().unwrap();
                // The program is a user of the library, so it may take the public names too.
                let is_allowed = FOLDERS[..=place].contains(&import) || folder == "cli";
                assert!(is_allowed, "{} imports `crate::{import}`", file.display());
            }
            // From a folder's own file, `super` is the crate.
            let depth = file.components().count() - if file.ends_with("mod.rs") { 2 } else { 1 };
            assert!(
                !code.contains(&"super::".repeat(depth)),
                "{} leaves its folder",
                file.display()
            );
        }
    }
}

#[test]
fn engines_and_searches_never_see_a_model() {
    for folder in ["engines", "search"] {
        assert_eq!(files_with(folder, &["Model", "Rule"]), [""; 0]);
    }
    let lowering = files_with("problem", &["Model"]);
    assert!(lowering.iter().all(|file| file.starts_with("problem/lower/")), "{lowering:?}");
}

/// An engine that declines them has no line about them. The views do that for it.
#[test]
fn only_the_engines_that_take_logic_and_connected_sets_know_them() {
    for folder in ["engines", "search"] {
        assert_eq!(files_with(folder, &["Connected", "Condition"]), [""; 0]);
    }
    let with_graphs =
        ["highs", "lp", "propagation", "sat"].map(|name| format!("engines/ilp/{name}.rs"));
    assert_eq!(files_with("engines", &["graphs"]), with_graphs);
    let with_logic = [
        "engines/narrow/border/mod.rs",
        "engines/narrow/frontier.rs",
        "engines/narrow/tiling/join.rs",
        "engines/narrow/tiling/tile.rs",
        "engines/team/task.rs",
    ];
    assert_eq!(files_with("engines", &["relations_with_logic", "Holds", "Logic"]), with_logic);
}

/// It stands for any rule: to add one, only these few places need a change.
#[test]
fn few_files_know_the_rule_minimal() {
    let expected = [
        "api/builder.rs",
        "api/model.rs",
        "ask/explain/report/families.rs",
        "ask/explain/report/page/mod.rs",
        "kernel/check/violation.rs",
        "kernel/rules/minimal.rs",
        "kernel/rules/mod.rs",
        "problem/compile/row_kind.rs",
        "problem/lower/minimal.rs",
        "problem/lower/mod.rs",
        "read/model_file/rules.rs",
    ];
    assert_eq!(files_with("", &["minimal", "Minimal"]), expected);
}

#[test]
fn the_page_on_trust_has_the_size_of_the_kernel() {
    let page = fs::read_to_string("docs/trust.md").unwrap();
    let table = page.split("| what you trust | the code | lines |").nth(1).unwrap();
    let rows = Vec::from_iter(table.lines().skip(2).take_while(|line| !line.is_empty()));
    assert!(rows.iter().any(|row| row.contains("| `kernel` |")));
    for row in rows {
        let cells = Vec::from_iter(row.split('|').map(str::trim));
        let names = cells[2].split('`').skip(1).step_by(2);
        let files = names.flat_map(|name| sources(Path::new("src").join(name)));
        let found: usize = files.map(|file| lines(&file).len()).sum();
        let stated: usize = cells[3].replace(',', "").parse().unwrap();
        assert!(found.abs_diff(stated) * 20 <= stated, "there are {found} lines: {row}");
    }
}

#[test]
fn unsafe_code_is_allowed_only_around_highs_signals_and_vector_instructions() {
    let expected = [
        "cli/signals.rs",
        "search/cpu.rs",
        "search/highs/exit.rs",
        "search/highs/job.rs",
        "search/highs/native.rs",
        "search/highs/sparse.rs",
    ];
    assert_eq!(files_with("", &["unsafe_code"]), expected);
}
