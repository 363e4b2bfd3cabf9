//! `sudoku-gen`: new puzzles.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{bail, ensure};

use super::exit::{Command, Exit};
use super::flags::RuleFlags;
use super::printer::{OutputFormat, Printer};
use super::printout::{CommandResult, GeneratedResult, Printout, Status};
use super::progress::{Progress, Snapshot};
use super::{advice, terminal, values};
use crate::encode::Numbering;
use crate::generate::variant_grid::MAX_SIDE;
use crate::generate::{GenerateError, Generated, Goal, Recipe, Symmetry};
use crate::grid::{Board, Puzzle, Shape};
use crate::parallel::{Budget, ordered};
use crate::rate::Grade;

const EPILOGUE: &str = "\
Examples:
  sudoku-gen --count 100 --seed 1 > puzzles.txt
  sudoku-gen --grade hard --symmetry half-turn --count 6 --format svg > hard.svg
  sudoku-gen --rule diagonals --rule anti-king
  sudoku-gen --killer --count 6 --format svg > sheet.svg
  sudoku-gen --board samurai --format svg > samurai.svg
  sudoku-gen --hard | run --unique --stats
  sudoku-gen --box 5x5 --conflicts 10000 | run --unique --certify
  sudoku-gen --box 5x5 --givens 45 --balanced --format grid > hard.sudoku
  sudoku-gen --box 5x5 --givens 45 --balanced --swaps 5 --count 10 | run

Exit codes:
  0  generated
  2  bad usage or a failed write
  3  no puzzle of that --grade was found";

/// Above this side, proving a sparse puzzle unique takes minutes at best.
const MINIMAL_IS_QUICK_UP_TO: usize = 18;

/// Generate Sudoku puzzles.
///
/// By default each has one solution and no given to spare. The same seed gives the same puzzles.
#[derive(clap::Parser)]
#[command(name = "sudoku-gen", version, after_help = EPILOGUE)]
pub(super) struct GenerateArgs {
    /// Width and height of a box
    #[arg(long = "box", value_name = "WxH", default_value = "3x3")]
    shape: Shape,

    /// Make puzzles on this board, and not on one grid
    #[arg(long, value_parser = ["samurai"])]
    #[arg(conflicts_with_all = ["shape", "grade", "balanced", "jigsaw", "killer"])]
    board: Option<String>,

    /// How many puzzles to make
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: u64,

    /// The seed [default: random, and reported on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Make unique puzzles that a person finds this hard, as `sudoku-explain rate` grades them
    #[arg(long, value_parser = values::one_of(&Grade::ALL, Grade::name))]
    #[arg(conflicts_with_all = ["hard", "conflicts", "killer", "balanced", "swaps"])]
    grade: Option<Grade>,

    /// Keep this share of a full grid: quick at any size and solvable, but not necessarily unique;
    /// with --grade, keep at least this share
    #[arg(long, value_name = "PERCENT", value_parser = share)]
    givens: Option<f64>,

    // This flag and the next list their conflicts too, since clap drops a requirement that conflicts with
    // a flag that is present.
    /// Spread the givens evenly over rows, columns, boxes and values, which is much harder to solve
    #[arg(long, requires = "givens", conflicts_with_all = ["hard", "conflicts", "killer"])]
    balanced: bool,

    /// Exchange the values of K pairs of givens, without a clash; the puzzle may then have no solution
    #[arg(long, value_name = "K", requires = "givens", conflicts_with_all = ["hard", "conflicts", "killer"])]
    swaps: Option<u64>,

    /// Search for unique puzzles that cost the builtin solver many conflicts
    #[arg(long, conflicts_with = "givens")]
    hard: bool,

    /// Make unique puzzles of any size whose proof costs the builtin solver about N conflicts
    #[arg(long, value_name = "N", conflicts_with_all = ["givens", "hard"], value_parser = values::positive)]
    conflicts: Option<u64>,

    /// Choose killer cages, which need no givens
    #[arg(long, conflicts_with_all = ["givens", "hard", "conflicts", "symmetry"])]
    killer: bool,

    /// Choose connected regions in place of the boxes
    #[arg(long)]
    jigsaw: bool,

    /// Make the givens a symmetric pattern
    #[arg(long, value_parser = values::one_of(&Symmetry::ALL, Symmetry::name))]
    symmetry: Option<Symmetry>,

    /// How to print puzzles [default: box on a terminal, else line, or grid with rules, a board or an unusual box]
    #[arg(long)]
    format: Option<OutputFormat>,

    /// How many puzzles are made at once [default: the number of cores]
    #[arg(short, long, value_name = "N", value_parser = values::jobs)]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    rules: RuleFlags,
}

/// A percentage, such as `45` or `45%`, as a share from 0 to 1.
fn share(text: &str) -> Result<f64, &'static str> {
    match text.trim_end_matches('%').parse::<f64>() {
        Ok(percent) if (0.0..=100.0).contains(&percent) => Ok(percent / 100.0),
        _ => Err("expected a percentage from 0 to 100"),
    }
}

impl Command for GenerateArgs {
    fn execute(self) -> anyhow::Result<Exit> {
        let recipe = self.recipe()?;
        self.check(&recipe)?;
        let fits_one_line = recipe.empty.is_usual() && !self.chooses_rules();

        let done = Arc::new(WorkDone::default());
        let watched = Arc::clone(&done);
        let count = self.count;
        let _progress = Progress::start(move || watched.snapshot(count));
        let work = |index, budget: Budget| {
            recipe.make(index, &|| {
                done.steps.fetch_add(1, Relaxed);
                if budget.is_spent() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })
        };

        let mut printer = Printer::new(self.format)?;
        let mut shortfalls = Vec::new();
        let deliver = |generated: Result<Generated, _>| {
            let Generated { puzzle, solution, stopped_at } = generated?;
            shortfalls.extend(stopped_at);
            let index = done.puzzles.fetch_add(1, Relaxed) + 1;
            let result = CommandResult::Generated(GeneratedResult {
                index,
                puzzle: &puzzle,
                solution: solution.as_ref(),
                is_unique: self.givens.is_none() || self.grade.is_some(),
                fits_one_line,
            });
            printer.print(&Printout {
                record: None,
                status: Status::Generated,
                message: None,
                result,
            })
        };
        let puzzles_per_chunk = 1;
        let jobs = values::jobs_or_cores(self.jobs);
        let exit = match ordered::map(0..count, jobs, puzzles_per_chunk, work, deliver) {
            Ok(()) => Exit::Yes,
            Err(error) => {
                let Some(GenerateError::OutOfTries { .. }) = error.downcast_ref() else {
                    return Err(error);
                };
                terminal::error(format_args!("{error}; {}", self.advice_on_grade()));
                Exit::Undecided
            }
        };
        printer.finish()?;
        self.warn_of_shortfalls(&shortfalls);
        Ok(exit)
    }
}

impl GenerateArgs {
    fn recipe(&self) -> anyhow::Result<Recipe> {
        let seed = self.seed.unwrap_or_else(random_seed);
        if self.seed.is_none() {
            terminal::note(format_args!("seed {seed}"));
        }
        let rules = self.rules.rules(Numbering::Standard)?;
        let board =
            if self.board.is_some() { Board::samurai() } else { Board::classic(self.shape) };
        Ok(Recipe {
            empty: rules.added_to(&Puzzle::empty_on(&board))?,
            goal: self.goal(),
            symmetry: self.symmetry,
            is_jigsaw: self.jigsaw,
            is_killer: self.killer,
            swaps: self.swaps.unwrap_or(0),
            seed,
        })
    }

    fn goal(&self) -> Goal {
        if let Some(grade) = self.grade {
            Goal::Graded { grade, min_share: self.givens.unwrap_or(0.0) }
        } else if let Some(share) = self.givens {
            if self.balanced { Goal::BalancedGivens(share) } else { Goal::Givens(share) }
        } else if let Some(conflicts) = self.conflicts {
            Goal::Conflicts(conflicts)
        } else if self.hard {
            Goal::Hard
        } else {
            Goal::Minimal
        }
    }

    /// Whether each puzzle gets rules of its own: regions or cages.
    fn chooses_rules(&self) -> bool {
        self.jigsaw || self.killer
    }

    /// Refuses puzzles that cannot be made or printed, and warns of those that would take long.
    fn check(&self, recipe: &Recipe) -> anyhow::Result<()> {
        let side = self.shape.side();
        if !recipe.empty.is_classic() || self.chooses_rules() {
            ensure!(side <= MAX_SIDE, "with variant rules, the side is at most {MAX_SIDE}");
        }
        if self.jigsaw && recipe.empty.is_jigsaw() {
            bail!("--jigsaw chooses the regions, and a rule gives them");
        }
        if recipe.swaps > 0 && !recipe.empty.rules().has_only_houses() {
            bail!("--swaps avoids clashes only in houses, and a rule asks for more than that");
        }
        if self.grade.is_some() && !recipe.empty.rules().has_only_houses() {
            bail!("--grade takes only rules that are houses, such as `diagonals` or `windoku`");
        }
        let loss = match self.format {
            Some(format) if self.chooses_rules() => advice::loss_of_rules_in(format),
            Some(format) => advice::loss_in(format, &recipe.empty),
            None => None,
        };
        if let Some(loss) = loss {
            bail!(loss);
        }
        let quicker_way = match recipe.goal {
            Goal::Minimal | Goal::Hard => Some("--conflicts 10000 makes one in seconds"),
            Goal::Graded { grade: Grade::Extreme, .. } => Some("the other grades are far quicker"),
            _ => None,
        };
        if let Some(quicker_way) = quicker_way
            && side > MINIMAL_IS_QUICK_UP_TO
        {
            terminal::warning(format_args!(
                "a unique {side}x{side} can take hours or longer; {quicker_way}"
            ));
        }
        Ok(())
    }

    /// What to do if no puzzle of the grade is found.
    fn advice_on_grade(&self) -> String {
        let mut remedies = Vec::new();
        if self.givens.is_some() {
            remedies.push("fewer --givens");
        }
        if !self.jigsaw {
            remedies.push("--jigsaw");
        }
        remedies.push("another --box");
        format!("the grade is rare or impossible here; try {}", remedies.join(", or "))
    }

    /// `shortfalls` has the conflicts of each puzzle that takes fewer than `--conflicts`.
    fn warn_of_shortfalls(&self, shortfalls: &[u64]) {
        let Some(target) = self.conflicts else { return };
        let Some(most) = shortfalls.iter().max() else { return };
        terminal::warning(format_args!(
            "{} of {} puzzles fall short of --conflicts {target}, as no more givens can go; \
             the hardest of those takes {most}. A larger --box has harder puzzles.",
            shortfalls.len(),
            self.count
        ));
    }
}

/// A number of 32 bits, from the random keys of the standard library's hasher.
fn random_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}

/// What the progress line counts.
#[derive(Default)]
struct WorkDone {
    steps: AtomicU64,
    puzzles: AtomicU64,
}

impl WorkDone {
    /// Counts steps until the first of the `total` puzzles is made.
    fn snapshot(&self, total: u64) -> Snapshot {
        let steps = self.steps.load(Relaxed);
        let puzzles = self.puzzles.load(Relaxed);
        if puzzles == 0 && steps > 0 {
            // Each step is slower than the last, so they give no estimate of the time left.
            Snapshot::Count { done: steps, total: None, unit: "steps" }
        } else {
            Snapshot::Count { done: puzzles, total: Some(total), unit: "puzzles" }
        }
    }
}
