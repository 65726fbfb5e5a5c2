//! The document as one HTML file, with MathML and a board to play on.

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

use super::chapters::{document, title};
use super::document::{Block, ShownRow};
use super::notation::Notation;
use super::playground;
use crate::error::{Error, Result};
use crate::render::escape::xml_text;
use crate::render::picture::svg;
use crate::render::table::Table;
use crate::study::explain::Explanation;

pub fn html(explanation: &Explanation) -> Result<String> {
    let notation = Notation::new(&explanation.compiled);
    let converter = LatexToMathML::new(MathCoreConfig::default());
    let converter = converter.map_err(|(error, ..)| Error::Fault(format!("no MathML: {error}")))?;
    let mathml = |latex: &str, display| match converter.convert_with_local_state(latex, display) {
        Ok(converted) => converted.mathml,
        Err(_) => format!("<code class=\"latex\">{}</code>", xml_text(latex)),
    };
    let row = |row: &ShownRow| {
        let id =
            row.id.map(|(family, place)| format!(" data-row=\"{family} {place}\" tabindex=\"0\""));
        let tag = row.tag.map(|tag| format!("<span class=\"tag\">({tag})</span>"));
        let math = mathml(&row.math, MathDisplay::Inline);
        format!("<li{}>{}{math}</li>\n", id.unwrap_or_default(), tag.unwrap_or_default())
    };

    let mut body = String::new();
    for (place, block) in document(explanation, &notation).iter().enumerate() {
        body += &match block {
            Block::Title(title) => format!("<h1>{}</h1>\n", xml_text(title)),
            Block::Section(title) => format!("<h2>{}</h2>\n", xml_text(title)),
            Block::Family(index, title) => {
                format!("<h3 data-family=\"{index}\">{}</h3>\n", xml_text(title))
            }
            Block::Paragraph(prose) => format!(
                "<p>{}</p>\n",
                prose.written(xml_text, |math| mathml(math, MathDisplay::Inline))
            ),
            Block::Formula(math) => {
                format!("<div class=\"formula\">{}</div>\n", mathml(math, MathDisplay::Block))
            }
            Block::Rows(rows) => {
                format!("<ul class=\"rows\">\n{}</ul>\n", rows.iter().map(row).collect::<String>())
            }
            Block::Figure(picture, caption) => format!(
                "<figure>\n{}<figcaption>{}</figcaption>\n</figure>\n",
                svg::element(&picture.scene(explanation.model()), &format!("figure{place}-"), ""),
                xml_text(caption)
            ),
            Block::Table(table) => table_element(table),
        };
    }
    Ok(format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{}</title>\n<style>\n{}</style>\n</head>\n<body>\n<main>\n{body}</main>\n{}</body>\n</html>\n",
        xml_text(&title(explanation)),
        include_str!("page.css"),
        playground::markup(explanation, &notation).unwrap_or_default(),
    ))
}

fn table_element(table: &Table) -> String {
    let line = |cells: &[String], tag: &str| {
        let cells: String =
            cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", xml_text(cell))).collect();
        format!("<tr>{cells}</tr>\n")
    };
    let rows: String = table.rows.iter().map(|row| line(row, "td")).collect();
    format!("<table>\n{}{rows}</table>\n", line(&table.header, "th"))
}
