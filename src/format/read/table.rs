//! Consecutive rows as one or more square grids.
//!
//! A row is only ever set aside, as a ruler, label or note, if that leaves whole grids. So a row
//! with a missing or extra cell is never taken for a title.

use std::collections::BTreeMap;

use super::boxes::{self, Evidence};
use super::cells;
use super::divider::Divider;
use super::entry::{Entry, Item, ReadOptions};
use super::error::{Cause, ReadError};
use super::row::Row;
use super::sheet::{self, Cells};
use super::token;

/// The rows cut into cells, all in the way that most of their text suggests.
fn cut<'a>(rows: &[&'a Row]) -> Vec<Cells<'a>> {
    let voters = || rows.iter().filter(|row| !row.is_filler() && !row.is_empty());
    let votes =
        |packed| voters().filter(|row| row.packed == packed).map(|row| row.width()).sum::<usize>();
    let packed = match voters().next() {
        Some(_) => votes(true) > votes(false),
        None => rows.iter().all(|row| row.packed),
    };
    let bordered = rows.iter().all(|row| row.bordered || row.is_note());
    let cells = |row: &&'a Row| Cells {
        line: row.line,
        above: row.above,
        fields: row.cells(packed, bordered),
        is_note: row.is_note(),
    };
    rows.iter().map(cells).collect()
}

/// The row length that accounts for the most cells.
pub(super) fn usual_width(widths: impl Iterator<Item = usize>) -> usize {
    let mut cells = BTreeMap::new();
    widths.for_each(|width| *cells.entry(width).or_insert(0) += width);
    cells.into_iter().max_by_key(|&(_, cells)| cells).map_or(0, |(width, _)| width)
}

fn width_of(rows: &[Cells]) -> usize {
    usual_width(rows.iter().map(|row| row.fields.len()))
}

/// What a line is, from least to most like a row. The middle two repeat one blank character.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Role {
    Ruler,
    /// The other rows have no blank at all.
    LikelyRuler,
    /// The other rows write their blanks this way.
    LikelyBlanks,
    Row,
}

/// The puzzles in these rows, or `None` if they do not divide into grids.
pub(super) fn assemble(rows: &[&Row], options: &ReadOptions) -> Option<Vec<Item>> {
    let all = cut(rows);
    let width = usual_width(
        rows.iter().zip(&all).filter(|(row, _)| !row.is_filler()).map(|(_, c)| c.fields.len()),
    );
    let tokens = || {
        let others = rows
            .iter()
            .zip(&all)
            .filter(|(row, cells)| !row.is_filler() && cells.fields.len() == width);
        others.flat_map(|(_, cells)| &cells.fields).map(|field| field.text)
    };
    let has_blanks = tokens().any(|token| token::is_blank(token) || token == "0");
    let header = rows.iter().position(|row| row.bordered);
    let role = |place: usize| {
        let (row, cells) = (rows[place], &all[place]);
        let filler = cells.fields.iter().map(|field| field.text).find(|text| !text.is_empty());
        let is_markdown = header.is_some_and(|header| header + 1 == place)
            && row.bordered
            && filler.is_some_and(|text| text.starts_with('-'))
            && !row.is_laid_out_like(rows[place - 1]);
        if !row.is_filler() {
            Role::Row
        } else if cells.fields.len() != width && width != 0 || is_markdown {
            Role::Ruler
        } else if tokens().any(|token| Some(token) == filler) {
            Role::LikelyBlanks
        } else if has_blanks {
            Role::Ruler
        } else {
            Role::LikelyRuler
        }
    };
    let roles: Vec<Role> = (0..rows.len()).map(role).collect();
    let keeping = |least: Role| {
        let (mut kept, mut ruler) = (Vec::new(), None);
        for ((row, cells), role) in rows.iter().zip(&all).zip(&roles) {
            if *role < least {
                ruler = Some(row.as_ruler());
            } else {
                kept.push(Cells { above: ruler.take().unwrap_or(cells.above), ..cells.clone() });
            }
        }
        kept
    };
    // Lines that look like blanks may yet be rulers, if they part the rows into equal bands.
    let as_rulers = || {
        let kept = keeping(Role::Row);
        let above: Vec<Divider> = kept.iter().map(|row| row.above).collect();
        let is_drawn = rows.iter().filter(|row| row.is_filler()).all(|row| row.could_be_drawn());
        (is_drawn && boxes::spacing(&above).is_some()).then(|| find_grids(&kept, options))?
    };
    find_grids(&keeping(Role::LikelyBlanks), options)
        .or_else(|| {
            roles
                .contains(&Role::LikelyRuler)
                .then(|| find_grids(&keeping(Role::LikelyRuler), options))?
        })
        .or_else(|| roles.contains(&Role::LikelyBlanks).then(as_rulers)?)
}

fn find_grids(rows: &[Cells], options: &ReadOptions) -> Option<Vec<Item>> {
    let either = |rows: Vec<Cells>| dense(&rows, options).or_else(|| sparse(&rows, options));
    let below_labels = sheet::without_label_row(rows);
    // Labels on both sides cannot be givens, as the first of each would clash.
    (below_labels.as_deref().and_then(sheet::without_label_column).and_then(either))
        .or_else(|| dense(rows, options))
        .or_else(|| sheet::without_label_column(rows).and_then(either))
        .or_else(|| below_labels.filter(|_| rows.len() != width_of(rows)).and_then(either))
        .or_else(|| sparse(rows, options))
        .or_else(|| damaged(rows, options))
}

/// Grids of which some may have a row of the wrong length.
fn damaged(rows: &[Cells], options: &ReadOptions) -> Option<Vec<Item>> {
    let (mut rows, writes_blanks) = (rows.to_vec(), writes_blanks(rows));
    rows.retain(|row| row.content().is_some() || !writes_blanks);
    let contents = || {
        rows.iter()
            .filter(|row| !row.is_note)
            .filter_map(|row| Some((row.content()?, row.fields.len())))
    };
    let has_margin = contents().all(|(content, _)| content.start > 0)
        || contents().all(|(content, width)| content.end < width);
    (!(writes_blanks && has_margin && contents().next().is_some()))
        .then(|| divide(&rows, options, true))?
}

/// Where blanks are written out, an empty margin must not make up for a missing row.
fn writes_blanks(rows: &[Cells]) -> bool {
    let mut texts = rows.iter().flat_map(|row| &row.fields).map(|field| field.text);
    texts.any(|text| !text.is_empty() && token::is_blank(text) || text == "0")
}

/// Grids that write their blanks out, so that every empty cell and row is surplus.
fn dense(rows: &[Cells], options: &ReadOptions) -> Option<Vec<Item>> {
    let trimmed: Vec<Cells> =
        rows.iter().filter_map(|row| Some(row.narrowed(row.content()?))).collect();
    let has_holes = rows.iter().any(Cells::has_holes);
    let starts =
        || rows.iter().filter(|row| !row.is_note).filter_map(|row| Some(row.content()?.start));
    let is_aligned = starts().min() == starts().max();
    (!has_holes && is_aligned).then(|| divide(&trimmed, options, false))?
}

/// Grids whose blanks are empty cells.
fn sparse(rows: &[Cells], options: &ReadOptions) -> Option<Vec<Item>> {
    let width = width_of(rows);
    let is_aside =
        |row: &Cells| row.fields.len() != width && (row.is_note || row.content().is_none());
    let rows: Vec<Cells> = rows.iter().filter(|row| !is_aside(row)).cloned().collect();
    let has_empty_cells = match writes_blanks(&rows) {
        true => rows.iter().any(Cells::has_holes),
        false => rows.iter().flat_map(|row| &row.fields).any(|field| field.text.is_empty()),
    };
    if !has_empty_cells || rows.iter().any(|row| row.fields.len() != width) {
        return None;
    }
    Some(match sheet::crop(&rows, options)? {
        Ok(grids) => grids.iter().map(|grid| entry(grid, &[], options)).collect(),
        Err(cause) => vec![Err(cause.at(rows[0].line))],
    })
}

/// Cuts the rows into squares, with notes allowed between them. With `allow_damage`, a square may
/// have rows of the wrong length, and then stands as an error.
fn divide(rows: &[Cells], options: &ReadOptions, allow_damage: bool) -> Option<Vec<Item>> {
    let side = width_of(rows);
    if side < 4 && options.side() != Some(side) {
        return None;
    }
    let (mut items, mut rest) = (Vec::new(), rows);
    loop {
        let is_aside = |row: &&Cells| {
            row.is_note && row.fields.len().abs_diff(side) > usize::from(allow_damage)
        };
        let notes = rest.iter().take_while(is_aside).count();
        let (notes, after_notes) = rest.split_at(notes);
        if after_notes.is_empty() {
            return (!items.is_empty()).then_some(items);
        }
        let grid;
        (grid, rest) = after_notes.split_at_checked(side)?;
        items.push(match misfit(grid, side) {
            Some(error) if allow_damage => Err(error),
            Some(_) => return None,
            None => entry(grid, notes, options),
        });
    }
}

fn misfit(rows: &[Cells], expected: usize) -> Option<ReadError> {
    let row = rows.iter().find(|row| row.fields.len() != expected)?;
    Some(Cause::RowLength { found: row.fields.len(), expected }.at(row.line))
}

/// Why rows that [`assemble`] turned down are no grid.
pub(super) fn diagnose(rows: &[&Row]) -> ReadError {
    let rows: Vec<&Row> = rows.iter().copied().filter(|row| !row.is_filler()).collect();
    let mut rows = cut(&rows);
    let columns = width_of(&rows);
    let whole_rows = rows.iter().filter(|row| row.fields.len() == columns).count();
    let is_near = |row: &Cells| row.fields.len().abs_diff(columns) <= 1 && whole_rows < columns;
    rows.retain(|row| row.fields.len() == columns || !row.is_note || is_near(row));
    let line = |row: Option<&Cells>| row.map_or(1, |row| row.line);
    misfit(&rows, columns).unwrap_or_else(|| {
        Cause::NotSquare { rows: rows.len(), columns, last: line(rows.last()) }
            .at(line(rows.first()))
    })
}

fn entry(grid: &[Cells], notes: &[Cells], options: &ReadOptions) -> Item {
    let (side, line) = (grid.len(), grid[0].line);
    let (shape, shape_assumed) =
        boxes::choose(side, evidence(grid, notes), options).map_err(|cause| cause.at(line))?;
    let tokens: Vec<&str> = grid.iter().flat_map(|row| &row.fields).map(|f| f.text).collect();
    let (puzzle, symbols) = cells::parse(&tokens, shape, options.symbols.as_ref())
        .map_err(|(cell, cause)| cause.at(grid[cell / side].line))?;
    Ok(Entry { puzzle, line, symbols, on_one_line: line == grid[side - 1].line, shape_assumed })
}

fn evidence(grid: &[Cells], notes: &[Cells]) -> Evidence {
    let spacing_in =
        |row: &Cells| boxes::spacing(&row.fields.iter().map(|f| f.before).collect::<Vec<_>>());
    let width =
        spacing_in(&grid[0]).filter(|&width| grid.iter().all(|row| spacing_in(row) == Some(width)));
    let above: Vec<Divider> = grid.iter().map(|row| row.above).collect();
    // One empty line across the middle may be a stray.
    let height = boxes::spacing(&above)
        .filter(|&height| above[height] != Divider::EMPTY_LINE || 2 * height < grid.len());
    let numbers = notes.iter().flat_map(|note| &note.fields).map(|field| token::number(field.text));
    let header = match numbers.collect::<Vec<_>>()[..] {
        [Some(a), Some(b)] => Some((a, b)),
        _ => None,
    };
    Evidence { width, height, header }
}
