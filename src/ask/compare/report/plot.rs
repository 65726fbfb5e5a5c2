//! The values and bounds of a comparison, plotted against size.

use super::axis::Axis;
use crate::ask::compare::Comparison;
use crate::render::picture::font;
use crate::render::picture::scene::{
    Colour, Item, PathBuilder, Point, Scene, Style, Text, add_line, add_polygon, circle, point,
};
use crate::render::text::one_line;

/// The most panels in one plot.
pub const MAX_PANELS: usize = 36;

/// A panel's size, with the margins that hold its labels.
const PANEL: (f32, f32) = (16.0, 10.0);
const MARGIN_LEFT: f32 = 2.0;
const MARGIN_RIGHT: f32 = 0.6;
const MARGIN_TOP: f32 = 0.8;
const MARGIN_BOTTOM: f32 = 1.4;
const TEXT_SIZE: f32 = 0.3;
const GRID: Colour = Colour(0xe4e1da);
/// A longer title is cut short.
const MAX_CHARACTERS: usize = 200;

/// One line of the plot. Their marks differ in shape and size, so that equal values all show.
struct Series {
    height: fn(&Comparison) -> Option<f64>,
    name: &'static str,
    colour: Colour,
    is_dashed: bool,
    mark: fn(Point, f32) -> PathBuilder,
    radius: f32,
    is_solid: bool,
}

const SERIES: [Series; 4] = [
    Series {
        height: |one| one.lp_bound,
        name: "LP bound",
        colour: Colour(0x8a8478),
        is_dashed: true,
        mark: cross,
        radius: 0.11,
        is_solid: false,
    },
    Series {
        height: |one| one.bound.as_ref()?.as_f64(),
        name: "proven bound",
        colour: Colour(0xd55e00),
        is_dashed: false,
        mark: square,
        radius: 0.18,
        is_solid: false,
    },
    Series {
        height: |one| one.value.as_ref()?.as_f64(),
        name: "best board",
        colour: Colour(0x0072b2),
        is_dashed: false,
        mark: circle,
        radius: 0.13,
        is_solid: false,
    },
    Series {
        height: |one| one.pattern_value.as_ref()?.as_f64(),
        name: "construction",
        colour: Colour(0x009e73),
        is_dashed: false,
        mark: circle,
        radius: 0.065,
        is_solid: true,
    },
];

pub struct Plot<'a> {
    pub title: &'a str,
    /// What the values are, such as `maximize pieces`.
    pub objective: &'a str,
    /// The param along the horizontal axis, if the model has one.
    pub across: Option<&'a str>,
    /// Each choice of values for these params gets a panel.
    pub apart: &'a [&'a str],
}

impl Plot<'_> {
    pub fn scene(&self, entries: &[Comparison], has_title: bool) -> Scene {
        let panels = self.panels(entries);
        let columns = (panels.len().max(1) as f32).sqrt().floor() as usize;
        let width = PANEL.0 * columns as f32;
        let title = if has_title { one_line(self.title) } else { "A plot".into() };
        let mut scene = Scene { width, title, ..Scene::default() };
        let zoom = columns as f32;
        if has_title {
            let subject = self.subject(entries);
            prose(&mut scene, self.title, point(width / 2.0, 0.6 * zoom), 0.45 * zoom, width);
            prose(&mut scene, &subject, point(width / 2.0, 1.2 * zoom), TEXT_SIZE * zoom, width);
        }
        let heading = if has_title { 1.4 * zoom } else { 0.0 };
        legend(&mut scene, point(width / 2.0, heading + 0.5 * zoom), zoom);

        let top = heading + zoom * if self.apart.is_empty() { 0.3 } else { 0.9 };
        for (index, (caption, entries)) in panels.iter().enumerate() {
            let column = (index % columns) as f32;
            let row = (index / columns) as f32;
            self.panel(&mut scene, point(PANEL.0 * column, top + PANEL.1 * row), caption, entries);
        }
        scene.height = top + PANEL.1 * panels.len().div_ceil(columns).max(1) as f32;
        scene
    }

    /// The objective, and the params that are the same in all `entries`.
    fn subject(&self, entries: &[Comparison]) -> String {
        let mut subject = self.objective.to_owned();
        let Some(first) = entries.first() else { return subject };
        for (name, value) in first.params.pairs() {
            let is_fixed = entries.iter().all(|entry| entry.params.get(name) == Some(value));
            if is_fixed && self.across != Some(name) {
                subject += &format!(", {name} = {value}");
            }
        }
        subject
    }

    /// Each panel's caption, and its entries from left to right.
    fn panels<'e>(&self, entries: &'e [Comparison]) -> Vec<(String, Vec<&'e Comparison>)> {
        let mut panels: Vec<(String, Vec<&Comparison>)> = Vec::new();
        for entry in entries {
            let named = self
                .apart
                .iter()
                .filter_map(|name| Some(format!("{name} = {}", entry.params.get(name)?)));
            let caption = named.collect::<Vec<_>>().join(", ");
            match panels.iter_mut().find(|(other, _)| *other == caption) {
                Some((_, entries)) => entries.push(entry),
                None => panels.push((caption, vec![entry])),
            }
        }
        for (_, entries) in &mut panels {
            entries.sort_by(|first, second| self.size(first).total_cmp(&self.size(second)));
        }
        panels
    }

    fn size(&self, entry: &Comparison) -> f64 {
        self.across.and_then(|name| entry.params.get(name)).unwrap_or(1) as f64
    }

    fn panel(&self, scene: &mut Scene, corner: Point, caption: &str, entries: &[&Comparison]) {
        let left = corner.x + MARGIN_LEFT;
        let right = corner.x + PANEL.0 - MARGIN_RIGHT;
        let top = corner.y + MARGIN_TOP;
        let bottom = corner.y + PANEL.1 - MARGIN_BOTTOM;
        let values = entries.iter().flat_map(|entry| SERIES.map(|s| (s.height)(entry)));
        let x = Axis::new(entries.iter().map(|entry| self.size(entry)), left, right);
        let y = Axis::new(values.flatten(), bottom, top);

        let mut grid = PathBuilder::new();
        for (at, label) in x.ticks() {
            add_line(&mut grid, &[point(at, top), point(at, bottom)]);
            scene.label(label, point(at, bottom + 0.35), TEXT_SIZE, Colour::FAINT);
        }
        for (at, label) in y.ticks() {
            add_line(&mut grid, &[point(left, at), point(right, at)]);
            let size = TEXT_SIZE.min((MARGIN_LEFT - 0.3) / font::width(&label));
            let centre = point(left - 0.2 - font::width(&label) * size / 2.0, at);
            scene.label(label, centre, size, Colour::FAINT);
        }
        scene.draw(grid, Style::stroked(GRID, 0.02));
        let mut frame = PathBuilder::new();
        add_line(&mut frame, &[point(left, top), point(left, bottom), point(right, bottom)]);
        scene.draw(frame, Style::stroked(Colour::FAINT, 0.025));
        let middle = (left + right) / 2.0;
        let room = right - left;
        prose(scene, self.across.unwrap_or_default(), point(middle, bottom + 0.9), 0.36, room);
        prose(scene, caption, point(middle, top - 0.35), 0.42, room);

        // Marks shrink where the sizes are close together.
        let zoom = (2.0 * room / entries.len() as f32).clamp(0.1, 1.0);
        let lines = SERIES.map(|series| {
            let at = |entry: &&Comparison| {
                Some(point(x.place(self.size(entry)), y.place((series.height)(entry)?)))
            };
            let points: Vec<Option<Point>> = entries.iter().map(at).collect();
            (series, points)
        });
        for (series, points) in &lines {
            // A line breaks where a value is missing.
            for run in points.split(Option::is_none) {
                series.line(scene, &run.iter().flatten().copied().collect::<Vec<_>>(), 1.0);
            }
        }
        for (series, points) in &lines {
            for &at in points.iter().flatten() {
                series.mark(scene, at, zoom);
            }
        }
    }
}

impl Series {
    fn line(&self, scene: &mut Scene, points: &[Point], zoom: f32) {
        if points.len() > 1 {
            let mut path = PathBuilder::new();
            add_line(&mut path, points);
            let style = Style::stroked(self.colour, 0.03 * zoom);
            scene.draw(path, if self.is_dashed { style.with_dash(0.12 * zoom) } else { style });
        }
    }

    fn mark(&self, scene: &mut Scene, at: Point, zoom: f32) {
        let style = Style::stroked(self.colour, 0.035 * zoom);
        let style = if self.is_solid { style.with_fill(self.colour) } else { style };
        scene.draw((self.mark)(at, self.radius * zoom), style);
    }
}

fn legend(scene: &mut Scene, centre: Point, zoom: f32) {
    const SAMPLE: f32 = 0.9;
    const GAP: f32 = 0.2;
    let text_width = |series: &Series| font::width(series.name) * TEXT_SIZE;
    let width = |series: &Series| SAMPLE + text_width(series) + 4.0 * GAP;
    let mut start = 1.5 * GAP - SERIES.iter().map(width).sum::<f32>() / 2.0;
    for series in SERIES.iter().rev() {
        let at = |offset: f32| point(centre.x + (start + offset) * zoom, centre.y);
        series.line(scene, &[at(0.0), at(SAMPLE)], zoom);
        series.mark(scene, at(SAMPLE / 2.0), zoom);
        let name = at(SAMPLE + GAP + text_width(series) / 2.0);
        scene.label(series.name.into(), name, TEXT_SIZE * zoom, Colour::INK);
        start += width(series);
    }
}

/// A user's text on one line, made smaller if it is wider than `room`.
fn prose(scene: &mut Scene, text: &str, centre: Point, size: f32, room: f32) {
    let text: String = one_line(text).chars().take(MAX_CHARACTERS).collect();
    if !text.is_empty() {
        let size = size.min(0.95 * room / font::width(&text));
        let colour = Colour::INK;
        scene.items.push(Item::Text(Text { text, centre, size, colour, is_label: false }));
    }
}

fn square(centre: Point, radius: f32) -> PathBuilder {
    let mut path = PathBuilder::new();
    add_polygon(&mut path, &corners(centre, radius));
    path
}

fn cross(centre: Point, radius: f32) -> PathBuilder {
    let [a, b, c, d] = corners(centre, radius);
    let mut path = PathBuilder::new();
    add_line(&mut path, &[a, c]);
    add_line(&mut path, &[b, d]);
    path
}

fn corners(centre: Point, radius: f32) -> [Point; 4] {
    let signs = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    signs.map(|(x, y)| point(centre.x + x * radius, centre.y + y * radius))
}
