//! The shaded cells of a sketch. A cell has one colour, and a colour has one meaning.

use std::collections::HashMap;

use super::figure::{Obstacle, Shade};
use crate::grid::{Board, Cell, Colour, Rule};

/// For extra regions and clones, in the order of use. The indexers have colours of their own.
const COLOURS: [Colour; 7] = [
    Colour::GREY,
    Colour::YELLOW,
    Colour::PURPLE,
    Colour::TEAL,
    Colour::ORANGE,
    Colour::PINK,
    Colour::BROWN,
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum ColourMeaning {
    /// Each area that hangs together is an extra region.
    Regions,
    /// All the cells are one extra region.
    ScatteredRegion,
    /// The areas are all alike.
    Clones,
}

/// What a cell is shaded for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    /// The rules of this name, each of whose cells counts by itself.
    Kind(&'static str),
    /// An area, known by its colour, its first cell and its size.
    Area { colour: Colour, first: Cell, size: usize },
}

pub(super) struct Shading {
    board: Board,
    owners: HashMap<Cell, Owner>,
    meanings: Vec<(Colour, ColourMeaning)>,
    /// Maximum and minimum cells are grey, so in a puzzle with those, areas skip that colour.
    is_grey_taken: bool,
}

impl Shading {
    pub fn new(board: &Board, is_grey_taken: bool) -> Self {
        Self { board: board.clone(), owners: HashMap::new(), meanings: Vec::new(), is_grey_taken }
    }

    pub fn add_tint(&mut self, rule: &Rule, colour: Colour) -> Result<Shade, Obstacle> {
        self.add_cells_of_kind(rule)?;
        Ok(Shade { colour, areas: vec![rule.cells.clone()], is_scattered: true })
    }

    /// Shades extra regions that do not touch one another. They share a colour with earlier ones if they
    /// can.
    pub fn add_areas(&mut self, areas: Vec<Vec<Cell>>) -> Result<Shade, Obstacle> {
        let cells = areas.concat();
        self.check_free(&cells)?;
        let is_scattered = !areas.iter().all(|area| self.board.are_connected(area));
        let colour = if is_scattered {
            self.new_colour(ColourMeaning::ScatteredRegion)?
        } else if let Some(colour) = self.colour_to_share(&cells) {
            colour
        } else {
            self.new_colour(ColourMeaning::Regions)?
        };
        for area in &areas {
            self.shade(area, colour);
        }
        Ok(Shade { colour, areas, is_scattered })
    }

    /// The first colour of earlier extra regions that does not touch these cells.
    fn colour_to_share(&self, cells: &[Cell]) -> Option<Colour> {
        for &(colour, meaning) in &self.meanings {
            if meaning == ColourMeaning::Regions && !self.touches(cells, colour) {
                return Some(colour);
            }
        }
        None
    }

    /// The first half of the cells is the original. If one half is a clone already, the other gets its
    /// colour, so that a chain of rules shows as one family of areas.
    pub fn add_clones(&mut self, cells: &[Cell]) -> Result<Shade, Obstacle> {
        let (first, second) = cells.split_at(cells.len() / 2);
        self.check_is_copy(first, second)?;
        let colour = match (self.family_of(first), self.family_of(second)) {
            (Some(colour), Some(other)) if colour == other => colour,
            (Some(colour), _) => self.join_family(second, colour)?,
            (_, Some(colour)) => self.join_family(first, colour)?,
            (None, None) => {
                self.check_free(cells)?;
                let colour = self.new_colour(ColourMeaning::Clones)?;
                self.shade(first, colour);
                self.shade(second, colour);
                colour
            }
        };
        Ok(Shade { colour, areas: vec![first.into(), second.into()], is_scattered: false })
    }

    /// Shading shows two separate areas of one shape. It cannot show that one is turned or mirrored.
    fn check_is_copy(&self, first: &[Cell], second: &[Cell]) -> Result<(), Obstacle> {
        let board = &self.board;
        let shift = board.offset(first[0], second[0]);
        let is_shifted = first.iter().zip(second).all(|(&a, &b)| board.offset(a, b) == shift);
        let pieces = board.pieces(first.iter().chain(second).copied());
        if !board.are_connected(first) {
            Err(Obstacle::Apart)
        } else if !is_shifted || pieces.len() != 2 || pieces[0].len() != first.len() {
            Err(Obstacle::LooksOtherwise)
        } else {
            Ok(())
        }
    }

    /// The colour of the clone that has exactly these cells, if there is one.
    fn family_of(&self, area: &[Cell]) -> Option<Colour> {
        let owner = self.owners.get(&area[0])?;
        let Owner::Area { colour, size, .. } = *owner else { return None };
        let has_these_cells =
            size == area.len() && area.iter().all(|cell| self.owners.get(cell) == Some(owner));
        let is_clone = self.meanings.contains(&(colour, ColourMeaning::Clones));
        (has_these_cells && is_clone).then_some(colour)
    }

    fn join_family(&mut self, area: &[Cell], colour: Colour) -> Result<Colour, Obstacle> {
        self.check_free(area)?;
        if self.touches(area, colour) {
            return Err(Obstacle::InTheWay);
        }
        self.shade(area, colour);
        Ok(colour)
    }

    /// Shades the cells of a rule that holds for each cell by itself, such as `maximum`. Two such
    /// rules of one name may share a cell.
    pub fn add_cells_of_kind(&mut self, rule: &Rule) -> Result<(), Obstacle> {
        let owner = Owner::Kind(rule.name());
        let has_other_owner = |cell| self.owners.get(cell).is_some_and(|&other| other != owner);
        if rule.cells.iter().any(has_other_owner) {
            return Err(Obstacle::InTheWay);
        }
        self.owners.extend(rule.cells.iter().map(|&cell| (cell, owner)));
        Ok(())
    }

    fn check_free(&self, cells: &[Cell]) -> Result<(), Obstacle> {
        if cells.iter().any(|cell| self.owners.contains_key(cell)) {
            return Err(Obstacle::InTheWay);
        }
        Ok(())
    }

    fn touches(&self, cells: &[Cell], colour: Colour) -> bool {
        let mut neighbours = cells.iter().flat_map(|&cell| self.board.neighbours(cell));
        neighbours.any(|next| {
            matches!(self.owners.get(&next), Some(Owner::Area { colour: own, .. }) if *own == colour)
        })
    }

    fn new_colour(&mut self, meaning: ColourMeaning) -> Result<Colour, Obstacle> {
        let next = self.meanings.len() + usize::from(self.is_grey_taken);
        let &colour = COLOURS.get(next).ok_or(Obstacle::NoRoom)?;
        self.meanings.push((colour, meaning));
        Ok(colour)
    }

    fn shade(&mut self, area: &[Cell], colour: Colour) {
        let owner = Owner::Area { colour, first: area[0], size: area.len() };
        self.owners.extend(area.iter().map(|&cell| (cell, owner)));
    }
}
