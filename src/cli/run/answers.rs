//! What `run` says about each puzzle.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::meter::Meter;
use crate::cli::exit::Exit;
use crate::cli::input::Slot;
use crate::cli::printer::Printer;
use crate::cli::record::{Count, Record, Status};
use crate::cli::{flags, terminal};
use crate::encode::EncodeOptions;
use crate::parallel::lock;
use crate::search::{End, Opening, Outcome, Search, SearchError, Stats};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Solve,
    Unique,
    Count,
    All,
}

/// Turns each search into output, messages and an exit code.
pub(super) struct Answers<'a> {
    search: &'a Search,
    mode: Mode,
    limit: u64,
    printer: Printer,
    meter: Meter,
    pub exit: Exit,
    puzzles: u64,
    solutions: u64,
}

impl<'a> Answers<'a> {
    pub fn new(search: &'a Search, mode: Mode, limit: u64, printer: Printer, meter: Meter) -> Self {
        Self { search, mode, limit, printer, meter, exit: Exit::Yes, puzzles: 0, solutions: 0 }
    }

    pub fn give(
        &mut self,
        slot: anyhow::Result<Slot>,
        opening: Option<Opening>,
    ) -> anyhow::Result<()> {
        let error = match (&slot, opening) {
            (Ok(slot), Some(opening)) => return self.answer(slot, opening),
            (Ok(slot @ Slot { mismatch: Some(cause), .. }), None) => {
                let message = format!("{slot}: {cause}");
                terminal::note(&message);
                self.exit = self.exit.max(Exit::No);
                return self.print(Record {
                    message: Some(&message),
                    ..Record::about(slot, Status::Mismatch)
                });
            }
            (Ok(slot), None) => slot.entry().err().map_or(String::new(), |error| error.to_string()),
            (Err(error), _) => format!("{error:#}"),
        };
        let is_news = !slot.as_ref().is_ok_and(Slot::repeats_an_error);
        let message = is_news.then_some(&*error).inspect(|error| terminal::error(error));
        self.exit = self.exit.max(Exit::BadInput);
        // A fault of a whole file has no place among the puzzles.
        let Ok(slot) = &slot else { return Ok(()) };
        self.print(Record { message, ..Record::about(slot, Status::Invalid) })
    }

    fn answer(&mut self, slot: &Slot, opening: Opening) -> anyhow::Result<()> {
        let outcome = self.finish(slot, opening)?;
        let (status, exit, message) = self.judge(slot, &outcome);
        self.exit = self.exit.max(exit);
        self.puzzles += 1;
        self.solutions += outcome.count;
        if let Some(message) = &message {
            if matches!(exit, Exit::No | Exit::Undecided) {
                terminal::note(message)
            } else {
                terminal::error(message)
            }
        }
        let counts = matches!(self.mode, Mode::Count | Mode::All);
        let count =
            Count { solutions: outcome.count, complete: matches!(outcome.end, Ok(End::Exhausted)) };
        let is_fault = matches!(status, Status::Error | Status::Invalid);
        self.print(Record {
            solutions: if counts || is_fault { &[] } else { &outcome.samples },
            count: (counts && !is_fault).then_some(count),
            message: message.as_deref(),
            ..Record::about(slot, status)
        })
    }

    fn print(&mut self, record: Record) -> anyhow::Result<()> {
        self.meter.add_puzzle();
        let solver = self.search.solver.to_string();
        let record = Record { solver: Some(&solver), ..record };
        if self.mode == Mode::All {
            self.printer.end_list(record)
        } else {
            self.printer.print(&record)
        }
    }

    /// Completes the search, and lists its solutions if that was asked for.
    fn finish(&mut self, slot: &Slot, opening: Opening) -> anyhow::Result<Outcome> {
        let solver = self.search.solver.to_string();
        let lists = self.mode == Mode::All;
        let output = Mutex::new((&mut self.printer, Ok(())));
        let outcome = self.search.finish(opening, self.limit, &|solution| {
            self.meter.add_solution();
            if !lists {
                return ControlFlow::Continue(());
            }
            let (printer, result) = &mut *lock(&output);
            if result.is_ok() {
                let solutions = std::slice::from_ref(solution);
                *result = printer.list(&Record {
                    solutions,
                    solver: Some(&solver),
                    ..Record::about(slot, Status::Solved)
                });
            }
            if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        output.into_inner().unwrap_or_else(PoisonError::into_inner).1.map(|()| outcome)
    }

    fn judge(&self, slot: &Slot, outcome: &Outcome) -> (Status, Exit, Option<String>) {
        let error = match (&outcome.end, outcome.count, self.mode) {
            (Err(error), ..) => error,
            (_, 0, _) => return (Status::Unsolvable, Exit::No, slot.explain_unsolvable()),
            (_, 1, Mode::Unique) => return (Status::Unique, Exit::Yes, None),
            (_, _, Mode::Unique) => return (Status::Multiple, Exit::No, None),
            (_, _, Mode::Count) => return (Status::Counted, Exit::Yes, None),
            (_, _, Mode::Solve | Mode::All) => return (Status::Solved, Exit::Yes, None),
        };
        let so_far = match outcome.count {
            0 => String::new(),
            1 => " after 1 solution".into(),
            count => format!(" after {count} solutions"),
        };
        let (status, cause) = match error {
            SearchError::TimedOut => {
                (Status::Unknown, format!("{error}{so_far}; a longer --timeout may decide it"))
            }
            SearchError::GaveUp => {
                (Status::Unknown, format!("solver `{}` gave up{so_far}", self.search.solver))
            }
            SearchError::TooLarge(error) => {
                let options = EncodeOptions { compact: true, ..self.search.options };
                (Status::Invalid, flags::explain_too_large(error, options))
            }
            _ => (Status::Error, error.to_string()),
        };
        (status, error.into(), Some(format!("{slot}: {cause}")))
    }

    pub fn report_stats(&self, wall: Duration) {
        let Some(totals) = self.search.stats.as_ref().map(Stats::totals) else { return };
        let rows = [
            ("solver", self.search.solver.to_string()),
            ("encoding", self.search.options.encoding.to_string()),
            ("puzzles", self.puzzles.to_string()),
            ("solutions", self.solutions.to_string()),
            ("formulas", totals.formulas.to_string()),
            ("variables", totals.vars.to_string()),
            ("clauses", totals.clauses.to_string()),
            ("solver time", format!("{:.6} s", totals.solving.as_secs_f64())),
            ("wall time", format!("{:.6} s", wall.as_secs_f64())),
        ];
        terminal::write_error_output(
            &rows.map(|(name, value)| format!("{name:<12} {value}\n")).concat(),
        );
    }
}
