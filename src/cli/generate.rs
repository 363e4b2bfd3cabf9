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
use super::printout::{Printout, Status};
use super::progress::{Progress, Snapshot};
use super::{advice, terminal, values};
use crate::encode::Numbering;
use crate::generate::variant_grid::MAX_SIDE;
use crate::generate::{Generated, Goal, Recipe, Symmetry};
use crate::grid::{Puzzle, Shape};
use crate::parallel::{Budget, ordered};

const EPILOGUE: &str = "\
Examples:
  sudoku-gen --count 100 --seed 1 > puzzles.txt
  sudoku-gen --rule diagonals --rule anti-king
  sudoku-gen --killer --count 6 --format svg > sheet.svg
  sudoku-gen --hard | run --unique --stats
  sudoku-gen --box 5x5 --conflicts 10000 | run --unique --certify
  sudoku-gen --box 5x5 --givens 45 --format grid > hard.sudoku

Exit codes:
  0  generated
  2  bad usage or a failed write";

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

    /// How many puzzles to make
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: u64,

    /// The seed [default: random, and reported on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Keep this share of a full grid: quick at any size and solvable, but not necessarily unique
    #[arg(long, value_name = "PERCENT", value_parser = share)]
    givens: Option<f64>,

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

    /// How to print puzzles [default: box on a terminal, else line, or grid with rules or an unusual box]
    #[arg(long)]
    format: Option<OutputFormat>,

    /// How many puzzles are made at once [default: the number of cores]
    #[arg(short, long, value_name = "N", value_parser = values::jobs)]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    rules: RuleFlags,
}

fn share(text: &str) -> Result<f64, &'static str> {
    let percent = text.trim_end_matches('%').parse().ok().filter(|p| (0.0..=100.0).contains(p));
    percent.map(|percent: f64| percent / 100.0).ok_or("expected a percentage from 0 to 100")
}

impl Command for GenerateArgs {
    fn execute(self) -> anyhow::Result<Exit> {
        let seed = self.seed.unwrap_or_else(|| {
            let seed = RandomState::new().hash_one(()) >> 32;
            terminal::note(format_args!("seed {seed}"));
            seed
        });
        let goal = match (self.givens, self.conflicts) {
            (Some(share), _) => Goal::Givens(share),
            (_, Some(conflicts)) => Goal::Conflicts(conflicts),
            _ if self.hard => Goal::Hard,
            _ => Goal::Minimal,
        };
        let (side, count) = (self.shape.side(), self.count);
        let empty = self.rules.rules(Numbering::Standard)?.added_to(&Puzzle::empty(self.shape))?;
        let (is_jigsaw, is_killer) = (self.jigsaw, self.killer);
        let recipe = Recipe { empty, goal, symmetry: self.symmetry, is_jigsaw, is_killer, seed };
        let chooses_rules = is_jigsaw || is_killer;
        ensure!(
            recipe.empty.is_classic() && !chooses_rules || side <= MAX_SIDE,
            "with variant rules, the side is at most {MAX_SIDE}"
        );
        ensure!(
            !(is_jigsaw && recipe.empty.is_jigsaw()),
            "--jigsaw chooses the regions, and a rule gives them"
        );
        let on_one_line = recipe.empty.is_usual() && !chooses_rules;
        if let Some(loss) = self.format.and_then(|format| {
            if chooses_rules {
                advice::loss_of_rules_in(format)
            } else {
                advice::loss_in(format, &recipe.empty)
            }
        }) {
            bail!(loss);
        }
        if matches!(goal, Goal::Minimal | Goal::Hard) && side > MINIMAL_IS_QUICK_UP_TO {
            terminal::warning(format_args!(
                "a unique {side}x{side} can take hours or longer; --conflicts 10000 makes one in seconds"
            ));
        }
        let (steps, made) = (Arc::new(AtomicU64::new(0)), Arc::new(AtomicU64::new(0)));
        let counters = (Arc::clone(&steps), Arc::clone(&made));
        let _progress =
            Progress::start(move || match (counters.0.load(Relaxed), counters.1.load(Relaxed)) {
                // Each step is slower than the last, so they give no estimate of the time left.
                (done @ 1.., 0) => Snapshot::Count { done, total: None, unit: "steps" },
                (_, done) => Snapshot::Count { done, total: Some(count), unit: "puzzles" },
            });
        let work = |index, budget: Budget| {
            recipe.make(index, &|| {
                steps.fetch_add(1, Relaxed);
                if budget.is_spent() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })
        };
        let mut printer = Printer::new(self.format)?;
        let (is_unique, mut shortfalls) = (self.givens.is_none(), Vec::new());
        let deliver = |generated: Result<Generated, _>| {
            let Generated { puzzle, solution, stopped_at } = generated?;
            shortfalls.extend(stopped_at);
            let printout = Printout::new(made.fetch_add(1, Relaxed) + 1, Status::Generated);
            printer.print(&Printout {
                puzzle: Some(&puzzle),
                solutions: &[solution],
                is_unique,
                on_one_line,
                ..printout
            })
        };
        ordered::map(0..count, values::jobs_or_cores(self.jobs), 1, work, deliver)?;
        printer.finish()?;
        if let (Some(target), Some(most)) = (self.conflicts, shortfalls.iter().max()) {
            terminal::warning(format_args!(
                "{} of {count} puzzles fall short of --conflicts {target}, as no more givens can go; \
                 the hardest of those takes {most}. A larger --box has harder puzzles.",
                shortfalls.len()
            ));
        }
        Ok(Exit::Yes)
    }
}
