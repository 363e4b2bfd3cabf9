//! A backend that saves each formula, and the answer that another backend gives.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{Accept, Backend, Call, SearchError, Verdict};
use crate::sat::{Formula, Model, Size, write_dimacs};

#[derive(Debug)]
pub(crate) struct KeepFolder {
    pub path: PathBuf,
    /// A comment line that ends each answer, and says who was asked what.
    pub signature: String,
}

pub(crate) struct Keep<'a> {
    pub inner: Box<dyn Backend + 'a>,
    pub folder: &'a KeepFolder,
    /// The place of the formula's puzzle in its input, from 1.
    pub serial: u64,
    /// How many calls have been saved for it.
    pub kept_calls: &'a AtomicUsize,
    pub comments: Vec<String>,
}

impl Backend for Keep<'_> {
    /// Writes `puzzle-K-C.cnf` and `.out`, for puzzle K and its call C.
    fn solve(
        &self,
        formula: &dyn Formula,
        call: Call,
        accept: &mut Accept,
    ) -> Result<Verdict, SearchError> {
        let number = self.kept_calls.fetch_add(1, Relaxed) + 1;
        let cnf_path = self.folder.path.join(format!("puzzle-{:06}-{number:04}.cnf", self.serial));
        let answer_path = cnf_path.with_extension("out");
        let size = Size::of(formula, u64::MAX)?;
        let create_files = || -> io::Result<File> {
            let mut file = BufWriter::new(File::create(&cnf_path)?);
            write_dimacs(&mut file, &self.comments, formula, size)?;
            file.flush()?;
            File::create(&answer_path)
        };
        let mut answer = create_files().map_err(|error| SearchError::Keep(cnf_path, error))?;

        // Each answer has a file of its own, so the solver has to stop at its first model.
        let mut accept_one = |model: &Model| accept(model).map(|_| ControlFlow::Break(()));
        let call = Call { transcript: Some(&answer), ..call };
        let verdict = self.inner.solve(formula, call, &mut accept_one);

        // The solver's last line may lack its line end.
        let signed = write!(answer, "\n{}", self.folder.signature);
        signed.map_err(|error| SearchError::Keep(answer_path, error))?;
        verdict
    }
}
