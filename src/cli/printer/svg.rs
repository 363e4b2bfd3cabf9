//! The `svg` format: one document, which is written once all its panels are known.

use std::path::PathBuf;

use super::headline::Headline;
use super::illustration::{Illustration, illustrate};
use super::writer::Writer;
use crate::cli::printout::{Explanation, Printout};
use crate::format::picture::{Captions, DAGGER, Panel, sheet};

/// The most results that a document holds.
const MAX_RESULTS: usize = 200;

#[derive(Default)]
pub(super) struct SvgOutput {
    /// Each with the number of its puzzle, from 1.
    panels: Vec<(usize, Panel)>,
    /// A puzzle has several results if its solutions are listed, or if it is split.
    results: usize,
    puzzles: usize,
    last_puzzle: Option<InputPosition>,
}

#[derive(PartialEq)]
struct InputPosition {
    source: Option<PathBuf>,
    index: u64,
}

impl SvgOutput {
    /// Counts the printout's puzzle, unless the last printout was about the same one.
    fn count_puzzle(&mut self, printout: &Printout) {
        let source = printout.source().map(PathBuf::from);
        let position = Some(InputPosition { source, index: printout.index() });
        if self.last_puzzle != position {
            self.last_puzzle = position;
            self.puzzles += 1;
        }
    }
}

impl Writer for SvgOutput {
    fn result(&mut self, _: &mut String, printout: &Printout) {
        self.results += 1;
        if self.is_full() {
            return;
        }
        self.count_puzzle(printout);
        for panel in panels(printout) {
            self.panels.push((self.puzzles, panel));
        }
    }

    fn list(&mut self, out: &mut String, printout: &Printout, _: bool) {
        self.result(out, printout);
    }

    fn end_list(&mut self, _: &mut String, _: &Printout) {}

    fn finish(&mut self, out: &mut String) {
        *out += &sheet(&self.panels);
    }

    fn is_full(&self) -> bool {
        self.results > MAX_RESULTS
    }

    fn loss(&self) -> Option<String> {
        self.is_full().then(|| {
            format!("a picture holds only the first {MAX_RESULTS} results; split the input")
        })
    }
}

fn panels(printout: &Printout) -> Vec<Panel> {
    let heading = heading(printout);
    let footnote = footnote(printout);
    let daggers = printout.explanation().and_then(Daggers::of);
    let singled_out = daggers.as_ref().map_or(&[][..], |daggers| &daggers.rules);
    let mut panels = Vec::new();
    let headline = Headline::of(printout);
    let symbols = headline.symbols(printout);
    let mut illustrations = illustrate(printout, headline).into_iter().peekable();
    while let Some(Illustration { caption, grid }) = illustrations.next() {
        let mut notes: Vec<_> =
            caption.lines().map(|line| line.trim_end_matches(':').to_owned()).collect();
        notes.extend(daggers.as_ref().map(Daggers::legend));
        let is_last = illustrations.peek().is_none();
        if is_last && let Some(message) = message(printout) {
            notes.extend(message.lines().map(String::from));
        }
        let captions =
            Captions { heading: &heading, notes: &notes, footnote: &footnote, singled_out };
        panels.push(match grid {
            Some(grid) => {
                grid.draw(&symbols, false, |drawing| Panel::new(Some(drawing), &captions))
            }
            None => Panel::new(None, &captions),
        });
    }
    panels
}

/// The rules that `redundant` or `repair` names, each of which is drawn with a dagger.
struct Daggers<'a> {
    rules: Vec<&'a str>,
    /// What is true of the puzzle without any one of them.
    effect: &'static str,
}

impl<'a> Daggers<'a> {
    fn of(explanation: &'a Explanation) -> Option<Self> {
        let daggers = match explanation {
            Explanation::Redundant(Some(clues)) => {
                Self { rules: clues.rule_texts(), effect: "stays unique" }
            }
            Explanation::Repair { rules, .. } => {
                Self { rules: rules.iter().map(String::as_str).collect(), effect: "is solvable" }
            }
            _ => return None,
        };
        if daggers.rules.is_empty() { None } else { Some(daggers) }
    }

    fn legend(&self) -> String {
        format!("it {} without any one rule that has a {DAGGER}", self.effect)
    }
}

fn heading(printout: &Printout) -> Vec<String> {
    let mut lines = Vec::new();
    for (key, text) in printout.credits() {
        lines.push(if key == "author" { format!("by {text}") } else { text.to_owned() });
    }
    lines
}

fn message(printout: &Printout) -> Option<String> {
    let message = printout.message?;
    // A message about the rules to blame would only repeat their daggers.
    if let Some(Explanation::Repair { rules, .. }) = printout.explanation()
        && !rules.is_empty()
    {
        return None;
    }
    // A panel that stands for a puzzle of the input need not name that puzzle's file and line.
    let stands_for_puzzle = printout.line().is_some() && printout.puzzle().is_some();
    Some(if stands_for_puzzle { message.cause.clone() } else { message.to_string() })
}

/// A player has to know if the puzzle's file had more than the picture shows.
fn footnote(printout: &Printout) -> String {
    let unread = printout.unread();
    if unread.is_empty() {
        return String::new();
    }
    format!("Left out, though it may be a rule: {}", unread.join("; "))
}
