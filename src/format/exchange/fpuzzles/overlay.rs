//! The drawings that a link needs for the rules that SudokuPad passes over, or draws all alike.

use serde_json::{Value as Json, json};

use super::keys::{Key, name_of};
use crate::format::sketch::{Figure, Shade, Sketched};
use crate::grid::{Badge, Cell, Colour, Mark, Shape, Stroke, Value};

/// SudokuPad makes every fill half transparent, but for white in this spelling.
const OPAQUE_WHITE: &str = "#FFFFFF";

/// A drawing, and the key of the list that it goes into.
pub(super) type Drawing = (&'static str, Json);

fn names(cells: &[Cell], shape: Shape) -> Vec<String> {
    cells.iter().map(|&cell| name_of(shape.place(cell))).collect()
}

/// A rule without a figure is drawn as far as it can be, for the setter's words to explain.
/// `setters_colour` is that of its line, if those words may name it.
pub(super) fn for_rule(
    sketched: &Sketched,
    setters_colour: Option<&str>,
    shape: Shape,
) -> Vec<Drawing> {
    let Sketched { rule, figure, .. } = sketched;
    let key = Key::of(rule);
    let cells = names(&rule.cells, shape);
    let mut drawings = match (rule.mark(), figure, key.and_then(|key| key.echo)) {
        (Mark::Line(usual, stroke), _, Some(_)) => {
            let own = if let Ok(Figure::Line(line)) = figure { line.colour } else { usual };
            line(&cells, setters_colour.unwrap_or(own.hex), stroke)
        }
        (Mark::Line(_, Stroke::Ordered), _, None) => {
            setters_colour.map_or(Vec::new(), |colour| line(&cells, colour, Stroke::Ordered))
        }
        (Mark::Tint(colour), ..) => vec![("cage", json!({"cells": cells, "outlineC": colour.hex}))],
        (_, Ok(Figure::Shade(shade)), _) if shade.colour != Colour::GREY => tints(shade, shape),
        (Mark::Outside(_), Ok(Figure::Clue(clue)), Some(_)) => {
            vec![text(&name_of(clue.place), &clue.text(), 0.7)]
        }
        (Mark::Outside(letter), Err(_), Some(_)) => {
            let label = format!("{letter}{}", rule.numbers[0]);
            Vec::from_iter(rule.ray(shape).map(|(place, _)| text(&name_of(place), &label, 0.7)))
        }
        _ => Vec::new(),
    };
    // Windoku has no key of its own.
    let echo = key.map_or("extraregion", |key| key.echo.unwrap_or(key.name));
    for (_, drawing) in &mut drawings {
        drawing["fromConstraint"] = echo.into();
    }
    drawings
}

pub(super) fn for_pencil_marks(cell: Cell, values: &[Value], shape: Shape) -> Drawing {
    let words: Vec<String> = values.iter().map(Value::to_string).collect();
    let label = words.join(if shape.side() > 9 { " " } else { "" });
    let (key, mut drawing) = text(&name_of(shape.place(cell)), &label, 0.25);
    drawing["fromConstraint"] = "givenPencilMarks".into();
    (key, drawing)
}

fn text(place: &str, text: &str, size: f64) -> Drawing {
    ("text", json!({"cells": [place], "value": text, "fontC": "#000000", "size": size}))
}

fn line(cells: &[String], colour: &str, stroke: Stroke) -> Vec<Drawing> {
    let width = match stroke {
        Stroke::Ends(_) => 0.15,
        Stroke::SlowThermometer => 0.5,
        _ => 0.3,
    };
    let mut drawings =
        vec![("line", json!({"lines": [cells], "outlineC": colour, "width": width}))];
    let shape = |cell: &String, fill: &str, size: f64| json!({"cells": [cell], "baseC": fill, "outlineC": colour, "width": size, "height": size});
    let ends = [&cells[0], &cells[cells.len() - 1]];
    match stroke {
        Stroke::SlowThermometer => drawings.push(("circle", shape(ends[0], colour, 0.8))),
        Stroke::Ends(Badge::Diamond) => {
            for end in ends {
                let mut diamond = shape(end, OPAQUE_WHITE, 0.6);
                diamond["angle"] = 45.into();
                drawings.push(("rectangle", diamond));
            }
        }
        Stroke::Ends(_) => {
            drawings.extend(ends.map(|end| ("circle", shape(end, OPAQUE_WHITE, 0.8))))
        }
        _ => {}
    }
    drawings
}

/// SudokuPad shades all extra regions and clones in grey, so other colours go on top of that.
fn tints(shade: &Shade, shape: Shape) -> Vec<Drawing> {
    let colour = format!("{}55", shade.colour.hex);
    let tint = |cell: String| json!({"cells": [cell], "baseC": colour, "outlineC": colour, "width": 1, "height": 1});
    names(&shade.areas.concat(), shape).into_iter().map(|cell| ("rectangle", tint(cell))).collect()
}
