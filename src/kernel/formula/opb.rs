//! The formula as a file in the OPB format of the pseudo-Boolean competitions.

use std::fmt;

use super::{Formula, Terms, Variable};

impl Formula<'_> {
    /// `x_queen_c2` for a piece, as in an exported ILP, and `y7` for a gate.
    pub fn names(&self) -> Vec<String> {
        let name = |variable: Variable| match self.meaning(variable) {
            Some((piece, cell)) => self.model.setting().variable_name(piece, cell),
            None => format!("y{}", variable - self.piece_variables() + 1),
        };
        (0..self.circuit.variables).map(name).collect()
    }

    /// The same file with the variables `x1`, `x2` and so on, as the competitions' rules ask.
    /// Comments say which are the pieces.
    pub fn write_numbered(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let numbers =
            Vec::from_iter((1..=self.circuit.variables).map(|number| format!("x{number}")));
        self.write_size(f)?;
        writeln!(f, "* Each variable below is 1 if that piece stands on that cell.")?;
        writeln!(f, "* Every other one is a function of those.")?;
        let names = self.names();
        for variable in 0..self.piece_variables() as usize {
            writeln!(f, "* {} = {}", numbers[variable], names[variable])?;
        }
        // The rules allow no empty sum, so a formula that every solution suits alike has no objective.
        if !self.objective.terms.is_empty() {
            self.write_objective(f, &numbers)?;
        }
        self.write_rows(f, &numbers)
    }

    fn write_size(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rows = self.circuit.rows.len();
        writeln!(f, "* #variable= {} #constraint= {rows}", self.circuit.variables)
    }

    fn write_objective(&self, f: &mut fmt::Formatter, names: &[String]) -> fmt::Result {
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
        write_sum(f, &self.objective.terms, names)?;
        writeln!(f, ";")
    }

    fn write_rows(&self, f: &mut fmt::Formatter, names: &[String]) -> fmt::Result {
        for row in &self.circuit.rows {
            write_sum(f, &row.terms, names)?;
            writeln!(f, ">= {} ;", row.least)?;
        }
        Ok(())
    }
}

fn write_sum(f: &mut fmt::Formatter, terms: &Terms, names: &[String]) -> fmt::Result {
    for &(variable, factor) in terms {
        write!(f, "{factor:+} {} ", names[variable as usize])?;
    }
    Ok(())
}

impl fmt::Display for Formula<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write_size(f)?;
        writeln!(
            f,
            "* Each x is 1 if that piece stands on that cell. Each y is a function of those."
        )?;
        let names = self.names();
        self.write_objective(f, &names)?;
        self.write_rows(f, &names)
    }
}
