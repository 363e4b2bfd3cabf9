//! The `link` format: a line for each puzzle, which is its link or else a status.

use super::writer::Writer;
use crate::cli::record::{Record, Status};
use crate::format::link;
use crate::grid::Puzzle;

#[derive(Default)]
pub(super) struct Link {
    /// Why the first puzzle that has no link has none.
    fault: Option<String>,
}

impl Writer for Link {
    fn result(&mut self, out: &mut String, record: &Record) {
        // A model whose puzzle is not known is only a full grid.
        let full = || {
            record.solutions.first().and_then(|grid| Puzzle::new(grid.shape(), grid.values()).ok())
        };
        let puzzle = if record.status == Status::Invalid {
            None
        } else {
            record.puzzle.cloned().or_else(full)
        };
        match puzzle.map(|puzzle| link(&puzzle, record.metadata, record.only_solution().as_deref()))
        {
            Some(Ok(link)) => *out += &link,
            Some(Err(error)) => {
                self.fault.get_or_insert(format!("puzzle {}: {error}", record.index));
                *out += Status::Invalid.word();
            }
            None => *out += record.status.word(),
        }
        out.push('\n');
    }

    fn list(&mut self, out: &mut String, record: &Record, is_first: bool) {
        if is_first {
            self.result(out, record);
        }
    }

    fn end_list(&mut self, _: &mut String, _: &Record) {}

    fn loss(&self) -> Option<String> {
        self.fault.clone()
    }
}
