//! What differs between solvers. To teach the tools another one, add a row.

/// How to call one known program.
#[derive(Debug)]
pub(crate) struct Dialect {
    pub name: &'static str,
    /// Flags without which it does not read DIMACS or print a model.
    pub required: &'static [&'static str],
    /// Whether it prints its model only to a file, whose name follows the formula's.
    pub result_file: bool,
    /// Flags that drop its log.
    pub quiet: &'static [&'static str],
    /// Flags that turn off preprocessing, which on a small formula costs more than it saves.
    pub plain: &'static [&'static str],
    /// More tuning for small formulas, set in the environment: a version that lacks one of these
    /// options ignores the variable, whereas it would refuse the flag.
    pub plain_env: &'static [(&'static str, &'static str)],
    /// Flags without which it does not print its number of conflicts.
    pub statistics: &'static [&'static str],
    /// Its arguments in place of `{cnf}` when it is to write a proof. Empty if it writes none that
    /// checkers accept.
    pub proof: &'static [&'static str],
    /// The flag that prints its version.
    pub version: Option<&'static str>,
}

/// What a row has for each field that it does not name.
const DEFAULTS: Dialect = Dialect {
    name: "",
    required: &[],
    result_file: false,
    quiet: &[],
    plain: &[],
    plain_env: &[],
    statistics: &[],
    proof: &[],
    version: Some("--version"),
};

const PROOF_AFTER_FORMULA: &[&str] = &["{cnf}", "{proof}"];

/// Any other program: it gets the formula's file and no flags.
pub(super) static UNKNOWN: Dialect = Dialect { version: None, ..DEFAULTS };

/// The builtin solver as a program.
pub(super) static OUR_OWN: Dialect =
    Dialect { proof: PROOF_AFTER_FORMULA, version: None, ..DEFAULTS };

/// The known programs, in order of preference.
pub(crate) static DIALECTS: [Dialect; 10] = [
    Dialect {
        name: "kissat",
        proof: PROOF_AFTER_FORMULA,
        quiet: &["-q"],
        plain: &["--plain"],
        ..DEFAULTS
    },
    Dialect {
        name: "cadical",
        proof: PROOF_AFTER_FORMULA,
        quiet: &["-q"],
        plain: &["--plain"],
        plain_env: &[
            ("CADICAL_STABILIZEONLY", "1"),
            ("CADICAL_EAGERSUBSUME", "0"),
            ("CADICAL_LUCKY", "0"),
        ],
        ..DEFAULTS
    },
    Dialect {
        name: "minisat",
        result_file: true,
        quiet: &["-verb=0"],
        plain: &["-no-pre"],
        version: None,
        ..DEFAULTS
    },
    Dialect {
        name: "picosat",
        proof: &["-R", "{proof}", "{cnf}"],
        statistics: &["-v"],
        plain: &["--plain"],
        ..DEFAULTS
    },
    Dialect {
        name: "cryptominisat5",
        proof: PROOF_AFTER_FORMULA,
        quiet: &["--verb", "0"],
        ..DEFAULTS
    },
    Dialect {
        name: "clasp",
        statistics: &["--stats"],
        quiet: &["--verbose=0"],
        plain: &["--sat-prepro=no"],
        ..DEFAULTS
    },
    Dialect { name: "z3", statistics: &["-st"], required: &["-dimacs"], ..DEFAULTS },
    Dialect {
        name: "glucose",
        proof: &["-certified", "-certified-output={proof}", "{cnf}"],
        required: &["-model"],
        quiet: &["-verb=0"],
        plain: &["-no-pre"],
        version: None,
        ..DEFAULTS
    },
    Dialect { name: "lingeling", quiet: &["-q"], ..DEFAULTS },
    Dialect { name: "gimsatul", proof: PROOF_AFTER_FORMULA, quiet: &["-q"], ..DEFAULTS },
];
