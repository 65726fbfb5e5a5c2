//! An explanation as a question.

use serde::{Deserialize, Serialize};

use super::{Explanation, explain};
use crate::ask::question::{Answer, Context, Question, exact};
use crate::kernel::Status;
use crate::kernel::error::Result;
use crate::render::Picture;
use crate::render::format::Format;
use crate::run::record::NamedPiece;

/// The formulation as a lecture would write it up, with the chapters that are asked for.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Explain {
    pub compare: bool,
    pub tree: bool,
    pub cuts: bool,
}

impl Question for Explain {
    type Answer = Explanation;

    fn ask(&self, context: &Context) -> Result<Explanation> {
        let mut explanation = explain(context.model()?, context.options, self.compare)?;
        if self.cuts {
            explanation = explanation.with_cuts(context.options)?;
        }
        if self.tree {
            explanation = explanation.with_tree(context.options)?;
        }
        Ok(explanation)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExplanationFacts {
    status: Status,
    value: Option<String>,
    placement: Option<Vec<NamedPiece>>,
    lp_bound: Option<String>,
    variables: usize,
    /// Each with its number of rows.
    families: Vec<(String, usize)>,
    has_proof: bool,
    figures: Vec<String>,
    complete: bool,
}

impl Answer for Explanation {
    type Facts = ExplanationFacts;

    fn facts(&self) -> ExplanationFacts {
        let board = self.solution.board.as_ref();
        ExplanationFacts {
            status: self.solution.status,
            value: exact(self.solution.value()),
            placement: board.map(|board| NamedPiece::all(self.model(), Some(board)).collect()),
            lp_bound: exact(self.lp_bound()),
            variables: self.variables(),
            families: self.families().map(|(name, rows)| (name.to_owned(), rows)).collect(),
            has_proof: self.has_proof_by_rows(),
            figures: Explanation::figures(self).into_iter().map(|(name, _)| name).collect(),
            complete: self.is_complete(),
        }
    }

    fn text(&self, format: Format) -> Result<Option<String>> {
        Ok(match format {
            Format::Markdown => Some(self.markdown()),
            Format::Latex => Some(self.latex()),
            Format::Beamer => Some(self.beamer()),
            Format::Html => Some(self.html()?),
            _ => format.printed(self),
        })
    }

    fn figures(&self) -> Result<Vec<(String, Picture<'_>)>> {
        Ok(Explanation::figures(self))
    }
}
