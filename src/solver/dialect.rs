//! What differs between solvers. To teach the tools another one, add a row.

/// How to call one known program.
#[derive(Debug)]
pub(crate) struct Dialect {
    pub name: &'static str,
    /// Flags without which it does not read DIMACS.
    pub required: &'static [&'static str],
    /// Whether it prints its model only to a file named after the formula's.
    pub result_file: bool,
    /// Flags that drop its log.
    pub quiet: &'static [&'static str],
}

const PLAIN: Dialect = Dialect { name: "", required: &[], result_file: false, quiet: &[] };

/// Any other program: it gets the formula's file and no flags.
pub(super) static UNKNOWN: Dialect = PLAIN;

/// In order of preference.
pub(crate) static DIALECTS: [Dialect; 7] = [
    Dialect { name: "kissat", quiet: &["-q"], ..PLAIN },
    Dialect { name: "cadical", quiet: &["-q"], ..PLAIN },
    Dialect { name: "minisat", result_file: true, quiet: &["-verb=0"], ..PLAIN },
    Dialect { name: "picosat", ..PLAIN },
    Dialect { name: "cryptominisat5", quiet: &["--verb", "0"], ..PLAIN },
    Dialect { name: "clasp", quiet: &["--verbose=0"], ..PLAIN },
    Dialect { name: "z3", required: &["-dimacs"], ..PLAIN },
];
