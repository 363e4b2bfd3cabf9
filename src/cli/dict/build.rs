//! `sudoku-dict build`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use anyhow::{bail, ensure};
use indicatif::HumanCount;

use crate::cli::exit::Exit;
use crate::cli::progress::Progress;
use crate::cli::{flags, output, terminal};
use crate::dict::{self, Cyclic, Grids, Relabelled, Written};
use crate::grid::Shape;
use crate::search::Search;

/// Without `--limit`, a dictionary of more grids than this is refused. It is minutes of work.
const MOST_GRIDS: f64 = 1e9;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Method {
    /// Reorder the rows and columns of the cyclic square: quick, but only a sliver of all grids
    Cyclic,
    /// List all grids with a SAT solver: up to 6x6, or with --limit
    Sat,
}

#[derive(clap::Args)]
pub(super) struct Args {
    /// The gzip file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// Width and height of a box
    #[arg(long = "box", value_name = "WxH", default_value = "3x3")]
    shape: Shape,

    /// Which grids to list
    #[arg(long, default_value = "cyclic")]
    method: Method,

    /// Stop at this many grids
    #[arg(long, value_name = "N", value_parser = flags::positive)]
    limit: Option<u64>,

    /// The solver for --method sat, named as for `run` [default: the first one installed]
    #[arg(long, env = "SUDOKU_SOLVER", hide_env_values = true)]
    solver: Option<String>,

    /// How many threads or solvers work at once [default: the number of cores]
    #[arg(short, long, value_name = "N", value_parser = flags::jobs)]
    jobs: Option<NonZeroUsize>,
}

/// A count that may be too large to be exact.
fn approximately(count: f64) -> String {
    match count {
        ..1e15 => HumanCount(count as u64).to_string(),
        f64::INFINITY => "over 1e308".into(),
        _ => format!("{count:.2e}"),
    }
}

impl Args {
    pub fn execute(self) -> anyhow::Result<Exit> {
        let (start, jobs) = (Instant::now(), flags::jobs_or_cores(self.jobs));
        let limit = self.limit.unwrap_or(u64::MAX);
        let Written { grids, arrangements, text_bytes, file_bytes } =
            output::write_whole(&self.output, |file| {
                let (source, count) = self.source(jobs, limit)?;
                let (_progress, done) = Progress::counter(Some(count.min(limit)), "grids");
                Ok(dict::write(source, limit, jobs, file, |grids| done.store(grids, Relaxed))?)
            })?;
        terminal::note(format_args!(
            "{} arrangements covered, {} grids kept, {} bytes ({} as text), {:.2} s",
            approximately(arrangements),
            HumanCount(grids),
            HumanCount(file_bytes),
            HumanCount(text_bytes),
            start.elapsed().as_secs_f64(),
        ));
        Ok(Exit::Yes)
    }

    /// The grids, and their number or more.
    fn source(&self, jobs: NonZeroUsize, limit: u64) -> anyhow::Result<(Box<dyn Grids>, u64)> {
        let (shape, side) = (self.shape, self.shape.side());
        let remedy = "give --limit N to write only the first N";
        match self.method {
            Method::Cyclic => match (Cyclic::count(shape, MOST_GRIDS), self.limit) {
                (Err(least), None) => bail!(
                    "with {shape} boxes the cyclic method gives at least {} grids, which is too many to list; {remedy}",
                    approximately(least),
                ),
                (count, _) => Ok((Box::new(Cyclic::new(shape)), count.unwrap_or(u64::MAX))),
            },
            Method::Sat => {
                ensure!(
                    side <= Relabelled::MAX_SIDE || self.limit.is_some(),
                    "there are too many {side}x{side} grids to list: over 6e13 from side 7 on, and about 6.67e21 at 9x9; {remedy}",
                );
                let search = Search { jobs, ..Search::new(flags::solver(self.solver.as_deref())?) };
                let (_progress, found) = Progress::counter(None, "grids with a fixed first row");
                let grids =
                    Relabelled::new(shape, &search, limit, || _ = found.fetch_add(1, Relaxed))?;
                let count = grids.count();
                Ok((Box::new(grids), count))
            }
        }
    }
}
