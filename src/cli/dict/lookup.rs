//! `sudoku-dict lookup`.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use indicatif::HumanCount;

use crate::cli::exit::Exit;
use crate::cli::flags::PuzzleFlags;
use crate::cli::input;
use crate::cli::message::Message;
use crate::cli::outcome::{Outcome, Summary};
use crate::cli::printer::{OutputFormat, Printer};
use crate::cli::printout::{Printout, Status};
use crate::cli::terminal;
use crate::dict::{Dictionary, LookupError, Query};
use crate::format::ReadOptions;
use crate::format::Record;
use crate::grid::Solution;

const ONLY_CLASSIC: &str = "a dictionary holds classic grids only; solve a variant with `run`";

#[derive(clap::Args)]
pub(in crate::cli) struct LookupArgs {
    /// A dictionary, or any list of full grids, such as the output of `run --all`
    #[arg(value_name = "DICT")]
    dictionary: PathBuf,

    /// Files of puzzles [default: standard input]
    #[arg(value_name = "PUZZLES")]
    pub files: Vec<PathBuf>,

    /// Print every match
    #[arg(long)]
    all: bool,

    /// How to print results [default: box on a terminal, line for one-line input, else grid]
    #[arg(long)]
    format: Option<OutputFormat>,

    #[command(flatten)]
    puzzles: PuzzleFlags,
}

impl LookupArgs {
    pub fn execute(self) -> anyhow::Result<Exit> {
        let (files, options) = (input::or_stdin(self.files.clone())?, self.puzzles.options()?);
        ensure!(options.rules.is_empty(), "{ONLY_CLASSIC}");
        for file in &files {
            input::ensure_one_stdin(
                file,
                Some(&self.dictionary),
                "the dictionary and the puzzles",
            )?;
        }
        let name = input::name(&self.dictionary);
        // The layout and the column describe the puzzles' files.
        let of_dictionary = ReadOptions { layout: None, column: None, ..options.clone() };
        let dictionary = Dictionary::open(input::open(&self.dictionary)?, of_dictionary)
            .context(name.clone())?;

        let mut summary = Summary::default();
        let mut queries = Vec::new();
        for record in input::all_records(files, options) {
            match record {
                Ok(record) => queries.push(Query::new(record, &dictionary)),
                Err(error) => summary.add_bad_input(&error),
            }
        }
        let mut printer = Printer::new(self.format)?;
        let side = dictionary.side();
        let on_first = |record: &Record, solution| list(&mut printer, record, solution);
        let grids =
            Query::look_up(&mut queries, dictionary, self.all, on_first).map_err(|error| {
                if error.is::<LookupError>() { error.context(name.clone()) } else { error }
            })?;
        let absent = queries.iter().filter(|query| query.is_valid && !query.is_found).count();
        for query in queries {
            let outcome = match (query.is_valid, query.is_found) {
                (false, _) => Outcome::invalid(explain_invalid(&query.slot, side, &name)),
                (true, false) => Outcome::no(Status::Absent),
                (true, true) => Outcome::yes(Status::Found),
            };
            summary.add(&outcome);
            self.print(query, outcome, &mut printer)?;
        }
        if absent > 0 {
            terminal::note(format_args!(
                "{absent} absent from the {} grids of {name}, which need not mean unsolvable: the \
                 cyclic method gives few of all grids (at 9x9, 13,436,928 of about 6.67e21). \
                 Use `run` to solve any puzzle.",
                HumanCount(grids),
            ));
        }
        summary.finish_output(&mut printer)?;
        Ok(summary.exit())
    }

    fn print(
        &self,
        mut query: Query,
        outcome: Outcome,
        printer: &mut Printer,
    ) -> anyhow::Result<()> {
        let mut solutions = Vec::new();
        query.replay(|record, solution| {
            if self.all {
                return list(printer, record, solution);
            }
            solutions.push(solution);
            Ok(())
        })?;
        let (message, solutions) = (outcome.message.as_ref(), &solutions[..]);
        let printout =
            Printout { message, solutions, ..Printout::about(&query.slot, outcome.status) };
        if self.all { printer.end_list(printout) } else { printer.print(&printout) }
    }
}

fn list(printer: &mut Printer, record: &Record, solution: Solution) -> anyhow::Result<()> {
    printer.list(&Printout { solutions: &[solution], ..Printout::about(record, Status::Found) })
}

/// Why the record's puzzle cannot be looked up in a dictionary of this side.
fn explain_invalid(record: &Record, side: usize, dictionary: &str) -> Message {
    let puzzle = match &record.entry {
        Ok(entry) => &entry.puzzle,
        Err(error) => return Message::unreadable(record, error),
    };
    if !puzzle.is_classic() {
        return Message::about(record, ONLY_CLASSIC);
    }
    let shape = puzzle.shape();
    let own_side = shape.side();
    let cause = format!(
        "the puzzle is {own_side}x{own_side} with {shape} boxes, and the {side}x{side} grids of \
         {dictionary} are not; check --box, or build a dictionary with --box {shape}"
    );
    Message::about(record, cause)
}
