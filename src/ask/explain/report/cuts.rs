//! The rounds of cutting planes.

use crate::ask::explain::cuts::{Cuts, End, Round};
use crate::ask::relaxation::Lp;
use crate::kernel::model::Model;
use crate::read::words::counted;
use crate::render::document::{Block, paragraph};
use crate::render::fractional::Fractional;
use crate::render::table::Table;
use crate::render::text::{excess, listed};

/// So many rounds are shown from the start, and then the last.
const FIRST_ROUNDS: usize = 4;

pub fn chapter<'a>(Cuts { rounds, end }: &Cuts, model: &Model) -> Vec<Block<'a>> {
    let method = "Start from the pairwise formulation, which has a constraint for each pair in conflict, \
        and solve its LP. A clique is a set of pieces of which any two conflict, so a valid board has at \
        most one of them. Where the LP's optimum has more than 1 on a clique, add the constraint that \
        forbids that. It cuts off this optimum, and no valid board. Then solve again.";
    let ending = match end {
        End::Tight => "The bound has reached the optimum, so no search is needed.",
        End::NoClique => {
            "The search finds no violated clique in the last round. What is left of the gap takes rounding, other cuts, or branching."
        }
        End::Infeasible => "The last LP has no solution, so no board is valid.",
        End::TooMany => "Cliques may still be violated, but no more rounds are shown.",
        End::Stopped => "Work stopped before the rounds came to an end.",
    };
    let line = |(number, round): (usize, &Round)| {
        [number.to_string(), Lp::in_words(&round.lp), round.cliques.len().to_string()]
    };
    let table =
        Table::new(["round", "LP bound", "violated cliques"], rounds.iter().enumerate().map(line));
    let mut blocks = vec![
        Block::Section("Cutting planes".into()),
        paragraph(method, &[]),
        Block::Table(table),
        paragraph(ending, &[]),
    ];
    let shown = rounds.iter().enumerate().filter(|&(number, round)| {
        (number < FIRST_ROUNDS || number + 1 == rounds.len()) && round.lp.bound().is_some()
    });
    for (number, Round { lp, shares, cliques }) in shown {
        blocks.push(Block::Subsection(format!("Round {number}"), None));
        let mut text = format!("The LP bound is ${}$.", Lp::in_words(lp));
        let mut caption = format!("The LP's optimum in round {number}.");
        let fullest = cliques.first().map_or(&[][..], |(pieces, _)| pieces.pieces());
        if let Some((_, total)) = cliques.first() {
            let count = counted(cliques.len(), "violated clique");
            text += &format!(
                " The next round adds {count}. The fullest holds ${}$ on: @.",
                excess(*total)
            );
            caption += " Rings mark the fullest clique.";
        }
        blocks.push(paragraph(&text, &[&listed(model, fullest)]));
        let board = Fractional { ringed: fullest.to_vec(), ..Fractional::of(shares.clone()) };
        blocks.extend(board.figure(model, &format!("round-{number}"), &caption));
    }
    blocks
}
