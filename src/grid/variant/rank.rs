//! The rules that rank the 4N numbers which the rows and columns spell, read from either end.

use super::lowering::{LowerResult, Lowering, ensure, ensure_clear, is};
use super::rule::{Rule, ensure_rows_and_columns};
use crate::grid::{Board, Cell};

/// `no-rank-ties` is charged this much times N³ before its lines are listed.
const NO_TIES_WORK: u64 = 64;

/// The rows and columns as they are read from each edge: the left, the right, the top and the bottom.
fn lines_by_edge(board: &Board) -> [Vec<Vec<Cell>>; 4] {
    let side = board.rows();
    let last = side - 1;
    let lines = |cell: &dyn Fn(usize, usize) -> Cell| {
        let cells_of = |line| (0..side).map(|step| cell(line, step)).collect();
        (0..side).map(cells_of).collect()
    };
    [
        lines(&|row, step| board.cell(row, step)),
        lines(&|row, step| board.cell(row, last - step)),
        lines(&|column, step| board.cell(step, column)),
        lines(&|column, step| board.cell(last - step, column)),
    ]
}

/// From each edge, one line has to start with each value.
fn ensure_latin_square(board: &Board) -> LowerResult {
    ensure_rows_and_columns(board)?;
    let is_latin = board.rows() == board.value_count() && board.columns() == board.value_count();
    ensure_clear(is_latin, "unless each row and column holds every value")
}

/// The two lines spell different numbers.
fn differ(lowering: &mut Lowering, line: &[Cell], other: &[Cell]) -> LowerResult {
    let pairs = line.iter().copied().zip(other.iter().copied());
    lowering.any(pairs, |lowering, pair| lowering.pairs([pair], |a, b| a != b))
}

/// `line` spells a smaller number than `other`: its first value is not higher, and either that value is
/// lower or the rest of the line is smaller.
fn is_smaller(lowering: &mut Lowering, line: &[Cell], other: &[Cell]) -> LowerResult {
    let (Some(&first), Some(&other_first)) = (line.first(), other.first()) else {
        return lowering.contradiction();
    };
    lowering.pairs([(first, other_first)], |a, b| a <= b)?;
    lowering.any([true, false], |lowering, is_decided_here| {
        if is_decided_here {
            lowering.pairs([(first, other_first)], |a, b| a < b)
        } else {
            is_smaller(lowering, &line[1..], &other[1..])
        }
    })
}

/// From each edge, one line starts with each value. So the rank gives the line's first value, and how
/// many of the three other lines that start with it are smaller. Rank 7 starts with 2, and two of the
/// others are smaller.
pub(super) fn full_rank(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    let rank = rule.numbers[0];
    ensure_latin_square(lowering.board)?;
    ensure(lowering.value_count() <= 36, "a side of at most 36")?;
    ensure((1..=4 * lowering.value_count()).contains(&rank), "a rank from 1 to 4N")?;
    let own = &rule.cells;
    let first_value = lowering.lowest() + (rank - 1) / 4;
    let smaller_count = (rank - 1) % 4;
    let may_tie = !lowering.rules_named(&["rank-ties"])?.is_empty();
    lowering.clause([is(own[0], first_value)])?;

    let starts_alike_and_is_smaller = |lowering: &mut Lowering, line: &Vec<Cell>| {
        lowering.clause([is(line[0], first_value)])?;
        is_smaller(lowering, &line[1..], &own[1..])
    };
    // For each other edge, that its line with the same first value is smaller.
    let mut are_smaller = Vec::new();
    for lines in &lines_by_edge(lowering.board) {
        if lines.contains(own) {
            continue;
        }
        let group = lowering.group(|lowering| lowering.any(lines, starts_alike_and_is_smaller))?;
        are_smaller.push(group);
        if !may_tie {
            for line in lines {
                differ(lowering, line, own)?;
            }
        }
    }
    lowering.count(are_smaller, |count| count == smaller_count)
}

/// Lines from one edge start with different values, so only those from different edges are compared.
pub(super) fn no_rank_ties(lowering: &mut Lowering, _: &Rule) -> LowerResult {
    ensure_latin_square(lowering.board)?;
    lowering.charge((lowering.value_count() as u64).pow(3) * NO_TIES_WORK)?;
    let edges = lines_by_edge(lowering.board);
    for (edge, lines) in edges.iter().enumerate() {
        for line in lines {
            for other in edges[..edge].iter().flatten() {
                differ(lowering, line, other)?;
            }
        }
    }
    Ok(())
}
