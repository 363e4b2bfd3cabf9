//! BatSat's learnt clauses as a DRAT proof.
//!
//! What the hook propagates needs no steps, since the formula as written has the pairwise clauses.

use std::io::{self, BufWriter, Seek};

use tempfile::SpooledTempFile;

use crate::sat::Var;
use crate::sat::drat::Step;

/// A longer proof goes to a temporary file.
const IN_MEMORY: usize = 16 << 20;

/// The proof so far, or the first failure to write it.
pub(super) struct ProofLog(io::Result<BufWriter<SpooledTempFile>>);

impl ProofLog {
    pub fn new() -> Self {
        Self(Ok(BufWriter::new(SpooledTempFile::new(IN_MEMORY))))
    }

    pub fn log(&mut self, step: Step, clause: &[batsat::Lit]) {
        let Ok(out) = &mut self.0 else { return };
        let lits =
            clause.iter().map(|lit| Var::from_index(lit.var().idx() as usize).lit(lit.sign()));
        if let Err(error) = step.write_binary(out, lits) {
            self.0 = Err(error);
        }
    }

    /// Adds the empty clause, which BatSat does not report, and returns the proof from its start.
    pub fn finish(mut self) -> io::Result<SpooledTempFile> {
        self.log(Step::Add, &[]);
        let mut file = self.0?.into_inner()?;
        file.rewind()?;
        Ok(file)
    }
}
