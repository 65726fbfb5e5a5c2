//! The scheduler, with engines that are made up for it.

use std::sync::Mutex;

use super::*;
use crate::engines::options::Options;
use crate::engines::team::{Gives, Listing, Task};
use crate::kernel::error::Error;
use crate::problem::effort::MILLISECOND;
use crate::testing::{bundled, entries_by, on_one_thread};

/// Never ends, and never finds anything.
const GLUTTON: Listing = Listing {
    name: "glutton",
    gives: Gives::Bounds,
    start: |_, _| {
        restarting(|effort| {
            loop {
                effort.spend(10_000)?
            }
        })
    },
    weight: |_| 8.0,
    ..Listing::PLAIN
};

/// Proves the model infeasible, but only in one slice of 40 ms.
const SLOW_PROVER: Listing = Listing {
    name: "prover",
    title: "prover",
    gives: Gives::Bounds,
    start: |task, _| {
        restarting(move |effort| {
            for _ in 0..4_000 {
                effort.spend(10_000)?;
            }
            Ok(task.tighten(crate::problem::instance::NOTHING)?)
        })
    },
    ..Listing::PLAIN
};

#[test]
fn no_engine_starves_beside_others_that_never_end() {
    const OTHER: Listing = Listing { name: "other", ..GLUTTON };
    for threads in [1, 2, 8] {
        let options = Options { threads: threads.try_into().ok(), ..Options::default() };
        // On one thread: 17 times its own work, which restarts have at most quadrupled.
        let work = if threads == 1 { 17 * 4 * 40 * MILLISECOND } else { u64::MAX };
        let found =
            entries_by([&GLUTTON, &OTHER, &SLOW_PROVER], &bundled("queens", &[]), &options, work);
        assert_eq!(found.unwrap().bound_by, Some("prover"));
    }
}

#[test]
fn work_goes_by_the_shares() {
    static SPENT: Mutex<[u64; 2]> = Mutex::new([0; 2]);
    fn spender<'a, const WHO: usize>(_: Task<'a>, _: &mut Effort) -> Started<'a> {
        resuming(|effort| {
            SPENT.lock().unwrap()[WHO] += effort.left();
            effort.spend(effort.left() as usize)
        })
    }
    const SMALL: Listing =
        Listing { name: "small", start: spender::<0>, weight: |_| 1.0, ..GLUTTON };
    const LARGE: Listing =
        Listing { name: "large", start: spender::<1>, weight: |_| 4.0, ..GLUTTON };
    entries_by([&SMALL, &LARGE], &bundled("queens", &[]), &on_one_thread(), 1_000 * MILLISECOND)
        .unwrap();
    let [small, large] = *SPENT.lock().unwrap();
    assert!(
        (3 * small..=5 * small).contains(&large) && small + large <= 1_000 * MILLISECOND,
        "{small} {large}"
    );
}

#[test]
fn a_local_search_that_is_left_alone_gives_up() {
    const WALK: Listing = Listing { gives: Gives::Boards, ..GLUTTON };
    assert!(
        !entries_by([&WALK], &bundled("queens", &[]), &on_one_thread(), u64::MAX)
            .unwrap()
            .is_closed
    );
}

#[test]
fn the_fault_of_one_engine_ends_them_all() {
    const FAULTY: Listing = Listing {
        name: "faulty",
        start: |_, _| {
            restarting(|effort| {
                effort.afford(50 * MILLISECOND)?;
                Err(Error::Fault("planted".into()).into())
            })
        },
        ..GLUTTON
    };
    let ending =
        entries_by([&GLUTTON, &FAULTY], &bundled("queens", &[]), &Options::default(), u64::MAX);
    assert!(matches!(ending, Err(Error::Fault(reason)) if reason == "planted"));
}

#[test]
fn the_engine_that_foresees_the_sooner_end_gets_the_more_work() {
    static SPENT: Mutex<[u64; 2]> = Mutex::new([0; 2]);
    fn walker<'a, const WHO: usize, const NEEDS: u64>(_: Task<'a>, _: &mut Effort) -> Started<'a> {
        staged(|effort| {
            let spent = &mut SPENT.lock().unwrap()[WHO];
            *spent += MILLISECOND;
            effort.charge(MILLISECOND as usize)?;
            Ok(Some(*spent as f64 / (NEEDS * MILLISECOND) as f64))
        })
    }
    const SLOW: Listing = Listing { name: "slow", start: walker::<0, 1_000_000>, ..GLUTTON };
    const QUICK: Listing = Listing { name: "quick", start: walker::<1, 2_000>, ..GLUTTON };
    entries_by([&SLOW, &QUICK], &bundled("queens", &[]), &on_one_thread(), 1_000 * MILLISECOND)
        .unwrap();
    let [slow, quick] = *SPENT.lock().unwrap();
    assert!((5 * slow..20 * slow).contains(&quick), "{slow} {quick}");
}
