//! What the library's results serialise to is what the program prints.

use bezzel::{Judgement, ModelFile, Options, Selection, Shard, ShardJob, Sweep};
use serde_json::{Value, json};

use crate::support::run;

/// Times differ from run to run, and a shard's checksum with them.
fn timeless(mut value: Value) -> Value {
    match &mut value {
        Value::Object(fields) => {
            fields.retain(|name, _| name != "seconds" && name != "checksum");
            for field in fields.values_mut() {
                *field = timeless(field.take());
            }
        }
        Value::Array(items) => {
            for item in items.iter_mut() {
                *item = timeless(item.take());
            }
        }
        _ => {}
    }
    value
}

#[test]
fn every_question_serialises_to_the_program_s_json() -> bezzel::Result<()> {
    let mut options = Options::default();
    options.threads = 1.try_into().ok();
    let file = ModelFile::bundled("queens")?;
    let all = Selection::default();
    let options = &options;
    let model = &file.model(&[("n", 5)])?;
    let sweep = Sweep::new(&file, [("n", 4..=5)])?;
    let six = bezzel::parse_number("6").unwrap();
    let answers = [
        ("solve queens -D n=5", json!(bezzel::solve(model, options)?)),
        (
            "check queens -D n=5 Qa1",
            json!(Judgement::new(model, &bezzel::read_board(model, "Qa1")?)),
        ),
        ("count queens -D n=5", json!(bezzel::count(model, all, options)?)),
        ("pattern queens -D n=5", json!(bezzel::construct(model, None, options)?)),
        ("explain queens -D n=5", json!(bezzel::explain(model, options, false)?)),
        ("separate queens -D n=5 --blockers 1", json!(bezzel::separate(model, 1, options)?)),
        (
            "separate queens -D n=5 --target 6",
            json!(bezzel::fewest_blockers(model, &six, None, options)?),
        ),
        (
            "strip mixed -D n=3 --along m",
            json!(bezzel::strip(&ModelFile::bundled("mixed")?, &[("n", 3)], "m", options)?),
        ),
        ("sweep queens -D n=4..5", json!(sweep.solve(options)?)),
        ("sweep queens -D n=4..5 --count", json!(sweep.count(all, options)?)),
        ("compare queens -D n=4..5", json!(sweep.compare(None, options)?)),
        ("pattern queens -D n=4..5", json!(sweep.construct(None, options)?)),
        (
            "sweep queens -D n=4..5 --shard 2/2",
            json!(ShardJob::solves(&sweep, Shard::new(2, 2)?)?.run(options)?),
        ),
    ];
    for (command, answer) in answers {
        let printed = run(&format!("{command} --threads 1 --format json")).json();
        assert!(printed["fingerprint"].is_string(), "{command}");
        assert_eq!(timeless(answer), timeless(printed), "{command}");
    }
    Ok(())
}
