//! Proving that a list of solutions is complete.
//!
//! The search may find the solutions in any way. This is one plain step after it: the puzzle's
//! formula, with each of them excluded, is refuted, and the proof is checked. No solution, exactly
//! one and a count are the cases of none, one and many.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;

use crate::encode::{Cnf, WriteOptions};
use crate::format::holds_exactly;
use crate::grid::Solution;
use crate::sat::drat::{self, ProofError};
use crate::solver::cleanup::{TempFile, ensure_room_in_tmpdir};
use crate::solver::{Call, Proof, Prover, SearchError, SolverError};

/// The most solutions that are certified. Each is a long clause, which slows every later step.
pub(crate) const MAX_SOLUTIONS: u64 = 50_000;

pub(crate) struct Certifier<'a> {
    /// The solver that found no further solution.
    pub claimant: &'a str,
    pub prover: &'a dyn Prover,
    pub call: Call<'a>,
    /// The files to keep, as a path without `.cnf` or `.drat`, and how to write the formula.
    pub keep: Option<(&'a Path, WriteOptions<'a>)>,
}

impl Certifier<'_> {
    /// Succeeds only if the formula's puzzle has exactly these solutions.
    pub fn certify(&self, mut cnf: Cnf, mut solutions: Vec<Solution>) -> Result<(), SearchError> {
        solutions.sort_by(|a, b| a.values().cmp(b.values()));
        if solutions.windows(2).any(|pair| pair[0] == pair[1]) {
            return Err(SearchError::fault("the search counted one solution twice"));
        }
        solutions.into_iter().for_each(|solution| cnf.exclude(solution));
        let Some(proof) = self.prover.refute(&cnf, self.call)? else {
            return Err(SearchError::fault(format!(
                "solver `{}` is wrong: it says UNSAT, but the formula that was to prove this has a model",
                self.claimant
            )));
        };
        let Some((stem, options)) = self.keep else { return self.check(&cnf, proof, None) };
        let drat_path = stem.with_extension("drat");
        let formula_path = stem.with_extension("cnf");
        let drat =
            Draft::write(&drat_path, |out| self.check(&cnf, proof, Some((&drat_path, out))))?;
        let formula = Draft::write(&formula_path, |out| {
            cnf.write_as(out, options).map_err(|error| unsaved(&formula_path, error))
        })?;
        save_both(drat, formula)
    }

    fn check(
        &self,
        cnf: &Cnf,
        proof: Proof,
        copy: Option<(&Path, &mut dyn Write)>,
    ) -> Result<(), SearchError> {
        let (path, copy) = copy.unzip();
        let mut steps = BufReader::with_capacity(1 << 16, proof.steps);
        drat::check(cnf, &mut steps, self.call.budget, copy).map_err(|error| match (error, path) {
            (ProofError::Stopped(stop), _) => stop.into(),
            (ProofError::Unsaved(error), Some(path)) => unsaved(path, error),
            (error, _) => match ensure_room_in_tmpdir() {
                Ok(()) => SearchError::fault(format!(
                    "the proof of solver `{}` fails: {error}",
                    proof.solver
                )),
                Err(full) => SolverError::Io(proof.solver, full).into(),
            },
        })
    }
}

fn unsaved(path: &Path, error: io::Error) -> SearchError {
    SearchError::Keep(path.into(), error)
}

/// A file that has been written in full, but does not have its name yet. If dropped, it is removed.
struct Draft<'a> {
    temp: TempFile,
    path: &'a Path,
}

impl<'a> Draft<'a> {
    /// Fails if a file of that name is there and differs.
    fn write(
        path: &'a Path,
        write: impl FnOnce(&mut dyn Write) -> Result<(), SearchError>,
    ) -> Result<Self, SearchError> {
        let temp = TempFile::beside(path).map_err(|error| unsaved(path, error))?;
        let mut out = BufWriter::new(temp.file());
        write(&mut out)?;
        out.flush().map_err(|error| unsaved(path, error))?;
        drop(out);
        let copy = |to: &mut dyn Write| io::copy(&mut File::open(temp.path())?, to).map(drop);
        if path.exists() && !holds_exactly(path, copy) {
            let error = io::Error::new(io::ErrorKind::AlreadyExists, "another is there");
            return Err(unsaved(path, error));
        }
        Ok(Self { temp, path })
    }

    fn save(&self) -> Result<(), SearchError> {
        fs::rename(self.temp.path(), self.path).map_err(|error| unsaved(self.path, error))
    }
}

/// A proof is of no use without its formula, so both are saved or neither is.
fn save_both(proof: Draft, formula: Draft) -> Result<(), SearchError> {
    let is_new = !proof.path.exists();
    proof.save()?;
    let saved = formula.save();
    if saved.is_err() && is_new {
        let _ = fs::remove_file(proof.path);
    }
    saved
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::encode::EncodeOptions;
    use crate::grid::Puzzle;
    use crate::solver::Solver;

    #[test]
    fn a_list_that_lacks_or_repeats_a_solution_is_not_certified() {
        let puzzle: Puzzle = ".2.4.4.221434321".parse().unwrap();
        let [first, second] = ["1234341221434321", "3214143221434321"].map(|grid| {
            Solution::check(&puzzle, grid.parse::<Puzzle>().unwrap().givens()).unwrap()
        });
        let prover = Solver::builtin().prover().unwrap();
        let certifies = |solutions: &[&Solution]| {
            let cnf = Cnf::new(&puzzle, EncodeOptions::default()).unwrap();
            let (claimant, prover, call) = ("builtin", &*prover, Call::default());
            let certifier = Certifier { claimant, prover, call, keep: None };
            certifier.certify(cnf, solutions.iter().copied().cloned().collect()).is_ok()
        };
        assert!(certifies(&[&second, &first]));
        assert!(!certifies(&[&first]) && !certifies(&[&second]) && !certifies(&[]));
        assert!(!certifies(&[&first, &second, &first]));
    }
}
