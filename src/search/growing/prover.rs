//! Gathers evidence: the limits of bands, and the boards that reach them.

use super::boards::Shape;
use super::reading::{MAX_LINES, Reading};
use crate::kernel::control::Control;
use crate::kernel::error::Result;
use crate::kernel::growing::{Evidence, GrowingModel, Rate, Repeater, Run, Stride};
use crate::kernel::local::symbols::{Symbols, members};
use crate::kernel::local::{Band, Cut, Kept, LocalRules, Plan, Section, Spot, Total, Transfer};

/// The highest limit on pieces, over the whole board, that a state keeps count of.
const MAX_CAP: i64 = 16;
/// Lengths at which a bound and the boards are taken to have their final course.
const FAR: std::ops::Range<i32> = 1000..1060;
/// How much more a cell counts if it is repeated across the band, so that it comes before the margins.
const RUN_WEIGHT: i64 = 100;

pub struct Prover<'a> {
    pub model: &'a GrowingModel,
    pub control: &'a Control,
    pub evidence: Evidence,
    pub(super) repeater: Repeater<'a>,
    /// The work that each reading may take.
    pub work: u64,
    /// The work that all have taken.
    pub spent: u64,
    /// How many readings have needed more.
    pub cut_short: usize,
}

/// Whether a total can only be met or only be broken by more pieces, and few of them.
fn is_small(total: &Total, rules: &LocalRules) -> bool {
    let gains = Vec::from_iter(
        members(rules.symbols()).map(|symbol| total.factors[symbol]).chain([total.per_type]),
    );
    let is_few = |&gain: &i64| gain == 0 || (total.least / gain).abs() <= MAX_CAP;
    (gains.iter().all(|&gain| gain >= 0) || gains.iter().all(|&gain| gain <= 0))
        && gains.iter().all(is_few)
}

/// The cheapest rules that are of use.
fn loosest() -> Kept {
    Kept { range: Some(2), ..Kept::default() }
}

impl<'a> Prover<'a> {
    pub fn new(model: &'a GrowingModel, work: u64, control: &'a Control) -> Prover<'a> {
        Prover {
            model,
            control,
            evidence: Evidence::default(),
            repeater: Repeater::new(model),
            work,
            spent: 0,
            cut_short: 0,
        }
    }

    fn small_totals(&self) -> Vec<usize> {
        let rules = &self.model.rules;
        (0..rules.totals.len()).filter(|&place| is_small(&rules.totals[place], rules)).collect()
    }

    /// The symbols that have no long ride. A board of those obeys the rides, however short a plan cuts them.
    fn without_riders(&self) -> Symbols {
        self.model
            .rules
            .rides
            .iter()
            .fold(self.model.rules.symbols(), |symbols, ride| symbols & !ride.from)
    }

    /// Has `read` work on a reading of `plan`.
    fn with_reading<T>(
        &mut self,
        plan: &Plan,
        has_trail: bool,
        read: impl FnOnce(&mut Self, &mut Reading) -> Result<T>,
    ) -> Result<T> {
        let transfer = Transfer::new(plan, self.work, self.control);
        let mut reading = Reading::new(
            if has_trail { transfer.with_trail() } else { transfer },
            &self.model.rules,
        );
        let before = self.work;
        let outcome = read(self, &mut reading);
        self.spent += before - reading.transfer.work_left;
        self.cut_short += usize::from(reading.is_spent && reading.values.len() < MAX_LINES);
        outcome
    }

    /// Adds the limit of a band that is not whole. It is false if that is too much work.
    pub fn bound_part(&mut self, axis: usize, cuts: [Option<Cut>; 3]) -> Result<bool> {
        let rules = &self.model.rules;
        let band = Band { axis, cuts, kept: loosest() };
        let plan = band.plan(rules, rules.symbols());
        // An edge is of no use if the rules are the same there.
        let inner = Band {
            cuts: cuts.map(|cut| cut.map(|cut| Cut { edges: [false; 2], ..cut })),
            ..band.clone()
        };
        if inner != band && inner.plan(rules, rules.symbols()) == plan {
            return Ok(true);
        }
        self.with_reading(&plan, false, |own, reading| {
            let repeats = reading.until_it_repeats()?;
            if let Some(limit) = reading.limit(&band, rules).filter(|_| repeats) {
                own.evidence.add_limit(limit);
            }
            Ok(repeats)
        })
    }

    /// Whether the boards meet the bound on the board that a whole `band` is at this `length`.
    pub fn is_settled(&self, band: &Band, length: i32) -> bool {
        let side = |place: usize| match self.model.axes.get(place) {
            Some(&axis) if axis == band.axis => length,
            other => other.and_then(|&axis| band.cuts[axis]).map_or(1, |cut| cut.width),
        };
        self.evidence.class(self.model, [0, 1].map(|place| Stride::only(side(place)))).is_settled()
    }

    pub fn is_settled_far(&self, band: &Band) -> bool {
        FAR.into_iter().all(|length| self.is_settled(band, length))
    }

    /// Tightens the bound of the whole board with these `cuts` and improves its boards, until they meet at all
    /// great lengths. Once there is a bound, each reading may take `later_work`. It is false if none is found.
    pub fn settle_long(
        &mut self,
        axis: usize,
        cuts: [Option<Cut>; 3],
        later_work: u64,
    ) -> Result<bool> {
        let totals = self.small_totals();
        let band = |kept: Kept| Band { axis, cuts, kept };
        let first = band(Kept { totals: totals.clone(), ..loosest() });
        let rules = self.model.rules_for(&first)?;
        let before = self.spent;
        let first_plan = first.plan(&rules, rules.symbols());
        let has_bound = self.read_whole(&first, &first_plan)?;
        if !has_bound {
            let bare = band(loosest());
            return Ok(!totals.is_empty()
                && self.read_whole(&bare, &bare.plan(&rules, rules.symbols()))?);
        }
        let work = std::mem::replace(&mut self.work, later_work.max(3 * (self.spent - before)));
        if first_plan.is_cut && !self.is_settled_far(&first) {
            let plan = first.plan(&rules, self.without_riders());
            self.with_reading(&plan, true, |own, reading| {
                own.harvest(reading, &Shape::of(&first, &rules, None), true)
            })?;
        }
        let mut tried = first_plan;
        let with_lanes = Kept { range: Some(3), whole_lanes: true, totals: totals.clone() };
        for tighter in [band(with_lanes), band(Kept { totals, ..Kept::default() })] {
            let plan = tighter.plan(&rules, rules.symbols());
            if self.is_settled_far(&tighter)
                || plan != tried && !self.read_whole(&tighter, &plan)?
            {
                break;
            }
            tried = plan;
        }
        self.work = work;
        Ok(true)
    }

    /// Adds the limit and the boards of a whole `band`. It is false if the states have not repeated.
    fn read_whole(&mut self, band: &Band, plan: &Plan) -> Result<bool> {
        let rules = self.model.rules_for(band)?;
        self.with_reading(plan, true, |own, reading| {
            let repeats = reading.until_it_repeats()?;
            if let Some(limit) = reading.limit(band, &rules) {
                own.evidence.add_limit(limit);
            }
            own.harvest(reading, &Shape::of(band, &rules, None), repeats && !plan.is_cut)?;
            Ok(repeats)
        })
    }

    /// Solves those of the lengths up to the `last` that are open, under all the rules, as far as the work allows.
    pub fn settle_short(&mut self, axis: usize, cuts: [Option<Cut>; 3], last: i32) -> Result<()> {
        let general = &self.model.rules;
        let band = Band {
            axis,
            cuts,
            kept: Kept { totals: (0..general.totals.len()).collect(), ..Kept::default() },
        };
        let first = if general.wraps[axis] { general.least_side } else { 1 };
        let mut tasks = Vec::new();
        for length in (1..first).filter(|&length| !self.is_settled(&band, length)) {
            let mut ring = band.clone();
            ring.cuts[axis] = Some(Cut::whole(length));
            tasks.push((ring, 1));
        }
        let last_open = (first..=last).rfind(|&length| !self.is_settled(&band, length));
        tasks.extend(last_open.map(|length| (band, length as usize)));
        for (band, lines) in tasks {
            let rules = self.model.rules_for(&band)?;
            self.with_reading(&band.plan(&rules, rules.symbols()), true, |own, reading| {
                while reading.values.len() < lines && reading.next_line()? {}
                if let Some(limit) = reading.limit(&band, &rules) {
                    own.evidence.add_limit(limit);
                }
                own.harvest(reading, &Shape::of(&band, &rules, None), false)
            })?;
        }
        Ok(())
    }

    /// The best score for each cell of an endless board that has this `period` `across` the `axis`. `None` if there is no
    /// such board, or if that is too much work.
    pub fn rate_with_period(
        &mut self,
        axis: usize,
        across: usize,
        period: i32,
    ) -> Result<Option<Rate>> {
        let rules =
            LocalRules { wraps: [0, 1, 2].map(|own| own == across), ..self.model.rules.endless() };
        let cuts = [0, 1, 2].map(|own| Some(Cut::whole(period)).filter(|_| own == across));
        let plan = Band { axis, cuts, kept: loosest() }.plan(&rules, self.without_riders());
        self.with_reading(&plan, false, |_, reading| {
            reading.until_it_repeats()?;
            let periodic =
                reading.periodic.as_ref().filter(|periodic| !periodic.values.contains(&None));
            Ok(periodic.map(|periodic| periodic.rate() / i64::from(period)))
        })
    }

    /// Looks for boards that stretch both ways. They are so wide `across` the `axis` with one copy of the `run`.
    /// The copies of each cell are tied together, so those are the best boards of one narrow plan.
    pub fn seek_folded(&mut self, axis: usize, across: usize, width: i32, run: Run) -> Result<()> {
        let rules = &self.model.rules;
        let band = |copies: i32| {
            let mut cuts = [None; 3];
            cuts[across] = Some(Cut::whole(width + copies * run.period));
            Band { axis, cuts, kept: Kept::default() }
        };
        let section = Section::new(&band(0), rules);
        let weights = section
            .cells
            .iter()
            .map(|cell| if run.contains(cell[across]) { RUN_WEIGHT } else { 1 });
        let mut plan =
            Plan::new(rules, weights.collect(), self.without_riders(), section.joins_ends());
        let short_of_a_ring =
            if rules.wraps[across] { (rules.least_side - width).max(0) } else { 0 };
        let fewest = (short_of_a_ring + run.period - 1) / run.period;
        for copies in fewest..=fewest + 1 + rules.span() / run.period {
            let wider = Section::new(&band(copies), rules);
            let locate = |at| -> Spot {
                let folded = wider.place(at).map(|mut at| {
                    at[across] = run.original(at[across], copies);
                    section.locate(at)
                });
                folded.unwrap_or_else(|spot| spot)
            };
            plan.add_tests(rules, &wider.shifts(rules), &locate);
        }
        for place in self.small_totals() {
            plan.add_total(rules, place, &section.cells);
        }
        let shape = Shape::of(&band(0), rules, Some((across, run, fewest)));
        self.with_reading(&plan, true, |own, reading| own.harvest(reading, &shape, true))
    }
}
