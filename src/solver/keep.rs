//! A backend that saves each formula, and the answer that another backend gives.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{Accept, Backend, Call, SearchError, Verdict};
use crate::sat::{Formula, Size, write_dimacs};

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
    pub rounds: &'a AtomicUsize,
    pub comments: Vec<String>,
}

impl Backend for Keep<'_> {
    /// Writes `puzzle-K-R.cnf` and `.out`, for puzzle K and round R.
    fn solve(
        &self,
        formula: &dyn Formula,
        call: Call,
        accept: &mut Accept,
    ) -> Result<Verdict, SearchError> {
        let (serial, round) = (self.serial, self.rounds.fetch_add(1, Relaxed) + 1);
        let path = self.folder.path.join(format!("puzzle-{serial:06}-{round:04}.cnf"));
        let size = Size::of(formula, u64::MAX)?;
        let save = || -> io::Result<File> {
            let mut file = BufWriter::new(File::create(&path)?);
            write_dimacs(&mut file, &self.comments, formula, size)?;
            file.flush()?;
            File::create(path.with_extension("out"))
        };
        let transcript = &save().map_err(|error| SearchError::Keep(path.clone(), error))?;
        // Each answer has a file of its own, so the solver has to stop at its first model.
        let call = Call { transcript: Some(transcript), ..call };
        let verdict = self
            .inner
            .solve(formula, call, &mut |model| accept(model).map(|_| ControlFlow::Break(())));
        // The solver's last line may lack its end.
        write!(&mut { transcript }, "\n{}", self.folder.signature)
            .map_err(|error| SearchError::Keep(path.with_extension("out"), error))?;
        verdict
    }
}
