//! The same bytes give the same records, in however many pieces they arrive.

use std::fs;
use std::io::{self, Cursor, Read};

use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::json;
use sudoku_dimacs::{Puzzle, ReadOptions, Reader};

use crate::layouts::escargots;
use crate::properties::seeded;
use crate::support::*;

/// Like a pipe, it hands out no more at a time than one write has put in.
struct Pipe {
    bytes: Cursor<Vec<u8>>,
    /// The size of each piece. After the last, they start over.
    sizes: Vec<usize>,
}

impl Read for Pipe {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let size = self.sizes[0].min(out.len());
        self.sizes.rotate_left(1);
        self.bytes.read(&mut out[..size])
    }
}

/// Each record as its line and its puzzle, or as its message.
fn records(input: impl Read + Send + 'static) -> Vec<Result<(usize, Puzzle), String>> {
    let mut records = Vec::new();
    for record in Reader::new(input, ReadOptions::default()) {
        records.push(match record {
            Ok(entry) => Ok((entry.line, entry.puzzle)),
            Err(error) => Err(error.to_string()),
        });
    }
    records
}

/// Files in which a later line decides what an earlier one means.
fn files_that_need_a_look_ahead() -> Vec<String> {
    let two_grids = json!({"a": U, "b": T}).to_string();
    let native = "p 2 2\n- 2 - 4\n- 4 - 2\n2 1 4 3\n4 3 2 1";
    let (short, long) = (&U[1..], &ESCARGOT[1..]);
    vec![
        lines(&[HAS_373, ".AntiKnight"]),
        lines(&[&two_grids, &two_grids]),
        lines(&["", "  ", &two_grids, ""]),
        lines(&[T, "Diagonals"]),
        lines(&[T, "rule diagonals"]),
        lines(&["comment", "continued", native, "thermo r1c1 r1c2", native]),
        lines(&[".2.4", ".4.2", "2143", "4321", "", "# Killer"]),
        lines(&["id,puzzle", &format!("1,{T}"), "# Killer"]),
        lines(&[short, long, short, long, short]),
        lines(&["168 0", "c a comment", "999 0"]),
        format!("{U}\r\n{T}\r\n"),
        "a\0binary file".into(),
    ]
}

/// Files of every layout, both sound and damaged.
fn files() -> Vec<Vec<u8>> {
    let mut files = Vec::new();
    for text in files_that_need_a_look_ahead() {
        files.push(text.into_bytes());
    }
    for text in escargots() {
        files.push(format!("{text}\n\n{text}").into_bytes());
    }
    for entry in fs::read_dir("fixtures/cases").unwrap() {
        files.push(fs::read(entry.unwrap().path()).unwrap());
    }
    files.sort();
    files
}

#[test]
fn every_file_reads_the_same_one_byte_at_a_time() {
    let mut puzzles = 0;
    for bytes in files() {
        let whole = records(Cursor::new(bytes.clone()));
        let in_pieces = records(Pipe { bytes: Cursor::new(bytes.clone()), sizes: vec![1] });
        assert_eq!(in_pieces, whole, "{}", String::from_utf8_lossy(&bytes));
        puzzles += whole.iter().flatten().count();
    }
    assert!(puzzles > 2 * escargots().len(), "only {puzzles} puzzles were read");
}

#[test]
fn a_file_reads_the_same_in_pieces_of_random_size() {
    let files = files();
    let sizes = prop::collection::vec(prop_oneof![1..4usize, 1..100usize], 1..8);
    proptest!(seeded(3000), |(file in any::<Index>(), sizes in sizes)| {
        let bytes = file.get(&files);
        let whole = records(Cursor::new(bytes.clone()));
        let in_pieces = records(Pipe { bytes: Cursor::new(bytes.clone()), sizes });
        prop_assert_eq!(in_pieces, whole, "{}", String::from_utf8_lossy(bytes));
    });
}

#[test]
fn a_rule_that_arrives_late_in_a_pipe_still_counts() {
    let script = format!("(echo {HAS_373}; sleep 0.3; echo .AntiKnight) | run --format line");
    shell(&script).assert().code(1).stdout("unsolvable\n");
}
