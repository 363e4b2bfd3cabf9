//! How setters draw a rule.

/// A colour, as SVG and f-puzzles write it.
pub(crate) type Colour = &'static str;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// It has no drawing, and is listed below the grid.
    Listed,
    /// Thick borders.
    Regions,
    /// The houses that it adds: a line for a diagonal, and shading for others.
    Houses,
    Shading,
    /// A dashed outline with the numbers in its corner.
    Cage,
    Thermometer,
    Arrow,
    Line(Colour),
    /// A line with a shape on each end.
    Ends(Colour, Badge),
    /// Between two neighbours.
    Edge(Badge),
    /// In each of its cells.
    Cells(Badge),
    /// The numbers, small, in each of its cells.
    Candidates,
    /// The numbers, where four cells meet.
    Corner,
    /// The number, beside its row or column.
    Outside,
    /// The number, with an arrow along its diagonal.
    Diagonal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Badge {
    Ring,
    Disc,
    Square,
    Diamond,
    Letter(char),
    /// `>`, or four of them that point out of a cell.
    Greater,
    /// Four that point into it.
    Less,
}
