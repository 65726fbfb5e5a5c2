//! A digest of what a model asks, by which a stored result names its model.
//!
//! Results store it, so no word of the text behind it may ever change. A new feature adds text only
//! to the models that use it.

use std::collections::BTreeMap;

use serde::Serialize;
use sha2::{Digest, Sha256};

use super::{
    Area, Board, Lattice, Limits, Linear, Model, Piece, PieceId, Screened, Sense, Step, Term,
    Terrain, Topology,
};
use crate::kernel::notation::Exact;

/// The parts of the text, in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Board,
    /// With a rank that orders what is said of that type.
    Piece(PieceId, u8),
    Placed,
    Attacks,
    Cover,
    Symmetric,
    Interchangeable,
    Sums,
}

/// The text that is digested. Each rule adds its own lines.
#[derive(Default)]
pub struct Fingerprint(BTreeMap<Section, Vec<u8>>);

impl Model {
    /// SHA-256 of the board, the pieces, the rules and the objective. Titles, letters, the names of
    /// params and the way a file is written play no part.
    /// Results store it, and it stays the same in later releases.
    pub fn fingerprint(&self) -> String {
        let mut digest = Sha256::new();
        for section in Fingerprint::of(self).0.values() {
            digest.update(section);
        }
        format!("{:x}", digest.finalize())
    }
}

impl Fingerprint {
    fn of(model: &Model) -> Fingerprint {
        // Every field is named, so that a new one cannot be left out by mistake.
        let Model {
            title: _,
            description: _,
            params: _,
            data: _,
            board,
            pieces,
            blocking,
            placed,
            rules,
            objective,
            later_objectives,
            interchangeable,
        } = model;
        let mut text = Fingerprint::default();
        text.add_board(board);
        for (id, piece) in model.piece_ids().zip(pieces) {
            text.add_piece(id, piece);
        }
        for one in placed.pieces() {
            let cell = board.index(one.cell);
            text.add_line(Section::Placed, format!("placed {} {cell}", one.piece.index()));
        }
        let setting = model.non_attacking().word_in_fingerprint();
        text.add_line(Section::Attacks, format!("non_attacking {setting} blocking {blocking}"));
        for rule in rules {
            rule.meaning().add_to_fingerprint(&mut text);
        }
        for types in interchangeable {
            let places = Vec::from_iter(types.iter().map(|id| id.index().to_string()));
            text.add_line(
                Section::Interchangeable,
                format!("interchangeable {}", places.join(" ")),
            );
        }
        for objective in [objective].into_iter().chain(later_objectives) {
            let heading = match objective.sense {
                Sense::Maximize => "Maximize",
                Sense::Minimize => "Minimize",
            };
            text.add_sum(heading, &objective.sum);
        }
        text
    }

    fn add_bytes(&mut self, section: Section, bytes: &[u8]) {
        self.0.entry(section).or_default().extend_from_slice(bytes);
    }

    pub fn add_line(&mut self, section: Section, line: String) {
        self.add_bytes(section, line.as_bytes());
        self.add_bytes(section, b"\n");
    }

    /// Messages word limits alike, but those may change.
    pub fn limits(limits: Limits) -> String {
        match (limits.min, limits.max) {
            (min, None) => format!("at least {min}"),
            (min, Some(max)) if min == max => format!("exactly {min}"),
            (0, Some(max)) => format!("at most {max}"),
            (min, Some(max)) => format!("{min} to {max}"),
        }
    }

    pub fn add_area(&mut self, section: Section, area: &Area) {
        let Area::Part { cells, name: _ } = area else { return };
        self.add_line(section, format!("area {}", cells.len()));
        let bytes = cells.iter().flat_map(|&cell| (cell as u32).to_le_bytes());
        self.0.entry(section).or_default().extend(bytes);
    }

    pub fn add_sum(&mut self, heading: &str, sum: &Linear) {
        self.add_line(Section::Sums, format!("{heading} {}", Exact::from(&sum.constant)));
        for (term, factor, area) in sum.all_terms() {
            if *area != Area::Everywhere {
                self.add_bytes(Section::Sums, b"within ");
                self.add_area(Section::Sums, area);
            }
            let word = match term {
                Term::Count(piece) => &piece.index().to_string(),
                Term::Pieces => "Pieces",
                Term::Types => "Types",
                Term::Attacked => "Attacked",
                Term::Safe => "Safe",
                Term::Weight => "Weight",
                Term::Empty => "Empty",
                Term::Attackers => "Attackers",
                Term::Moves => "Moves",
            };
            self.add_line(Section::Sums, format!("{} of {word}", Exact::from(factor)));
        }
        for part in &sum.written {
            self.add_json("and", part);
        }
    }

    /// For the rules whose canonical form is also their text here.
    pub fn add_json(&mut self, heading: &str, value: &impl Serialize) {
        let json = serde_json::to_string(value).expect("a rule has only text for keys");
        self.add_line(Section::Sums, format!("{heading} {json}"));
    }

    /// The shape counts through the terrain, regions through the areas that name them, and clues
    /// and numbers through their rules.
    fn add_board(&mut self, board: &Board) {
        let Board {
            rows,
            columns,
            layers,
            lattice,
            topology,
            terrain,
            weights,
            shape: _,
            regions: _,
            clues: _,
            numbers: _,
        } = board;
        let lattice = match lattice {
            Lattice::Square => "Square",
            Lattice::Hex => "Hex",
            Lattice::Cube => "Cube",
        };
        let topology = match topology {
            Topology::Plane => "Plane",
            Topology::Cylinder => "Cylinder",
            Topology::Torus => "Torus",
            Topology::Mobius => "Mobius",
            Topology::Klein => "Klein",
        };
        let size = format!("{rows} {columns} {layers}");
        self.add_line(Section::Board, format!("board {size} {lattice} {topology}"));
        for run in terrain.chunk_by(PartialEq::eq) {
            let word = match run[0] {
                Terrain::Outside => "Outside",
                Terrain::Wall => "Wall",
                Terrain::Barred => "Barred",
                Terrain::Free => "Free",
            };
            self.add_line(Section::Board, format!("{word} {}", run.len()));
        }
        for weight in weights.as_deref().unwrap_or_default() {
            self.add_line(Section::Board, format!("weight {weight}"));
        }
    }

    fn add_piece(&mut self, id: PieceId, piece: &Piece) {
        let Piece {
            name,
            army,
            blocker,
            addable,
            range,
            leaps,
            rides,
            screened,
            letter: _,
            figure: _,
        } = piece;
        let section = Section::Piece(id, 0);
        let range = range.unwrap_or(0);
        let line = format!("piece {name} {} {army} {blocker} {addable} {range}", army.len());
        self.add_line(section, line);
        let mut moves = Vec::new();
        moves.extend(leaps.iter().map(|&step| ("leap", step)));
        moves.extend(rides.iter().map(|&step| ("ride", step)));
        for &one in screened {
            moves.push(match one {
                Screened::Lame { leap, leg: _ } => ("lame", leap),
                Screened::Hop(step) => ("hop", step),
                Screened::Shoot(step) => ("shoot", step),
            });
        }
        for (kind, Step { rows, columns, layers }) in moves {
            self.add_line(section, format!("{kind} {rows} {columns} {layers}"));
        }
    }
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
        let text = Vec::from_iter(super::Fingerprint::of(&model).0.into_values().flatten());
        let expected = "board 1 2 1 Square Plane\nFree 2\npiece z 5 white false true 0\nleap 0 1 0\n\
                        non_attacking All blocking true\nMaximize 0\n1 of Pieces\n";
        assert_eq!(String::from_utf8(text).unwrap(), expected);
        assert_eq!(
            model.fingerprint(),
            "f241736272f3e6369ef9cc8e32467bbdff1cb4ab7c73b49a95ea5025b4f2ea75"
        );
    }
}
