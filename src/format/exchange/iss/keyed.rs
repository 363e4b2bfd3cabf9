//! The items of ISS that have a key, which packs a truth table, a pattern or an automaton, and then the
//! lines to which that applies. Each line is a constraint of its own.

use super::keys;
use super::reader::{ItemReader, MAX_BYTES, too_large};
use crate::format::exchange::error::ExchangeError;
use crate::format::exchange::rule_list::cell_name;

pub(super) const TYPES: [&str; 6] = ["Pair", "PairX", "Binary", "BinaryX", "Regex", "NFA"];

/// Adds a rule for each line in `arguments`, which are those after the key.
pub(super) fn read(
    reader: &mut ItemReader,
    key: &str,
    arguments: &[&str],
) -> Result<(), ExchangeError> {
    let item = reader.item;
    let board = &reader.layout.board;
    let (name, key_words) = match item.kind {
        "Regex" => ("regex", keys::pattern(key).map(|pattern| vec![pattern])),
        "NFA" => ("automaton", keys::automaton(key, board)),
        "Pair" | "Binary" => ("pair", keys::table(item.kind, key, board)),
        _ => ("all-pairs", keys::table(item.kind, key, board)),
    };
    let key_words = key_words.ok_or_else(|| item.malformed())?;
    let lines = lines_in(arguments);
    // Each line's rule gets a copy of the key's words, so their size is checked first.
    let key_bytes: usize = key_words.iter().map(String::len).sum();
    if lines.len() * key_bytes > MAX_BYTES {
        return Err(too_large());
    }
    for line in lines {
        let mut words = if item.kind == "Regex" {
            let translated = reader.patterns.translate(&key_words[0], line.len(), board);
            vec![translated.map_err(|fault| item.unclear(fault))?]
        } else {
            key_words.clone()
        };
        for &argument in line {
            words.push(match argument {
                // The break between two segments of a line.
                "-" => "/".into(),
                cell => cell_name(reader.place(cell)?),
            });
        }
        reader.list.add_words(name, &words, &[])?;
    }
    Ok(())
}

/// An empty argument, or a label such as `_name`, starts another line.
fn lines_in<'a>(arguments: &'a [&'a str]) -> Vec<&'a [&'a str]> {
    let lines = arguments.split(|argument| argument.is_empty() || argument.starts_with('_'));
    lines.filter(|line| !line.is_empty()).collect()
}
