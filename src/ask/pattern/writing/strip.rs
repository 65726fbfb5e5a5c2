//! A strip's boards: a case for each repeating board, and for each length that none of those serves.

use super::{RANGES, SIDES, Writer, types_on};
use crate::ask::strip::Strip;
use crate::kernel::error::{Error, Result};
use crate::kernel::model::{Placement, whole};
use crate::kernel::strip::Series;
use crate::read::pattern::PatternFile;

impl Strip {
    /// Its boards as a pattern, which reaches [`Strip::value_at`] at every length. It is an error if
    /// no board is known.
    pub fn pattern(&self) -> Result<PatternFile> {
        let mut series: Vec<&Series> = self.series.iter().map(|(_, series)| series).collect();
        if series.is_empty() && self.exceptions.is_empty() {
            return Err(Error::input("no board is known at any length", "write `text` or `json`"));
        }
        // They all gain alike, so the best at one length is the best at every length that it serves.
        series.sort_by_key(|one| {
            whole(one.gain) * whole(one.length) / whole(one.period) - whole(one.score)
        });
        let boards = series.iter().map(|series| series.board.placement());
        let types = types_on(boards.chain(self.exceptions.iter().map(|(_, board)| board)));
        let claim = if self.is_proven() { "optimal" } else { "the best known" };
        let description = format!("Boards from `bezzel strip`, which are {claim} at every length.");
        let open = [0, 1, 2].map(|axis| axis == self.axis);
        let mut file = Writer::new(&self.model, &description, open, types);
        let name = SIDES[self.axis];
        file.line(0, "measure: objective\ncases:");
        for (length, board) in &self.exceptions {
            file.line(2, format!("- when: {name} = {length}"));
            file.line(4, format!("value: {}", self.value_at(*length).unwrap_or_default()));
            file.line(4, "draw:");
            self.part(&mut file, board, 0..*length, &format!("1..{length}"));
        }
        for &Series { ref board, length, score, start, period, gain } in series {
            let value = self.scores.value(score);
            let gain = &self.scores.unit * whole(gain);
            let end = start + period;
            let board = board.placement();
            file.line(
                2,
                format!("- when: [{name} >= {length}, {name} % {period} = {}]", length % period),
            );
            file.line(4, format!("value: {value} + {gain} * ({name} - {length}) / {period}"));
            file.line(4, "draw:");
            self.part(&mut file, board, 0..start, &format!("1..{start}"));
            let back =
                |lines: usize| if lines == 0 { name.into() } else { format!("{name} - {lines}") };
            let last_of_body = back(length - end);
            let first_of_tail = back((length - end).saturating_sub(1));
            self.part(&mut file, board, start..end, &format!("{}..{last_of_body}", start + 1));
            self.part(&mut file, board, end..length, &format!("{first_of_tail}..{name}"));
        }
        file.finish()
    }

    /// Draws these `lines` of `board`, over and over, on the `range` of the strip.
    fn part(
        &self,
        file: &mut Writer,
        board: &Placement,
        lines: std::ops::Range<usize>,
        range: &str,
    ) {
        if !lines.is_empty() {
            let mut ranges = self.model.board.sides().map(|side| 0..side);
            ranges[self.axis] = lines.start as i32..lines.end as i32;
            file.tile(6, board, ranges);
            file.line(8, format!("{}: {range}", RANGES[self.axis]));
        }
    }
}
