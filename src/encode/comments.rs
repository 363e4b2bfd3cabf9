//! The comments above a formula. They say where it came from, and let it be decoded by itself.

use std::io::{self, BufRead, Read};

use super::{Cnf, EncodeOptions, Numbering, WriteOptions};
use crate::format::{exact_cells, parse_exact_cells};
use crate::grid::{Board, Puzzle};

const SIGNATURE: &str = "sudoku-dimacs";
const DECIMAL: &str = "100*r + 10*c + d";

/// A longer puzzle or rule goes on in further comments.
const MAX_LINE: usize = 1000;

/// The most bytes of one line that are read back.
const MAX_LINE_READ: u64 = 1 << 16;

impl Cnf {
    pub(crate) fn comments(&self, options: WriteOptions) -> Vec<String> {
        let mut comments = vec![format!("{SIGNATURE} {}", env!("CARGO_PKG_VERSION"))];
        if let Some(origin) = options.origin {
            // The name is quoted and escaped, so that a newline in it cannot end the comment.
            comments.push(format!("source {origin:?}"));
        }
        comments.extend(puzzle_comments(&self.puzzle));
        comments.push(format!("encoding {}", encoding_comment(self.options)));
        comments.push(format!("numbering {}", self.numbering_comment()));
        if !self.excluded.is_empty() {
            comments.push(format!("solutions excluded: {}", self.excluded.len()));
        }
        if let Some(payload) = options.payload {
            let vars = payload.vars();
            comments.push(format!("the last {vars} variables spell the puzzle for model2sudoku"));
        }
        if let Some(seed) = options.shuffle {
            comments.push(format!("shuffled with seed {seed}"));
        }
        comments
    }

    fn numbering_comment(&self) -> String {
        match self.numbering {
            Numbering::Standard => standard_numbering_comment(self.puzzle.board()),
            Numbering::Compact => {
                let vars = self.variables.vars();
                format!(
                    "compact: variables 1 to {vars} are the open (row, column, value), in order"
                )
            }
            Numbering::Decimal => format!("{DECIMAL}: row r, column c holds d (all from 1)"),
        }
    }
}

fn standard_numbering_comment(board: &Board) -> String {
    let per_cell = board.value_count();
    let per_row = board.columns() * per_cell;
    let value = if board.lowest() == 1 { "d" } else { "the d-th value" };
    let mut comment =
        format!("r*{per_row} + c*{per_cell} + d: row r, column c (from 0) holds {value} (from 1)");
    if !board.extra_blocks().is_empty() {
        comment += "; the extra cells follow, in row order";
    }
    comment
}

/// The comments that record the puzzle. The lines that describe its board stand among the rules.
pub(super) fn puzzle_comments(puzzle: &Puzzle) -> Vec<String> {
    let mut comments =
        vec![format!("box {}", puzzle.shape()), format!("rules {}", kind_of_rules(puzzle))];
    let board_lines = puzzle.board().lines().into_iter().map(|line| line.to_string().into());
    for rule in board_lines.chain(puzzle.rules().lines()) {
        for (index, piece) in pieces(&rule).enumerate() {
            let key = if index == 0 { "rule" } else { "more" };
            comments.push(format!("{key} {piece}"));
        }
    }
    for piece in pieces(&exact_cells(puzzle)) {
        comments.push(format!("puzzle {piece}"));
    }
    comments
}

/// The puzzle that such comments record, each on a line that starts with `c`.
pub(super) fn puzzle_in(text: &str) -> Option<Puzzle> {
    let shape = values(text, "box").next()?.parse().ok()?;
    let cells: String = values(text, "puzzle").collect();
    let with_whole_rules = text.replace("\nc more ", "");
    let lines = with_whole_rules.lines().filter_map(|line| line.strip_prefix("c rule "));
    let (board, rules) = Board::among_lines(shape, lines).ok()?;
    let puzzle = parse_exact_cells(&cells, &board)?.with_rules(rules).ok()?;
    let is_of_stated_kind = values(text, "rules").eq([kind_of_rules(&puzzle)]);
    is_of_stated_kind.then_some(puzzle)
}

/// What follows the key in each comment that starts with it: `3x3` in `c box 3x3`.
fn values<'a>(text: &'a str, key: &'a str) -> impl Iterator<Item = &'a str> {
    text.lines().filter_map(move |line| line.strip_prefix("c ")?.strip_prefix(key)).map(str::trim)
}

fn encoding_comment(options: EncodeOptions) -> String {
    format!("{}, at-most-one {}", options.encoding, options.amo().name())
}

fn kind_of_rules(puzzle: &Puzzle) -> &'static str {
    if puzzle.is_classic() { "classic" } else { "variant" }
}

/// Cuts ASCII text into pieces that each fit in one comment.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    (0..text.len()).step_by(MAX_LINE).map(|i| &text[i..text.len().min(i + MAX_LINE)])
}

/// The comments at the start of a text.
pub(crate) struct Preamble {
    /// All that was read: the comments, and the first line after them.
    pub text: String,
}

impl Preamble {
    pub fn read(input: &mut impl BufRead) -> io::Result<Self> {
        let mut text = String::new();
        loop {
            let start = text.len();
            let length = input.by_ref().take(MAX_LINE_READ).read_line(&mut text)?;
            if length == 0 || !text[start..].starts_with("c ") {
                return Ok(Self { text });
            }
        }
    }

    /// Whether a DIMACS header follows the comments.
    pub fn is_of_formula(&self) -> bool {
        self.text.lines().last().is_some_and(|line| line.starts_with("p cnf"))
    }

    /// The puzzle and the numbering, if we wrote the formula and recorded them.
    pub fn puzzle(&self) -> Option<(Puzzle, Numbering)> {
        let _version = values(&self.text, SIGNATURE).next()?;
        let puzzle = puzzle_in(&self.text)?;
        let numbering = match values(&self.text, "numbering").next()? {
            text if text.starts_with("compact") => Numbering::Compact,
            text if text.starts_with(DECIMAL) => Numbering::Decimal,
            _ => Numbering::Standard,
        };
        numbering.check_fits(puzzle.board()).ok()?;
        Some((puzzle, numbering))
    }

    /// Whether the formula is of this puzzle, under this encoding and at-most-one form.
    pub fn records(&self, puzzle: &Puzzle, options: EncodeOptions) -> bool {
        puzzle_in(&self.text).as_ref() == Some(puzzle)
            && values(&self.text, "encoding").eq([encoding_comment(options)])
    }
}
