//! The drawings that a link needs for the rules that SudokuPad ignores, or draws all alike.

use serde_json::{Value as Json, json};

use super::keys::{RuleKey, name_of, names_of};
use crate::format::sketch::{Figure, Sketched};
use crate::format::{Coloured, RulesText};
use crate::grid::{Badge, Board, Cell, Colour, Mark, Stroke, Value};

/// SudokuPad makes every fill half transparent, but for white in this spelling.
const OPAQUE_WHITE: &str = "#FFFFFF";

const CLUE_SIZE: f64 = 0.7;
const PENCIL_MARK_SIZE: f64 = 0.25;

/// A drawing that shows a rule which a key states.
pub(super) struct Echo {
    /// The key of the list that the drawing goes into, such as `line` or `circle`.
    pub list: &'static str,
    pub drawing: Json,
}

/// The drawings for one rule. A rule without a figure is drawn as far as it can be, for the
/// setter's words to explain. `setters` has those words if they explain this rule, since they may
/// name its colour.
pub(super) fn for_rule(
    sketched: &Sketched,
    setters: Option<&RulesText>,
    board: &Board,
) -> Vec<Echo> {
    let key = RuleKey::of(sketched.rule);
    let is_ignored = key.is_some_and(|key| key.echo.is_some());
    let mut echoes = match sketched.rule.mark() {
        Mark::Line(usual, stroke) => {
            let colour = match setters_line_colour(sketched, setters, board) {
                // SudokuPad draws a palindrome itself, but always in grey.
                Some(colour) if is_ignored || stroke == Stroke::Ordered => colour,
                None if is_ignored => our_line_colour(sketched, usual).hex,
                _ => return Vec::new(),
            };
            line(&names_of(&sketched.rule.cells, board), colour, stroke)
        }
        Mark::Area | Mark::Windows | Mark::Clones | Mark::Tint(_) => {
            tints(sketched, setters, board)
        }
        Mark::Outside(letter) if is_ignored => Vec::from_iter(clue(sketched, letter, board)),
        _ => Vec::new(),
    };
    // Windoku has no key of its own.
    let source = key.map_or("extraregion", |key| key.echo.unwrap_or(key.name));
    for echo in &mut echoes {
        echo.drawing["fromConstraint"] = source.into();
    }
    echoes
}

pub(super) fn for_pencil_marks(cell: Cell, values: &[Value], board: &Board) -> Echo {
    let words: Vec<String> = values.iter().map(Value::to_string).collect();
    let label = words.join(if board.value_count() > 9 { " " } else { "" });
    let mut echo = text(&name_of(board.place(cell)), &label, PENCIL_MARK_SIZE);
    echo.drawing["fromConstraint"] = "givenPencilMarks".into();
    echo
}

fn clue(sketched: &Sketched, usual_letter: &str, board: &Board) -> Option<Echo> {
    let letter = match &sketched.figure {
        Ok(Figure::Clue(clue)) => clue.letter,
        _ => usual_letter,
    };
    let (place, _) = sketched.rule.ray(board)?;
    let label = format!("{letter}{}", sketched.rule.numbers[0]);
    Some(text(&name_of(place), &label, CLUE_SIZE))
}

fn text(place: &str, text: &str, size: f64) -> Echo {
    let drawing = json!({"cells": [place], "value": text, "fontC": "#000000", "size": size});
    Echo { list: "text", drawing }
}

fn setters_line_colour<'a>(
    sketched: &Sketched,
    setters: Option<&'a RulesText>,
    board: &Board,
) -> Option<&'a str> {
    let places = sketched.rule.cells.iter().map(|&cell| board.place(cell)).collect();
    setters?.colour_of(&Coloured::Line(places))
}

fn our_line_colour(sketched: &Sketched, usual: Colour) -> Colour {
    match &sketched.figure {
        Ok(Figure::Line(line)) => line.colour,
        _ => usual,
    }
}

/// The line itself, and then its bulb or the badges on its ends.
fn line(cells: &[String], colour: &str, stroke: Stroke) -> Vec<Echo> {
    let width = match stroke {
        Stroke::Ends(_) => 0.15,
        Stroke::SlowThermometer => 0.5,
        _ => 0.3,
    };
    let drawing = json!({"lines": [cells], "outlineC": colour, "width": width});
    let mut echoes = vec![Echo { list: "line", drawing }];
    let first = &cells[0];
    let last = &cells[cells.len() - 1];
    match stroke {
        Stroke::SlowThermometer => echoes.push(circle(first, colour, colour)),
        Stroke::Ends(Badge::Diamond) => {
            echoes.extend([first, last].map(|end| diamond(end, colour)));
        }
        Stroke::Ends(_) => {
            echoes.extend([first, last].map(|end| circle(end, OPAQUE_WHITE, colour)));
        }
        _ => {}
    }
    echoes
}

fn circle(cell: &str, fill: &str, edge: &str) -> Echo {
    Echo { list: "circle", drawing: in_cell(cell, 0.8, fill, edge) }
}

fn diamond(cell: &str, edge: &str) -> Echo {
    let mut drawing = in_cell(cell, 0.6, OPAQUE_WHITE, edge);
    drawing["angle"] = 45.into();
    Echo { list: "rectangle", drawing }
}

/// SudokuPad shades all extra regions and clones in one grey, so their colours go on top of that.
fn tints(sketched: &Sketched, setters: Option<&RulesText>, board: &Board) -> Vec<Echo> {
    let rule = sketched.rule;
    let (cells, our_colour) = match (rule.mark(), &sketched.figure) {
        (Mark::Tint(colour), _) => (rule.cells.clone(), colour),
        // If the setter's words explain the rule, they know only the grey of f-puzzles.
        (_, Ok(Figure::Shade(shade))) if setters.is_none() => (shade.areas.concat(), shade.colour),
        _ => (rule.cells.clone(), Colour::GREY),
    };
    let mut echoes = Vec::new();
    for cell in cells {
        let place = board.place(cell);
        let setters_colour = setters.and_then(|setters| setters.colour_of(&Coloured::Cell(place)));
        // The last two digits are the opacity: one third.
        let faint = format!("{}55", setters_colour.unwrap_or(our_colour.hex));
        let drawing = in_cell(&name_of(place), 1.0, &faint, &faint);
        echoes.push(Echo { list: "rectangle", drawing });
    }
    echoes
}

/// The fields of a circle or a square in the middle of a cell.
fn in_cell(cell: &str, size: f64, fill: &str, edge: &str) -> Json {
    json!({"cells": [cell], "baseC": fill, "outlineC": edge, "width": size, "height": size})
}
