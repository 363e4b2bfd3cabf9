//! Which of a solver's verdicts are answers. UNSAT after a model may only say that there are no more.

use std::io::{self, BufRead, Cursor, Read};

use crate::cli::message::Message;
use crate::cli::outcome::Outcome;
use crate::sat::{Answer, AnswerError, Answers, Sequel};

const UNCLEAR: &str = "\
UNSAT follows a model, and the output does not show what it means; give --all if it ends the list \
of one formula's models, or --each if it is the answer for another formula";

const MAX_BARE_MEGABYTES: u64 = 64;

/// How many runs of a solver the output is of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Runs {
    One,
    Separate,
    AsShown,
}

pub(super) struct Verdicts<R> {
    answers: Answers<R>,
    runs: Runs,
    /// The next answer, once it has been looked at.
    ahead: Option<Result<Answer, AnswerError>>,
    /// The number of variables in the last answer, if that was a model.
    last_model: Option<usize>,
    /// The answers so far cannot be from one run.
    has_shown_several: bool,
}

impl<R: BufRead> Verdicts<R> {
    pub fn new(answers: Answers<R>, runs: Runs) -> Self {
        Self { answers, runs, ahead: None, last_model: None, has_shown_several: false }
    }

    pub fn has_more(&mut self) -> bool {
        self.ahead = self.ahead.take().or_else(|| self.answers.next());
        self.ahead.is_some()
    }

    /// For an UNSAT that has just followed a model.
    fn sequel(&mut self) -> Sequel {
        match (self.runs, self.answers.sequel()) {
            (Runs::One, _) => Sequel::SameRun,
            (Runs::Separate, _) => Sequel::NewRun,
            (_, Sequel::Unclear) if self.has_shown_several || self.has_more() => Sequel::NewRun,
            (_, shown) => shown,
        }
    }
}

impl<R: BufRead> Iterator for Verdicts<R> {
    type Item = Result<Result<Answer, AnswerError>, Outcome>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let answer = self.ahead.take().or_else(|| self.answers.next())?;
            let model = if let Ok(Answer::Sat(model)) = &answer { Some(model.vars) } else { None };
            let before = std::mem::replace(&mut self.last_model, model);
            if before.is_some() && matches!(answer, Ok(Answer::Unsat)) {
                match self.sequel() {
                    Sequel::SameRun => continue,
                    Sequel::Unclear => {
                        return Some(Err(Outcome::invalid(Message::without_location(UNCLEAR))));
                    }
                    Sequel::NewRun => {}
                }
            }
            self.has_shown_several |= model.is_none() || before.is_some() && before != model;
            return Some(Ok(answer));
        }
    }
}

/// Puts a verdict before each bare list of literals, such as PySAT's `[1, -2, 3]`. Any other output
/// stays as it is.
pub(super) fn with_verdicts(mut output: impl BufRead + 'static) -> io::Result<Box<dyn BufRead>> {
    let mut first = Vec::new();
    output.by_ref().take(256).read_until(b'\n', &mut first)?;
    let is_in_list = |byte: &u8| byte.is_ascii_digit() || b"[]-, \t\r\n".contains(byte);
    let has_literal = first.windows(2).any(|pair| matches!(pair, [b'-' | b'[', b'1'..=b'9']));
    // A list of only the true variables rises, and has at least those of a 4x4.
    let words = first.split(|byte| !byte.is_ascii_digit()).filter(|word| !word.is_empty());
    let start: Vec<_> = words.take(16).map(|digits| (digits.len(), digits)).collect();
    let rises = start.len() == 16 && start.is_sorted_by(|a, b| a < b);
    let is_list =
        first.trim_ascii() == b"1" || (has_literal || rises) && first.iter().all(is_in_list);
    let output = Cursor::new(first).chain(output);
    if !is_list {
        return Ok(Box::new(output));
    }
    let mut text = String::new();
    if output.take(MAX_BARE_MEGABYTES << 20).read_to_string(&mut text)? as u64
        == MAX_BARE_MEGABYTES << 20
    {
        return Err(io::Error::other(format!(
            "a bare model is longer than the limit of {MAX_BARE_MEGABYTES} MB"
        )));
    }
    let (text, mut answers) = (text.replace(['[', ','], " ").replace(']', " 0 "), String::new());
    let mut is_open = false;
    for word in text.split_whitespace() {
        if !is_open && word != "0" {
            answers += "\ns SATISFIABLE\nv";
        }
        answers.extend([" ", word]);
        is_open = word != "0";
    }
    Ok(Box::new(Cursor::new(answers + "\n")))
}
