//! `sudoku-dict lookup`.

use std::io::{BufReader, Read, Seek, Write};
use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};
use indicatif::HumanCount;
use tempfile::SpooledTempFile;

use crate::cli::exit::Exit;
use crate::cli::flags::PuzzleFlags;
use crate::cli::input::{self, Slot};
use crate::cli::printer::{Format, Printer};
use crate::cli::record::{Record, Status};
use crate::cli::terminal;
use crate::dict::{Dictionary, LookupError};
use crate::format::ReadOptions;
use crate::grid::{Puzzle, Solution, Value};

/// A puzzle's matches wait for its turn in memory up to this size, and beyond it on disk.
const MATCHES_IN_MEMORY: usize = 1 << 18;

#[derive(clap::Args)]
pub(super) struct Args {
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
    format: Option<Format>,

    #[command(flatten)]
    puzzles: PuzzleFlags,
}

/// A puzzle's place in the output.
struct Query {
    slot: Slot,
    /// Why it is not looked up.
    fault: Option<String>,
    count: u64,
    /// The matches that are not printed yet, as little-endian values.
    held: SpooledTempFile,
}

impl Args {
    pub fn execute(self) -> anyhow::Result<Exit> {
        let (files, options) = (input::or_just_stdin(self.files.clone()), self.puzzles.options()?);
        let both_stdin =
            input::is_stdin(&self.dictionary) && files.iter().any(|path| input::is_stdin(path));
        ensure!(!both_stdin, "the dictionary and the puzzles cannot both be standard input");
        let name = input::name(&self.dictionary);
        // The layout and the column describe the puzzles' files.
        let of_dictionary = ReadOptions { layout: None, column: None, ..options.clone() };
        let dictionary = Dictionary::open(input::open(&self.dictionary)?, of_dictionary)
            .context(name.clone())?;

        let (mut exit, mut queries) = (Exit::Yes, Vec::new());
        for slot in files.into_iter().flat_map(|path| input::slots(path, options.clone())) {
            match slot {
                Ok(slot) => queries.push(Query::new(slot, &dictionary, &name)),
                Err(error) => {
                    terminal::error(format_args!("{error:#}"));
                    exit = Exit::BadInput;
                }
            }
        }
        let mut printer = Printer::new(self.format)?;
        let grids = self.scan(dictionary, &mut queries, &mut printer).map_err(|error| {
            if error.is::<LookupError>() { error.context(name.clone()) } else { error }
        })?;
        let absent =
            queries.iter().filter(|query| query.fault.is_none() && query.count == 0).count();
        for query in queries {
            exit = exit.max(self.answer(query, &mut printer)?);
        }
        if absent > 0 {
            terminal::note(format_args!(
                "{absent} absent from the {} grids of {name}, which need not mean unsolvable: the \
                 cyclic method gives few of all grids (at 9x9, 13,436,928 of about 6.67e21). \
                 Use `run` to solve any puzzle.",
                HumanCount(grids),
            ));
        }
        Ok(exit)
    }

    fn scan(
        &self,
        dictionary: Dictionary,
        queries: &mut [Query],
        printer: &mut Printer,
    ) -> anyhow::Result<u64> {
        let first_is_sound = queries.first().is_some_and(|query| query.fault.is_none());
        let mut sound: Vec<_> = queries
            .iter_mut()
            .filter(|query| query.fault.is_none())
            .filter_map(|Query { slot, count, held, .. }| {
                Some((slot.puzzle()?, &*slot, count, held))
            })
            .collect();
        let puzzles: Vec<&Puzzle> = sound.iter().map(|query| query.0).collect();
        dictionary.scan(&puzzles, |place, values| {
            let (puzzle, slot, count, held) = &mut sound[place];
            **count += 1;
            if **count > 1 && !self.all {
                return Ok(());
            }
            let solutions = &[check(puzzle, values.to_vec())?];
            if self.all && place == 0 && first_is_sound {
                return printer.list(&Record { solutions, ..Record::about(slot, Status::Found) });
            }
            let bytes: Vec<u8> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
            held.write_all(&bytes).context("cannot write to a temporary file")
        })
    }

    fn answer(
        &self,
        Query { slot, fault, count, mut held }: Query,
        printer: &mut Printer,
    ) -> anyhow::Result<Exit> {
        let (status, exit) = match (&fault, count) {
            (Some(_), _) => (Status::Invalid, Exit::BadInput),
            (None, 0) => (Status::Absent, Exit::No),
            (None, _) => (Status::Found, Exit::Yes),
        };
        fault.iter().filter(|_| !slot.repeats_an_error()).for_each(terminal::error);
        let record = || Record { message: fault.as_deref(), ..Record::about(&slot, status) };
        let mut solutions = Vec::new();
        if let Some(puzzle) = slot.puzzle() {
            let mut bytes = vec![0; 2 * puzzle.shape().area()];
            let grids = held.stream_position()? / bytes.len() as u64;
            held.rewind()?;
            let mut held = BufReader::new(held);
            for _ in 0..grids {
                held.read_exact(&mut bytes)?;
                let values =
                    bytes.chunks_exact(2).map(|pair| Value::from_le_bytes([pair[0], pair[1]]));
                solutions.push(check(puzzle, values.collect())?);
                if self.all {
                    printer
                        .list(&Record { solutions: &std::mem::take(&mut solutions), ..record() })?;
                }
            }
        }
        if self.all {
            printer.end_list(record())?
        } else {
            printer.print(&Record { solutions: &solutions, ..record() })?
        }
        Ok(exit)
    }
}

impl Query {
    fn new(slot: Slot, dictionary: &Dictionary, name: &str) -> Self {
        let fault = match slot.entry().map(|entry| entry.puzzle.shape()) {
            Err(error) => Some(error.to_string()),
            Ok(shape) if dictionary.suits(shape) => None,
            Ok(shape) => Some(format!(
                "{slot}: the puzzle is {0}x{0} with {shape} boxes, and the {1}x{1} grids of {name} are not; \
                 check --box, or build a dictionary with --box {shape}",
                shape.side(),
                dictionary.side(),
            )),
        };
        Self { slot, fault, count: 0, held: SpooledTempFile::new(MATCHES_IN_MEMORY) }
    }
}

fn check(puzzle: &Puzzle, values: Vec<Value>) -> anyhow::Result<Solution> {
    Solution::check(puzzle, values).map_err(|fault| {
        anyhow!("the dictionary is corrupt or has another box shape: in a grid that fits the givens, {fault}")
    })
}
