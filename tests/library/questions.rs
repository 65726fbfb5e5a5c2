//! Every question, with typed answers. The expected values are those of `tests/data/published.yaml`.

use std::io::Write;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bezzel::{
    Control, Engine, Journal, Merged, ModelFile, Options, PatternStatus, Progress, Result,
    Selection, Shard, ShardJob, ShardResult, Status, Sweep, Verdict, Violation,
};

use crate::{bundled, model, number};

#[test]
fn it_solves_counts_checks_and_draws() -> Result<()> {
    let options = &Options::default();
    for (name, optimum) in [("queens", 8), ("kings", 16), ("queen-domination", 5), ("mixed", 36)] {
        let solution = bezzel::solve(&bundled(name, 8), options)?;
        assert_eq!((solution.status, solution.value()), (Status::Optimal, Some(&number(optimum))));
        assert!(solution.picture().with_attacks(true).svg()?.starts_with("<svg"));
        assert!(solution.picture().tikz()?.contains("tikzpicture"));
    }
    let queens = bundled("queens", 8);
    let mut classes = Selection::default();
    let mut listed = 0;
    classes.classes = true;
    let count = bezzel::count(&queens, classes, options)?;
    assert_eq!((count.placements, count.classes.unwrap().count), (92_u8.into(), 12_u8.into()));
    bezzel::list(&queens, classes, options, |_| {
        listed += 1;
        ControlFlow::Continue(())
    })?;
    assert_eq!(listed, 12);

    let ruled = model("{board: 3, pieces: [rook], require: [rook = 0 in row 1]}");
    let rejected = bezzel::check(&ruled, &bezzel::read_board(&ruled, "Ra1")?).unwrap_err();
    let [Violation::Constraint(broken)] = rejected.violations() else { panic!("{rejected:?}") };
    assert_eq!(
        (&*broken.rule, &broken.found[0].1, broken.cells.as_ref().unwrap().len()),
        ("rook = 0 in row 1", &number(1), 3)
    );
    Ok(())
}

#[test]
fn it_compares_separates_explains_and_proves_strips() -> Result<()> {
    let queens = bundled("queens", 8);
    let options = &Options::default();
    assert_eq!(bezzel::construct(&queens, None, options)?.summary().status, PatternStatus::Holds);
    let comparison = bezzel::compare(&queens, None, options)?;
    assert_eq!((comparison.verdict, comparison.lp_bound), (Verdict::Optimal, Some(8.0)));

    let explanation = bezzel::explain(&bundled("rooks", 4), options, true)?;
    assert_eq!((explanation.lp_bound(), explanation.variables()), (Some(&number(4)), 16));
    assert!(explanation.has_proof_by_rows() && explanation.is_complete());

    // A blocker gives one more rook room, unless it is on the border.
    let outcomes = bezzel::separate(&bundled("rooks", 4), 1, options)?.outcomes;
    assert_eq!(
        Vec::from_iter(outcomes.iter().map(|one| (one.value(), one.ways))),
        [(Some(&number(4)), 12), (Some(&number(5)), 4)]
    );

    let kings = ModelFile::parse("kings", "{params: {m: 1}, board: [m, 3], pieces: [king]}")?;
    let strip = bezzel::strip(&kings, &[], "m", options)?;
    assert!(strip.is_proven());
    assert_eq!(
        [0, 1, 1_000_001].map(|length| strip.bound_at(length)),
        [None, Some(number(2)), Some(number(1_000_002))]
    );
    Ok(())
}

#[test]
fn shards_pass_through_their_files_and_merge() -> Result<()> {
    let sweep = Sweep::new(&ModelFile::bundled("queens")?, [("n", 4..=7)])?;
    let options = Options::default();
    let part = |index| {
        let result =
            ShardJob::counts(&sweep, Selection::default(), Shard::new(index, 3)?)?.run(&options)?;
        ShardResult::read("part.json", &serde_json::to_vec(&result).unwrap()[..])
    };
    let parts = [part(3)?, part(1)?, part(2)?];
    let Merged::Counts(counts) = bezzel::merge(&parts)? else { panic!("these are counts") };
    assert_eq!(
        Vec::from_iter(counts.results.iter().map(|count| count.placements.to_string())),
        ["2", "10", "4", "40"]
    );
    assert!(bezzel::merge(&parts[1..]).unwrap_err().to_string().contains("missing shards: 3/3"));
    assert!(bezzel::merge(&[]).is_err() && Shard::new(0, 3).is_err());
    Ok(())
}

#[derive(Clone, Default)]
struct Memory(Arc<Mutex<Vec<u8>>>);

impl Write for Memory {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_sweep_resumes_from_a_journal_in_memory() -> Result<()> {
    let sweep = Sweep::new(&ModelFile::bundled("bishops")?, [("n", 2..=5)])?;
    let memory = Memory::default();
    let run = |stop_at: usize| {
        let mut options = Options::default();
        let stored = memory.0.lock().unwrap().clone();
        let control = options.control.clone();
        let started = Arc::new(Mutex::new(Vec::new()));
        let seen = started.clone();
        options.journal = Some(Journal::resume("memory", &stored, memory.clone())?);
        options.control = options.control.with_progress(move |news| {
            if let Progress::Entry { index, .. } = *news {
                seen.lock().unwrap().push(index);
                if index == stop_at {
                    control.cancel();
                }
            }
        });
        sweep.solve(&options).map(|solves| (solves, started.lock().unwrap().clone()))
    };
    assert_eq!(run(3)?.0.standing.finished, 2);
    let (solves, started) = run(0)?;
    assert_eq!(started, [3, 4]);
    assert_eq!(
        Vec::from_iter(solves.results.iter().map(|one| one.value())),
        [2, 4, 6, 8].map(|best| Some(number(best)))
    );
    Ok(())
}

#[test]
fn time_is_told_by_the_clock_that_is_given() -> Result<()> {
    static TICKS: Mutex<u64> = Mutex::new(0);
    let tick = || {
        let mut ticks = TICKS.lock().unwrap();
        *ticks += 1;
        Duration::from_secs(*ticks)
    };
    let mut options = Options::default();
    options.control = Control::new().with_clock(tick).with_time_limit(Duration::from_secs(2_000));
    let solution = bezzel::solve(&bundled("mixed-torus", 9), &options)?;
    assert!(!solution.status.is_proven() && solution.elapsed > Duration::from_secs(1_900));
    Ok(())
}

#[test]
fn an_engine_is_chosen_by_a_name_from_the_list() {
    let mut options = Options::default();
    options.engine = "frontier".parse().unwrap();
    assert_eq!(
        bezzel::solve(&bundled("kings", 4), &options).unwrap().proved_by,
        Some("frontier program")
    );
    assert!(bezzel::engines().all(|engine| engine.name().parse::<Engine>().is_ok()));
    options.engine = Engine::Named("fronteir");
    assert!(
        bezzel::solve(&bundled("kings", 4), &options)
            .unwrap_err()
            .to_string()
            .contains("`frontier`")
    );
}
