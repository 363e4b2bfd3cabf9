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
    /// The index of each part's first variable, and at the end that of the first selector.
    offsets: Vec<usize>,
    /// Empty under [`Demand::All`].
    selectors: Vec<Lit>,
}

/// Each selector has this many handles before all other variables, and as many after them.
const HANDLES_AT_EACH_END: usize = 2;

impl<'a> Pack<'a> {
    /// The variables come in this order: handles, the parts, the selectors, and more handles.
    pub fn new(parts: Vec<&'a dyn Formula>, demand: Demand) -> Result<Self, TooLarge> {
        let selector_count = if demand == Demand::Any { parts.len() } else { 0 };
        let mut next = HANDLES_AT_EACH_END * selector_count;
        let mut offsets = vec![next];
        for &part in &parts {
            next += Size::of(part, u64::MAX)?.vars;
            offsets.push(next);
        }
        let selector_vars = (next..next + selector_count).map(Var::from_index);
        Ok(Self { parts, offsets, selectors: selector_vars.map(Var::positive).collect() })
    }

    /// The model of each part that is switched on. `None` if none is, or the model is cut off.
    pub fn unpack(&self, model: &Model) -> Option<Vec<Option<Model>>> {
        if !model.covers(self.vars()) {
            return None;
        }
        let mut true_vars = model.true_vars.clone();
        true_vars.sort_unstable();
        let models: Vec<_> =
            (0..self.parts.len()).map(|part| self.model_of(part, &true_vars)).collect();
        models.iter().any(Option::is_some).then_some(models)
    }

    /// `None` if the part is switched off. `true_vars` is sorted.
    fn model_of(&self, part: usize, true_vars: &[Var]) -> Option<Model> {
        if let Some(selector) = self.selectors.get(part)
            && true_vars.binary_search(&selector.var()).is_err()
        {
            return None;
        }
        let start = self.offsets[part];
        let end = self.offsets[part + 1];
        let place_of = |index| true_vars.partition_point(|var| var.index() < index);
        let own = &true_vars[place_of(start)..place_of(end)];
        let unshifted = own.iter().map(|var| Var::from_index(var.index() - start));
        Some(Model::whole(unshifted.collect(), end - start))
    }

    fn first_late_handle(&self) -> usize {
        self.offsets[self.parts.len()] + self.selectors.len()
    }

    fn vars(&self) -> usize {
        self.first_late_handle() + HANDLES_AT_EACH_END * self.selectors.len()
    }

    /// Two handles for each selector, on the variables from `first`. One implies the selector by being
    /// false, and the other by being true.
    fn emit_handles(&self, first: usize, sink: &mut dyn Sink) -> Flow {
        for (place, &selector) in self.selectors.iter().enumerate() {
            let index = first + HANDLES_AT_EACH_END * place;
            sink.clause(&[Var::from_index(index).lit(true), selector])?;
            sink.clause(&[Var::from_index(index + 1).lit(false), selector])?;
        }
        Ok(())
    }
}

impl Formula for Pack<'_> {
    fn emit(&self, sink: &mut dyn Sink) -> Flow<usize> {
        self.emit_handles(0, sink)?;
        let mut shifted = Shifted { sink, offset: 0, selector: None, lits: Vec::new() };
        for (place, part) in self.parts.iter().enumerate() {
            shifted.offset = self.offsets[place];
            shifted.selector = self.selectors.get(place).copied();
            part.emit(&mut shifted)?;
        }
        if !self.selectors.is_empty() {
            sink.clause(&self.selectors)?;
        }
        self.emit_handles(self.first_late_handle(), sink)?;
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
        if let Some(selector) = self.selector
            && lits.iter().all(|lit| lit.is_positive())
        {
            self.lits.push(!selector);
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
    struct ClauseList(Vec<Vec<i64>>);

    impl Formula for ClauseList {
        fn emit(&self, sink: &mut dyn Sink) -> Flow<usize> {
            for clause in &self.0 {
                sink.clause(&clause.iter().flat_map(|&n| Lit::from_dimacs(n)).collect::<Vec<_>>())?;
            }
            Ok(2)
        }
    }

    impl Sink for ClauseList {
        fn clause(&mut self, lits: &[Lit]) -> Flow {
            self.0.push(lits.iter().map(|lit| lit.to_dimacs().into()).collect());
            Ok(())
        }
    }

    /// What the pack's models, found by trying every assignment, unpack to: for each part its true
    /// variables, or `None` if it is switched off.
    fn unpacked(parts: &[ClauseList], demand: Demand) -> BTreeSet<Vec<Option<Vec<usize>>>> {
        let parts = parts.iter().map(|part| part as &dyn Formula).collect();
        let pack = Pack::new(parts, demand).unwrap();
        let mut clauses = ClauseList::default();
        let vars = pack.emit(&mut clauses).unwrap();
        let holds = |bits: u32, lit: i64| ((bits >> (lit.abs() - 1)) & 1 == 1) == (lit > 0);
        let is_model =
            |&bits: &u32| clauses.0.iter().all(|c| c.iter().any(|&lit| holds(bits, lit)));
        let unpack = |bits: u32| {
            let true_vars =
                (0..vars).filter(|i| (bits >> i) & 1 == 1).map(Var::from_index).collect();
            let models = pack.unpack(&Model::whole(true_vars, vars)).unwrap();
            let numbers = |model: Model| model.true_vars.iter().map(|v| v.index() + 1).collect();
            models.into_iter().map(|model| model.map(numbers)).collect()
        };
        (0..1 << vars).filter(is_model).map(unpack).collect()
    }

    fn only(var: i64) -> ClauseList {
        ClauseList(vec![vec![var], vec![-(3 - var)]])
    }

    fn none() -> ClauseList {
        ClauseList(vec![vec![1], vec![-1]])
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
        assert_eq!(unpacked(&[none(), ClauseList(vec![vec![]])], Demand::Any), [].into());
    }
}
