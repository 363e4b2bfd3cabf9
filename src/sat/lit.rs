//! Variables and literals. Zero-based indices and one-based DIMACS numbers meet only here.

use std::ops::Not;

/// A propositional variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Var(u32);

impl Var {
    /// Solvers read a literal into a signed 32-bit integer.
    pub const MAX_COUNT: usize = i32::MAX as usize;

    pub fn from_index(index: usize) -> Self {
        debug_assert!(index < Self::MAX_COUNT);
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn lit(self, positive: bool) -> Lit {
        Lit((self.0 << 1) | u32::from(!positive))
    }

    pub fn positive(self) -> Lit {
        self.lit(true)
    }
}

/// A variable or its negation. As in MiniSat, the lowest bit is the sign and the others are the
/// variable, so literals sort by variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Lit(u32);

impl Lit {
    /// `None` for 0, which ends a clause, and for a number that no solver could hold.
    pub fn from_dimacs(number: i64) -> Option<Self> {
        let index = usize::try_from(number.unsigned_abs()).ok()?.checked_sub(1)?;
        (index < Var::MAX_COUNT).then(|| Var::from_index(index).lit(number > 0))
    }

    pub fn to_dimacs(self) -> i32 {
        let number = (self.0 >> 1) as i32 + 1;
        if self.is_positive() { number } else { -number }
    }

    /// Twice its variable's index, and one more if it is negative.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn var(self) -> Var {
        Var(self.0 >> 1)
    }

    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dimacs_numbers_survive_up_to_the_largest() {
        for number in [1, -1, 729, i32::MAX, -i32::MAX] {
            assert_eq!(Lit::from_dimacs(number.into()).map(Lit::to_dimacs), Some(number));
        }
        assert_eq!(Lit::from_dimacs(0), None);
        assert_eq!(Lit::from_dimacs(i64::from(i32::MAX) + 1), None);
        assert_eq!(Lit::from_dimacs(i64::MIN), None);
    }
}
