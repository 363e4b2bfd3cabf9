//! How setters draw a rule. Whether one rule can be drawn so in a given puzzle is for `format::sketch` to say.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Colour {
    /// What a rule's sentence calls it.
    pub name: &'static str,
    pub hex: &'static str,
}

impl Colour {
    pub const GREY: Self = Self { name: "grey", hex: "#c8c8c8" };
    /// The colour of arrows, and of the circles that look like an arrow's bulb.
    pub const SLATE: Self = Self { name: "thin grey", hex: "#8c8c8c" };
    pub const RED: Self = Self { name: "red", hex: "#f07878" };
    pub const ORANGE: Self = Self { name: "orange", hex: "#ff9a00" };
    pub const PEACH: Self = Self { name: "peach", hex: "#f9bf9b" };
    pub const YELLOW: Self = Self { name: "yellow", hex: "#e6cf3c" };
    pub const OLIVE: Self = Self { name: "olive", hex: "#9c9c45" };
    pub const GREEN: Self = Self { name: "green", hex: "#67d467" };
    pub const TEAL: Self = Self { name: "teal", hex: "#33bbbb" };
    pub const LIGHT_BLUE: Self = Self { name: "light blue", hex: "#7fcfff" };
    pub const BLUE: Self = Self { name: "blue", hex: "#6495ed" };
    pub const DARK_BLUE: Self = Self { name: "dark blue", hex: "#3b5bbf" };
    pub const NAVY: Self = Self { name: "navy", hex: "#5a6a94" };
    pub const LAVENDER: Self = Self { name: "lavender", hex: "#cdb1ec" };
    pub const PURPLE: Self = Self { name: "purple", hex: "#a060d8" };
    pub const PINK: Self = Self { name: "pink", hex: "#f28ae6" };
    pub const MAROON: Self = Self { name: "maroon", hex: "#b8506e" };
    pub const BROWN: Self = Self { name: "brown", hex: "#a07845" };
}

/// How the rules of one kind are shown to a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// It has no drawing, so its cells have to be listed.
    Listed,
    /// It holds all over the grid, so its sentence says all.
    Everywhere,
    /// As `Everywhere` if the rule has no cells, and otherwise as `Listed`.
    EverywhereOrListed,
    /// Thick borders.
    Regions,
    /// A thin line from corner to corner.
    Diagonals { falling: bool, rising: bool },
    /// Its cells are shaded as one area.
    Area,
    /// The windows of windoku are shaded.
    Windows,
    /// Both halves of its cells are shaded alike.
    Clones,
    /// Each of its cells is tinted.
    Tint(Colour),
    /// Each of its cells is grey, with small arrows that point in for a minimum and out for a maximum.
    Extreme { is_maximum: bool },
    /// This badge in each of its cells.
    Badge(Badge),
    /// The numbers, small, in each of its cells.
    Candidates,
    /// A dashed outline, with this letter and the numbers in its corner.
    Cage(&'static str),
    /// A line through its cells.
    Line(Colour, Stroke),
    /// This sign between each cell and the next.
    Edge(Sign),
    /// The numbers, where four cells meet.
    Corner,
    /// The number, beside its row or column. This letter sets it apart from clues of other kinds.
    Outside(&'static str),
    /// The number, with an arrow along its diagonal.
    Diagonal,
}

impl Mark {
    /// What a player needs to know to read the text of a rule with this mark, if it has to be listed
    /// because it cannot be drawn.
    pub fn how_to_read(self) -> Option<&'static str> {
        Some(match self {
            Self::Extreme { .. } => {
                "Each listed cell has one on every side, except towards a cell of its own kind."
            }
            Self::EverywhereOrListed => "If cells are listed, only those count.",
            Self::Clones => "The second half of the cells repeats the first, in that order.",
            Self::Line(_, Stroke::Thermometer | Stroke::SlowThermometer) => {
                "The first cell is the bulb."
            }
            Self::Line(_, Stroke::Arrow) => {
                "The first cell is the bulb. With a 2 before them, the first two cells are its tens and units, and so on."
            }
            Self::Line(_, Stroke::Ends(_)) => "The first and the last cell are the ends.",
            Self::Edge(Sign::Greater) => "Each cell points to the next.",
            Self::Outside(_) => {
                "It stands just outside the grid: r0 is above it, and c0 to its left."
            }
            Self::Diagonal => "Those are the listed cells.",
            _ => return None,
        })
    }
}

/// A shape within a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Badge {
    Ring,
    Disc,
    Square,
    Diamond,
}

/// How a line is drawn, and so what a player has to be able to see of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stroke {
    /// The order of its cells matters, but not its direction.
    Ordered,
    /// Only the set of its cells matters, so it may meet itself.
    Set,
    /// Each step is a rule of its own, so it may meet any line of its kind.
    Steps,
    Thermometer,
    /// A hollow thermometer.
    SlowThermometer,
    Arrow,
    /// A thin line with a badge on each end.
    Ends(Badge),
}

/// A symbol on the border between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sign {
    WhiteDot,
    BlackDot,
    Letter(&'static str),
    /// `>`, which points at the next cell.
    Greater,
}
