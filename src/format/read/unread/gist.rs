//! What some prose says about rules: which variants it names, and whether it has cells.

use super::everyday::{self, InProse};
use super::variant::Variant;
use super::words::{self, is_listed};

/// Words that speak of rules without naming one.
const WORDS_FOR_RULES: [&str; 4] = ["rule", "ruleset", "constraint", "variant"];

/// Words that may stand beside a variant's name and add nothing, as numbers and labels may.
const FILLERS: [&str; 13] = [
    "is", "puzzle", "grid", "game", "number", "nr", "the", "with", "and", "plus", "line", "dot",
    "move",
];

/// So many numbers after a name are the cells of a rule, as in `cage 7 (1,1) (1,2)`.
const MIN_NUMBERS_FOR_CELLS: usize = 3;

/// What one word is, or the few words of one name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phrase {
    /// A word such as `killer`, which names a variant wherever it stands.
    Name(Variant),
    /// A word such as `odd`, which names a variant only in context.
    AmbiguousName(Variant),
    /// A word such as `sum`, which names a rule only together with a cell.
    EverydayName,
    WordForRules,
    Sudoku,
    Number,
    Filler,
    Other,
}

impl Phrase {
    fn is_name(self) -> bool {
        matches!(self, Self::Name(_) | Self::AmbiguousName(_) | Self::EverydayName)
    }
}

/// What a text says about rules.
pub(super) struct Gist {
    /// The variants that the text names.
    pub variants: Vec<Variant>,
    /// It names a variant by more than an ambiguous word alone, such as `x` or `odd`.
    pub has_sure_name: bool,
    /// It has a word such as `rules`.
    pub speaks_of_rules: bool,
    /// It has no other words than names of variants, fillers and words such as `rules`.
    pub is_just_names: bool,
    /// It has a cell such as `r1c1`, or compares cells, as `A1 < A2` does.
    pub has_cell: bool,
    /// It has a rule's name and a cell.
    pub has_rule_on_cells: bool,
}

impl Gist {
    pub fn of(text: &str) -> Self {
        let phrases = phrases(&words::split(text));
        let is_sentence = phrases.contains(&Phrase::Other);
        let is_just_names = !is_sentence && !phrases.contains(&Phrase::EverydayName);
        let speaks_of_rules = phrases.contains(&Phrase::WordForRules);
        let has_name = phrases.iter().any(|phrase| phrase.is_name());

        let mut has_sure_name = false;
        let mut variants = Vec::new();
        for (index, &phrase) in phrases.iter().enumerate() {
            let (Phrase::Name(variant) | Phrase::AmbiguousName(variant)) = phrase else { continue };
            let is_sure = is_sure_name(&phrases, index);
            has_sure_name |= is_sure;
            if (is_sure || is_just_names) && !variants.contains(&variant) {
                variants.push(variant);
            }
        }

        // One word such as `A4` in a sentence is likelier a paper size or a label than a cell.
        let lettered_cells = words::count_lettered_cells(text);
        let has_lettered_cell = lettered_cells > 1 || (lettered_cells == 1 && !is_sentence);
        let compares_lettered_cells = lettered_cells > 1 && text.contains(['=', '<', '>']);
        let has_cell = words::has_cell(text) || compares_lettered_cells;

        let has_rule_on_cells = (has_name && (has_cell || has_lettered_cell))
            || (speaks_of_rules && has_cell)
            || is_name_and_numbers(&phrases, text);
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

fn phrases(mut words: &[String]) -> Vec<Phrase> {
    // The `c` that opens a comment is no word.
    if words.first().is_some_and(|word| word == "c") {
        words = &words[1..];
    }
    let mut phrases = Vec::new();
    while !words.is_empty() {
        let (phrase, length) = match name_at_start(words, &phrases) {
            Some(name) => name,
            None => (other_phrase(words), 1),
        };
        phrases.push(phrase);
        words = &words[length..];
    }
    phrases
}

/// The name of a rule or variant that these words start with, and how many of them it takes. `before`
/// has the phrases that precede them in the text.
fn name_at_start(words: &[String], before: &[Phrase]) -> Option<(Phrase, usize)> {
    let (variant, length) = Variant::at_start_of(words)?;
    let name = words[..length].concat();
    // X-wing is a way to solve, and `x` the name of a rule.
    if name == "x" && words.get(1).is_some_and(|next| is_listed(next, &["wing"])) {
        return None;
    }
    let phrase = match everyday::find(&name).map(|group| group.in_prose) {
        None => Phrase::Name(variant),
        Some(InProse::InContext) => Phrase::AmbiguousName(variant),
        Some(InProse::FirstAndWithCell) if !before.is_empty() => return None,
        Some(InProse::FirstAndWithCell | InProse::WithCell) => Phrase::EverydayName,
    };
    Some((phrase, length))
}

/// What the first of these words is, if it is no name.
fn other_phrase(words: &[String]) -> Phrase {
    let word = words[0].as_str();
    // `no. 3` numbers a puzzle, whereas `no diagonals` denies a rule.
    let is_number_sign = word == "no" && words.get(1).is_some_and(|next| words::is_number(next));
    if is_listed(word, &WORDS_FOR_RULES) {
        Phrase::WordForRules
    } else if word == "sudoku" {
        Phrase::Sudoku
    } else if words::is_number(word) {
        Phrase::Number
    } else if is_listed(word, &FILLERS) || words::is_label(word) || is_number_sign {
        Phrase::Filler
    } else {
        Phrase::Other
    }
}

/// Whether the name at this index would count even in a sentence. An ambiguous name does so only next to
/// `Sudoku` or to a plain name.
fn is_sure_name(phrases: &[Phrase], index: usize) -> bool {
    let with_neighbours = &phrases[index.saturating_sub(1)..phrases.len().min(index + 2)];
    with_neighbours.iter().any(|phrase| matches!(phrase, Phrase::Sudoku | Phrase::Name(_)))
}

/// Whether the text is a rule whose cells are written as numbers. A date is one number, not three.
fn is_name_and_numbers(phrases: &[Phrase], text: &str) -> bool {
    let [Phrase::Name(_), rest @ ..] = phrases else { return false };
    let has_digit = |piece: &&str| piece.contains(|c: char| c.is_ascii_digit());
    let numbers = text.split([' ', '\t', '(', '[']).filter(has_digit).count();
    rest.iter().all(|&phrase| phrase == Phrase::Number) && numbers >= MIN_NUMBERS_FOR_CELLS
}
