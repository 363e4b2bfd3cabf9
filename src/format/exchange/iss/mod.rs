//! The text of the Interactive Sudoku Solver (ISS): a run of `.Type~argument~argument`.

mod keys;

use std::collections::{BTreeMap, BTreeSet};

use super::found::ExchangeError::{self, Malformed, Unsupported};
use crate::format::excerpt;
use crate::grid::{MAX_RULE_DEPTH, Place, Puzzle, Rule, Shape, Value};

/// The most rules that `Replicate` may multiply a puzzle to.
const MAX_RULES: usize = 100_000;

/// Types whose arguments are numbers and cells as those of our rule are, each with that rule's name.
const ALIKE: &str = "AllDifferent:extra-region AntiConsecutive:anti-consecutive AntiKing:anti-king \
    AntiKnight:anti-knight AntiTaxicab:anti-taxicab Arrow:arrow Between:between \
    ContainAtLeast:contains ContainExact:contains-exactly CountDistinct:count-distinct \
    CountingCircles:counting-circles DoubleArrow:double-arrow DutchFlatmates:dutch-flatmates \
    Entropic:entropic EqualityCage:equality-cage GlobalEntropy:global-entropy \
    GlobalMod:global-modular Lockout:lockout Lunchbox:lunchbox Modular:modular \
    Palindrome:palindrome RegionSumLine:region-sum RellikCage:rellik Renban:renban \
    StrictXV:negative-xv Thermo:thermo ValueIndexing:value-indexer Windoku:windoku Zipper:zipper";

/// Marks between each two neighbours among the cells.
const MARKS: &str = "WhiteDot:white-dot BlackDot:black-dot X:x V:v GreaterThan:greater-than";

/// A row or column, and then the clues at its two ends.
const CLUES: &str = "XSum:x-sum Skyscraper:skyscraper HiddenSkyscraper:hidden-skyscraper \
    NumberedRoom:numbered-room FullRank:full-rank";

fn name_in(table: &'static str, kind: &str) -> Option<&'static str> {
    table.split(' ').find_map(|pair| pair.strip_prefix(kind)?.strip_prefix(':'))
}

/// No grid starts with a dot and then has a tilde, or a word such as `AntiKnight`.
pub(crate) fn is_text(text: &str) -> bool {
    let Some(rest) = text.trim_start().strip_prefix('.') else { return false };
    let first = rest.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    // A grid of letters keeps to one case, and `NoBoxes` is among the shortest types without a tilde.
    let is_word = first.len() > 5 && first.matches(char::is_lowercase).count() >= 3;
    first.starts_with(char::is_uppercase) && is_word || rest.contains('~') || rest.trim() == "Or"
}

/// `grid` is a plain grid that stood beside the text.
pub(crate) fn read(text: &str, grid: Option<&Puzzle>) -> Result<Puzzle, ExchangeError> {
    let text: String = text.split_whitespace().collect();
    let items: Vec<Vec<&str>> = text
        .split('.')
        .filter(|item| !item.is_empty())
        .map(|item| item.split('~').collect())
        .collect();
    let all_of = |kind| items.iter().filter(move |item| item[0] == kind);
    let stated = all_of("Shape").next_back().map(|item| shape(&item[1..])).transpose()?;
    let mut puzzle = match (grid, stated) {
        (Some(grid), Some(shape)) if grid.shape() != shape => {
            return Err(Malformed("`Shape` beside this grid".into()));
        }
        (Some(grid), _) => grid.clone(),
        (None, shape) => Puzzle::empty(shape.map_or(Shape::new(3, 3), Ok)?),
    };
    let shape = puzzle.shape();
    let has_boxes = all_of("NoBoxes").next().is_none() && shape.height() > 1;
    let mut reader = Reader { items: &items, next: 0, shape, has_boxes, shift: (0, 0), made: 0 };
    let mut rules = Vec::new();
    if !has_boxes && all_of("Jigsaw").next().is_none() && !puzzle.is_jigsaw() {
        rules.push(Rule::with_words("regions", &[".".repeat(shape.area())], shape)?);
    }
    for rule in reader.block(0)?.into_iter().flatten() {
        match (rule.name(), &rule.cells[..]) {
            ("candidates", &[cell])
                if rule.numbers.iter().all(|v| (1..=shape.side() as i64).contains(v)) =>
            {
                for value in
                    (1..=shape.side() as Value).filter(|&v| !rule.numbers.contains(&v.into()))
                {
                    puzzle.rule_out(cell, value);
                }
            }
            _ => rules.push(rule),
        }
    }
    Ok(puzzle.under(rules)?)
}

fn shape(arguments: &[&str]) -> Result<Shape, ExchangeError> {
    let size = arguments.first().and_then(|size| size.split_once('x'));
    let (rows, columns) = size.ok_or_else(|| Malformed("`Shape`".into()))?;
    if rows != columns {
        return Err(Unsupported(format!("a board of {}", excerpt(arguments[0]))));
    } else if let Some(other) =
        arguments[1..].iter().find(|v| !["", rows].contains(&v.trim_start_matches("1-")))
    {
        return Err(Unsupported(format!("a board with the values `{}`", excerpt(other))));
    }
    let side = rows
        .parse()
        .ok()
        .filter(|side| (1..=16).contains(side))
        .ok_or_else(|| Malformed("`Shape`".into()))?;
    Ok(Shape::usual_or_latin(side)?)
}

struct Reader<'a> {
    /// Each is a type and its arguments.
    items: &'a [Vec<&'a str>],
    next: usize,
    shape: Shape,
    has_boxes: bool,
    /// The rows and columns by which `Replicate` moves each cell.
    shift: (isize, isize),
    made: usize,
}

fn name((row, column): Place) -> String {
    format!("r{row}c{column}")
}

impl Reader<'_> {
    /// The rules of each item up to the next `End`.
    fn block(&mut self, depth: usize) -> Result<Vec<Vec<Rule>>, ExchangeError> {
        let mut all = Vec::new();
        while let Some(item) = self.items.get(self.next) {
            (self.next, self.made) = (self.next + 1, self.made + item.len());
            if 2 * depth > MAX_RULE_DEPTH || self.made > 100 * MAX_RULES || all.len() > MAX_RULES {
                return Err(Unsupported("a text with so many rules, or such deep nesting,".into()));
            }
            all.push(match item[0] {
                "End" if depth > 0 => break,
                "And" => self.block(depth + 1)?.concat(),
                "Or" => {
                    let group = |mut rules: Vec<Rule>| {
                        if rules.len() == 1 {
                            Ok(rules.remove(0))
                        } else {
                            Rule::of_parts("and", rules)
                        }
                    };
                    let groups: Result<_, _> =
                        self.block(depth + 1)?.into_iter().map(group).collect();
                    vec![Rule::of_parts("or", groups?)?]
                }
                "Replicate" => self.replicate(&item[1..], depth)?,
                kind => {
                    let fault = || Malformed(format!("`.{}`", excerpt(&item.join("~"))));
                    self.rules(kind, &item[1..]).ok_or_else(fault)??
                }
            });
        }
        Ok(all)
    }

    /// The bits say to which cells the origin moves.
    fn replicate(&mut self, arguments: &[&str], depth: usize) -> Result<Vec<Rule>, ExchangeError> {
        let fault = || Malformed("`Replicate`".into());
        let (start, outer, mut rules) = (self.next, std::mem::take(&mut self.shift), Vec::new());
        let origin = arguments
            .get(1)
            .filter(|name| !name.is_empty())
            .map_or(Some((1, 1)), |name| self.place(name));
        let (origin, bits) =
            origin.zip(arguments.first().and_then(|text| keys::bits(text))).ok_or_else(fault)?;
        for cell in self.shape.cells().filter(|cell| bits.get(cell.index()) == Some(&true)) {
            let (row, column) = self.shape.place(cell);
            self.shift = (
                outer.0 + row as isize - origin.0 as isize,
                outer.1 + column as isize - origin.1 as isize,
            );
            self.next = start;
            rules.extend(self.block(depth + 1)?.into_iter().flatten());
        }
        self.shift = outer;
        if self.next == start || rules.len() > MAX_RULES { Err(fault()) } else { Ok(rules) }
    }

    /// A row and a column are one character each, in base 17.
    fn place(&self, name: &str) -> Option<Place> {
        let [b'R' | b'r', row, b'C' | b'c', column] = *name.as_bytes() else { return None };
        let moved =
            |digit: u8, by| (char::from(digit).to_digit(17)? as usize).checked_add_signed(by);
        moved(row, self.shift.0).zip(moved(column, self.shift.1))
    }

    /// The numbers, which `_` may join, and then the cells.
    fn numbers_and_places(&self, arguments: &[&str]) -> Option<(Vec<i64>, Vec<Place>)> {
        let count = arguments.iter().take_while(|word| !word.starts_with(['R', 'r'])).count();
        let numbers = arguments[..count].iter().flat_map(|word| word.split('_'));
        let numbers = numbers.map(|number| number.parse::<u32>().ok().map(i64::from));
        let places = arguments[count..].iter().map(|name| self.place(name));
        numbers.collect::<Option<_>>().zip(places.collect())
    }

    /// The cells by our names, with `/` between segments.
    fn words(&self, arguments: &[&str]) -> Option<Vec<String>> {
        let word =
            |&word: &&str| if word == "-" { Some("/".into()) } else { self.place(word).map(name) };
        arguments.iter().map(word).collect()
    }

    /// `None` if the arguments are malformed.
    fn rules(&self, kind: &str, arguments: &[&str]) -> Option<Result<Vec<Rule>, ExchangeError>> {
        let (shape, side) = (self.shape, self.shape.side());
        let mut rules = Vec::new();
        let mut add = |name: &str, numbers: &[i64], places: &[Place]| {
            rules.push(Rule::new(name, numbers, places, shape))
        };
        match (kind, arguments) {
            ("Shape" | "NoBoxes" | "SearchPriority" | "RegionSameValues", _)
            | ("FullRankTies", ["only-unclued"]) => {}
            ("RegionSize", [size]) if size.parse() == Ok(side) => {}
            ("" | "Given", _) => {
                for given in arguments {
                    let (cell, values) = given.split_once('_')?;
                    add("candidates", &self.numbers_and_places(&[values])?.0, &[self.place(cell)?]);
                }
            }
            ("Diagonal", ["1"]) => add("diagonal+", &[], &[]),
            ("Diagonal", ["-1"]) => add("diagonal-", &[], &[]),
            ("FullRankTies", ["none"]) => add("no-rank-ties", &[], &[]),
            ("FullRankTies", ["any"]) => add("rank-ties", &[], &[]),
            ("StrictKropki", []) => {
                ["non-consecutive", "negative-ratio"].iter().for_each(|name| add(name, &[], &[]))
            }
            ("DisjointSets", []) if self.has_boxes => add("disjoint", &[], &[]),
            ("DisjointSets", []) => {
                let mut sets = BTreeMap::<_, Vec<Place>>::new();
                for (row, column) in shape.cells().map(|cell| shape.place(cell)) {
                    sets.entry((row % shape.height(), column % shape.width()))
                        .or_default()
                        .push((row, column));
                }
                sets.values().for_each(|places| add("extra-region", &[], places));
            }
            ("Jigsaw", [.., layout]) if layout.is_ascii() && layout.len() == shape.area() => {
                // The cells that are in no piece share a label.
                let mut pieces = BTreeMap::<u8, Vec<Place>>::new();
                for (cell, label) in shape.cells().zip(layout.bytes()) {
                    pieces.entry(label).or_default().push(shape.place(cell));
                }
                pieces.retain(|_, places| places.len() == side);
                if self.has_boxes {
                    pieces.values().for_each(|places| add("extra-region", &[], places));
                } else {
                    let map = layout.replace(|label| !pieces.contains_key(&(label as u8)), ".");
                    rules.push(Rule::with_words("regions", &[map], shape));
                }
            }
            ("Sandwich", [total, line]) => {
                add("sandwich", &[total.parse::<u32>().ok()?.into()], &[outside(line, 0)?])
            }
            (_, [line, clues @ ..]) if name_in(CLUES, kind).is_some() && clues.len() <= 2 => {
                for (clue, along) in
                    clues.iter().zip([0, side + 1]).filter(|(clue, _)| !clue.is_empty())
                {
                    add(
                        name_in(CLUES, kind)?,
                        &[clue.parse::<u32>().ok()?.into()],
                        &[outside(line, along)?],
                    );
                }
            }
            ("Indexing", [direction @ ("R" | "C"), cells @ ..]) => {
                let name = if *direction == "R" { "row-indexer" } else { "column-indexer" };
                add(name, &[], &self.numbers_and_places(cells)?.1);
            }
            ("Quad", [corner, values @ ..]) => {
                let (row, column) = self.place(corner)?;
                let places =
                    [(row, column), (row, column + 1), (row + 1, column), (row + 1, column + 1)];
                add("quadruple", &self.numbers_and_places(values)?.0, &places);
            }
            ("LookAndSay", [clue, cells @ ..]) => {
                let digits: Option<Vec<i64>> =
                    clue.chars().map(|c| c.to_digit(10).map(i64::from)).collect();
                add("look-and-say", &digits?, &self.numbers_and_places(cells)?.1);
            }
            ("SumLine", [line @ .., "LOOP"]) => {
                let (total, places) = self.numbers_and_places(line)?;
                add("sum-line", &total, &[&places[..], places.get(..1)?].concat());
            }
            ("Sum", [total, cells @ ..]) if total.contains(['=', '-']) => {
                let (total, factors) = total.split_once("_=_").unwrap_or((total, ""));
                let mut factors = factors.split('_').filter(|factor| !factor.is_empty());
                let terms = self
                    .words(cells)?
                    .into_iter()
                    .map(|cell| format!("{}*{cell}", factors.next().unwrap_or("1")));
                rules.push(Rule::with_words(
                    "linear",
                    &[total.into()].into_iter().chain(terms).collect::<Vec<String>>(),
                    shape,
                ));
            }
            ("EqualSum", _) => {
                rules.push(Rule::with_words("equal-sum", &self.words(arguments)?, shape))
            }
            ("SameValues", [count, cells @ ..]) => {
                let (cells, count) = (self.words(cells)?, count.parse::<usize>().ok()?);
                let size = cells
                    .len()
                    .checked_div(count)
                    .filter(|size| size * count == cells.len() && *size > 0)?;
                let groups: Vec<_> = cells.chunks(size).collect();
                rules.push(Rule::with_words("same-values", &groups.join(&"/".to_owned()), shape));
            }
            ("Pair" | "PairX" | "Binary" | "BinaryX" | "Regex" | "NFA", [key, lines @ ..]) => {
                let (name, start) = match kind {
                    "Regex" => (
                        "regex",
                        vec![
                            String::from_utf8(keys::bytes(key)?).ok()?.split_whitespace().collect(),
                        ],
                    ),
                    "NFA" => ("automaton", keys::automaton(key, side)?),
                    _ => (
                        if kind.ends_with('X') { "all-pairs" } else { "pair" },
                        keys::table(kind, key, side)?,
                    ),
                };
                // An empty argument or a label starts another line.
                for line in lines
                    .split(|word| word.is_empty() || word.starts_with('_'))
                    .filter(|line| !line.is_empty())
                {
                    rules.push(Rule::with_words(
                        name,
                        &[&start[..], &self.words(line)?].concat(),
                        shape,
                    ));
                }
            }
            ("Var" | "Doppelganger" | "ConnectedValues" | "RegionSize", _) => {
                return Some(Err(Unsupported(format!("`{kind}`"))));
            }
            _ if kind.starts_with("Chaos") => return Some(Err(Unsupported(format!("`{kind}`")))),
            _ => match statements(kind, side, self.numbers_and_places(arguments)) {
                Err(unknown) => return Some(Err(unknown)),
                Ok(found) => {
                    found?.iter().for_each(|(name, numbers, places)| add(name, numbers, places))
                }
            },
        }
        Some(rules.into_iter().map(|rule| Ok(rule?)).collect())
    }
}

/// A rule's name, numbers and cells.
type Statement = (&'static str, Vec<i64>, Vec<Place>);

/// For the types that have only numbers and then cells. `None` if those are malformed.
fn statements(
    kind: &str,
    side: usize,
    arguments: Option<(Vec<i64>, Vec<Place>)>,
) -> Result<Option<Vec<Statement>>, ExchangeError> {
    let others = "Cage:killer Sum:sum SumLine:sum-line Whisper:whisper PillArrow:arrow LittleKiller:little-killer";
    let name = [ALIKE, MARKS, others].into_iter().find_map(|table| name_in(table, kind));
    let name = name.ok_or_else(|| ExchangeError::Unknown(excerpt(kind)))?;
    let Some((mut numbers, mut places)) = arguments else { return Ok(None) };
    match (kind, &numbers[..], &places[..]) {
        // A cell that is named twice counts twice, and need not differ from itself.
        ("Cage", &[total], _) => {
            let cells = Vec::from_iter(BTreeSet::from_iter(places.clone()));
            if total == 0 {
                (numbers, places) = (Vec::new(), cells);
            } else if cells.len() < places.len() {
                return Ok(Some(vec![(name, Vec::new(), cells), ("sum", numbers, places)]));
            }
        }
        ("Whisper", [], _) => numbers.push(5),
        ("PillArrow", &[size], _) if (size as usize) < places.len() => {
            places[..size as usize].sort_unstable()
        }
        ("LittleKiller", _, &[start @ (row, column)]) => {
            let (down, right) = match start {
                (_, 1) if row < side => (1, 1),
                (1, _) => (1, -1),
                _ if column == side => (-1, -1),
                _ if row == side => (-1, 1),
                _ => return Ok(None),
            };
            places = super::found::diagonal(start, (down, right), side);
        }
        _ if name_in(MARKS, kind).is_some() => {
            let pairs = (0..places.len())
                .flat_map(|i| (i + 1..places.len().min(i + 256)).map(move |j| (i, j)));
            let pairs = pairs.map(|(i, j)| vec![places[i], places[j]]);
            let pairs = pairs
                .filter(|pair| pair[0].0.abs_diff(pair[1].0) + pair[0].1.abs_diff(pair[1].1) == 1);
            return Ok((places.len() <= 256)
                .then(|| pairs.map(|pair| (name, numbers.clone(), pair)).collect()));
        }
        _ => {}
    }
    Ok(Some(vec![(name, numbers, places)]))
}

/// The place beside a line such as `R3` or `Ca`, in this column or row.
fn outside(line: &str, along: usize) -> Option<Place> {
    let (direction, number) = line.split_at_checked(1)?;
    let across = number.parse().ok().or_else(|| usize::from_str_radix(number, 17).ok())?;
    match direction {
        "R" => Some((across, along)),
        "C" => Some((along, across)),
        _ => None,
    }
}
