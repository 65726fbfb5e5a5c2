//! How a listed type moves: `like`, its own steps, `lame`, `range` and `directed`.

use super::pieces::{self, Listed};
use crate::kernel::error::Result;
use crate::kernel::model::{Figure, Lattice, Screened, Step};
use crate::read::builtin::{BLOCKER, Builtin, Moves, TypeName, images};
use crate::read::params::Params;
use crate::read::yaml::{Fields, Node, Value};

/// The most rows, columns or layers in one step.
const MAX_STEP: i32 = 1000;
/// The most steps under one key, before their images are added.
const MAX_STEPS: usize = 256;

const STEP_KEYS: [&str; 4] = ["leap", "ride", "hop", "shoot"];
const MOVE_KEYS: [&str; 5] = ["like", "leap", "ride", "hop", "shoot"];

/// The moves of `entry`, their range, and the chessman whose moves they are.
pub fn read(
    entry: &Listed,
    listed: &[Listed],
    lattice: Lattice,
    params: &Params,
) -> Result<(Moves, Option<u32>, Option<Figure>)> {
    let black = entry.type_name.black;
    let mut range = entry.options.get("range");
    let mut lame = entry.options.get("lame");
    let (mut moves, figure) = match (entry.builtin, move_key(&entry.options)) {
        (Some(builtin), None) => (of_builtin(builtin, black, lattice, &entry.key)?, builtin.figure),
        (Some(_), Some(key)) => {
            let cause = format!("`{}` is built in, and its moves cannot be changed", entry.name);
            return Err(key.error(cause, "give the new type a name of its own"));
        }
        (None, Some(_)) => defined(&entry.options, listed, black, lattice, params)?,
        (None, None) => {
            // `black_lance` moves as `lance` is defined to.
            let defines = |other: &&Listed| {
                other.type_name.base == entry.type_name.base && move_key(&other.options).is_some()
            };
            let Some(twin) = listed.iter().find(defines) else {
                let remedy =
                    "give a new type its moves with `like`, `leap`, `ride`, `hop` or `shoot`";
                return Err(pieces::unknown(&entry.key, [], remedy));
            };
            range = range.or(twin.options.get("range"));
            lame = lame.or(twin.options.get("lame"));
            defined(&twin.options, listed, black, lattice, params)?
        }
    };
    if let Some(key) = entry.options.key("directed")
        && entry.options.read("directed", Node::flag)? == Some(true)
        && STEP_KEYS.iter().all(|name| entry.options.get(name).is_none())
    {
        let cause = "`directed` applies only to `leap`, `ride`, `hop` and `shoot`";
        return Err(key.error(cause, "define a new type, and list its steps"));
    }
    if let Some(node) = lame {
        if node.flag()? && moves.leaps.is_empty() && !moves.screened.iter().any(|one| one.is_lame())
        {
            let cause = format!("`{}` has no leaps to be lame", entry.name);
            return Err(node.error(cause, "remove `lame`"));
        } else if node.flag()? {
            moves = moves.lamed(lattice);
        } else if moves.screened.iter().any(|one| one.is_lame()) {
            return Err(node.error("a horse is always lame", "write `knight` for one that is not"));
        }
    }
    let has_lines = !moves.rides.is_empty() || moves.screened.iter().any(|one| !one.is_lame());
    if let Some(node) = range
        && !has_lines
    {
        let cause = format!("`{}` has no rides for `range` to limit", entry.name);
        return Err(node.error(cause, "remove `range`"));
    }
    let range = range.map(|node| params.whole(node, "the range", 1..=1_000_000_000)).transpose()?;
    Ok((moves, range, figure))
}

/// The moves of a built-in type that `node` names.
pub fn of_builtin(builtin: Builtin, black: bool, lattice: Lattice, node: &Node) -> Result<Moves> {
    if black && builtin == BLOCKER {
        return Err(node.error("a blocker has no colour", "write `blocker`"));
    }
    let Some(white) = builtin.moves(lattice) else {
        let place = if lattice == Lattice::Hex { "on hexagons" } else { "in three dimensions" };
        let cause = format!("there is no built-in {} {place}", builtin.name);
        let remedy = "define one under a name of your own, with `leap` or `ride`, \
                      and `directed: true` if it moves one way";
        return Err(node.error(cause, remedy));
    };
    let mut moves = Moves::default();
    moves.add(white, black);
    Ok(moves)
}

pub fn move_key(options: &Fields) -> Option<&Node> {
    MOVE_KEYS.iter().find_map(|name| options.key(name))
}

fn defined(
    options: &Fields,
    listed: &[Listed],
    black: bool,
    lattice: Lattice,
    params: &Params,
) -> Result<(Moves, Option<Figure>)> {
    if let Some(empty) =
        MOVE_KEYS.iter().filter_map(|name| options.get(name)).find(|node| node.is_empty())
    {
        return Err(empty.expected("moves", "write `like: queen` or `leap: [[1, 2]]`"));
    }
    let directed = options.read("directed", Node::flag)?.unwrap_or(false);
    let read = |name| -> Result<Vec<Step>> {
        let steps = options.read(name, |node| steps(node, lattice, params))?.unwrap_or_default();
        Ok(if directed { steps } else { images(lattice, &steps) })
    };
    let mut moves = Moves::default();
    let leaps = read("leap")?;
    let rides = read("ride")?;
    let hops = read("hop")?;
    let shots = read("shoot")?.into_iter().map(Screened::Shoot);
    let screened = hops.into_iter().map(Screened::Hop).chain(shots).collect();
    moves.add(Moves { leaps, rides, screened }, black);
    let has_own_steps = moves != Moves::default();

    let mut models = Vec::new();
    for node in options.get("like").map_or(&[][..], Node::items) {
        let name = TypeName::new(node.text("the name of a built-in piece")?);
        let unknown = || pieces::unknown(node, [], "`like` takes built-in types, such as `queen`");
        let builtin = name.builtin().ok_or_else(unknown)?;
        if pieces::is_defined(listed, &name) && !builtin.is_reserved() {
            let cause = format!("this model has a `{}` of its own", builtin.name);
            return Err(
                node.error(cause, "`like` takes built-in types, so list the steps here too")
            );
        }
        if builtin == BLOCKER {
            let remedy = "list `blocker` itself, or write `leap: []` for a piece with no moves";
            return Err(node.error("a blocker has no moves to take", remedy));
        }
        if !models.contains(&(builtin, name.black)) {
            models.push((builtin, name.black));
            moves.add(of_builtin(builtin, black || name.black, lattice, node)?, false);
        }
    }
    let figure = match models[..] {
        [(only, _)] if !has_own_steps => only.figure,
        _ => None,
    };
    Ok((moves, figure))
}

/// A list of steps, or one step alone.
fn steps(node: &Node, lattice: Lattice, params: &Params) -> Result<Vec<Step>> {
    let is_one = node.items().first().is_some_and(|item| !matches!(item.value, Value::List(_)));
    let items = if is_one { std::slice::from_ref(node) } else { node.items() };
    if let Some(extra) = items.get(MAX_STEPS) {
        let cause = format!("there are more steps than the limit of {MAX_STEPS}");
        return Err(extra.error(cause, "a step stands for its rotations and reflections too"));
    }
    items.iter().map(|item| step(item, lattice, params)).collect()
}

fn step(node: &Node, lattice: Lattice, params: &Params) -> Result<Step> {
    let (dimensions, form) = match lattice {
        Lattice::Cube => (3, "[rows, columns, layers]"),
        Lattice::Square | Lattice::Hex => (2, "[rows, columns]"),
    };
    if node.items().len() != dimensions {
        let cause = format!("a step on this board has {dimensions} numbers");
        return Err(node.error(cause, format!("write each step as `{form}`")));
    }
    let mut parts = [0; 3];
    for (part, item) in parts.iter_mut().zip(node.items()) {
        *part = params.whole(item, "the step", -MAX_STEP..=MAX_STEP)?;
    }
    match parts {
        [0, 0, 0] => Err(node.error("this step goes nowhere", "no piece attacks its own cell")),
        [rows, columns, layers] => Ok(Step { layers, rows, columns }),
    }
}
