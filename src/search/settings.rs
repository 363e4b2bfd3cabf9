//! A solver, and how to use it.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::encode::EncodeOptions;
use crate::solver::{Activity, KeepFolder, Solver, Stats};

/// A solver, and how to use it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Search {
    /// The solver that does the search.
    pub solver: Solver,
    /// How puzzles are encoded. The search chooses the numbering itself.
    pub options: EncodeOptions,
    /// The time allowed for all work on one puzzle.
    pub timeout: Option<Duration>,
    /// How many solvers may run at once.
    pub jobs: NonZeroUsize,
    /// A directory that receives each formula and answer.
    pub(crate) keep: Option<KeepFolder>,
    /// Whether another program's UNSAT is taken without confirmation.
    pub(crate) trusts: bool,
    /// Whether "no more solutions" needs a checked proof.
    pub(crate) certifies: bool,
    /// A directory that receives each certified formula and its proof.
    pub(crate) proofs: Option<PathBuf>,
    /// The totals for `--stats`, if they are wanted.
    pub(crate) stats: Option<Mutex<Stats>>,
    pub(crate) choice: SolverChoice,
    /// Turns off the lookahead and local search. The builtin solver then finds the same solution in
    /// every version, whatever the number of jobs.
    pub(crate) is_reproducible: bool,
    /// Where races report, for the progress line and for warnings.
    pub(crate) activity: Arc<Activity>,
}

/// How [`Search::solver`] was chosen.
#[derive(Debug)]
pub(crate) enum SolverChoice {
    /// The user named it. Any others that they named race against it on every puzzle.
    Named { others: Vec<Solver> },
    /// The user named none. The builtin solver then joins in on a large puzzle, and takes over a long
    /// enumeration or a large collection.
    Default,
}

impl Search {
    /// A search with the default encoding, no time-out and one job. If the solver is a program,
    /// its "there is no other solution" counts only once the builtin solver or a checked proof has
    /// confirmed it. A false one is a [`SearchError::Solver`](crate::SearchError::Solver).
    pub fn new(solver: Solver) -> Self {
        Self {
            solver,
            options: EncodeOptions::default(),
            timeout: None,
            jobs: NonZeroUsize::MIN,
            keep: None,
            trusts: false,
            certifies: false,
            proofs: None,
            stats: None,
            choice: SolverChoice::Named { others: Vec::new() },
            is_reproducible: false,
            activity: Arc::default(),
        }
    }

    /// All solvers that may take part. A finding names its winner by its index in this list.
    pub(crate) fn solvers(&self) -> Vec<Solver> {
        let mut solvers = vec![self.solver.clone()];
        match &self.choice {
            SolverChoice::Named { others } => solvers.extend_from_slice(others),
            SolverChoice::Default if self.solver.external().is_some() => {
                solvers.push(Solver::builtin());
            }
            SolverChoice::Default => {}
        }
        solvers
    }

    /// The same search, but one that takes the solver's word that there is no other solution.
    pub fn trusting(self) -> Self {
        Self { trusts: true, ..self }
    }

    /// The same search, but one that does not believe even the builtin solver. Before
    /// [`solve`](Self::solve) returns `None`, before [`uniqueness`](Self::uniqueness) says unique or
    /// unsolvable, and before [`enumerate`](Self::enumerate) ends by itself, a DRAT proof of that is
    /// made and checked. If it fails, the result is a [`SearchError::Solver`](crate::SearchError::Solver).
    ///
    /// ```
    /// use sudoku_dimacs::{Search, Solver, Uniqueness};
    ///
    /// let search = Search::new(Solver::builtin()).certified();
    /// let proved = search.uniqueness(&".234341221434321".parse()?)?;
    /// assert!(matches!(proved, Uniqueness::Unique(_)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn certified(self) -> Self {
        Self { certifies: true, ..self }
    }
}
