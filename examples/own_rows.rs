//! Adds rows that a model file cannot say to bezzel's ILP, solves that with a solver of good_lp,
//! and has the checker judge the board.

use bezzel::good_lp::{Expression, SolverModel, constraint, highs};
use bezzel::{Cell, GoodLp, IntegerProgram, ModelFile, Options};

const SIDE: i32 = 8;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let model = ModelFile::bundled("queens")?.model(&[("n", SIDE.into())])?;
    let program = IntegerProgram::new(&model, &Options::default())?;
    let GoodLp { variables, direction, objective, mut constraints, slots, .. } =
        program.to_good_lp();

    // No three queens may stand on one straight line, whatever its slope.
    let cells: Vec<Cell> = model.cells().collect();
    for (place, first) in cells.iter().enumerate() {
        for second in &cells[place + 1..] {
            let is_in_line = |cell: &&Cell| {
                (second.row - first.row) * (cell.column - first.column)
                    == (second.column - first.column) * (cell.row - first.row)
            };
            let line: Vec<&Cell> = cells.iter().filter(is_in_line).collect();
            // Each line is met once with its first two cells.
            if line.len() > 2 && line[..2] == [first, second] {
                let queens = line.iter().map(|&&cell| slots.at("queen", cell));
                constraints.push(constraint!(queens.sum::<bezzel::Result<Expression>>()? <= 2));
            }
        }
    }

    let solution =
        variables.optimise(direction, objective).using(highs).with_all(constraints).solve()?;
    let board = bezzel::check(&model, &slots.placement(&solution))?;
    println!(
        "{}\n{} queens, with no three in a line",
        bezzel::diagram(&model, &board),
        board.value()
    );
    Ok(())
}
