//! The six chessmen, drawn in a box 100 wide.
//!
//! Paths are written as in SVG, with `M`, `L`, `C` and `Z`. `O x y r` is a circle.

use super::scene::{PathBuilder, point};
use crate::kernel::model::Figure;

pub struct Drawing {
    /// Closed parts, from back to front.
    pub parts: &'static [&'static str],
    /// Lines within them, which a dark piece shows in white.
    pub details: &'static str,
}

const BASE: &str = "M23 88 L77 88 L77 83 C77 79 74 77 71 77 L29 77 C26 77 23 79 23 83 Z";
const BAND: &str = "M31 68 L69 68 L70 77 L30 77 Z";

const KING: Drawing = Drawing {
    parts: &[
        "M46.5 8 L53.5 8 L53.5 14 L60 14 L60 21 L53.5 21 L53.5 32 L46.5 32 L46.5 21 L40 21 L40 14 L46.5 14 Z",
        "M50 29 C58 29 61 36 58 45 L50 58 L42 45 C39 36 42 29 50 29 Z",
        "M50 68 L50 55 C46 43 38 37 30 37 C21 37 16 43 16 49 C16 57 26 62 31 68 Z",
        "M50 68 L50 55 C54 43 62 37 70 37 C79 37 84 43 84 49 C84 57 74 62 69 68 Z",
        BAND,
        BASE,
    ],
    details: "M43 44 C46 47 49 51 50 55 C51 51 54 47 57 44 M50 55 L50 68 M34 68 L66 68 M33 77 L67 77",
};

const QUEEN: Drawing = Drawing {
    parts: &[
        "M31 68 L16 32 L34 50 L32 22 L44 46 L50 17 L56 46 L68 22 L66 50 L84 32 L69 68 Z",
        "O15 29 5 O32 19 5 O50 15 5 O68 19 5 O85 29 5",
        BAND,
        BASE,
    ],
    details: "M34 68 L66 68 M33 77 L67 77",
};

const ROOK: Drawing = Drawing {
    parts: &[
        "M35 39 L31 77 L69 77 L65 39 Z",
        "M26 15 L37 15 L37 23 L44.5 23 L44.5 15 L55.5 15 L55.5 23 L63 23 L63 15 L74 15 L74 32 L66 39 L34 39 L26 32 Z",
        BASE,
    ],
    details: "M38 39 L62 39 M34 77 L66 77",
};

const BISHOP: Drawing = Drawing {
    parts: &[
        "M43 67 L36 77 L64 77 L57 67 Z",
        "M50 19 C62 28 68 38 68 46 C68 53 64 58 60 61 L40 61 C36 58 32 53 32 46 C32 38 38 28 50 19 Z",
        "O50 14 5",
        "M38 60 L62 60 C66 60 66 67 62 67 L38 67 C34 67 34 60 38 60 Z",
        BASE,
    ],
    details: "M58 33 L49 46 M41 60 L59 60 M38 77 L62 77",
};

const KNIGHT: Drawing = Drawing {
    parts: &[
        "M31 77 C31 64 43 58 47 46 C43 50 38 51 34 54 C31 57 29 60 25 59 C21 58 16 55 16 50 \
         C20 43 25 36 28 30 C30 26 33 23 36 21 L36 11 L46 18 L51 10 L55 19 C73 25 79 48 72 77 Z",
        BASE,
    ],
    details: "O37 32 1.2 M22 51 L23 50 M55 28 C64 36 67 52 64 69 M34 77 L68 77",
};

const PAWN: Drawing = Drawing {
    parts: &[
        "M43 51 C43 62 40 70 35 78 L65 78 C60 70 57 62 57 51 Z",
        "O50 34 12",
        "M39 44 L61 44 C65 44 65 51 61 51 L39 51 C35 51 35 44 39 44 Z",
        "M28 88 L72 88 L72 84 C72 80 69 78 66 78 L34 78 C31 78 28 80 28 84 Z",
    ],
    details: "M44 44 L56 44 M38 78 L62 78",
};

pub fn drawing(figure: Figure) -> &'static Drawing {
    match figure {
        Figure::King => &KING,
        Figure::Queen => &QUEEN,
        Figure::Rook => &ROOK,
        Figure::Bishop => &BISHOP,
        Figure::Knight => &KNIGHT,
        Figure::Pawn => &PAWN,
    }
}

/// One of the paths above, with its box `size` wide and centred on the origin.
pub fn path(commands: &str, size: f32) -> PathBuilder {
    let mut path = PathBuilder::new();
    let is_command = |c: char| c.is_ascii_uppercase();
    for (command, numbers) in commands.matches(is_command).zip(commands.split(is_command).skip(1)) {
        let length =
            |word: &str| word.parse::<f32>().expect("drawings hold numbers") * size / 100.0;
        let lengths: Vec<f32> = numbers.split_whitespace().map(length).collect();
        let at = |index: usize| point(lengths[index] - size / 2.0, lengths[index + 1] - size / 2.0);
        match command {
            "M" => path.move_to(at(0).x, at(0).y),
            "L" => path.line_to(at(0).x, at(0).y),
            "C" => path.cubic_to(at(0).x, at(0).y, at(2).x, at(2).y, at(4).x, at(4).y),
            "O" => path.push_circle(at(0).x, at(0).y, lengths[2]),
            _ => path.close(),
        }
    }
    path
}
