//! The public functions that join two or more private modules.

use crate::check::Verified;
use crate::compile::compile;
use crate::error::Result;
use crate::ilp::IlpFormat;
use crate::model::{Model, Placement};
use crate::spec::Source;
use crate::study::Options;

/// Reads a board of `model`: a picture, FEN, a list such as `Qa1 Nb3`, or any other form that the
/// command `check` takes.
///
/// ```
/// let model = bezzel::ModelFile::bundled("queens")?.model(&[("n", 3)])?;
/// let board = bezzel::read_board(&model, ". . Q
///                                         . . .
///                                         Q . .")?;
/// let rejected = bezzel::check(&model, &board).unwrap_err();
/// assert_eq!(rejected.messages(&model)[0], "queen on a1 attacks queen on c3");
/// # Ok::<(), bezzel::Error>(())
/// ```
pub fn read_board(model: &Model, text: &str) -> Result<Placement> {
    crate::spec::read_board(model, &Source::new("the board", text)).map(|reading| reading.placement)
}

/// The board in characters, with coordinates. [`read_board`] reads it back.
pub fn diagram(model: &Model, board: &Verified) -> String {
    crate::render::diagram::diagram(model, board.placement())
}

/// The ILP of `model` as written, in `options.formulation`, for another solver.
pub fn export(model: &Model, format: IlpFormat, options: &Options) -> Result<String> {
    let compiled = compile(model, options.formulation, &options.control)?;
    Ok(compiled.listing().text(format).to_string())
}
