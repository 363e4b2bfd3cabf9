//! The lists of Python, NumPy and MiniZinc, brought to one row a line however they were broken.

use crate::format::read::error::ReadError;
use crate::format::read::input::{Input, Line};

/// The next line, joined with those below it if it opens a list that has one cell a line.
pub(in crate::format::read) fn next_line(input: &mut Input) -> Result<Option<Line>, ReadError> {
    let Some(mut line) = input.next_line()? else { return Ok(None) };
    if line.text.trim_end().ends_with('[') {
        let is_cell = |text: &String| {
            let item = text.trim().trim_end_matches(',');
            (1..=6).contains(&item.len()) && !item.contains([',', ' ', '[', ']'])
        };
        let cells = input.look_ahead(|input| input.texts().take_while(is_cell).count());
        input.texts().take(cells).for_each(|cell| line.text.extend([cell.trim(), " "]));
    }
    Ok(Some(line))
}

/// The line as it is, or each inner list of a list of lists.
pub(in crate::format::read) fn split_lists(text: &str) -> impl Iterator<Item = &str> {
    let is_nested = text.contains(']') && text.contains("],") && text.matches('[').count() > 2;
    let lists = is_nested.then(|| text.trim().split_inclusive(']'));
    lists.into_iter().flatten().chain((!is_nested).then_some(text))
}

/// Whether the line holds nothing, or only a list's brackets and comma.
pub(in crate::format::read) fn is_empty_line(text: &str) -> bool {
    text.chars().all(|c| " []{}(),;".contains(c)) && text.matches([',', ';']).count() < 3
}

/// The text without what names a list, as in `grid = np.array([[`, or follows it: `]], dtype=int8)`.
pub(super) fn without_code(text: &str) -> &str {
    let start = text.match_indices(['[', '{']).map(|(start, _)| start).find(|&start| {
        let lead = text[..start].trim_end();
        lead.ends_with(['=', ':', '(']) || lead == "," || text.ends_with('[')
    });
    let text = &text[start.unwrap_or(0)..];
    text.find("]]").map_or(text, |end| &text[..end + 2])
}
