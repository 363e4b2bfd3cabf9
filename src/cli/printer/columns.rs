//! The values that the `json` and `csv` formats write alike.

use std::collections::{HashMap, HashSet};

use crate::cli::printout::{Printout, Propagated, Rated};
use crate::format::{INPUT_PREFIX, Symbols, push_line, push_puzzle_line};
use crate::grid::{Board, Puzzle, Value};

fn line(board: &Board, values: &[Value], symbols: &Symbols) -> String {
    let mut line = String::new();
    push_line(&mut line, board, values, symbols);
    line
}

pub(super) fn puzzle_line(printout: &Printout) -> Option<String> {
    let mut line = String::new();
    push_puzzle_line(&mut line, printout.puzzle()?, &printout.symbols());
    Some(line)
}

pub(super) fn solution_lines(printout: &Printout) -> impl Iterator<Item = String> {
    let symbols = printout.symbols();
    printout.solutions().iter().map(move |grid| line(grid.board(), grid.values(), &symbols))
}

pub(super) fn marks_line(puzzle: &Puzzle, symbols: &Symbols) -> String {
    line(puzzle.board(), &puzzle.marks(), symbols)
}

pub(super) fn canonical_line(form: &Puzzle) -> String {
    line(form.board(), &form.givens(), &Symbols::default())
}

/// `score`, `depth` and `givens`, each with its number. JSON and CSV spell those alike.
pub(super) fn rating_numbers(rated: Option<&Rated>) -> [(&'static str, Option<String>); 3] {
    [
        ("score", rated.map(|rated| rated.rating.score.to_string())),
        ("depth", rated.map(|rated| rated.rating.depth.to_string())),
        ("givens", rated.map(|rated| rated.givens.to_string())),
    ]
}

pub(super) fn propagated_line(propagated: &Propagated, symbols: &Symbols) -> String {
    match propagated {
        Propagated::Solved(grid) => line(grid.board(), &grid.givens(), symbols),
        Propagated::Open(marks) => marks_line(marks, symbols),
    }
}

/// The same names, changed so that none is in `taken` or occurs twice. If `status` is taken, fields of
/// that name become `input_status`, `input2_status` and so on.
pub(super) fn distinct_names(names: &[&str], taken: &[&str]) -> Vec<String> {
    let mut used: HashSet<String> = taken.iter().map(|&name| name.into()).collect();
    // A field that is called `input_status` keeps that name, so no name ever gets two prefixes.
    let written: HashSet<&str> = names.iter().copied().collect();
    // A number, and not a further prefix for each repeat, keeps a thousand equal names short.
    let mut last_numbers = HashMap::new();
    let mut distinct = Vec::new();
    for &own_name in names {
        let number = last_numbers.entry(own_name).or_insert(0);
        let mut name = own_name.to_owned();
        while used.contains(&name) || (name != own_name && written.contains(name.as_str())) {
            *number += 1;
            name = match *number {
                1 => format!("{INPUT_PREFIX}_{own_name}"),
                _ => format!("{INPUT_PREFIX}{number}_{own_name}"),
            };
        }
        used.insert(name.clone());
        distinct.push(name);
    }
    distinct
}
