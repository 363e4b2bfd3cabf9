//! Every choice of strategy, made once from the solver, the encoding and the flags.

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::cube::Cube;
use super::{Rivals, Search};
use crate::certify::{self, Certifier};
use crate::encode::{Cnf, EncodeOptions, WriteOptions};
use crate::grid::{Puzzle, Shape, Solution};
use crate::parallel::{Budget, Pool};
use crate::simplify::propagate;
use crate::solver::{Activity, Backend, Call, Confirmed, Counted, Keep, Race, Solver, Undecided};

/// Up to this side, a formula that someone may read has the standard numbering. Beyond it, the N³
/// unit clauses would be most of the work.
const STANDARD_NUMBERING_UP_TO: usize = 64;

/// A formula is *light* if its rules are only houses and it has at most this many open variables, as
/// many as a sparse 16x16 has. A solver then takes little longer to solve it than to start.
const LIGHT_UP_TO: u64 = 1500;

/// A puzzle is large if its side is above this and its formula is not light. Conflict-driven search
/// seldom stalls on a smaller one.
const SMALL_UP_TO: usize = 16;

/// A pack is full at this many variables. Beyond it, a restart or a long backjump undoes more work
/// on the other parts than the saved starts are worth.
pub(super) const PACK_VARS: usize = 4000;

/// What a cube that propagation has solved counts for in a pack.
const MIN_SHARE_OF_PACK: usize = 16;

/// A pack that takes longer holds a hard puzzle, which must not keep the others waiting.
const PACK_TIMEOUT: Duration = Duration::from_secs(1);

/// A solver that starts anew for each model reads all of a cube's blocking clauses each time.
const RESTARTING_SPLITTING: Splitting = Splitting { capacity: 6, split_depth: 2 };

/// For an incremental solver, a cube holds as many cells as 2,000 grids of 9x9, within these limits.
const INCREMENTAL_CUBE_CELLS: usize = 2000 * 81;
const INCREMENTAL_CAPACITIES: (usize, usize) = (64, 2000);

/// The solutions that were found in a cube have to be blocked again in its parts, which costs an
/// incremental solver a conflict each. So it splits a full cube into many parts, most of which hold
/// none of them: one part for about this many solutions.
const SOLUTIONS_PER_PART: usize = 30;

/// An open variable brings at least about this many clauses. A grid that would pass the limit on
/// clauses at that rate is not propagated, so that it is refused sooner.
const CLAUSES_PER_OPEN_VAR: u64 = 8;

/// Up to this many open variables, propagation is quick whatever the limit.
const ALWAYS_PROPAGATED: u64 = 1 << 20;

/// When and how a search is split.
#[derive(Clone, Copy)]
pub(super) struct Splitting {
    /// How many solutions a cube may block.
    pub capacity: usize,
    /// A full cube is halved this many times.
    pub split_depth: u32,
}

pub(super) struct Plan<'a> {
    pub backend: Box<dyn Backend + 'a>,
    backend_if_large: Box<dyn Backend + 'a>,
    /// Has a place for each solver that may run.
    pub pool: Arc<Pool>,
    pub jobs: NonZeroUsize,
    timeout: Option<Duration>,
    /// How long a pack may take, and how much of a puzzle's time may go on packs.
    pub pack_timeout: Duration,
    /// For each solver, its name and the backend that proves its verdicts: itself or, if it writes
    /// no proofs, the builtin one. Empty unless the search is certified.
    provers: Vec<(String, Box<dyn Backend + 'a>)>,
    activity: &'a Activity,
    proofs: Option<&'a Path>,
    pub options: EncodeOptions,
    /// Each formula is exactly what `sudoku2cnf --exclude` writes for the whole puzzle.
    is_verbatim: bool,
    propagates: bool,
    packs: bool,
}

impl<'a> Plan<'a> {
    pub fn new(search: &'a Search) -> Self {
        let (solvers, pool) = (search.solvers(), Arc::new(Pool::new(search.jobs)));
        let counted = |inner: Box<dyn Backend + 'a>| -> Box<dyn Backend + 'a> {
            match &search.stats {
                Some(stats) => Box::new(Counted { inner, stats }),
                None => inner,
            }
        };
        // The proof that certifies covers every UNSAT before it, but comes too late for a race.
        let confirms = if search.certifies { solvers.len() > 1 } else { !search.trusts };
        let backend_of = |solvers: &[Solver], walks: bool| {
            let backend = |solver: &Solver| -> Box<dyn Backend> {
                match solver.external() {
                    Some(external) if confirms => {
                        Box::new(Confirmed::new(external, walks, Arc::clone(&pool)))
                    }
                    _ => solver.backend(),
                }
            };
            let inner = counted(match solvers {
                [only] if !walks || only.external().is_some() => backend(only),
                _ => Box::new(Race {
                    solvers: solvers
                        .iter()
                        .map(|solver| (solver.clone(), backend(solver)))
                        .collect(),
                    walks,
                    pool: Arc::clone(&pool),
                    activity: &search.activity,
                }),
            });
            match &search.keep {
                Some(folder) => Box::new(Keep { inner, folder }),
                None => inner,
            }
        };
        let if_small = match search.rivals {
            Rivals::OnEveryPuzzle(_) => &solvers[..],
            Rivals::BuiltinIfLarge => &solvers[..1],
        };
        let backend = backend_of(if_small, false);
        let prover = |solver: &Solver| {
            let writes_proofs = solver.backend().abilities().writes_proofs;
            let prover = if writes_proofs { solver.backend() } else { Solver::builtin().backend() };
            (solver.to_string(), counted(prover))
        };
        let (is_verbatim, is_textbook) =
            (search.keep.is_some(), search.options.encoding.is_textbook());
        Self {
            backend_if_large: backend_of(&solvers, search.walks && !is_textbook),
            pool,
            jobs: search.jobs,
            timeout: search.timeout,
            pack_timeout: search.timeout.map_or(PACK_TIMEOUT, |time| PACK_TIMEOUT.min(time / 4)),
            provers: solvers.iter().filter(|_| search.certifies).map(prover).collect(),
            activity: &search.activity,
            proofs: search.proofs.as_deref(),
            options: search.options,
            is_verbatim,
            // A textbook encoding is wanted as it is.
            propagates: !is_verbatim && !is_textbook,
            // A race is won on one puzzle, so it takes no packs.
            packs: !is_verbatim && if_small.len() == 1 && !backend.abilities().is_incremental,
            backend,
        }
    }

    /// The backend for a formula that goes alone.
    pub fn backend_for(&self, cnf: &Cnf) -> &dyn Backend {
        // The walk sees houses only, and would propose grids that break the other rules.
        let (shape, rules) = (cnf.puzzle().shape(), cnf.puzzle().rules());
        let is_large =
            shape.side() > SMALL_UP_TO && rules.has_only_houses() && !Self::is_light(cnf);
        if is_large { &*self.backend_if_large } else { &*self.backend }
    }

    pub fn time_left(&self, cube: &Cube) -> Option<Duration> {
        self.timeout.map(|time| time.saturating_sub(cube.spent))
    }

    pub fn splitting(&self, shape: Shape) -> Splitting {
        if self.is_verbatim {
            return Splitting { capacity: usize::MAX, split_depth: 0 };
        } else if !self.backend.abilities().is_incremental {
            return RESTARTING_SPLITTING;
        }
        let (least, most) = INCREMENTAL_CAPACITIES;
        let capacity = (INCREMENTAL_CUBE_CELLS / shape.area()).clamp(least, most);
        Splitting { capacity, split_depth: (capacity / SOLUTIONS_PER_PART).ilog2() }
    }

    /// The formula of a puzzle that goes to the solver alone or, if `is_packed`, with others.
    pub fn encode(
        &self,
        puzzle: Puzzle,
        is_packed: bool,
        budget: Budget,
    ) -> Result<Cnf, Undecided> {
        let is_read = self.backend.abilities().shows_formulas && !is_packed;
        let options =
            EncodeOptions { compact: !self.is_standard(puzzle.shape(), is_read), ..self.options };
        let max_open = (options.max_clauses / CLAUSES_PER_OPEN_VAR).max(ALWAYS_PROPAGATED);
        budget.check()?;
        let simpler =
            if self.propagates { propagate(&puzzle, max_open, budget)? } else { puzzle.clone() };
        budget.check()?;
        let cnf = Cnf::from_equivalent(puzzle, &simpler, options);
        cnf.check_size(budget)?;
        Ok(budget.check().map(|()| cnf)?)
    }

    /// The formula as `sudoku2cnf` writes it, with `--compact` for a large grid.
    pub fn encode_whole(&self, puzzle: &Puzzle, budget: Budget) -> Result<Cnf, Undecided> {
        let options =
            EncodeOptions { compact: !self.is_standard(puzzle.shape(), true), ..self.options };
        let cnf = Cnf::from_equivalent(puzzle.clone(), puzzle, options);
        cnf.check_size(budget)?;
        Ok(cnf)
    }

    /// Whether formulas are saved, and so have to say where they came from.
    pub fn saves_formulas(&self) -> bool {
        self.is_verbatim || self.proofs.is_some()
    }

    /// What a backend that saves the cube's formula writes above it.
    pub fn comments(&self, cnf: &Cnf, cube: &Cube) -> Vec<String> {
        let options = WriteOptions { origin: cube.origin.as_deref(), ..WriteOptions::default() };
        if self.is_verbatim { cnf.comments(options) } else { Vec::new() }
    }

    /// How many solutions can be proved to be all, or `None` if that is to be believed.
    pub fn most_certified(&self) -> Option<u64> {
        self.provers.first().map(|_| certify::MAX_SOLUTIONS)
    }

    /// Says whether it proved that the cube's whole puzzle has only these solutions. The solver that
    /// answered last is asked first. If it fails, it drops out, as from a race.
    pub fn certify(
        &self,
        cube: &Cube,
        solutions: &[Solution],
        budget: Budget,
    ) -> Result<bool, Undecided> {
        if self.provers.is_empty() {
            return Ok(false);
        }
        let _permit = self.pool.enter(budget)?;
        let stem =
            self.proofs.map(|directory| directory.join(format!("puzzle-{:06}", cube.serial)));
        let written = WriteOptions { origin: cube.origin.as_deref(), ..WriteOptions::default() };
        let keep = stem.as_deref().map(|stem| (stem, written));
        // A kept proof has to come out the same each time, whoever won.
        let first = if keep.is_some() { 0 } else { cube.winner() };
        let (before, from_first) = self.provers.split_at(first);
        let mut provers = from_first.iter().chain(before).peekable();
        while let Some((claimant, prover)) = provers.next() {
            let cnf = self.encode_whole(cube.whole(), budget)?;
            let (prover, call) = (&**prover, Self::call(&cnf, budget));
            match (Certifier { claimant, prover, call, keep }).certify(cnf, solutions.to_vec()) {
                Err(Undecided::Failed(error)) if provers.peek().is_some() => {
                    self.activity.report_loss(&error);
                }
                result => return result.map(|()| true),
            }
        }
        Ok(false)
    }

    fn is_standard(&self, shape: Shape, is_read: bool) -> bool {
        self.options.encoding.is_textbook() || is_read && shape.side() <= STANDARD_NUMBERING_UP_TO
    }

    /// The call for a formula that goes to a solver alone.
    pub fn call<'b>(cnf: &Cnf, budget: Budget<'b>) -> Call<'b> {
        let is_general = !cnf.puzzle().rules().has_only_houses();
        Call { budget, is_light: Self::is_light(cnf), is_general, ..Call::default() }
    }

    fn is_light(cnf: &Cnf) -> bool {
        cnf.puzzle().rules().has_only_houses() && cnf.open_vars() <= LIGHT_UP_TO
    }

    /// How much of a pack the puzzle would take, or `None` if it has to go alone.
    pub fn share_of_pack(&self, puzzle: impl FnOnce() -> Puzzle, budget: Budget) -> Option<usize> {
        let budget = budget.within(self.packs.then_some(self.pack_timeout));
        let cnf = self.packs.then(|| self.encode(puzzle(), true, budget).ok())??;
        Self::is_light(&cnf).then(|| (cnf.open_vars() as usize).max(MIN_SHARE_OF_PACK))
    }
}
