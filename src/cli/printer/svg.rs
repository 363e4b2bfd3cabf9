//! The `svg` format: one document, which is written once all its panels are known.

use std::path::PathBuf;

use super::figures::figures;
use super::writer::Writer;
use crate::cli::printout::Printout;
use crate::format::picture::{DAGGER, Panel, Words, sheet};

/// The most results that a document holds.
const MAX_RECORDS: usize = 200;

#[derive(Default)]
pub(super) struct SvgOutput {
    /// Each with the number of its puzzle, from 1.
    panels: Vec<(usize, Panel)>,
    records: usize,
    puzzles: usize,
    /// The file and the index of the last record. A puzzle with several solutions has several records.
    last: Option<(Option<PathBuf>, u64)>,
}

impl SvgOutput {
    fn number_of(&mut self, printout: &Printout) -> usize {
        let own = Some((printout.source.map(PathBuf::from), printout.index));
        if self.last != own {
            self.last = own;
            self.puzzles += 1;
        }
        self.puzzles
    }
}

fn heading(printout: &Printout) -> Vec<String> {
    let mut lines = Vec::new();
    for (key, text) in printout.credits() {
        lines.push(if key == "author" { format!("by {text}") } else { text.to_owned() });
    }
    lines
}

/// The rules that `redundant` or `repair` names, and what their daggers mean.
fn singled_out<'a>(printout: &Printout<'a>) -> (Vec<&'a str>, String) {
    if let Some(redundant) = printout.redundant_rules() {
        let rules = redundant.into_iter().map(|(_, text)| text).collect();
        return (rules, format!("it stays unique without any one rule that has a {DAGGER}"));
    }
    let rules = printout.rules_to_blame.iter().map(String::as_str).collect();
    (rules, format!("it is solvable without any one rule that has a {DAGGER}"))
}

/// A panel that stands for a puzzle of the input need not name that puzzle's file and line.
fn message(printout: &Printout) -> String {
    match printout.message {
        None => String::new(),
        Some(message) if printout.line.is_some() && printout.puzzle.is_some() => {
            message.cause.clone()
        }
        Some(message) => message.to_string(),
    }
}

/// A player has to know if the puzzle's file had more than the picture shows.
fn footnote(printout: &Printout) -> String {
    if printout.unread.is_empty() {
        return String::new();
    }
    format!("Left out, though it may be a rule: {}", printout.unread.join("; "))
}

impl Writer for SvgOutput {
    fn result(&mut self, _: &mut String, printout: &Printout) {
        self.records += 1;
        if self.is_full() {
            return;
        }
        let number = self.number_of(printout);
        let heading = heading(printout);
        let footnote = footnote(printout);
        let (singled_out, meaning_of_daggers) = singled_out(printout);
        figures(printout, false, &mut |caption, drawing, is_last| {
            let mut notes: Vec<_> =
                caption.lines().map(|line| line.trim_end_matches(':').to_owned()).collect();
            if !singled_out.is_empty() {
                notes.push(meaning_of_daggers.clone());
            }
            // A message about the rules to blame would only repeat their daggers.
            if is_last && printout.rules_to_blame.is_empty() {
                notes.extend(message(printout).lines().map(String::from));
            }
            let words = Words {
                heading: &heading,
                notes: &notes,
                footnote: &footnote,
                singled_out: &singled_out,
            };
            self.panels.push((number, Panel::new(drawing, &words)));
        });
    }

    fn list(&mut self, out: &mut String, printout: &Printout, _: bool) {
        self.result(out, printout);
    }

    fn end_list(&mut self, _: &mut String, _: &Printout) {}

    fn finish(&mut self, out: &mut String) {
        *out += &sheet(&self.panels);
    }

    fn is_full(&self) -> bool {
        self.records > MAX_RECORDS
    }

    fn loss(&self) -> Option<String> {
        self.is_full().then(|| {
            format!("a picture holds only the first {MAX_RECORDS} results; split the input")
        })
    }
}
