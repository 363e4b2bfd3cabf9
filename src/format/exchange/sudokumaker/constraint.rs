//! One constraint of SudokuMaker, and how its fields number cells, edges and corners.

use serde_json::Value as Json;

use crate::format::excerpt;
use crate::format::exchange::error::ExchangeError;
use crate::format::exchange::json::{list, number, numbers};
use crate::format::exchange::places::square_from;
use crate::grid::{Board, Coordinates};

/// The numbers of the types that need more than a rule's name.
pub(super) mod kinds {
    use std::ops::RangeInclusive;

    pub const GIVENS: i64 = 0;
    pub const REGIONS: i64 = 1;
    pub const DISJOINT: i64 = 14;
    pub const NON_CONSECUTIVE: i64 = 15;
    pub const GLOBAL_ENTROPY: i64 = 16;
    pub const MAXIMUM: i64 = 102;
    pub const MINIMUM: i64 = 103;
    pub const DIFFERENCE: i64 = 200;
    pub const RATIO: i64 = 201;
    pub const XV: i64 = 202;
    pub const THERMOMETER: i64 = 300;
    pub const KILLER: i64 = 301;
    pub const CLONE: i64 = 302;
    pub const QUADRUPLE: i64 = 303;
    pub const LOOK_AND_SAY: i64 = 304;
    pub const RENBAN: i64 = 400;
    pub const WHISPER: i64 = 401;
    pub const REGION_SUM: i64 = 404;
    pub const ENTROPY: i64 = 406;
    pub const ARROW: i64 = 408;
    pub const LITTLE_KILLER: i64 = 500;
    pub const SANDWICH: i64 = 501;
    pub const JAVASCRIPT: i64 = 1000;
    pub const DRAWINGS: RangeInclusive<i64> = 2000..=2002;
    pub const ROWS_AND_COLUMNS: i64 = 2003;
    pub const FOG: RangeInclusive<i64> = 4000..=4001;
}

/// The keys of a constraint that are read, or that carry no rule.
const KEYS: [&str; 19] = [
    "type",
    "name",
    "disabled",
    "solverIgnored",
    "style",
    "regions",
    "groups",
    "cells",
    "clues",
    "negative",
    "thermometers",
    "slow",
    "cages",
    "lines",
    "minDifference",
    "singleRegionTotals",
    "bulbsWithArrows",
    "overrideNegativeRatios",
    "overrideNegativeDifferences",
];

/// One entry in the puzzle's list `constraints`, such as all its killer cages.
pub(super) struct MakerConstraint<'a> {
    /// The number of its type.
    pub kind: i64,
    pub json: &'a Json,
    /// It has the puzzle's cells and values, but no rows, columns or boxes.
    pub board: &'a Board,
}

impl<'a> MakerConstraint<'a> {
    pub fn new(json: &'a Json, board: &'a Board) -> Result<Self, ExchangeError> {
        let kind = number(&json["type"]);
        let kind = kind.ok_or_else(|| ExchangeError::Malformed("a constraint's type".into()))?;
        Ok(Self { kind, json, board })
    }

    pub fn check_keys(&self) -> Result<(), ExchangeError> {
        for (key, _) in self.json.as_object().into_iter().flatten() {
            if !KEYS.contains(&key.as_str()) {
                return Err(ExchangeError::Unknown(excerpt(key)));
            }
        }
        Ok(())
    }

    fn name(&self) -> String {
        format!("a constraint of type {}", self.kind)
    }

    pub fn malformed(&self) -> ExchangeError {
        ExchangeError::Malformed(self.name())
    }

    /// `fault` continues a sentence that starts with the constraint.
    pub fn unclear(&self, fault: &'static str) -> ExchangeError {
        ExchangeError::Unclear(self.name(), fault)
    }

    /// A missing flag is off.
    pub fn flag(&self, key: &str) -> Result<bool, ExchangeError> {
        self.flag_or(key, false)
    }

    /// `usual` stands in for a missing key.
    pub fn flag_or(&self, key: &str, usual: bool) -> Result<bool, ExchangeError> {
        match self.json[key] {
            Json::Null => Ok(usual),
            Json::Bool(flag) => Ok(flag),
            _ => Err(self.malformed()),
        }
    }

    pub fn number(&self, json: &Json) -> Result<i64, ExchangeError> {
        number(json).ok_or_else(|| self.malformed())
    }

    /// `usual` stands in for a missing key.
    pub fn number_or(&self, json: &Json, usual: i64) -> Result<i64, ExchangeError> {
        if json.is_null() { Ok(usual) } else { self.number(json) }
    }

    pub fn numbers(&self, json: &Json) -> Result<Vec<i64>, ExchangeError> {
        numbers(json).ok_or_else(|| self.malformed())
    }

    /// The list under this key. A missing one is empty.
    pub fn items(&self, key: &str) -> Result<&'a [Json], ExchangeError> {
        list(&self.json[key]).ok_or_else(|| self.malformed())
    }

    /// The colour of its lines or cells.
    pub fn colour(&self) -> Option<&str> {
        let style = &self.json["style"];
        style["color"].as_str().or(style["lines"]["color"].as_str())
    }

    /// The row and column, from 0, of an index into a table of this width.
    fn row_and_column(&self, index: &Json, width: usize) -> Result<Coordinates, ExchangeError> {
        let index = self.number(index)? as usize;
        Ok((index / width, index % width))
    }

    pub fn cells(&self, json: &Json) -> Result<Vec<Coordinates>, ExchangeError> {
        let mut places = Vec::new();
        for index in list(json).ok_or_else(|| self.malformed())? {
            let (row, column) = self.row_and_column(index, self.board.columns())?;
            if row >= self.board.rows() {
                return Err(self.unclear("names a cell that is not in the grid"));
            }
            places.push((row + 1, column + 1));
        }
        Ok(places)
    }

    /// The lines in a list, but for those with fewer cells than `least`, which SudokuMaker's solver
    /// ignores too.
    pub fn lines(&self, json: &Json, least: usize) -> Result<Vec<Vec<Coordinates>>, ExchangeError> {
        let mut lines = Vec::new();
        for line in list(json).ok_or_else(|| self.malformed())? {
            lines.push(self.cells(line)?);
        }
        lines.retain(|line| line.len() >= least);
        Ok(lines)
    }

    /// The cells on the two sides of a clue's edge. Edges are numbered row by row: first the edges to
    /// the left of a row's cells, and then the edges below them.
    pub fn edge(&self, clue: &Json) -> Result<[Coordinates; 2], ExchangeError> {
        let (half_row, column) = self.row_and_column(&clue["edge"], self.board.columns())?;
        let row = half_row / 2 + 1;
        let column = column + 1;
        if half_row % 2 == 0 {
            Ok([(row, column - 1), (row, column)])
        } else {
            Ok([(row, column), (row + 1, column)])
        }
    }

    /// The four cells around a clue's corner. A row has one corner more than it has cells.
    pub fn corner(&self, clue: &Json) -> Result<[Coordinates; 4], ExchangeError> {
        Ok(square_from(self.row_and_column(&clue["corner"], self.board.columns() + 1)?))
    }

    /// The place of a clue outside the grid. Its number counts a frame of cells around the grid too.
    pub fn outer_cell(&self, clue: &Json) -> Result<Coordinates, ExchangeError> {
        self.row_and_column(&clue["outerCell"], self.board.columns() + 2)
    }

    /// The values in each of its `groups`, where bit v of a mask stands for the value v.
    pub fn groups_of_values(&self) -> Result<Vec<Vec<i64>>, ExchangeError> {
        let mut groups = Vec::new();
        let mut taken = 0;
        for mask in self.numbers(&self.json["groups"])? {
            let values: Vec<i64> = (0..32).filter(|value| (mask >> value) & 1 == 1).collect();
            let is_in_range = |value: &i64| self.board.numbers().contains(value);
            let overlaps = (mask & taken) != 0;
            if overlaps || !values.iter().all(is_in_range) {
                let fault = "has groups that overlap, or hold digits that the board lacks";
                return Err(self.unclear(fault));
            }
            taken |= mask;
            groups.push(values);
        }
        Ok(groups)
    }
}
