//! A digest of what a model asks, by which a stored result names its model.

use std::io::{self, BufWriter, Write};

use sha2::{Digest, Sha256};

use super::{
    Among, Area, AttackCount, Board, Cell, Constraint, Linear, Model, Piece, Screened, Step, Term,
};

impl Model {
    /// SHA-256 of the board, the pieces, the rules and the objective. Titles, letters, the names of
    /// params and the way a file is written play no part.
    /// Results store it, and it stays the same in later releases.
    // So a new feature adds text only where it is used.
    pub fn fingerprint(&self) -> String {
        let mut digest = Sha256::new();
        self.describe(&mut BufWriter::new(&mut digest)).expect("a digest takes every write");
        format!("{:x}", digest.finalize())
    }

    fn describe(&self, out: &mut impl Write) -> io::Result<()> {
        let Model { title: _, description: _, params: _, board, pieces, placed, .. } = self;
        describe_board(out, board)?;
        pieces.iter().try_for_each(|piece| describe_piece(out, piece))?;
        for placed in placed.pieces() {
            writeln!(out, "placed {} {}", placed.piece.index(), board.index(placed.cell))?;
        }
        writeln!(out, "non_attacking {:?} blocking {}", self.non_attacking, self.blocking)?;
        self.cover.iter().try_for_each(|c| writeln!(out, "cover {:?} {}", c.cells, c.limits))?;
        if self.has_minimal_cover() {
            writeln!(out, "minimal")?;
        }
        for motion in &self.symmetric {
            write!(out, "symmetric")?;
            for [row, column, layer] in [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]] {
                let Cell { row, column, layer } = motion.apply(Cell { layer, row, column });
                write!(out, " {row} {column} {layer}")?;
            }
            writeln!(out)?;
        }
        for types in &self.interchangeable {
            let places: Vec<String> = types.iter().map(|id| id.index().to_string()).collect();
            writeln!(out, "interchangeable {}", places.join(" "))?;
        }
        for Constraint { sum, relation, area, origin: _, text: _ } in &self.constraints {
            describe_sum(out, &format!("{relation:?}"), sum)?;
            describe_area(out, area)?;
        }
        for objective in self.all_objectives() {
            describe_sum(out, &format!("{:?}", objective.sense), &objective.sum)?;
        }
        out.flush()
    }
}

/// Regions count through the areas that name them, and clues through their constraints.
fn describe_board(out: &mut impl Write, board: &Board) -> io::Result<()> {
    let Board { rows, columns, layers, lattice, topology, terrain, weights, .. } = board;
    writeln!(out, "board {rows} {columns} {layers} {lattice:?} {topology:?}")?;
    for run in terrain.chunk_by(PartialEq::eq) {
        writeln!(out, "{:?} {}", run[0], run.len())?;
    }
    weights
        .as_deref()
        .unwrap_or_default()
        .iter()
        .try_for_each(|weight| writeln!(out, "weight {weight}"))
}

fn describe_piece(out: &mut impl Write, piece: &Piece) -> io::Result<()> {
    let Piece { name, army, blocker, addable, range, .. } = piece;
    writeln!(out, "piece {name} {} {army} {blocker} {addable} {}", army.len(), range.unwrap_or(0))?;
    for (kind, steps) in [("leap", &piece.leaps), ("ride", &piece.rides)] {
        for Step { rows, columns, layers } in steps {
            writeln!(out, "{kind} {rows} {columns} {layers}")?;
        }
    }
    for screened in &piece.screened {
        let kind = match screened {
            Screened::Lame { .. } => "lame",
            Screened::Hop(_) => "hop",
            Screened::Shoot(_) => "shoot",
        };
        let Step { rows, columns, layers } = screened.step();
        writeln!(out, "{kind} {rows} {columns} {layers}")?;
    }
    for (kind, counts) in [("attacks", &piece.attacks), ("attacked_by", &piece.attacked_by)] {
        for AttackCount { limits, among } in counts {
            match among {
                Among::Type(piece) => writeln!(out, "{kind} {limits} of {}", piece.index()),
                _ => writeln!(out, "{kind} {limits} of {among:?}"),
            }?;
        }
    }
    describe_area(out, &piece.only)
}

fn describe_sum(out: &mut impl Write, heading: &str, sum: &Linear) -> io::Result<()> {
    writeln!(out, "{heading} {}", sum.constant)?;
    for (term, factor, area) in sum.all_terms() {
        if *area != Area::Everywhere {
            write!(out, "within ")?;
            describe_area(out, area)?;
        }
        match term {
            Term::Count(piece) => writeln!(out, "{factor} of {}", piece.index()),
            _ => writeln!(out, "{factor} of {term:?}"),
        }?;
    }
    Ok(())
}

fn describe_area(out: &mut impl Write, area: &Area) -> io::Result<()> {
    let Area::Part { cells, .. } = area else { return Ok(()) };
    writeln!(out, "area {}", cells.len())?;
    cells.iter().try_for_each(|&cell| out.write_all(&(cell as u32).to_le_bytes()))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use crate::testing::model;

    const QUEENS: &str = "board: 4\npieces: [queen]\n";

    #[test]
    fn a_fingerprint_follows_what_a_model_asks_and_not_how_it_is_written() {
        let respelled =
            "title: Four\nparams: {n: 4}\nboard: nxn # !\npieces: [queen]\nmaximize: pieces";
        assert_eq!(model(respelled).fingerprint(), model(QUEENS).fingerprint());
        let rules = [
            "",
            "minimize: pieces",
            "maximize: 2 * pieces",
            "cover: all",
            "cover: empty",
            "blocking: false",
            "non_attacking: none",
            "require: [queen <= 1 in row 1]",
            "require: [queen <= 1 in row 2]",
            "require: [queen >= 1 in row 2]",
            "require: [(queen in row 1) >= 1]",
            "require: [(queen in row 2) >= 1]",
            "cover: {minimal: true}",
            "symmetric: half_turn",
            "symmetric: diagonal",
            "objectives: [maximize: pieces, maximize: safe]",
        ];
        let boards = ["[4, 5]", "{size: 4, topology: torus}", "{size: 4, place: {queen: a1}}"];
        let own = ["leap", "ride", "hop", "shoot", "lame: true, leap"];
        let own = own.map(|kind| format!("{{z: {{{kind}: [1, 2]}}}}"));
        let pieces = ["[rook]", "{queen: {range: 2}}", "{queen: {only: dark}}"];
        let files = rules.map(|rule| format!("{QUEENS}{rule}")).into_iter();
        let files = files.chain(boards.map(|board| QUEENS.replace('4', board)));
        let files: Vec<String> = files
            .chain(
                pieces
                    .into_iter()
                    .chain(own.iter().map(String::as_str))
                    .map(|to| QUEENS.replace("[queen]", to)),
            )
            .collect();
        let fingerprints: HashSet<String> =
            files.iter().map(|file| model(file).fingerprint()).collect();
        assert_eq!(fingerprints.len(), files.len());
    }

    /// The digest is from `sha256sum`, of the text that stands here.
    #[test]
    fn a_fingerprint_stays_the_same_in_every_release() {
        let model = model("board: [1, 2]\npieces: {z: {leap: [[0, 1]], directed: true}}");
        let mut text = Vec::new();
        model.describe(&mut text).unwrap();
        let expected = "board 1 2 1 Square Plane\nFree 2\npiece z 5 white false true 0\nleap 0 1 0\n\
                        non_attacking All blocking true\nMaximize 0\n1 of Pieces\n";
        assert_eq!(String::from_utf8(text).unwrap(), expected);
        assert_eq!(
            model.fingerprint(),
            "f241736272f3e6369ef9cc8e32467bbdff1cb4ab7c73b49a95ea5025b4f2ea75"
        );
    }
}
