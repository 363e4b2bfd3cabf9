//! ISS's text as a tree of items.

use std::collections::HashSet;

use crate::format::excerpt;
use crate::format::exchange::error::ExchangeError;
use crate::grid::MAX_RULE_DEPTH;

/// One level of ISS may become two of ours, an `or` and an `and`.
const MAX_DEPTH: usize = MAX_RULE_DEPTH / 2;

/// The types that hold other items, up to an `End`.
const COMPOSITES: [&str; 4] = ["Or", "And", "Replicate", "Container"];

/// The types that name a row or column and then the clues at its two ends, each with our rule.
const TWO_ENDED: [(&str, &str); 5] = [
    ("XSum", "x-sum"),
    ("Skyscraper", "skyscraper"),
    ("HiddenSkyscraper", "hidden-skyscraper"),
    ("NumberedRoom", "numbered-room"),
    ("FullRank", "full-rank"),
];

/// One `.Type~argument~argument`.
#[derive(Clone)]
pub(super) struct IssItem<'a> {
    pub kind: &'a str,
    pub arguments: Vec<&'a str>,
    pub children: Vec<IssItem<'a>>,
}

impl<'a> IssItem<'a> {
    fn new(text: &'a str) -> Self {
        let mut words = text.split('~');
        let kind = words.next().unwrap_or_default();
        Self { kind, arguments: words.collect(), children: Vec::new() }
    }

    /// The item as a message quotes it.
    fn quote(&self) -> String {
        let words = [&[self.kind], &self.arguments[..]].concat();
        format!("`.{}`", excerpt(&words.join("~")))
    }

    pub fn malformed(&self) -> ExchangeError {
        ExchangeError::Malformed(self.quote())
    }

    /// `fault` continues a sentence that starts with the item.
    pub fn unclear(&self, fault: &'static str) -> ExchangeError {
        ExchangeError::Unclear(self.quote(), fault)
    }

    /// One of its arguments, or a part of one, as a number from 0.
    pub fn number(&self, word: &str) -> Result<i64, ExchangeError> {
        word.parse::<u32>().map(i64::from).map_err(|_| self.malformed())
    }

    /// The error for a word that should be a cell's name, and is none on this board.
    pub fn no_such_cell(&self, name: &str) -> ExchangeError {
        if !name.starts_with(['R', 'r', 'V']) {
            return self.malformed();
        }
        let culprit = format!("`{}` in {}", excerpt(name), self.quote());
        ExchangeError::Unclear(culprit, "is no cell of the board or of a `Var`")
    }

    /// The name of our rule, if the item is of a type in [`TWO_ENDED`].
    pub fn two_ended_rule(&self) -> Option<&'static str> {
        self.rule_in(&TWO_ENDED)
    }

    /// Looks up the item's type in a table of ISS's types, each with the name of our rule.
    pub fn rule_in(&self, table: &[(&str, &'static str)]) -> Option<&'static str> {
        table.iter().find(|(kind, _)| *kind == self.kind).map(|&(_, name)| name)
    }

    /// The item itself or, if it has clues at two ends, an item for each end that has one.
    fn one_for_each_clue(self) -> Vec<Self> {
        let (line, near, far) = match self.arguments[..] {
            [line, near] if self.two_ended_rule().is_some() => (line, near, ""),
            [line, near, far] if self.two_ended_rule().is_some() => (line, near, far),
            _ => return vec![self],
        };
        let mut items = Vec::new();
        if !near.is_empty() {
            items.push(Self { arguments: vec![line, near, ""], ..self.clone() });
        }
        if !far.is_empty() {
            items.push(Self { arguments: vec![line, "", far], ..self });
        }
        items
    }

    /// The slot that the item takes, if it is of a type that has slots.
    fn slot(&self) -> Option<ClueSlot<'a>> {
        let (place, is_at_far_end) = match (self.kind, &self.arguments[..]) {
            ("FullRankTies" | "RegionSize", _) => ("", false),
            ("Quad" | "Var", &[first, ..]) => (first, false),
            ("Sandwich" | "LittleKiller", &[_, place]) => (place, false),
            (_, &[line, near, _]) if self.two_ended_rule().is_some() => (line, near.is_empty()),
            _ => return None,
        };
        Some(ClueSlot { kind: self.kind, place, is_at_far_end })
    }
}

/// A place where ISS has room for only one item of a type, such as one end of a row for `XSum`.
#[derive(PartialEq, Eq, Hash)]
struct ClueSlot<'a> {
    kind: &'a str,
    place: &'a str,
    is_at_far_end: bool,
}

pub(super) fn all_of<'a>(
    kind: &'a str,
    items: &'a [IssItem],
) -> impl Iterator<Item = &'a IssItem<'a>> {
    items.iter().filter(move |item| item.kind == kind)
}

/// The items at the top, with each `Container` replaced by those in it. The text has no white space.
pub(super) fn parse(text: &str) -> Result<Vec<IssItem<'_>>, ExchangeError> {
    let mut rest = text.split('.').filter(|item| !item.is_empty()).map(IssItem::new);
    let items = children_of(None, &mut rest, 0)?;
    Ok(without_containers(items))
}

/// Reads up to the parent's `End` or, for no parent, to the end of the text.
fn children_of<'a>(
    parent: Option<&IssItem>,
    rest: &mut impl Iterator<Item = IssItem<'a>>,
    depth: usize,
) -> Result<Vec<IssItem<'a>>, ExchangeError> {
    if depth > MAX_DEPTH {
        return Err(ExchangeError::Limit("the nesting", MAX_DEPTH));
    }
    let mut children = Vec::new();
    loop {
        let mut item = match (rest.next(), parent) {
            (None, None) => break,
            (None, Some(parent)) => return Err(parent.unclear("has no `End`; was it cut off?")),
            (Some(item), Some(_)) if item.kind == "End" => break,
            (Some(item), None) if item.kind == "End" => return Err(item.unclear("ends nothing")),
            (Some(item), _) => item,
        };
        if COMPOSITES.contains(&item.kind) {
            item.children = children_of(Some(&item), rest, depth + 1)?;
        }
        children.push(item);
    }
    let are_alternatives = parent.is_some_and(|parent| parent.kind == "Or");
    Ok(if are_alternatives { children } else { last_in_each_slot(children) })
}

/// Of two siblings in one slot, the later replaces the earlier. Items under different parents never do.
fn last_in_each_slot(siblings: Vec<IssItem>) -> Vec<IssItem> {
    let mut taken = HashSet::new();
    let mut kept = Vec::new();
    for item in siblings.into_iter().flat_map(IssItem::one_for_each_clue).rev() {
        let is_replaced = match item.slot() {
            Some(slot) => !taken.insert(slot),
            None => false,
        };
        if !is_replaced {
            kept.push(item);
        }
    }
    kept.reverse();
    kept
}

fn without_containers(items: Vec<IssItem>) -> Vec<IssItem> {
    let mut flat = Vec::new();
    for item in items {
        if item.kind == "Container" {
            flat.extend(without_containers(item.children));
        } else {
            flat.push(item);
        }
    }
    flat
}
