//! Parsers for the values of flags. Each error says what was expected.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::encode::{Encoding, Numbering};
use crate::format::Column;

/// More solvers at once than any machine has cores for.
const MAX_JOBS: usize = 4096;

pub(super) fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&value| name(value))).try_map(move |text| {
        all.iter().copied().find(|&value| name(value) == text).ok_or("unknown value")
    })
}

pub(super) fn encoding() -> impl TypedValueParser<Value = Encoding> {
    one_of(&Encoding::ALL, Encoding::name)
}

pub(super) fn numbering() -> impl TypedValueParser<Value = Numbering> {
    let name = |numbering| if numbering == Numbering::Decimal { "decimal" } else { "standard" };
    one_of(&[Numbering::Standard, Numbering::Decimal], name)
}

/// Seconds, or a time with its unit.
pub(super) fn duration(text: &str) -> Result<Duration, &'static str> {
    let time = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    time.filter(|time| !time.is_zero()).ok_or("expected a time above zero, such as 10, 500ms or 2m")
}

/// Bytes, or a number with K, M, G or T for powers of 1,024.
pub(super) fn size(text: &str) -> Result<u64, &'static str> {
    let text = text.to_ascii_uppercase();
    let text = text.trim_end_matches('B').trim_end_matches('I');
    let power = (1..).zip(['K', 'M', 'G', 'T']).find(|&(_, unit)| text.ends_with(unit));
    let number = text[..text.len() - power.iter().len()].trim().parse::<f64>().ok();
    let bytes = number.map(|number| number * 1024f64.powi(power.map_or(0, |(power, _)| power)));
    bytes
        .filter(|bytes| (1048576.0..1e18).contains(bytes))
        .map(|bytes| bytes as u64)
        .ok_or("expected a size from 1M, such as 500M or 2G")
}

pub(super) fn positive(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&number| number > 0).ok_or("expected a whole number from 1")
}

pub(super) fn jobs(text: &str) -> Result<NonZeroUsize, String> {
    let jobs = text.parse().ok().filter(|jobs: &NonZeroUsize| jobs.get() <= MAX_JOBS);
    jobs.ok_or_else(|| format!("expected a number from 1 to {MAX_JOBS}"))
}

pub(super) fn jobs_or_cores(jobs: Option<NonZeroUsize>) -> NonZeroUsize {
    jobs.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
}

pub(super) fn column(text: &str) -> Result<Column, &'static str> {
    match text.parse() {
        Ok(0) => Err("columns count from 1"),
        Ok(place) => Ok(Column::Number(place)),
        Err(_) if text.trim().is_empty() => Err("expected a name or a number"),
        Err(_) => Ok(Column::Name(text.trim().into())),
    }
}
