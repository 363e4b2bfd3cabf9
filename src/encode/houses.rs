//! The clauses for cells and houses.

use super::Encoding;
use super::amo::Encoder;
use super::numbering::Variables;
use crate::grid::{Cell, Rules};
use crate::sat::{Flow, Lit, Var};

/// Each open cell has a value and, in all but the minimal encoding, only one.
pub(super) fn cells(variables: &Variables, encoding: Encoding, out: &mut Encoder) -> Flow {
    let mut lits = Vec::with_capacity(variables.shape().side());
    for cell in variables.shape().cells().filter(|cell| variables.settled()[cell.index()] == 0) {
        lits.clear();
        variables.for_each_open(cell, |_, lit| lits.push(lit));
        if out.offer_exactly_one(&lits, encoding)? {
            continue;
        }
        let (row, column) = variables.shape().place(cell);
        out.sink.label(format_args!("r{row}c{column} has a value"));
        out.at_least_one(&lits)?;
        if encoding.limits_cells_to_one_value() {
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
    let (mut kind, mut number) = ("", 0);
    rules.houses().try_for_each(|house| {
        number = if std::mem::replace(&mut kind, house.kind) == kind { number + 1 } else { 1 };
        places.gather(house.cells.iter().copied());
        // Two givens clash. Their variables are settled, so only the empty clause can say so.
        if places.clash {
            out.sink.label(format_args!("two givens in {kind} {number} clash"));
            out.at_least_one(&[])?;
        }
        for (value, lits) in (1..).zip(places.by_value()) {
            let Some(lits) = lits else { continue };
            if out.offer_exactly_one(lits, encoding)? {
                continue;
            } else if encoding.puts_each_value_in_each_house() {
                out.sink.label(format_args!("{kind} {number} has the value {value}"));
                out.at_least_one(lits)?;
            }
            out.sink.label(format_args!("{kind} {number} has the value {value} at most once"));
            out.at_most_one(lits)?;
        }
        Ok(())
    })
}

/// The open variables of some cells of one house, sorted by value.
pub(super) struct Places<'a> {
    variables: &'a Variables,
    /// A row of N slots for each value, of which the first `counts[value - 1]` are in use.
    lits: Vec<Lit>,
    counts: Vec<usize>,
    given: Vec<bool>,
    clash: bool,
}

impl<'a> Places<'a> {
    pub fn new(variables: &'a Variables) -> Self {
        let side = variables.shape().side();
        Self {
            variables,
            lits: vec![Var::from_index(0).positive(); side * side],
            counts: vec![0; side],
            given: vec![false; side],
            clash: false,
        }
    }

    pub fn gather(&mut self, cells: impl Iterator<Item = Cell>) {
        let side = self.counts.len();
        self.counts.fill(0);
        self.given.fill(false);
        self.clash = false;
        for cell in cells {
            match usize::from(self.variables.settled()[cell.index()]).checked_sub(1) {
                Some(index) => self.clash |= std::mem::replace(&mut self.given[index], true),
                None => self.variables.for_each_open(cell, |value, lit| {
                    let index = usize::from(value - 1);
                    self.lits[index * side + self.counts[index]] = lit;
                    self.counts[index] += 1;
                }),
            }
        }
    }

    /// For each value, the literals that would place it, or `None` if it is given in these cells.
    pub fn by_value(&self) -> impl Iterator<Item = Option<&[Lit]>> {
        let rows = self.lits.chunks_exact(self.counts.len());
        let rows = rows.zip(&self.counts).zip(&self.given);
        rows.map(|((row, &count), &given)| (!given).then(|| &row[..count]))
    }
}
