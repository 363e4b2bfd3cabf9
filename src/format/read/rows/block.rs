//! Cutting a block of lines into grids.
//!
//! A damaged grid is `invalid` in its place only if it is clearly one grid. Otherwise nobody can say
//! how many answers are missing, and the file is refused.

use super::row::{Blanks, Kind, written};
use super::sheet::{self, Row};
use crate::format::exchange::jigsaw;
use crate::format::read::cells::{self, Evidence};
use crate::format::read::error::{Cause, ReadError};
use crate::format::read::input::Line;
use crate::format::read::options::ReadOptions;
use crate::format::read::record::{Entry, Record};
use crate::format::read::split::Divider;
use crate::format::read::token::{self, dash};
use crate::format::read::unread;

/// `header` has two numbers that stood above the block.
pub(super) fn read(
    lines: &[Line],
    header: Option<(usize, usize)>,
    options: &ReadOptions,
) -> Result<Vec<Record>, ReadError> {
    let mut rows = parse(lines, options);
    align_empty_rows(&mut rows);
    let mut blanks = Blanks::default();
    rows.iter().for_each(|row| blanks.count(&row.cells));
    let is_sheet = !blanks.are_written() && rows.iter().any(|row| row.cells.contains(&""));
    if !is_sheet {
        rows.retain(|row| written(&row.cells) > 1 || options.side() == Some(1));
        rows.iter_mut().for_each(|row| row.cells.retain(|cell| !cell.is_empty()));
    }
    drop_rulers_of_dashes(&mut rows);
    sheet::drop_labels(&mut rows);
    let (Some(first), width) = (rows.first(), usual_width(&rows)) else { return Ok(Vec::new()) };
    let (line, count) = (first.line.number, rows.len());
    let not_square = || Cause::NotSquare { rows: count, columns: width };
    let grids: Vec<Result<&[Row], ReadError>> = if is_sheet && 2 * count < 3 * width {
        let has_margins = ragged(&rows, width).is_none();
        match has_margins.then(|| sheet::drop_margins(&mut rows, options)) {
            Some(Ok(())) if rows.is_empty() => Vec::new(),
            Some(Err(cause)) if count.abs_diff(width) > 2 => return Err(cause.at(line)),
            Some(Err(cause)) => vec![Err(cause.at(line))],
            _ => vec![Ok(&rows)],
        }
    } else if is_sheet {
        sheet::cut_stack(&rows, width).ok_or_else(|| not_square().at(line))?.map(Ok).collect()
    } else if count.is_multiple_of(width) {
        rows.chunks(width).map(Ok).collect()
    } else if count.abs_diff(width) == 1 && rows.iter().all(|row| !row.is_below_gap) {
        vec![Err(not_square().at(line))]
    } else {
        return Err(not_square().at(line));
    };
    let record = |grid: Result<&[Row], _>| match grid {
        Ok(grid) => record(grid, header, options),
        Err(error) => Ok(Record::from(error)),
    };
    grids.into_iter().map(record).collect()
}

fn parse<'a>(lines: &'a [Line], options: &ReadOptions) -> Vec<Row<'a>> {
    let (mut rows, mut is_below_gap, mut ruler) = (Vec::new(), false, Divider::default());
    for line in lines {
        match Kind::of(&line.text, options) {
            Kind::Row(cells) => {
                let (is_below_gap, above) =
                    (std::mem::take(&mut is_below_gap), std::mem::take(&mut ruler));
                rows.push(Row { line, cells, above, is_below_gap });
            }
            Kind::Ruler => ruler = Divider::of(&line.text),
            Kind::Empty | Kind::Text => (is_below_gap, ruler.spaces) = (true, ruler.spaces + 1),
        }
    }
    rows
}

/// A row of only bars and spaces does not show how many cells it has. It has those of a row that is
/// drawn in the same way, at the same places.
fn align_empty_rows(rows: &mut [Row]) {
    let Some(model) = rows.iter().find(|row| written(&row.cells) > 0).cloned() else { return };
    let bars = |text: &str| text.match_indices(token::is_bar).map(|(i, _)| i).collect::<Vec<_>>();
    let model_bars = bars(&model.line.text);
    let offset = |cell: &str| cell.as_ptr() as usize - model.line.text.as_ptr() as usize;
    for row in rows.iter_mut().filter(|row| written(&row.cells) == 0) {
        let text = row.line.text.as_str();
        let is_drawing = text.chars().all(|c| c == ' ' || token::is_bar(c));
        if is_drawing && row.cells.len() < model.cells.len() && bars(text) == model_bars {
            let cells = model.cells.iter().map(|cell| text.get(offset(cell)..offset(cell)));
            row.cells = cells.flatten().collect();
        }
    }
}

/// The one that most rows have.
fn usual_width(rows: &[Row]) -> usize {
    let mut widths: Vec<usize> = rows.iter().map(|row| row.cells.len()).collect();
    widths.sort_unstable();
    widths.chunk_by(|a, b| a == b).max_by_key(|equal| equal.len()).map_or(0, |equal| equal[0])
}

fn ragged(rows: &[Row], expected: usize) -> Option<ReadError> {
    let row = rows.iter().find(|row| row.cells.len() != expected)?;
    Some(Cause::RowLength { found: row.cells.len(), expected }.at(row.line.number))
}

/// A line of dashes is a row of blanks only if the grid writes its blanks so, and needs it to be whole.
fn drop_rulers_of_dashes(rows: &mut Vec<Row>) {
    let others: Vec<Row> =
        rows.iter().filter(|row| dash(&row.line.text).is_none()).cloned().collect();
    if others.len() == rows.len() {
        return;
    }
    let width = usual_width(if others.is_empty() { rows } else { &others });
    let blank = others.iter().flat_map(|row| &row.cells).find_map(|cell| dash(cell));
    let may_be_row = |row: &Row| {
        let is_blank = |dash| blank == Some(dash) || others.is_empty();
        dash(&row.line.text).is_none_or(|dash| is_blank(dash) && row.cells.len() == width)
    };
    let are_rows = rows.iter().filter(|row| may_be_row(row)).count().is_multiple_of(width);
    let mut ruler = None;
    rows.retain_mut(|row| {
        let is_row = dash(&row.line.text).is_none() || are_rows && may_be_row(row);
        if !is_row {
            ruler = Some(Divider::of(&row.line.text));
        } else if let Some(ruler) = ruler.take() {
            row.above = ruler;
        }
        is_row
    });
}

/// An error ends the file: regions belong to a puzzle, perhaps the one before.
fn record(
    rows: &[Row],
    header: Option<(usize, usize)>,
    options: &ReadOptions,
) -> Result<Record, ReadError> {
    let line = rows[0].line.number;
    let mut record = match ragged(rows, usual_width(rows)) {
        Some(error) => error.into(),
        None => match entry(rows, header, options) {
            Err(Cause::Regions) => return Err(Cause::Regions.at(line)),
            entry => Record::new(entry, line),
        },
    };
    for Row { line, .. } in rows {
        let (_, comment) = token::split_off_comment(&line.text, options);
        record.unread.add(&unread::in_prose(comment));
    }
    Ok(Record { is_plain_text: true, ..record })
}

fn entry(
    rows: &[Row],
    header: Option<(usize, usize)>,
    options: &ReadOptions,
) -> Result<Entry, Cause> {
    let tokens: Vec<&str> = rows.iter().flat_map(|row| row.cells.iter().copied()).collect();
    if jigsaw::is_map(&tokens.concat()) {
        return Err(Cause::Regions);
    }
    let between = |row: &Row| Divider::all_between(&row.cells, &row.line.text);
    let across: Vec<Vec<Divider>> = rows.iter().map(between).collect();
    let without_spaces =
        |row: &[Divider]| row.iter().map(|d| Divider { spaces: 0, ..*d }).collect();
    let marks: Vec<Vec<Divider>> = across.iter().map(|row| without_spaces(row)).collect();
    let common = |all: &[Vec<Divider>]| {
        all.iter().all(|row| *row == all[0]).then(|| Divider::spacing(&all[0]))
    };
    let has_bars = rows.iter().all(|row| row.line.text.contains(token::is_bar));
    if has_bars && common(&marks).is_none() {
        return Err(Cause::Regions);
    }
    let down: Vec<Divider> = rows[1..].iter().map(|row| row.above).collect();
    let width = common(&marks).flatten().or(common(&across).flatten());
    let evidence = Evidence { width, height: Divider::spacing(&down), header };
    let is_ruled = |dividers: &[Divider]| dividers.iter().all(|divider| divider.marks != 0);
    if rows[0].line.text.contains('│')
        && evidence.width.or(evidence.height).is_none()
        && is_ruled(&down) != is_ruled(&marks[0])
        && options.shape.is_none()
    {
        return Err(Cause::UnclearBox("the drawing shows a Latin square".into()));
    }
    cells::read(&tokens, evidence, options)
}
