//! Boards as pictures. Each is drawn once, as a scene of plain shapes, which the formats write out.

mod chessmen;
mod clickable;
mod fen;
pub(super) mod font;
mod ground;
mod layout;
mod marks;
mod pieces;
#[cfg(feature = "png")]
mod png;
pub(super) mod scene;
mod sheet;
pub mod svg;
pub mod tikz;

pub use clickable::clickable_board;
pub use marks::Mark;
pub use scene::{Colour, Scene};
pub use sheet::{Panel, Sheet};

use std::borrow::Cow;

use crate::error::{Error, Result};
use crate::model::{Lattice, Model, Placement};

/// Some boards of one model, or a plot. Results make their own, and so does [`Picture::of`].
pub struct Picture<'a> {
    subject: Subject<'a>,
    has_title: bool,
    shades_attacks: bool,
}

enum Subject<'a> {
    Boards(&'a Model, Sheet<'a>),
    Plot(Scene),
}

impl<'a> Picture<'a> {
    /// Any boards of `model`, valid or not, each with a caption. A type that it lacks is an error.
    pub fn of(
        model: &'a Model,
        boards: impl IntoIterator<Item = (String, &'a Placement)>,
    ) -> Result<Picture<'a>> {
        let panel = |(caption, placement): (String, &'a Placement)| {
            let is_own =
                |&placed: &crate::model::Placed| model.type_of(placed) == Some(placed.piece);
            let foreign = || {
                Error::input(
                    "the board is of another model",
                    "check it against this one, and draw that board",
                )
            };
            placement.pieces().iter().all(is_own).then_some(()).ok_or_else(foreign)?;
            Ok(Panel { caption, placement: Some(placement), marks: Vec::new() })
        };
        let panels = boards.into_iter().map(panel).collect::<Result<_>>()?;
        Ok(Picture::of_sheet(model, Sheet { panels, ..Sheet::default() }))
    }

    pub(crate) fn of_sheet(model: &'a Model, sheet: Sheet<'a>) -> Picture<'a> {
        Picture { subject: Subject::Boards(model, sheet), has_title: true, shades_attacks: false }
    }

    pub(crate) fn of_plot(scene: Scene) -> Picture<'a> {
        Picture { subject: Subject::Plot(scene), has_title: true, shades_attacks: false }
    }

    /// Whether the model's title and params stand above the boards, as they do at first.
    pub fn with_title(self, has_title: bool) -> Picture<'a> {
        Picture { has_title, ..self }
    }

    /// Whether the attacked cells are shaded, as they are not at first.
    pub fn with_attacks(self, shades_attacks: bool) -> Picture<'a> {
        Picture { shades_attacks, ..self }
    }

    /// Whether it is of boards and there are none. It then shows the empty board, and says so.
    pub fn is_empty(&self) -> bool {
        matches!(&self.subject, Subject::Boards(_, sheet) if sheet.panels.is_empty())
    }

    /// The error that drawing would give, if the boards are too large or too many.
    pub fn check_size(&self) -> Result<()> {
        match &self.subject {
            Subject::Boards(model, sheet) => sheet::check_size(model, sheet.panels.len()),
            Subject::Plot(_) => Ok(()),
        }
    }

    /// As an SVG file.
    pub fn svg(&self) -> Result<String> {
        Ok(svg::element(&*self.scene()?, "", ""))
    }

    /// As a LaTeX file that draws it with TikZ.
    pub fn tikz(&self) -> Result<String> {
        tikz::file(&*self.scene()?)
    }

    /// As a PNG file.
    #[cfg(feature = "png")]
    pub fn png(&self) -> Result<Vec<u8>> {
        png::file(&*self.scene()?)
    }

    /// A line of FEN for each board.
    pub fn fen(&self) -> Result<String> {
        match &self.subject {
            Subject::Boards(model, sheet) if model.board.lattice == Lattice::Square => Ok(sheet
                .panels
                .iter()
                .filter_map(|panel| Some(fen::line(model, panel.placement?)))
                .collect()),
            _ => {
                let remedy = "pass `--format` with one of: svg, png, tikz";
                Err(Error::input("FEN describes only flat boards of squares", remedy))
            }
        }
    }

    fn scene(&self) -> Result<Cow<'_, Scene>> {
        self.check_size()?;
        let (model, mut sheet) = match &self.subject {
            Subject::Boards(model, sheet) => {
                (model, Sheet { has_heading: self.has_title, ..sheet.clone() })
            }
            Subject::Plot(scene) => return Ok(Cow::Borrowed(scene)),
        };
        if self.is_empty() {
            sheet.panels.push(Panel { caption: "no board was found".into(), ..Panel::default() });
        }
        for panel in sheet.panels.iter_mut().filter(|_| self.shades_attacks) {
            panel.marks.extend(panel.placement.map(|placement| Mark::attacks(model, placement)));
        }
        Ok(Cow::Owned(sheet.scene(model)))
    }
}
