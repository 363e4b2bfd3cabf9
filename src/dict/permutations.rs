//! Permutations in lexicographic order, by backtracking.

/// The permutations of 0..N, one after another. A test can prune all that start with some prefix.
pub(super) struct PrunedPermutations {
    /// The current permutation. It is empty before the first and after the last.
    current: Vec<usize>,
    /// For each of 0..N, whether it is in `current`.
    is_used: Vec<bool>,
    has_started: bool,
}

impl PrunedPermutations {
    pub fn new(size: usize) -> Self {
        Self { current: Vec::with_capacity(size), is_used: vec![false; size], has_started: false }
    }

    pub fn current(&self) -> &[usize] {
        &self.current
    }

    /// Moves on to the next permutation in which `fits(prefix, element)` holds for each element and
    /// those before it. Returns `false` after the last one, and on every later call.
    pub fn advance(&mut self, fits: impl Fn(&[usize], usize) -> bool) -> bool {
        let size = self.is_used.len();
        // The least element to try in the next place. Every call but the first has none to try, and
        // so begins by backtracking.
        let mut least = if self.has_started { size } else { 0 };
        self.has_started = true;
        loop {
            let next = (least..size).find(|&next| !self.is_used[next] && fits(&self.current, next));
            if let Some(next) = next {
                self.is_used[next] = true;
                self.current.push(next);
                if self.current.len() == size {
                    return true;
                }
                least = 0;
            } else {
                let Some(last) = self.current.pop() else { return false };
                self.is_used[last] = false;
                least = last + 1;
            }
        }
    }

    /// How many permutations come before the current one, pruned ones included. That is its Lehmer
    /// code, read as a number in the factorial base.
    pub fn rank(&self) -> f64 {
        let mut rank = 0.0;
        for (i, element) in self.current.iter().enumerate() {
            let later = &self.current[i + 1..];
            let radix = later.len() + 1;
            let digit = later.iter().filter(|&other| other < element).count();
            rank = rank * radix as f64 + digit as f64;
        }
        rank
    }
}

pub(super) fn factorial(n: usize) -> f64 {
    (1..=n).map(|factor| factor as f64).product()
}
