//! What each type of SudokuMaker's constraints says, in our rules.

use std::collections::HashSet;

use serde_json::Value as Json;

use super::constraint::{MakerConstraint, kinds};
use super::graph::Graph;
use super::marks;
use super::regions::MakerRegions;
use crate::format::exchange::error::ExchangeError;

use crate::format::exchange::places::{GridSize, pointed_at, without_repeats};
use crate::format::exchange::rule_list::RuleList;
use crate::grid::{Board, Coordinates, MAX_BULB};

/// The fields from which a constraint's rules take their cells.
#[derive(Clone, Copy)]
enum Fields {
    None,
    Cells,
    /// A line with fewer cells than this states nothing.
    Lines(usize),
    OutsideClues,
}

/// The types that need nothing but our rule's name.
const PLAIN: [(i64, &str, Fields); 18] = [
    (10, "diagonal-", Fields::None),
    (11, "diagonal+", Fields::None),
    (12, "anti-king", Fields::None),
    (13, "anti-knight", Fields::None),
    (100, "even", Fields::Cells),
    (101, "odd", Fields::Cells),
    (305, "extra-region", Fields::Cells),
    (306, "counting-circles", Fields::Cells),
    (402, "palindrome", Fields::Lines(1)),
    (403, "between", Fields::Lines(2)),
    (405, "sequence", Fields::Lines(1)),
    (407, "lockout", Fields::Lines(2)),
    (409, "double-arrow", Fields::Lines(3)),
    (502, "x-sum", Fields::OutsideClues),
    (503, "skyscraper", Fields::OutsideClues),
    (504, "numbered-room", Fields::OutsideClues),
    (600, "row-indexer", Fields::Cells),
    (601, "column-indexer", Fields::Cells),
];

/// A whisper without a number has this difference, whatever the side.
const USUAL_WHISPER: i64 = 5;

/// The cells in each 2x2 square, which has to hold a value from each group of global entropy.
const SQUARE_CELLS: usize = 4;

/// What a constraint's meaning depends on, beside the constraint itself.
pub(super) struct Surroundings<'a> {
    pub constraints: &'a [MakerConstraint<'a>],
    pub regions: MakerRegions,
    /// The first format wrote 0 for a blank clue outside the grid.
    pub zero_is_no_clue: bool,
}

impl Surroundings<'_> {
    pub fn add_rules_of(
        &self,
        constraint: &MakerConstraint,
        list: &mut RuleList,
    ) -> Result<(), ExchangeError> {
        match constraint.kind {
            // These have been read with the board.
            kinds::GIVENS | kinds::REGIONS | kinds::ROWS_AND_COLUMNS => Ok(()),
            kinds::NON_CONSECUTIVE | kinds::DIFFERENCE | kinds::RATIO | kinds::XV => {
                marks::add(constraint, self.constraints, list)
            }
            kinds::DISJOINT => self.disjoint_groups(constraint, list),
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
            kinds::SANDWICH => self.sandwiches(constraint, list),
            kind => match PLAIN.iter().find(|&&(number, ..)| number == kind) {
                Some(&(_, name, fields)) => self.plain(constraint, name, fields, list),
                None => Err(ExchangeError::Unknown(format!("type {kind}"))),
            },
        }
    }

    fn plain(
        &self,
        constraint: &MakerConstraint,
        name: &str,
        fields: Fields,
        list: &mut RuleList,
    ) -> Result<(), ExchangeError> {
        match fields {
            Fields::None => list.add(name, &[], &[])?,
            Fields::Cells => {
                let cells = without_repeats(&constraint.cells(&constraint.json["cells"])?);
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
                for (value, place) in self.clues_beside_lines(constraint)? {
                    list.add(name, &[value], &[place])?;
                }
            }
        }
        Ok(())
    }

    /// The number and the JSON of each clue that is not blank.
    fn outside_clues<'a>(
        &self,
        constraint: &MakerConstraint<'a>,
    ) -> Result<Vec<(i64, &'a Json)>, ExchangeError> {
        let zero_is_blank = self.zero_is_no_clue && constraint.kind != kinds::SANDWICH;
        let mut clues = Vec::new();
        for clue in constraint.items("clues")? {
            let is_blank = clue["value"].is_null() || (zero_is_blank && clue["value"] == 0);
            if !is_blank {
                clues.push((constraint.number(&clue["value"])?, clue));
            }
        }
        Ok(clues)
    }

    /// The number and the place of each clue, for a type whose clues look along a row or column.
    fn clues_beside_lines(
        &self,
        constraint: &MakerConstraint,
    ) -> Result<Vec<(i64, Coordinates)>, ExchangeError> {
        let mut clues = Vec::new();
        for (value, clue) in self.outside_clues(constraint)? {
            if !clue["diagonal"].is_null() {
                return Err(constraint.unclear("has a clue along a diagonal"));
            }
            clues.push((value, constraint.outer_cell(clue)?));
        }
        Ok(clues)
    }

    /// A line with a sandwich holds the lowest and the highest digit, even if it lacks others.
    fn sandwiches(
        &self,
        constraint: &MakerConstraint,
        list: &mut RuleList,
    ) -> Result<(), ExchangeError> {
        let (lowest, highest) = list.board.numbers().into_inner();
        for (total, place) in self.clues_beside_lines(constraint)? {
            let line = list.line_of_sandwich(place)?;
            if line.len() == list.board.value_count() {
                list.add("sandwich", &[total], &[place])?;
            } else {
                list.add("contains", &[lowest, highest], &line)?;
                list.add_lunchbox(total, &line)?;
            }
        }
        Ok(())
    }

    fn disjoint_groups(
        &self,
        constraint: &MakerConstraint,
        list: &mut RuleList,
    ) -> Result<(), ExchangeError> {
        let too_many = self.regions.last.regions().len() > list.board.value_count();
        if self.regions.differ_in_size || too_many {
            return Err(constraint.unclear("needs regions of one size, and a digit for each"));
        }
        Ok(list.add("disjoint", &[], &[])?)
    }

    fn little_killers(
        &self,
        constraint: &MakerConstraint,
        list: &mut RuleList,
    ) -> Result<(), ExchangeError> {
        for (total, clue) in self.outside_clues(constraint)? {
            let ways = match clue["diagonal"].as_i64() {
                Some(1) => [(1, -1), (-1, 1)],
                Some(-1) => [(1, 1), (-1, -1)],
                _ => return Err(constraint.unclear("has a clue without a direction")),
            };
            // Only one of the two ways along the diagonal leads into the grid.
            let outer_cell = constraint.outer_cell(clue)?;
            let mut cells = Vec::new();
            for way in ways {
                let Some(along) = pointed_at(outer_cell, way, GridSize::of(&list.board)) else {
                    return Err(constraint.unclear("has a clue inside the grid"));
                };
                cells.extend(along);
            }
            list.add("little-killer", &[total], &cells)?;
        }
        Ok(())
    }

    /// Our `maximum` does not compare two neighbours that are both maxima, whereas SudokuMaker does if
    /// they are in different constraints. Such pairs get a `greater-than`. The same goes for minima.
    fn extremes(
        &self,
        constraint: &MakerConstraint,
        list: &mut RuleList,
    ) -> Result<(), ExchangeError> {
        let is_maximum = constraint.kind == kinds::MAXIMUM;
        let name = if is_maximum { "maximum" } else { "minimum" };
        self.plain(constraint, name, Fields::Cells, list)?;
        let own = without_repeats(&constraint.cells(&constraint.json["cells"])?);
        let mut in_others = HashSet::new();
        for other in self.constraints.iter().filter(|other| other.kind == constraint.kind) {
            in_others.extend(other.cells(&other.json["cells"])?);
        }
        for place in &own {
            in_others.remove(place);
        }
        let board = list.board.clone();
        for place @ (row, column) in own {
            let neighbours = board.neighbours(board.cell_at((row, column)));
            for next in neighbours.map(|next| board.place(next)) {
                if in_others.contains(&next) {
                    let falling = if is_maximum { [place, next] } else { [next, place] };
                    list.add("greater-than", &[], &falling)?;
                }
            }
        }
        Ok(())
    }

    /// Lines that share a cell count as one line, on which each cell counts once. Region borders
    /// cut that line into pieces with equal sums.
    fn region_sums(
        &self,
        constraint: &MakerConstraint,
        list: &mut RuleList,
    ) -> Result<(), ExchangeError> {
        let joins_pieces = constraint.flag("singleRegionTotals")?;
        let region = |place: Coordinates| self.regions.last.region_at(place);
        // Our rules for such lines go by our map, which has the regions only if they are of one size.
        let is_in_our_map = !self.regions.differ_in_size;
        let graph = Graph::of(&constraint.lines(&constraint.json["lines"], 1)?);
        for walk in graph.walks() {
            if is_in_our_map && joins_pieces {
                list.add("region-total", &[], &without_repeats(&walk))?;
            } else if is_in_our_map && graph.is_plain_line(&walk) {
                list.add("region-sum", &[], &walk)?;
            } else if joins_pieces {
                let mut cells = without_repeats(&walk);
                cells.sort_by_key(|&place| region(place));
                add_equal_sums(cells.chunk_by(|&a, &b| region(a) == region(b)), list)?;
            } else {
                let pieces = graph.pieces(&walk, |a, b| region(a) == region(b));
                add_equal_sums(pieces.iter().map(Vec::as_slice), list)?;
            }
        }
        Ok(())
    }
}

/// The pieces have equal sums. A cell that a piece names twice counts once.
fn add_equal_sums<'a>(
    pieces: impl Iterator<Item = &'a [Coordinates]>,
    list: &mut RuleList,
) -> Result<(), ExchangeError> {
    let pieces: Vec<_> = pieces.map(without_repeats).collect();
    if pieces.len() > 1 {
        list.add_groups("equal-sum", &pieces)?;
    }
    Ok(())
}

fn global_entropy(constraint: &MakerConstraint, list: &mut RuleList) -> Result<(), ExchangeError> {
    let groups = constraint.groups_of_values()?;
    if groups.len() > SQUARE_CELLS {
        return Err(constraint.unclear("has more groups than a square has cells"));
    }
    for values in groups {
        list.add("every-square", &values, &[])?;
    }
    Ok(())
}

fn thermometers(constraint: &MakerConstraint, list: &mut RuleList) -> Result<(), ExchangeError> {
    let name = if constraint.flag("slow")? { "slow-thermo" } else { "thermo" };
    for line in constraint.lines(&constraint.json["thermometers"], 1)? {
        list.add(name, &[], &line)?;
    }
    Ok(())
}

fn killer_cages(constraint: &MakerConstraint, list: &mut RuleList) -> Result<(), ExchangeError> {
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
fn clones(constraint: &MakerConstraint, list: &mut RuleList) -> Result<(), ExchangeError> {
    for group in constraint.lines(&constraint.json["groups"], 2)? {
        for pair in group.windows(2) {
            list.add("clone", &[], pair)?;
        }
    }
    Ok(())
}

fn quadruples(constraint: &MakerConstraint, list: &mut RuleList) -> Result<(), ExchangeError> {
    for clue in constraint.items("clues")? {
        let digits = constraint.numbers(&clue["digits"])?;
        let square = constraint.corner(clue)?;
        list.add("quadruple", &digits, &square)?;
    }
    Ok(())
}

/// A clue is a string of digits: a count and a value, and perhaps more such pairs.
fn look_and_say(constraint: &MakerConstraint, list: &mut RuleList) -> Result<(), ExchangeError> {
    for cage in constraint.items("cages")? {
        let clue = cage["value"].as_str().ok_or_else(|| constraint.malformed())?;
        let digits: Option<Vec<i64>> =
            clue.chars().map(|c| c.to_digit(10).map(i64::from)).collect();
        let digits = digits.ok_or_else(|| constraint.malformed())?;
        let values: Vec<i64> = digits.iter().copied().skip(1).step_by(2).collect();
        let different: HashSet<&i64> = values.iter().collect();
        if different.len() < values.len() {
            return Err(constraint.unclear("has a clue that counts one value twice"));
        }
        if !digits.is_empty() {
            list.add("look-and-say", &digits, &constraint.cells(&cage["cells"])?)?;
        }
    }
    Ok(())
}

/// Lines that share a cell count as one line. Our rule counts a cell once, however often the walk along
/// that line passes it.
fn renbans(constraint: &MakerConstraint, list: &mut RuleList) -> Result<(), ExchangeError> {
    let lines = constraint.lines(&constraint.json["lines"], 1)?;
    for walk in Graph::of(&lines).walks() {
        list.add("renban", &[], &walk)?;
    }
    Ok(())
}

fn whispers(constraint: &MakerConstraint, list: &mut RuleList) -> Result<(), ExchangeError> {
    let least = constraint.number_or(&constraint.json["minDifference"], USUAL_WHISPER)?;
    for line in constraint.lines(&constraint.json["lines"], 1)? {
        list.add("whisper", &[least], &line)?;
    }
    Ok(())
}

/// With k groups, any k cells in a row hold a value from each. A value in no group is banned.
fn entropy_lines(constraint: &MakerConstraint, list: &mut RuleList) -> Result<(), ExchangeError> {
    let groups = constraint.groups_of_values()?;
    let lines = constraint.lines(&constraint.json["lines"], 1)?;
    if groups.is_empty() {
        return Err(constraint.unclear("has no groups of values"));
    }
    if groups.len() > 2 && Graph::of(&lines).has_branch() {
        return Err(constraint.unclear("has lines that branch or cross"));
    }
    let are_thirds = are_low_middle_and_high(&groups, &list.board);
    let group_of = |value| groups.iter().position(|group| group.contains(&value));
    let are_in_two_groups = |a, b| match (group_of(a), group_of(b)) {
        (Some(first), Some(second)) => first != second,
        _ => false,
    };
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

/// Whether the groups are the three thirds of the values in order, as for our `entropic` rule.
fn are_low_middle_and_high(groups: &[Vec<i64>], board: &Board) -> bool {
    let count = board.value_count() as i64;
    let lowest = board.lowest();
    let third = count / 3;
    let is_in_its_third = |value: i64| groups[((value - lowest) / third) as usize].contains(&value);
    count % 3 == 0 && groups.len() == 3 && board.numbers().all(is_in_its_third)
}

/// A bulb's digits are in reading order. Each arrow starts in the bulb, and that cell does not count.
fn arrows(constraint: &MakerConstraint, list: &mut RuleList) -> Result<(), ExchangeError> {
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
