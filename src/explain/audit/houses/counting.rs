//! Bounds that follow from others by the pigeonhole principle.
//!
//! Take a row of nine cells. If each cell holds at least one value, nine or more of the row's variables
//! are true. If also eight of the values occur at most once, the ninth must occur at least once.

use std::collections::BTreeSet;
use std::ops::Range;

use super::group::{Bound, Group, GroupId, cell_group, house_group, values};
use crate::grid::{HouseId, Rules};
use crate::solver::Context;
use crate::solver::builtin::BatSat;

/// Two ways to divide the same variables into equally many groups. Both sides therefore count the same
/// true variables.
pub(super) struct Balance {
    left: Vec<GroupId>,
    right: Vec<GroupId>,
}

/// Two sets of houses that cover the same cells, as the boxes of a band and its rows do.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct DoubleCover {
    left: BTreeSet<HouseId>,
    right: BTreeSet<HouseId>,
}

/// A house's cells balance its values. And for each value, the two sides of a double cover balance.
pub(super) fn balances(rules: &Rules) -> Vec<Balance> {
    let board = rules.board();
    let mut balances = Vec::new();
    for house in rules.house_ids() {
        balances.push(Balance {
            left: rules.house(house).cells.iter().map(|&cell| cell_group(cell)).collect(),
            right: values(board).map(|value| house_group(board, house, value)).collect(),
        });
    }
    for cover in double_covers(rules) {
        for value in values(board) {
            let group = |&house: &HouseId| house_group(board, house, value);
            balances.push(Balance {
                left: cover.left.iter().map(group).collect(),
                right: cover.right.iter().map(group).collect(),
            });
        }
    }
    balances
}

/// The smallest double covers of each two tilings. A tiling is the rows, the columns or the regions.
fn double_covers(rules: &Rules) -> BTreeSet<DoubleCover> {
    let mut covers = BTreeSet::new();
    for (i, tiling) in rules.tilings().enumerate() {
        for other_tiling in rules.tilings().skip(i + 1) {
            for house in tiling.clone() {
                covers.insert(smallest_double_cover(rules, house, &tiling, &other_tiling));
            }
        }
    }
    covers
}

/// Starts from one house of `tiling`, and takes in houses of both tilings until they cover the same cells.
fn smallest_double_cover(
    rules: &Rules,
    house: HouseId,
    tiling: &Range<HouseId>,
    other_tiling: &Range<HouseId>,
) -> DoubleCover {
    let mut houses = BTreeSet::from([house]);
    loop {
        let others = houses_meeting(rules, &houses, other_tiling);
        // `others` cover all cells of `houses`. If they are no more in number, they cover nothing else.
        if others.len() <= houses.len() {
            return DoubleCover { left: others, right: houses };
        }
        houses = houses_meeting(rules, &others, tiling);
    }
}

/// The houses of the tiling that share a cell with one of `houses`.
fn houses_meeting(
    rules: &Rules,
    houses: &BTreeSet<HouseId>,
    tiling: &Range<HouseId>,
) -> BTreeSet<HouseId> {
    let cells = houses.iter().flat_map(|&house| rules.house(house).cells);
    let meeting = cells.flat_map(|&cell| rules.houses_of(cell)).copied();
    meeting.filter(|house| tiling.contains(house)).collect()
}

/// Marks every bound that follows by counting, and adds its clauses to the solver.
pub(super) fn deduce_bounds(groups: &mut [Group], balances: &[Balance], solver: &mut BatSat) {
    loop {
        let mut deduced = 0;
        for Balance { left, right } in balances {
            deduced += deduce_on_one_side(groups, left, right, solver);
            deduced += deduce_on_one_side(groups, right, left, solver);
        }
        if deduced == 0 {
            return;
        }
    }
}

/// A group has a bound if all groups on the other side of a balance have it, and the rest of its own
/// side have the opposite bound. Returns how many bounds are new.
fn deduce_on_one_side(
    groups: &mut [Group],
    own_side: &[GroupId],
    other_side: &[GroupId],
    solver: &mut BatSat,
) -> usize {
    let mut deduced = 0;
    for bound in Bound::BOTH {
        for &id in own_side {
            if groups[id].has(bound) {
                continue;
            }
            let mut rest_of_own_side = own_side.iter().filter(|&&other| other != id);
            let follows = other_side.iter().all(|&other| groups[other].has(bound))
                && rest_of_own_side.all(|&other| groups[other].has(bound.opposite()));
            if follows {
                for clause in groups[id].clauses(bound) {
                    solver.add_clause(&clause);
                }
                groups[id].mark_implied(bound);
                deduced += 1;
            }
        }
    }
    deduced
}
