//! The rules in which users state rules of their own: tables, sums with factors, patterns and automata.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};

use regex_automata::dfa::Automaton;

use super::lowering::{LowerResult, Lowering, Numbered, ensure, ensure_values, within};
use super::pattern::{self, symbol};
use super::rule::{Rule, RuleErrorKind, cell_inside, parse_cell_name};

/// The most bytes that a pattern's automaton may take at any stage.
const MAX_PATTERN_BYTES: usize = 16 << 20;

const MAX_MOVES: usize = 1 << 22;

/// The most that a factor may be, which keeps every sum within 64 bits.
const MAX_FACTOR: i64 = 1_000_000;

/// The words are the allowed pairs, such as `1-2`. They hold for cells up to so many steps apart.
pub(super) fn table(l: &mut Lowering, rule: &Rule, distance: usize) -> LowerResult {
    let mut allowed = HashSet::new();
    for word in &rule.words {
        let pair = word.split_once('-').and_then(|(a, b)| Some([a.parse().ok()?, b.parse().ok()?]));
        let pair = pair.ok_or(rule.usage())?;
        ensure_values(l, &pair)?;
        allowed.insert(pair);
    }
    ensure(!rule.cells.is_empty(), "cells")?;
    let pairs = rule.segments().flat_map(|line| within(line, distance));
    l.pairs(pairs, move |a, b| allowed.contains(&[a, b]))
}

/// The words are the total, and cells with a factor, such as `-10*r1c3`.
pub(super) fn linear(l: &mut Lowering, rule: &Rule) -> LowerResult {
    let (mut terms, mut totals) = (Vec::from_iter(rule.cells.iter().map(|&c| (c, 1))), Vec::new());
    for word in &rule.words {
        let (number, name) = word.split_once('*').unwrap_or((word, ""));
        let number: i32 = number.parse().map_err(|_| rule.usage())?;
        if name.is_empty() {
            totals.push(number.into());
        } else {
            ensure(i64::from(number).abs() <= MAX_FACTOR, "factors of at most a million")?;
            terms.push((
                cell_inside(parse_cell_name(name).ok_or(rule.usage())?, l.shape)?,
                number.into(),
            ));
        }
    }
    match (&totals[..], &rule.breaks[..]) {
        (&[total], []) => l.sum(terms, total),
        _ => Err(rule.usage()),
    }
}

/// Reads the cells' symbols, with a `/` between two segments.
fn read_symbols<S: Clone + Ord>(
    l: &mut Lowering,
    rule: &Rule,
    start: S,
    mut step: impl FnMut(&S, u8) -> Option<S>,
    accepts: impl Fn(&S) -> bool,
) -> LowerResult {
    ensure(l.side() <= 35 && !rule.cells.is_empty(), "cells, and a side of at most 35")?;
    let mut breaks = vec![0; rule.cells.len() + 1];
    rule.breaks.iter().for_each(|&place| breaks[place] += 1);
    let Some(start) = (0..breaks[0]).try_fold(start, |state, _| step(&state, b'/')) else {
        return l.clause([]);
    };
    let next = |(place, state): &(usize, S), value| {
        let state = step(state, symbol(value))?;
        Some((place + 1, (0..breaks[place + 1]).try_fold(state, |state, _| step(&state, b'/'))?))
    };
    l.accepted(&rule.cells, (0, start), next, |(_, state)| accepts(state))
}

/// The one word is a pattern, which the whole line has to match.
pub(super) fn regex(l: &mut Lowering, rule: &Rule) -> LowerResult {
    let [pattern] = &rule.words[..] else { return Err(rule.usage()) };
    // The rule's text is stored in lower case, which would turn `\D` into `\d`.
    ensure(!pattern.contains('\\'), "a pattern without backslashes")?;
    let pattern = pattern.to_lowercase();
    let is_valid = !pattern.contains("(?") && pattern::is_well_formed(&pattern);
    ensure(is_valid, "a pattern of values, `.`, `[ ]`, `( )`, `|`, `*`, `+`, `?` and `{ }`")?;
    let (dfa, start) =
        pattern::automaton(&[&pattern], MAX_PATTERN_BYTES).ok_or(RuleErrorKind::TooLarge)?;
    l.charge(64 * dfa.memory_usage() as u64)?;
    let step = |&state: &_, symbol| {
        Some(dfa.next_state(state, symbol)).filter(|&to| !dfa.is_dead_state(to))
    };
    let accepts = |&state: &_| dfa.is_match_state(dfa.next_eoi_state(state));
    read_symbols(l, rule, start, step, accepts)
}

/// The words are transitions such as `0>1:135`, and accepting states such as `end:1`. It starts in
/// state 0, and may have several ways to go.
pub(super) fn automaton(l: &mut Lowering, rule: &Rule) -> LowerResult {
    let (mut moves, mut ends) = (BTreeSet::new(), HashSet::new());
    let state = |word: &str| word.parse::<u32>().map_err(|_| rule.usage());
    for word in &rule.words {
        let word = word.to_lowercase();
        let (states, symbols) = word.split_once(':').ok_or(rule.usage())?;
        if states == "end" {
            ends.insert(state(symbols)?);
            continue;
        }
        let (from, to) = states.split_once('>').ok_or(rule.usage())?;
        for symbol in symbols.bytes() {
            if symbol != b'/' {
                ensure_values(l, &[char::from(symbol).to_digit(36).ok_or(rule.usage())?.into()])?;
            }
            moves.insert((state(from)?, symbol, state(to)?));
        }
    }
    // The subset construction, as far as these cells need it. A set can be large, so the moves that
    // are followed are limited as well as the sets that are reached.
    let (mut sets, mut known, mut moves_left) = (Numbered::default(), HashMap::new(), MAX_MOVES);
    let is_end = RefCell::new(vec![ends.contains(&0)]);
    let start = sets.of(BTreeSet::from([0]));
    let step = |&set: &usize, symbol| {
        *known.entry((set, symbol)).or_insert_with(|| {
            let targets = |&from| moves.range((from, symbol, 0)..=(from, symbol, u32::MAX));
            let next = sets.items[set].iter().flat_map(targets).map(|&(.., to)| to);
            let next: Vec<u32> = next.take(moves_left).collect();
            moves_left = moves_left.saturating_sub(next.len() + sets.items[set].len());
            let has_end = next.iter().any(|state| ends.contains(state));
            let to = (!next.is_empty()).then(|| sets.of(BTreeSet::from_iter(next)));
            is_end.borrow_mut().resize(sets.items.len(), has_end);
            to
        })
    };
    read_symbols(l, rule, start, step, |&set| is_end.borrow()[set])?;
    if moves_left > 0 { Ok(()) } else { Err(RuleErrorKind::TooLarge) }
}
