//! The *keys* in ISS's text: sets of cells, truth tables, patterns and automata, packed into Base64.

use std::collections::BTreeMap;

use crate::format::exchange::base64::{base64_bytes, base64_digits, highest_first};

/// Six to a character, the lowest first.
pub(super) fn bits(text: &str) -> Option<Vec<bool>> {
    let digits = base64_digits(text)?;
    Some(digits.iter().flat_map(|digit| (0..6).map(move |bit| digit >> bit & 1 == 1)).collect())
}

/// Without its white space.
pub(super) fn pattern(key: &str) -> Option<String> {
    let text = String::from_utf8(base64_bytes(key)?).ok()?;
    Some(text.split_whitespace().collect())
}

/// The allowed pairs in a truth table. The older types have the last two digits the other way round.
pub(super) fn table(kind: &str, key: &str, side: usize) -> Option<Vec<String>> {
    let key = if kind.starts_with("Binary") {
        key.replace('-', "/").replace('_', "+")
    } else {
        key.into()
    };
    let allowed = bits(&key)?.into_iter().enumerate().filter(|&(_, is_allowed)| is_allowed);
    Some(allowed.map(|(i, _)| format!("{}-{}", i / side + 1, i % side + 1)).collect())
}

/// The words of our `automaton` rule. The header has the format, the widths, and the numbers of start
/// and of other accepting states, which come first in that order. Then come each state's transitions:
/// as a count and pairs, or packed as a mask of symbols and a target for each. Symbol N + 1 is the
/// break between segments.
pub(super) fn automaton(key: &str, side: usize) -> Option<Vec<String>> {
    let mut bits = highest_first(base64_digits(key)?).take(key.len() * 6 / 8 * 8);
    let mut take = |width: usize| {
        (0..width).try_fold(0usize, |all, _| Some(all.checked_mul(2)? | bits.next()?))
    };
    let (is_packed, state_width, symbols) =
        (take(2).filter(|&format| format < 2)? == 1, take(4)? + 1, take(4)? + 1);
    let (starts, further_ends) = (take(state_width)?, take(state_width)?);
    if starts >= 32 {
        return None;
    }
    let start_ends = take(starts)?;
    let count_width = if is_packed { symbols } else { take(4)? };
    let symbol_width = symbols.next_power_of_two().ilog2() as usize;
    // Our state 0 stands for all of its start states, and the others are one higher than there.
    let mut moves = BTreeMap::<(usize, usize), String>::new();
    let mut from = 0;
    while count_width > 0
        && let Some(head) = take(count_width)
    {
        for i in 0..if is_packed { symbols } else { head } {
            if is_packed && head >> i & 1 == 0 {
                continue;
            }
            let (value, to) =
                (if is_packed { i } else { take(symbol_width)? } + 1, take(state_width)? + 1);
            let symbol = if value == side + 1 { '/' } else { char::from_digit(value as u32, 36)? };
            for from in [from + 1].into_iter().chain((from < starts).then_some(0)) {
                moves.entry((from, to)).or_default().push(symbol);
            }
        }
        from += 1;
    }
    let ends = (0..starts)
        .filter(|start| start_ends >> start & 1 == 1)
        .chain(starts..starts + further_ends);
    let moves = moves.iter().map(|((from, to), symbols)| format!("{from}>{to}:{symbols}"));
    Some(moves.chain(ends.map(|state| format!("end:{}", state + 1))).collect())
}
