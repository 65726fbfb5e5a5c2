//! A smallest set of a user's constraints that excludes a board.

use super::matched::{Matched, is_feasible};
use super::system::System;
use crate::kernel::control::Control;
use crate::kernel::error::{Error, Result};
use crate::kernel::model::Placement;
use crate::search::conflict::{Conflict, smallest_conflict};

/// Its members are places among the constraints.
pub type Blame = Conflict;

impl Matched {
    /// `None` if the program allows `board`.
    pub fn blame(&self, board: &Placement, control: &Control) -> Result<Option<Blame>> {
        let roles = self.on_board(board);
        let mut best = None::<Blame>;
        let excludes = |places: &mut dyn Iterator<Item = usize>| {
            Ok(!is_feasible(System::new(&self.program, places, &roles), control)?)
        };
        let mut groups = self.groups(Vec::new());
        groups.sort_by_key(Vec::len);
        let mut is_smallest = true;
        for group in groups {
            if best.as_ref().is_some_and(|best| best.members.len() == 1) {
                return Ok(best);
            } else if !excludes(&mut group.iter().copied())? {
                continue;
            }
            let mut is_sure = true;
            let mut found = smallest_conflict(group.len(), |members| {
                match excludes(&mut members.iter().map(|&member| group[member])) {
                    // Without some rows, an integer may lose the bounds that it needs.
                    Err(Error::Input(_)) => {
                        is_sure = false;
                        Ok(false)
                    }
                    other => other,
                }
            })?;
            for member in &mut found.members {
                *member = group[*member];
            }
            is_smallest &= found.is_smallest && is_sure;
            best = best.into_iter().chain([found]).min_by_key(|blame| blame.members.len());
        }
        Ok(best.map(|best| Blame { is_smallest, ..best }))
    }
}
