//! Sums that follow from adding up long ones that share no cell.
//!
//! One diagonal has few cells in each box, and so may have almost any total. Several side by side
//! nearly fill some boxes, which leaves their joint total little room. Conflict-driven search does
//! not find that, as it never adds two equations.

use super::peers::Peers;
use super::plain_sum::{PlainSum, house_total};
use crate::grid::{HouseId, Rules};

/// Beyond these, the search for unions and their clauses would cost more than they save.
const MAX_HOUSE_SIZE: usize = 16;
const MAX_SUMS: usize = 64;

/// How many unions of each round of the search are extended in the next.
const BEAM: usize = 30;

/// The most unions that are encoded.
const KEPT: usize = 8;

/// A union is kept only if its slack for each cell is below this share of a house's size.
const MAX_SLACK: f64 = 0.125;

#[derive(PartialEq)]
struct RatedUnion {
    /// See [`slack`]. The less, the more the sum tells about its cells.
    slack: f64,
    sum: PlainSum,
}

/// The tightest unions that a beam search finds. Each round adds one more sum to the unions.
pub(super) fn implied(rules: &Rules, peers: &Peers) -> Vec<PlainSum> {
    let house_size = rules.board().house_size();
    // The slack of a sum is measured in houses that tile all cells.
    let is_tiled = rules.tilings().next().is_some() && rules.board().extra_blocks().is_empty();
    if house_size > MAX_HOUSE_SIZE || !is_tiled {
        return Vec::new();
    }
    // A sum is long if its cells need not all differ.
    let long_sums = PlainSum::all_in(rules).filter(|sum| !peers.all_differ(&sum.cells));
    let mut beam: Vec<PlainSum> = long_sums.take(MAX_SUMS).collect();
    let mut parts = beam.clone();
    parts.extend(further_houses(rules).take(MAX_SUMS));

    let mut found = Vec::new();
    while !beam.is_empty() {
        let unions = tightest(all_unions(&beam, &parts, rules), BEAM);
        beam = unions.iter().map(|union| union.sum.clone()).collect();
        found
            .extend(unions.into_iter().filter(|union| union.slack < MAX_SLACK * house_size as f64));
    }
    tightest(found, KEPT).into_iter().map(|union| union.sum).collect()
}

/// The houses beyond rows, columns and regions, such as a diagonal. Each can be part of a union
/// too.
fn further_houses(rules: &Rules) -> impl Iterator<Item = PlainSum> {
    let total = house_total(rules.board());
    let houses = rules.houses().skip(rules.regions().end.into());
    houses.map(move |house| PlainSum { cells: house.cells.into(), total })
}

/// Each sum of the beam, joined with each part that shares no cell with it.
fn all_unions(beam: &[PlainSum], parts: &[PlainSum], rules: &Rules) -> Vec<RatedUnion> {
    let mut unions = Vec::new();
    for start in beam {
        for part in parts {
            if let Some(sum) = disjoint_union(start, part) {
                unions.push(RatedUnion { slack: slack(&sum, rules), sum });
            }
        }
    }
    unions
}

/// `None` if the two share a cell.
fn disjoint_union(first: &PlainSum, second: &PlainSum) -> Option<PlainSum> {
    if second.cells.iter().any(|cell| first.cells.binary_search(cell).is_ok()) {
        return None;
    }
    let mut cells = [&first.cells[..], &second.cells].concat();
    cells.sort_unstable();
    Some(PlainSum { cells, total: first.total + second.total })
}

/// The `count` different unions with the least slack.
fn tightest(mut unions: Vec<RatedUnion>, count: usize) -> Vec<RatedUnion> {
    unions.sort_by(|one, other| {
        one.slack.total_cmp(&other.slack).then_with(|| one.sum.cmp(&other.sum))
    });
    unions.dedup();
    unions.truncate(count);
    unions
}

/// How far the total is from the nearer of its bounds, divided by the number of cells.
///
/// The sum of k cells of one house strays from its mean by at most k(N - k)/2. The
/// bounds come from grouping the cells by rows, by columns or by regions, whichever is tightest.
fn slack(PlainSum { cells, total }: &PlainSum, rules: &Rules) -> f64 {
    let house_size = rules.board().house_size();
    let mut cells_in_house = vec![0; rules.house_ids().len()];
    for &cell in cells {
        for &house in rules.houses_of(cell) {
            cells_in_house[usize::from(house)] += 1;
        }
    }
    // Distances from the mean are doubled here, so that they are whole numbers.
    let room_in_house = |house: HouseId| {
        let count = cells_in_house[usize::from(house)];
        count * (house_size - count)
    };
    let rooms = rules.tilings().map(|houses| houses.map(room_in_house).sum::<usize>());
    let room = rooms.min().unwrap_or(0) as i64;
    let (lowest, highest) = rules.board().numbers().into_inner();
    let used = (2 * total - cells.len() as i64 * (lowest + highest)).abs();
    (room - used) as f64 / (2 * cells.len()) as f64
}
