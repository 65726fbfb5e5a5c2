//! A count that stops at a limit. It lists the boards, since a count of all may meet none until it ends.

use std::num::NonZeroU64;
use std::ops::ControlFlow;

use super::list::each_board;
use super::{Count, Selection, Wanted, counted_by};
use crate::engines::options::Options;
use crate::kernel::error::Result;

/// Adds the boards to `count` as they are met, until there are so many of them or of their classes.
pub fn count_up_to(
    limit: NonZeroU64,
    wanted: &Wanted,
    selection: Selection,
    options: &Options,
    count: &mut Count,
) -> Result<()> {
    let mut listed = 0;
    let engine = each_board(wanted, selection, options, |board, class_size| {
        if !selection.all && listed == 0 {
            count.set_values(Some(&board));
        }
        count.placements += class_size;
        listed += 1;
        count.limit_reached = listed == limit.get();
        if count.limit_reached { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    count.counted_by = engine.map(counted_by);
    Ok(())
}
