//! Drawings and pictures of other boards than the classic grid.

use std::collections::BTreeSet;

use crate::pictures::{height, texts, words};
use crate::support::*;

/// A cell's side in a picture.
const CELL: f64 = 48.0;

/// A native puzzle. `lines` are those above its cells, with `; ` between them.
fn native(lines: &str, cells: &str) -> String {
    format!("{}\n{cells}\n", lines.replace("; ", "\n"))
}

fn blank(lines: &str, cell_count: usize) -> String {
    native(lines, &"- ".repeat(cell_count))
}

fn show(format: &str, puzzle: &str) -> String {
    stdout(call(&format!("sudoku-explain show --format {format}"), puzzle).success())
}

fn attribute<'a>(element: &'a str, name: &str) -> &'a str {
    let (_, rest) = element.split_once(&format!(r#" {name}=""#)).unwrap();
    rest.split('"').next().unwrap()
}

/// The row and column, from 1, in which the first such text stands.
fn place_of(text: &str, svg: &str) -> (i32, i32) {
    let element = svg.lines().find(|line| line.ends_with(&format!(">{text}</text>"))).unwrap();
    let line = |name| (attribute(element, name).parse::<f64>().unwrap() / CELL).ceil() as i32;
    (line("y"), line("x"))
}

/// The sides of cells that thick paths cover, each by the x and y of its middle in half cells.
fn thick_edges(svg: &str) -> BTreeSet<(i32, i32)> {
    let half_cells = |length: &str| (2.0 * length.parse::<f64>().unwrap() / CELL) as i32;
    let mut edges = BTreeSet::new();
    for path in svg.lines().filter(|line| line.starts_with("<path") && line.contains("square")) {
        for line in attribute(path, "d").split('M').skip(1) {
            let ends: Vec<i32> = line.split([' ', 'L']).map(half_cells).collect();
            for x in ends[0].min(ends[2])..=ends[0].max(ends[2]) {
                for y in ends[1].min(ends[3])..=ends[1].max(ends[3]) {
                    if (x + y) % 2 == 1 {
                        edges.insert((x, y));
                    }
                }
            }
        }
    }
    edges
}

/// As [`thick_edges`], around the nine boxes of each 9x9 grid. A grid is given by its top left corner.
fn edges_of_boxes(corners: &[(i32, i32)]) -> BTreeSet<(i32, i32)> {
    let mut edges = BTreeSet::new();
    for &(left, top) in corners {
        for line in [0, 3, 6, 9] {
            for cell in 0..9 {
                edges.insert((2 * (left + line), 2 * (top + cell) + 1));
                edges.insert((2 * (left + cell) + 1, 2 * (top + line)));
            }
        }
    }
    edges
}

#[test]
fn thick_lines_run_around_the_boxes_of_each_grid_and_nowhere_else() {
    let samurai = show("svg", &blank("p 3 3; board samurai", 369));
    assert_eq!(
        thick_edges(&samurai),
        edges_of_boxes(&[(0, 0), (12, 0), (6, 6), (0, 12), (12, 12)])
    );
    let misaligned = show("svg", &blank("p 3 3; board 11x13; grid r1c1; grid r3c5", 162 - 7 * 5));
    assert_eq!(thick_edges(&misaligned), edges_of_boxes(&[(0, 0), (4, 2)]));
}

#[test]
fn a_text_drawing_leaves_holes_empty_and_lists_its_grids() {
    let cells = format!("1 {} 4", "- ".repeat(26));
    let drawing = show("box", &native("p 2 2; board 6x6; grid r1c1; grid r3c3", &cells));
    let expected = [
        "┌─────┬─────┐",
        "│ 1 . │ . . │",
        "│ . . │ . . │",
        "├─────┼─────┼─────┐",
        "│ . . │ . . │ . . │",
        "│ . . │ . . │ . . │",
        "└─────┼─────┼─────┤",
        "      │ . . │ . . │",
        "      │ . . │ . 4 │",
        "      └─────┴─────┘",
        "board 6x6",
        "grid r1c1",
        "grid r3c3",
    ];
    assert_eq!(drawing, lines(&expected));
}

#[test]
fn a_cage_of_extra_cells_has_walls_of_its_own() {
    let board = "p 2 2; board 1x3 raw; values 0-2; extra r3c2-r3c3; rule killer 2 r3c2 r3c3";
    let expected = [
        "┌━━━━━━━━━━━┐",
        "┃ 0   .   . ┃",
        "└━━━━━━━━━━━┘",
        "",
        "    ┌2━━━━━━┐",
        "    ┃ .   2 ┃",
        "    └━━━━━━━┘",
        "board 1x3 raw",
        "values 0-2",
        "extra r3c2-r3c3",
    ];
    let drawing = show("box", &native(board, "0 - - - 2"));
    assert!(drawing.starts_with(&lines(&expected)), "{drawing}");
}

#[test]
fn the_legend_says_what_the_board_does_not_show() {
    for (board, cell_count, sentence) in [
        ("p 2 2; values 0-3", 16, "The digits are 0 to 3."),
        ("p 3 3; board 6x9", 54, "or box, but a column has too few cells"),
        ("p 2 2; values 1-5", 16, "but a row, column or box has too few cells"),
        ("p 2 2; board 4x4 raw", 16, "Digits may repeat in a row or column."),
        ("p 3 3; board 4x4; values 1-4", 16, "The grid has no boxes."),
        ("p 2 2; board 2x2", 4, "The whole grid is one box."),
        ("p 3 3; board samurai", 369, "Each of five 9x9 grids is a Sudoku"),
        ("p 2 2; board 4x8; grid r1c1; grid r1c5", 32, "is a Sudoku: r1c1-r4c4 and r1c5-r4c8."),
        ("p 2 2; board 4x5; grid r1c1; grid r1c2", 20, "Each grid has its own boxes"),
        ("p 2 2; extra r6c1", 17, "The extra cell r6c1 belongs to no row, column or box."),
        ("p 2 2; extra r6c1-r6c2; rule anti-king", 18, "leave extra cells out."),
    ] {
        let words = words(&show("svg", &blank(board, cell_count)));
        assert!(words.contains(sentence), "{board}: {words}");
    }
}

#[test]
fn outside_clues_stand_beside_a_rectangle() {
    let board = "p 3 3; board 6x9; rule x-sum 20 r7c2; rule x-sum 21 r2c10; \
        rule little-killer 15 r6c7 r5c8 r4c9";
    let svg = show("svg", &blank(board, 54));
    assert_eq!(place_of("20", &svg), (7, 2));
    assert_eq!(place_of("21", &svg), (2, 10));
    assert_eq!(place_of("15", &svg), (7, 6));
}

#[test]
fn extra_cells_stand_where_they_lie_unless_they_are_far_away() {
    let cells = format!("{} 2 3", "- ".repeat(16));
    let near = show("svg", &native("p 2 2; extra r2c7 r6c3", &cells));
    assert_eq!(place_of("2", &near), (2, 7));
    assert_eq!(place_of("3", &near), (6, 3));
    assert!(!near.contains("narrower"));

    let far = native("p 2 2; extra r2c7 r1000c1000", &cells);
    let svg = show("svg", &far);
    assert!(height(&svg) < 12.0 * CELL && words(&svg).contains("narrower"), "{svg}");
    assert!(show("box", &far).len() < 1000);
}

#[test]
fn windows_are_shaded_even_if_they_are_short() {
    let svg = show("svg", &blank("p 3 3; values 1-10; rule windoku", 81));
    // The legend has one more shaded cell, as a sample.
    assert_eq!(svg.matches("fill-opacity").count(), 4 * 9 + 1);
}

#[test]
fn a_rules_numbers_are_shown_as_they_are_written() {
    let from_zero = show("svg", &blank("p 2 2; values 0-3; rule candidates 0 3 r1c1", 16));
    assert_eq!(texts(&from_zero)[0], "03");
    assert!(!words(&from_zero).contains("count as"));
    let to_twelve = show("svg", &blank("p 2 2; values 9-12; rule candidates 9 11 r1c1", 16));
    assert_eq!(texts(&to_twelve)[0], "9 11");
}

#[test]
fn pencil_marks_of_two_digits_have_commas() {
    let puzzle = native("p 2 2; board 1x2; values 9-11", "10 -");
    let drawing = stdout(call("sudoku-explain candidates --format box", puzzle).success());
    assert!(drawing.contains("│ 10 9,11 │"), "{drawing}");
}

#[test]
fn connected_is_listed_only_if_it_has_cells() {
    let whole = words(&show("svg", &blank("p 2 2; rule connected 1 2 3", 16)));
    assert!(whole.ends_with("joined along their sides.") && !whole.contains("Not drawn"));
    let part = words(&show("svg", &blank("p 2 2; rule connected 1 r1c1 r1c2", 16)));
    assert!(part.ends_with("only those count. connected 1 r1c1 r1c2"), "{part}");
}

#[test]
fn odd_boards_are_drawn_with_both_their_solutions() {
    for (board, cell_count) in [
        ("p 2 2; board 1x1", 1),
        ("p 3 3; board 1x9", 9),
        ("p 2 2; board 200x1 raw", 200),
        ("p 2 2; board 2x3 raw; extra r4c2", 7),
        ("p 2 2; board 8x8; grid r1c1; grid r5c5", 32),
        ("p 2 2; values 1-40", 16),
    ] {
        let run = builtin("--unique --format box", blank(board, cell_count));
        let drawing = stdout(run.code(1));
        assert_eq!(drawing.matches('.').count(), cell_count, "{drawing}");
        let svg = stdout(builtin("--unique --format svg", blank(board, cell_count)).code(1));
        assert_eq!(svg.matches(">*</text>").count(), drawing.matches('*').count(), "{board}");
    }
}

#[test]
fn windoku_without_a_window_gets_no_dagger() {
    let puzzle = native("p 2 2; board 2x2; rule windoku", "1 2 3 -");
    let svg = stdout(call("sudoku-explain redundant --format svg", puzzle).success());
    assert!(!svg.contains(">†</text>"));
}
