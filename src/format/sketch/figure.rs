//! What is drawn for one rule, and how its sentence points to that.

use crate::grid::{Badge, Cell, Colour, Rule, Rules, Sign, Stroke};

/// A rule's mark, with the choices that depend on the rest of the puzzle. The rule has the cells.
pub(crate) enum Figure {
    /// Nothing is drawn, since the rule's sentence says all, as for anti-knight.
    None,
    Borders,
    Diagonals {
        falling: bool,
        rising: bool,
    },
    Shade(Shade),
    Extremes {
        is_maximum: bool,
    },
    Badges(Badge),
    Candidates,
    Cage {
        label: String,
    },
    Line(LineFigure),
    Edges(Sign),
    Corner,
    Clue(Clue),
}

pub(crate) struct Shade {
    pub colour: Colour,
    pub areas: Vec<Vec<Cell>>,
    /// All cells of this colour are one area, though they do not hang together.
    pub is_scattered: bool,
}

pub(crate) struct LineFigure {
    pub colour: Colour,
    pub stroke: Stroke,
    /// The cells that the line joins. An arrow's path starts at the cell of the bulb that its shaft
    /// leaves.
    pub path: Vec<Cell>,
    /// The first and the last cell of a bulb, which differ only for an arrow's pill.
    pub bulb: [Cell; 2],
}

pub(crate) struct Clue {
    /// Down and to the right, from the clue to the rule's first cell.
    pub step: (isize, isize),
    /// Empty unless the puzzle has clues of other kinds.
    pub letter: &'static str,
    pub number: i64,
}

impl Clue {
    pub fn is_diagonal(&self) -> bool {
        let (down, right) = self.step;
        down != 0 && right != 0
    }

    pub fn text(&self) -> String {
        format!("{}{}", self.letter, self.number)
    }
}

/// Why a rule cannot be drawn truly. Each message continues a sentence about the rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Obstacle {
    #[error("it has no drawing")]
    NoDrawing,
    #[error("a line needs two cells")]
    TooShort,
    #[error("its cells do not touch as its drawing needs them to")]
    Apart,
    #[error("its cells do not run from edge to edge along a diagonal")]
    NoDiagonal,
    #[error("a player would read its drawing as another rule")]
    LooksOtherwise,
    #[error("it would cover, join or cross another mark")]
    InTheWay,
    #[error("there is no room or colour left for it")]
    NoRoom,
}

/// The rule's sentence, with `{colour}`, `{area}` and `{clue}` filled in to point to its figure. A rule
/// without a figure is listed as text, so its sentence also says how to read that.
pub(super) fn sentence(rule: &Rule, figure: Option<&Figure>, rules: &Rules) -> String {
    if rule.is_map() && rule.regions.is_empty() {
        return "The grid has no boxes.".into();
    }
    let colour = match figure {
        Some(Figure::Shade(Shade { colour, .. }) | Figure::Line(LineFigure { colour, .. })) => {
            colour.name
        }
        _ => "listed",
    };
    let area = match figure {
        Some(Figure::Shade(shade)) if shade.is_scattered => format!("the {colour} cells"),
        Some(Figure::Borders) => {
            format!("any area of {} cells within thick borders", rules.board().shape().side())
        }
        // A picture labels the cells of such a map, since nobody could play from its text.
        None if rule.is_map() => "the cells that have the same small label".to_owned(),
        _ => format!("each {colour} area"),
    };
    let clue = match figure {
        Some(Figure::Clue(clue)) if clue.is_diagonal() => "A number with an arrow".to_owned(),
        Some(Figure::Clue(Clue { letter: "", .. })) => "A plain number outside the grid".to_owned(),
        Some(Figure::Clue(clue)) => format!("A number marked {}", clue.letter),
        _ => "A listed number".to_owned(),
    };
    let sentence = rule.sentence(rules.variants(), rules.board());
    let sentence =
        sentence.replace("{colour}", colour).replace("{area}", &area).replace("{clue}", &clue);
    match rule.mark().how_to_read() {
        Some(how_to_read) if figure.is_none() => format!("{sentence} {how_to_read}"),
        _ => sentence,
    }
}
