//! `sudoku-dict build`.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use anyhow::{anyhow, ensure};
use indicatif::HumanCount;

use crate::cli::exit::Exit;
use crate::cli::flags::SolverFlags;
use crate::cli::progress::Progress;
use crate::cli::{output, terminal, values};
use crate::dict::{AllGrids, DictionaryPlan, Written, approximately};
use crate::grid::Shape;
use crate::solver::Solver;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Method {
    /// Reorder the rows and columns of the cyclic square: quick, but only a sliver of all grids
    Cyclic,
    /// List all grids with a SAT solver: up to 6x6, or with --limit
    Sat,
}

#[derive(clap::Args)]
pub(in crate::cli) struct BuildArgs {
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

    #[command(flatten)]
    solver: SolverFlags,
}

impl BuildArgs {
    pub fn execute(self) -> anyhow::Result<Exit> {
        output::ensure_name_fits(&self.output, &["gz"], "gzip")?;
        let start = Instant::now();
        let jobs = self.solver.work.search(Solver::builtin()).jobs;
        let written = output::write_whole(&self.output, |file| {
            let plan = self.plan()?;
            let total = plan.most();
            let (_progress, done) = Progress::counter(move || Some(total), "grids");
            Ok(plan.write(jobs, file, |grids| done.store(grids, Relaxed))?)
        })?;
        let Written { grids, arrangements, text_bytes, file_bytes } = written;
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

    fn plan(&self) -> anyhow::Result<DictionaryPlan> {
        let advise = |error| anyhow!("{error}; give --limit N to write only the first N");
        match self.method {
            Method::Cyclic => {
                ensure!(
                    self.solver.asks_only_for_jobs(),
                    "--trust and --timeout need --method sat"
                );
                DictionaryPlan::cyclic(self.shape, self.limit).map_err(advise)
            }
            Method::Sat => {
                let grids = AllGrids::new(self.shape, self.limit).map_err(advise)?;
                let search = self.solver.search(Solver::default)?;
                let (_progress, found) = Progress::counter(|| None, "grids with a fixed first row");
                let on_grid = || {
                    found.fetch_add(1, Relaxed);
                };
                Ok(grids.find(&search, on_grid)?)
            }
        }
    }
}
