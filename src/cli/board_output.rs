//! The output of a command that yields a board: text, JSON or a picture.

use clap::Args;
use serde::Serialize;

use super::output::{Format, OutputArgs};
use super::{note, watchdog};
use crate::check::Verified;
use crate::error::{Error, Result};
use crate::model::{Lattice, Model};
use crate::render::json;
use crate::render::picture::{Mark, Panel, Picture, check_size, fen, png, svg, tikz};

const PICTURES: [Format; 3] = [Format::Svg, Format::Png, Format::Tikz];

#[derive(Args)]
pub struct BoardOutput {
    #[command(flatten)]
    pub output: OutputArgs,
    /// Shade the attacked cells of a picture
    #[arg(long, help_heading = "Output")]
    attacks: bool,
    /// Leave the title and the params out of a picture
    #[arg(long, help_heading = "Output")]
    no_title: bool,
}

impl BoardOutput {
    /// The chosen format, if it suits `model`'s board.
    pub fn choose(&self, model: &Model) -> Result<Format> {
        let offers = [&[Format::Text, Format::Json][..], &PICTURES, &[Format::Fen]].concat();
        let format = self.output.choose(&offers)?;
        let draw = "pass `--format` with one of: svg, png, tikz";
        if PICTURES.contains(&format) {
            check_size(model, 1)?;
        } else if self.attacks {
            return Err(Error::input(
                "`--attacks` shades a picture, and this format is none",
                draw,
            ));
        } else if format == Format::Fen && model.board.lattice != Lattice::Square {
            return Err(Error::input("FEN describes only flat boards of squares", draw));
        }
        Ok(format)
    }

    /// Writes a result in `format`. A picture shows `boards`, each with its caption.
    pub fn write<J: Serialize>(
        &self,
        format: Format,
        model: &Model,
        boards: &[(String, &Verified)],
        text: impl FnOnce() -> String,
        json: impl FnOnce() -> J,
    ) -> Result<()> {
        let panels = boards.iter().map(|(caption, board)| Panel {
            caption: caption.clone(),
            placement: Some(board.placement()),
            marks: Vec::new(),
        });
        let picture = Picture { panels: panels.collect(), ..Picture::default() };
        self.write_picture(format, model, picture, text, json)
    }

    /// Like [`BoardOutput::write`]. Where there is no board to show, `text` says why on standard error.
    pub fn write_picture<J: Serialize>(
        &self,
        format: Format,
        model: &Model,
        mut picture: Picture,
        text: impl FnOnce() -> String,
        json: impl FnOnce() -> J,
    ) -> Result<()> {
        watchdog::spare();
        match format {
            Format::Text => return self.output.write(text()),
            Format::Json => return self.output.write(json::line(&json())),
            _ if picture.panels.is_empty() => {
                note(text().trim_end());
                picture
                    .panels
                    .push(Panel { caption: "no board was found".into(), ..Panel::default() });
            }
            _ => {}
        }
        if format == Format::Fen {
            let boards = picture.panels.iter().filter_map(|panel| panel.placement);
            return self
                .output
                .write(boards.map(|board| fen::line(model, board)).collect::<String>());
        }

        check_size(model, picture.panels.len())?;
        picture.has_heading = !self.no_title;
        for panel in picture.panels.iter_mut().filter(|_| self.attacks) {
            panel.marks.extend(panel.placement.map(|placement| Mark::attacks(model, placement)));
        }
        let scene = picture.scene(model);
        match format {
            Format::Png => self.output.write(png::file(&scene)?),
            Format::Tikz => self.output.write(tikz::file(&scene)?),
            _ => self.output.write(svg::element(&scene, "", "")),
        }
    }
}
