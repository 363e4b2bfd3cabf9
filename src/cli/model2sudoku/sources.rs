//! Finding the puzzle and the numbering that a model is of. A solver's output states neither.

use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, ensure};

use crate::cli::flags::PuzzleFlags;
use crate::cli::input;
use crate::cli::message::Message;
use crate::cli::outcome::Outcome;
use crate::encode::{ModelError, Numbering, Preamble, StatedNumbering, carried_by};
use crate::format::{Entry, ReadOptions, Record, SharedPath, Symbols};
use crate::grid::{Puzzle, Shape};
use crate::intake::source::FileRecords;
use crate::sat::{Model, Payload, PayloadError};

/// For a model that fails though `--box` gives its shape.
const PUZZLE_ADVICE: &str =
    "a bare formula may need --puzzle FILE, and a compact one --compact too";

/// For a model that fails with the shape that was worked out from it.
const SHAPE_ADVICE: &str = "\
a bare formula of a Latin square or a jigsaw needs --box or --puzzle FILE, and a compact one \
--compact --puzzle FILE";

/// For a model from which no shape could be worked out.
const GRID_ADVICE: &str = "\
with --box or --puzzle FILE the fault can be named, and a compact formula needs --compact --puzzle FILE";

/// For a model that fails in a numbering that was given as an expression.
const EXPRESSION_ADVICE: &str = "\
check --numbering, in which r, c and d count from 1; the side is that of --box or --puzzle, or else 9";

/// What the command line says about every model.
pub(super) struct PuzzleSources {
    /// An expression in `--numbering`, or else the one that the formula of `--puzzle` records, or else
    /// that of the flags.
    numbering: StatedNumbering,
    /// The record of `--puzzle`. It has a puzzle, to which `--rule` has been added.
    record: Option<Record>,
    /// `--box`, `--symbols` and `--rule`.
    options: ReadOptions,
    /// Those of the record, or else of `--symbols`, or else the default ones.
    symbols: Symbols,
}

/// All that is needed to turn one model into a grid, and to print that.
pub(super) struct Decoding<'a> {
    pub numbering: &'a StatedNumbering,
    pub puzzle: ModelPuzzle<'a>,
    pub symbols: &'a Symbols,
}

/// The puzzle that a model's grid has to solve, by where it was found.
pub(super) enum ModelPuzzle<'a> {
    /// `--puzzle` names it. If the model carries a puzzle too, the grid has to solve both.
    Named { puzzle: &'a Puzzle, carried: Option<&'a Puzzle> },
    /// The model spells it in further variables.
    Carried(&'a Puzzle),
    /// The empty grid with the rules of `--rule` and `--clauses`.
    OnlyRules(Puzzle),
    /// Any classic grid will do. Without `--box`, its shape is worked out from the model.
    Unknown { shape: Option<Shape> },
}

impl ModelPuzzle<'_> {
    pub fn known(&self) -> Option<&Puzzle> {
        match self {
            Self::Named { puzzle, .. } | Self::Carried(puzzle) => Some(puzzle),
            Self::OnlyRules(puzzle) => Some(puzzle),
            Self::Unknown { .. } => None,
        }
    }
}

/// The puzzle that a model spells, with `--rule` added.
pub(super) struct CarriedPuzzle {
    payload: Payload,
    puzzle: Puzzle,
    symbols: Symbols,
}

impl PuzzleSources {
    /// Tries each source of a puzzle in turn: `--puzzle`, the model itself, and `--rule`.
    ///
    /// `last_carried` keeps a carried puzzle from one call to the next, since all models of one formula
    /// spell the same.
    pub fn find<'a>(
        &'a self,
        model: &Model,
        last_carried: &'a mut Option<CarriedPuzzle>,
    ) -> Result<Decoding<'a>, Outcome> {
        let carried = self.carried_puzzle(model, last_carried)?;
        let puzzle = if let Some(puzzle) = self.named_puzzle() {
            ModelPuzzle::Named { puzzle, carried: carried.map(|carried| &carried.puzzle) }
        } else if let Some(carried) = carried {
            ModelPuzzle::Carried(&carried.puzzle)
        } else if !self.options.rules.is_empty() {
            ModelPuzzle::OnlyRules(self.empty_grid_with_rules(model)?)
        } else {
            ModelPuzzle::Unknown { shape: self.options.shape }
        };
        // The symbols that the model spells are used only in place of the default ones.
        let symbols = match carried {
            Some(carried) if self.symbols == Symbols::default() => &carried.symbols,
            _ => &self.symbols,
        };
        Ok(Decoding { numbering: &self.numbering, puzzle, symbols })
    }

    fn carried_puzzle<'a>(
        &self,
        model: &Model,
        last: &'a mut Option<CarriedPuzzle>,
    ) -> Result<Option<&'a CarriedPuzzle>, Outcome> {
        // Only a formula in the standard numbering carries its puzzle.
        if self.numbering != StatedNumbering::STANDARD {
            return Ok(None);
        }
        let Some(payload) = Payload::find(model).map_err(bad_payload)? else { return Ok(None) };
        let carried = match last.take() {
            Some(same) if same.payload == payload => same,
            _ => {
                let (puzzle, symbols) = carried_by(&payload).map_err(bad_payload)?;
                CarriedPuzzle { payload, puzzle: self.with_rules(&puzzle)?, symbols }
            }
        };
        let carried = last.insert(carried);
        let shape = carried.puzzle.shape();
        if self.options.shape.is_some_and(|stated| stated != shape) {
            let cause = format!("the puzzle in the model has {shape} boxes, and --box differs");
            return Err(Outcome::invalid(Message::without_location(cause)));
        }
        Ok(Some(carried))
    }

    fn empty_grid_with_rules(&self, model: &Model) -> Result<Puzzle, Outcome> {
        let shape = match self.options.shape {
            Some(shape) => shape,
            // Without --box, the shape to which the rules apply is known only from the grid.
            None => {
                let grid = self.numbering.decode(model, None);
                grid.map_err(|error| self.fault_with_advice(model, &error))?.shape()
            }
        };
        self.with_rules(&Puzzle::empty(shape))
    }

    fn with_rules(&self, puzzle: &Puzzle) -> Result<Puzzle, Outcome> {
        let with_rules = self.options.rules.added_to(puzzle);
        with_rules.map_err(|error| Outcome::invalid(Message::without_location(error)))
    }

    /// For a model that gave no grid, which may be because the flags do not match its formula.
    pub fn fault_with_advice(&self, model: &Model, error: &ModelError) -> Outcome {
        let cause = match self.advice(model, error) {
            Some(advice) => format!("{error}; {advice}"),
            None => error.to_string(),
        };
        Outcome::solver_fault(Message::without_location(cause))
    }

    fn advice(&self, model: &Model, error: &ModelError) -> Option<&'static str> {
        let shape = self.named_puzzle().map(Puzzle::shape).or(self.options.shape);
        let StatedNumbering::Named(numbering) = self.numbering else {
            return Some(EXPRESSION_ADVICE);
        };
        let (other_numbering, advice) = match numbering {
            Numbering::Standard => (Numbering::Decimal, "it fits --numbering decimal"),
            Numbering::Decimal => (Numbering::Standard, "it fits --numbering standard"),
            Numbering::Compact => {
                (Numbering::Decimal, "it fits --numbering decimal, without --compact")
            }
        };
        if other_numbering.decode(model, shape).is_ok() {
            Some(advice)
        } else if matches!(error, ModelError::CutOff(_)) {
            None
        } else if self.record.is_some() {
            Some("check that --puzzle, --index and --compact match the formula")
        } else if shape.is_some() {
            Some(PUZZLE_ADVICE)
        } else if matches!(error, ModelError::NoGrid(_)) {
            Some(GRID_ADVICE)
        } else {
            Some(SHAPE_ADVICE)
        }
    }

    pub fn record(&self) -> Option<&Record> {
        self.record.as_ref()
    }

    /// The puzzle of `--puzzle`.
    pub fn named_puzzle(&self) -> Option<&Puzzle> {
        self.record()?.puzzle()
    }

    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// How many symbols `--symbols` has.
    pub fn stated_symbol_count(&self) -> Option<usize> {
        self.options.symbols.as_ref().map(Symbols::count)
    }
}

/// Reading the command line. `numbering` is that of the flags.
impl PuzzleSources {
    /// For a command without `--puzzle`.
    pub fn from_flags(flags: &PuzzleFlags, numbering: StatedNumbering) -> anyhow::Result<Self> {
        ensure!(numbering != Numbering::Compact.into(), "--compact needs --puzzle FILE");
        let options = flags.options_in(numbering.clone())?;
        // Flags that do not fit the box are refused before any model is read.
        if let Some(shape) = numbering.shape(options.shape) {
            numbering.on_grid(shape)?;
            options.rules.added_to(&Puzzle::empty(shape))?;
        }
        let symbols = options.symbols.clone().unwrap_or_default();
        Ok(Self { numbering, record: None, options, symbols })
    }

    /// For `--puzzle`, which names a formula that `sudoku2cnf` wrote, or else a file of puzzles.
    pub fn from_file(
        path: &Path,
        index: Option<u64>,
        wants_fields: bool,
        flags: &PuzzleFlags,
        numbering: StatedNumbering,
    ) -> anyhow::Result<Self> {
        let mut text = input::text(path)?;
        let preamble = Preamble::read(&mut text).with_context(|| input::name(path))?;
        if preamble.is_of_formula()
            && let Some((puzzle, recorded_numbering)) = preamble.puzzle()
        {
            // We write no formula in an expression, so then the model is of another formula.
            let numbering =
                if numbering.is_expression() { numbering } else { recorded_numbering.into() };
            return Self::from_formula(path, &puzzle, flags, numbering);
        }
        let mut options = flags.options_in(numbering.clone())?;
        options.fields = wants_fields;
        let whole_text = Cursor::new(preamble.text).chain(text);
        let records = FileRecords::new(whole_text, path, options.clone(), input::warn);
        let records = records.map(|record| Ok(record?));
        let record = match index {
            Some(index) => input::record_at(index, path, records, drop)?,
            None => input::only_record(path, records, "pick one with --index K")?,
        };
        let entry = input::require_entry(&record)?;
        numbering.check_fits(entry.puzzle.board())?;
        let symbols = entry.symbols.clone();
        Ok(Self { numbering, record: Some(record), options, symbols })
    }

    /// For the puzzle that the comments of the formula at `path` record.
    fn from_formula(
        path: &Path,
        puzzle: &Puzzle,
        flags: &PuzzleFlags,
        numbering: StatedNumbering,
    ) -> anyhow::Result<Self> {
        let options = flags.options_in(numbering.clone())?;
        let name = input::name(path);
        let shape = puzzle.shape();
        numbering.check_fits(puzzle.board())?;
        if let Some(stated) = options.shape {
            ensure!(stated == shape, "{name} has {shape} boxes, and --box differs");
        }
        if let Some(stated) = &options.symbols {
            let count = puzzle.board().value_count();
            ensure!(stated.count() == count, "{name} needs {count} --symbols");
        }
        let symbols = options.symbols.clone().unwrap_or_default();
        let entry = Entry::new(options.rules.added_to(puzzle)?, symbols);
        let symbols = entry.symbols.clone();
        let mut record = Record::new(Ok(entry), 1);
        record.path = SharedPath::new(path);
        Ok(Self { numbering, record: Some(record), options, symbols })
    }
}

/// A puzzle in a newer version of the format is no fault of the solver's.
fn bad_payload(error: PayloadError) -> Outcome {
    if matches!(error, PayloadError::Newer(_)) {
        Outcome::invalid(Message::without_location(format!("the puzzle in the model {error}")))
    } else {
        let cause = format!("the model is wrong: the puzzle in it {error}");
        Outcome::solver_fault(Message::without_location(cause))
    }
}
