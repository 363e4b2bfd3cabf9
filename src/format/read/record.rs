//! What a layout yields: records, and the text between them.

use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::error::{Cause, ReadError};
use super::input::{Input, Line};
use super::options::{ReadOptions, StoredSolutions};
use super::passthrough::Passthrough;
use super::unread::Unread;
use crate::format::{Field, Metadata, Symbols};
use crate::grid::{Board, Clash, Puzzle, Rules, Shape, Solution, Value, Violation};

/// A puzzle, and how its file wrote it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle itself.
    pub puzzle: Puzzle,
    /// The line on which it starts, from 1.
    pub line: usize,
    pub(crate) symbols: Symbols,
    /// Neither the file nor the caller stated the box, and the side allows more than one.
    pub(crate) is_box_guessed: bool,
    /// The title, the author and the like. Most puzzles have none, so it is boxed.
    pub(crate) metadata: Option<Box<Metadata>>,
}

impl Entry {
    /// For a puzzle whose box is known. [`Record::new`] sets the line.
    pub(crate) fn new(puzzle: Puzzle, symbols: Symbols) -> Self {
        let symbols = symbols.on(puzzle.board());
        Self { puzzle, line: 1, symbols, is_box_guessed: false, metadata: None }
    }

    /// The characters with which its file wrote the values.
    ///
    /// ```
    /// use sudoku_dimacs::{ReadOptions, Reader};
    ///
    /// let mut options = ReadOptions::default();
    /// options.symbols = Some("WXYZ".parse()?);
    /// let entry = Reader::new("W.....W..X.....Y".as_bytes(), options).next().unwrap()?;
    /// assert_eq!(entry.puzzle.givens()[9], 2);
    /// assert_eq!(entry.symbols().symbol(2), Some('X'));
    /// assert_eq!(entry.symbols().symbol(5), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    pub(super) fn is_full(&self) -> bool {
        self.puzzle.board().cells().all(|cell| self.puzzle.given(cell).is_some())
    }

    /// Whether this is a full grid with all the givens of `puzzle`, which has blanks.
    pub(super) fn completes(&self, puzzle: &Puzzle) -> bool {
        let holds_candidate = |cell| {
            self.puzzle.given(cell).is_some_and(|value| puzzle.candidates().contains(cell, value))
        };
        self.puzzle.board() == puzzle.board()
            && puzzle.board().cells().all(holds_candidate)
            && self.puzzle != *puzzle
    }

    /// For a puzzle without a solution: why that may be the fault of a box that was guessed.
    pub(crate) fn doubt_about_box(&self) -> Option<Cause> {
        if !self.is_box_guessed || self.puzzle.is_jigsaw() {
            return None;
        }
        let shape = self.puzzle.shape();
        let givens = self.puzzle.givens();
        let givens_fit =
            |shape| Clash::find(&Rules::of_board(&Board::classic(shape)), &givens).is_none();
        let others = Shape::all_of_side(shape.side()).filter(|&other| other != shape);
        let fitting: Vec<String> =
            others.filter(|&other| givens_fit(other)).map(|other| other.to_string()).collect();
        if !fitting.is_empty() {
            let fitting = fitting.join(" or ");
            let reason = format!("{shape} leaves no solution, and the givens fit {fitting}");
            return Some(Cause::UnclearBox(reason));
        }
        // In a large grid with oblong boxes, a clash is less likely a typo than a sign that the cells
        // were never meant as one grid.
        let is_large_and_oblong = shape.side() > 9 && shape.width() != shape.height();
        if is_large_and_oblong && !givens_fit(shape) {
            let reason = format!("the givens clash under {shape} and under every other");
            return Some(Cause::UnclearBox(reason));
        }
        None
    }
}

/// Why a column or key may be the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SolutionClaim {
    /// Its name says so. The lowest rank wins: `solution` goes before `answer`, and that before a name
    /// such as `old_solution`.
    Named { rank: usize },
    /// Its name says so, but it seems to hold a count or prose.
    OnlyByName,
    /// Its name says nothing, but it is long enough for a grid.
    Unnamed,
    /// It is the `solutions` or the `candidates` that one of our commands wrote.
    Ours,
}

/// A column or key whose text has not been read as a grid yet.
#[derive(Debug)]
pub(super) struct PossibleSolution {
    pub claim: SolutionClaim,
    pub text: String,
}

/// The path of a record's file, which all records of that file share. It is empty for a text that
/// has no name, such as one that is given to the library's `Reader`.
#[derive(Clone, Debug, Default)]
pub(crate) struct SharedPath(Option<Arc<Path>>);

impl SharedPath {
    pub fn new(path: &Path) -> Self {
        Self(Some(path.into()))
    }
}

impl Deref for SharedPath {
    type Target = Path;

    fn deref(&self) -> &Path {
        self.0.as_deref().unwrap_or(Path::new(""))
    }
}

/// A puzzle, or the error that stands in its place, with all else that its file says about it.
///
/// A layout makes the record, `Records` adds what the text around it says, and `intake` adds its
/// path and index. Each record gets one answer.
#[derive(Debug)]
pub(crate) struct Record {
    pub entry: Result<Entry, ReadError>,
    pub path: SharedPath,
    /// Its position among the records of its file, from 1.
    pub index: u64,
    /// The puzzle came as a line, a list or a link, and neither as lines of rows nor in the native
    /// format. The default output format depends on this.
    pub on_one_line: bool,
    /// The solution that is stored with the puzzle, right or wrong. It is read only if the options ask
    /// for it, or if something is unread.
    pub stored: Option<Result<Vec<Value>, ReadError>>,
    /// What is wrong with the stored solution, if that was to be checked. Most records have no
    /// mismatch, so it is boxed.
    pub mismatch: Option<Box<Mismatch>>,
    /// The columns or keys from which `stored` is read if it is needed.
    pub(super) possible_solutions: Vec<PossibleSolution>,
    /// Its text and its other columns or keys, if they are wanted.
    pub passthrough: Option<Box<Passthrough>>,
    /// What was not read, though it may be a rule.
    pub unread: Unread,
    /// How much of the puzzle's time-out has gone on checking that `unread` changes nothing.
    pub time_spent: Duration,
    /// It is from plain text, where the next record may be its solution.
    pub(super) is_plain_text: bool,
    /// The file ends with the puzzle's last cell, and has no line end after it.
    pub(super) may_be_cut_off: bool,
}

/// Why a stored solution does not solve its puzzle.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Mismatch {
    #[error("no solution is stored with the puzzle")]
    Missing,
    #[error("the stored solution is malformed: {0}")]
    Malformed(String),
    #[error("the stored solution is wrong: {0}")]
    Wrong(Violation),
}

impl From<ReadError> for Record {
    fn from(error: ReadError) -> Self {
        let line = error.line();
        Self { is_plain_text: true, ..Self::new(Err(*error.cause), line) }
    }
}

impl Record {
    pub fn new(entry: Result<Entry, Cause>, line: usize) -> Self {
        let entry = entry.map(|entry| Entry { line, ..entry }).map_err(|cause| cause.at(line));
        Self {
            entry,
            path: SharedPath::default(),
            index: 1,
            on_one_line: false,
            stored: None,
            mismatch: None,
            possible_solutions: Vec::new(),
            passthrough: None,
            unread: Unread::default(),
            time_spent: Duration::ZERO,
            is_plain_text: false,
            may_be_cut_off: false,
        }
    }

    pub(super) fn on_line(entry: Result<Entry, Cause>, line: usize) -> Self {
        Self { on_one_line: true, ..Self::new(entry, line) }
    }

    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.entry.as_ref().ok().map(|entry| &entry.puzzle)
    }

    /// The line on which the puzzle starts, or the line at fault.
    pub fn line(&self) -> usize {
        match &self.entry {
            Ok(entry) => entry.line,
            Err(error) => error.line(),
        }
    }

    /// The stored solution, if there is one and it is well-formed.
    pub fn stored_solution(&self) -> Option<&[Value]> {
        self.stored.as_ref()?.as_deref().ok()
    }

    pub(super) fn is_full(&self) -> bool {
        self.entry.as_ref().is_ok_and(Entry::is_full)
    }

    pub(super) fn has_blanks(&self) -> bool {
        self.entry.as_ref().is_ok_and(|entry| !entry.is_full())
    }

    /// Replaces the puzzle, if there is one, with another or with an error.
    pub fn amend(&mut self, change: impl FnOnce(&Entry) -> Result<Puzzle, Cause>) {
        let Ok(entry) = &mut self.entry else { return };
        match change(entry) {
            Ok(puzzle) => entry.puzzle = puzzle,
            Err(cause) => self.entry = Err(cause.at(entry.line)),
        }
    }

    /// Gives the puzzle a title, an author and a rules text from `metadata`, where it has none yet.
    pub(super) fn describe(&mut self, metadata: Metadata) {
        if let Ok(entry) = &mut self.entry
            && metadata.has_text()
        {
            entry.metadata.get_or_insert_default().fill_from(metadata);
        }
    }

    /// Where the record keeps its text and its fields. `None` if the caller does not want them.
    pub(super) fn passthrough_if_wanted(
        &mut self,
        options: &ReadOptions,
    ) -> Option<&mut Passthrough> {
        if options.fields { Some(self.passthrough.get_or_insert_default()) } else { None }
    }

    /// Keeps the record's text as it was written, if the caller wants that.
    pub(super) fn keep_text(&mut self, text: &str, options: &ReadOptions) {
        if let Some(passthrough) = self.passthrough_if_wanted(options) {
            passthrough.set_text(Field::Text(text.into()));
        }
    }

    /// This record as another's stored solution.
    pub(super) fn into_stored(self) -> Result<Vec<Value>, ReadError> {
        self.entry.map(|entry| entry.puzzle.givens())
    }

    /// Checks the stored solution if the options ask for that, and then drops it unless they ask to
    /// keep it. Many records may wait for their answers, so each holds only what will be printed.
    pub fn check_and_release_solution(&mut self, options: &ReadOptions) {
        if options.solutions == StoredSolutions::Pair {
            self.mismatch = self.find_mismatch().map(Box::new);
        }
        if !options.keeps_solutions {
            self.stored = None;
        }
        self.possible_solutions = Vec::new();
    }

    fn find_mismatch(&self) -> Option<Mismatch> {
        let puzzle = self.puzzle()?;
        match &self.stored {
            None => Some(Mismatch::Missing),
            Some(Err(error)) if matches!(*error.cause, Cause::Missing) => Some(Mismatch::Missing),
            Some(Err(error)) => Some(Mismatch::Malformed(error.cause.to_string())),
            Some(Ok(values)) => Solution::check_slice(puzzle, values).err().map(Mismatch::Wrong),
        }
    }
}

/// The next thing that a layout finds in its file.
pub(super) enum Event {
    Record(Record),
    /// A title or a comment. It is passed over unless it speaks of rules.
    Text(Line),
    /// What may be a rule in comments that the layout has passed over itself.
    Comments(Unread),
}

/// The reader of one layout, which knows how far it has come in its file.
pub(super) trait Parser: Send {
    /// `None` at the end of the file. An error ends it too.
    fn next(
        &mut self,
        input: &mut Input,
        options: &ReadOptions,
    ) -> Result<Option<Event>, ReadError>;
}
