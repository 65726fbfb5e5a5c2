//! The built-in types of piece, and their moves on each lattice.

use super::words::{fold, singulars};
use crate::model::{Area, Figure, Lattice, Piece, Step};

/// A built-in type, of neither colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Builtin {
    pub name: &'static str,
    pub letter: char,
    pub figure: Option<Figure>,
}

const fn builtin(name: &'static str, letter: char, figure: Option<Figure>) -> Builtin {
    Builtin { name, letter, figure }
}

pub const BLOCKER: Builtin = builtin("blocker", 'o', None);

/// The six chessmen come first, in the order of their glyphs in Unicode.
pub const BUILTINS: [Builtin; 13] = [
    builtin("king", 'K', Some(Figure::King)),
    builtin("queen", 'Q', Some(Figure::Queen)),
    builtin("rook", 'R', Some(Figure::Rook)),
    builtin("bishop", 'B', Some(Figure::Bishop)),
    builtin("knight", 'N', Some(Figure::Knight)),
    builtin("pawn", 'P', Some(Figure::Pawn)),
    BLOCKER,
    builtin("amazon", 'A', None),
    builtin("nightrider", 'H', None),
    builtin("wazir", 'W', None),
    builtin("ferz", 'F', None),
    builtin("camel", 'C', None),
    builtin("zebra", 'Z', None),
];

/// A type's name without its colour. `pawn` and `White_Pawn` are equal, and `black_pawn` differs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypeName {
    pub black: bool,
    pub base: String,
}

impl TypeName {
    pub fn new(name: &str) -> TypeName {
        let name = fold(name);
        let black = name.strip_prefix("black_");
        let base = black.or(name.strip_prefix("white_")).unwrap_or(&name);
        TypeName { black: black.is_some(), base: base.to_owned() }
    }

    /// Whether this is `other`, or its plural.
    pub fn means(&self, other: &TypeName) -> bool {
        self.black == other.black && singulars(&self.base).any(|base| base == other.base)
    }

    /// The built-in type that it names, in the singular or the plural.
    pub fn builtin(&self) -> Option<Builtin> {
        BUILTINS.into_iter().find(|builtin| singulars(&self.base).any(|base| base == builtin.name))
    }
}

/// The leaps and rides of a type.
#[derive(Clone, Debug, Default)]
pub struct Moves {
    pub leaps: Vec<Step>,
    pub rides: Vec<Step>,
}

impl Moves {
    /// Adds `other`'s steps, turned half a turn within their layer for a `black` piece.
    pub fn add(&mut self, other: Moves, black: bool) {
        let turn = |step: Step| if black { Step { layers: step.layers, ..-step } } else { step };
        for (steps, more) in [(&mut self.leaps, other.leaps), (&mut self.rides, other.rides)] {
            steps.extend(more.into_iter().map(turn));
            steps.sort_unstable();
            steps.dedup();
        }
    }
}

/// `steps` under every rotation and reflection of the lattice, with repeats.
pub fn images(lattice: Lattice, steps: &[Step]) -> Vec<Step> {
    let isometries = lattice.isometries();
    steps.iter().flat_map(|&step| isometries.iter().map(move |map| map.apply(step))).collect()
}

impl Builtin {
    /// The white piece's moves, if the type exists on `lattice`.
    pub fn moves(self, lattice: Lattice) -> Option<Moves> {
        let flat = Step::flat;
        let rook = flat(0, 1);
        let (bishop, knight) = match lattice {
            Lattice::Square | Lattice::Cube => (flat(1, 1), flat(1, 2)),
            Lattice::Hex => (flat(1, 2), flat(1, 3)),
        };
        let mut queen = vec![rook, bishop];
        queen.extend((lattice == Lattice::Cube).then_some(Step { layers: 1, ..bishop }));

        let (leaps, rides) = match self.name {
            "king" => (queen, vec![]),
            "queen" => (vec![], queen),
            "rook" => (vec![], vec![rook]),
            "bishop" => (vec![], vec![bishop]),
            "knight" => (vec![knight], vec![]),
            "pawn" if lattice != Lattice::Hex => {
                let mut leaps = images(lattice, &[bishop]);
                leaps.retain(|step| step.rows == 1);
                return Some(Moves { leaps, rides: vec![] });
            }
            "blocker" => (vec![], vec![]),
            _ if lattice != Lattice::Square => return None,
            "amazon" => (vec![knight], queen),
            "nightrider" => (vec![], vec![knight]),
            "wazir" => (vec![rook], vec![]),
            "ferz" => (vec![bishop], vec![]),
            "camel" => (vec![flat(1, 3)], vec![]),
            "zebra" => (vec![flat(2, 3)], vec![]),
            _ => return None,
        };
        Some(Moves { leaps: images(lattice, &leaps), rides: images(lattice, &rides) })
    }

    /// Its name in the white or black army.
    pub fn coloured(self, black: bool) -> String {
        format!("{}{}", if black { "black_" } else { "" }, self.name)
    }

    pub fn letter(self, black: bool) -> char {
        if black { self.letter.to_ascii_lowercase() } else { self.letter }
    }

    /// The type with `letter`, and whether that is the black one's.
    pub fn with_letter(letter: char) -> Option<(Builtin, bool)> {
        let mut all =
            [false, true].into_iter().flat_map(|black| BUILTINS.map(|kind| (kind, black)));
        all.find(|&(kind, black)| kind.letter(black) == letter)
    }
}

/// Each chess glyph, with its chessman and whether it is the filled one.
pub fn glyphs() -> impl Iterator<Item = (char, Builtin, bool)> {
    ('♔'..='♟').enumerate().map(|(place, glyph)| (glyph, BUILTINS[place % 6], place >= 6))
}

/// The built-in blocker, which a placement may add anywhere. No other type has its letter.
pub fn blocker_piece() -> Piece {
    Piece {
        name: BLOCKER.name.to_owned(),
        letter: BLOCKER.letter,
        figure: None,
        army: "white".to_owned(),
        blocker: true,
        leaps: Vec::new(),
        rides: Vec::new(),
        range: None,
        addable: true,
        only: Area::Everywhere,
        attacks: Vec::new(),
        attacked_by: Vec::new(),
    }
}
