//! Each family of rows in summation notation, with the reason why it holds.
//!
//! Parts between `‹` and `›` are left out where there is one type, and `@` is its name.

use std::collections::{BTreeMap, BTreeSet};

use num_traits::Signed;

use super::notation::{Notation, signed_sum};
use super::written::{Writer, has_logic};
use crate::kernel::model::{Area, Cell, Lattice, Relation};
use crate::kernel::rules::Requirement;
use crate::kernel::rules::{CoverCells, Origin, one_line};
use crate::problem::compile::RowKind;
use crate::problem::ilp::{Family, Variable};
use crate::read::expr::decimal;
use crate::read::words::counted;
use crate::render::document::Prose;

/// The most constraints of one family that are written out.
const MOST_CONSTRAINTS: usize = 12;

pub struct Description {
    pub formulas: Vec<String>,
    pub reason: Prose,
}

pub fn describe(notation: &Notation, kind: RowKind, family: &Family) -> Description {
    let plain = |formulas: &[&str], reason: &str| Description {
        formulas: formulas.iter().map(|formula| notation.fitted(formula)).collect(),
        reason: Prose::new(&notation.fitted(reason), &[notation.noun(); 3]),
    };
    match kind {
        RowKind::Placed => plain(
            &[r"x_{‹p,›c} = 1 \quad \text{for each piece that the model places}"],
            "These pieces are on the board from the start, and every placement keeps them.",
        ),
        RowKind::Symmetric => {
            let names: Vec<&str> = notation.model.symmetric().collect();
            let formula = r"x_{‹p,›c} = x_{‹p,›d} \quad \text{for the first cell } c \text{ of each orbit, and each other } d";
            let reason = "The board must look the same after each of these maps: @. An orbit is a set of \
                cells that they take to each other, so all its cells hold the same.";
            Description {
                formulas: vec![notation.fitted(formula)],
                reason: Prose::new(reason, &[&names.join(", ")]),
            }
        }
        RowKind::Screened => plain(
            &[
                r"x_{‹p,›c} + ‹\sum_{q \in V} ›x_{‹q,›d} + o_{s} - \sum_{e \in B} o_{e} \le 2 \quad \text{for each way from } c \text{ to } d",
            ],
            "The sum $o_{e}$ counts the pieces on $e$. A hop or a shot reaches $d$ if there is a piece \
             on its screen $s$, and none on the cells $B$ that it also passes. Then no victim may stand \
             there. A lame leap needs no screen, so $o_{s}$ is 1 for it, and $B$ is the cell that it passes.",
        ),
        RowKind::ShootingLine => plain(
            &[r"\sum_{c \in L} ‹\sum_{p} ›x_{‹p,›c} \le 2 \quad \text{for each line } L"],
            "Everything that can stand on $L$ shoots along it. Of three pieces there, the first would \
             attack the third.",
        ),
        RowKind::Several => plain(
            &[r"S \ge k g_{c}, \quad S \le k - 1 + (U - k + 1) g_{c}"],
            "$S$ is a sum that counts the pieces which cover $c$, perhaps with one cell taken to be \
             empty, and is at most $U$. These constraints make $g_{c} = 1$ exactly when $S$ is at least $k$.",
        ),
        RowKind::Failing => plain(
            &[r"b_{c} \le W, \quad b_{c} \le 1 - o_{c}, \quad b_{c} \ge W - o_{c}"],
            "$W$ is 1 if $c$ has too few or too many attackers once a given cell is emptied, and $o_{c}$ \
             counts the pieces on $c$ that spare it from cover. So $b_{c}$ is 1 exactly when the cover \
             then fails at $c$.",
        ),
        RowKind::Minimal => plain(
            &[r"x_{‹p,›d} \le \sum_{c} F(d,c) \quad \text{for each piece that is added on } d"],
            "$F(d,c)$ is 1 if the cover would fail at $c$ with $d$ emptied. Where each piece covers fixed \
             cells, that is $1 - g_{c}$ for each of its own: no second piece covers $c$. So every \
             added @ is needed.",
        ),
        RowKind::Clue => plain(
            &[
                r"\sum_{c \in N(w)} ‹\sum_{p} ›x_{‹p,›c} = k_{w} \quad \text{for each wall } w \text{ with a digit}",
            ],
            "$N(w)$ holds the cells a rook's step from the wall $w$, and $k_{w}$ is the digit that it shows. \
             Blockers do not count.",
        ),
        RowKind::Cell => plain(
            &[r"\sum_{p} x_{p,c} \le 1 \quad \text{for each cell } c"],
            "A cell holds at most one piece. Where another constraint says so already, this one is left out.",
        ),
        RowKind::Pair => plain(
            &[r"x_{‹p,›c} + x_{‹q,›d} \le 1 \quad \text{for each pair in conflict}"],
            "One @ of such a pair would attack the other, so they cannot both be on the board.",
        ),
        RowKind::ShieldedPair => plain(
            &[
                r"x_{p,c} + x_{q,d} - \sum_{(r,e) \in B} x_{r,e} \le 1 \quad \text{for each ride from } c \text{ to } d",
            ],
            "Type $p$ on $c$ attacks type $q$ on $d$ unless something stands in the way. \
             $B$ holds the pieces that may stand between them, and any one of those lifts the ban.",
        ),
        RowKind::Line => {
            let reason = "A line is the track of a rider, or as much of it as the rider's range spans. \
                ‹$R(L)$ holds the types that ride along $L$. ›If two stood on one line, then one would \
                attack the next, so each line holds at most one @.";
            let general =
                r"\sum_{c \in L} ‹\sum_{p \in R(L)} ›x_{‹p,›c} \le 1 \quad \text{for each line } L";
            match lines_by_coordinates(notation, family) {
                Some(formulas) => plain(
                    &formulas,
                    "Here $(i,j)$ is the cell in rank $i$ and file $j$. If two stood on one of these \
                     lines, then one would attack the next, so each line holds at most one @.",
                ),
                None => plain(&[general], reason),
            }
        }
        RowKind::Block => plain(
            &[
                r"\sum_{c \in B} ‹\sum_{p \in K} ›x_{‹p,›c} \le 1 \quad \text{for each block } B \text{ of side } 2",
            ],
            "‹$K$ holds the types that step as a king does. ›All cells of a block touch each other, \
             so it holds at most one @‹ of those types›.",
        ),
        RowKind::Attack => plain(
            &[
                r"\sum_{p \in A(c,d)} x_{p,c} + \sum_{q \in V} x_{q,d} \le 1 \quad \text{for each } c \text{ and } d",
            ],
            "$A(c,d)$ holds the types that attack $d$ from $c$, and $V$ the types that they must not \
             attack. Each cell holds at most one piece, and an attacker on $c$ rules out a victim on $d$.",
        ),
        RowKind::LineUsed => plain(
            &[
                r"u_{L} = \sum_{c \in L} ‹\sum_{p \in R(L)} ›x_{‹p,›c} \quad \text{for each long line } L",
            ],
            "This names the number of riders on $L$, so that other constraints need not repeat the sum. \
             As $u_{L}$ is 0 or 1, the line holds at most one of them.",
        ),
        RowKind::LineAndCell => plain(
            &[
                r"\sum_{c \in L} ‹\sum_{p \in R(L)} ›x_{‹p,›c} + ‹\sum_{q \in V} ›x_{‹q,›d} \le 1 \quad \text{for each line } L \text{ and cell } d",
            ],
            "‹$R(L)$ holds the types that ride along $L$, and $V$ the others that they must not attack. ›\
             A rider on $L$ allows no second rider there, and no victim on $d$: it would attack that \
             piece, or one in front of it.",
        ),
        RowKind::Clique => plain(
            &[r"\sum_{‹(p,›c‹)› \in C} x_{‹p,›c} \le 1 \quad \text{for each clique } C"],
            "A clique is a set of choices, any two of which ‹share a cell or ›make a forbidden attack. \
             So at most one of them is taken. One such constraint says more than all its pairs do.",
        ),
        RowKind::Flow => plain(
            &[
                r"f_{c} \le r_{c}, \quad f_{c} \le 1 - o_{c}, \quad f_{c} \ge r_{c} - o_{c} \quad \text{for each ride and cell } c",
            ],
            "A ride arrives at $c$ from the cell $b$ before it if $r_{c} = ‹\\sum_{p} ›x_{‹p,›b} + f_{b}$ \
             is 1‹, where $p$ runs over the types that make it›. The sum $o_{c}$ counts the pieces on $c$ that \
             stop it. These constraints make $f_{c} = 1$ exactly when the ride arrives and goes on. \
             On a line that wraps, more such variables carry the last ride across the seam.",
        ),
        RowKind::Unreached => plain(
            &[
                r"‹\sum_{p \in R} ›x_{‹p,›b} + f_{b} + ‹\sum_{q \in V} ›x_{‹q,›c} \le 1 \quad \text{for each step from } b \text{ to } c",
            ],
            "A ride that starts on $b$ or passes over it arrives at $c$, so no victim may stand there.\
             ‹ $R$ holds the types that make the ride, and $V$ their victims.›",
        ),
        RowKind::ArmyOnLine => plain(
            &[
                r"a_{k,L} \ge ‹\sum_{p \in k} ›x_{‹p,›c} \quad \text{for each army } k \text{, line } L \text{ and } c \in L",
                r"a_{k,L} \le \sum_{c \in L} ‹\sum_{p \in k} ›x_{‹p,›c}",
            ],
            "These constraints make $a_{k,L} = 1$ exactly when army $k$ has a piece on $L$.",
        ),
        RowKind::OneArmy => plain(
            &[r"\sum_{k} a_{k,L} \le 1 \quad \text{for each line } L"],
            "Everything that can stand on $L$ rides along it. With two armies there, some piece would \
             be next in line to an enemy, and attack it.",
        ),
        RowKind::Hit => plain(
            &[
                r"h \le x, \quad h \le 1 - o_{e} \text{ for } e \in B, \quad h \ge x - \sum_{e \in B} o_{e}",
            ],
            "For one attack, $x$ says that the piece at its far end is there, $B$ holds the cells on \
             the way, and $o_{e}$ counts the pieces on $e$ that stop it. So $h$ is 1 exactly when the \
             attack is made. A hop or a shot also needs a piece on its screen, which enters as $x$ does. \
             Where there are several ways, one more $h$ says that some way is clear.",
        ),
        RowKind::Cover | RowKind::CoverLimit => {
            let (formula, reason) = cover(notation, kind);
            plain(&[&formula], &reason)
        }
        RowKind::Crossing => plain(
            &[
                r"\sum_{c \in L} \sum_{p \notin M} x_{p,c} + n_{L} \sum_{c \in L} \sum_{p \in M} x_{p,c} \ge n_{L} \quad \text{for each line } L",
            ],
            "There are so few pieces that those off $L$ leave at least $n_{L}$ of its cells unattacked. \
             So a piece stands on $L$, or else blockers fill those cells.",
        ),
        RowKind::Ending => plain(
            &[r"\ell x_{c} \le E \le m x_{c} \quad \text{for each cell } c"],
            "$E$ counts the rides that end on $c$: those that arrive there, less those that pass on. \
             These constraints say no more than the ones above, but they let the LP add up the attacks \
             along each line.",
        ),
        RowKind::Riders => plain(
            &[
                r"\sum_{d \in D} (n_{d} - b - L_{d}) \le A \quad \text{for some sets } D \text{ of directions}",
            ],
            "Along the direction $d$ there are $L_{d}$ lines and $n_{d}$ riders. On a line, each rider but the \
             last attacks a piece, unless one of the $b$ blockers comes next. $A$ adds up the attacks that the \
             limits allow to the pieces on the board.",
        ),
        RowKind::Attacks | RowKind::AttackedBy => {
            let (symbol, whom) = match kind {
                RowKind::Attacks => ("T", "that a @‹ of type $p$› on $c$ would attack"),
                _ => ("S", "that attack $c$"),
            };
            plain(
                &[&format!(
                    r"{symbol} \ge \ell x_{{‹p,›c}}, \quad {symbol} + (U - m) x_{{‹p,›c}} \le U \quad \text{{for each cell }} c"
                )],
                &format!(
                    "${symbol}$ is a sum that counts the pieces {whom}, and is at most $U$. If \
                     $x_{{‹p,›c}} = 1$, the constraints keep it from the rule's least number $\\ell$ to its \
                     greatest $m$. Otherwise they hold anyway."
                ),
            )
        }
        RowKind::Present => plain(
            &[
                r"t_{p} \ge x_{‹p,›c} \text{ for each } c, \quad t_{p} \le \sum_{c} x_{‹p,›c} \quad \text{for each type } p",
            ],
            "These constraints make $t_{p} = 1$ exactly when type $p$ stands on one of the cells that count.",
        ),
        RowKind::Attacked => plain(
            &[
                r"z_{c} \ge y \text{ for } y \in N(c), \quad z_{c} \le \sum_{y \in N(c)} y \quad \text{for each cell } c",
            ],
            "$N(c)$ holds a term for each way to attack $c$. So $z_{c}$ is 1 exactly when $c$ is attacked.",
        ),
        RowKind::Safe => plain(
            &[
                r"s_{c} \le 1 - z_{c}, \quad s_{c} \le 1 - ‹\sum_{p} ›x_{‹p,›c}, \quad s_{c} \ge 1 - z_{c} - ‹\sum_{p} ›x_{‹p,›c}",
            ],
            "These constraints make $s_{c} = 1$ exactly when $c$ is empty and no piece attacks it.",
        ),
        RowKind::Move => plain(
            &[
                r"m_{c} \le y, \quad m_{c} \le 1 - ‹\sum_{p} ›x_{‹p,›c}, \quad m_{c} \ge y - ‹\sum_{p} ›x_{‹p,›c}",
            ],
            "$y$ says that a given piece attacks $c$. So $m_{c}$ is 1 exactly when that piece has a move to $c$.",
        ),
        RowKind::Logic => plain(
            &[r"S \ge L + (k - L) y, \quad S \le k - 1 + (U - k + 1) y"],
            "$S$ is a sum within a rule or an objective, and lies from $L$ to $U$. These constraints make \
             $y = 1$ exactly when $S$ is at least $k$. For an \"and\" or an \"or\" they are taken apart, \
             with one for each term.",
        ),
        RowKind::Wave => plain(
            &[
                r"r_{c,t} = m_{c} \land \bigvee_{d \in N(c)} r_{d,t-1} \quad \text{for each cell } c \text{ and round } t",
            ],
            "$m_{c}$ says that $c$ is one of the cells that must be connected, and $N(c)$ holds $c$ and the \
             cells that are joined to it. A wave starts on the first such cell, and $r_{c,t}$ is 1 exactly \
             when it has come to $c$ within $t$ steps. Each \"and\" and each \"or\" takes a few constraints.",
        ),
        RowKind::Connected => plain(
            &[r"m_{c} \le r_{c,T} \quad \text{for each cell } c"],
            "After the last round $T$, the wave has come to all the cells that it can. So these hang together.",
        ),
        RowKind::Written => written_rules(notation),
        RowKind::Count => {
            constraints(notation, Origin::Count, "The model sets how many there are of a type")
        }
        RowKind::Mixed => {
            constraints(notation, Origin::Mixed, "The model asks for pieces of mixed type")
        }
        RowKind::Require => constraints(notation, Origin::Require, "The model requires"),
    }
}

/// The formula of `RowKind::Cover` or `RowKind::CoverLimit`, and its reason.
fn cover(notation: &Notation, kind: RowKind) -> (String, String) {
    let compiled = notation.compiled;
    let geometry = &notation.compiled.geometry;
    let cover = notation.model.covering().expect("cover rows come from a cover rule");
    let (attackers, meaning) =
        if compiled.kinds.iter().any(|kind| matches!(kind, RowKind::Flow | RowKind::Hit)) {
            (r"\sum_{y \in N(c)} y", "$N(c)$ holds a term for each way to attack $c$.")
        } else {
            (
                r"\sum_{‹(p,›d‹)› \in N(c)} x_{‹p,›d}",
                "$N(c)$ holds the places from which a @ attacks $c$.",
            )
        };
    let (exempt, which) = match cover.cells {
        CoverCells::Empty => (Some(r"‹\sum_{p} ›x_{‹p,›c}"), "Each cell is occupied, or has"),
        CoverCells::All if geometry.in_play.meets(geometry.blockers) => {
            (Some(r"‹\sum_{p \notin M} ›x_{‹p,›c}"), "Each cell holds a blocker, or has")
        }
        CoverCells::All => (None, "Each cell has"),
    };
    let (formula, demand) = match (kind, cover.limits.min, cover.limits.max.unwrap_or(0)) {
        (RowKind::Cover, min, _) => {
            let factor = if min == 1 { String::new() } else { format!("{min} ") };
            let exempt = exempt.map(|exempt| format!(" + {factor}{exempt}")).unwrap_or_default();
            (
                format!(r"{attackers}{exempt} \ge {min}"),
                format!("at least {}.", counted(min, "attacker")),
            )
        }
        (_, _, max) => {
            let slack = exempt.map(|exempt| format!(" + (U - {max}) {exempt}")).unwrap_or_default();
            let most =
                if exempt.is_some() { " $U$ is the most that the left side can be." } else { "" };
            (
                format!(r"{attackers} \le {max}{slack}"),
                format!("at most {}.{most}", counted(max, "attacker")),
            )
        }
    };
    (formula + r" \quad \text{for each cell } c", format!("{meaning} {which} {demand}"))
}

/// The model's constraints from `origin`. Those that differ only in their area are written once.
fn constraints(notation: &Notation, origin: Origin, lead: &str) -> Description {
    let own = Vec::from_iter(notation.model.requirements().filter(|rule| rule.origin == origin));
    let is_whole = |rule: &Requirement| rule.areas == [Area::Everywhere];
    let groups: Vec<_> =
        own.chunk_by(|a, b| a.text == b.text && is_whole(a) == is_whole(b)).collect();
    let mut formulas = Vec::new();
    let mut quotes = Vec::new();
    for group in groups.iter().take(MOST_CONSTRAINTS) {
        let rule = group[0];
        let mut terms = notation.terms(&rule.sum, if is_whole(rule) { "c" } else { r"c \in A" });
        let is_turned = !terms.is_empty() && terms.iter().all(|(factor, _)| factor.is_negative());
        if is_turned {
            for (factor, _) in &mut terms {
                *factor = factor.abs();
            }
        }
        let limit = if is_turned { rule.sum.constant.clone() } else { -&rule.sum.constant };
        let relation = match (rule.relation, is_turned) {
            (Relation::Equal, _) => "=",
            (Relation::Less, false) | (Relation::Greater, true) => "<",
            (Relation::Greater, false) | (Relation::Less, true) => ">",
            (Relation::AtMost, false) | (Relation::AtLeast, true) => r"\le",
            (Relation::AtLeast, false) | (Relation::AtMost, true) => r"\ge",
        };
        formulas.push(format!("{} {relation} {}", signed_sum(terms), decimal(&limit)));
        let own = Notation::own_areas(&rule.sum);
        let text = &rule.text;
        let areas = Vec::from_iter(group.iter().flat_map(|one| &one.areas));
        let quote = match areas[..] {
            [Area::Part { name, .. }] => format!("{text} in the area A = {name}"),
            [Area::Part { name, .. }, .., Area::Part { name: last, .. }] => {
                format!("{text} in each of {} areas A, from {name} to {last}", areas.len())
            }
            _ => text.clone(),
        };
        quotes.push(quote + &own);
    }
    if groups.len() > MOST_CONSTRAINTS {
        quotes.push(format!("and {} more", groups.len() - MOST_CONSTRAINTS));
    }
    Description { formulas, reason: Prose::new(&format!("{lead}: @."), &[&quotes.join("; ")]) }
}

/// The rules that have terms at a cell, loops or logic.
fn written_rules(notation: &Notation) -> Description {
    let rules = Vec::from_iter(notation.model.conditions());
    let mut formulas = Vec::new();
    let mut quotes = Vec::new();
    for rule in rules.iter().take(MOST_CONSTRAINTS) {
        formulas.push(Writer::new(notation).rule(rule));
        quotes.push(one_line(&rule.text));
    }
    if rules.len() > MOST_CONSTRAINTS {
        quotes.push(format!("and {} more", rules.len() - MOST_CONSTRAINTS));
    }
    let mut reason = String::from("The model requires: @.");
    if formulas.iter().any(|formula| formula.contains("N(")) {
        reason += " $N(a)$ is the reach of a piece on the cell $a$.";
    }
    if rules.iter().any(|rule| has_logic(&rule.body)) {
        reason += " Logic becomes sums: an \"or\" asks that its parts add up to at least 1, and a part that \
                   holds makes up for all that a comparison beside it may fall short.";
    }
    Description { formulas, reason: Prose::new(&reason, &[&quotes.join("; ")]) }
}

/// The lines in terms of coordinates, if they are exactly the whole lines of some directions.
fn lines_by_coordinates(notation: &Notation, family: &Family) -> Option<Vec<&'static str>> {
    /// With the factors of row and column whose sum is the same all along a line.
    const DIRECTIONS: [((i32, i32), &str); 4] = [
        ((1, 0), r"\sum_{j} x_{i,j} \le 1 \quad \text{for each rank } i"),
        ((0, 1), r"\sum_{i} x_{i,j} \le 1 \quad \text{for each file } j"),
        ((1, -1), r"\sum_{i-j=k} x_{i,j} \le 1 \quad \text{for each diagonal } k"),
        ((1, 1), r"\sum_{i+j=k} x_{i,j} \le 1 \quad \text{for each antidiagonal } k"),
    ];
    let geometry = &notation.compiled.geometry;
    let board = &notation.model.board;
    if notation.only_type.is_none() || board.lattice == Lattice::Cube {
        return None;
    }
    let mut rows: BTreeSet<Vec<Variable>> =
        family.rows().map(|row| row.terms.iter().map(|&(slot, _)| slot).collect()).collect();
    let mut formulas = Vec::new();
    for ((by_row, by_column), formula) in DIRECTIONS {
        let mut lines: BTreeMap<i32, Vec<Variable>> = BTreeMap::new();
        for slot in 0..geometry.slot_count() as Variable {
            let Cell { row, column, .. } = board.cell(geometry.cell_of(slot));
            lines.entry(by_row * row + by_column * column).or_default().push(slot);
        }
        lines.retain(|_, line| line.len() > 1);
        if !lines.is_empty() && lines.values().all(|line| rows.contains(line)) {
            for line in lines.values() {
                rows.remove(line);
            }
            formulas.push(formula);
        }
    }
    rows.is_empty().then_some(formulas)
}
