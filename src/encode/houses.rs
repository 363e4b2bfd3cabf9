//! The clauses for cells and houses.

use super::Encoding;
use super::amo::Encoder;
use super::numbering::Numbering;
use crate::grid::{Cell, Rules};
use crate::sat::{Flow, Lit, Var};

/// Each open cell has a value and, in all but the minimal encoding, only one.
pub(super) fn cells(numbering: &Numbering, encoding: Encoding, out: &mut Encoder) -> Flow {
    let mut lits = Vec::with_capacity(numbering.shape().side());
    for cell in numbering.shape().cells().filter(|cell| numbering.settled()[cell.index()] == 0) {
        lits.clear();
        numbering.for_each_open(cell, |_, lit| lits.push(lit));
        let (row, column) = numbering.shape().row_and_column(cell);
        let (row, column) = (row + 1, column + 1);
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
    numbering: &Numbering,
    encoding: Encoding,
    out: &mut Encoder,
) -> Flow {
    let mut places = Places::new(numbering);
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
            if encoding.puts_each_value_in_each_house() {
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
    numbering: &'a Numbering,
    /// A row of N slots for each value, of which the first `counts[value - 1]` are in use.
    lits: Vec<Lit>,
    counts: Vec<usize>,
    given: Vec<bool>,
    clash: bool,
}

impl<'a> Places<'a> {
    pub fn new(numbering: &'a Numbering) -> Self {
        let side = numbering.shape().side();
        Self {
            numbering,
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
            match usize::from(self.numbering.settled()[cell.index()]).checked_sub(1) {
                Some(index) => self.clash |= std::mem::replace(&mut self.given[index], true),
                None => self.numbering.for_each_open(cell, |value, lit| {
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
