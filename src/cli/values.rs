//! Parsers for the values of flags. Each error says what was expected.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::encode::{Encoding, Numbering};
use crate::format::Column;

/// More solvers at once than any machine has cores for.
const MAX_JOBS: usize = 4096;

/// The units of a size, for the first to the fourth power of 1,024.
const SIZE_UNITS: [char; 4] = ['K', 'M', 'G', 'T'];

/// The sizes that are accepted, in bytes: from 1M to a bound that is well within a `u64`.
const SIZES: Range<f64> = 1024.0 * 1024.0..1e18;

/// Accepts the name of any of `all`, and lists those names in the help.
pub(super) fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let names = all.iter().map(|&value| name(value));
    PossibleValuesParser::new(names).try_map(move |text| {
        all.iter().copied().find(|&value| name(value) == text).ok_or("unknown value")
    })
}

pub(super) fn encoding() -> impl TypedValueParser<Value = Encoding> {
    one_of(&Encoding::ALL, Encoding::name)
}

pub(super) fn numbering() -> impl TypedValueParser<Value = Numbering> {
    one_of(&[Numbering::Standard, Numbering::Decimal], Numbering::name)
}

/// Seconds, or a time with its unit.
pub(super) fn duration(text: &str) -> Result<Duration, &'static str> {
    let time = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    time.filter(|time| !time.is_zero()).ok_or("expected a time above zero, such as 10, 500ms or 2m")
}

/// Bytes, or a number with K, M, G or T for powers of 1,024. `2G`, `2gb` and `2 GiB` are the same.
pub(super) fn size(text: &str) -> Result<u64, &'static str> {
    match size_in_bytes(text) {
        Some(bytes) if SIZES.contains(&bytes) => Ok(bytes as u64),
        _ => Err("expected a size from 1M, such as 500M or 2G"),
    }
}

fn size_in_bytes(text: &str) -> Option<f64> {
    let text = text.to_ascii_uppercase();
    let text = text.trim_end_matches('B').trim_end_matches('I');
    let parse = |number: &str| number.trim().parse::<f64>().ok();
    for (power, unit) in (1..).zip(SIZE_UNITS) {
        if let Some(number) = text.strip_suffix(unit) {
            return Some(parse(number)? * 1024f64.powi(power));
        }
    }
    parse(text)
}

pub(super) fn positive(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&number| number > 0).ok_or("expected a whole number from 1")
}

pub(super) fn jobs(text: &str) -> Result<NonZeroUsize, String> {
    match text.parse::<NonZeroUsize>() {
        Ok(jobs) if jobs.get() <= MAX_JOBS => Ok(jobs),
        _ => Err(format!("expected a number from 1 to {MAX_JOBS}")),
    }
}

pub(super) fn jobs_or_cores(jobs: Option<NonZeroUsize>) -> NonZeroUsize {
    jobs.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
}

pub(super) fn column(text: &str) -> Result<Column, &'static str> {
    match text.parse() {
        Ok(0) => Err("columns count from 1"),
        Ok(number) => Ok(Column::Number(number)),
        Err(_) if text.trim().is_empty() => Err("expected a name or a number"),
        Err(_) => Ok(Column::Name(text.trim().into())),
    }
}
