//! The layout of one row a line.
//!
//! Rows wait here until it is clear where their grids end. [`table`] then cuts them into cells,
//! [`headings`] finds those that are no rows, [`stack`] divides the rest into [`block`]s, and
//! [`sheet`] finds the grids of a block among its empty cells.

mod block;
mod headings;
mod lists;
mod row;
mod sheet;
mod split;
mod stack;
mod table;
mod title;

use std::collections::VecDeque;

use super::divider::Divider;
use super::event::Event;
use super::options::ReadOptions;
use crate::grid::Shape;
pub(super) use lists::{is_empty_line, next_line, split_lists};
pub(super) use row::Row;
use stack::{End, Frame};

/// Grids that follow one another with no break are released once this many lines wait.
const MAX_WAITING: usize = 4 * Shape::MAX_SIDE;

#[derive(Default)]
pub(super) struct Rows {
    waiting: Vec<Row>,
    /// How many of them the last release left.
    left_over: usize,
    above: Divider,
    /// The width of the last row with content, and how many in a row have had it.
    width: usize,
    height: usize,
    frame: Frame,
}

type Out = VecDeque<Event>;

impl Rows {
    pub fn is_empty(&self) -> bool {
        self.height == 0
    }

    pub fn ruler(&mut self, text: &str) {
        self.above = Divider::ruler(text);
    }

    pub fn push(
        &mut self,
        mut row: Row,
        alone: Option<Shape>,
        options: &ReadOptions,
        out: &mut Out,
    ) {
        if row.has_content {
            if self.starts_another_size(&row) {
                self.close(false, options, out);
            }
            self.height = if row.width() == self.width { self.height + 1 } else { 1 };
            self.width = row.width();
        }
        (row.above, row.alone) = (std::mem::take(&mut self.above), alone);
        self.waiting.push(row);
        if self.waiting.len() >= MAX_WAITING.max(2 * self.left_over) {
            self.release(End::Overflow, options, out);
        }
    }

    /// Whether a row of quite another width follows an empty line, whole grids or whole puzzles.
    fn starts_another_size(&self, next: &Row) -> bool {
        let (old, new) = (self.width, next.width());
        let differs = old >= 4 && old.abs_diff(new) >= 2 && 4 * old.abs_diff(new) >= old.max(new);
        let last = || self.waiting.iter().rev().find(|row| row.has_content);
        differs
            && !self.is_empty()
            && last().is_some_and(|last| {
                let is_parted = self.above == Divider::EMPTY_LINE && !last.is_note;
                last.text.len() != next.text.len()
                    && (is_parted || self.height.is_multiple_of(old) || last.is_puzzle())
            })
    }

    pub fn empty_line(&mut self, options: &ReadOptions, out: &mut Out) {
        // In a file with an empty line after every row, trying at each would take quadratic time.
        if self.waiting.len() >= self.left_over + 4
            || self.waiting.len() > self.left_over && self.waiting.len() + 1 >= self.width
        {
            self.release(End::Pause, options, out);
        }
        self.frame.is_lost = false;
        if !self.above.is_break() {
            self.above = Divider::EMPTY_LINE;
        }
    }

    pub fn title(&mut self, mut row: Row, options: &ReadOptions, out: &mut Out) {
        let warning = row.warning();
        (row.is_title, row.has_content) = (true, false);
        self.waiting.push(row);
        self.release(End::Pause, options, out);
        (self.frame.is_lost, self.above) = (false, Divider::default());
        out.extend(warning.map(Event::Warning));
    }

    /// `among_lines` says that a puzzle on one line stands before or after these rows.
    pub fn close(&mut self, among_lines: bool, options: &ReadOptions, out: &mut Out) {
        if !self.waiting.is_empty() {
            self.release(if among_lines { End::AmongLines } else { End::Close }, options, out);
        }
        (self.frame.is_lost, self.above) = (false, Divider::default());
    }

    fn release(&mut self, end: End, options: &ReadOptions, out: &mut Out) {
        let used = self.frame.answer(&self.waiting, end, options, out);
        self.waiting.drain(..used);
        self.left_over = self.waiting.len();
        if !self.waiting.iter().any(|row| row.has_content) {
            self.height = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::format::read::testing::*;

    fn stack(
        grids: &[&str],
        separator: &str,
        blank: &str,
        above: impl Fn(usize) -> String,
    ) -> String {
        let grid = |(i, grid): (usize, &&str)| {
            above(i + 1) + &rows(grid, separator, blank).join("\n") + "\n"
        };
        grids.iter().enumerate().map(grid).collect()
    }

    #[test]
    fn a_frame_that_repeats_beats_a_reading_without_one() {
        let grids = [Q, P, Q, Q, P, P, Q, P, Q, P];
        for blank in ["", "0"] {
            assert_eq!(
                outline(&stack(&grids[..9], ",", blank, |k| format!("{k},,,,,,,,\n"))),
                grids[..9]
            );
            assert_eq!(
                outline(&stack(&grids[..9], ",", blank, |_| "1,2,3,4,5,6,7,8,9\n".into())),
                grids[..9]
            );
            assert_eq!(
                outline(&stack(&grids, ",", blank, |k| ",,,,,,,,\n".repeat((k > 1).into()))),
                grids
            );
        }
    }

    #[test]
    fn a_long_stack_is_released_in_step() {
        let grids = [Q, P, Q].repeat(500);
        for (separator, blank, between) in [
            (",", "", ""),
            (",", "", ",,,,,,,,\n"),
            ("", ".", "---------\n"),
            ("", "-", "---------\n"),
        ] {
            let text = stack(&grids, separator, blank, |k| between.repeat((k > 1).into()));
            let read = outline(&text);
            let wrong = read.iter().zip(&grids).position(|(read, grid)| read != grid);
            assert_eq!((read.len(), wrong), (grids.len(), None), "{between}");
        }
    }

    #[test]
    fn other_grids_settle_the_margins_of_one() {
        let margin = |grids: &[&str]| {
            stack(grids, ",", "", |_| "\n".into()).replace('\n', "\n,").replace("\n,\n", "\n\n")
        };
        assert_eq!(outline(&margin(&[Q])), ["invalid"]);
        assert_eq!(outline(&margin(&[Q, P, Q])), [Q, P, Q]);
    }

    #[test]
    fn one_empty_cell_that_ends_a_row_is_lost_unless_blanks_are_mixed() {
        let text = stack(&[P], ",", "0", |_| String::new());
        assert_eq!(outline(&text.replacen("0\n", "\n", 1)), ["invalid"]);
        assert_eq!(outline(&text.replacen("0\n", "\n", 1).replacen(",0,", ",,", 3)), [P]);
    }

    #[test]
    fn labels_never_make_up_for_a_lost_column() {
        let labelled =
            rows(P, ",", "0").into_iter().zip(0..).map(|(row, i)| format!("{i},{}\n", &row[2..]));
        assert_eq!(
            outline(&format!(",0,1,2,3,4,5,6,7\n{}", labelled.collect::<String>())),
            ["invalid"]
        );
    }

    #[test]
    fn a_top_value_alone_in_its_row_is_no_title_when_a_column_is_lost() {
        let eight: String = (1..=8).map(|value| format!(",,{value},,,,,\n")).collect();
        assert_eq!(outline(&format!("{eight},,,9,,,,\n")), ["invalid"]);
        assert_eq!(outline(&format!(",,,9,,,,\n{eight}")), ["invalid"]);
    }

    #[test]
    fn a_grid_that_may_be_8x8_or_9x9_gets_a_warning() {
        let diagonal = |width: usize| -> String {
            let row =
                |i: usize| format!("{}{}{}\n", ",".repeat(i - 1), 9 - i, ",".repeat(width - i));
            (1..=8).map(row).collect()
        };
        let cells = ["8", "7", "6", "5", "4", "3", "2", "1"].join("........");
        let (cells, tight, wide) = (cells.as_str(), diagonal(8), diagonal(9));
        let empty = ",,,,,,,,\n";
        assert_eq!(outline(&format!("{wide}{empty}{empty}")), [cells, "warning at 1"]);
        assert_eq!(outline(&format!("9,,,,,,,\n{tight}")), [cells, "warning at 1"]);
        assert_eq!(outline(&format!("{tight}9,,,,,,,\n")), [cells, "warning at 9"]);
        let as_9x9 = ["8", "7", "6", "5", "4", "3", "2", "1", ""].join(".........") + ".";
        let square = diagonal(10) + &",,,,,,,,,\n".repeat(2);
        assert_eq!(outline(&square), [as_9x9.as_str(), "warning at 1"]);
        // No 9x9 fits these.
        assert_eq!(outline(&wide), [cells]);
        assert_eq!(outline(&format!("10,,,,,,,\n{tight}")), [cells]);
    }

    #[test]
    fn a_stack_shows_its_side_by_its_first_grid_when_the_top_value_is_missing() {
        let grid = "1,,,3,4,\n3,,5,1,,\n,,3,4,5,1\n,,1,,2,\n2,3,,,,\n5,1,,2,,\n";
        let cells = "1..34.3.51....3451..1.2.23....51.2..";
        assert_eq!(outline(&format!("{grid},,,,,\n{grid}")), [cells; 2]);
    }

    #[test]
    fn a_box_size_above_the_rows_makes_them_one_grid() {
        let empty = format!("{}\n", ["-1"; 36].join("\t")).repeat(36);
        assert_eq!(outline(&empty), ["invalid"]);
        assert_eq!(outline(&format!("6\n1\n{empty}")), [".".repeat(36 * 36)]);
    }
}
