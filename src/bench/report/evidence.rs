//! What the rows of a comparison, taken together, show about each verdict of UNSAT.

use std::collections::HashSet;

use crate::bench::store::{Measurement, ProofCheck, QuestionKey, RunStatus};

#[derive(Default)]
pub(super) struct RowEvidence {
    /// The questions for which some run found a checked solution.
    satisfiable: HashSet<QuestionKey>,
    /// The formulas on which it did.
    has_model: HashSet<FormulaKey>,
    /// The questions that are known to have no solution.
    confirmed: HashSet<QuestionKey>,
    /// The formulas with a proof that has passed.
    proved: HashSet<FormulaKey>,
}

impl RowEvidence {
    pub fn of(rows: &[Measurement]) -> Self {
        let mut evidence = Self::default();
        for row in rows {
            if row.status == RunStatus::Sat {
                evidence.satisfiable.insert(row.question());
                evidence.has_model.insert(FormulaKey::of(row));
            }
            if row.proof == Some(ProofCheck::Passed) {
                evidence.proved.insert(FormulaKey::of(row));
            }
            if row.confirmed == Some(true) {
                evidence.confirmed.insert(row.question());
            }
        }
        evidence
    }

    /// Whether this UNSAT is wrong, as some run solved the same puzzle and task.
    pub fn contradicts(&self, row: &Measurement) -> bool {
        self.satisfiable.contains(&row.question())
    }

    /// A wrong UNSAT on an encoder's formula is the encoder's fault, unless some run found a model of
    /// that very formula.
    pub fn blames_encoder(&self, row: &Measurement) -> bool {
        row.encoder_command.is_some() && !self.has_model.contains(&FormulaKey::of(row))
    }

    /// Any confirmation for the same puzzle and task backs an UNSAT. Under `--certify`, only a checked
    /// proof of the same formula does.
    pub fn backs(&self, row: &Measurement) -> bool {
        let is_confirmed = self.confirmed.contains(&row.question());
        if !row.certify {
            return is_confirmed;
        }
        // A run gets no credit for another's proof if the check of its own ran out of time.
        if row.proof == Some(ProofCheck::Unfinished) {
            return false;
        }
        // A proof about an encoder's formula does not show that the puzzle has no solution.
        let is_puzzle_in_doubt =
            row.encoder_command.is_some() && row.confirmed == Some(false) && !is_confirmed;
        self.proved.contains(&FormulaKey::of(row)) && !is_puzzle_in_doubt
    }
}

/// Runs with equal keys had the same formula, but for the order of its clauses.
#[derive(PartialEq, Eq, Hash)]
struct FormulaKey {
    question: QuestionKey,
    encoding: String,
    amo: Option<String>,
}

impl FormulaKey {
    fn of(row: &Measurement) -> Self {
        Self { question: row.question(), encoding: row.encoding.clone(), amo: row.amo.clone() }
    }
}
