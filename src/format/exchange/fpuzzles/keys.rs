//! The keys of f-puzzles that state rules. Each is also a name of its rule in our catalogue.

use serde_json::Value as Json;

use crate::format::exchange::json::list;
use crate::grid::{Board, Cell, Coordinates, Rule, parse_cell_name};

/// What a key holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum KeyContents {
    /// `true` or `false`.
    Switch,
    /// Items with `lines`, each of which is a rule by itself.
    Lines,
    /// Items with `cells`, or with one `cell`.
    Cells,
    /// Items with a `cell` outside the grid, which are no rule without a `value`.
    Clue,
}

/// A key of the puzzle's JSON that states rules, such as `thermometer`.
pub(super) struct RuleKey {
    pub name: &'static str,
    pub contents: KeyContents,
    /// SudokuPad ignores the keys that extensions have added, so their rules need drawings too. This is
    /// the `fromConstraint` of those drawings, and `None` for a key of f-puzzles itself. The names are
    /// those of dclamage's userscript, which draws these rules in f-puzzles.
    pub echo: Option<&'static str>,
}

const fn core(name: &'static str, contents: KeyContents) -> RuleKey {
    RuleKey { name, contents, echo: None }
}

const fn added(name: &'static str, contents: KeyContents, echo: &'static str) -> RuleKey {
    RuleKey { name, contents, echo: Some(echo) }
}

static KEYS: [RuleKey; 38] = [
    core("diagonal+", KeyContents::Switch),
    core("diagonal-", KeyContents::Switch),
    core("antiknight", KeyContents::Switch),
    core("antiking", KeyContents::Switch),
    core("disjointgroups", KeyContents::Switch),
    core("nonconsecutive", KeyContents::Switch),
    core("thermometer", KeyContents::Lines),
    core("palindrome", KeyContents::Lines),
    core("betweenline", KeyContents::Lines),
    added("slowthermometer", KeyContents::Lines, "Slow Thermometer"),
    added("renban", KeyContents::Lines, "Renban"),
    added("whispers", KeyContents::Lines, "German Whispers"),
    added("regionsumline", KeyContents::Lines, "Region Sum Line"),
    added("entropicline", KeyContents::Lines, "Entropic Line"),
    added("modularline", KeyContents::Lines, "Modular Line"),
    added("zipperline", KeyContents::Lines, "Zipper Line"),
    added("doublearrow", KeyContents::Lines, "Double Arrow"),
    added("nabner", KeyContents::Lines, "Nabner"),
    added("lockout", KeyContents::Lines, "Lockout"),
    core("killercage", KeyContents::Cells),
    core("extraregion", KeyContents::Cells),
    core("difference", KeyContents::Cells),
    core("ratio", KeyContents::Cells),
    core("xv", KeyContents::Cells),
    core("odd", KeyContents::Cells),
    core("even", KeyContents::Cells),
    core("minimum", KeyContents::Cells),
    core("maximum", KeyContents::Cells),
    core("quadruple", KeyContents::Cells),
    core("arrow", KeyContents::Cells),
    core("clone", KeyContents::Cells),
    added("rowindexer", KeyContents::Cells, "Row Indexer"),
    added("columnindexer", KeyContents::Cells, "Column Indexer"),
    added("boxindexer", KeyContents::Cells, "Box Indexer"),
    core("sandwichsum", KeyContents::Clue),
    core("littlekillersum", KeyContents::Clue),
    added("xsum", KeyContents::Clue, "X Sum"),
    added("skyscraper", KeyContents::Clue, "Skyscraper"),
];

/// What a white dot without a number stands for.
pub(super) const USUAL_DIFFERENCE: i64 = 1;

/// What a black dot without a number stands for.
pub(super) const USUAL_RATIO: i64 = 2;

/// A little killer's `direction`, with its step down and to the right.
pub(super) const DIRECTIONS: [(&str, (isize, isize)); 4] =
    [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];

impl RuleKey {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        KEYS.iter()
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        KEYS.iter().find(|key| key.name == name)
    }

    pub fn of(rule: &Rule) -> Option<&'static Self> {
        KEYS.iter().find(|key| rule.is_named(key.name))
    }

    /// The key whose rule a drawing says that it shows. Programs spell that in several ways, such as
    /// `whispers`, `German Whispers` and `Dutch Whisper Line`.
    pub fn echoed_as(name: &str) -> Option<&'static Self> {
        fn stem(name: &str) -> &str {
            let name = name.trim_start_matches("german").trim_start_matches("dutch");
            name.trim_end_matches('s').trim_end_matches("line").trim_end_matches('s')
        }
        let name = name.to_lowercase().replace([' ', '-'], "");
        KEYS.iter().find(|key| stem(key.name) == stem(&name))
    }
}

/// A cell as f-puzzles names it.
pub(super) fn name_of((row, column): Coordinates) -> String {
    format!("R{row}C{column}")
}

pub(super) fn names_of(cells: &[Cell], board: &Board) -> Vec<String> {
    cells.iter().map(|&cell| name_of(board.place(cell))).collect()
}

/// The object for one cell in the puzzle's `grid`, or `null` for a place outside it.
pub(super) fn cell_in_grid(puzzle: &Json, (row, column): Coordinates) -> &Json {
    &puzzle["grid"][row.wrapping_sub(1)][column.wrapping_sub(1)]
}

/// The places in a list of names such as `R1C2`.
pub(super) fn places(names: &Json) -> Option<Vec<Coordinates>> {
    list(names)?.iter().map(|name| parse_cell_name(name.as_str()?)).collect()
}

/// Whether a value is missing, or an empty list or text.
pub(super) fn is_empty(json: &Json) -> bool {
    match json {
        Json::Null => true,
        Json::Array(items) => items.is_empty(),
        Json::String(text) => text.trim().is_empty(),
        _ => false,
    }
}
