//! The document as LaTeX, which pdflatex compiles as it is.

use super::chapters::document;
use super::document::{Block, ShownRow, each_word};
use super::notation::Notation;
use crate::render::picture::tikz;
use crate::render::text::one_line;
use crate::study::explain::Explanation;

const PREAMBLE: &str = r"\documentclass[a4paper]{article}
\usepackage[margin=25mm]{geometry}
\usepackage{amsmath}
\usepackage{tikz}
\setlength{\parindent}{0pt}
\setlength{\parskip}{6pt}
\raggedright
\raggedbottom
\begin{document}
";

pub fn latex(explanation: &Explanation) -> String {
    let words = |text: &str| each_word(&one_line(text), tikz::word);
    // Formulas are set in line, so that a long one breaks.
    let centred = |math: &str| format!("{{\\centering $\\displaystyle {math}$\\par}}\n");
    let row = |row: &ShownRow| match row.tag {
        Some(tag) => format!("\\hangindent=3em \\makebox[3em][l]{{({tag})}}${}$\\par\n", row.math),
        None => centred(&row.math),
    };
    let mut latex = String::from(PREAMBLE);
    for block in document(explanation, &Notation::new(&explanation.compiled)) {
        latex += "\n";
        latex += &match block {
            Block::Title(title) => {
                format!("{{\\centering\\LARGE {}\\par}}\\bigskip\n", words(&title))
            }
            Block::Section(title) => format!("\\section*{{{}}}\n", words(&title)),
            Block::Family(_, title) => format!("\\subsection*{{{}}}\n", words(&title)),
            Block::Paragraph(prose) => prose.written(tikz::word, |math| format!("${math}$")) + "\n",
            Block::Formula(math) => centred(&math),
            Block::Rows(rows) => format!(
                "{{\\setlength{{\\parskip}}{{2pt}}\n{}}}\n",
                rows.iter().map(row).collect::<String>()
            ),
            Block::Figure(picture, caption) => format!(
                "\\begin{{minipage}}{{\\linewidth}}\\centering\n{}\\par\\small {}\n\\end{{minipage}}\\par\\medskip\n",
                tikz::environment(&picture.scene(explanation.model()))
                    .unwrap_or_else(|_| "(This figure is too large for TikZ.)".into()),
                words(&caption)
            ),
            Block::Table(table) => format!("\\begin{{center}}\n{}\\end{{center}}\n", table.latex()),
        };
    }
    latex + "\n\\end{document}\n"
}
