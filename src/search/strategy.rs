//! How a puzzle is solved: who solves it, on which formula, alone or in a pack, and what backs UNSAT.
//!
//! [`Strategy::choose`] decides that from the flags, the puzzle and its place in the input. One thing is
//! known only later: whether the formula that propagation leaves is *light*. [`Strategy::hints`] says so.
//! Only a light formula joins a pack, and only one that is not light gets local search, or a proof to
//! confirm its UNSAT.

use super::task::Task;
use super::{Search, SolverChoice, lookahead};
use crate::encode::{Cnf, Encoding, Numbering, standard_cell_vars};
use crate::grid::Board;
use crate::solver::Hints;

#[derive(Clone, Copy)]
pub(super) struct Strategy {
    /// The lookahead goes first, and a solver gets only what that cannot settle.
    pub looks_ahead: bool,
    lineup: Lineup,
    /// If the formula turns out not to be light, the puzzle is *large*. All solvers then race,
    /// whatever the lineup, and the builtin one adds local search.
    may_be_large: bool,
    /// The formula is made from what unit propagation leaves of the puzzle.
    pub propagates: bool,
    /// For a formula that is not in a pack. The parts of a pack have the [`unseen_numbering`].
    pub numbering: Numbering,
    /// If the formula turns out to be light, it shares calls to the solver with other formulas.
    pub may_join_pack: bool,
    pub splitting: Splitting,
    pub backing: Backing,
}

/// A task starts in the first stage, and most end there.
#[derive(Clone, Copy)]
pub(super) enum Stage {
    Whole,
    /// The puzzle has more solutions than one cube may block, and is being split.
    Long,
}

/// Who is given a formula.
#[derive(Clone, Copy)]
pub(super) enum Lineup {
    Builtin,
    /// The first of [`Search::solvers`].
    First,
    /// All of them, in a race.
    All,
}

/// How a formula reaches a solver.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Handover {
    /// It is loaded into the builtin solver, which keeps it from one model to the next.
    InMemory,
    /// It is written anew for each model, to a file that other puzzles may share.
    SharedFile,
    /// The same, but never shared, because a race is won on one puzzle.
    OwnFile,
    /// It is saved for the user, exactly as `sudoku2cnf --exclude` would write it.
    Kept,
}

/// What backs the claim that there is no further solution. See [`super::unsat`].
#[derive(Clone, Copy)]
pub(super) struct Backing {
    /// Each UNSAT of a program is confirmed as soon as it is given.
    pub confirms: bool,
    /// At the end, one checked proof shows that all solutions have been found.
    pub certifies: bool,
}

/// When a cube is full, and into how many parts it is then split.
#[derive(Clone, Copy)]
pub(super) struct Splitting {
    /// How many solutions a cube may block.
    pub capacity: usize,
    /// A full cube is halved this many times.
    pub depth: u32,
}

impl Strategy {
    pub fn choose(task: &Task, stage: Stage) -> Self {
        let search = task.search;
        let puzzle = task.puzzle;
        let setup = SolverSetup::of(search);
        let keeps = search.keep.is_some();

        // If the user named no solver, the builtin one takes over where a program is far slower: in a
        // long enumeration, since a program has to start anew for each solution, and in a large
        // collection of puzzles that the lookahead settles without a formula.
        let takes_over = || matches!(stage, Stage::Long) || is_late_and_suits_lookahead(task);
        #[rustfmt::skip]
        let (lineup, handover) = match (setup, keeps) {
            // Solvers                    --keep                    Who solves       On which formula
            (SolverSetup::OnlyBuiltin,    false)                 => (Lineup::Builtin, Handover::InMemory),
            (SolverSetup::DefaultProgram, false) if takes_over() => (Lineup::Builtin, Handover::InMemory),
            (SolverSetup::DefaultProgram, false)                 => (Lineup::First,   Handover::SharedFile),
            (SolverSetup::NamedProgram,   false)                 => (Lineup::First,   Handover::SharedFile),
            (SolverSetup::NamedRace,      false)                 => (Lineup::All,     Handover::OwnFile),
            (SolverSetup::OnlyBuiltin,    true)                  => (Lineup::Builtin, Handover::Kept),
            (SolverSetup::DefaultProgram, true)                  => (Lineup::First,   Handover::Kept),
            (SolverSetup::NamedProgram,   true)                  => (Lineup::First,   Handover::Kept),
            (SolverSetup::NamedRace,      true)                  => (Lineup::All,     Handover::Kept),
        };

        // The final proof covers every UNSAT before it. But it comes too late for a race, which a false
        // UNSAT would win. The default program may come to race too, on a large puzzle.
        let may_race = matches!(setup, SolverSetup::DefaultProgram | SolverSetup::NamedRace);
        #[rustfmt::skip]
        let backing = match (search.certifies, search.trusts, may_race) {
            // --certify  --trust  Race
            (false,       false,   _)     => Backing { confirms: true,  certifies: false },
            (false,       true,    _)     => Backing { confirms: false, certifies: false },
            (true,        _,       false) => Backing { confirms: false, certifies: true },
            (true,        _,       true)  => Backing { confirms: true,  certifies: true },
        };

        let board = puzzle.board();
        let has_only_houses = puzzle.rules().has_only_houses();
        let encoding = search.options.encoding;
        let is_textbook = encoding.is_textbook();
        let is_in_memory = handover == Handover::InMemory;
        Self {
            looks_ahead: is_in_memory && allows_lookahead(search),
            lineup,
            // Local search sees only houses, and would propose grids that break other rules.
            may_be_large: board.value_count() > MAX_SMALL_SIDE
                && has_only_houses
                && !search.is_reproducible
                && !is_textbook,
            // A user who asks for a textbook encoding, or keeps formulas, wants them as documented.
            propagates: !is_textbook && handover != Handover::Kept,
            numbering: if is_in_memory {
                unseen_numbering(encoding)
            } else {
                visible_numbering(encoding, board)
            },
            may_join_pack: handover == Handover::SharedFile && has_only_houses,
            splitting: match handover {
                Handover::InMemory => Splitting::in_memory(board),
                Handover::SharedFile | Handover::OwnFile => Splitting::FOR_PROGRAMS,
                Handover::Kept => Splitting::NEVER,
            },
            backing,
        }
    }

    /// What solvers are told about a formula. This part has to wait until the formula is made, since it
    /// depends on how much propagation has left.
    pub fn hints(&self, cnf: &Cnf) -> Hints {
        let has_only_houses = cnf.puzzle().rules().has_only_houses();
        let is_light = has_only_houses && cnf.open_vars() <= MAX_LIGHT_VARS;
        Hints {
            is_light,
            wants_local_search: self.may_be_large && !is_light,
            has_other_constraints: !has_only_houses,
            wants_many_models: false,
        }
    }

    /// Who is given a formula with these hints.
    pub fn lineup(&self, hints: Hints) -> Lineup {
        if hints.wants_local_search { Lineup::All } else { self.lineup }
    }
}

/// The lookahead uses no formula, so it is skipped if the user chose an encoding.
fn allows_lookahead(search: &Search) -> bool {
    let options = search.options;
    let is_encoding_chosen = options.encoding != Encoding::default() || options.amo.is_some();
    !search.is_reproducible && !is_encoding_chosen
}

/// Whether the puzzle comes after the first few of a collection, and the lookahead would search it.
fn is_late_and_suits_lookahead(task: &Task) -> bool {
    task.serial > PUZZLES_BEFORE_TAKEOVER
        && allows_lookahead(task.search)
        && lookahead::takes(task.puzzle)
}

/// The default program gets this many puzzles of a collection, whatever their kind.
const PUZZLES_BEFORE_TAKEOVER: u64 = 64;

/// A formula is *light* if its rules are only houses and it has at most this many open variables, as
/// many as a sparse 16x16 has. A solver then takes little longer to solve it than to start.
const MAX_LIGHT_VARS: u64 = 1500;

/// Up to this side, conflict-driven search seldom stalls, so no puzzle counts as large.
const MAX_SMALL_SIDE: usize = 16;

/// The cell variables of a 64x64. With more, the unit clauses of the standard numbering would be most of
/// the work.
const MAX_STANDARD_VARS: usize = 64 * 64 * 64;

/// For a formula that a program or a person reads as one puzzle, and so may want to interpret.
pub(super) fn visible_numbering(encoding: Encoding, board: &Board) -> Numbering {
    if standard_cell_vars(board) <= MAX_STANDARD_VARS {
        Numbering::Standard
    } else {
        unseen_numbering(encoding)
    }
}

/// For a formula whose variables only we interpret. A textbook encoding is solved as it is published.
pub(super) fn unseen_numbering(encoding: Encoding) -> Numbering {
    if encoding.is_textbook() { Numbering::Standard } else { Numbering::Compact }
}

/// The solvers of a search, as far as they matter to a strategy.
#[derive(Clone, Copy)]
enum SolverSetup {
    OnlyBuiltin,
    /// The user named no solver, and a program is installed.
    DefaultProgram,
    NamedProgram,
    /// The user named several solvers, of which at least one is a program.
    NamedRace,
}

impl SolverSetup {
    fn of(search: &Search) -> Self {
        let is_program = search.solver.external().is_some();
        match &search.choice {
            SolverChoice::Default if is_program => Self::DefaultProgram,
            SolverChoice::Default => Self::OnlyBuiltin,
            SolverChoice::Named { others } => {
                let has_other_program = others.iter().any(|other| other.external().is_some());
                if !is_program && !has_other_program {
                    Self::OnlyBuiltin
                } else if others.is_empty() {
                    Self::NamedProgram
                } else {
                    Self::NamedRace
                }
            }
        }
    }
}

impl Splitting {
    const NEVER: Self = Self { capacity: usize::MAX, depth: 0 };

    /// A program reads all of a cube's blocking clauses again for each model, so cubes are small.
    const FOR_PROGRAMS: Self = Self { capacity: 6, depth: 2 };

    /// In memory, a cube holds as many cells as 2,000 grids of 9x9, within these limits.
    const CELLS_IN_MEMORY: usize = 2000 * 81;
    const MIN_CAPACITY: usize = 64;
    const MAX_CAPACITY: usize = 2000;

    /// The solutions that were found in a cube have to be blocked again in its parts, which costs the
    /// builtin solver a conflict each. So a full cube is split into many parts, most of which hold
    /// none of them: one part for about this many solutions.
    const SOLUTIONS_PER_PART: usize = 30;

    fn in_memory(board: &Board) -> Self {
        let capacity = Self::CELLS_IN_MEMORY / board.cell_count();
        let capacity = capacity.clamp(Self::MIN_CAPACITY, Self::MAX_CAPACITY);
        Self { capacity, depth: (capacity / Self::SOLUTIONS_PER_PART).ilog2() }
    }
}
