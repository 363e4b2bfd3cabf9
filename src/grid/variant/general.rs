//! The rules in which users state rules of their own: tables, sums with factors, patterns and automata.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};

use regex_automata::dfa::Automaton;
use regex_automata::util::primitives::StateID;

use super::error::RuleErrorKind;
use super::lowering::{
    Automata, LowerResult, Lowering, TRANSITION_WORK, ensure, ensure_values, times, within,
};
use super::nfa::{Nfa, SubsetConstruction};
use super::pattern::{self, symbol};
use super::rule::{Rule, cell_inside};
use super::unroll::{Interner, reduce_layers};
use crate::grid::{Constraint, Edge, parse_cell_name};

/// The most bytes that a pattern's automaton may take at any stage.
const MAX_PATTERN_BYTES: usize = 16 << 20;

/// The work that is charged for each byte of a pattern's automaton.
const PATTERN_BYTE_WORK: u64 = 64;

/// The most that a factor may be, which keeps every sum within 64 bits.
const MAX_FACTOR: i64 = 1_000_000;

/// The symbol that a pattern or an automaton reads between two segments.
const BREAK: u8 = b'/';

/// The words are the allowed pairs, such as `1-2`. They hold for the cells of a segment that are up to
/// `distance` steps apart.
pub(super) fn table(lowering: &mut Lowering, rule: &Rule, distance: usize) -> LowerResult {
    let mut allowed = HashSet::new();
    for word in &rule.words {
        let pair = parse_pair(word).ok_or(rule.usage())?;
        ensure_values(lowering, &pair)?;
        allowed.insert(pair);
    }
    ensure(!rule.cells.is_empty(), "cells")?;
    let pairs = rule.segments().flat_map(|line| within(line, distance));
    lowering.pairs(pairs, move |a, b| allowed.contains(&[a, b]))
}

fn parse_pair(word: &str) -> Option<[i64; 2]> {
    let (first, second) = word.split_once('-')?;
    Some([first.parse().ok()?, second.parse().ok()?])
}

/// The words are the total, and cells with a factor, such as `-10*r1c3`. A plain cell has the factor 1.
pub(super) fn linear(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    let mut terms: Vec<_> = times(1, &rule.cells).collect();
    let mut totals = Vec::new();
    for word in &rule.words {
        let (digits, cell_name) = word.split_once('*').unwrap_or((word, ""));
        let number = i64::from(digits.parse::<i32>().map_err(|_| rule.usage())?);
        if cell_name.is_empty() {
            totals.push(number);
        } else {
            ensure(number.abs() <= MAX_FACTOR, "factors of at most a million")?;
            let coordinates = parse_cell_name(cell_name).ok_or(rule.usage())?;
            terms.push((cell_inside(coordinates, lowering.board)?, number));
        }
    }
    if totals.len() != 1 || !rule.breaks.is_empty() {
        return Err(rule.usage());
    }
    lowering.sum(terms, totals[0])
}

/// For each number of the rule's cells, how many breaks follow that many. It fails unless the rule's
/// line can be written in symbols.
fn breaks_after_cells(lowering: &Lowering, rule: &Rule) -> Result<Vec<usize>, RuleErrorKind> {
    ensure(lowering.highest() <= 35 && !rule.cells.is_empty(), "cells, and values of at most 35")?;
    let mut breaks_after = vec![0; rule.cells.len() + 1];
    for &cells_before in &rule.breaks {
        breaks_after[cells_before] += 1;
    }
    Ok(breaks_after)
}

/// An automaton over symbols accepts the rule's cells, with a [`BREAK`] for each `/` among them.
fn accept_symbols<S: Clone + Ord>(
    lowering: &mut Lowering,
    rule: &Rule,
    start: S,
    step: impl Fn(&S, u8) -> Option<S>,
    accepts: impl Fn(&S) -> bool,
) -> LowerResult {
    let breaks_after = breaks_after_cells(lowering, rule)?;
    let read_breaks = |mut state: S, cells_read: usize| {
        for _ in 0..breaks_after[cells_read] {
            state = step(&state, BREAK)?;
        }
        Some(state)
    };
    let read_cell = |(cells_read, state): &(usize, S), value| {
        let after_cell = step(state, symbol(value))?;
        let after_breaks = read_breaks(after_cell, cells_read + 1)?;
        Some((cells_read + 1, after_breaks))
    };
    let Some(start) = read_breaks(start, 0) else {
        return lowering.contradiction();
    };
    lowering.accepted(&rule.cells, (0, start), read_cell, |(_, state)| accepts(state))
}

/// The one word is a pattern, which the whole line has to match.
pub(super) fn regex(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    let [pattern] = &rule.words[..] else { return Err(rule.usage()) };
    // The rule's text is stored in lower case, which would turn `\D` into `\d`.
    ensure(!pattern.contains('\\'), "a pattern without backslashes")?;
    let pattern = pattern.to_lowercase();
    let is_valid = !pattern.contains("(?") && pattern::is_well_formed(&pattern);
    ensure(is_valid, "a pattern of values, `.`, `[ ]`, `( )`, `|`, `*`, `+`, `?` and `{ }`")?;
    let (dfa, start) =
        pattern::automaton(&[&pattern], MAX_PATTERN_BYTES).ok_or(RuleErrorKind::TooLarge)?;
    lowering.charge(PATTERN_BYTE_WORK * dfa.memory_usage() as u64)?;
    let step = |&state: &StateID, symbol| {
        let next = dfa.next_state(state, symbol);
        (!dfa.is_dead_state(next)).then_some(next)
    };
    let accepts = |&state: &StateID| dfa.is_match_state(dfa.next_eoi_state(state));
    accept_symbols(lowering, rule, start, step, accepts)
}

/// Some path through the rule's automaton reads the cells and ends in an accepting state.
pub(super) fn automaton(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    let nfa = parse_nfa(lowering, rule)?;
    if lowering.automata == Automata::AsWritten && !nfa.is_deterministic() {
        return accept_by_some_path(lowering, rule, &nfa);
    }
    let dfa = RefCell::new(SubsetConstruction::new(nfa));
    let step = |&subset: &usize, symbol| dfa.borrow_mut().step(subset, symbol);
    let accepts = |&subset: &usize| dfa.borrow().accepts(subset);
    accept_symbols(lowering, rule, SubsetConstruction::START, step, accepts)?;
    if dfa.borrow().is_over_limit() {
        return Err(RuleErrorKind::TooLarge);
    }
    Ok(())
}

/// Unrolls the automaton over the rule's cells as it is, with a layer of edges for each cell.
fn accept_by_some_path(lowering: &mut Lowering, rule: &Rule, nfa: &Nfa) -> LowerResult {
    let breaks_after = breaks_after_cells(lowering, rule)?;
    let read_breaks = |lowering: &mut Lowering, mut states: BTreeSet<u32>, count: usize| {
        for _ in 0..count {
            lowering.charge(nfa.transition_count() as u64)?;
            states = nfa.step(&states, BREAK);
        }
        Ok(states)
    };
    // A node stands for some of the automaton's states: the first for all those in which it may start,
    // and each later one for a single state.
    let mut nodes = vec![read_breaks(lowering, BTreeSet::from([0]), breaks_after[0])?];
    let mut layers = Vec::new();
    for &break_count in &breaks_after[1..] {
        let mut next_states = Interner::default();
        let mut layer = Vec::new();
        for (from, states) in nodes.iter().enumerate() {
            for value in lowering.numbers() {
                let targets = read_breaks(lowering, nfa.step(states, symbol(value)), break_count)?;
                lowering.charge((states.len() + targets.len()) as u64 * TRANSITION_WORK)?;
                for state in targets {
                    layer.push(Edge { from, value, to: next_states.number_of(state) });
                }
            }
        }
        nodes = next_states.items.into_iter().map(|state| BTreeSet::from([state])).collect();
        layers.push(layer);
    }
    let accepting = nodes.iter().map(|states| nfa.accepts(states));
    reduce_layers(&mut layers, accepting);
    lowering.add(0, Constraint::Paths(rule.cells.clone(), layers))
}

/// The words are accepting states such as `end:1`, and transitions such as `0>1:135`, which leads from
/// state 0 to state 1 on a 1, a 3 or a 5.
fn parse_nfa(lowering: &Lowering, rule: &Rule) -> Result<Nfa, RuleErrorKind> {
    let parse_state = |word: &str| word.parse::<u32>().map_err(|_| rule.usage());
    let mut nfa = Nfa::default();
    for word in &rule.words {
        let word = word.to_lowercase();
        if let Some(state) = word.strip_prefix("end:") {
            nfa.add_accepting(parse_state(state)?);
            continue;
        }
        let (states, symbols) = word.split_once(':').ok_or(rule.usage())?;
        let (from, to) = states.split_once('>').ok_or(rule.usage())?;
        for symbol in symbols.bytes() {
            if symbol != BREAK {
                let value = char::from(symbol).to_digit(36).ok_or(rule.usage())?;
                ensure_values(lowering, &[value.into()])?;
            }
            nfa.add_transition(parse_state(from)?, symbol, parse_state(to)?);
        }
    }
    Ok(nfa)
}
