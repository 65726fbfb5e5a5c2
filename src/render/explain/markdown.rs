//! The document as Markdown, with mathematics between dollar signs.

use super::chapters::document;
use super::document::{Block, ShownRow};
use super::notation::Notation;
use super::text::diagrams;
use crate::render::escape::markdown_text;
use crate::study::explain::Explanation;

pub fn markdown(explanation: &Explanation) -> String {
    let row = |row: &ShownRow| match row.tag {
        Some(tag) => format!("{tag}. ${}$\n", row.math),
        None => format!("$$\n{}\n$$\n", row.math),
    };
    let block = |block: &Block| match block {
        Block::Title(title) => format!("# {}\n", markdown_text(title)),
        Block::Section(title) => format!("## {}\n", markdown_text(title)),
        Block::Family(_, title) => format!("### {}\n", markdown_text(title)),
        Block::Paragraph(prose) => {
            no_list(prose.written(markdown_text, |math| format!("${math}$"))) + "\n"
        }
        Block::Formula(math) => format!("$$\n{math}\n$$\n"),
        Block::Rows(rows) => rows.iter().map(row).collect(),
        Block::Figure(picture, caption) => {
            format!(
                "```text\n{}```\n\n{}\n",
                diagrams(explanation.model(), picture),
                markdown_text(caption)
            )
        }
        Block::Table(table) => table.markdown(),
    };
    let blocks = document(explanation, &Notation::new(&explanation.compiled));
    blocks.iter().map(block).collect::<Vec<_>>().join("\n")
}

/// Keeps a paragraph that starts with `-`, `+` or `1.` from becoming a list.
fn no_list(mut paragraph: String) -> String {
    let digits = paragraph.bytes().take_while(u8::is_ascii_digit).count();
    if paragraph[digits..].starts_with(['-', '+', '.', ')']) {
        paragraph.insert(digits, '\\');
    }
    paragraph
}
