//! The items of `draw`: tiles, and pieces on cells.

use super::Reader;
use crate::kernel::error::Result;
use crate::kernel::model::{Cell, Lattice, PieceSet};
use crate::read::pattern::formula::Formula;
use crate::read::pattern::run::Run;
use crate::read::pattern::{Ink, Mark, Point, Stroke};
use crate::read::words::{fold, quoted};
use crate::read::yaml::{Fields, Node, Value};

const TILE_KEYS: [&str; 5] = ["tile", "rows", "columns", "layers", "origin"];
const KEYS: [&str; 9] = ["for", "when", "put", "at", "tile", "rows", "columns", "layers", "origin"];
const EXAMPLE: &str = "{put: rook, at: [i, i], for: {i: 1..n}}";

impl Reader<'_> {
    pub(super) fn stroke(&mut self, node: &Node) -> Result<Stroke> {
        let fields = Fields::new(node, &KEYS, EXAMPLE)?;
        self.scope.spend(node, "")?;
        let mut loops = Vec::new();
        let declared = fields.read("for", |node| node.entries("for: {i: 1..n}"))?;
        for (key, value) in declared.unwrap_or_default() {
            loops.push(Run::read(value, &mut self.scope)?);
            self.scope.declare(key)?;
        }
        let (ink, foreign) = match (fields.get("put"), fields.get("tile")) {
            (Some(piece), _) => (self.put(piece, &fields)?, &TILE_KEYS[..]),
            (None, Some(picture)) => (self.tiling(picture, &fields)?, &["at"][..]),
            (None, None) => {
                let remedy = format!("write it like `{EXAMPLE}` or `{{tile: R.}}`");
                return Err(node.error("this has neither `put` nor `tile`", remedy));
            }
        };
        if let Some(key) = foreign.iter().find_map(|name| fields.key(name)) {
            let remedy = "`put` takes `at`; `tile` takes `rows`, `columns`, `layers` and `origin`";
            return Err(key.error("this key belongs in an item of the other kind", remedy));
        }
        Ok(Stroke { loops, when: self.when(&fields)?, ink })
    }

    fn put(&mut self, piece: &Node, fields: &Fields) -> Result<Ink> {
        let piece = match (self.piece(piece), piece.as_text().map(fold).as_deref()) {
            (Err(_), Some("empty" | ".")) => None,
            (found, _) => Some(found?),
        };
        Ok(Ink::Put { piece, at: self.points(fields.required("at", "at: [1, 1]")?)? })
    }

    fn tiling(&mut self, picture: &Node, fields: &Fields) -> Result<Ink> {
        let tile = self.tile(picture)?;
        let mut run = |key| fields.read(key, |node| Run::read(node, &mut self.scope));
        let over = Box::new([run("rows")?, run("columns")?, run("layers")?]);
        let origin = fields.read("origin", |node| {
            let one = <[Point; 1]>::try_from(self.points(node)?);
            one.map(|[point]| point).map_err(|_| node.expected("one cell", self.cell_remedy()))
        })?;
        Ok(Ink::Tile { tile, over, origin })
    }

    /// The cells of `[i, i]`, `[[1, 1], [n, n]]`, `c2 d3` or `[c2, d3]`.
    fn points(&mut self, node: &Node) -> Result<Vec<Point>> {
        let is_coordinate = |item: &Node| {
            item.as_text().is_some_and(|text| {
                self.scope.slot(text.trim()).is_some()
                    || !words(text).all(|word| Cell::named(word).is_some())
            })
        };
        if matches!(node.value, Value::List(_)) && node.items().iter().any(is_coordinate) {
            return Ok(vec![self.point(node)?]);
        }
        let mut points = Vec::new();
        for item in node.items() {
            let Some(text) = item.as_text() else {
                points.push(self.point(item)?);
                continue;
            };
            for word in words(text) {
                self.scope.spend(item, word)?;
                let cell = if self.lattice != Lattice::Cube { Cell::named(word) } else { None };
                let cause = || format!("{} is not a cell", quoted(word));
                let cell = cell.ok_or_else(|| item.error_in(word, cause(), self.cell_remedy()))?;
                points.push(Point::Fixed([cell.row.into(), cell.column.into(), 1]));
            }
        }
        if points.is_empty() {
            return Err(node.expected("a cell", self.cell_remedy()));
        }
        Ok(points)
    }

    fn point(&mut self, node: &Node) -> Result<Point> {
        let dimensions = if self.lattice == Lattice::Cube { 3 } else { 2 };
        if node.items().len() != dimensions {
            let cause = format!("a cell of this board has {dimensions} coordinates");
            return Err(node.error(cause, self.cell_remedy()));
        }
        let formulas = node.items().iter().map(|item| Formula::read(item, &mut self.scope));
        formulas.collect::<Result<_>>().map(Point::Formulas)
    }

    fn cell_remedy(&self) -> &'static str {
        match self.lattice {
            Lattice::Cube => "write a cell as `[row, column, layer]`",
            Lattice::Square | Lattice::Hex => "write a cell as `[row, column]` or as `c2`",
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|gap: char| gap.is_whitespace() || gap == ',').filter(|word| !word.is_empty())
}

impl Ink {
    /// The types that it draws.
    pub(super) fn types(&self) -> PieceSet {
        match self {
            Ink::Put { piece, .. } => piece.iter().copied().collect(),
            Ink::Tile { tile, .. } => {
                let piece = |mark: &Mark| if let Mark::Set(piece) = mark { *piece } else { None };
                tile.marks.iter().filter_map(piece).collect()
            }
        }
    }
}
