//! Which of a solver's verdicts are answers. UNSAT after a model may only say that there are no more.

use std::io::BufRead;

use crate::sat::{AfterModel, Answer, AnswerError, Answers};

/// How many runs of a solver the output is of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Runs {
    /// `--all`.
    One,
    /// `--each`.
    Separate,
    /// The output itself has to show it.
    AsShown,
}

pub(super) enum NoAnswer {
    Unreadable(AnswerError),
    /// UNSAT follows a model, and may either end a list of models or be about another formula.
    UnclearUnsat,
}

/// A solver's answers, without each UNSAT that only ends a list of models.
pub(super) struct Verdicts<R> {
    answers: Answers<R>,
    runs: Runs,
    /// The next answer, once it has been looked at.
    ahead: Option<Result<Answer, AnswerError>>,
    /// The number of variables in the last answer, if that was a model.
    last_model_vars: Option<usize>,
    /// The answers so far cannot be from one run.
    has_shown_several_runs: bool,
}

impl<R: BufRead> Verdicts<R> {
    pub fn new(answers: Answers<R>, runs: Runs) -> Self {
        Self { answers, runs, ahead: None, last_model_vars: None, has_shown_several_runs: false }
    }

    /// Waits for the next answer, and says whether there is one.
    pub fn has_more(&mut self) -> bool {
        self.ahead = self.next_answer();
        self.ahead.is_some()
    }

    fn next_answer(&mut self) -> Option<Result<Answer, AnswerError>> {
        self.ahead.take().or_else(|| self.answers.next())
    }

    /// Which run an UNSAT that has just followed a model belongs to.
    fn run_of_unsat(&mut self) -> AfterModel {
        match self.runs {
            Runs::One => return AfterModel::SameRun,
            Runs::Separate => return AfterModel::NewRun,
            Runs::AsShown => {}
        }
        let shown = self.answers.after_model();
        if shown != AfterModel::Unclear {
            return shown;
        }
        if self.has_shown_several_runs {
            return AfterModel::NewRun;
        }
        // An UNSAT that ends a list is the run's last verdict.
        if self.has_more() { AfterModel::NewRun } else { AfterModel::Unclear }
    }
}

impl<R: BufRead> Iterator for Verdicts<R> {
    type Item = Result<Answer, NoAnswer>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let answer = self.next_answer()?;
            let vars = if let Ok(Answer::Sat(model)) = &answer { Some(model.vars) } else { None };
            let vars_before = std::mem::replace(&mut self.last_model_vars, vars);
            if vars_before.is_some() && matches!(answer, Ok(Answer::Unsat)) {
                match self.run_of_unsat() {
                    AfterModel::SameRun => continue,
                    AfterModel::Unclear => return Some(Err(NoAnswer::UnclearUnsat)),
                    AfterModel::NewRun => {}
                }
            }
            // A list holds only models, all of which have the same variables.
            let may_be_in_list = vars.is_some() && (vars_before.is_none() || vars_before == vars);
            if !may_be_in_list {
                self.has_shown_several_runs = true;
            }
            return Some(answer.map_err(NoAnswer::Unreadable));
        }
    }
}
