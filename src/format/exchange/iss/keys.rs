//! The *keys* in ISS's text: sets of cells, truth tables, patterns and automata, packed into Base64.

use std::collections::BTreeMap;

use crate::format::exchange::base64::{BITS_PER_DIGIT, base64_bytes, base64_digits, highest_first};
use crate::grid::Board;

/// The most start states that an automaton may have.
const MAX_START_STATES: usize = 31;

/// The bits of a key, with the lowest of each digit first.
pub(super) fn bits(key: &str) -> Option<Vec<bool>> {
    let mut bits = Vec::new();
    for digit in base64_digits(key)? {
        bits.extend((0..BITS_PER_DIGIT).map(|position| has_bit(digit, position)));
    }
    Some(bits)
}

fn has_bit(mask: usize, position: usize) -> bool {
    (mask >> position) & 1 == 1
}

/// The pattern of a `Regex`, without its white space.
pub(super) fn pattern(key: &str) -> Option<String> {
    let text = String::from_utf8(base64_bytes(key)?).ok()?;
    Some(text.split_whitespace().collect())
}

/// The pairs of values, such as `1-2`, that a truth table allows. It has a row and a column for each of
/// the board's values, from the lowest.
pub(super) fn table(kind: &str, key: &str, board: &Board) -> Option<Vec<String>> {
    // The older types have the last two digits of URL-safe Base64 the other way round.
    let key = if kind.starts_with("Binary") {
        key.replace('-', "/").replace('_', "+")
    } else {
        key.into()
    };
    let count = board.value_count();
    let lowest = board.lowest() as usize;
    let mut pairs = Vec::new();
    for (index, is_allowed) in bits(&key)?.into_iter().enumerate() {
        if is_allowed {
            pairs.push(format!("{}-{}", lowest + index / count, lowest + index % count));
        }
    }
    Some(pairs)
}

/// The words of our `automaton` rule for the key of an `NFA`, which holds a header and then each state's
/// transitions.
///
/// ISS may have several start states, and we have one. So our state 0 has the transitions of them all,
/// and ISS's state k is our state k + 1.
pub(super) fn automaton(key: &str, board: &Board) -> Option<Vec<String>> {
    let whole_bytes = key.len() * BITS_PER_DIGIT / 8;
    let mut bits = highest_first(base64_digits(key)?).take(8 * whole_bytes);
    let header = NfaHeader::read(&mut bits)?;

    // For each two of our states, the symbols that lead from the first to the second.
    let mut moves = BTreeMap::<(usize, usize), String>::new();
    let mut state = 0;
    while header.state_head_width > 0
        && let Some(head) = read_number(&mut bits, header.state_head_width)
    {
        for NfaTransition { symbol, target } in header.read_transitions(head, &mut bits)? {
            let symbol = our_symbol(symbol, board)?;
            moves.entry((state + 1, target + 1)).or_default().push(symbol);
            if state < header.start_count {
                moves.entry((0, target + 1)).or_default().push(symbol);
            }
        }
        state += 1;
    }

    let mut words = Vec::new();
    for ((from, to), symbols) in moves {
        words.push(format!("{from}>{to}:{symbols}"));
    }
    for state in header.accepting_states() {
        words.push(format!("end:{}", state + 1));
    }
    Some(words)
}

/// ISS's symbol 0 is the lowest value. The one after the highest is the break between segments.
fn our_symbol(symbol: usize, board: &Board) -> Option<char> {
    if symbol == board.value_count() {
        return Some('/');
    }
    let lowest = board.lowest() as u32;
    char::from_digit(lowest + symbol as u32, 36)
}

/// What the key of an `NFA` says before its transitions. The start states are numbered first, and then
/// the other accepting states. Widths are in bits.
struct NfaHeader {
    /// Whether a state has a mask of symbols and a target for each. Otherwise it has a count, and that
    /// many pairs of a symbol and a target.
    is_packed: bool,
    state_width: usize,
    symbol_count: usize,
    start_count: usize,
    /// Bit k is set if the start state k accepts.
    accepting_starts: usize,
    other_accepting_count: usize,
    /// The width of the mask or count with which each state begins.
    state_head_width: usize,
}

struct NfaTransition {
    symbol: usize,
    target: usize,
}

impl NfaHeader {
    fn read(bits: &mut impl Iterator<Item = usize>) -> Option<Self> {
        let is_packed = match read_number(bits, 2)? {
            0 => false,
            1 => true,
            _ => return None,
        };
        let state_width = read_number(bits, 4)? + 1;
        let symbol_count = read_number(bits, 4)? + 1;
        let start_count = read_number(bits, state_width)?;
        let other_accepting_count = read_number(bits, state_width)?;
        if start_count > MAX_START_STATES {
            return None;
        }
        let accepting_starts = read_number(bits, start_count)?;
        let state_head_width = if is_packed { symbol_count } else { read_number(bits, 4)? };
        Some(Self {
            is_packed,
            state_width,
            symbol_count,
            start_count,
            accepting_starts,
            other_accepting_count,
            state_head_width,
        })
    }

    /// The transitions of one state, whose mask or count is `head`.
    fn read_transitions(
        &self,
        head: usize,
        bits: &mut impl Iterator<Item = usize>,
    ) -> Option<Vec<NfaTransition>> {
        let mut transitions = Vec::new();
        if self.is_packed {
            for symbol in (0..self.symbol_count).filter(|&symbol| has_bit(head, symbol)) {
                let target = read_number(bits, self.state_width)?;
                transitions.push(NfaTransition { symbol, target });
            }
        } else {
            let symbol_width = self.symbol_count.next_power_of_two().ilog2() as usize;
            for _ in 0..head {
                let symbol = read_number(bits, symbol_width)?;
                let target = read_number(bits, self.state_width)?;
                transitions.push(NfaTransition { symbol, target });
            }
        }
        Some(transitions)
    }

    fn accepting_states(&self) -> impl Iterator<Item = usize> {
        let starts = (0..self.start_count).filter(|&start| has_bit(self.accepting_starts, start));
        let others = self.start_count..self.start_count + self.other_accepting_count;
        starts.chain(others)
    }
}

/// A number of `width` bits, the highest first. `None` if the bits run out.
fn read_number(bits: &mut impl Iterator<Item = usize>, width: usize) -> Option<usize> {
    let mut number: usize = 0;
    for _ in 0..width {
        number = number.checked_mul(2)? | bits.next()?;
    }
    Some(number)
}
