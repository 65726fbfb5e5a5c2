//! The modules import only what `docs/architecture.md` allows.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// The source files under `path`, without tests.
fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        _ if path.file_stem().is_some_and(|name| name.to_string_lossy().ends_with("tests")) => {
            Vec::new()
        }
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_path_buf()],
    }
}

/// A file without its comments, and without the tests at its end.
fn code(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().take_while(|line| !line.starts_with("mod tests {"));
    lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

#[test]
fn modules_import_only_what_they_may() {
    let allowed = [
        ("model", ""),
        ("check", "model"),
        ("formula", "check control error model"),
        ("expr", "error model"),
        ("spec", "error expr model"),
        ("geometry", "control error model"),
        ("ilp", ""),
        ("compile", "control effort error geometry ilp model"),
        ("solver", "control effort error highs ilp"),
        ("highs", "control effort error ilp search solver"),
        ("instance", "compile control effort error geometry ilp model"),
        ("schedule", "control effort error journal parallel shard"),
        (
            "search",
            "control effort error geometry ilp instance model options parallel schedule shard solver",
        ),
        (
            "portfolio",
            "check compile control effort error geometry instance model options parallel schedule search shard",
        ),
        ("milp", "error expr model options spec"),
        (
            "grade",
            "check compile control effort error formula geometry highs ilp instance milp model search spec",
        ),
        ("pattern", "control error expr model spec"),
        ("record", "check model"),
    ];
    for (module, others) in allowed {
        let files = sources(&Path::new("src").join(module));
        assert!(!files.is_empty());
        for file in files {
            let code = code(&file);
            let first_word = |path: &str| {
                path.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect()
            };
            for import in
                code.split("crate::").skip(1).map(first_word).collect::<BTreeSet<String>>()
            {
                let is_allowed =
                    import == module || others.split_whitespace().any(|other| other == import);
                assert!(is_allowed, "{} imports `crate::{import}`", file.display());
            }
            // From a module's own file, `super` is the crate.
            let depth = file.components().count() - if file.ends_with("mod.rs") { 2 } else { 1 };
            assert!(
                !code.contains(&"super::".repeat(depth)),
                "{} leaves its module",
                file.display()
            );
        }
    }
}

#[test]
fn the_page_on_trust_has_the_size_of_the_trusted_code() {
    let page = fs::read_to_string("docs/trust.md").unwrap();
    let table = page.split("| that | the code | lines |").nth(1).unwrap();
    let lines = |names: &str| -> usize {
        let files = names
            .split('`')
            .skip(1)
            .step_by(2)
            .flat_map(|name| sources(&Path::new("src").join(name)));
        let before_tests =
            |text: String| text.lines().take_while(|line| !line.starts_with("mod tests {")).count();
        files.map(|file| before_tests(fs::read_to_string(file).unwrap())).sum()
    };
    let rows = Vec::from_iter(table.lines().skip(2).take_while(|line| !line.is_empty()));
    assert!(!rows.is_empty());
    for row in rows {
        let cells = Vec::from_iter(row.split('|').map(str::trim));
        let (with, without) = cells[2].split_once("without").unwrap_or((cells[2], ""));
        let (found, stated) =
            (lines(with) - lines(without), cells[3].replace(',', "").parse::<usize>().unwrap());
        assert!(found.abs_diff(stated) * 20 <= stated, "there are {found} lines: {row}");
    }
}

#[test]
fn unsafe_code_is_allowed_only_around_highs_signals_and_vector_instructions() {
    let mut files = sources(Path::new("src"));
    files.retain(|file| code(file).contains("allow(unsafe_code)"));
    files.sort();
    assert_eq!(
        files,
        [
            "cli/signals.rs",
            "highs/exit.rs",
            "highs/job.rs",
            "highs/native.rs",
            "highs/sparse.rs",
            "search/cpu.rs"
        ]
        .map(|file| Path::new("src").join(file))
    );
}
