//! An empty board for a web page to put pieces on.

use super::layout::Layout;
use super::scene::decimal;
use super::{Panel, Sheet, svg};
use crate::kernel::model::{Cell, Model, Terrain};

/// The picture, and a second `svg` to lay over it, which a screen reader takes for a grid. That has a
/// `polygon` for each cell and wall with its index, centre, coordinates and ground, and a group with the id `{prefix}pieces`.
pub fn clickable_board(model: &Model, prefix: &str) -> String {
    let board = &model.board;
    let scene = Sheet { panels: vec![Panel::default()], ..Sheet::default() }.scene(model);
    let mut layout = Layout::new(board, true);
    layout.origin.x = (scene.width - layout.size().x) / 2.0;
    let polygon = |&cell: &Cell| {
        let corners: Vec<String> = layout.corners(cell).into_iter().map(svg::pair).collect();
        format!(
            "<polygon role=\"gridcell\" data-cell=\"{}\" data-x=\"{}\" data-y=\"{}\" data-at=\"{} {} {}\" \
             data-ground=\"{}\" points=\"{}\"><title>{}</title></polygon>\n",
            board.index(cell),
            decimal(layout.centre(cell).x),
            decimal(layout.centre(cell).y),
            cell.row,
            cell.column,
            cell.layer,
            match (board.terrain_at(cell), board.clue_at(cell)) {
                (_, Some(digit)) => format!("wall with the clue {digit}"),
                (Terrain::Wall, _) => "wall".into(),
                (Terrain::Barred, _) => "barred".into(),
                _ => "empty".into(),
            },
            corners.join(" "),
            board.name(cell)
        )
    };
    let mut cells = Vec::from_iter((0..board.positions()).map(|index| board.cell(index)));
    cells.retain(|&cell| board.terrain_at(cell) != Terrain::Outside);
    cells.sort_by_key(|cell| (cell.layer, -cell.row));
    let ranks = cells.chunk_by(|a, b| (a.layer, a.row) == (b.layer, b.row));
    let ranks = ranks.map(|rank| {
        format!("<g role=\"row\">\n{}</g>\n", rank.iter().map(polygon).collect::<String>())
    });
    format!(
        "<div aria-hidden=\"true\">\n{}</div>\n<svg role=\"grid\" aria-label=\"The board\" viewBox=\"0 0 {} {}\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\">\n{}<g id=\"{prefix}pieces\" aria-hidden=\"true\"></g>\n</svg>\n",
        svg::element(&scene, prefix),
        decimal(scene.width),
        decimal(scene.height),
        ranks.collect::<String>(),
    )
}
