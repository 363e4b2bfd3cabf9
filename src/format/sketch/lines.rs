//! The lines of a sketch, and all else that covers the middle of a cell.

use std::collections::HashMap;

use super::figure::{Line, Obstacle};
use crate::grid::{Badge, Cell, Colour, Rule, Shape, Stroke};

/// For the lines of one kind that have other numbers than the first, such as a Dutch whisper beside a
/// German one. No kind has one of these as its own.
const SPARE_COLOURS: [Colour; 3] = [Colour::ORANGE, Colour::PURPLE, Colour::MAROON];

/// What one rule draws in one cell.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Ink {
    /// The rule's name.
    kind: &'static str,
    colour: Colour,
    part: Part,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    /// The whole cell is grey.
    Fill,
    Badge(Badge),
    /// With its first and last cell.
    Bulb([Cell; 2]),
    /// A line comes from one neighbour and goes on to another, unless it starts or ends here.
    Passage {
        stroke: Stroke,
        from: Option<Cell>,
        to: Option<Cell>,
    },
}

pub(super) struct Lines {
    shape: Shape,
    inks: HashMap<Cell, Vec<Ink>>,
    /// The colour of the line between two cells, the earlier cell first.
    steps: HashMap<(Cell, Cell), Colour>,
    /// Each kind of line with its numbers, and the colour that those have got.
    colours: Vec<(&'static str, Vec<i64>, Colour)>,
}

impl Lines {
    pub fn new(shape: Shape) -> Self {
        Self { shape, inks: HashMap::new(), steps: HashMap::new(), colours: Vec::new() }
    }

    /// `numbers` are the rule's own or usual ones.
    pub fn add(
        &mut self,
        rule: &Rule,
        numbers: Vec<i64>,
        usual_colour: Colour,
        stroke: Stroke,
    ) -> Result<Line, Obstacle> {
        // An arrow's number is the size of its bulb, which shows by itself.
        let numbers = if stroke == Stroke::Arrow { Vec::new() } else { numbers };
        let colour = self.colour_for(rule.name(), &numbers, usual_colour)?;
        let line = self.line_of(rule, colour, stroke)?;
        let inks = self.inks_of(rule.name(), &line);
        let steps = line.path.windows(2).map(|step| (step[0].min(step[1]), step[0].max(step[1])));

        let is_covered = |step| self.steps.get(&step).is_some_and(|&other| other != colour);
        if steps.clone().any(is_covered) || self.clashes_with_others(&inks) {
            return Err(Obstacle::InTheWay);
        } else if stroke != Stroke::Set && self.clashes_with_itself(&inks) {
            return Err(Obstacle::LooksOtherwise);
        }
        self.steps.extend(steps.map(|step| (step, colour)));
        add_inks(&mut self.inks, inks);
        let choice = (rule.name(), numbers, colour);
        if !self.colours.contains(&choice) {
            self.colours.push(choice);
        }
        Ok(line)
    }

    pub fn add_badges(&mut self, rule: &Rule, badge: Badge) -> Result<(), Obstacle> {
        let colour = if badge == Badge::Ring { Colour::SLATE } else { Colour::GREY };
        let inks =
            in_each(&rule.cells, Ink { kind: rule.name(), colour, part: Part::Badge(badge) });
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

    fn colour_for(&self, kind: &str, numbers: &[i64], usual: Colour) -> Result<Colour, Obstacle> {
        let of_kind = || self.colours.iter().filter(|choice| choice.0 == kind);
        if let Some(&(.., colour)) = of_kind().find(|choice| choice.1 == numbers) {
            return Ok(colour);
        } else if of_kind().next().is_none() {
            return Ok(usual);
        }
        let is_free = |spare: &Colour| self.colours.iter().all(|choice| choice.2 != *spare);
        SPARE_COLOURS.into_iter().find(is_free).ok_or(Obstacle::NoRoom)
    }

    fn touch(&self, a: Cell, b: Cell) -> bool {
        let (down, right) = self.shape.offset(a, b);
        down.abs().max(right.abs()) == 1
    }

    fn line_of(&self, rule: &Rule, colour: Colour, stroke: Stroke) -> Result<Line, Obstacle> {
        let bulb_size = if stroke == Stroke::Arrow { rule.bulb_size() } else { 1 };
        let (bulb, rest) = rule.cells.split_at(bulb_size);
        let &next = rest.first().ok_or(Obstacle::TooShort)?;
        let &start = bulb.iter().rfind(|&&cell| self.touch(cell, next)).ok_or(Obstacle::Apart)?;
        if !rest.windows(2).all(|step| self.touch(step[0], step[1])) {
            return Err(Obstacle::Apart);
        }
        // A player reads a pill's digits from the left or the top.
        let runs = |way| bulb.windows(2).all(|step| self.shape.offset(step[0], step[1]) == way);
        if !runs((0, 1)) && !runs((1, 0)) {
            return Err(Obstacle::LooksOtherwise);
        }
        let path = [&[start], rest].concat();
        Ok(Line { colour, stroke, path, bulb: [bulb[0], bulb[bulb_size - 1]] })
    }

    fn inks_of(&self, kind: &'static str, line: &Line) -> Vec<(Cell, Ink)> {
        let Line { colour, stroke, ref path, bulb } = *line;
        let mut inks = Vec::new();
        for (place, &cell) in path.iter().enumerate() {
            let from = place.checked_sub(1).map(|before| path[before]);
            let to = path.get(place + 1).copied();
            let part = match stroke {
                Stroke::Ends(badge) if from.is_none() || to.is_none() => Part::Badge(badge),
                _ if has_bulb(stroke) && from.is_none() => Part::Bulb(bulb),
                _ => Part::Passage { stroke, from, to },
            };
            inks.push((cell, Ink { kind, colour, part }));
        }
        if has_bulb(stroke) {
            let (top, left) = self.shape.row_and_column(bulb[0]);
            let (bottom, right) = self.shape.row_and_column(bulb[1]);
            for row in top..=bottom {
                for column in left..=right {
                    let ink = Ink { kind, colour, part: Part::Bulb(bulb) };
                    inks.push((self.shape.cell(row, column), ink));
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
        match (a.part, b.part) {
            (Part::Fill, Part::Fill) => false,
            (Part::Fill, _) => is_pale(b),
            (_, Part::Fill) => is_pale(a),
            (Part::Passage { .. }, Part::Passage { .. }) => {
                a.colour == b.colour && !self.may_meet(cell, a, b)
            }
            (Part::Passage { .. }, _) => is_changed_by(a, b),
            (_, Part::Passage { .. }) => is_changed_by(b, a),
            // Lines of one kind may share a bulb or an end.
            _ => a != b,
        }
    }

    /// Whether a player can still follow each of two lines of one colour that pass through this cell.
    fn may_meet(&self, cell: Cell, a: Ink, b: Ink) -> bool {
        let (
            Part::Passage { stroke, from, to },
            Part::Passage { from: other_from, to: other_to, .. },
        ) = (a.part, b.part)
        else {
            return false;
        };
        let is_straight = |from: Option<Cell>, to: Option<Cell>| {
            let way = |(from, to)| self.shape.offset(from, cell) == self.shape.offset(cell, to);
            from.zip(to).is_some_and(way)
        };
        let cross = is_straight(from, to)
            && is_straight(other_from, other_to)
            && from != other_from
            && from != other_to;
        // If they came from one cell, they met there too, and so on back to a bulb that they share.
        let branch = a.kind == b.kind && has_bulb(stroke) && from == other_from;
        cross || branch || stroke == Stroke::Steps
    }
}

const GREY_FILL: Ink = Ink { kind: "", colour: Colour::GREY, part: Part::Fill };

fn has_bulb(stroke: Stroke) -> bool {
    matches!(stroke, Stroke::Thermometer | Stroke::SlowThermometer | Stroke::Arrow)
}

/// Whether SudokuPad draws it in the grey with which it fills cells.
fn is_pale(ink: Ink) -> bool {
    let is_thin_line = matches!(ink.part, Part::Passage { stroke: Stroke::Ends(_), .. });
    ink.colour == Colour::GREY || ink.colour == Colour::SLATE && is_thin_line
}

/// Whether a badge or bulb on a line hides a part of it, or seems to belong to it.
fn is_changed_by(line: Ink, shape: Ink) -> bool {
    let is_arrowhead = matches!(line.part, Part::Passage { stroke: Stroke::Arrow, to: None, .. });
    let is_pill = matches!(shape.part, Part::Bulb([first, last]) if first != last);
    // No line has a square of its own.
    let seems_its_own = line.colour == shape.colour && shape.part != Part::Badge(Badge::Square);
    is_arrowhead || is_pill || seems_its_own || is_ring_on_ringed_line(line, shape)
}

/// White rings look alike whatever their edge, so one on a line that has rings would seem to end that.
fn is_ring_on_ringed_line(line: Ink, shape: Ink) -> bool {
    let has_rings = matches!(
        line.part,
        Part::Passage { stroke: Stroke::Arrow | Stroke::Ends(Badge::Ring), .. }
    );
    let is_arrows_bulb = matches!(shape.part, Part::Bulb(_)) && shape.colour == Colour::SLATE;
    has_rings && (is_arrows_bulb || shape.part == Part::Badge(Badge::Ring))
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
