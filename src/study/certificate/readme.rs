//! The lines that tell the reader of a certificate how to check it.

use super::folder::{FORMULA, MODEL, POTENTIALS, PROOF, RESULT};
use super::veripb::INSTALL;
use crate::record::Params;

/// A certificate is known by this.
pub const OPENING: &str = "This folder is a certificate";

fn beginning(statement: &str, params: &Params) -> String {
    let defines: String =
        params.pairs().iter().map(|(name, value)| format!(" -D {name}={value}")).collect();
    format!(
        "{OPENING} for the model in {MODEL}. It proves this:

    {statement}

To check all of it, install VeriPB 3.0 (`{INSTALL}`) and run this here:

    bezzel verify {MODEL} .{defines}
"
    )
}

pub fn of_solve(statement: &str, params: &Params) -> String {
    format!(
        "{}
To check the proof without bezzel, run:

    veripb {FORMULA} {PROOF}

That prints bounds on the objective of {FORMULA}, whose first lines say how it gives the model's
value. Equal bounds show an optimum, and a lower bound of INF shows that no board is valid. You then
trust that {FORMULA} says what the model does. The best board is in {RESULT}.
",
        beginning(statement, params)
    )
}

pub fn of_strip(statement: &str, params: &Params) -> String {
    format!(
        "{}
That reads the strip line by line, under some of its rules, and finds the best score with which
each state is reached. {POTENTIALS} has those scores after one line. Some lines later no score has
risen by more than a fixed gain, which bounds the optimum at every length. The folders within this
one prove the short lengths for which that bound is too weak. The boards are in {RESULT}.
",
        beginning(statement, params)
    )
}
