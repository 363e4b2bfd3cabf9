//! A link's `ruleset`: the setter's words, and then ours as a last paragraph.
//!
//! Our words only repeat the keys, so they must not count as a rule that was not read. A link stores
//! their CRC-32, by which every later release knows them, however it would word them itself.

use serde_json::{Value as Json, json};

use super::first_rules_text::first_rules_text;

/// In the link's `metadata`.
const CHECKSUM_KEY: &str = "generatedRulesCrc32";

const BETWEEN_PARAGRAPHS: &str = "\n\n";

fn checksum(text: &str) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(text.as_bytes());
    crc.sum()
}

/// Either part may be empty. `ours` has no empty line.
pub(super) fn write(puzzle: &mut Json, setters: &str, ours: &str) {
    let between = if setters.is_empty() || ours.is_empty() { "" } else { BETWEEN_PARAGRAPHS };
    puzzle["ruleset"] = [setters, between, ours].concat().into();
    if !ours.is_empty() {
        puzzle["metadata"] = json!({CHECKSUM_KEY: checksum(ours)});
    }
}

/// The two parts of a `ruleset` that we have written.
#[derive(Clone, Copy)]
pub(super) struct RulesetParts<'a> {
    pub setters: &'a str,
    pub ours: &'a str,
}

/// `None` if the `ruleset` does not end in words of ours.
pub(super) fn split(puzzle: &Json) -> Option<RulesetParts<'_>> {
    let text = puzzle["ruleset"].as_str()?;
    let (before, last_paragraph) = text.rsplit_once(BETWEEN_PARAGRAPHS).unwrap_or(("", text));
    if puzzle["metadata"][CHECKSUM_KEY] == checksum(last_paragraph) {
        Some(RulesetParts { setters: before, ours: last_paragraph })
    } else if is_first_rules_text(puzzle) {
        Some(RulesetParts { setters: "", ours: text })
    } else {
        None
    }
}

/// Whether release 0.2.0 wrote this link.
pub(super) fn is_first_rules_text(puzzle: &Json) -> bool {
    puzzle["ruleset"] == first_rules_text(puzzle)
}
