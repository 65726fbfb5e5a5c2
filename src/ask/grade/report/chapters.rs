//! A grade as a report for the student: the verdict, the evidence, and what would make the ILP better.

use super::remarks::{assumptions, misspellings, reason, wrong_value};
use crate::ask::grade::exact::Blame;
use crate::ask::grade::{Grade, GradeVerdict, Strength};
use crate::ask::relaxation::Lp;
use crate::kernel::check::Verified;
use crate::kernel::model::Placement;
use crate::read::expr::decimal;
use crate::read::words::counted;
use crate::render::document::{Block, Document, figure, is_drawable, paragraph};
use crate::render::fractional::Fractional;
use crate::render::picture::{Mark, Panel};
use crate::render::table::Table;
use crate::render::text::{excess, goal, listed, params};

/// A longer list is cut short.
const MOST_ITEMS: usize = 12;

/// A board that is evidence, with a heading as its caption.
pub struct Exhibit<'a> {
    name: &'static str,
    pub panel: Panel<'a>,
    /// What follows the board.
    remark: String,
    items: Vec<String>,
}

pub fn document(grade: &Grade) -> Document<'_> {
    let mut blocks = opening(grade);
    for Exhibit { name, mut panel, remark, items } in exhibits(grade) {
        blocks.push(Block::Section(std::mem::take(&mut panel.caption)));
        let pieces = match panel.placement.map(Placement::pieces) {
            Some([]) | None => "The empty board.".into(),
            Some(pieces) => format!("The board: {}", listed(&grade.model, pieces)),
        };
        blocks.push(if is_drawable(&grade.model) {
            figure(name, vec![panel], pieces)
        } else {
            paragraph("@", &[&pieces])
        });
        blocks.push(paragraph("@", &[&remark]));
        if !items.is_empty() {
            blocks.push(Block::List(first_few(items)));
        }
    }
    blocks.extend(relaxation(grade));
    blocks.extend(redundancy(grade));
    Document {
        model: &grade.model,
        title: format!("{}: {}", grade.program.name, grade.verdict.name()),
        blocks,
    }
}

fn opening<'a>(grade: &Grade) -> Vec<Block<'a>> {
    let Grade { model, program, reading, size, .. } = grade;
    let mut verdict = format!("This ILP {}.", reason(grade));
    if !grade.is_complete() && grade.verdict != GradeVerdict::Undecided {
        verdict += " Work stopped early, so there may be smaller boards than those below, and other faults.";
    }
    if grade.verdict == GradeVerdict::OptimumOnly {
        verdict += match grade.keeps_every_optimum() {
            Some(true) => " It keeps every optimal board.",
            Some(false) => " Some of those are optimal.",
            None => "",
        };
    }
    let goal = if grade.is_puzzle { "a puzzle, with no objective".into() } else { goal(model) };
    let subject = [model.title().unwrap_or_default().to_string(), params(model), goal];
    let subject = Vec::from_iter(subject.into_iter().filter(|part| !part.is_empty())).join("; ");
    let example = reading
        .pieces
        .iter()
        .map(|&(column, placed)| (placed.cell.row >= placed.cell.column, placed, column))
        .min();
    let example = example.map(|(_, placed, column)| {
        format!(
            "{} is the {} on {}",
            program.columns[column].name,
            model.piece_name(placed),
            model.board.name(placed.cell)
        )
    });
    let mut text = format!(
        "The model: @. The file has {} and {}. Its names were read as @, so @.",
        counted(size.0, "variable"),
        counted(size.1, "constraint")
    );
    if size.0 > reading.pieces.len() {
        text += &format!(
            " That leaves {}.",
            counted(size.0 - reading.pieces.len(), "auxiliary variable")
        );
    }
    if grade.verdict == GradeVerdict::Wrong {
        text += " If that is not what they mean, say so with --variables.";
    }
    let mut blocks = vec![paragraph(&verdict, &[])];
    let warnings = first_few(misspellings(grade));
    blocks.extend(warnings.iter().map(|warning| paragraph("@", &[warning])));
    let templates = reading.templates.join(" and ");
    blocks.push(paragraph(&text, &[&subject, &templates, &example.unwrap_or_default()]));
    let assumptions = assumptions(grade);
    if !assumptions.is_empty() {
        blocks.push(paragraph("@", &[&assumptions.join(" ")]));
    }
    if let Some((name, value)) = grade.not_binary() {
        let text = format!(
            "The constraints allow @ to be ${}$, which is no board. Declare it binary.",
            decimal(value)
        );
        blocks.extend([
            Block::Section("A variable that is not binary".into()),
            paragraph(&text, &[name]),
        ]);
    }
    blocks
}

pub fn exhibits<'a>(grade: &'a Grade) -> Vec<Exhibit<'a>> {
    let Grade { model, program, evidence, .. } = grade;
    let panel = |caption: &str, board| Panel {
        caption: caption.into(),
        placement: Some(board),
        marks: Vec::new(),
    };
    let mut exhibits = Vec::new();
    if let Some((board, rejected)) = &evidence.invalid {
        let marks = rejected
            .violations
            .iter()
            .filter_map(|violation| Mark::of_violation(model, violation))
            .collect();
        exhibits.push(Exhibit {
            name: "allows_invalid",
            panel: Panel { marks, ..panel("An invalid board that it allows", board) },
            remark: "It meets every constraint of the file, but the checker rejects it:".into(),
            items: rejected.violations.iter().map(|violation| violation.message(model)).collect(),
        });
    }
    let excluded = |name, caption, (board, blame): &'a (Verified, Blame)| {
        Exhibit {
        name,
        panel: panel(caption, board.placement()),
        remark: match (blame.members.len(), blame.is_smallest) {
            (1, _) => "The checker accepts it, but it breaks this constraint:".into(),
            (_, true) => "The checker accepts it, but these constraints exclude it together, and no fewer do:".into(),
            (_, false) => "The checker accepts it, but these constraints exclude it together:".into(),
        },
        items: blame.members.iter().map(|&place| program.written(&program.constraints[place])).collect(),
    }
    };
    exhibits.extend(
        evidence
            .excluded
            .iter()
            .map(|found| excluded("excludes_valid", "A valid board that it excludes", found)),
    );
    exhibits.extend(
        evidence
            .lost
            .iter()
            .map(|found| excluded("excludes_optimum", "An optimal board that it excludes", found)),
    );
    if let Some((board, own)) = &evidence.misvalued {
        let remark = wrong_value(grade, board.value(), own.as_ref());
        let panel = panel("A board with the wrong value", board.placement());
        exhibits.push(Exhibit { name: "objective_differs", panel, remark, items: Vec::new() });
    }
    exhibits
}

fn relaxation<'a>(grade: &Grade) -> Vec<Block<'a>> {
    let model = &*grade.model;
    let Strength { lp, is_unbounded, shares, clique, rivals, .. } = &grade.strength;
    let own =
        ["this file".into(), if *is_unbounded { "unbounded".into() } else { Lp::in_words(lp) }];
    let rivals =
        rivals.iter().map(|(formulation, lp)| [formulation.name().into(), Lp::in_words(lp)]);
    let mut blocks = vec![
        Block::Section("The LP relaxation".into()),
        Block::Table(Table::new(["formulation", "LP bound"], [own].into_iter().chain(rivals))),
    ];
    if let Some(optimum) = &grade.optimum {
        let text = format!(
            "The optimum is ${}$. The nearer a right ILP's bound is to it, the less is left to search.",
            decimal(optimum)
        );
        blocks.push(paragraph(&text, &[]));
    }
    if lp.bound().is_some() {
        let ringed = clique.as_ref().map(|clique| clique.0.clone()).unwrap_or_default();
        let caption =
            "An optimum of this file's relaxation: how much of a piece stands on each cell.";
        blocks.extend(
            Fractional { ringed, ..Fractional::of(shares.clone()) }.figure(model, "lp", caption),
        );
    }
    if let Some((pieces, total)) = clique {
        let text = format!(
            "It violates a clique. Any two of @ conflict, yet together they have ${}$. A constraint that \
             holds their sum to 1 would cut this optimum off, and no valid board.",
            excess(*total)
        );
        blocks.push(paragraph(&text, &[&listed(model, pieces)]));
    }
    blocks
}

fn redundancy<'a>(grade: &Grade) -> Vec<Block<'a>> {
    let program = &grade.program;
    let redundant = &grade.strength.redundant;
    if redundant.constraints.is_empty() {
        return Vec::new();
    }
    let text = format!(
        "The others imply {}, even in fractions. All of these can go at once, and the LP bound stays.{}",
        counted(redundant.constraints.len(), "constraint"),
        if redundant.is_complete { "" } else { " There may be more." }
    );
    let written =
        redundant.constraints.iter().map(|&place| program.written(&program.constraints[place]));
    vec![
        Block::Section("Redundant constraints".into()),
        paragraph(&text, &[]),
        Block::List(first_few(written.collect())),
    ]
}

fn first_few(mut items: Vec<String>) -> Vec<String> {
    if items.len() > MOST_ITEMS + 1 {
        let more = items.drain(MOST_ITEMS..).len();
        items.push(format!("and {more} more, which the JSON output names"));
    }
    items
}
