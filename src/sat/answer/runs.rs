//! Telling where one run of a solver ends and the next begins.
//!
//! A model followed by UNSAT is ambiguous. Within one run, it means that there is no further model.
//! If the outputs of two runs were joined, it means that the second formula has no model at all.

use super::words::LineStart;

/// What the output shows about the solver's run after a model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum AfterModel {
    /// The run went on to look for another model.
    SameRun,
    /// The run ended, so any later verdict is about another formula.
    NewRun,
    #[default]
    Unclear,
}

/// Collects the signs of whether the run that printed the last model has ended.
#[derive(Default)]
pub(super) struct RunTracker {
    /// The first words of a log that opens the output. Each run prints them again.
    banner: Option<[Vec<u8>; 3]>,
    after_model: AfterModel,
}

impl RunTracker {
    pub fn after_model(&self) -> AfterModel {
        self.after_model
    }

    pub fn note_model(&mut self) {
        self.after_model = AfterModel::Unclear;
    }

    pub fn note_end_of_run(&mut self) {
        if self.after_model == AfterModel::Unclear {
            self.after_model = AfterModel::NewRun;
        }
    }

    /// Looks at a line that is no part of a model. Lines count from 1.
    pub fn note_line(&mut self, start: LineStart, line: usize) {
        let [first, second, _] = start;
        let repeats_banner = self.banner.as_ref().is_some_and(|banner| *banner == start);
        let is_banner = line == 1 && first != b"s" && !second.is_empty();
        match start {
            // CryptoMiniSat's "Number of solutions found until now", before each further search.
            [b"c", b"Number", b"of"] => self.after_model = AfterModel::SameRun,
            // How picosat ends its list of models.
            [b"s", b"SOLUTIONS", _] => self.note_end_of_run(),
            _ if repeats_banner => self.note_end_of_run(),
            _ if is_banner => self.banner = Some(start.map(Vec::from)),
            _ => {}
        }
    }
}
