//! The columns and keys of our own CSV and JSON output, by which a later command knows them again.
//!
//! A row of our CSV has the [`COMMON_COLUMNS`], then `count` and `complete`, then any number of whole
//! [`RESULT_SETS`], and then the user's fields. So the user's fields start at the first column that
//! begins no whole set: `grade` alone is the user's, and `grade,score,depth,givens` is ours. If the
//! user's fields would begin with a whole set, the writer puts a prefix on the first of them.

/// Every record of our output has these, in both formats.
pub(crate) const COMMON_COLUMNS: [&str; 7] =
    ["source", "index", "box", "puzzle", "status", "solver", "solutions"];

/// Goes before the name of a user's column that could be taken for one of ours.
pub(crate) const INPUT_PREFIX: &str = "input";

/// The results for which our CSV always has columns, even if the command does not give them.
const SETS_IN_EVERY_CSV: [ResultSet; 2] = [
    &[("solutions", Spelling::Grids)],
    &[("count", Spelling::Literal), ("complete", Spelling::Literal)],
];

/// The values of each solution's extra cells. Only JSON has them, and only if the board has such cells.
pub(super) const EXTRA_CELLS: ResultName =
    ResultName { name: "extra", set: "solutions", place: 1, spelling: Spelling::Grids };

/// All other results. A command gives a whole set, in this order, or none of it.
const RESULT_SETS: [ResultSet; 6] = [
    &[("certified", Spelling::Literal)],
    &[("candidates", Spelling::Text)],
    &[("redundant", Spelling::Cells), ("redundant_rules", Spelling::Rules)],
    &[("repair", Spelling::Choices)],
    &[
        ("grade", Spelling::Text),
        ("score", Spelling::Literal),
        ("depth", Spelling::Literal),
        ("givens", Spelling::Literal),
    ],
    &[("canonical", Spelling::Text)],
];

/// The names of results that are given together, each with its spelling.
type ResultSet = &'static [(&'static str, Spelling)];

/// How a result is written in JSON, and how in CSV.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    /// A string, and the same text.
    Text,
    /// A number, `true` or `false`, alike in both.
    Literal,
    /// A list of lines, and the lines with spaces between them.
    Grids,
    /// `["r1c1","r2c2"]` and `r1c1 r2c2`. An empty list is `none`.
    Cells,
    /// A list of rules, and the rules with semicolons between them.
    Rules,
    /// A list of objects with `cells`, and `r1c1 r2c2` for two choices or `r1c1+r2c2` for one.
    Choices,
}

/// One of the results in our output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ResultName {
    pub name: &'static str,
    /// The first name in its set, such as `count` for `complete`.
    pub set: &'static str,
    /// Its place in that set, from 0.
    pub place: usize,
    pub(super) spelling: Spelling,
}

fn names_in(set: ResultSet) -> impl Iterator<Item = ResultName> {
    let (first, _) = set[0];
    let numbered = set.iter().enumerate();
    numbered.map(move |(place, &(name, spelling))| ResultName { name, set: first, place, spelling })
}

/// `solutions`, `count` and `complete`.
pub(super) fn results_in_every_csv() -> impl Iterator<Item = ResultName> {
    SETS_IN_EVERY_CSV.into_iter().flat_map(names_in)
}

/// The results of the whole sets with which these CSV columns begin, in the columns' order.
pub(crate) fn leading_results(columns: &[&str]) -> Vec<ResultName> {
    let mut results = Vec::new();
    loop {
        let rest = &columns[results.len()..];
        let comes_next = |set: &ResultSet| {
            set.len() <= rest.len() && set.iter().zip(rest).all(|(&(name, _), &next)| name == next)
        };
        match RESULT_SETS.into_iter().find(comes_next) {
            Some(set) => results.extend(names_in(set)),
            None => return results,
        }
    }
}

/// The results of the whole sets among these JSON keys, whose order means nothing.
pub(super) fn results_among(keys: &[&str]) -> Vec<ResultName> {
    let is_whole = |set: &ResultSet| set.iter().all(|(name, _)| keys.contains(name));
    RESULT_SETS.into_iter().filter(is_whole).flat_map(names_in).collect()
}
