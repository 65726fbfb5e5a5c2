//! The sum of the prices from each stage on, as a binary number of new variables. That keeps the lemmas short.

use super::writer::{Derivation, Id, Writer};
use crate::kernel::formula::{FALSE, Literal, Row, TRUE, Terms, extremes};

#[derive(Default)]
pub struct Sum {
    /// Its bits with their values, and a constant.
    pub terms: Vec<(Literal, i64)>,
    /// The rows that it is at most, and at least, the next sum plus the prices of its own stage. The last has none.
    pub at_most: Option<Id>,
    pub at_least: Option<Id>,
}

/// The row that `terms` add up to at most `most`.
pub fn at_most(terms: &[(Literal, i64)], most: i64) -> Row {
    Row::new(terms.iter().map(|&(literal, by)| (literal, -by)), -most)
}

/// One sum for each of the `stages`, and one for the end. A stage has some variables, with their prices.
pub fn define(writer: &mut Writer, stages: &[Terms]) -> Vec<Sum> {
    let mut sums = vec![Sum::default()];
    let mut least = 0;
    let mut most = 0;
    // The row that the next sum is at most `most`.
    let mut limit = writer.sum(Derivation::default());
    for stage in stages.iter().rev() {
        least += extremes(stage).0;
        most += extremes(stage).1;
        let mut sum = Sum { terms: vec![(TRUE, least)], ..Sum::default() };
        // What is left of the sum's value once the bits so far are taken from it. It is never below 0.
        let mut rest = sums[sums.len() - 1].terms.clone();
        rest.extend(stage.iter().map(|&(variable, price)| (Literal::of(variable), price)));
        rest.push((TRUE, -least));
        let width = (most - least).max(1).ilog2() + 1;
        let whole = writer.implied(&at_most(&rest, most - least), limit);
        let mut steps = vec![writer.implied(&at_most(&rest, (1 << width) - 1), limit)];
        for value in (0..width).rev().map(|bit| 1 << bit) {
            let bit = writer.new_variable();
            sum.terms.push((bit, value));
            rest.push((bit, -value));
            steps.push(writer.redundant(&at_most(&rest, value - 1), &[(bit.variable, TRUE)]));
            steps.push(writer.redundant(&Row::new(rest.clone(), 0), &[(bit.variable, FALSE)]));
        }
        sum.at_most = steps.pop();
        sum.at_least = steps.pop();
        steps.extend([whole, limit]);
        limit = writer.sum(Derivation::of([whole].into_iter().chain(sum.at_most)));
        writer.delete(steps);
        sums.push(sum);
    }
    writer.delete([limit]);
    sums.reverse();
    sums
}
