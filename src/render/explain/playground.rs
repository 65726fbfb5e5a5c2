//! The board of the HTML page, and the ILP that its script evaluates.

use num_traits::ToPrimitive;
use serde_json::{Value, json};

use super::figures::is_drawable;
use super::json::relation;
use super::notation::Notation;
use crate::compile::Auxiliary;
use crate::ilp::{Family, Variable};
use crate::model::{PieceId, Placement};
use crate::render::escape::xml_text;
use crate::render::picture::clickable_board;
use crate::study::explain::Explanation;

/// A larger ILP would make the page slow to load.
const MOST_NONZEROS: usize = 500_000;

/// `None` if the board or its ILP is too large.
pub fn markup(explanation: &Explanation, notation: &Notation) -> Option<String> {
    let (model, compiled) = (notation.model, notation.compiled);
    if !is_drawable(model) || compiled.ilp.nonzeros() > MOST_NONZEROS {
        return None;
    }
    let button = |piece: PieceId| {
        format!(
            "<button data-type=\"{0}\"><svg viewBox=\"-.5 -.5 1 1\" stroke-linecap=\"round\" \
             stroke-linejoin=\"round\"><use href=\"#board-piece{0}\"/></svg>{1}</button>",
            piece.index(),
            xml_text(&model.piece(piece).name)
        )
    };
    Some(format!(
        "<aside>\n<h2>Try it</h2>\n<p>Point at a row to see its cells. Click a cell to put a piece \
         there or take it away.</p>\n<div id=\"board\">\n{}</div>\n<div id=\"types\">{}</div>\n\
         <div><button id=\"clear\">Start again</button><button id=\"best\">Best board</button></div>\n\
         <p id=\"verdict\" role=\"status\"></p>\n<ul id=\"broken\" class=\"rows\"></ul>\n</aside>\n\
         <script type=\"application/json\" id=\"ilp\">{}</script>\n<script>\n{}</script>\n",
        clickable_board(model, "board-"),
        compiled.geometry.in_play.iter().map(button).collect::<String>(),
        data(explanation, notation),
        include_str!("page.js"),
    ))
}

/// It holds none of a user's words, so it is safe within a `script` element.
fn data(explanation: &Explanation, notation: &Notation) -> Value {
    let (compiled, geometry) = (notation.compiled, &notation.compiled.geometry);
    let variable = |variable: Variable| {
        let (letter, subscript) = notation.name(variable);
        let mut cells = notation.cells(variable);
        cells.dedup();
        let piece = notation
            .auxiliary_index(variable)
            .is_none()
            .then(|| geometry.piece_of(variable).index());
        json!({"letter": letter, "subscript": subscript, "cells": cells, "type": piece})
    };
    let gate = |Auxiliary { gate, .. }: &Auxiliary| {
        let (least, signals) = gate.threshold();
        json!({"least": least, "signals": signals})
    };
    let family = |family: &Family| {
        let rows: Value = family
            .rows()
            .map(|row| json!([row.terms, relation(row.comparison), row.limit]))
            .collect();
        json!({"name": family.name, "rows": rows})
    };
    let slots = |placement: &Placement| geometry.slots_of(placement);
    json!({
        "variables": (0..compiled.ilp.variables as Variable).map(variable).collect::<Value>(),
        "gates": compiled.auxiliaries.iter().map(gate).collect::<Value>(),
        "families": compiled.ilp.families.iter().map(family).collect::<Value>(),
        "score": compiled.ilp.objective,
        "unit": compiled.objective.unit.to_f64(),
        "constant": compiled.objective.constant.to_f64(),
        "placed": slots(&notation.model.placed).unwrap_or_default(),
        "best": explanation.solution.board.as_ref().and_then(|board| slots(board.placement())),
    })
}
