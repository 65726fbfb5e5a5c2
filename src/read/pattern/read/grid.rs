//! A pattern's `board`.

use crate::kernel::error::Result;
use crate::kernel::model::{Lattice, Shape, Topology};
use crate::read::expr::is_name;
use crate::read::pattern::scope::Scope;
use crate::read::pattern::{Grid, Side};
use crate::read::shared::{CELL_KINDS, TOPOLOGIES, shape};
use crate::read::yaml::{Fields, Node, Value};

const REMEDY: &str = "give a name or a number for each side, as in `n`, `[m, n]` or `[3, n]`";

/// Reads `node`, and declares the names of its sides.
pub fn read(node: &Node, scope: &mut Scope) -> Result<Grid> {
    let fields = match node.value {
        Value::Map(_) => Fields::new(node, &["size", "cells", "topology", "shape"], "{size: n}")?,
        _ => Fields::only("size", node),
    };
    let cells = fields.read("cells", |node| node.choice("kind of cell", &CELL_KINDS))?;
    let cells = cells.unwrap_or(Lattice::Square);
    let listed = fields.get("topology").map_or(&[][..], Node::items).iter();
    let mut topologies: Vec<Topology> =
        listed.map(|node| node.choice("topology", &TOPOLOGIES)).collect::<Result<_>>()?;
    if topologies.is_empty() {
        topologies.push(Topology::Plane);
    }
    let wrapped = topologies.iter().copied().find(|&topology| topology != Topology::Plane);
    let strictest = wrapped.unwrap_or(Topology::Plane);
    let shape = fields.read("shape", |node| shape(node, cells, strictest))?;

    let size = fields.required("size", "size: [m, n]")?;
    let mut side = |node: &Node| side(node, scope);
    let (lattice, sides) = match (&parts(size)[..], cells) {
        ([both], _) => (cells, [side(both)?, side(both)?, Side::Fixed(1)]),
        ([rows, columns], _) => (cells, [side(rows)?, side(columns)?, Side::Fixed(1)]),
        ([rows, columns, layers], Lattice::Square) => {
            (Lattice::Cube, [side(rows)?, side(columns)?, side(layers)?])
        }
        _ => return Err(size.error("this board cannot have so many sides", REMEDY)),
    };
    Ok(Grid { lattice, topologies, shape: shape.unwrap_or(Shape::Full), sides })
}

/// The items of a list, or the parts of `m x n` or `6x7`.
fn parts(size: &Node) -> Vec<Node> {
    match size.as_text().map(str::trim) {
        Some(text) if !is_name(text) => {
            let sign = [" x ", " X ", "×", "x"]
                .into_iter()
                .find(|sign| text.contains(sign))
                .unwrap_or("X");
            text.splitn(4, sign).map(|part| size.part(part.trim())).collect()
        }
        _ => size.items().to_vec(),
    }
}

fn side(node: &Node, scope: &mut Scope) -> Result<Side> {
    let text = node.text("a side")?;
    match (text.parse(), scope.slot(text)) {
        (Ok(length @ 1..), _) => Ok(Side::Fixed(length)),
        (_, Some(slot)) => Ok(Side::Named(slot)),
        _ if is_name(text) => scope.declare(node).map(Side::Named),
        _ => Err(node.expected("a name or a length", format!("{REMEDY}; limit them with `when`"))),
    }
}
