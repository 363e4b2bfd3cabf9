//! A user's own encoder: a program that takes a puzzle's file and prints DIMACS.

use std::io::{self, Write};
use std::path::PathBuf;

use super::foreign::{ForeignError, ForeignFormula};
use super::program_hash::{program_files, program_hash};
use super::settings::Settings;
use crate::encode::standard_cell_vars;
use crate::format::push_native_puzzle;
use crate::grid::Puzzle;
use crate::solver::cleanup::{TempFile, in_tmpdir};
use crate::solver::{Converter, ConverterError};

pub(crate) struct UserEncoder {
    /// What its rows have as their encoding.
    pub name: String,
    pub(super) converter: Converter,
    pub(super) files: Vec<PathBuf>,
    pub(super) sha256: String,
}

impl UserEncoder {
    /// What stands for the puzzle's file in an encoder's command line.
    pub const PLACEHOLDER: &str = "{puzzle}";

    pub fn new(name: &str, converter: Converter) -> io::Result<Self> {
        let files = program_files(&converter.program, &converter.args);
        let sha256 = program_hash(&files)?;
        Ok(Self { name: name.into(), converter, files, sha256 })
    }

    /// Runs the encoder on the puzzle, and checks that it printed a formula for such a grid.
    pub(super) fn encode(
        &self,
        puzzle: &Puzzle,
        settings: Settings,
    ) -> Result<ForeignFormula, ConverterError> {
        let input = native_file(puzzle)?;
        let output = self.converter.run(input.path(), settings.encoder_time())?;
        if output.file().metadata()?.len() == 0 {
            return Err(ConverterError::Failed("it printed nothing on standard output".into()));
        }
        let formula = ForeignFormula::read(output.path(), settings).map_err(refused_output)?;

        let cell_vars = standard_cell_vars(puzzle.board());
        if formula.size.vars < cell_vars {
            return Err(ConverterError::Failed(format!(
                "its formula has {} variables, and the standard numbering needs {cell_vars}",
                formula.size.vars
            )));
        }
        Ok(formula)
    }
}

fn refused_output(error: ForeignError) -> ConverterError {
    match error {
        ForeignError::NoCopy(error) => ConverterError::Io(error),
        fault => ConverterError::Failed(format!("its output is refused: {fault}")),
    }
}

fn native_file(puzzle: &Puzzle) -> io::Result<TempFile> {
    let mut text = String::new();
    push_native_puzzle(&mut text, puzzle, None);
    let file = TempFile::with_suffix(".sudoku")?;
    file.file().write_all(text.as_bytes()).map_err(in_tmpdir)?;
    Ok(file)
}
