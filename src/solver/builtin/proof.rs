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
        let lits =
            clause.iter().map(|lit| Var::from_index(lit.var().idx() as usize).lit(lit.sign()));
        if let Ok(Err(error)) = self.0.as_mut().map(|out| step.write_binary(out, lits)) {
            self.0 = Err(error);
        }
    }

    /// BatSat does not report the empty clause.
    pub fn finish(mut self) -> io::Result<SpooledTempFile> {
        self.log(Step::Add, &[]);
        let mut file = self.0?.into_inner()?;
        file.rewind().map(|()| file)
    }
}
