//! Recognising proofs that are not plain DRAT. This only names the cause once a proof has failed.

/// The name of the format that a proof with these first bytes seems to have, if it is not DRAT.
pub(super) fn format_of(start: &[u8]) -> Option<&'static str> {
    match start {
        [0x1f, 0x8b, ..] => Some("gzip"),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => Some("xz"),
        [b'B', b'Z', b'h', ..] => Some("bzip2"),
        [0x28, 0xb5, 0x2f, 0xfd, ..] => Some("zstd"),
        _ if is_lrat(start) => Some("LRAT"),
        _ => None,
    }
}

/// LRAT adds a clause as its id, its literals and a zero, and then its hints and another zero.
fn is_lrat(start: &[u8]) -> bool {
    if start.contains(&0) { is_binary_lrat(start) } else { is_text_lrat(start) }
}

/// In binary DRAT, `a` or `d` follows each zero byte. In LRAT, the hints follow an added clause.
fn is_binary_lrat(start: &[u8]) -> bool {
    let lists = start.split(|&byte| byte == 0);
    let is_hints = |list: &[u8]| !matches!(list.first(), None | Some(b'a' | b'd'));
    let mut neighbours = lists.clone().zip(lists.skip(1));
    neighbours.any(|(list, next)| list.starts_with(b"a") && is_hints(next))
}

/// Whether the first step is like `9 1 2 0 1 5 0`, which adds, or like `9 d 1 5 0`, which deletes.
fn is_text_lrat(start: &[u8]) -> bool {
    let text = String::from_utf8_lossy(start);
    let first_step = text.lines().find(|line| !line.starts_with('c')).unwrap_or_default();
    let words: Vec<&str> = first_step.split_whitespace().collect();
    let [id, rest @ .., "0"] = words.as_slice() else { return false };
    if !id.parse::<u64>().is_ok_and(|id| id > 0) {
        return false;
    }
    match rest {
        ["d", ..] => true,
        [inner @ .., last_hint] => {
            let zeros = inner.iter().filter(|&&word| word == "0").count();
            zeros == 1 && *last_hint != "0"
        }
        [] => false,
    }
}
