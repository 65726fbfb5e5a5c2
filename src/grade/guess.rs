//! The templates that a program's own names suggest.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use num_traits::Zero;

use super::template::{COLUMN, INDEX, LAYER, PIECE, Part, ROW, Template};
use crate::error::{Error, Result};
use crate::milp::LinearProgram;
use crate::model::{Model, PieceId, Term};
use crate::spec::words::{fold, quoted, singulars, split_while};

/// Only so many of the commonest forms of name are looked at.
const MOST_FORMS: usize = 600;
/// Words that say nothing of what a variable is.
const FILLERS: &str =
    "x at on in is has var variable place placed piece board cell square pos position";
pub const REMEDY: &str = "name them like `x_3_5` or `x_queen_e3`, or give their form, as in `--variables 'queen=x_{row}_{column}'`";

/// Variables whose names differ only in the cell, with the templates that they may have, the likeliest first.
struct Group {
    columns: Vec<usize>,
    templates: Vec<Template>,
}

/// For each group of variables that stands for pieces, the templates that it may have.
pub fn templates(model: &Model, program: &LinearProgram) -> Result<Vec<Vec<Template>>> {
    let (groups, mut chosen) = (groups(model, program), Vec::new());
    let addable = model.types_where(|piece| piece.addable);
    let example = |group: &Group| quoted(&program.columns[group.columns[0]].name);
    // Where names hold their types in full, a type that none holds has no variables.
    let are_types_spelled_out = groups.iter().any(|group| is_typed(model, group));
    for piece in model.piece_ids() {
        let merit = |group: &Group| {
            let template = &group.templates[0];
            let labels: Vec<u8> = model.piece_ids().map(|id| label(model, id, template)).collect();
            let (own, best) = (labels[piece.index()], labels.iter().copied().max()?);
            let is_plain =
                best == 0 && (addable.len() == 1 && addable.contains(piece) || template.has(PIECE));
            let has_cost =
                group.columns.iter().any(|&column| !program.columns[column].cost.is_zero());
            // A word that is about pieces, such as `queens_attacking`, is weaker than none.
            let strength = if own == 0 && words(template).iter().all(|word| is_filler(word)) {
                2
            } else {
                own
            };
            let is_only = labels.iter().filter(|&&other| other == best).count() == 1;
            (is_plain || own > 0 && own == best && is_only).then(|| {
                (own == 6, has_cost == scores(model, piece), strength, group.columns.len())
            })
        };
        let mut ranked: Vec<_> =
            groups.iter().filter_map(|group| Some((merit(group)?, group))).collect();
        ranked.sort_by_key(|one| Reverse(one.0));
        let name = quoted(&model.piece(piece).name);
        match ranked[..] {
            [] if !addable.contains(piece) || are_types_spelled_out => {}
            [] => {
                return Err(Error::input(
                    format!(
                        "{}: no names say which variables stand for a {name} on a cell",
                        program.name
                    ),
                    REMEDY,
                ));
            }
            [(first, one), (second, other), ..] if first == second => {
                let cause = format!(
                    "{}: both {} and {} may stand for a {name}",
                    program.name,
                    example(one),
                    example(other)
                );
                return Err(Error::input(
                    cause,
                    format!("say which, as in `--variables '{}'`", one.templates[0]),
                ));
            }
            [(_, group), ..] => {
                let typed = |template: &Template| Template {
                    piece: (!template.has(PIECE)).then_some(piece),
                    ..template.clone()
                };
                let templates: Vec<Template> = group.templates.iter().map(typed).collect();
                (!chosen.contains(&templates)).then(|| chosen.push(templates));
            }
        }
    }
    Ok(chosen)
}

fn is_typed(model: &Model, group: &Group) -> bool {
    model.piece_ids().any(|id| label(model, id, &group.templates[0]) == 6)
}

/// Whether the model's objective has a term for each piece of this type.
fn scores(model: &Model, piece: PieceId) -> bool {
    let counts = |term| {
        term == Term::Count(piece)
            || matches!(term, Term::Pieces | Term::Weight) && !model.piece(piece).blocker
    };
    model.objective.sum.all_terms().any(|(term, ..)| counts(term))
}

fn is_filler(word: &str) -> bool {
    FILLERS.split(' ').any(|filler| filler.eq_ignore_ascii_case(word))
}

fn words(template: &Template) -> Vec<&str> {
    let texts = template
        .parts
        .iter()
        .filter_map(|part| if let Part::Text(text) = part { Some(text) } else { None });
    texts
        .flat_map(|text| text.split(|c: char| !c.is_alphanumeric()))
        .filter(|word| !word.is_empty())
        .collect()
}

/// How surely the words of `template` name this type, from 0 to 6.
fn label(model: &Model, id: PieceId, template: &Template) -> u8 {
    let (piece, all) = (model.piece(id), words(template));
    let telling: Vec<&str> = all.iter().copied().filter(|word| !is_filler(word)).collect();
    let (joined, letter) = (fold(&telling.join("_")), piece.letter.to_string());
    let own = fold(&piece.name);
    let initials: String = own.split('_').filter_map(|word| word.chars().next()).collect();
    let is_named =
        |text: &str| singulars(text).any(|one| one.replace('_', "") == own.replace('_', ""));
    let x_and_letter = |word: &str| word.strip_prefix('x').unwrap_or(word) == letter;
    match telling[..] {
        _ if all.join("_") == model.variable_stem(id) || is_named(&joined) => 6,
        [word] if x_and_letter(word) => 5,
        [word] if word.eq_ignore_ascii_case(&letter) || joined == initials => 4,
        [_] if own.starts_with(&joined)
            || model.pieces.len() > 1 && fold(&piece.army).starts_with(&joined) =>
        {
            3
        }
        _ => u8::from(format!("_{joined}").contains(&format!("_{own}"))),
    }
}

/// Every group of variables that is not part of a larger one.
fn groups(model: &Model, program: &LinearProgram) -> Vec<Group> {
    let mut forms: BTreeMap<Vec<Template>, usize> = BTreeMap::new();
    program
        .columns
        .iter()
        .for_each(|column| *forms.entry(suggested(model, &column.name)).or_default() += 1);
    let mut forms = Vec::from_iter(forms);
    forms.sort_by_key(|form| Reverse(form.1));
    let (mut groups, mut seen) = (Vec::<Group>::new(), BTreeSet::new());
    for template in forms
        .into_iter()
        .take(MOST_FORMS)
        .flat_map(|form| form.0)
        .filter(|one| seen.insert(one.clone()))
    {
        let matches =
            |&column: &usize| template.matching(model, &program.columns[column].name).is_some();
        let columns: Vec<usize> = (0..program.columns.len()).filter(matches).collect();
        match groups.iter_mut().find(|group| group.columns == columns) {
            Some(group) => group.templates.push(template),
            None if columns.is_empty() => {}
            None => groups.push(Group { columns, templates: vec![template] }),
        }
    }
    let is_part = |group: &Group, other: &Group| {
        group.columns.len() < other.columns.len()
            && (!is_typed(model, group) || is_typed(model, other))
            && group.columns.iter().all(|column| other.columns.binary_search(column).is_ok())
    };
    let are_parts: Vec<bool> =
        groups.iter().map(|group| groups.iter().any(|other| is_part(group, other))).collect();
    groups.into_iter().zip(are_parts).filter(|one| !one.1).map(|one| one.0).collect()
}

/// The templates that one name may have.
fn suggested(model: &Model, name: &str) -> Vec<Template> {
    // An export names a type by its number if solvers would refuse its name.
    let mut stems = model.piece_ids().map(|id| model.variable_stem(id) + "_");
    let stem = stems
        .find(|stem| name.starts_with(stem) && stem.contains(|c: char| c.is_ascii_digit()))
        .unwrap_or_default();
    let (mut texts, mut rest) = (Vec::new(), &name[stem.len()..]);
    loop {
        let (text, after) = split_while(rest, |c| !c.is_ascii_digit());
        texts.push(if texts.is_empty() { stem.clone() + text } else { text.to_owned() });
        if after.is_empty() {
            break;
        }
        rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
    }
    let filled = |texts: &[String], fields: &[&[Part]]| {
        let text = |text: &String| (!text.is_empty()).then(|| Part::Text(text.clone()));
        let parts = texts
            .iter()
            .zip(fields.iter().copied().chain([&[][..]]))
            .flat_map(|(before, field)| text(before).into_iter().chain(field.iter().cloned()));
        Template { parts: parts.collect(), ..Template::default() }
    };
    let [row, column, layer, index, piece] =
        [ROW, COLUMN, LAYER, INDEX, PIECE].map(|axis| [Part::Field(axis)]);
    let (is_flat, has_types) =
        (model.board.lattice != crate::model::Lattice::Cube, model.pieces.len() > 1);
    match texts.len() - 1 {
        1 => {
            let lead = texts[0].trim_end_matches(|c: char| !c.is_alphanumeric());
            let word = lead.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len();
            let file = if model.board.columns > 26 {
                word
            } else {
                word.max(lead.len().saturating_sub(1))
            };
            let by_name = (is_flat && file < lead.len())
                .then(|| filled(&[lead[..file].into(), texts[1].clone()], &[&[Part::Cell]]));
            let by_digits =
                is_flat.then(|| filled(&texts, &[&[row[0].clone(), column[0].clone()]]));
            by_name.into_iter().chain(by_digits).chain([filled(&texts, &[&index])]).collect()
        }
        2 if is_flat => vec![filled(&texts, &[&row, &column])],
        3 if !is_flat => {
            vec![filled(&texts, &[&row, &column, &layer]), filled(&texts, &[&layer, &row, &column])]
        }
        3 if has_types => {
            vec![filled(&texts, &[&piece, &row, &column]), filled(&texts, &[&row, &column, &piece])]
        }
        _ => Vec::new(),
    }
}
