//! The ways in which solvers word a verdict.

use super::words::LineStart;

/// What a verdict line says, before any model has been read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SolverClaim {
    Sat,
    Unsat,
    Unknown,
}

/// The part of the output in which a verdict stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum VerdictSource {
    /// An `s` line.
    Competition,
    /// The head of MiniSat's result file.
    ResultFile,
    /// The end of MiniSat's log, which repeats the result file's verdict when both are there.
    Log,
    /// A `c` line, which counts only if no other verdict follows.
    Comment,
}

/// The verdict in a line of at most three words, if it is one.
pub(super) fn parse([first, second, third]: LineStart) -> Option<(SolverClaim, VerdictSource)> {
    let verdict = match (first, second, third) {
        (b"s", b"SATISFIABLE" | b"SAT", b"") => (SolverClaim::Sat, VerdictSource::Competition),
        (b"s", b"UNSATISFIABLE" | b"UNSAT", b"") => {
            (SolverClaim::Unsat, VerdictSource::Competition)
        }
        (b"s", b"UNKNOWN" | b"INDETERMINATE", b"") => {
            (SolverClaim::Unknown, VerdictSource::Competition)
        }
        // All that `picosat --all` prints when there is no model.
        (b"s", b"SOLUTIONS", b"0") => (SolverClaim::Unsat, VerdictSource::Competition),
        // How cadical gives up.
        (b"c", b"UNKNOWN", b"") => (SolverClaim::Unknown, VerdictSource::Comment),
        // How z3 gives up.
        (b"timeout" | b"unknown", b"", _) => (SolverClaim::Unknown, VerdictSource::Log),
        (b"SAT", b"", _) => (SolverClaim::Sat, VerdictSource::ResultFile),
        (b"UNSAT", b"", _) => (SolverClaim::Unsat, VerdictSource::ResultFile),
        (b"INDET", b"", _) => (SolverClaim::Unknown, VerdictSource::ResultFile),
        (b"SATISFIABLE", b"", _) => (SolverClaim::Sat, VerdictSource::Log),
        (b"UNSATISFIABLE", b"", _) => (SolverClaim::Unsat, VerdictSource::Log),
        (b"INDETERMINATE", b"", _) => (SolverClaim::Unknown, VerdictSource::Log),
        _ => return None,
    };
    Some(verdict)
}
