//! The lines that tell the reader of a certificate how to check it.

use super::folder::MODEL;
use crate::kernel::certificate::veripb::{FIRST_LINE, INSTALL};
use crate::kernel::certificate::{CANONICAL, FORMULA, POTENTIALS, PROOF, RESULT};
use crate::kernel::formula::Part;
use crate::run::record::Params;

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

The proof is about the model as {CANONICAL} states it, with every param, area and move worked out.
That command also confirms that {MODEL} gives this very model. If you read {CANONICAL} yourself, you
need not trust how bezzel reads model files.
"
    )
}

pub fn of_solve(statement: &str, params: &Params, part: Option<&Part>) -> String {
    let mut text = beginning(statement, params);
    if let Some(part) = part.filter(|part| part.of > 1) {
        text += &format!(
            "
This is only part {} of {}, which proves nothing of the whole model. The command fails unless you give
it the folders of all parts, in place of the dot.
",
            part.index, part.of
        );
    }
    text + &format!(
        "
To check the proof without bezzel, first make sure that the first line of {PROOF} is

    {FIRST_LINE}

VeriPB reads any other version by older rules, under which it can accept a false proof. Then run:

    veripb {FORMULA} {PROOF}

That must print no warning. It prints bounds on the objective of {FORMULA}, whose first lines say how
that gives the model's value. Equal bounds show an optimum, and a lower bound of INF shows that no board
is valid. You then trust that {FORMULA} says what the model does. The best board is in {RESULT}.
"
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
