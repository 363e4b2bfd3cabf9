//! What each type of SudokuMaker's constraints says, in our rules.

use std::collections::{BTreeMap, HashSet};

use serde_json::Value as Json;

use super::constraint::{Constraint, kinds};
use super::graph::Graph;
use super::marks;
use crate::format::exchange::found::{ExchangeError, number};
use crate::format::exchange::rule_list::{RuleList, first_mentions, pointed_at, region_label};
use crate::grid::{MAX_BULB, Place};

/// Where a constraint has what its rule needs.
#[derive(Clone, Copy)]
enum Fields {
    None,
    Cells,
    /// A line with fewer cells than this states nothing.
    Lines(usize),
    OutsideClues,
}

/// The types that need nothing but our rule's name.
const PLAIN: [(i64, &str, Fields); 20] = [
    (10, "diagonal-", Fields::None),
    (11, "diagonal+", Fields::None),
    (12, "anti-king", Fields::None),
    (13, "anti-knight", Fields::None),
    (14, "disjoint", Fields::None),
    (100, "even", Fields::Cells),
    (101, "odd", Fields::Cells),
    (305, "extra-region", Fields::Cells),
    (306, "counting-circles", Fields::Cells),
    (402, "palindrome", Fields::Lines(1)),
    (403, "between", Fields::Lines(2)),
    (405, "sequence", Fields::Lines(1)),
    (407, "lockout", Fields::Lines(2)),
    (409, "double-arrow", Fields::Lines(3)),
    (501, "sandwich", Fields::OutsideClues),
    (502, "x-sum", Fields::OutsideClues),
    (503, "skyscraper", Fields::OutsideClues),
    (504, "numbered-room", Fields::OutsideClues),
    (600, "row-indexer", Fields::Cells),
    (601, "column-indexer", Fields::Cells),
];

/// A whisper without a number has this difference, whatever the side.
const USUAL_WHISPER: i64 = 5;

/// Each cell's region, in row order.
type Regions = Vec<Option<i64>>;

type Outcome = Result<(), ExchangeError>;

/// What a constraint's meaning depends on, beside the constraint itself.
pub(super) struct Surroundings<'a> {
    pub constraints: &'a [Constraint<'a>],
    pub regions: Regions,
    /// The first format wrote 0 for a blank clue outside the grid.
    pub zero_is_no_clue: bool,
}

/// Every map of regions holds, and the last is the one that other rules go by. It is returned.
pub(super) fn add_regions(
    constraints: &[Constraint],
    is_custom: bool,
    list: &mut RuleList,
) -> Result<Regions, ExchangeError> {
    let shape = list.shape;
    let boxes: Regions = shape.cells().map(|cell| Some(shape.box_of(cell) as i64)).collect();
    let mut maps = Vec::new();
    for constraint in constraints.iter().filter(|other| other.kind == kinds::REGIONS) {
        let map: Regions = match constraint.json["regions"] {
            Json::Null => boxes.clone(),
            _ => constraint.items("regions")?.iter().map(number).collect(),
        };
        if map.len() != shape.area() {
            return Err(constraint.malformed());
        } else if !is_custom && map.contains(&None) {
            return Err(
                constraint.unclear("leaves cells in no region, as only a `custom` board may")
            );
        }
        maps.push(map);
    }
    let last = maps.pop().unwrap_or_else(|| vec![None; shape.area()]);
    if last != boxes {
        let labels: Vec<String> = last.iter().copied().map(region_label).collect();
        list.add_words("regions", &labels, &[])?;
    }
    for map in maps {
        let mut regions = BTreeMap::<i64, Vec<Place>>::new();
        for (cell, region) in shape.cells().zip(map) {
            if let Some(region) = region {
                regions.entry(region).or_default().push(shape.place(cell));
            }
        }
        for places in regions.values() {
            list.add("extra-region", &[], places)?;
        }
    }
    Ok(last)
}

impl Surroundings<'_> {
    pub fn add_rules_of(&self, constraint: &Constraint, list: &mut RuleList) -> Outcome {
        match constraint.kind {
            // These have been read with the board.
            kinds::GIVENS | kinds::REGIONS | kinds::ROWS_AND_COLUMNS => Ok(()),
            kinds::NON_CONSECUTIVE | kinds::DIFFERENCE | kinds::RATIO | kinds::XV => {
                marks::add(constraint, self.constraints, list)
            }
            kinds::GLOBAL_ENTROPY => global_entropy(constraint, list),
            kinds::MAXIMUM | kinds::MINIMUM => self.extremes(constraint, list),
            kinds::THERMOMETER => thermometers(constraint, list),
            kinds::KILLER => killer_cages(constraint, list),
            kinds::CLONE => clones(constraint, list),
            kinds::QUADRUPLE => quadruples(constraint, list),
            kinds::LOOK_AND_SAY => look_and_say(constraint, list),
            kinds::RENBAN => renbans(constraint, list),
            kinds::WHISPER => whispers(constraint, list),
            kinds::REGION_SUM => self.region_sums(constraint, list),
            kinds::ENTROPY => entropy_lines(constraint, list),
            kinds::ARROW => arrows(constraint, list),
            kinds::LITTLE_KILLER => self.little_killers(constraint, list),
            kind => match PLAIN.iter().find(|row| row.0 == kind) {
                Some(&(_, name, fields)) => self.plain(constraint, name, fields, list),
                None => Err(ExchangeError::Unknown(format!("type {kind}"))),
            },
        }
    }

    fn plain(
        &self,
        constraint: &Constraint,
        name: &str,
        fields: Fields,
        list: &mut RuleList,
    ) -> Outcome {
        match fields {
            Fields::None => list.add(name, &[], &[])?,
            Fields::Cells => {
                let cells = first_mentions(&constraint.cells(&constraint.json["cells"])?);
                if !cells.is_empty() {
                    list.add(name, &[], &cells)?;
                }
            }
            Fields::Lines(least) => {
                for line in constraint.lines(&constraint.json["lines"], least)? {
                    list.add(name, &[], &line)?;
                }
            }
            Fields::OutsideClues => {
                for (value, clue) in self.outside_clues(constraint)? {
                    if !clue["diagonal"].is_null() {
                        return Err(constraint.unclear("has a clue along a diagonal"));
                    }
                    list.add(name, &[value], &[constraint.outer_cell(clue)?])?;
                }
            }
        }
        Ok(())
    }

    /// Those that are not blank, each with its number.
    fn outside_clues<'a>(
        &self,
        constraint: &Constraint<'a>,
    ) -> Result<Vec<(i64, &'a Json)>, ExchangeError> {
        let zero_is_blank = self.zero_is_no_clue && constraint.kind != kinds::SANDWICH;
        let mut clues = Vec::new();
        for clue in constraint.items("clues")? {
            let is_blank = clue["value"].is_null() || zero_is_blank && clue["value"] == 0;
            if !is_blank {
                clues.push((constraint.number(&clue["value"])?, clue));
            }
        }
        Ok(clues)
    }

    fn little_killers(&self, constraint: &Constraint, list: &mut RuleList) -> Outcome {
        for (total, clue) in self.outside_clues(constraint)? {
            let ways = match clue["diagonal"].as_i64() {
                Some(1) => [(1, -1), (-1, 1)],
                Some(-1) => [(1, 1), (-1, -1)],
                _ => return Err(constraint.unclear("has a clue without a direction")),
            };
            // Only one of the two ways along the diagonal leads into the grid.
            let mut cells = Vec::new();
            for way in ways {
                let along = pointed_at(constraint.outer_cell(clue)?, way, list.shape.side());
                cells
                    .extend(along.ok_or_else(|| constraint.unclear("has a clue inside the grid"))?);
            }
            list.add("little-killer", &[total], &cells)?;
        }
        Ok(())
    }

    /// Our rule spares each neighbour with the same mark, and SudokuMaker only those in the same
    /// constraint. So the others are compared by rules of their own.
    fn extremes(&self, constraint: &Constraint, list: &mut RuleList) -> Outcome {
        let is_maximum = constraint.kind == kinds::MAXIMUM;
        self.plain(
            constraint,
            if is_maximum { "maximum" } else { "minimum" },
            Fields::Cells,
            list,
        )?;
        let own = first_mentions(&constraint.cells(&constraint.json["cells"])?);
        let mut in_others = HashSet::new();
        for other in self.constraints.iter().filter(|other| other.kind == constraint.kind) {
            in_others.extend(other.cells(&other.json["cells"])?);
        }
        for place in &own {
            in_others.remove(place);
        }
        let shape = list.shape;
        for place in own {
            let neighbours = shape.neighbours(shape.cell(place.0 - 1, place.1 - 1));
            for next in neighbours.map(|next| shape.place(next)) {
                if in_others.contains(&next) {
                    let falling = if is_maximum { [place, next] } else { [next, place] };
                    list.add("greater-than", &[], &falling)?;
                }
            }
        }
        Ok(())
    }

    /// Lines that share a cell are one, and each cell counts once. Region borders cut that into pieces.
    fn region_sums(&self, constraint: &Constraint, list: &mut RuleList) -> Outcome {
        let joins_pieces = constraint.flag("singleRegionTotals", false)?;
        let shape = list.shape;
        let region = |(row, column): Place| self.regions[shape.cell(row - 1, column - 1).index()];
        let graph = Graph::of(&constraint.lines(&constraint.json["lines"], 1)?);
        for walk in graph.walks() {
            if joins_pieces {
                list.add("region-total", &[], &first_mentions(&walk))?;
            } else if graph.is_plain_line(&walk) {
                list.add("region-sum", &[], &walk)?;
            } else {
                let pieces = graph.pieces(&walk, |a, b| region(a) == region(b));
                let pieces: Vec<_> = pieces.iter().map(|piece| first_mentions(piece)).collect();
                if pieces.len() > 1 {
                    list.add_groups("equal-sum", &pieces)?;
                }
            }
        }
        Ok(())
    }
}

fn global_entropy(constraint: &Constraint, list: &mut RuleList) -> Outcome {
    let groups = constraint.groups_of_values()?;
    if groups.len() > 4 {
        return Err(constraint.unclear("has more groups than a square has cells"));
    }
    for values in groups {
        list.add("every-square", &values, &[])?;
    }
    Ok(())
}

fn thermometers(constraint: &Constraint, list: &mut RuleList) -> Outcome {
    let name = if constraint.flag("slow", false)? { "slow-thermo" } else { "thermo" };
    for line in constraint.lines(&constraint.json["thermometers"], 1)? {
        list.add(name, &[], &line)?;
    }
    Ok(())
}

fn killer_cages(constraint: &Constraint, list: &mut RuleList) -> Outcome {
    for cage in constraint.items("cages")? {
        let cells = constraint.cells(&cage["cells"])?;
        match constraint.number_or(&cage["value"], 0)? {
            0 if cells.is_empty() => {}
            0 => list.add("killer", &[], &cells)?,
            total => list.add("killer", &[total], &cells)?,
        }
    }
    Ok(())
}

/// The cells of a group are all equal.
fn clones(constraint: &Constraint, list: &mut RuleList) -> Outcome {
    for group in constraint.lines(&constraint.json["groups"], 2)? {
        for pair in group.windows(2) {
            list.add("clone", &[], pair)?;
        }
    }
    Ok(())
}

fn quadruples(constraint: &Constraint, list: &mut RuleList) -> Outcome {
    for clue in constraint.items("clues")? {
        list.add("quadruple", &constraint.numbers(&clue["digits"])?, &constraint.corner(clue)?)?;
    }
    Ok(())
}

/// A clue is a string of digits: a count and a value, and perhaps more such pairs.
fn look_and_say(constraint: &Constraint, list: &mut RuleList) -> Outcome {
    for cage in constraint.items("cages")? {
        let clue = cage["value"].as_str().ok_or_else(|| constraint.malformed())?;
        let digits: Option<Vec<i64>> =
            clue.chars().map(|c| c.to_digit(10).map(i64::from)).collect();
        let digits = digits.ok_or_else(|| constraint.malformed())?;
        let values: Vec<i64> = digits.iter().copied().skip(1).step_by(2).collect();
        if HashSet::<&i64>::from_iter(&values).len() < values.len() {
            return Err(constraint.unclear("has a clue that counts one value twice"));
        } else if !digits.is_empty() {
            list.add("look-and-say", &digits, &constraint.cells(&cage["cells"])?)?;
        }
    }
    Ok(())
}

/// Lines that share a cell are one. Our rule counts a cell once, however often the line passes it.
fn renbans(constraint: &Constraint, list: &mut RuleList) -> Outcome {
    for walk in Graph::of(&constraint.lines(&constraint.json["lines"], 1)?).walks() {
        list.add("renban", &[], &walk)?;
    }
    Ok(())
}

fn whispers(constraint: &Constraint, list: &mut RuleList) -> Outcome {
    let least = constraint.number_or(&constraint.json["minDifference"], USUAL_WHISPER)?;
    for line in constraint.lines(&constraint.json["lines"], 1)? {
        list.add("whisper", &[least], &line)?;
    }
    Ok(())
}

/// With k groups, any k cells in a row hold a value from each. A value in no group is banned.
fn entropy_lines(constraint: &Constraint, list: &mut RuleList) -> Outcome {
    let groups = constraint.groups_of_values()?;
    let lines = constraint.lines(&constraint.json["lines"], 1)?;
    if groups.is_empty() {
        return Err(constraint.unclear("has no groups of values"));
    } else if groups.len() > 2 && Graph::of(&lines).has_branch() {
        return Err(constraint.unclear("has lines that branch or cross"));
    }
    let side = list.shape.side() as i64;
    let group_of = |value| groups.iter().position(|group| group.contains(&value));
    let is_in_its_third = |value| group_of(value) == Some((3 * (value - 1) / side) as usize);
    let are_thirds = side % 3 == 0 && groups.len() == 3 && (1..=side).all(is_in_its_third);
    let are_in_two_groups = |a, b| group_of(a).zip(group_of(b)).is_some_and(|(a, b)| a != b);
    for line in lines {
        let window = groups.len().min(line.len());
        if are_thirds {
            list.add("entropic", &[], &line)?;
        } else if window == 1 {
            list.add("candidates", &groups.concat(), &line)?;
        } else {
            for cells in line.windows(window) {
                list.add_table("all-pairs", are_in_two_groups, cells)?;
            }
        }
    }
    Ok(())
}

/// A bulb's digits are in reading order. Each arrow starts in the bulb, and that cell does not count.
fn arrows(constraint: &Constraint, list: &mut RuleList) -> Outcome {
    for item in constraint.items("bulbsWithArrows")? {
        let mut bulb = constraint.cells(&item["bulbCells"])?;
        // The bulb is copied for each shaft, so its size is checked first.
        if bulb.len() > MAX_BULB {
            return Err(ExchangeError::Limit("the length of a bulb", MAX_BULB));
        }
        bulb.sort_unstable();
        for line in constraint.lines(&item["arrows"], 2)? {
            let cells = [&bulb, &line[1..]].concat();
            match bulb.len() {
                0 => return Err(constraint.unclear("has an arrow without a bulb")),
                1 => list.add("arrow", &[], &cells)?,
                digits => list.add("arrow", &[digits as i64], &cells)?,
            }
        }
    }
    Ok(())
}
