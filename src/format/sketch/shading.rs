//! The shaded cells of a sketch. A cell has one colour, and a colour has one meaning.

use std::collections::HashMap;

use super::figure::{Obstacle, Shade};
use crate::grid::{Cell, Colour, Rule, Shape};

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
enum Meaning {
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
    shape: Shape,
    owners: HashMap<Cell, Owner>,
    meanings: Vec<(Colour, Meaning)>,
    /// Maximum and minimum cells are grey, so in a puzzle with those, areas skip that colour.
    is_grey_taken: bool,
}

impl Shading {
    pub fn new(shape: Shape, is_grey_taken: bool) -> Self {
        Self { shape, owners: HashMap::new(), meanings: Vec::new(), is_grey_taken }
    }

    pub fn add_tint(&mut self, rule: &Rule, colour: Colour) -> Result<Shade, Obstacle> {
        self.add_cells_of_kind(rule)?;
        Ok(Shade { colour, areas: vec![rule.cells.clone()], is_scattered: true })
    }

    /// Extra regions that do not touch one another. They share a colour with earlier ones if they can.
    pub fn add_areas(&mut self, areas: Vec<Vec<Cell>>) -> Result<Shade, Obstacle> {
        let cells = areas.concat();
        self.check_free(&cells)?;
        let is_scattered = !areas.iter().all(|area| self.shape.are_connected(area));
        let can_be_shared = |&&(colour, meaning): &&(Colour, Meaning)| {
            meaning == Meaning::Regions && !self.touches(&cells, colour)
        };
        let colour = if is_scattered {
            self.new_colour(Meaning::ScatteredRegion)?
        } else if let Some(&(colour, _)) = self.meanings.iter().find(can_be_shared) {
            colour
        } else {
            self.new_colour(Meaning::Regions)?
        };
        for area in &areas {
            self.shade(area, colour);
        }
        Ok(Shade { colour, areas, is_scattered })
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
                let colour = self.new_colour(Meaning::Clones)?;
                self.shade(first, colour);
                self.shade(second, colour);
                colour
            }
        };
        Ok(Shade { colour, areas: vec![first.into(), second.into()], is_scattered: false })
    }

    /// Shading shows two separate areas of one shape. It cannot show that one is turned or mirrored.
    fn check_is_copy(&self, first: &[Cell], second: &[Cell]) -> Result<(), Obstacle> {
        let shape = self.shape;
        let shift = shape.offset(first[0], second[0]);
        let is_shifted = first.iter().zip(second).all(|(&a, &b)| shape.offset(a, b) == shift);
        let pieces = shape.pieces(first.iter().chain(second).copied());
        if !shape.are_connected(first) {
            Err(Obstacle::Apart)
        } else if !is_shifted || pieces.len() != 2 || pieces[0].len() != first.len() {
            Err(Obstacle::LooksOtherwise)
        } else {
            Ok(())
        }
    }

    /// The colour of the clone that has exactly these cells, if there is one.
    fn family_of(&self, area: &[Cell]) -> Option<Colour> {
        let &owner @ Owner::Area { colour, size, .. } = self.owners.get(&area[0])? else {
            return None;
        };
        let is_same = size == area.len() && area.iter().all(|c| self.owners.get(c) == Some(&owner));
        (is_same && self.meanings.contains(&(colour, Meaning::Clones))).then_some(colour)
    }

    fn join_family(&mut self, area: &[Cell], colour: Colour) -> Result<Colour, Obstacle> {
        self.check_free(area)?;
        if self.touches(area, colour) {
            return Err(Obstacle::InTheWay);
        }
        self.shade(area, colour);
        Ok(colour)
    }

    /// For a rule that holds for each of its cells by itself, so that a cell may have it twice.
    pub fn add_cells_of_kind(&mut self, rule: &Rule) -> Result<(), Obstacle> {
        let owner = Owner::Kind(rule.name());
        if rule.cells.iter().any(|cell| self.owners.get(cell).is_some_and(|&other| other != owner))
        {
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
        let mut neighbours = cells.iter().flat_map(|&cell| self.shape.neighbours(cell));
        neighbours.any(|next| {
            matches!(self.owners.get(&next), Some(Owner::Area { colour: own, .. }) if *own == colour)
        })
    }

    fn new_colour(&mut self, meaning: Meaning) -> Result<Colour, Obstacle> {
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
