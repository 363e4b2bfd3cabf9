//! The flags or the command that would help after a refusal or a "no".

use super::input;
use super::printer::OutputFormat;
use super::printout::Status;
use crate::encode::{Amo, EncodeOptions, Encoding};
use crate::format::Record;
use crate::grid::Puzzle;
use crate::sat::TooLarge;

/// Why a puzzle cannot be written in this format, if it would read back as another.
pub(super) fn loss_in(format: OutputFormat, puzzle: &Puzzle, gets_rules: bool) -> Option<String> {
    if puzzle.is_usual() && !gets_rules || !matches!(format, OutputFormat::Line | OutputFormat::Csv)
    {
        return None;
    }
    let lost = if puzzle.is_classic() && !gets_rules {
        format!("{} boxes", puzzle.shape())
    } else {
        "rules".into()
    };
    Some(format!("this format would lose the puzzle's {lost}; use --format grid"))
}

/// The refusal of a formula, with the flags that would help. `may_compact` says whether
/// `--compact` is one that could be added.
pub(super) fn explain_too_large(
    error: &TooLarge,
    options: EncodeOptions,
    may_compact: bool,
) -> String {
    let remedies = [
        (options.encoding != Encoding::Reduced, "--encoding reduced"),
        (options.amo == Some(Amo::Pairwise), "--amo auto"),
        (may_compact, "--compact"),
        (matches!(error, TooLarge::Clauses(_)), "a higher --max-clauses"),
    ];
    let remedies: Vec<_> =
        remedies.iter().filter(|(helps, _)| *helps).map(|(_, flag)| *flag).collect();
    if remedies.is_empty() {
        error.to_string()
    } else {
        format!("{error}; try {}", remedies.join(", or "))
    }
}

/// The `sudoku-explain` command that says why `run` gave this status under these flags.
pub(super) fn explaining_command(
    record: &Record,
    status: Status,
    flags: &[String],
) -> Option<String> {
    let puzzle = record.puzzle()?;
    let (subcommand, shows) = match status {
        Status::Unsolvable if !puzzle.is_classic() => ("repair", "what is to blame"),
        Status::Unsolvable if puzzle.given_cells().next().is_some() => {
            ("repair", "which givens are to blame")
        }
        Status::Multiple => ("candidates", "every cell that can vary"),
        _ => return None,
    };
    let file = if input::is_descriptor(&record.path) {
        "FILE".into()
    } else {
        record.path.to_string_lossy()
    };
    let words = flags.iter().map(String::as_str).chain([&*file]);
    Some(format!("`sudoku-explain {subcommand} {}` shows {shows}", shell_words::join(words)))
}
