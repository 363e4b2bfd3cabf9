//! `sudoku-bench report`, and the end of `sudoku-bench run`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};

use crate::bench::report::{self, Grouping, Ranking, RankingFormat, Results, Standing, Versus};
use crate::bench::store::BlamedProgram;
use crate::cli::exit::Exit;
use crate::cli::{input, output, terminal, values};

const SCATTER_NEEDS_TWO: &str = "--scatter needs two solvers or encodings";

#[derive(clap::Args)]
pub(in crate::cli) struct BenchReportArgs {
    /// Results files, which are merged [default: standard input]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// Score the runs at this time-out, which is at most their own
    #[arg(long, value_name = "T", value_parser = values::duration)]
    timeout: Option<Duration>,

    #[command(flatten)]
    presentation: Presentation,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Report")]
pub(super) struct Presentation {
    /// How to print the ranking
    #[arg(long, default_value = "table", value_parser = values::one_of(&RankingFormat::ALL, RankingFormat::name))]
    format: RankingFormat,

    /// Rank each family (a directory or a collection), or each puzzle, by itself
    #[arg(long, value_parser = values::one_of(&Grouping::ALL, Grouping::name))]
    by: Option<Grouping>,

    /// Compare two entries run by run; name each as SOLVER, SOLVER:ENCODING or SOLVER:ENCODING:AMO
    #[arg(long, num_args = 2, value_names = ["A", "B"], conflicts_with = "by", action = clap::ArgAction::Set)]
    versus: Vec<String>,

    /// Score an UNSAT that is not confirmed, as unchecked; `run` then confirms none
    #[arg(long)]
    pub trust: bool,

    /// Plot every solver's sorted times
    #[arg(long, value_name = "FILE.svg")]
    cactus: Option<PathBuf>,

    /// Plot the best two entries, or those of --versus, against each other
    #[arg(long, value_name = "FILE.svg")]
    scatter: Option<PathBuf>,
}

impl BenchReportArgs {
    pub fn execute(self) -> anyhow::Result<Exit> {
        self.presentation.check_plots(&self.files)?;
        let files = input::or_stdin(self.files)?;
        let mut results = read(&files)?;
        results.cross_check();
        if let Some(timeout) = self.timeout
            && let Some(row) = results.rows.first()
        {
            let seconds = timeout.as_secs_f64();
            ensure!(
                seconds <= row.timeout_s,
                "--timeout is above the {} s that the runs had",
                row.timeout_s
            );
            results.lower_timeout(seconds);
        }
        self.presentation.present(results, Coverage::WholeComparison)
    }
}

/// Merges the rows of the files. They have yet to be cross-checked.
pub(super) fn read(files: &[PathBuf]) -> anyhow::Result<Results> {
    let mut results = Results::default();
    for path in files {
        let name = input::name(path);
        let text = input::text(path)?;
        let torn_line = results.read(text).context(name.clone())?;
        if torn_line.is_some() {
            terminal::warning(format_args!("{name}: the last line is torn, and is left out"));
        }
    }
    Ok(results)
}

/// How much of a comparison some results are meant to cover.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Coverage {
    /// Any run that is missing gets a warning.
    WholeComparison,
    OneShard,
}

impl Presentation {
    /// Fails, before any work is done, if a plot could not be saved or would overwrite one of the
    /// `needed` files or the other plot.
    pub fn check_plots(&self, needed: &[PathBuf]) -> anyhow::Result<()> {
        let mut taken: Vec<&PathBuf> = needed.iter().collect();
        for plot in self.cactus.iter().chain(&self.scatter) {
            output::ensure_is_none_of(plot, taken.iter().copied())?;
            output::ensure_name_fits(plot, &["svg"], "SVG")?;
            let has_directory = std::path::absolute(plot)?.parent().is_some_and(Path::is_dir);
            ensure!(has_directory, "cannot write {}: its directory does not exist", plot.display());
            taken.push(plot);
        }
        Ok(())
    }

    pub fn check_entries(&self, entries: usize) -> anyhow::Result<()> {
        ensure!(self.scatter.is_none() || entries > 1, SCATTER_NEEDS_TWO);
        Ok(())
    }

    /// Prints the ranking, or the comparison of `--versus`, and saves the plots.
    pub fn present(&self, mut results: Results, coverage: Coverage) -> anyhow::Result<Exit> {
        if self.trust {
            results.trust();
        }
        let duplicates = results.drop_duplicates();
        if duplicates > 0 {
            terminal::warning(format_args!("{duplicates} rows repeat a run, and are left out"));
        }
        let ranking = Ranking::of(results.rows.iter()).context("there are no results to report")?;
        warn_of_unfairness(&results, coverage);
        let exit = report_faults(&results);

        let versus_pair = self.versus_pair(&ranking)?;
        let text = match versus_pair {
            Some(pair) => self.render_versus(pair)?,
            None => report::render(&results, &ranking, self.by, self.format)?,
        };
        // Print first but fail last, so that a closed pipe still leaves the plots saved.
        let printed = output::print(&text);
        if let Some(path) = &self.cactus {
            save(path, &report::cactus(&ranking)?)?;
        }
        if let Some(path) = &self.scatter {
            let pair = versus_pair.or(ranking.best_two()).context(SCATTER_NEEDS_TWO)?;
            save(path, &report::scatter(&ranking, pair)?)?;
        }
        printed?;
        Ok(exit)
    }

    /// The entries that `--versus` names, if that flag is given.
    fn versus_pair<'a>(
        &self,
        ranking: &'a Ranking,
    ) -> anyhow::Result<Option<[&'a Standing<'a>; 2]>> {
        let [a, b] = self.versus.as_slice() else { return Ok(None) };
        Ok(Some([find_entry(ranking, a)?, find_entry(ranking, b)?]))
    }

    fn render_versus(&self, pair: [&Standing; 2]) -> anyhow::Result<String> {
        let versus = Versus::of(pair)
            .with_context(|| format!("{} have no run in common", self.versus.join(" and ")))?;
        Ok(report::render_versus(&versus, self.format)?)
    }
}

fn warn_of_unfairness(results: &Results, coverage: Coverage) {
    if results.machines().len() > 1 {
        terminal::warning("the results come from different kinds of machine");
    }
    if coverage == Coverage::WholeComparison
        && let Some(missing) = report::missing_runs(&results.rows)
    {
        terminal::warning(missing);
    }
}

/// Prints the first failure and the first wrong answer of each solver and encoder, and returns the exit code for them.
fn report_faults(results: &Results) -> Exit {
    let faults = results.first_faults();
    for row in &faults {
        let message = row.message.as_deref().unwrap_or("no cause was recorded");
        let (BlamedProgram::Solver(name) | BlamedProgram::Encoder(name)) = row.blamed();
        terminal::error(format_args!("{}: {name}: {message}", row.puzzle));
    }
    if faults.is_empty() { Exit::Yes } else { Exit::SolverFault }
}

fn find_entry<'a>(ranking: &'a Ranking, name: &str) -> anyhow::Result<&'a Standing<'a>> {
    ranking.find(name).with_context(|| {
        let names: Vec<_> = ranking.standings.iter().map(|entry| entry.name.as_str()).collect();
        format!("`{name}` names no single entry; choose from {}", names.join(", "))
    })
}

fn save(path: &Path, svg: &str) -> anyhow::Result<()> {
    output::write_whole(path, |mut file| Ok(file.write_all(svg.as_bytes())?))
}
