//! A solution of an LP, as how much of each piece stands on each cell.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::document::{Block, figure, is_drawable};
use super::picture::{Colour, Mark, Panel};
use crate::kernel::model::{Model, PieceId, Placed, Placement};

pub const BLUE: Colour = Colour(0x5aa5e6);
/// The most boards in the figure of a fractional solution.
pub const MOST_TYPES: usize = 6;
/// A value of the LP that is nearer to 0 is not shown.
const NEGLIGIBLE: f64 = 1e-6;

#[derive(Default)]
pub struct Fractional<'a> {
    pub shares: Vec<(Placed, f64)>,
    /// Those that are fixed at 1, which are drawn as pieces.
    pub placed: Option<&'a Placement>,
    /// Those that are fixed at 0, which show that.
    pub barred: Vec<Placed>,
    pub ringed: Vec<Placed>,
}

impl<'a> Fractional<'a> {
    pub fn of(shares: Vec<(Placed, f64)>) -> Fractional<'a> {
        Fractional { shares, ..Fractional::default() }
    }

    fn shown(&self) -> impl Iterator<Item = (Placed, f64)> {
        self.shares.iter().copied().filter(|(_, value)| value.abs() > NEGLIGIBLE)
    }

    /// One board for each type that has a share, and a sentence if there are too many for that.
    pub fn panels(&self, model: &Model) -> (Vec<Panel<'a>>, String) {
        let are_fractions = self.shown().all(|(_, value)| fraction(value).is_some());
        let is_fixed =
            |placed: &Placed| self.placed.is_some_and(|fixed| fixed.pieces().contains(placed));
        let mut by_type: BTreeMap<PieceId, (f64, Vec<Mark>)> = BTreeMap::new();
        for (Placed { cell, piece, .. }, value) in
            self.shown().filter(|(placed, _)| !is_fixed(placed))
        {
            let (total, marks) = by_type.entry(piece).or_default();
            *total += value;
            marks.push(Mark::Shade(
                vec![cell],
                BLUE.tint(0.25 + 0.75 * value.clamp(0.0, 1.0) as f32),
                1.0,
            ));
            let exact = fraction(value).filter(|exact| are_fractions || !exact.contains('/'));
            marks.push(Mark::Label(cell, exact.unwrap_or_else(|| hundredths(value))));
        }
        let zeros =
            self.barred.iter().map(|placed| (placed.piece, Mark::Label(placed.cell, "0".into())));
        for (piece, mark) in
            zeros.chain(self.ringed.iter().map(|placed| (placed.piece, Mark::Ring(placed.cell))))
        {
            by_type.entry(piece).or_default().1.push(mark);
        }
        let mut types = Vec::from_iter(by_type);
        types.sort_by(|(_, (a, _)), (_, (b, _))| b.total_cmp(a));
        let omission = match types.len() {
            ..=MOST_TYPES => String::new(),
            all => format!(" Only the {MOST_TYPES} most used of its {all} types are shown."),
        };
        let has_one_type = self.shares.windows(2).all(|pair| pair[0].0.piece == pair[1].0.piece);
        let panel = |(piece, (_, marks)): (PieceId, (f64, Vec<Mark>))| {
            let name = (!has_one_type).then(|| format!("type {}", model.piece(piece).name));
            Panel { caption: name.unwrap_or_default(), placement: self.placed, marks }
        };
        let mut panels: Vec<Panel> = types.into_iter().take(MOST_TYPES).map(panel).collect();
        panels.resize(panels.len().max(1), Panel { placement: self.placed, ..Panel::default() });
        (panels, omission)
    }

    /// As a figure, if the board is small enough for one.
    pub fn figure(&self, model: &Model, name: &str, caption: &str) -> Option<Block<'a>> {
        let (panels, omission) = is_drawable(model).then(|| self.panels(model))?;
        Some(figure(name, panels, format!("{caption}{omission}")))
    }

    pub fn json(&self, model: &Model) -> Value {
        let share = |(placed, value): (Placed, f64)| json!({"piece": model.piece_name(placed), "at": model.board.coordinates(placed.cell), "value": value});
        self.shown().map(share).collect()
    }
}

/// `1` or `2/3`, if `value` is a fraction with a denominator of one digit.
fn fraction(value: f64) -> Option<String> {
    let numerator = |denominator: u8| (value * f64::from(denominator)).round();
    match (1..10).find(|&by| (numerator(by) / f64::from(by) - value).abs() < NEGLIGIBLE)? {
        1 => Some(numerator(1).to_string()),
        denominator => Some(format!("{}/{denominator}", numerator(denominator))),
    }
}

/// `.37` or `1.37`. A value between 0 and 1 is never rounded to either.
fn hundredths(value: f64) -> String {
    if (0.0..1.0).contains(&value) {
        format!("{:.2}", value.clamp(0.01, 0.99)).replacen('0', "", 1)
    } else {
        format!("{value:.2}")
    }
}
