//! How to encode and whom to ask, chosen once from the solver, the encoding and the flags.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::cube::Cube;
use super::task::Task;
use super::unsat::{Completeness, Confirmed, Program, Subject, certify};
use super::{Ending, Rivals, Search};
use crate::encode::{Cnf, EncodeOptions, Encoding, Numbering, WriteOptions};
use crate::grid::{Puzzle, Solution};
use crate::parallel::{Budget, Pool, lock};
use crate::simplify::propagate;
use crate::solver::builtin::Builtin;
use crate::solver::{Backend, Call, Counted, Entrant, Hints, Keep, Race, SearchError, Solver};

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
    pub search: &'a Search,
    solvers: Vec<(String, Option<Program>)>,
    confirms: bool,
    /// How many of them work on a puzzle that is not large.
    usual_solvers: usize,
    /// Has a place for each solver that may run.
    pub pool: Pool,
    /// Has a place for each further thread that may share a long task.
    pub helpers: Pool,
    /// How long a pack may take, and how much of a puzzle's time may go on packs.
    pub pack_timeout: Duration,
    /// Each formula is exactly what `sudoku2cnf --exclude` writes for the whole puzzle.
    is_verbatim: bool,
    /// No program is started and no formula saved, so nobody sees one.
    has_only_builtin: bool,
}

impl<'a> Plan<'a> {
    pub fn new(search: &'a Search) -> Self {
        let (named, pool) = (search.solvers(), Pool::new(search.jobs));
        // The proof that certifies covers every UNSAT before it, but comes too late for a race.
        let confirms = if search.certifies { named.len() > 1 } else { !search.trusts };
        let enter = |solver: &Solver| (solver.to_string(), solver.external().map(Program::new));
        let solvers: Vec<_> = named.iter().map(enter).collect();
        let usual_solvers =
            if let Rivals::BuiltinByDefault = search.rivals { 1 } else { named.len() };
        let pack_timeout = search.timeout.map_or(PACK_TIMEOUT, |time| PACK_TIMEOUT.min(time / 4));
        let is_verbatim = search.keep.is_some();
        let has_only_builtin =
            !is_verbatim && named.iter().all(|solver| solver.external().is_none());
        let helpers = Pool::new(search.jobs);
        Self {
            search,
            solvers,
            confirms,
            usual_solvers,
            pool,
            helpers,
            pack_timeout,
            is_verbatim,
            has_only_builtin,
        }
    }

    /// Where no solver was named, the builtin one takes over a long enumeration, as it need not start
    /// anew for each solution.
    fn is_taken_over(&self, task: &Task) -> bool {
        matches!(self.search.rivals, Rivals::BuiltinByDefault)
            && !self.is_verbatim
            && task.is_long()
    }

    fn is_in_process(&self, task: &Task) -> bool {
        self.has_only_builtin || self.is_taken_over(task)
    }

    /// Whoever chooses how the formula is written wants it solved.
    pub fn looks_ahead(&self, task: &Task) -> bool {
        let EncodeOptions { encoding, amo, .. } = self.search.options;
        let is_default = encoding == Encoding::default() && amo.is_none();
        self.search.has_shortcuts && is_default && self.is_in_process(task)
    }

    /// Notes for the statistics and the winner's name that the lookahead has worked so long.
    pub fn credit_lookahead(&self, task: &Task, time: Duration) {
        task.winner.store(self.solvers.len() - 1, Relaxed);
        if let Some(stats) = &self.search.stats {
            lock(stats).solving += time;
        }
    }

    pub fn hints(&self, cnf: &Cnf) -> Hints {
        let is_general = !cnf.puzzle().rules().has_only_houses();
        let is_light = !is_general && cnf.open_vars() <= LIGHT_UP_TO;
        // The walk sees houses only, and would propose grids that break the other rules.
        let may_walk =
            self.search.has_shortcuts && !is_general && !self.search.options.encoding.is_textbook();
        let is_large = may_walk && !is_light && cnf.puzzle().shape().side() > SMALL_UP_TO;
        Hints {
            is_light,
            wants_local_search: is_large,
            has_other_constraints: is_general,
            wants_many_models: false,
        }
    }

    /// From the outside in: [`Keep`], [`Counted`], [`Race`], [`Confirmed`], the solver. A race of one
    /// program just calls it, and the other wrappers are there only if needed.
    pub fn backend<'t>(
        &'t self,
        task: &'t Task,
        cnf: &Cnf,
        hints: Hints,
        subject: Subject<'t>,
    ) -> Box<dyn Backend + 't> {
        let (search, is_large) = (self.search, hints.wants_local_search);
        let solvers = if is_large { &self.solvers } else { &self.solvers[..self.usual_solvers] };
        let (pool, activity, winner) = (&self.pool, &*search.activity, &task.winner);
        let mut inner: Box<dyn Backend> = match solvers {
            _ if self.is_taken_over(task) && !is_large => {
                winner.store(self.solvers.len() - 1, Relaxed);
                Box::new(Builtin::default())
            }
            [(_, None)] if !is_large => Box::new(Builtin::default()),
            _ => {
                let enter = |(name, program): &'t (String, Option<Program>)| {
                    let backend = |program: &'t Program| -> Box<dyn Backend> {
                        if self.confirms {
                            Box::new(Confirmed { program, subject, pool })
                        } else {
                            Box::new(program.solver.clone())
                        }
                    };
                    Entrant { name, program: program.as_ref().map(backend) }
                };
                Box::new(Race {
                    solvers: solvers.iter().map(enter).collect(),
                    pool,
                    activity,
                    winner,
                })
            }
        };
        if let Some(stats) = &search.stats {
            inner = Box::new(Counted { inner, stats });
        }
        let Some(folder) = &search.keep else { return inner };
        let comments = cnf.comments(written(task));
        Box::new(Keep { inner, folder, serial: task.serial, rounds: &task.rounds, comments })
    }

    pub fn splitting(&self, cube: &Cube) -> Splitting {
        if self.is_verbatim {
            return Splitting { capacity: usize::MAX, split_depth: 0 };
        } else if !self.is_in_process(cube.task) {
            return RESTARTING_SPLITTING;
        }
        let (least, most) = INCREMENTAL_CAPACITIES;
        let capacity = (INCREMENTAL_CUBE_CELLS / cube.puzzle.shape().area()).clamp(least, most);
        Splitting { capacity, split_depth: (capacity / SOLUTIONS_PER_PART).ilog2() }
    }

    /// The cube's formula, with a blocking clause for each solution found.
    pub fn encode(&self, cube: &Cube, is_packed: bool, budget: Budget) -> Result<Cnf, SearchError> {
        let (puzzle, options) = (&cube.puzzle, self.search.options);
        let max_open = (options.max_clauses / CLAUSES_PER_OPEN_VAR).max(ALWAYS_PROPAGATED);
        budget.check()?;
        // A textbook encoding is wanted as it is.
        let is_plain = self.is_verbatim || options.encoding.is_textbook();
        let simpler = if is_plain { puzzle.clone() } else { propagate(puzzle, max_open, budget)? };
        let numbering = self.numbering(puzzle, !self.is_in_process(cube.task) && !is_packed);
        let mut cnf = Cnf::from_equivalent(puzzle.clone(), &simpler, options, numbering);
        cnf.check_size(budget)?;
        budget.check()?;
        for solution in &cube.found {
            cnf.exclude(solution.clone());
        }
        Ok(cnf)
    }

    /// `None` if the cube has to go alone. A race is won on one puzzle, so it takes no packs.
    pub fn encode_for_pack(&self, cube: &Cube, budget: Budget) -> Option<Cnf> {
        let takes_packs =
            !self.is_verbatim && !self.is_in_process(cube.task) && self.usual_solvers == 1;
        if !takes_packs || !cube.puzzle.rules().has_only_houses() {
            return None;
        }
        let cnf = self.encode(cube, true, budget.within(Some(self.pack_timeout))).ok()?;
        self.hints(&cnf).is_light.then_some(cnf)
    }

    /// The formula as `sudoku2cnf` writes it, with `--compact` for a large grid.
    pub fn encode_whole(&self, puzzle: &Puzzle, budget: Budget) -> Result<Cnf, SearchError> {
        let (options, numbering) = (self.search.options, self.numbering(puzzle, true));
        let cnf = Cnf::from_equivalent(puzzle.clone(), puzzle, options, numbering);
        cnf.check_size(budget)?;
        Ok(cnf)
    }

    fn numbering(&self, puzzle: &Puzzle, is_read: bool) -> Numbering {
        let is_small = puzzle.shape().side() <= STANDARD_NUMBERING_UP_TO;
        let is_standard = self.search.options.encoding.is_textbook() || is_read && is_small;
        if is_standard { Numbering::Standard } else { Numbering::Compact }
    }

    /// Whether formulas are saved, and so have to say where they came from.
    pub fn saves_formulas(&self) -> bool {
        self.is_verbatim || self.search.proofs.is_some()
    }

    /// Proves, if that is asked for, that the task's puzzle has only these solutions. The solver that
    /// answered last is asked first, or the builtin one if it writes no proofs. If it fails, it drops
    /// out, as from a race.
    pub fn certify(&self, task: &Task, solutions: &[Solution]) -> Result<Ending, SearchError> {
        let (search, budget) = (self.search, task.budget());
        if !search.certifies {
            return Ok(Ending::Exhausted);
        }
        let _permit = self.pool.enter(budget)?;
        let cnf = self.encode_whole(task.puzzle, budget)?;
        let call = Call::new(budget, self.hints(&cnf));
        let claim = Completeness {
            cnf,
            solutions: solutions.to_vec(),
            winner: task.winner.load(Relaxed),
            serial: task.serial,
            origin: task.origin.as_deref(),
        };
        certify(search, claim, call)?;
        Ok(Ending::Certified)
    }
}

fn written<'t>(task: &'t Task) -> WriteOptions<'t> {
    WriteOptions { origin: task.origin.as_deref(), ..WriteOptions::default() }
}
