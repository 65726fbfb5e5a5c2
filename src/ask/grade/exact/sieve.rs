//! Shows by propagation alone that a row follows from others. That settles most rows at little cost.

use std::cmp::Reverse;

use super::logic::Logic;
use crate::kernel::formula::{Row, Terms, Variable, extremes};
use crate::problem::ilp::{Decision, Domains, Matrix};

/// A longer row is left to the search.
const MOST_PROBED: usize = 3_000;

pub struct Sieve {
    /// Its first row counts the pieces.
    matrix: Matrix,
    /// `None` if the rows plainly have no solution.
    domains: Option<Domains>,
}

impl Sieve {
    pub fn new(logic: &Logic, pieces: &[Variable]) -> Sieve {
        let ilp =
            crate::problem::ilp::Ilp { variables: logic.variables as usize, ..Default::default() };
        let mut matrix = Matrix::with_no_rows(&ilp);
        matrix.push(pieces.iter().map(|&piece| (piece, 1)).collect(), pieces.len() as i64);
        for Row { terms, least } in logic.all_rows() {
            matrix.push(terms.into_iter().map(|(variable, by)| (variable, -by)).collect(), -least);
        }
        Sieve { domains: Domains::new(&matrix), matrix }
    }

    /// From now on only boards with at most so many pieces count.
    pub fn limit_pieces(&mut self, most: i64) {
        self.domains.take_if(|domains| !domains.take(&self.matrix, Decision::Limit(0, most)));
    }

    /// If so, every solution obeys `row`. If not, nothing is known.
    pub fn implies(&mut self, row: &Row) -> bool {
        let Some(domains) = &mut self.domains else { return true };
        let mark = domains.mark();
        let implies = !may_break(row, &self.matrix, domains);
        domains.undo(&self.matrix, mark);
        implies
    }
}

/// The value of a term's variable at which the row loses its factor.
fn loss(&(variable, by): &(Variable, i64)) -> Decision {
    Decision::Fix(variable as usize, by < 0)
}

fn may_break(row: &Row, matrix: &Matrix, domains: &mut Domains) -> bool {
    let (least, most) = extremes(&row.terms);
    // The row breaks if it loses more than `spare`. It cannot without a loss that is needed.
    let spare = most - row.least;
    let mut needed = row.terms.iter().filter(|term| most - least - term.1.abs() <= spare);
    if !needed.all(|term| domains.take(matrix, loss(term))) {
        return false;
    }
    let value = |term: &&(Variable, i64)| domains.value(term.0 as usize);
    let lost = row.terms.iter().filter(|term| value(term) == Some(term.1 < 0));
    let lost: i64 = lost.map(|term| term.1.abs()).sum();
    let free: Terms = row.terms.iter().filter(|term| value(term).is_none()).copied().collect();
    free.len() > MOST_PROBED || lost + most_loss(free, matrix, domains) > spare
}

/// Splits the losses into cliques, of which each allows only one.
fn most_loss(mut terms: Terms, matrix: &Matrix, domains: &mut Domains) -> i64 {
    terms.sort_by_key(|term| Reverse(term.1.abs()));
    let mark = domains.mark();
    let probe = |term| {
        let is_spared = |domains: &Domains, other: &(Variable, i64)| {
            domains.value(other.0 as usize) == Some(other.1 > 0)
        };
        let is_possible = domains.take(matrix, loss(term));
        let spared =
            is_possible.then(|| terms.iter().map(|other| is_spared(domains, other)).collect());
        domains.undo(matrix, mark);
        spared
    };
    let spared: Vec<Option<Vec<bool>>> = terms.iter().map(probe).collect();
    let spares =
        |one: usize, other: usize| spared[one].as_ref().is_some_and(|spared| spared[other]);
    let mut cliques: Vec<Vec<usize>> = Vec::new();
    for term in (0..terms.len()).filter(|&term| spared[term].is_some()) {
        let conflicts = |&other: &usize| spares(term, other) || spares(other, term);
        match cliques.iter_mut().find(|clique| clique.iter().all(conflicts)) {
            Some(clique) => clique.push(term),
            None => cliques.push(vec![term]),
        }
    }
    cliques.iter().map(|clique| terms[clique[0]].1.abs()).sum()
}
