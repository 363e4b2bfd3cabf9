//! The ways in which solvers word a verdict.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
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
}

/// What a line of these words says. Missing words are empty.
pub(super) fn verdict([first, second, third]: [&[u8]; 3]) -> Option<(Verdict, Place)> {
    Some(match (first, second, third) {
        (b"s", b"SATISFIABLE" | b"SAT", b"") => (Verdict::Sat, Place::Competition),
        (b"s", b"UNSATISFIABLE" | b"UNSAT", b"") => (Verdict::Unsat, Place::Competition),
        (b"s", b"UNKNOWN" | b"INDETERMINATE", b"") => (Verdict::Unknown, Place::Competition),
        // All that `picosat --all` prints when there is no model.
        (b"s", b"SOLUTIONS", b"0") => (Verdict::Unsat, Place::Competition),
        // How cadical and z3 give up.
        (b"c", b"UNKNOWN", b"") | (b"timeout" | b"unknown", b"", _) => {
            (Verdict::Unknown, Place::Log)
        }
        (b"SAT", b"", _) => (Verdict::Sat, Place::ResultFile),
        (b"UNSAT", b"", _) => (Verdict::Unsat, Place::ResultFile),
        (b"INDET", b"", _) => (Verdict::Unknown, Place::ResultFile),
        (b"SATISFIABLE", b"", _) => (Verdict::Sat, Place::Log),
        (b"UNSATISFIABLE", b"", _) => (Verdict::Unsat, Place::Log),
        (b"INDETERMINATE", b"", _) => (Verdict::Unknown, Place::Log),
        _ => return None,
    })
}
