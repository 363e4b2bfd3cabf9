//! `sudoku-dict lookup`.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use indicatif::HumanCount;

use crate::cli::exit::Exit;
use crate::cli::flags::{FieldsFlag, PuzzleFlags};
use crate::cli::input;
use crate::cli::message::Message;
use crate::cli::outcome::{Outcome, Summary};
use crate::cli::printer::{OutputFormat, Printer};
use crate::cli::printout::{CommandResult, Printout, Status};
use crate::cli::terminal;
use crate::dict::{Dictionary, LookupError, PuzzleQuery, WantedMatches};
use crate::format::{ReadOptions, Record};
use crate::grid::Solution;

const ONLY_CLASSIC: &str =
    "a dictionary holds classic grids only; solve a variant or another board with `run`";

#[derive(clap::Args)]
pub(in crate::cli) struct LookupArgs {
    /// A dictionary, or any list of full grids, such as the output of `run --all`
    #[arg(value_name = "DICT")]
    dictionary: PathBuf,

    /// Files of puzzles [default: standard input]
    #[arg(value_name = "PUZZLES")]
    files: Vec<PathBuf>,

    /// Print every match
    #[arg(long)]
    all: bool,

    /// How to print results [default: box on a terminal, line for one-line input, else grid]
    #[arg(long)]
    format: Option<OutputFormat>,

    #[command(flatten)]
    fields: FieldsFlag,

    #[command(flatten)]
    puzzles: PuzzleFlags,
}

impl LookupArgs {
    pub fn execute(self) -> anyhow::Result<Exit> {
        let files = input::or_stdin(self.files.clone())?;
        let mut options = self.puzzles.options()?;
        options.fields = self.fields.is_set_for(self.format)?;
        ensure!(options.rules.is_empty(), "{ONLY_CLASSIC}");
        for file in &files {
            let both = "the dictionary and the puzzles";
            input::ensure_one_stdin(file, Some(&self.dictionary), both)?;
        }
        let name = input::name(&self.dictionary);
        let dictionary = self.open_dictionary(&options)?;
        let side = dictionary.side();

        let mut summary = Summary::default();
        let mut queries = Vec::new();
        for record in input::all_records(files, options) {
            match record {
                Ok(record) => queries.push(PuzzleQuery::new(record, &dictionary)),
                Err(error) => summary.add_bad_input(&error),
            }
        }

        let mut printer = Printer::new(self.format)?;
        let wanted = if self.all { WantedMatches::All } else { WantedMatches::First };
        let list_match = |record: &Record, solution| list(&mut printer, record, &solution);
        let grid_count = match PuzzleQuery::look_up(&mut queries, dictionary, wanted, list_match) {
            Ok(grid_count) => grid_count,
            Err(error) if error.is::<LookupError>() => return Err(error.context(name)),
            Err(error) => return Err(error),
        };
        let absent = queries.iter().filter(|query| query.is_valid && !query.is_found).count();
        for query in queries {
            let outcome = if !query.is_valid {
                Outcome::invalid(explain_invalid(&query.record, side, &name))
            } else if query.is_found {
                Outcome::yes(Status::Found)
            } else {
                Outcome::no(Status::Absent)
            };
            summary.add(&outcome);
            if self.all {
                print_all_matches(query, &outcome, &mut printer)?;
            } else {
                print_first_match(query, &outcome, &mut printer)?;
            }
        }
        if absent > 0 {
            terminal::note(format_args!(
                "{absent} absent from the {} grids of {name}, which need not mean unsolvable: the \
                 cyclic method gives few of all grids (at 9x9, 13,436,928 of about 6.67e21). \
                 Use `run` to solve any puzzle.",
                HumanCount(grid_count),
            ));
        }
        summary.finish_output(&mut printer)?;
        Ok(summary.exit())
    }

    fn open_dictionary(&self, options: &ReadOptions) -> anyhow::Result<Dictionary> {
        // --layout, --column and --fields concern only the puzzles' files.
        let options = ReadOptions { layout: None, column: None, fields: false, ..options.clone() };
        let file = input::open(&self.dictionary)?;
        Dictionary::open(file, options).with_context(|| input::name(&self.dictionary))
    }
}

fn print_first_match(
    mut query: PuzzleQuery,
    outcome: &Outcome,
    printer: &mut Printer,
) -> anyhow::Result<()> {
    // Without --all, a query holds at most one match.
    let mut found = None;
    query.replay(|_, solution| {
        found = Some(solution);
        anyhow::Ok(())
    })?;
    printer.print(&printout(&query.record, outcome, found.as_ref()))
}

fn print_all_matches(
    mut query: PuzzleQuery,
    outcome: &Outcome,
    printer: &mut Printer,
) -> anyhow::Result<()> {
    query.replay(|record, solution| list(printer, record, &solution))?;
    printer.end_list(&printout(&query.record, outcome, None))
}

fn list(printer: &mut Printer, record: &Record, solution: &Solution) -> anyhow::Result<()> {
    printer.list(&printout(record, &Outcome::yes(Status::Found), Some(solution)))
}

fn printout<'a>(
    record: &'a Record,
    outcome: &'a Outcome,
    solution: Option<&'a Solution>,
) -> Printout<'a> {
    Printout {
        record: Some(record),
        status: outcome.status,
        message: outcome.message.as_ref(),
        result: CommandResult::Lookup(solution),
    }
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
