//! What `run` says about each puzzle, and about all of them at the end.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Duration;

use super::progress::RunProgress;
use crate::cli::exit::Exit;
use crate::cli::message::Message;
use crate::cli::outcome::{Outcome, Summary};
use crate::cli::printer::Printer;
use crate::cli::printout::{CommandResult, Printout, RunAnswer, RunResult, SolutionCount, Status};
use crate::cli::{advice, terminal};
use crate::format::{Record, printable};
use crate::grid::Solution;
use crate::parallel::lock;
use crate::search::{Ending, Finding, Question, Search};
use crate::solver::Solver;

/// Turns each finding into output, messages and an exit code.
pub(super) struct Report<'a> {
    search: &'a Search,
    /// The names of the search's solvers. A `winner` is an index into these.
    solvers: Vec<String>,
    flags: ReportFlags,
    progress: RunProgress,
    output: Mutex<SharedPrinter>,
    totals: Mutex<Totals>,
}

/// What the command line says about the report.
pub(super) struct ReportFlags {
    pub question: Question,
    /// The flags that decide which puzzles a file holds. A command that we suggest repeats them.
    pub puzzle_arguments: Vec<String>,
}

struct SharedPrinter {
    printer: Printer,
    /// A write that failed while solutions were listed. It is returned with the puzzle's finding.
    failure: Option<anyhow::Error>,
}

#[derive(Default)]
struct Totals {
    summary: Summary,
    /// How many puzzles were searched.
    puzzles: u64,
    solutions: u64,
    /// A note on the first puzzle, for a person at a terminal. It is shown if no other follows.
    hint: Option<String>,
    winners: BTreeSet<usize>,
}

impl<'a> Report<'a> {
    pub fn new(
        search: &'a Search,
        flags: ReportFlags,
        printer: Printer,
        progress: RunProgress,
    ) -> Self {
        let solvers = search.solvers().iter().map(Solver::to_string).collect();
        let output = Mutex::new(SharedPrinter { printer, failure: None });
        Self { search, solvers, flags, progress, output, totals: Mutex::default() }
    }

    /// Takes each solution as it is found, and prints it under `--all`. It stops the search once a
    /// write has failed.
    pub fn solution(
        &self,
        record: &anyhow::Result<Record>,
        solution: &Solution,
        winner: usize,
    ) -> ControlFlow<()> {
        self.progress.add_solution();
        if !matches!(self.flags.question, Question::List(_)) {
            return ControlFlow::Continue(());
        }
        let Ok(record) = record else { return ControlFlow::Continue(()) };
        let mut output = lock(&self.output);
        if output.failure.is_none() {
            let answer = RunAnswer::Solutions(std::slice::from_ref(solution));
            let printout = Printout {
                record: Some(record),
                status: Status::Solved,
                message: None,
                result: self.result(answer, winner, None),
            };
            output.failure = output.printer.list(&printout).err();
        }
        if output.failure.is_none() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    /// Takes each record in input order, with its finding if its puzzle was searched.
    pub fn finding(
        &self,
        record: &anyhow::Result<Record>,
        finding: Option<&Finding>,
    ) -> anyhow::Result<()> {
        let mut totals = lock(&self.totals);
        let mut output = lock(&self.output);
        if let Some(failure) = output.failure.take() {
            return Err(failure);
        }
        let record = match record {
            Ok(record) => record,
            Err(error) => {
                totals.summary.add_bad_input(error);
                return Ok(());
            }
        };
        let outcome = match finding {
            Some(finding) => self.outcome_of_search(record, finding),
            None => outcome_without_search(record),
        };
        let status = outcome.status;
        let winner = finding.map_or(0, |finding| finding.winner);
        let ending = finding.and_then(|finding| finding.ending.as_ref().ok().copied());

        totals.summary.add(&outcome);
        totals.winners.insert(winner);
        if totals.puzzles == 0 {
            totals.hint = self.hint(record, status, ending);
        }
        if let Some(finding) = finding {
            totals.puzzles += 1;
            totals.solutions += finding.count;
        }
        self.progress.add_puzzle();

        let answer = finding.map_or(RunAnswer::Nothing, |finding| self.answer(finding, status));
        let printout = Printout {
            record: Some(record),
            status,
            message: outcome.message.as_ref(),
            result: self.result(answer, winner, ending),
        };
        match self.flags.question {
            Question::List(_) => output.printer.end_list(&printout),
            _ => output.printer.print(&printout),
        }
    }

    fn outcome_of_search(&self, record: &Record, finding: &Finding) -> Outcome {
        if let Err(error) = &finding.ending {
            return Outcome::failed(record, error, self.search, finding.winner, finding.count);
        }
        if finding.count == 0 {
            return Outcome::unsolvable(record).or_message(|| Message::plain_contradiction(record));
        }
        match self.flags.question {
            Question::Unique if finding.count == 1 => Outcome::yes(Status::Unique),
            Question::Unique => Outcome::no(Status::Multiple),
            Question::Count(_) => Outcome::yes(Status::Counted),
            Question::Solve | Question::List(_) => Outcome::yes(Status::Solved),
        }
    }

    fn answer<'r>(&self, finding: &'r Finding, status: Status) -> RunAnswer<'r> {
        if matches!(status, Status::Error | Status::Invalid) {
            return RunAnswer::Nothing;
        }
        match self.flags.question {
            Question::Solve | Question::Unique => RunAnswer::Solutions(&finding.samples),
            Question::Count(_) | Question::List(_) => RunAnswer::Count(SolutionCount {
                solutions: finding.count,
                is_complete: matches!(finding.ending, Ok(Ending::Exhausted | Ending::Certified)),
            }),
        }
    }

    /// `ending` is `None` unless the search has ended well.
    fn result<'r>(
        &'r self,
        answer: RunAnswer<'r>,
        winner: usize,
        ending: Option<Ending>,
    ) -> CommandResult<'r> {
        CommandResult::Run(RunResult {
            solver: &self.solvers[winner],
            question: self.flags.question,
            answer,
            certified: self.search.certifies.then_some(ending == Some(Ending::Certified)),
        })
    }

    /// What a puzzle's grid does not show, or how `sudoku-explain` could say more about it.
    fn hint(&self, record: &Record, status: Status, ending: Option<Ending>) -> Option<String> {
        match (status, ending) {
            (Status::Unique, Some(Ending::Certified)) => {
                Some("unique, by a proof that has been checked".into())
            }
            (Status::Unique, _) => Some("unique".into()),
            _ => advice::explaining_command(record, status, &self.flags.puzzle_arguments),
        }
    }

    /// Sums up on standard error, and returns the exit code.
    pub fn finish(self, wall_time: Duration) -> anyhow::Result<Exit> {
        let mut totals = lock(&self.totals);
        totals.summary.finish_output(&mut lock(&self.output).printer)?;
        if let Some(hint) = &totals.hint
            && totals.puzzles == 1
            && io::stderr().is_terminal()
        {
            terminal::note(hint);
        }
        let solver = self.names_of(&totals.winners);
        totals
            .summary
            .report_unshown(&format!("solver `{solver}`"), self.search.activity.dropouts());
        self.print_stats(&totals, &solver, wall_time);
        Ok(totals.summary.exit())
    }

    /// The names of the solvers that answered, or that of the first solver if none did.
    fn names_of(&self, winners: &BTreeSet<usize>) -> String {
        let names: Vec<_> = winners.iter().map(|&winner| self.solvers[winner].as_str()).collect();
        if names.is_empty() { self.solvers[0].clone() } else { names.join(", ") }
    }

    /// It prints nothing without `--stats`.
    fn print_stats(&self, totals: &Totals, solver: &str, wall_time: Duration) {
        let Some(stats) = &self.search.stats else { return };
        let stats = *lock(stats);
        let rows = [
            ("solver", printable(solver)),
            ("encoding", self.search.options.encoding.to_string()),
            ("puzzles", totals.puzzles.to_string()),
            ("solutions", totals.solutions.to_string()),
            ("formulas", stats.formulas.to_string()),
            ("variables", stats.vars.to_string()),
            ("clauses", stats.clauses.to_string()),
            ("solver time", format!("{:.6} s", stats.solving.as_secs_f64())),
            ("wall time", format!("{:.6} s", wall_time.as_secs_f64())),
        ];
        let mut table = String::new();
        for (name, value) in rows {
            let _ = writeln!(table, "{name:<12} {value}");
        }
        terminal::write_error_output(&table);
    }
}

/// A record is not searched if it has no puzzle, or if its stored solution fails `--check`.
fn outcome_without_search(record: &Record) -> Outcome {
    if let Err(error) = &record.entry {
        return Outcome::unreadable(record, error);
    }
    let message = record.mismatch.as_ref().map(|mismatch| Message::about(record, mismatch));
    Outcome { message, ..Outcome::no(Status::Mismatch) }
}
