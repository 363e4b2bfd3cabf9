//! The ways in which a solver's output can fail to be an answer.

use std::io;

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
    #[error("the model assigns variable {var} twice, by line {line}")]
    Repeated { var: usize, line: usize },
    #[error(transparent)]
    Io(#[from] io::Error),
}
