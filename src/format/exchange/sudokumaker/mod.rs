//! The JSON of SudokuMaker, in which each constraint has a numbered type, and cells, edges and
//! corners are numbered too.
//!
//! The meanings follow SudokuMaker's solver. That solver ignores a whole constraint in which it finds a
//! fault, such as groups of digits that overlap. A player still sees the constraint, so we refuse the
//! puzzle.

mod board;
mod constraint;
mod graph;
mod marks;
mod regions;
mod rules;

use serde_json::Value as Json;

use super::error::ExchangeError::{self, Malformed, Unsupported};
use super::imported::{Imported, Leftover};
use super::json::{credited, list, number};
use super::rule_list::RuleList;
use crate::format::{Coloured, RulesText};
use crate::grid::{Board, Mark, Puzzle, Rule, Shape, Value};
use board::MakerBoard;
use constraint::{MakerConstraint, kinds};
use regions::MakerRegions;
use rules::Surroundings;

/// Some constraints are compared with all others, so their number is limited. A real puzzle has a few
/// dozen at most, since one constraint holds all the cages or all the dots.
const MAX_CONSTRAINTS: usize = 1000;

pub(crate) fn is_signature(key: &str) -> bool {
    key == "formatVersion"
}

pub(crate) fn read(text: &str) -> Result<Imported, ExchangeError> {
    let file: Json = serde_json::from_str(text).map_err(|_| ExchangeError::BrokenLink)?;
    let json = &file["puzzle"];
    let malformed = || Malformed("the puzzle".into());
    if !json.is_object() {
        return Err(malformed());
    }
    let cells = list(&json["cells"]).ok_or_else(malformed)?;
    let items = list(&json["constraints"]).ok_or_else(malformed)?;
    if items.len() > MAX_CONSTRAINTS {
        return Err(ExchangeError::Limit("the number of constraints", MAX_CONSTRAINTS));
    }
    let stated = MakerBoard::of(json)?;
    // The constraints decide the rows, columns and boxes. So they are read on a board that has none.
    let raw_board = stated.build(Shape::new(1, 1)?, true)?;

    let mut metadata = credited(&json["name"], &json["author"]);
    let comment = json["comment"].as_str().unwrap_or_default().trim();
    metadata.rules_text = RulesText::new(comment.into());
    let mut leftovers = vec![
        Leftover::Title(metadata.title.clone()),
        Leftover::RulesText { key: "comment", text: comment.into() },
    ];
    let constraints = active_constraints(items, &raw_board, &mut leftovers)?;
    let regions = MakerRegions::of(&constraints, stated)?;
    let has_rows_and_columns = !stated.is_custom
        || constraints.iter().any(|constraint| constraint.kind == kinds::ROWS_AND_COLUMNS);
    let board = &stated.build(regions.shape()?, !has_rows_and_columns)?;
    let zero_is_no_clue = file["formatVersion"] == "1.0.0";
    let surroundings = Surroundings { constraints: &constraints, regions, zero_is_no_clue };
    let rules = rules_of(&surroundings, board, &mut metadata.rules_text)?;
    let puzzle = givens(cells, board)?.with_parsed_rules(rules)?;
    metadata.rules_text.set_explained(puzzle.rules());
    Ok(Imported { puzzle, leftovers, solution: solution(cells, board), metadata })
}

/// The constraints that SudokuMaker's solver goes by. Those that only a player sees become leftovers.
fn active_constraints<'a>(
    items: &'a [Json],
    board: &'a Board,
    leftovers: &mut Vec<Leftover>,
) -> Result<Vec<MakerConstraint<'a>>, ExchangeError> {
    let mut constraints = Vec::new();
    for item in items {
        let constraint = MakerConstraint::new(item, board)?;
        if constraint.flag("disabled")? {
            continue;
        }
        if kinds::DRAWINGS.contains(&constraint.kind) || constraint.flag("solverIgnored")? {
            let name = item["name"].as_str().unwrap_or("a drawing");
            leftovers.push(Leftover::Drawing(name.into()));
        } else if constraint.kind == kinds::JAVASCRIPT {
            return Err(Unsupported("a constraint in JavaScript".into()));
        } else if kinds::FOG.contains(&constraint.kind) {
            leftovers.push(Leftover::Fog);
        } else {
            constraint.check_keys()?;
            constraints.push(constraint);
        }
    }
    Ok(constraints)
}

/// Translates the constraints of a file, and notes their colours in `rules_text`.
fn rules_of(
    surroundings: &Surroundings,
    board: &Board,
    rules_text: &mut RulesText,
) -> Result<Vec<Rule>, ExchangeError> {
    let mut list = RuleList::new(board);
    surroundings.regions.add_rules(&mut list)?;
    for constraint in surroundings.constraints {
        let first_new = list.rules.len();
        surroundings.add_rules_of(constraint, &mut list)?;
        for rule in &list.rules[first_new..] {
            note_colour(rule, constraint, rules_text);
        }
    }
    Ok(list.rules)
}

/// Gives a rule's line or shaded cells the colour of the constraint from which it comes.
fn note_colour(rule: &Rule, constraint: &MakerConstraint, rules_text: &mut RulesText) {
    let places = rule.cells.iter().map(|&cell| constraint.board.place(cell));
    match rule.mark() {
        Mark::Line(..) if constraint.json.get("lines").is_some() => {
            rules_text.note_colour(Coloured::Line(places.collect()), constraint.colour());
        }
        Mark::Area | Mark::Tint(_) | Mark::Clones => {
            for place in places {
                rules_text.note_colour(Coloured::Cell(place), constraint.colour());
            }
        }
        _ => {}
    }
}

/// The value of a cell's digit. A 0 is a blank unless the board has that digit. Any other digit that the
/// board lacks becomes `Value::MAX`, which the grid then refuses.
fn value_in(cell: &Json, board: &Board) -> Option<Value> {
    let digit = number(&cell["value"])?;
    match board.value_of(digit) {
        Some(value) => Some(value),
        None if digit == 0 => None,
        None => Some(Value::MAX),
    }
}

/// Blank cells at the end may be left out.
fn givens(cells: &[Json], board: &Board) -> Result<Puzzle, ExchangeError> {
    let mut values = vec![0; cells.len().max(board.cell_count())];
    for (value, cell) in values.iter_mut().zip(cells) {
        if cell["given"] == true {
            *value = value_in(cell, board).unwrap_or(0);
        }
    }
    Puzzle::on(board, &values).map_err(|_| Malformed("the list of cells".into()))
}

/// A setter stores the solution by filling in every cell.
fn solution(cells: &[Json], board: &Board) -> Option<Vec<Value>> {
    let values: Vec<Value> =
        cells.iter().map(|cell| value_in(cell, board)).collect::<Option<_>>()?;
    (values.len() == board.cell_count()).then_some(values)
}
