//! Whether a user's own ILP says what a model does, with the boards that show where it does not.

mod strength;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub use strength::Strength;

use super::lp::Lp;
use super::solve::{Solution, solve, solve_briefly, unless_stopped, with_one_objective};
use crate::check::{Rejected, Verified, check};
use crate::compile::{Compiled, Formulation, compile};
use crate::error::{Error, Result};
use crate::formula::Formula;
use crate::grade::{Blame, Found, Matched, Reading, Sides, Template};
use crate::milp::LinearProgram;
use crate::model::{Model, Number, Placement};
use crate::options::Options;
use crate::record::Stamp;

/// How a program stands to a model. Each but the last is proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GradeVerdict {
    /// It has the model's objective, and allows just the valid boards.
    Exact,
    /// It has the model's objective, allows no invalid board and keeps the optimum, but excludes
    /// some valid boards.
    OptimumOnly,
    /// It is neither.
    Wrong,
    /// The work was stopped first.
    Undecided,
}

impl GradeVerdict {
    /// The name that the program prints.
    pub fn name(self) -> &'static str {
        ["exact", "optimum_only", "wrong", "undecided"][self as usize]
    }
}

/// Grades programs against one model. What it works out of the model serves them all.
pub struct Grader {
    stamp: Stamp,
    /// With its objectives added up to one, as an export has them.
    model: Arc<Model>,
    templates: Vec<Template>,
    compiled: OnceLock<Compiled>,
    solution: OnceLock<Solution>,
    bounds: OnceLock<Vec<(Formulation, Lp)>>,
}

/// The answer of [`Grader::grade`]. It displays as the program's text, and serialises to its JSON.
#[non_exhaustive]
pub struct Grade {
    /// What was proved.
    pub verdict: GradeVerdict,
    /// The wall time taken.
    pub elapsed: Duration,
    pub(crate) stamp: Stamp,
    pub(crate) model: Arc<Model>,
    pub(crate) reading: Reading,
    /// How many variables and constraints the user has written.
    pub(crate) size: (usize, usize),
    /// After those come the ones that bounds and missing variables amount to.
    pub(crate) program: LinearProgram,
    pub(crate) evidence: Evidence,
    /// The model's optimum, if it is proven.
    pub(crate) optimum: Option<Number>,
    pub(crate) strength: Strength,
}

/// Each board has been put to the checker, and to the program with that board filled in.
#[derive(Default)]
pub struct Evidence {
    pub invalid: Option<(Placement, Rejected)>,
    pub excluded: Option<(Verified, Blame)>,
    /// An optimal board, if the program allows none.
    pub lost: Option<(Verified, Blame)>,
    /// With the program's value, if that depends on the board alone.
    pub misvalued: Option<(Verified, Option<Number>)>,
    /// The column of a piece, with a value other than 0 and 1 that it can take.
    pub not_binary: Option<(usize, Number)>,
    /// Whether every search has ended, so that each board is a smallest one.
    pub is_complete: bool,
}

impl Grade {
    /// A smallest invalid board that the program allows, with the rules that it breaks.
    pub fn allows_invalid(&self) -> Option<(&Placement, &Rejected)> {
        self.evidence.invalid.as_ref().map(|(board, rejected)| (board, rejected))
    }

    /// A smallest valid board that it excludes, with the names of a smallest set of constraints that do so.
    pub fn excludes_valid(&self) -> Option<(&Verified, Vec<&str>)> {
        self.evidence.excluded.as_ref().map(|(board, blame)| (board, self.names(&blame.members)))
    }

    /// If it excludes every optimal board, one of those, with such constraints.
    pub fn excludes_optimum(&self) -> Option<(&Verified, Vec<&str>)> {
        self.evidence.lost.as_ref().map(|(board, blame)| (board, self.names(&blame.members)))
    }

    /// A smallest valid and allowed board on which its objective is not the model's.
    pub fn objective_differs(&self) -> Option<&Verified> {
        self.evidence.misvalued.as_ref().map(|(board, _)| board)
    }

    /// The name of a piece's variable that can be neither 0 nor 1, with such a value.
    pub fn not_binary(&self) -> Option<(&str, &Number)> {
        let (column, value) = self.evidence.not_binary.as_ref()?;
        Some((&self.program.columns[*column].name, value))
    }

    /// The optimum of its LP relaxation, negated if it has the other sense than the model.
    pub fn lp_bound(&self) -> Option<&Number> {
        self.strength.lp.bound()
    }

    /// The names of constraints that the others imply, even in fractions. All can go at once.
    pub fn redundant(&self) -> Vec<&str> {
        self.names(&self.strength.redundant.constraints)
    }

    /// Whether the search for evidence has ended, so that each board is a smallest one.
    pub fn is_complete(&self) -> bool {
        self.evidence.is_complete
    }

    /// The model that the boards are of.
    pub fn model(&self) -> &Model {
        &self.model
    }

    fn names(&self, constraints: &[usize]) -> Vec<&str> {
        constraints.iter().map(|&place| self.program.constraints[place].name.as_str()).collect()
    }
}

impl Grader {
    /// It will tell the cell and the type of each variable from its name.
    pub fn new(model: &Model) -> Result<Grader> {
        Ok(Grader {
            stamp: Stamp::of(model),
            model: Arc::new(with_one_objective(model)?),
            templates: Vec::new(),
            compiled: OnceLock::new(),
            solution: OnceLock::new(),
            bounds: OnceLock::new(),
        })
    }

    /// Takes the variables whose names have this form for pieces, as the program's `--variables`
    /// does. There may be several, such as `queen=q_{row}_{column}` and `rook=r_{row}_{column}`.
    pub fn with_variables(mut self, template: &str) -> Result<Grader> {
        self.templates.push(Template::parse(&self.model, template)?);
        Ok(self)
    }

    /// Grades `program`. If stopped, it returns the evidence so far.
    pub fn grade(&self, program: &LinearProgram, options: &Options) -> Result<Grade> {
        let (model, start) = (&*self.model, options.control.now());
        let reading = Reading::new(model, program, &self.templates)?;
        let (mut evidence, mut extended) = (Evidence::default(), program.clone());
        let gathered = Formula::new(model, &options.control).and_then(|formula| {
            let matched = Matched::new(program, &reading, &formula);
            let ending = self.gather(&formula, &matched, &mut evidence, options);
            extended = matched.program;
            ending
        });
        let is_complete = unless_stopped(gathered)?.is_some();
        evidence.is_complete = is_complete;
        let is_wrong = evidence.invalid.is_some()
            || evidence.misvalued.is_some()
            || evidence.lost.is_some()
            || evidence.not_binary.is_some();
        let verdict = match evidence.excluded {
            _ if is_wrong => GradeVerdict::Wrong,
            _ if !is_complete => GradeVerdict::Undecided,
            Some(_) => GradeVerdict::OptimumOnly,
            None => GradeVerdict::Exact,
        };
        let mut strength = Strength::default();
        unless_stopped(self.measure(program, &reading, &mut strength, options))?;
        let optimum = self.solution(solve_briefly, options)?;
        Ok(Grade {
            verdict,
            elapsed: options.control.since(start),
            stamp: self.stamp.clone(),
            model: self.model.clone(),
            reading,
            size: (program.columns.len(), program.constraints.len()),
            program: extended,
            evidence,
            optimum: optimum.and_then(|solution| solution.value().cloned()),
            strength,
        })
    }

    fn compiled(&self, options: &Options) -> Result<&Compiled> {
        if let Some(known) = self.compiled.get() {
            return Ok(known);
        }
        let compiled = compile(&self.model, Formulation::Strong, &options.control)?;
        Ok(self.compiled.get_or_init(|| compiled))
    }

    /// The model's optimum, if that is known or `solve` proves it.
    fn solution(
        &self,
        solve: fn(&Model, &Options) -> Result<Solution>,
        options: &Options,
    ) -> Result<Option<&Solution>> {
        if self.solution.get().is_none() && !options.control.stopped() {
            let solution = solve(&self.model, &options.silent())?;
            solution.status.is_proven().then(|| self.solution.get_or_init(|| solution));
        }
        Ok(self.solution.get())
    }

    /// Fills in `evidence`, of which what is found stays if the work is stopped.
    fn gather(
        &self,
        formula: &Formula,
        matched: &Matched,
        evidence: &mut Evidence,
        options: &Options,
    ) -> Result<()> {
        let (model, control) = (&*self.model, &options.control);
        let sides = Sides::new(formula, self.compiled(options)?, matched, control);
        // A board that has been found is confirmed even if time is up.
        let grace = || control.renewed(CONFIRMATION);
        let blame = |board: &Placement| match matched.blame(board, control) {
            Err(Error::Stopped) => matched.blame(board, &grace()),
            other => other,
        };
        let fault = |what: &str| Error::Fault(format!("the board that should be {what} is not"));
        let valid = |board: &Placement| check(model, board).map_err(|_| fault("valid"));
        let allowed = |board: Placement| {
            blame(&board)?.is_none().then_some(board).ok_or_else(|| fault("allowed"))
        };
        let excluded = |board: &Placement| {
            Ok::<_, Error>((valid(board)?, blame(board)?.ok_or_else(|| fault("excluded"))?))
        };
        let ended = |is_final: bool| is_final.then_some(()).ok_or(Error::Stopped);

        evidence.not_binary = matched.not_binary(control)?;
        let Found { board, is_final } = sides.invalid_board()?;
        if let Some(board) = board.map(allowed).transpose()? {
            let rejected = check(model, &board).err().ok_or_else(|| fault("invalid"))?;
            evidence.invalid = Some((model.adopt(&board).0, rejected));
        }
        ended(is_final)?;
        let Found { board, is_final } = sides.excluded_board()?;
        evidence.excluded = board.as_ref().map(excluded).transpose()?;
        ended(is_final)?;
        let Found { board, is_final } = sides.misvalued_board(evidence.excluded.is_none())?;
        evidence.misvalued = board.map(|board| valid(&allowed(board)?)).transpose()?.map(|board| {
            let value = matched.value(board.placement());
            (board, value)
        });
        ended(is_final)?;
        if evidence.excluded.is_some() {
            let solution = self.solution(solve, options)?.ok_or(Error::Stopped)?;
            let best = solution.board.as_ref().ok_or_else(|| fault("absent"))?;
            if let Some(blame) = blame(best.placement())? {
                match sides.board_reaching(best.value())? {
                    None => evidence.lost = Some((best.clone(), blame)),
                    Some(other) if valid(&allowed(other.clone())?)?.value() == best.value() => {}
                    Some(_) => return Err(fault("optimal")),
                }
            }
        }
        Ok(())
    }
}

/// How long a board may take to confirm once time is up.
const CONFIRMATION: Duration = Duration::from_millis(250);
