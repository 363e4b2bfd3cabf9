//! The named parts of a CSV or JSON record: which is the puzzle, and what the others say about it.

use std::borrow::Cow;
use std::collections::HashSet;

use super::error::Cause;
use super::options::{Column, ReadOptions, StoredSolutions};
use super::owner::FieldOwner;
use super::record::{PossibleSolution, Record, SolutionClaim};
use super::unread::{self, Unread};
use super::{grid_text, token};
use crate::format::{EarlierResult, Field, Metadata, RulesText};
use crate::grid::{Board, BoardLine, Rule};

/// Names for a puzzle, the plainest first. Each may also be plural.
const PUZZLE_NAMES: [&str; 13] = [
    "puzzle",
    "quiz",
    "quizzes",
    "question",
    "problem",
    "givens",
    "initialboard",
    "initialgrid",
    "mission",
    "unsolved",
    "sudoku",
    "grid",
    "board",
];

/// Names for a solution, the plainest first.
const SOLUTION_NAMES: [&str; 4] = ["solution", "answer", "solutions", "answers"];

/// The keys of our own output that hold names, messages or answers, and so no rules.
const OUR_KEYS: [&str; 6] =
    ["source", "solver", "message", "redundant", "redundant_rules", "repair"];

/// What a part's name says of its content. A lower rank is a plainer name, and roles sort from the
/// likeliest puzzle to the least likely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Puzzle { rank: usize },
    Other,
    Solution { rank: usize },
}

impl Role {
    pub fn of(name: &str, options: &ReadOptions) -> Self {
        let plain = name.trim().to_lowercase().replace(['_', '-', ' '], "");
        let puzzle_rank = match &options.column {
            Some(column) => is_stated_column(name, column).then_some(0),
            // The solutions are read in place of the puzzles. A plural ranks with its singular here,
            // since our own output calls them `solutions`.
            None if options.solutions == StoredSolutions::Read => {
                rank_among(&["solution", "answer"], &plain)
            }
            None => rank_among(&PUZZLE_NAMES, &plain),
        };
        if let Some(rank) = puzzle_rank {
            return Self::Puzzle { rank };
        }
        let mentions_solution =
            ["solution", "solved", "answer"].iter().any(|word| plain.contains(word));
        if !mentions_solution || plain.contains("unsolved") {
            return Self::Other;
        }
        // Any other such name, as `old_solution`, ranks last.
        let rank = SOLUTION_NAMES.iter().position(|&name| name == plain);
        Self::Solution { rank: rank.unwrap_or(usize::MAX) }
    }

    pub fn is_puzzle(self) -> bool {
        matches!(self, Self::Puzzle { .. })
    }

    pub fn is_solution(self) -> bool {
        matches!(self, Self::Solution { .. })
    }
}

fn is_stated_column(name: &str, column: &Column) -> bool {
    match column {
        Column::Name(stated) => stated.to_lowercase() == name.trim().to_lowercase(),
        Column::Number(stated) => stated.to_string() == name,
    }
}

/// The index of the name, or of its singular, in the list.
fn rank_among(names: &[&str], name: &str) -> Option<usize> {
    let singular = name.strip_suffix('s');
    names.iter().position(|&listed| listed == name || Some(listed) == singular)
}

/// A field of a CSV record, or a member of a JSON object.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub name: &'a str,
    pub role: Role,
    pub owner: FieldOwner,
    /// A string's content, or else the JSON as it was written.
    pub text: &'a str,
    /// It is any JSON value but a string.
    pub is_json: bool,
}

impl Part<'_> {
    pub fn value(&self) -> Field {
        if self.is_json { Field::json(self.text) } else { Field::Text(self.text.into()) }
    }

    fn is_empty(&self) -> bool {
        self.text.trim().is_empty() || (self.is_json && self.text == "null")
    }

    /// Whether it has the rules in words, and not just one word such as `classic`.
    fn is_rules_text(&self) -> bool {
        let is_named = ["rules", "ruleset"].iter().any(|name| self.name.eq_ignore_ascii_case(name));
        is_named && self.text.trim().contains(' ')
    }
}

/// The options with the box that the record states, and the board that its rule lines describe. Our own
/// output has both. If the lines are faulty, [`add_rules`] reports that.
pub(super) fn with_stated_board<'a>(
    options: &'a ReadOptions,
    parts: &[Part],
    rule_lines: &[impl AsRef<str>],
) -> Cow<'a, ReadOptions> {
    let stated_box = parts.iter().find(|part| part.name == "box");
    let options = options.or_shape(stated_box.and_then(|part| part.text.parse().ok()));
    if let Some(shape) = options.shape
        && let Ok((board, _)) = Board::among_lines(shape, rule_lines.iter().map(AsRef::as_ref))
        && !board.is_classic()
    {
        return Cow::Owned(options.for_board(&board));
    }
    options
}

/// Whether the text is a line of our own list of rules, and no prose.
pub(super) fn is_rule_line(text: &str) -> bool {
    Rule::looks_like_one(text) || matches!(BoardLine::parse(text), Some(Ok(_)))
}

/// The record of the part that holds the puzzle. Prose around its rows may tell of rules.
pub(super) fn puzzle(text: &str, line: usize, options: &ReadOptions) -> Record {
    let mut record = grid_text::record(text, line, options);
    if !record.on_one_line {
        for line in text.lines() {
            record.unread.add(&unread::in_prose(line));
        }
    }
    record
}

/// The index of our own `puzzle`, if an earlier command refused the record and put its text there.
///
/// That text is not read again. It may look like a sound puzzle, though what made the record invalid,
/// such as a title with a rule in it, is gone. An empty `box` tells it from a puzzle that we wrote.
/// It does not matter if the caller has chosen another column.
pub(super) fn text_refused_earlier(parts: &[Part]) -> Option<usize> {
    let puzzle =
        parts.iter().position(|part| part.owner == FieldOwner::Puzzle && part.role.is_puzzle())?;
    // The status is `unknown` if the check of unread text timed out.
    let is_refused = matches!(own_part(parts, "status")?.text.trim(), "invalid" | "unknown");
    (is_refused && own_part(parts, "box")?.is_empty() && !parts[puzzle].is_empty())
        .then_some(puzzle)
}

/// Whether the parts are a record of our own output, with a status.
pub(super) fn has_own_status(parts: &[Part]) -> bool {
    own_part(parts, "status").is_some_and(|status| !status.is_empty())
}

fn own_part<'a>(parts: &'a [Part], name: &str) -> Option<&'a Part<'a>> {
    parts.iter().find(|part| part.owner == FieldOwner::Replaced && part.name == name)
}

/// Adds the rule lines to the record's puzzle. `written` is the part that lists them.
pub(super) fn add_rules(
    record: &mut Record,
    lines: &[impl AsRef<str>],
    written: &Part,
    options: &ReadOptions,
) {
    let lines = lines.iter().map(AsRef::as_ref);
    match options.shape.map(|shape| Board::among_lines(shape, lines.clone())) {
        Some(Ok((_, rules))) => {
            record
                .amend(|entry| Ok(entry.puzzle.with_rules(rules)?.with_marks_in_extra_cells()?));
        }
        Some(Err(error)) => record.entry = Err(Cause::from(error).at(record.line())),
        None if lines.clone().any(|line| BoardLine::parse(line).is_some()) => {
            record.entry = Err(Cause::BoardWithoutBox.at(record.line()));
        }
        None => record.amend(|entry| Ok(entry.puzzle.with_rules(lines)?)),
    }
    if let Some(passthrough) = record.passthrough_if_wanted(options) {
        passthrough.rules = Some(written.value());
    }
}

/// Gives the record what is to be passed on of its other parts, if the caller wants that.
pub(super) fn pass_on(record: &mut Record, others: &[Part], options: &ReadOptions) {
    let Some(passthrough) = record.passthrough_if_wanted(options) else { return };
    for part in others {
        match part.owner {
            // Our `puzzle` is among the other parts only if the caller has chosen another column.
            FieldOwner::User | FieldOwner::Puzzle | FieldOwner::Fields => {
                passthrough.fields.push((part.name.into(), part.value()));
            }
            FieldOwner::Credit => passthrough.credits.push((part.name.into(), part.value())),
            FieldOwner::Result(result) => {
                let earlier = EarlierResult { result, value: part.value() };
                if !earlier.is_placeholder() {
                    passthrough.results.push(earlier);
                }
            }
            FieldOwner::Replaced => {}
        }
    }
}

/// Our earlier results are about our own `puzzle`. If that is among the other parts, the caller has
/// chosen another column, of which they say nothing.
pub(super) fn void_results_of_other_puzzle(record: &mut Record, others: &[Part]) {
    if let Some(passthrough) = &mut record.passthrough
        && others.iter().any(|part| part.owner == FieldOwner::Puzzle)
    {
        passthrough.void_results();
    }
}

/// What a record's other parts may say about its puzzle: further rules, its solution, its title
/// and its author.
#[derive(Default)]
pub(super) struct Notes {
    pub unread: Unread,
    possible_solutions: Vec<PossibleSolution>,
    metadata: Metadata,
}

impl Notes {
    pub fn of(others: &[Part], options: &ReadOptions) -> Self {
        let mut notes = Self::default();
        let ours = OwnOutput::among(others);
        for part in others {
            let is_ours = matches!(part.owner, FieldOwner::Result(_))
                || OUR_KEYS.iter().any(|key| ours.wrote(part, key));
            if !part.role.is_solution() && !is_ours {
                notes.unread.add(&unread::in_field(part.name, part.text));
            }
            if let Some(claim) = claim_to_be_solution(part, &ours, options) {
                notes.possible_solutions.push(PossibleSolution { claim, text: part.text.into() });
            }
            notes.take_metadata(part);
        }
        notes
    }

    /// Keeps the part's text if it is the title, the author or the rules in words.
    fn take_metadata(&mut self, part: &Part) {
        // A title such as 2024 may be a number in JSON.
        let is_text = !part.is_json || token::is_digits(part.text);
        if !is_text {
            return;
        }
        if let Some(credit) = self.metadata.credit_mut(part.name) {
            *credit = part.text.trim().to_owned();
        } else if part.is_rules_text() {
            self.metadata.rules_text = RulesText::new(part.text.trim().to_owned());
        }
    }

    pub fn add(&mut self, more: Self) {
        self.unread.add(&more.unread);
        self.possible_solutions.extend(more.possible_solutions);
        self.metadata.fill_from(more.metadata);
    }

    pub fn give_to(self, record: &mut Record) {
        record.unread.add(&self.unread);
        record.possible_solutions.extend(self.possible_solutions);
        record.describe(self.metadata);
    }
}

/// `None` if the part cannot be the solution.
fn claim_to_be_solution(
    part: &Part,
    ours: &OwnOutput,
    options: &ReadOptions,
) -> Option<SolutionClaim> {
    let Role::Solution { rank } = part.role else {
        let is_long = 2 * part.text.len() > token::shortest_grid(options);
        return match part.owner {
            _ if !is_long => None,
            FieldOwner::Result(result) if result.name == "candidates" => Some(SolutionClaim::Ours),
            // Our other results are no solutions, though `canonical` may be a full grid.
            FieldOwner::Result(_) => None,
            _ => Some(SolutionClaim::Unnamed),
        };
    };
    if ours.wrote(part, "solutions") {
        // It is a list of grids in any symbols, and may be empty.
        let has_grid = token::words(part.text).any(|word| !token::is_null(word));
        return has_grid.then_some(SolutionClaim::Ours);
    }
    // A board may have too few cells for its line to look like a grid.
    let has_line_on_board = options.board.is_some() && token::words(part.text).next().is_some();
    let is_gridlike = has_line_on_board || token::is_gridlike(part.text);
    // A part called `solutions` may hold their number, and the reasoning that leads to an `answer` is
    // often called `solution`.
    let is_count = part.name.ends_with('s') && !is_gridlike;
    let is_prose = part.text.contains(' ')
        && token::words(part.text).filter(|word| token::is_title(word)).count() > 1;
    Some(if is_count || is_prose {
        SolutionClaim::OnlyByName
    } else {
        SolutionClaim::Named { rank }
    })
}

/// The parts of a record that our own commands wrote, for judging what they say about its puzzle.
///
/// This finds more than [`FieldOwner`] does: output that has lost some of its columns, and the columns
/// of earlier commands in a file from version 0.2.0, which gave them a prefix in each pass.
struct OwnOutput<'a> {
    /// The prefixes under which `index`, `status` and `solver` all occur. The last command's is empty.
    prefixes: HashSet<&'a str>,
}

impl<'a> OwnOutput<'a> {
    fn among(parts: &[Part<'a>]) -> Self {
        let prefixes_of = |key: &str| -> HashSet<&'a str> {
            parts.iter().filter_map(|part| part.name.strip_suffix(key)).collect()
        };
        let mut prefixes = prefixes_of("solver");
        for key in ["index", "status"] {
            if !prefixes.is_empty() {
                prefixes = &prefixes & &prefixes_of(key);
            }
        }
        Self { prefixes }
    }

    /// Whether the part is this key of our own output.
    fn wrote(&self, part: &Part, key: &str) -> bool {
        part.name.strip_suffix(key).is_some_and(|prefix| self.prefixes.contains(prefix))
    }
}
