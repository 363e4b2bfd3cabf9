//! `sudoku-explain`: why a puzzle has the solutions that it has.

mod answer;
mod clauses;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::exit::{Command, Exit};
use super::flags::{self, FormulaFlags, PuzzleFlags};
use super::input::{self, Slot};
use super::printer::{Format, Printer};
use super::progress::Progress;
use super::record::{Explanation, Record, Status};
use super::{advice, terminal};
use crate::parallel::Budget;
use crate::parallel::ordered::{self, CHUNK_WEIGHT, Done, Job};
use crate::search::{Rivals, Search, SearchError};
use crate::solver::{Activity, Solver};
use answer::{Answer, Question};

const EPILOGUE: &str = "\
Examples:
  sudoku-explain show --format grid link.txt    # convert, with the rules as lines
  sudoku-explain candidates puzzle.sudoku       # where do the solutions differ?
  sudoku-explain redundant puzzle.sudoku        # which givens can go?
  sudoku-explain repair puzzle.sudoku           # which given is mistyped?
  sudoku-explain propagate --encoding minimal puzzle.sudoku
  sudoku-explain clauses puzzle.sudoku | less

Exit codes (with many puzzles, the highest):
  0  answered
  1  no solution (candidates, repair), not unique (redundant), or a contradiction (propagate)
  2  bad usage, bad input, a solver that is not installed, or a failed write
  3  undecided: time-out, or the solver gave up
  4  the solver crashed, or its answer is cut off or wrong";

/// Say why a Sudoku puzzle has no solution, one or several.
#[derive(clap::Parser)]
#[command(name = "sudoku-explain", version, after_help = EPILOGUE)]
pub(super) enum Args {
    /// Print each puzzle as it was read; with --format, convert it
    #[command(after_help = EPILOGUE)]
    Show(Flags),
    /// Print the values that each cell holds in some solution
    #[command(after_help = EPILOGUE)]
    Candidates(Flags),
    /// Print the givens of a unique puzzle that can each go alone and leave it unique
    #[command(after_help = EPILOGUE)]
    Redundant(Flags),
    /// Print the givens of an unsolvable puzzle whose removal makes it solvable
    #[command(after_help = EPILOGUE)]
    Repair(Flags),
    /// Print the pencil marks that unit propagation alone leaves under --encoding
    #[command(after_help = EPILOGUE)]
    Propagate(Flags),
    /// Print the formula in words, in labelled groups
    #[command(after_help = EPILOGUE)]
    Clauses(Flags),
}

#[derive(clap::Args)]
pub(super) struct Flags {
    /// Files of puzzles [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// How to print results [default: box on a terminal, line for one-line input, else grid]
    #[arg(long)]
    format: Option<Format>,

    /// A solver, named as for `run`; if it is repeated, the solvers race [default: builtin, which
    /// need not start anew for each call]
    #[arg(long, env = "SUDOKU_SOLVER", hide_env_values = true, help_heading = "Solver")]
    solver: Vec<String>,

    /// Give up on a puzzle after this time: 10, 500ms, 2m
    #[arg(long, value_name = "T", value_parser = flags::duration, help_heading = "Solver")]
    timeout: Option<Duration>,

    /// How many puzzles are worked on at once [default: the number of cores]
    #[arg(short, long, value_name = "N", value_parser = flags::jobs, help_heading = "Solver")]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    puzzles: PuzzleFlags,

    #[command(flatten)]
    formula: FormulaFlags,
}

impl Args {
    /// The question is `None` for `clauses`, which has no one answer for each puzzle.
    fn parts(&self) -> (Option<Question>, &Flags) {
        match self {
            Self::Show(flags) => (Some(Question::Show), flags),
            Self::Candidates(flags) => (Some(Question::Candidates), flags),
            Self::Redundant(flags) => (Some(Question::Redundant), flags),
            Self::Repair(flags) => (Some(Question::Repair), flags),
            Self::Propagate(flags) => (Some(Question::Propagate), flags),
            Self::Clauses(flags) => (None, flags),
        }
    }
}

impl Command for Args {
    fn lacks_input(&self) -> bool {
        self.parts().1.files.is_empty()
    }

    fn execute(self) -> anyhow::Result<Exit> {
        let (question, flags) = self.parts();
        let (files, options) =
            (input::or_just_stdin(flags.files.clone()), flags.puzzles.options()?);
        let slots = files.into_iter().flat_map(move |path| input::slots(path, options.clone()));
        match question {
            Some(question) => flags.answer_all(slots, question),
            None => clauses::print_all(slots, flags.formula.options(false), flags.format),
        }
    }
}

impl Flags {
    fn answer_all(
        &self,
        slots: impl Iterator<Item = anyhow::Result<Slot>> + Send + 'static,
        question: Question,
    ) -> anyhow::Result<Exit> {
        let mut named = flags::solvers(&self.solver)?.into_iter();
        let solver = named.next().unwrap_or_else(Solver::builtin);
        let search = Search {
            options: self.formula.options(false),
            timeout: self.timeout,
            rivals: Rivals::OnEveryPuzzle(named.collect()),
            activity: Activity::new(advice::warn_of_loss).into(),
            ..Search::new(solver)
        };
        let work = |jobs: Vec<Job<anyhow::Result<Slot>>>, budget: Budget, done: &Done<_>| {
            for Job { index, item: slot } in jobs {
                let puzzle = slot.as_ref().ok().and_then(Slot::puzzle);
                let answer = puzzle.map(|puzzle| question.answer(puzzle, &search, budget));
                done(Job { index, item: (slot, answer) });
            }
        };
        let (mut printer, mut exit) = (Printer::new(self.format)?, Exit::Yes);
        let (_progress, done) = Progress::counter(None, "puzzles");
        let jobs = flags::jobs_or_cores(self.jobs);
        ordered::run(
            slots,
            jobs,
            |_| CHUNK_WEIGHT / 4,
            work,
            |(slot, answer)| {
                done.fetch_add(1, Relaxed);
                let code = match slot {
                    Ok(slot) => self.report(&slot, question, answer, &search, &mut printer)?,
                    Err(error) => {
                        terminal::error(format_args!("{error:#}"));
                        Exit::BadInput
                    }
                };
                exit = exit.max(code);
                anyhow::Ok(())
            },
        )?;
        Ok(exit)
    }

    /// `answer` is `None` for a puzzle that could not be read.
    fn report(
        &self,
        slot: &Slot,
        question: Question,
        answer: Option<Result<Answer, SearchError>>,
        search: &Search,
        printer: &mut Printer,
    ) -> anyhow::Result<Exit> {
        let solver = search.solver.to_string();
        let failure = |status, exit, message| Answer {
            status,
            exit,
            message,
            explanation: Explanation::None,
        };
        let Answer { status, exit, message, explanation } = match answer {
            None => {
                let fault = slot.entry().err().filter(|_| !slot.repeats_an_error());
                failure(Status::Invalid, Exit::BadInput, fault.map(|error| error.to_string()))
            }
            Some(Ok(answer)) => {
                Answer { message: answer.message.map(|text| format!("{slot}: {text}")), ..answer }
            }
            Some(Err(error)) => {
                let (status, cause) = advice::explain_failure(&error, &solver, "", search.options);
                failure(status, (&error).into(), Some(format!("{slot}: {cause}")))
            }
        };
        let say = if matches!(status, Status::Invalid | Status::Error) {
            terminal::error
        } else {
            terminal::note
        };
        message.iter().for_each(say);
        let record = Record::about(slot, status);
        let has_rules = question == Question::Show && record.rules().next().is_some();
        if has_rules && matches!(self.format, Some(Format::Line | Format::Csv)) {
            terminal::warning(format_args!("{slot}: {}", advice::RULES_LEFT_OUT));
        }
        printer.print(&Record {
            solver: question.needs_solver().then_some(&solver),
            message: message.as_deref(),
            explanation: question.key().map(|key| (key, &explanation)),
            on_one_line: record.on_one_line && !has_rules,
            ..record
        })?;
        Ok(exit)
    }
}
