//! Which of a puzzle's rules can be drawn truly, and how. Pictures and links both go by this.
//!
//! A drawing is true if a player who sees it and reads its sentence gets exactly the rule. That can
//! fail for a rule by itself, as for a line that jumps, or because another rule is in the way. The
//! earlier rule then keeps its place. SudokuPad draws a link in its own way, so we assume no more than
//! it does: two cages or two dots in one place always hide each other.
//!
//! [`figure`] describes what is drawn for one rule. [`lines`] and [`shading`] keep track of what
//! the grid holds so far. [`board`] says what a player cannot see of the board itself.

mod board;
mod figure;
mod lines;
mod shading;

use std::collections::{BTreeSet, HashSet};

use crate::grid::{Badge, Board, Cell, Coordinates, Mark, Rule, Rules, Sign};
pub(crate) use board::{board_lines, board_sentences};
pub(crate) use figure::{Clue, Figure, LineFigure, Obstacle, Shade};
use lines::DrawnLines;
use shading::Shading;

/// More small digits than this do not fit into a cell.
const MAX_CANDIDATES: usize = 9;

/// One rule of a sketch.
pub(crate) struct Sketched<'a> {
    pub rule: &'a Rule,
    pub figure: Result<Figure, Obstacle>,
    /// What the figure means or, if there is none, how to read the rule's text.
    pub sentence: String,
}

/// Sketches each rule of `to_draw`, in order. Those are the variant rules of `rules`, or rules that
/// say the same, such as a thermometer for a `greater-than`.
pub(crate) fn sketch<'a>(to_draw: &'a [Rule], rules: &Rules) -> Vec<Sketched<'a>> {
    let mut sketcher = Sketcher::new(to_draw, rules);
    let mut all = Vec::new();
    for rule in to_draw {
        let figure = sketcher.figure_of(rule);
        let sentence = figure::sentence(rule, figure.as_ref().ok(), rules);
        all.push(Sketched { rule, figure, sentence });
    }
    all
}

/// The sentence of a rule that is not drawn.
pub(crate) fn listed_sentence(rule: &Rule, rules: &Rules) -> String {
    figure::sentence(rule, None, rules)
}

/// The sentence about rows, columns and boxes, which comes before those of the variant rules.
pub(crate) fn opening_sentence(rules: &Rules) -> &'static str {
    let board = rules.board();
    if board.shape().width() == 1
        || board.shape().height() == 1
        || rules.variants().iter().any(Rule::is_map)
    {
        "Each row and column holds each digit once."
    } else {
        "Each row, column and box holds each digit once."
    }
}

/// A place that has room for the mark of one rule.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Spot {
    Cage(Cell),
    SmallDigits(Cell),
    /// Between two neighbours, the earlier of which comes first.
    Edge(Cell, Cell),
    /// At the bottom right of this cell.
    Corner(Cell),
    Outside(Coordinates),
    /// A player takes all counting circles for one set, so a puzzle has room for one such rule.
    Circles,
}

struct Sketcher<'a> {
    rules: &'a Rules,
    board: Board,
    taken: HashSet<Spot>,
    lines: DrawnLines,
    shading: Shading,
    has_several_kinds_of_clue: bool,
}

impl<'a> Sketcher<'a> {
    fn new(to_draw: &[Rule], rules: &'a Rules) -> Self {
        let is_clue = |rule: &&Rule| matches!(rule.mark(), Mark::Outside(_));
        let kinds_of_clue: HashSet<&str> = to_draw.iter().filter(is_clue).map(Rule::name).collect();
        let has_extremes = to_draw.iter().any(|rule| matches!(rule.mark(), Mark::Extreme { .. }));
        Self {
            rules,
            board: rules.board().clone(),
            taken: HashSet::new(),
            lines: DrawnLines::new(rules.board()),
            shading: Shading::new(rules.board(), has_extremes),
            has_several_kinds_of_clue: kinds_of_clue.len() > 1,
        }
    }

    /// Finds the rule's figure and reserves its room in the grid, or says why it cannot be drawn.
    fn figure_of(&mut self, rule: &Rule) -> Result<Figure, Obstacle> {
        if rule.check_allows_something().is_err() {
            return Err(Obstacle::NoDrawing);
        }
        let cells = &rule.cells[..];
        match rule.mark() {
            Mark::EverywhereOrListed if cells.is_empty() => Ok(Figure::None),
            Mark::Listed | Mark::EverywhereOrListed => Err(Obstacle::NoDrawing),
            Mark::Everywhere => Ok(Figure::None),
            Mark::Regions => self.regions(rule),
            Mark::Diagonals { falling, rising } => Ok(Figure::Diagonals { falling, rising }),
            Mark::Area => Ok(Figure::Shade(self.shading.add_areas(vec![cells.into()])?)),
            Mark::Windows => {
                let windows = self.rules.windows().map(Vec::from).collect();
                Ok(Figure::Shade(self.shading.add_areas(windows)?))
            }
            Mark::Clones => {
                self.lines.check_grey_fill(cells)?;
                let shade = self.shading.add_clones(cells)?;
                self.lines.add_grey_fill(cells);
                Ok(Figure::Shade(shade))
            }
            Mark::Tint(colour) => Ok(Figure::Shade(self.shading.add_tint(rule, colour)?)),
            Mark::Extreme { is_maximum } => {
                self.lines.check_grey_fill(cells)?;
                self.shading.add_cells_of_kind(rule)?;
                self.lines.add_grey_fill(cells);
                Ok(Figure::Extremes { is_maximum })
            }
            Mark::Badge(badge) => self.badges(rule, badge),
            Mark::Candidates if rule.numbers.len() <= MAX_CANDIDATES => {
                self.take(cells.iter().map(|&cell| Spot::SmallDigits(cell)))?;
                Ok(Figure::Candidates)
            }
            Mark::Candidates => Err(Obstacle::NoRoom),
            Mark::Cage(letter) if self.board.are_connected(cells) => {
                self.take(cells.iter().map(|&cell| Spot::Cage(cell)))?;
                let numbers: String = rule.numbers.iter().map(i64::to_string).collect();
                Ok(Figure::Cage { label: format!("{letter}{numbers}") })
            }
            Mark::Cage(_) => Err(Obstacle::Apart),
            Mark::Line(colour, stroke) => {
                let numbers = rule.numbers_among(self.rules.variants(), &self.board);
                Ok(Figure::Line(self.lines.add(rule, numbers, colour, stroke)?))
            }
            Mark::Edge(sign) => self.edges(cells, sign),
            Mark::Corner => self.corner(cells),
            Mark::Outside(_) | Mark::Diagonal => self.clue(rule),
        }
    }

    /// Takes all the spots, or none if one of them is taken already or is listed twice.
    fn take(&mut self, spots: impl IntoIterator<Item = Spot>) -> Result<(), Obstacle> {
        let mut own = HashSet::new();
        for spot in spots {
            let is_repeated = !own.insert(spot);
            if is_repeated || self.taken.contains(&spot) {
                return Err(Obstacle::InTheWay);
            }
        }
        self.taken.extend(own);
        Ok(())
    }

    /// Thick borders can show a region only if it is in one piece. And a piece of N cells that are in no
    /// region would look like a region. Extra cells do not count, since their own sentence rules that out.
    fn regions(&self, rule: &Rule) -> Result<Figure, Obstacle> {
        let board = &self.board;
        if !rule.regions.iter().all(|region| board.are_connected(region)) {
            return Err(Obstacle::Apart);
        }
        let outside = board.cells_on_board().filter(|&cell| self.rules.region_of(cell).is_none());
        if board.pieces(outside).iter().any(|piece| piece.len() == board.shape().side()) {
            return Err(Obstacle::LooksOtherwise);
        }
        Ok(Figure::Borders)
    }

    fn badges(&mut self, rule: &Rule, badge: Badge) -> Result<Figure, Obstacle> {
        let are_counting_circles = badge == Badge::Ring;
        if are_counting_circles {
            // A circle cannot show that its cell is named twice.
            let different: BTreeSet<&Cell> = rule.cells.iter().collect();
            if different.len() < rule.cells.len() {
                return Err(Obstacle::LooksOtherwise);
            }
            if self.taken.contains(&Spot::Circles) {
                return Err(Obstacle::InTheWay);
            }
        }
        self.lines.add_badges(rule, badge)?;
        if are_counting_circles {
            self.taken.insert(Spot::Circles);
        }
        Ok(Figure::Badges(badge))
    }

    /// A sign between each cell and the next, which have to share a side.
    fn edges(&mut self, cells: &[Cell], sign: Sign) -> Result<Figure, Obstacle> {
        let mut spots = Vec::new();
        for pair in cells.windows(2) {
            let from = pair[0];
            let to = pair[1];
            if !self.board.neighbours(from).any(|next| next == to) {
                return Err(Obstacle::Apart);
            }
            spots.push(Spot::Edge(from.min(to), from.max(to)));
        }
        self.take(spots)?;
        Ok(Figure::Edges(sign))
    }

    /// A circle in the middle of four cells, which have to form a square.
    fn corner(&mut self, cells: &[Cell]) -> Result<Figure, Obstacle> {
        let mut sorted = cells.to_vec();
        sorted.sort_unstable();
        let offsets = sorted.iter().map(|&cell| self.board.offset(sorted[0], cell));
        if !offsets.eq([(0, 0), (0, 1), (1, 0), (1, 1)]) {
            return Err(Obstacle::Apart);
        }
        self.take([Spot::Corner(sorted[0])])?;
        Ok(Figure::Corner)
    }

    fn clue(&mut self, rule: &Rule) -> Result<Figure, Obstacle> {
        let (place, step) = rule.ray(&self.board).ok_or(Obstacle::NoDiagonal)?;
        let letter = match rule.mark() {
            Mark::Outside(letter) if self.has_several_kinds_of_clue => letter,
            _ => "",
        };
        let clue = Clue { step, letter, number: rule.numbers[0] };
        if clue.is_diagonal() != (rule.mark() == Mark::Diagonal) {
            return Err(Obstacle::NoDiagonal);
        }
        self.take([Spot::Outside(place)])?;
        Ok(Figure::Clue(clue))
    }
}
