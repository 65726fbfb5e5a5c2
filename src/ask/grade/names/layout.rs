//! How the numbers in names become cells: their order, their direction, and where they start.

use std::ops::RangeInclusive;

use super::Readings;
use super::assignment::Assignment;
use super::family::Form;
use super::template::{COLUMN, Digits, INDEX, LAYER, Match, Part, ROW, Template};
use crate::kernel::model::{Board, Cell, Lattice};

/// What names leave open about their cells. It is the same for all types.
#[derive(Clone, Copy, Default)]
pub struct Layout {
    pub is_from_top: bool,
    pub is_transposed: bool,
    /// Whether the first of three numbers is the layer, as in an array.
    pub is_layer_first: bool,
    /// The numbers of the first row, column and layer.
    pub starts: [i64; 3],
}

/// A row and a column that are run together, and can be parted in two ways.
pub struct Ambiguous;

impl Readings<'_> {
    /// The usual one first.
    pub(super) fn layouts(&self, assignment: &Assignment) -> Vec<Layout> {
        let is_cube = self.model.board.lattice == Lattice::Cube;
        let mut layouts = Vec::new();
        for is_layer_first in [false, true].into_iter().take(if is_cube { 2 } else { 1 }) {
            for is_transposed in [false, true] {
                let turned = Layout { is_transposed, is_layer_first, ..Layout::default() };
                let starts = self.starts(assignment, turned);
                for is_from_top in [false, true] {
                    let with_starts = |&starts| Layout { is_from_top, starts, ..turned };
                    layouts.extend(starts.iter().map(with_starts));
                }
            }
        }
        layouts
    }

    /// The first numbers that are worth a try. Those that are the same on every axis come first.
    fn starts(&self, assignment: &Assignment, layout: Layout) -> Vec<[i64; 3]> {
        let is_cube = self.model.board.lattice == Lattice::Cube;
        let [rows, columns, layers] =
            [ROW, COLUMN, LAYER].map(|axis| self.starts_along(assignment, layout, axis));
        let mut starts = Vec::new();
        for &row in &rows {
            for &column in &columns {
                if is_cube {
                    starts.extend(layers.iter().map(|&layer| [row, column, layer]));
                } else {
                    starts.push([row, column, row]);
                }
            }
        }
        starts.sort_by_key(|[row, column, layer]| row != column || row != layer);
        starts
    }

    /// 1, 0, the least number in use, and each that puts the board within a frame.
    fn starts_along(&self, assignment: &Assignment, layout: Layout, axis: usize) -> Vec<i64> {
        let mut all = Vec::new();
        let mut live = Vec::new();
        let mut costed = Vec::new();
        for form in assignment.families.iter().flat_map(|(family, _)| &family.forms) {
            let source = layout.source_of(axis, &form.template);
            for (column, found) in &form.matches {
                let Some(number) = found.numbers[source] else { continue };
                all.push(number);
                if !self.is_zero[*column] {
                    live.push(number);
                }
                if !self.is_zero[*column] && self.has_cost(*column) {
                    costed.push(number);
                }
            }
        }
        let mut starts = vec![1, 0];
        let length = i64::from(side(&self.model.board, axis));
        let Some(all) = span(&all) else { return starts };
        let mut others = vec![*all.start()];
        if let Some(inner) = span(&costed).or(span(&live)) {
            let earliest = (inner.end() + 1 - length).max(*all.start());
            let latest = (all.end() + 1 - length).min(*inner.start());
            others.extend(earliest..=latest);
        }
        for start in others {
            if !starts.contains(&start) {
                starts.push(start);
            }
        }
        starts
    }
}

fn span(numbers: &[i64]) -> Option<RangeInclusive<i64>> {
    Some(*numbers.iter().min()?..=*numbers.iter().max()?)
}

fn side(board: &Board, axis: usize) -> i32 {
    [board.rows, board.columns, board.layers][axis]
}

impl Layout {
    /// The field of `template` whose number is taken for this `axis`.
    fn source_of(self, mut axis: usize, template: &Template) -> usize {
        if template.is_order_said || !template.has(ROW) {
            return axis;
        }
        if self.is_transposed && axis != LAYER {
            axis = ROW + COLUMN - axis;
        }
        if self.is_layer_first && template.has(LAYER) { (axis + 1) % 3 } else { axis }
    }

    /// The template of `form`, with all that it leaves open about cells filled in.
    pub(super) fn settled(self, form: &Form) -> Template {
        let open = &form.template;
        let mut template = open.clone();
        for axis in [ROW, COLUMN, LAYER] {
            let field = Part::Field(self.source_of(axis, open));
            if let Some(place) = open.parts.iter().position(|part| *part == field) {
                template.parts[place] = Part::Field(axis);
                template.starts[axis] = open.starts[axis].or(Some(self.starts[axis]));
            }
        }
        if !open.is_direction_said && (open.has(ROW) || open.has(INDEX)) {
            template.is_from_top = self.is_from_top;
        }
        if !open.is_order_said && open.has(INDEX) {
            template.is_by_columns = self.is_transposed;
        }
        template
    }

    /// The cell of a match of `form`, unless it is off the board. `template` is the settled one.
    pub(super) fn cell(
        self,
        board: &Board,
        form: &Form,
        template: &Template,
        found: &Match,
    ) -> Result<Option<Cell>, Ambiguous> {
        let range = |axis: usize| {
            let start = template.starts[axis].unwrap_or(1);
            start..=start + i64::from(side(board, axis)) - 1
        };
        let mut numbers =
            [ROW, COLUMN, LAYER].map(|axis| found.numbers[self.source_of(axis, &form.template)]);
        if let Some(digits) = found.joined {
            let is_row_first =
                template.parts.windows(2).any(|pair| pair == [ROW, COLUMN].map(Part::Field));
            let axes = if is_row_first { [ROW, COLUMN] } else { [COLUMN, ROW] };
            let Some(parted) = parted(digits, axes.map(range))? else { return Ok(None) };
            numbers[axes[0]] = Some(parted[0]);
            numbers[axes[1]] = Some(parted[1]);
        }
        let mut coordinates = [1; 3];
        for axis in [ROW, COLUMN, LAYER] {
            let Some(number) = numbers[axis] else { continue };
            if !range(axis).contains(&number) {
                return Ok(None);
            }
            coordinates[axis] = (number - range(axis).start() + 1) as i32;
        }
        let [row, column, layer] = coordinates;
        let row = if template.is_from_top { board.rows + 1 - row } else { row };
        let cell = found.cell.map_or(Cell { layer, row, column }, |cell| Cell { layer, ..cell });
        Ok(Some(cell).filter(|&cell| board.in_grid(cell)))
    }
}

/// The two numbers within these `ranges` that give `digits` when they are run together.
fn parted(digits: Digits, ranges: [RangeInclusive<i64>; 2]) -> Result<Option<[i64; 2]>, Ambiguous> {
    let length_of = |number: i64| number.max(1).ilog10() + 1;
    let mut found = None;
    for second_length in 1..digits.length.min(10) {
        let first = digits.value / 10_i64.pow(second_length);
        let second = digits.value % 10_i64.pow(second_length);
        // Zeros in front make sense only where they make both numbers as long, as in `0307`.
        let is_padded = 2 * second_length == digits.length;
        let is_plain =
            length_of(second) == second_length && length_of(first) == digits.length - second_length;
        let fits = ranges[0].contains(&first) && ranges[1].contains(&second);
        if fits && (is_plain || is_padded) && found.replace([first, second]).is_some() {
            return Err(Ambiguous);
        }
    }
    Ok(found)
}
