//! The ways in which solvers word a verdict.

use super::words::LineStart;

/// What a verdict line says, before any model has been read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Claim {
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
pub(super) fn parse([first, second, third]: LineStart) -> Option<(Claim, VerdictSource)> {
    let verdict = match (first, second, third) {
        (b"s", b"SATISFIABLE" | b"SAT", b"") => (Claim::Sat, VerdictSource::Competition),
        (b"s", b"UNSATISFIABLE" | b"UNSAT", b"") => (Claim::Unsat, VerdictSource::Competition),
        (b"s", b"UNKNOWN" | b"INDETERMINATE", b"") => (Claim::Unknown, VerdictSource::Competition),
        // All that `picosat --all` prints when there is no model.
        (b"s", b"SOLUTIONS", b"0") => (Claim::Unsat, VerdictSource::Competition),
        // How cadical gives up.
        (b"c", b"UNKNOWN", b"") => (Claim::Unknown, VerdictSource::Comment),
        // How z3 gives up.
        (b"timeout" | b"unknown", b"", _) => (Claim::Unknown, VerdictSource::Log),
        (b"SAT", b"", _) => (Claim::Sat, VerdictSource::ResultFile),
        (b"UNSAT", b"", _) => (Claim::Unsat, VerdictSource::ResultFile),
        (b"INDET", b"", _) => (Claim::Unknown, VerdictSource::ResultFile),
        (b"SATISFIABLE", b"", _) => (Claim::Sat, VerdictSource::Log),
        (b"UNSATISFIABLE", b"", _) => (Claim::Unsat, VerdictSource::Log),
        (b"INDETERMINATE", b"", _) => (Claim::Unknown, VerdictSource::Log),
        _ => return None,
    };
    Some(verdict)
}
