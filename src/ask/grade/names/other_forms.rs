//! Formulations that have no binary variable for each cell. They cannot be graded, and must not be
//! marked wrong for that.

use std::collections::BTreeMap;

use super::shape;
use crate::kernel::error::Error;
use crate::kernel::model::{Model, whole};
use crate::read::ilp_file::{Column, LinearProgram};
use crate::read::words::quoted;

/// The refusal of `program`, if it has an integer for each row or column that can name a cell there.
pub fn one_integer_per_line(model: &Model, program: &LinearProgram) -> Option<Error> {
    let mut families = BTreeMap::<String, Vec<&Column>>::new();
    for column in &program.columns {
        if column.is_integer && !column.is_binary() {
            families.entry(shape(&column.name)).or_default().push(column);
        }
    }
    let has_one_for_each = |members: &[&Column], lines: i32, length: i32| {
        let spans_the_line = |column: &&Column| {
            column.bounds.ends().is_none_or(|(lower, upper)| upper - lower >= whole(length - 1))
        };
        lines > 1 && members.len() == lines as usize && members.iter().all(spans_the_line)
    };
    let board = &model.board;
    let members = families.values().find(|members| {
        has_one_for_each(members, board.rows, board.columns)
            || has_one_for_each(members, board.columns, board.rows)
    })?;
    let cause = format!(
        "{} has one integer for each row or column, such as {}, and that form cannot be graded",
        program.name,
        quoted(&members[0].name)
    );
    Some(Error::input(cause, "give each cell a binary variable, with a name such as `x_3_5`"))
}
