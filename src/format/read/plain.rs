//! Plain text, sorted line by line into comments, titles, native grids, whole puzzles and rows.

use std::collections::VecDeque;

use super::collection::{self, Neighbour};
use super::error::{Cause, excerpt};
use super::event::Event;
use super::input::{Input, Line};
use super::line::{self, OneLine};
use super::native::{self, NativeGrid};
use super::options::{Layout, ReadOptions};
use super::rows::{self, Row, Rows};
use super::{comment, divider, token, variant};
use crate::grid::Shape;

/// The sections of a SadMan file that hold a game in progress.
const SADMAN_STATE: [&str; 4] = ["[state]", "[pencilmarks]", "[colours]", "[colors]"];

#[derive(Default)]
pub(super) struct Plain {
    input: Option<Input>,
    options: ReadOptions,
    native: Option<NativeGrid>,
    rows: Rows,
    /// The last line with a puzzle, unless a title has followed.
    previous: Option<Neighbour>,
    /// The line above, if it was taken for a ruler.
    ruler: Option<Line>,
    in_game_state: bool,
    /// The first two lines that are neither empty nor comments.
    first_lines: Vec<Line>,
    has_record: bool,
    ready: VecDeque<Event>,
}

/// Reads a piece of another layout, such as a field, that starts on this line.
pub(super) fn read(
    line: usize,
    text: &str,
    options: &ReadOptions,
) -> impl Iterator<Item = Event> + use<> {
    let input = Input::new(std::io::Cursor::new(text.to_owned()), line);
    let options = ReadOptions { layout: None, fields: false, ..options.clone() };
    Plain { has_record: true, ..Plain::new(input, options) }
}

impl Plain {
    pub fn new(mut input: Input, options: ReadOptions) -> Self {
        native::skip_preamble(&mut input, &options);
        Self { input: Some(input), options, ..Self::default() }
    }

    fn allows(&self, layout: Layout) -> bool {
        self.options.layout.is_none_or(|stated| stated == layout)
    }

    /// The line without its comment, or `None` if that is all of it.
    fn uncommented<'a>(&mut self, number: usize, whole: &'a str) -> Option<&'a str> {
        let (text, comment) = comment::split(whole, &self.options);
        if comment.is_empty() {
            return Some(text);
        }
        let column = |text| Some(line::in_words(number, text, None, &self.options)?.column);
        if text.trim().is_empty() {
            // `#2,PUZZLE` or `c PUZZLE` may be a record whose id looks like a mark.
            let has_ids = self.previous.as_ref().is_some_and(|previous| previous.column > 0);
            if has_ids && !whole.starts_with("# ") && column(whole).is_some() {
                self.ready.push_back(Event::Warning(Cause::MayBeCells(excerpt(whole)).at(number)));
            }
            return None;
        }
        // In `1,book #3,PUZZLE`, the mark belongs to a name.
        let is_in_grid = self.native.is_some() || !self.rows.is_empty();
        let is_name = !is_in_grid && column(text).is_none() && column(whole).is_some();
        Some(if is_name { whole } else { text })
    }

    fn accept(&mut self, Line { number, text }: Line) {
        let Some(text) = self.uncommented(number, &text) else { return };
        let trimmed = text.trim();
        if trimmed.strip_prefix('[').is_some_and(|name| name.starts_with(char::is_alphabetic)) {
            self.in_game_state = SADMAN_STATE.contains(&&*trimmed.to_lowercase());
        }
        if self.first_lines.len() < 2 && !trimmed.is_empty() {
            self.first_lines.push(Line { number, text: text.into() });
        }
        if self.native.is_some() && native::may_be_rule(text) {
            self.ready.push_back(Event::Warning(Cause::MayBeRule(excerpt(text)).at(number)));
        }
        let mut grid =
            NativeGrid::start(number, text, &self.options).filter(|_| self.allows(Layout::Native));
        if grid.is_none()
            && self.native.as_mut().is_some_and(|g| g.take(number, text, &self.options))
        {
            return;
        } else if grid.is_none()
            && self.options.layout == Some(Layout::Native)
            && !trimmed.is_empty()
        {
            grid = Some(NativeGrid::failed(Cause::NotNative(excerpt(text)).at(number)));
        }
        if let Some(cause) = variant::stray_rule(text) {
            // The puzzles around it would be answered without the rule, so reading ends here.
            self.input = None;
            return self.ready.push_back(cause.at(number).into());
        }
        if grid.is_some() || self.native.is_some() {
            self.close();
            self.native = grid;
        }
        let is_source = variant::is_unreadable_link(text) && self.precedes_other_text();
        if is_source || variant::mentions_rule(text) {
            self.ready.push_back(Event::Warning(Cause::MayBeRule(excerpt(text)).at(number)));
        }
        if self.native.is_none() && !self.in_game_state && !is_source {
            rows::split_lists(text).for_each(|text| self.accept_outside_native(number, text));
        }
    }

    /// Whether the next line with any text is no link.
    fn precedes_other_text(&mut self) -> bool {
        let next = |input: &mut Input| input.texts().find(|text| !text.trim().is_empty());
        let next = self.input.as_mut().and_then(|input| input.look_ahead(next));
        next.is_some_and(|text| !variant::has_link(&text) && !variant::is_unreadable_link(&text))
    }

    fn accept_outside_native(&mut self, number: usize, text: &str) {
        let (previous, options) =
            (self.previous.as_ref().filter(|_| self.rows.is_empty()), &self.options);
        if let Some(error) = previous
            .and_then(|p| p.ambiguous_ruler(number, text, options).or(p.damaged_line(number, text)))
        {
            return self.ready.push_back(error.into());
        }
        let ruler =
            text.starts_with(token::is_ruler_char).then(|| Line { number, text: text.into() });
        let above = std::mem::replace(&mut self.ruler, ruler);
        if divider::is_ruler(text) {
            return self.rows.ruler(text);
        }
        let (last_side, has_lines) =
            (self.previous.as_ref().map(|p| p.side), self.allows(Layout::Lines));
        let found = match line::in_words(number, text, last_side, options).filter(|_| has_lines) {
            Some(found) if found.certain => return self.accept_puzzle(found, text, above),
            _ if rows::is_empty_line(text) => {
                return self.rows.empty_line(options, &mut self.ready);
            }
            found => found,
        };
        let row = Row::new(number, text);
        let is_row = row.could_be_cells(options);
        let in_fields = || line::in_fields(&row, options).filter(|f| is_row || f.shape().is_some());
        let found = found.or_else(in_fields).filter(|_| has_lines);
        let shape = found.as_ref().and_then(OneLine::shape);
        let goes_on =
            previous.is_some_and(|previous| Some(previous.side) == shape.map(Shape::side));
        match found {
            Some(found) if found.certain || goes_on || !is_row => {
                self.accept_puzzle(found, text, above)
            }
            _ if is_row => self.rows.push(row, shape, options, &mut self.ready),
            _ => {
                if self.previous.take().is_some() {
                    self.rows.close(true, options, &mut self.ready);
                }
                self.rows.title(row, options, &mut self.ready);
            }
        }
    }

    fn accept_puzzle(&mut self, mut found: OneLine, text: &str, above: Option<Line>) {
        self.rows.close(true, &self.options, &mut self.ready);
        if self.previous.as_ref().is_some_and(|previous| previous.has_in_solution_column(&found)) {
            found.record.item =
                found.record.item.and_then(|e| Err(Cause::MissingPuzzle.on_line(e.line)));
        }
        if let Some(this) = Neighbour::new(&found, text) {
            let error = above
                .and_then(|ruler| this.ambiguous_ruler(ruler.number, &ruler.text, &self.options));
            self.ready.extend(error.map(Event::from));
            self.previous = Some(this);
        }
        self.ready.extend(found.warning.map(Event::Warning));
        self.ready.push_back(Event::Record(found.record));
    }

    fn close(&mut self) {
        self.rows.close(self.previous.take().is_some(), &self.options, &mut self.ready);
        self.ready.extend(self.native.take().map(|grid| grid.finish(&self.options)));
    }

    /// What to say of a text without any record. A line of dashes that is alone in its file parts
    /// nothing, so it is a puzzle without givens.
    fn without_puzzle(&self) -> Event {
        match &self.first_lines[..] {
            [only] if collection::shape_of_ruler(&only.text, &self.options).is_some() => {
                Event::Record(line::read(only.number, &only.text, &self.options))
            }
            [first, ..] => Cause::NoPuzzle(Some(excerpt(&first.text))).at(first.number).into(),
            [] => Cause::NoPuzzle(None).at(1).into(),
        }
    }
}

impl Iterator for Plain {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        while self.ready.is_empty() {
            match rows::next_line(self.input.as_mut()?) {
                Ok(Some(line)) => self.accept(line),
                Ok(None) => {
                    self.input = None;
                    self.close();
                    if !self.has_record && self.ready.iter().all(|e| matches!(e, Event::Warning(_)))
                    {
                        self.ready.push_back(self.without_puzzle());
                    }
                }
                Err(error) => {
                    self.input = None;
                    self.ready.push_back(error.into());
                }
            }
        }
        if let Event::Record(record) = &mut self.ready[0] {
            (self.has_record, record.stands_alone) = (true, true);
        }
        self.ready.pop_front()
    }
}
