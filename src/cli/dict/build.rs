//! `sudoku-dict build`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use anyhow::anyhow;
use indicatif::HumanCount;

use crate::cli::exit::Exit;
use crate::cli::progress::Progress;
use crate::cli::{output, solvers, terminal, values};
use crate::dict::{AllGrids, Listing, Written, approximately};
use crate::grid::Shape;
use crate::search::Search;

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
    #[arg(long, value_name = "N", value_parser = values::positive)]
    limit: Option<u64>,

    /// The solver for --method sat, named as for `run` [default: the first one installed]
    #[arg(long, env = "SUDOKU_SOLVER", hide_env_values = true)]
    solver: Option<String>,

    /// Take the solver's word for UNSAT, without confirming it
    #[arg(long)]
    trust: bool,

    /// How many threads or solvers work at once [default: the number of cores]
    #[arg(short, long, value_name = "N", value_parser = values::jobs)]
    jobs: Option<NonZeroUsize>,
}

impl Args {
    pub fn execute(self) -> anyhow::Result<Exit> {
        output::ensure_name_fits(&self.output, &["gz"], "gzip")?;
        let (start, jobs) = (Instant::now(), values::jobs_or_cores(self.jobs));
        let Written { grids, arrangements, text_bytes, file_bytes } =
            output::write_whole(&self.output, |file| {
                let listing = self.listing(jobs)?;
                let (_progress, done) = Progress::counter(Some(listing.most()), "grids");
                Ok(listing.write(jobs, file, |grids| done.store(grids, Relaxed))?)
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

    fn listing(&self, jobs: NonZeroUsize) -> anyhow::Result<Listing> {
        let advise = |error| anyhow!("{error}; give --limit N to write only the first N");
        match self.method {
            Method::Cyclic => Listing::cyclic(self.shape, self.limit).map_err(advise),
            Method::Sat => {
                let grids = AllGrids::new(self.shape, self.limit).map_err(advise)?;
                let search = Search {
                    jobs,
                    trusts: self.trust,
                    ..Search::new(solvers::named_or_default(self.solver.as_deref())?)
                };
                let (_progress, found) = Progress::counter(None, "grids with a fixed first row");
                Ok(grids.find(&search, || _ = found.fetch_add(1, Relaxed))?)
            }
        }
    }
}
