//! Tables and sentences in plain text, Markdown and LaTeX. Whatever a cell holds stays text.

use crate::format::printable;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Markup {
    Plain,
    Markdown,
    Latex,
}

impl Markup {
    fn escape(self, text: &str) -> String {
        let escape = |c: char| match (self, c) {
            (Self::Markdown, '\\' | '|' | '*' | '_' | '`' | '<' | '[' | '$' | '&' | '~') => {
                format!("\\{c}")
            }
            (Self::Latex, '&' | '%' | '$' | '#' | '_' | '{' | '}') => format!("\\{c}"),
            (Self::Latex, '\\') => "\\textbackslash{}".into(),
            (Self::Latex, '~') => "\\textasciitilde{}".into(),
            (Self::Latex, '^') => "\\textasciicircum{}".into(),
            (Self::Latex, '<' | '>' | '|') => format!("${c}$"),
            // After `\\`, these would start an argument.
            (Self::Latex, '[' | '*') => format!("{{{c}}}"),
            _ => c.to_string(),
        };
        // LaTeX would set two hyphens as a dash.
        let text: String = printable(text).chars().map(escape).collect();
        if self == Self::Latex { text.replace("--", "-{}-") } else { text }
    }

    pub fn paragraph(self, text: &str) -> String {
        text.lines().map(|line| self.escape(line) + "\n").collect()
    }
}

/// The first row is the header. The first `left` columns are aligned left, and the others right.
pub(super) fn table(mut rows: Vec<Vec<String>>, left: usize, markup: Markup) -> String {
    rows.iter_mut().flatten().for_each(|cell| *cell = markup.escape(cell));
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<usize> = (0..rows[0].len()).filter_map(width).collect();
    let line = |row: &Vec<String>| {
        let pad = |(column, (cell, &width)): (usize, (&String, &usize))| {
            if column < left { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
        };
        let cells: Vec<_> = row.iter().zip(&widths).enumerate().map(pad).collect();
        match markup {
            Markup::Plain => cells.join("  ") + "\n",
            Markup::Markdown => format!("| {} |\n", cells.join(" | ")),
            Markup::Latex => cells.join(" & ") + " \\\\\n",
        }
    };
    let (header, body) = (line(&rows[0]), rows[1..].iter().map(line).collect::<String>());
    match markup {
        Markup::Plain => header + &body,
        Markup::Markdown => {
            let rule = |(column, width): (usize, &usize)| {
                "-".repeat(width - 1) + if column < left { "-" } else { ":" }
            };
            header + &line(&widths.iter().enumerate().map(rule).collect()) + &body
        }
        Markup::Latex => {
            let columns = "l".repeat(left) + &"r".repeat(widths.len() - left);
            format!(
                "\\begin{{tabular}}{{{columns}}}\n\\hline\n{header}\\hline\n{body}\\hline\n\\end{{tabular}}\n"
            )
        }
    }
}
