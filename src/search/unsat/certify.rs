//! Proving that a list of solutions is complete.
//!
//! The search may find the solutions in any way. This is one plain step after it: the puzzle's
//! formula, with each of them excluded, is refuted, and the proof is checked. "Unsolvable", "unique"
//! and a count are the cases of no solution, one and many.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::kept_proof::{Draft, cannot_save, save_both};
use super::proof::check_proof;
use crate::encode::{Cnf, WriteOptions};
use crate::grid::Solution;
use crate::sat::drat::ProofError;
use crate::search::Search;
use crate::solver::builtin::Builtin;
use crate::solver::cleanup::ensure_room_in_tmpdir;
use crate::solver::{Call, Counted, Proof, Prover, SearchError, Solver, SolverError};

/// The most solutions that are certified. Each is a long clause, which slows every later step.
pub(in crate::search) const MAX_SOLUTIONS: u64 = 50_000;

/// That a puzzle has no solutions but these.
pub(in crate::search) struct Completeness<'a> {
    /// The formula of the whole puzzle, with nothing excluded.
    pub cnf: Cnf,
    pub solutions: Vec<Solution>,
    /// The solver that gave the last answer, as an index into [`Search::solvers`].
    pub winner: usize,
    /// The puzzle's place in its input, from 1, and that input's name. Kept files state both.
    pub serial: u64,
    pub origin: Option<&'a str>,
}

/// Succeeds only if a checked proof shows the claim. The winner is asked for the proof first. A solver
/// that fails drops out, as from a race, and the next is asked.
pub(in crate::search) fn certify(
    search: &Search,
    claim: Completeness,
    call: Call,
) -> Result<(), SearchError> {
    let Completeness { mut cnf, mut solutions, winner, serial, origin } = claim;
    // Sorted, the solutions give the same formula in whatever order they were found.
    solutions.sort_by(|a, b| a.values().cmp(b.values()));
    if solutions.windows(2).any(|pair| pair[0] == pair[1]) {
        return Err(SearchError::fault("the search counted one solution twice"));
    }
    for solution in solutions {
        cnf.exclude(solution);
    }
    let stem = search.proofs.as_ref().map(|folder| folder.join(format!("puzzle-{serial:06}")));
    let certifier = Certifier { search, cnf, call, stem, origin };

    let mut solvers = search.solvers();
    // A kept proof has to come out the same each time, whoever won, so then the order stays.
    if certifier.stem.is_none() {
        solvers.rotate_left(winner);
    }
    let (last, earlier) = solvers.split_last().expect("a search has a solver");
    for solver in earlier {
        match certifier.certify_by(solver) {
            Err(SearchError::Solver(error)) => search.activity.report_dropout(&error),
            result => return result,
        }
    }
    certifier.certify_by(last)
}

struct Certifier<'a> {
    search: &'a Search,
    /// With the solutions excluded.
    cnf: Cnf,
    call: Call<'a>,
    /// The path of the files to keep, without `.cnf` or `.drat`.
    stem: Option<PathBuf>,
    origin: Option<&'a str>,
}

impl Certifier<'_> {
    fn certify_by(&self, solver: &Solver) -> Result<(), SearchError> {
        let proof = self.proof_by(solver)?;
        match &self.stem {
            Some(stem) => self.check_and_keep(proof, stem),
            None => check_proof(&self.cnf, proof.steps, self.call.budget, None)
                .map_err(|error| explain_failure(error, proof.solver)),
        }
    }

    /// The builtin solver stands in for one that writes no proofs.
    fn proof_by(&self, solver: &Solver) -> Result<Proof, SearchError> {
        let mut prover: Box<dyn Prover> =
            solver.prover().unwrap_or_else(|| Box::new(Builtin::default()));
        if let Some(stats) = &self.search.stats {
            prover = Box::new(Counted { inner: prover, stats });
        }
        prover.refute(&self.cnf, self.call)?.ok_or_else(|| {
            SearchError::fault(format!(
                "solver `{solver}` is wrong: it says UNSAT, but the formula that was to prove this has a model"
            ))
        })
    }

    fn check_and_keep(&self, proof: Proof, stem: &Path) -> Result<(), SearchError> {
        let proof_path = stem.with_extension("drat");
        let check_and_copy = |out: &mut dyn Write| match check_proof(
            &self.cnf,
            proof.steps,
            self.call.budget,
            Some(out),
        ) {
            Ok(()) => Ok(()),
            Err(ProofError::Unsaved(error)) => Err(cannot_save(&proof_path, error)),
            Err(error) => Err(explain_failure(error, proof.solver)),
        };
        let kept_proof = Draft::write(&proof_path, check_and_copy)?;

        let formula_path = stem.with_extension("cnf");
        let options = WriteOptions { origin: self.origin, ..WriteOptions::default() };
        let kept_formula = Draft::write(&formula_path, |out| {
            self.cnf.write_as(out, options).map_err(|error| cannot_save(&formula_path, error))
        })?;
        save_both(&kept_proof, &kept_formula)
    }
}

/// A proof that fails is the solver's fault, unless time ran out or a full disk cut it off.
fn explain_failure(error: ProofError, solver: String) -> SearchError {
    if let ProofError::Stopped(stop) = error {
        return stop.into();
    }
    if let Err(disk_is_full) = ensure_room_in_tmpdir() {
        return SolverError::Io(solver, disk_is_full).into();
    }
    SearchError::fault(format!("the proof of solver `{solver}` fails: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::encode::EncodeOptions;
    use crate::grid::Puzzle;

    #[test]
    fn a_list_that_lacks_or_repeats_a_solution_is_not_certified() {
        let puzzle: Puzzle = ".2.4.4.221434321".parse().unwrap();
        let [first, second] = ["1234341221434321", "3214143221434321"].map(|grid| {
            Solution::check(&puzzle, grid.parse::<Puzzle>().unwrap().givens()).unwrap()
        });
        let certifies = |solutions: &[&Solution]| {
            let claim = Completeness {
                cnf: Cnf::new(&puzzle, EncodeOptions::default()).unwrap(),
                solutions: solutions.iter().copied().cloned().collect(),
                winner: 0,
                serial: 1,
                origin: None,
            };
            certify(&Search::new(Solver::builtin()), claim, Call::default()).is_ok()
        };
        assert!(certifies(&[&second, &first]));
        assert!(!certifies(&[&first]));
        assert!(!certifies(&[&second]));
        assert!(!certifies(&[]));
        assert!(!certifies(&[&first, &second, &first]));
    }
}
