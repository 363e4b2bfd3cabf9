//! Variant rules: from a line of text to houses and constraints.
//!
//! [`rule`] has the syntax. [`catalogue`] has a row for each rule, which says what it means by
//! calling the methods of [`lowering`], or a function of [`automata`], [`counting`], [`general`],
//! [`geometry`] or [`sums`]. This file joins the two.

mod automata;
mod catalogue;
mod counting;
mod general;
mod geometry;
mod lowering;
mod mark;
pub(crate) mod pattern;
mod rule;
mod sums;

use super::{Cell, Shape};
use catalogue::RuleKind;
use lowering::Lowering;
pub(super) use lowering::{Lowered, NamedHouse};
pub(crate) use mark::{Badge, Colour, Mark, Sign, Stroke};
pub use rule::RuleError;
use rule::{Arguments, RuleErrorKind, words};
pub(crate) use rule::{Coordinates, MAX_BULB, Rule, parse_cell_name};

/// How deep `or` and `and` may be nested.
pub(crate) const MAX_DEPTH: usize = 16;

fn kind_of(name: &str) -> Result<&'static RuleKind, RuleErrorKind> {
    catalogue::find(name)
        .ok_or_else(|| RuleErrorKind::Unknown { hint: catalogue::hint(&rule::start_of(name)) })
}

impl Rule {
    pub fn parse(text: &str, shape: Shape) -> Result<Self, RuleError> {
        let mut words: Vec<&str> = words(text).collect();
        let kind = words.first().and_then(|name| catalogue::find(name));
        if kind.is_some_and(|kind| matches!(kind.syntax.arguments, Arguments::Rules)) {
            words = words.into_iter().flat_map(rule::with_brackets_apart).collect();
        }
        Self::of_words(&words, shape, 0).map_err(|fault| fault.in_rule(text))
    }

    fn of_words(words: &[&str], shape: Shape, depth: usize) -> Result<Self, RuleErrorKind> {
        let syntax = &kind_of(words.first().unwrap_or(&""))?.syntax;
        if !matches!(syntax.arguments, Arguments::Rules) {
            return syntax.parse(&words[1..], shape);
        } else if depth == MAX_DEPTH {
            return Err(RuleErrorKind::TooDeep(MAX_DEPTH));
        }
        let (mut parts, mut open, mut start) = (Vec::new(), 0, 0);
        for (place, &word) in words.iter().enumerate().skip(1) {
            match (word, open) {
                ("(", 0) => (open, start) = (1, place + 1),
                (_, 0) => return Err(syntax.usage()),
                ("(", _) => open += 1,
                (")", _) => open -= 1,
                _ => {}
            }
            if open == 0 {
                parts.push(Self::of_words(&words[start..place], shape, depth + 1)?);
            }
        }
        if open == 0 { Ok(syntax.with_parts(parts)) } else { Err(syntax.usage()) }
    }

    /// A rule that has words of its own before its cells, or a map's labels.
    pub fn with_words(
        name: &str,
        words: &[impl AsRef<str>],
        shape: Shape,
    ) -> Result<Self, RuleError> {
        let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
        let rule = kind_of(name).and_then(|kind| kind.syntax.parse(&words, shape));
        rule.map_err(|fault| fault.in_rule(name))
    }

    /// `or` or `and`.
    pub fn of_parts(name: &str, parts: Vec<Self>) -> Result<Self, RuleError> {
        Ok(kind_of(name).map_err(|fault| fault.in_rule(name))?.syntax.with_parts(parts))
    }

    /// A rule that has only numbers and cells, or a number and a place outside the grid.
    pub fn new(
        name: &str,
        numbers: &[i64],
        places: &[Coordinates],
        shape: Shape,
    ) -> Result<Self, RuleError> {
        let rule = kind_of(name).and_then(|kind| kind.syntax.with(numbers, places, shape));
        rule.map_err(|fault| fault.in_rule(name))
    }

    /// Fails if the rule, or one inside it, lists nothing that it allows, as `candidates r1c1` does. No
    /// grid obeys that, so someone who types it has left something out. It still parses, since a stored
    /// puzzle may say in this way that a cell has no candidate.
    pub fn check_allows_something(&self) -> Result<(), RuleError> {
        let has_word_with = |part| self.words.iter().any(|word| word.to_lowercase().contains(part));
        let missing = match self.name() {
            "candidates" | "every-square" if self.numbers.is_empty() => "at least one value",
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
            _ => return self.parts.iter().try_for_each(Self::check_allows_something),
        };
        Err(RuleErrorKind::Needs(missing).in_rule(self.text()))
    }

    pub fn mark(&self) -> Mark {
        catalogue::row_of(self).mark
    }

    /// Its own numbers, or else its usual ones among these rules.
    pub fn numbers_among(&self, rules: &[Self], shape: Shape) -> Vec<i64> {
        catalogue::numbers_of(self, shape.side() as i64, rules)
    }

    /// What it says, for a player. The blanks that depend on how it is drawn are left open.
    pub fn sentence(&self, rules: &[Self], shape: Shape) -> String {
        let side = shape.side() as i64;
        let third = catalogue::outer_third(side);
        let range = |from, to| if from == to { format!("{from}") } else { format!("{from}-{to}") };
        let numbers: Vec<_> = self.numbers_among(rules, shape).iter().map(i64::to_string).collect();
        let sentence = catalogue::row_of(self).sentence;
        sentence
            .replace("{number}", &numbers.join(" or "))
            .replace("{side}", &side.to_string())
            .replace("{middle}", &((side + 1) / 2).to_string())
            .replace("{low}", &range(1, third))
            .replace("{high}", &range(side + 1 - third, side))
    }

    /// The sentence of the rules of this name, with all its blanks open.
    pub fn sentence_of_kind(name: &str) -> &'static str {
        catalogue::find(name).map_or("", |kind| kind.sentence)
    }

    /// Whether this is one of its names.
    pub fn is_named(&self, name: &str) -> bool {
        catalogue::row_of(self).has_name(name)
    }

    /// Each name that a rule has, with that rule's own name.
    pub fn names() -> impl Iterator<Item = (&'static str, &'static str)> {
        catalogue::names()
    }

    pub fn is_name(word: &str) -> bool {
        catalogue::find(word).is_some()
    }

    /// Fails unless the text starts with the name of a rule.
    pub fn check_name(text: &str) -> Result<(), RuleError> {
        kind_of(words(text).next().unwrap_or_default())
            .map(drop)
            .map_err(|fault| fault.in_rule(text))
    }

    /// Whether the text is a rule's name with arguments, right or wrong, and not a sentence that starts
    /// with such a name.
    pub fn looks_like_one(text: &str) -> bool {
        let is_argument =
            |word: &str| word.contains(|c: char| !c.is_alphabetic()) || word.len() >= 16;
        let mut words = words(text);
        words.next().is_some_and(Self::is_name) && words.next().is_none_or(is_argument)
    }
}

pub(super) fn lower(
    shape: Shape,
    regions: &[Vec<Cell>],
    rules: &[Rule],
) -> Result<Lowered, RuleError> {
    let mut lowering = Lowering::new(shape, regions, rules);
    for (place, rule) in rules.iter().enumerate() {
        lowering.place = place;
        catalogue::lower(&mut lowering, rule).map_err(|fault| fault.in_rule(rule.text()))?;
    }
    Ok(lowering.out)
}

/// Says only that the rule in this place does not hold. The others may still bear on what it means.
pub(super) fn lower_broken(
    shape: Shape,
    regions: &[Vec<Cell>],
    rules: &[Rule],
    place: usize,
) -> Result<Lowered, RuleError> {
    let mut lowering = Lowering::new(shape, regions, rules);
    lowering.place = place;
    let group = lowering.group(|l| catalogue::lower(l, &rules[place]));
    let broken = group.and_then(|group| lowering.count([group], |holding| holding == 0));
    broken.map(|()| lowering.out).map_err(|fault| fault.in_rule(rules[place].text()))
}
