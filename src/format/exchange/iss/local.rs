//! The items of ISS that concern some cells: givens, lines, cages, dots and clues outside the grid.

use std::collections::HashMap;

use super::board::Setup;
use super::item::Item;
use super::keys;
use super::pattern::Patterns;
use crate::format::excerpt;
use crate::format::exchange::found::ExchangeError;
use crate::format::exchange::rule_list::{
    RuleList, cell_name, first_mentions, ray_from, square_from,
};
use crate::grid::{Place, Rule, pattern};

/// The types that have only cells, each with our rule that says the same.
const ON_CELLS: [(&str, &str); 11] = [
    ("Arrow", "arrow"),
    ("Between", "between"),
    ("CountDistinct", "count-distinct"),
    ("CountingCircles", "counting-circles"),
    ("DoubleArrow", "double-arrow"),
    ("Entropic", "entropic"),
    ("EqualityCage", "equality-cage"),
    ("Palindrome", "palindrome"),
    ("Thermo", "thermo"),
    ("ValueIndexing", "value-indexer"),
    ("Zipper", "zipper"),
];

/// The same for those whose cells follow a number, or several that `_` joins.
const WITH_NUMBERS: [(&str, &str); 6] = [
    ("ContainAtLeast", "contains"),
    ("ContainExact", "contains-exactly"),
    ("Lunchbox", "lunchbox"),
    ("Modular", "modular"),
    ("RellikCage", "rellik"),
    ("Whisper", "whisper"),
];

/// The same for the marks that stand between each two of their cells that share a side.
const ON_EDGES: [(&str, &str); 5] = [
    ("BlackDot", "black-dot"),
    ("GreaterThan", "greater-than"),
    ("V", "v"),
    ("WhiteDot", "white-dot"),
    ("X", "x"),
];

/// The types with a key and then lines, each of which is a constraint of its own.
const WITH_KEY: [&str; 6] = ["Pair", "PairX", "Binary", "BinaryX", "Regex", "NFA"];

/// A whisper without a number has this difference, whatever the side.
const USUAL_WHISPER: i64 = 5;

/// ISS refuses a higher total for a sum line.
const MAX_SUM_LINE: i64 = 30;

/// The most bytes of rules that a text may grow to, through `Replicate` or a key that many lines share.
pub(super) const MAX_BYTES: usize = 32 << 20;

pub(super) fn too_large() -> ExchangeError {
    ExchangeError::Limit("the size of the rules in bytes", MAX_BYTES)
}

/// How far `Replicate` moves each cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Displacement {
    pub down: isize,
    pub right: isize,
}

/// A row and a column are one character each, in base 17.
pub(super) fn place_of(name: &str, shift: Displacement) -> Option<Place> {
    let [b'R' | b'r', row, b'C' | b'c', column] = *name.as_bytes() else { return None };
    let moved = |digit: u8, by| (char::from(digit).to_digit(17)? as usize).checked_add_signed(by);
    moved(row, shift.down).zip(moved(column, shift.right))
}

pub(super) fn is_outside_clue(item: &Item) -> bool {
    matches!(item.kind, "Sandwich" | "LittleKiller") || item.two_ended_rule().is_some()
}

/// Whether ISS turns the item into one constraint for each of its lines, clues or givens. With none of
/// those it vanishes from an `Or`. Any other item that states nothing stays, and makes the `Or` true.
pub(super) fn is_list_of_constraints(item: &Item) -> bool {
    WITH_KEY.contains(&item.kind)
        || item.two_ended_rule().is_some()
        || matches!(item.kind, "" | "Given")
}

pub(super) fn rules_of(
    item: &Item,
    board: &Setup,
    shift: Displacement,
    patterns: &mut Patterns,
) -> Result<Vec<Rule>, ExchangeError> {
    let mut reader = ItemReader { item, board, shift, patterns, list: RuleList::new(board.shape) };
    reader.read()?;
    Ok(reader.list.rules)
}

fn rule_in(table: &[(&str, &'static str)], kind: &str) -> Option<&'static str> {
    table.iter().find(|row| row.0 == kind).map(|row| row.1)
}

struct ItemReader<'a> {
    item: &'a Item<'a>,
    board: &'a Setup,
    shift: Displacement,
    patterns: &'a mut Patterns,
    list: RuleList,
}

type Outcome = Result<(), ExchangeError>;

impl ItemReader<'_> {
    fn read(&mut self) -> Outcome {
        let item = self.item;
        // A missing argument reads as an empty one, which is no number, cell or key.
        let (head, rest) =
            item.arguments.split_first().map_or(("", &[][..]), |(head, rest)| (*head, rest));
        match (item.kind, &item.arguments[..]) {
            ("" | "Given", givens) => self.givens(givens),
            // No value is the sum of no cells, and one cell cannot be both crusts.
            ("Arrow", cells @ [_]) | ("DoubleArrow", cells @ [_, _]) => self.impossible(cells),
            ("Lunchbox", [total, cell]) if self.number(total).is_ok() => self.impossible(&[cell]),
            ("Whisper", cells @ [first, ..]) if first.starts_with(['R', 'r']) => {
                self.add("whisper", &[USUAL_WHISPER], cells)
            }
            ("AllDifferent", cells) => {
                Ok(self.list.add("extra-region", &[], &first_mentions(&self.places(cells)?))?)
            }
            ("Entropic", _) if !self.board.shape.side().is_multiple_of(3) => {
                Err(item.unclear("needs a side that three divides"))
            }
            ("Cage", _) => self.cage(head, rest),
            ("Renban", cells) => self.renban(cells),
            ("RegionSumLine", _) if !self.board.has_clear_regions() => {
                Err(item.unclear("has no clear regions, since pieces of the jigsaw overlap"))
            }
            ("RegionSumLine", cells) => self.add("region-sum", &[], cells),
            // The ends always differ.
            ("Lockout", _) => self.add("lockout", &[self.number(head)?.max(1)], rest),
            ("PillArrow", _) => self.pill_arrow(head, rest),
            ("Sum", _) => self.sum(head, rest),
            ("SumLine", [total, cells @ .., "LOOP"]) => self.sum_line(total, cells, true),
            ("SumLine", _) => self.sum_line(head, rest, false),
            ("EqualSum", words) => self.equal_sum(words),
            ("SameValues", _) => self.same_values(head, rest),
            ("LookAndSay", _) => self.look_and_say(head, rest),
            ("Indexing", ["R", cells @ ..]) => self.add("row-indexer", &[], cells),
            ("Indexing", ["C", cells @ ..]) => self.add("column-indexer", &[], cells),
            ("Quad", _) => {
                let square = square_from(self.place(head)?);
                Ok(self.list.add("quadruple", &self.numbers(rest)?, &square)?)
            }
            ("Sandwich", [total, line]) => self.outside("sandwich", total, line, 0),
            ("LittleKiller", [total, first]) => self.little_killer(total, first),
            ("Indexing" | "Sandwich" | "LittleKiller", _) => Err(item.malformed()),
            (kind, _) if WITH_KEY.contains(&kind) => self.keyed(head, rest),
            _ => self.read_by_table(),
        }
    }

    fn read_by_table(&mut self) -> Outcome {
        let item = self.item;
        let arguments = &item.arguments[..];
        if let Some(name) = rule_in(&ON_CELLS, item.kind) {
            self.add(name, &[], arguments)
        } else if let Some(name) = rule_in(&WITH_NUMBERS, item.kind) {
            let (joined, cells) = arguments.split_first().ok_or_else(|| item.malformed())?;
            let words: Vec<&str> = joined.split('_').collect();
            self.add(name, &self.numbers(&words)?, cells)
        } else if let Some(name) = rule_in(&ON_EDGES, item.kind) {
            self.marks(name, arguments)
        } else if let Some(name) = item.two_ended_rule() {
            self.both_ends(name, arguments)
        } else {
            Err(ExchangeError::Unknown(excerpt(item.kind)))
        }
    }

    fn number(&self, word: &str) -> Result<i64, ExchangeError> {
        word.parse::<u32>().map(i64::from).map_err(|_| self.item.malformed())
    }

    fn numbers(&self, words: &[&str]) -> Result<Vec<i64>, ExchangeError> {
        words.iter().map(|word| self.number(word)).collect()
    }

    fn place(&self, name: &str) -> Result<Place, ExchangeError> {
        place_of(name, self.shift).ok_or_else(|| self.item.malformed())
    }

    fn places(&self, names: &[&str]) -> Result<Vec<Place>, ExchangeError> {
        names.iter().map(|name| self.place(name)).collect()
    }

    fn add(&mut self, name: &str, numbers: &[i64], cells: &[&str]) -> Outcome {
        Ok(self.list.add(name, numbers, &self.places(cells)?)?)
    }

    /// Adds a rule that no grid obeys. It still names the cells, so that one off the grid is an error.
    fn impossible(&mut self, cells: &[&str]) -> Outcome {
        self.add("sum", &[0], cells)
    }

    /// Each is a cell and its candidates, joined by `_`.
    fn givens(&mut self, givens: &[&str]) -> Outcome {
        for given in givens {
            let (cell, values) = given.split_once('_').ok_or_else(|| self.item.malformed())?;
            let values: Vec<&str> = values.split('_').collect();
            self.add("candidates", &self.numbers(&values)?, &[cell])?;
        }
        Ok(())
    }

    /// A cell that is named twice counts twice, and need not differ from itself.
    fn cage(&mut self, total: &str, cells: &[&str]) -> Outcome {
        let total = if total.is_empty() { 0 } else { self.number(total)? };
        let places = self.places(cells)?;
        let different = first_mentions(&places);
        if total == 0 {
            self.list.add("killer", &[], &different)?;
        } else if different.len() == places.len() {
            self.list.add("killer", &[total], &places)?;
        } else {
            self.list.add("killer", &[], &different)?;
            self.list.add("sum", &[total], &places)?;
        }
        Ok(())
    }

    /// Here a cell that is named twice has to differ from itself, even at the two ends of a loop.
    fn renban(&mut self, cells: &[&str]) -> Outcome {
        let places = self.places(cells)?;
        if first_mentions(&places).len() < places.len() {
            return self.impossible(cells);
        }
        Ok(self.list.add("renban", &[], &places)?)
    }

    /// The pill's digits are in reading order, however its cells are listed.
    fn pill_arrow(&mut self, size: &str, cells: &[&str]) -> Outcome {
        let size = self.number(size)?;
        let mut places = self.places(cells)?;
        places.get_mut(..size as usize).ok_or_else(|| self.item.malformed())?.sort_unstable();
        Ok(self.list.add("arrow", &[size], &places)?)
    }

    /// The total may be followed by `_=_` and a factor for each cell.
    fn sum(&mut self, total: &str, cells: &[&str]) -> Outcome {
        let places = self.places(cells)?;
        let Some((total, factors)) = total.split_once("_=_") else {
            if total.starts_with('-') {
                return Ok(self.list.add_words("linear", &[total], &places)?);
            }
            return Ok(self.list.add("sum", &[self.number(total)?], &places)?);
        };
        let factors: Vec<&str> = factors.split('_').collect();
        if factors.len() != places.len() {
            return Err(self.item.unclear("needs one factor for each cell"));
        }
        let mut words = vec![total.to_owned()];
        for (factor, place) in factors.into_iter().zip(places) {
            words.push(format!("{factor}*{}", cell_name(place)));
        }
        Ok(self.list.add_words("linear", &words, &[])?)
    }

    /// Our rule takes a line of four or more cells for a loop if it ends on its first cell.
    fn sum_line(&mut self, total: &str, cells: &[&str], is_loop: bool) -> Outcome {
        let total = self.number(total)?;
        if !(1..=MAX_SUM_LINE).contains(&total) {
            return Err(self.item.malformed());
        }
        let mut places = self.places(cells)?;
        match places[..] {
            // A shorter loop can be cut only as the open line can.
            [first, _, _, ..] if is_loop => places.push(first),
            [first, _, _, .., last] if first == last => {
                let automaton = open_sum_line(total, self.board.shape.side());
                return Ok(self.list.add_words("automaton", &automaton, &places)?);
            }
            _ => {}
        }
        Ok(self.list.add("sum-line", &[total], &places)?)
    }

    /// `-` stands between the groups.
    fn equal_sum(&mut self, words: &[&str]) -> Outcome {
        let mut groups = Vec::new();
        for group in words.split(|&word| word == "-").filter(|group| !group.is_empty()) {
            groups.push(self.places(group)?);
        }
        if groups.len() > 1 {
            self.list.add_groups("equal-sum", &groups)?;
        }
        Ok(())
    }

    /// The cells are cut into so many groups, or into single cells if they are too few.
    fn same_values(&mut self, count: &str, cells: &[&str]) -> Outcome {
        let places = self.places(cells)?;
        let count = places.len().min(self.number(count)? as usize);
        if count == 0 || places.len() % count != 0 {
            return Err(self.item.malformed());
        }
        let groups: Vec<&[Place]> = places.chunks(places.len() / count).collect();
        if groups.len() > 1 {
            self.list.add_groups("same-values", &groups)?;
        }
        Ok(())
    }

    fn look_and_say(&mut self, clue: &str, cells: &[&str]) -> Outcome {
        let digits: Vec<&str> = clue.split_inclusive(|_| true).collect();
        self.add("look-and-say", &self.numbers(&digits)?, cells)
    }

    /// Of two cells, the one that is named first comes first in the mark, which matters to `GreaterThan`.
    fn marks(&mut self, name: &str, cells: &[&str]) -> Outcome {
        let places = first_mentions(&self.places(cells)?);
        let order: HashMap<Place, usize> = places.iter().copied().zip(0..).collect();
        for &place in &places {
            let (row, column) = place;
            let beside = [
                (row.wrapping_sub(1), column),
                (row, column.wrapping_sub(1)),
                (row, column + 1),
                (row + 1, column),
            ];
            for next in beside {
                if order.get(&next).is_some_and(|&later| later > order[&place]) {
                    self.list.add(name, &[], &[place, next])?;
                }
            }
        }
        if self.list.rules.is_empty() {
            return Err(self.item.unclear("has no two cells that share a side"));
        }
        Ok(())
    }

    /// The row or column is followed by its clue from the top or left, and that from the far end.
    fn both_ends(&mut self, name: &str, arguments: &[&str]) -> Outcome {
        let [line, clues @ ..] = arguments else { return Err(self.item.malformed()) };
        if clues.len() > 2 {
            return Err(self.item.malformed());
        }
        for (clue, end) in clues.iter().zip([0, self.board.shape.side() + 1]) {
            if !clue.is_empty() {
                self.outside(name, clue, line, end)?;
            }
        }
        Ok(())
    }

    /// `line` is such as `R3` or `C10`, and `end` is 0 or N + 1.
    fn outside(&mut self, name: &str, clue: &str, line: &str, end: usize) -> Outcome {
        let index = |text: &str| text.parse().or_else(|_| usize::from_str_radix(text, 17)).ok();
        let place = match line.split_at_checked(1) {
            Some(("R", row)) => index(row).map(|row| (row, end)),
            Some(("C", column)) => index(column).map(|column| (end, column)),
            _ => None,
        };
        let place = place.ok_or_else(|| self.item.malformed())?;
        Ok(self.list.add(name, &[self.number(clue)?], &[place])?)
    }

    /// The edge that the first cell lies on gives the direction.
    fn little_killer(&mut self, total: &str, first: &str) -> Outcome {
        let side = self.board.shape.side();
        let first = self.place(first)?;
        let step = match first {
            (row, 1) if row < side => (1, 1),
            (1, _) => (1, -1),
            (_, column) if column == side => (-1, -1),
            (row, _) if row == side => (-1, 1),
            _ => return Err(self.item.malformed()),
        };
        Ok(self.list.add("little-killer", &[self.number(total)?], &ray_from(first, step, side))?)
    }

    /// An empty argument, or a label such as `_name`, starts another line.
    fn keyed(&mut self, key: &str, words: &[&str]) -> Outcome {
        let item = self.item;
        let side = self.board.shape.side();
        let (name, start) = match item.kind {
            "Regex" => ("regex", keys::pattern(key).map(|pattern| vec![pattern])),
            "NFA" => ("automaton", keys::automaton(key, side)),
            "Pair" | "Binary" => ("pair", keys::table(item.kind, key, side)),
            _ => ("all-pairs", keys::table(item.kind, key, side)),
        };
        let start = start.ok_or_else(|| item.malformed())?;
        let lines = words.split(|word| word.is_empty() || word.starts_with('_'));
        let lines: Vec<&[&str]> = lines.filter(|line| !line.is_empty()).collect();
        if lines.len() * start.iter().map(String::len).sum::<usize>() > MAX_BYTES {
            return Err(too_large());
        }
        for line in lines {
            let mut all = start.clone();
            if name == "regex" {
                let pattern = self.patterns.translate(&start[0], line.len(), side);
                all[0] = pattern.map_err(|fault| item.unclear(fault))?;
            }
            for &word in line {
                all.push(if word == "-" { "/".into() } else { cell_name(self.place(word)?) });
            }
            self.list.add_words(name, &all, &[])?;
        }
        Ok(())
    }
}

/// The words of an automaton whose state is the sum of the piece so far.
fn open_sum_line(total: i64, side: usize) -> Vec<String> {
    let mut words = vec!["end:0".to_owned()];
    for sum in 0..total {
        for value in 1..=(total - sum).min(side as i64) {
            let symbol = char::from(pattern::symbol(value));
            words.push(format!("{sum}>{}:{symbol}", (sum + value) % total));
        }
    }
    words
}
