//! Whether a formula implies that each cell has one value, and each house each value once.
//!
//! A formula need state only a part of this. The rest follows by the pigeonhole principle, which takes
//! a solver minutes (Demoen and Garcia de la Banda, "Redundant Sudoku Rules", 2012). So the solver
//! proves what it can in a few conflicts, we do the counting, and it is told what follows.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::encode::standard_var;
use crate::grid::{HouseId, Rules, Value};
use crate::sat::{Lit, Model, Var};
use crate::solver::builtin::BatSat;
use crate::solver::{Context, Query, Reply, SearchError};

/// What one question may take in the first round.
const FIRST_CONFLICTS: u64 = 8;

#[derive(Clone, Copy)]
enum Bound {
    AtLeastOne,
    AtMostOne,
}

const BOUNDS_AND_OPPOSITES: [(Bound, Bound); 2] =
    [(Bound::AtLeastOne, Bound::AtMostOne), (Bound::AtMostOne, Bound::AtLeastOne)];

/// The variables of one cell, or of one value in one house.
struct Group {
    vars: Vec<Var>,
    /// For each bound, whether the formula is known to imply it.
    is_implied: [bool; 2],
}

impl Group {
    fn has(&self, bound: Bound) -> bool {
        self.is_implied[bound as usize]
    }

    fn clauses(&self, bound: Bound) -> Vec<Vec<Lit>> {
        let vars = &self.vars;
        match bound {
            Bound::AtLeastOne => vec![vars.iter().map(|var| var.positive()).collect()],
            Bound::AtMostOne => (0..vars.len())
                .flat_map(|i| (0..i).map(move |j| vec![vars[j].lit(false), vars[i].lit(false)]))
                .collect(),
        }
    }

    /// Looks for a model that breaks the bound. With more patience it spends more on each question, and
    /// goes on past more that stay undecided.
    fn ask(&self, bound: Bound, solver: &mut BatSat, patience: u64) -> Result<Reply, SearchError> {
        let max_conflicts = Some(FIRST_CONFLICTS * patience * patience);
        let mut undecided = 0;
        for clause in self.clauses(bound) {
            let broken: Vec<_> = clause.iter().map(|&lit| !lit).collect();
            match solver.solve(Query { max_conflicts, ..Query::assuming(&broken) }) {
                Ok(Reply::Unsat { .. }) => {}
                Err(SearchError::GaveUp) => undecided += 1,
                model_or_failure => return model_or_failure,
            }
            if undecided == patience {
                break;
            }
        }
        if undecided > 0 { Err(SearchError::GaveUp) } else { Ok(Reply::Unsat { core: Vec::new() }) }
    }
}

/// Two equally long lists of groups, each of which has the same variables once.
type Balance = [Vec<usize>; 2];

/// The cells come first, and then each value of each house.
fn groups(rules: &Rules) -> Vec<Group> {
    let (shape, values) = (rules.shape(), 1..=rules.shape().side() as Value);
    let var = |cell, value| standard_var(shape, cell, value);
    let cells = shape.cells().map(|cell| values.clone().map(|value| var(cell, value)).collect());
    let houses = rules.houses().flat_map(|house| {
        values.clone().map(move |value| house.cells.iter().map(|&cell| var(cell, value)).collect())
    });
    cells.chain(houses).map(|vars| Group { vars, is_implied: [false; 2] }).collect()
}

/// A house's cells balance its values. For one value, houses balance others that cover the same cells,
/// as the rows of a band do its boxes.
fn balances(rules: &Rules) -> Vec<Balance> {
    let side = rules.shape().side();
    let group = |house: HouseId, value| rules.shape().area() + usize::from(house) * side + value;
    let meeting = |houses: &BTreeSet<HouseId>, tiling: &Range<HouseId>| -> BTreeSet<HouseId> {
        let cells = houses.iter().flat_map(|&house| rules.house(house).cells);
        cells
            .flat_map(|&cell| rules.houses_of(cell))
            .copied()
            .filter(|h| tiling.contains(h))
            .collect()
    };
    let mut covers = BTreeSet::new();
    for one in rules.tilings() {
        for other in rules.tilings().filter(|other| other.start > one.start) {
            for house in one.clone() {
                // Those that meet them cover their cells, so if they are as many, they cover no more.
                let mut houses = BTreeSet::from([house]);
                while meeting(&houses, &other).len() > houses.len() {
                    houses = meeting(&meeting(&houses, &other), &one);
                }
                covers.insert([meeting(&houses, &other), houses]);
            }
        }
    }
    let within = rules.house_ids().map(|house| {
        let cells = rules.house(house).cells.iter().map(|cell| cell.index()).collect();
        [cells, (0..side).map(|value| group(house, value)).collect()]
    });
    let across = covers.iter().flat_map(|cover| {
        (0..side).map(|value| {
            cover.each_ref().map(|houses| houses.iter().map(|&house| group(house, value)).collect())
        })
    });
    within.chain(across).collect()
}

/// A bound holds for a group if it does for all that balance it, and the opposite one for all beside it.
fn count(groups: &mut [Group], balances: &[Balance], solver: &mut BatSat) {
    let mut has_learnt = true;
    while std::mem::take(&mut has_learnt) {
        for (own, other) in balances.iter().flat_map(|[a, b]| [(a, b), (b, a)]) {
            for (bound, opposite) in BOUNDS_AND_OPPOSITES {
                for &group in own {
                    if !groups[group].has(bound)
                        && other.iter().all(|&g| groups[g].has(bound))
                        && own.iter().all(|&g| g == group || groups[g].has(opposite))
                    {
                        groups[group]
                            .clauses(bound)
                            .iter()
                            .for_each(|lits| solver.add_clause(lits));
                        groups[group].is_implied[bound as usize] = true;
                        has_learnt = true;
                    }
                }
            }
        }
    }
}

/// A model in which some cell or house is wrong.
pub(super) fn stray_model(
    solver: &mut BatSat,
    rules: &Rules,
) -> Result<Option<Model>, SearchError> {
    let (mut groups, balances, mut patience) = (groups(rules), balances(rules), 1);
    while groups.iter().any(|group| group.is_implied != [true; 2]) {
        for group in &mut groups {
            for bound in [Bound::AtLeastOne, Bound::AtMostOne] {
                if group.has(bound) {
                    continue;
                }
                match group.ask(bound, solver, patience) {
                    Ok(Reply::Sat(model)) => return Ok(Some(model)),
                    Ok(Reply::Unsat { .. }) => group.is_implied[bound as usize] = true,
                    Err(SearchError::GaveUp) => {}
                    Err(error) => return Err(error),
                }
            }
        }
        count(&mut groups, &balances, solver);
        patience *= 2;
    }
    Ok(None)
}
