//! A grid that is the value of a YAML key. YAML takes a wall for a comment and joins some lines,
//! so what it reads may not be what the file shows.

use super::{Content, Expected, Extent, Grid, lines, read};
use crate::kernel::error::{Error, Result};
use crate::read::words::{counted, quoted};
use crate::read::yaml::{Doubt, MAX_LINES, Node, Shown};

/// The ways in which a value may be meant.
pub struct Picture<'a> {
    pub node: &'a Node,
    content: Content<'a>,
    shown: Shown,
}

pub fn picture<'a>(node: &'a Node, content: Content<'a>) -> Result<Picture<'a>> {
    let is_tile = matches!(content, Content::Tile(_));
    let rows = lines(node).flat_map(|line| line.text.split(move |c| c == '/' && is_tile));
    if rows.clone().nth(MAX_LINES).is_some() {
        let cause = format!("the picture passes the limit of {MAX_LINES} lines");
        return Err(node.error(cause, "use a smaller board"));
    }
    if let Some(line) = lines(node).find(|line| is_link(line.text.trim())) {
        let remedy = "open it, and write out the board that it shows, with one row on each line";
        return Err(line.trimmed().error("this is a link, and not a picture of a board", remedy));
    }
    Ok(Picture {
        node,
        content,
        shown: node.as_shown(matches!(content, Content::Pieces(_) | Content::Names)),
    })
}

/// Whether `line` is the address of a page, such as puzzle sites give for sharing.
fn is_link(line: &str) -> bool {
    let lower = line.trim_start_matches(['<', '(', '[']).to_ascii_lowercase();
    let has_scheme = ["http://", "https://"].iter().any(|scheme| lower.contains(scheme));
    let Some((host, rest)) = lower.split_once('/') else { return false };
    let is_label = |label: &str| {
        label.len() > 1 && label.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
    };
    let is_host = host.contains('.') && host.split('.').all(is_label);
    // Rows between slashes may look like a host too, but they are all of one length.
    let is_rectangle = rest.split('/').all(|row| row.len() == host.len());
    has_scheme
        || is_host && !is_rectangle && (host.starts_with("www.") || rest.contains(['?', '=']))
}

impl Picture<'_> {
    /// The reading that fits. If two that are in doubt both do, the file is refused.
    pub fn grid(&self, extent: Extent) -> Result<Grid<'_>> {
        let expected = Expected { content: self.content, extent };
        let fits = |grid: &Result<Grid>| {
            grid.as_ref().is_ok_and(|grid| grid.fits(extent) && grid.check_upright().is_ok())
        };
        let mut grid = read(self.shown.plainly.as_ref().unwrap_or(self.node), expected);
        // Joined into one row, any rows would fit. Only a known size can show that this was meant.
        let may_fall_back = !self.shown.joins_all || matches!(extent, Extent::Of(_));
        if self.shown.plainly.is_some() && may_fall_back && !fits(&grid) {
            grid = Some(read(self.node, expected)).filter(fits).unwrap_or(grid);
        }
        if let Some(doubt) = &self.shown.doubt {
            let other = read(&doubt.otherwise, expected);
            if fits(&other) && fits(&grid) {
                return Err(both_readings(doubt, [&grid?, &other?]));
            }
            grid = Some(other).filter(fits).unwrap_or(grid);
        }
        grid.and_then(|grid| grid.check_upright().map(|()| grid))
    }
}

fn both_readings(doubt: &Doubt, grids: [&Grid; 2]) -> Error {
    let [one, other] = grids.map(|grid| {
        let size = grid.size(Extent::Rectangle);
        let layers = size.get(2).map(|layers| format!("{layers} layers of ")).unwrap_or_default();
        let row = |row: &super::Row| row.cells().take(40).map(|cell| cell.text).collect::<String>();
        let rows: Vec<String> = grid.rows().take(40).map(row).collect();
        let height = counted(size[0], "row");
        let width = counted(size[1], "cell");
        format!("{layers}{height} of {width}, {}", quoted(&rows.join("/")))
    });
    let cause = format!("{}, so the picture is either {one}, or {other}", doubt.cause);
    doubt
        .place
        .error(cause, "write `|` after the key and nothing but the rows below it, indented alike")
}
