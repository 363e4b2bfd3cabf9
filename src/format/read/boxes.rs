//! Choosing the box shape. The givens are never consulted: a typo can make the wrong shape fit.

use super::ReadOptions;
use super::divider::Divider;
use super::error::Cause;
use crate::grid::Shape;

/// What a file shows about its boxes.
#[derive(Clone, Copy, Default)]
pub(super) struct Evidence {
    /// The spacing of the vertical rulers.
    pub width: Option<usize>,
    /// The spacing of the horizontal rulers.
    pub height: Option<usize>,
    /// Two numbers above the grid whose product is its side. Files give width and height in either order.
    pub header: Option<(usize, usize)>,
}

/// The shape, and whether it was assumed among several.
pub(super) fn choose(
    side: usize,
    evidence: Evidence,
    options: &ReadOptions,
) -> Result<(Shape, bool), Cause> {
    if let Some(expected) = options.side().filter(|&expected| expected != side) {
        return Err(Cause::OtherSide { found: side, expected });
    } else if let Some(shape) = options.shape {
        return Ok((shape, false));
    } else if side > Shape::MAX_SIDE {
        return Err(Cause::SideTooLong(side));
    }
    let ruled = match (evidence.width, evidence.height) {
        (Some(width), Some(height)) if width * height != side => {
            return Err(Cause::Rulers(width, height));
        }
        (width, height) => width.or(height.map(|height| side / height)),
    };
    let mut shapes = Shape::all_of_side(side);
    if let Some(shape) = ruled.and_then(|width| Shape::new(width, side / width).ok()) {
        return Ok((shape, false));
    }
    let usual = shapes.next().ok_or(Cause::PrimeSide(side))?;
    let headed = evidence.header.filter(|&(a, b)| a.min(b) > 1);
    let headed = headed.and_then(|(a, b)| Shape::new(a.max(b), a.min(b)).ok());
    Ok((headed.unwrap_or(usual), shapes.next().is_some()))
}

/// The spacing at which one kind of divider stands among another. `dividers[i]` precedes cell or
/// row `i`.
pub(super) fn spacing(dividers: impl Iterator<Item = Divider>) -> Option<usize> {
    let dividers: Vec<Divider> = dividers.collect();
    let side = dividers.len();
    (2..=side / 2).filter(|&step| side.is_multiple_of(step)).find(|&step| {
        let (minor, major) = (dividers[1], dividers[step]);
        minor != major
            && (1..side).all(|i| dividers[i] == if i % step == 0 { major } else { minor })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(side: usize, evidence: Evidence) -> Option<(String, bool)> {
        let (shape, is_assumed) = choose(side, evidence, &ReadOptions::default()).ok()?;
        Some((shape.to_string(), is_assumed))
    }

    #[test]
    fn rulers_beat_numbers_above_the_grid_and_those_beat_the_usual_shape() {
        let headed = Evidence { header: Some((2, 6)), ..Evidence::default() };
        assert_eq!(chosen(12, Evidence { width: Some(3), ..headed }), Some(("3x4".into(), false)));
        assert_eq!(chosen(12, headed), Some(("6x2".into(), true)));
        assert_eq!(chosen(12, Evidence::default()), Some(("4x3".into(), true)));
        assert_eq!(chosen(9, Evidence::default()), Some(("3x3".into(), false)));
    }

    #[test]
    fn a_prime_side_and_rulers_that_disagree_are_refused() {
        assert_eq!(chosen(7, Evidence::default()), None);
        assert_eq!(chosen(12, Evidence { width: Some(4), height: Some(4), header: None }), None);
    }
}
