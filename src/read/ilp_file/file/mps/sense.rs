//! Whether an MPS file maximises. The format first had no way to say so, and writers still differ.

use crate::kernel::error::Result;
use crate::kernel::model::Sense;
use crate::read::Source;
use crate::read::ilp_file::{LinearProgram, Writer};

/// What a file shows of its sense and of its writer.
#[derive(Default)]
pub struct Clues {
    /// Under `OBJSENSE`.
    stated: Option<Sense>,
    /// PuLP gives the sense in a comment alone.
    commented: Option<Sense>,
    has_glpk_header: bool,
    /// PuLP 3 writes 1 as `1.000000000000e+00`, and PuLP 4 as `1.000000000000e0`.
    has_pulp_3_number: bool,
}

impl Clues {
    pub fn note_comment(&mut self, comment: &str) {
        let words = comment.trim_start_matches('*').trim_start();
        if let Some(word) = words.strip_prefix("SENSE:") {
            self.commented = sense_named(word.trim());
        }
        self.has_glpk_header |= words.starts_with("Problem:");
    }

    pub fn note_number(&mut self, text: &str) {
        self.has_pulp_3_number |= text.ends_with("e+00");
    }

    pub fn read_sense(&mut self, source: &Source, word: &str) -> Result<()> {
        if self.stated.is_some() {
            return Err(source.error(word, "this is a second sense", "keep one of the two"));
        }
        self.stated = sense_named(word);
        if self.stated.is_none() {
            return Err(source.error(word, "this is no sense", "write `MAX` or `MIN`"));
        }
        Ok(())
    }

    /// Gives `program` its sense, and says whether that is in doubt.
    pub fn settle(&self, program: &mut LinearProgram, objective_name: Option<&str>) {
        program.sense = self.stated.or(self.commented).unwrap_or(Sense::Minimize);
        if self.stated.is_some() {
            return;
        }
        if self.commented == Some(Sense::Maximize) && !self.has_pulp_3_number {
            program.sense = Sense::Minimize;
            program.doubtful_writer = Some(Writer::Pulp4);
        } else if self.commented.is_none() && self.has_glpk_header {
            program.doubtful_writer = Some(Writer::Glpk);
        } else if self.commented.is_none() && objective_name == Some("OBJROW") {
            program.doubtful_writer = Some(Writer::PythonMip);
        }
    }
}

fn sense_named(word: &str) -> Option<Sense> {
    match word.to_ascii_lowercase().as_str() {
        "max" | "maximize" | "maximise" | "maximum" => Some(Sense::Maximize),
        "min" | "minimize" | "minimise" | "minimum" => Some(Sense::Minimize),
        _ => None,
    }
}
