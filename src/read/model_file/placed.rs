//! The pieces that a file has already placed, in its `map` and under `place`.

use std::collections::BTreeSet;
use std::ops::Range;

use super::cells::Cells;
use super::{letters, moves, pieces};
use crate::kernel::error::Result;
use crate::kernel::model::{Board, Lattice, Piece, PieceId, PieceSet, Placed, Placement, Terrain};
use crate::read::builtin::{BLOCKER, Builtin, TypeName, blocker_piece, glyphs};
use crate::read::params::Params;
use crate::read::words::{quoted, span_in, suggestion};
use crate::read::yaml::Node;

/// The placed pieces as the `board` key gives them.
pub struct Placing {
    pub drawn: Vec<Drawn>,
    pub place: Option<Node>,
}

/// One letter of a map, with the cells that it stands on.
pub struct Drawn {
    letter: char,
    /// The node and the bytes of its text that hold its first use.
    first: (Node, Range<usize>),
    cells: BTreeSet<usize>,
}

impl Drawn {
    /// Notes that `mark`, one character of the node's text, stands on the cell at `index`.
    pub fn note(drawn: &mut Vec<Drawn>, node: &Node, mark: &str, index: usize) -> Result<()> {
        if let Some(known) = drawn.iter_mut().find(|known| mark.starts_with(known.letter)) {
            known.cells.insert(index);
            return Ok(());
        }
        let letter = mark.chars().next().expect("a mark is one character");
        let span = span_in(node.as_text().unwrap_or_default(), mark);
        if drawn.len() >= PieceSet::CAPACITY {
            pieces::check_room(drawn.len(), &node.part(mark))?;
        }
        drawn.push(Drawn { letter, first: (node.clone(), span), cells: [index].into() });
        Ok(())
    }

    pub fn is_on(&self, index: usize) -> bool {
        self.cells.contains(&index)
    }

    /// Its first use, for an error to point at. In a large map this takes a while to find.
    fn first(&self) -> Node {
        let (node, span) = &self.first;
        node.part(&node.as_text().unwrap_or_default()[span.clone()])
    }
}

/// The placement. A built-in type that is placed but not listed is added to `pieces`.
pub fn read(
    placing: &Placing,
    board: &Board,
    params: &Params,
    pieces: &mut Vec<Piece>,
) -> Result<Placement> {
    if placing.drawn.is_empty() && placing.place.is_none() {
        return Ok(Placement::default());
    }
    let mut occupants: Vec<Option<PieceId>> = vec![None; board.positions()];
    for drawn in &placing.drawn {
        let piece = by_letter(drawn, board.lattice, pieces)?;
        for &index in &drawn.cells {
            occupants[index] = Some(piece);
        }
    }
    let entries = placing.place.as_ref().map(|place| place.entries("place: {queen: [b4, d5]}"));
    for (key, cells) in entries.transpose()?.unwrap_or_default() {
        let piece = by_name(key, board.lattice, pieces)?;
        for (index, node) in (Cells { board, params }).list(cells)? {
            let fault = match (board.terrain[index], occupants[index].replace(piece)) {
                (Terrain::Wall, _) => "is a wall".to_owned(),
                (Terrain::Barred, _) => "is barred".to_owned(),
                (_, Some(other)) if other != piece => {
                    format!("already holds `{}`", pieces[other.index()].name)
                }
                _ => continue,
            };
            let cause = format!("{} {fault}", board.name(board.cell(index)));
            return Err(node.error(cause, "place the piece on a free cell"));
        }
    }
    let placed = |(index, piece): (usize, Option<PieceId>)| {
        piece.map(|piece| Placed::new(board.cell(index), piece))
    };
    Ok(occupants.into_iter().enumerate().filter_map(placed).collect())
}

fn by_name(key: &Node, lattice: Lattice, pieces: &mut Vec<Piece>) -> Result<PieceId> {
    let written = key.text("the name of a piece")?;
    if let Some(id) = pieces::find(pieces, written) {
        return Ok(id);
    }
    let name = TypeName::new(written);
    let Some(builtin) = name.builtin() else {
        let listed = pieces.iter().map(|piece| piece.name.as_str());
        return Err(pieces::unknown(key, listed, "define it under `pieces`"));
    };
    add(builtin, name.black, key, lattice, pieces)
}

fn by_letter(drawn: &Drawn, lattice: Lattice, pieces: &mut Vec<Piece>) -> Result<PieceId> {
    if let Some(index) = pieces.iter().position(|piece| piece.letter == drawn.letter) {
        return Ok(PieceId::new(index));
    }
    let mark = drawn.letter.to_string();
    let glyph = glyphs().find(|&(glyph, ..)| glyph == drawn.letter);
    let chessman = glyph.map(|(_, chessman, filled)| (chessman, filled));
    // A type of the model's own has a letter of its own, though it may have a built-in one's name.
    let is_unclaimed = |&(builtin, _): &(Builtin, bool)| {
        let has_its_name = |piece: &Piece| TypeName::new(&piece.name).builtin() == Some(builtin);
        let is_other = |piece: &Piece| !piece.letter.eq_ignore_ascii_case(&builtin.letter);
        builtin.is_reserved() || !pieces.iter().any(|piece| has_its_name(piece) && is_other(piece))
    };
    let lettered = Builtin::with_letter(drawn.letter).filter(is_unclaimed);
    let Some((builtin, black)) = chessman.or(lettered) else {
        let letters: Vec<String> = pieces.iter().map(|piece| piece.letter.to_string()).collect();
        let known = [".", "#", "x"].into_iter().chain(letters.iter().map(String::as_str));
        let cause = format!("no piece has the letter {}", quoted(&mark));
        return Err(drawn.first().error(cause, suggestion(&mark, known)));
    };
    if let Some(id) = pieces::find(pieces, &builtin.coloured(black)) {
        return Ok(id);
    }
    if glyph.is_some() && black && pieces::find(pieces, builtin.name).is_some() {
        // Solid glyphs are often typed for pieces of no colour.
        let name = builtin.name;
        let white = builtin.letter(false);
        let black = builtin.letter(true);
        let remedy = format!("write `{white}` for the listed {name}, or `{black}` for a black one");
        return Err(drawn.first().error(format!("`{mark}` may mean either of two types"), remedy));
    }
    add(builtin, black, &drawn.first(), lattice, pieces)
}

/// Adds a built-in type, of which a placement may hold only those that the file places.
fn add(
    builtin: Builtin,
    black: bool,
    node: &Node,
    lattice: Lattice,
    pieces: &mut Vec<Piece>,
) -> Result<PieceId> {
    let moves = moves::of_builtin(builtin, black, lattice, node)?;
    let name = builtin.coloured(black);
    let mut letter = builtin.letter(black);
    if !builtin.is_reserved() {
        let taken: Vec<_> = pieces.iter().map(|piece| Some(piece.letter)).collect();
        letter = letters::free(&TypeName::new(&name), Some(letter), &taken);
    }
    if let Some(other) = pieces.iter().find(|piece| piece.letter == letter) {
        let cause = format!("`{}` and `{name}` both have the letter `{letter}`", other.name);
        return Err(node.error(cause, format!("give `{}` another `letter`", other.name)));
    }
    pieces::check_room(pieces.len(), node)?;
    pieces.push(Piece {
        name,
        letter,
        figure: builtin.figure,
        army: if black { "black" } else { "white" }.to_owned(),
        blocker: builtin == BLOCKER,
        leaps: moves.leaps,
        rides: moves.rides,
        screened: moves.screened,
        addable: false,
        ..blocker_piece()
    });
    Ok(PieceId::new(pieces.len() - 1))
}
