//! The placements themselves, one at a time.

use std::ops::ControlFlow;

use super::classes::name;
use super::{Selection, Wanted};
use crate::engines::counting::Stabiliser;
use crate::engines::options::Options;
use crate::engines::team::Listing;
use crate::kernel::check::Verified;
use crate::kernel::error::Result;
use crate::kernel::model::Model;
use crate::problem::geometry::Slot;
use crate::problem::instance::is_canonical;

/// Gives `visit` each placement of `model`, checked, until it breaks or the limit is reached. The
/// order is the same in every run. If the time limit or the cancel flag comes first, it ends with
/// [`Error::Stopped`](crate::Error::Stopped).
pub fn list(
    model: &Model,
    selection: Selection,
    options: &Options,
    mut visit: impl FnMut(Verified) -> ControlFlow<()>,
) -> Result<()> {
    let selection = selection.for_model(model);
    let wanted = Wanted::new(model, selection, options)?;
    let mut listed = 0;
    each_board(&wanted, selection, options, |board, _| {
        visit(board)?;
        listed += 1;
        let is_last = selection.limit.is_some_and(|limit| limit.get() == listed);
        if is_last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    Ok(())
}

/// Gives `visit` each wanted board, with the number of boards that it stands for, until it breaks.
/// Returns the engine that has found them, if one was needed.
pub fn each_board(
    wanted: &Wanted,
    selection: Selection,
    options: &Options,
    mut visit: impl FnMut(Verified, usize) -> ControlFlow<()>,
) -> Result<Option<&'static Listing>> {
    let group = if selection.classes { wanted.group(selection, options)? } else { &[] };
    if wanted.refuted_by.is_some() {
        return Ok(None);
    }
    let prepare = |slots: &[Slot]| {
        let mut slots = slots.to_vec();
        slots.sort_unstable();
        if !is_canonical(&slots, group) {
            return Ok(None);
        }
        let board = wanted.verify(&slots)?;
        if !selection.classes {
            return Ok(Some((board, 1)));
        }
        let stabiliser = Stabiliser::of(group.iter().filter(|map| map.keeps(&slots)));
        let name = name(&wanted.instance.problem().board, stabiliser);
        Ok(Some((board.with_stabiliser(Some(name)), group.len() / stabiliser.order)))
    };
    let mut has_none = true;
    let engine = wanted.counter(options)?.list(prepare, |(board, class_size)| {
        has_none = false;
        visit(board, class_size)
    })?;
    if has_none {
        wanted.confirm_none()?;
    }
    Ok(Some(engine))
}
