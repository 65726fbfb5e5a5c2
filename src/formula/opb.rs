//! The formula as a file in the OPB format of the pseudo-Boolean competitions.

use std::fmt;

use super::{Formula, Terms, Variable};

impl Formula<'_> {
    /// `x_queen_c2` for a piece, as in an exported ILP, and `y7` for a gate.
    pub fn names(&self) -> Vec<String> {
        let name = |variable: Variable| match self.meaning(variable) {
            Some((piece, cell)) => self.model.variable_name(piece, cell),
            None => format!("y{}", variable - self.piece_variables() + 1),
        };
        (0..self.circuit.variables).map(name).collect()
    }
}

impl fmt::Display for Formula<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (names, rows) = (self.names(), &self.circuit.rows);
        let write_sum = |f: &mut fmt::Formatter, terms: &Terms| {
            terms
                .iter()
                .try_for_each(|&(variable, by)| write!(f, "{by:+} {} ", names[variable as usize]))
        };
        writeln!(f, "* #variable= {} #constraint= {}", names.len(), rows.len())?;
        writeln!(
            f,
            "* Each x is 1 if that piece stands on that cell. Each y is a function of those."
        )?;
        match &self.objective.levels[..] {
            [only] => writeln!(
                f,
                "* The model's value is {} + {} * objective.",
                only.constant, only.unit
            )?,
            levels => {
                writeln!(
                    f,
                    "* The objective is a sum with a share for each of the model's values:"
                )?;
                for (number, level) in (1..).zip(levels) {
                    let factor = &level.weight / &level.unit;
                    writeln!(f, "*   {factor} * (value {number} - {})", level.constant)?;
                }
            }
        }
        if let Some(part) = &self.part {
            writeln!(
                f,
                "* The last rows leave only part {} of {} of the boards.",
                part.index, part.of
            )?;
        }
        f.write_str("min: ")?;
        write_sum(f, &self.objective.terms)?;
        writeln!(f, ";")?;
        rows.iter().try_for_each(|row| {
            write_sum(f, &row.terms)?;
            writeln!(f, ">= {} ;", row.least)
        })
    }
}
