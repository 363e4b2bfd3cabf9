//! The interval in which a sum has to lie.

/// The least and the greatest value, both included.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub low: i64,
    pub high: i64,
}

impl Bounds {
    pub fn exactly(value: i64) -> Self {
        Self { low: value, high: value }
    }

    /// The ends may come in either order, as they do after multiplying by a negative factor.
    pub fn between(one_end: i64, other_end: i64) -> Self {
        Self { low: one_end.min(other_end), high: one_end.max(other_end) }
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn contains(self, value: i64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// The bounds on what is left of a sum once a part within `part` is taken away.
    pub fn minus(self, part: Self) -> Self {
        Self { low: self.low - part.high, high: self.high - part.low }
    }
}
