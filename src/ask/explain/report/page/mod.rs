//! The board of the HTML page, and the ILP that its script evaluates.

use num_traits::ToPrimitive;
use serde_json::{Value, json};

use super::json::relation;
use super::notation::Notation;
use crate::ask::explain::Explanation;
use crate::kernel::Status;
use crate::kernel::model::{Area, Model, PieceId, Placement};
use crate::kernel::notation::{Evaluator, Outcome};
use crate::kernel::rules::Rule;
use crate::problem::compile::{Auxiliary, RowKind};
use crate::problem::constraint::Constraint;
use crate::problem::ilp::{Family, Variable};
use crate::render::document::{Additions, is_drawable};
use crate::render::escape::xml_text;
use crate::render::picture::clickable_board;

/// A larger ILP would make the page slow to load.
const MOST_NONZEROS: usize = 500_000;
/// Each imports only from those before it.
const MODULES: [&str; 3] =
    [include_str!("board.js"), include_str!("ilp.js"), include_str!("page.js")];

/// Nothing if the board or its ILP is too large.
pub fn additions(explanation: &Explanation) -> Additions {
    let model = explanation.model();
    let compiled = &explanation.compiled;
    if !is_drawable(model) || compiled.ilp.nonzeros() > MOST_NONZEROS {
        return Additions::default();
    }
    let button = |piece: PieceId| {
        format!(
            "<button data-type=\"{0}\" title=\"{1}\"><svg aria-hidden=\"true\" viewBox=\"-.5 -.5 1 1\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\"><use href=\"#board-piece{0}\"/></svg><span>{1}</span></button>",
            piece.index(),
            xml_text(&model.piece(piece).name)
        )
    };
    let before = format!(
        "<aside aria-label=\"Try it\">\n<p id=\"help\">Click a cell or press Space to put a piece there. \
         Point at a constraint to see its cells.</p>\n\
         <div id=\"buttons\"><span id=\"types\">{}</span>\n\
         <button id=\"clear\">Start again</button><button id=\"best\">Best board</button>\
         <button id=\"hide\">Hide</button></div>\n\
         <div id=\"board\" class=\"board\">\n{}</div>\n\
         <p id=\"verdict\" role=\"status\"></p>\n<ul id=\"broken\" class=\"rows\" aria-label=\"What breaks\"></ul>\n</aside>\n",
        compiled.geometry.in_play.iter().map(button).collect::<String>(),
        clickable_board(model, "board-"),
    );
    // No word of a user's can then end the element.
    let data = data(explanation).to_string().replace('<', "\\u003c");
    let after = format!(
        "<script type=\"application/json\" id=\"ilp\">{data}</script>\n<script>\n{}</script>\n",
        script()
    );
    Additions { style: concat!(include_str!("board.css"), include_str!("page.css")), before, after }
}

/// The modules as one script, since a page that is one file has nothing to import from.
fn script() -> String {
    let lines = MODULES
        .iter()
        .flat_map(|module| module.lines())
        .filter(|line| !line.starts_with("import "));
    let lines: Vec<&str> = lines.map(|line| line.trim_start_matches("export ")).collect();
    format!("\"use strict\";\n{{\n{}\n}}\n", lines.join("\n"))
}

/// The `Data` of `ilp.js`.
fn data(explanation: &Explanation) -> Value {
    let Explanation { compiled, solution, .. } = explanation;
    let model = explanation.model();
    let geometry = &compiled.geometry;
    let notation = Notation::new(explanation);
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
    let family = |(&kind, family): (&RowKind, &Family)| {
        let rows: Value = family
            .rows()
            .map(|row| json!([row.terms, relation(row.comparison()), row.limit()]))
            .collect();
        let (cause, words) = cause(model, kind);
        json!({"cause": cause, "words": words, "rows": rows, "subjects": compiled.subjects.get(&kind)})
    };
    // A row's subject is a place among the constraints, so those that state no requirement hold theirs.
    let instances = Vec::from_iter(model.rules.iter().map(|rule| instances(model, rule)));
    let rule = |constraint: &Constraint| {
        let source = constraint.source?;
        instances[source.rule].get(source.instance).cloned()
    };
    let slots = |placement: &Placement| geometry.slots_of(placement);
    json!({
        "types": model.pieces.iter().map(|piece| piece.name.as_str()).collect::<Value>(),
        "variables": (0..compiled.ilp.variables as Variable).map(variable).collect::<Value>(),
        "gates": compiled.auxiliaries.iter().map(gate).collect::<Value>(),
        "families": compiled.kinds.iter().zip(&compiled.ilp.families).map(family).collect::<Value>(),
        "rules": geometry.problem.constraints.iter().map(rule).collect::<Value>(),
        "score": compiled.ilp.objective,
        "unit": compiled.objective().unit.to_f64(),
        "constant": compiled.objective().constant.to_f64(),
        "placed": slots(&model.placed).unwrap_or_default(),
        "best": solution.board.as_ref().and_then(|board| slots(board.placement())),
        "isOptimal": solution.status == Status::Optimal,
        "hasLaterObjectives": !model.later_objectives.is_empty(),
    })
}

/// The text and the cells of each instance of a line of `require`. Other rules have none.
fn instances(model: &Model, rule: &Rule) -> Vec<Value> {
    let mut instances = Vec::new();
    if let Rule::Require(requirement) = rule {
        for (text, area) in requirement.spelled_out().zip(&requirement.areas) {
            let cells = if let Area::Part { cells, .. } = area { &cells[..] } else { &[] };
            instances.push(json!({"text": text, "cells": cells}));
        }
    }
    if let Rule::Condition(condition) = rule {
        let evaluator = &mut Evaluator::rehearsing(model.setting());
        let listed = condition.each_instance(evaluator, |evaluator| -> Outcome<()> {
            let cells = evaluator.positions_of(&condition.body)?;
            instances
                .push(json!({"text": condition.instance_with_loops(evaluator), "cells": cells}));
            Ok(())
        });
        listed.expect("it has been rehearsed");
    }
    instances
}

/// What is to blame when a row of this kind breaks, and the words that go before it.
fn cause(model: &Model, kind: RowKind) -> (&'static str, &'static str) {
    use RowKind::*;
    match kind {
        Pair | ShieldedPair | Line | Block | Attack | LineUsed | LineAndCell | Clique
        | Unreached | OneArmy | Screened | ShootingLine => ("pieces", "A forbidden attack"),
        Count | Mixed | Require | Written | Clue => ("rule", "Does not hold"),
        Placed => ("cells", "A piece that the model places is missing"),
        Symmetric => ("cells", "Not symmetric"),
        Connected => ("cells", "Not joined to the first of the cells that must be connected"),
        Cover if model.covering().is_some_and(|cover| cover.limits.min == 1) => {
            ("cells", "Not covered")
        }
        Cover => ("cells", "Too few attackers"),
        CoverLimit => ("cells", "Too many attackers"),
        Minimal => ("cells", "Not needed for the cover"),
        Attacks => ("cells", "Attacks too few or too many pieces"),
        AttackedBy => ("cells", "Attacked by too few or too many pieces"),
        Cell | Flow | ArmyOnLine | Hit | Crossing | Several | Failing | Ending | Riders
        | Present | Attacked | Safe | Move | Logic | Wave => {
            ("implied", "A constraint that follows from the rules breaks")
        }
    }
}
