//! The document as one HTML file, with MathML.

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

use super::{Block, Document, ShownRow, Subject};
use crate::kernel::error::{Error, Result};
use crate::render::escape::xml_text;
use crate::render::picture::svg;
use crate::render::table::Table;

/// What a page has besides the document.
#[derive(Default)]
pub struct Additions {
    pub style: &'static str,
    /// Markup that stands before the document, and after it.
    pub before: String,
    pub after: String,
}

impl Document<'_> {
    pub fn html(&self, Additions { style, before, after }: &Additions) -> Result<String> {
        let converter = LatexToMathML::new(MathCoreConfig::default());
        let converter =
            converter.map_err(|(error, ..)| Error::Fault(format!("no MathML: {error}")))?;
        let mathml = |latex: &str, display| match converter.convert_with_local_state(latex, display)
        {
            Ok(converted) => converted.mathml,
            Err(_) => format!("<code class=\"latex\">{}</code>", xml_text(latex)),
        };
        let row = |row: &ShownRow| {
            let subject = match row.subject {
                Subject::Row((family, place)) => format!("data-row=\"{family} {place}\""),
                Subject::Bound(variable) => format!("data-bound=\"{variable}\""),
            };
            let tag = row.tag.map(|tag| format!("<span class=\"tag\">({tag})</span>"));
            let math = mathml(&row.math, MathDisplay::Inline);
            format!("<li {subject} tabindex=\"0\">{}{math}</li>\n", tag.unwrap_or_default())
        };

        let mut body = String::new();
        for (place, block) in self.blocks.iter().enumerate() {
            body += &match block {
                Block::Section(title) => format!("<h2>{}</h2>\n", xml_text(title)),
                Block::Subsection(title, family) => {
                    let family = family.map(|index| format!(" data-family=\"{index}\""));
                    format!("<h3{}>{}</h3>\n", family.unwrap_or_default(), xml_text(title))
                }
                Block::Paragraph(prose) => format!(
                    "<p>{}</p>\n",
                    prose.written(xml_text, |math| mathml(math, MathDisplay::Inline))
                ),
                Block::Formula(math) => {
                    format!("<div class=\"formula\">{}</div>\n", mathml(math, MathDisplay::Block))
                }
                Block::Rows(rows) => {
                    format!(
                        "<ul class=\"rows\">\n{}</ul>\n",
                        rows.iter().map(row).collect::<String>()
                    )
                }
                Block::List(items) => {
                    let items = items.iter().map(|item| format!("<li>{}</li>\n", xml_text(item)));
                    format!("<ul>\n{}</ul>\n", items.collect::<String>())
                }
                Block::Figure(figure) => format!(
                    "<figure id=\"figure-{}\">\n{}<figcaption>{}</figcaption>\n</figure>\n",
                    figure.name,
                    svg::element(&figure.art.scene(self.model), &format!("figure{place}-")),
                    xml_text(&figure.caption)
                ),
                Block::Table(table) => table_element(table),
            };
        }
        Ok(format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{0}</title>\n<style>\n{1}{style}</style>\n</head>\n<body>\n{before}<main>\n\
             <h1>{0}</h1>\n{body}</main>\n{after}</body>\n</html>\n",
            xml_text(&self.title),
            concat!(include_str!("colours.css"), include_str!("style.css")),
        ))
    }
}

fn table_element(table: &Table) -> String {
    let line = |cells: &[String], tag: &str| {
        let cells: String =
            cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", xml_text(cell))).collect();
        format!("<tr>{cells}</tr>\n")
    };
    let rows: String = table.rows.iter().map(|row| line(row, "td")).collect();
    format!(
        "<div class=\"table\" tabindex=\"0\">\n<table>\n{}{rows}</table>\n</div>\n",
        line(&table.header, "th")
    )
}
