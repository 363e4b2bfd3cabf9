//! What `run` says about each puzzle.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Duration;

use super::progress::RunProgress;
use crate::cli::advice::{self, MAX_FAILURES_SHOWN};
use crate::cli::exit::Exit;
use crate::cli::input::Slot;
use crate::cli::printer::Printer;
use crate::cli::record::{Count, Record, Status};
use crate::cli::terminal;
use crate::grid::Solution;
use crate::parallel::lock;
use crate::search::{Conclusion, Finding, Question, Search};
use crate::solver::Solver;

/// Turns each finding into output, messages and an exit code.
pub(super) struct Report<'a> {
    search: &'a Search,
    solvers: Vec<String>,
    question: Question,
    progress: RunProgress,
    /// The printer, and its first failure while it listed solutions.
    output: Mutex<(Printer, anyhow::Result<()>)>,
    totals: Mutex<Totals>,
}

#[derive(Default)]
struct Totals {
    exit: Exit,
    puzzles: u64,
    solutions: u64,
    failures: u64,
    /// What `sudoku-explain` could say about the first puzzle.
    hint: Option<String>,
    has_won: BTreeSet<usize>,
}

impl<'a> Report<'a> {
    pub fn new(
        search: &'a Search,
        question: Question,
        printer: Printer,
        progress: RunProgress,
    ) -> Self {
        let solvers = search.solvers().iter().map(Solver::to_string).collect();
        let output = Mutex::new((printer, Ok(())));
        Self { search, solvers, question, progress, output, totals: Mutex::default() }
    }

    fn record<'r>(&'r self, slot: &'r Slot, status: Status, winner: usize) -> Record<'r> {
        Record {
            solver: Some(&self.solvers[winner]),
            certified: self.search.certifies.then_some(false),
            ..Record::about(slot, status)
        }
    }

    pub fn solution(
        &self,
        slot: &anyhow::Result<Slot>,
        solution: &Solution,
        winner: usize,
    ) -> ControlFlow<()> {
        self.progress.add_solution();
        let (Question::List(_), Ok(slot)) = (self.question, slot) else {
            return ControlFlow::Continue(());
        };
        let (printer, result) = &mut *lock(&self.output);
        if result.is_ok() {
            let solutions = std::slice::from_ref(solution);
            *result =
                printer.list(&Record { solutions, ..self.record(slot, Status::Solved, winner) });
        }
        if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    pub fn finding(
        &self,
        slot: anyhow::Result<Slot>,
        finding: Option<Finding>,
    ) -> anyhow::Result<()> {
        let (totals, (printer, listed)) = (&mut *lock(&self.totals), &mut *lock(&self.output));
        std::mem::replace(listed, Ok(()))?;
        // A fault of a whole file has no place among the puzzles.
        let Ok(slot) = slot.inspect_err(|error| terminal::error(format_args!("{error:#}"))) else {
            totals.exit = totals.exit.max(Exit::BadInput);
            return Ok(());
        };
        let (status, exit, message) = self.describe(&slot, finding.as_ref());
        totals.exit = totals.exit.max(exit);
        if totals.puzzles == 0 {
            totals.hint = advice::explaining_command(&slot, status);
        }
        totals.failures += u64::from(status == Status::Error);
        match (&message, exit) {
            (Some(message), Exit::No | Exit::Undecided) => terminal::note(message),
            (Some(_), _) if status == Status::Error && totals.failures > MAX_FAILURES_SHOWN => {}
            (message, _) => message.iter().for_each(terminal::error),
        }
        let winner = finding.as_ref().map_or(0, |finding| finding.winner);
        totals.has_won.insert(winner);
        let mut record =
            Record { message: message.as_deref(), ..self.record(&slot, status, winner) };
        if let Some(finding) = &finding {
            (totals.puzzles, totals.solutions) =
                (totals.puzzles + 1, totals.solutions + finding.count);
            record.certified = record.certified.map(|_| finding.is_certified);
            match self.question {
                _ if matches!(status, Status::Error | Status::Invalid) => {}
                Question::Solve | Question::Unique => record.solutions = &finding.samples,
                _ => {
                    record.count =
                        Some(Count { solutions: finding.count, complete: finding.is_complete() })
                }
            }
        }
        self.progress.add_puzzle();
        if let Question::List(_) = self.question {
            printer.end_list(record)
        } else {
            printer.print(&record)
        }
    }

    fn describe(&self, slot: &Slot, finding: Option<&Finding>) -> (Status, Exit, Option<String>) {
        let Some(Finding { conclusion, count, winner, .. }) = finding else {
            let fault = slot.entry().err().filter(|_| !slot.repeats_an_error());
            return match &slot.mismatch {
                Some(cause) => (Status::Mismatch, Exit::No, Some(format!("{slot}: {cause}"))),
                None => (Status::Invalid, Exit::BadInput, fault.map(|error| error.to_string())),
            };
        };
        let error = match (conclusion, self.question) {
            (Err(error), _) => error,
            (Ok(Conclusion::Unsolvable), _) => {
                return (Status::Unsolvable, Exit::No, slot.explain_unsolvable());
            }
            (Ok(Conclusion::Unique), _) => return (Status::Unique, Exit::Yes, None),
            (Ok(Conclusion::Multiple), _) => return (Status::Multiple, Exit::No, None),
            (Ok(_), Question::Count(_)) => return (Status::Counted, Exit::Yes, None),
            (Ok(_), _) => return (Status::Solved, Exit::Yes, None),
        };
        let so_far = match count {
            0 => String::new(),
            1 => " after 1 solution".into(),
            count => format!(" after {count} solutions"),
        };
        let (status, cause) =
            advice::explain_failure(error, &self.solvers[*winner], &so_far, self.search.options);
        (status, error.into(), Some(format!("{slot}: {cause}")))
    }

    /// Sums up on standard error, and returns the exit code.
    pub fn finish(self, wall: Duration) -> Exit {
        let Totals { exit, puzzles, solutions, failures, hint, has_won } =
            std::mem::take(&mut *lock(&self.totals));
        hint.filter(|_| puzzles == 1 && io::stderr().is_terminal())
            .into_iter()
            .for_each(terminal::note);
        let winners: Vec<_> = has_won.iter().map(|&winner| &*self.solvers[winner]).collect();
        let solver = if winners.is_empty() { self.solvers[0].clone() } else { winners.join(", ") };
        if let more @ 1.. = failures.saturating_sub(MAX_FAILURES_SHOWN) {
            terminal::error(format_args!("{more} more failures of solver `{solver}`"));
        }
        if let more @ 1.. = self.search.activity.losses().saturating_sub(MAX_FAILURES_SHOWN) {
            terminal::warning(format_args!("a solver dropped out of {more} more races"));
        }
        let Some(totals) = self.search.stats.as_ref().map(|stats| *lock(stats)) else {
            return exit;
        };
        let rows = [
            ("solver", solver),
            ("encoding", self.search.options.encoding.to_string()),
            ("puzzles", puzzles.to_string()),
            ("solutions", solutions.to_string()),
            ("formulas", totals.formulas.to_string()),
            ("variables", totals.vars.to_string()),
            ("clauses", totals.clauses.to_string()),
            ("solver time", format!("{:.6} s", totals.solving.as_secs_f64())),
            ("wall time", format!("{:.6} s", wall.as_secs_f64())),
        ];
        terminal::write_error_output(
            &rows.map(|(name, value)| format!("{name:<12} {value}\n")).concat(),
        );
        exit
    }
}
