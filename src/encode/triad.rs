//! Helper variables for the segments in which a box meets a line.
//!
//! A *triad* says that a value lies in a segment. A line has exactly one true triad per value, and
//! so has a box in each direction. When a box confines a value to one segment, unit propagation
//! makes that triad true and clears the rest of the line, and likewise the other way round. That
//! is the rule of locked candidates. The idea is from Dillon's tdoku.
//!
//! There are at most N²(W + H) helpers: a segment with one open variable is its own triad.

use super::amo::Constraints;
use super::numbering::Numbering;
use super::rules::Places;
use crate::grid::Cell;
use crate::sat::{Flow, Lit};

pub(super) fn triads(numbering: &Numbering, out: &mut Constraints) -> Flow {
    let shape = numbering.shape();
    chutes(numbering, shape.height(), |row, column| shape.cell(row, column), out)?;
    chutes(numbering, shape.width(), |column, row| shape.cell(row, column), out)
}

/// Encodes the bands or the stacks. Such a chute has `lines` lines, and as many boxes.
fn chutes(
    numbering: &Numbering,
    lines: usize,
    cell_at: impl Fn(usize, usize) -> Cell,
    out: &mut Constraints,
) -> Flow {
    let side = numbering.shape().side();
    let length = side / lines;
    // A segment that is one cell or a whole line says nothing new.
    if lines == 1 || length == 1 {
        return Ok(());
    }
    let mut places = Places::new(numbering);
    for first_line in (0..side).step_by(lines) {
        // For each value, the triads of each line and then of each box.
        let mut groups = vec![Vec::new(); side * 2 * lines];
        for line in 0..lines {
            for block in 0..lines {
                places.gather((0..length).map(|i| cell_at(first_line + line, block * length + i)));
                for (groups, lits) in groups.chunks_mut(2 * lines).zip(places.by_value()) {
                    if let Some(lits @ [_, ..]) = lits {
                        let triad = define(lits, out)?;
                        groups[line].push(triad);
                        groups[lines + block].push(triad);
                    }
                }
            }
        }
        // A group is empty when its value is given, or when the house's own clause is empty too.
        for group in groups.iter().filter(|group| !group.is_empty()) {
            out.at_least_one(group)?;
            out.at_most_one(group)?;
        }
    }
    Ok(())
}

/// A literal that is true exactly when one of `lits` is.
fn define(lits: &[Lit], out: &mut Constraints) -> Flow<Lit> {
    if let &[only] = lits {
        return Ok(only);
    }
    let triad = out.helper()?;
    lits.iter().try_for_each(|&lit| out.sink.clause(&[!lit, triad]))?;
    out.sink.clause(&[&[!triad], lits].concat())?;
    Ok(triad)
}
