//! An explanation as a document. It is composed once, and each format writes it out.

mod chapters;
mod document;
mod families;
mod figures;
mod html;
mod json;
mod latex;
mod markdown;
mod notation;
mod playground;
mod proof;
#[cfg(test)]
mod tests;
mod text;

use std::fmt;

use serde::{Serialize, Serializer};

use crate::error::Result;
use crate::record::Stamp;
use crate::study::explain::Explanation;

impl Explanation {
    /// As Markdown, with its formulas in LaTeX.
    pub fn markdown(&self) -> String {
        markdown::markdown(self)
    }

    /// As a whole LaTeX document.
    pub fn latex(&self) -> String {
        latex::latex(self)
    }

    /// As one HTML file, with a board to play on.
    pub fn html(&self) -> Result<String> {
        html::html(self)
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&text::text(self))
    }
}

impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        super::json::stamped(json::json(self), &Stamp::of(self.model())).serialize(serializer)
    }
}
