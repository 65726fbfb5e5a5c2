//! The output of a command that yields a board: text, JSON or a picture.

use clap::Args;
use serde::Serialize;

use super::format::Format;
use super::job::Job;
use super::output::OutputArgs;
use super::{Ending, note, watchdog};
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
    /// Where `job`'s result goes, if the chosen format suits `model`'s board.
    pub fn open(&self, model: &Model, job: Job) -> Result<BoardWriter<'_>> {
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
        Ok(BoardWriter { args: self, format, job })
    }
}

pub struct BoardWriter<'a> {
    args: &'a BoardOutput,
    pub format: Format,
    pub job: Job,
}

impl BoardWriter<'_> {
    /// Writes a result that has come to `ending`. A picture shows `boards`, each with its caption.
    pub fn write<J: Serialize>(
        &self,
        ending: Ending,
        model: &Model,
        boards: &[(String, &Verified)],
        text: impl FnOnce() -> String,
        json: impl FnOnce() -> J,
    ) -> Result<Ending> {
        let panels = boards.iter().map(|(caption, board)| Panel {
            caption: caption.clone(),
            placement: Some(board.placement()),
            marks: Vec::new(),
        });
        let picture = Picture { panels: panels.collect(), ..Picture::default() };
        self.write_picture(ending, model, picture, text, json)
    }

    /// Like [`BoardWriter::write`]. Where there is no board to show, `text` says why on standard error.
    pub fn write_picture<J: Serialize>(
        &self,
        ending: Ending,
        model: &Model,
        mut picture: Picture,
        text: impl FnOnce() -> String,
        json: impl FnOnce() -> J,
    ) -> Result<Ending> {
        watchdog::spare();
        let BoardWriter { args, format, ref job } = *self;
        let write = |bytes: &[u8]| args.output.answer(job, ending, bytes);
        match format {
            Format::Text => return write(text().as_bytes()),
            Format::Json => return write(json::line(&job.stamped(json())).as_bytes()),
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
            return write(
                boards.map(|board| fen::line(model, board)).collect::<String>().as_bytes(),
            );
        }

        check_size(model, picture.panels.len())?;
        picture.has_heading = !args.no_title;
        for panel in picture.panels.iter_mut().filter(|_| args.attacks) {
            panel.marks.extend(panel.placement.map(|placement| Mark::attacks(model, placement)));
        }
        let scene = picture.scene(model);
        match format {
            Format::Png => write(&png::file(&scene)?),
            Format::Tikz => write(tikz::file(&scene)?.as_bytes()),
            _ => write(svg::element(&scene, "", "").as_bytes()),
        }
    }
}
