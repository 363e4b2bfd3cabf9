//! What some prose says about rules: which variants it names, and whether it has cells.

use super::variant::Variant;
use super::words;

/// Words that speak of rules without naming one.
const WORDS_FOR_RULES: [&str; 4] = ["rule", "ruleset", "constraint", "variant"];

/// Words that may stand beside a variant's name and add nothing, as numbers and labels may.
const FILLERS: [&str; 13] = [
    "is", "puzzle", "grid", "game", "number", "nr", "the", "with", "and", "plus", "line", "dot",
    "move",
];

/// Names of variants that are also everyday words: `Clone Sudoku` is a variant, and `git clone` is not.
const AMBIGUOUS_NAMES: [&str; 5] = ["x", "odd", "even", "clone", "chess"];

/// Names of our rules that are everyday words, and no names of variants. Only a cell makes them rules.
const EVERYDAY_NAMES: [&str; 12] = [
    "sum",
    "v",
    "minimum",
    "maximum",
    "between",
    "clause",
    "distinct",
    "difference",
    "ratio",
    "sequence",
    "linear",
    "region",
];

/// Names of our rules that also occur in hints, as in `naked pair r1c1 and r1c2`. They need a cell,
/// and have to open the text.
const NAMES_IN_HINTS: [&str; 5] = ["and", "or", "pair", "candidate", "contain"];

/// So many numbers after a name are the cells of a rule, as in `cage 7 (1,1) (1,2)`.
const MIN_NUMBERS_FOR_CELLS: usize = 3;

/// What one word is, or the few words of one name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Term {
    Name(Variant),
    AmbiguousName(Variant),
    EverydayName,
    WordForRules,
    Sudoku,
    Number,
    Filler,
    Other,
}

pub(super) struct Gist {
    /// Those that it names.
    pub variants: Vec<Variant>,
    /// One of them is named by more than an ambiguous word alone, such as `x` or `odd`.
    pub has_sure_name: bool,
    /// It has a word such as `rules`.
    pub speaks_of_rules: bool,
    /// It has no other words than names of variants, fillers and words such as `rules`.
    pub is_just_names: bool,
    pub has_cell: bool,
    /// It has a rule's name and a cell.
    pub has_rule_on_cells: bool,
}

impl Gist {
    pub fn of(text: &str) -> Self {
        let terms = terms(&words::split(text));
        let is_just_names = !terms.contains(&Term::Other) && !terms.contains(&Term::EverydayName);
        let variants = named_variants(&terms, is_just_names);
        let has_sure_name = !named_variants(&terms, false).is_empty();
        let speaks_of_rules = terms.contains(&Term::WordForRules);
        let has_name = terms.iter().any(|term| term.is_name());

        // One word such as `A4` in a sentence is likelier a paper size or a label than a cell.
        let lettered_cells = words::count_lettered_cells(text);
        let is_sentence = terms.contains(&Term::Other);
        let has_lettered_cell = lettered_cells > 1 || lettered_cells == 1 && !is_sentence;
        let compares_lettered_cells = lettered_cells > 1 && text.contains(['=', '<', '>']);
        let has_cell = words::has_cell(text) || compares_lettered_cells;

        let has_rule_on_cells = (has_name || speaks_of_rules) && has_cell
            || has_name && has_lettered_cell
            || is_name_and_numbers(&terms, text);
        Self {
            variants,
            has_sure_name,
            speaks_of_rules,
            is_just_names,
            has_cell,
            has_rule_on_cells,
        }
    }
}

impl Term {
    fn is_name(self) -> bool {
        matches!(self, Self::Name(_) | Self::AmbiguousName(_) | Self::EverydayName)
    }
}

pub(super) fn is_listed(word: &str, list: &[&str]) -> bool {
    list.contains(&word) || word.strip_suffix('s').is_some_and(|singular| list.contains(&singular))
}

fn terms(mut words: &[String]) -> Vec<Term> {
    // The mark of a comment is no word.
    if words.first().is_some_and(|word| word == "c") {
        words = &words[1..];
    }
    let mut terms = Vec::new();
    while !words.is_empty() {
        let name = name_at_start(words, terms.is_empty());
        let (term, length) = name.unwrap_or_else(|| (other_term(words), 1));
        terms.push(term);
        words = &words[length..];
    }
    terms
}

/// The name of a rule or variant that these words start with, and how many of them it takes.
fn name_at_start(words: &[String], opens_text: bool) -> Option<(Term, usize)> {
    let (variant, length) = Variant::at_start_of(words)?;
    let name = words[..length].concat();
    // X-wing is a way to solve, and `x` the name of a rule.
    let is_x_wing = name == "x" && words.get(1).is_some_and(|next| is_listed(next, &["wing"]));
    let is_in_hints = is_listed(&name, &NAMES_IN_HINTS);
    if is_x_wing || is_in_hints && !opens_text {
        return None;
    }
    let term = if is_in_hints || is_listed(&name, &EVERYDAY_NAMES) {
        Term::EverydayName
    } else if is_listed(&name, &AMBIGUOUS_NAMES) {
        Term::AmbiguousName(variant)
    } else {
        Term::Name(variant)
    };
    Some((term, length))
}

/// What the first of these words is, if it is no name.
fn other_term(words: &[String]) -> Term {
    let word = words[0].as_str();
    // `no. 3` numbers a puzzle, whereas `no diagonals` denies a rule.
    let is_number_sign = word == "no" && words.get(1).is_some_and(|next| words::is_number(next));
    if is_listed(word, &WORDS_FOR_RULES) {
        Term::WordForRules
    } else if word == "sudoku" {
        Term::Sudoku
    } else if words::is_number(word) {
        Term::Number
    } else if is_listed(word, &FILLERS) || words::is_label(word) || is_number_sign {
        Term::Filler
    } else {
        Term::Other
    }
}

/// In a sentence, an ambiguous name counts only next to `Sudoku` or to a plain name.
fn named_variants(terms: &[Term], is_just_names: bool) -> Vec<Variant> {
    let vouches = |term: &Term| matches!(term, Term::Sudoku | Term::Name(_));
    let mut variants = Vec::new();
    for (place, &term) in terms.iter().enumerate() {
        let around = &terms[place.saturating_sub(1)..terms.len().min(place + 2)];
        let variant = match term {
            Term::Name(variant) => variant,
            Term::AmbiguousName(variant) if is_just_names || around.iter().any(vouches) => variant,
            _ => continue,
        };
        if !variants.contains(&variant) {
            variants.push(variant);
        }
    }
    variants
}

/// Whether the text is a rule whose cells are written as numbers. A date is one number, not three.
fn is_name_and_numbers(terms: &[Term], text: &str) -> bool {
    let [Term::Name(_), rest @ ..] = terms else { return false };
    let has_digit = |piece: &&str| piece.contains(|c: char| c.is_ascii_digit());
    let numbers = text.split([' ', '\t', '(', '[']).filter(has_digit).count();
    rest.iter().all(|&term| term == Term::Number) && numbers >= MIN_NUMBERS_FOR_CELLS
}
