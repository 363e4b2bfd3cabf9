//! The rules text of the links that release 0.2.0 wrote. Those have no checksum, so they are known by
//! working out their text again. Links are a stored format, so nothing here may change.

use serde_json::Value as Json;

/// Each key, with its sentence.
#[rustfmt::skip]
const SENTENCES: [(&str, &str); 40] = [
    ("diagonal+", "Digits do not repeat on the rising diagonal."),
    ("diagonal-", "Digits do not repeat on the falling diagonal."),
    ("antiknight", "Cells a knight's move apart differ."),
    ("antiking", "Cells a king's move apart differ."),
    ("disjointgroups", "Cells in the same place of each region differ."),
    ("nonconsecutive", "Neighbours with no dot between them are not consecutive."),
    ("killercage", "Digits in a cage differ, and add up to its total if it has one."),
    ("extraregion", "Digits in a shaded region differ."),
    ("difference", "Digits at a white dot differ by its number, or by 1."),
    ("ratio", "At a black dot, one digit is the other times the dot's number, or times 2."),
    ("xv", "Digits at an X add up to 10, and at a V to 5."),
    ("odd", "A grey circle holds an odd digit."),
    ("even", "A grey square holds an even digit."),
    ("minimum", "A cell with inward arrows is below its unmarked neighbours."),
    ("maximum", "A cell with outward arrows is above its unmarked neighbours."),
    ("quadruple", "The digits in a corner circle are in the four cells around it."),
    ("rowindexer", "A digit in a cell marked R is the row in which its column holds that cell's row number."),
    ("columnindexer", "A digit in a cell marked C is the column in which its row holds that cell's column number."),
    ("boxindexer", "A digit in a cell marked B is the place in which its box holds that cell's own place."),
    ("arrow", "Digits on an arrow add up to the number in its bulb."),
    ("clone", "Cloned areas hold the same digits in the same places."),
    ("thermometer", "Digits rise along a thermometer from its bulb."),
    ("slowthermometer", "Digits never fall along a pale line from its circle."),
    ("palindrome", "A grey line reads the same both ways."),
    ("renban", "A pink line holds consecutive digits, once each, in any order."),
    ("whispers", "Neighbours on a green line differ by at least its number, or by half the grid's side rounded up."),
    ("betweenline", "Digits on a line between two circles lie strictly between theirs."),
    ("regionsumline", "Region borders cut a light blue line into pieces with equal sums."),
    ("entropicline", "Any three digits in a row on a peach line are a low, a middle and a high one."),
    ("modularline", "Any three digits in a row on a teal line leave different remainders modulo 3."),
    ("zipperline", "On a lavender line, digits equally far from the middle have equal sums: the middle digit, if there is one."),
    ("doublearrow", "Digits on a brown line add up to as much as its two circles."),
    ("nabner", "Any two digits on a yellow line differ by at least 2."),
    ("lockout", "The ends of a dark blue line differ by at least its number, or by half the grid's side rounded down. Its other digits lie outside their range."),
    ("sandwichsum", "A plain clue outside is the sum between the lowest and the highest digit."),
    ("xsum", "A clue marked X is the sum of the first X digits, where X is the first."),
    ("skyscraper", "A clue marked S counts the digits that are higher than all before them."),
    ("littlekillersum", "A clue with an arrow is the sum of its diagonal."),
    ("negative", "All marks of these kinds are given:"),
    ("givenPencilMarks", "A cell with small digits holds one of them."),
];

pub(super) fn first_rules_text(json: &Json) -> String {
    let cells = json["grid"].as_array().into_iter().flatten().filter_map(Json::as_array).flatten();
    let has = |key: &str| {
        let is_set =
            |json: &Json| *json == true || json.as_array().is_some_and(|all| !all.is_empty());
        is_set(&json[key]) || cells.clone().any(|cell| is_set(&cell[key]))
    };
    let mut text = String::from("Each row, column and region holds each digit once.");
    for (key, sentence) in SENTENCES.into_iter().filter(|&(key, _)| has(key)) {
        text.extend(["\n", sentence]);
        if key == "negative" {
            let kinds = json[key].as_array().into_iter().flatten().filter_map(Json::as_str);
            text += &format!(" {}.", kinds.collect::<Vec<_>>().join(", "));
        }
    }
    text
}
