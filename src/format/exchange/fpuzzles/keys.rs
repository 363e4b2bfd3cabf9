//! The keys of f-puzzles that state rules. Each is also a name of its rule in our catalogue.

use serde_json::Value as Json;

use crate::format::exchange::found::list;
use crate::grid::{Cell, Place, Rule, Shape, parse_cell_name};

/// What a key holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// `true` or `false`.
    Switch,
    /// Items with `lines`, each of which is a rule by itself.
    Lines,
    /// Items with `cells`, or with one `cell`.
    Cells,
    /// Items with a `cell` outside the grid, which are no rule without a `value`.
    Clue,
}

pub(super) struct Key {
    pub name: &'static str,
    pub form: Form,
    /// If SudokuPad passes over the key, its rule needs drawings, which have this as `fromConstraint`.
    /// The names are those of dclamage's userscript, which draws these rules in f-puzzles.
    pub echo: Option<&'static str>,
}

const fn core(name: &'static str, form: Form) -> Key {
    Key { name, form, echo: None }
}

const fn added(name: &'static str, form: Form, echo: &'static str) -> Key {
    Key { name, form, echo: Some(echo) }
}

static KEYS: [Key; 38] = [
    core("diagonal+", Form::Switch),
    core("diagonal-", Form::Switch),
    core("antiknight", Form::Switch),
    core("antiking", Form::Switch),
    core("disjointgroups", Form::Switch),
    core("nonconsecutive", Form::Switch),
    core("thermometer", Form::Lines),
    core("palindrome", Form::Lines),
    core("betweenline", Form::Lines),
    added("slowthermometer", Form::Lines, "Slow Thermometer"),
    added("renban", Form::Lines, "Renban"),
    added("whispers", Form::Lines, "German Whispers"),
    added("regionsumline", Form::Lines, "Region Sum Line"),
    added("entropicline", Form::Lines, "Entropic Line"),
    added("modularline", Form::Lines, "Modular Line"),
    added("zipperline", Form::Lines, "Zipper Line"),
    added("doublearrow", Form::Lines, "Double Arrow"),
    added("nabner", Form::Lines, "Nabner"),
    added("lockout", Form::Lines, "Lockout"),
    core("killercage", Form::Cells),
    core("extraregion", Form::Cells),
    core("difference", Form::Cells),
    core("ratio", Form::Cells),
    core("xv", Form::Cells),
    core("odd", Form::Cells),
    core("even", Form::Cells),
    core("minimum", Form::Cells),
    core("maximum", Form::Cells),
    core("quadruple", Form::Cells),
    core("arrow", Form::Cells),
    core("clone", Form::Cells),
    added("rowindexer", Form::Cells, "Row Indexer"),
    added("columnindexer", Form::Cells, "Column Indexer"),
    added("boxindexer", Form::Cells, "Box Indexer"),
    core("sandwichsum", Form::Clue),
    core("littlekillersum", Form::Clue),
    added("xsum", Form::Clue, "X Sum"),
    added("skyscraper", Form::Clue, "Skyscraper"),
];

/// A little killer's `direction`, with its step down and to the right.
pub(super) const DIRECTIONS: [(&str, (isize, isize)); 4] =
    [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];

impl Key {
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

pub(super) fn name_of((row, column): Place) -> String {
    format!("R{row}C{column}")
}

pub(super) fn names_of(cells: &[Cell], shape: Shape) -> Vec<String> {
    cells.iter().map(|&cell| name_of(shape.place(cell))).collect()
}

/// The places in a list of names.
pub(super) fn places(names: &Json) -> Option<Vec<Place>> {
    list(names)?.iter().map(|name| parse_cell_name(name.as_str()?)).collect()
}

/// Whether a value is missing, or an empty list or text.
pub(super) fn is_empty(json: &Json) -> bool {
    list(json).is_some_and(<[Json]>::is_empty) || json.as_str().is_some_and(|s| s.trim().is_empty())
}
