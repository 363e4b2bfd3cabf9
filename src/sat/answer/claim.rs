//! The ways in which solvers word a verdict.

/// What a verdict line says, before any model has been read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Claim {
    Sat,
    Unsat,
    Unknown,
}

/// Where a verdict stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// An `s` line.
    Competition,
    /// The head of MiniSat's result file.
    ResultFile,
    /// The end of MiniSat's log, which repeats the result file's verdict when both are there.
    Log,
    /// A `c` line, which counts only if no other verdict follows.
    Comment,
}

/// What a line of these words says. Missing words are empty.
pub(super) fn claim([first, second, third]: [&[u8]; 3]) -> Option<(Claim, Place)> {
    Some(match (first, second, third) {
        (b"s", b"SATISFIABLE" | b"SAT", b"") => (Claim::Sat, Place::Competition),
        (b"s", b"UNSATISFIABLE" | b"UNSAT", b"") => (Claim::Unsat, Place::Competition),
        (b"s", b"UNKNOWN" | b"INDETERMINATE", b"") => (Claim::Unknown, Place::Competition),
        // All that `picosat --all` prints when there is no model.
        (b"s", b"SOLUTIONS", b"0") => (Claim::Unsat, Place::Competition),
        // How cadical gives up.
        (b"c", b"UNKNOWN", b"") => (Claim::Unknown, Place::Comment),
        // How z3 gives up.
        (b"timeout" | b"unknown", b"", _) => (Claim::Unknown, Place::Log),
        (b"SAT", b"", _) => (Claim::Sat, Place::ResultFile),
        (b"UNSAT", b"", _) => (Claim::Unsat, Place::ResultFile),
        (b"INDET", b"", _) => (Claim::Unknown, Place::ResultFile),
        (b"SATISFIABLE", b"", _) => (Claim::Sat, Place::Log),
        (b"UNSATISFIABLE", b"", _) => (Claim::Unsat, Place::Log),
        (b"INDETERMINATE", b"", _) => (Claim::Unknown, Place::Log),
        _ => return None,
    })
}
