//! The board with the fewest pieces that obeys some logic, and breaks one of many rows.

use super::finder::Finder;
use super::logic::Logic;
use super::sieve::Sieve;
use crate::kernel::control::Control;
use crate::kernel::error::Result;
use crate::kernel::formula::{Literal, Row, Variable};

/// Which of the boards that answer a question will do.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Smallest,
    /// The first that is found, which is much quicker.
    Any,
}

/// A search for a board, which may take several turns.
pub struct Quest {
    pub pieces: Vec<Variable>,
    pub wanted: Wanted,
    /// The pieces of the smallest board so far. Only a smaller one is looked for.
    pub best: Option<Vec<Variable>>,
}

pub struct Smallest<'a> {
    finder: Finder<'a>,
    sieve: Sieve,
    control: &'a Control,
    quest: &'a mut Quest,
    /// Some solution of the logic alone has so few pieces.
    fewest_seen: usize,
    /// Whether the best board will do, or none has fewer pieces.
    is_settled: bool,
}

impl<'a> Smallest<'a> {
    pub fn new(logic: Logic, quest: &'a mut Quest, control: &'a Control) -> Smallest<'a> {
        let mut sieve = Sieve::new(&logic, &quest.pieces);
        if let Some(best) = &quest.best {
            sieve.limit_pieces(best.len() as i64 - 1);
        }
        let is_settled = quest.wanted == Wanted::Any && quest.best.is_some();
        let finder = Finder::new(logic, control);
        Smallest { finder, sieve, control, quest, fewest_seen: usize::MAX, is_settled }
    }

    pub fn break_each(&mut self, rows: impl IntoIterator<Item = Row>) -> Result<()> {
        for row in rows {
            self.break_row(&row, &mut Vec::new(), |_, _| Ok(None))?;
        }
        Ok(())
    }

    /// Only solutions that obey `conditions` count. `object` may refuse one, with a further
    /// condition that it breaks.
    pub fn break_row(
        &mut self,
        row: &Row,
        conditions: &mut Vec<Row>,
        mut object: impl FnMut(&mut Logic, &[bool]) -> Result<Option<Row>>,
    ) -> Result<()> {
        self.control.proceed()?;
        if self.is_settled || self.sieve.implies(row) || !self.has_room()? {
            return Ok(());
        }
        loop {
            let extra = [&conditions[..], &[row.negated()]].concat();
            let goal = self.smaller();
            let Some(values) = self.finder.find(&extra, &goal)? else { return Ok(()) };
            match object(&mut self.finder.logic, &values)? {
                Some(condition) => conditions.push(condition),
                None => {
                    let board = self.board(&values);
                    self.sieve.limit_pieces(board.len() as i64 - 1);
                    self.quest.best = Some(board);
                    if self.quest.wanted == Wanted::Any {
                        self.is_settled = true;
                        return Ok(());
                    }
                }
            }
        }
    }

    /// Whether the logic has any smaller solution. One proof that it has none spares one for each row.
    fn has_room(&mut self) -> Result<bool> {
        if self.quest.best.as_ref().is_some_and(|best| best.len() <= self.fewest_seen) {
            match self.finder.find(&[], &self.smaller())? {
                Some(values) => self.fewest_seen = self.board(&values).len(),
                None => self.is_settled = true,
            }
        }
        Ok(!self.is_settled)
    }

    fn smaller(&self) -> Row {
        let most = self
            .quest
            .best
            .as_ref()
            .map_or(self.quest.pieces.len() as i64, |best| best.len() as i64 - 1);
        Row::at_most(most, self.quest.pieces.iter().copied().map(Literal::of))
    }

    fn board(&self, values: &[bool]) -> Vec<Variable> {
        self.quest.pieces.iter().copied().filter(|&piece| values[piece as usize]).collect()
    }
}
