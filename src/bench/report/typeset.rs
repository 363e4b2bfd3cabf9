//! Tables and sentences in plain text, Markdown and LaTeX. Cells are escaped, so that a solver's
//! name is never taken for markup.

use crate::format::printable;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Markup {
    Plain,
    Markdown,
    Latex,
}

impl Markup {
    fn escape(self, text: &str) -> String {
        let text = printable(text);
        match self {
            Self::Plain => text,
            Self::Markdown => text.chars().map(escape_for_markdown).collect(),
            Self::Latex => {
                let escaped: String = text.chars().map(escape_for_latex).collect();
                // LaTeX would set two hyphens as a dash.
                escaped.replace("--", "-{}-")
            }
        }
    }

    pub fn paragraph(self, text: &str) -> String {
        text.lines().map(|line| self.escape(line) + "\n").collect()
    }
}

fn escape_for_markdown(c: char) -> String {
    match c {
        '\\' | '|' | '*' | '_' | '`' | '<' | '[' | '$' | '&' | '~' => format!("\\{c}"),
        _ => c.to_string(),
    }
}

fn escape_for_latex(c: char) -> String {
    match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '<' | '>' | '|' => format!("${c}$"),
        // After the `\\` that ends a row, these would start an argument of that command.
        '[' | '*' => format!("{{{c}}}"),
        _ => c.to_string(),
    }
}

#[derive(Clone, Copy)]
pub(super) enum Alignment {
    Left,
    Right,
}

/// The first row is the header. Every row has a cell for each of the `alignments`.
pub(super) fn table(
    mut rows: Vec<Vec<String>>,
    alignments: &[Alignment],
    markup: Markup,
) -> String {
    for cell in rows.iter_mut().flatten() {
        *cell = markup.escape(cell);
    }
    let mut columns = Vec::new();
    for (i, &alignment) in alignments.iter().enumerate() {
        let width = rows.iter().map(|row| row[i].chars().count()).max().unwrap_or(0);
        columns.push(ColumnLayout { width, alignment });
    }

    let header = line(&rows[0], &columns, markup);
    let body: String = rows[1..].iter().map(|row| line(row, &columns, markup)).collect();
    match markup {
        Markup::Plain => header + &body,
        Markup::Markdown => {
            let delimiters: Vec<_> = columns.iter().map(ColumnLayout::markdown_delimiter).collect();
            header + &line(&delimiters, &columns, markup) + &body
        }
        Markup::Latex => {
            let specifiers: String = columns.iter().map(ColumnLayout::latex_specifier).collect();
            format!(
                "\\begin{{tabular}}{{{specifiers}}}\n\
                 \\hline\n\
                 {header}\
                 \\hline\n\
                 {body}\
                 \\hline\n\
                 \\end{{tabular}}\n"
            )
        }
    }
}

fn line(row: &[String], columns: &[ColumnLayout], markup: Markup) -> String {
    let cells: Vec<_> = row.iter().zip(columns).map(|(cell, column)| column.pad(cell)).collect();
    match markup {
        Markup::Plain => cells.join("  ") + "\n",
        Markup::Markdown => format!("| {} |\n", cells.join(" | ")),
        Markup::Latex => cells.join(" & ") + " \\\\\n",
    }
}

struct ColumnLayout {
    /// In characters.
    width: usize,
    alignment: Alignment,
}

impl ColumnLayout {
    fn pad(&self, cell: &str) -> String {
        let width = self.width;
        match self.alignment {
            Alignment::Left => format!("{cell:<width$}"),
            Alignment::Right => format!("{cell:>width$}"),
        }
    }

    /// The cell below the heading: `----` or `---:`.
    fn markdown_delimiter(&self) -> String {
        match self.alignment {
            Alignment::Left => "-".repeat(self.width),
            Alignment::Right => "-".repeat(self.width - 1) + ":",
        }
    }

    fn latex_specifier(&self) -> char {
        match self.alignment {
            Alignment::Left => 'l',
            Alignment::Right => 'r',
        }
    }
}
