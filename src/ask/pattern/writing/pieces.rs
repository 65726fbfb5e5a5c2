//! A model's types as a pattern lists them.

use crate::kernel::model::{Lattice, Model, Piece, PieceId, PieceSet, Screened, Step};
use crate::read::builtin::{Moves, TypeName};

/// The type's own letter, unless a tile could take that for something else.
pub fn letter(model: &Model, id: PieceId) -> char {
    let is_free = |&letter: &char| model.pieces.iter().all(|piece| piece.letter != letter);
    let spare = || {
        ('\u{100}'..).filter(is_free).nth(id.index()).expect("there are more letters than types")
    };
    Some(model.piece(id).letter).filter(|letter| letter.is_alphabetic()).unwrap_or_else(spare)
}

/// The name under which a pattern lists the type. One whose steps are spelled out cannot have a
/// built-in name, or a colour that would turn them.
pub fn name(model: &Model, id: PieceId) -> String {
    let piece = model.piece(id);
    let name = TypeName::new(&piece.name);
    let is_plain =
        !name.black && name.builtin().is_none() || is_builtin(piece, model.board.lattice);
    if is_plain { piece.name.clone() } else { format!("own_{}", piece.name) }
}

/// The lines under `pieces`. There is at least one, since a pattern needs a type.
pub fn entries(model: &Model, types: PieceSet) -> String {
    let entry = |id: PieceId| {
        let piece = model.piece(id);
        let is_builtin = is_builtin(piece, model.board.lattice);
        let mut options = if is_builtin { Vec::new() } else { steps(model, piece) };
        options.extend(piece.range.map(|range| format!("range: {range}")));
        options.push(format!("letter: \"{}\"", letter(model, id)));
        format!("  {}: {{{}}}\n", name(model, id), options.join(", "))
    };
    if types.is_empty() { entry(PieceId::new(0)) } else { types.iter().map(entry).collect() }
}

fn is_builtin(piece: &Piece, lattice: Lattice) -> bool {
    let name = TypeName::new(&piece.name);
    let mut moves = Moves::default();
    let Some(white) = name.builtin().and_then(|builtin| builtin.moves(lattice)) else {
        return false;
    };
    moves.add(white, name.black);
    (moves.leaps, moves.rides, moves.screened)
        == (piece.leaps.clone(), piece.rides.clone(), piece.screened.clone())
}

/// The options that spell out every move.
fn steps(model: &Model, piece: &Piece) -> Vec<String> {
    let screened = |wanted: fn(&Screened) -> bool| -> Vec<Step> {
        piece.screened.iter().filter(|one| wanted(one)).map(|one| one.step()).collect()
    };
    let mut options = Vec::new();
    let mut leaps = piece.leaps.clone();
    let lame = screened(|one| one.is_lame());
    let lattice = model.board.lattice;
    let dimensions = super::dimensions(model);
    let has_long_leaps =
        Moves { leaps: leaps.clone(), ..Moves::default() }.lamed(lattice).leaps != leaps;
    if !lame.is_empty() && has_long_leaps {
        // Only so can a type have long leaps of both kinds.
        options.push("like: horse".into());
    } else if !lame.is_empty() {
        options.push("lame: true".into());
        leaps.extend(lame);
    }
    let kinds = [
        ("leap", leaps),
        ("ride", piece.rides.clone()),
        ("hop", screened(|one| matches!(one, Screened::Hop(_)))),
        ("shoot", screened(|one| matches!(one, Screened::Shoot(_)))),
    ];
    for (key, steps) in kinds.iter().filter(|(key, steps)| *key == "leap" || !steps.is_empty()) {
        let steps = steps.iter().map(|&step| step.by_axis()[..dimensions].to_vec());
        options.push(format!("{key}: {:?}", Vec::from_iter(steps)));
    }
    options.push("directed: true".into());
    options
}
