//! An empty board for a web page to put pieces on.

use super::layout::Layout;
use super::scene::decimal;
use super::{Panel, Sheet, svg};
use crate::model::Model;

/// An `svg` element with a `polygon` over each cell, which has the cell's index and centre as
/// `data-cell`, `data-x` and `data-y`. On top lies an empty group with the id `{prefix}pieces`.
pub fn clickable_board(model: &Model, prefix: &str) -> String {
    let board = &model.board;
    let scene = Sheet { panels: vec![Panel::default()], ..Sheet::default() }.scene(model);
    let mut layout = Layout::new(board, true);
    layout.origin.x = (scene.width - layout.size().x) / 2.0;
    let polygon = |index: usize| {
        let cell = board.cell(index);
        let corners: Vec<String> = layout.corners(cell).into_iter().map(svg::pair).collect();
        format!(
            "<polygon data-cell=\"{index}\" data-x=\"{}\" data-y=\"{}\" points=\"{}\" tabindex=\"0\">\
             <title>{}</title></polygon>\n",
            decimal(layout.centre(cell).x),
            decimal(layout.centre(cell).y),
            corners.join(" "),
            board.name(cell)
        )
    };
    let polygons: String = board.cell_indices().map(polygon).collect();
    svg::element(&scene, prefix, &format!("{polygons}<g id=\"{prefix}pieces\"></g>\n"))
}
