//! Pairing verdicts with models, to make answers.
//!
//! Most solvers print `s SATISFIABLE` and then the model. clasp prints its models first, and
//! MiniSat states each verdict twice: in its log and in its result file.

use std::collections::VecDeque;
use std::mem;

use super::claim::{SolverClaim, VerdictSource};
use super::error::AnswerError;
use super::runs::RunTracker;
use crate::sat::Model;

/// What a solver concluded. Saying nothing is an [`AnswerError`], not `Unknown`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    Sat(Model),
    Unsat,
    Unknown,
}

/// Takes verdicts and models in the order in which they were printed, and queues the answers.
#[derive(Default)]
pub(super) struct Pairing {
    pub ready: VecDeque<Result<Answer, AnswerError>>,
    pub runs: RunTracker,
    awaited: Awaited,
    last_verdict: LastVerdict,
}

/// An answer of SAT has two halves, a verdict and a model. This is the half that is still to come.
#[derive(Default)]
enum Awaited {
    #[default]
    Nothing,
    /// The verdict came first, from this source.
    Model(VerdictSource),
    /// The model came first, as in clasp.
    Verdict(Model),
    /// As `Verdict`, but `c UNKNOWN` has followed the model, and counts as the verdict if the
    /// output ends here.
    VerdictOrEnd(Model),
}

#[derive(Clone, Copy, Default)]
enum LastVerdict {
    #[default]
    None,
    /// MiniSat may yet repeat this verdict from another source, which is then no second answer.
    Once(SolverClaim, VerdictSource),
    Repeated,
    /// This many `c UNKNOWN` since the last other verdict. They are answers only if none follows.
    Comments(usize),
}

impl Pairing {
    pub fn awaits_model(&self) -> bool {
        matches!(self.awaited, Awaited::Model(_))
    }

    pub fn has_verdict(&self) -> bool {
        !matches!(self.last_verdict, LastVerdict::None)
    }

    pub fn add_model(&mut self, model: Model) {
        self.runs.note_model();
        if self.awaits_model() {
            self.awaited = Awaited::Nothing;
            self.ready.push_back(Ok(Answer::Sat(model)));
        } else {
            // clasp lists all its models before one verdict. Holding them until then could take
            // any amount of memory, so each is given out as soon as the next is complete.
            self.release_model();
            self.awaited = Awaited::Verdict(model);
        }
    }

    /// Fails if the verdict before this one still lacks its model. `line` is for that error.
    pub fn add_verdict(
        &mut self,
        claim: SolverClaim,
        source: VerdictSource,
        line: usize,
    ) -> Result<(), AnswerError> {
        if self.is_repeat(claim, source) {
            self.last_verdict = LastVerdict::Repeated;
            // In MiniSat's result file, the model follows the verdict.
            if claim == SolverClaim::Sat && source == VerdictSource::ResultFile {
                self.release_model();
                self.awaited = Awaited::Model(source);
            }
            return Ok(());
        }
        self.ensure_no_model_is_due(line)?;
        if source == VerdictSource::Comment {
            self.add_unknown_comment();
        } else {
            self.add_new_verdict(claim, source);
        }
        Ok(())
    }

    /// Whether this verdict only says the last one again, in the log or in the result file.
    fn is_repeat(&self, claim: SolverClaim, source: VerdictSource) -> bool {
        let LastVerdict::Once(last_claim, last_source) = self.last_verdict else { return false };
        // A `c` line is a part of the log.
        let source = if source == VerdictSource::Comment { VerdictSource::Log } else { source };
        claim == last_claim && source != last_source && source != VerdictSource::Competition
    }

    fn add_unknown_comment(&mut self) {
        self.last_verdict = LastVerdict::Comments(self.unknown_comments() + 1);
        self.awaited = match mem::take(&mut self.awaited) {
            Awaited::Verdict(model) => Awaited::VerdictOrEnd(model),
            other => other,
        };
    }

    fn add_new_verdict(&mut self, claim: SolverClaim, source: VerdictSource) {
        self.last_verdict = LastVerdict::Once(claim, source);
        let had_model = self.release_model();
        // clasp ends its run with the verdict, and MiniSat never lists models.
        if had_model || source != VerdictSource::Competition {
            self.runs.note_end_of_run();
        }
        match claim {
            SolverClaim::Sat if had_model => {}
            SolverClaim::Sat => self.awaited = Awaited::Model(source),
            SolverClaim::Unsat => self.ready.push_back(Ok(Answer::Unsat)),
            SolverClaim::Unknown => self.ready.push_back(Ok(Answer::Unknown)),
        }
    }

    /// Gives out the model that waits for a verdict, and returns whether there was one.
    fn release_model(&mut self) -> bool {
        match mem::take(&mut self.awaited) {
            Awaited::Verdict(model) | Awaited::VerdictOrEnd(model) => {
                self.ready.push_back(Ok(Answer::Sat(model)));
                true
            }
            other => {
                self.awaited = other;
                false
            }
        }
    }

    fn unknown_comments(&self) -> usize {
        if let LastVerdict::Comments(count) = self.last_verdict { count } else { 0 }
    }

    fn ensure_no_model_is_due(&self, line: usize) -> Result<(), AnswerError> {
        match self.awaited {
            Awaited::Model(VerdictSource::Log) => Err(AnswerError::ModelWithheld),
            Awaited::Model(_) => Err(AnswerError::CutOff(line)),
            _ => Ok(()),
        }
    }

    /// Checks that the output may end at this line, and queues the last answers.
    pub fn finish(&mut self, line: usize) -> Result<(), AnswerError> {
        self.ensure_no_model_is_due(line)?;
        if matches!(self.awaited, Awaited::Verdict(_)) || !self.has_verdict() {
            return Err(AnswerError::NoVerdict);
        }
        self.release_model();
        self.release_unknown_comments();
        Ok(())
    }

    /// Ends the answers with an error, which takes the place of any that are still queued.
    pub fn fail(&mut self, error: AnswerError) {
        self.ready.clear();
        self.release_unknown_comments();
        self.ready.push_back(Err(error));
    }

    fn release_unknown_comments(&mut self) {
        for _ in 0..self.unknown_comments() {
            self.ready.push_back(Ok(Answer::Unknown));
        }
    }
}
