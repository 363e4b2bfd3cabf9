//! The shapes of boxes.

use std::fmt;
use std::str::FromStr;

/// The shape of a grid's boxes. Boxes W wide and H high make a grid of side W × H.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    width: u16,
    height: u16,
}

/// Why there is no such shape.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// The text is not of the form `WxH`.
    #[error("expected a box's width and height, such as 3x3 or 4x2")]
    Syntax,
    /// The width or the height is zero.
    #[error("a box is at least 1 wide and 1 high")]
    Empty,
    /// The side would be above [`Shape::MAX_SIDE`].
    #[error("{0}x{1} boxes make a side above the limit of {max}", max = Shape::MAX_SIDE)]
    TooLarge(usize, usize),
}

impl Shape {
    /// The longest side of a grid.
    pub const MAX_SIDE: usize = 1024;

    /// The shape whose boxes are `width` columns wide and `height` rows high.
    pub fn new(width: usize, height: usize) -> Result<Self, ShapeError> {
        match width.saturating_mul(height) {
            0 => Err(ShapeError::Empty),
            1..=Self::MAX_SIDE => Ok(Self { width: width as u16, height: height as u16 }),
            _ => Err(ShapeError::TooLarge(width, height)),
        }
    }

    /// The shapes of this side, nearest to square first and wide before tall. Latin squares, whose
    /// boxes are mere rows or columns, are left out.
    pub(crate) fn all_of_side(side: usize) -> impl Iterator<Item = Self> {
        let short_edges = (2..=side.isqrt()).rev().filter(move |&short| side.is_multiple_of(short));
        short_edges.flat_map(move |short| {
            let long = side / short;
            let wide = Self::new(long, short).ok();
            let tall = if long == short { None } else { Self::new(short, long).ok() };
            wide.into_iter().chain(tall)
        })
    }

    /// The shape that people mean when they give only the side.
    pub(crate) fn usual(side: usize) -> Option<Self> {
        Self::all_of_side(side).next()
    }

    /// The usual shape or, for a prime side, that of a Latin square.
    pub(crate) fn usual_or_latin(side: usize) -> Result<Self, ShapeError> {
        match Self::usual(side) {
            Some(shape) => Ok(shape),
            None => Self::new(side, 1),
        }
    }

    /// The number of columns in a box.
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows in a box.
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// The number of cells in a box. A classic grid has as many rows, columns and values.
    pub fn side(self) -> usize {
        self.width() * self.height()
    }
}

impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, ShapeError> {
        let (width, height) = text.split_once(['x', 'X', '×']).ok_or(ShapeError::Syntax)?;
        let number = |text: &str| text.trim().parse().map_err(|_| ShapeError::Syntax);
        Self::new(number(width)?, number(height)?)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// Whether this many cells make a square: 9 for a box, or 81 for a grid.
pub(crate) fn is_square(cells: usize) -> bool {
    cells.isqrt().pow(2) == cells
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_shape_is_nearest_to_square_and_wide() {
        let usual = |side| Shape::usual(side).map(|shape| shape.to_string());
        assert_eq!(usual(9).as_deref(), Some("3x3"));
        assert_eq!(usual(12).as_deref(), Some("4x3"));
        assert_eq!(usual(10).as_deref(), Some("5x2"));
        assert_eq!(usual(7), None);
    }

    #[test]
    fn the_side_stops_at_its_limit() {
        assert!(Shape::new(32, 32).is_ok());
        assert_eq!(Shape::new(41, 25), Err(ShapeError::TooLarge(41, 25)));
        assert!(Shape::new(usize::MAX, usize::MAX).is_err());
    }
}
