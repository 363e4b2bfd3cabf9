use std::collections::HashSet;
use std::ops::ControlFlow;

use super::{BatSat, Builtin};
use crate::sat::{Flow, Formula, Lit, Sink, Var};
use crate::solver::{Backend, Call, Context, Counted, Hints, Query, Reply, SearchError, Verdict};

const HOLES: usize = 7;

/// Each of so many pigeons is in one of seven holes, and no hole holds two. Seven pigeons give
/// 7! models, and eight give none.
struct Pigeons(usize);

fn is_in(pigeon: usize, hole: usize) -> Lit {
    Var::from_index(HOLES * pigeon + hole).positive()
}

fn at_most_one(lits: &[Lit], sink: &mut dyn Sink) -> Flow {
    sink.native_at_most_one(lits).unwrap_or_else(|| sink.pairwise(lits))
}

impl Formula for Pigeons {
    fn emit(&self, sink: &mut dyn Sink) -> Flow<usize> {
        let Self(pigeons) = *self;
        for pigeon in 0..pigeons {
            let holes: Vec<Lit> = (0..HOLES).map(|hole| is_in(pigeon, hole)).collect();
            sink.clause(&holes)?;
            at_most_one(&holes, sink)?;
        }
        for hole in 0..HOLES {
            let occupants: Vec<Lit> = (0..pigeons).map(|pigeon| is_in(pigeon, hole)).collect();
            at_most_one(&occupants, sink)?;
        }
        Ok(pigeons * HOLES)
    }
}

#[test]
fn no_model_repeats_though_the_solver_forgets_blocking_clauses() {
    // Either way, there are more models than the solver keeps learnt clauses.
    for wants_many_models in [false, true] {
        let hints = Hints { wants_many_models, ..Hints::default() };
        let call = Call { hints, ..Call::default() };
        let mut seen = HashSet::new();
        let verdict = Builtin::default().solve(&Pigeons(7), call, &mut |model| {
            assert!(seen.insert(model.to_string()));
            Ok(ControlFlow::Continue(()))
        });
        assert_eq!(verdict.unwrap(), Verdict::Unsat);
        assert_eq!(seen.len(), 5040);
    }
}

/// The builtin solver has a context of its own. Counted, it gets the one that restarts.
#[test]
fn assumptions_last_for_one_call_and_clauses_for_all() {
    let stats = Default::default();
    let counted = Counted { inner: Box::new(Builtin::default()), stats: &stats };
    for backend in [&Builtin::default() as &dyn Backend, &counted] {
        let mut context = backend.open(&Pigeons(7), Call::default()).unwrap();
        let two_in_one_hole = [is_in(0, 3), is_in(5, 3)];
        let reply = context.solve(Query::assuming(&two_in_one_hole)).unwrap();
        assert_eq!(reply, Reply::Unsat { core: two_in_one_hole.to_vec() });

        let one_in_that_hole = [is_in(5, 3)];
        let reply = context.solve(Query::assuming(&one_in_that_hole)).unwrap();
        let model = reply.into_model().unwrap();
        assert_eq!(model.true_vars.len(), 7);
        assert!(model.true_vars.contains(&is_in(5, 3).var()));

        context.add_clause(&[is_in(3, 3)]);
        assert!(!context.solve(Query::assuming(&one_in_that_hole)).unwrap().is_sat());
        assert!(context.solve(Query::default()).unwrap().is_sat());
    }
}

#[test]
fn a_limit_on_conflicts_gives_unknown_and_lasts_for_one_call() {
    let mut solver = BatSat::new(&Pigeons(8), Call::default()).unwrap();
    let limited = Query { max_conflicts: Some(10), ..Query::default() };
    assert!(matches!(solver.solve(limited), Err(SearchError::GaveUp)));
    assert_eq!(solver.solve(Query::default()).unwrap(), Reply::Unsat { core: Vec::new() });
    assert!(solver.conflicts() > 10);
}
