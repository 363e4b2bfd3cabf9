//! What is said of one formula: a status, a message and perhaps a grid.

use crate::cli::exit::Exit;
use crate::encode::StatedNumbering;
use crate::explain::audit::{Audit, AuditOutcome, ForbiddenSolution, StrayModel, TRIED_GRIDS};
use crate::grid::{Clash, Puzzle, Shape, Solution};
use crate::solver::SearchError;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AuditStatus {
    Equivalent,
    Sound,
    TooWeak,
    TooStrong,
    Invalid,
    Unknown,
}

impl AuditStatus {
    pub fn name(self) -> &'static str {
        match self {
            Self::Equivalent => "equivalent",
            Self::Sound => "sound",
            Self::TooWeak => "too-weak",
            Self::TooStrong => "too-strong",
            Self::Invalid => "invalid",
            Self::Unknown => "unknown",
        }
    }

    pub fn exit(self) -> Exit {
        match self {
            Self::Equivalent | Self::Sound => Exit::Yes,
            Self::TooWeak | Self::TooStrong => Exit::No,
            Self::Invalid => Exit::BadInput,
            Self::Unknown => Exit::Undecided,
        }
    }

    pub fn is_pass(self) -> bool {
        self.exit() == Exit::Yes
    }
}

pub(super) struct Judgement {
    pub status: AuditStatus,
    pub message: String,
    /// The shape of the grid that the formula was held against. `None` if it could not be judged.
    pub shape: Option<Shape>,
    /// The numbering in which it was read. `None` if it could not be judged.
    pub numbering: Option<StatedNumbering>,
    pub counterexample: Option<Puzzle>,
    pub clashing_givens: Option<Clash>,
}

impl Judgement {
    pub fn of(audit: Audit, puzzle: &Puzzle, numbering: &StatedNumbering) -> Self {
        let (status, message, counterexample) = match audit.outcome {
            AuditOutcome::Equivalent => {
                (AuditStatus::Equivalent, "its models are exactly the solutions".into(), None)
            }
            AuditOutcome::Sound => {
                let message = format!(
                    "every model is a solution; it has helper variables, so the converse was only \
                     tried, on {TRIED_GRIDS} grids"
                );
                (AuditStatus::Sound, message, None)
            }
            AuditOutcome::TooWeak(StrayModel { grid, cause }) => {
                (AuditStatus::TooWeak, format!("it has a model in which {cause}"), Some(grid))
            }
            AuditOutcome::TooStrong(ForbiddenSolution { solution, line, clause_in_words }) => {
                let message =
                    format!("the clause in line {line} forbids a solution: {clause_in_words}");
                (AuditStatus::TooStrong, message, Some(filled_in(puzzle, &solution)))
            }
        };
        let mut judgement = Self {
            status,
            message,
            shape: Some(puzzle.shape()),
            numbering: Some(numbering.clone()),
            counterexample,
            clashing_givens: audit.clash,
        };
        if audit.givens_set_aside > 0 {
            judgement.mention_givens(audit.givens_set_aside);
        }
        judgement
    }

    fn mention_givens(&mut self, set_aside: usize) {
        let givens = if set_aside == 1 { "given" } else { "givens" };
        self.message = format!("with {set_aside} {givens} set aside, {}", self.message);
        if !self.status.is_pass() {
            self.message += "; if the clauses rely on the givens, name --puzzle";
        }
    }

    /// For a formula that could not be judged.
    pub fn failed(error: &anyhow::Error) -> Self {
        let search_exit = error.downcast_ref::<SearchError>().map(Exit::from);
        let status = match search_exit {
            Some(Exit::Undecided) => AuditStatus::Unknown,
            _ => AuditStatus::Invalid,
        };
        Self {
            status,
            message: format!("{error:#}"),
            shape: None,
            numbering: None,
            counterexample: None,
            clashing_givens: None,
        }
    }
}

fn filled_in(puzzle: &Puzzle, solution: &Solution) -> Puzzle {
    let mut grid = puzzle.clone();
    for cell in puzzle.board().cells() {
        grid.place(cell, solution.at(cell));
    }
    grid
}
