//! `explain`, in each of its formats.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::pictures::{MARKUP, shows_markup, typeset};
use crate::support::{run, run_on};

fn families(result: &Value) -> Value {
    result["families"]
        .as_array()
        .unwrap()
        .iter()
        .map(|family| json!([family["name"], family["rows"]]))
        .collect()
}

#[test]
fn the_lectures_models_have_the_rows_that_one_counts_by_hand() {
    // Lines of one cell need no row, and a knight has 4 (n - 1) (n - 2) moves on n by n cells.
    for (model, rows, optimum) in [
        ("rooks", json!([["line", 16]]), 8),
        ("bishops", json!([["line", 26]]), 14),
        ("queens", json!([["line", 42]]), 8),
        ("kings", json!([["block", 49]]), 16),
        ("knights", json!([["pair", 168]]), 32),
    ] {
        let result = run(&format!("explain {model} --formulation lecture --format json")).json();
        assert_eq!(families(&result), rows);
        assert_eq!([&result["lp_bound"], &result["value"], &result["gap"]], [optimum, optimum, 0]);
        assert_eq!(result["proof"]["total"], optimum.to_string());
    }
}

#[test]
fn pairs_of_queens_give_a_weak_bound_and_no_proof() {
    let result = run("explain queens --formulation pairwise --compare --format json").json();
    assert_eq!((&result["gap"], &result["proof"]), (&json!(24), &Value::Null));
    let trials = result["comparison"].as_array().unwrap().iter();
    let trials: Value = trials
        .map(|trial| json!([trial["formulation"], trial["rows"], trial["lp_bound"]]))
        .collect();
    assert_eq!(trials, json!([["pairwise", 728, 32], ["lecture", 42, 8], ["strong", 42, 8]]));
}

#[test]
fn an_infeasible_model_is_explained() {
    let text = run_on("explain -", "board: 3\npieces: {rook: 4}").answer();
    assert!(
        text.contains("Even then the rows have no") && text.contains("No board is valid."),
        "{text}"
    );
}

#[test]
fn a_large_board_is_not_drawn() {
    let text = run("explain rooks -D n=120").answer();
    assert!(text.contains("too large to draw") && text.contains("These 120 lines cover the board"));
    assert!(text.lines().count() < 200, "{text}");
}

#[test]
fn work_that_is_cut_short_claims_no_optimum() {
    let stopped = run("explain peaceable-queens -D n=13 --time-limit 1 --format json");
    let result: Value = serde_json::from_str(&stopped.stdout).unwrap();
    assert_eq!(
        (stopped.status, &result["complete"], &result["proof"]),
        (3, &json!(false), &Value::Null)
    );
    assert_ne!(result["status"], "optimal");
}

/// Markup in every place where a model has words, and a wide range of rules.
fn model_with_markup() -> String {
    let scripts: String = ('\u{a0}'..='\u{17f}')
        .chain("–—‘’“”…€Șț α 中 ♛ 🙂".chars())
        .flat_map(|c| [c, ' '])
        .collect();
    format!(
        "title: \"{MARKUP}\"\ndescription: \"- </script> \\\\input{{x}} ~^#` Жук {scripts}\"\n\
         board: {{size: 3, regions: \"% % &\\n_ _ &\\n$ $ <\"}}\n\
         pieces: {{rook: {{attacks: {{max: 2}}}}, my_own: {{leap: [[1, 1]], letter: '&'}}, blocker: 1}}\n\
         non_attacking: same_type\ncover: {{cells: empty, max: 3}}\nmixed: true\n\
         require: [pieces < 3 in each region]\nmaximize: 0.5 * pieces + safe - 1"
    )
}

#[test]
fn latex_compiles_and_keeps_words_as_text() {
    let latex = run_on("explain - --compare --format latex", model_with_markup()).answer();
    let text = typeset(&[("main.tex", &latex)]);
    assert!(shows_markup(&text) && text.contains("[U+4E2D]"), "{text}");

    let kings = run("explain kings --formulation lecture --format latex").answer();
    assert!(typeset(&[("main.tex", &kings)]).contains("These 16 blocks cover the board"));
}

#[test]
fn words_stay_text_in_the_other_formats() {
    let output =
        |format: &str| run_on(&format!("explain - --format {format}"), model_with_markup());
    assert_eq!(output("text").answer().lines().next(), Some(MARKUP));
    assert_eq!(output("json").json()["title"], MARKUP);
    assert!(
        output("markdown")
            .answer()
            .starts_with("# \\<b\\>50% \\& \\$x\\_1\\$\\</b\\>\n\n\\- \\</script\\>")
    );
    let seen =
        browse(&output("html").answer(), "return [document.title, text('h1'), all('b').length];");
    assert_eq!(seen, json!([MARKUP, MARKUP, 0]));
}

/// Opens `page` in Chromium, and gives what the body of the function `script` returns.
fn browse(page: &str, script: &str) -> Value {
    // A click goes to whatever lies on top at the middle of its target, as a reader's does.
    const TOOLS: &str = "
        const text = (selector) => document.querySelector(selector).textContent;
        const all = (selector) => [...document.querySelectorAll(selector)];
        const names = (selector) => all(selector).map((cell) => cell.textContent).join(' ');
        const mouse = (type, target) => {
            target.scrollIntoView({block: 'center'});
            const box = target.getBoundingClientRect();
            const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
            hit.dispatchEvent(new MouseEvent(type, {bubbles: true}));
        };
        const press = (selector) => mouse('click', document.querySelector(selector));
        const click = (name) => mouse('click', all('#board polygon').find((cell) => cell.textContent == name));";
    let driver = format!(
        "<script>{{ {TOOLS}\nlet seen; try {{ seen = (() => {{ {script} }})(); }} catch (error) {{ seen = error.stack; }}\n\
         const escaped = JSON.stringify(seen).replace(/[<>&]/g, (c) => '\\\\u00' + c.charCodeAt(0).toString(16));\n\
         document.body.innerHTML = '<output>' + escaped + '</output>'; }}</script></body>"
    );
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("page.html");
    fs::write(&path, page.replace("</body>", &driver)).unwrap();

    let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
    let start = |program: &str| {
        Command::new(program)
            .args([
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-sync",
            ])
            .args(["--disable-background-networking", "--disable-component-update"])
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
            .args(["--window-size=1300,900", "--dump-dom"])
            .arg(&path)
            .output()
    };
    let output =
        start("chromium").or_else(|_| start("chromium-browser")).expect("cannot run chromium");
    let dom = String::from_utf8_lossy(&output.stdout);
    let seen = dom.split_once("<output>").and_then(|(_, rest)| rest.split_once("</output>"));
    serde_json::from_str(
        seen.unwrap_or_else(|| panic!("{}", String::from_utf8_lossy(&output.stderr))).0,
    )
    .unwrap()
}

#[test]
fn a_student_points_at_rows_and_clicks_pieces() {
    let page = run("explain kings -D n=4 --formulation lecture --format html").answer();
    assert!(!page.contains("src=") && !page.contains("<link") && !page.contains("url("));
    let script = "
        const state = () => [text('#verdict'), all('#board-pieces use').length, names('#board .broken')];
        const seen = [all('main math munder').length > 0, all('math')[0] instanceof MathMLElement, state()];
        mouse('mouseover', document.querySelector('main [data-row]'));
        seen.push(names('#board .pointed'));
        click('a1'); click('c1');
        seen.push(state());
        click('b2');
        seen.push(state(), all('#broken li').length);
        press('summary');
        seen.push(all('details li').length, all('details li.broken').length);
        click('a1');
        seen.push(state());
        press('#best');
        seen.push(state());
        press('#clear');
        return [...seen, state()];";
    let expected = json!([
        true,
        true,
        ["Every row holds. The value is 0.", 0, ""],
        "b2 c2 b3 c3",
        ["Every row holds. The value is 2.", 2, ""],
        ["2 rows break.", 3, "a1 b1 c1 a2 b2 c2"],
        2,
        9,
        2,
        ["1 row breaks.", 2, "b1 c1 b2 c2"],
        ["Every row holds. The value is 4.", 4, ""],
        ["Every row holds. The value is 0.", 0, ""],
    ]);
    assert_eq!(browse(&page, script), expected);
}

#[test]
fn the_page_works_out_the_variables_that_follow_from_the_board() {
    let model = "board: {map: . . . x}\npieces: [rook, blocker]\nmaximize: rook + 0.5 * attacked";
    let script = "
        click('a1'); click('c1');
        const seen = [text('#verdict')];
        press('[data-type=\"1\"]'); click('b1');
        seen.push(text('#verdict'));
        click('d1');
        return [...seen, text('#verdict').includes('may not stand')];";
    let seen = browse(&run_on("explain - --format html", model).answer(), script);
    assert_eq!(seen, json!(["1 row breaks.", "Every row holds. The value is 3.", true]));
}
