//! The drawings that a link needs for the rules that SudokuPad passes over, or draws all alike.

use serde_json::{Value as Json, json};

use super::keys::{Key, name_of, names_of};
use crate::format::sketch::{Figure, Sketched};
use crate::format::{Coloured, RulesText};
use crate::grid::{Badge, Cell, Colour, Mark, Shape, Stroke, Value};

/// SudokuPad makes every fill half transparent, but for white in this spelling.
const OPAQUE_WHITE: &str = "#FFFFFF";

/// A drawing, and the key of the list that it goes into.
pub(super) type Echo = (&'static str, Json);

/// A rule without a figure is drawn as far as it can be, for the setter's words to explain. If they
/// explain this rule, `setters` has them, since they may name its colour.
pub(super) fn for_rule(
    sketched: &Sketched,
    setters: Option<&RulesText>,
    shape: Shape,
) -> Vec<Echo> {
    let Sketched { rule, figure, .. } = sketched;
    let key = Key::of(rule);
    let is_passed_over = key.is_some_and(|key| key.echo.is_some());
    let setters_colour = |what| setters?.colour_of(&what);
    let mut drawings = Vec::new();
    match rule.mark() {
        Mark::Line(usual, stroke) => {
            let places = rule.cells.iter().map(|&cell| shape.place(cell)).collect();
            let ours = if let Ok(Figure::Line(line)) = figure { line.colour } else { usual };
            let cells = names_of(&rule.cells, shape);
            match setters_colour(Coloured::Line(places)) {
                // SudokuPad draws a palindrome itself, but always in grey.
                Some(colour) if is_passed_over || stroke == Stroke::Ordered => {
                    drawings = line(&cells, colour, stroke);
                }
                None if is_passed_over => drawings = line(&cells, ours.hex, stroke),
                _ => {}
            }
        }
        Mark::Area | Mark::Windows | Mark::Clones | Mark::Tint(_) => {
            let (cells, ours) = match (figure, rule.mark()) {
                (_, Mark::Tint(colour)) => (rule.cells.clone(), colour),
                // The setter's words know only the grey of f-puzzles.
                (Ok(Figure::Shade(shade)), _) if setters.is_none() => {
                    (shade.areas.concat(), shade.colour)
                }
                _ => (rule.cells.clone(), Colour::GREY),
            };
            for cell in cells {
                let colour = setters_colour(Coloured::Cell(shape.place(cell))).unwrap_or(ours.hex);
                drawings.push(tint(cell, colour, shape));
            }
        }
        Mark::Outside(letter) if is_passed_over => {
            let letter = if let Ok(Figure::Clue(clue)) = figure { clue.letter } else { letter };
            let label = format!("{letter}{}", rule.numbers[0]);
            drawings.extend(rule.ray(shape).map(|(place, _)| text(&name_of(place), &label, 0.7)));
        }
        _ => {}
    }
    // Windoku has no key of its own.
    let echo = key.map_or("extraregion", |key| key.echo.unwrap_or(key.name));
    for (_, drawing) in &mut drawings {
        drawing["fromConstraint"] = echo.into();
    }
    drawings
}

pub(super) fn for_pencil_marks(cell: Cell, values: &[Value], shape: Shape) -> Echo {
    let words: Vec<String> = values.iter().map(Value::to_string).collect();
    let label = words.join(if shape.side() > 9 { " " } else { "" });
    let (key, mut drawing) = text(&name_of(shape.place(cell)), &label, 0.25);
    drawing["fromConstraint"] = "givenPencilMarks".into();
    (key, drawing)
}

fn text(place: &str, text: &str, size: f64) -> Echo {
    ("text", json!({"cells": [place], "value": text, "fontC": "#000000", "size": size}))
}

fn line(cells: &[String], colour: &str, stroke: Stroke) -> Vec<Echo> {
    let width = match stroke {
        Stroke::Ends(_) => 0.15,
        Stroke::SlowThermometer => 0.5,
        _ => 0.3,
    };
    let mut drawings =
        vec![("line", json!({"lines": [cells], "outlineC": colour, "width": width}))];
    let ends = [&cells[0], &cells[cells.len() - 1]];
    match stroke {
        Stroke::SlowThermometer => drawings.push(("circle", in_cell(ends[0], 0.8, colour, colour))),
        Stroke::Ends(Badge::Diamond) => {
            for end in ends {
                let mut diamond = in_cell(end, 0.6, OPAQUE_WHITE, colour);
                diamond["angle"] = 45.into();
                drawings.push(("rectangle", diamond));
            }
        }
        Stroke::Ends(_) => {
            drawings.extend(ends.map(|end| ("circle", in_cell(end, 0.8, OPAQUE_WHITE, colour))))
        }
        _ => {}
    }
    drawings
}

/// SudokuPad shades all extra regions and clones in one grey, so their colours go on top of that.
fn tint(cell: Cell, colour: &str, shape: Shape) -> Echo {
    let faint = format!("{colour}55");
    ("rectangle", in_cell(&name_of(shape.place(cell)), 1.0, &faint, &faint))
}

/// The fields of a circle or a square in the middle of a cell.
fn in_cell(cell: &str, size: f64, fill: &str, edge: &str) -> Json {
    json!({"cells": [cell], "baseC": fill, "outlineC": edge, "width": size, "height": size})
}
