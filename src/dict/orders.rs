//! Permutations in lexicographic order, with pruning.

/// The orders of 0..N, one after another.
pub(super) struct Orders {
    order: Vec<usize>,
    used: Vec<bool>,
    started: bool,
}

pub(super) fn factorial(n: usize) -> f64 {
    (1..=n).map(|factor| factor as f64).product()
}

impl Orders {
    pub fn new(size: usize) -> Self {
        Self { order: Vec::with_capacity(size), used: vec![false; size], started: false }
    }

    pub fn current(&self) -> &[usize] {
        &self.order
    }

    /// Moves on to the next order in which `fits` accepts each element after those before it.
    /// Returns `false` after the last one, and on every later call.
    pub fn advance(&mut self, fits: impl Fn(&[usize], usize) -> bool) -> bool {
        let size = self.used.len();
        let mut from = if std::mem::replace(&mut self.started, true) { size } else { 0 };
        loop {
            match (from..size).find(|&next| !self.used[next] && fits(&self.order, next)) {
                Some(next) => {
                    self.used[next] = true;
                    self.order.push(next);
                    if self.order.len() == size {
                        return true;
                    }
                    from = 0;
                }
                None => {
                    let Some(last) = self.order.pop() else { return false };
                    self.used[last] = false;
                    from = last + 1;
                }
            }
        }
    }

    /// How many orders come before the current one, pruned ones included.
    pub fn rank(&self) -> f64 {
        self.order.iter().enumerate().fold(0.0, |rank, (i, element)| {
            let later = &self.order[i + 1..];
            rank * (later.len() + 1) as f64
                + later.iter().filter(|other| *other < element).count() as f64
        })
    }
}
