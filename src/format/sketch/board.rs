//! What a player has to be told about a board, because its cells and thick lines do not show it.

use std::borrow::Borrow;

use crate::grid::{Board, BoardLine, Mark, Rule, Rules};

/// How a board is divided into boxes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Boxing {
    /// The boxes do not tile the board, or it is raw.
    NoBoxes,
    /// The whole board is one box, so only its outline is drawn.
    OneBox,
    /// Each cell lies in one of several boxes.
    Tiled,
    /// The boxes of two grids overlap, so their borders cut each other into pieces.
    Overlapping,
    /// A map of regions replaces the boxes, and has its own sentence.
    Map,
}

impl Boxing {
    fn of(rules: &Rules) -> Self {
        if rules.variants().iter().any(Rule::is_map) {
            return Self::Map;
        }
        let board = rules.board();
        match board.boxes().len() {
            0 => Self::NoBoxes,
            1 => Self::OneBox,
            count if count * board.shape().side() > board.count_on_board() => Self::Overlapping,
            _ => Self::Tiled,
        }
    }
}

/// Whether the values are 1 to N in grids of N by N cells, as a player takes for granted.
fn has_usual_values(board: &Board) -> bool {
    let count = board.value_count();
    let grids = board.grids();
    let fills_grid =
        grids.first().is_some_and(|grid| grid.rows() == count && grid.columns() == count);
    fills_grid && board.lowest() == 1
}

/// The lines of the native format that describe what a drawing on a terminal does not show of its board.
/// The classic grid has none.
pub(crate) fn board_lines(rules: &Rules) -> Vec<String> {
    let board = rules.board();
    if board.is_classic() {
        return Vec::new();
    }
    let boxing = Boxing::of(rules);
    // Thick borders show a box's size only where they cut the board into boxes or regions.
    let needs_p_line = !board.is_raw() && !matches!(boxing, Boxing::Tiled | Boxing::Map);
    // The outline shows where the grids lie only on a rectangle and on a plain samurai.
    let is_one_grid = !board.is_raw() && !board.has_placed_grids();
    let is_plain_samurai = board.is_samurai() && boxing == Boxing::Tiled;
    let needs_grid_lines = needs_p_line || !(is_one_grid || is_plain_samurai);

    let mut lines = Vec::new();
    if needs_p_line {
        lines.push(format!("p {} {}", board.shape().width(), board.shape().height()));
    }
    let mut extra_lines = Vec::new();
    for line in board.lines() {
        match line {
            BoardLine::Size { .. } | BoardLine::Samurai | BoardLine::Grid(_)
                if needs_grid_lines =>
            {
                lines.push(line.to_string());
            }
            BoardLine::Extra(_) => extra_lines.push(line.to_string()),
            _ => {}
        }
    }
    // A native file leaves this line out if the size of a box implies it, but a drawing may not show that.
    if !has_usual_values(board) {
        let lowest = board.lowest() as usize;
        let highest = board.highest() as usize;
        lines.push(BoardLine::Values { lowest, highest }.to_string());
    }
    lines.extend(extra_lines);
    lines
}

/// The sentences that come before those of the variant rules in a picture. The classic grid has none.
pub(crate) fn board_sentences(rules: &Rules) -> Vec<String> {
    let board = rules.board();
    if board.is_classic() {
        return Vec::new();
    }
    let boxing = Boxing::of(rules);
    let sentences = [
        about_values(board),
        about_grids(board, boxing),
        about_repeats(rules, boxing),
        about_boxes(board, boxing),
        about_extra_cells(rules, boxing),
    ];
    sentences.into_iter().flatten().collect()
}

fn about_values(board: &Board) -> Option<String> {
    if has_usual_values(board) {
        return None;
    }
    let (lowest, highest) = board.numbers().into_inner();
    if lowest == highest {
        return Some(format!("The only digit is {lowest}."));
    }
    Some(format!("The digits are {lowest} to {highest}."))
}

fn about_grids(board: &Board, boxing: Boxing) -> Option<String> {
    if !board.has_placed_grids() {
        return None;
    }
    // Calling a grid a Sudoku would promise boxes, which a map has replaced.
    let claim = if boxing == Boxing::Map { "has its own rows and columns" } else { "is a Sudoku" };
    if board.is_samurai() {
        return Some(format!(
            "Each of five 9x9 grids {claim}: one in each corner, and one in the middle."
        ));
    }
    let grids: Vec<String> = board.grids().iter().map(ToString::to_string).collect();
    if let [grid] = &grids[..] {
        return Some(format!("The grid {grid} {claim}."));
    }
    Some(format!("Each of these grids {claim}: {}.", listed(&grids, "and")))
}

/// Says where digits may repeat, or else which groups of cells are too short to hold each digit.
fn about_repeats(rules: &Rules, boxing: Boxing) -> Option<String> {
    if rules.board().is_raw() {
        return Some("Digits may repeat in a row or column.".into());
    }
    let mut short_kinds: Vec<&str> = rules.short_houses().map(|house| house.kind).collect();
    short_kinds.dedup();
    if short_kinds.is_empty() {
        return None;
    }
    let has_boxes = !matches!(boxing, Boxing::NoBoxes | Boxing::Map);
    let groups = if has_boxes { "row, column or box" } else { "row or column" };
    Some(format!(
        "Digits do not repeat in a {groups}, but a {} has too few cells to hold them all.",
        listed(&short_kinds, "or")
    ))
}

fn about_boxes(board: &Board, boxing: Boxing) -> Option<String> {
    match boxing {
        Boxing::Tiled | Boxing::Map => None,
        Boxing::NoBoxes => Some("The grid has no boxes.".into()),
        Boxing::OneBox => Some("The whole grid is one box.".into()),
        Boxing::Overlapping => Some(format!(
            "Each grid has its own boxes, {} cells wide and {} high. Where grids overlap, the thick \
             lines are those of all their boxes.",
            board.shape().width(),
            board.shape().height()
        )),
    }
}

fn about_extra_cells(rules: &Rules, boxing: Boxing) -> Option<String> {
    let board = rules.board();
    let blocks: Vec<String> = board.extra_blocks().iter().map(ToString::to_string).collect();
    if blocks.is_empty() {
        return None;
    }
    let names = listed(&blocks, "and");
    let region = if boxing == Boxing::Map { "region" } else { "box" };
    let is_one_cell = board.extra_cells().count() == 1;
    let mut sentence = if is_one_cell {
        format!("The extra cell {names} belongs to no row, column or {region}.")
    } else {
        format!("The extra cells {names} belong to no row, column or {region}.")
    };
    if rules.variants().iter().any(stops_at_the_board) {
        sentence += " Clues outside the grid and rules for the whole grid leave extra cells out.";
    }
    Some(sentence)
}

/// Whether a player might think that the rule, or one within it, reaches the extra cells too.
fn stops_at_the_board(rule: &Rule) -> bool {
    let stops = match rule.mark() {
        Mark::Everywhere | Mark::Diagonals { .. } | Mark::Outside(_) => true,
        Mark::EverywhereOrListed => rule.cells.is_empty(),
        _ => false,
    };
    stops || rule.parts.iter().any(stops_at_the_board)
}

/// `a`, `a or b`, `a, b or c` and so on. There is at least one item.
fn listed<S: Borrow<str>>(items: &[S], conjunction: &str) -> String {
    let (last, others) = items.split_last().expect("the caller has an item");
    if others.is_empty() {
        return last.borrow().into();
    }
    format!("{} {conjunction} {}", others.join(", "), last.borrow())
}
