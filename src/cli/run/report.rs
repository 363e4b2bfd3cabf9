//! What `run` says about each puzzle.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Duration;

use super::progress::RunProgress;
use crate::cli::exit::Exit;
use crate::cli::message::Message;
use crate::cli::outcome::{Outcome, Summary};
use crate::cli::printer::Printer;
use crate::cli::printout::{Count, Printout, Status};
use crate::cli::{advice, terminal};
use crate::format::Record;
use crate::format::printable;
use crate::grid::Solution;
use crate::parallel::lock;
use crate::search::{Ending, Finding, Question, Search};
use crate::solver::Solver;

/// Turns each finding into output, messages and an exit code.
pub(super) struct Report<'a> {
    search: &'a Search,
    solvers: Vec<String>,
    question: Question,
    /// Those that decide which puzzles a file holds.
    flags: Vec<String>,
    pub shows_fields: bool,
    progress: RunProgress,
    /// The printer, and its first failure while it listed solutions.
    output: Mutex<(Printer, anyhow::Result<()>)>,
    totals: Mutex<Totals>,
}

#[derive(Default)]
struct Totals {
    summary: Summary,
    puzzles: u64,
    solutions: u64,
    /// For a person at a terminal: what the first puzzle's grid does not show, or what
    /// `sudoku-explain` could say about it.
    hint: Option<String>,
    has_won: BTreeSet<usize>,
}

impl<'a> Report<'a> {
    pub fn new(
        search: &'a Search,
        question: Question,
        printer: Printer,
        progress: RunProgress,
        flags: Vec<String>,
    ) -> Self {
        let solvers = search.solvers().iter().map(Solver::to_string).collect();
        let output = Mutex::new((printer, Ok(())));
        Self {
            search,
            solvers,
            question,
            flags,
            shows_fields: false,
            progress,
            output,
            totals: Mutex::default(),
        }
    }

    fn printout<'r>(&'r self, record: &'r Record, status: Status, winner: usize) -> Printout<'r> {
        Printout {
            solver: Some(&self.solvers[winner]),
            certified: self.search.certifies.then_some(false),
            fields: self.shows_fields.then_some(&record.fields),
            ..Printout::about(record, status)
        }
    }

    pub fn solution(
        &self,
        record: &anyhow::Result<Record>,
        solution: &Solution,
        winner: usize,
    ) -> ControlFlow<()> {
        self.progress.add_solution();
        let (Question::List(_), Ok(record)) = (self.question, record) else {
            return ControlFlow::Continue(());
        };
        let (printer, result) = &mut *lock(&self.output);
        if result.is_ok() {
            let solutions = std::slice::from_ref(solution);
            *result = printer
                .list(&Printout { solutions, ..self.printout(record, Status::Solved, winner) });
        }
        if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    pub fn finding(
        &self,
        record: &anyhow::Result<Record>,
        finding: Option<Finding>,
    ) -> anyhow::Result<()> {
        let (totals, (printer, listed)) = (&mut *lock(&self.totals), &mut *lock(&self.output));
        std::mem::replace(listed, Ok(()))?;
        let Ok(record) = record.as_ref().map_err(|error| totals.summary.add_bad_input(error))
        else {
            return Ok(());
        };
        let outcome = self.outcome(record, finding.as_ref());
        totals.summary.add(&outcome);
        let Outcome { status, message, .. } = outcome;
        let ending = finding.as_ref().and_then(|finding| finding.ending.as_ref().ok().copied());
        let is_certified = ending == Some(Ending::Certified);
        if totals.puzzles == 0 {
            totals.hint = match (status, is_certified) {
                (Status::Unique, true) => Some("unique, by a proof that has been checked".into()),
                (Status::Unique, false) => Some("unique".into()),
                _ => advice::explaining_command(record, status, &self.flags),
            };
        }
        let winner = finding.as_ref().map_or(0, |finding| finding.winner);
        totals.has_won.insert(winner);
        let mut printout =
            Printout { message: message.as_ref(), ..self.printout(record, status, winner) };
        if let Some(finding) = &finding {
            (totals.puzzles, totals.solutions) =
                (totals.puzzles + 1, totals.solutions + finding.count);
            printout.certified = printout.certified.map(|_| is_certified);
            match self.question {
                _ if matches!(status, Status::Error | Status::Invalid) => {}
                Question::Solve | Question::Unique => printout.solutions = &finding.samples,
                _ => {
                    let complete = ending >= Some(Ending::Exhausted);
                    printout.count = Some(Count { solutions: finding.count, complete });
                }
            }
        }
        self.progress.add_puzzle();
        if let Question::List(_) = self.question {
            printer.end_list(printout)
        } else {
            printer.print(&printout)
        }
    }

    fn outcome(&self, record: &Record, finding: Option<&Finding>) -> Outcome {
        let Some(Finding { ending, count, winner, .. }) = finding else {
            if let Err(error) = &record.entry {
                return Outcome::unreadable(record, error);
            }
            let message = record.mismatch.as_ref().map(|cause| Message::about(record, cause));
            return Outcome { message, ..Outcome::no(Status::Mismatch) };
        };
        match (ending, self.question, count) {
            (Err(error), ..) => Outcome::failed(record, error, self.search, *winner, *count),
            (_, _, 0) => {
                let outcome = Outcome::unsolvable(record);
                Outcome {
                    message: outcome.message.or_else(|| Message::plain_contradiction(record)),
                    ..outcome
                }
            }
            (_, Question::Unique, 1) => Outcome::yes(Status::Unique),
            (_, Question::Unique, _) => Outcome::no(Status::Multiple),
            (_, Question::Count(_), _) => Outcome::yes(Status::Counted),
            _ => Outcome::yes(Status::Solved),
        }
    }

    /// Sums up on standard error, and returns the exit code.
    pub fn finish(self, wall: Duration) -> anyhow::Result<Exit> {
        let Totals { mut summary, puzzles, solutions, hint, has_won } =
            std::mem::take(&mut *lock(&self.totals));
        summary.finish_output(&mut lock(&self.output).0)?;
        if let (Some(hint), 1, true) = (hint, puzzles, io::stderr().is_terminal()) {
            terminal::note(hint);
        }
        let winners: Vec<_> = has_won.iter().map(|&winner| &*self.solvers[winner]).collect();
        let solver = if winners.is_empty() { self.solvers[0].clone() } else { winners.join(", ") };
        summary.report_unshown(&format!("solver `{solver}`"), self.search.activity.losses());
        let Some(totals) = self.search.stats.as_ref().map(|stats| *lock(stats)) else {
            return Ok(summary.exit());
        };
        let rows = [
            ("solver", printable(&solver)),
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
        Ok(summary.exit())
    }
}
