//! Several formulas as one, on separate variables, so that one start of a solver serves them all.

use super::{Flow, Formula, Lit, Model, Sink, Size, TooLarge, Var, each_pair};

/// Which parts a model of the pack has to satisfy.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Demand {
    All,
    /// At least one, so that UNSAT refutes them all.
    Any,
}

/// Under [`Demand::Any`] each part has a *selector* variable that switches its clauses on, and one
/// clause asks for some selector to be true. If the pack is unsatisfiable, so is every part.
///
/// A solver could leave all selectors but one false, and a call would then yield only one model. So
/// each selector gets four *handles*, variables that imply it: one of either sign before all other
/// variables, and the same after them. Whichever end a solver starts from and whichever value it
/// tries first, its first decisions switch the parts on.
pub(crate) struct Pack<'a> {
    parts: Vec<&'a dyn Formula>,
    /// The first variable of each part, and after them that of the selectors.
    offsets: Vec<usize>,
    selectors: Vec<Lit>,
}

impl<'a> Pack<'a> {
    pub fn new(parts: Vec<&'a dyn Formula>, demand: Demand) -> Result<Self, TooLarge> {
        let selectors = if demand == Demand::Any { parts.len() } else { 0 };
        let mut offsets = vec![2 * selectors];
        for (i, part) in parts.iter().enumerate() {
            offsets.push(offsets[i] + Size::of(*part, u64::MAX)?.vars);
        }
        let selectors =
            (0..selectors).map(|i| Var::from_index(offsets[parts.len()] + i).positive());
        Ok(Self { selectors: selectors.collect(), parts, offsets })
    }

    /// The model of each part that is switched on. `None` if none is, or the model is cut off.
    pub fn unpack(&self, model: &Model) -> Option<Vec<Option<Model>>> {
        let mut true_vars = model.true_vars.clone();
        true_vars.sort_unstable();
        let unpack = |part: usize| {
            let holds = |selector: &Lit| true_vars.binary_search(&selector.var()).is_ok();
            let (start, end) = (self.offsets[part], self.offsets[part + 1]);
            let own = &true_vars[true_vars.partition_point(|var| var.index() < start)..];
            let own = own.iter().take_while(|var| var.index() < end);
            let own = own.map(|var| Var::from_index(var.index() - start));
            let is_on = self.selectors.get(part).is_none_or(holds);
            is_on.then(|| Model::whole(own.collect(), end - start))
        };
        let models: Vec<_> = (0..self.parts.len()).map(unpack).collect();
        (model.covers(self.vars()) && models.iter().any(Option::is_some)).then_some(models)
    }

    fn vars(&self) -> usize {
        self.offsets[self.parts.len()] + 3 * self.selectors.len()
    }

    /// Two handles for each selector, on the variables from `first`.
    fn handles(&self, first: usize, sink: &mut dyn Sink) -> Flow {
        (0..2 * self.selectors.len()).try_for_each(|i| {
            sink.clause(&[Var::from_index(first + i).lit(i % 2 == 0), self.selectors[i / 2]])
        })
    }
}

impl Formula for Pack<'_> {
    fn emit(&self, sink: &mut dyn Sink) -> Flow<usize> {
        self.handles(0, sink)?;
        let mut shifted = Shifted { sink, offset: 0, selector: None, lits: Vec::new() };
        for (i, part) in self.parts.iter().enumerate() {
            (shifted.offset, shifted.selector) = (self.offsets[i], self.selectors.get(i).copied());
            part.emit(&mut shifted)?;
        }
        if !self.selectors.is_empty() {
            sink.clause(&self.selectors)?;
        }
        self.handles(self.vars() - 2 * self.selectors.len(), sink)?;
        Ok(self.vars())
    }
}

/// Moves a part's clauses onto its own variables.
///
/// A part that is switched off can set all its variables false, which satisfies every clause with a
/// negative literal. So only the others need the selector.
struct Shifted<'a> {
    sink: &'a mut dyn Sink,
    offset: usize,
    selector: Option<Lit>,
    lits: Vec<Lit>,
}

impl Shifted<'_> {
    fn shift(&mut self, lits: &[Lit]) {
        let shift =
            |lit: &Lit| Var::from_index(lit.var().index() + self.offset).lit(lit.is_positive());
        self.lits.clear();
        self.lits.extend(lits.iter().map(shift));
    }
}

impl Sink for Shifted<'_> {
    fn clause(&mut self, lits: &[Lit]) -> Flow {
        self.shift(lits);
        if lits.iter().all(|lit| lit.is_positive()) {
            self.lits.extend(self.selector.map(|selector| !selector));
        }
        self.sink.clause(&self.lits)
    }

    fn pairwise(&mut self, lits: &[Lit]) -> Flow {
        if !lits.iter().all(|lit| lit.is_positive()) {
            // Some of these clauses need the selector.
            return each_pair(self, lits);
        }
        self.shift(lits);
        self.sink.pairwise(&self.lits)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Clauses over two variables, in DIMACS numbers.
    #[derive(Default)]
    struct Clauses(Vec<Vec<i64>>);

    impl Formula for Clauses {
        fn emit(&self, sink: &mut dyn Sink) -> Flow<usize> {
            for clause in &self.0 {
                sink.clause(&clause.iter().flat_map(|&n| Lit::from_dimacs(n)).collect::<Vec<_>>())?;
            }
            Ok(2)
        }
    }

    impl Sink for Clauses {
        fn clause(&mut self, lits: &[Lit]) -> Flow {
            self.0.push(lits.iter().map(|lit| lit.to_dimacs().into()).collect());
            Ok(())
        }
    }

    /// What the pack's models, found by trying every assignment, unpack to: for each part its true
    /// variables, or `None` if it is switched off.
    fn unpacked(parts: &[Clauses], demand: Demand) -> BTreeSet<Vec<Option<Vec<usize>>>> {
        let parts = parts.iter().map(|part| part as &dyn Formula).collect();
        let (pack, mut clauses) = (Pack::new(parts, demand).unwrap(), Clauses::default());
        let vars = pack.emit(&mut clauses).unwrap();
        let holds = |bits: u32, lit: i64| (bits >> (lit.abs() - 1) & 1 == 1) == (lit > 0);
        let is_model =
            |&bits: &u32| clauses.0.iter().all(|c| c.iter().any(|&lit| holds(bits, lit)));
        let unpack = |bits: u32| {
            let true_vars = (0..vars).filter(|i| bits >> i & 1 == 1).map(Var::from_index).collect();
            let models = pack.unpack(&Model::whole(true_vars, vars)).unwrap();
            let numbers = |model: Model| model.true_vars.iter().map(|v| v.index() + 1).collect();
            models.into_iter().map(|model| model.map(numbers)).collect()
        };
        (0..1 << vars).filter(is_model).map(unpack).collect()
    }

    fn only(var: i64) -> Clauses {
        Clauses(vec![vec![var], vec![-(3 - var)]])
    }

    fn none() -> Clauses {
        Clauses(vec![vec![1], vec![-1]])
    }

    #[test]
    fn a_demand_for_all_fails_with_any_part() {
        let both = vec![Some(vec![1]), Some(vec![2])];
        assert_eq!(unpacked(&[only(1), only(2)], Demand::All), [both].into());
        assert_eq!(unpacked(&[only(1), none()], Demand::All), [].into());
    }

    #[test]
    fn a_demand_for_any_fails_only_with_every_part() {
        assert_eq!(unpacked(&[none(), only(2)], Demand::Any), [vec![None, Some(vec![2])]].into());
        assert_eq!(unpacked(&[only(1), only(2)], Demand::Any).len(), 3);
        assert_eq!(unpacked(&[none(), Clauses(vec![vec![]])], Demand::Any), [].into());
    }
}
