//! The formats in which variant puzzles are passed around. Each is turned into rule lines.

mod forum;
pub(super) mod fpuzzles;
mod link;
mod lz_string;

use super::entry::Entry;
use super::error::Cause;
use super::event::Record;
use super::options::ReadOptions;
use crate::grid::{Puzzle, Rule};
pub(super) use forum::is_map;

/// `None` if the line is in none of these formats.
pub(super) fn in_line(line: usize, text: &str, options: &ReadOptions) -> Option<Record> {
    // Most lines are digits and dots, and then can only be a jigsaw.
    if !text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b' ' | b',')) {
        let linked = link::read(text).map(|json| fpuzzles::read(&json?));
        let killer = || Some(forum::killer(text)?.map(|puzzle| (puzzle, None)));
        if let Some(found) =
            linked.or_else(killer).or_else(|| forum::refusal(text, options).map(Err))
        {
            return Some(record(found, line, options));
        }
    }
    forum::jigsaw(line, text, options).map(Record::from)
}

/// Why a line of plain text states a rule in a way that is not read, if it does.
pub(super) fn stray_rule(text: &str) -> Option<Cause> {
    if Rule::on_line(text).is_some_and(Rule::looks_like_one) {
        return Some(Cause::StrayRule);
    }
    // With boxes, a line of a drawing is a top (┌), a bottom (└) or a middle (├). One that is two of
    // these at once draws a jigsaw.
    let (is_straight, turns_down, turns_up) = (['├', '┤'], ['┌', '┐'], ['└', '┘']);
    let kinds =
        [is_straight, turns_down, turns_up].into_iter().filter(|marks| text.contains(*marks));
    (!text.is_ascii() && kinds.count() > 1).then_some(Cause::DrawnRegions)
}

/// Whether a column or key of this name is likely to hold variant rules.
pub(super) fn names_rules(name: &str) -> bool {
    let name = name.trim().to_lowercase();
    let nouns = ["rule", "region", "cage", "constraint", "jigsaw", "diagonal", "killer", "thermo"];
    nouns.contains(&name.trim_end_matches('s')) || fpuzzles::is_rule_key(&name)
}

/// Whether the word `rule` stands before another, as it would in a rule that is mistyped or misplaced.
pub(super) fn mentions_rule(text: &str) -> bool {
    let words = || text.split([' ', '\t', ',', ';', ':']).filter(|word| !word.is_empty());
    let starts_rule = |(first, next): (&str, &str)| {
        first.eq_ignore_ascii_case("rule") && next.starts_with(char::is_alphabetic)
    };
    text.contains(['u', 'U']) && words().zip(words().skip(1)).any(starts_rule)
}

/// Whether the line is a link to a puzzle that cannot be read, which may also be the source of the
/// grid below it.
pub(super) fn is_unreadable_link(text: &str) -> bool {
    text.contains('/') && link::refusal(text).is_some()
}

/// Whether the line holds a link, in which `%` and `//` start no comment.
pub(super) fn has_link(text: &str) -> bool {
    link::data(text).is_some()
}

/// The record of a puzzle that states its own shape, and perhaps comes with a warning.
pub(super) fn record(
    found: Result<(Puzzle, Option<Cause>), Cause>,
    line: usize,
    options: &ReadOptions,
) -> Record {
    let checked = found.and_then(|(puzzle, warning)| match (puzzle.shape(), options.side()) {
        (shape, Some(expected)) if expected != shape.side() => {
            Err(Cause::OtherSide { found: shape.side(), expected })
        }
        (shape, _) if options.shape.is_some_and(|stated| stated != shape) => {
            Err(Cause::OwnShape(shape))
        }
        _ => Ok((puzzle, warning)),
    });
    match checked {
        Err(cause) => Err(cause.on_line(line)).into(),
        Ok((puzzle, warning)) => {
            let symbols = options.symbols.clone().unwrap_or_default();
            let entry = Entry { puzzle, line, symbols, on_one_line: true, shape_assumed: false };
            Record { warning: warning.map(|cause| cause.at(line).into()), ..Ok(entry).into() }
        }
    }
}
