//! A judgement in each output format.

use std::path::Path;

use serde_json::json;

use super::judgement::Judgement;
use crate::cli::input;
use crate::encode::StatedNumbering;
use crate::format::{Contents, Drawing, Symbols, csv_row, printable};
use crate::grid::Puzzle;

const CSV_COLUMNS: [&str; 8] =
    ["source", "index", "box", "status", "message", "grid", "numbering", "notes"];

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum AuditFormat {
    /// The status, its cause and the grid that shows it
    #[value(alias = "grid")]
    Box,
    /// The status alone
    Line,
    /// JSON Lines
    Json,
    /// A row for each formula
    Csv,
}

impl AuditFormat {
    /// What is printed before the first judgement.
    pub fn header(self) -> Option<String> {
        match self {
            Self::Csv => Some(csv_row(&CSV_COLUMNS.map(String::from))),
            Self::Box | Self::Line | Self::Json => None,
        }
    }
}

pub(super) struct JudgedFile<'a> {
    pub path: &'a Path,
    /// Its position among the files, from 1.
    pub index: u64,
    pub is_one_of_many: bool,
    /// The drawing names the numbering only if it is not this one, which was tried first.
    pub first_numbering: &'a StatedNumbering,
    pub judgement: Judgement,
    /// Faults that do not stop the audit.
    pub notes: Vec<String>,
}

impl JudgedFile<'_> {
    pub fn render(&self, format: AuditFormat) -> String {
        match format {
            AuditFormat::Box => self.with_drawing(),
            AuditFormat::Line => format!("{}\n", self.judgement.status.name()),
            AuditFormat::Json => self.as_json(),
            AuditFormat::Csv => self.as_csv(),
        }
    }

    fn with_drawing(&self) -> String {
        let Judgement { status, message, shape, numbering, counterexample, .. } = &self.judgement;
        let mut text = String::new();
        if self.is_one_of_many {
            text += &format!("{}: ", printable(&input::name(self.path)));
        }
        text += status.name();
        text += "\n";
        // Without a shape, the message says why there is no verdict, and has gone to standard error.
        if let Some(shape) = shape {
            text += &format!("{shape} boxes");
            if let Some(numbering) = numbering
                && numbering != self.first_numbering
            {
                text += &format!(", numbering {}", printable(&numbering.to_string()));
            }
            text += &format!(": {}\n", printable(message));
        }
        if let Some(puzzle) = counterexample {
            let drawing = Drawing {
                puzzle,
                symbols: &Symbols::default(),
                contents: Contents::Marks(puzzle.clone()),
                is_marked: &|_| false,
                styled: false,
            };
            drawing.push(&mut text);
        }
        text
    }

    fn as_json(&self) -> String {
        let Judgement { status, message, shape, numbering, counterexample, .. } = &self.judgement;
        let record = json!({
            "source": self.path.to_string_lossy(),
            "index": self.index,
            "box": shape.map(|shape| shape.to_string()),
            "status": status.name(),
            "message": message,
            "grid": counterexample.as_ref().map(Puzzle::to_string),
            "numbering": numbering.as_ref().map(StatedNumbering::to_string),
            "notes": self.notes,
        });
        format!("{record}\n")
    }

    fn as_csv(&self) -> String {
        let Judgement { status, message, shape, numbering, counterexample, .. } = &self.judgement;
        csv_row(&[
            printable(&self.path.to_string_lossy()),
            self.index.to_string(),
            shape.map(|shape| shape.to_string()).unwrap_or_default(),
            status.name().to_owned(),
            printable(message),
            counterexample.as_ref().map(Puzzle::to_string).unwrap_or_default(),
            printable(&numbering.as_ref().map(StatedNumbering::to_string).unwrap_or_default()),
            printable(&self.notes.join("; ")),
        ])
    }
}
