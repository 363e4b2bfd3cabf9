//! Choosing the shape of a grid's boxes. The givens never choose: a typo can make the wrong box fit.

use super::error::Cause;
use super::options::ReadOptions;
use super::record::Entry;
use crate::format::Symbols;
use crate::grid::{Board, Number, Puzzle, Shape};

/// What a file shows about its boxes.
#[derive(Clone, Copy, Default)]
pub(super) struct BoxHints {
    /// The spacing of the vertical rulers.
    pub width: Option<usize>,
    /// The spacing of the horizontal rulers.
    pub height: Option<usize>,
    /// Two numbers above the grid. Files give a box's width and height in either order.
    pub numbers_above: Option<[usize; 2]>,
}

#[derive(Clone, Copy)]
pub(super) struct ChosenBox {
    pub shape: Shape,
    /// Nothing stated the box, and the side allows others.
    is_guessed: bool,
}

impl ChosenBox {
    fn stated(shape: Shape) -> Self {
        Self { shape, is_guessed: false }
    }

    /// The entry for a puzzle of this shape.
    pub fn entry(self, puzzle: Puzzle, symbols: Symbols) -> Entry {
        Entry { is_box_guessed: self.is_guessed, ..Entry::new(puzzle, symbols) }
    }
}

/// The box that the caller states, or else the one that the rulers mark, or else a guess.
pub(super) fn choose(
    side: usize,
    hints: BoxHints,
    options: &ReadOptions,
) -> Result<ChosenBox, Cause> {
    check_side(side, options)?;
    if let Some(shape) = options.shape {
        return Ok(ChosenBox::stated(shape));
    }
    if side > Shape::MAX_SIDE {
        return Err(Cause::side_too_long());
    }
    match (hints.width, hints.height) {
        (Some(width), Some(height)) if width * height != side => {
            Err(Cause::UnclearBox(format!("the rulers mark {width}x{height} in a side of {side}")))
        }
        (Some(width), _) => Ok(ChosenBox::stated(Shape::new(width, side / width)?)),
        (_, Some(height)) => Ok(ChosenBox::stated(Shape::new(side / height, height)?)),
        (None, None) => {
            let shape = guess(side, hints.numbers_above)?;
            let has_other_shapes = Shape::all_of_side(side).nth(1).is_some();
            Ok(ChosenBox { shape, is_guessed: has_other_shapes })
        }
    }
}

/// Fails if the caller has stated a box of another size than this board's, or symbols that do not fit
/// its values.
pub(super) fn check_fits(board: &Board, options: &ReadOptions) -> Result<(), Cause> {
    if let Some(shape) = options.shape
        && shape.side() != board.shape().side()
    {
        return Err(Cause::OtherSide { found: board.shape().side(), expected: shape.side() });
    }
    if let Some(symbols) = &options.symbols
        && symbols.count() != board.value_count()
    {
        return Err(Cause::OtherSide { found: board.value_count(), expected: symbols.count() });
    }
    if let Some(symbols) = &options.symbols
        && board.lowest() != 1
    {
        // Nothing in our output records the symbols, so such digits would read back as other values.
        let digit_of = |value| symbols.char(value).to_digit(10).map(|digit| digit as Number);
        if board.values().any(|value| digit_of(value).is_some_and(|d| d != board.number_of(value)))
        {
            return Err(Cause::DigitsForOtherNumbers);
        }
    }
    Ok(())
}

/// Fails if the caller has stated another side.
pub(super) fn check_side(found: usize, options: &ReadOptions) -> Result<(), Cause> {
    match options.side() {
        Some(expected) if expected != found => Err(Cause::OtherSide { found, expected }),
        _ => Ok(()),
    }
}

/// The box that two numbers above the grid give, or else the one that is nearest to a square.
fn guess(side: usize, numbers_above: Option<[usize; 2]>) -> Result<Shape, Cause> {
    if let Some([first, second]) = numbers_above {
        let width = first.max(second);
        let height = first.min(second);
        if height > 1 && width.checked_mul(height) == Some(side) {
            return Ok(Shape::new(width, height)?);
        }
    }
    Shape::usual(side)
        .ok_or_else(|| Cause::UnclearBox(format!("side {side} has only a Latin square's {side}x1")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rulers_beat_numbers_above_the_grid_and_those_beat_the_usual_shape() {
        let chosen = |side, hints| {
            let chosen = choose(side, hints, &ReadOptions::default()).ok()?;
            Some((chosen.shape.to_string(), chosen.is_guessed))
        };
        let headed = BoxHints { numbers_above: Some([2, 6]), ..BoxHints::default() };
        assert_eq!(chosen(12, BoxHints { width: Some(3), ..headed }), Some(("3x4".into(), false)));
        assert_eq!(chosen(12, headed), Some(("6x2".into(), true)));
        assert_eq!(chosen(12, BoxHints::default()), Some(("4x3".into(), true)));
        assert_eq!(chosen(9, BoxHints::default()), Some(("3x3".into(), false)));
        assert_eq!(chosen(7, BoxHints::default()), None);
        let too_large = BoxHints { width: Some(4), height: Some(4), numbers_above: None };
        assert_eq!(chosen(12, too_large), None);
    }
}
