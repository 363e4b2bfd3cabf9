//! Reading what solvers print.
//!
//! One parser takes every dialect: the competition's `s` and `v` lines in either order, MiniSat's
//! bare `SAT` and literals, several models in a row, and any log around them. This file picks the
//! verdicts and the models out of the lines, and [`pairing`] makes answers of them.

mod claim;
mod error;
mod pairing;
mod runs;
mod words;

use std::io::BufRead;
use std::mem;

use super::{Lit, Model};
use claim::{SolverClaim, VerdictSource};
pub(crate) use error::AnswerError;
pub(crate) use pairing::Answer;
use pairing::Pairing;
pub(crate) use runs::AfterModel;
use words::Words;

/// The answers in a solver's output, in order. There is at least one item, and none after an error.
pub(crate) struct Answers<R> {
    words: Words<R>,
    /// The model whose final 0 has not come yet.
    partial: Option<PartialModel>,
    /// Whether the last line was a line of log that ends in `SAT`. With `-verb=2`, MiniSat's result
    /// file lands in the middle of such a line, so that `SAT` was a verdict if literals come next.
    after_trailing_sat: bool,
    pairing: Pairing,
    has_ended: bool,
}

impl<R: BufRead> Answers<R> {
    pub fn new(input: R) -> Self {
        Self {
            words: Words::new(input),
            partial: None,
            after_trailing_sat: false,
            pairing: Pairing::default(),
            has_ended: false,
        }
    }

    /// After an UNSAT has been given out, whether it is from the same run as the model before it.
    pub fn after_model(&self) -> AfterModel {
        self.pairing.runs.after_model()
    }

    /// Reads one line. If it is the last, this also checks that the output may end there.
    fn advance(&mut self) -> Result<(), AnswerError> {
        let has_next_line = self.read_line()?;
        if !has_next_line {
            self.has_ended = true;
            self.close_partial()?;
            self.pairing.finish(self.words.line)?;
        }
        Ok(())
    }

    /// Returns whether there is another line.
    fn read_line(&mut self) -> Result<bool, AnswerError> {
        let first = self.words.owned_word()?;
        let after_trailing_sat = mem::take(&mut self.after_trailing_sat);
        let continues_model = self.partial.is_some();
        let awaits_model = self.pairing.awaits_model();

        // MiniSat prints literals with no `v`. A log may have lines that start with a number too,
        // so such a line counts only where a model is expected.
        let expects_literals = continues_model || after_trailing_sat || awaits_model;
        let has_bare_literals = expects_literals && integer(&first).is_some();
        if has_bare_literals {
            if after_trailing_sat && !awaits_model {
                self.take_verdict(SolverClaim::Sat, VerdictSource::ResultFile)?;
            }
            self.read_literals(Some(&first))?;
        } else if first == b"v" {
            self.read_literals(None)?;
        } else {
            self.read_verdict_or_log(&first)?;
            return Ok(self.words.next_line()?);
        }

        let has_next_line = self.words.next_line()?;
        if let Some(partial) = &mut self.partial {
            partial.may_end_here = !has_bare_literals && (has_next_line || !continues_model);
        }
        Ok(has_next_line)
    }

    /// Reads the rest of a line that has no literals.
    fn read_verdict_or_log(&mut self, first: &[u8]) -> Result<(), AnswerError> {
        let second = self.words.owned_word()?;
        let third = self.words.owned_word()?;
        let start = [first, &second, &third];
        self.pairing.runs.note_line(start, self.words.line);

        let last_of_start = start.iter().rfind(|word| !word.is_empty());
        let mut ends_in_sat = last_of_start.is_some_and(|word| word.ends_with(b"SAT"));
        let mut has_more_words = false;
        while let Some(word) = self.words.word()? {
            ends_in_sat = word.ends_with(b"SAT");
            has_more_words = true;
        }

        if !has_more_words && let Some((claim, source)) = claim::parse(start) {
            return self.take_verdict(claim, source);
        }
        let may_be_cut_verdict = first == b"s" && third.is_empty();
        if may_be_cut_verdict && self.pairing.has_verdict() && self.words.is_at_end()? {
            // The input stops inside the next verdict, so the list of models is not whole.
            return Err(AnswerError::CutOff(self.words.line));
        }
        self.after_trailing_sat = ends_in_sat && first != b"c";
        Ok(())
    }

    /// Reads the rest of a line of a model. `first` is a literal that was read already.
    fn read_literals(&mut self, mut first: Option<&[u8]>) -> Result<(), AnswerError> {
        let mut partial = self.partial.take().unwrap_or_default();
        let line = self.words.line;
        loop {
            let word = match first.take() {
                Some(word) => Some(word),
                None => self.words.word()?,
            };
            let Some(word) = word else { break };
            let number = integer(word);
            if number == Some(0) {
                partial.terminated = true;
                return self.take_model(partial);
            }
            let Some(lit) = number.and_then(Lit::from_dimacs) else {
                return Err(not_a_literal(word, line));
            };
            partial.push(lit);
            if partial.must_repeat_a_variable() {
                // Report that now, since the model might never end.
                return self.take_model(partial);
            }
            self.words.mark_progress();
        }
        self.partial = Some(partial);
        Ok(())
    }

    fn take_model(&mut self, partial: PartialModel) -> Result<(), AnswerError> {
        let model = partial.into_model(self.words.line)?;
        self.pairing.add_model(model);
        Ok(())
    }

    fn take_verdict(
        &mut self,
        claim: SolverClaim,
        source: VerdictSource,
    ) -> Result<(), AnswerError> {
        self.close_partial()?;
        self.pairing.add_verdict(claim, source, self.words.line)
    }

    /// Ends a model that has no final 0. z3 prints such models, always after the verdict.
    fn close_partial(&mut self) -> Result<(), AnswerError> {
        let Some(partial) = self.partial.take() else { return Ok(()) };
        if partial.may_end_here && self.pairing.awaits_model() {
            self.take_model(partial)
        } else {
            Err(AnswerError::CutOff(self.words.line))
        }
    }
}

impl<R: BufRead> Iterator for Answers<R> {
    type Item = Result<Answer, AnswerError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.pairing.ready.is_empty() && !self.has_ended {
            if let Err(error) = self.advance() {
                self.has_ended = true;
                self.pairing.fail(error);
            }
        }
        self.pairing.ready.pop_front()
    }
}

/// The literals of a model that have been read so far.
#[derive(Default)]
struct PartialModel {
    lits: Vec<Lit>,
    /// One more than the highest index in `lits`.
    vars: usize,
    /// Whether the final 0 has been read.
    terminated: bool,
    /// Whether it can do without a final 0. It can if its last line had a `v`, and either ended in
    /// a newline or was the model's only line.
    may_end_here: bool,
}

impl PartialModel {
    fn push(&mut self, lit: Lit) {
        self.lits.push(lit);
        self.vars = self.vars.max(lit.var().index() + 1);
    }

    fn must_repeat_a_variable(&self) -> bool {
        self.lits.len() > self.vars
    }

    /// Fails if a variable is assigned twice. `line` is for that error.
    fn into_model(self, line: usize) -> Result<Model, AnswerError> {
        let Self { mut lits, vars, terminated, .. } = self;
        lits.sort_unstable();
        if let Some(pair) = lits.windows(2).find(|pair| pair[0].var() == pair[1].var()) {
            let var = pair[0].var().index() + 1;
            return Err(AnswerError::Repeated { var, line });
        }
        let true_vars = lits.iter().filter(|lit| lit.is_positive()).map(|lit| lit.var()).collect();
        Ok(Model { true_vars, vars, terminated })
    }
}

fn integer(word: &[u8]) -> Option<i64> {
    str::from_utf8(word).ok()?.parse().ok()
}

/// The error for a word that stands in a model. A lone minus sign is a literal that was cut off.
fn not_a_literal(word: &[u8], line: usize) -> AnswerError {
    if word == b"-" {
        return AnswerError::CutOff(line);
    }
    let word = String::from_utf8_lossy(word).escape_debug().to_string();
    AnswerError::NotALiteral { line, word }
}

#[cfg(test)]
mod tests;
