//! Several formulas as one, on separate variables, so that one start of a solver serves them all.

use super::{Flow, Formula, Lit, Model, Sink, Size, TooLarge, Var};

/// Which parts a model of the pack has to satisfy.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Demand {
    All,
    /// At least one, so that UNSAT refutes them all.
    Any,
}

/// Under [`Demand::Any`] each part has a *selector* variable that switches it on, and a solver is
/// free to leave all but one off. To make it try them all, each selector has four *handles* that
/// imply it: one of either sign before all other variables, and the same after them. Whichever end
/// a solver starts from and whichever value it tries first, its first decisions switch the parts
/// on.
pub(crate) struct Pack<'a, F> {
    parts: &'a [F],
    /// The first variable of each part, and after them that of the selectors.
    offsets: Vec<usize>,
    selectors: Vec<Lit>,
}

impl<'a, F: Formula> Pack<'a, F> {
    pub fn new(parts: &'a [F], demand: Demand) -> Result<Self, TooLarge> {
        let selectors = if demand == Demand::Any { parts.len() } else { 0 };
        let mut offsets = vec![2 * selectors];
        for (i, part) in parts.iter().enumerate() {
            offsets.push(offsets[i] + Size::of(part, u64::MAX)?.vars);
        }
        let selectors =
            (0..selectors).map(|i| Var::from_index(offsets[parts.len()] + i).positive());
        Ok(Self { parts, selectors: selectors.collect(), offsets })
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
            self.selectors.get(part).is_none_or(holds).then(|| Model {
                true_vars: own.map(|var| Var::from_index(var.index() - start)).collect(),
                vars: end - start,
                terminated: true,
            })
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

impl<F: Formula> Formula for Pack<'_, F> {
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
        debug_assert!(lits.iter().all(|lit| lit.is_positive()), "these would need the selector");
        self.shift(lits);
        self.sink.pairwise(&self.lits)
    }
}
