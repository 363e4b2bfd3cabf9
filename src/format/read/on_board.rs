//! The cells of a puzzle whose board is known already, as it is beside the `rules` of our own JSON.

use super::error::Cause;
use super::options::ReadOptions;
use super::record::Entry;
use super::split::TOO_MANY_CELLS;
use super::token::{self, BLANK};
use crate::format::Symbols;
use crate::grid::{Board, Candidates, Cell, Puzzle, Value};

/// Reads the cells on the board in row order, with a symbol for each or with N pencil marks for each.
/// Any extra cells are left blank.
pub(super) fn read(text: &str, board: &Board, options: &ReadOptions) -> Result<Entry, Cause> {
    let symbols = options.symbols.clone().unwrap_or_default().on(board);
    let words = token::words(text);
    let has_numbers = board.value_count() > symbols.count();
    let mut tokens: Vec<&str> = if has_numbers {
        words.take(TOO_MANY_CELLS).collect()
    } else {
        words.flat_map(token::characters).take(TOO_MANY_CELLS).collect()
    };
    let cell_count = board.count_on_board();
    if board.has_placed_grids() && tokens.len() == board.rows() * board.columns() {
        drop_filled_holes(&mut tokens, board);
    }
    let tokens_per_cell = if tokens.len() == cell_count { 1 } else { board.value_count() };
    if tokens.len() != cell_count * tokens_per_cell {
        return Err(Cause::miscount_on(board, tokens.len(), cell_count));
    }

    let mut candidates = Candidates::all(board);
    for (cell, own_tokens) in board.cells().zip(tokens.chunks(tokens_per_cell)) {
        let mut values = Vec::new();
        for token in own_tokens {
            let describe = || symbols.describe(board.value_count());
            let unknown = || Cause::symbol(token, board, cell.index(), describe());
            values.push(value_or_blank(token, board, &symbols, has_numbers).ok_or_else(unknown)?);
        }
        narrow(&mut candidates, cell, &values);
    }
    Ok(Entry::new(Puzzle::from_candidates(candidates), symbols))
}

/// There is a token for each cell and each hole. A hole that holds a value stays, and so spoils the count.
fn drop_filled_holes(tokens: &mut Vec<&str>, board: &Board) {
    let mut kept = Vec::new();
    for (slot, &token) in tokens.iter().enumerate() {
        let is_filler = token == "0" || !token.contains(|c: char| c.is_ascii_digit());
        if board.cell_in_slot(slot).is_some() || !is_filler {
            kept.push(token);
        }
    }
    *tokens = kept;
}

fn value_or_blank(
    token: &str,
    board: &Board,
    symbols: &Symbols,
    has_numbers: bool,
) -> Option<Value> {
    let value = if has_numbers {
        token.parse::<u16>().ok().and_then(|number| board.value_of(number))
    } else {
        token::single_char(token).and_then(|symbol| symbols.value(symbol, board.value_count()))
    };
    let is_blank = token == "0" || token::is_blank(token);
    value.or(is_blank.then_some(BLANK))
}

/// `values` is a given, a lone blank, or the cell's pencil marks with blanks among them.
fn narrow(candidates: &mut Candidates, cell: Cell, values: &[Value]) {
    if values == [BLANK] {
        return;
    }
    for value in candidates.board().values() {
        if !values.contains(&value) {
            candidates.remove(cell, value);
        }
    }
}
