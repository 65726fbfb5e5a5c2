//! The search tree as one picture: the leaves side by side, and each parent above its children.

use super::{boards, branch, summary};
use crate::ask::explain::report::notation::Notation;
use crate::ask::explain::tree::{Fate, Tree};
use crate::render::picture::scene::{PathBuilder, Point, Style, add_line, add_polygon, point};
use crate::render::picture::{Colour, Scene, Sheet, font};

/// If the leaves' boards would be wider than so many cells together, the nodes show none.
const WIDEST: f32 = 64.0;
/// The room beside a node and below it, in ems.
const GAPS: (f32, f32) = (0.8, 2.6);
const LINE: f32 = 1.35;

pub fn scene(tree: &Tree, notation: &Notation) -> Scene {
    let (columns, leaves) = columns(tree);
    let board =
        |node| Sheet { panels: boards(node, notation).0, ..Sheet::default() }.scene(notation.model);
    let may_fit = (leaves * notation.model.board.columns as usize) as f32 <= WIDEST;
    let mut boards = Vec::from_iter(tree.0.iter().filter(|_| may_fit).map(board));
    let most =
        |boards: &[Scene], side: fn(&Scene) -> f32| boards.iter().map(side).fold(0.0, f32::max);
    if leaves as f32 * most(&boards, |board| board.width) > WIDEST {
        boards.clear();
    }
    let room = point(most(&boards, |board| board.width), most(&boards, |board| board.height));

    let em = (room.x / 10.0).max(0.4);
    let lines = |(number, node)| [vec![format!("node {number}")], summary(node)].concat();
    let lines: Vec<Vec<String>> = (1..).zip(&tree.0).map(lines).collect();
    let longest = lines.iter().flatten().map(|line| font::width(line)).fold(0.0, f32::max);
    let size = point(room.x.max((longest + 1.0) * em), room.y + (3.0 * LINE + 0.4) * em);
    let pitch = size + point(GAPS.0 * em, GAPS.1 * em);
    let top = |place: usize| {
        point((columns[place] + 0.5) * pitch.x, em + tree.0[place].fixed.len() as f32 * pitch.y)
    };

    let mut scene = Scene {
        width: leaves as f32 * pitch.x,
        height: (0..tree.0.len()).map(|place| top(place).y).fold(0.0, f32::max) + size.y + em,
        title: "The search tree".into(),
        symbols: boards.first().map(|board| board.symbols.clone()).unwrap_or_default(),
        ..Scene::default()
    };
    for (place, node) in tree.0.iter().enumerate() {
        let top = top(place);
        if let Some((parent, branch)) = node.parent.zip(branch(node, notation)) {
            let start = point((columns[parent] + 0.5) * pitch.x, top.y - GAPS.1 * em);
            let mut edge = PathBuilder::new();
            let bend = start.y + 0.6 * em;
            add_line(&mut edge, &[start, point(start.x, bend), point(top.x, bend), top]);
            scene.draw(edge, Style::stroked(Colour::FAINT, 0.08 * em));
            let centre = top - point(0.0, em);
            let small = em.min(size.x / font::width(&branch));
            scene.draw(
                rectangle(centre - point(0.0, 0.6 * em), point(em, 1.2 * em)),
                Style::filled(Colour::WHITE),
            );
            scene.label(branch, centre, small, Colour::INK);
        }
        scene.draw(
            rectangle(top, size),
            Style::stroked(Colour::FAINT, 0.06 * em).with_fill(fill(&node.outcome)),
        );
        if let Some(board) = boards.get(place) {
            scene.insert(board, top - point(board.width / 2.0, 0.0));
        }
        for (row, line) in (0_u8..).zip(&lines[place]) {
            scene.label(
                line.clone(),
                top + point(0.0, room.y + (0.2 + LINE * (f32::from(row) + 0.5)) * em),
                em,
                Colour::INK,
            );
        }
    }
    scene
}

/// Where each node stands, counted in leaves from the left, and how many leaves there are.
fn columns(tree: &Tree) -> (Vec<f32>, usize) {
    let is_leaf = |place: &usize| !matches!(tree.0[*place].outcome, Fate::Branched(_));
    let leaves = Vec::from_iter((0..tree.0.len()).filter(is_leaf));
    let mut columns = vec![0.0; tree.0.len()];
    for place in (0..tree.0.len()).rev() {
        columns[place] = match leaves.binary_search(&place) {
            Ok(column) => column as f32,
            Err(_) => tree.children(place).map(|child| columns[child] / 2.0).sum(),
        };
    }
    (columns, leaves.len())
}

fn fill(outcome: &Fate) -> Colour {
    match outcome {
        Fate::Branched(_) | Fate::Open => Colour::WHITE,
        Fate::Infeasible => Colour(0xf9dedb),
        Fate::Integral(_) => Colour(0xd9efd3),
        Fate::Bounded(_) => Colour(0xe9e7e2),
    }
}

/// `top` is the middle of its upper side.
fn rectangle(top: Point, size: Point) -> PathBuilder {
    let mut path = PathBuilder::new();
    add_polygon(
        &mut path,
        &[(-0.5, 0.0), (0.5, 0.0), (0.5, 1.0), (-0.5, 1.0)]
            .map(|(x, y)| top + point(x * size.x, y * size.y)),
    );
    path
}
