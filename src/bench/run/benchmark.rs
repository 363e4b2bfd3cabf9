//! Where a formula of the comparison comes from. It is made only when a run needs it.

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::encoder::UserEncoder;
use super::exclusion::exclude;
use super::foreign::{ForeignError, ForeignFormula};
use super::formula::TrialFormula;
use super::inputs::{InputContent, NamedInput};
use super::problem::Problem;
use super::settings::Settings;
use crate::bench::store::{GIVEN_ENCODING, PuzzleId, RunStatus};
use crate::encode::{Cnf, EncodeOptions};
use crate::grid::{Puzzle, Solution};
use crate::sat::TooLarge;
use crate::solver::ConverterError;

/// One of the ways in which a comparison turns its puzzles into formulas.
#[derive(Clone)]
pub(crate) enum BenchEncoding {
    Ours(EncodeOptions),
    Users(Arc<UserEncoder>),
}

/// A puzzle in one encoding, or a user's formula. All its repeats share this.
pub(super) struct Benchmark {
    pub name: String,
    pub id: PuzzleId,
    pub settings: Settings,
    origin: FormulaOrigin,
    /// A foreign formula, once it has been read. So an encoder runs only once for each puzzle.
    foreign: OnceLock<Result<ForeignFormula, NoFormula>>,
}

enum FormulaOrigin {
    Puzzle(Arc<Problem>, BenchEncoding),
    File(PathBuf),
}

/// Why a benchmark has no formula.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum NoFormula {
    #[error("{0}; see --max-clauses")]
    TooLarge(#[from] TooLarge),
    #[error("no solution to exclude was found: {0}")]
    NothingToExclude(String),
    #[error("the file has changed since the comparison began")]
    Changed,
    /// The runs that needed the formula get this status and message.
    #[error("{message}")]
    EncoderFault { status: RunStatus, message: String },
    /// Our temporary files could not be written, so no other formula could be made either.
    #[error(transparent)]
    Io(Arc<io::Error>),
}

impl Benchmark {
    /// A puzzle gives one for each encoding, and a formula just one.
    pub fn all_of(
        input: NamedInput,
        encodings: &[BenchEncoding],
        settings: Settings,
    ) -> Vec<Arc<Self>> {
        let NamedInput { name, id, content } = input;
        let from_origin = |origin| {
            let foreign = OnceLock::new();
            Arc::new(Self { name: name.clone(), id: id.clone(), settings, origin, foreign })
        };
        match content {
            InputContent::Formula(path) => vec![from_origin(FormulaOrigin::File(path))],
            InputContent::Puzzle(puzzle) => {
                let problem = Arc::new(Problem::new(puzzle, settings));
                let origin = |encoding| FormulaOrigin::Puzzle(Arc::clone(&problem), encoding);
                encodings.iter().cloned().map(origin).map(from_origin).collect()
            }
        }
    }

    pub fn encoding_name(&self) -> &str {
        match &self.origin {
            FormulaOrigin::Puzzle(_, BenchEncoding::Ours(options)) => options.encoding.name(),
            FormulaOrigin::Puzzle(_, BenchEncoding::Users(encoder)) => &encoder.name,
            FormulaOrigin::File(_) => GIVEN_ENCODING,
        }
    }

    pub fn amo_name(&self) -> Option<&'static str> {
        match &self.origin {
            FormulaOrigin::Puzzle(_, BenchEncoding::Ours(options)) => Some(options.amo?.name()),
            _ => None,
        }
    }

    pub fn encoder(&self) -> Option<&UserEncoder> {
        match &self.origin {
            FormulaOrigin::Puzzle(_, BenchEncoding::Users(encoder)) => Some(encoder),
            _ => None,
        }
    }

    pub fn formula(&self) -> Result<TrialFormula<'_>, NoFormula> {
        match &self.origin {
            FormulaOrigin::Puzzle(problem, BenchEncoding::Ours(options)) => {
                let mut cnf = Cnf::new(&problem.puzzle, *options)?;
                let excluded = problem.excluded().map_err(NoFormula::NothingToExclude)?;
                if let Some(solution) = excluded {
                    cnf.exclude(solution.clone());
                }
                let size = cnf.size()?;
                Ok(TrialFormula::Ours { cnf, size, problem, excluded })
            }
            FormulaOrigin::Puzzle(problem, BenchEncoding::Users(encoder)) => {
                let excluded = problem.excluded().map_err(NoFormula::NothingToExclude)?;
                let formula = self.only_once(|| self.encode(encoder, &problem.puzzle, excluded))?;
                Ok(TrialFormula::FromEncoder { formula, problem, excluded })
            }
            FormulaOrigin::File(path) => {
                let formula =
                    self.only_once(|| match ForeignFormula::read(path, self.settings) {
                        Ok(formula) if formula.sha256 == self.id.puzzle_sha256 => Ok(formula),
                        Err(ForeignError::NoCopy(error)) => Err(NoFormula::Io(error.into())),
                        _ => Err(NoFormula::Changed),
                    })?;
                Ok(TrialFormula::Given(formula))
            }
        }
    }

    fn encode(
        &self,
        encoder: &UserEncoder,
        puzzle: &Puzzle,
        excluded: Option<&Solution>,
    ) -> Result<ForeignFormula, NoFormula> {
        let name = &encoder.name;
        let formula = encoder.encode(puzzle, self.settings).map_err(|error| match error {
            ConverterError::Io(error) => NoFormula::Io(error.into()),
            ConverterError::Failed(cause) => NoFormula::EncoderFault {
                status: RunStatus::Error,
                message: format!("encoder `{name}` failed: {cause}"),
            },
        })?;
        let Some(solution) = excluded else { return Ok(formula) };
        exclude(formula, puzzle, solution, self.settings).map_err(|cause| NoFormula::EncoderFault {
            status: RunStatus::Wrong,
            message: format!("encoder `{name}` is wrong: {cause}"),
        })
    }

    /// Calls `make` the first time, and from then on returns what it gave.
    fn only_once(
        &self,
        make: impl FnOnce() -> Result<ForeignFormula, NoFormula>,
    ) -> Result<&ForeignFormula, NoFormula> {
        self.foreign.get_or_init(make).as_ref().map_err(NoFormula::clone)
    }
}
