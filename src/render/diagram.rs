//! The board in characters, with its coordinates.

use std::iter::repeat_n;

use unicode_width::UnicodeWidthStr;

use crate::kernel::model::{Board, Cell, FileName, Lattice, Model, Placement, Terrain};

/// The board with each piece's letter, `.` for a free cell, `#` for a wall and `x` for a barred cell.
/// A wall with a clue shows its digit. The top row comes first, and every line ends with a newline.
pub fn diagram(model: &Model, placement: &Placement) -> String {
    let (own, foreign) = model.adopt(placement);
    let foreign: Placement = foreign.into_iter().collect();
    let letter =
        |cell| own.at(cell).map(|id| model.piece(id).letter).or(foreign.at(cell).map(|_| '?'));
    labelled_diagram(model, |cell| letter(cell).map(String::from))
}

/// The board with `label` on each cell that has one. All cells are as wide as the widest label.
pub fn labelled_diagram(model: &Model, label: impl Fn(Cell) -> Option<String>) -> String {
    let board = &model.board;
    let label = |cell| label(cell).or_else(|| board.clue_at(cell).map(|digit| digit.to_string()));
    let labels: Vec<_> = (0..board.positions()).map(|index| label(board.cell(index))).collect();
    let widest = labels.iter().flatten().map(|label| label.width()).max();
    let layout = Layout::new(board, widest.unwrap_or(1).max(1));
    let symbol = |cell: Cell| match (board.terrain_at(cell), &labels[board.index(cell)]) {
        (Terrain::Outside, _) => "",
        (_, Some(label)) => label.as_str(),
        (Terrain::Free, None) => ".",
        (Terrain::Wall, None) => "#",
        (Terrain::Barred, None) => "x",
    };

    let mut text = String::new();
    for layer in 1..=board.layers {
        if board.lattice == Lattice::Cube {
            text += &format!("{}layer {layer}\n", if layer > 1 { "\n" } else { "" });
        }
        for row in (1..=board.rows).rev() {
            let cells = (1..=board.columns).map(|column| symbol(Cell { layer, row, column }));
            layout.write_line(&mut text, row, cells);
        }
        write_files(&mut text, board, &layout);
    }
    text
}

/// Writes the file letters as row 0. Names wider than a cell read downwards, over several lines.
fn write_files(text: &mut String, board: &Board, layout: &Layout) {
    let longest = FileName(board.columns).to_string().len();
    let names = (1..=board.columns).map(|column| FileName(column).to_string());
    let names: Vec<String> = names.map(|name| format!("{name:>longest$}")).collect();
    let letters_per_line = if longest <= layout.width { longest } else { 1 };
    for start in (0..longest).step_by(letters_per_line) {
        layout.write_line(text, 0, names.iter().map(|name| &name[start..][..letters_per_line]));
    }
}

/// Where each cell stands in its line, in a terminal's columns.
struct Layout {
    rank_width: usize,
    width: usize,
    /// From one column to the next.
    pitch: usize,
    /// From one row to the row below it: half a pitch on hexagons.
    slant: usize,
    rows: i32,
    /// The blank that a shape leaves at the left of every row, which is cut off.
    unused: usize,
}

impl Layout {
    fn new(board: &Board, width: usize) -> Layout {
        let hex = board.lattice == Lattice::Hex;
        let pitch = if hex { (width + 1).next_multiple_of(2) } else { width + 1 };
        let layout = Layout {
            rank_width: board.rows.to_string().len(),
            width,
            pitch,
            slant: if hex { pitch / 2 } else { 0 },
            rows: board.rows,
            unused: 0,
        };
        let row_starts = (1..=board.rows).filter_map(|row| {
            let inside = |column| board.terrain_at(Cell::flat(row, column)) != Terrain::Outside;
            Some(layout.offset(row, (1..=board.columns).position(inside)?))
        });
        Layout { unused: row_starts.min().unwrap_or(0), ..layout }
    }

    fn offset(&self, row: i32, columns_before: usize) -> usize {
        (self.rows - row) as usize * self.slant + columns_before * self.pitch
    }

    fn write_line<'a>(&self, text: &mut String, row: i32, cells: impl Iterator<Item = &'a str>) {
        let rank = if row > 0 { row.to_string() } else { String::new() };
        *text += &format!("{rank:>0$}  ", self.rank_width);
        let mut written = self.unused;
        for (columns_before, symbol) in cells.enumerate().filter(|(_, symbol)| !symbol.is_empty()) {
            let end = self.offset(row, columns_before) + self.width;
            text.extend(repeat_n(' ', end - written - symbol.width()));
            text.push_str(symbol);
            written = end;
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{board, model};

    fn drawn(board_key: &str, pieces: &str) -> String {
        let model = model(&format!("board: {board_key}\npieces: [queen, black_rook]"));
        diagram(&model, &board(&model, pieces))
    }

    #[test]
    fn the_top_row_comes_first() {
        let expected = "2  # . Q\n1  r x .\n   a b c\n";
        assert_eq!(drawn(r##"{map: "#..\n.x."}"##, "Qc2 ra1"), expected);
    }

    #[test]
    fn a_hexagon_has_its_six_neighbours_around_it() {
        let neighbours = "rb2 Qa2 Qc2 Qb1 Qb3 Qa1 Qc3";
        let expected = "3   Q Q\n2  Q r Q\n1   Q Q\n     a b c\n";
        assert_eq!(drawn("{size: 2, cells: hex, shape: hexagon}", neighbours), expected);
    }

    #[test]
    fn layers_have_headings() {
        let expected = "layer 1\n1  . .\n   a b\n\nlayer 2\n1  . Q\n   a b\n";
        assert_eq!(drawn("[1, 2, 2]", "Q[1,2,2]"), expected);
    }

    #[test]
    fn long_file_names_read_downwards() {
        let picture = drawn("[1, 28]", "Qaa1");
        let ends: Vec<&str> = picture.lines().map(|line| &line[51..]).collect();
        assert_eq!(ends, [". . Q .", "    a a", "y z a b"]);
    }

    #[test]
    fn cells_are_as_wide_as_the_widest_label() {
        let model = model("board: 2\npieces: [queen]");
        let picture =
            labelled_diagram(&model, |cell| (cell.row == cell.column).then(|| "1/2".into()));
        assert_eq!(picture, "2    . 1/2\n1  1/2   .\n     a   b\n");
    }
}
