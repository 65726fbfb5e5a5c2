//! A weighted sum in binary, by a network of adders (Warners, 1998). The one in rustsat keeps a table
//! as long as the limit is large, which large factors cannot afford.

use std::collections::VecDeque;

use rustsat::OutOfMemory;
use rustsat::encodings::CollectClauses;
use rustsat::instances::ManageVars;
use rustsat::types::Lit;

use super::sums::Encoded;

/// The digits of the sum, the lowest first. `None` is a digit that is always 0.
pub struct Adder(Vec<Option<Lit>>);

impl Adder {
    /// The weights must add up to a `usize`.
    pub fn new(
        terms: &[(Lit, usize)],
        to: &mut impl CollectClauses,
        variables: &mut dyn ManageVars,
    ) -> Result<Adder, OutOfMemory> {
        let mut digits = Vec::new();
        let mut carries = VecDeque::new();
        for place in 0..usize::BITS {
            let mut column = std::mem::take(&mut carries);
            column.extend(terms.iter().filter(|term| term.1 >> place & 1 == 1).map(|term| term.0));
            while column.len() > 1 {
                let inputs = Vec::from_iter(column.drain(..column.len().min(3)));
                let outputs = [variables.new_lit(), variables.new_lit()];
                // Each line of the truth table gives a clause for the digit, and one for the carry.
                for line in 0..1_u32 << inputs.len() {
                    for (bit, &output) in outputs.iter().enumerate() {
                        let unlike = (0..).zip(&inputs).map(|(at, &lit)| !is(lit, line >> at));
                        to.add_clause(
                            unlike.chain([is(output, line.count_ones() >> bit)]).collect(),
                        )?;
                    }
                }
                column.push_back(outputs[0]);
                carries.push_back(outputs[1]);
            }
            digits.push(column.pop_front());
        }
        Ok(Adder(digits))
    }

    /// Unless one of `excuses` holds, the sum has no 1 above a 0 of `most` along with all its higher 1s.
    pub fn at_most(&self, most: usize, excuses: &[Lit], to: &mut impl CollectClauses) -> Encoded {
        let mut is_lower = excuses.to_vec();
        for (place, &digit) in self.0.iter().enumerate().rev() {
            match (digit, most >> place & 1 == 1) {
                (Some(digit), true) => is_lower.push(!digit),
                (Some(digit), false) => {
                    to.add_clause(is_lower.iter().copied().chain([!digit]).collect())?
                }
                (None, true) => break,
                (None, false) => {}
            }
        }
        Ok(())
    }
}

/// That `lit` is the lowest bit of `bits`.
fn is(lit: Lit, bits: u32) -> Lit {
    if bits & 1 == 1 { lit } else { !lit }
}
