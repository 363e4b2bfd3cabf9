//! The items of ISS that concern the whole board. They may not stand within `Or`, `And` or `Replicate`.

use super::item::{IssItem, all_of};
use super::layout::IssLayout;
use crate::format::excerpt;
use crate::format::exchange::error::ExchangeError::{self, Malformed, Unsupported};
use crate::format::exchange::rule_list::RuleList;
use crate::grid::{Board, pattern};

/// The types without arguments, each with our rules that say the same.
const SWITCHES: [(&str, &[&str]); 9] = [
    ("AntiConsecutive", &["anti-consecutive"]),
    ("AntiKing", &["anti-king"]),
    ("AntiKnight", &["anti-knight"]),
    ("AntiTaxicab", &["anti-taxicab"]),
    ("DutchFlatmates", &["dutch-flatmates"]),
    ("GlobalEntropy", &["global-entropy"]),
    ("GlobalMod", &["global-modular"]),
    ("StrictKropki", &["non-consecutive", "negative-ratio"]),
    ("StrictXV", &["negative-xv"]),
];

/// The types that give no rule of their own: they are read with the layout, or change no solution.
const WITHOUT_RULES: [&str; 6] =
    ["Shape", "RegionSize", "Var", "NoBoxes", "Jigsaw", "SearchPriority"];

/// The other types that concern the whole board, but for those that are not supported.
const OTHER_TYPES: [&str; 7] = [
    "RegionSameValues",
    "Diagonal",
    "FullRankTies",
    "DisjointSets",
    "Windoku",
    "ConnectedValues",
    "Container",
];

/// The types whose meaning in ISS rests on rows, columns or boxes. For example, its `AntiKing` compares
/// only diagonal neighbours, and its `AntiConsecutive` also bans equal ones.
const NOT_FOR_RAW_BOARDS: [&str; 8] = [
    "AntiConsecutive",
    "AntiKing",
    "AntiTaxicab",
    "DisjointSets",
    "DutchFlatmates",
    "Jigsaw",
    "RegionSameValues",
    "Windoku",
];

/// The negative rules, each with the two types of mark of which it says that all are given.
const STRICT: [(&str, [&str; 2]); 2] =
    [("StrictKropki", ["WhiteDot", "BlackDot"]), ("StrictXV", ["X", "V"])];

pub(super) fn concerns_whole_board(item: &IssItem) -> bool {
    SWITCHES.iter().any(|(kind, _)| *kind == item.kind)
        || WITHOUT_RULES.contains(&item.kind)
        || OTHER_TYPES.contains(&item.kind)
        || is_unsupported(item)
}

fn is_unsupported(item: &IssItem) -> bool {
    matches!(item.kind, "Doppelganger" | "YinYang") || item.kind.starts_with("Chaos")
}

/// Finds the faults that lie in no single rule. The types that are not supported come first, since they
/// bring cells of their own, whose names would otherwise be reported as unknown.
pub(super) fn check(items: &[IssItem]) -> Result<(), ExchangeError> {
    if let Some(item) = items.iter().find(|item| is_unsupported(item)) {
        return Err(Unsupported(format!("`{}`", excerpt(item.kind))));
    }
    check_strict_marks(items)?;
    check_rank_ties(items)
}

/// Adds the rules of an item that concerns the whole board.
pub(super) fn add_rules_of(
    item: &IssItem,
    layout: &IssLayout,
    list: &mut RuleList,
) -> Result<(), ExchangeError> {
    check_suits_board(item, layout)?;
    if let Some((_, names)) = SWITCHES.iter().find(|(kind, _)| *kind == item.kind)
        && item.arguments.is_empty()
    {
        for name in *names {
            list.add(name, &[], &[])?;
        }
        return Ok(());
    }
    match (item.kind, &item.arguments[..]) {
        (kind, _) if WITHOUT_RULES.contains(&kind) => {}
        ("Diagonal", ["1"]) => list.add("diagonal+", &[], &[])?,
        ("Diagonal", ["-1"]) => list.add("diagonal-", &[], &[])?,
        ("FullRankTies", ["only-unclued"]) => {}
        ("FullRankTies", ["none"]) => list.add("no-rank-ties", &[], &[])?,
        ("FullRankTies", ["any"]) => list.add("rank-ties", &[], &[])?,
        ("DisjointSets", []) => layout.add_disjoint_sets(list)?,
        ("Windoku", []) => layout.add_windows(item, list)?,
        ("RegionSameValues", _) => layout.add_same_values(list)?,
        ("ConnectedValues", _) => connected_values(item, layout, list)?,
        _ => return Err(item.malformed()),
    }
    Ok(())
}

fn check_suits_board(item: &IssItem, layout: &IssLayout) -> Result<(), ExchangeError> {
    let board = &layout.board;
    if board.is_raw() && NOT_FOR_RAW_BOARDS.contains(&item.kind) {
        return Err(item.unclear("has no clear meaning on a `Raw` board"));
    }
    match item.kind {
        "AntiTaxicab" if board.numbers().contains(&0) => {
            Err(item.unclear("needs values that start at 1"))
        }
        "GlobalEntropy" => layout.check_has_thirds(item),
        _ => Ok(()),
    }
}

/// The arguments are the name of a group of cells, values that `_` joins, and perhaps how many cells
/// hold those values. A size of 0 states nothing.
fn connected_values(
    item: &IssItem,
    layout: &IssLayout,
    list: &mut RuleList,
) -> Result<(), ExchangeError> {
    let (name, values, size) = match item.arguments[..] {
        [name, values] | [name, values, ""] => (name, values, "0"),
        [name, values, size] => (name, values, size),
        _ => return Err(item.malformed()),
    };
    let group = layout.cells.group(name);
    let group = group.ok_or_else(|| item.unclear("names a group that no `Var` has added"))?;
    let values: Vec<i64> =
        values.split('_').map(|word| item.number(word)).collect::<Result<_, _>>()?;
    let size = item.number(size)? as usize;
    let places = group.places();
    let is_whole_board = group == layout.cells.board;
    list.add("connected", &values, if is_whole_board { &[] } else { &places })?;
    if size > places.len() {
        list.add_impossible(&places)?;
    } else if size > 0 {
        list.add_words("automaton", &counter(&values, size, &layout.board), &places)?;
    }
    Ok(())
}

/// The words of an automaton that accepts a line on which exactly `size` cells hold one of the values.
/// Its state is the number of such cells so far.
fn counter(values: &[i64], size: usize, board: &Board) -> Vec<String> {
    let mut counted = String::new();
    let mut others = String::new();
    for number in board.numbers() {
        let symbols = if values.contains(&number) { &mut counted } else { &mut others };
        symbols.push(pattern::symbol(number).into());
    }
    let mut words = vec![format!("end:{size}")];
    for count in 0..=size {
        if !others.is_empty() {
            words.push(format!("{count}>{count}:{others}"));
        }
        if count < size {
            words.push(format!("{count}>{}:{counted}", count + 1));
        }
    }
    words
}

/// A mark within `Or` may or may not hold, so it is unclear whether its cells count as marked.
fn check_strict_marks(items: &[IssItem]) -> Result<(), ExchangeError> {
    for (kind, marks) in STRICT {
        if let Some(strict) = all_of(kind, items).next()
            && has_within_or(items, &marks)
        {
            return Err(strict.unclear("cannot go with one of its marks inside `Or`"));
        }
    }
    Ok(())
}

/// Whether an item of one of these types stands within an `Or`, at any depth.
fn has_within_or(items: &[IssItem], kinds: &[&str]) -> bool {
    items.iter().any(|item| match item.kind {
        "Or" => has_any(&item.children, kinds),
        _ => has_within_or(&item.children, kinds),
    })
}

fn has_any(items: &[IssItem], kinds: &[&str]) -> bool {
    items.iter().any(|item| kinds.contains(&item.kind) || has_any(&item.children, kinds))
}

/// Fails if two `FullRankTies` disagree. A later one replaces an earlier sibling, so there are two only
/// if they stood in different containers.
fn check_rank_ties(items: &[IssItem]) -> Result<(), ExchangeError> {
    let all: Vec<&IssItem> = all_of("FullRankTies", items).collect();
    if all.windows(2).any(|pair| pair[0].arguments != pair[1].arguments) {
        return Err(Malformed("a text with two different `FullRankTies`".into()));
    }
    Ok(())
}
