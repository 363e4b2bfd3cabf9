//! The search for the least row that can follow the rows so far.

use super::arrangement::{Arrangement, GivenRow, MAX_SIDE};
use crate::grid::Shape;

/// Takes each way to go on, and keeps those that give the least row.
pub(super) struct NextRow {
    side: usize,
    stack_width: usize,
    /// The least row so far. While a lesser one is being written into it, the rest is [`UNWRITTEN`].
    pub least: [u8; MAX_SIDE],
    /// The arrangements that give that row.
    pub ties: Vec<Arrangement>,
}

/// It is above every value.
const UNWRITTEN: u8 = u8::MAX;

impl NextRow {
    /// `ties` is only a buffer to reuse.
    pub fn new(shape: Shape, mut ties: Vec<Arrangement>) -> Self {
        ties.clear();
        Self { side: shape.side(), stack_width: shape.width(), least: [UNWRITTEN; MAX_SIDE], ties }
    }

    /// Tries the row under each order of the columns that the arrangement allows.
    pub fn offer(&mut self, arrangement: Arrangement, row: &GivenRow) {
        self.choose_stack(arrangement, row, 0);
    }

    /// Chooses the stack that begins at position `start`, and goes on from there.
    fn choose_stack(&mut self, arrangement: Arrangement, row: &GivenRow, start: usize) {
        if start == self.side {
            self.ties.push(arrangement);
            return;
        }
        let width = self.stack_width;
        // A stack's free columns come first, so it is free if its last column is.
        let is_free = |stack: &usize| arrangement.is_free(stack + width - 1);
        if !is_free(&start) {
            return self.choose_columns(arrangement, row, start, start + width);
        }
        let free_stacks = (start..self.side).step_by(width).take_while(is_free);
        let is_blank = |&stack: &usize| {
            (stack..stack + width).all(|position| arrangement.given_at(row, position) == 0)
        };
        // A blank stack is less than any other. It stays free, so any one will do.
        let blank_stack = free_stacks.clone().find(is_blank);
        for stack in free_stacks {
            if blank_stack.is_some_and(|blank| blank != stack) {
                continue;
            }
            let mut chosen = arrangement;
            for offset in 0..width {
                chosen.swap_columns(start + offset, stack + offset);
            }
            self.choose_columns(chosen, row, start, start + width);
        }
    }

    /// Chooses the columns from position `start` on, in the stack that ends before `end`, and goes on
    /// with the next stack.
    fn choose_columns(
        &mut self,
        mut arrangement: Arrangement,
        row: &GivenRow,
        start: usize,
        end: usize,
    ) {
        for position in start..end {
            if arrangement.is_free(position) {
                let mut free = (position..end).take_while(|&other| arrangement.is_free(other));
                let Some(blank) = free.find(|&other| arrangement.given_at(row, other) == 0) else {
                    return self.try_each_free_column(arrangement, row, position, end);
                };
                // A blank is less than any value. Its column stays free, so any one will do.
                arrangement.swap_columns(position, blank);
            }
            let value = arrangement.fix(row, position);
            let still_ties = self.write(position, value);
            if !still_ties {
                return;
            }
        }
        self.choose_stack(arrangement, row, end);
    }

    /// Each free column that is left in the stack has a given in this row. Their order may matter only
    /// in a later row, so each has to be tried at `position`.
    fn try_each_free_column(
        &mut self,
        arrangement: Arrangement,
        row: &GivenRow,
        position: usize,
        end: usize,
    ) {
        for other in (position..end).take_while(|&other| arrangement.is_free(other)) {
            let mut chosen = arrangement;
            chosen.swap_columns(position, other);
            let value = chosen.fix(row, position);
            let still_ties = self.write(position, value);
            if still_ties {
                self.choose_columns(chosen, row, position + 1, end);
            }
        }
    }

    /// Takes the next value of a row that so far equals the least one. Returns `false` if the row is
    /// now greater. If it is less, it becomes the least row.
    fn write(&mut self, position: usize, value: u8) -> bool {
        if value < self.least[position] {
            self.least[position] = value;
            self.least[position + 1..].fill(UNWRITTEN);
            self.ties.clear();
        }
        value == self.least[position]
    }
}
