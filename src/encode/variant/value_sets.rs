//! The sets of values that a cage may hold, such as {1, 5} and {2, 4} for two cells with the total
//! 6.

use super::bounds::Bounds;

/// The most steps that listing one group's sets may take. No group of a 9x9 needs more.
const MAX_STEPS: usize = 4000;

/// Each set of `count` of these rising values whose sum, times the factor, is within the bounds.
/// `None` if listing them takes too long.
pub(super) fn value_sets(
    values: &[i64],
    count: usize,
    factor: i64,
    bounds: Bounds,
) -> Option<Vec<Vec<i64>>> {
    let mut search = SetSearch { factor, bounds, steps: 0, chosen: Vec::new(), found: Vec::new() };
    search.extend(values, count).ok()?;
    Some(search.found)
}

struct TooManySteps;

/// A depth-first search, which leaves a branch as soon as its sum cannot be within the bounds.
struct SetSearch {
    factor: i64,
    bounds: Bounds,
    steps: usize,
    chosen: Vec<i64>,
    found: Vec<Vec<i64>>,
}

impl SetSearch {
    /// Adds `count` of the values to those chosen, in every way.
    fn extend(&mut self, values: &[i64], count: usize) -> Result<(), TooManySteps> {
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return Err(TooManySteps);
        }
        let Some(spare) = values.len().checked_sub(count) else { return Ok(()) };
        let with_lowest = self.total_with(&values[..count]);
        let with_highest = self.total_with(&values[spare..]);
        let reachable = Bounds::between(with_lowest, with_highest);
        if reachable.high < self.bounds.low || reachable.low > self.bounds.high {
            return Ok(());
        }
        if count == 0 {
            self.found.push(self.chosen.clone());
            return Ok(());
        }
        for first in 0..=spare {
            self.chosen.push(values[first]);
            self.extend(&values[first + 1..], count - 1)?;
            self.chosen.pop();
        }
        Ok(())
    }

    /// The sum of the chosen values and these, times the factor.
    fn total_with(&self, more: &[i64]) -> i64 {
        self.factor * self.chosen.iter().chain(more).sum::<i64>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DIGITS: [i64; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 9];

    #[test]
    fn a_total_leaves_the_sets_of_a_killer_table() {
        assert_eq!(value_sets(&DIGITS, 2, 1, Bounds::exactly(6)).unwrap(), [[1, 5], [2, 4]]);
        let bounds = Bounds::between(-24, -23);
        assert_eq!(value_sets(&DIGITS, 3, -1, bounds).unwrap(), [[6, 8, 9], [7, 8, 9]]);
    }

    #[test]
    fn every_group_of_a_9x9_is_listed_whole() {
        let any_total = Bounds::between(0, 45);
        let counts = (2..=9).map(|count| value_sets(&DIGITS, count, 1, any_total).unwrap().len());
        assert_eq!(counts.collect::<Vec<_>>(), [36, 84, 126, 126, 84, 36, 9, 1]);
    }
}
