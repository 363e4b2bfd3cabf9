//! The clauses for cells and houses (Lynce and Ouaknine, "Sudoku as a SAT Problem", 2006).
//!
//! With all N³ variables open and at-most-one written pairwise, the classic rules take these:
//!
//! | Statement | Clauses | At 9x9 | From this encoding on |
//! | --- | --- | ---: | --- |
//! | Each cell has a value | N² | 81 | Minimal |
//! | No house has a value twice | 3N³(N - 1)/2 | 8,748 | Minimal |
//! | No cell has two values | N³(N - 1)/2 | 2,916 | Efficient |
//! | Each house has each value | 3N² | 243 | Extended |
//!
//! The reduced encoding states the same over only the variables that the givens leave open (Kwon
//! and Jain, "Optimized CNF Encoding for Sudoku Puzzles", 2006).

use super::Encoding;
use super::amo::Encoder;
use super::numbering::Variables;
use crate::grid::{Cell, Rules};
use crate::sat::{Flow, Lit, Var};

/// Each open cell has a value and only one. The minimal encoding leaves out the second part wherever a
/// house implies it.
pub(super) fn cells(
    rules: &Rules,
    variables: &Variables,
    encoding: Encoding,
    out: &mut Encoder,
) -> Flow {
    let mut lits = Vec::with_capacity(variables.board().value_count());
    let open_cells =
        variables.board().cells().filter(|cell| variables.settled()[cell.index()] == 0);
    for cell in open_cells {
        lits.clear();
        variables.for_each_open(cell, |_, lit| lits.push(lit));
        let is_taken = out.offer_exactly_one(&lits, encoding)?;
        if is_taken {
            continue;
        }
        let (row, column) = variables.board().place(cell);
        out.sink.label(format_args!("r{row}c{column} has a value"));
        out.at_least_one(&lits)?;
        if encoding.limits_cells_to_one_value() || rules.houses_of(cell).is_empty() {
            out.sink.label(format_args!("r{row}c{column} has at most one value"));
            out.at_most_one(&lits)?;
        }
    }
    Ok(())
}

/// No house has a value twice and, from the extended encoding on, each has every value.
pub(super) fn houses(
    rules: &Rules,
    variables: &Variables,
    encoding: Encoding,
    out: &mut Encoder,
) -> Flow {
    let mut places = Places::new(variables);
    // The labels number the houses of each kind from 1, as in "row 9" and then "column 1".
    let mut kind = "";
    let mut number = 0;
    for house in rules.houses() {
        number = if house.kind == kind { number + 1 } else { 1 };
        kind = house.kind;
        places.gather(house.cells.iter().copied());
        // Two givens clash. Their variables are settled, so only the empty clause can say so.
        if places.givens_clash {
            out.sink.label(format_args!("two givens in {kind} {number} clash"));
            out.at_least_one(&[])?;
        }
        for (value, lits) in rules.board().numbers().zip(places.by_value()) {
            let Some(lits) = lits else { continue };
            let is_taken = out.offer_exactly_one(lits, encoding)?;
            if is_taken {
                continue;
            }
            if encoding.puts_each_value_in_each_house() {
                out.sink.label(format_args!("{kind} {number} has the value {value}"));
                out.at_least_one(lits)?;
            }
            out.sink.label(format_args!("{kind} {number} has the value {value} at most once"));
            out.at_most_one(lits)?;
        }
    }
    Ok(())
}

/// The places that each value has in some cells of one house: their open variables, by value. One
/// buffer serves all houses in turn.
pub(super) struct Places<'a> {
    variables: &'a Variables,
    /// A row of N slots for each value, of which the first `counts[value - 1]` are in use.
    lits: Vec<Lit>,
    counts: Vec<usize>,
    /// For each value, whether it is given in these cells.
    is_given: Vec<bool>,
    /// Whether some value is given twice.
    givens_clash: bool,
}

impl<'a> Places<'a> {
    pub fn new(variables: &'a Variables) -> Self {
        let value_count = variables.board().value_count();
        Self {
            variables,
            lits: vec![Var::from_index(0).positive(); value_count * value_count],
            counts: vec![0; value_count],
            is_given: vec![false; value_count],
            givens_clash: false,
        }
    }

    /// Forgets the last cells, and takes these.
    pub fn gather(&mut self, cells: impl Iterator<Item = Cell>) {
        let value_count = self.counts.len();
        self.counts.fill(0);
        self.is_given.fill(false);
        self.givens_clash = false;
        for cell in cells {
            let given = self.variables.settled()[cell.index()];
            if given == 0 {
                self.variables.for_each_open(cell, |value, lit| {
                    let index = usize::from(value - 1);
                    self.lits[index * value_count + self.counts[index]] = lit;
                    self.counts[index] += 1;
                });
            } else {
                let is_given = &mut self.is_given[usize::from(given - 1)];
                self.givens_clash |= *is_given;
                *is_given = true;
            }
        }
    }

    /// For each value, the literals that would place it, or `None` if it is given in these cells.
    pub fn by_value(&self) -> impl Iterator<Item = Option<&[Lit]>> {
        let rows = self.lits.chunks_exact(self.counts.len());
        let in_use = rows.zip(&self.counts).map(|(row, &count)| &row[..count]);
        in_use.zip(&self.is_given).map(|(lits, &is_given)| if is_given { None } else { Some(lits) })
    }
}
