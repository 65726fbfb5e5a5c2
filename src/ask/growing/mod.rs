//! What `strip`, `theorem` and `density` share: a model file at every size.
//!
//! It is first established that the file's rules repeat. A side's param appears in the size and in the loops of
//! local rules alone, no block is long, and the model can be read on the smallest board. So every area either lies
//! near one end, is one of an `in each` family, or is told by a test on one long board to repeat.

mod uses;
mod words;

pub use uses::side_params;
pub use words::{is_among, runs_in_words, runs_json};

use crate::kernel::error::{Error, Result};
use crate::kernel::growing::{GrowingModel, MAX_WIDTH, Sides, refusal};
use crate::kernel::local::offsets;
use crate::kernel::model::{Lattice, Model, Shape, Topology};
use crate::kernel::rules::{Origin, Rule};
use crate::problem::Sample;
use crate::read::expr::is_name;
use crate::read::{ModelFile, advice};
use uses::{require_no_grids, require_only_in_size, require_short_blocks};

/// A length at which the two ends have no bearing on each other, and the most lines of a short area. The first
/// pair is for a strip, unless that is wider, and the second for a board that grows more ways.
const STRIP: (i32, usize) = (400, 16);
const BOARD: (i32, usize) = (26, 8);

pub struct EverySize<'a> {
    reader: Reader<'a>,
    /// The name of each growing axis.
    pub along: Vec<String>,
    /// It has the same boards as the file at every size. Its only params are those that never change.
    pub model: GrowingModel,
}

/// Reads a file at any lengths.
struct Reader<'a> {
    file: &'a ModelFile,
    params: &'a [(&'a str, i64)],
    /// If the file's board is a square, the param of its side and its topology. The rows then get a length of their own.
    square: Option<(String, Topology)>,
}

impl Reader<'_> {
    fn model(&self, lengths: &[(&str, i64)]) -> Result<Model> {
        let Some((side, topology)) = &self.square else {
            return self.file.model(&[self.params, lengths].concat());
        };
        let mut sides = [1; 3];
        for &(name, length) in lengths {
            sides[usize::from(name == side)] = length as i32;
        }
        let params = [self.params, &[(side, sides[1].into())]].concat();
        let mut model = self.file.model_on(&params, sides, *topology)?;
        if sides[0] != sides[1] {
            model.params.retain(|(name, _)| name != side);
        }
        Ok(model)
    }
}

impl<'a> EverySize<'a> {
    /// Each param of `along` must be one side of the board. `params` sets the others.
    pub fn new(
        file: &'a ModelFile,
        params: &'a [(&'a str, i64)],
        along: &[&str],
    ) -> Result<EverySize<'a>> {
        EverySize::read(Reader { file, params, square: None }, along)
    }

    /// The same for one side or two. If `along` has the side of a square, the board may have any number of rows.
    /// Those go by the other name in `along`, which is no param, or else by `m`.
    pub fn of_board(
        file: &'a ModelFile,
        params: &'a [(&'a str, i64)],
        along: &[&str],
    ) -> Result<EverySize<'a>> {
        if !(1..=2).contains(&along.len()) {
            let remedy = "name them as params, as in `params: {m: 8, n: 8}` and `board: [m, n]`";
            return Err(Error::input(
                "a claim for all sizes is in one or two sides of the board",
                remedy,
            ));
        }
        let model = file.model(params)?;
        let (known, new): (Vec<&str>, Vec<&str>) =
            along.iter().partition(|&&name| model.params().any(|(own, _)| own == name));
        let log = file.log(params);
        if let [side] = known[..]
            && side_params(&log) == [side]
            && file
                .model(&[params, &[(side, 2)]].concat())
                .is_ok_and(|two| two.board.sides() == [2, 2, 1])
            && file
                .model(&[params, &[(side, 1)]].concat())
                .is_ok_and(|one| one.board.positions() == 1)
        {
            require_plain_grid(&file.model(&[params, &[(side, 2)]].concat())?)?;
            let is_free = |name: &&str| model.params().all(|(own, _)| own != *name);
            let rows = new.into_iter().chain(["m", "rows", "height"]).find(is_free).unwrap_or("m");
            if is_name(rows) {
                let square = Some((side.into(), model.board.topology));
                return EverySize::read(Reader { file, params, square }, &[rows, side]);
            }
        }
        EverySize::new(file, params, along)
    }

    fn read(reader: Reader<'a>, along: &[&str]) -> Result<EverySize<'a>> {
        let Reader { file, params, .. } = reader;
        if let Some((name, _)) = params.iter().find(|(name, _)| along.contains(name)) {
            let cause = format!("`{name}` takes every value here");
            return Err(Error::input(cause, format!("leave `{name}` out of {}", advice::params())));
        }
        let at = |length: &dyn Fn(&str) -> i32| {
            reader.model(&Vec::from_iter(along.iter().map(|&name| (name, length(name).into()))))
        };
        let own = &along[usize::from(reader.square.is_some())..];
        let log = file.log(&[params, &Vec::from_iter(own.iter().map(|&name| (name, 2)))].concat());
        require_no_grids(file)?;
        for name in own {
            // A rule about the lines of a square does not say which of them are rows.
            require_only_in_size(
                name,
                &log,
                at(&|_| 2).ok().filter(|_| reader.square.is_none()).as_ref(),
            )?;
        }

        let first = at(&|_| 1)?;
        let mut named_axes = Vec::new();
        for &name in along {
            let longer = at(&|own| 1 + i32::from(own == name))?.board.sides();
            let &[axis] = &Vec::from_iter(
                (0..3).filter(|&axis| first.board.sides()[axis] != longer[axis]),
            )[..] else {
                let cause = format!("`{name}` must be the length of exactly one side of the board");
                let example =
                    if along.len() == 1 { format!("{name}, 4") } else { along.join(", ") };
                return Err(Error::input(cause, format!("write the size like `[{example}]`")));
            };
            named_axes.push((axis, name));
        }
        named_axes.sort_unstable();
        let (axes, along): (Vec<usize>, Vec<&str>) = named_axes.into_iter().unzip();
        if !axes.is_sorted_by(|one, other| one < other) {
            return Err(Error::input(
                format!("`{}` is named twice", along[0]),
                "name each side once",
            ));
        }
        require_plain_grid(&first)?;

        let (long, short) = if axes.len() == 1 {
            (STRIP.0, STRIP.1.max(first.board.longest_side()))
        } else {
            BOARD
        };
        require_short_blocks(&log, &axes, short)?;
        let mut model = at(&|_| long)?;
        model.params.retain(|param| first.params.contains(param));
        let names = Vec::from_iter(along.iter().map(|&name| vec![name]));
        let model = Sample { long: &model, axes: &axes, short, names: &names }.growing_model()?;
        let sizes =
            EverySize { reader, along: along.into_iter().map(String::from).collect(), model };
        require_same_when_small(&sizes.model, short, |sides| sizes.at(sides))?;
        Ok(sizes)
    }

    /// The name of each growing axis, with its value for these `sides`.
    pub fn named(&self, sides: Sides) -> Vec<(&str, i64)> {
        self.along
            .iter()
            .zip(&self.model.axes)
            .map(|(name, &axis)| (name.as_str(), sides[axis].into()))
            .collect()
    }

    /// The model as the file has it.
    pub fn at(&self, sides: Sides) -> Result<Model> {
        self.reader.model(&self.named(sides))
    }
}

/// The model on a board that grows along every axis, whatever its file says of the size and of joined edges.
/// It comes with whether the rule `mixed` was left out.
pub fn endless(file: &ModelFile, params: &[(&str, i64)]) -> Result<(GrowingModel, bool)> {
    require_no_grids(file)?;
    let is_cube = file.model(params)?.board.lattice == Lattice::Cube;
    let axes = Vec::from_iter(0..2 + usize::from(is_cube));
    let is_mixed = |rule: &Rule| matches!(rule, Rule::Require(own) if own.origin == Origin::Mixed);
    let at = |sides: Sides| -> Result<Model> {
        let mut model = file.model_on(params, sides, Topology::Plane)?;
        model.rules.retain(|rule| !is_mixed(rule));
        Ok(model)
    };
    let (long, short) = BOARD;
    let log = file.log(params);
    require_short_blocks(&log, &axes, short)?;
    let sides = side_params(&log);
    let mut model = at([long, long, if is_cube { long } else { 1 }])?;
    model.params.retain(|(name, _)| !sides.contains(&name.as_str()));
    let model = Sample { long: &model, axes: &axes, short, names: &vec![sides; axes.len()] }
        .growing_model()?;
    if let Some(total) = model.rules.totals.first() {
        let cause = format!("`{}` is about the whole board, which here has no end", total.text);
        return Err(Error::input(cause, "remove it, or use `theorem` for the boards of each size"));
    }
    if model.smallest().conditions().next().is_none() {
        require_same_when_small(&model, short, at)?;
    }
    Ok((model, file.model(params)?.rules.iter().any(is_mixed)))
}

fn require_plain_grid(model: &Model) -> Result<()> {
    if model.board.topology.is_twisted() {
        Err(refusal(
            "the twist joins the two ends of the board upside down, so its lines do not repeat",
        ))
    } else if model.board.shape != Shape::Full {
        Err(refusal("the board's `shape` does not repeat"))
    } else if model.board.positions() > MAX_WIDTH {
        Err(refusal(format!("the strip is wider than the limit of {MAX_WIDTH} cells")))
    } else {
        Ok(())
    }
}

/// On a small board the two ends meet, and an area may then be something else than a part of itself.
fn require_same_when_small(
    model: &GrowingModel,
    short: usize,
    at: impl Fn(Sides) -> Result<Model>,
) -> Result<()> {
    let last = if model.axes.len() == 1 { 2 * short as i32 + 2 } else { 3 };
    let lengths = [0, 1, 2].map(|place| if place < model.axes.len() { 1..last + 1 } else { 0..1 });
    for sides in offsets(lengths).into_iter().map(|lengths| model.sides(lengths)) {
        if !model.has(&at(sides)?) {
            let size =
                Vec::from_iter(model.axes.iter().map(|&axis| sides[axis].to_string())).join("x");
            return Err(refusal(format!(
                "the rules at the size {size} are not those of a large board"
            )));
        }
    }
    Ok(())
}
