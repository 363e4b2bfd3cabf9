//! Variant rules: from a line of text to houses and constraints.
//!
//! [`rule`] has the syntax. [`catalogue`] has a row for each kind of rule, which says what it means by
//! calling the methods of [`lowering`], or a function of [`automata`], [`counting`], [`general`],
//! [`geometry`], [`rank`] or [`sums`]. This file joins the syntax and the catalogue.

mod automata;
mod catalogue;
mod counting;
mod error;
mod general;
mod geometry;
mod lowering;
mod mark;
mod nfa;
pub(crate) mod pattern;
mod rank;
mod rule;
mod sums;
mod unroll;

use super::words::{self, Coordinates, excerpt, with_brackets_apart};
use super::{Board, Cell};
use catalogue::RuleKind;
pub use error::RuleError;
use error::RuleErrorKind;
use lowering::{Automata, Lowering};
pub(super) use lowering::{Lowered, NamedHouse};
pub(crate) use mark::{Badge, Colour, Mark, Sign, Stroke};
use rule::Arguments;
pub(crate) use rule::{MAX_BULB, Rule};

/// How deep `or` and `and` may be nested.
pub(crate) const MAX_DEPTH: usize = 16;

/// A word of this many letters is taken for an argument and not for prose. The map of a 4x4's regions
/// is as long, and may be all letters.
const LONG_WORD: usize = 16;

fn kind_of(name: &str) -> Result<&'static RuleKind, RuleErrorKind> {
    catalogue::find(name)
        .ok_or_else(|| RuleErrorKind::Unknown { hint: catalogue::hint(&excerpt(name)) })
}

impl Rule {
    /// Reads a rule such as `killer 15 r1c1 r1c2`.
    pub fn parse(text: &str, board: &Board) -> Result<Self, RuleError> {
        let mut words: Vec<&str> = words::words(text).collect();
        let kind = words.first().and_then(|name| catalogue::find(name));
        if kind.is_some_and(|kind| matches!(kind.syntax.arguments, Arguments::Rules)) {
            words = words.into_iter().flat_map(with_brackets_apart).collect();
        }
        Self::of_words(&words, board, 0).map_err(|error| error.in_rule(text))
    }

    /// `depth` is the number of rules that this one lies within.
    fn of_words(words: &[&str], board: &Board, depth: usize) -> Result<Self, RuleErrorKind> {
        let name = words.first().copied().unwrap_or_default();
        let syntax = &kind_of(name)?.syntax;
        let mut arguments = &words[1..];
        if !matches!(syntax.arguments, Arguments::Rules) {
            return syntax.parse(arguments, board);
        }
        if depth == MAX_DEPTH {
            return Err(RuleErrorKind::TooDeep(MAX_DEPTH));
        }
        let mut parts = Vec::new();
        while !arguments.is_empty() {
            let end = closing_bracket(arguments).ok_or(syntax.usage())?;
            parts.push(Self::of_words(&arguments[1..end], board, depth + 1)?);
            arguments = &arguments[end + 1..];
        }
        Ok(syntax.with_parts(parts))
    }

    /// A rule that has words of its own before its cells, or a map's labels.
    pub fn with_words(
        name: &str,
        words: &[impl AsRef<str>],
        board: &Board,
    ) -> Result<Self, RuleError> {
        let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
        let rule = kind_of(name).and_then(|kind| kind.syntax.parse(&words, board));
        rule.map_err(|error| error.in_rule(name))
    }

    /// `or` or `and`.
    pub fn of_parts(name: &str, parts: Vec<Self>) -> Result<Self, RuleError> {
        let kind = kind_of(name).map_err(|error| error.in_rule(name))?;
        Ok(kind.syntax.with_parts(parts))
    }

    /// A rule that has only numbers and cells, or a number and a place outside the grid.
    pub fn new(
        name: &str,
        numbers: &[i64],
        places: &[Coordinates],
        board: &Board,
    ) -> Result<Self, RuleError> {
        let rule = kind_of(name)
            .and_then(|kind| kind.syntax.with_numbers_and_cells(numbers, places, board));
        rule.map_err(|error| error.in_rule(name))
    }

    /// Fails if the rule, or one inside it, lists nothing that it allows, as `candidates r1c1` does. No
    /// grid obeys that, so someone who types it has left something out. It still parses, since a stored
    /// puzzle may say in this way that a cell has no candidate.
    pub fn check_allows_something(&self) -> Result<(), RuleError> {
        if let Some(missing) = self.missing_argument() {
            return Err(RuleErrorKind::Needs(missing).in_rule(self.text()));
        }
        for part in &self.parts {
            part.check_allows_something()?;
        }
        Ok(())
    }

    /// What the rule lacks, if it lists nothing that it allows.
    fn missing_argument(&self) -> Option<&'static str> {
        let has_word_with = |part| self.words.iter().any(|word| word.to_lowercase().contains(part));
        let missing = match self.name() {
            "candidates" | "connected" | "every-square" if self.numbers.is_empty() => {
                "at least one value"
            }
            "clause" if self.literals.is_empty() => "at least one literal, such as r1c1=5",
            "pair" | "all-pairs" if self.words.is_empty() => "at least one pair, such as 1-2",
            "automaton" if !has_word_with("end:") => "an end state, such as end:0",
            "automaton" if !has_word_with(">") => "a transition, such as 0>1:13",
            "linear" if self.cells.is_empty() && !has_word_with("*") && self.words != ["0"] => {
                "at least one cell"
            }
            "equal-sum" if !self.cells.is_empty() && self.segments().any(<[Cell]>::is_empty) => {
                "a cell in each group"
            }
            "or" if self.parts.is_empty() => "at least one rule in brackets",
            _ => return None,
        };
        Some(missing)
    }

    pub fn mark(&self) -> Mark {
        catalogue::row_of(self).mark
    }

    /// Its own numbers or, if it has none, those that it usually has in a puzzle with these rules.
    pub fn numbers_among(&self, rules: &[Self], board: &Board) -> Vec<i64> {
        catalogue::numbers_of(self, board.value_count() as i64, rules)
    }

    /// What it says, for a player. The blanks that depend on how it is drawn are left open.
    pub fn sentence(&self, rules: &[Self], board: &Board) -> String {
        let (lowest, highest) = board.numbers().into_inner();
        let thirds = catalogue::Thirds::of(board);
        let range = |from, to| if from == to { format!("{from}") } else { format!("{from}-{to}") };
        let numbers: Vec<_> = self.numbers_among(rules, board).iter().map(i64::to_string).collect();
        let sentence = catalogue::row_of(self).sentence;
        sentence
            .replace("{number}", &numbers.join(" or "))
            .replace("{zero}", if lowest == 0 { " A 0 is never counted." } else { "" })
            .replace("{lowest}", &lowest.to_string())
            .replace("{middle}", &((lowest + highest) / 2).to_string())
            .replace("{highest}", &highest.to_string())
            .replace("{low}", &range(lowest, thirds.last_low))
            .replace("{high}", &range(thirds.first_high, highest))
    }

    /// The sentence of the rules of this name, with all its blanks open.
    pub fn sentence_of_kind(name: &str) -> &'static str {
        catalogue::find(name).map_or("", |kind| kind.sentence)
    }

    /// Whether one of the rules has this name, or a part of one does, such as a branch of an `or`.
    pub fn any_named(rules: &[Self], name: &str) -> bool {
        rules.iter().any(|rule| rule.name() == name || Self::any_named(&rule.parts, name))
    }

    /// Whether this is one of its names.
    pub fn is_named(&self, name: &str) -> bool {
        catalogue::row_of(self).has_name(name)
    }

    /// Each name and alias of each kind of rule, with that kind's own name.
    pub fn names() -> impl Iterator<Item = (&'static str, &'static str)> {
        catalogue::names()
    }

    pub fn is_name(word: &str) -> bool {
        catalogue::find(word).is_some()
    }

    /// Fails unless the text starts with the name of a rule.
    pub fn check_name(text: &str) -> Result<(), RuleError> {
        let name = words::words(text).next().unwrap_or_default();
        kind_of(name).map_err(|error| error.in_rule(text))?;
        Ok(())
    }

    /// Whether the text is a rule's name with arguments, right or wrong, and not a sentence that starts
    /// with such a name.
    pub fn looks_like_one(text: &str) -> bool {
        let is_argument =
            |word: &str| word.contains(|c: char| !c.is_alphabetic()) || word.len() >= LONG_WORD;
        let mut words = words::words(text);
        let first = words.next();
        let second = words.next();
        first.is_some_and(Self::is_name) && second.is_none_or(is_argument)
    }
}

/// The index of the `)` that closes the first word. `None` if that is no `(`, or is never closed.
fn closing_bracket(words: &[&str]) -> Option<usize> {
    if words.first() != Some(&"(") {
        return None;
    }
    let mut open = 0;
    for (index, &word) in words.iter().enumerate() {
        match word {
            "(" => open += 1,
            ")" => open -= 1,
            _ => {}
        }
        if open == 0 {
            return Some(index);
        }
    }
    None
}

/// The houses and constraints that the rules come down to.
pub(super) fn lower(
    board: &Board,
    regions: &[Vec<Cell>],
    rules: &[Rule],
) -> Result<Lowered, RuleError> {
    lower_with(board, regions, rules, |lowering| {
        for (index, rule) in rules.iter().enumerate() {
            lowering.rule_index = index;
            catalogue::lower(lowering, rule).map_err(|error| error.in_rule(rule.text()))?;
        }
        Ok(())
    })
}

/// One constraint, which says that the rule at this index does not hold. The other rules are not
/// required, but may bear on what it means, as dots do on `non-consecutive`.
pub(super) fn lower_broken(
    board: &Board,
    regions: &[Vec<Cell>],
    rules: &[Rule],
    index: usize,
) -> Result<Lowered, RuleError> {
    let rule = &rules[index];
    let in_rule = |error: RuleErrorKind| error.in_rule(rule.text());
    lower_with(board, regions, rules, |lowering| {
        lowering.rule_index = index;
        let group = lowering.group(|lowering| catalogue::lower(lowering, rule)).map_err(in_rule)?;
        lowering.count([group], |holding| holding == 0).map_err(in_rule)
    })
}

/// What `add_rules` gathers. If deterministic automata make that too large, it gets a second try with
/// the automata as they are written.
fn lower_with(
    board: &Board,
    regions: &[Vec<Cell>],
    rules: &[Rule],
    add_rules: impl Fn(&mut Lowering) -> Result<(), RuleError>,
) -> Result<Lowered, RuleError> {
    let attempt = |automata| {
        let mut lowering = Lowering::new(board, regions, rules, automata);
        add_rules(&mut lowering)?;
        Ok(lowering.out)
    };
    match attempt(Automata::Determinised) {
        Err(error) if RuleError::is_too_large(&error) && Rule::any_named(rules, "automaton") => {
            attempt(Automata::AsWritten)
        }
        result => result,
    }
}
