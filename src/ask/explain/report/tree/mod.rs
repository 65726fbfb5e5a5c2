//! Branch and bound, as a whole and node by node.

mod diagram;

use super::notation::Notation;
use crate::ask::explain::tree::{Fate, Node, Tree};
use crate::ask::relaxation::Lp;
use crate::kernel::model::Placed;
use crate::problem::ilp::Variable;
use crate::read::expr::decimal;
use crate::read::words::counted;
use crate::render::document::{Art, Block, Figure, figure, is_drawable, paragraph};
use crate::render::fractional::Fractional;
use crate::render::picture::Panel;

pub fn chapter<'a>(tree: &'a Tree, notation: &Notation) -> Vec<Block<'a>> {
    let method = "Each node solves the LP with some variables fixed. If the optimum has fractions, the node \
        branches on the variable that is nearest to a half: one child fixes it at 1, and the other at 0. A \
        node is closed if its LP has no solution, if the optimum is a whole board, or if the bound leaves no \
        room to beat the best board so far. The search goes depth first, with no cuts and no symmetry.";
    let size = counted(tree.0.len(), "node");
    let outcome = match (tree.is_closed(), tree.best()) {
        (true, Some((place, board))) => {
            format!(
                "It takes {size}, and proves that the value ${}$ of node {} is optimal.",
                decimal(board.value()),
                place + 1
            )
        }
        (true, None) => format!("It takes {size}, and proves that no board is valid."),
        (false, _) => format!(
            "It ends here after {size} with some still open, so this tree proves nothing. A smaller board has a smaller tree."
        ),
    };
    let art = Art::Drawing(diagram::scene(tree, notation), outline(tree, notation, 0, ["", ""]));
    let caption = "The search tree. Its nodes are numbered in the order of the search.".into();
    let mut blocks = vec![
        Block::Section("Branch and bound".into()),
        paragraph(method, &[]),
        paragraph(&outcome, &[]),
        Block::Figure(Figure { name: "tree".into(), art, caption }),
    ];
    for (number, node) in (1..).zip(&tree.0).filter(|(_, node)| !matches!(node.outcome, Fate::Open))
    {
        blocks.extend([
            Block::Subsection(format!("Node {number}"), None),
            paragraph(&story(node, notation), &[]),
        ]);
        if is_drawable(notation.model) {
            let (panels, caption) = boards(node, notation);
            blocks.push(figure(
                &format!("node-{number}"),
                panels,
                format!("Node {number}.{caption}"),
            ));
        }
    }
    blocks
}

fn story(node: &Node, notation: &Notation) -> String {
    let origin = match node.parent.zip(node.fixed.last()) {
        Some((parent, &(variable, value))) => {
            format!(
                "It adds ${} = {}$ to node {}.",
                notation.variable(variable),
                u8::from(value),
                parent + 1
            )
        }
        None => "Nothing is fixed.".into(),
    };
    let bound = Lp::in_words(&node.lp);
    let outcome = match &node.outcome {
        Fate::Branched(variable) => {
            format!("The LP bound is ${bound}$. It branches on ${}$.", notation.variable(*variable))
        }
        Fate::Integral(board) => {
            format!(
                "The LP's optimum is a whole board with the value ${}$, the best so far. That closes it.",
                decimal(board.value())
            )
        }
        Fate::Bounded(best) => {
            format!(
                "The LP bound is ${bound}$, so no board here beats the best so far, with ${}$. That closes it.",
                decimal(best)
            )
        }
        Fate::Infeasible | Fate::Open => "The LP has no solution. That closes it.".into(),
    };
    format!("{origin} {outcome}")
}

/// The boards of a node, and the sentences that say how to read them.
fn boards<'a>(node: &'a Node, notation: &Notation) -> (Vec<Panel<'a>>, String) {
    let pieces = |variables: &[Variable]| -> Vec<Placed> {
        notation.compiled.geometry.placement(notation.compiled.slots(variables)).pieces().to_vec()
    };
    let mut board = Fractional {
        placed: Some(&node.placed),
        ..Fractional::of(notation.compiled.shares(node.lp.values()))
    };
    board.barred = pieces(&Vec::from_iter(node.fixed.iter().filter(|one| !one.1).map(|one| one.0)));
    if let Fate::Branched(variable) = node.outcome {
        board.ringed = pieces(&[variable]);
    }
    let keys = [
        (node.placed.pieces().len(), " Pieces are fixed at 1."),
        (board.barred.len(), " Cells that show 0 are fixed at 0."),
        (board.ringed.len(), " A ring marks the branch."),
    ];
    let (panels, omission) = board.panels(notation.model);
    (panels, keys.iter().filter(|key| key.0 > 0).map(|key| key.1).collect::<String>() + &omission)
}

/// `x[c2] = 1`; nothing for the root.
fn branch(node: &Node, notation: &Notation) -> Option<String> {
    let &(variable, value) = node.fixed.last()?;
    let (letter, subscript) = notation.name(variable);
    Some(format!("{letter}[{subscript}] = {}", u8::from(value)))
}

/// A node's bound, and why it is closed, in a few words.
fn summary(node: &Node) -> Vec<String> {
    let bound = node.lp.bound().map(|_| format!("bound {}", Lp::in_words(&node.lp)));
    let closing = match &node.outcome {
        Fate::Branched(_) => None,
        Fate::Infeasible => Some("infeasible".into()),
        Fate::Integral(_) => Some("a whole board".into()),
        Fate::Bounded(best) => Some(format!("cannot beat {}", decimal(best))),
        Fate::Open => Some("open".into()),
    };
    bound.into_iter().chain(closing).collect()
}

/// The subtree of a node in characters. `leads` start its first line and its others.
fn outline(tree: &Tree, notation: &Notation, place: usize, leads: [&str; 2]) -> String {
    let node = &tree.0[place];
    let parts = Vec::from_iter(branch(node, notation).into_iter().chain(summary(node)));
    let mut lines = format!("{}{}: {}\n", leads[0], place + 1, parts.join(", "));
    for (child, more) in tree.children(place).zip([["├ ", "│ "], ["└ ", "  "]]) {
        let [first, others] = more.map(|more| format!("{}{more}", leads[1]));
        lines += &outline(tree, notation, child, [&first, &others]);
    }
    lines
}
