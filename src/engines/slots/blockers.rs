//! Riders and a few blockers. The blockers are laid out first, and then the conflicts are fixed.

use crate::engines::team::{Family, Listing};
use crate::problem::compile::Formulation;
use crate::problem::effort::{Attempt, Effort, require};
use crate::problem::geometry::{Geometry, Slot};
use crate::problem::instance::Instance;
use crate::search::backtracking::{Backtracking, Target, bits_for};
use crate::search::bits::{Bits, require_room, with_many_words};
use crate::search::count::{Case, Counting, Enumerator, Fork, Sink};

pub const LISTING: Listing = Listing {
    name: "blockers",
    title: "blockers",
    suits: "riders and a few added blockers, with no cover",
    count_weight: |_| 2.0,
    counting: Some(Counting::ByCases(enumerator)),
    family: Some(Family::Backtracking),
    ..Listing::PLAIN
};

/// With more layouts than this, it is better to place blockers and riders together.
const MAX_LAYOUTS: f64 = 1e10;

fn enumerator(
    instance: &Instance,
    target: Option<i64>,
    _: Formulation,
    effort: &mut Effort,
) -> Attempt<Box<dyn Enumerator>> {
    let geometry = &instance.geometry;
    let has_blockers =
        geometry.addable.meets(geometry.blockers) && instance.relations_with_orbits().is_err();
    require(has_blockers, "no added blocker stops a ride")?;
    require(geometry.problem.cover().is_none(), "the model has `cover`")?;
    require_room(geometry.slot_count())?;
    let relations = instance.relations_without_blocking()?;
    with_many_words!(bits_for(&relations)?, W => {
        let relaxed = Backtracking::new(&relations, target.map_or(Target::Any, Target::Exactly), effort)?;
        let engine = Blockers::<W>::new(&relations.geometry, relaxed);
        require(engine.layouts() <= MAX_LAYOUTS, "the blockers have too many layouts")?;
        Ok(Box::new(engine))
    })
}

struct Blockers<const W: usize> {
    /// Knows only the conflicts that no blocker can lift.
    relaxed: Backtracking<W>,
    blockers: Bits<W>,
    rides: Vec<Ride<W>>,
    /// Whether every victim of a ride has the same ride back.
    is_mutual: bool,
}

/// The victims and blockers that one ride of one slot meets.
struct Ride<const W: usize> {
    rider: usize,
    nearest_first: Vec<Slot>,
    all: Bits<W>,
}

impl<const W: usize> Blockers<W> {
    fn new(geometry: &Geometry, relaxed: Backtracking<W>) -> Blockers<W> {
        let cells = geometry.problem.board.cell_indices();
        let mut rides = Vec::new();
        let threats = geometry.threats();
        for riders in &threats {
            let met = |cell| geometry.slots(riders.victims | geometry.blockers, cell);
            for slot in cells.clone().flat_map(|cell| geometry.slots(riders.types, cell)) {
                let piece = geometry.piece_of(slot);
                let from = geometry.cell_of(slot);
                let ride = geometry.ride_until_placed(riders, piece, from).flat_map(met);
                let nearest_first: Vec<Slot> = ride.collect();
                let all = Bits::of(nearest_first.iter().copied());
                rides.push(Ride { rider: slot as usize, nearest_first, all });
            }
        }
        let blockers = Bits::of(cells.flat_map(|cell| geometry.slots(geometry.blockers, cell)));
        let is_mutual =
            threats.iter().all(|r| r.victims == r.types && threats.contains(&r.reversed()));
        Blockers { relaxed, blockers, rides, is_mutual }
    }

    /// At most how many layouts there are.
    fn layouts(&self) -> f64 {
        let Some((node, path, _)) = self.relaxed.start(&Case::whole(None)) else { return 0.0 };
        let open = node.open & self.blockers;
        let mut total = 1.0;
        let mut of_size = 1.0;
        for size in 0..self.relaxed.room(open, node.open, &path.needs) {
            of_size *= (open.len() - size) as f64 / (size + 1) as f64;
            total += of_size;
        }
        total
    }

    /// The engine for the boards whose blockers are just those among `filled`.
    fn laid_out(&self, filled: Bits<W>) -> Backtracking<W> {
        let slots = self.relaxed.slots - (self.blockers - filled);
        let mut conflicts = self.relaxed.conflicts.clone();
        let laid = self.blockers & filled;
        for ride in &self.rides {
            let clear =
                ride.nearest_first.iter().take_while(|&&slot| !laid.contains(slot as usize));
            let reached =
                if (ride.all & laid).is_empty() { ride.all } else { Bits::of(clear.copied()) };
            let victims = reached - self.blockers;
            conflicts[ride.rider] |= victims;
            if !self.is_mutual {
                for victim in victims.iter() {
                    conflicts[victim].insert(ride.rider);
                }
            }
        }
        self.relaxed.with_conflicts(slots, conflicts)
    }
}

impl<const W: usize> Enumerator for Blockers<W> {
    fn work_per_probe(&self) -> usize {
        10 * self.relaxed.work_per_probe()
    }

    fn probe(&self, case: &Case) -> Option<Fork> {
        let (node, ..) = self.relaxed.start(case)?;
        let slots: Vec<Slot> = (node.open & self.blockers).iter().map(|s| s as Slot).collect();
        if slots.is_empty() {
            return self.laid_out(node.filled).probe(case);
        }
        Some(Fork { slots, undecided: node.open.len() })
    }

    fn search(&self, case: &Case, sink: &mut Sink) -> Attempt<()> {
        let mut case = case.clone();
        while let Some((node, ..)) = self.relaxed.start(&case) {
            sink.effort.spend(6_400)?;
            let Some(blocker) = (node.open & self.blockers).first() else {
                return self.laid_out(node.filled).search(&case, sink);
            };
            self.search(&case.narrowed(&[blocker as Slot], &[]), sink)?;
            case.banned.push(blocker as Slot);
        }
        Ok(())
    }
}
