//! Helper variables for the *segments* in which two houses overlap, such as a box and a row.
//!
//! A *triad* says that a value lies in a segment. A row has exactly one true triad per value, and
//! so has a box. When a box confines a value to one segment, unit propagation makes that triad
//! true and clears the rest of the row, and likewise the other way round. That is the rule of
//! locked candidates. The idea is from Dillon's tdoku.
//!
//! Under the classic rules there are at most N²(W + H) helpers: a segment with one open variable
//! is its own triad.

use std::collections::BTreeMap;
use std::ops::Range;

use super::amo::Encoder;
use super::houses::Places;
use super::numbering::Variables;
use crate::grid::{Cell, HouseId, Rules};
use crate::sat::Flow;

/// The parts of a house that lie in each house of another tiling.
type Segments = BTreeMap<HouseId, Vec<Cell>>;

pub(super) fn triads(rules: &Rules, variables: &Variables, out: &mut Encoder) -> Flow {
    let (mut places, tilings) = (Places::new(variables), rules.tilings().collect::<Vec<_>>());
    for (i, lines) in tilings.iter().enumerate() {
        for regions in &tilings[i + 1..] {
            // A chute is the lines that cross the same regions, as a band's rows do.
            let (mut chute, mut covered) = (Vec::new(), BTreeMap::new());
            for line in lines.clone().map_while(|line| segments(rules, line, regions)) {
                line.iter().for_each(|(&id, cells)| *covered.entry(id).or_insert(0) += cells.len());
                chute.push(line);
                if covered.values().all(|&cells| cells == rules.shape().side()) {
                    encode_chute(&std::mem::take(&mut chute), &mut places, out)?;
                    covered.clear();
                }
            }
        }
    }
    Ok(())
}

/// `None` if they are single cells or the whole line, which says nothing new. That leaves the
/// line's chute unfinished, and without triads.
fn segments(rules: &Rules, line: HouseId, regions: &Range<HouseId>) -> Option<Segments> {
    let mut segments = Segments::new();
    for &cell in rules.house(line).cells {
        let region = rules.houses_of(cell).iter().find(|house| regions.contains(house))?;
        segments.entry(*region).or_default().push(cell);
    }
    (2..rules.shape().side()).contains(&segments.len()).then_some(segments)
}

fn encode_chute(lines: &[Segments], places: &mut Places, out: &mut Encoder) -> Flow {
    let mut regions: Vec<HouseId> = lines.iter().flat_map(Segments::keys).copied().collect();
    regions.sort_unstable();
    regions.dedup();
    // For each value, the triads of each line and then of each region.
    let houses = lines.len() + regions.len();
    let mut groups = vec![Vec::new(); places.by_value().count() * houses];
    for (line, segments) in lines.iter().enumerate() {
        for (region, cells) in segments {
            let region = lines.len() + regions.partition_point(|other| other < region);
            places.gather(cells.iter().copied());
            for (groups, lits) in groups.chunks_mut(houses).zip(places.by_value()) {
                if let Some(lits @ [_, ..]) = lits {
                    let triad = out.any(lits)?;
                    groups[line].push(triad);
                    groups[region].push(triad);
                }
            }
        }
    }
    // A group is empty when its value is given, or when the house's own clause is empty too.
    for group in groups.iter().filter(|group| !group.is_empty()) {
        out.at_least_one(group)?;
        out.at_most_one(group)?;
    }
    Ok(())
}
