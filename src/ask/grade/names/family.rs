//! The families of a program's variables: those whose names differ only in the cell.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use num_traits::Zero;

use super::MOST_SLIPS;
use super::label::{Label, owner};
use super::suggest::suggested;
use super::template::{COLUMN, INDEX, LAYER, Match, PIECE, Part, ROW, Template};
use crate::kernel::model::{Model, Terrain};
use crate::read::ilp_file::LinearProgram;

/// Only so many of the commonest kinds of name are looked at.
const MOST_KINDS: usize = 600;

/// A template, with the columns that match it.
#[derive(Clone)]
pub struct Form {
    pub template: Template,
    pub matches: Vec<(usize, Match)>,
}

pub struct Family {
    /// The ways to read its names, the likeliest first. All match the same columns.
    pub forms: Vec<Form>,
    pub has_cost: bool,
    /// Whether most of its variables are declared binary.
    pub is_binary: bool,
    /// Whether it is too small to be about the cells of the board.
    pub is_tiny: bool,
}

/// All the forms that match just the same columns.
pub struct Group {
    columns: Vec<usize>,
    pub forms: Vec<Form>,
}

impl Form {
    /// Only names that start with `prefix` can match.
    pub fn new(model: &Model, program: &LinearProgram, template: Template, prefix: &str) -> Form {
        let mut matches = Vec::new();
        for (place, column) in program.columns.iter().enumerate() {
            if column.name.starts_with(prefix)
                && let Some(found) = template.matching(model, &column.name)
            {
                matches.push((place, found));
            }
        }
        let mut form = Form { template, matches };
        for axis in [ROW, COLUMN, LAYER] {
            form.find_negatives(axis);
        }
        form
    }

    /// PuLP 3 and Pyomo write a minus as an underscore, so there is one more of those than is usual.
    fn find_negatives(&mut self, axis: usize) {
        let mut counts = BTreeMap::<usize, usize>::new();
        for (_, found) in &self.matches {
            *counts.entry(found.underscores[axis]).or_default() += 1;
        }
        let Some((&usual, _)) = counts.iter().max_by_key(|(_, count)| **count) else { return };
        if counts.get(&(usual + 1)).is_none_or(|&count| count < MOST_SLIPS) {
            return;
        }
        for (_, found) in &mut self.matches {
            if found.underscores[axis] == usual + 1 {
                found.numbers[axis] = found.numbers[axis].map(|number| -number);
            }
        }
    }

    /// One form for each number that its field `{piece}` has, in rising order.
    pub fn split_by_type(&self) -> Vec<Form> {
        let mut matches_of = BTreeMap::<i64, Vec<(usize, Match)>>::new();
        for &(column, mut found) in &self.matches {
            if let Some(number) = found.numbers[PIECE].take() {
                matches_of.entry(number).or_default().push((column, found));
            }
        }
        let mut forms = Vec::new();
        for (number, matches) in matches_of {
            let mut template = self.template.clone();
            for part in &mut template.parts {
                if *part == Part::Field(PIECE) {
                    *part = Part::Text(number.to_string());
                }
            }
            forms.push(Form { template, matches });
        }
        forms
    }
}

impl Family {
    /// There must be a form, and that must have a match.
    pub fn new(model: &Model, program: &LinearProgram, forms: Vec<Form>) -> Family {
        let size = forms[0].matches.len();
        let columns = || forms[0].matches.iter().map(|(column, _)| &program.columns[*column]);
        let free_cells = model.board.terrain.iter().filter(|&&one| one == Terrain::Free).count();
        let is_a_slip = size <= MOST_SLIPS && 4 * size <= free_cells;
        let is_one_per_line = forms[0].template.has(INDEX) && 2 * size <= free_cells;
        Family {
            has_cost: columns().any(|column| !column.cost.is_zero()),
            is_binary: 2 * columns().filter(|column| column.is_binary()).count() > size,
            is_tiny: is_a_slip || is_one_per_line,
            forms,
        }
    }

    pub fn template(&self) -> &Template {
        &self.forms[0].template
    }

    pub fn size(&self) -> usize {
        self.forms[0].matches.len()
    }

    pub fn first_column(&self) -> usize {
        self.forms[0].matches[0].0
    }
}

/// Every group of variables that is not part of a larger one.
pub fn groups(model: &Model, program: &LinearProgram, prefix: &str) -> Vec<Group> {
    let mut groups = Vec::<Group>::new();
    for template in templates(model, program, prefix) {
        let form = Form::new(model, program, template, prefix);
        let columns: Vec<usize> = form.matches.iter().map(|(column, _)| *column).collect();
        if columns.is_empty() || is_one_file_alone(model, &form) {
            continue;
        }
        match groups.iter_mut().find(|group| group.columns == columns) {
            Some(group) => group.forms.push(form),
            None => groups.push(Group { columns, forms: vec![form] }),
        }
    }
    let mut are_parts = Vec::new();
    for group in &groups {
        are_parts.push(groups.iter().any(|other| group.is_part_of(other, model)));
    }
    let mut are_parts = are_parts.into_iter();
    groups.retain(|_| are_parts.next() == Some(false));
    groups
}

/// The templates that the names suggest, those of the commonest names first.
fn templates(model: &Model, program: &LinearProgram, prefix: &str) -> Vec<Template> {
    let mut counts = BTreeMap::<Vec<Template>, usize>::new();
    for column in program.columns.iter().filter(|column| column.name.starts_with(prefix)) {
        *counts.entry(suggested(model, &column.name)).or_default() += 1;
    }
    let mut kinds = Vec::from_iter(counts);
    kinds.sort_by_key(|(_, count)| Reverse(*count));
    kinds.truncate(MOST_KINDS);
    let mut templates = Vec::from_iter(kinds.into_iter().flat_map(|(templates, _)| templates));
    let mut seen = BTreeSet::new();
    templates.retain(|template| seen.insert(template.clone()));
    templates
}

/// Whether `form` takes names such as `c1` to `c16` for cells, though just one file is on the board.
fn is_one_file_alone(model: &Model, form: &Form) -> bool {
    let cells = form.matches.iter().filter_map(|(_, found)| found.cell);
    let on_board = cells.filter(|&cell| model.board.in_grid(cell));
    let files = BTreeSet::from_iter(on_board.map(|cell| cell.column));
    form.template.parts == [Part::Cell] && files.len() == 1 && model.board.columns > 1
}

impl Group {
    fn is_part_of(&self, other: &Group, model: &Model) -> bool {
        // `a_3_1` and `b_3_1` may well be two families, and not the cells a3 and b3 with a type's number.
        let names_cells = |form: &Form| form.template.parts.contains(&Part::Cell);
        if other.forms.iter().all(names_cells) && self.forms[0].template.has(COLUMN) {
            let has_type_number = other.forms.iter().all(|form| form.template.has(PIECE));
            if has_type_number && !self.forms.iter().any(names_cells) {
                return false;
            }
        }
        self.columns.len() < other.columns.len()
            && self.columns.iter().all(|column| other.columns.binary_search(column).is_ok())
            && (!self.names_its_type(model) || other.names_its_type(model))
    }

    fn names_its_type(&self, model: &Model) -> bool {
        matches!(owner(model, &self.forms[0].template), Some((_, Label::Name)))
    }
}
