//! Patterns over a line's values, as automata.

use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::nfa::thompson;
use regex_automata::util::primitives::StateID;
use regex_automata::util::{start, syntax};
use regex_automata::{Anchored, MatchKind};

/// How patterns and automata write a value: `0` to `9`, and then `a` for 10, up to `z` for 35.
pub(crate) fn symbol(value: i64) -> u8 {
    b"0123456789abcdefghijklmnopqrstuvwxyz"[value as usize]
}

/// Patterns are over bytes, and not Unicode.
fn syntax() -> syntax::Config {
    syntax::Config::new().unicode(false).utf8(false)
}

pub(super) fn is_well_formed(pattern: &str) -> bool {
    syntax::parse_with(pattern, &syntax()).is_ok()
}

/// One automaton that matches all the patterns at once from the start of a line, and its first state.
/// `None` if a pattern is malformed, or if building takes more than `max_bytes` at any stage.
pub(crate) fn automaton(
    patterns: &[&str],
    max_bytes: usize,
) -> Option<(dense::DFA<Vec<u32>>, StateID)> {
    let config = dense::Config::new()
        .start_kind(StartKind::Anchored)
        .match_kind(MatchKind::All)
        .dfa_size_limit(Some(max_bytes))
        .determinize_size_limit(Some(max_bytes));
    let thompson = thompson::Config::new().utf8(false).nfa_size_limit(Some(max_bytes));
    let mut builder = dense::Builder::new();
    builder.configure(config).syntax(syntax()).thompson(thompson);
    let dfa = builder.build_many(patterns).ok()?;
    let start = dfa.start_state(&start::Config::new().anchored(Anchored::Yes)).ok()?;
    Some((dfa, start))
}
