//! The patterns of ISS's `Regex`. They differ from ours in two ways.
//!
//! Its quantifiers stack, so `1+?` is `(1+)?`, and none is lazy.
//!
//! And its automaton skips an optional group by jumping to the group's last state. If the group ends
//! in a repeat, it can go on repeating from there, so `(12*)?` also matches `2`. That is not what its
//! help says, and a setter may have meant either. So a line on which the two readings differ is refused.

use std::collections::{HashMap, HashSet};

use regex_automata::dfa::Automaton;

use crate::grid::Board;
use crate::grid::pattern::{automaton, symbol};

/// The most bytes in either reading of a pattern, and in its automaton.
const MAX_BYTES: usize = 1 << 20;
const MAX_DEPTH: usize = 64;

const MALFORMED: &str = "has a pattern that is malformed or too large";
const AMBIGUOUS: &str = "has an optional group that ends in a repeat, such as `(12*)?`, which ISS \
    does not match as it is written";

/// Comparing two readings takes an automaton, so a text may ask for that only so often.
const MAX_COMPARISONS: usize = 100;

/// The patterns of one text.
#[derive(Default)]
pub(super) struct Patterns {
    /// Our pattern for each of ISS's, on a line of so many cells.
    known: HashMap<(String, usize), String>,
    comparisons: usize,
}

impl Patterns {
    /// Our pattern for a line of so many cells. The error continues a sentence about the item.
    pub fn translate(
        &mut self,
        pattern: &str,
        cells: usize,
        board: &Board,
    ) -> Result<String, &'static str> {
        let key = (pattern.to_lowercase(), cells);
        if let Some(ours) = self.known.get(&key) {
            return Ok(ours.clone());
        }
        let (lower_case, _) = &key;
        let mut parser = PatternParser { rest: lower_case, depth: 0 };
        let Subpattern { as_written, as_matched, .. } = parser.alternatives().ok_or(MALFORMED)?;
        if !parser.rest.is_empty() || as_written.is_empty() {
            return Err(MALFORMED);
        }
        if as_written != as_matched {
            self.comparisons += 1;
            if self.comparisons > MAX_COMPARISONS {
                return Err(AMBIGUOUS);
            }
            let readings_agree = agree(&as_written, &as_matched, cells, board).ok_or(MALFORMED)?;
            if !readings_agree {
                return Err(AMBIGUOUS);
            }
        }
        self.known.insert(key, as_written.clone());
        Ok(as_written)
    }
}

/// A part of a pattern in both readings, each in our syntax.
#[derive(Default)]
struct Subpattern {
    /// What ISS's help says that the part means.
    as_written: String,
    /// What ISS's automaton matches.
    as_matched: String,
    /// What ISS's automaton can go on reading from the part's last state. Empty unless it ends in a
    /// repeat.
    tail: String,
}

impl Subpattern {
    fn plain(text: &str) -> Self {
        Self { as_written: text.into(), as_matched: text.into(), tail: String::new() }
    }

    /// `quantifier` is how we write from `least` to `most` times.
    fn repeat(&mut self, quantifier: &str, least: usize, most: Option<usize>) {
        self.as_written += quantifier;
        let once = &self.as_matched;
        let tail = &self.tail;
        match most {
            // In place of each optional copy, the automaton may skip to its last state and read the
            // tail.
            Some(most) if most > least && !tail.is_empty() => {
                let optional = most - least;
                self.as_matched = format!("(({once}){{{least}}}({once}|{tail}){{{optional}}})");
            }
            Some(0) => {
                self.as_matched += quantifier;
                self.tail.clear();
            }
            Some(_) => self.as_matched += quantifier,
            None => {
                // With a first copy, the loop starts at that copy's last state, which has its own tail.
                self.tail =
                    if least > 0 { format!("({once}|{tail})*") } else { format!("({once})*") };
                self.as_matched += quantifier;
            }
        }
    }
}

/// Each method returns `None` if the pattern is malformed or too large.
struct PatternParser<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> PatternParser<'a> {
    /// Moves past `sign` if that comes next, and says whether it did.
    fn take(&mut self, sign: char) -> bool {
        let Some(rest) = self.rest.strip_prefix(sign) else { return false };
        self.rest = rest;
        true
    }

    /// The text up to and with the next `last`.
    fn take_through(&mut self, last: char) -> Option<&'a str> {
        let (taken, rest) = self.rest.split_at(self.rest.find(last)? + 1);
        self.rest = rest;
        Some(taken)
    }

    fn alternatives(&mut self) -> Option<Subpattern> {
        let mut whole = self.sequence()?;
        while self.take('|') {
            let next = self.sequence()?;
            whole.as_written.extend(["|", &next.as_written]);
            whole.as_matched.extend(["|", &next.as_matched]);
            // Alternatives meet in a state of their own.
            whole.tail.clear();
            if whole.as_matched.len() > MAX_BYTES {
                return None;
            }
        }
        Some(whole)
    }

    fn sequence(&mut self) -> Option<Subpattern> {
        let mut whole = Subpattern::default();
        while !self.rest.is_empty() && !self.rest.starts_with(['|', ')']) {
            let next = self.repeated_atom()?;
            whole.as_written += &next.as_written;
            whole.as_matched += &next.as_matched;
            whole.tail = next.tail;
            if whole.as_matched.len() > MAX_BYTES {
                return None;
            }
        }
        Some(whole)
    }

    fn repeated_atom(&mut self) -> Option<Subpattern> {
        let mut part = self.atom()?;
        let mut is_repeated = false;
        while self.rest.starts_with(['*', '+', '?', '{']) {
            if self.take('*') {
                part.repeat("*", 0, None);
            } else if self.take('+') {
                part.repeat("+", 1, None);
            } else if self.take('?') {
                // After another quantifier, our `?` would only make that lazy.
                part.repeat(if is_repeated { "{0,1}" } else { "?" }, 0, Some(1));
            } else {
                let braces = self.take_through('}')?;
                let (least, most) = bounds(braces)?;
                part.repeat(braces, least, most);
            }
            is_repeated = true;
            if part.as_matched.len() + part.tail.len() > MAX_BYTES {
                return None;
            }
        }
        Some(part)
    }

    fn atom(&mut self) -> Option<Subpattern> {
        let is_in_class = |c: char| c.is_ascii_alphanumeric() || "^-".contains(c);
        match self.rest.chars().next()? {
            '(' => self.group(),
            '[' => {
                let class = self.take_through(']')?;
                class[1..class.len() - 1].chars().all(is_in_class).then(|| Subpattern::plain(class))
            }
            c if c.is_ascii_alphanumeric() || c == '.' => {
                Some(Subpattern::plain(self.take_through(c)?))
            }
            _ => None,
        }
    }

    fn group(&mut self) -> Option<Subpattern> {
        if self.depth == MAX_DEPTH {
            return None;
        }
        self.rest = self.rest.strip_prefix('(')?;
        self.depth += 1;
        let inner = self.alternatives()?;
        self.depth -= 1;
        self.rest = self.rest.strip_prefix(')')?;
        Some(Subpattern {
            as_written: format!("({})", inner.as_written),
            as_matched: format!("({})", inner.as_matched),
            tail: inner.tail,
        })
    }
}

/// The least and the most of `{2}`, `{2,}` or `{2,5}`.
fn bounds(braces: &str) -> Option<(usize, Option<usize>)> {
    let inner = &braces[1..braces.len() - 1];
    let (least, most) = inner.split_once(',').unwrap_or((inner, inner));
    let most = if most.is_empty() { None } else { Some(most.parse().ok()?) };
    Some((least.parse().ok()?, most))
}

/// Whether two patterns match the same lines of so many cells. One automaton matches both at once,
/// and no line may end in a state in which just one of them has matched.
fn agree(first: &str, second: &str, cells: usize, board: &Board) -> Option<bool> {
    let (both, start) = automaton(&[first, second], MAX_BYTES)?;
    let mut states = HashSet::from([start]);
    for _ in 0..cells {
        let mut next = HashSet::new();
        for &state in &states {
            for value in board.numbers() {
                next.insert(both.next_state(state, symbol(value)));
            }
        }
        states = next;
    }
    let mut ends = states.into_iter().map(|state| both.next_eoi_state(state));
    Some(ends.all(|end| !both.is_match_state(end) || both.match_len(end) == 2))
}
