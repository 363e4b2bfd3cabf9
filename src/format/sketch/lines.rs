//! The lines of a sketch, and all else that covers the middle of a cell.

use std::collections::HashMap;

use super::figure::{LineFigure, Obstacle};
use crate::grid::{Badge, Board, Cell, Colour, Rule, Stroke};

/// For the lines of one kind that have other numbers than the first, such as a Dutch whisper beside a
/// German one. No kind has one of these as its own.
const SPARE_COLOURS: [Colour; 3] = [Colour::ORANGE, Colour::PURPLE, Colour::MAROON];

/// What one rule draws in one cell.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Ink {
    /// The rule's name.
    kind: &'static str,
    colour: Colour,
    shape: InkShape,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum InkShape {
    /// The whole cell is grey.
    Fill,
    Badge(Badge),
    /// A bulb, or a part of an arrow's pill, with the first and last cell of the whole.
    Bulb([Cell; 2]),
    Passage(Passage),
}

/// A line's way through one cell.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Passage {
    stroke: Stroke,
    /// The cell before, unless the line starts here.
    from: Option<Cell>,
    /// The cell after, unless the line ends here.
    to: Option<Cell>,
}

/// The colour that the lines of one kind with the same numbers have been given.
#[derive(PartialEq)]
struct ColourChoice {
    kind: &'static str,
    numbers: Vec<i64>,
    colour: Colour,
}

/// The lines, badges and grey fills that a sketch has so far.
pub(super) struct DrawnLines {
    board: Board,
    inks: HashMap<Cell, Vec<Ink>>,
    /// The colour of the line between two cells, the earlier cell first.
    steps: HashMap<(Cell, Cell), Colour>,
    colours: Vec<ColourChoice>,
}

impl DrawnLines {
    pub fn new(board: &Board) -> Self {
        Self {
            board: board.clone(),
            inks: HashMap::new(),
            steps: HashMap::new(),
            colours: Vec::new(),
        }
    }

    /// Adds the rule's line, unless something is in its way. `numbers` are the rule's own, or else its
    /// usual ones.
    pub fn add(
        &mut self,
        rule: &Rule,
        numbers: Vec<i64>,
        usual_colour: Colour,
        stroke: Stroke,
    ) -> Result<LineFigure, Obstacle> {
        // An arrow's number is the size of its bulb, which shows by itself.
        let numbers = if stroke == Stroke::Arrow { Vec::new() } else { numbers };
        let colour = self.colour_for(rule.name(), &numbers, usual_colour)?;
        let line = self.line_of(rule, colour, stroke)?;
        let inks = self.inks_of(rule.name(), &line);
        let steps = line.path.windows(2).map(|step| (step[0].min(step[1]), step[0].max(step[1])));

        let is_covered = |step| self.steps.get(&step).is_some_and(|&other| other != colour);
        if steps.clone().any(is_covered) || self.clashes_with_others(&inks) {
            return Err(Obstacle::InTheWay);
        }
        if stroke != Stroke::Set && self.clashes_with_itself(&inks) {
            return Err(Obstacle::LooksOtherwise);
        }
        self.steps.extend(steps.map(|step| (step, colour)));
        add_inks(&mut self.inks, inks);
        let choice = ColourChoice { kind: rule.name(), numbers, colour };
        if !self.colours.contains(&choice) {
            self.colours.push(choice);
        }
        Ok(line)
    }

    pub fn add_badges(&mut self, rule: &Rule, badge: Badge) -> Result<(), Obstacle> {
        let colour = if badge == Badge::Ring { Colour::SLATE } else { Colour::GREY };
        let ink = Ink { kind: rule.name(), colour, shape: InkShape::Badge(badge) };
        let inks = in_each(&rule.cells, ink);
        if self.clashes_with_others(&inks) {
            return Err(Obstacle::InTheWay);
        }
        add_inks(&mut self.inks, inks);
        Ok(())
    }

    /// Fails if filling these cells with grey would hide something grey.
    pub fn check_grey_fill(&self, cells: &[Cell]) -> Result<(), Obstacle> {
        if self.clashes_with_others(&in_each(cells, GREY_FILL)) {
            return Err(Obstacle::InTheWay);
        }
        Ok(())
    }

    pub fn add_grey_fill(&mut self, cells: &[Cell]) {
        add_inks(&mut self.inks, in_each(cells, GREY_FILL));
    }

    /// The first line of a kind gets the kind's usual colour. A later one gets the colour of an
    /// earlier one with the same numbers, or else a spare colour.
    fn colour_for(&self, kind: &str, numbers: &[i64], usual: Colour) -> Result<Colour, Obstacle> {
        let is_of_kind = |choice: &ColourChoice| choice.kind == kind;
        if !self.colours.iter().any(is_of_kind) {
            return Ok(usual);
        }
        let alike =
            self.colours.iter().find(|choice| is_of_kind(choice) && choice.numbers == numbers);
        if let Some(choice) = alike {
            return Ok(choice.colour);
        }
        let is_free = |spare: &Colour| self.colours.iter().all(|choice| choice.colour != *spare);
        SPARE_COLOURS.into_iter().find(is_free).ok_or(Obstacle::NoRoom)
    }

    /// Whether the cells share a side or a corner.
    fn touch(&self, a: Cell, b: Cell) -> bool {
        let (down, right) = self.board.offset(a, b);
        down.abs().max(right.abs()) == 1
    }

    fn line_of(&self, rule: &Rule, colour: Colour, stroke: Stroke) -> Result<LineFigure, Obstacle> {
        let bulb_size = if stroke == Stroke::Arrow { rule.bulb_size() } else { 1 };
        let (bulb, rest) = rule.cells.split_at(bulb_size);
        let &next = rest.first().ok_or(Obstacle::TooShort)?;
        let &start = bulb.iter().rfind(|&&cell| self.touch(cell, next)).ok_or(Obstacle::Apart)?;
        if !rest.windows(2).all(|step| self.touch(step[0], step[1])) {
            return Err(Obstacle::Apart);
        }
        // A player reads a pill's digits from the left or the top.
        let runs = |way| bulb.windows(2).all(|step| self.board.offset(step[0], step[1]) == way);
        if !runs((0, 1)) && !runs((1, 0)) {
            return Err(Obstacle::LooksOtherwise);
        }
        let path = [&[start], rest].concat();
        Ok(LineFigure { colour, stroke, path, bulb: [bulb[0], bulb[bulb_size - 1]] })
    }

    fn inks_of(&self, kind: &'static str, line: &LineFigure) -> Vec<(Cell, Ink)> {
        let LineFigure { colour, stroke, ref path, bulb } = *line;
        let mut inks = Vec::new();
        for (index, &cell) in path.iter().enumerate() {
            let from = index.checked_sub(1).map(|before| path[before]);
            let to = path.get(index + 1).copied();
            let shape = match stroke {
                Stroke::Ends(badge) if from.is_none() || to.is_none() => InkShape::Badge(badge),
                _ if has_bulb(stroke) && from.is_none() => InkShape::Bulb(bulb),
                _ => InkShape::Passage(Passage { stroke, from, to }),
            };
            inks.push((cell, Ink { kind, colour, shape }));
        }
        // A pill also covers cells that are not on the path.
        if has_bulb(stroke) {
            let (top, left) = self.board.row_and_column(bulb[0]);
            let (bottom, right) = self.board.row_and_column(bulb[1]);
            for row in top..=bottom {
                for column in left..=right {
                    let ink = Ink { kind, colour, shape: InkShape::Bulb(bulb) };
                    inks.push((self.board.cell(row, column), ink));
                }
            }
        }
        inks
    }

    fn clashes_with_others(&self, inks: &[(Cell, Ink)]) -> bool {
        inks.iter().any(|&(cell, ink)| self.clashes_in(&self.inks, cell, ink))
    }

    fn clashes_with_itself(&self, inks: &[(Cell, Ink)]) -> bool {
        let mut earlier = HashMap::new();
        for &(cell, ink) in inks {
            if self.clashes_in(&earlier, cell, ink) {
                return true;
            }
            add_inks(&mut earlier, [(cell, ink)]);
        }
        false
    }

    fn clashes_in(&self, inks: &HashMap<Cell, Vec<Ink>>, cell: Cell, ink: Ink) -> bool {
        let mut others = inks.get(&cell).into_iter().flatten();
        others.any(|&other| self.clash(cell, ink, other))
    }

    /// Whether two inks in one cell would hide each other, or look like something that neither is.
    fn clash(&self, cell: Cell, a: Ink, b: Ink) -> bool {
        match (a.shape, b.shape) {
            (InkShape::Fill, InkShape::Fill) => false,
            (InkShape::Fill, _) => is_pale(b),
            (_, InkShape::Fill) => is_pale(a),
            (InkShape::Passage(first), InkShape::Passage(second)) => {
                // Two lines that come from one cell met there too, and so on back to a shared bulb.
                let are_branches =
                    a.kind == b.kind && has_bulb(first.stroke) && first.from == second.from;
                let can_be_followed = are_branches
                    || first.stroke == Stroke::Steps
                    || self.cross(cell, first, second);
                a.colour == b.colour && !can_be_followed
            }
            (InkShape::Passage(passage), _) => disturbs_line(b, passage, a.colour),
            (_, InkShape::Passage(passage)) => disturbs_line(a, passage, b.colour),
            // Lines of one kind may share a bulb or an end.
            _ => a != b,
        }
    }

    /// Whether two lines both run straight through this cell, and not along each other.
    fn cross(&self, cell: Cell, first: Passage, second: Passage) -> bool {
        let run_together = first.from == second.from || first.from == second.to;
        self.is_straight(cell, first) && self.is_straight(cell, second) && !run_together
    }

    fn is_straight(&self, cell: Cell, passage: Passage) -> bool {
        match (passage.from, passage.to) {
            (Some(from), Some(to)) => self.board.offset(from, cell) == self.board.offset(cell, to),
            _ => false,
        }
    }
}

const GREY_FILL: Ink = Ink { kind: "", colour: Colour::GREY, shape: InkShape::Fill };

fn has_bulb(stroke: Stroke) -> bool {
    matches!(stroke, Stroke::Thermometer | Stroke::SlowThermometer | Stroke::Arrow)
}

/// Whether SudokuPad draws the ink in the grey with which it fills cells.
fn is_pale(ink: Ink) -> bool {
    let is_thin_line =
        matches!(ink.shape, InkShape::Passage(Passage { stroke: Stroke::Ends(_), .. }));
    ink.colour == Colour::GREY || (ink.colour == Colour::SLATE && is_thin_line)
}

/// Whether a badge or bulb on a line would hide a part of the line, or seem to belong to it.
fn disturbs_line(ink: Ink, line: Passage, line_colour: Colour) -> bool {
    let hides_arrowhead = line.stroke == Stroke::Arrow && line.to.is_none();
    let is_pill = matches!(ink.shape, InkShape::Bulb([first, last]) if first != last);
    // No line has a square of its own.
    let seems_part_of_line =
        ink.colour == line_colour && ink.shape != InkShape::Badge(Badge::Square);
    // White rings look alike whatever their edge, so one on a line that has rings would seem to end it.
    let line_has_rings = matches!(line.stroke, Stroke::Arrow | Stroke::Ends(Badge::Ring));
    hides_arrowhead || is_pill || seems_part_of_line || (line_has_rings && is_white_ring(ink))
}

/// Whether the ink is a ring badge, or the bulb of an arrow.
fn is_white_ring(ink: Ink) -> bool {
    match ink.shape {
        InkShape::Badge(badge) => badge == Badge::Ring,
        InkShape::Bulb(_) => ink.colour == Colour::SLATE,
        InkShape::Fill | InkShape::Passage(_) => false,
    }
}

fn in_each(cells: &[Cell], ink: Ink) -> Vec<(Cell, Ink)> {
    cells.iter().map(|&cell| (cell, ink)).collect()
}

/// Equal inks are kept once, so a cell has few, however many rules pass through it.
fn add_inks(all: &mut HashMap<Cell, Vec<Ink>>, more: impl IntoIterator<Item = (Cell, Ink)>) {
    for (cell, ink) in more {
        let inks = all.entry(cell).or_default();
        if !inks.contains(&ink) {
            inks.push(ink);
        }
    }
}
