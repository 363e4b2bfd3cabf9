//! The flags or the command that would help after a refusal or a "no".

use std::fmt::Display;

use super::input;
use super::printer::OutputFormat;
use super::printout::Status;
use crate::encode::{Amo, EncodeOptions, Encoding};
use crate::format::Record;
use crate::grid::Puzzle;
use crate::sat::TooLarge;

/// Why this puzzle cannot be written in this format, if it would read back as another puzzle.
pub(super) fn loss_in(format: OutputFormat, puzzle: &Puzzle) -> Option<String> {
    if puzzle.is_usual() {
        None
    } else if !puzzle.board().is_classic() {
        loss_of("board and values", format)
    } else if puzzle.is_classic() {
        loss_of(format_args!("{} boxes", puzzle.shape()), format)
    } else {
        loss_of_rules_in(format)
    }
}

/// Why no puzzle with variant rules can be written in this format, if none can.
pub(super) fn loss_of_rules_in(format: OutputFormat) -> Option<String> {
    loss_of("rules", format)
}

fn loss_of(lost: impl Display, format: OutputFormat) -> Option<String> {
    let holds_only_cells = matches!(format, OutputFormat::Line | OutputFormat::Csv);
    holds_only_cells
        .then(|| format!("this format would lose the puzzle's {lost}; use --format grid"))
}

/// The refusal of a formula, with the flags that would help.
pub(super) fn explain_too_large(error: &TooLarge, options: EncodeOptions) -> String {
    explain_too_large_with(error, options, None)
}

/// The same for a command that may have a flag of its own that would help.
pub(super) fn explain_too_large_with(
    error: &TooLarge,
    options: EncodeOptions,
    own_flag: Option<&str>,
) -> String {
    let mut remedies = Vec::new();
    if options.encoding != Encoding::Reduced {
        remedies.push("--encoding reduced");
    }
    if options.amo == Some(Amo::Pairwise) {
        remedies.push("--amo auto");
    }
    remedies.extend(own_flag);
    if matches!(error, TooLarge::Clauses(_)) {
        remedies.push("a higher --max-clauses");
    }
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
        Status::Unsolvable if puzzle.has_variant_rules() => ("repair", "what is to blame"),
        Status::Unsolvable if puzzle.given_cells().next().is_some() => {
            ("repair", "which givens are to blame")
        }
        Status::Multiple => ("candidates", "every cell that can vary"),
        _ => return None,
    };
    let is_stream = input::is_descriptor(&record.path);
    let file = if is_stream { "FILE".into() } else { record.path.to_string_lossy() };
    let words = flags.iter().map(String::as_str).chain([&*file]);
    Some(format!("`sudoku-explain {subcommand} {}` shows {shows}", shell_words::join(words)))
}
