//! Every engine of the list, alone: against brute force, and on larger models against the others.
//! A new engine joins these tests by its line in the list.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::ENGINES;
use crate::ask::count::{Selection, count};
use crate::engines::options::{EngineChoice, Options};
use crate::engines::team::{Gives, Listing};
use crate::kernel::error::Error;
use crate::kernel::model::{Model, whole};
use crate::problem::effort::MILLISECOND;
use crate::problem::geometry::Geometry;
use crate::problem::instance::NOTHING;
use crate::testing::lowered;
use crate::testing::random::{self, Family};
use crate::testing::{brute_force, bundled, engine, entries_by, model, on_one_thread};

fn alone(listing: &Listing) -> Options {
    Options { engine: EngineChoice::Named(listing.name), ..on_one_thread() }
}

/// Shapes that the engines are made for, with holes and placed pieces that the seed picks.
fn classic(seed: u64, sides: RangeInclusive<usize>) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut pick = |choices: &[&'static str]| choices[random.usize(..choices.len())];
    let piece = pick(&["queen", "rook", "bishop", "knight", "king"]);
    let board =
        pick(&["topology: plane", "topology: torus", "cells: hex", "cells: hex, topology: torus"]);
    let rules = match pick(&["packing", "packing", "cover", "independent cover", "armies"]) {
        "packing" => format!("pieces: [{piece}]"),
        "cover" => format!("pieces: [{piece}]\nnon_attacking: none\ncover: all\nminimize: pieces"),
        "independent cover" => format!("pieces: [{piece}]\ncover: empty\nminimize: pieces"),
        _ => format!(
            "pieces: [{piece}, black_{piece}]\nnon_attacking: enemies\nrequire: [{piece} = black_{piece}]"
        ),
    };
    let side = if rules.contains("enemies") { *sides.start() } else { random.usize(sides) };
    let marks = if random.bool() { ".".to_string() } else { "....................#xo".to_string() };
    let mut row = |_| {
        (0..side)
            .map(|_| random.choice(marks.as_bytes()).map(|&mark| mark as char).unwrap())
            .collect()
    };
    let map: Vec<String> = (0..side).map(&mut row).collect();
    format!("board: {{{board}, map: \"{}\"}}\n{rules}", map.join("\\n"))
}

/// For each engine, on how many models its board or its bound was the proven optimum.
#[derive(Default)]
struct Hits(BTreeMap<&'static str, usize>);

impl Hits {
    /// No engine's board may beat any engine's bound, or the `optimum` if that is known.
    fn try_every_engine(&mut self, yaml: &str, optimum: Option<i64>, work: u64) {
        let model = model(yaml);
        let objective = lowered(&model).objective;
        let claim = |listing: &'static Listing| {
            let found = entries_by([listing], &model, &alone(listing), work);
            let found = found.unwrap_or_else(|error| panic!("{}: {error}\n{yaml}", listing.name));
            (
                listing.name,
                found.verified().map_or(NOTHING, |board| objective.score(board.value())),
                found.bound,
            )
        };
        let truth = optimum.map(|score| ("brute force", score, score));
        let claims: Vec<_> = ENGINES.iter().map(claim).chain(truth).collect();
        let best = claims.iter().map(|claim| claim.1).max().unwrap();
        let bound = claims.iter().map(|claim| claim.2).min().unwrap();
        assert!(best <= bound, "boards and bounds are {claims:?} on\n{yaml}");
        for (name, ..) in claims
            .iter()
            .filter(|claim| best == bound && best != NOTHING && [claim.1, claim.2].contains(&best))
        {
            *self.0.entry(name).or_default() += 1;
        }
    }

    /// So the test cannot pass by engines that always decline, or claim nothing.
    fn assert_every_engine_was_tried(&self, idle: &[&str]) {
        let solvers = ENGINES.iter().filter(|listing| listing.gives != Gives::Nothing);
        for listing in solvers.filter(|listing| !idle.contains(&listing.name)) {
            assert!(self.0.get(listing.name) >= Some(&2), "{} in {:?}", listing.name, self.0);
        }
    }
}

/// Shapes for the engines that divide a model, and for those that search lines.
fn special(side: usize) -> [String; 12] {
    let cover = "cover: empty\nminimize: pieces";
    [
        format!("board: {side}\npieces: [bishop]"),
        format!("board: {side}\npieces: [wazir]\nnon_attacking: none\n{cover}"),
        format!("board: {side}\npieces: [king]\nnon_attacking: none\n{cover}"),
        format!("board: {side}\npieces: {{rook: {{attacks: {{max: 1}}}}}}\nnon_attacking: none"),
        format!("board: {side}\npieces: {{queen: {{attacks: {{max: 1}}}}}}\nnon_attacking: none"),
        format!("board: {side}\npieces: [bishop]\n{cover}"),
        format!("board: {side}\npieces: [queen]\n{cover}"),
        format!(
            "board: {{size: {side}, topology: torus}}\npieces: [queen]\nnon_attacking: none\n{cover}"
        ),
        format!("board: {{size: {side}, topology: torus}}\npieces: [king]"),
        format!(
            "board: {{size: [{}, {side}], topology: cylinder}}\npieces: [king, rook]\nmixed: true",
            side / 2
        ),
        format!("board: {side}\npieces: {{queen: 2}}\nnon_attacking: none\nmaximize: safe"),
        format!(
            "board: {side}\npieces: {{rook: {{max: 3}}}}\nnon_attacking: none\nmaximize: safe + 20 * rook"
        ),
    ]
}

fn hex_torus(side: usize) -> String {
    format!("board: {{size: {side}, cells: hex, topology: torus}}\npieces: [rook]")
}

#[test]
fn every_engine_agrees_with_brute_force() {
    let drawn = random::files(50);
    let mut hits = Hits::default();
    for yaml in drawn
        .chain(random::seeds(40).map(|seed| classic(seed, 3..=4)))
        .chain([2, 4].map(hex_torus))
        .chain(special(3))
    {
        let model = model(&yaml);
        let score = |value| lowered(&model).objective.score(&value);
        hits.try_every_engine(
            &yaml,
            Some(brute_force::optimum(&model).map_or(NOTHING, score)),
            50 * MILLISECOND,
        );
    }
    // Windows are for larger boards.
    hits.assert_every_engine_was_tried(&["window"]);
}

/// More slots than one word of a bitset holds.
fn is_of_middle_size(yaml: &str) -> bool {
    (65..=300).contains(&Geometry::new(lowered(&model(yaml))).slot_count())
}

#[test]
fn every_engine_agrees_with_the_others_on_65_to_300_slots() {
    let sized = |family| {
        random::seeds(12)
            .map(move |seed| random::yaml_sized(family, seed, 50 + 10 * (seed % 6) as usize))
    };
    let drawn = Family::ALL
        .into_iter()
        .flat_map(sized)
        .chain(random::seeds(24).map(|seed| classic(seed, 9..=12)));
    let plain = ["queen", "king"].map(|piece| format!("board: 10\npieces: [{piece}]"));
    let armies = [9, 10].map(|side| {
        format!("board: {side}\npieces: [rook, black_rook]\nnon_attacking: enemies\nrequire: [rook = black_rook]")
    });
    let mut hits = Hits::default();
    for yaml in drawn
        .chain([10, 12].map(hex_torus))
        .chain(special(9))
        .chain(plain)
        .chain(armies)
        .filter(|yaml| is_of_middle_size(yaml))
    {
        hits.try_every_engine(&yaml, None, 150 * MILLISECOND);
    }
    hits.assert_every_engine_was_tried(&[]);
}

#[test]
fn every_engine_counts_the_same_on_65_to_300_slots() {
    let mut used = BTreeMap::new();
    for seed in random::seeds(16) {
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut pick = |choices: &[&'static str]| choices[dice.usize(..choices.len())];
        let board = pick(&[
            "[22, 3]",
            "{size: [17, 4], topology: cylinder}",
            "{size: [17, 4], cells: hex}",
        ]);
        let rules = match seed % 4 {
            0 => format!("pieces: [{}, king]\nrequire: [pieces <= 2]", pick(&["knight", "rook"])),
            1 => format!("pieces: {{{}: 2, blocker: {{max: 1}}}}", pick(&["queen", "rook"])),
            2 => "pieces: {rook: {max: 4}}\ncover: empty".into(),
            _ => format!(
                "pieces: {{{}: 3}}\nrequire: [pieces >= 1 in border]",
                pick(&["queen", "king"])
            ),
        };
        let yaml = format!("board: {board}\n{rules}");
        assert!(is_of_middle_size(&yaml));
        let counted = |listing: &Listing| match count(
            &model(&yaml),
            Selection { all: true, ..Selection::default() },
            &alone(listing),
        ) {
            Err(Error::Input(_)) => None,
            count => Some((listing.name, count.unwrap().placements)),
        };
        let counts: Vec<_> =
            ENGINES.iter().filter(|one| one.counting.is_some()).filter_map(counted).collect();
        assert!(
            counts.len() >= 2 && counts.iter().all(|one| one.1 == counts[0].1),
            "{counts:?} on\n{yaml}"
        );
        used.extend(counts);
    }
    // The LP search counts only the best boards, and `halves` only full grids.
    assert_eq!(
        2 + used.len(),
        ENGINES.iter().filter(|one| one.counting.is_some()).count(),
        "{used:?}"
    );
}

fn bound_by(name: &str, model: &Model) -> Option<crate::kernel::model::Number> {
    entries_by([engine(name)], model, &on_one_thread(), u64::MAX).unwrap().bound_value
}

#[test]
fn remainders_give_the_bounds_of_polya_and_monsky() {
    // OEIS A085801. Where n queens fit there is no bound to give.
    for n in 4..=24 {
        let model = model(&format!("board: {{size: {n}, topology: torus}}\npieces: [queen]"));
        let most =
            if n % 3 == 0 || n % 4 == 0 { Some(n - 2) } else { (n % 2 == 0).then_some(n - 1) };
        assert_eq!(bound_by("remainders", &model), most.map(whole), "n = {n}");
    }
}

#[test]
fn searches_over_lines_give_the_published_optima_with_no_help() {
    // OEIS A075458, A075324, A279402, A250000 and A001366.
    let torus = |n| {
        model(&format!(
            "board: {{size: {n}, topology: torus}}\npieces: [queen]\nnon_attacking: none\ncover: empty\nminimize: pieces"
        ))
    };
    let safe = |n| {
        model(&format!("board: {n}\npieces: {{queen: {n}}}\nnon_attacking: none\nmaximize: safe"))
    };
    let sized = |name| move |n| bundled(name, &[("n", n)]);
    type OfSide<'a> = &'a dyn Fn(i64) -> Model;
    let sequences: [(&str, OfSide, &[i64]); 5] = [
        ("crossings", &sized("queen-domination"), &[2, 3, 3, 4, 5, 5, 5, 5, 6, 7]),
        ("crossings", &sized("independent-queen-domination"), &[3, 3, 4, 4, 5, 5, 5, 5, 7]),
        ("crossings", &torus, &[2, 3, 3, 4, 4, 5, 5, 5, 6, 7, 7, 5]),
        ("armies", &sized("peaceable-queens"), &[2, 4, 5, 7, 9, 12, 14]),
        ("armies", &safe, &[1, 3, 5, 7, 11, 18, 22]),
    ];
    for (name, model, terms) in sequences {
        for (n, &term) in (4..).zip(terms) {
            assert_eq!(bound_by(name, &model(n)), Some(whole(term)), "{name} at n = {n}");
        }
    }
}

/// Brute force reaches too few cells for the bounds of these two to bite.
#[test]
fn searches_over_lines_agree_with_clause_learning_on_broken_boards() {
    let mut hits = 0;
    for seed in random::seeds(60) {
        let mut dice = fastrand::Rng::with_seed(seed);
        let rows = dice.usize(4..=6);
        let columns = dice.usize(4..=6);
        let marks = &"#x.........."[dice.usize(..3)..];
        let mut row = |_| {
            (0..columns).map(|_| dice.choice(marks.chars().collect::<Vec<_>>()).unwrap()).collect()
        };
        let mut map: Vec<String> = (0..rows).map(&mut row).collect();
        map[rows - 2].replace_range(1..2, ".");
        let mut pick = |choices: &[&'static str]| choices[dice.usize(..choices.len())];
        let board = [
            pick(&["", "topology: torus,", "topology: cylinder,"]),
            pick(&["", "", "place: {queen: [b2]},", "place: {blocker: [b2]},"]),
        ]
        .concat();
        let (name, rules) = match seed % 3 {
            0 => (
                "crossings",
                format!(
                    "pieces: [queen]\nminimize: pieces\ncover: {}\n{}",
                    pick(&["all\nnon_attacking: none", "empty\nnon_attacking: none", "empty"]),
                    pick(&["", "require: [queen >= 2 in border]"])
                ),
            ),
            1 => (
                "armies",
                format!(
                    "pieces: {{queen: {{min: 2}}}}\nnon_attacking: none\n{}",
                    pick(&["maximize: safe + 2 * queen", "require: [safe >= 3]"])
                ),
            ),
            _ => (
                "armies",
                format!(
                    "pieces: [queen, black_queen]\nnon_attacking: enemies\nrequire: [{}]",
                    pick(&["queen = black_queen", "queen = 2 * black_queen"])
                ),
            ),
        };
        let yaml = format!("board: {{{board} map: \"{}\"}}\n{rules}", map.join("\\n"));
        let [own, other] = [name, "sat"].map(|name| {
            entries_by([engine(name)], &model(&yaml), &on_one_thread(), u64::MAX).unwrap()
        });
        assert!(!own.is_closed || own.bound == other.bound, "{yaml}");
        hits += usize::from(own.is_closed);
    }
    assert!(hits >= 50, "{hits}");
}

#[test]
fn counts_bound_large_boards_by_their_lines_and_their_cover() {
    // A queen covers at most 4n - 3 cells, and each blocker gives one row another queen.
    for n in [60_u32, 80, 90, 100, 400] {
        let bound = bound_by("counts", &bundled("queen-domination", &[("n", n.into())]));
        assert_eq!(bound, Some(whole((n * n).div_ceil(4 * n - 3))), "n = {n}");
    }
    assert_eq!(
        bound_by("counts", &model("board: 60\npieces: {queen: null, blocker: 4}")),
        Some(whole(64))
    );
}

#[test]
fn annealing_comes_near_ainleys_armies_on_a_large_board() {
    // His construction has floor(7n^2 / 48) queens of each colour, which is 933 here.
    let model = bundled("peaceable-queens", &[("n", 80)]);
    let found = entries_by([engine("annealing")], &model, &on_one_thread(), 300 * MILLISECOND);
    assert!(found.unwrap().verified().unwrap().value() >= &whole(750));
}

#[test]
fn the_domination_search_finds_rare_optima_with_no_help() {
    // OEIS A075458. Up to symmetry, one board of 5 queens dominates 11x11.
    for (n, fewest) in [(6, 3), (7, 4), (11, 5)] {
        assert_eq!(
            bound_by("domination", &bundled("queen-domination", &[("n", n)])),
            Some(whole(fewest))
        );
    }
}

#[test]
fn names_are_distinct_single_words() {
    for (place, listing) in ENGINES.iter().enumerate() {
        assert!(listing.name.chars().all(|c| c.is_ascii_lowercase()) && !listing.suits.is_empty());
        assert!(
            ENGINES[..place]
                .iter()
                .all(|other| other.name != listing.name && other.title != listing.title)
        );
    }
}
