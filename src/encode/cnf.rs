//! A puzzle's formula: givens, rules and blocking clauses.

use std::io::{self, Write};

use super::amo::Encoder;
use super::numbering::{Numbering, Variables, hole_vars, standard_var};
use super::{EncodeOptions, Encoding, Term, WriteOptions, decimal, houses, term, triad, variant};
use crate::grid::{Cell, Literal, Puzzle, Rule, Solution, Value};
use crate::parallel::Budget;
use crate::sat::{
    Flow, Formula, Halt, Limited, Lit, Payload, Shuffled, Sink, Size, TooLarge, Var, write_dimacs,
};

/// The formula whose models are the solutions of a puzzle, one model each.
///
/// It holds no clauses: they are made anew each time that it is written or solved.
#[derive(Debug)]
pub struct Cnf {
    pub(super) puzzle: Puzzle,
    pub(super) numbering: Numbering,
    pub(super) variables: Variables,
    pub(super) options: EncodeOptions,
    pub(super) excluded: Vec<Solution>,
}

impl Cnf {
    /// Encodes a puzzle, unless the formula would pass `options.max_clauses`.
    pub fn new(puzzle: &Puzzle, options: EncodeOptions) -> Result<Self, TooLarge> {
        let numbering = if options.compact { Numbering::Compact } else { Numbering::Standard };
        let cnf = Self::from_equivalent(puzzle.clone(), puzzle, options, numbering);
        // For a variant the bound is only an estimate, so its clauses are always counted.
        if cnf.may_be_too_large() || !puzzle.is_classic() {
            cnf.size()?;
        }
        Ok(cnf)
    }

    /// For decoding only: every encoding numbers the cells alike, and no clause is counted.
    pub(crate) fn for_decoding(puzzle: &Puzzle, numbering: Numbering) -> Self {
        Self::from_equivalent(puzzle.clone(), puzzle, EncodeOptions::default(), numbering)
    }

    /// Takes the clauses from `simpler`, which has the same solutions as `puzzle`. Models are still
    /// checked against `puzzle`. The caller has to check the size.
    pub(crate) fn from_equivalent(
        puzzle: Puzzle,
        simpler: &Puzzle,
        options: EncodeOptions,
        numbering: Numbering,
    ) -> Self {
        let is_compact = numbering == Numbering::Compact;
        let variables = if options.encoding.is_textbook() && !is_compact {
            Variables::textbook(puzzle.board())
        } else {
            Variables::reduced(simpler, is_compact)
        };
        Self { puzzle, numbering, variables, options, excluded: Vec::new() }
    }

    /// A quick upper bound, which spares most puzzles the counting. No classic formula reaches 16N⁴
    /// clauses, and a rule takes a few for each unit of its work.
    fn may_be_too_large(&self) -> bool {
        let board = self.puzzle.board();
        let slots = board.slot_count() as u64;
        let values = board.value_count() as u64;
        16 * slots * values.pow(2) + 8 * self.puzzle.rules().work() > self.options.max_clauses
    }

    /// Counts the clauses, if they could be too many. If the budget ends first, this finds no fault,
    /// and the caller notices the end at its next look at the budget.
    pub(crate) fn check_size(&self, budget: Budget) -> Result<(), TooLarge> {
        if !self.may_be_too_large() {
            return Ok(());
        }
        let counted = Size::of(&Limited(self, budget), self.options.max_clauses);
        if budget.is_spent() { Ok(()) } else { counted.map(drop) }
    }

    /// Adds the blocking clause that forbids this solution and no other.
    ///
    /// # Panics
    /// If the solution is on another board than the puzzle.
    pub fn exclude(&mut self, solution: Solution) {
        assert_eq!(solution.board(), self.puzzle.board(), "a solution on another board");
        self.excluded.push(solution);
    }

    /// Writes the formula as DIMACS CNF.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_as(out, WriteOptions::default())
    }

    pub(crate) fn write_as(&self, out: &mut dyn Write, options: WriteOptions) -> io::Result<()> {
        let size = self.size_with(options.payload).map_err(io::Error::other)?;
        self.write_counted(out, size, options)
    }

    /// `size` is from [`Self::size_with`].
    pub(crate) fn write_counted(
        &self,
        out: &mut dyn Write,
        size: Size,
        options: WriteOptions,
    ) -> io::Result<()> {
        let carrier = options.payload.map(|payload| Carrier { cnf: self, payload, size });
        let formula: &dyn Formula = if let Some(carrier) = &carrier { carrier } else { self };
        let comments = self.comments(options);
        let Some(seed) = options.shuffle else {
            return write_dimacs(out, &comments, formula, size);
        };
        // The givens stay first and the payload second, and each is shuffled only within itself.
        let leading = [self.givens().len(), options.payload.map_or(0, Payload::vars)];
        let shuffled = Shuffled::new(formula, leading, seed)
            .map_err(|Halt| io::Error::other(TooLarge::Variables))?;
        write_dimacs(out, &comments, &shuffled, size)
    }

    /// The size of what [`Self::write_as`] writes. A payload adds unit clauses.
    pub(crate) fn size_with(&self, payload: Option<&Payload>) -> Result<Size, TooLarge> {
        let max_clauses = self.options.max_clauses;
        let size = self.size()?;
        let units = payload.map_or(0, Payload::vars);
        let size = Size { vars: size.vars + units, clauses: size.clauses + units as u64 };
        if size.clauses > max_clauses {
            Err(TooLarge::Clauses(max_clauses))
        } else if size.vars > Var::MAX_COUNT {
            Err(TooLarge::Variables)
        } else {
            Ok(size)
        }
    }

    /// The number of cell variables that are not settled.
    pub(crate) fn open_vars(&self) -> u64 {
        self.variables.open().total()
    }

    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub(crate) fn excluded(&self) -> &[Solution] {
        &self.excluded
    }

    pub(crate) fn size(&self) -> Result<Size, TooLarge> {
        Size::of(self, self.options.max_clauses)
    }

    /// The literals of the givens. The compact numbering has no variables for those.
    fn givens(&self) -> Vec<Lit> {
        let board = self.puzzle.board();
        let mut lits = Vec::new();
        if !self.variables.is_compact() {
            for (cell, value) in self.puzzle.given_cells() {
                lits.push(standard_var(board, cell, value).positive());
            }
        }
        lits
    }

    /// The unit clauses beyond the givens: those for pencil marks, settled variables and holes.
    /// Left free, a variable would double the number of models.
    fn emit_settled(&self, sink: &mut dyn Sink) -> Flow {
        let board = self.puzzle.board();
        let candidates = self.puzzle.candidates();
        let is_textbook = self.options.encoding.is_textbook();
        for cell in board.cells() {
            let given = self.puzzle.given(cell);
            // A textbook encoding states a given by its positive unit clause alone.
            if is_textbook && given.is_some() {
                continue;
            }
            for value in candidates.outside_either(self.variables.open(), cell) {
                if Some(value) != given {
                    let holds = self.variables.settled()[cell.index()] == value;
                    sink.clause(&[standard_var(board, cell, value).lit(holds)])?;
                }
            }
        }
        for var in hole_vars(board) {
            sink.clause(&[var.lit(false)])?;
        }
        Ok(())
    }

    /// The blocking clause of a solution. It names only cell variables: a clause with a helper in
    /// it could be met by the same grid again. With no open cell it is empty.
    fn differs_from(&self, grid: &Solution) -> impl Iterator<Item = Term> {
        let cells = self.puzzle.board().cells().map(|cell| (cell, grid.at(cell)));
        let blanks = cells.filter(|&(cell, value)| self.puzzle.given(cell) != Some(value));
        blanks.map(|(cell, value)| !self.term(cell, value))
    }

    /// Such as `r1c2!=5`, or `not helper 730`.
    pub(crate) fn in_words(&self, lit: Lit) -> String {
        let Some((cell, value)) = self.variables.meaning(lit.var()) else {
            let not = if lit.is_positive() { "" } else { "not " };
            return format!("{not}helper {}", lit.to_dimacs().abs());
        };
        let board = self.puzzle.board();
        Literal::new(board, cell, value, lit.is_positive()).in_words(board)
    }

    pub(crate) fn term(&self, cell: Cell, value: Value) -> Term {
        self.variables.term(cell, value)
    }

    fn has_triads(&self) -> bool {
        match self.options.encoding {
            Encoding::Triad => true,
            Encoding::Reduced => self.rests_on_pencil_marks(),
            _ => false,
        }
    }

    /// Whether pencil marks do the work of givens: there are at most N givens and no other constraints,
    /// and over half of the cells are marked. Triads then halve the time of a hard puzzle.
    fn rests_on_pencil_marks(&self) -> bool {
        let puzzle = &self.puzzle;
        let board = puzzle.board();
        let is_mark = |rule: &Rule| rule.name() == "candidates";
        let has_many_givens = puzzle.given_cells().nth(board.value_count()).is_some();
        if has_many_givens || !puzzle.rules().constraints().all(|(rule, _)| is_mark(rule)) {
            return false;
        }
        let is_marked =
            |&cell: &Cell| (2..board.value_count()).contains(&puzzle.candidates().count(cell));
        let mut marked_cells = board.cells().filter(is_marked).count();
        for rule in puzzle.rules().variants() {
            if is_mark(rule) {
                marked_cells += rule.cells.len();
            }
        }
        2 * marked_cells > board.cell_count()
    }

    fn emit_givens(&self, sink: &mut dyn Sink) -> Flow {
        sink.label(format_args!("the givens"));
        for given in self.givens() {
            sink.clause(&[given])?;
        }
        Ok(())
    }

    /// Returns the number of variables, helpers included.
    fn emit_after_givens(&self, sink: &mut dyn Sink) -> Flow<usize> {
        let variables = &self.variables;
        let rules = self.puzzle.rules();
        let encoding = self.options.encoding;
        if !variables.is_compact() {
            sink.label(format_args!("what the givens and pencil marks settle"));
            self.emit_settled(sink)?;
        }
        let mut out = Encoder { sink, amo: self.options.amo(), vars: variables.vars() };
        houses::cells(rules, variables, encoding, &mut out)?;
        houses::houses(rules, variables, encoding, &mut out)?;
        if self.has_triads() {
            out.sink.label(format_args!(
                "triads: a helper says that a value is where a box meets a line"
            ));
            triad::triads(rules, variables, &mut out)?;
        }
        variant::constraints(rules, variables, &mut out)?;
        for solution in &self.excluded {
            term::emit(self.differs_from(solution), out.sink)?;
        }
        Ok(out.vars)
    }
}

impl Formula for Cnf {
    fn emit(&self, sink: &mut dyn Sink) -> Flow<usize> {
        let emit = |sink: &mut dyn Sink| {
            self.emit_givens(sink)?;
            self.emit_after_givens(sink)
        };
        if self.numbering == Numbering::Decimal {
            decimal::emit(self.puzzle.shape(), emit, sink)
        } else {
            emit(sink)
        }
    }
}

/// A formula with a payload. Its unit clauses follow the givens, so a formula that is cut short
/// keeps both.
struct Carrier<'a> {
    cnf: &'a Cnf,
    payload: &'a Payload,
    /// With the payload.
    size: Size,
}

impl Formula for Carrier<'_> {
    fn emit(&self, sink: &mut dyn Sink) -> Flow<usize> {
        self.cnf.emit_givens(sink)?;
        let first = self.size.vars - self.payload.vars();
        for unit in self.payload.units(first) {
            sink.clause(&[unit])?;
        }
        self.cnf.emit_after_givens(sink)?;
        Ok(self.size.vars)
    }
}
