//! Puzzles: a candidate set for each cell.

use std::sync::Arc;

use super::{
    Board, Candidates, Cell, Clash, Clauses, Constraint, Rule, RuleError, Rules, Shape, Value,
};

/// The rules, and the values that each cell may hold.
///
/// A given is a cell with one candidate and a blank has them all, so pencil marks are no special
/// case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    rules: Arc<Rules>,
    /// Clones share these until one changes them, since in a large grid they take megabytes.
    candidates: Arc<Candidates>,
}

/// Why a list of numbers is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// There are too few or too many cells for the shape.
    #[error("{0} cells do not fill a grid of side {1}")]
    CellCount(usize, usize),
    /// A value is above the side.
    #[error("{0} is not a value in a grid of side {1}")]
    Range(Value, usize),
}

impl Puzzle {
    /// A puzzle under the classic rules, from its cells in row order, with 0 for a blank. Givens
    /// that clash are allowed: they make the puzzle unsolvable.
    pub fn new(shape: Shape, cells: &[Value]) -> Result<Self, PuzzleError> {
        Self::on(&Board::classic(shape), cells)
    }

    /// As [`Self::new`], on any board.
    pub(crate) fn on(board: &Board, cells: &[Value]) -> Result<Self, PuzzleError> {
        if cells.len() != board.cell_count() {
            return Err(PuzzleError::CellCount(cells.len(), board.value_count()));
        }
        let mut candidates = Candidates::all(board);
        for (cell, &value) in board.cells().zip(cells) {
            if usize::from(value) > board.value_count() {
                return Err(PuzzleError::Range(value, board.value_count()));
            }
            if value != 0 {
                candidates.place(cell, value);
            }
        }
        Ok(Self::from_candidates(candidates))
    }

    /// The same puzzle with further variant rules, each written as after `rule` in a file.
    ///
    /// ```
    /// use sudoku_dimacs::{Puzzle, Search, Solver};
    ///
    /// let puzzle: Puzzle = "12..............".parse()?;
    /// let puzzle = puzzle.with_rules(["diagonals", "killer 6 r1c4 r2c4", "thermo r2c1 r2c2"])?;
    /// let solution = Search::new(Solver::builtin()).solve(&puzzle)?.expect("it has a solution");
    /// assert_eq!(solution.to_string(), "1234341243212143");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_rules(
        &self,
        rules: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, RuleError> {
        let rules = rules.into_iter().map(|text| Rule::parse(text.as_ref(), self.board()));
        self.with_parsed_rules(rules.collect::<Result<_, _>>()?)
    }

    /// The same puzzle with further variant rules that have been parsed already.
    pub(crate) fn with_parsed_rules(&self, more: Vec<Rule>) -> Result<Self, RuleError> {
        if more.is_empty() {
            return Ok(self.clone());
        }
        Ok(Self { rules: self.rules.with(more)?.into(), ..self.clone() })
    }

    /// The same puzzle with these added clauses, in place of any that it had.
    pub(crate) fn with_clauses(&self, clauses: Arc<Clauses>) -> Result<Self, RuleError> {
        // `Rules` cannot be cloned, so a copy is built by adding no rule.
        let rules = self.rules.with(Vec::new())?.with_clauses(clauses);
        Ok(Self { rules: rules.into(), ..self.clone() })
    }

    /// Its variant rules, in the spelling that [`Self::with_rules`] reads. A classic puzzle has none.
    pub fn variant_rules(&self) -> impl Iterator<Item = &str> {
        self.rules.variants().iter().map(Rule::text)
    }

    /// The same puzzle with only some of its variant rules, or with other ones.
    pub(crate) fn under_only(
        &self,
        rules: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, RuleError> {
        let candidates = Arc::clone(&self.candidates);
        Self { rules: Rules::of_board(self.board()), candidates }.with_rules(rules)
    }

    /// The same puzzle without the variant rule at this index.
    pub(crate) fn without_rule(&self, index: usize) -> Result<Self, RuleError> {
        let mut others = self.rules.variants().to_vec();
        others.remove(index);
        Ok(Self { rules: self.rules.with_only(others)?.into(), ..self.clone() })
    }

    /// The same puzzle with pencil marks in place of its `candidates` rules, which is how the native
    /// format holds pencil marks.
    pub(crate) fn with_candidates_rules_as_marks(&self) -> Result<Self, RuleError> {
        self.with_marks_from_rules(|_| true)
    }

    /// The same for the rules about one extra cell. A line has no room for extra cells, so JSON holds
    /// their givens in this way.
    pub(crate) fn with_marks_in_extra_cells(&self) -> Result<Self, RuleError> {
        self.with_marks_from_rules(|cells| matches!(cells, &[cell] if self.board().is_extra(cell)))
    }

    /// Turns each `candidates` rule whose cells are wanted into pencil marks.
    fn with_marks_from_rules(
        &self,
        is_wanted: impl Fn(&[Cell]) -> bool,
    ) -> Result<Self, RuleError> {
        let states_marks = |rule: &Rule| rule.name() == "candidates" && is_wanted(&rule.cells);
        if !self.rules.variants().iter().any(states_marks) {
            return Ok(self.clone());
        }
        let mut others = self.rules.variants().to_vec();
        others.retain(|rule| !states_marks(rule));
        let mut marked = Self { rules: self.rules.with_only(others)?.into(), ..self.clone() };
        for (rule, constraint) in self.rules.constraints() {
            // Such a rule has a clause of one negative literal for each value that it rules out.
            if states_marks(rule)
                && let Constraint::Clause(literals) = constraint
                && let [unit] = literals[..]
            {
                marked.rule_out(unit.cell, unit.value(self.board()));
            }
        }
        Ok(marked)
    }

    /// A puzzle whose solutions break the variant rule at this index. They need not obey the others.
    pub(crate) fn breaking(&self, index: usize) -> Result<Self, RuleError> {
        Ok(Self { rules: self.rules.breaking(index)?.into(), ..self.clone() })
    }

    /// Whether it has the classic grid and no further rule.
    pub(crate) fn is_classic(&self) -> bool {
        self.board().is_classic() && !self.has_variant_rules()
    }

    pub(crate) fn has_variant_rules(&self) -> bool {
        !self.rules.variants().is_empty() || !self.rules.clauses().is_empty()
    }

    pub(crate) fn is_jigsaw(&self) -> bool {
        self.rules.is_jigsaw()
    }

    /// Whether its rules are those that people assume when they see only its cells.
    pub(crate) fn is_usual(&self) -> bool {
        self.is_classic() && Shape::usual(self.shape().side()) == Some(self.shape())
    }

    /// The classic grid without givens.
    pub(crate) fn empty(shape: Shape) -> Self {
        Self::empty_on(&Board::classic(shape))
    }

    pub(crate) fn empty_on(board: &Board) -> Self {
        Self::from_candidates(Candidates::all(board))
    }

    pub(crate) fn from_candidates(candidates: Candidates) -> Self {
        Self { rules: Rules::of_board(candidates.board()), candidates: candidates.into() }
    }

    /// Other candidates under the same rules.
    pub(crate) fn with_candidates(&self, candidates: Candidates) -> Self {
        Self { rules: Arc::clone(&self.rules), candidates: candidates.into() }
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The rules, for a cache that recognises them by their address.
    pub(crate) fn shared_rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// The shape of the puzzle's boxes.
    pub fn shape(&self) -> Shape {
        self.board().shape()
    }

    /// Its cells and values.
    pub fn board(&self) -> &Board {
        self.candidates.board()
    }

    /// The givens in row order, with 0 for every other cell.
    pub fn givens(&self) -> Vec<Value> {
        self.board().cells().map(|cell| self.given(cell).unwrap_or(0)).collect()
    }

    /// The values that each cell may hold, with the cells in row order and each cell's values in
    /// rising order. A given has one value, and a blank has them all.
    ///
    /// These are the marks as the puzzle states them. Nothing is deduced, so a value stays even if a
    /// given in the same house or a variant rule excludes it.
    ///
    /// ```
    /// use sudoku_dimacs::Puzzle;
    ///
    /// let puzzle: Puzzle = "12 12 3 4\n3 4 12 12\n. . . .\n. . . .".parse()?;
    /// let marks = puzzle.pencil_marks();
    /// assert_eq!(marks[0], [1, 2]); // r1c1 has two marks.
    /// assert_eq!(marks[2], [3]); // r1c3 is a given.
    /// assert_eq!(marks[8], [1, 2, 3, 4]); // r3c1 is blank.
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pencil_marks(&self) -> Vec<Vec<Value>> {
        self.board().cells().map(|cell| self.candidates.of(cell).collect()).collect()
    }

    /// Whether the grid has a candidate in each cell, and so keeps the givens. No rule is checked.
    pub(crate) fn allows(&self, grid: &[Value]) -> bool {
        let board = self.board();
        let is_candidate = |(cell, &value)| self.candidates().contains(cell, value);
        board.cell_count() == grid.len() && board.cells().zip(grid).all(is_candidate)
    }

    /// The first two givens that hold the same value in one house, if any do.
    pub fn clash(&self) -> Option<Clash> {
        Clash::find(&self.rules, &self.givens())
    }

    pub(crate) fn candidates(&self) -> &Candidates {
        &self.candidates
    }

    /// The candidates that are not givens, and that no given in one of their houses rules out.
    /// `givens` is [`Self::givens`].
    pub(crate) fn open_candidates(&self, givens: &[Value]) -> Candidates {
        let mut open = self.candidates().clone();
        // For each house, the values of one plane that its givens hold.
        let mut taken = vec![0; self.rules.house_ids().len()];
        for plane in 0..open.planes() {
            let words = open.plane_mut(plane);
            taken.fill(0);
            for cell in self.board().cells() {
                let is_given_in_plane = givens[cell.index()] != 0 && words[cell.index()] != 0;
                if is_given_in_plane {
                    let given_bit = words[cell.index()];
                    words[cell.index()] = 0;
                    for &house in self.rules.houses_of(cell) {
                        taken[usize::from(house)] |= given_bit;
                    }
                }
            }
            for (cell, word) in self.board().cells().zip(words) {
                if *word != 0 {
                    for &house in self.rules.houses_of(cell) {
                        *word &= !taken[usize::from(house)];
                    }
                }
            }
        }
        open
    }

    pub(crate) fn given(&self, cell: Cell) -> Option<Value> {
        self.candidates.single(cell)
    }

    /// The cells that have a given, in row order.
    pub(crate) fn given_cells(&self) -> impl Iterator<Item = (Cell, Value)> {
        self.board().cells().filter_map(|cell| Some((cell, self.given(cell)?)))
    }

    /// The same puzzle with these cells blank.
    pub(crate) fn without(&self, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut candidates = self.candidates().clone();
        for cell in cells {
            for value in self.board().values() {
                candidates.insert(cell, value);
            }
        }
        self.with_candidates(candidates)
    }

    /// The givens or, if there are pencil marks, [`Self::marks`].
    pub(crate) fn givens_or_marks(&self) -> Vec<Value> {
        if self.has_pencil_marks() { self.marks() } else { self.givens() }
    }

    /// The candidates as a line of pencil marks writes them: N numbers for each cell, with 0 for a
    /// value that is ruled out. In a 4x4, the candidates 1 and 3 are `1 0 3 0`.
    pub(crate) fn marks(&self) -> Vec<Value> {
        let board = self.board();
        let mut marks = Vec::with_capacity(board.cell_count() * board.value_count());
        for cell in board.cells() {
            for value in board.values() {
                marks.push(if self.candidates.contains(cell, value) { value } else { 0 });
            }
        }
        marks
    }

    /// Whether some cell is neither a given nor a blank.
    pub(crate) fn has_pencil_marks(&self) -> bool {
        let value_count = self.board().value_count();
        let mut counts = self.board().cells().map(|cell| self.candidates.count(cell));
        counts.any(|count| count != 1 && count != value_count)
    }

    /// Makes `value` the cell's only candidate.
    pub(crate) fn place(&mut self, cell: Cell, value: Value) {
        Arc::make_mut(&mut self.candidates).place(cell, value);
    }

    /// Rules out the cell's values whose numbers are not listed. A listed number that is not on the
    /// board is ignored.
    pub(crate) fn keep_only(&mut self, cell: Cell, numbers: &[i64]) {
        for value in self.board().values() {
            if !numbers.contains(&self.board().number_of(value).into()) {
                self.rule_out(cell, value);
            }
        }
    }

    pub(crate) fn rule_out(&mut self, cell: Cell, value: Value) {
        Arc::make_mut(&mut self.candidates).remove(cell, value);
    }
}
