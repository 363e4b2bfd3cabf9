//! Reading what solvers print.
//!
//! One parser takes every dialect: the competition's `s` and `v` lines in either order, MiniSat's
//! bare `SAT` and literals, several models in a row, and any log around them.

use std::collections::VecDeque;
use std::io::{self, BufRead};

use super::verdict::{Place, Verdict, verdict};
use super::words::Words;
use super::{Lit, Model};

/// What a solver concluded. Saying nothing is an [`AnswerError`], not `Unknown`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    Sat(Model),
    Unsat,
    Unknown,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum AnswerError {
    #[error("there is no verdict (such as `s SATISFIABLE`) in the output")]
    NoVerdict,
    #[error("the verdict is SATISFIABLE, but MiniSat prints a model only to its result file")]
    ModelWithheld,
    #[error("the model is missing or cut off at line {0}")]
    CutOff(usize),
    #[error("the model has `{word}` in place of a literal at line {line}")]
    NotALiteral { line: usize, word: String },
    #[error("the model assigns a variable twice, by line {0}")]
    Repeated(usize),
    #[error(transparent)]
    Io(#[from] io::Error),
}

fn integer(word: &[u8]) -> Option<i64> {
    str::from_utf8(word).ok()?.parse().ok()
}

/// The answers in a solver's output, in order. There is at least one item, and none after an error.
pub(crate) struct Answers<R> {
    words: Words<R>,
    ready: VecDeque<Answer>,
    ended: bool,
    has_verdict: bool,
    /// The last verdict, unless it has been repeated already.
    unpaired: Option<(Verdict, Place)>,
    /// A verdict of SAT whose model is still to come.
    promise: Option<Place>,
    /// A model whose verdict is still to come, as in clasp.
    unclaimed: Option<Model>,
    /// With `-verb=2`, MiniSat's result file lands in the middle of a line of its log.
    line_ended_in_sat: bool,
    partial: Option<PartialModel>,
}

#[derive(Default)]
struct PartialModel {
    lits: Vec<Lit>,
    vars: usize,
    /// Whether its last line had a `v`, and was whole or the only one.
    may_end_here: bool,
}

impl<R: BufRead> Answers<R> {
    pub fn new(input: R) -> Self {
        Self {
            words: Words::new(input),
            ready: VecDeque::new(),
            ended: false,
            has_verdict: false,
            unpaired: None,
            promise: None,
            unclaimed: None,
            line_ended_in_sat: false,
            partial: None,
        }
    }

    fn read_line(&mut self) -> Result<(), AnswerError> {
        let first = self.words.word()?.unwrap_or_default().to_vec();
        let after_sat = std::mem::take(&mut self.line_ended_in_sat);
        let expects_literals = after_sat || self.promise.is_some() || self.partial.is_some();
        let continued = self.partial.is_some();
        let is_bare = expects_literals && integer(&first).is_some();
        if first == b"v" || is_bare {
            if after_sat && is_bare && self.promise.is_none() {
                self.take_verdict(Verdict::Sat, Place::ResultFile)?;
            }
            self.read_literals(is_bare.then_some(&first))?;
        } else {
            self.read_other(&first)?;
        }
        self.ended = !self.words.next_line()?;
        if let Some(partial) = self.partial.as_mut().filter(|_| first == b"v" || is_bare) {
            partial.may_end_here = !(is_bare || self.ended && continued);
        }
        if self.ended { self.finish() } else { Ok(()) }
    }

    fn read_other(&mut self, first: &[u8]) -> Result<(), AnswerError> {
        let second = self.words.word()?.unwrap_or_default().to_vec();
        let third = self.words.word()?.unwrap_or_default().to_vec();
        let head = [first, &second, &third];
        let mut ends_in_sat =
            head.iter().rfind(|word| !word.is_empty()).is_some_and(|word| word.ends_with(b"SAT"));
        let mut is_short = true;
        while let Some(word) = self.words.word()? {
            (ends_in_sat, is_short) = (word.ends_with(b"SAT"), false);
        }
        if let Some((verdict, place)) = verdict(head).filter(|_| is_short) {
            return self.take_verdict(verdict, place);
        } else if first == b"s" && third.is_empty() && self.has_verdict && self.words.is_at_end()? {
            // The input stops inside the next verdict, so the list of models is not whole.
            return Err(AnswerError::CutOff(self.words.line));
        }
        self.line_ended_in_sat = first != b"c" && ends_in_sat;
        Ok(())
    }

    fn read_literals(&mut self, mut first: Option<&[u8]>) -> Result<(), AnswerError> {
        let line = self.words.line;
        let mut partial = self.partial.take().unwrap_or_default();
        loop {
            let word = match first.take() {
                Some(word) => word,
                None => match self.words.word()? {
                    Some(word) => word,
                    None => break,
                },
            };
            let number = integer(word);
            if number == Some(0) {
                return self.take_model(partial, true);
            }
            let Some(lit) = number.and_then(Lit::from_dimacs) else {
                let word = String::from_utf8_lossy(word).escape_debug().to_string();
                return Err(match word.as_str() {
                    "-" => AnswerError::CutOff(line),
                    _ => AnswerError::NotALiteral { line, word },
                });
            };
            partial.lits.push(lit);
            partial.vars = partial.vars.max(lit.var().index() + 1);
            if partial.lits.len() > partial.vars {
                return Err(AnswerError::Repeated(line));
            }
            self.words.mark_progress();
        }
        self.partial = Some(partial);
        Ok(())
    }

    fn take_model(&mut self, partial: PartialModel, terminated: bool) -> Result<(), AnswerError> {
        let PartialModel { mut lits, vars, .. } = partial;
        lits.sort_unstable();
        if lits.windows(2).any(|pair| pair[0].var() == pair[1].var()) {
            return Err(AnswerError::Repeated(self.words.line));
        }
        let true_vars = lits.iter().filter(|lit| lit.is_positive()).map(|lit| lit.var()).collect();
        let model = Model { true_vars, vars, terminated };
        // A second model vouches for the first, so that a long list need not be held.
        let claimed = match self.promise.take() {
            Some(_) => Some(model),
            None => self.unclaimed.replace(model),
        };
        self.ready.extend(claimed.map(Answer::Sat));
        Ok(())
    }

    /// Ends a model that has no final 0, which is right only after a promise, as z3 prints it.
    fn close_partial(&mut self) -> Result<(), AnswerError> {
        match self.partial.take() {
            Some(partial) if partial.may_end_here && self.promise.is_some() => {
                self.take_model(partial, false)
            }
            Some(_) => Err(AnswerError::CutOff(self.words.line)),
            None => Ok(()),
        }
    }

    fn take_verdict(&mut self, verdict: Verdict, place: Place) -> Result<(), AnswerError> {
        self.close_partial()?;
        self.has_verdict = true;
        if let Some((last, last_place)) = self.unpaired.take()
            && last == verdict
            && last_place != place
            && place != Place::Competition
        {
            if place == Place::ResultFile {
                self.promise = (verdict == Verdict::Sat).then_some(place);
            }
            return Ok(());
        }
        self.unpaired = Some((verdict, place));
        self.check_promise_kept()?;
        let unclaimed = self.unclaimed.take().map(Answer::Sat);
        if verdict == Verdict::Sat && unclaimed.is_none() {
            self.promise = Some(place);
        }
        self.ready.extend(unclaimed);
        match verdict {
            Verdict::Sat => {}
            Verdict::Unsat => self.ready.push_back(Answer::Unsat),
            Verdict::Unknown => self.ready.push_back(Answer::Unknown),
        }
        Ok(())
    }

    fn check_promise_kept(&self) -> Result<(), AnswerError> {
        match self.promise {
            Some(Place::Log) => Err(AnswerError::ModelWithheld),
            Some(_) => Err(AnswerError::CutOff(self.words.line)),
            None => Ok(()),
        }
    }

    fn finish(&mut self) -> Result<(), AnswerError> {
        self.close_partial()?;
        self.check_promise_kept()?;
        if self.unclaimed.is_some() || !self.has_verdict {
            return Err(AnswerError::NoVerdict);
        }
        Ok(())
    }
}

impl<R: BufRead> Iterator for Answers<R> {
    type Item = Result<Answer, AnswerError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.ended {
            if let Err(error) = self.read_line() {
                self.ended = true;
                self.ready.clear();
                return Some(Err(error));
            }
        }
        self.ready.pop_front().map(Ok)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each answer in short: a model as its true variables, and an error as its message.
    fn read(output: &str) -> Vec<String> {
        let describe = |answer| match answer {
            Ok(Answer::Sat(Model { true_vars, .. })) => {
                format!("{:?}", true_vars.iter().map(|var| var.index() + 1).collect::<Vec<_>>())
            }
            Ok(other) => format!("{other:?}"),
            Err(error) => format!("{error:?}"),
        };
        Answers::new(output.as_bytes()).map(describe).collect()
    }

    #[test]
    fn a_model_may_stand_before_or_after_its_verdict() {
        assert_eq!(read("c hi\ns SATISFIABLE\nv 1 -2\nc hi\nv 3 \nv 0\n"), ["[1, 3]"]);
        assert_eq!(read("v 1 -2 0\r\nv -1 2 0\r\ns SATISFIABLE\r\n"), ["[1]", "[2]"]);
        assert_eq!(read("s SATISFIABLE\nv 1 -2 3 \n"), ["[1, 3]"]);
    }

    #[test]
    fn minisat_says_each_verdict_twice() {
        assert_eq!(read("SAT\n-1 2 0\nWARNING: FPU\nSATISFIABLE\n"), ["[2]"]);
        assert_eq!(read("SATISFIABLE\nSAT\n-1 2 0\n"), ["[2]"]);
        assert_eq!(read("UNSAT\nUNSATISFIABLE\nUNSAT\nUNSATISFIABLE\n"), ["Unsat", "Unsat"]);
        assert_eq!(read("SAT\n1 0\nSATISFIABLE\nSAT\n-1 0\nSATISFIABLE\n"), ["[1]", "[]"]);
        assert_eq!(read("elimination left:  992SAT\n-1 2 0\n17\nSATISFIABLE\n"), ["[2]"]);
        assert_eq!(read("SATISFIABLE\n"), ["ModelWithheld"]);
    }

    #[test]
    fn picosat_ends_a_list_with_its_length() {
        assert_eq!(read("s SOLUTIONS 0\n"), ["Unsat"]);
        assert_eq!(read("s SATISFIABLE\nv 1 0\ns SOLUTIONS 1"), ["[1]"]);
    }

    #[test]
    fn giving_up_differs_from_saying_nothing() {
        for output in ["s UNKNOWN\n", "c UNKNOWN\n", "timeout\n", "INDET\nINDETERMINATE\n"] {
            assert_eq!(read(output), ["Unknown"]);
        }
        for output in ["", "c s UNSATISFIABLE\n", "p cnf 1 1\n1 0\n", "v 1 0\n"] {
            assert_eq!(read(output), ["NoVerdict"]);
        }
    }

    #[test]
    fn a_damaged_model_is_refused() {
        assert_eq!(read("s SATISFIABLE\n"), ["CutOff(2)"]);
        assert_eq!(read("s SATISFIABLE\nv 1\nv 2"), ["CutOff(3)"]);
        assert_eq!(read("s SATISFIABLE\nv 1 -"), ["CutOff(2)"]);
        assert_eq!(read("SAT\n1 2\n"), ["CutOff(3)"]);
        assert_eq!(read("s SATISFIABLE\nv 1 0\ns SATISFIABLE\n"), ["[1]", "CutOff(4)"]);
        for stump in ["s", "s ", "s SATISFIABL", "s UNS"] {
            assert_eq!(read(&format!("s SATISFIABLE\nv 1 0\n{stump}")), ["[1]", "CutOff(3)"]);
        }
        assert_eq!(read("s SATISFIABLE\nv 3 1 -1 0\n"), ["Repeated(2)"]);
        assert!(read("s SATISFIABLE\nv 1 99999999999 0\n")[0].starts_with("NotALiteral"));
    }
}
