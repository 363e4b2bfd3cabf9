//! Choosing a file's layout.

use std::iter;

use super::csv::Columns;
use super::event::Event;
use super::input::Input;
use super::json::{self, Framing};
use super::native::NativeGrid;
use super::options::{Layout, ReadOptions};
use super::plain::{self, Plain};
use super::rows::Row;
use super::{comment, givens, line};

/// How many titles and comments may stand above JSON, a CSV header or givens.
const MAX_TITLES: usize = 100;

pub(super) type Events = Box<dyn Iterator<Item = Event> + Send>;

/// The layouts that decide a whole file.
enum Choice {
    Csv(Columns),
    Json(Framing),
    Givens,
}

/// The first of those that starts before any plain puzzle, and how many lines stand above it.
fn choose(input: &mut Input, options: &ReadOptions) -> Option<(usize, Choice)> {
    let allows = |layout| options.layout.is_none_or(|stated| stated == layout);
    let is_stated = options.layout.is_some() || options.column.is_some();
    for above in 0..MAX_TITLES {
        let whole = input.peek_line()?;
        // A header may start with a column named `#`.
        let text = if whole.starts_with("#,") { &whole } else { comment::split(&whole, options).0 };
        let is_plain = || {
            let row = Row::new(0, text);
            line::in_words(0, if text.is_empty() { text } else { &whole }, None, options).is_some()
                || NativeGrid::start(0, text, options).is_some()
                || row.has_content && row.could_be_cells(options) && !row.is_note
        };
        if text.trim().is_empty() {
        } else if allows(Layout::Json)
            && let Some(framing) = input.look_ahead(json::fits)
        {
            return Some((above, Choice::Json(framing)));
        } else if allows(Layout::Givens) && input.look_ahead(givens::fits) {
            return Some((above, Choice::Givens));
        } else if allows(Layout::Csv)
            && let Some(columns) =
                input.look_ahead(|input| Columns::find(input, is_stated, options))
        {
            return Some((above, Choice::Csv(columns)));
        } else if is_plain() {
            break;
        }
        input.texts().next();
    }
    None
}

pub(super) fn read(mut input: Input, options: ReadOptions) -> Events {
    if options.layout == Some(Layout::Lines) {
        let mut input = Some(input);
        return Box::new(iter::from_fn(move || match input.as_mut()?.next_line() {
            Ok(next) => next.map(|l| Event::Record(line::read(l.number, &l.text, &options))),
            Err(error) => input.take().map(|_| error.into()),
        }));
    }
    let (above, choice) = match input.look_ahead(|input| choose(input, &options)) {
        Some(found) => found,
        None if options.layout == Some(Layout::Json) => (0, Choice::Json(Framing::Documents)),
        None if options.layout == Some(Layout::Givens) => (0, Choice::Givens),
        None if options.layout == Some(Layout::Csv) || options.column.is_some() => {
            return Box::new(iter::once(Columns::missing(&mut input, &options).into()));
        }
        None => return Box::new(Plain::new(input, options)),
    };
    let titles = input.texts().take(above).collect::<Vec<_>>().join("\n");
    let titles = plain::read(1, &titles, &options);
    match choice {
        Choice::Csv(columns) => Box::new(titles.chain(columns.read(input))),
        Choice::Json(framing) => Box::new(titles.chain(json::read(input, framing, options))),
        Choice::Givens => {
            Box::new(titles.chain([Event::Record(givens::read(input, &options).into())]))
        }
    }
}
