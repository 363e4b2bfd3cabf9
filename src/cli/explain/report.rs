//! Explaining a series of puzzles side by side, with the answers in input order.

use std::sync::atomic::Ordering::Relaxed;

use super::topic::{Topic, TopicAnswer, TopicResult};
use crate::cli::advice;
use crate::cli::exit::Exit;
use crate::cli::message::Message;
use crate::cli::outcome::{Outcome, Summary};
use crate::cli::printer::{OutputFormat, Printer};
use crate::cli::printout::{CommandResult, Printout, Status};
use crate::cli::progress::Progress;
use crate::cli::puzzle_total::PuzzleTotal;
use crate::format::Record;
use crate::parallel::{Budget, ordered};
use crate::search::{ActiveSearch, Search, StreamItem};

struct ExplainedRecord {
    record: Record,
    answer: TopicAnswer,
    /// Which of the search's solvers gave the last answer.
    winner: usize,
}

pub(super) fn print_all(
    records: impl Iterator<Item = anyhow::Result<Record>> + Send + 'static,
    mut total: PuzzleTotal,
    topic: Topic,
    search: &Search,
    format: Option<OutputFormat>,
) -> anyhow::Result<Exit> {
    let mut report = TopicReport {
        topic,
        solvers: search.solvers().iter().map(ToString::to_string).collect(),
        printer: Printer::new(format)?,
        summary: Summary::default(),
    };
    let (_progress, done) = Progress::counter(move || total.get(), "puzzles");
    let work = |record: anyhow::Result<Record>, budget: Budget| {
        Ok(explain(record?, topic, search, budget))
    };
    let deliver = |explained: anyhow::Result<ExplainedRecord>| {
        done.fetch_add(1, Relaxed);
        match explained {
            Ok(explained) => report.print(&explained)?,
            Err(error) => report.summary.add_bad_input(&error),
        }
        anyhow::Ok(())
    };
    let least_weight = ordered::CHUNK_WEIGHT / topic.puzzles_per_chunk();
    let weigh = move |record: &anyhow::Result<Record>| record.weight().max(least_weight);
    ordered::map_by_weight(records, search.jobs, weigh, work, deliver)?;

    let TopicReport { solvers, mut printer, mut summary, .. } = report;
    summary.finish_output(&mut printer)?;
    summary.report_unshown(&format!("solver `{}`", solvers.join(", ")), search.activity.dropouts());
    Ok(summary.exit())
}

fn explain(record: Record, topic: Topic, search: &Search, budget: Budget) -> ExplainedRecord {
    let time_left = search.timeout.map(|timeout| timeout.saturating_sub(record.time_spent));
    let active_search = ActiveSearch::new(search, budget.within(time_left));
    let answer = topic.explain(&record, &active_search);
    let winner = active_search.winner();
    let answer = answer.unwrap_or_else(|error| {
        topic.only_status(Outcome::failed(&record, &error, search, winner, 0))
    });
    ExplainedRecord { record, answer, winner }
}

struct TopicReport {
    topic: Topic,
    /// The names of the search's solvers.
    solvers: Vec<String>,
    printer: Printer,
    summary: Summary,
}

impl TopicReport {
    fn print(&mut self, explained: &ExplainedRecord) -> anyhow::Result<()> {
        let ExplainedRecord { record, answer, winner } = explained;
        let refusal = self.refusal_to_write(record, answer);
        let outcome = refusal.as_ref().unwrap_or(&answer.outcome);
        self.summary.add(outcome);

        let solver_name = self.solvers[*winner].as_str();
        let solver = self.topic.names_solver().then_some(solver_name);
        let mut print = |result| {
            let message = outcome.message.as_ref();
            let printout =
                Printout { record: Some(record), status: outcome.status, message, result };
            self.printer.print(&printout)
        };
        if refusal.is_some() {
            return print(CommandResult::Unwritable { solver });
        }
        match &answer.result {
            TopicResult::Shown => print(CommandResult::Show),
            TopicResult::Explained(explanation) => {
                print(CommandResult::Explained { solver, explanation })
            }
            TopicResult::Parts(parts) if parts.is_empty() => {
                print(CommandResult::NoParts { solver: solver_name })
            }
            TopicResult::Parts(parts) => {
                for part in parts {
                    print(CommandResult::Part(part))?;
                }
                Ok(())
            }
        }
    }

    /// `show` and `split` print puzzles, with the status `read`. They refuse a puzzle that would read
    /// back as another. If the format is still open, the printout will choose one that holds it.
    fn refusal_to_write(&self, record: &Record, answer: &TopicAnswer) -> Option<Outcome> {
        let writes_puzzles = matches!(self.topic, Topic::Show | Topic::Split { .. });
        if !writes_puzzles || answer.outcome.status != Status::Read {
            return None;
        }
        // Under `--fields`, even CSV holds the rules.
        if record.passthrough.is_some() {
            return None;
        }
        let loss = advice::loss_in(self.printer.format()?, record.puzzle()?)?;
        Some(Outcome::invalid(Message::about(record, loss)))
    }
}
