//! The formula that the solvers of a trial get, and the checks of their answers.
//!
//! | Formula | An answer is held against | A wrong one is the fault of |
//! | --- | --- | --- |
//! | Ours | The puzzle | The solver |
//! | Given | The clauses | The solver |
//! | From a user's encoder | The clauses, and then the puzzle | The solver, and then the encoder |

use std::io::{self, Read, Write};

use super::foreign::ForeignFormula;
use super::problem::Problem;
use crate::encode::{Cnf, ModelError, Numbering, WriteOptions};
use crate::format::excerpt;
use crate::grid::Solution;
use crate::sat::{Halt, Lit, Model, Shuffled, Size, write_dimacs};
use crate::search::{ClaimCheck, FalseUnsat, ProofOutcome, UnsatClaim};
use crate::solver::Solver;

pub(super) enum TrialFormula<'a> {
    Ours {
        cnf: Cnf,
        size: Size,
        problem: &'a Problem,
        excluded: Option<&'a Solution>,
    },
    Given(&'a ForeignFormula),
    FromEncoder {
        formula: &'a ForeignFormula,
        problem: &'a Problem,
        excluded: Option<&'a Solution>,
    },
}

/// Why an answer does not count. Each text gives the cause.
pub(super) enum Rejection {
    GaveUp,
    /// The solver crashed, gave no verdict, or gave a model that is cut off.
    NoAnswer(String),
    SolverIsWrong(String),
    EncoderIsWrong(String),
    /// The answer could not be checked.
    Io(io::Error),
}

impl From<FalseUnsat> for Rejection {
    fn from(error: FalseUnsat) -> Self {
        Self::SolverIsWrong(error.to_string())
    }
}

impl TrialFormula<'_> {
    pub fn size(&self) -> Size {
        match self {
            Self::Ours { size, .. } => *size,
            Self::Given(formula) | Self::FromEncoder { formula, .. } => formula.size,
        }
    }

    /// A foreign formula is written anew too. That way every solver can read it, and none obeys its
    /// comments, as cadical would obey `c --option`.
    pub fn write(&self, out: &mut dyn Write, shuffle: Option<u64>) -> io::Result<()> {
        let formula = match self {
            Self::Ours { cnf, size, .. } => {
                let options = WriteOptions { shuffle, ..WriteOptions::default() };
                return cnf.write_counted(out, *size, options);
            }
            Self::Given(formula) | Self::FromEncoder { formula, .. } => *formula,
        };
        let Some(seed) = shuffle else { return write_dimacs(out, &[], formula, formula.size) };
        let no_leading_clauses = [0, 0];
        let shuffled = Shuffled::new(formula, no_leading_clauses, seed).map_err(lost_copy)?;
        write_dimacs(out, &[], &shuffled, formula.size)
    }

    pub fn check_model(&self, model: Model) -> Result<(), Rejection> {
        match self {
            Self::Ours { cnf, excluded, .. } => match cnf.solution(&model) {
                Err(fault @ ModelError::CutOff(_)) => Err(Rejection::NoAnswer(fault.to_string())),
                decoded => check_grid(decoded, *excluded).map_err(Rejection::SolverIsWrong),
            },
            Self::Given(formula) => check_clauses(formula, &model),
            Self::FromEncoder { formula, problem, excluded } => {
                check_clauses(formula, &model)?;
                let model = Model::whole(model.true_vars, model.vars);
                let decoded =
                    Cnf::for_decoding(&problem.puzzle, Numbering::Standard).solution(&model);
                check_grid(decoded, *excluded).map_err(|fault| {
                    Rejection::EncoderIsWrong(format!(
                        "its formula has a model that is no solution of the puzzle ({fault})"
                    ))
                })
            }
        }
    }

    pub fn check_proof(&self, steps: impl Read) -> Result<ProofOutcome, FalseUnsat> {
        match self {
            Self::Ours { cnf, problem, .. } => problem.recheck.check_proof(cnf, steps),
            Self::Given(formula) | Self::FromEncoder { formula, .. } => {
                formula.recheck.check_proof(*formula, steps)
            }
        }
    }

    /// Whether the solver's UNSAT could be confirmed in time.
    pub fn confirm_unsat(&self, solver: &Solver) -> Result<bool, Rejection> {
        match self {
            Self::Ours { problem, excluded, .. } => {
                Ok(problem.recheck.confirm(claim_about(problem, *excluded), solver)?)
            }
            Self::Given(formula) => {
                Ok(formula.recheck.confirm(UnsatClaim::Formula(*formula), solver)?)
            }
            Self::FromEncoder { formula, problem, excluded } => {
                // The encoder is judged only once the solver is known to be right.
                if !formula.recheck.confirm(UnsatClaim::Formula(*formula), solver)? {
                    return Ok(false);
                }
                match problem.recheck.search(claim_about(problem, *excluded), solver) {
                    ClaimCheck::Confirmed => Ok(true),
                    ClaimCheck::OutOfTime => Ok(false),
                    ClaimCheck::Contradicted => Err(Rejection::EncoderIsWrong(
                        "its formula is UNSAT, but it should allow a solution of the puzzle".into(),
                    )),
                }
            }
        }
    }
}

fn check_clauses(formula: &ForeignFormula, model: &Model) -> Result<(), Rejection> {
    if !model.covers(formula.highest_used) {
        return Err(Rejection::NoAnswer(ModelError::CutOff(model.vars).to_string()));
    }
    match model.first_broken_clause(formula) {
        Ok(None) => Ok(()),
        Ok(Some(clause)) => Err(Rejection::SolverIsWrong(format!(
            "its model breaks the clause `{}`",
            excerpt_of(&clause)
        ))),
        Err(halt) => Err(Rejection::Io(lost_copy(halt))),
    }
}

/// The start of a clause, as DIMACS writes it.
fn excerpt_of(clause: &[Lit]) -> String {
    let literals: String = clause.iter().map(|lit| format!("{} ", lit.to_dimacs())).collect();
    excerpt(&format!("{literals}0"))
}

/// The error says why the decoded model is no answer to the task.
fn check_grid(
    decoded: Result<Solution, ModelError>,
    excluded: Option<&Solution>,
) -> Result<(), String> {
    match decoded {
        Ok(solution) if Some(&solution) == excluded => {
            Err("its model is the excluded solution".into())
        }
        Ok(_) => Ok(()),
        Err(fault) => Err(fault.to_string()),
    }
}

fn claim_about<'a>(problem: &'a Problem, excluded: Option<&Solution>) -> UnsatClaim<'a> {
    UnsatClaim::Puzzle { puzzle: &problem.puzzle, known_solutions: excluded.is_some().into() }
}

fn lost_copy(_: Halt) -> io::Error {
    io::Error::other("the temporary copy of the formula has become unreadable")
}
