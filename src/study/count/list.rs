//! The placements themselves, one at a time.

use std::ops::ControlFlow;

use super::classes::name;
use super::{Selection, Wanted};
use crate::check::Verified;
use crate::error::Result;
use crate::geometry::Slot;
use crate::instance::is_canonical;
use crate::model::Model;
use crate::options::Options;
use crate::search::count::Stabiliser;

/// Gives `visit` each placement of `model`, checked, until it breaks. The order is the same in every
/// run. If the time limit or the cancel flag comes first, it ends with [`Error::Stopped`](crate::Error::Stopped).
pub fn list(
    model: &Model,
    selection: Selection,
    options: &Options,
    mut visit: impl FnMut(Verified) -> ControlFlow<()>,
) -> Result<()> {
    let wanted = Wanted::new(model, selection, options)?;
    let group = if selection.classes { wanted.group(selection, options)? } else { &[] };
    if wanted.refuted_by.is_some() {
        return Ok(());
    }
    let prepare = |slots: &[Slot]| {
        let mut slots = slots.to_vec();
        slots.sort_unstable();
        let stabiliser =
            || name(&model.board, Stabiliser::of(group.iter().filter(|map| map.keeps(&slots))));
        let verified =
            || Ok(wanted.verify(&slots)?.with_stabiliser(selection.classes.then(stabiliser)));
        is_canonical(&slots, group).then(verified).transpose()
    };
    let mut has_none = true;
    wanted.counter(options)?.list(prepare, |board| {
        has_none = false;
        visit(board)
    })?;
    if has_none { wanted.confirm_none() } else { Ok(()) }
}
