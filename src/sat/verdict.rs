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

/// What a line of these two words says. `second` is empty if there is only one.
pub(super) fn verdict(first: &[u8], second: &[u8]) -> Option<(Verdict, Place)> {
    Some(match (first, second) {
        (b"s", b"SATISFIABLE" | b"SAT") => (Verdict::Sat, Place::Competition),
        (b"s", b"UNSATISFIABLE" | b"UNSAT") => (Verdict::Unsat, Place::Competition),
        (b"s", b"UNKNOWN" | b"INDETERMINATE") => (Verdict::Unknown, Place::Competition),
        // How cadical and z3 give up.
        (b"c", b"UNKNOWN") | (b"timeout" | b"unknown", b"") => (Verdict::Unknown, Place::Log),
        (b"SAT", b"") => (Verdict::Sat, Place::ResultFile),
        (b"UNSAT", b"") => (Verdict::Unsat, Place::ResultFile),
        (b"INDET", b"") => (Verdict::Unknown, Place::ResultFile),
        (b"SATISFIABLE", b"") => (Verdict::Sat, Place::Log),
        (b"UNSATISFIABLE", b"") => (Verdict::Unsat, Place::Log),
        (b"INDETERMINATE", b"") => (Verdict::Unknown, Place::Log),
        _ => return None,
    })
}
