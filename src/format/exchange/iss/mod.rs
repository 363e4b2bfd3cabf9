//! The text of the Interactive Sudoku Solver (ISS): a run of `.Type~argument~argument`.
//!
//! [`item`] parses the text into a tree. [`layout`] builds the board, from what [`shape`] says of its
//! size and [`cells`] of its extra cells. [`global`] reads the items about the whole board.
//! [`composite`] expands `Or`, `And` and `Replicate`, and hands each item about some cells to [`local`],
//! which leaves clues outside the grid to [`outside`], some sums to [`sums`] and [`lunchbox`], and
//! tables, patterns and automata to [`keyed`].
//! [`short_killer`] turns a killer on one line into such a text.
//!
//! The meanings follow ISS's solver, and not its help page. Where it would refuse a text because the
//! meaning is unclear, so do we.

mod cells;
mod composite;
mod global;
mod item;
mod keyed;
mod keys;
mod layout;
mod local;
mod lunchbox;
mod outside;
mod pattern;
mod reader;
mod shape;
pub(crate) mod short_killer;
mod sums;

use super::error::ExchangeError;
use super::rule_list::RuleList;
use crate::grid::{Board, Puzzle, Rule};
use composite::Expander;
use layout::IssLayout;

/// Whether a line is ISS's text: it starts with a dot, and has a tilde or a type such as `AntiKnight`.
pub(crate) fn is_text(text: &str) -> bool {
    let Some(rest) = text.trim_start().strip_prefix('.') else { return false };
    // A killer whose first cell points down and to the right starts with a dot too.
    if short_killer::is_in(text) {
        return false;
    }
    starts_with_type(rest) || rest.contains('~') || matches!(rest.trim(), "Or" | "And")
}

/// Whether the text starts with a name such as `NoBoxes`, which is among the shortest types that take no
/// tilde. A grid of letters does not, since it keeps to one case.
fn starts_with_type(text: &str) -> bool {
    let word = text.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    word.starts_with(char::is_uppercase)
        && word.len() > 5
        && word.matches(char::is_lowercase).count() >= 3
}

/// `grid` is a plain grid that stood beside the text.
pub(crate) fn read(text: &str, grid: Option<&Puzzle>) -> Result<Puzzle, ExchangeError> {
    let text: String = text.split_whitespace().collect();
    let items = item::parse(&text)?;
    global::check(&items)?;
    let layout = IssLayout::of(&items, grid)?;

    let mut list = RuleList::new(&layout.board);
    layout.add_regions(&mut list)?;
    let mut expander = Expander::new(&layout);
    for item in &items {
        if global::concerns_whole_board(item) {
            global::add_rules_of(item, &layout, &mut list)?;
        } else {
            list.rules.extend(expander.rules_of(item)?);
        }
    }

    let mut puzzle = match grid {
        Some(grid) => moved_to(&layout.board, grid)?,
        None => Puzzle::empty_on(&layout.board),
    };
    let mut rules = Vec::new();
    for rule in list.rules {
        if is_given(&rule, &puzzle) {
            puzzle.keep_only(rule.cells[0], &rule.numbers);
        } else {
            rules.push(rule);
        }
    }
    Ok(puzzle.with_parsed_rules(rules)?)
}

/// The grid's candidates and rules on a board of its size, which may have other boxes and extra cells.
fn moved_to(board: &Board, grid: &Puzzle) -> Result<Puzzle, ExchangeError> {
    if board == grid.board() {
        return Ok(grid.clone());
    }
    let mut puzzle = Puzzle::empty_on(board).with_rules(grid.variant_rules())?;
    for (cell, values) in board.cells().zip(grid.pencil_marks()) {
        let numbers: Vec<i64> = values.into_iter().map(i64::from).collect();
        puzzle.keep_only(cell, &numbers);
    }
    Ok(puzzle)
}

/// Whether the rule can become a given or pencil marks. One with a value that the board lacks stays a
/// rule, so that its error names the value.
fn is_given(rule: &Rule, puzzle: &Puzzle) -> bool {
    let values = puzzle.board().numbers();
    rule.name() == "candidates" && rule.numbers.iter().all(|value| values.contains(value))
}
