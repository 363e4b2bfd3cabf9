//! Helper variables for the *segments* in which two houses overlap, such as a box and a row.
//!
//! A *triad* says that a value lies in a segment. A row has exactly one true triad per value, and
//! so has a box. When a box confines a value to one segment, unit propagation makes that triad
//! true and clears the rest of the row, and likewise the other way round. That is the rule of
//! locked candidates. The idea is from Dillon's tdoku.
//!
//! Under the classic rules there are at most N²(W + H) helpers: a segment with one open variable
//! is its own triad. A triad of k open variables takes k + 1 clauses, and each group of triads an
//! exactly-one constraint.

use std::collections::BTreeMap;
use std::ops::Range;

use super::amo::Encoder;
use super::houses::Places;
use super::numbering::Variables;
use crate::grid::{Cell, HouseId, Rules};
use crate::sat::{Flow, Lit};

/// The parts of a house that lie in each house of another tiling.
type Segments = BTreeMap<HouseId, Vec<Cell>>;

pub(super) fn triads(rules: &Rules, variables: &Variables, out: &mut Encoder) -> Flow {
    let mut places = Places::new(variables);
    let tilings: Vec<_> = rules.tilings().collect();
    for (index, lines) in tilings.iter().enumerate() {
        for regions in &tilings[index + 1..] {
            for chute in chutes(rules, lines.clone(), regions) {
                encode_chute(&chute, &mut places, out)?;
            }
        }
    }
    Ok(())
}

/// Parts the lines into *chutes*: runs of lines that together cover whole regions, as the three
/// rows of a band do. It stops at a line that has no useful segments, and drops that line's chute.
fn chutes(rules: &Rules, lines: Range<HouseId>, regions: &Range<HouseId>) -> Vec<Vec<Segments>> {
    let mut chutes = Vec::new();
    let mut chute = Vec::new();
    // For each region that the chute crosses, how many of its cells the chute has.
    let mut covered = BTreeMap::new();
    for line in lines {
        let Some(segments) = segments(rules, line, regions) else { break };
        for (&region, cells) in &segments {
            *covered.entry(region).or_insert(0) += cells.len();
        }
        chute.push(segments);
        if covered.values().all(|&cells| cells == rules.board().house_size()) {
            chutes.push(std::mem::take(&mut chute));
            covered.clear();
        }
    }
    chutes
}

/// The segments of a line. `None` if they are single cells or the whole line, as their triads
/// would say nothing new.
fn segments(rules: &Rules, line: HouseId, regions: &Range<HouseId>) -> Option<Segments> {
    let mut segments = Segments::new();
    for &cell in rules.house(line).cells {
        let region = rules.houses_of(cell).iter().find(|house| regions.contains(house))?;
        segments.entry(*region).or_default().push(cell);
    }
    (2..rules.board().house_size()).contains(&segments.len()).then_some(segments)
}

/// States that each line and each region of the chute has exactly one true triad for each value.
fn encode_chute(lines: &[Segments], places: &mut Places, out: &mut Encoder) -> Flow {
    let groups = define_triads(lines, places, out)?;
    // A group is empty when its value is given, or when the house's own clause is empty too.
    for group in groups.iter().filter(|group| !group.is_empty()) {
        out.at_least_one(group)?;
        out.at_most_one(group)?;
    }
    Ok(())
}

/// Makes a chute's triads, and returns them in groups: for each value, those of each line and then
/// those of each region.
fn define_triads(
    lines: &[Segments],
    places: &mut Places,
    out: &mut Encoder,
) -> Flow<Vec<Vec<Lit>>> {
    let mut regions: Vec<HouseId> = lines.iter().flat_map(Segments::keys).copied().collect();
    regions.sort_unstable();
    regions.dedup();
    let houses = lines.len() + regions.len();
    let values = places.by_value().count();
    let mut groups = vec![Vec::new(); values * houses];
    for (line_index, segments) in lines.iter().enumerate() {
        for (region, cells) in segments {
            let region_index = lines.len() + regions.partition_point(|other| other < region);
            places.gather(cells.iter().copied());
            for (groups_of_value, lits) in groups.chunks_mut(houses).zip(places.by_value()) {
                if let Some(lits) = lits
                    && !lits.is_empty()
                {
                    let triad = out.any(lits)?;
                    groups_of_value[line_index].push(triad);
                    groups_of_value[region_index].push(triad);
                }
            }
        }
    }
    Ok(groups)
}
