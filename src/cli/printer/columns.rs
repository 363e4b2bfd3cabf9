//! The values that the `json` and `csv` formats write alike.

use std::collections::{HashMap, HashSet};

use crate::cli::printout::{Printout, Propagated};
use crate::format::{Field, Symbols, push_line, push_puzzle_line};
use crate::grid::{Puzzle, Shape, Value};

fn line(shape: Shape, values: &[Value], symbols: &Symbols) -> String {
    let mut line = String::new();
    push_line(&mut line, shape, values, symbols);
    line
}

pub(super) fn puzzle_line(printout: &Printout) -> Option<String> {
    let mut line = String::new();
    push_puzzle_line(&mut line, printout.puzzle()?, &printout.symbols());
    Some(line)
}

pub(super) fn solution_lines(printout: &Printout) -> impl Iterator<Item = String> {
    let symbols = printout.symbols();
    printout.solutions().iter().map(move |grid| line(grid.shape(), grid.values(), &symbols))
}

pub(super) fn marks_line(puzzle: &Puzzle, symbols: &Symbols) -> String {
    line(puzzle.shape(), &puzzle.marks(), symbols)
}

pub(super) fn propagated_line(propagated: &Propagated, symbols: &Symbols) -> String {
    match propagated {
        Propagated::Solved(grid) => line(grid.shape(), &grid.givens(), symbols),
        Propagated::Open(marks) => marks_line(marks, symbols),
    }
}

/// The input's fields, each under a name that neither `taken` nor an earlier field has. If `status`
/// is taken, fields of that name become `input_status`, `input2_status` and so on.
pub(super) fn with_distinct_names<'a>(
    fields: &'a [(String, Field)],
    taken: &[&str],
) -> Vec<(String, &'a Field)> {
    let mut used: HashSet<String> = taken.iter().map(|&name| name.into()).collect();
    // A number, and not a further prefix for each repeat, keeps a thousand equal names short.
    let mut last_numbers = HashMap::new();
    let mut renamed = Vec::new();
    for (own_name, value) in fields {
        let number = last_numbers.entry(own_name).or_insert(0);
        let mut name = own_name.clone();
        while used.contains(&name) {
            *number += 1;
            name = match *number {
                1 => format!("input_{own_name}"),
                _ => format!("input{number}_{own_name}"),
            };
        }
        used.insert(name.clone());
        renamed.push((name, value));
    }
    renamed
}
