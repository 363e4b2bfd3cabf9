//! Explaining a series of puzzles side by side, with the answers in input order.

use std::sync::atomic::Ordering::Relaxed;

use super::topic::{Topic, TopicAnswer};
use crate::cli::advice;
use crate::cli::exit::Exit;
use crate::cli::message::Message;
use crate::cli::outcome::{Outcome, Summary};
use crate::cli::printer::{OutputFormat, Printer};
use crate::cli::printout::{Explanation, Printout, Status};
use crate::cli::progress::Progress;
use crate::format::Record;
use crate::parallel::{Budget, ordered};
use crate::search::{Inquiry, Search};

/// How many puzzles a worker takes at once.
const PUZZLES_PER_CHUNK: usize = 4;

struct Explained {
    record: Record,
    answer: TopicAnswer,
    /// Which of the search's solvers gave the last answer.
    winner: usize,
}

pub(super) fn print_all(
    records: impl Iterator<Item = anyhow::Result<Record>> + Send + 'static,
    topic: Topic,
    search: &Search,
    format: Option<OutputFormat>,
) -> anyhow::Result<Exit> {
    let work = |record: anyhow::Result<Record>, budget: Budget| {
        Ok(explain(record?, topic, search, budget))
    };
    let (mut printer, mut summary) = (Printer::new(format)?, Summary::default());
    let solvers: Vec<_> = search.solvers().iter().map(ToString::to_string).collect();
    let (_progress, done) = Progress::counter(None, "puzzles");
    let deliver = |explained| {
        done.fetch_add(1, Relaxed);
        let Explained { record, answer, winner } = match explained {
            Ok(explained) => explained,
            Err(error) => {
                summary.add_bad_input(&error);
                return Ok(());
            }
        };
        let TopicAnswer { mut outcome, explanation, rules_to_blame } = answer;
        let mut printout = Printout::about(&record, outcome.status);
        if let (Topic::Show | Topic::Split(_), Some(puzzle)) = (topic, printout.puzzle) {
            printout.on_one_line =
                puzzle.is_usual() && (printout.on_one_line || topic != Topic::Show);
            let format = printer.format(printout.on_one_line);
            if outcome.status == Status::Read
                && let Some(loss) = advice::loss_in(format, puzzle)
            {
                outcome = Outcome::invalid(Message::about(&record, loss));
                printout = Printout { status: outcome.status, puzzle: None, ..printout };
            }
        }
        summary.add(&outcome);
        if let (Explanation::Parts(parts), Status::Read) = (&explanation, outcome.status) {
            let print = |part| printer.print(&Printout { puzzle: Some(part), ..printout.clone() });
            return parts.iter().try_for_each(print);
        }
        printer.print(&Printout {
            solver: topic.needs_solver().then_some(&solvers[winner]),
            message: outcome.message.as_ref(),
            rules_to_blame: &rules_to_blame,
            explanation: topic.key().map(|key| (key, &explanation)),
            ..printout
        })
    };
    ordered::map(records, search.jobs, PUZZLES_PER_CHUNK, work, deliver)?;
    summary.finish_output(&mut printer)?;
    summary.report_unshown(&format!("solver `{}`", solvers.join(", ")), search.activity.losses());
    Ok(summary.exit())
}

fn explain(record: Record, topic: Topic, search: &Search, budget: Budget) -> Explained {
    let time_left = search.timeout.map(|timeout| timeout.saturating_sub(record.time_spent));
    let inquiry = Inquiry::new(search, budget.within(time_left));
    let (result, winner) = (topic.explain(&record, &inquiry), inquiry.winner());
    let mut answer =
        result.unwrap_or_else(|cause| Outcome::failed(&record, &cause, search, winner, 0).into());
    if answer.outcome.status == Status::Invalid {
        answer = answer.outcome.into();
    }
    Explained { record, answer, winner }
}
