use super::tile::Tile;
use super::*;
use crate::ask::solve::solve;
use crate::engines::options::{EngineChoice as Engine, Options};
use crate::kernel::model::Model;
use crate::kernel::model::Number;
use crate::problem::cut::Block;
use crate::problem::cut::Cut;
use crate::problem::effort::MILLISECOND;
use crate::problem::instance::NOTHING;
use crate::testing::lowered;
use crate::testing::random::planted::MODELS;
use crate::testing::random::{self, Family};
use crate::testing::{brute_force, bundled, entries_by, model, on_one_thread};
use crate::{Control, Progress};

/// The best tiling's bound as a score.
fn tiled(listing: &'static Listing, model: &Model) -> Option<i64> {
    let found = entries_by([listing], model, &on_one_thread(), u64::MAX).unwrap();
    found.bound_by.map(|_| found.bound)
}

/// Whether tilings prove `value` before their work is spent, once a board of that value is known.
fn proves(model: &Model, value: i64) -> bool {
    let goal = Control::new();
    let reached = goal.clone();
    let control = goal.with_progress(move |news| {
        if matches!(news, Progress::Bounds { bound, .. } if *bound == Some(value as f64)) {
            reached.cancel();
        }
    });
    let found = entries_by([&LISTING], model, &Options { control, ..on_one_thread() }, u64::MAX);
    found.unwrap().bound_value == Some(crate::kernel::model::whole(value))
}

/// Compares each model's bound with its optimum; gives how many had a bound, and how many a tight one.
fn compare(
    listing: &'static Listing,
    files: impl Iterator<Item = String>,
    optimum: fn(&Model) -> Option<Number>,
) -> [usize; 2] {
    let mut bounded = 0;
    let mut tight = 0;
    for yaml in files {
        let model = model(&yaml);
        let Some(bound) = tiled(listing, &model) else { continue };
        let best = optimum(&model).map_or(NOTHING, |value| lowered(&model).objective.score(&value));
        assert!(bound >= best, "the bound {bound} is below the score {best} of\n{yaml}");
        bounded += 1;
        tight += usize::from(bound == best);
    }
    [bounded, tight]
}

fn small_files() -> impl Iterator<Item = String> {
    random::files(100)
}

#[test]
fn no_bound_is_beyond_brute_force() {
    let [bounded, tight] = compare(&LISTING, small_files(), brute_force::optimum);
    assert!(bounded >= 100 && tight >= 50, "{bounded} bounded, {tight} tight");
}

#[test]
fn a_limit_on_attacks_does_not_make_a_band_cover_its_edges() {
    let yaml = "board: [4, 3]\npieces: {knight: {attacked_by: {max: 1}}}\nnon_attacking: none\n\
        cover: empty\nminimize: pieces";
    assert_eq!(compare(&LISTING, [yaml.into()].into_iter(), brute_force::optimum)[0], 1);
}

#[test]
#[cfg(feature = "highs")]
fn no_bound_is_beyond_highs() {
    let families = [Family::Placement, Family::Domination, Family::Symmetric].into_iter();
    let files = families.flat_map(|f| random::seeds(30).map(move |s| random::yaml_sized(f, s, 24)));
    let [bounded, tight] = compare(&LISTING, files, |model| {
        let options =
            Options { engine: Engine::Highs, threads: 1.try_into().ok(), ..Options::default() };
        solve(model, &options).unwrap().value().cloned()
    });
    assert!(bounded >= 20 && tight >= 10, "{bounded} bounded, {tight} tight");
}

#[test]
fn no_prices_give_a_bound_beyond_brute_force() {
    // On boards this small, bands side by side would mostly leave the overlapping ones nothing to add.
    const OVERLAPPING: Listing = Listing {
        start: |task, effort| {
            let local = local_problem(task.instance, effort)?;
            let mut tilings = Tilings::new(task, local, [true], effort.control)?;
            resuming(move |effort| tilings.work(effort))
        },
        ..LISTING
    };
    let [bounded, tight] = compare(&OVERLAPPING, small_files(), brute_force::optimum);
    assert!(bounded >= 30 && tight >= 15, "{bounded} bounded, {tight} tight");
}

#[test]
fn bands_meet_the_published_constructions() {
    // Chatham's Propositions 1 and 5, and Barlow's pattern; kings on every second or third line.
    for (name, n, value) in [
        ("mixed", 9, 45),
        ("mixed", 12, 78),
        ("mixed", 13, 91),
        ("mixed", 14, 105),
        ("mixed", 100, 5050),
        ("mixed-two-pawns", 9, 56),
        ("mixed-two-pawns", 12, 96),
        ("kings", 101, 51 * 51),
        ("king-domination", 40, 14 * 14),
    ] {
        assert!(proves(&bundled(name, &[("n", n)]), value), "{name} at n = {n}");
    }
}

#[test]
fn bands_at_every_shift_bound_a_torus() {
    // Two rows of an odd n hold (n - 1) / 2 kings, and that many pairs of rows hold each row twice.
    assert!(proves(&model("board: {size: 11, topology: torus}\npieces: [king]"), 11 * 5 / 2));
}

#[test]
fn long_riders_alone_get_no_tiling() {
    assert_eq!(tiled(&LISTING, &bundled("queens", &[])), None);
}

#[test]
fn a_tile_allows_its_part_of_the_planted_board() {
    let control = Control::new();
    let mut dice = fastrand::Rng::with_seed(0);
    let mut tiles = 0;
    for planted in MODELS.iter() {
        let instance = Instance::new(lowered(&planted.model), &control).unwrap();
        let Ok(mut local) = local_problem(&instance, &mut Effort::unlimited(&control)) else {
            continue;
        };
        local.shorten_rides(2);
        for _ in 0..12 {
            let block = random_band(&mut dice, &local);
            let cut = Cut::block(&local, block, dice.bool());
            let tile = Tile { problem: local.within(&cut).into(), may_close_slots: true };
            let effort = &mut Effort::new(20 * MILLISECOND, &control);
            let Ok((diagram, geometry)) = tile.diagram(None, effort) else { continue };
            let planted_on = |cell: usize| {
                planted.board.placement().at(planted.model.board.cell(cut.source(cell)?))
            };
            // Only the board that has all the planted pieces and no others gets the full price.
            let price = |slot| {
                if planted_on(geometry.cell_of(slot)) == Some(geometry.piece_of(slot)) {
                    1
                } else {
                    -1
                }
            };
            let open = cut.board.cell_indices().filter(|&cell| geometry.placed(cell).is_none());
            let added = open.filter_map(planted_on).count() as i64;
            assert_eq!(diagram.dearest(price), Some(added), "{block:?} of\n{planted}");
            tiles += 1;
        }
    }
    assert!(tiles >= MODELS.len(), "only {tiles} tiles were tried");
}

/// A block that runs the whole length of the board, and is up to three cells thick.
fn random_band(dice: &mut fastrand::Rng, model: &Problem) -> Block {
    let sides = model.board.sides();
    let mut block = Block { origin: [0; 3], size: sides };
    let along = dice.usize(..2);
    for axis in (0..3).filter(|&axis| axis != along) {
        block.size[axis] = dice.i32(1..=3).min(sides[axis]);
        let goes_round = model.board.wraps(axis) && block.size[axis] < sides[axis];
        let starts = if goes_round { sides[axis] } else { sides[axis] - block.size[axis] + 1 };
        block.origin[axis] = dice.i32(0..starts);
    }
    block
}

/// The top row has no cover but from its own pawns, and a band within the board needs none there.
#[test]
fn the_cells_that_a_band_need_not_cover_force_no_piece() {
    let yaml = "board: 5\npieces: [black_pawn]\ncover: empty\nminimize: pieces\n\
        require: [pieces <= 3 in each block 2x2]";
    // Pawns on all of the rows 1, 3 and 5 are a valid board.
    let model = model(yaml);
    let rows = [1, 3, 5].map(|row| ["a", "b", "c", "d", "e"].map(|file| format!("p{file}{row}")));
    let board = crate::testing::board(&model, &rows.concat().join(" "));
    assert!(crate::check(&model, &board).is_ok());
    assert!(tiled(&LISTING, &model).unwrap() >= -15);
}
